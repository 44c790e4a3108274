/* cc65. Its own preprocessor says nothing of where lines came from, so GCC's is used. */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/assembly.h"
#include "app/toolchain/language/passes.h"
#include "app/toolchain/locals/locals.h"
#include "app/toolchain/workshop.h"

static void add_environment(GStrvBuilder *options, const char *library)
{
    g_autofree char *prefix = tool_prefix("cc65");
    g_autofree char *ours = g_strconcat("-I", library, "/include/cc65", NULL);
    g_autofree char *headers = g_strconcat("-I", prefix, "/share/cc65/include", NULL);
    g_strv_builder_add_many(options, "-D__CC65__=0x0213", "-D__CC65_STD_C89__=0",
                            "-D__CC65_STD_C99__=1", "-D__CC65_STD_CC65__=2", "-D__CC65_STD__=2",
                            ours, headers, NULL);
}

static void add_assembler(GStrvBuilder *command, const char *include_folder,
                          G_GNUC_UNUSED bool hand_written)
{
    g_strv_builder_add_many(command, "ca65", "-g", "-U", "-I", include_folder, "--bin-include-dir",
                            include_folder, "-o", NULL);
}

static bool classify_section(const char *section, PieceKind *kind, uint32_t *bank)
{
    static const struct {
        const char *name;
        PieceKind kind;
    } known[] = {
        {"CODE", PIECE_CODE},         {"RODATA", PIECE_CONSTANT},    {"BSS", PIECE_VARIABLE},
        {"DATA", PIECE_INITIALISED},  {"ZEROPAGE", PIECE_ZERO_PAGE}, {"OAM", PIECE_ELSEWHERE},
        {"STARTUP", PIECE_ELSEWHERE}, {"VECTORS", PIECE_ELSEWHERE},  {"WORK_DATA", PIECE_ELSEWHERE},
        {"BOOT", PIECE_ELSEWHERE},    {"LOWCODE", PIECE_ELSEWHERE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strcmp(section, known[i].name) == 0) {
            *kind = known[i].kind;
            return true;
        }
    }
    guint64 number;
    if (!g_str_has_prefix(section, "BANK") ||
        !g_ascii_string_to_unsigned(section + strlen("BANK"), 10, 1, G_MAXUINT8, &number, NULL))
        return false;
    *kind = PIECE_CODE;
    *bank = number;
    return true;
}

/* ---- The compiler's output ---- */

enum {
    SCRATCH_BYTES = 16 /* as in library/6502/scratch.s */
};

typedef struct Reader {
    Unit *unit;
    const Slice *slice;
    char *section;
    Origin origin;
    Piece *function, *data; /* either may be NULL; data can come in the midst of a function */
    GString *code, *bytes, *header;
    GHashTable *files; /* that the header declares */
    bool in_scratch;
    unsigned scratch_used; /* by this function */
} Reader;

static void finish_data(Reader *reader)
{
    if (reader->data)
        reader->data->text = unit_keep(reader->unit, reader->bytes->str);
    reader->data = NULL;
    g_string_truncate(reader->bytes, 0);
}

static Piece *add_piece(const Reader *reader, const char *name)
{
    Piece *piece =
        assembly_add_piece(&compiler_cc65, reader->unit, reader->section, reader->origin);
    g_ptr_array_add(piece->names, (char *)unit_keep(reader->unit, name));
    return piece;
}

static void begin_data(Reader *reader, const Statement *statement)
{
    finish_data(reader);
    Piece *piece = reader->data = add_piece(reader, statement->label);
    if (statement->is_assignment)
        piece->kind = PIECE_EQUATE;
    if (reader->function) {
        piece->flags |= PIECE_NESTED;
        piece_add_use(reader->unit, reader->function, statement->label, USE_ADDRESS);
    } else if (statement->label[0] != '_') {
        piece->flags |= PIECE_LITERAL;
    }
}

static void read_line_record(Reader *reader, const char *operands)
{
    const char *number = strrchr(operands, ',');
    if (!number) {
        g_string_append(reader->code, "\t.dbg line\n");
        return;
    }
    reader->origin = slice_origin(reader->slice, strtoul(number + 1, NULL, 10));
    g_autofree char *file = g_strdelimit(g_strdup(reader->origin.file), "\"\n", '_');
    if (g_hash_table_add(reader->files, g_strdup(file)))
        g_string_append_printf(reader->header, "\t.dbg file, \"%s\", 0, 0\n", file);
    g_string_append_printf(reader->code, "\t.dbg line, \"%s\", %u\n", file, reader->origin.line);
}

