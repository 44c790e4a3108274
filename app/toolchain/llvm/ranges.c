#include "app/toolchain/llvm/ranges.h"

#include <stdlib.h>

enum {
    DEEPEST = 32
};

static const Range anything = {INT32_MIN, UINT32_MAX};

static Range join(Range a, Range b)
{
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static Range read_as(Range range, uint32_t bits, bool is_signed)
{
    const int64_t span = INT64_C(1) << bits, least = is_signed ? -span / 2 : 0;
    for (int64_t shift = -span; shift <= span; shift += span) {
        if (range.low + shift >= least && range.high + shift < least + span)
            return (Range){range.low + shift, range.high + shift};
    }
    return (Range){least, least + span - 1};
}

/* In whichever reading says more. */
static Range tightest(Ranges *ranges, LLVMValueRef value)
{
    const Range plain = range_of(ranges, value, false), with_sign = range_of(ranges, value, true);
    if (plain.high - plain.low != with_sign.high - with_sign.low)
        return plain.high - plain.low < with_sign.high - with_sign.low ? plain : with_sign;
    return with_sign.high < 0 ? with_sign : plain;
}

/* ---- Arithmetic ---- */

static Range product(Range a, Range b)
{
    const double largest = (double)MAX(a.high, -a.low) * (double)MAX(b.high, -b.low);
    if (largest > UINT32_MAX)
        return anything;
    const int64_t corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Range range = {corners[0], corners[0]};
    for (size_t i = 1; i < G_N_ELEMENTS(corners); i++)
        range = join(range, (Range){corners[i], corners[i]});
    return range;
}

static Range of_shift(Ranges *ranges, LLVMOpcode opcode, LLVMValueRef value, LLVMValueRef by)
{
    const Range count = range_of(ranges, by, false);
    const int64_t least = MIN(count.low, 31), most = MIN(count.high, 31);
    if (opcode == LLVMShl)
        return product(tightest(ranges, value), (Range){INT64_C(1) << least, INT64_C(1) << most});
    const Range a = range_of(ranges, value, opcode == LLVMAShr);
    return join((Range){a.low >> least, a.high >> least}, (Range){a.low >> most, a.high >> most});
}

static Range of_division(Ranges *ranges, LLVMOpcode opcode, LLVMValueRef left, LLVMValueRef right)
{
    const bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    const Range a = range_of(ranges, left, is_signed), b = range_of(ranges, right, is_signed);
    const int64_t largest = MAX(MAX(b.high, -b.low) - 1, 0), most = MAX(a.high, -a.low);
    if (opcode == LLVMURem || opcode == LLVMSRem)
        return (Range){CLAMP(a.low, -largest, 0), CLAMP(a.high, 0, largest)};
    if (b.low < 0)
        return (Range){-most, most};
    return (Range){MIN(a.low, 0) / MAX(b.low, 1), MAX(a.high, 0) / MAX(b.low, 1)};
}

static Range of_logic(Ranges *ranges, LLVMOpcode opcode, LLVMValueRef left, LLVMValueRef right)
{
    const int64_t a = range_of(ranges, left, false).high, b = range_of(ranges, right, false).high;
    const Range both = join(range_of(ranges, left, true), range_of(ranges, right, true));
    const int64_t limit = INT64_C(1) << g_bit_storage(MAX(both.high, ~both.low) | 1);
    const int64_t most = opcode == LLVMAnd ? MIN(a, b) : (INT64_C(1) << g_bit_storage(a | b)) - 1;
    return most < 2 * limit ? (Range){0, most} : (Range){-limit, limit - 1};
}

/* ---- Loop counters ---- */

LLVMIntPredicate relation_swapped(LLVMIntPredicate relation)
{
    /* LLVM's order is >, >=, <, <=, without a sign and then with one. */
    return relation < LLVMIntUGT ? relation : LLVMIntUGT + ((relation - LLVMIntUGT) ^ 2);
}

/* It searches backwards, and so stays inside the loop. */
static bool reaches(LLVMBasicBlockRef from, LLVMBasicBlockRef to, LLVMBasicBlockRef avoided)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_hash_table_add(seen, avoided);
    g_ptr_array_add(pending, to);
    while (pending->len) {
        LLVMBasicBlockRef block = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!g_hash_table_add(seen, block))
            continue;
        if (block == from)
            return true;
        for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
             use = LLVMGetNextUse(use)) {
            if (LLVMIsAInstruction(LLVMGetUser(use)))
                g_ptr_array_add(pending, LLVMGetInstructionParent(LLVMGetUser(use)));
        }
    }
    return false;
}

