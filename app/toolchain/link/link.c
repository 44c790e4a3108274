#include "app/toolchain/link/link.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/toolchain/assemble.h"
#include "app/toolchain/link/writer.h"

#define START_NAME "cw_start"

/* A try at one wiring. */
typedef struct Attempt {
    Workshop *workshop;
    const Linking *linking;
    const Backend *backend;
    Program *program;
    Layout layout;
    GBytes *rom;
} Attempt;

typedef struct Object {
    const Module *module;
    char *text, *file;
} Object;

static bool has_failed(const Attempt *attempt)
{
    return diagnostics_first_error(attempt->linking->result->diagnostics);
}

/* ---- Running the linker ---- */

static void object_free(void *data)
{
    Object *object = data;
    g_free(object->text);
    g_free(object->file);
    g_free(object);
}

static bool make_object(Workshop *workshop, void *item, GError **error)
{
    Object *object = item;
    object->file = assemble_object(workshop, object->module, object->text, error);
    return object->file;
}

/* The start-up code goes first, because it sets the order of the sections. */
static GPtrArray *write_objects(const Attempt *attempt, GHashTable *sections)
{
    const Program *program = attempt->program;
    const Node *start = program_find(program, START_NAME);
    GPtrArray *objects = g_ptr_array_new_with_free_func(object_free);
    for (unsigned i = 0; i < program->parts->len; i++) {
        const Part *part = program->parts->pdata[i];
        if (!part->is_kept)
            continue;
        Object *object = g_new0(Object, 1);
        object->module = part->module;
        object->text =
            writer_write_part(attempt->backend, program, &attempt->layout, part, sections);
        g_ptr_array_insert(objects, start && part == start->part ? 0 : -1, object);
    }
    return objects;
}

static Origin place_of_use(const Node *node, const char *name)
{
    const GArray *references = node->part->module->unit->references;
    for (unsigned i = 0; i < references->len; i++) {
        if (strcmp(g_array_index(references, Reference, i).name, name) == 0)
            return g_array_index(references, Reference, i).origin;
    }
    return node->piece->origin;
}

static void report_undefined(const Attempt *attempt, const char *name)
{
    GPtrArray *diagnostics = attempt->linking->result->diagnostics;
    g_autofree char *text =
        g_strdup_printf(_("“%s” is used, but nothing defines it for the %s"), name + (*name == '_'),
                        attempt->workshop->target->title);
    for (unsigned i = 0; i < attempt->program->kept->len; i++) {
        const Node *node = attempt->program->kept->pdata[i];
        for (unsigned j = 0; j < node->piece->uses->len; j++) {
            if (strcmp(g_array_index(node->piece->uses, Use, j).name, name) != 0)
                continue;
            module_report(node->part->module, diagnostics, place_of_use(node, name), SEVERITY_ERROR,
                          text);
            return;
        }
    }
    diagnostics_add(diagnostics, NULL, 0, SEVERITY_ERROR, "%s", text);
}

/* Only the linker knows how much room the compiler's own routines take. */
static void take_measurements(Layout *layout, const LinkJob *job)
{
    for (uint32_t i = 0; i < REGIONS; i++) {
        Region *region = &layout->regions[i];
        if (!job->used[i])
            continue;
        const uint32_t used = job->used[i] + region->aligned;
        region->unseen += used > region->used ? used - region->used : 0;
        region->used = used;
    }
}

static bool run_linker(Attempt *attempt, GError **error)
{
    const Linking *linking = attempt->linking;
    g_autoptr(GHashTable) sections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) objects = write_objects(attempt, sections);
    if (!workshop_each(attempt->workshop, objects, make_object, error))
        return false;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_set_size(linking->linked, 0);
    for (unsigned i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        g_ptr_array_add(files, object->file);
        g_ptr_array_add(linking->linked, (Module *)object->module);
    }

    g_autoptr(GPtrArray) undefined = g_ptr_array_new_with_free_func(g_free);
    LinkJob job = {attempt->workshop, linking->project,      &attempt->layout, linking->chr, files,
                   sections,          .undefined = undefined};
    const bool ran = attempt->backend->link(&job, error);
    g_autofree char *messages = job.messages;
    g_autoptr(GByteArray) rom = job.rom;
    take_measurements(&attempt->layout, &job);
    for (unsigned i = 0; i < undefined->len; i++)
        report_undefined(attempt, undefined->pdata[i]);
    if (rom)
        layout_check_addresses(&attempt->layout, attempt->program, linking->result->diagnostics);
    if (!ran || has_failed(attempt) || !layout_fits(&attempt->layout))
        return ran;
    if (rom)
        attempt->rom = g_byte_array_free_to_bytes(g_steal_pointer(&rom));
    else
        diagnostics_add(linking->result->diagnostics, NULL, 0, SEVERITY_ERROR,
                        _("the linker failed: %s"), g_strstrip(g_strdelimit(messages, "\n", ' ')));
    return true;
}

