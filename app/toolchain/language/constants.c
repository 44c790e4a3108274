/* cc65 works constants out in numbers of the wrong width or sign, and does not see that `1 && 2` is
 * one. So it is given the results. */
#include "app/toolchain/language/expressions.h"
#include "app/toolchain/language/passes.h"

/* Not sizeof or offsetof: only the compiler knows how it lays out bit-fields. */
static bool is_plain_part(const Syntax *part)
{
    const CXType type = syntax_type(part);
    switch (part->kind) {
    case CXCursor_DeclRefExpr: return expression_is_constant(part);
    case CXCursor_UnexposedExpr:
        if (!part->first || part->first != part->last)
            return false;
        G_GNUC_FALLTHROUGH;
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_ConditionalOperator:
        return type_is_integral(type) && libclang.Type_getSizeOf(type) <= 4;
    default: return part->kind == CXCursor_TypeRef;
    }
}

static bool is_wide_unsigned(CXType type)
{
    return !type_is_signed(type) && libclang.Type_getSizeOf(type) > 1;
}

static bool is_worth_folding(const Syntax *node)
{
    if (node->kind == CXCursor_ParenExpr)
        return false;
    for (const Syntax *part = node; part; part = syntax_walk(part, node)) {
        if (!is_plain_part(part))
            return false;
    }
    if (node->kind != CXCursor_UnexposedExpr)
        return true;
    return is_wide_unsigned(syntax_type(node)) && expression_value(node->first) < 0;
}

bool constant_fold(Source *source, const Syntax *node)
{
    long long value;
    if (!is_worth_folding(node) || !expression_find_value(node, &value))
        return false;
    const CXType type = syntax_type(node);
    const char *suffix = source_printf(source, "%s%s", is_wide_unsigned(type) ? "u" : "",
                                       libclang.Type_getSizeOf(type) == 4 ? "l" : "");
    /* The lowest number of a type cannot be written as a negated one. */
    const bool is_lowest = value == G_MININT16 || value == G_MININT32;
    source_replace_node(
        source, node,
        source_printf(source, " (%lld%s%s) ", value + is_lowest, suffix, is_lowest ? " - 1" : ""));
    return true;
}
