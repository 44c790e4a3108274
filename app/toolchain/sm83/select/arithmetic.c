/* LLVM's binary operators. What is too long to write out goes to the run-time library. */
#include "app/toolchain/sm83/select/selector.h"

typedef struct Sum {
    Selector *selector;
    LLVMValueRef instruction;
    Number left, right;
} Sum;

/* The routines take 1, 2, 4 or 8 bytes, and give as many; but the product of bytes is a word. */
static Number call_sized(const Sum *sum, const char *const symbols[], uint8_t size, bool is_signed)
{
    Selector *selector = sum->selector;
    const uint32_t index = size == 1 ? 0 : g_bit_storage(size - 1);
    const uint8_t whole = 1 << index;
    const uint8_t result = ir_opcode(sum->instruction) == LLVMMul ? MAX(whole, 2) : whole;
    const Number left = number_resize(selector, sum->left, whole, is_signed);
    const Number right = number_resize(selector, sum->right, whole, is_signed);
    return number_resize(selector, call_routine(selector, symbols[index], left, right, result),
                         sum->left.size, is_signed);
}

static uint8_t operands_size(const Sum *sum, bool is_signed)
{
    Ranges *ranges = &sum->selector->ranges;
    return MAX(range_size(ranges, LLVMGetOperand(sum->instruction, 0), is_signed),
               range_size(ranges, LLVMGetOperand(sum->instruction, 1), is_signed));
}

static uint8_t result_size(const Sum *sum)
{
    Ranges *ranges = &sum->selector->ranges;
    return MIN(range_size(ranges, sum->instruction, false),
               range_size(ranges, sum->instruction, true));
}

/* ---- Products ---- */

static Number multiply_by(Selector *selector, Number number, uint64_t factor)
{
    if (factor <= 1)
        return factor ? number : number_constant(0, number.size);
    const uint32_t zeros = __builtin_ctzll(factor);
    if (zeros)
        return number_shift_left(selector, multiply_by(selector, number, factor >> zeros), zeros);
    /* A run of ones takes one subtraction, but that is slower than adding pairs. */
    const uint64_t run = number.size == 1 ? 7 : 15;
    if ((factor & run) == run)
        return number_subtract(selector, multiply_by(selector, number, factor + 1), number);
    return number_add(selector, multiply_by(selector, number, factor - 1), number);
}

static Number multiply(const Sum *sum)
{
    static const char *const routines[] = {"cw_multiply_bytes", "cw_multiply_words", "__mullong",
                                           "_cw_multiply_wide"};
    Selector *selector = sum->selector;
    const uint8_t size = result_size(sum);
    const Number left = number_resize(selector, sum->left, size, false);
    int64_t factor;
    if (!number_is_constant(number_resize(selector, sum->right, size, false), &factor) ||
        (size > 2 && (factor < 0 || __builtin_popcountll(factor) > 2)))
        return call_sized(sum, routines, operands_size(sum, false) == 1 ? 1 : size, false);
    const uint64_t plain = size > 2 ? (uint64_t)factor : factor & ((1U << 8 * size) - 1);
    return number_resize(selector, multiply_by(selector, left, plain), sum->left.size, false);
}

/* ---- Quotients ---- */

/* Shifting rounds down, so a negative number is first raised by almost the divisor. */
static Number divide_by_power(const Sum *sum, int64_t divisor, bool is_remainder)
{
    Selector *selector = sum->selector;
    const uint8_t size = sum->left.size;
    const Number sign = number_shift_right(selector, sum->left, 8 * size - 1, true);
    const Number bias = number_logic(selector, OP_AND, sign, number_constant(divisor - 1, size));
    const Number raised = number_add(selector, sum->left, bias);
    if (!is_remainder)
        return number_shift_right(selector, raised, __builtin_ctzll(divisor), true);
    return number_subtract(
        selector, number_logic(selector, OP_AND, raised, number_constant(divisor - 1, size)), bias);
}

