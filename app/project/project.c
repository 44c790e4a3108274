#include "app/project/project.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "app/project/file_name.h"
#include "app/project/folder.h"
#include "app/project/manifest.h"
#include "app/project/paths.h"
#include "app/project/text_file.h"
#include "app/toolchain/target.h"
#include "emulation/file.h"
#include "emulation/refuse.h"

enum {
    MAX_COPIED_FILE = 256 << 20
};

struct Project {
    char *folder, *build_folder;
    bool read_only;
    GStrv loose_files;
    KeyFile *file;    /* NULL for loose files */
    char *saved_text; /* the project file as last read or written */
    Manifest *manifest;
};

static void project_clear(void *data)
{
    Project *project = data;
    g_free(project->folder);
    g_free(project->build_folder);
    g_strfreev(project->loose_files);
    g_clear_pointer(&project->file, key_file_free);
    g_free(project->saved_text);
    g_clear_pointer(&project->manifest, manifest_free);
}

Project *project_ref(Project *project)
{
    return g_atomic_rc_box_acquire(project);
}

void project_unref(Project *project)
{
    g_atomic_rc_box_release_full(project, project_clear);
}

/* ---- Opening ---- */

static bool is_source(const char *path)
{
    return path_has_extension(path, ".c") || path_has_extension(path, ".s");
}

static char *cached_build_folder(const char *origin)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, origin, -1);
    return g_build_filename(g_get_user_cache_dir(), "cartwright", "builds", digest, NULL);
}

static Project *open_folder(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, PROJECT_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("%s: not a project, because it has no %s"), folder, PROJECT_FILE);
        return NULL;
    }
    g_autoptr(Project) project = g_atomic_rc_box_new0(Project);
    project->file = key_file_read(path, error);
    project->manifest = project->file ? manifest_read(project->file, error) : NULL;
    if (!project->manifest)
        return NULL;

    g_autofree char *samples = paths_shared("cartwright/samples");
    g_autofree char *library = paths_shared("cartwright/library");
    project->saved_text = key_file_text(project->file);
    project->folder = g_strdup(folder);
    project->read_only = folder_contains(samples, folder) || folder_contains(library, folder) ||
                         g_access(folder, W_OK) != 0;
    project->build_folder =
        project->read_only ? cached_build_folder(folder) : g_build_filename(folder, "build", NULL);
    return g_steal_pointer(&project);
}

bool project_recognises(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_equal(name, PROJECT_FILE) ||
           is_source(path);
}

Project *project_open(const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (g_file_test(absolute, G_FILE_TEST_IS_DIR))
        return open_folder(absolute, error);
    if (g_str_has_suffix(absolute, "/" PROJECT_FILE)) {
        g_autofree char *folder = g_path_get_dirname(absolute);
        return open_folder(folder, error);
    }
    return project_open_files((const char *[]){path, NULL}, error);
}

static bool check_loose_file(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("%s: no such file or folder"), path);
        return false;
    }
    if (!is_source(path))
        return REFUSE(error, _("%s: neither a project nor a source file (.c or .s)"), path);
    return true;
}

Project *project_open_files(const char *const *paths, GError **error)
{
    g_return_val_if_fail(paths[0], NULL);
    g_autoptr(Project) project = g_atomic_rc_box_new0(Project);
    project->loose_files = g_new0(char *, g_strv_length((char **)paths) + 1);
    for (size_t count = 0; *paths; paths++) {
        if (!check_loose_file(*paths, error))
            return NULL;
        g_autofree char *absolute = g_canonicalize_filename(*paths, NULL);
        if (!g_strv_contains((const char *const *)project->loose_files, absolute))
            project->loose_files[count++] = g_steal_pointer(&absolute);
    }

    g_autofree char *name = g_filename_display_basename(project->loose_files[0]);
    g_autofree char *all = g_strjoinv("\n", project->loose_files);
    g_autofree char *samples = paths_shared("cartwright/samples");
    *strrchr(name, '.') = '\0';
    project->manifest = manifest_new(name);
    project->folder = g_path_get_dirname(project->loose_files[0]);
    project->build_folder = cached_build_folder(all);
    project->read_only = folder_contains(samples, project->folder);
    return g_steal_pointer(&project);
}

/* ---- Creating and copying ---- */

static bool make_empty_folder(const char *folder, GError **error)
{
    g_auto(GStrv) present = folder_make(folder, error) ? folder_list(folder, error) : NULL;
    if (present && present[0])
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS, _("%s: the folder is not empty"), folder);
    return present && !present[0];
}

/* By content, so that copies of read-only files can be edited. */
static bool copy_file(const char *from, const char *to, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(to);
    g_autoptr(GBytes) bytes = file_read_bytes(from, MAX_COPIED_FILE, error);
    return bytes && folder_make(parent, error) && file_write_bytes(to, bytes, error);
}

static Project *copy_folder(const char *original, const char *folder, GError **error)
{
    g_auto(GStrv) names = folder_list(original, error);
    if (!names || !make_empty_folder(folder, error))
        return NULL;
    for (char **name = names; *name; name++) {
        g_autofree char *from = g_build_filename(original, *name, NULL);
        g_autofree char *to = g_build_filename(folder, *name, NULL);
        if (!g_str_has_prefix(*name, "build/") && !copy_file(from, to, error))
            return NULL;
    }
    g_autofree char *ignore = g_build_filename(folder, ".gitignore", NULL);
    if (!g_file_test(ignore, G_FILE_TEST_EXISTS) &&
        !text_file_write(ignore, "/build/\n", -1, error))
        return NULL;
    return project_open(folder, error);
}

