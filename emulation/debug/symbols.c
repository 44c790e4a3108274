#include "emulation/debug/symbols_builder.h"

#include <stddef.h>
#include <string.h>

#include "emulation/debug/mapping.h"

/* How many symbols may lie inside another one and leave it findable. */
enum {
    MAX_NESTED_SYMBOLS = 16
};

/* ---- Making ---- */

Symbols *symbols_new(void)
{
    Symbols *symbols = g_new0(Symbols, 1);
    symbols->symbols = g_array_new(false, false, sizeof(Symbol));
    symbols->lines = g_array_new(false, false, sizeof(LineSpan));
    symbols->sections = g_array_new(false, false, sizeof(Section));
    symbols->locals = g_array_new(false, false, sizeof(Local));
    symbols->notes = g_array_new(false, false, sizeof(Note));
    symbols->files = g_ptr_array_new();
    symbols->types = g_ptr_array_new();
    symbols->macros = g_hash_table_new(g_str_hash, g_str_equal);
    symbols->strings = g_string_chunk_new(4096);
    symbols->blocks = g_ptr_array_new_with_free_func(g_free);
    symbols->file_index = g_hash_table_new(g_str_hash, g_str_equal);
    symbols->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    if (!symbols)
        return;
    g_array_unref(symbols->symbols);
    g_array_unref(symbols->lines);
    g_array_unref(symbols->sections);
    g_array_unref(symbols->locals);
    g_array_unref(symbols->notes);
    g_ptr_array_unref(symbols->files);
    g_ptr_array_unref(symbols->types);
    g_hash_table_unref(symbols->macros);
    g_string_chunk_free(symbols->strings);
    g_ptr_array_unref(symbols->blocks);
    g_hash_table_unref(symbols->file_index);
    g_hash_table_unref(symbols->by_name);
    g_free(symbols);
}

const char *symbols_intern(Symbols *symbols, const char *text)
{
    return text ? g_string_chunk_insert_const(symbols->strings, text) : NULL;
}

void *symbols_allocate(Symbols *symbols, size_t count, size_t size)
{
    void *block = g_malloc0_n(count, size);
    g_ptr_array_add(symbols->blocks, block);
    return block;
}

SourceFile *symbols_add_file(Symbols *symbols, const char *module, const char *path)
{
    g_autofree char *key = g_strconcat(module ? module : "", "\n", path, NULL);
    SourceFile *file = g_hash_table_lookup(symbols->file_index, key);
    if (file)
        return file;
    file = symbols_allocate(symbols, 1, sizeof *file);
    file->module = symbols_intern(symbols, module);
    symbols_move_file(symbols, file, path);
    g_ptr_array_add(symbols->files, file);
    g_hash_table_insert(symbols->file_index, (char *)symbols_intern(symbols, key), file);
    return file;
}

void symbols_move_file(Symbols *symbols, SourceFile *file, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    file->path = symbols_intern(symbols, path);
    file->name = symbols_intern(symbols, name);
}

void symbols_add(Symbols *symbols, Symbol symbol)
{
    symbol.name = symbols_intern(symbols, symbol.name);
    symbol.function = symbols_intern(symbols, symbol.function);
    g_array_append_val(symbols->symbols, symbol);
}

void symbols_add_line(Symbols *symbols, LineSpan span)
{
    g_array_append_val(symbols->lines, span);
}

void symbols_add_section(Symbols *symbols, Section section)
{
    section.name = symbols_intern(symbols, section.name);
    g_array_append_val(symbols->sections, section);
}

void symbols_add_note(Symbols *symbols, Place place, const char *text)
{
    const Note note = {place, symbols_intern(symbols, text)};
    g_array_append_val(symbols->notes, note);
}

void symbols_add_macro(Symbols *symbols, const char *name, const char *text)
{
    g_hash_table_insert(symbols->macros, (char *)symbols_intern(symbols, name),
                        (char *)symbols_intern(symbols, text));
}

/* ---- Order ---- */

