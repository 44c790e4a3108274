/* Clang, with our own code generator and assembler for the TLCS-900 in ../tlcs900. */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/assembly.h"
#include "app/toolchain/backends/clang.h"
#include "app/toolchain/language/passes.h"
#include "app/toolchain/tlcs900/dialect.h"
#include "app/toolchain/tlcs900/digest.h"

static void add_environment(GStrvBuilder *options, const char *library)
{
    g_autofree char *headers = g_strconcat("-I", library, "/include/clang", NULL);
    g_strv_builder_add_many(options, TLCS900_INTERRUPT, "-D__far=", "-D__near=", headers, NULL);
}

static void add_assembler(GStrvBuilder *command, const char *include_folder,
                          G_GNUC_UNUSED bool hand_written)
{
    g_strv_builder_add_many(command, TLCS900_PROGRAM, "check", "-I", include_folder, "-o", NULL);
}

static bool classify_section(const char *section, PieceKind *kind, G_GNUC_UNUSED uint32_t *bank)
{
    static const char *const names[] = {"CODE", "RODATA", "BSS", "DATA"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strcmp(section, names[i]) == 0) {
            *kind = PIECE_CODE + i;
            return true;
        }
    }
    return false;
}

/* ---- The compiler's output: each function or variable starts with its segment ---- */

typedef struct Reader {
    Unit *unit;
    Piece *piece;
    GString *text;
    Origin origin;
    GHashTable *referenced; /* names */
} Reader;

static void finish_piece(const Reader *reader)
{
    if (reader->piece)
        reader->piece->text = unit_keep(reader->unit, reader->text->str);
    g_string_truncate(reader->text, 0);
}

static void read_origin(Reader *reader, const char *line)
{
    const char *quote = strchr(line, '"');
    reader->origin.line = strtoul(line + strlen("\t.line"), NULL, 10);
    if (quote) {
        g_autofree char *escaped = g_strndup(quote + 1, strlen(quote) - 2);
        g_autofree char *file = g_strcompress(escaped);
        reader->origin.file = unit_keep(reader->unit, file);
    }
}

static void add_uses(const Reader *reader, const Statement *statement)
{
    const GArray *uses = reader->piece->uses;
    const unsigned known = uses->len;
    statement_add_uses(statement, reader->unit, reader->piece);
    for (unsigned i = known; i < uses->len; i++) {
        const Reference reference = {g_array_index(uses, Use, i).name, reader->origin};
        if (g_hash_table_add(reader->referenced, (char *)reference.name))
            g_array_append_val(reader->unit->references, reference);
    }
}

static void name_piece(const Reader *reader, const char *name)
{
    Piece *piece = reader->piece;
    if (!piece->names->len) {
        piece->origin = reader->origin;
        piece->flags |= *name == '_' ? 0 : PIECE_LITERAL;
    }
    g_ptr_array_add(piece->names, (char *)unit_keep(reader->unit, name));
}

static void read_line(Reader *reader, const char *line)
{
    g_auto(Statement) statement = statement_parse(line);
    g_autofree char *section = statement_section(&statement);
    if (section) {
        finish_piece(reader);
        reader->piece = assembly_add_piece(&compiler_clang, reader->unit, section, reader->origin);
    } else if (statement_is(&statement, ".export")) {
        g_ptr_array_add(reader->unit->exports, (char *)unit_keep(reader->unit, statement.operands));
    } else if (reader->piece && *line && !statement_is(&statement, ".endproc")) {
        g_string_append_c(g_string_append(reader->text, line), '\n');
        if (g_str_has_prefix(line, "\t.line "))
            read_origin(reader, line);
        else if (statement_is(&statement, ".proc"))
            name_piece(reader, statement.operands);
        else
            add_uses(reader, &statement);
        if (statement_defines_name(&statement))
            name_piece(reader, statement.label);
    }
}

static void read_slice(Unit *unit, const Slice *slice)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) referenced = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *copy = g_strdup(slice->assembly);
    Reader reader = {unit, NULL, text, {"", 0}, referenced};
    for (char *next = copy; next;)
        read_line(&reader, strsep(&next, "\n"));
    finish_piece(&reader);
}

static GPtrArray *rewrite(Source *source, G_GNUC_UNUSED Unit *unit)
{
    dialect_check_bit_fields(source);
    return slices_whole(source);
}

const Compiler compiler_clang = {
    .tools = (const Tool[]){{CLANG_PATH, "clang-14"}, {TLCS900_PROGRAM, "cartwright"}, {0}},
    .version = TOOLCHAIN_DIGEST,
    .library_folder = "tlcs900",
    .debug_format = DEBUG_FORMAT_TLCS900,
    /* Without __clang__, the library's header leaves the keywords for the build to carry out. */
    .preprocessor =
        (const char *const[]){CLANG_PATH, "-E", "-xc", TLCS900_DIALECT, "-U__clang__", "-Ui386",
                              "-D__aligned(n)=__attribute__((aligned(n)))",
                              "-fno-caret-diagnostics", "-fno-diagnostics-show-option", NULL},
    .dialect = (const char *const[]){TLCS900_DIALECT, "-Ui386", NULL},
    .add_environment = add_environment,
    .disable_interrupts = "di",
    .enable_interrupts = "ei",
    .rewrite = rewrite,
    .compile = (const char *const[]){TLCS900_PROGRAM, "compile", NULL},
    .read_slice = read_slice,
    .object_extension = ".asm",
    .add_assembler = add_assembler,
    .source_format = ".source \"%s\"\n",
    .classify_section = classify_section,
    .first_section = "CODE",
    .section_format = ".segment \"%s\"\n",
    .export_directive = ".export",
    .function_end = ".endproc\n",
    .measure_start = ".measure %u\n",
    .measure_end = ".measured %u\n",
};
