#include "app/toolchain/unit.h"

#include <string.h>

static void piece_free(void *data)
{
    Piece *piece = data;
    g_ptr_array_unref(piece->names);
    g_array_unref(piece->uses);
    g_free(piece);
}

Unit *unit_new(void)
{
    Unit *unit = g_new0(Unit, 1);
    unit->pieces = g_ptr_array_new_with_free_func(piece_free);
    unit->exports = g_ptr_array_new();
    unit->references = g_array_new(false, false, sizeof(Reference));
    unit->handovers = g_array_new(false, false, sizeof(Handover));
    unit->warnings = diagnostics_new();
    unit->strings = g_string_chunk_new(4096);
    return unit;
}

void unit_free(Unit *unit)
{
    g_ptr_array_unref(unit->pieces);
    g_ptr_array_unref(unit->exports);
    g_array_unref(unit->references);
    g_array_unref(unit->handovers);
    g_ptr_array_unref(unit->warnings);
    g_string_chunk_free(unit->strings);
    g_clear_pointer(&unit->stored, g_bytes_unref);
    g_free(unit);
}

const char *unit_keep(Unit *unit, const char *text)
{
    return g_string_chunk_insert_const(unit->strings, text);
}

Piece *unit_add_piece(Unit *unit, PieceKind kind, const char *section)
{
    Piece *piece = g_new(Piece, 1);
    *piece = (Piece){
        .kind = kind,
        .text = "",
        .image = "",
        .section = unit_keep(unit, section),
        .names = g_ptr_array_new(),
        .uses = g_array_new(false, false, sizeof(Use)),
        .origin.file = "",
    };
    g_ptr_array_add(unit->pieces, piece);
    return piece;
}

char *name_for_assembler(const char *prefix, const char *name)
{
    GString *symbol = g_string_new(prefix);
    for (; *name; name++) {
        if (g_ascii_isalnum(*name) || strchr("_.", *name))
            g_string_append_c(symbol, *name);
        else
            g_string_append_printf(symbol, "$%02X", (uint8_t)*name);
    }
    return g_string_free(symbol, false);
}

const char *piece_name(const Piece *piece)
{
    return piece->names->len ? piece->names->pdata[0] : "";
}

bool piece_takes_room(const Piece *piece)
{
    return piece->kind >= PIECE_CODE;
}

void piece_add_use(Unit *unit, Piece *piece, const char *name, UseKind kind)
{
    Use use = {unit_keep(unit, name), kind};
    for (unsigned i = 0; i < piece->uses->len; i++) {
        Use *earlier = &g_array_index(piece->uses, Use, i);
        if (earlier->name == use.name) {
            earlier->kind = earlier->kind == kind ? kind : USE_ADDRESS;
            return;
        }
    }
    g_array_append_val(piece->uses, use);
}

/* ---- The stored form ----
 *
 * Numbers and NUL-ended strings in a row. Every build loads the whole library, so a loaded unit
 * points into these bytes and copies nothing. The cache vouches for them, and its keys change with
 * this code. */

static void put_number(GByteArray *out, uint32_t number)
{
    g_byte_array_append(out, (const guint8 *)&number, sizeof number);
}

static void put_string(GByteArray *out, const char *text)
{
    g_byte_array_append(out, (const guint8 *)text, strlen(text) + 1);
}

static void put_strings(GByteArray *out, const GPtrArray *strings)
{
    put_number(out, strings->len);
    for (unsigned i = 0; i < strings->len; i++)
        put_string(out, strings->pdata[i]);
}

static void put_origin(GByteArray *out, Origin origin)
{
    put_string(out, origin.file);
    put_number(out, origin.line);
}

static void put_piece(GByteArray *out, const Piece *piece)
{
    put_number(out, piece->kind);
    put_string(out, piece->section);
    put_number(out, piece->flags);
    put_string(out, piece->text);
    put_string(out, piece->image);
    put_strings(out, piece->names);
    put_number(out, piece->uses->len);
    for (unsigned i = 0; i < piece->uses->len; i++) {
        put_string(out, g_array_index(piece->uses, Use, i).name);
        put_number(out, g_array_index(piece->uses, Use, i).kind);
    }
    put_number(out, piece->size);
    put_number(out, piece->alignment);
    put_number(out, piece->bank);
    put_origin(out, piece->origin);
}

