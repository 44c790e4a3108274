#include "emulation/debug/formats/store.h"

#include <glib/gi18n.h>
#include <string.h>

#include "emulation/debug/formats/store_format.h"
#include "emulation/file.h"

enum {
    MAX_TYPE_DEPTH = 64,
    MAX_FIELD_BITS = 40, /* a long one that starts within a byte */
};

typedef struct Unpacker {
    Symbols *symbols;
    const char *pool; /* belongs to the symbols */
    size_t pool_size;
    const void *rows[TABLES];
    size_t counts[TABLES];
} Unpacker;

static const char *string_at(const Unpacker *unpacker, uint32_t offset)
{
    return offset < unpacker->pool_size ? unpacker->pool + offset : "";
}

static void *numbered(const GPtrArray *items, uint32_t number)
{
    return number > 0 && number <= items->len ? items->pdata[number - 1] : NULL;
}

#define UNPACK_RANGE(range) \
    .place = {(range).memory % MEMORY_KINDS, (range).offset}, .address = (range).address, \
    .size = (range).size

static void unpack_types(const Unpacker *unpacker)
{
    Symbols *symbols = unpacker->symbols;
    Type *types = symbols_allocate(symbols, unpacker->counts[TYPES], sizeof *types);
    TypeMember *members = symbols_allocate(symbols, unpacker->counts[MEMBERS], sizeof *members);
    for (size_t i = 0; i < unpacker->counts[TYPES]; i++)
        g_ptr_array_add(symbols->types, &types[i]);
    for (size_t i = 0; i < unpacker->counts[MEMBERS]; i++) {
        const StoredMember *row = (const StoredMember *)unpacker->rows[MEMBERS] + i;
        members[i] =
            (TypeMember){string_at(unpacker, row->name), numbered(symbols->types, row->type),
                         row->is_negative ? (int64_t)(int32_t)row->value : row->value,
                         row->bit_offset, row->bit_width};
    }
    for (size_t i = 0; i < unpacker->counts[TYPES]; i++) {
        const StoredType *row = (const StoredType *)unpacker->rows[TYPES] + i;
        const bool has_members =
            row->kind != TYPE_ARRAY && row->count > 0 &&
            (size_t)row->first_member + row->count <= unpacker->counts[MEMBERS];
        types[i] = (Type){row->kind % TYPE_KINDS,
                          string_at(unpacker, row->name),
                          row->size,
                          row->is_signed,
                          numbered(symbols->types, row->target),
                          row->kind == TYPE_ARRAY || has_members ? row->count : 0,
                          has_members ? members + row->first_member : NULL};
    }
}

static bool has_target(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY || type->kind == TYPE_ALIAS;
}

/* Pointers, arrays and typedefs must lead to some other kind of type in the end. */
static bool type_ends(const Type *type)
{
    for (uint32_t depth = 0; type && depth < MAX_TYPE_DEPTH; depth++, type = type->target) {
        if (!has_target(type))
            return true;
    }
    return false;
}

/* Its members are all there, and it does not contain itself. `whole` holds those that passed. */
static bool type_is_whole(const Type *type, uint32_t depth, GHashTable *whole)
{
    if (!type_ends(type) || depth > MAX_TYPE_DEPTH)
        return false;
    while (has_target(type) && type->kind != TYPE_POINTER)
        type = type->target;
    if ((type->kind != TYPE_STRUCT && type->kind != TYPE_UNION) ||
        g_hash_table_contains(whole, type))
        return true;
    for (const TypeMember *member = type->members; member && member < type->members + type->count;
         member++) {
        if (member->bit_offset + member->bit_width > MAX_FIELD_BITS ||
            !type_is_whole(member->type, depth + 1, whole))
            return false;
    }
    return g_hash_table_add(whole, (void *)type);
}

static bool types_are_sound(const GPtrArray *types)
{
    g_autoptr(GHashTable) whole = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < types->len; i++) {
        if (!type_is_whole(types->pdata[i], 0, whole))
            return false;
    }
    return true;
}

static void unpack_program(const Unpacker *unpacker)
{
    Symbols *symbols = unpacker->symbols;
    for (size_t i = 0; i < unpacker->counts[FILES]; i++) {
        const StoredFile *row = (const StoredFile *)unpacker->rows[FILES] + i;
        symbols_add_file(symbols, NULL, string_at(unpacker, row->path))->role =
            row->role % SOURCE_ROLES;
    }
    for (size_t i = 0; i < unpacker->counts[SYMBOLS]; i++) {
        const StoredSymbol *row = (const StoredSymbol *)unpacker->rows[SYMBOLS] + i;
        symbols_add(symbols,
                    (Symbol){
                        UNPACK_RANGE(row->range),
                        .name = string_at(unpacker, row->name),
                        .function = row->function ? string_at(unpacker, row->function) : NULL,
                        .kind = row->kind % SYMBOL_KINDS,
                        .is_static = row->is_static,
                        .in_c = row->in_c,
                        .opening_line = row->opening_line,
                        .type = numbered(symbols->types, row->type),
                        .source = {numbered(symbols->files, row->file), row->line},
                    });
    }
    for (size_t i = 0; i < unpacker->counts[LINES]; i++) {
        const StoredLine *row = (const StoredLine *)unpacker->rows[LINES] + i;
        symbols_add_line(symbols,
                         (LineSpan){UNPACK_RANGE(row->range),
                                    .source = {numbered(symbols->files, row->file), row->line}});
    }
    for (size_t i = 0; i < unpacker->counts[SECTIONS]; i++) {
        const StoredSection *row = (const StoredSection *)unpacker->rows[SECTIONS] + i;
        symbols_add_section(
            symbols, (Section){UNPACK_RANGE(row->range), .name = string_at(unpacker, row->name)});
    }
    for (size_t i = 0; i < unpacker->counts[MACROS]; i++) {
        const StoredMacro *row = (const StoredMacro *)unpacker->rows[MACROS] + i;
        g_hash_table_insert(symbols->macros, (char *)string_at(unpacker, row->name),
                            (char *)string_at(unpacker, row->text));
    }
}