Project *project_copy(const Project *project, const char *folder, GError **error)
{
    if (project_is_loose(project)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("%s: loose files are not a project that can be copied"),
                    project->loose_files[0]);
        return NULL;
    }
    return copy_folder(project->folder, folder, error);
}

static char *find_template(const char *const *target_names, GError **error)
{
    const Target *first = target_find(target_names[0], error);
    for (const char *const *name = target_names; first && *name; name++) {
        const Target *target = target_find(*name, error);
        if (!target)
            return NULL;
        if (g_strcmp0(target->own_template, first->own_template) == 0)
            continue;
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("the %s and the %s draw in different ways, so a new game cannot be for both"),
                    first->title, target->title);
        return NULL;
    }
    if (!first)
        return NULL;
    g_autofree char *path = g_strconcat(
        "cartwright/library/", first->own_template ? first->own_template : "template", NULL);
    return paths_shared(path);
}

Project *project_create(const char *folder, const char *const *target_names, GError **error)
{
    g_return_val_if_fail(target_names[0], NULL);
    g_autofree char *template = find_template(target_names, error);
    g_autoptr(Project) project = template ? copy_folder(template, folder, error) : NULL;
    if (!project)
        return NULL;
    g_autofree char *title =
        g_strdelimit(g_filename_display_basename(project->folder), "\r\n", ' ');
    g_autofree char *list = g_strjoinv(";", (char **)target_names);
    if (!project_set(project, "project", "name", title, error) ||
        !project_set(project, "project", "targets", list, error) || !project_save(project, error))
        return NULL;
    return g_steal_pointer(&project);
}

/* ---- Files ---- */

const char *project_folder(const Project *project)
{
    return project->folder;
}

const char *project_build_folder(const Project *project)
{
    return project->build_folder;
}

bool project_is_loose(const Project *project)
{
    return project->loose_files != NULL;
}

bool project_is_read_only(const Project *project)
{
    return project->read_only;
}

GStrv project_sources(const Project *project, GError **error)
{
    if (project_is_loose(project))
        return g_strdupv(project->loose_files);
    g_autofree char *folder = g_build_filename(project->folder, "src", NULL);
    g_auto(GStrv) names = folder_list(folder, error);
    if (!names)
        return NULL;
    g_autoptr(GStrvBuilder) sources = g_strv_builder_new();
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (is_source(path))
            g_strv_builder_add(sources, path);
    }
    return g_strv_builder_end(sources);
}

/* ---- The project file ---- */

const char *project_name(const Project *project)
{
    return project->manifest->name;
}

const char *project_description(const Project *project)
{
    return project->manifest->description;
}

const char *const *project_targets(const Project *project)
{
    return (const char *const *)project->manifest->targets;
}

const char *project_mapper(const Project *project, const char *target)
{
    return g_hash_table_lookup(project->manifest->mappers, target);
}

bool project_battery(const Project *project)
{
    return project->manifest->battery;
}

ProjectColour project_colour(const Project *project)
{
    return project->manifest->colour;
}

bool project_mirrors_horizontally(const Project *project)
{
    return project->manifest->mirrors_horizontally;
}

const char *project_chr_rom(const Project *project)
{
    return project->manifest->chr_rom;
}

const char *const *project_settings(const Project *project)
{
    return (const char *const *)project->manifest->settings;
}

const KeyFile *project_key_file(const Project *project)
{
    return project->file;
}

char *project_text(const Project *project)
{
    return project->file ? key_file_text(project->file) : g_strdup("");
}

bool project_check_editable(const Project *project, GError **error)
{
    if (project_is_loose(project))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("%s: loose files have no project file"), project->loose_files[0]);
    else if (project->read_only)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                    _("%s: the project is read-only; save a copy to change it"), project->folder);
    else
        return true;
    return false;
}

/* `changed` is NULL if it could not be made. */
static bool take_file(Project *project, KeyFile *changed, GError **error)
{
    g_autoptr(KeyFile) file = changed;
    Manifest *manifest = file ? manifest_read(file, error) : NULL;
    if (!manifest)
        return false;
    key_file_free(project->file);
    manifest_free(project->manifest);
    project->file = g_steal_pointer(&file);
    project->manifest = manifest;
    return true;
}

bool project_set_text(Project *project, const char *text, GError **error)
{
    return project_check_editable(project, error) &&
           take_file(project, key_file_parse(project->file->path, text, strlen(text), error),
                     error);
}

bool project_set(Project *project, const char *group, const char *key, const char *value,
                 GError **error)
{
    return project_check_editable(project, error) &&
           take_file(project, key_file_with(project->file, group, key, value, error), error);
}

bool project_save(Project *project, GError **error)
{
    if (!project_check_editable(project, error))
        return false;
    const char *path = project->file->path;
    g_autofree char *on_disk = NULL;
    if (g_file_get_contents(path, &on_disk, NULL, NULL) &&
        strcmp(on_disk, project->saved_text) != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                    _("%s: another program has changed it; open the project again"), path);
        return false;
    }
    g_autofree char *text = key_file_text(project->file);
    if (!text_file_write(path, text, -1, error))
        return false;
    g_free(project->saved_text);
    project->saved_text = g_steal_pointer(&text);
    return true;
}
