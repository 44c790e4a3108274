#include "app/project/manifest.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/project/file_name.h"
#include "app/toolchain/target.h"

enum {
    FORMAT_VERSION = 1
};

const char *const project_colour_names[] = {"both", "mono", "only", NULL};

Manifest *manifest_new(const char *name)
{
    Manifest *manifest = g_new0(Manifest, 1);
    manifest->name = g_strdup(name);
    manifest->description = g_strdup("");
    manifest->targets = g_strsplit(targets[0]->name, " ", -1);
    manifest->mappers = g_hash_table_new(g_str_hash, g_str_equal);
    manifest->settings = g_new0(char *, 1);
    return manifest;
}

void manifest_free(Manifest *manifest)
{
    g_free(manifest->name);
    g_free(manifest->description);
    g_strfreev(manifest->targets);
    g_hash_table_unref(manifest->mappers);
    g_free(manifest->chr_rom);
    g_strfreev(manifest->settings);
    g_free(manifest);
}

static bool check_version(const KeyFile *file, GError **error)
{
    const KeyFileEntry *entry = key_file_find(file, "project", "version");
    if (!entry)
        return key_file_refuse(file, 1, error,
                               _("not a project file: its [project] group has no version"));
    return key_file_check_version(file, entry, FORMAT_VERSION, error);
}

static void read_text(const KeyFile *file, const char *key, char **text)
{
    const KeyFileEntry *entry = key_file_find(file, "project", key);
    if (entry && *entry->value) {
        g_free(*text);
        *text = g_strdup(entry->value);
    }
}

/* The index of the key's value among `choices`, 0 if the key is absent, or -1. */
static int read_choice(const KeyFile *file, const char *group, const char *key,
                       const char *const *choices, GError **error)
{
    const KeyFileEntry *entry = key_file_find(file, group, key);
    for (int i = 0; choices[i]; i++) {
        if (!entry || g_ascii_strcasecmp(entry->value, choices[i]) == 0)
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    key_file_refuse(file, entry->line, error, _("%s cannot be “%s”; it is one of: %s"), key,
                    entry->value, list);
    return -1;
}

static bool read_choices(Manifest *manifest, const KeyFile *file, GError **error)
{
    static const char *const truths[] = {"false", "true", "no", "yes", "0", "1", NULL};
    static const char *const mirrorings[] = {"vertical", "horizontal", NULL};
    int battery = read_choice(file, "project", "battery", truths, error);
    int colour = battery < 0 ? -1 : read_choice(file, "gb", "colour", project_colour_names, error);
    int mirroring = colour < 0 ? -1 : read_choice(file, "nes", "mirroring", mirrorings, error);
    manifest->battery = battery % 2 == 1;
    manifest->colour = (ProjectColour)colour;
    manifest->mirrors_horizontally = mirroring == 1;
    return mirroring >= 0;
}

static bool read_targets(Manifest *manifest, const KeyFile *file, GError **error)
{
    const KeyFileEntry *entry = key_file_find(file, "project", "targets");
    if (!entry)
        return true;
    g_auto(GStrv) names = g_strsplit_set(entry->value, ";, \t", -1);
    g_autoptr(GPtrArray) found = g_ptr_array_new_null_terminated(1, NULL, true);
    for (char **name = names; *name; name++) {
        g_autoptr(GError) cause = NULL;
        const Target *target = **name ? target_find(*name, &cause) : NULL;
        if (cause)
            return key_file_refuse(file, entry->line, error, "%s", cause->message);
        if (target && !g_ptr_array_find(found, target->name, NULL))
            g_ptr_array_add(found, (char *)target->name);
    }
    if (!found->len)
        return key_file_refuse(file, entry->line, error, _("the list of targets is empty"));
    g_strfreev(manifest->targets);
    manifest->targets = g_strdupv((char **)found->pdata);
    return true;
}

static bool read_mappers(Manifest *manifest, const KeyFile *file, GError **error)
{
    for (const Target *const *target = targets; *target; target++) {
        const KeyFileEntry *entry = key_file_find(file, (*target)->name, "mapper");
        if (!entry || g_ascii_strcasecmp(entry->value, "auto") == 0)
            continue;
        g_autoptr(GError) cause = NULL;
        const Board *board = target_find_board(*target, entry->value, &cause);
        if (!board)
            return key_file_refuse(file, entry->line, error, "%s", cause->message);
        g_hash_table_insert(manifest->mappers, (char *)(*target)->name, (char *)board->name);
    }
    return true;
}

static bool read_settings(Manifest *manifest, const KeyFile *file, GError **error)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (unsigned i = 0; i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        if (!entry->key || g_ascii_strcasecmp(entry->group, "settings") != 0)
            continue;
        if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", entry->key, 0, 0) ||
            !g_regex_match_simple("^-?([0-9]{1,9}|0x[0-9a-f]{1,8})$", entry->value,
                                  G_REGEX_CASELESS, 0))
            return key_file_refuse(
                file, entry->line, error,
                _("a setting is a name and a whole number, as in ENTITY_MAX=24"));
        g_autofree char *name = g_ascii_strup(entry->key, -1);
        bool hexadecimal = strpbrk(entry->value, "xX");
        gint64 value = g_ascii_strtoll(entry->value, NULL, hexadecimal ? 16 : 10);
        g_autofree char *setting = g_strdup_printf("%s=%" G_GINT64_FORMAT, name, value);
        g_strv_builder_add(settings, setting);
    }
    g_strfreev(manifest->settings);
    manifest->settings = g_strv_builder_end(settings);
    return true;
}

Manifest *manifest_read(const KeyFile *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *folder_name = g_filename_display_basename(folder);
    g_autoptr(Manifest) manifest = manifest_new(folder_name);
    if (!check_version(file, error) || !read_targets(manifest, file, error) ||
        !read_mappers(manifest, file, error) || !read_choices(manifest, file, error) ||
        !read_settings(manifest, file, error))
        return NULL;
    read_text(file, "name", &manifest->name);
    read_text(file, "description", &manifest->description);
    const KeyFileEntry *chr = key_file_find(file, "nes", "chr");
    if (chr && *chr->value)
        manifest->chr_rom = path_beside(file->path, chr->value);
    return g_steal_pointer(&manifest);
}

bool manifest_ignores(const char *group, const char *key)
{
    static const char *const keys[] = {
        "project.version", "project.name",    "project.description",
        "project.targets", "project.battery", "gb.colour",
        "nes.mirroring",   "nes.chr",         NULL,
    };
    g_autofree char *lower = g_ascii_strdown(group, -1);
    g_autofree char *name = g_strjoin(".", lower, key, NULL);
    const bool is_ours =
        target_find(group, NULL) ? !g_str_equal(key, "mapper") : g_str_equal(lower, "project");
    return is_ours && !g_strv_contains(keys, name);
}
