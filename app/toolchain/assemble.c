#include "app/toolchain/assemble.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/assembly.h"
#include "app/toolchain/backend.h"
#include "app/toolchain/cache.h"
#include "app/toolchain/messages.h"

#define SIZE_PREFIX "cw_size_"

/* The files are `name` with their extensions. */
static bool run_assembler(const Workshop *workshop, const Module *module, const char *name,
                          const char *text, ToolRun *run, GError **error)
{
    const Compiler *compiler = workshop->target->backend->compiler;
    g_autofree char *folder = g_path_get_dirname(module->path);
    g_autofree char *input = g_strconcat(name, ".s", NULL);
    g_autofree char *output = g_strconcat(name, compiler->object_extension, NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    compiler->add_assembler(command, folder, !module_is_c(module));
    g_strv_builder_add_many(command, output, input, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    run->argv = (const char **)argv;
    const bool ran =
        workshop_write(workshop, input, text, -1, error) && workshop_run(workshop, run, error);
    run->argv = NULL;
    return ran;
}

/* ---- Measuring ---- */

typedef struct Listing {
    const Module *module;
    const Unit *unit;
    char *name;
    GString *text;
    GArray *ends; /* each piece's end in the text */
} Listing;

/* Debug records take no room, and would clash until the module has its name. */
static void append_with_records_as_comments(GString *out, const char *text)
{
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n") + 1;
        if (assembly_is_record(text))
            g_string_append_c(out, ';');
        g_string_append_len(out, text, (gssize)length);
    }
}

static void write_listing(const Compiler *compiler, Listing *listing, bool with_marks)
{
    const Unit *unit = listing->unit;
    GString *out = g_string_truncate(listing->text, 0);
    bool in_function = false;
    for (unsigned i = 0; i < unit->pieces->len; i++) {
        const Piece *piece = unit->pieces->pdata[i];
        const bool is_marked = with_marks && piece_takes_room(piece);
        if (!unit->hand_written) {
            if (in_function && !(piece->flags & PIECE_NESTED))
                g_string_append(out, compiler->function_end);
            in_function = piece->kind == PIECE_CODE || (in_function && piece->flags & PIECE_NESTED);
            if (is_marked)
                g_string_append_printf(out, compiler->section_format, piece->section);
        }
        if (is_marked)
            g_string_append_printf(out, compiler->measure_start, i);
        if (unit->hand_written)
            g_string_append(out, piece->text);
        else
            append_with_records_as_comments(out, piece->text);
        if (is_marked)
            g_string_append_printf(out, compiler->measure_end, i);
        g_array_append_vals(listing->ends, &out->len, 1);
    }
    if (in_function)
        g_string_append(out, compiler->function_end);
}

static Origin origin_in_listing(Origin said, const void *data)
{
    const Listing *listing = data;
    if (!g_str_has_prefix(said.file, listing->name))
        return said;
    if (listing->unit->hand_written)
        return (Origin){module_relative_path(listing->module), said.line};
    const char *at = listing->text->str;
    for (uint32_t line = 1; line < said.line && strchr(at, '\n'); line++)
        at = strchr(at, '\n') + 1;
    unsigned index = 0;
    while (index + 1 < listing->ends->len &&
           listing->text->str + g_array_index(listing->ends, size_t, index) <= at)
        index++;
    Origin origin = ((const Piece *)listing->unit->pieces->pdata[index])->origin;
    /* On the Game Boy, "C$file$line" goes before the code of each line. */
    const char *start =
        listing->text->str + (index ? g_array_index(listing->ends, size_t, index - 1) : 0);
    const char *record = g_strrstr_len(start, at - start, "\n;C$");
    const char *number = record ? strchr(record + strlen("\n;C$"), '$') : NULL;
    if (number)
        origin.line = strtoul(number + 1, NULL, 10);
    return origin;
}

static void read_sizes(Unit *unit, const char *text)
{
    while ((text = strstr(text, SIZE_PREFIX))) {
        char *end;
        const unsigned long index = strtoul(text + strlen(SIZE_PREFIX), &end, 10);
        if (index < unit->pieces->len && g_str_has_prefix(end, " Def"))
            ((Piece *)unit->pieces->pdata[index])->size = strtoul(end + strlen(" Def"), NULL, 16);
        text = end;
    }
}

static bool assemble_listing(Workshop *workshop, Listing *listing, Unit *unit, bool with_marks,
                             GError **error)
{
    const Compiler *compiler = workshop->target->backend->compiler;
    g_auto(ToolRun) run = {0};
    write_listing(compiler, listing, with_marks);
    if (!run_assembler(workshop, listing->module, listing->name, listing->text->str, &run, error))
        return false;
    /* The marks shift a hand-written file's lines, so its messages come from a run without them. */
    if (with_marks != unit->hand_written)
        messages_read(unit->warnings, run.messages, !run.succeeded, (Origin){"", 0},
                      origin_in_listing, listing);
    g_autofree char *name = g_strconcat(listing->name, compiler->object_extension, NULL);
    g_autofree char *object = workshop_read_text(workshop, name, NULL);
    read_sizes(unit, run.messages);
    read_sizes(unit, object ? object : "");
    return true;
}

bool assemble_to_measure(Workshop *workshop, const Module *module, Unit *unit, GError **error)
{
    g_autofree char *name = workshop_new_name(workshop, "");
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(size_t));
    Listing listing = {module, unit, name, text, ends};
    return (!unit->hand_written || assemble_listing(workshop, &listing, unit, false, error)) &&
           assemble_listing(workshop, &listing, unit, true, error);
}

/* ---- Objects ---- */

static bool write_for_linker(const Workshop *workshop, const Module *module, const char *name,
                             const char *text, GError **error)
{
    g_autoptr(GString) path = g_string_new(module->path);
    g_string_replace(path, "\\", "\\\\", 0);
    g_string_replace(path, "\"", "\\\"", 0);
    g_string_replace(path, "\n", "\\n", 0);
    g_autofree char *source =
        g_strdup_printf(workshop->target->backend->compiler->source_format, path->str);
    g_autofree char *whole = g_strconcat(source, text, NULL);
    return workshop_write(workshop, name, whole, -1, error);
}

char *assemble_object(Workshop *workshop, const Module *module, const char *text, GError **error)
{
    const Compiler *compiler = workshop->target->backend->compiler;
    g_autofree char *name = g_strconcat(module->name, compiler->object_extension, NULL);
    if (compiler->source_format)
        return write_for_linker(workshop, module, name, text, error) ? g_steal_pointer(&name)
                                                                     : NULL;
    /* Only hand-written files include others, which their keys cover. */
    g_autofree char *key =
        cache_key(workshop->tools, name, module_is_c(module) ? "" : module->key, text, NULL);
    g_autoptr(GBytes) object = cache_load(key);
    if (object) {
        const bool written = workshop_write(workshop, name, g_bytes_get_data(object, NULL),
                                            (gssize)g_bytes_get_size(object), error);
        return written ? g_steal_pointer(&name) : NULL;
    }

    g_auto(ToolRun) run = {0};
    if (!run_assembler(workshop, module, module->name, text, &run, error))
        return NULL;
    if (!run.succeeded) {
        g_autofree char *said = g_utf8_make_valid(g_strstrip(run.messages), -1);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("%s: cannot be assembled: %s"),
                    module->path, said);
        return NULL;
    }
    object = workshop_read(workshop, name, error);
    if (object)
        cache_store(key, object);
    return object ? g_steal_pointer(&name) : NULL;
}