static bool may_be_negative(const Sum *sum, unsigned index)
{
    LLVMValueRef operand = LLVMGetOperand(sum->instruction, index);
    return ir_size(operand) > 4 || range_of(&sum->selector->ranges, operand, true).low < 0;
}

static Number divide(const Sum *sum, bool has_sign, bool is_remainder)
{
    static const char *const routines[2][2][4] = {
        {{"cw_divide_bytes", "cw_divide_words", "__divulong", "__divulonglong"},
         {"cw_remainder_of_bytes", "cw_remainder_of_words", "__modulong", "__modulonglong"}},
        {{NULL, "cw_signed_divide", "__divslong", "__divslonglong"},
         {NULL, "cw_signed_remainder", "__modslong", "__modslonglong"}},
    };
    const bool is_signed = has_sign && (may_be_negative(sum, 0) || may_be_negative(sum, 1));
    int64_t divisor;
    if (has_sign && number_is_constant(sum->right, &divisor) && divisor > 0 &&
        !(divisor & (divisor - 1)))
        return divide_by_power(sum, divisor, is_remainder);
    const uint8_t size = MAX(operands_size(sum, is_signed), result_size(sum));
    return call_sized(sum, routines[is_signed][is_remainder], MAX(size, 1 + is_signed), is_signed);
}

/* ---- Any operator ---- */

static Number work_out(const Sum *sum)
{
    Selector *selector = sum->selector;
    const LLVMOpcode opcode = ir_opcode(sum->instruction);
    switch (opcode) {
    case LLVMAdd: return number_add(selector, sum->left, sum->right);
    case LLVMSub: return number_subtract(selector, sum->left, sum->right);
    case LLVMMul: return multiply(sum);
    case LLVMAnd: return number_logic(selector, OP_AND, sum->left, sum->right);
    case LLVMOr: return number_logic(selector, OP_OR, sum->left, sum->right);
    case LLVMXor: return number_logic(selector, OP_XOR, sum->left, sum->right);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return number_shift(selector, opcode, sum->left, sum->right.bytes[0]);
    default:
        return divide(sum, opcode == LLVMSDiv || opcode == LLVMSRem,
                      opcode == LLVMURem || opcode == LLVMSRem);
    }
}

/* For the address of an array's element: the offset of the first of its fields that is used. */
static int16_t first_field(const Selector *selector, LLVMValueRef element)
{
    int64_t least = INT16_MAX, offset;
    for (LLVMUseRef use = LLVMGetFirstUse(element); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAIntToPtrInst(user))
            offset = first_field(selector, user);
        else if (!LLVMIsAGetElementPtrInst(user) ||
                 !ir_element_offset(selector->translation, user, &offset, NULL, NULL))
            return 0;
        least = MIN(least, offset);
    }
    return (int16_t)least;
}

void select_arithmetic(Selector *selector, LLVMValueRef instruction)
{
    Sum sum = {selector, instruction, operand_number(selector, instruction, 0), {0}};
    sum.right = operand_number(selector, instruction, 1);
    Constant array;
    if (ir_opcode(instruction) == LLVMAdd && sum.right.size == 2 &&
        ir_constant(selector->translation, LLVMGetOperand(instruction, 1), &array) &&
        array.global) {
        const int16_t field = first_field(selector, instruction);
        sum.right = number_of_address(function_symbol(selector->function, ir_symbol(array.global),
                                                      (int16_t)(array.number + field)));
        fact_of(selector, instruction)->offset = (int16_t)-field;
    }
    Number result = work_out(&sum);
    const LLVMOpcode opcode = ir_opcode(instruction);
    if (ir_bits(instruction) == 1 && opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMXor)
        result = number_logic(selector, OP_AND, result, number_constant(1, 1));
    value_define(selector, instruction, value_narrow(selector, instruction, result));
}
