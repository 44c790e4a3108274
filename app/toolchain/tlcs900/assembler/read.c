/* Lines of assembly become items. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/project/text_file.h"
#include "app/toolchain/locals/locals.h"
#include "app/toolchain/tlcs900/assembler/parser.h"
#include "emulation/file.h"

enum {
    DEEPEST_INCLUDE = 16,
    MOST_INCLUDES = 10000,
    LARGEST_FILE = 2 << 20,
    LARGEST_ALIGNMENT = 1 << 16,
};

typedef struct Reader {
    Parser parser;
    Assembler *assembler;
    const char *folder; /* of included files */
    SegmentKind segment;
    Name *function;
    bool is_compiled; /* so positions come from `.line` */
    uint32_t depth;
} Reader;

static void read_text(Reader *reader, const char *path, const char *text);

static const char *keep(const Reader *reader, const char *text)
{
    return g_string_chunk_insert_const(reader->assembler->strings, text);
}

static Item *add_item(Reader *reader, ItemKind kind, uint32_t size)
{
    Segment *segment = &reader->assembler->segments[reader->segment];
    if (reader->segment == SEGMENT_BSS && size && kind != ITEM_SPACE)
        parser_error(&reader->parser,
                     _("variables in BSS start as zero: give them room with .res"));
    if (size > ADDRESS_SPACE - segment->size) {
        parser_error(&reader->parser, _("this is more than the processor can address"));
        size = 0;
    }
    segment->size += size;
    const Item item = {kind, reader->parser.position, .size = size};
    g_array_append_val(segment->items, item);
    return segment_item(segment, segment->items->len - 1);
}

static void add_bytes(Reader *reader, const void *bytes, size_t size)
{
    Item *item = add_item(reader, ITEM_BYTES, MIN(size, UINT32_MAX));
    item->offset = reader->assembler->bytes->len;
    g_byte_array_append(reader->assembler->bytes, bytes, item->size);
}

/* ---- Names ---- */

static Name *define(Reader *reader, const char *text, NameKind kind)
{
    Parser *parser = &reader->parser;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    Name *name = parser_name(parser, text);
    if (!*text || argument_find(lower))
        parser_error(parser, _("“%s” cannot be a name"), text);
    if (name->kind) {
        parser_error(parser, _("“%s” is also defined at %s:%u"), text, name->position.file,
                     name->position.line);
        return assembler_add_name(reader->assembler, text);
    }
    name->kind = kind;
    name->position = parser->position;
    return name;
}

static Name *add_label(Reader *reader, const char *text, NameKind kind)
{
    Name *name = define(reader, text, kind);
    name->amount = (Amount){.is_placed = true, .is_in_ram = reader->segment >= SEGMENT_DATA};
    reader->parser.scope += *name->text != '@' && *name->text != '.';
    add_item(reader, ITEM_LABEL, 0)->name = name;
    return name;
}

static Name *add_equate(Reader *reader, const char *text)
{
    Name *name = define(reader, text, NAME_EQUATE);
    name->formula = parser_formula(&reader->parser);
    return name;
}

static void export_names(const Reader *reader, uint32_t first)
{
    Assembler *assembler = reader->assembler;
    for (uint32_t i = first; i < assembler->names->len; i++) {
        Name *name = assembler->names->pdata[i];
        if (!name->is_exported || !name->kind)
            continue;
        const Name *earlier = g_hash_table_lookup(assembler->exports, name->text);
        if (earlier)
            assembler_error(assembler, name->position, _("“%s” is also defined at %s:%u"),
                            name->text, earlier->position.file, earlier->position.line);
        g_hash_table_insert(assembler->exports, (char *)name->text, name);
    }
}

/* ---- Directives ---- */

static void enter_segment(Reader *reader, int segment)
{
    reader->segment = segment;
}

static const char *read_quoted(Reader *reader)
{
    g_autoptr(GString) text = parser_string(&reader->parser);
    if (!text)
        parser_expect(&reader->parser, '"');
    return keep(reader, text ? text->str : "");
}

static void read_segment(Reader *reader, G_GNUC_UNUSED int unused)
{
    const char *name = read_quoted(reader);
    int segment = 0;
    while (segment < SEGMENTS && !g_str_equal(name, segment_names[segment]))
        segment++;
    if (segment == SEGMENTS)
        parser_error(&reader->parser, _("the cartridge has no place for the section %s"), name);
    else
        reader->segment = segment;
}

