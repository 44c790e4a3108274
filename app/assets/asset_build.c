/* No compiler runs for an asset: its bytes become a unit of one piece, which the linker's layout
 * puts in a bank. */
#include "app/assets/asset_build.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/header.h"
#include "app/assets/sound/notation.h"
#include "app/project/folder.h"
#include "app/project/text_file.h"
#include "app/toolchain/backend.h"

#define DESCRIPTORS "asset_descriptors"

enum {
    BYTES_PER_LINE = 16,
    DESCRIPTOR_SIZE = 4,   /* without its pointer */
    COMPRESSION_SHIFT = 6, /* in a descriptor's type */
    MOST_REPORTED = 20,    /* of one asset's faults of one severity */
};

typedef struct Job {
    const Asset *asset;
    ProjectColour models;
    Conversion *conversion;
} Job;

char *assets_include_folder(const Project *project, const Target *target)
{
    return g_strconcat(project_build_folder(project), "/include-", target->name, NULL);
}

/* The name of an asset's bytes in the debug information: "asset_data_hero". */
static char *asset_symbol(const Asset *asset)
{
    g_autofree char *name = g_ascii_strdown(asset->macro + strlen("ASSET_"), -1);
    return g_strconcat("asset_data_", name, NULL);
}

/* ---- The header ---- */

/* It is left alone if it is right, and is never written through a link. */
static bool write_header(const Project *project, const Target *target, const char *text,
                         GError **error)
{
    g_autofree char *folder = assets_include_folder(project, target);
    g_autofree char *path = g_build_filename(folder, ASSETS_HEADER, NULL);
    g_autofree char *old = text_file_read(path, strlen(text), NULL);
    if (g_strcmp0(old, text) == 0)
        return true;
    const char *const places[] = {project_build_folder(project), folder, path};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (!folder_refuse_link(places[i], error))
            return false;
    }
    return folder_make(folder, error) && text_file_write(path, text, -1, error);
}

static GPtrArray *conversions_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)conversion_free);
}

bool assets_write_header(const Project *project, const Target *target, GError **error)
{
    g_autoptr(GPtrArray) table = asset_table_read(project, error);
    if (!table || project_is_loose(project))
        return table;
    g_autoptr(GPtrArray) conversions = conversions_new();
    for (unsigned i = 0; i < table->len; i++)
        g_ptr_array_add(conversions,
                        asset_convert(table->pdata[i], target, project_colour(project), NULL));
    g_autofree char *text = header_write(table, conversions);
    return write_header(project, target, text, error);
}

/* ---- Modules ---- */

static Unit *add_module(GPtrArray *modules, const Recipe *recipe, const char *name,
                        const char *path)
{
    Module *module = g_new(Module, 1);
    *module = (Module){.name = g_strdup(name),
                       .path = g_strdup(path),
                       .recipe = recipe,
                       .role = SOURCE_ASSETS,
                       .key = g_strdup(""),
                       .unit = unit_new()};
    g_ptr_array_add(modules, module);
    return module->unit;
}

static Piece *add_piece(Unit *unit, PieceKind kind, const char *c_name, uint32_t size,
                        const char *body, Origin origin)
{
    g_autofree char *name = g_strconcat("_", c_name, NULL);
    g_autofree char *text = g_strconcat(name, ":\n", body, NULL);
    Piece *piece = unit_add_piece(unit, kind, "");
    piece->text = unit_keep(unit, text);
    piece->size = size;
    piece->origin = (Origin){unit_keep(unit, origin.file), origin.line};
    g_ptr_array_add(piece->names, (char *)unit_keep(unit, name));
    g_ptr_array_add(unit->exports, piece->names->pdata[0]);
    return piece;
}

static char *spell_bytes(const uint8_t *bytes, uint32_t count)
{
    GString *text = g_string_sized_new(5 * (size_t)count);
    for (unsigned i = 0; i < count; i++) {
        const uint8_t byte = bytes[i];
        const char digits[] = {(char)('0' + byte / 100), (char)('0' + byte / 10 % 10),
                               (char)('0' + byte % 10)};
        const int zeros = (byte < 100) + (byte < 10);
        g_string_append(text, i % BYTES_PER_LINE ? "," : i ? "\n\t.byte " : "\t.byte ");
        g_string_append_len(text, digits + zeros, (gssize)sizeof digits - zeros);
    }
    return g_string_free(g_string_append_c(text, '\n'), false);
}