/* One of the lists that are kept in order of place. */
typedef struct PlaceList {
    const GArray *array;
    size_t item_size, place_offset;
} PlaceList;

#define PLACE_LIST(array, Item) ((PlaceList){array, sizeof(Item), offsetof(Item, place)})

static int compare_places(Place a, Place b)
{
    if (a.memory != b.memory)
        return a.memory < b.memory ? -1 : 1;
    return (a.offset > b.offset) - (a.offset < b.offset);
}

static Place place_of(PlaceList list, uint32_t index)
{
    return *(const Place *)(list.array->data + index * list.item_size + list.place_offset);
}

/* The index of the first item that starts after the place. */
static uint32_t index_after(PlaceList list, Place place)
{
    uint32_t low = 0;
    uint32_t high = list.array->len;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare_places(place_of(list, middle), place) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool covers(Place start, uint32_t size, Place place)
{
    return start.memory == place.memory && place.offset - start.offset < size;
}

/* Of the symbols at one place, the one that says most comes last, where a search finds it. */
static int compare_symbols(const void *first, const void *second)
{
    const Symbol *a = first;
    const Symbol *b = second;
    const int order = compare_places(a->place, b->place);
    if (order)
        return order;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(b->name, a->name);
}

static int compare_lines(const void *a, const void *b)
{
    return compare_places(((const LineSpan *)a)->place, ((const LineSpan *)b)->place);
}

static int compare_sections(const void *a, const void *b)
{
    return compare_places(((const Section *)a)->place, ((const Section *)b)->place);
}

/* ---- Finishing ---- */

static void drop_repeated_symbols(GArray *array)
{
    Symbol *symbols = (Symbol *)array->data;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < array->len; i++) {
        bool repeated = false;
        for (uint32_t j = i + 1; j < MIN(array->len, i + MAX_NESTED_SYMBOLS); j++)
            repeated |= symbols[j].name == symbols[i].name &&
                        place_equal(symbols[j].place, symbols[i].place);
        if (!repeated)
            symbols[kept++] = symbols[i];
    }
    g_array_set_size(array, kept);
}

static uint32_t room_before_next(PlaceList list, Place place)
{
    const uint32_t next = index_after(list, place);
    if (next == list.array->len || place_of(list, next).memory != place.memory)
        return UINT32_MAX;
    return place_of(list, next).offset - place.offset;
}

/* The bytes from a place to the next symbol, or the end of its section or bank. */
static uint32_t room_at(const Symbols *symbols, const Machine *machine, Place place)
{
    if (place.memory == MEMORY_NONE)
        return 1;
    const PlaceList sections = PLACE_LIST(symbols->sections, Section);
    const MachineMemory memory = machine_memory(machine, place.memory);
    const uint32_t bank_size = MAX(memory.bank_size ? memory.bank_size : memory.size, 1);
    const uint32_t after = index_after(sections, place);
    const Section *section = after ? &g_array_index(symbols->sections, Section, after - 1) : NULL;
    const uint32_t room =
        section && covers(section->place, section->size, place)
            ? section->place.offset + section->size - place.offset
            : MIN(bank_size - place.offset % bank_size, room_before_next(sections, place));
    return MIN(room, room_before_next(PLACE_LIST(symbols->symbols, Symbol), place));
}

void symbols_settle(Symbols *symbols, const Machine *machine)
{
    g_array_sort(symbols->symbols, compare_symbols);
    g_array_sort(symbols->lines, compare_lines);
    g_array_sort(symbols->sections, compare_sections);
    drop_repeated_symbols(symbols->symbols);
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        Symbol *symbol = &g_array_index(symbols->symbols, Symbol, i);
        if (symbol->size == 0)
            symbol->size = room_at(symbols, machine, symbol->place);
    }
    for (uint32_t i = 0; i < symbols->lines->len; i++) {
        LineSpan *span = &g_array_index(symbols->lines, LineSpan, i);
        if (span->size == 0)
            span->size = MIN(room_at(symbols, machine, span->place),
                             room_before_next(PLACE_LIST(symbols->lines, LineSpan), span->place));
    }
}

