/* The Game Boy's processor. Our own compiler, in ../sm83, makes the code. The preprocessor, the
 * headers, the C library and the assembler are SDCC's. */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/assembly.h"
#include "app/toolchain/debug_info.h"
#include "app/toolchain/language/passes.h"
#include "app/toolchain/locals/locals.h"
#include "app/toolchain/sm83/dialect.h"
#include "app/toolchain/sm83/digest.h"
#include "app/toolchain/workshop.h"

#define SM83_PROGRAM OWN_TOOL_PREFIX "sm83"

static void add_environment(GStrvBuilder *options, const char *library)
{
    g_autofree char *prefix = tool_prefix("sdcpp");
    g_autofree char *ours = g_strconcat("-I", library, "/include/sdcc", NULL);
    g_autofree char *headers = g_strconcat("-I", prefix, "/share/sdcc/include", NULL);
    g_strv_builder_add_many(options, "-D__SDCC=4_2_0", "-D__SDCC_VERSION_MAJOR=4",
                            "-D__SDCC_VERSION_MINOR=2", "-D__SDCC_sm83", "-D__SDCCCALL=1",
                            "-D__SDCC_STACK_AUTO", "-D__SDCC_CHAR_UNSIGNED",
                            "-D__SDCC_INT_LONG_REENT", "-D__SDCC_FLOAT_REENT", "-D__STDC_NO_VLA__",
                            "-D__STDC_NO_ATOMICS__", "-D__STDC_NO_COMPLEX__",
                            "-D__STDC_NO_THREADS__", ours, headers, NULL);
}

static void add_assembler(GStrvBuilder *command, const char *include_folder, bool hand_written)
{
    g_autofree char *include = g_strconcat("-I", include_folder, NULL);
    g_strv_builder_add_many(command, "sdasgb", include, hand_written ? "-ygo" : "-go", NULL);
}

static bool classify_section(const char *section, PieceKind *kind, uint32_t *bank)
{
    static const struct {
        const char *name;
        PieceKind kind;
    } known[] = {
        {"_CODE", PIECE_CODE},
        {"_HOME", PIECE_CODE},
        {"_GSINIT", PIECE_STARTUP},
        {"_GSFINAL", PIECE_STARTUP},
        {"_DATA", PIECE_VARIABLE},
        {"_INITIALIZED", PIECE_VARIABLE},
        {"_INITIALIZER", PIECE_CONSTANT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strcmp(section, known[i].name) == 0) {
            *kind = known[i].kind;
            return true;
        }
    }
    guint64 number;
    if (g_str_has_prefix(section, "_CODE_") &&
        g_ascii_string_to_unsigned(section + strlen("_CODE_"), 10, 1, G_MAXUINT8, &number, NULL)) {
        *kind = PIECE_CODE;
        *bank = number;
        return true;
    }
    return g_str_has_prefix(section, "_HEADER");
}

/* ---- The compiler's output ---- */

typedef struct Reader {
    Unit *unit;
    const Slice *slice;
    Piece *piece;
    bool is_image;
    GString *text;
} Reader;

static void finish_text(Reader *reader)
{
    if (reader->piece)
        *(reader->is_image ? &reader->piece->image : &reader->piece->text) =
            unit_keep(reader->unit, reader->text->str);
    g_string_truncate(reader->text, 0);
    reader->is_image = false;
}

static void begin_piece(Reader *reader, const char *heading)
{
    g_auto(GStrv) words = g_strsplit(heading, " ", -1);
    const char *area = words[0];
    const uint32_t alignment = strtoul(words[1], NULL, 10);
    finish_text(reader);
    reader->piece = g_str_equal(area, "_CODE") ? unit_add_piece(reader->unit, PIECE_CONSTANT, area)
                    : g_str_equal(area, "_DATA")
                        ? unit_add_piece(reader->unit, PIECE_VARIABLE, area)
                    : *area == '_' ? unit_add_piece(reader->unit, PIECE_INITIALISED, area)
                                   : unit_add_piece(reader->unit, PIECE_EQUATE, "");
    reader->piece->alignment = alignment > 1 ? alignment : 0;
    reader->piece->flags = words[2] ? PIECE_NESTED : 0;
}

/* A record is an assignment to a name with dollars in it. That of a function has two plain zeros.
 */
static void read_record(const Reader *reader, const char *line)
{
    if (!reader->piece->names->len && strstr(line, "$0$0 "))
        reader->piece->kind = PIECE_CODE;
    g_string_append_c(g_string_append(reader->text, line), '\n');
}

static void name_piece(const Reader *reader, const Statement *statement)
{
    Piece *piece = reader->piece;
    const char *name = unit_keep(reader->unit, statement->label);
    if (!piece->names->len && *name != '_' && !(piece->flags & PIECE_NESTED))
        piece->flags |= PIECE_LITERAL;
    g_ptr_array_add(piece->names, (char *)name);
    if (statement->is_global)
        g_ptr_array_add(reader->unit->exports, (char *)name);
}

