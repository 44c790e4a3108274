/* Valid C that cc65 2.19 compiles wrongly without a word, turned into C that it gets right. */
#include "app/toolchain/language/expressions.h"
#include "app/toolchain/language/passes.h"

static const Syntax *user_past_casts(const Syntax *node)
{
    const Syntax *user = syntax_outer(node);
    while (user->kind == CXCursor_CStyleCastExpr)
        user = syntax_outer(user);
    return user;
}

/* ---- Shifts ----
 *
 * The optimiser takes an unknown count for one of 8 or more, and so a byte of the result for zero.
 * A call to something that it has never heard of makes it forget. */

static bool shifts_by_variable(const Source *source, const Syntax *node, const char *signs)
{
    return expression_is_binary(source, node, signs) && !expression_is_constant(node->last) &&
           libclang.Type_getSizeOf(syntax_type(node)) <= 2;
}

#define BARRIER_END "), __asm__(\"jsr " BARRIER_NAME "\"), __AX__))"

static const char *barrier_start(const Syntax *node)
{
    return type_is_signed(syntax_type(node)) || expression_size(node) == 1
               ? "((int)(__AX__ = ("
               : "((unsigned)(__AX__ = (";
}

static void guard_shift(Source *source, const Syntax *node)
{
    if (shifts_by_variable(source, node, "<< >>"))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
    else if (shifts_by_variable(source, node, "<<= >>=") && syntax_type(node).kind != CXType_Bool)
        expression_expand_update(source, node, barrier_start(node), BARRIER_END);
}

/* In `(c ? byte : signed_byte) >> 1`, the first arm is shifted as if it were the second. */
static void guard_shifted_choice(Source *source, const Syntax *node)
{
    if (node->kind != CXCursor_ConditionalOperator || expression_size(node) > 2 ||
        expression_is_constant(node) || !type_is_signed(syntax_type(node)))
        return;
    if (expression_is_binary(source, user_past_casts(node), ">>"))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
}

/* ---- Operands that go through the stack ----
 *
 * The optimiser reads them where they lie instead, even if they have been changed. */

static bool is_stacked(const Source *source, const Syntax *node)
{
    const Syntax *user = user_past_casts(node);
    return (user->kind == CXCursor_BinaryOperator ||
            user->kind == CXCursor_CompoundAssignOperator) &&
           !expression_is_binary(source, user, "= , && ||") &&
           !(expression_is_constant(user->last) && node->end <= user->first->end);
}

/* In `(a ^ 5) & b`, only one byte of `a` changes, but the load of both is dropped. */
static void guard_mask(Source *source, const Syntax *node)
{
    if (!expression_is_binary(source, node, "& | ^") || expression_size(node) != 2 ||
        expression_is_constant(node->last) == expression_is_constant(node->first) ||
        !is_stacked(source, node))
        return;
    const bool is_first = expression_is_constant(node->first);
    const Syntax *masked = is_first ? node->last : node->first;
    const long long mask = expression_value(is_first ? node->first : node->last);
    const uint16_t changed = expression_is_binary(source, node, "&") ? ~mask : mask;
    /* With a low byte that is known to be 0, the code for the operand is taken for the other. */
    const bool clears = expression_is_binary(source, node, "&") && !(mask & 0xFF);
    if (clears || !(changed & 0xFF) ||
        (changed <= 0xFF && expression_size(syntax_inner(masked)) == 2))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
}

/* In `(a[i] = b) + c`, `b` is looked for where it was before the address was pushed. In
 * `(1 ? a[i] : b) | c`, the pointer to `a[i]` is used for the first operand too. */
static void guard_stacked_operand(Source *source, const Syntax *node)
{
    const bool is_settled = node->kind == CXCursor_ConditionalOperator &&
                            expression_is_constant(node->first) && !expression_is_constant(node);
    if ((is_settled || expression_is_assignment(source, node)) && expression_size(node) <= 2 &&
        type_is_integral(syntax_type(node)) && is_stacked(source, node))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
}

static bool is_late_step(const Source *source, const Syntax *node)
{
    return expression_is_unary(source, node, "++ --") && node->start == node->first->start;
}

/* `a -= b--` would take the new value of `b`. */
static void guard_stepped_operand(Source *source, const Syntax *node)
{
    if (is_late_step(source, node) && expression_size(node) <= 2 &&
        type_is_integral(syntax_type(node)) && is_stacked(source, node))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
}

/* ---- Tests that always come out the same ----
 *
 * For `byte < 0`, cc65 notes that the result is a constant but has already written code. A
 * subscript then becomes address 0, and `a -= (byte < 0)` takes the byte for `a`. */

/* `below` has the signs that say that the operand is below the constant, or is not. */
static bool is_decided(const Source *source, const Syntax *node, const Syntax *operand,
                       const Syntax *constant, const char *below)
{
    const CXType type = syntax_type(syntax_inner(operand));
    const long long size = libclang.Type_getSizeOf(type);
    long long value;
    if (!type_is_integral(type) || size > 4 || expression_is_constant(operand) ||
        !expression_is_constant(constant) || !expression_find_value(constant, &value))
        return false;
    const long long span = 1LL << 8 * size, least = type_is_signed(type) ? -span / 2 : 0;
    if (value != least && value != least + span - 1)
        return value < least || value >= least + span;
    return !expression_is_binary(source, node, "== !=") &&
           expression_is_binary(source, node, below) == (value == least);
}

