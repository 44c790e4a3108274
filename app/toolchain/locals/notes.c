#include <string.h>

#include "app/toolchain/locals/locals.h"
#include "emulation/debug/code.h"

enum {
    LONGEST_NAME = 80 /* that leaves a label short enough for the assemblers */
};

void local_note_write(GString *assembly, const LocalNote *note)
{
    if (strlen(note->name) > LONGEST_NAME)
        return;
    const LocalRange *range = &note->range;
    g_string_append_printf(assembly, NOTE_COMMENT NOTE_PREFIX "%x_%x_%x_%x_", note->serial,
                           note->variable, note->line,
                           range->is_whole + 2U * range->is_editable + 4U * (uint16_t)range->drift);
    for (uint32_t i = 0; i < LOCAL_MAX_BYTES; i++)
        g_string_append_printf(
            assembly, "%x_", (uint16_t)range->homes[i].number * HOME_KINDS + range->homes[i].kind);
    g_string_append_printf(assembly, "%s\n", note->name);
}

static uint32_t take_field(const char **text)
{
    char *end = NULL;
    const uint32_t number = g_ascii_strtoull(*text, &end, 16);
    *text = end + (*end == '_');
    return number;
}

static LocalNote read_note(const Note *note, const Symbol *function)
{
    LocalNote read = {.name = note->text,
                      .range.start = note->place.offset - function->place.offset};
    read.serial = take_field(&read.name);
    read.variable = take_field(&read.name);
    read.line = take_field(&read.name);
    const uint32_t flags = take_field(&read.name);
    read.range.is_whole = flags & 1;
    read.range.is_editable = flags & 2;
    read.range.drift = (int16_t)(flags / 4);
    for (uint32_t i = 0; i < LOCAL_MAX_BYTES; i++) {
        const uint32_t home = take_field(&read.name);
        read.range.homes[i] = (Home){home % HOME_KINDS, (int16_t)(home / HOME_KINDS)};
    }
    return read;
}

static int compare_notes(const void *first, const void *second)
{
    const Note *a = first, *b = second;
    const char *a_text = a->text, *b_text = b->text;
    if (a->place.offset != b->place.offset)
        return a->place.offset < b->place.offset ? -1 : 1;
    return (int)take_field(&a_text) - (int)take_field(&b_text);
}

void locals_sort_notes(Symbols *symbols)
{
    g_array_sort(symbols->notes, compare_notes);
}

/* ---- Joining ---- */

static bool names(const LocalNote *note, const Local *local)
{
    return g_str_equal(note->name, local->name) &&
           (local->is_parameter ||
            (note->line >= local->first_line && note->line <= local->last_line));
}

/* The innermost that is in scope; none if the line alone cannot tell. */
static const Local *find_declared(const LocalNote *note, const Local *declared, uint32_t count)
{
    const Local *found = NULL;
    for (const Local *local = declared; local < declared + count; local++) {
        if (!names(note, local))
            continue;
        if (found && !found->is_parameter && found->last_line == local->first_line)
            return NULL;
        found = local;
    }
    return found;
}

static GArray *noted_ranges(const GArray *notes, const Local *local, const Local *declared,
                            uint32_t count)
{
    GArray *ranges = g_array_new(false, false, sizeof(LocalRange));
    const LocalNote *first = NULL;
    for (uint32_t i = 0; i < notes->len; i++) {
        const LocalNote *note = &g_array_index(notes, LocalNote, i);
        if (!names(note, local) || find_declared(note, declared, count) != local)
            continue;
        if (first && first->variable != note->variable)
            return g_array_set_size(ranges, 0);
        first = note;
        g_array_append_val(ranges, note->range);
    }
    return ranges;
}

static void append_range(GArray *ranges, LocalRange range, uint32_t start)
{
    const LocalRange *last =
        ranges->len ? &g_array_index(ranges, LocalRange, ranges->len - 1) : NULL;
    range.start = start;
    if (!last || !local_ranges_agree(last, &range))
        g_array_append_val(ranges, range);
}

/* Memory holds something from the start, but that is not the variable's value. */
static GArray *mask_unset(const Symbols *symbols, const Symbol *function, const Local *local,
                          const GArray *noted)
{
    GArray *ranges = g_array_new(false, false, sizeof(LocalRange));
    uint32_t span_count, next = 0;
    const LineSpan *spans = code_spans(symbols, function, &span_count);
    LocalRange current = {0};
    bool has_been_used = false;
    for (const LineSpan *span = spans; span < spans + span_count; span++) {
        const uint32_t line = span->source.number;
        const bool is_early =
            !local->is_parameter &&
            (line < local->first_use || (line == local->first_use && !has_been_used));
        has_been_used |= line == local->first_use;
        const uint32_t end = span->address - function->address + span->size;
        for (uint32_t start = span->address - function->address; start < end;) {
            while (next < noted->len && g_array_index(noted, LocalRange, next).start <= start)
                current = g_array_index(noted, LocalRange, next++);
            const bool is_unset =
                is_early && (current.is_whole || current.homes[0].kind == HOME_NONE);
            append_range(ranges, is_unset ? (LocalRange){.homes[0].kind = HOME_UNSET} : current,
                         start);
            start = next < noted->len ? g_array_index(noted, LocalRange, next).start : end;
        }
    }
    return ranges;
}

static Home in_register_bank(const Symbols *symbols, Home home)
{
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols->symbols, Symbol, i);
        if (!symbol->in_c && g_str_equal(symbol->name, "regbank"))
            return (Home){HOME_SHARED, (int32_t)symbol->address + home.number};
    }
    return (Home){HOME_NONE, 0};
}

void locals_join(Symbols *symbols, const Symbol *function, const Local *declared, uint32_t count)
{
    g_autoptr(GArray) notes = g_array_new(false, false, sizeof(LocalNote));
    for (uint32_t i = 0; count > 0 && i < symbols->notes->len; i++) {
        const Note *note = &g_array_index(symbols->notes, Note, i);
        if (note->place.offset - function->place.offset < function->size) {
            LocalNote read = read_note(note, function);
            if (read.range.homes[0].kind == HOME_SHARED)
                read.range.homes[0] = in_register_bank(symbols, read.range.homes[0]);
            g_array_append_val(notes, read);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(GArray) noted = noted_ranges(notes, &declared[i], declared, count);
        GArray *ranges = mask_unset(symbols, function, &declared[i], noted);
        Local local = declared[i];
        local.address = function->address;
        local.file = function->source.file;
        local.range_count = ranges->len;
        local.ranges = (const LocalRange *)g_array_free(ranges, false);
        g_ptr_array_add(symbols->blocks, (void *)local.ranges);
        g_array_append_val(symbols->locals, local);
    }
}
