#include "app/toolchain/language/source.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

/* ---- Tokens ---- */

static bool is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$';
}

static const char *skip_quoted(const char *at)
{
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
    return at + (*at == quote);
}

static const char *skip_name(const char *start)
{
    const char *end = start;
    while (is_name_character(*end))
        end++;
    if (end - start != strlen("__asm") || !g_str_has_prefix(start, "__asm") ||
        strchr("{(", end[strspn(end, " \t\n")]))
        return end;
    const char *closing = strstr(end, "__endasm");
    return closing ? closing + strlen("__endasm") : end;
}

static const char *skip_token(const char *at)
{
    if (*at == '#')
        return at + strcspn(at, "\n");
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);
    if (is_name_character(*at))
        return skip_name(at);
    size_t length = (at[1] == at[0] && strchr("+-<>&|", *at)) || (at[0] == '-' && at[1] == '>');
    length++;
    return at + length +
           (at[length] == '=' && strchr("+-*/%<>&|^!=", *at) && (length == 1 || strchr("<>", *at)));
}

static void tokenise(Source *source)
{
    const char *text = source->text->str;
    uint32_t line = 0;
    g_array_set_size(source->tokens, 0);
    for (const char *at = text, *end; *at; at = end) {
        end = g_ascii_isspace(*at) ? at + 1 : skip_token(at);
        if (!g_ascii_isspace(*at))
            g_array_append_vals(source->tokens, &(Token){at - text, end - text, line}, 1);
        for (; at < end; at++)
            line += *at == '\n';
    }
    const uint32_t size = source->text->len;
    g_array_append_vals(source->tokens, &(Token){size, size, source->lines->len - 1}, 1);
}

