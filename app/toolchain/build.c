#include "app/toolchain/build.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "app/assets/asset_build.h"
#include "app/assets/unread_keys.h"
#include "app/project/folder.h"
#include "app/project/text_file.h"
#include "app/toolchain/backend.h"
#include "app/toolchain/cache.h"
#include "app/toolchain/compile.h"
#include "app/toolchain/link/link.h"
#include "emulation/debug/symbol_files.h"
#include "emulation/file.h"

enum {
    CHR_PAGE = 8 << 10,
    MAX_CHR_SIZE = 1 << 20,
    MAX_FILE_NAME = 64, /* characters */
};

typedef struct Build {
    const Project *project;
    const BuildOptions *options;
    BuildResult *result;
    char *rom_path;
    Recipe *game, *library;
    GPtrArray *modules, *linked;
    Workshop *workshop;
} Build;

static void build_clear(Build *build)
{
    g_free(build->rom_path);
    g_clear_pointer(&build->game, recipe_free);
    g_clear_pointer(&build->library, recipe_free);
    g_ptr_array_unref(build->modules);
    g_ptr_array_unref(build->linked);
    g_clear_pointer(&build->workshop, workshop_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

/* ---- Options ---- */

static const Target *choose_target(const Project *project, const BuildOptions *options,
                                   GError **error)
{
    return target_find(options->target ? options->target : project_targets(project)[0], error);
}

static bool has_chr_rom(const Project *project, const Target *target)
{
    return project_chr_rom(project) && target->backend->wirings[0].max_chr;
}

static bool defines_name_of(const char *const *defines, const char *setting)
{
    const size_t length = strcspn(setting, "=");
    for (; defines && *defines; defines++) {
        if (strcspn(*defines, "=") == length && strncmp(*defines, setting, length) == 0)
            return true;
    }
    return false;
}

static GStrv list_defines(const Project *project, const BuildOptions *options, const Target *target)
{
    g_autoptr(GStrvBuilder) defines = g_strv_builder_new();
    if (options->release)
        g_strv_builder_add(defines, "CW_RELEASE");
    if (has_chr_rom(project, target))
        g_strv_builder_add(defines, "CW_CHR_ROM");
    g_autoptr(GPtrArray) assets = asset_table_read(project, NULL);
    if (assets && assets_are_packed(assets))
        g_strv_builder_add(defines, "CW_PACKED_ASSETS");
    for (const char *const *setting = project_settings(project); *setting; setting++) {
        if (!defines_name_of(options->defines, *setting))
            g_strv_builder_add(defines, *setting);
    }
    for (const char *const *define = options->defines; define && *define; define++) {
        if (**define)
            g_strv_builder_add(defines, *define);
    }
    return g_strv_builder_end(defines);
}

/* libclang has no working folder of its own, so it needs `is_absolute`. */
static Recipe *make_game_recipe(const Project *project, const BuildOptions *options,
                                const Target *target, bool is_absolute)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *folder = options->include_folders; folder && *folder; folder++) {
        g_autofree char *absolute = g_canonicalize_filename(*folder, NULL);
        g_strv_builder_add(builder, absolute);
    }
    g_autofree char *sources = g_build_filename(project_folder(project), "src", NULL);
    g_autofree char *generated = assets_include_folder(project, target);
    if (!project_is_loose(project))
        g_strv_builder_add_many(builder, is_absolute ? sources : "src", generated, NULL);
    g_auto(GStrv) folders = g_strv_builder_end(builder);
    g_auto(GStrv) defines = list_defines(project, options, target);
    return recipe_for_game(target, project_folder(project), (const char **)folders,
                           (const char **)defines);
}

GStrv build_clang_arguments(const Project *project, const BuildOptions *options, GError **error)
{
    const Target *target = choose_target(project, options, error);
    if (!target)
        return NULL;
    g_autoptr(Recipe) recipe = make_game_recipe(project, options, target, true);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    compile_add_clang_options(target, arguments);
    recipe_add_options(recipe, recipe->defines, arguments);
    /* The compilers' own headers use their keywords too. */
    g_strv_builder_add_many(arguments, "-include", "cartwright/keywords.h", NULL);
    return g_strv_builder_end(arguments);
}

/* ---- Files ---- */