static void read_names(Reader *reader, int are_exported)
{
    Parser *parser = &reader->parser;
    do {
        const char *text = keep(reader, parser_word(parser));
        if (!*text)
            parser_error(parser, _("expected a name"));
        Name *name =
            parser_accept(parser, '=') ? add_equate(reader, text) : parser_name(parser, text);
        name->is_exported |= are_exported;
    } while (parser_accept(parser, ','));
}

/* Assets are megabytes of plain numbers, so those of a line share an item. */
static void read_data(Reader *reader, int size)
{
    Parser *parser = &reader->parser;
    GArray *terms = reader->assembler->terms;
    g_autoptr(GString) plain = g_string_new(NULL);
    do {
        g_autoptr(GString) text = size == 1 ? parser_string(parser) : NULL;
        const Formula formula = text ? (Formula){0} : parser_formula(parser);
        const Term *only = formula.count == 1 ? &g_array_index(terms, Term, formula.first) : NULL;
        if (text) {
            g_string_append_len(plain, text->str, (gssize)text->len);
        } else if (only && only->operation == '#' && only->number >> 8 * size == 0) {
            for (int i = 0; i < size; i++)
                g_string_append_c(plain, only->number >> 8 * i);
            g_array_set_size(terms, formula.first);
        } else {
            add_bytes(reader, plain->str, plain->len);
            g_string_truncate(plain, 0);
            add_item(reader, ITEM_VALUE, size)->formulas[0] = formula;
        }
    } while (parser_accept(parser, ','));
    add_bytes(reader, plain->str, plain->len);
}

static void read_c_string(Reader *reader, int size)
{
    read_data(reader, size);
    add_bytes(reader, "", 1);
}

static void read_space(Reader *reader, G_GNUC_UNUSED int unused)
{
    Parser *parser = &reader->parser;
    const uint32_t size = parser_constant(parser, 0, ADDRESS_SPACE);
    const uint8_t fill = parser_accept(parser, ',') ? parser_constant(parser, 0, UINT8_MAX) : 0;
    if (fill && reader->segment == SEGMENT_BSS)
        parser_error(parser, _("variables in BSS start as zero: give them room with .res"));
    add_item(reader, ITEM_SPACE, size)->fill = fill;
}

static void read_alignment(Reader *reader, G_GNUC_UNUSED int unused)
{
    const uint32_t alignment = parser_constant(&reader->parser, 1, LARGEST_ALIGNMENT);
    add_item(reader, ITEM_ALIGNMENT, 0)->alignment = alignment;
}

static void read_include(Reader *reader, int is_binary)
{
    Parser *parser = &reader->parser;
    const char *name = read_quoted(reader);
    if (reader->depth == DEEPEST_INCLUDE || ++reader->assembler->includes > MOST_INCLUDES)
        parser_error(parser, _("too many files include each other"));
    if (parser->has_failed)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_canonicalize_filename(name, reader->folder);
    g_autoptr(GBytes) bytes = file_read_bytes(path, LARGEST_FILE, &error);
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    if (!bytes) {
        parser_error(parser, "%s", error->message);
    } else if (is_binary) {
        add_bytes(reader, data, size);
    } else {
        const Position position = parser->position;
        const char *rest = parser->at;
        g_autofree char *text = g_strndup(size ? data : "", size);
        reader->depth++;
        read_text(reader, path, text);
        reader->depth--;
        parser->position = position;
        parser->at = rest;
    }
}

static void begin_function(Reader *reader, G_GNUC_UNUSED int unused)
{
    reader->function = add_label(reader, parser_word(&reader->parser), NAME_FUNCTION);
}

static void end_function(Reader *reader, G_GNUC_UNUSED int unused)
{
    if (reader->function)
        add_item(reader, ITEM_FUNCTION_END, 0)->name = g_steal_pointer(&reader->function);
    else
        parser_error(&reader->parser, _("there is no .proc to end"));
}

/* The build says where a hand-written file came from, as its first line. */
static void read_source(Reader *reader, G_GNUC_UNUSED int unused)
{
    const char *path = read_quoted(reader);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    reader->parser.position.file = path;
    reader->parser.position.line = 0;
    reader->folder = keep(reader, folder);
}

static void read_position(Reader *reader, G_GNUC_UNUSED int unused)
{
    Parser *parser = &reader->parser;
    const uint32_t line = parser_constant(parser, 0, UINT32_MAX);
    if (parser_accept(parser, ','))
        parser->position.file = read_quoted(reader);
    parser->position.line = line;
    reader->is_compiled = true;
}

