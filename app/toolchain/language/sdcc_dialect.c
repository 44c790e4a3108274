/* SDCC's keywords, which Game Boy programmers know and its headers use, in the forms that clang
 * has.
 */
#include <glib/gi18n.h>
#include <string.h>

#include "app/toolchain/language/passes.h"
#include "app/toolchain/sm83/dialect.h"

static void lower_assembly(Source *source, const Token *block)
{
    const size_t start = block->start + strlen("__asm"), end = block->end - strlen("__endasm");
    g_autofree char *text = g_strndup(source->text->str + start, end - start);
    g_autofree char *escaped = g_strescape(text, NULL);
    source_replace(source, block, block, source_printf(source, "__asm__(\"%s\")", escaped));
}

static void lower_address(Source *source, const Token *keyword, const Token *last)
{
    g_autofree char *address =
        g_strndup(source->text->str + keyword->end, last->end - keyword->end);
    source_replace(source, keyword, last,
                   source_printf(source, "__attribute__((annotate(\"" SM83_AT "\", %s)))",
                                 g_strdelimit(address, "\n", ' ')));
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

void dialect_lower_sdcc(Source *source)
{
    for (const Token *token = source_token_at(source, 0); token->start < token->end; token++) {
        const Token *last =
            source->text->str[token->start] == '_' ? dialect_keyword_end(source, token) : NULL;
        if (last)
            lower_keyword(source, token, last);
        else if (token_is(source, token, "__sfr"))
            source_replace(source, token, token,
                           "volatile unsigned char __attribute__((annotate(\"" SM83_PORT "\")))");
    }
}
