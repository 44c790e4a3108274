/* Integer arithmetic as C defines it.
 *
 * C widens a byte to a signed int before it does anything with it. cc65 takes short cuts there: it
 * widens to an unsigned int or not at all, so that `a - b < 0` is never true and `-a` is positive.
 * Casts put that right. They cost time, so they go only where a value may be negative and its sign
 * matters. */
#include "app/toolchain/language/expressions.h"
#include "app/toolchain/language/passes.h"

/* Before any implicit conversion. */
static CXType own_type(const Syntax *node)
{
    return syntax_type(syntax_inner(node));
}

static bool is_arithmetic(const Source *source, const Syntax *node)
{
    return expression_is_unary(source, node, "+ - ~") ||
           expression_is_binary(source, node, "+ - * / % & | ^ << >>");
}

static bool may_be_negative(const Source *source, const Syntax *node)
{
    node = syntax_inner(node);
    if (!type_is_signed(syntax_type(node)) || expression_is_truth(source, node))
        return false;
    if (node->kind == CXCursor_CStyleCastExpr && !expression_is_constant(node))
        return type_is_byte(syntax_type(node)) || !type_is_byte(own_type(node->last)) ||
               type_is_signed(own_type(node->last));
    if (node->kind == CXCursor_ConditionalOperator)
        return may_be_negative(source, node->first->next) || may_be_negative(source, node->last);
    if (expression_is_binary(source, node, "&"))
        return may_be_negative(source, node->first) && may_be_negative(source, node->last);
    if (expression_is_binary(source, node, "+ * / % | ^ << >>"))
        return may_be_negative(source, node->first) || may_be_negative(source, node->last);
    return !expression_is_constant(node) || expression_value(node) < 0;
}

/* For an operand that C makes signed: true if cc65 would take it to be unsigned. */
static bool is_mistaken(const Source *source, const Syntax *node)
{
    node = syntax_inner(node);
    const CXType type = syntax_type(node);
    if (!type_is_signed(type))
        return true;
    if (node->kind == CXCursor_ConditionalOperator)
        return is_mistaken(source, node->first->next) || is_mistaken(source, node->last);
    if (expression_is_binary(source, node, ","))
        return is_mistaken(source, node->last);
    return is_arithmetic(source, node) &&
           (is_mistaken(source, node->first) || is_mistaken(source, node->last));
}

/* Callers rely on the high byte of a byte that is returned. */
static bool is_returned(const Syntax *node)
{
    return syntax_outer(node)->kind == CXCursor_ReturnStmt;
}

/* The high byte of `~mask` does not matter in `flags &= ~mask`. */
static bool is_narrowed(const Source *source, const Syntax *node)
{
    node = node->parent;
    while (node->kind == CXCursor_ParenExpr || expression_is_binary(source, node, "+ - & | ^"))
        node = node->parent;
    return (node->kind == CXCursor_UnexposedExpr || node->kind == CXCursor_CStyleCastExpr ||
            expression_is_binary(source, node, "&= |= ^= += -=")) &&
           type_is_byte(syntax_type(node)) && syntax_type(node).kind != CXType_Bool &&
           !is_returned(node);
}

/* To libclang an enum without negative values is unsigned. To cc65, and after promotion on the
 * other consoles, it is an int. */
static bool is_unsigned_by_enum(const Source *source, const Syntax *node)
{
    node = syntax_inner(node);
    if (syntax_type(node).kind != CXType_UInt && !expression_is_truth(source, node))
        return syntax_type(node).kind == CXType_Enum;
    if (!is_arithmetic(source, node) && !expression_is_binary(source, node, "< > <= >= == !="))
        return false;
    const bool is_first = is_unsigned_by_enum(source, node->first);
    const bool is_last = node->last != node->first && is_unsigned_by_enum(source, node->last);
    return (is_first || is_last) && (is_first || own_type(node->first).kind != CXType_UInt) &&
           (is_last || node->last == node->first || own_type(node->last).kind != CXType_UInt);
}

/* Writes out the conversion that C gives an operand, or else its own type. */
static void spell_type(Source *source, const Syntax *operand)
{
    g_autofree char *type = clang_take_string(libclang.getTypeSpelling(syntax_type(operand)));
    if (syntax_type(operand).kind == CXType_UInt && is_unsigned_by_enum(source, operand->parent))
        expression_wrap_operand(source, operand, "(int)(", ")");
    else if (type_is_integral(syntax_type(operand)))
        expression_wrap_operand(source, operand, source_printf(source, "(%s)(", type), ")");
}

/* ---- Signs and choices ---- */

/* The conversion of the first arm is moved into place afterwards, with any label that ends the
 * second. */
static void lower_choice(Source *source, const Syntax *node)
{
    const Syntax *yes = node->first->next, *no = node->last;
    const bool differ = own_type(yes).kind != own_type(no).kind;
    if (differ &&
        (may_be_negative(source, yes) || may_be_negative(source, no) ||
         expression_is_constant(node->first) || libclang.Type_getSizeOf(syntax_type(node)) > 2)) {
        spell_type(source, yes);
        spell_type(source, no);
    } else if (type_is_byte(own_type(yes)) && !expression_is_constant(yes)) {
        spell_type(source, yes);
    }
}