static void copy_items(PlaceList list, Place from, uint32_t size, int32_t distance)
{
    GArray *array = (GArray *)list.array;
    for (uint32_t i = 0, count = array->len; i < count; i++) {
        if (!covers(from, size, place_of(list, i)))
            continue;
        g_array_set_size(array, array->len + 1);
        char *copy = array->data + (array->len - 1) * list.item_size;
        memcpy(copy, array->data + i * list.item_size, list.item_size);
        ((Place *)(copy + list.place_offset))->offset += distance;
    }
}

void symbols_name_copied_banks(Symbols *symbols, const Machine *machine)
{
    const MachineMemory rom = machine_memory(machine, MEMORY_ROM);
    const Symbol *main = NULL;
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols->symbols, Symbol, i);
        main = symbol->kind == SYMBOL_FUNCTION && g_str_equal(symbol->name, "main") ? symbol : main;
    }
    if (!main || main->place.memory != MEMORY_ROM)
        return;
    /* Where a bank is more than its window shows, the machine has made the copies one place. */
    if (mapping_rom_bank_room(machine) < rom.bank_size)
        return;
    const Place fixed = {MEMORY_ROM, main->place.offset - main->place.offset % rom.bank_size};
    for (uint32_t start = 0; start + rom.bank_size <= rom.size; start += rom.bank_size) {
        if (start == fixed.offset ||
            memcmp(rom.bytes + start, rom.bytes + fixed.offset, rom.bank_size) != 0)
            continue;
        const int32_t distance = (int32_t)(start - fixed.offset);
        copy_items(PLACE_LIST(symbols->symbols, Symbol), fixed, rom.bank_size, distance);
        copy_items(PLACE_LIST(symbols->lines, LineSpan), fixed, rom.bank_size, distance);
        copy_items(PLACE_LIST(symbols->sections, Section), fixed, rom.bank_size, distance);
        symbols_settle(symbols, machine);
    }
}

/* Lower is likelier to be what someone means by a bare name. */
static int name_rank(const Symbol *symbol)
{
    const bool in_library = symbol->source.file && symbol->source.file->role == SOURCE_LIBRARY;
    return (symbol->function != NULL) * 8 + (symbol->kind == SYMBOL_LABEL) * 4 + in_library * 2 +
           symbol->is_static;
}

static int compare_ranks(const void *a, const void *b)
{
    return name_rank(*(const Symbol *const *)a) - name_rank(*(const Symbol *const *)b);
}

void symbols_index(Symbols *symbols)
{
    const Symbol *all = (const Symbol *)symbols->symbols->data;
    const uint32_t count = symbols->symbols->len;
    g_autoptr(GPtrArray) ranked = g_ptr_array_sized_new(count);
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(ranked, (Symbol *)&all[i]);
    g_ptr_array_sort(ranked, compare_ranks);

    symbols->namesake = symbols_allocate(symbols, count, sizeof(const Symbol *));
    for (uint32_t i = count; i-- > 0;) {
        Symbol *symbol = ranked->pdata[i];
        symbols->namesake[symbol - all] = g_hash_table_lookup(symbols->by_name, symbol->name);
        g_hash_table_insert(symbols->by_name, (char *)symbol->name, symbol);
    }
}

/* ---- Looking up ---- */

const Symbol *symbols_find(const Symbols *symbols, const char *name)
{
    return symbols ? g_hash_table_lookup(symbols->by_name, name) : NULL;
}

const Symbol *symbols_find_next(const Symbols *symbols, const Symbol *symbol)
{
    return symbols->namesake[symbol - (const Symbol *)symbols->symbols->data];
}

const Symbol *symbols_at(const Symbols *symbols, Place place)
{
    if (!symbols || place.memory == MEMORY_NONE)
        return NULL;
    const uint32_t after = index_after(PLACE_LIST(symbols->symbols, Symbol), place);
    for (uint32_t back = 1; back <= MIN(after, MAX_NESTED_SYMBOLS); back++) {
        const Symbol *symbol = &g_array_index(symbols->symbols, Symbol, after - back);
        if (covers(symbol->place, symbol->size, place))
            return symbol;
    }
    return NULL;
}

