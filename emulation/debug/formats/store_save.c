#include "emulation/debug/formats/store.h"

#include <glib/gstdio.h>
#include <string.h>

#include "emulation/debug/formats/store_format.h"

typedef struct Packer {
    GString *pool;
    GArray *tables[TABLES];
    GHashTable *file_numbers, *type_numbers;
    GPtrArray *types; /* in the order of their numbers */
} Packer;

/* The pool starts with an empty string, which also stands for none. */
static uint32_t pack_string(Packer *packer, const char *text)
{
    if (!text || !*text)
        return 0;
    const uint32_t offset = packer->pool->len;
    g_string_append_len(packer->pool, text, (gssize)strlen(text) + 1);
    return offset;
}

static uint32_t file_number(Packer *packer, const SourceFile *file)
{
    if (file && !g_hash_table_contains(packer->file_numbers, file->path)) {
        const StoredFile row = {pack_string(packer, file->path), file->role};
        g_array_append_val(packer->tables[FILES], row);
        g_hash_table_insert(packer->file_numbers, (char *)file->path,
                            GUINT_TO_POINTER(packer->tables[FILES]->len));
    }
    return file ? GPOINTER_TO_UINT(g_hash_table_lookup(packer->file_numbers, file->path)) : 0;
}

static uint32_t type_number(Packer *packer, const Type *type)
{
    if (type && !g_hash_table_contains(packer->type_numbers, type)) {
        g_ptr_array_add(packer->types, (Type *)type);
        g_hash_table_insert(packer->type_numbers, (Type *)type,
                            GUINT_TO_POINTER(packer->types->len));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(packer->type_numbers, type));
}

#define PACK_RANGE(item) \
    { \
        (item)->place.memory, (item)->place.offset, (item)->address, (item)->size \
    }

static void pack_program(Packer *packer, const Symbols *symbols)
{
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols->symbols, Symbol, i);
        StoredSymbol row = {PACK_RANGE(symbol),
                            .kind = symbol->kind,
                            .is_static = symbol->is_static,
                            .in_c = symbol->in_c,
                            .type = type_number(packer, symbol->type),
                            .line = symbol->source.number,
                            .opening_line = symbol->opening_line};
        row.name = pack_string(packer, symbol->name);
        row.function = pack_string(packer, symbol->function);
        row.file = file_number(packer, symbol->source.file);
        g_array_append_val(packer->tables[SYMBOLS], row);
    }
    for (uint32_t i = 0; i < symbols->lines->len; i++) {
        const LineSpan *span = &g_array_index(symbols->lines, LineSpan, i);
        const StoredLine row = {PACK_RANGE(span), file_number(packer, span->source.file),
                                span->source.number};
        g_array_append_val(packer->tables[LINES], row);
    }
    for (uint32_t i = 0; i < symbols->sections->len; i++) {
        const Section *section = &g_array_index(symbols->sections, Section, i);
        const StoredSection row = {PACK_RANGE(section), pack_string(packer, section->name)};
        g_array_append_val(packer->tables[SECTIONS], row);
    }
}

static void pack_local(Packer *packer, const Local *local)
{
    StoredLocal row = {.address = local->address,
                       .type = type_number(packer, local->type),
                       .is_parameter = local->is_parameter,
                       .first_line = local->first_line,
                       .last_line = local->last_line,
                       .first_use = local->first_use,
                       .outer = local->outer,
                       .first_range = packer->tables[LOCAL_RANGES]->len,
                       .range_count = local->range_count};
    row.name = pack_string(packer, local->name);
    row.function = pack_string(packer, local->function);
    row.file = file_number(packer, local->file);
    g_array_append_val(packer->tables[LOCALS], row);
    for (uint32_t i = 0; i < local->range_count; i++) {
        const LocalRange *range = &local->ranges[i];
        StoredLocalRange stored = {
            range->start, range->is_whole, range->is_editable, (uint16_t)range->drift, {0}, {0}};
        for (uint32_t j = 0; j < LOCAL_MAX_BYTES; j++) {
            stored.kinds[j] = range->homes[j].kind;
            stored.numbers[j] = range->homes[j].number;
        }
        g_array_append_val(packer->tables[LOCAL_RANGES], stored);
    }
}

static void pack_macro(void *name, void *text, void *data)
{
    Packer *packer = data;
    StoredMacro row = {.name = pack_string(packer, name)};
    row.text = pack_string(packer, text);
    g_array_append_val(packer->tables[MACROS], row);
}

/* The list grows on the way, as types mention others. */
static void pack_types(Packer *packer)
{
    for (uint32_t i = 0; i < packer->types->len; i++) {
        const Type *type = packer->types->pdata[i];
        const StoredType row = {type->kind,
                                pack_string(packer, type->name),
                                type->size,
                                type->is_signed,
                                type_number(packer, type->target),
                                type->count,
                                packer->tables[MEMBERS]->len};
        g_array_append_val(packer->tables[TYPES], row);
        for (uint32_t j = 0; type->members && j < type->count; j++) {
            const TypeMember *member = &type->members[j];
            const StoredMember stored = {pack_string(packer, member->name),
                                         type_number(packer, member->type),
                                         (uint32_t)member->value,
                                         member->value < 0,
                                         member->bit_offset,
                                         member->bit_width};
            g_array_append_val(packer->tables[MEMBERS], stored);
        }
    }
}

static GVariant *pack(const Symbols *symbols)
{
    g_autoptr(GString) pool = g_string_new_len("", 1);
    g_autoptr(GHashTable) file_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) type_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    Packer packer = {pool, {0}, file_numbers, type_numbers, types};
    for (Table table = 0; table < TABLES; table++)
        packer.tables[table] = g_array_new(false, false, row_sizes[table]);
    for (uint32_t i = 0; i < symbols->files->len; i++)
        file_number(&packer, symbols->files->pdata[i]);
    for (uint32_t i = 0; i < symbols->types->len; i++)
        type_number(&packer, symbols->types->pdata[i]);
    pack_program(&packer, symbols);
    for (uint32_t i = 0; i < symbols->locals->len; i++)
        pack_local(&packer, &g_array_index(symbols->locals, Local, i));
    g_hash_table_foreach(symbols->macros, pack_macro, &packer);
    pack_types(&packer);

    GVariant *tables[TABLES];
    for (Table table = 0; table < TABLES; table++) {
        g_autoptr(GArray) rows = packer.tables[table];
        tables[table] = g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, rows->data,
                                                  rows->len * row_sizes[table] / sizeof(uint32_t),
                                                  sizeof(uint32_t));
    }
    return little_endian(g_variant_new(
        "(@ay@aau)", g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, pool->str, pool->len, 1),
        g_variant_new_array(NULL, tables, TABLES)));
}

bool store_save(const Symbols *symbols, const char *subject, const char *path, GError **error)
{
    g_autoptr(GVariant) body = pack(symbols);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(body);
    g_autofree char *hash = hash_of(body);
    g_autoptr(GVariant) file = little_endian(
        g_variant_new("(suss@ay)", MAGIC, VERSION, subject, hash,
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, true)));
    /* It can be made again, so it need not wait for the disk, as replacing a file would. */
    g_remove(path);
    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents(path, g_variant_get_data(file), (gssize)g_variant_get_size(file),
                            &failure))
        return true;
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_file_error(failure->code),
                        failure->message);
    return false;
}