/* The build does not see into SDCC's library, some of which calls functions of the game's. */
static void add_callbacks(Unit *unit, Piece *piece)
{
    static const char *const writers[] = {"_printf", "_vprintf",  "_puts",
                                          "_gets",   "___assert", NULL};
    for (unsigned i = 0; i < piece->uses->len; i++) {
        const char *name = g_array_index(piece->uses, Use, i).name;
        if (g_strv_contains(writers, name))
            piece_add_use(unit, piece, "_putchar", USE_ADDRESS);
        if (g_str_equal(name, "_gets"))
            piece_add_use(unit, piece, "_getchar", USE_ADDRESS);
    }
}

/* Which names are global is for the link to say. */
static void read_statement(const Reader *reader, const char *line)
{
    g_auto(Statement) statement = statement_parse(line);
    if (statement_defines_name(&statement))
        name_piece(reader, &statement);
    statement_add_uses(&statement, reader->unit, reader->piece);
    if (!statement.is_global)
        g_string_append_c(g_string_append(reader->text, line), '\n');
    else
        g_string_append_printf(reader->text, "%s%s %s %s\n", statement.label,
                               statement.is_assignment ? " =" : ":", statement.word,
                               statement.operands);
}

static void read_line(Reader *reader, const char *line)
{
    if (g_str_has_prefix(line, SM83_PIECE)) {
        begin_piece(reader, line + strlen(SM83_PIECE));
    } else if (!*line || !reader->piece) {
        return;
    } else if (g_str_equal(line, SM83_IMAGE)) {
        finish_text(reader);
        reader->is_image = true;
    } else if (g_str_has_prefix(line, NOTE_COMMENT)) {
        if (reader->slice->wants_locals)
            g_string_append_printf(reader->text, "F$%s$0$%.100s == .\n",
                                   line + strlen(NOTE_COMMENT), piece_name(reader->piece));
    } else if (assembly_is_record(line)) {
        read_record(reader, line);
    } else {
        read_statement(reader, line);
    }
}

static void read_slice(Unit *unit, const Slice *slice)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *copy = g_strdup(slice->assembly);
    Reader reader = {unit, slice, .text = text};
    for (char *next = copy; next;)
        read_line(&reader, strsep(&next, "\n"));
    finish_text(&reader);
    for (unsigned i = 0; i < unit->pieces->len; i++)
        add_callbacks(unit, unit->pieces->pdata[i]);
}

static GPtrArray *rewrite(Source *source, G_GNUC_UNUSED Unit *unit)
{
    dialect_check_bit_fields(source);
    dialect_lower_sdcc(source);
    structs_lower(source, false);
    return slices_whole(source);
}

static void rename_function(GString *line, const char *name)
{
    g_autofree char *label = g_strconcat(name, ":", NULL);
    g_autofree char *record = g_strconcat("$", name + 1, "$", NULL);
    const char *dollar = strchr(line->str, '$');
    if (g_str_has_prefix(line->str, label))
        g_string_insert(line, (gssize)strlen(name), BODY_SUFFIX);
    else if (dollar && strchr("GF", line->str[0]) && g_str_has_prefix(dollar, record))
        g_string_insert(line, dollar - line->str + (gssize)strlen(name), BODY_SUFFIX);
}

/* Records are global, so each gets the module's name after its letter. Two for one line would still
 * clash, so those get a serial number too, which also tells the reader their order. */
static char *name_records(const char *assembly, const char *module)
{
    GString *out = g_string_sized_new(strlen(assembly));
    uint32_t serial = 0;
    for (size_t length; *assembly; assembly += length) {
        length = strcspn(assembly, "\n") + 1;
        if (!assembly_is_record(assembly))
            g_string_append_len(out, assembly, (gssize)length);
        else if (*assembly != 'C')
            g_string_append_printf(out, "%c%s%.*s", *assembly, module, (int)length - 1,
                                   assembly + 1);
        else
            g_string_append_printf(out, "C%s%.*s$%u == .\n", module,
                                   (int)strcspn(assembly, " ") - 1, assembly + 1, ++serial);
    }
    return g_string_free(out, false);
}

const Compiler compiler_sdcc = {
    .tools =
        (const Tool[]){
            {CLANG_PATH, "clang-14"},
            {SM83_PROGRAM, "cartwright"},
            {"sdcpp", "sdcc"},
            {"sdasgb", "sdcc"},
            {"sdldgb", "sdcc"},
            {"makebin", "sdcc"},
            {0},
        },
    .version = TOOLCHAIN_DIGEST,
    .debug_format = DEBUG_FORMAT_SDCC,
    .preprocessor = (const char *const[]){"sdcpp", "-nostdinc", "-std=c11", NULL},
    .dialect = (const char *const[]){SM83_DIALECT, NULL},
    .add_environment = add_environment,
    .has_banks = true,
    .warns_of_returns = true,
    .prepare = dialect_prepare_sdcc,
    .rewrite = rewrite,
    .disable_interrupts = "di",
    .enable_interrupts = "ei",
    .compile = (const char *const[]){SM83_PROGRAM, NULL},
    .read_slice = read_slice,
    .object_extension = ".rel",
    .add_assembler = add_assembler,
    .classify_section = classify_section,
    .first_section = "_CODE",
    .section_format = "\t.area %s\n",
    .export_directive = ".globl",
    .function_end = "",
    .measure_start = "cw_start_%u = .\n",
    .measure_end = "cw_size_%1$u == . - cw_start_%1$u\n",
    .image_section = "_INITIALIZER",
    .rename_function = rename_function,
    .finish_module = name_records,
};
