/* Comparisons. Every order is found by a subtraction's carry. */
#include "app/toolchain/sm83/select/selector.h"

enum {
    SIGN_BIT = 7
};

typedef struct Comparison {
    LLVMIntPredicate relation;
    Number left, right;
} Comparison;

static void test(Selector *selector, Byte byte)
{
    append(selector, (Step){OP_TEST, .operands = {byte}});
}

/* ---- Order ---- */

static bool is_signed(const Comparison *comparison)
{
    return comparison->relation >= LLVMIntSGT;
}

/* Leaves only < and >=, with a constant on the right if there is one. */
static void straighten(Comparison *comparison)
{
    const uint32_t order = (comparison->relation - LLVMIntUGT) % 4; /* >, >=, <, <= */
    const uint8_t size = comparison->left.size;
    const int64_t largest = is_signed(comparison) ? INT64_MAX >> (64 - 8 * size) : -1;
    int64_t bound;
    if (order == 1 || order == 2)
        return;
    if (number_is_constant(comparison->right, &bound) && bound != largest)
        *comparison = (Comparison){comparison->relation + (order ? -1 : 1), comparison->left,
                                   number_constant((int64_t)((uint64_t)bound + 1), size)};
    else
        *comparison = (Comparison){relation_swapped(comparison->relation), comparison->right,
                                   comparison->left};
}

/* Inverting the top bits of signed numbers puts them in the order of unsigned ones. */
static Condition subtract_flipped(Selector *selector, Comparison comparison, int first)
{
    Byte *left = comparison.left.bytes, *right = comparison.right.bytes;
    const int top = comparison.left.size - 1;
    const bool flips_late = first < top && !byte_is_number(left[top]);
    right[top] = byte_logic(selector, OP_XOR, right[top], byte_number(1 << SIGN_BIT));
    if (!flips_late)
        left[top] = byte_logic(selector, OP_XOR, left[top], byte_number(1 << SIGN_BIT));
    for (int i = first; i <= top; i++) {
        if (i == top && flips_late)
            left[top] = calculate(selector, OP_FLIP, left[top], NO_BYTE);
        calculate(selector, i == first ? OP_SUB : OP_SBC, left[i], right[i]);
    }
    return IF_CARRY;
}

/* Returns the condition that means "less". */
static Condition subtract(Selector *selector, Comparison comparison, bool wants_carry)
{
    Byte *left = comparison.left.bytes, *right = comparison.right.bytes;
    const int top = comparison.left.size - 1;
    int first = 0;
    while (first < top && right[first] == BYTE_ZERO)
        first++;
    if (first == top && is_signed(&comparison) && right[top] == BYTE_ZERO) {
        append(selector,
               (Step){wants_carry ? OP_SLA : OP_BIT, .operands = {left[top]}, .number = SIGN_BIT});
        return wants_carry ? IF_CARRY : IF_NOT_ZERO;
    }
    if (first == top && !is_signed(&comparison) && right[top] == byte_number(1) && !wants_carry) {
        test(selector, left[top]);
        return IF_ZERO;
    }
    if (is_signed(&comparison) && (byte_is_number(left[top]) || byte_is_number(right[top])))
        return subtract_flipped(selector, comparison, first);
    for (int i = first; i <= top; i++)
        calculate(selector, i == first ? OP_SUB : OP_SBC, left[i], right[i]);
    if (is_signed(&comparison)) { /* Where their signs differ, the order is the other one. */
        const Byte less = calculate(selector, OP_CARRY, NO_BYTE, NO_BYTE);
        const Byte half = calculate(selector, OP_XOR, less, left[top]);
        calculate(selector, OP_SLA, calculate(selector, OP_XOR, half, right[top]), NO_BYTE);
    }
    return IF_CARRY;
}

static Condition find_order(Selector *selector, Comparison comparison, bool wants_carry)
{
    straighten(&comparison);
    const bool is_less = comparison.relation == LLVMIntULT || comparison.relation == LLVMIntSLT;
    return subtract(selector, comparison, wants_carry) ^ !is_less;
}

/* ---- Equality ---- */