static const char *pointer_directive(const Target *target)
{
    return target->has_long_pointers ? ".dword" : ".word";
}

/* Adds the parts after the first, their labels, and to `list` where they will be. */
static void add_parts(Unit *unit, const Asset *asset, const Conversion *conversion,
                      GPtrArray *labels, GString *list)
{
    for (unsigned i = 0; i < conversion->parts->len; i++) {
        const uint32_t start = conversion_part_end(conversion, i);
        const uint32_t size = conversion_part_end(conversion, i + 1) - start;
        g_autofree char *whole = asset_symbol(asset);
        g_autofree char *name = g_strdup_printf("part_%u_of_%s", i + 1, whole);
        g_autofree char *text = spell_bytes(conversion->bytes->data + start, size);
        Piece *piece = add_piece(unit, PIECE_CONSTANT, name, size, text,
                                 (Origin){asset->project_file, asset->line});
        piece->flags = PIECE_PLACED_BY_HAND | PIECE_FAR_DATA;
        g_ptr_array_add(labels, piece->names->pdata[0]);
        g_string_append_printf(list, "\t.byte " BANK_OF_FORMAT "\n\t%s _%s\n",
                               (const char *)labels->pdata[i],
                               pointer_directive(conversion->target), name);
    }
}

static void add_data(GPtrArray *modules, const Recipe *recipe, const Asset *asset,
                     const Conversion *conversion)
{
    g_autofree char *name = asset_symbol(asset);
    const uint32_t size = conversion_part_end(conversion, 0);
    g_autofree char *bytes =
        spell_bytes(conversion->bytes->data,
                    size - conversion->parts->len * conversion_part_entry_size(conversion));
    g_autoptr(GString) text = g_string_new(bytes);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    Unit *unit = add_module(modules, recipe, name, conversion->path);
    add_parts(unit, asset, conversion, labels, text);
    Piece *piece = add_piece(unit, PIECE_CONSTANT, name, size, text->str,
                             (Origin){asset->project_file, asset->line});
    /* Long pointers reach the whole ROM, so a bank that was chosen for another target means
     * nothing. */
    const bool is_fixed = conversion->needs_fixed_bank || conversion->target->has_long_pointers;
    const bool is_pinned = asset->bank != ASSET_BANK_AUTOMATIC || is_fixed;
    piece->flags = is_pinned ? PIECE_PLACED_BY_HAND : PIECE_PLACED_BY_HAND | PIECE_FAR_DATA;
    piece->bank = is_fixed ? 0 : MAX(asset->bank, 0);
    piece->alignment = conversion->alignment;
    for (unsigned i = 0; i < labels->len; i++) {
        piece->flags |= PIECE_NAMES_BANKS;
        piece_add_use(unit, piece, labels->pdata[i], USE_ADDRESS);
    }
}

/* It takes the place of the library's own, so nothing needs to run before main(). */
static Piece *add_variable(const Compiler *compiler, Unit *unit, const char *name, uint32_t size,
                           const char *value, Origin origin)
{
    g_autofree char *room = g_strdup_printf("\t.ds %u\n", size);
    Piece *piece = add_piece(unit, PIECE_INITIALISED, name, size,
                             compiler->image_section ? room : value, origin);
    piece->image = unit_keep(unit, compiler->image_section ? value : "");
    return piece;
}

static void add_descriptors(const Target *target, GPtrArray *modules, const Recipe *recipe,
                            const GPtrArray *table, const GPtrArray *conversions)
{
    const Compiler *compiler = target->backend->compiler;
    const uint32_t pointer_size = target_pointer_size(target);
    const Origin origin = {((const Asset *)table->pdata[0])->project_file, 0};
    Unit *unit = add_module(modules, recipe, DESCRIPTORS, origin.file);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < table->len; i++) {
        const Asset *asset = table->pdata[i];
        g_autofree char *name = asset_symbol(asset);
        g_ptr_array_add(labels, g_strconcat("_", name, NULL));
        g_string_append_printf(text, "\t.byte %d, " BANK_OF_FORMAT "\n\t%s _%s\n\t.word %u\n",
                               asset->kind->type | asset->compression << COMPRESSION_SHIFT,
                               (const char *)labels->pdata[i], pointer_directive(target), name,
                               conversion_part_end(conversions->pdata[i], 0));
    }
    Piece *piece = add_piece(unit, PIECE_CONSTANT, DESCRIPTORS,
                             table->len * (DESCRIPTOR_SIZE + pointer_size), text->str, origin);
    piece->flags = PIECE_PLACED_BY_HAND | PIECE_NAMES_BANKS;
    for (unsigned i = 0; i < labels->len; i++)
        piece_add_use(unit, piece, labels->pdata[i], USE_ADDRESS);

    g_autofree char *count = g_strdup_printf("\t.byte %u\n", table->len);
    add_variable(compiler, unit, "asset_table_count", 1, count, origin);
    g_autofree char *pointer =
        g_strdup_printf("\t%s _" DESCRIPTORS "\n", pointer_directive(target));
    add_variable(compiler, unit, "asset_table", pointer_size, pointer, origin);
}