static bool is_decided_last(const Source *source, const Syntax *node)
{
    long long value;
    return expression_is_binary(source, node, "&& ||") && !expression_is_constant(node->first) &&
           expression_is_constant(node->last) && expression_find_value(node->last, &value) &&
           (value == 0) == expression_is_binary(source, node, "&&");
}

static void guard_decided(Source *source, const Syntax *node)
{
    if (is_decided_last(source, node) ||
        (expression_is_binary(source, node, "== != < > <= >=") &&
         (is_decided(source, node, node->first, node->last, "< >=") ||
          is_decided(source, node, node->last, node->first, "> <="))))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
}

/* ---- Tests ----
 *
 * In `if (word = byte)`, the optimiser takes the store of the high byte for part of the test.
 * In `if (byte -= a)`, a borrow is tested too. In `if (word << 8)`, the flags may be
 * those of the high byte that is shifted out, and in `if ((u8)(signed_word >> 8))` those of its
 * sign. */

static bool shifts_by_a_byte(const Source *source, const Syntax *node, const char *sign)
{
    return expression_is_binary(source, node, sign) && !expression_is_constant(node) &&
           expression_is_constant(node->last) && expression_value(node->last) >= 8;
}

static bool leaves_wrong_flags(const Source *source, const Syntax *node)
{
    if (node->kind == CXCursor_CStyleCastExpr)
        return type_is_byte(syntax_type(node)) &&
               shifts_by_a_byte(source, syntax_inner(node->last), ">>") &&
               type_is_signed(syntax_type(syntax_inner(syntax_inner(node->last)->first)));
    return shifts_by_a_byte(source, node, "<<") || expression_is_assignment(source, node);
}

static void guard_tested(Source *source, const Syntax *node)
{
    if (!leaves_wrong_flags(source, node) || expression_size(node) > 2 ||
        !type_is_integral(syntax_type(node)))
        return;
    const Syntax *user = syntax_outer(node);
    const bool is_condition = (user->kind == CXCursor_IfStmt || user->kind == CXCursor_WhileStmt ||
                               user->kind == CXCursor_DoStmt) &&
                              !token_is(source, source_token_at(source, node->end), ";");
    if (is_condition || user->kind == CXCursor_ConditionalOperator ||
        expression_is_truth(source, user))
        source_wrap(source, node, barrier_start(node), BARRIER_END);
}

/* ---- Constant subscripts of an address ----
 *
 * In `((u8 *)&p->y)[1]`, the subscript takes the place of the member's offset. A sum is right. */

static bool is_worked_out_address(const Source *source, const Syntax *node)
{
    bool is_cast = false;
    for (node = syntax_inner(node); node->kind == CXCursor_CStyleCastExpr; is_cast = true)
        node = syntax_inner(node->last);
    return expression_is_unary(source, node, "&") ||
           (is_cast && node->kind != CXCursor_DeclRefExpr && type_is_array(syntax_type(node)));
}

static void guard_subscript(Source *source, const Syntax *node)
{
    if (node->kind != CXCursor_ArraySubscriptExpr || !is_worked_out_address(source, node->first) ||
        !expression_is_constant(node->last))
        return;
    const Token *opening = source_token_at(source, node->first->end);
    const Token *closing = token_partner(source, opening);
    source_open(source, node, node->start, "(*(");
    source_replace(source, opening, opening, " + (");
    source_replace(source, closing, closing, ")))");
}

/* ---- A late step of a late step ----
 *
 * In `(*p++)--`, both keep their old value in one place. */

static void guard_late_step(Source *source, const Syntax *node)
{
    if (!is_late_step(source, node))
        return;
    const Syntax *inner = node->first;
    while (inner && !is_late_step(source, inner))
        inner = syntax_walk(inner, node);
    if (!inner)
        return;
    const bool is_up = expression_is_unary(source, node, "++");
    const Token *sign = syntax_operator(source, node);
    const CXType type = syntax_type(node);
    const char *cast = !type_is_byte(type) ? "" : type_is_signed(type) ? "(signed char)" : "(char)";
    source_replace(source, sign, sign, "");
    source_wrap(source, node, source_printf(source, "(%s(%s(", cast, is_up ? "++" : "--"),
                is_up ? ") - 1))" : ") + 1))");
}

void cc65_faults_avoid(Source *source)
{
    for (const Syntax *node = source->root->first; node; node = syntax_walk(node, source->root)) {
        if (!libclang.isExpression(node->kind) || !expression_is_run(node))
            continue;
        guard_shift(source, node);
        guard_shifted_choice(source, node);
        guard_mask(source, node);
        guard_stacked_operand(source, node);
        guard_decided(source, node);
        guard_stepped_operand(source, node);
        guard_tested(source, node);
        guard_subscript(source, node);
        guard_late_step(source, node);
    }
}