GBytes *unit_serialise(const Unit *unit)
{
    GByteArray *out = g_byte_array_new();
    put_number(out, unit->hand_written);
    put_strings(out, unit->exports);
    put_number(out, unit->pieces->len);
    for (unsigned i = 0; i < unit->pieces->len; i++)
        put_piece(out, unit->pieces->pdata[i]);
    put_number(out, unit->references->len);
    for (unsigned i = 0; i < unit->references->len; i++) {
        put_string(out, g_array_index(unit->references, Reference, i).name);
        put_origin(out, g_array_index(unit->references, Reference, i).origin);
    }
    put_number(out, unit->handovers->len);
    for (unsigned i = 0; i < unit->handovers->len; i++) {
        const Handover *handover = &g_array_index(unit->handovers, Handover, i);
        put_string(out, handover->caller);
        put_string(out, handover->callee);
        put_string(out, handover->data);
        put_origin(out, handover->origin);
    }
    put_number(out, unit->warnings->len);
    for (unsigned i = 0; i < unit->warnings->len; i++) {
        const Diagnostic *warning = unit->warnings->pdata[i];
        put_origin(out, (Origin){warning->file ? warning->file : "", warning->line});
        put_number(out, warning->severity);
        put_string(out, warning->text);
    }
    return g_byte_array_free_to_bytes(out);
}

static uint32_t take_number(const char **in)
{
    uint32_t number;
    memcpy(&number, *in, sizeof number);
    *in += sizeof number;
    return number;
}

static const char *take_string(const char **in)
{
    const char *text = *in;
    *in += strlen(text) + 1;
    return text;
}

static void take_strings(const char **in, GPtrArray *strings)
{
    for (uint32_t count = take_number(in); count > 0; count--)
        g_ptr_array_add(strings, (char *)take_string(in));
}

static Origin take_origin(const char **in)
{
    const char *file = take_string(in);
    return (Origin){file, take_number(in)};
}

static void take_piece(const char **in, Unit *unit)
{
    PieceKind kind = take_number(in);
    Piece *piece = unit_add_piece(unit, kind, take_string(in));
    piece->flags = take_number(in);
    piece->text = take_string(in);
    piece->image = take_string(in);
    take_strings(in, piece->names);
    for (uint32_t count = take_number(in); count > 0; count--) {
        Use use = {.name = take_string(in)};
        use.kind = take_number(in);
        g_array_append_val(piece->uses, use);
    }
    piece->size = take_number(in);
    piece->alignment = take_number(in);
    piece->bank = take_number(in);
    piece->origin = take_origin(in);
}

Unit *unit_deserialise(GBytes *bytes)
{
    Unit *unit = unit_new();
    unit->stored = g_bytes_ref(bytes);
    const char *in = g_bytes_get_data(bytes, NULL);
    unit->hand_written = take_number(&in);
    take_strings(&in, unit->exports);
    for (uint32_t count = take_number(&in); count > 0; count--)
        take_piece(&in, unit);
    for (uint32_t count = take_number(&in); count > 0; count--) {
        Reference reference = {.name = take_string(&in)};
        reference.origin = take_origin(&in);
        g_array_append_val(unit->references, reference);
    }
    for (uint32_t count = take_number(&in); count > 0; count--) {
        Handover handover = {.caller = take_string(&in)};
        handover.callee = take_string(&in);
        handover.data = take_string(&in);
        handover.origin = take_origin(&in);
        g_array_append_val(unit->handovers, handover);
    }
    for (uint32_t count = take_number(&in); count > 0; count--) {
        Origin origin = take_origin(&in);
        Severity severity = take_number(&in);
        diagnostics_add(unit->warnings, *origin.file ? origin.file : NULL, origin.line, severity,
                        "%s", take_string(&in));
    }
    return unit;
}