/* A byte that is 0 only if they are equal. */
static Byte difference(Selector *selector, Number left, Number right)
{
    Byte all = BYTE_ZERO;
    for (int zeros = 0; zeros < 2; zeros++) {
        for (int i = 0; i < left.size; i++) {
            if ((right.bytes[i] == BYTE_ZERO) == zeros)
                all = byte_logic(selector, OP_OR, all,
                                 byte_logic(selector, OP_XOR, left.bytes[i], right.bytes[i]));
        }
    }
    return all;
}

/* Bytes that are to be 0 can be tested together. Each of the others gets a jump, but the last. */
static void find_equality(Selector *selector, Number left, Number right, Block *unequal)
{
    int open = 0, costly = 0;
    for (int i = 0; i < left.size; i++) {
        open += left.bytes[i] != right.bytes[i];
        costly += left.bytes[i] != right.bytes[i] && right.bytes[i] != BYTE_ZERO;
    }
    for (int i = 0; i < left.size; i++) {
        if (left.bytes[i] == right.bytes[i] || right.bytes[i] == BYTE_ZERO ||
            (open > 1 && (costly == 1 || !unequal)))
            continue;
        calculate(selector, OP_SUB, left.bytes[i], right.bytes[i]);
        if (open == 1)
            return;
        Block *next = block_new(selector->function);
        branch(selector, IF_ZERO, next, unequal);
        begin_block(selector, next);
        left.bytes[i] = right.bytes[i] = BYTE_ZERO;
        open--;
        costly--;
    }
    test(selector, difference(selector, left, right));
}

Condition compare_numbers(Selector *selector, LLVMIntPredicate relation, Number left, Number right,
                          Block *unequal)
{
    if (relation > LLVMIntNE)
        return find_order(selector, (Comparison){relation, left, right}, false);
    find_equality(selector, left, right, unequal);
    return relation == LLVMIntEQ ? IF_ZERO : IF_NOT_ZERO;
}

/* ---- LLVM's comparisons ---- */

static Comparison read_comparison(Selector *selector, LLVMValueRef instruction)
{
    Comparison comparison;
    const uint8_t size = narrow_comparison(&selector->ranges, instruction, &comparison.relation);
    comparison.left = operand_number(selector, instruction, 0);
    comparison.right = operand_number(selector, instruction, 1);
    comparison.left.size = comparison.right.size = size;
    return comparison;
}

Number select_truth(Selector *selector, LLVMValueRef instruction)
{
    Comparison comparison = read_comparison(selector, instruction);
    if (comparison.relation <= LLVMIntNE)
        comparison = (Comparison){comparison.relation == LLVMIntEQ ? LLVMIntULT : LLVMIntUGE,
                                  {1, {difference(selector, comparison.left, comparison.right)}},
                                  number_constant(1, 1)};
    const bool is_carry = find_order(selector, comparison, true) == IF_CARRY;
    const Byte mask = calculate(selector, OP_CARRY, NO_BYTE, NO_BYTE);
    return (Number){1, {calculate(selector, is_carry ? OP_AND : OP_ADD, mask, byte_number(1))}};
}

/* A comparison is made again here, as its flags are worth more than its value. */
void branch_on(Selector *selector, LLVMValueRef truth, Block *yes, Block *no)
{
    const LLVMOpcode opcode = ir_opcode(truth);
    if (opcode == LLVMXor && LLVMIsAConstantInt(LLVMGetOperand(truth, 1)) &&
        !LLVMIsNull(LLVMGetOperand(truth, 1))) {
        branch_on(selector, LLVMGetOperand(truth, 0), no, yes);
        return;
    }
    if ((opcode == LLVMAnd || opcode == LLVMOr) && !LLVMGetNextUse(LLVMGetFirstUse(truth))) {
        Block *second = block_new(selector->function);
        branch_on(selector, LLVMGetOperand(truth, 0), opcode == LLVMAnd ? second : yes,
                  opcode == LLVMAnd ? no : second);
        begin_block(selector, second);
        branch_on(selector, LLVMGetOperand(truth, 1), yes, no);
        return;
    }
    const Comparison comparison =
        LLVMIsAICmpInst(truth)
            ? read_comparison(selector, truth)
            : (Comparison){LLVMIntNE, number_of(selector, truth), number_constant(0, 1)};
    branch(selector,
           compare_numbers(selector, comparison.relation, comparison.left, comparison.right,
                           comparison.relation == LLVMIntEQ ? no : yes),
           yes, no);
}