static char *default_rom_path(const Project *project, const Target *target)
{
    g_autofree char *folder_name = g_filename_display_basename(project_folder(project));
    const char *name = project_is_loose(project) ? project_name(project) : folder_name;
    g_autofree char *stem = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MAX_FILE_NAME));
    return g_strconcat(project_build_folder(project), "/", stem, target->rom_extension, NULL);
}

static void remove_rom(const char *path)
{
    g_autofree char *symbols = symbols_path_for(path);
    g_unlink(path);
    g_unlink(symbols);
}

static bool prepare_build_folder(const Build *build, GError **error)
{
    const char *folder = project_build_folder(build->project);
    if (!folder_refuse_link(folder, error))
        return false;
    remove_rom(build->rom_path);
    return folder_make(folder, error);
}

static bool check_output(const Build *build, GError **error)
{
    for (unsigned i = 0; i < build->modules->len; i++) {
        if (strcmp(((const Module *)build->modules->pdata[i])->path, build->rom_path) == 0) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                        _("%s: the ROM would replace this source file"), build->rom_path);
            return false;
        }
    }
    return true;
}

static bool list_modules(Build *build, GError **error)
{
    const Target *target = build->result->target;
    g_auto(GStrv) sources = project_sources(build->project, error);
    if (!sources)
        return false;
    g_auto(GStrv) defines = list_defines(build->project, build->options, target);
    build->game = make_game_recipe(build->project, build->options, target, false);
    build->library = recipe_for_library(target, (const char **)defines);
    for (char **source = sources; *source; source++) {
        if (project_is_loose(build->project) ||
            target_takes_file(target, project_folder(build->project), *source))
            modules_add(build->modules, *source, build->game, SOURCE_GAME);
    }
    if (!build->modules->len) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("%s: src has no .c file for the %s"),
                    project_folder(build->project), target->title);
        return false;
    }
    return modules_add_library(build->modules, target, build->library, error);
}

/* Boards address CHR ROM by whole pages, and by a power of two of them. */
static GBytes *read_chr_rom(const char *path, GError **error)
{
    GBytes *bytes = file_read_bytes(path, MAX_CHR_SIZE, error);
    if (!bytes)
        return NULL;
    g_autoptr(GByteArray) chr = g_bytes_unref_to_array(bytes);
    const unsigned size = chr->len;
    if (!size || size % 16) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("%s: CHR ROM is tiles of 16 bytes each, but this file has %u bytes"), path,
                    size);
        return NULL;
    }
    g_byte_array_set_size(chr, MAX(CHR_PAGE, 1U << g_bit_storage(size - 1)));
    memset(chr->data + size, 0, chr->len - size);
    return g_byte_array_free_to_bytes(g_steal_pointer(&chr));
}

static bool write_debug_information(const Build *build, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree DebugUnit *units = g_new(DebugUnit, build->linked->len);
    for (unsigned i = 0; i < build->linked->len; i++) {
        const Module *module = build->linked->pdata[i];
        /* A unit serves any copy of its file, but types are stored with absolute paths. */
        g_ptr_array_add(keys, cache_key(module->key, module->path, NULL));
        units[i] = (DebugUnit){module->name, module->path, module->role, keys->pdata[i], 0};
        if (module->role == SOURCE_ASSETS)
            units[i].size = ((const Piece *)module->unit->pieces->pdata[0])->size;
    }
    const Target *target = build->result->target;
    g_auto(GStrv) arguments = build_clang_arguments(build->project, build->options, error);
    g_autofree char *linked = workshop_path(build->workshop, LINKED_NAME);
    g_autofree char *cache =
        g_build_filename(g_get_user_cache_dir(), "cartwright", "types", target->name, NULL);
    return debug_info_write(&(DebugJob){target->backend->compiler->debug_format, build->rom_path,
                                        linked, units, build->linked->len, (const char **)arguments,
                                        cache},
                            error);
}

/* ---- Building ---- */

static bool fail_with_first_error(const Build *build, GError **error)
{
    const Diagnostic *first = diagnostics_first_error(build->result->diagnostics);
    g_autofree char *text = first ? diagnostic_format(first, project_folder(build->project)) : NULL;
    if (first)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, text);
    return first;
}

