/* Hand-written assembly as pieces. A paragraph starts at a label after a blank line or a change of
 * section. A directive or an equate in its midst cuts it into pieces that keep each other. */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/assembly.h"

#define OPENERS \
    ".proc .scope .macro .mac .struct .union .enum .repeat .rept .irp .irpc .if .ifdef .ifndef " \
    ".ifblank .ifnblank .ifconst .ifref .ifnref .ifeq .ifne"
#define CLOSERS \
    ".endproc .endscope .endmacro .endmac .endm .endstruct .endunion .endenum .endrepeat " \
    ".endrep .endif"
#define EXPORTS ".export .exportzp .globl .global .globalzp"
#define DIRECTIVES \
    ".import .importzp .include .module .setcpu .macpack .feature .autoimport .smart .define " \
    ".charmap .align .bndry .org .pushseg .popseg .optsdcc .radix .linecont .p02 .pc02 .p816"
#define DATA \
    ".byte .byt .word .dword .addr .res .asciiz .lobytes .hibytes .incbin .db .dw .ds .ascii " \
    ".asciz .blkb .blkw"

/* The last piece in a section, which what comes next there may continue. */
typedef struct Tail {
    Piece *piece;
    bool runs_on;
} Tail;

typedef struct Reader {
    const Compiler *compiler;
    Unit *unit;
    Origin origin;
    const char *section, *pushed_section;
    GHashTable *tails; /* Tail by section */
    Piece *piece;      /* that `text` belongs to */
    GString *text;
    uint32_t depth, scoped_from; /* labels at `scoped_from` or deeper are private; 0 if none are */
    bool after_gap;
} Reader;

static void finish_piece(Reader *reader)
{
    if (reader->piece)
        reader->piece->text = unit_keep(reader->unit, reader->text->str);
    g_string_truncate(reader->text, 0);
}

static void begin_plain(Reader *reader, PieceKind kind)
{
    finish_piece(reader);
    reader->piece = unit_add_piece(reader->unit, kind, reader->section);
}

static void add_name(const Reader *reader, const char *name, bool is_global)
{
    name = unit_keep(reader->unit, name);
    g_ptr_array_add(reader->piece->names, (char *)name);
    if (is_global)
        g_ptr_array_add(reader->unit->exports, (char *)name);
}

static Tail *tail_of(const Reader *reader)
{
    Tail *tail = g_hash_table_lookup(reader->tails, reader->section);
    if (!tail) {
        tail = g_new0(Tail, 1);
        g_hash_table_insert(reader->tails, (char *)reader->section, tail);
    }
    return tail;
}

/* Makes `user` keep `used`, through a name that no source can have. */
static void tie(Unit *unit, Piece *user, Piece *used)
{
    g_autofree char *name = g_strdup_printf("@%u", used->origin.line);
    g_ptr_array_add(used->names, (char *)unit_keep(unit, name));
    piece_add_use(unit, user, name, USE_ADDRESS);
}

static char *first_operand(const Statement *statement)
{
    return g_strndup(statement->operands, strcspn(statement->operands, " \t:,=("));
}

static void begin_content(Reader *reader, const Statement *statement)
{
    const bool is_named =
        statement_defines_name(statement) || statement_is(statement, ".proc .scope");
    const bool starts = is_named && reader->after_gap;
    Tail *tail = tail_of(reader);
    if (!starts && tail->piece == reader->piece)
        return;
    finish_piece(reader);
    reader->piece =
        assembly_add_piece(reader->compiler, reader->unit, reader->section, reader->origin);
    g_autofree char *name =
        *statement->label ? g_strdup(statement->label) : first_operand(statement);
    if (is_named)
        add_name(reader, name, false);
    if (tail->piece && (tail->runs_on || !starts))
        tie(reader->unit, tail->piece, reader->piece);
    if (tail->piece && !starts)
        tie(reader->unit, reader->piece, tail->piece);
    if (!is_named && reader->after_gap && (!tail->piece || reader->piece->kind != PIECE_CODE))
        reader->piece->flags |= PIECE_WITH_UNIT;
    *tail = (Tail){reader->piece, true};
}

static void read_directive(Reader *reader, const Statement *statement, const char *section)
{
    begin_plain(reader, PIECE_DIRECTIVE);
    if (statement_is(statement, ".pushseg"))
        reader->pushed_section = reader->section;
    if (statement_is(statement, ".popseg"))
        section = reader->pushed_section;
    if (statement_is(statement, ".align"))
        reader->piece->alignment = *statement->operands == '$'
                                       ? strtoul(statement->operands + 1, NULL, 16)
                                       : strtoul(statement->operands, NULL, 10);
    if (section)
        reader->section = unit_keep(reader->unit, section);
    reader->after_gap |= section || statement_is(statement, ".org");
}