const Token *source_token_at(const Source *source, uint32_t offset)
{
    const Token *tokens = (const Token *)source->tokens->data;
    uint32_t low = 0, high = source->tokens->len - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (tokens[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &tokens[low];
}

bool token_is(const Source *source, const Token *token, const char *text)
{
    const size_t length = token->end - token->start;
    return strncmp(source->text->str + token->start, text, length) == 0 && !text[length];
}

bool token_is_name(const Source *source, const Token *token)
{
    const char first = source->text->str[token->start];
    return is_name_character(first) && !g_ascii_isdigit(first);
}

char *token_text(const Source *source, const Token *token)
{
    return g_strndup(source->text->str + token->start, token->end - token->start);
}

const Token *token_partner(const Source *source, const Token *bracket)
{
    const Token *first = (const Token *)source->tokens->data;
    const int step = strchr("([{", source->text->str[bracket->start]) ? 1 : -1;
    const Token *limit = step > 0 ? first + source->tokens->len - 1 : first;
    for (int depth = 0; bracket != limit; bracket += step) {
        const char c = source->text->str[bracket->start];
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        if (depth == 0)
            break;
    }
    return bracket;
}

/* ---- Lines ---- */

/* Reads `# 12 "file.c"`. */
static bool read_marker(Source *source, const char *line, Origin *origin)
{
    if (!g_str_has_prefix(line, "# ") || !g_ascii_isdigit(line[2]) || !strchr(line, '"'))
        return false;
    const char *quote = strchr(line, '"');
    g_autofree char *escaped = g_strndup(quote + 1, MAX(skip_quoted(quote) - quote - 2, 0));
    g_autofree char *file = g_strcompress(escaped);
    *origin =
        (Origin){g_string_chunk_insert_const(source->strings, file), strtoul(line + 2, NULL, 10)};
    return true;
}

static bool read_bank_pragma(Source *source, const char *line, SourceLineInfo *info)
{
    g_autoptr(GRegex) pragma =
        g_str_has_prefix(line + strspn(line, " \t"), "#pragma") && strstr(line, "bank")
            ? g_regex_new("^\\s*#pragma\\s+bank\\b[\\s(]*(.*?)[\\s)]*$", G_REGEX_RAW, 0, NULL)
            : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!pragma || !g_regex_match(pragma, line, 0, &match))
        return false;
    g_autofree char *number = g_match_info_fetch(match, 1);
    char *end;
    const gint64 bank = g_ascii_strtoll(number, &end, strpbrk(number, "xX") ? 16 : 10);
    if (!*number || *end || bank < 0 || bank > G_MAXUINT8)
        diagnostics_add(source->diagnostics, info->origin.file, info->origin.line, SEVERITY_ERROR,
                        _("#pragma bank takes a number from 0 to 255"));
    else
        info->bank = (int)bank;
    return true;
}

typedef enum EditPlace {
    EDIT_CLOSES,
    EDIT_OPENS,
    EDIT_REPLACES,
} EditPlace;

typedef struct Edit {
    uint32_t start, end;
    EditPlace place;
    int depth, serial;
    const char *text;
    const Syntax *copied; /* if not NULL, its text follows, and then `tail` */
    const char *tail;
} Edit;

Source *source_new(const char *preprocessed, GPtrArray *diagnostics)
{
    Source *source = g_new(Source, 1);
    *source = (Source){
        .text = g_string_sized_new(strlen(preprocessed)),
        .lines = g_array_new(false, false, sizeof(SourceLineInfo)),
        .tokens = g_array_new(false, false, sizeof(Token)),
        .edits = g_array_new(false, false, sizeof(Edit)),
        .diagnostics = diagnostics,
        .nodes = g_ptr_array_new_with_free_func(g_free),
        .strings = g_string_chunk_new(1024),
    };
    g_autofree char *copy = g_strdup(preprocessed);
    SourceLineInfo info = {{"", 1}, SOURCE_NO_BANK};
    for (char *next = copy; next;) {
        const char *line = strsep(&next, "\n");
        if (read_marker(source, line, &info.origin))
            continue;
        /* Without blank lines, a new comment changes nothing that a compiler is given. */
        if (line[strspn(line, " \t")] && !read_bank_pragma(source, line, &info)) {
            g_string_append(source->text, line);
            g_string_append_c(source->text, '\n');
            g_array_append_val(source->lines, info);
        }
        info.origin.line++;
    }
    if (source->lines->len)
        info = g_array_index(source->lines, SourceLineInfo, source->lines->len - 1);
    g_array_append_val(source->lines, info);
    tokenise(source);
    return source;
}

void source_free(Source *source)
{
    g_string_free(source->text, true);
    g_array_unref(source->lines);
    g_array_unref(source->tokens);
    g_array_unref(source->edits);
    g_clear_pointer(&source->clang, clang_unit_free);
    g_ptr_array_unref(source->nodes);
    g_string_chunk_free(source->strings);
    g_free(source);
}

SourceLineInfo source_line_at(const Source *source, uint32_t offset)
{
    const Token *token = source_token_at(source, offset);
    /* Something missing at the end of a line belongs to that line, not to the next token's. */
    if (token->start > offset && token > (const Token *)source->tokens->data)
        token--;
    return g_array_index(source->lines, SourceLineInfo, token->line);
}

void source_error(Source *source, uint32_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Origin origin = source_line_at(source, offset).origin;
    diagnostics_add(source->diagnostics, origin.file, origin.line, SEVERITY_ERROR, "%s", text);
}

/* ---- Editing ---- */

static void add_edit(Source *source, Edit edit)
{
    edit.serial = (int)source->edits->len;
    edit.text = g_string_chunk_insert_const(source->strings, edit.text);
    g_array_append_val(source->edits, edit);
}

void source_open(Source *source, const Syntax *node, uint32_t offset, const char *text)
{
    add_edit(source, (Edit){offset, offset, EDIT_OPENS, (int)node->depth, .text = text});
}

void source_close(Source *source, const Syntax *node, uint32_t offset, const char *text)
{
    add_edit(source, (Edit){offset, offset, EDIT_CLOSES, (int)node->depth, .text = text});
}

void source_wrap(Source *source, const Syntax *node, const char *before, const char *after)
{
    source_open(source, node, node->start, before);
    source_close(source, node, node->end, after);
}

void source_replace(Source *source, const Token *first, const Token *last, const char *text)
{
    add_edit(source, (Edit){first->start, last->end, EDIT_REPLACES, .text = text});
}

void source_replace_node(Source *source, const Syntax *node, const char *text)
{
    add_edit(source, (Edit){node->start, node->end, EDIT_OPENS, (int)node->depth, .text = text});
}

void source_replace_with_copy(Source *source, const Token *token, const char *before,
                              const Syntax *copied, const char *after)
{
    add_edit(source, (Edit){token->start, token->end, EDIT_REPLACES, .text = before,
                            .copied = copied, .tail = source_printf(source, "%s", after)});
}

const char *source_printf(Source *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(source->strings, text);
}

const char *source_new_name(Source *source)
{
    return source_printf(source, "cw__%u", source->names_made++);
}

static int compare_edits(const void *first, const void *second)
{
    const Edit *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->place != b->place)
        return (int)a->place - (int)b->place;
    const int inner_first = a->depth != b->depth ? b->depth - a->depth : a->serial - b->serial;
    return a->place == EDIT_CLOSES ? inner_first : -inner_first;
}