static void unpack_locals(const Unpacker *unpacker)
{
    Symbols *symbols = unpacker->symbols;
    const size_t range_count = unpacker->counts[LOCAL_RANGES];
    LocalRange *ranges = symbols_allocate(symbols, range_count + 1, sizeof *ranges);
    for (size_t i = 0; i < range_count; i++) {
        const StoredLocalRange *row = (const StoredLocalRange *)unpacker->rows[LOCAL_RANGES] + i;
        ranges[i] =
            (LocalRange){row->start, row->is_whole, row->is_editable, {{0}}, (int16_t)row->drift};
        for (uint32_t j = 0; j < LOCAL_MAX_BYTES; j++)
            ranges[i].homes[j] = (Home){row->kinds[j] % HOME_KINDS, (int32_t)row->numbers[j]};
    }
    for (size_t i = 0; i < unpacker->counts[LOCALS]; i++) {
        const StoredLocal *row = (const StoredLocal *)unpacker->rows[LOCALS] + i;
        const Type *type = numbered(symbols->types, row->type);
        if (!type || (size_t)row->first_range + row->range_count > range_count)
            continue;
        const Local local = {string_at(unpacker, row->name),
                             string_at(unpacker, row->function),
                             row->address,
                             numbered(symbols->files, row->file),
                             type,
                             row->is_parameter,
                             row->first_line,
                             row->last_line,
                             row->first_use,
                             row->outer,
                             row->range_count,
                             ranges + row->first_range};
        g_array_append_val(symbols->locals, local);
    }
}

/* NULL unless the bytes hold every table, and types that C could have. */
static Symbols *unpack(GVariant *body_bytes)
{
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(body_bytes);
    g_autoptr(GVariant) body =
        little_endian(g_variant_new_from_bytes(G_VARIANT_TYPE(BODY_FORMAT), bytes, false));
    g_autoptr(GVariant) pool = g_variant_get_child_value(body, 0);
    g_autoptr(GVariant) tables = g_variant_get_child_value(body, 1);
    if (g_variant_get_size(pool) == 0 || g_variant_n_children(tables) != TABLES)
        return NULL;

    Unpacker unpacker = {.symbols = symbols_new(), .pool_size = g_variant_get_size(pool)};
    unpacker.pool = memcpy(symbols_allocate(unpacker.symbols, unpacker.pool_size + 1, 1),
                           g_variant_get_data(pool), unpacker.pool_size);
    for (Table table = 0; table < TABLES; table++) {
        /* The rows are part of the body, and last as long as it does. */
        g_autoptr(GVariant) rows = g_variant_get_child_value(tables, table);
        unpacker.rows[table] = g_variant_get_data(rows);
        unpacker.counts[table] = g_variant_get_size(rows) / row_sizes[table];
    }
    unpack_types(&unpacker);
    if (!types_are_sound(unpacker.symbols->types)) {
        symbols_free(unpacker.symbols);
        return NULL;
    }
    unpack_program(&unpacker);
    unpack_locals(&unpacker);
    symbols_index(unpacker.symbols);
    return unpacker.symbols;
}

static Symbols *refuse(const char *path, const char *cause, GError **error)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: %s", path, cause);
    return NULL;
}

Symbols *store_load(const char *path, const char *subject, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_bytes(path, SYMBOL_FILE_MAX_SIZE, error);
    if (!bytes)
        return NULL;
    g_autoptr(GVariant) file =
        little_endian(g_variant_new_from_bytes(G_VARIANT_TYPE(FILE_FORMAT), bytes, false));
    const char *magic = NULL;
    const char *stored_subject = NULL;
    const char *stored_hash = NULL;
    uint32_t version = 0;
    g_autoptr(GVariant) body = NULL;
    g_variant_get(file, "(&su&s&s@ay)", &magic, &version, &stored_subject, &stored_hash, &body);
    if (g_str_equal(magic, MAGIC) && version != VERSION)
        return refuse(path, _("another version of Cartwright wrote this; build the game again"),
                      error);
    g_autofree char *hash = hash_of(body);
    g_autoptr(Symbols) symbols =
        g_str_equal(magic, MAGIC) && g_str_equal(hash, stored_hash) ? unpack(body) : NULL;
    if (!symbols)
        return refuse(path, _("the debug information is damaged; build the game again"), error);
    if (!g_str_equal(subject, stored_subject))
        return refuse(path, _("this describes a different build of the ROM; build the game again"),
                      error);
    return g_steal_pointer(&symbols);
}