/* The long-branch macros measure their distance, which fails once the target is in another bank. */
static bool read_branch_to_function(Reader *reader, const Statement *statement)
{
    static const char *const opposites[][2] = {
        {"jeq", "bne"}, {"jne", "beq"}, {"jmi", "bpl"}, {"jpl", "bmi"},
        {"jcs", "bcc"}, {"jcc", "bcs"}, {"jvs", "bvc"}, {"jvc", "bvs"},
    };
    for (size_t i = 0; *statement->operands == '_' && i < G_N_ELEMENTS(opposites); i++) {
        if (!statement_is(statement, opposites[i][0]))
            continue;
        g_string_append_printf(reader->code, "%s%s\t%s *+5\n\tjmp %s\n", statement->label,
                               *statement->label ? ":" : "", opposites[i][1], statement->operands);
        piece_add_use(reader->unit, reader->function, statement->operands, USE_CALL);
        return true;
    }
    return false;
}

static void read_code(Reader *reader, const Statement *statement, const char *line)
{
    if (statement_is(statement, ".endproc")) {
        reader->function->text = unit_keep(reader->unit, reader->code->str);
        reader->function = NULL;
        g_string_truncate(reader->code, 0);
    } else if (statement_is(statement, ".dbg") && g_str_has_prefix(statement->operands, "line")) {
        read_line_record(reader, statement->operands);
    } else if (strcmp(statement->operands, BARRIER_NAME) == 0) {
        if (*statement->label)
            g_string_append_printf(reader->code, "%s:\n", statement->label);
    } else if (!read_branch_to_function(reader, statement)) {
        g_string_append_printf(reader->code, "%s\n", line);
        if (!statement_is(statement, ".dbg .proc"))
            statement_add_uses(statement, reader->unit, reader->function);
    }
}

/* In the segment SCRATCH, a function's own statics lie over the library's zero-page temporaries,
 * as library/common/scratch.h describes. Each is a label, and then a `.res` of its size. */
static void read_scratch(Reader *reader, const Statement *statement)
{
    if (*statement->label) {
        if (!reader->scratch_used)
            g_string_append(reader->code, "\t.globalzp _cw_scratch\n");
        g_string_append_printf(reader->code, "%s = _cw_scratch + %u\n", statement->label,
                               reader->scratch_used);
        piece_add_use(reader->unit, reader->function, "_cw_scratch", USE_ADDRESS);
    }
    if (statement_is(statement, ".res"))
        reader->scratch_used += strtoul(statement->operands, NULL, 10);
    if (reader->scratch_used > SCRATCH_BYTES)
        g_string_append(reader->code, "\t.error \"Too many FAST variables\"\n");
}

static void read_line(Reader *reader, const char *line)
{
    if (reader->function && g_str_has_prefix(line, NOTE_COMMENT))
        g_string_append_printf(reader->code, "%s:\n", line + strlen(NOTE_COMMENT));
    g_auto(Statement) statement = statement_parse(line);
    g_autofree char *section = statement_section(&statement);
    if (section) {
        finish_data(reader);
        g_free(reader->section);
        reader->in_scratch = strcmp(section, "SCRATCH") == 0;
        reader->section = g_strdup(reader->in_scratch ? "BSS" : section);
        return;
    }
    if (statement_is(&statement, ".proc")) {
        g_autofree char *name = g_strndup(statement.operands, strcspn(statement.operands, ":"));
        finish_data(reader);
        reader->function = add_piece(reader, name);
        reader->scratch_used = 0;
    }
    if (!*statement.label && !*statement.word)
        return;
    if (reader->function && (strcmp(reader->section, reader->function->section) == 0 ||
                             statement_is(&statement, ".dbg .endproc"))) {
        read_code(reader, &statement, line);
    } else if (reader->function && reader->in_scratch) {
        read_scratch(reader, &statement);
    } else if (statement_is(&statement, ".export .exportzp")) {
        g_ptr_array_add(reader->unit->exports, (char *)unit_keep(reader->unit, statement.operands));
    } else if (*statement.label || reader->data) {
        if (*statement.label)
            begin_data(reader, &statement);
        g_string_append_printf(reader->bytes, "%s\n", line);
        statement_add_uses(&statement, reader->unit, reader->data);
    } else if (!statement_is(&statement, ".dbg .import .forceimport")) {
        g_string_append_printf(reader->header, "%s\n", line);
    }
}

