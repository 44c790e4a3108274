/* SDCC's keywords, which Game Boy programmers know and its headers use, in the forms that clang
 * has.
 */
#include <glib/gi18n.h>
#include <string.h>

#include "app/toolchain/language/passes.h"
#include "app/toolchain/sm83/dialect.h"

/* ---- Before parsing ---- */

/* The preprocessor leaves a string of this many bytes of $FF for `__func__`. */
enum {
    PLACEHOLDER_LENGTH = 253
};

void dialect_prepare_sdcc(Source *source)
{
    for (const Token *token = source_token_at(source, 0); token->start < token->end; token++) {
        const char *text = source->text->str + token->start;
        if (*text == '"' && strspn(text + 1, "\xFF") == PLACEHOLDER_LENGTH)
            source_replace(source, token, token, " __func__ ");
        /* The library's wchar_t is a char32_t. */
        else if (token_is(source, token, "L") && (text[1] == '"' || text[1] == '\''))
            source_replace(source, token, token, "U");
    }
    source_commit(source);
}

/* ---- What clang cannot see ---- */

static void add_attribute(Source *source, const Syntax *declaration, const char *attribute)
{
    source_open(source, declaration, declaration->start,
                source_printf(source, "__attribute__((%s)) ", attribute));
}

static void gather_names(const Source *source, const Token *first, const Token *last,
                         GHashTable *names)
{
    g_autofree char *text = g_strndup(source->text->str + first->start, last->end - first->start);
    g_auto(GStrv) words = g_regex_split_simple("\\\\.|\\W", text, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        if (**word == '_')
            g_hash_table_add(names, g_strdup(*word + 1));
    }
}

/* It would drop those that only assembly names. */
static void keep_statics(Source *source)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Token *token = source_token_at(source, 0); token->start < token->end; token++) {
        if (token_is(source, token, "__asm__") || token_is(source, token, "asm")) {
            const Token *opening = token + 1 + token_is(source, token + 1, "volatile");
            if (token_is(source, opening, "("))
                gather_names(source, opening, token_partner(source, opening), names);
        } else if (g_str_has_prefix(source->text->str + token->start, "__asm")) {
            gather_names(source, token, token, names);
        }
    }
    for (const Syntax *top = source->root->first; top; top = top->next) {
        g_autofree char *name = syntax_name(top);
        if (libclang.getCursorLinkage(top->cursor) == CXLinkage_Internal &&
            g_hash_table_contains(names, name))
            add_attribute(source, top, "used");
    }
}

/* An inline function may count on its bank's being in view, so if another bank names it, it is
 * called like any other. */
static void keep_in_banks(Source *source)
{
    g_autoptr(GHashTable) banked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Syntax *top = source->root->first; top; top = top->next) {
        if (top->kind == CXCursor_FunctionDecl && syntax_definition(top) &&
            libclang.Cursor_isFunctionInlined(top->cursor) &&
            source_line_at(source, top->start).bank > 0)
            g_hash_table_insert(banked, syntax_name(top), top);
    }
    for (const Syntax *node = source->root; node && g_hash_table_size(banked);
         node = syntax_walk(node, source->root)) {
        g_autofree char *name = node->kind == CXCursor_DeclRefExpr ? syntax_name(node) : NULL;
        const Syntax *function = name ? g_hash_table_lookup(banked, name) : NULL;
        if (function && source_line_at(source, function->start).bank !=
                            source_line_at(source, node->start).bank) {
            add_attribute(source, function, "noinline");
            g_hash_table_remove(banked, name);
        }
    }
}

/* The stack pointer may be any number. */
static void refuse_aligned_locals(Source *source)
{
    for (const Syntax *node = source->root; node; node = syntax_walk(node, source->root)) {
        const Syntax *variable = node->kind == CXCursor_AlignedAttr ? node->parent : NULL;
        if (variable && variable->kind == CXCursor_VarDecl && variable->parent != source->root &&
            libclang.Cursor_getStorageClass(variable->cursor) != CX_SC_Static)
            source_error(source, variable->start, _("a variable on the stack cannot be aligned"));
    }
}

/* ---- Keywords ---- */

static void lower_assembly(Source *source, const Token *block)
{
    const size_t start = block->start + strlen("__asm"), end = block->end - strlen("__endasm");
    g_autofree char *text = g_strndup(source->text->str + start, end - start);
    g_autofree char *escaped = g_strescape(text, NULL);
    source_replace(source, block, block, source_printf(source, "__asm__(\"%s\")", escaped));
}

/* The `struct`, `union` or `enum` whose closing brace is just before the token, or NULL. */
static const Token *find_tag_before(const Source *source, const Token *token)
{
    const Token *first = source_token_at(source, 0);
    if (token == first || !token_is(source, token - 1, "}"))
        return NULL;
    const Token *opening = token_partner(source, token - 1);
    for (const Token *tag = opening; tag > first && opening - tag < 2;) {
        tag--;
        if (token_is(source, tag, "struct") || token_is(source, tag, "union") ||
            token_is(source, tag, "enum"))
            return tag;
    }
    return NULL;
}

static void lower_address(Source *source, const Token *keyword, const Token *last)
{
    g_autofree char *address =
        g_strndup(source->text->str + keyword->end, last->end - keyword->end);
    const char *attribute = source_printf(source, "__attribute__((annotate(\"" SM83_AT "\", %s)))",
                                          g_strdelimit(address, "\n", ' '));
    /* Straight after a struct's members, the attribute would be the struct's. */
    const Token *tag = find_tag_before(source, keyword);
    source_replace(source, keyword, last, tag ? "" : attribute);
    if (tag) {
        g_autofree char *word = token_text(source, tag);
        source_replace(source, tag, tag, source_printf(source, "%s %s", attribute, word));
    }
}

static void lower_keyword(Source *source, const Token *keyword, const Token *last)
{
    static const char *const idle[] = {"__reentrant", "__nonbanked", "__preserves_regs", NULL};
    g_autofree char *word = token_text(source, keyword);
    if (g_str_has_prefix(word, "__asm"))
        lower_assembly(source, keyword);
    else if (g_str_equal(word, "__at"))
        lower_address(source, keyword, last);
    else if (g_str_equal(word, "__naked"))
        source_replace(source, keyword, last, "__attribute__((naked))");
    else if (g_strv_contains(idle, word))
        source_replace(source, keyword, last, "");
    else if (*word != '#' && !g_str_equal(word, "__aligned"))
        source_error(source, keyword->start, _("the compiler for this console has no %s"), word);
}

/* An address is all that such a variable has, so to declare one is to define it. */
static void define_absolute(Source *source, const Token *keyword)
{
    for (const Token *token = keyword + 1;
         token->start < token->end && !strchr(";{", source->text->str[token->start]); token++) {
        if (token_is(source, token, "__at")) {
            source_replace(source, keyword, keyword, "");
            return;
        }
    }
}

void dialect_lower_sdcc(Source *source)
{
    keep_statics(source);
    keep_in_banks(source);
    refuse_aligned_locals(source);
    for (const Token *token = source_token_at(source, 0); token->start < token->end; token++) {
        const Token *last =
            source->text->str[token->start] == '_' ? dialect_keyword_end(source, token) : NULL;
        if (last)
            lower_keyword(source, token, last);
        else if (token_is(source, token, "extern"))
            define_absolute(source, token);
        else if (token_is(source, token, "__sfr"))
            source_replace(source, token, token,
                           "volatile unsigned char __attribute__((annotate(\"" SM83_PORT "\")))");
    }
}
