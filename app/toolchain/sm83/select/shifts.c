/* The processor shifts one bit at a time, so a long shift goes round the other way. */
#include "app/toolchain/sm83/select/selector.h"

enum {
    HALF = 4,          /* of a byte, which `swap` moves at once */
    LONGEST_CHAIN = 5, /* of turns through every byte */
};

static Byte repeat(Selector *selector, Opcode opcode, Byte byte, uint32_t count)
{
    while (count--)
        byte = calculate(selector, opcode, byte, NO_BYTE);
    return byte;
}

static Byte rotate_left(Selector *selector, Byte byte, uint32_t count)
{
    if (count > HALF + 1)
        return repeat(selector, OP_RRC, byte, 8 - count);
    if (count < HALF)
        return repeat(selector, OP_RLC, byte, count);
    return repeat(selector, OP_RLC, repeat(selector, OP_SWAP, byte, 1), count - HALF);
}

static Byte byte_shift_left(Selector *selector, Byte byte, uint32_t count)
{
    if (byte_is_number(byte))
        return byte_number((byte - BYTE_ZERO) << count);
    if (count <= HALF)
        return repeat(selector, OP_SLA, byte, count);
    return byte_logic(selector, OP_AND, rotate_left(selector, byte, count),
                      byte_number(UINT8_MAX << count));
}

static Byte byte_shift_right(Selector *selector, Byte byte, uint32_t count, bool is_signed)
{
    if (is_signed)
        return count == 7 ? byte_sign(selector, byte) : repeat(selector, OP_SRA, byte, count);
    if (count <= 2)
        return repeat(selector, OP_SRL, byte, count);
    return byte_logic(selector, OP_AND, rotate_left(selector, byte, 8 - count),
                      byte_number(UINT8_MAX >> count));
}

static void turn_left(Selector *selector, Byte *bytes, uint32_t size, uint32_t turns)
{
    for (uint32_t i = 0; i < turns * size; i++) {
        Byte *byte = bytes + i % size;
        /* Two bytes may then be added as a pair. */
        if (size == 2)
            *byte = calculate(selector, i % size ? OP_ADC : OP_ADD, *byte, *byte);
        else
            *byte = calculate(selector, i % size ? OP_RL : OP_SLA, *byte, NO_BYTE);
    }
}

static void turn_right(Selector *selector, Byte *bytes, uint32_t size, uint32_t turns, Opcode first)
{
    for (uint32_t i = 0; i < turns * size; i++) {
        Byte *byte = bytes + size - 1 - i % size;
        *byte = calculate(selector, i % size ? OP_RR : first, *byte, NO_BYTE);
    }
}

Number number_shift_left(Selector *selector, Number number, uint32_t count)
{
    Byte row[2 * WIDEST + 1]; /* the result starts at its second byte */
    const uint32_t bits = count % 8, size = number.size;
    for (uint32_t i = 0; i <= size; i++)
        row[i] = i > count / 8 ? number.bytes[i - 1 - count / 8] : BYTE_ZERO;
    uint32_t first = 1;
    while (first < size && row[first] == BYTE_ZERO)
        first++;
    const bool goes_round = first < size && bits > LONGEST_CHAIN;
    if (first == size)
        row[first] = byte_shift_left(selector, row[first], bits);
    else if (goes_round)
        turn_right(selector, row + first - 1, size - first + 2, 8 - bits, OP_SRL);
    else
        turn_left(selector, row + first, size - first + 1, bits);
    for (uint32_t i = 0; i < size; i++)
        number.bytes[i] = row[i + !goes_round];
    return number;
}

/* Without the upper bytes that only extend it. */
static Number significant(const Selector *selector, Number number, bool *is_signed)
{
    *is_signed &= number.bytes[number.size - 1] != BYTE_ZERO;
    for (; number.size > 1; number.size--) {
        const Byte top = number.bytes[number.size - 1], next = number.bytes[number.size - 2];
        const Byte source = byte_info(selector->function, top)->sign_of;
        if (*is_signed ? !source || (source != next && top != next) : top != BYTE_ZERO)
            break;
    }
    return number;
}

static Number shift_bits_right(Selector *selector, Number number, uint32_t bits, bool is_signed)
{
    Byte *top = &number.bytes[number.size - 1];
    if (number.size > 1 && bits > LONGEST_CHAIN) {
        Byte row[WIDEST + 1];
        for (int i = 0; i < number.size; i++)
            row[i] = number.bytes[i];
        row[number.size] = is_signed ? byte_sign(selector, *top) : BYTE_ZERO;
        turn_left(selector, row, number.size + 1, 8 - bits);
        for (int i = 0; i < number.size; i++)
            number.bytes[i] = row[i + 1];
    } else if (number.size > 1 && bits != HALF) {
        turn_right(selector, number.bytes, number.size, bits, is_signed ? OP_SRA : OP_SRL);
    } else {
        for (Byte *byte = number.bytes; byte < top; byte++) {
            const Byte low = byte_shift_right(selector, byte[0], HALF, false);
            *byte = byte_logic(selector, OP_OR, byte_shift_left(selector, byte[1], HALF), low);
        }
        *top = byte_shift_right(selector, *top, bits, is_signed);
    }
    return number;
}

Number number_shift_right(Selector *selector, Number number, uint32_t count, bool is_signed)
{
    count = MIN(count, 8U * number.size - 1);
    Number rest = {.size = number.size - count / 8};
    for (int i = 0; i < rest.size; i++)
        rest.bytes[i] = number.bytes[i + count / 8];
    rest = significant(selector, rest, &is_signed);
    return number_resize(selector, shift_bits_right(selector, rest, count % 8, is_signed),
                         number.size, is_signed);
}

static Number shift_by(Selector *selector, LLVMOpcode opcode, Number number, uint32_t count)
{
    return opcode == LLVMShl ? number_shift_left(selector, number, count)
                             : number_shift_right(selector, number, count, opcode == LLVMAShr);
}

Number number_shift(Selector *selector, LLVMOpcode opcode, Number number, Byte count)
{
    if (byte_is_number(count))
        return shift_by(selector, opcode, number, count - BYTE_ZERO);
    bool is_signed = opcode == LLVMAShr;
    const Number start = opcode == LLVMShl ? number : significant(selector, number, &is_signed);
    const Number moving = number_new(selector, start.size);
    number_house(selector, moving);
    for (int i = 0; i < start.size; i++)
        copy_byte(selector, moving.bytes[i], start.bytes[i]);
    const Byte left = calculate(selector, OP_ADD, count, byte_number(1));

    Block *test = block_new(selector->function), *turn = block_new(selector->function);
    Block *done = block_new(selector->function);
    jump(selector, test);
    begin_block(selector, test);
    append(selector, (Step){OP_SUB, .results = {left}, .operands = {left, byte_number(1)}});
    append(selector, (Step){OP_TEST, .operands = {left}});
    branch(selector, IF_NOT_ZERO, turn, done);
    begin_block(selector, turn);
    const Number moved =
        shift_by(selector, opcode == LLVMShl || is_signed ? opcode : LLVMLShr, moving, 1);
    for (int i = 0; i < start.size; i++)
        copy_byte(selector, moving.bytes[i], moved.bytes[i]);
    jump(selector, test);
    begin_block(selector, done);
    return number_resize(selector, moving, number.size, is_signed);
}