static void read_slice(Unit *unit, const Slice *slice)
{
    g_autoptr(GString) code = g_string_new(NULL);
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GString) header = g_string_new(NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *copy = g_strdup(slice->assembly);
    Reader reader = {
        unit,         slice,          g_strdup("CODE"), slice_origin(slice, G_MAXUINT32),
        .code = code, .bytes = bytes, .header = header, .files = files};
    Piece *directives = unit_add_piece(unit, PIECE_DIRECTIVE, "");
    for (char *next = copy; next;)
        read_line(&reader, strsep(&next, "\n"));
    finish_data(&reader);
    g_free(reader.section);
    /* A table's slice would only repeat the first one's directives. */
    directives->text = unit_keep(unit, slice->is_table ? "" : header->str);
}

static void rename_function(GString *line, const char *name)
{
    g_auto(Statement) statement = statement_parse(line->str);
    if (statement_is(&statement, ".proc"))
        g_string_printf(line, ".proc %s" BODY_SUFFIX ": near", name);
    else if (statement_is(&statement, ".dbg") && g_str_has_prefix(statement.operands, "func"))
        g_string_insert(line, strrchr(line->str, '"') - line->str, BODY_SUFFIX);
}

static GPtrArray *rewrite(Source *source, Unit *unit)
{
    bit_fields_extend(source);
    arithmetic_lower(source);
    cc65_faults_avoid(source);
    conversions_lower(source);
    c89_lower(source);
    structs_lower(source, true);
    initialisers_lower(source);
    return slices_cut(source, unit);
}

const Compiler compiler_cc65 = {
    .tools =
        (const Tool[]){{"cc65", "cc65"}, {"ca65", "cc65"}, {"ld65", "cc65"}, {"cpp", "cpp"}, {0}},
    .debug_format = DEBUG_FORMAT_CC65,
    .library_folder = "6502",
    .preprocessor =
        (const char *const[]){"cpp", "-xc", "-nostdinc", "-undef", "-ffreestanding", "-std=gnu99",
                              "-ftrack-macro-expansion=0", "-fdiagnostics-plain-output", NULL},
    /* The AVR has the same 16-bit int and pointers, and no padding. */
    .dialect =
        (const char *const[]){"--target=avr", "-std=gnu11", "-ffreestanding", "-nostdinc",
                              "-nostdlib", "-funsigned-char", "-D__A__=(*(char *)0)",
                              "-D__AX__=(*(unsigned *)0)", "-D__EAX__=(*(unsigned long *)0)", NULL},
    .add_environment = add_environment,
    .has_banks = true,
    .simplify = bit_fields_simplify,
    .rewrite = rewrite,
    .disable_interrupts = "sei",
    .enable_interrupts = "cli",
    /* Six steps are left out, at a cost of about 2% in size. OptDupLoads and OptJumpTarget3 drop
     * loads of Y, which OptStackOps goes on to change. OptPrecalc loses the borrow when one byte is
     * taken from another. After OptStore4, the store of a high byte is taken for part of a test,
     * and OptStore5 stores that of `word >>= 8` before reading it. OptJumpTarget1 merges the ends
     * of statements, and so their lines. */
    .compile = (const char *const[]){"cc65",
                                     "-t",
                                     "none",
                                     "-g",
                                     "-Oirs",
                                     "-W",
                                     "-const-comparison",
                                     "--disable-opt",
                                     "OptDupLoads",
                                     "--disable-opt",
                                     "OptJumpTarget3",
                                     "--disable-opt",
                                     "OptPrecalc",
                                     "--disable-opt",
                                     "OptStore4",
                                     "--disable-opt",
                                     "OptStore5",
                                     "--disable-opt",
                                     "OptJumpTarget1",
                                     NULL},
    .describe_locals = locals_describe_cc65,
    .read_slice = read_slice,
    .object_extension = ".o",
    .add_assembler = add_assembler,
    .classify_section = classify_section,
    .first_section = "CODE",
    .section_format = ".segment \"%s\"\n",
    .export_directive = ".export",
    .function_end = ".endproc\n",
    .measure_start = "::cw_start_%u := *\n",
    .measure_end = ".if .const(* - ::cw_start_%1$u)\n"
                   ".out .sprintf(\"cw_size_%1$u Def%%X\", * - ::cw_start_%1$u)\n"
                   ".endif\n",
    .rename_function = rename_function,
};