/* Decides which piece a statement outside any block belongs to. */
static void choose_piece(Reader *reader, const Statement *statement)
{
    g_autofree char *section = statement_section(statement);
    const bool is_position = *statement->operands && strchr(".*", *statement->operands);
    if (section || (statement_is(statement, DIRECTIVES) && !*statement->label) ||
        statement_is(statement, ".macro .mac .struct .union .enum")) {
        read_directive(reader, statement, section);
    } else if (statement_is(statement, EXPORTS)) {
        begin_plain(reader, strchr(statement->operands, '=') ? PIECE_EQUATE : PIECE_EXPORT);
    } else if (statement->is_assignment && statement_defines_name(statement) && !is_position) {
        begin_plain(reader, PIECE_EQUATE);
    } else {
        begin_content(reader, statement);
        reader->after_gap = false;
    }
}

static void read_export(Reader *reader, const Statement *statement)
{
    g_auto(GStrv) items = g_strsplit(statement->operands, ",", -1);
    for (char **item = items; *item; item++) {
        g_strstrip(*item);
        (*item)[strcspn(*item, " \t:=")] = '\0';
        if (reader->scoped_from || strchr(statement->operands, '='))
            add_name(reader, *item, true);
        else
            g_ptr_array_add(reader->unit->exports, (char *)unit_keep(reader->unit, *item));
    }
}

static bool runs_on(const Statement *statement)
{
    if (statement_is(statement, "jp jr jrl"))
        return strchr(statement->operands, ',');
    if (statement_is(statement, "ret"))
        return *statement->operands;
    return !statement_is(statement, "reti retd rts rtl rti jmp jml bra " DATA);
}

static void read_statement(Reader *reader, const Statement *statement)
{
    if (!reader->depth)
        choose_piece(reader, statement);
    Piece *piece = reader->piece;
    g_autofree char *operand = first_operand(statement);
    if (statement_defines_name(statement) && !reader->scoped_from)
        add_name(reader, statement->label, statement->is_global);
    if (statement_is(statement, ".proc .scope .macro .mac .define") && !reader->scoped_from)
        add_name(reader, operand, false);
    if (statement_is(statement, EXPORTS))
        read_export(reader, statement);
    statement_add_uses(statement, reader->unit, piece);
    if (*statement->word && *statement->word != '.')
        piece_add_use(reader->unit, piece, statement->word, USE_ADDRESS); /* perhaps a macro */

    if (statement_is(statement, OPENERS))
        reader->depth++;
    if (!reader->scoped_from && statement_is(statement, ".proc .scope .macro .mac .struct .union"))
        reader->scoped_from = reader->depth;
    if (reader->depth && statement_is(statement, CLOSERS))
        reader->scoped_from = reader->scoped_from == reader->depth-- ? 0 : reader->scoped_from;
    if (tail_of(reader)->piece == piece && !statement->is_assignment &&
        !statement_is(statement, ".endproc .endscope .assert .endrepeat .endrep .a8 .a16 .i8 .i16"))
        tail_of(reader)->runs_on = runs_on(statement);
}

void assembly_read_paragraphs(const Compiler *compiler, Unit *unit, const char *text,
                              const char *file)
{
    g_autoptr(GHashTable) tails = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GString) pending = g_string_new(NULL);
    g_autofree char *copy = g_strdup(text);
    const char *section = compiler->first_section;
    Reader reader = {compiler, unit,  {file, 1},       section,
                     section,  tails, .text = pending, .after_gap = true};
    unit->hand_written = true;
    begin_plain(&reader, PIECE_DIRECTIVE);
    for (char *next = copy; next; reader.origin.line++) {
        const char *line = strsep(&next, "\n");
        g_auto(Statement) statement = statement_parse(line);
        if (*statement.label || *statement.word || *statement.operands)
            read_statement(&reader, &statement);
        else if (!reader.depth && !strchr(line, ';'))
            reader.after_gap = true;
        g_string_append_printf(pending, "%s\n", line);
    }
    finish_piece(&reader);
}

static void copy_names(Unit *unit, GPtrArray *to, const GPtrArray *from)
{
    for (unsigned i = 0; i < from->len; i++) {
        if (*(const char *)from->pdata[i] != '@')
            g_ptr_array_add(to, (char *)unit_keep(unit, from->pdata[i]));
    }
}

void assembly_read_included(const Compiler *compiler, Unit *unit, const char *text,
                            const char *file)
{
    g_autoptr(Unit) included = unit_new();
    assembly_read_paragraphs(compiler, included, text, file);
    Piece *whole = unit_add_piece(unit, PIECE_EQUATE, "");
    whole->origin.file = unit_keep(unit, file);
    copy_names(unit, unit->exports, included->exports);
    for (unsigned i = 0; i < included->pieces->len; i++) {
        const Piece *piece = included->pieces->pdata[i];
        copy_names(unit, whole->names, piece->names);
        /* To declare a name is not to need it. */
        g_auto(Statement) first = statement_parse(piece->text);
        if (statement_is(&first, ".import .importzp") || piece->kind == PIECE_EXPORT)
            continue;
        for (unsigned j = 0; j < piece->uses->len; j++)
            piece_add_use(unit, whole, g_array_index(piece->uses, Use, j).name, USE_ADDRESS);
    }
}
