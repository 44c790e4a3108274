#include "app/builder/report.h"

/* Paths need not be UTF-8, so all text goes as bytes. What is NULL goes as empty. */
#define PROGRESS "(uu)"
#define DIAGNOSTIC "(ayuuay)"
#define USAGE "(ayuui)"
#define ASSET "(ayayuib)"
#define RESULT "(ayiayayua" DIAGNOSTIC "a" USAGE "a" ASSET "aay)"

/* ---- Writing ---- */

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static char *print(GVariant *floating)
{
    g_autoptr(GVariant) value = g_variant_ref_sink(floating);
    return g_variant_print(value, false);
}

char *report_write_progress(uint32_t done, uint32_t total)
{
    return print(g_variant_new(PROGRESS, done, total));
}

static GVariant *write_diagnostics(const GPtrArray *diagnostics)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" DIAGNOSTIC));
    for (uint32_t i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        g_variant_builder_add(&list, "(^ayuu^ay)", or_empty(diagnostic->file), diagnostic->line,
                              diagnostic->severity, diagnostic->text);
    }
    return g_variant_builder_end(&list);
}

static GVariant *write_usage(const GArray *usages)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" USAGE));
    for (uint32_t i = 0; i < usages->len; i++) {
        const BuildUsage *usage = &g_array_index(usages, BuildUsage, i);
        g_variant_builder_add(&list, "(^ayuui)", usage->name, usage->used, usage->size,
                              usage->bank);
    }
    return g_variant_builder_end(&list);
}

static GVariant *write_assets(const GArray *assets)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" ASSET));
    for (uint32_t i = 0; i < assets->len; i++) {
        const BuildAsset *asset = &g_array_index(assets, BuildAsset, i);
        g_variant_builder_add(&list, "(^ay^ayuib)", asset->name, or_empty(asset->symbol),
                              asset->size, asset->bank, asset->was_cached);
    }
    return g_variant_builder_end(&list);
}

char *report_write_result(const BuildResult *result)
{
    const GError *error = result->error;
    const GPtrArray *files = result->asset_files;
    return print(g_variant_new(
        "(^ayi^ay^ayu@*@*@*@*)", or_empty(result->rom_path),
        error && error->domain == G_IO_ERROR ? error->code : G_IO_ERROR_FAILED,
        error ? error->message : "", result->board ? result->board->name : "", result->compiled,
        write_diagnostics(result->diagnostics), write_usage(result->usage),
        write_assets(result->assets),
        g_variant_new_bytestring_array((const char *const *)files->pdata, files->len)));
}

/* ---- Reading ---- */

static const char *or_null(const char *text)
{
    return *text ? text : NULL;
}

bool report_read_progress(const char *line, uint32_t *done, uint32_t *total)
{
    g_autoptr(GVariant) value = g_variant_parse(G_VARIANT_TYPE(PROGRESS), line, NULL, NULL, NULL);
    if (value)
        g_variant_get(value, PROGRESS, done, total);
    return value != NULL;
}

static void read_diagnostics(GVariantIter *list, GPtrArray *diagnostics)
{
    const char *file = NULL, *text = NULL;
    uint32_t line = 0, severity = 0;
    while (g_variant_iter_next(list, "(^&ayuu^&ay)", &file, &line, &severity, &text))
        diagnostics_add(diagnostics, or_null(file), line, severity, "%s", text);
}

static void read_usage(GVariantIter *list, GArray *usages)
{
    BuildUsage usage;
    while (
        g_variant_iter_next(list, "(^ayuui)", &usage.name, &usage.used, &usage.size, &usage.bank))
        g_array_append_val(usages, usage);
}

static void read_assets(GVariantIter *list, GArray *assets)
{
    BuildAsset asset;
    const char *symbol = NULL;
    gboolean was_cached = false;
    while (g_variant_iter_next(list, "(^ay^&ayuib)", &asset.name, &symbol, &asset.size, &asset.bank,
                               &was_cached)) {
        asset.symbol = g_strdup(or_null(symbol));
        asset.was_cached = was_cached;
        g_array_append_val(assets, asset);
    }
}

bool report_read_result(const char *line, BuildResult *result)
{
    g_autoptr(GVariant) value = g_variant_parse(G_VARIANT_TYPE(RESULT), line, NULL, NULL, NULL);
    if (!value)
        return false;
    const char *rom_path = NULL, *message = NULL, *board = NULL;
    int code = 0;
    g_autoptr(GVariantIter) diagnostics = NULL;
    g_autoptr(GVariantIter) usage = NULL;
    g_autoptr(GVariantIter) assets = NULL;
    g_autofree const char **files = NULL;
    g_variant_get(value, "(^&ayi^&ay^&ayua*a*a*^a&ay)", &rom_path, &code, &message, &board,
                  &result->compiled, &diagnostics, &usage, &assets, &files);
    result->rom_path = g_strdup(or_null(rom_path));
    result->error = *rom_path ? NULL : g_error_new_literal(G_IO_ERROR, code, message);
    result->board = *board ? target_find_board(result->target, board, NULL) : NULL;
    read_diagnostics(diagnostics, result->diagnostics);
    read_usage(usage, result->usage);
    read_assets(assets, result->assets);
    for (const char **file = files; *file; file++)
        g_ptr_array_add(result->asset_files, g_strdup(*file));
    return true;
}