/* Division in place is done in the left side's type. */
static void lower_division_in_place(Source *source, const Syntax *node)
{
    const CXType left = syntax_type(node->first), right = own_type(node->last);
    const bool is_same = left.kind == syntax_type(node->last).kind;
    if (is_same && type_is_byte(right) && type_is_signed(right))
        spell_type(source, node->last);
    if (!type_is_integral(left) || left.kind == CXType_Bool || is_same ||
        (!type_is_signed(left) && !may_be_negative(source, node->last) &&
         libclang.Type_getSizeOf(right) <= 2))
        return;
    g_autofree char *type = clang_take_string(libclang.getTypeSpelling(syntax_type(node->last)));
    spell_type(source, node->last);
    expression_expand_update(source, node, source_printf(source, "(%s)", type), "");
}

static void lower_signed_operand(Source *source, const Syntax *node, const Syntax *operand)
{
    const bool is_bitwise = expression_is_binary(source, node, "& | ^");
    if (type_is_integral(own_type(operand)) && may_be_negative(source, operand) &&
        (type_is_signed(syntax_type(operand))
             ? is_bitwise && type_is_byte(own_type(operand)) && !is_narrowed(source, node)
             : !is_bitwise))
        spell_type(source, operand);
}

/* It mistakes the value of `a || 256`. */
static void lower_constant_logic(Source *source, const Syntax *node)
{
    long long value;
    const Token *sign = syntax_operator(source, node);
    const bool is_and = token_is(source, sign, "&&");
    if (expression_is_constant(node->last) && expression_find_value(node->last, &value)) {
        const char *settled = is_and ? "0" : "1";
        source_wrap(source, node, "((",
                    is_and ? source_printf(source, ") != 0 : %s)", settled) : ") != 0)");
        source_replace(source, sign, sign,
                       is_and ? ") ? (" : source_printf(source, ") ? %s : (", settled));
    } else if (expression_is_constant(node->first) && expression_find_value(node->first, &value) &&
               (value != 0) == is_and) {
        source_wrap(source, node, "(0 * !(", ") != 0))");
        source_replace(source, sign, sign, ") + ((");
    }
}

static bool widens_int_to_long(const Syntax *node)
{
    const enum CXTypeKind kind = syntax_type(node).kind;
    return (node->kind == CXCursor_CStyleCastExpr ||
            (node->kind == CXCursor_UnexposedExpr && node->first == node->last)) &&
           (kind == CXType_Long || kind == CXType_ULong) &&
           syntax_type(node->last).kind == CXType_Int;
}

static void lower_signs(Source *source, const Syntax *node)
{
    if (node->kind == CXCursor_ConditionalOperator) {
        lower_choice(source, node);
    } else if (expression_is_binary(source, node, "&& ||")) {
        lower_constant_logic(source, node);
    } else if (expression_is_binary(source, node, "/= %=")) {
        lower_division_in_place(source, node);
    } else if (expression_is_binary(source, node, "& | ^ < > <= >= == != / %")) {
        lower_signed_operand(source, node, node->first);
        lower_signed_operand(source, node, node->last);
    }
}

/* ---- Widths ---- */

static void correct(Source *source, const Syntax *operand)
{
    if (type_is_signed(syntax_type(operand)) && is_mistaken(source, operand))
        spell_type(source, operand);
}

/* It gives !, && and || the type of an operand, which may be a long or a pointer. */
static void lower_truth(Source *source, const Syntax *node)
{
    const Syntax *user = syntax_outer(node);
    const bool is_tested =
        (!libclang.isExpression(user->kind) && user->kind != CXCursor_VarDecl &&
         user->kind != CXCursor_ReturnStmt && user->kind != CXCursor_SwitchStmt) ||
        (expression_is_unary(source, user, "!") &&
         libclang.Type_getSizeOf(own_type(node->first)) <= 2) ||
        (expression_is_binary(source, user, "&& ||") && !expression_is_constant(user->first) &&
         !expression_is_constant(user->last)) ||
        (user->kind == CXCursor_ConditionalOperator && node->end <= user->first->end);
    if (!is_tested)
        source_wrap(source, node, "((int)(", "))");
}

/* After `a += b`, `++a` or `(s8)a`, the high byte is still that of what went before. */
static void lower_made_byte(Source *source, const Syntax *node)
{
    const bool is_made = expression_is_assignment(source, node) ||
                         node->kind == CXCursor_CStyleCastExpr ||
                         (expression_is_unary(source, node, "++ --") &&
                          node->start < node->first->start && type_is_signed(syntax_type(node)));
    if (is_made && type_is_byte(syntax_type(node)) &&
        (expression_is_widened(node) ||
         (is_returned(node) && node->kind != CXCursor_CStyleCastExpr)))
        source_wrap(source, node, "((int)(", "))");
}

