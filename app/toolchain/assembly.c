#include "app/toolchain/assembly.h"

#include <glib/gi18n.h>
#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.$@"

static char *skip_spaces(char *at)
{
    return at + strspn(at, " \t");
}

/* Past a string or a character constant. SDCC's assembler needs no closing apostrophe. */
static const char *skip_quoted(const char *at)
{
    if (*at == '\'')
        return at + (!at[1] ? 1 : at[2] == '\'' ? 3 : 2);
    const char *closing = strchr(at + 1, '"');
    return closing ? closing + 1 : at + strlen(at);
}

char *assembly_cut_comment(char *line)
{
    const char *at = line;
    while (*(at += strcspn(at, ";\"'")) && *at != ';')
        at = skip_quoted(at);
    line[at - line] = '\0';
    return g_strchomp(line);
}

Statement statement_parse(const char *line)
{
    Statement statement = {g_strdup(line), NULL, "", "", "", false, false};
    assembly_cut_comment(statement.copy);
    char *at = skip_spaces(statement.copy);
    char *name_end = at + strspn(at, NAME_CHARACTERS);
    char *sign = skip_spaces(name_end);
    const size_t sign_length = *sign == '=' ? strspn(sign, "=:") : strspn(name_end, ":=");
    if (sign_length) {
        statement.label = at;
        statement.is_assignment = memchr(sign, '=', sign_length);
        statement.is_global = sign_length == 2 && sign[0] == sign[1];
        at = skip_spaces(sign + sign_length);
    } else if (g_str_has_prefix(sign, ":=")) {
        statement.label = at;
        statement.is_assignment = true;
        at = skip_spaces(sign + 2);
    }
    if (at != skip_spaces(statement.copy))
        *name_end = '\0';
    if (statement.is_assignment) {
        statement.operands = at;
        return statement;
    }
    const size_t length = strspn(at, NAME_CHARACTERS);
    statement.word = statement.word_copy = g_strndup(at, length);
    statement.operands = skip_spaces(at + length);
    return statement;
}

void statement_clear(Statement *statement)
{
    g_free(statement->copy);
    g_free(statement->word_copy);
}

bool statement_is(const Statement *statement, const char *words)
{
    const size_t length = strlen(statement->word);
    for (; length && words; words = strchr(words, ' ')) {
        words += *words == ' ';
        if (g_ascii_strncasecmp(words, statement->word, length) == 0 &&
            (words[length] == ' ' || !words[length]))
            return true;
    }
    return false;
}

bool statement_defines_name(const Statement *statement)
{
    return g_ascii_isalpha(*statement->label) || *statement->label == '_';
}

const char *statement_callee(const Statement *statement)
{
    if (!statement_is(statement, "call jp jsr jmp"))
        return NULL;
    const char *comma = strchr(statement->operands, ',');
    const char *name = comma ? skip_spaces((char *)comma + 1) : statement->operands;
    return *name == '_' && !name[strspn(name, NAME_CHARACTERS)] ? name : NULL;
}

char *statement_section(const Statement *statement)
{
    if (statement_is(statement, ".code .rodata .data .bss .zeropage"))
        return g_ascii_strup(statement->word + 1, -1);
    if (statement_is(statement, ".area"))
        return g_strdup(statement->operands);
    if (!statement_is(statement, ".segment"))
        return NULL;
    const char *name = statement->operands + (*statement->operands == '"');
    return g_strndup(name, strcspn(name, "\""));
}

void statement_add_uses(const Statement *statement, Unit *unit, Piece *piece)
{
    const char *callee = statement_callee(statement);
    if (callee) {
        piece_add_use(unit, piece, callee, USE_CALL);
        return;
    }
    if (statement_is(statement, ".ascii .asciz .str .strz"))
        return;
    for (const char *at = statement->operands; *at;) {
        const size_t length = strspn(at, NAME_CHARACTERS);
        if (g_ascii_isalpha(*at) || *at == '_') {
            g_autofree char *name = g_strndup(at, length);
            /* Compilers' names have an underscore, or a capital first, and registers do not. */
            if (unit->hand_written || !g_ascii_islower(*at) || strchr(name, '_'))
                piece_add_use(unit, piece, name, USE_ADDRESS);
        }
        at = *at == '"' || *at == '\'' ? skip_quoted(at) : at + MAX(length, 1);
    }
}

bool assembly_is_record(const char *line)
{
    const char *after = line + strcspn(line, " \t\n:");
    return g_ascii_isupper(*line) && memchr(line, '$', after - line) && *after == ' ';
}

Piece *assembly_add_piece(const Compiler *compiler, Unit *unit, const char *section, Origin origin)
{
    Piece *piece = unit_add_piece(unit, PIECE_ELSEWHERE, section);
    piece->origin = (Origin){unit_keep(unit, origin.file), origin.line};
    if (!compiler->classify_section(section, &piece->kind, &piece->bank))
        diagnostics_add(unit->warnings, origin.file, origin.line, SEVERITY_ERROR,
                        _("the cartridge has no place for the section %s"), section);
    return piece;
}
