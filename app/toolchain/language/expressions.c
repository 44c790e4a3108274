#include "app/toolchain/language/expressions.h"

#include <glib/gi18n.h>
#include <string.h>

bool type_is_integral(CXType type)
{
    return type.kind >= CXType_Bool && type.kind <= CXType_LongLong;
}

bool type_is_byte(CXType type)
{
    return type_is_integral(type) && libclang.Type_getSizeOf(type) == 1;
}

bool type_is_signed(CXType type)
{
    return (type.kind >= CXType_Char_S && type.kind <= CXType_LongLong) || type.kind == CXType_Enum;
}

long long expression_size(const Syntax *node)
{
    return libclang.Type_getSizeOf(syntax_type(node));
}

static bool has_operator(const Source *source, const Syntax *node, const char *signs)
{
    const Token *sign = syntax_operator(source, node);
    for (size_t length; *signs; signs += length + (signs[length] == ' ')) {
        length = strcspn(signs, " ");
        if (length == sign->end - sign->start &&
            strncmp(signs, source->text->str + sign->start, length) == 0)
            return true;
    }
    return false;
}

bool expression_is_unary(const Source *source, const Syntax *node, const char *signs)
{
    return node->kind == CXCursor_UnaryOperator && has_operator(source, node, signs);
}

bool expression_is_binary(const Source *source, const Syntax *node, const char *signs)
{
    return (node->kind == CXCursor_BinaryOperator ||
            node->kind == CXCursor_CompoundAssignOperator) &&
           has_operator(source, node, signs);
}

bool expression_is_truth(const Source *source, const Syntax *node)
{
    return expression_is_unary(source, node, "!") ||
           expression_is_binary(source, node, "< > <= >= == != && ||");
}

bool expression_is_assignment(const Source *source, const Syntax *node)
{
    return node->kind == CXCursor_CompoundAssignOperator || expression_is_binary(source, node, "=");
}

bool expression_is_widened(const Syntax *node)
{
    const Syntax *above = node->parent;
    while (above->kind == CXCursor_ParenExpr)
        above = above->parent;
    return (above->kind == CXCursor_UnexposedExpr || above->kind == CXCursor_CStyleCastExpr) &&
           type_is_integral(syntax_type(above)) &&
           libclang.Type_getSizeOf(syntax_type(above)) > libclang.Type_getSizeOf(syntax_type(node));
}

/* As in `"abc"[1]` or `*(u8 *)0x2002`. The `&` of an offsetof() reads nothing. */
static bool reads_memory(const Syntax *node)
{
    const bool follows =
        node->kind == CXCursor_ArraySubscriptExpr || node->kind == CXCursor_MemberRefExpr ||
        (node->kind == CXCursor_UnaryOperator && syntax_type(node->first).kind == CXType_Pointer);
    const Syntax *user = node->parent;
    while (user->kind == CXCursor_ParenExpr)
        user = user->parent;
    return follows && user->kind == CXCursor_UnexposedExpr && !type_is_array(syntax_type(node));
}

bool expression_is_constant(const Syntax *expression)
{
    for (const Syntax *node = expression; node;) {
        if (node->kind == CXCursor_DeclRefExpr &&
            libclang.getCursorReferenced(node->cursor).kind != CXCursor_EnumConstantDecl)
            return false;
        if (reads_memory(node))
            return false;
        const bool is_sizeof = node->kind == CXCursor_UnaryExpr;
        node = is_sizeof ? syntax_skip(node, expression) : syntax_walk(node, expression);
    }
    return true;
}

bool expression_find_value(const Syntax *node, long long *value)
{
    CXEvalResult result = libclang.Cursor_Evaluate(node->cursor);
    const bool is_number = result && libclang.EvalResult_getKind(result) == CXEval_Int;
    if (is_number)
        *value = libclang.EvalResult_getAsLongLong(result);
    libclang.EvalResult_dispose(result);
    return is_number;
}

long long expression_value(const Syntax *node)
{
    long long value;
    return expression_find_value(node, &value) ? value : -1;
}

bool expression_is_static_variable(const Syntax *node)
{
    const CXCursor variable = libclang.getCursorReferenced(node->cursor);
    return node->kind == CXCursor_DeclRefExpr && variable.kind == CXCursor_VarDecl &&
           (libclang.getCursorLinkage(variable) != CXLinkage_NoLinkage ||
            libclang.Cursor_getStorageClass(variable) == CX_SC_Static);
}

bool expression_has_effects(const Source *source, const Syntax *expression)
{
    for (const Syntax *node = expression; node; node = syntax_walk(node, expression)) {
        if (node->kind == CXCursor_CallExpr || expression_is_assignment(source, node) ||
            expression_is_unary(source, node, "++ --"))
            return true;
    }
    return false;
}

bool expression_is_run(const Syntax *node)
{
    for (; node->parent->parent; node = node->parent) {
        if (node->kind == CXCursor_VarDecl &&
            libclang.Cursor_getStorageClass(node->cursor) == CX_SC_Static)
            return false;
    }
    return node->kind == CXCursor_FunctionDecl;
}

void expression_wrap_operand(Source *source, const Syntax *operand, const char *before,
                             const char *after)
{
    source_open(source, operand->parent, operand->start, before);
    source_close(source, operand->parent, operand->end, after);
}

void expression_expand_update(Source *source, const Syntax *node, const char *before,
                              const char *after)
{
    const Token *sign = syntax_operator(source, node);
    if (expression_has_effects(source, node->first)) {
        g_autofree char *name = token_text(source, sign);
        source_error(source, node->start,
                     _("the compiler would get this %s wrong; write a plain assignment"), name);
        return;
    }
    source_replace_with_copy(source, sign, source_printf(source, "= %s(", before), node->first,
                             source_printf(source, ") %.*s (", (int)(sign->end - sign->start - 1),
                                           source->text->str + sign->start));
    source_close(source, node, node->end, source_printf(source, ")%s", after));
}
