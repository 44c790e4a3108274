/* A file is a little-endian GVariant: a header, then the body's bytes. The body is a pool of
 * strings and the tables below, all of whose fields are 32-bit words. A string is an offset into
 * the pool; files and types are numbered from 1, and 0 is none. */
#pragma once

#include "emulation/debug/formats/import.h"

#define MAGIC "Cartwright debug information"
#define FILE_FORMAT "(sussay)" /* magic, version, subject, the body's hash, the body */
#define BODY_FORMAT "(ayaau)"

enum {
    VERSION = 4,
};

typedef struct StoredFile {
    uint32_t path, role;
} StoredFile;

typedef struct StoredType {
    uint32_t kind, name, size, is_signed, target, count, first_member;
} StoredType;

typedef struct StoredMember {
    uint32_t name, type, value, is_negative, bit_offset, bit_width;
} StoredMember;

typedef struct StoredRange {
    uint32_t memory, offset, address, size;
} StoredRange;

typedef struct StoredSymbol {
    StoredRange range;
    uint32_t name, function, kind, is_static, in_c, type, file, line, opening_line;
} StoredSymbol;

typedef struct StoredLine {
    StoredRange range;
    uint32_t file, line;
} StoredLine;

typedef struct StoredSection {
    StoredRange range;
    uint32_t name;
} StoredSection;

typedef struct StoredLocal {
    uint32_t name, function, address, file, type, is_parameter, first_line, last_line, first_use,
        outer;
    uint32_t first_range, range_count;
} StoredLocal;

typedef struct StoredLocalRange {
    uint32_t start, is_whole, is_editable, drift, kinds[LOCAL_MAX_BYTES], numbers[LOCAL_MAX_BYTES];
} StoredLocalRange;

typedef struct StoredMacro {
    uint32_t name, text;
} StoredMacro;

typedef enum Table {
    FILES,
    TYPES,
    MEMBERS,
    SYMBOLS,
    LINES,
    SECTIONS,
    MACROS,
    LOCALS,
    LOCAL_RANGES,
    TABLES,
} Table;

static const size_t row_sizes[TABLES] = {
    sizeof(StoredFile),   sizeof(StoredType),  sizeof(StoredMember),
    sizeof(StoredSymbol), sizeof(StoredLine),  sizeof(StoredSection),
    sizeof(StoredMacro),  sizeof(StoredLocal), sizeof(StoredLocalRange),
};

static inline GVariant *little_endian(GVariant *variant)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(variant);
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer(&owned) : g_variant_byteswap(owned);
}

static inline char *hash_of(GVariant *bytes)
{
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, g_variant_get_data(bytes),
                                       g_variant_get_size(bytes));
}