/* Finds the test of the phi that ends its block, as it must have come out for `latch` to run. */
static bool find_guard(LLVMValueRef phi, LLVMBasicBlockRef latch, LLVMIntPredicate *relation,
                       LLVMValueRef *bound)
{
    LLVMBasicBlockRef header = LLVMGetInstructionParent(phi);
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(header);
    if (latch == header || !LLVMIsABranchInst(branch) || !LLVMIsConditional(branch))
        return false;
    LLVMValueRef test = LLVMGetCondition(branch);
    if (!LLVMIsAICmpInst(test) || LLVMGetICmpPredicate(test) < LLVMIntUGT)
        return false;
    const bool is_right = LLVMGetOperand(test, 1) == phi;
    *relation =
        is_right ? relation_swapped(LLVMGetICmpPredicate(test)) : LLVMGetICmpPredicate(test);
    *bound = LLVMGetOperand(test, !is_right);
    if (LLVMGetOperand(test, is_right) != phi)
        return false;
    if (!reaches(LLVMGetSuccessor(branch, 1), latch, header))
        return true;
    *relation = LLVMIntUGT + ((*relation - LLVMIntUGT) ^ 3);
    return !reaches(LLVMGetSuccessor(branch, 0), latch, header);
}

/* For an incoming value that steps the phi towards a bound: the furthest that it can get. */
static bool find_last_step(Ranges *ranges, LLVMValueRef phi, unsigned index, int64_t *last,
                           int64_t *step)
{
    LLVMValueRef next = LLVMGetIncomingValue(phi, index), bound;
    LLVMIntPredicate relation;
    if (ir_opcode(next) != LLVMAdd || LLVMGetOperand(next, 0) != phi ||
        !ir_number(LLVMGetOperand(next, 1), step) ||
        !find_guard(phi, LLVMGetIncomingBlock(phi, index), &relation, &bound))
        return false;
    const bool is_signed = relation >= LLVMIntSGT;
    const bool is_below = (relation - LLVMIntUGT) & 2, is_strict = !((relation - LLVMIntUGT) & 1);
    const Range limit = range_of(ranges, bound, is_signed);
    const int64_t half = INT64_C(1) << (ir_bits(phi) - 1);
    *last = (is_below ? limit.high - is_strict : limit.low + is_strict) + *step;
    return is_below == (*step > 0) && (is_below || is_signed) && *last >= -half && *last < half;
}

static Range of_phi(Ranges *ranges, LLVMValueRef phi)
{
    Range range = {INT64_MAX, INT64_MIN}, with_sign = range;
    bool counts = false;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        int64_t last, step;
        if (find_last_step(ranges, phi, i, &last, &step)) {
            counts = true;
            with_sign =
                join(with_sign, step > 0 ? (Range){INT64_MAX, last} : (Range){last, INT64_MIN});
        } else {
            range = join(range, tightest(ranges, LLVMGetIncomingValue(phi, i)));
            with_sign = join(with_sign, range_of(ranges, LLVMGetIncomingValue(phi, i), true));
        }
    }
    return range.low > range.high ? anything : counts ? with_sign : range;
}

/* ---- Any value ---- */

static Range of_binary(Ranges *ranges, LLVMOpcode opcode, LLVMValueRef left, LLVMValueRef right)
{
    const Range a = tightest(ranges, left), b = tightest(ranges, right);
    switch (opcode) {
    case LLVMAdd: return (Range){a.low + b.low, a.high + b.high};
    case LLVMSub: return (Range){a.low - b.high, a.high - b.low};
    case LLVMMul: return product(a, b);
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor: return of_logic(ranges, opcode, left, right);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return of_shift(ranges, opcode, left, right);
    default: return of_division(ranges, opcode, left, right);
    }
}