/* A signed division by a power of two becomes a shift, which rounds down and not to zero.
 * A small one is corrected, which leaves no more to do; for the rest the divisor is hidden. */
static bool lower_halving(Source *source, const Syntax *node)
{
    const Syntax *right = node->last;
    if (!expression_is_binary(source, node, "/ /=") || !expression_is_constant(right) ||
        !type_is_signed(syntax_type(right)) || !may_be_negative(source, node->first))
        return false;
    const long long divisor = expression_value(right);
    if (divisor < 2 || divisor & (divisor - 1))
        return false;
    const bool is_update = node->kind == CXCursor_CompoundAssignOperator;
    const bool is_long = libclang.Type_getSizeOf(syntax_type(right)) > 2;
    if (is_long || divisor > 256 || (is_update && expression_has_effects(source, node->first))) {
        expression_wrap_operand(source, right,
                                is_long ? "((long)(__EAX__ = (" : "((int)(__AX__ = (",
                                is_long ? "), __EAX__))" : "), __AX__))");
        return false;
    }
    const char *before = "((int)(__AX__ = (int)(";
    const char *after = source_printf(
        source, "), __asm__(\"ldy #%lld\"), __asm__(\"jsr _cw_round_to_zero\"), __AX__))",
        divisor - 1);
    if (is_update) {
        source_replace_with_copy(source, syntax_operator(source, node),
                                 source_printf(source, "= %s", before), node->first,
                                 source_printf(source, "%s / (", after));
        source_close(source, node, node->end, ")");
    } else {
        expression_wrap_operand(source, node->first, before, after);
    }
    return true;
}

/* A shift by nothing reads a byte as if it were an int, and leaves a long untested. */
static void lower_idle_shift(Source *source, const Syntax *node)
{
    const Token *sign = syntax_operator(source, node);
    spell_type(source, node->first);
    source_replace(source, sign, sign, "+ (int)(");
    source_wrap(source, node, "(", "))");
}

/* In `pointer += byte`, the distance in bytes is cut to a byte too. */
static void lower_pointer_step(Source *source, const Syntax *node)
{
    const CXType pointer = syntax_type(node->first);
    if (pointer.kind == CXType_Pointer &&
        libclang.Type_getSizeOf(libclang.getPointeeType(pointer)) > 1 &&
        libclang.Type_getSizeOf(own_type(node->last)) == 1 && !expression_is_constant(node->last))
        expression_wrap_operand(source, node->last, "(int)(", ")");
}

static void lower_widths(Source *source, const Syntax *node)
{
    const Syntax *left = node->first, *right = node->last;
    if (expression_is_unary(source, node, "- ~")) {
        if (type_is_byte(own_type(left)) && !is_narrowed(source, node))
            spell_type(source, left);
    } else if (expression_is_unary(source, node, "!") ||
               expression_is_binary(source, node, "&& ||")) {
        if (!expression_is_constant(node))
            lower_truth(source, node);
    } else if (expression_is_binary(source, node, "<< >>")) {
        if (expression_is_constant(right) && expression_value(right) == 0)
            lower_idle_shift(source, node);
        else if (expression_is_binary(source, node, ">>") && may_be_negative(source, left))
            correct(source, left);
    } else if (expression_is_binary(source, node, ">>=")) {
        if (type_is_signed(syntax_type(left)) && is_mistaken(source, right))
            expression_wrap_operand(source, right, "(int)(", ")");
    } else if (expression_is_binary(source, node, "< > <= >= / % /= %=")) {
        if (may_be_negative(source, left) || may_be_negative(source, right)) {
            if (node->kind == CXCursor_BinaryOperator)
                correct(source, left);
            correct(source, right);
        }
    } else if (expression_is_binary(source, node, "+= -=")) {
        lower_pointer_step(source, node);
    } else if (widens_int_to_long(node) && may_be_negative(source, right)) {
        correct(source, right);
    }
}

/* Else cc65 lets `switch (a - b)` have no `case -1`. */
static void lower_switch(Source *source, const Syntax *node)
{
    if (!type_is_byte(own_type(node->first)))
        correct(source, node->first);
}

static void lower_expression(Source *source, const Syntax *node)
{
    if (!lower_halving(source, node)) {
        lower_signs(source, node);
        lower_widths(source, node);
    }
    lower_made_byte(source, node);
}

void arithmetic_lower(Source *source)
{
    for (const Syntax *node = source->root->first; node;) {
        const bool is_expression = node->first && libclang.isExpression(node->kind);
        if (node->kind == CXCursor_UnaryExpr || (is_expression && constant_fold(source, node))) {
            node = syntax_skip(node, source->root);
            continue;
        }
        if (node->first && node->kind == CXCursor_SwitchStmt)
            lower_switch(source, node);
        if (is_expression && expression_is_run(node))
            lower_expression(source, node);
        node = syntax_walk(node, source->root);
    }
}