static void read_measure(Reader *reader, int is_end)
{
    GArray *measures = reader->assembler->measures;
    const uint32_t number = parser_constant(&reader->parser, 0, UINT32_MAX);
    const uint32_t here = reader->assembler->segments[reader->segment].items->len;
    Measure *last = measures->len ? &g_array_index(measures, Measure, measures->len - 1) : NULL;
    if (!is_end)
        g_array_append_vals(measures, &(Measure){number, here, here, reader->segment}, 1);
    else if (last && last->segment == reader->segment)
        last->end = here;
}

static void read_directive(Reader *reader, const char *word)
{
    static const struct {
        const char *name;
        void (*read)(Reader *reader, int detail);
        int detail;
    } directives[] = {
        {".byte", read_data, 1},
        {".line", read_position, 0},
        {".word", read_data, 2},
        {".dword", read_data, 4},
        {".asciiz", read_c_string, 1},
        {".res", read_space, 0},
        {".align", read_alignment, 0},
        {".segment", read_segment, 0},
        {".code", enter_segment, SEGMENT_CODE},
        {".rodata", enter_segment, SEGMENT_RODATA},
        {".data", enter_segment, SEGMENT_DATA},
        {".bss", enter_segment, SEGMENT_BSS},
        {".export", read_names, true},
        {".import", read_names, false},
        {".include", read_include, false},
        {".incbin", read_include, true},
        {".proc", begin_function, 0},
        {".endproc", end_function, 0},
        {".source", read_source, 0},
        {".measure", read_measure, false},
        {".measured", read_measure, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (g_str_equal(word, directives[i].name)) {
            directives[i].read(reader, directives[i].detail);
            return;
        }
    }
    parser_error(&reader->parser, _("there is no directive “%s”"), word);
}

/* ---- Lines ---- */

static void read_instruction(Reader *reader, const char *word)
{
    Parser *parser = &reader->parser;
    const Mnemonic *mnemonic = mnemonic_find(word);
    if (!mnemonic) {
        parser_error(parser, _("there is no instruction “%s”"), word);
        return;
    }
    Item *item = add_item(reader, ITEM_INSTRUCTION, 1);
    item->mnemonic = mnemonic;
    item->formulas[0] = item->formulas[1] = (Formula){0};
    item->arguments[0] = item->arguments[1] = (Argument){0};
    item->encoding = (Encoding){0};
    if (!parser_at_end(parser))
        item->arguments[0] = parser_argument(parser, &item->formulas[0]);
    if (parser_accept(parser, ','))
        item->arguments[1] = parser_argument(parser, &item->formulas[1]);
}

static void read_statement(Reader *reader)
{
    Parser *parser = &reader->parser;
    const char *word = parser_word(parser);
    for (; *word && parser_accept(parser, ':'); word = parser_word(parser))
        add_label(reader, word, NAME_LABEL)->is_exported |= parser_accept(parser, ':');
    if (*word && parser_accept(parser, '=')) {
        const bool is_exported = parser_accept(parser, '=');
        add_equate(reader, word)->is_exported |= is_exported;
    } else if (*word == '.') {
        read_directive(reader, g_string_ascii_down(parser->word)->str);
    } else if (*word) {
        read_instruction(reader, g_string_ascii_down(parser->word)->str);
    }
    if (!parser_at_end(parser)) {
        g_autofree char *rest = g_utf8_make_valid(parser->at, -1);
        parser_error(parser, _("“%s” is not expected here"), rest);
    }
}

static void read_text(Reader *reader, const char *path, const char *text)
{
    Parser *parser = &reader->parser;
    g_autofree char *copy = g_strdup(text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? 3 : 0));
    parser->position.file = keep(reader, path);
    parser->position.line = 0;
    for (char *line = text_make_spaces_plain(copy), *next; *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        parser->position.line += !reader->is_compiled;
        parser->at = line;
        parser->has_failed = false;
        if (g_str_has_prefix(line, NOTE_COMMENT NOTE_PREFIX))
            add_item(reader, ITEM_NOTE, 0)->note =
                keep(reader, line + strlen(NOTE_COMMENT NOTE_PREFIX));
        else
            read_statement(reader);
    }
    parser->at = "";
}

void assembler_read(Assembler *assembler, const char *path, const char *text,
                    const char *include_folder)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) word = g_string_new(NULL);
    g_autofree char *module = g_strndup(path, strcspn(path, "."));
    g_autofree char *folder = g_canonicalize_filename(include_folder, NULL);
    Reader reader = {
        {assembler, .names = names, .word = word}, assembler, folder, .segment = SEGMENT_CODE};
    reader.parser.position.module = keep(&reader, module);
    const uint32_t first_name = assembler->names->len;
    read_text(&reader, path, text);
    export_names(&reader, first_name);
}
