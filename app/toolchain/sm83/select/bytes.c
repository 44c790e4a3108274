#include "app/toolchain/sm83/select/selector.h"

/* ---- Single bytes ---- */

Step *append(Selector *selector, Step step)
{
    step.origin = selector->origin;
    g_array_append_val(selector->block->steps, step);
    return block_step(selector->block, selector->block->steps->len - 1);
}

Byte new_variable(Selector *selector)
{
    return function_add_byte(selector->function, (ByteInfo){.kind = BYTE_VARIABLE});
}

Byte calculate(Selector *selector, Opcode opcode, Byte left, Byte right)
{
    const Byte result = new_variable(selector);
    append(selector, (Step){opcode, .results = {result}, .operands = {left, right}});
    return result;
}

void copy_byte(Selector *selector, Byte to, Byte from)
{
    append(selector, (Step){OP_LD, .results = {to}, .operands = {from}});
}

Byte byte_logic(Selector *selector, Opcode opcode, Byte left, Byte right)
{
    const Byte ones = byte_number(UINT8_MAX);
    if (byte_is_number(left) && byte_is_number(right)) {
        const uint32_t a = left - BYTE_ZERO, b = right - BYTE_ZERO;
        return byte_number(opcode == OP_AND ? a & b : opcode == OP_OR ? a | b : a ^ b);
    }
    if (byte_is_number(left))
        return byte_logic(selector, opcode, right, left);
    if (right == (opcode == OP_AND ? ones : BYTE_ZERO))
        return left;
    if (opcode != OP_XOR && right == (opcode == OP_AND ? BYTE_ZERO : ones))
        return right;
    return calculate(selector, opcode, left, right);
}

Byte byte_sign(Selector *selector, Byte byte)
{
    if (byte_is_number(byte))
        return byte_number(byte - BYTE_ZERO > INT8_MAX ? UINT8_MAX : 0);
    if (byte_info(selector->function, byte)->sign_of)
        return byte;
    calculate(selector, OP_SLA, byte, NO_BYTE);
    const Byte sign = calculate(selector, OP_CARRY, NO_BYTE, NO_BYTE);
    byte_info(selector->function, sign)->sign_of = byte;
    return sign;
}

/* ---- Rows of them ---- */

Number number_constant(int64_t value, uint8_t size)
{
    Number number = {.size = size};
    for (int i = 0; i < size; i++)
        number.bytes[i] = byte_number(value >> 8 * i);
    return number;
}

Number number_of_address(Address address)
{
    return (Number){2, {address.low, address.high}};
}

Number number_new(Selector *selector, uint8_t size)
{
    Number number = {.size = size};
    for (int i = 0; i < size; i++)
        number.bytes[i] = new_variable(selector);
    return number;
}

/* The value is read with a sign. */
bool number_is_constant(Number number, int64_t *value)
{
    *value = 0;
    for (int i = number.size; i-- > 0;) {
        if (!byte_is_number(number.bytes[i]))
            return false;
        const uint8_t byte = number.bytes[i] - BYTE_ZERO;
        *value = i == number.size - 1 ? (byte ^ 0x80) - 0x80 : *value * 256 + byte;
    }
    return true;
}

Number number_resize(Selector *selector, Number number, uint8_t size, bool is_signed)
{
    for (int i = number.size; i < size; i++)
        number.bytes[i] = is_signed ? byte_sign(selector, number.bytes[i - 1]) : BYTE_ZERO;
    number.size = size;
    return number;
}

Number number_logic(Selector *selector, Opcode opcode, Number left, Number right)
{
    for (int i = 0; i < left.size; i++)
        left.bytes[i] = byte_logic(selector, opcode, left.bytes[i], right.bytes[i]);
    return left;
}

Number number_add(Selector *selector, Number left, Number right)
{
    int i = 0;
    for (; i < left.size && (left.bytes[i] == BYTE_ZERO || right.bytes[i] == BYTE_ZERO); i++)
        left.bytes[i] = left.bytes[i] == BYTE_ZERO ? right.bytes[i] : left.bytes[i];
    for (Opcode opcode = OP_ADD; i < left.size; i++, opcode = OP_ADC)
        left.bytes[i] = calculate(selector, opcode, left.bytes[i], right.bytes[i]);
    return left;
}

Number number_subtract(Selector *selector, Number left, Number right)
{
    int i = 0;
    while (i < left.size && right.bytes[i] == BYTE_ZERO)
        i++;
    for (Opcode opcode = OP_SUB; i < left.size; i++, opcode = OP_SBC)
        left.bytes[i] = calculate(selector, opcode, left.bytes[i], right.bytes[i]);
    return left;
}