/* ---- Building ---- */

static bool convert_job(Workshop *workshop, void *item, G_GNUC_UNUSED GError **error)
{
    Job *job = item;
    job->conversion = asset_convert(job->asset, workshop->target, job->models, NULL);
    return true;
}

static GPtrArray *convert_all(Workshop *workshop, const GPtrArray *table, ProjectColour models,
                              GError **error)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < table->len; i++)
        g_ptr_array_add(jobs, g_memdup2(&(Job){table->pdata[i], models, NULL}, sizeof(Job)));
    const bool is_done = workshop_each(workshop, jobs, convert_job, error);
    g_autoptr(GPtrArray) conversions = conversions_new();
    for (unsigned i = 0; i < jobs->len; i++) {
        if (((Job *)jobs->pdata[i])->conversion)
            g_ptr_array_add(conversions, ((Job *)jobs->pdata[i])->conversion);
    }
    return is_done ? g_steal_pointer(&conversions) : NULL;
}

static void report(const Asset *asset, const Conversion *conversion, GPtrArray *diagnostics)
{
    const char *file = asset->problem ? asset->project_file : conversion->path;
    const uint32_t line = asset->problem ? asset->line : 0;
    uint32_t counts[SEVERITY_ERROR + 1] = {0};
    for (unsigned i = 0; i < conversion->faults->len; i++) {
        const AssetFault *fault = conversion->faults->pdata[i];
        g_autofree char *text = fault_describe(fault);
        if (++counts[fault->severity] <= MOST_REPORTED)
            diagnostics_add(diagnostics, file, line ? line : notation_blamed_line(text),
                            fault->severity, _("asset “%s”: %s"), asset->name, text);
    }
    if (counts[SEVERITY_ERROR] > MOST_REPORTED)
        diagnostics_add(diagnostics, file, line, SEVERITY_NOTE, _("asset “%s”: %s"), asset->name,
                        _("its editor marks further places"));
}

static void list_inputs(const Conversion *conversion, GPtrArray *paths)
{
    GHashTableIter inputs;
    g_hash_table_iter_init(&inputs, conversion->inputs);
    for (void *path; g_hash_table_iter_next(&inputs, &path, NULL);)
        g_ptr_array_add(paths, g_strdup(path));
}

bool assets_build(Workshop *workshop, const Project *project, const GPtrArray *table,
                  const Recipe *recipe, GPtrArray *modules, BuildResult *result, GError **error)
{
    if (!table->len)
        return assets_write_header(project, workshop->target, error);
    g_autoptr(GPtrArray) conversions = convert_all(workshop, table, project_colour(project), error);
    if (!conversions)
        return false;
    g_autofree char *header = header_write(table, conversions);
    for (unsigned i = 0; i < table->len; i++) {
        const Asset *asset = table->pdata[i];
        const Conversion *conversion = conversions->pdata[i];
        const BuildAsset built = {g_strdup(asset->name), asset_symbol(asset),
                                  conversion_part_end(conversion, 0), -1, conversion->was_cached};
        g_array_append_val(result->assets, built);
        list_inputs(conversion, result->asset_files);
        report(asset, conversion, result->diagnostics);
        add_data(modules, recipe, asset, conversion);
    }
    add_descriptors(workshop->target, modules, recipe, table, conversions);
    return write_header(project, workshop->target, header, error);
}

bool assets_are_packed(const GPtrArray *table)
{
    for (unsigned i = 0; i < table->len; i++) {
        if (((const Asset *)table->pdata[i])->compression)
            return true;
    }
    return false;
}