static Range work_out(Ranges *ranges, LLVMValueRef value)
{
    Constant constant;
    if (ir_constant(ranges->translation, value, &constant)) {
        if (ir_is_near(constant.global))
            return (Range){processor.near_start + constant.number,
                           processor.near_end + constant.number};
        return constant.global ? anything : (Range){constant.number, constant.number};
    }
    const LLVMOpcode opcode = ir_opcode(value);
    if (LLVMIsABinaryOperator(value))
        return of_binary(ranges, opcode, LLVMGetOperand(value, 0), LLVMGetOperand(value, 1));
    switch (opcode) {
    case LLVMZExt:
    case LLVMSExt: return range_of(ranges, LLVMGetOperand(value, 0), opcode == LLVMSExt);
    case LLVMTrunc:
    case LLVMFreeze: return tightest(ranges, LLVMGetOperand(value, 0));
    case LLVMSelect:
        return join(tightest(ranges, LLVMGetOperand(value, 1)),
                    tightest(ranges, LLVMGetOperand(value, 2)));
    case LLVMPHI: return of_phi(ranges, value);
    default: return anything;
    }
}

/* A value that depends on itself finds that it could be anything. */
Range range_of(Ranges *ranges, LLVMValueRef value, bool is_signed)
{
    Range *range = g_hash_table_lookup(ranges->known, value);
    if (!range) {
        range = g_memdup2(&anything, sizeof anything);
        g_hash_table_insert(ranges->known, value, range);
        if (ranges->depth++ < DEEPEST && ir_bits(value) <= 32 &&
            LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind)
            *range = work_out(ranges, value);
        ranges->depth--;
    }
    return read_as(*range, CLAMP(ir_bits(value), 1, 32), is_signed);
}

uint8_t range_size(Ranges *ranges, LLVMValueRef value, bool is_signed)
{
    if (ir_size(value) > 4)
        return ir_size(value);
    const Range range = range_of(ranges, value, is_signed);
    const int64_t reach = is_signed ? 2 * MAX(range.high, ~range.low) : range.high;
    return reach <= UINT8_MAX ? 1 : reach <= UINT16_MAX ? 2 : ir_size(value);
}

/* ---- Tests ---- */

static uint8_t size_of_both(Ranges *ranges, LLVMValueRef comparison, bool is_signed)
{
    return MAX(range_size(ranges, LLVMGetOperand(comparison, 0), is_signed),
               range_size(ranges, LLVMGetOperand(comparison, 1), is_signed));
}

/* Extending a sign keeps either order; extending with zeros keeps only the one without. */
uint8_t narrow_comparison(Ranges *ranges, LLVMValueRef comparison, LLVMIntPredicate *relation)
{
    const LLVMIntPredicate written = LLVMGetICmpPredicate(comparison);
    const bool is_signed = written >= LLVMIntSGT;
    const LLVMIntPredicate plain = is_signed ? written - (LLVMIntSGT - LLVMIntUGT) : written;
    if (is_signed && ir_bits(LLVMGetOperand(comparison, 0)) == 1) {
        *relation = relation_swapped(plain); /* true is -1 */
        return 1;
    }
    const uint8_t with_sign = size_of_both(ranges, comparison, true);
    const uint8_t without = size_of_both(ranges, comparison, false);
    *relation = without < with_sign ? plain : written;
    return MIN(without, with_sign);
}

static int compare_cases(const void *first, const void *second)
{
    const Case *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

Cases narrow_switch(Ranges *ranges, LLVMValueRef instruction)
{
    LLVMValueRef subject = LLVMGetOperand(instruction, 0);
    const bool is_wide = ir_size(subject) > 4;
    const bool is_signed =
        is_wide || range_size(ranges, subject, true) < range_size(ranges, subject, false);
    const Range possible = range_of(ranges, subject, is_signed);
    Cases cases = {g_new(Case, LLVMGetNumSuccessors(instruction)), 0,
                   range_size(ranges, subject, is_signed), is_signed};
    for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++) {
        LLVMValueRef label = LLVMGetOperand(instruction, 2 * i);
        const int64_t number =
            is_wide ? LLVMConstIntGetSExtValue(label) : range_of(ranges, label, is_signed).low;
        if (is_wide || (number >= possible.low && number <= possible.high))
            cases.all[cases.count++] = (Case){number, i};
    }
    qsort(cases.all, cases.count, sizeof *cases.all, compare_cases);
    return cases;
}