static uint32_t first_edit_at(Source *source, uint32_t offset)
{
    if (source->edits_sorted != source->edits->len)
        g_array_sort(source->edits, compare_edits);
    source->edits_sorted = source->edits->len;
    uint32_t low = 0, high = source->edits->len;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const Edit *edit = &g_array_index(source->edits, Edit, middle);
        if (edit->start < offset || (edit->start == offset && edit->place == EDIT_CLOSES))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void render_edit(Source *source, const Edit *edit, GString *out)
{
    g_string_append(out, edit->text);
    if (edit->copied) {
        source_render_node(source, edit->copied, out);
        g_string_append(out, edit->tail);
    }
    for (uint32_t i = edit->start; i < edit->end; i++) {
        if (source->text->str[i] == '\n')
            g_string_append_c(out, '\n');
    }
}

/* Leaves out what nodes above `depth` have added at the two ends. */
static void render(Source *source, uint32_t start, uint32_t end, int depth, GString *out)
{
    const Edit *last = NULL;
    for (uint32_t i = first_edit_at(source, start); i < source->edits->len; i++) {
        const Edit *edit = &g_array_index(source->edits, Edit, i);
        if (edit->start > end || (edit->start == end && edit->place != EDIT_CLOSES))
            break;
        const bool is_outside = edit->place != EDIT_REPLACES && edit->depth < depth;
        const bool is_gone =
            edit->start < start || (last && last->end == edit->start && last->place == EDIT_OPENS &&
                                    edit->place == EDIT_CLOSES && edit->depth > last->depth);
        if (is_outside || is_gone)
            continue;
        g_string_append_len(out, source->text->str + start, edit->start - start);
        render_edit(source, edit, out);
        start = edit->end;
        last = edit->end > edit->start ? edit : last;
    }
    if (start < end)
        g_string_append_len(out, source->text->str + start, end - start);
}

void source_render(Source *source, uint32_t start, uint32_t end, GString *out)
{
    render(source, start, end, 0, out);
}

void source_render_node(Source *source, const Syntax *node, GString *out)
{
    const size_t start = out->len;
    render(source, node->start, node->end, (int)node->depth, out);
    g_strdelimit(out->str + start, "\n", ' ');
}

void source_commit(Source *source)
{
    GString *edited = g_string_sized_new(source->text->len);
    source_render(source, 0, source->text->len, edited);
    g_string_free(source->text, true);
    source->text = edited;
    g_array_set_size(source->edits, 0);
    source->edits_sorted = 0;
    source->root = NULL;
    g_ptr_array_set_size(source->nodes, 0);
    g_clear_pointer(&source->clang, clang_unit_free);
    tokenise(source);
}