const LineSpan *symbols_span_at(const Symbols *symbols, Place place)
{
    const uint32_t after = symbols ? index_after(PLACE_LIST(symbols->lines, LineSpan), place) : 0;
    const LineSpan *span = after ? &g_array_index(symbols->lines, LineSpan, after - 1) : NULL;
    return span && covers(span->place, span->size, place) ? span : NULL;
}

SourceLine symbols_line_at(const Symbols *symbols, Place place)
{
    const LineSpan *span = symbols_span_at(symbols, place);
    return span ? span->source : (SourceLine){0};
}

/* Never NULL, so that callers may add the count to it. */
static const void *list_items(const GArray *array, uint32_t *count)
{
    static const max_align_t nothing;
    *count = array ? array->len : 0;
    return *count > 0 ? (const void *)array->data : &nothing;
}

const Symbol *symbols_list(const Symbols *symbols, uint32_t *count)
{
    return list_items(symbols ? symbols->symbols : NULL, count);
}

const LineSpan *symbols_lines(const Symbols *symbols, uint32_t *count)
{
    return list_items(symbols ? symbols->lines : NULL, count);
}

const Section *symbols_sections(const Symbols *symbols, uint32_t *count)
{
    return list_items(symbols ? symbols->sections : NULL, count);
}

const Local *symbols_locals(const Symbols *symbols, const Symbol *function, uint32_t *count)
{
    const Local *first = NULL;
    *count = 0;
    for (uint32_t i = 0; function && i < symbols->locals->len; i++) {
        const Local *local = &g_array_index(symbols->locals, Local, i);
        if (local->address == function->address && local->file == function->source.file &&
            g_str_equal(local->function, function->name))
            first = (*count)++ ? first : local;
        else if (first)
            break;
    }
    return first;
}

const Type *symbols_find_type(const Symbols *symbols, TypeKind kind, const char *name)
{
    const Type *found = NULL;
    for (uint32_t i = 0; symbols && i < symbols->types->len; i++) {
        const Type *type = symbols->types->pdata[i];
        /* One file may know only the tag of a struct that another one defines. */
        if (type->kind == kind && g_str_equal(type->name, name) && (!found || found->size == 0))
            found = type;
    }
    return found;
}

const TypeMember *symbols_find_enumerator(const Symbols *symbols, const char *name)
{
    for (uint32_t i = 0; symbols && i < symbols->types->len; i++) {
        const Type *type = symbols->types->pdata[i];
        for (uint32_t j = 0; type->kind == TYPE_ENUM && j < type->count; j++) {
            if (g_str_equal(type->members[j].name, name))
                return &type->members[j];
        }
    }
    return NULL;
}

const Type *symbols_int_type(const Symbols *symbols, bool is_signed)
{
    if (symbols && symbols->has_wide_int)
        return is_signed ? &type_wide_int : &type_wide_unsigned;
    return is_signed ? &type_int : &type_unsigned;
}

const char *symbols_find_macro(const Symbols *symbols, const char *name)
{
    return symbols ? g_hash_table_lookup(symbols->macros, name) : NULL;
}

char *symbols_describe(const Symbols *symbols, Place place)
{
    const Symbol *symbol = symbols_at(symbols, place);
    if (!symbol)
        return NULL;
    const uint32_t offset = place.offset - symbol->place.offset;
    return offset ? g_strdup_printf("%s+%u", symbol->name, offset) : g_strdup(symbol->name);
}

char *source_line_describe(SourceLine line)
{
    return line.file && line.number ? g_strdup_printf("%s:%u", line.file->name, line.number) : NULL;
}

bool local_ranges_agree(const LocalRange *a, const LocalRange *b)
{
    return a->is_whole == b->is_whole && a->is_editable == b->is_editable && a->drift == b->drift &&
           memcmp(a->homes, b->homes, sizeof a->homes) == 0;
}