/* The assets come first, since the game includes their header. Their units then go before the
 * library's, whose empty table they replace. */
static bool make_units(Build *build, GError **error)
{
    g_autoptr(GPtrArray) table = asset_table_read(build->project, error);
    g_autoptr(GPtrArray) assets = modules_new();
    if (table)
        unread_keys_report(build->project, table, build->result->diagnostics);
    if (!table ||
        !assets_build(build->workshop, build->project, table, build->game, assets, build->result,
                      error) ||
        fail_with_first_error(build, error) ||
        !compile_modules(build->workshop, build->modules, build->result->diagnostics, error))
        return false;
    int at = 0;
    while (((const Module *)build->modules->pdata[at])->role == SOURCE_GAME)
        at++;
    while (assets->len)
        g_ptr_array_insert(build->modules, at++, g_ptr_array_steal_index(assets, 0));
    return true;
}

static GBytes *make_rom(Build *build, GError **error)
{
    const Project *project = build->project;
    const Target *target = build->result->target;
    const char *mapper =
        build->options->mapper ? build->options->mapper : project_mapper(project, target->name);
    const Board *board = mapper ? target_find_board(target, mapper, error) : NULL;
    if (mapper && !board)
        return NULL;
    g_autoptr(GBytes) chr = NULL;
    if (has_chr_rom(project, target) && !(chr = read_chr_rom(project_chr_rom(project), error)))
        return NULL;
    if (!make_units(build, error) || fail_with_first_error(build, error))
        return NULL;
    const Linking linking = {project, build->modules, board, chr, build->result, build->linked};
    GBytes *rom = link_rom(build->workshop, &linking, error);
    if (!rom && !*error && !fail_with_first_error(build, error))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("the game does not fit"));
    return rom;
}

static bool run(Build *build, GCancellable *cancellable, GError **error)
{
    const BuildOptions *options = build->options;
    const Target *target = build->result->target = choose_target(build->project, options, error);
    if (!target)
        return false;
    build->rom_path = options->output ? g_canonicalize_filename(options->output, NULL)
                                      : default_rom_path(build->project, target);
    if ((!options->output && !prepare_build_folder(build, error)) || !list_modules(build, error) ||
        !check_output(build, error) ||
        !(build->workshop = workshop_new(target, cancellable, error)))
        return false;
    build->workshop->gathered = options->gathered;
    build->workshop->progress = options->progress;
    build->workshop->progress_data = options->progress_data;

    g_autoptr(GBytes) rom = make_rom(build, error);
    build->result->compiled = build->workshop->compiled;
    if (!rom || !file_write_bytes(build->rom_path, rom, error))
        return false;
    if (write_debug_information(build, error))
        return true;
    remove_rom(build->rom_path);
    return false;
}

static void usage_clear(void *usage)
{
    g_free(((BuildUsage *)usage)->name);
}

static void built_asset_clear(void *data)
{
    const BuildAsset *asset = data;
    g_free(asset->name);
    g_free(asset->symbol);
}

BuildResult *build_result_new(void)
{
    BuildResult *result = g_new0(BuildResult, 1);
    result->diagnostics = diagnostics_new();
    result->usage = g_array_new(false, false, sizeof(BuildUsage));
    g_array_set_clear_func(result->usage, usage_clear);
    result->assets = g_array_new(false, false, sizeof(BuildAsset));
    g_array_set_clear_func(result->assets, built_asset_clear);
    result->asset_files = g_ptr_array_new_with_free_func(g_free);
    return result;
}

BuildResult *build_project(const Project *project, const BuildOptions *options,
                           GCancellable *cancellable)
{
    BuildResult *result = build_result_new();
    g_auto(Build) build = {project, options, result, .modules = modules_new(),
                           .linked = g_ptr_array_new()};
    if (run(&build, cancellable, &result->error))
        result->rom_path = g_steal_pointer(&build.rom_path);
    cache_trim();
    return result;
}

void build_result_free(BuildResult *result)
{
    g_free(result->rom_path);
    g_clear_error(&result->error);
    g_ptr_array_unref(result->diagnostics);
    g_array_unref(result->usage);
    g_array_unref(result->assets);
    g_ptr_array_unref(result->asset_files);
    g_free(result);
}
