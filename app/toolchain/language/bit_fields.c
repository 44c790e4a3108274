/* cc65 can read a bit-field and store in one, and no more. `+=` and `++` work on the whole word, an
 * assignment has that word as its value, and no field has a sign. */
#include <glib/gi18n.h>

#include "app/toolchain/language/expressions.h"
#include "app/toolchain/language/passes.h"

enum {
    WORD_BITS = 16
};

/* 0 unless it names a bit-field. */
static int width_of(const Syntax *node)
{
    if (node->kind != CXCursor_MemberRefExpr)
        return 0;
    const CXCursor field = libclang.getCursorReferenced(node->cursor);
    return libclang.Cursor_isBitField(field) ? libclang.getFieldDeclBitWidth(field) : 0;
}

static bool has_sign(const Syntax *field)
{
    return type_is_signed(syntax_type(field)) && syntax_type(field).kind != CXType_Enum;
}

static const char *sign_extension_end(Source *source, int width)
{
    return source_printf(source, " ^ %1$d) - %1$d))", (1 << width) / 2);
}

#define SIGN_EXTENSION "((int)(("

/* ---- Changes ---- */

static bool is_statement(const Syntax *node)
{
    const Syntax *parent = node->parent;
    const bool tests_first = parent->kind == CXCursor_IfStmt || parent->kind == CXCursor_WhileStmt;
    return parent->kind == CXCursor_CompoundStmt || parent->kind == CXCursor_CaseStmt ||
           parent->kind == CXCursor_DefaultStmt || (tests_first && node != parent->first);
}

/* What a late step has left behind, from what the field holds now. */
static const char *old_value(Source *source, const Syntax *field, const char *name, char sign)
{
    const int width = width_of(field);
    const char *back = source_printf(source, "(%s %c 1)", name, sign == '+' ? '-' : '+');
    if (width >= WORD_BITS)
        return back;
    return source_printf(source, SIGN_EXTENSION "(%s & %d)%s", back, (1 << width) - 1,
                         has_sign(field) ? sign_extension_end(source, width) : ")))");
}

static void lower_change(Source *source, const Syntax *node, const Syntax *field)
{
    const Token *sign = syntax_operator(source, node);
    g_autofree char *symbol = token_text(source, sign);
    g_autofree char *name = g_strndup(source->text->str + field->start, field->end - field->start);
    g_strdelimit(name, "\n", ' ');
    const bool is_step = node->kind == CXCursor_UnaryOperator;
    if (expression_has_effects(source, field)) {
        source_error(source, node->start,
                     _("the compiler would get this %s wrong; write a plain assignment"), symbol);
        return;
    }
    if (is_step) {
        source_replace(source, sign, sign, "");
        source_close(source, node, node->end, source_printf(source, " = %s %c 1", name, *symbol));
    } else if (node->kind == CXCursor_CompoundAssignOperator) {
        symbol[sign->end - sign->start - 1] = '\0';
        source_replace(source, sign, sign, source_printf(source, "= %s %s (", name, symbol));
        source_close(source, node, node->end, ")");
    }
    const bool is_late = is_step && sign->start > node->start;
    if (!is_statement(node))
        source_wrap(source, node, "(",
                    source_printf(source, ", %s)",
                                  is_late ? old_value(source, field, name, *symbol) : name));
}

void bit_fields_simplify(Source *source)
{
    for (const Syntax *node = source->root; node; node = syntax_walk(node, source->root)) {
        const bool changes =
            expression_is_assignment(source, node) || expression_is_unary(source, node, "++ --");
        if (changes && width_of(syntax_inner(node->first)) &&
            !(expression_is_binary(source, node, "=") && is_statement(node)))
            lower_change(source, node, syntax_inner(node->first));
    }
}

/* ---- Reads ---- */

static bool is_assigned(const Source *source, const Syntax *field)
{
    const Syntax *user = syntax_outer(field);
    return expression_is_binary(source, user, "=") && field->end <= user->first->end;
}

void bit_fields_extend(Source *source)
{
    for (const Syntax *node = source->root; node; node = syntax_walk(node, source->root)) {
        const int width = width_of(node);
        if (!width || width >= WORD_BITS || is_assigned(source, node))
            continue;
        if (has_sign(node))
            source_wrap(source, node, SIGN_EXTENSION, sign_extension_end(source, width));
        else /* else a test or a byte argument shifts in a high byte that was never loaded */
            source_wrap(source, node, "(", " + 0)");
    }
}