/* ---- Choosing a board ---- */

/* The game's main.c, or else its first C file; NULL if it has none. */
static const char *likeliest_home_of_main(const GPtrArray *modules)
{
    const char *path = NULL;
    for (unsigned i = 0; i < modules->len; i++) {
        const Module *module = modules->pdata[i];
        if (module->role == SOURCE_GAME && module_is_c(module) &&
            (!path || g_str_has_suffix(module->path, "/main.c")))
            path = module->path;
    }
    return path;
}

static void begin_attempt(Attempt *attempt, const Wiring *wiring, const Board *board)
{
    const Linking *linking = attempt->linking;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, START_NAME);
    if (wiring->last_bank)
        g_strv_builder_addv(builder, (const char **)attempt->backend->far_call_names);
    g_auto(GStrv) roots = g_strv_builder_end(builder);
    g_clear_pointer(&attempt->program, program_free);
    attempt->program = program_new(linking->modules, wiring->code, (const char **)roots,
                                   linking->result->diagnostics);
    layout_check_program(attempt->program, linking->result->diagnostics);
    if (!program_find(attempt->program, "_main"))
        diagnostics_add(linking->result->diagnostics, likeliest_home_of_main(linking->modules), 0,
                        SEVERITY_ERROR, "%s", _("the game has no main() function"));

    Layout *layout = &attempt->layout;
    layout->board = board;
    layout->wiring = wiring;
    layout->battery = project_battery(linking->project) ||
                      program_find(attempt->program, "_save_write") ||
                      program_find(attempt->program, "_save_read");
    attempt->backend->describe_memory(layout);
    layout_check_banks(layout, attempt->program, linking->result->diagnostics);
}

/* A link that overflows has shown what the arrangement did not count, so the next is better. */
static bool try_layout(Attempt *attempt, GError **error)
{
    enum {
        MOST_LINKS = 4
    };
    for (int i = 0; i < MOST_LINKS && !attempt->rom && !has_failed(attempt); i++) {
        if (!layout_arrange(&attempt->layout, attempt->backend, attempt->program))
            break;
        if (!run_linker(attempt, error))
            return false;
    }
    return true;
}

static bool try_wirings(Attempt *attempt, GError **error)
{
    const Linking *linking = attempt->linking;
    const Target *target = attempt->workshop->target;
    const size_t chr_size = linking->chr ? g_bytes_get_size(linking->chr) : 0;
    for (const Wiring *wiring = attempt->backend->wirings;
         wiring->board && !attempt->rom && !has_failed(attempt); wiring++) {
        const Board *board = target_find_board(target, wiring->board, NULL);
        if ((linking->board && board != linking->board) || chr_size > wiring->max_chr)
            continue;
        begin_attempt(attempt, wiring, board);
        if (!attempt->layout.battery || board->battery) {
            if (!try_layout(attempt, error))
                return false;
        } else if (linking->board) {
            diagnostics_add(linking->result->diagnostics, NULL, 0, SEVERITY_ERROR,
                            _("the game keeps saves, but the board “%s” has no battery RAM"),
                            board->name);
        }
    }
    if (!attempt->program)
        diagnostics_add(linking->result->diagnostics, project_chr_rom(linking->project), 0,
                        SEVERITY_ERROR, _("%zu KB of CHR ROM is more than the board holds"),
                        chr_size >> 10);
    return true;
}

static void report_usage(const Layout *layout, BuildResult *result)
{
    result->board = layout->board;
    for (uint32_t i = 0; i < REGIONS; i++) {
        const Region *region = &layout->regions[i];
        if (region->used)
            g_array_append_vals(result->usage,
                                &(BuildUsage){layout_region_name(layout, i), region->used,
                                              region->size, i < REGION_BANKS ? (int)i : -1},
                                1);
    }
}

static void report_assets(const Program *program, GArray *assets)
{
    for (unsigned i = 0; i < assets->len; i++) {
        BuildAsset *asset = &g_array_index(assets, BuildAsset, i);
        g_autofree char *name = g_strconcat("_", asset->symbol, NULL);
        asset->bank = (int)program_find(program, name)->region;
    }
}

GBytes *link_rom(Workshop *workshop, const Linking *linking, GError **error)
{
    g_autoptr(GPtrArray) aligned = g_ptr_array_new();
    Attempt attempt = {workshop, linking, workshop->target->backend, .layout.aligned = aligned};
    const bool tried = try_wirings(&attempt, error);
    g_autoptr(Program) program = attempt.program;
    if (tried && !has_failed(&attempt)) {
        report_usage(&attempt.layout, linking->result);
        report_assets(program, linking->result->assets);
        layout_report_overflow(&attempt.layout, program, linking->result->diagnostics);
    }
    return attempt.rom;
}
