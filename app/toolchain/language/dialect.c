/* Keywords that are Cartwright's own, or one compiler's. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/toolchain/language/passes.h"

static const Token *first_token(const Source *source)
{
    return source_token_at(source, 0);
}

static bool is_end(const Token *token)
{
    return token->start == token->end;
}

static bool token_is_one_of(const Source *source, const Token *token, const char *const *words)
{
    while (*words && !token_is(source, token, *words))
        words++;
    return *words;
}

static void lower_block(Source *source, const Token *keyword, const char *disable,
                        const char *enable)
{
    const Token *closing = token_partner(source, keyword + 1);
    g_autoptr(GString) statements = g_string_new("{");
    for (const Token *token = keyword + 2; token < closing; token++) {
        g_autofree char *word = token_text(source, token);
        if (g_ascii_strcasecmp(word, "DI") == 0 || g_ascii_strcasecmp(word, "EI") == 0) {
            g_string_append_printf(statements, " __asm__(\"%s\");",
                                   g_ascii_toupper(*word) == 'D' ? disable : enable);
        } else if (*word != ';') {
            source_error(source, token->start,
                         _("__asm { } takes only DI and EI; write other assembly in a .s file"));
            break;
        }
    }
    g_string_append(statements, " }");
    source_replace(source, keyword, closing, statements->str);
}

void dialect_lower(Source *source, const char *disable_interrupts, const char *enable_interrupts)
{
    bool is_const = false;
    for (const Token *token = first_token(source); !is_end(token); token++) {
        if (token_is(source, token, "__asm") && token_is(source, token + 1, "{"))
            lower_block(source, token, disable_interrupts, enable_interrupts);
        /* `const __prg_rom` says const twice. */
        if (is_const && token_is(source, token, "const"))
            source_replace(source, token, token, "");
        is_const = token_is_name(source, token) && (is_const || token_is(source, token, "const"));
    }
    source_commit(source);
}

/* The brace that opens the members of the struct or union at this keyword, or NULL. */
static const Token *find_members(const Source *source, const Token *keyword)
{
    const Token *token = keyword + 1;
    while (token_is(source, token, "__attribute__") && !is_end(token_partner(source, token + 1)))
        token = token_partner(source, token + 1) + 1;
    token += token_is_name(source, token);
    return token_is(source, token, "{") ? token : NULL;
}

static bool is_wide_gap(const Source *source, const Token *colon)
{
    static const char *const bytes[] = {"char", "u8", "s8", "uint8_t", "int8_t", NULL};
    static const char *const zeros[] = {"0", "0u", "0U", "0x0", NULL};
    if (!token_is(source, colon, ":") || token_is_one_of(source, colon - 1, bytes))
        return false;
    const int brackets = token_is(source, colon + 1, "(") && !is_end(colon + 3);
    return token_is_one_of(source, colon + 1 + brackets, zeros) &&
           strchr(",;", source->text->str[colon[2 + 2 * brackets].start]);
}

/* After `unsigned : 0`, the next unit would overlap the last. */
void dialect_check_bit_fields(Source *source)
{
    static const char *const keywords[] = {"struct", "union", NULL};
    const Token *end = first_token(source); /* of the outermost struct so far */
    for (const Token *token = end; !is_end(token); token++) {
        const Token *members = token >= end && token_is_one_of(source, token, keywords)
                                   ? find_members(source, token)
                                   : NULL;
        if (members)
            end = token_partner(source, members);
        if (token + 2 < end && is_wide_gap(source, token))
            source_error(
                source, token->start,
                _("on this console, a bit-field of no width is written “unsigned char : 0”"));
    }
}

const Token *dialect_keyword_end(const Source *source, const Token *token)
{
    static const char *const alone[] = {
        "__naked",        "__critical",   "__reentrant", "__nonbanked",
        "__smallc",       "__fastcall__", "__cdecl__",   "__z88dk_fastcall",
        "__z88dk_callee", "__near__",     "__banked",    NULL,
    };
    static const char *const with_operand[] = {
        "__aligned", "__at", "__interrupt", "__preserves_regs", "__sdcccall", NULL,
    };
    const char *text = source->text->str + token->start;
    if (*text == '#' || token_is_one_of(source, token, alone) ||
        (g_str_has_prefix(text, "__asm") && g_ascii_isspace(text[5]) &&
         token->end > token->start + 5))
        return token;
    if (!token_is_one_of(source, token, with_operand))
        return NULL;
    if (token_is(source, token + 1, "("))
        return token_partner(source, token + 1);
    return g_ascii_isdigit(source->text->str[token[1].start]) ? token + 1 : token;
}

static void overwrite(char *view, const Token *first, const Token *last, const char *text)
{
    for (uint32_t i = first->start; i < last->end; i++) {
        if (view[i] != '\n')
            view[i] = *text ? *text++ : ' ';
    }
}

char *dialect_view(const Source *source)
{
    char *view = g_strdup(source->text->str);
    for (const Token *token = first_token(source); !is_end(token); token++) {
        if (view[token->start] != '_' && view[token->start] != '#' && view[token->start] != 'a')
            continue;
        const Token *last = dialect_keyword_end(source, token);
        if (last) {
            overwrite(view, token, last, "");
        } else if (token_is(source, token, "__sfr")) {
            overwrite(view, token, token, "char");
        } else if (token_is(source, token, "__asm__") || token_is(source, token, "asm")) {
            /* An expression of the same extent stands in for it. */
            const Token *opening = token + 1 + token_is(source, token + 1, "volatile");
            if (token_is(source, opening, "(")) {
                last = token_partner(source, opening);
                overwrite(view, token, last, "(0");
                overwrite(view, last, last, ")");
            }
        }
    }
    return view;
}

void dialect_strip(Source *source)
{
    for (const Token *token = first_token(source); !is_end(token); token++) {
        if (token_is(source, token, "__aligned"))
            source_replace(source, token, dialect_keyword_end(source, token), "");
    }
}
