/* The steps that make values. */
#include "app/toolchain/sm83/emit/emitter.h"

void release(Emitter *emitter)
{
    emitter->needs &= ~ROLE_READ;
}

static bool lasts(const Emitter *emitter, Byte byte)
{
    return emitter->task->roles[byte] & (ROLE_LASTS | ROLE_LATE);
}

/* Readies a register, which holds an operand, to be changed. */
static void give_up(Emitter *emitter, Locations registers)
{
    release(emitter);
    emitter->locked |= registers;
    vacate(emitter, registers);
    emitter->locked &= ~registers;
    overwrite(emitter, registers);
}

/* Returns whether the zero flag says if the result is 0. */
static bool operate(Emitter *emitter, Opcode opcode, Location target, Location source,
                    Address operand)
{
    const Instruction instruction = {opcode, target, .source = source};
    emitter->keeps_flags = false;
    emit_with(emitter, opcode, target, source, operand);
    emitter->keeps_flags = emitter->task->step->gives_flags;
    return instruction_tests_result(&instruction);
}

static void deliver(Emitter *emitter, Location reg, bool is_tested)
{
    const Byte result = emitter->task->step->results[0];
    emitter->locked = emitter->reserved = 0;
    note_result(emitter, reg, result);
    if (byte_is(emitter->function, result, BYTE_MEMORY))
        store(emitter, result, byte_info(emitter->function, result)->address);
    else if (is_tested)
        emitter->state.zero = result;
}

/* ---- Instructions that work on any register, or on memory ---- */

typedef struct Change {
    Opcode opcode;
    int16_t bit;
    uint32_t count;
} Change;

static bool apply(Emitter *emitter, Change change, Location place)
{
    bool is_tested = false;
    const bool doubles = change.opcode == OP_SLA && place == REG_A;
    for (uint32_t i = 0; i < change.count; i++)
        is_tested = operate(emitter, doubles ? OP_ADD : change.opcode, place,
                            doubles ? REG_A : NOWHERE, (Address){.offset = change.bit});
    return is_tested;
}

/* Whether the step's result goes to where its operand is in memory. */
static bool is_in_place(const Emitter *emitter, Byte operand, Byte result)
{
    const ByteInfo *from = byte_info(emitter->function, operand),
                   *to = byte_info(emitter->function, result);
    if (from->kind == BYTE_MEMORY)
        return to->kind == BYTE_MEMORY && address_equal(from->address, to->address);
    return operand == result && !places_of(&emitter->state, operand);
}

static void emit_change(Emitter *emitter, Change change, Byte operand)
{
    const Byte result = emitter->task->step->results[0];
    const bool may_repeat =
        change.count == 1 || !byte_info(emitter->function, operand)->is_volatile;
    if (may_repeat && is_in_place(emitter, operand, result) && !choose(emitter, 2)) {
        point(emitter, REG_H, address_of(emitter, operand));
        note_result(emitter, NOWHERE, result);
        emitter->state.zero = apply(emitter, change, AT_HL) && operand == result ? result : NO_BYTE;
        return;
    }
    const bool is_loaded = is_in_memory(emitter, operand);
    Location reg = REG_A;
    if (!(registers_of(&emitter->state, operand) & ONLY_A) && !choose(emitter, 2))
        reg = lasts(emitter, operand) || is_loaded
                  ? choose_register(emitter, result, BC_AND_DE, 2)
                  : fetch_anywhere(emitter, operand, ALL_REGISTERS);
    else if (registers_of(&emitter->state, operand) & ~ONLY_A && choose(emitter, 2))
        reg = fetch_anywhere(emitter, operand, ALL_REGISTERS & ~ONLY_A);
    fetch(emitter, operand, reg);
    give_up(emitter, 1U << reg);
    deliver(emitter, reg, apply(emitter, change, reg));
}

/* The shorter instruction that does what a sum or a mask does, if there is one. */
static Change as_change(const Step *step, Byte right)
{
    const uint8_t number = right - BYTE_ZERO;
    const uint8_t amount = step->opcode == OP_SUB ? -number : number;
    const uint8_t bits = step->opcode == OP_AND ? ~number : number;
    if (!byte_is_number(right) || step->gives_flags)
        return (Change){.opcode = OP_NONE};
    if ((step->opcode == OP_ADD || step->opcode == OP_SUB) && (uint8_t)(amount + 2) <= 4 && amount)
        return (Change){amount <= 2 ? OP_INC : OP_DEC, 0, amount <= 2 ? amount : 256U - amount};
    if ((step->opcode == OP_AND || step->opcode == OP_OR) && __builtin_popcount(bits) == 1)
        return (Change){step->opcode == OP_AND ? OP_RES : OP_SET, (int16_t)__builtin_ctz(bits), 1};
    return (Change){.opcode = OP_NONE};
}

/* ---- Instructions that work on A ---- */

/* Puts the left operand in A, and returns where the right one is. */
static Location fetch_operands(Emitter *emitter, Byte left, Byte right)
{
    const State *state = &emitter->state;
    const bool is_constant = byte_is_constant(emitter->function, right);
    const uint32_t order = is_in_memory(emitter, right) && left != right ? choose(emitter, 3) : 2;
    Location source = NOWHERE;
    if (order == 1)
        source = route(emitter, address_of(emitter, right), false);
    else if (order == 2 && left != right && !is_constant)
        source = fetch_anywhere(emitter, right,
                                is_in_memory(emitter, left) || is_in_memory(emitter, right)
                                    ? BC_AND_DE
                                    : BC_AND_DE | ONLY_HL);
    fetch_anywhere(emitter, left, ONLY_A);
    if (order == 0)
        return route(emitter, address_of(emitter, right), false);
    if (source != NOWHERE)
        return source;
    return registers_of(state, right) ? fetch_anywhere(emitter, right, ALL_REGISTERS) : IMMEDIATE;
}

static void emit_binary(Emitter *emitter, const Step *step)
{
    const Opcode opcode = step->opcode;
    const bool commutes = opcode != OP_SUB && opcode != OP_SBC && opcode != OP_CP;
    const Byte *operands = step->operands;
    const bool swaps = commutes && operands[LEFT] != operands[RIGHT] &&
                       !byte_is_constant(emitter->function, operands[RIGHT]) && choose(emitter, 2);
    const Byte left = operands[swaps], right = operands[!swaps];
    const Change change = as_change(step, right);
    if (change.opcode && ((change.opcode < OP_RES && change.count == 1) || choose(emitter, 2))) {
        emit_change(emitter, change, left);
        return;
    }
    const Location source = fetch_operands(emitter, left, right);
    if (opcode != OP_CP)
        give_up(emitter, ONLY_A);
    const bool is_tested = opcode == OP_XOR && right == byte_number(UINT8_MAX)
                               ? operate(emitter, OP_CPL, REG_A, NOWHERE, (Address){0})
                               : operate(emitter, opcode, REG_A, source, (Address){.low = right});
    if (opcode != OP_CP)
        deliver(emitter, REG_A, is_tested);
}

static void emit_flip(Emitter *emitter, Byte operand)
{
    fetch(emitter, operand, REG_A);
    give_up(emitter, ONLY_A);
    operate(emitter, OP_RL, REG_A, NOWHERE, (Address){0});
    operate(emitter, OP_CCF, NOWHERE, NOWHERE, (Address){0});
    operate(emitter, OP_RR, REG_A, NOWHERE, (Address){0});
    deliver(emitter, REG_A, false);
}

/* ---- Tests ---- */

static void emit_test(Emitter *emitter, Byte operand)
{
    if (emitter->state.zero == operand)
        return;
    fetch(emitter, operand, REG_A);
    operate(emitter, OP_OR, REG_A, REG_A, (Address){0});
    emitter->state.zero = operand;
}

static void emit_bit_test(Emitter *emitter, const Step *step)
{
    const Byte operand = step->operands[LEFT];
    const bool is_loaded = is_in_memory(emitter, operand);
    const Location place =
        is_loaded && !choose(emitter, 2)
            ? route(emitter, address_of(emitter, operand), false)
            : fetch_anywhere(emitter, operand, is_loaded ? ONLY_A : ALL_REGISTERS);
    operate(emitter, OP_BIT, place, NOWHERE, (Address){.offset = step->number});
}

void emit_calculation(Emitter *emitter, const Step *step)
{
    switch (step->opcode) {
    case OP_ADD ... OP_CP: emit_binary(emitter, step); break;
    case OP_TEST: emit_test(emitter, step->operands[LEFT]); break;
    case OP_BIT: emit_bit_test(emitter, step); break;
    case OP_FLIP: emit_flip(emitter, step->operands[LEFT]); break;
    case OP_CARRY:
        give_up(emitter, ONLY_A);
        deliver(emitter, REG_A, operate(emitter, OP_SBC, REG_A, REG_A, (Address){0}));
        break;
    default: emit_change(emitter, (Change){step->opcode, 0, 1}, step->operands[LEFT]); break;
    }
}

/* ---- Copies ---- */

/* The last load through a pointer may overwrite it. */
static void emit_load(Emitter *emitter, const Step *step)
{
    const Address address = byte_info(emitter->function, step->operands[LEFT])->address;
    const bool takes_a = !choose(emitter, 2);
    if (takes_a)
        vacate(emitter, ONLY_A);
    const Location way = route(emitter, address, takes_a);
    const Locations pointer = emitter->locked;
    release(emitter);
    emitter->locked = endangered(emitter, pointer) ? pointer : 0;
    const Location reg =
        takes_a ? REG_A : choose_register(emitter, step->results[0], BC_AND_DE | ONLY_HL, 2);
    emitter->locked = pointer;
    if (!(pointer >> reg & 1))
        vacate(emitter, 1U << reg);
    emitter->locked = 0;
    overwrite(emitter, 1U << reg);
    emit_with(emitter, OP_LD, reg, way, address);
    note_result(emitter, reg, step->results[0]);
}

void emit_copy(Emitter *emitter, const Step *step)
{
    const Byte source = step->operands[LEFT], result = step->results[0];
    const Address destination = byte_info(emitter->function, result)->address;
    if (byte_is(emitter->function, result, BYTE_MEMORY)) {
        store(emitter, source, destination);
    } else if (byte_is(emitter->function, source, BYTE_MEMORY)) {
        emit_load(emitter, step);
    } else if (choose(emitter, 2)) {
        store(emitter, source, destination);
        note_result(emitter, NOWHERE, result);
    } else {
        const bool is_there = registers_of(&emitter->state, source) && !lasts(emitter, source);
        const Location reg = is_there ? fetch_anywhere(emitter, source, ALL_REGISTERS)
                             : choose(emitter, 2)
                                 ? REG_A
                                 : choose_register(emitter, result, BC_AND_DE | ONLY_HL, 3);
        fetch(emitter, source, reg);
        give_up(emitter, 1U << reg);
        note_result(emitter, reg, result);
    }
}

/* ---- Words ---- */

static void deliver_pair(Emitter *emitter, Location pair, const Step *step)
{
    note_result(emitter, pair + 1, step->results[0]);
    note_result(emitter, pair, step->results[1]);
}

static void take_address(Emitter *emitter, const Step *step, Location pair, Address address)
{
    const bool is_held = holds_pair(&emitter->state, pair, address.low, address.high);
    if (is_held && (lasts(emitter, address.low) || lasts(emitter, address.high)))
        vacate(emitter, pair_places(pair));
    point(emitter, pair, address);
    release(emitter);
    overwrite(emitter, pair_places(pair));
    deliver_pair(emitter, pair, step);
}

void emit_address(Emitter *emitter, const Step *step)
{
    take_address(emitter, step, REG_H, step->address);
}

void emit_word_sum(Emitter *emitter, const Step *step)
{
    const Byte *left = step->operands, *right = left + 2;
    if (byte_is_number(right[0]) && byte_is_number(right[1]) && !choose(emitter, 2)) {
        const int16_t amount = (int16_t)((right[0] - BYTE_ZERO) | (right[1] - BYTE_ZERO) << 8);
        take_address(emitter, step, REG_H - 2 * choose(emitter, 3),
                     (Address){left[0], left[1], amount});
        return;
    }
    const bool doubles = left[0] == right[0] && left[1] == right[1];
    const bool swaps = !doubles && choose(emitter, 2);
    const Byte *sum = swaps ? right : left, *added = swaps ? left : right;
    const Location pair = doubles ? REG_H : REG_D - 2 * choose(emitter, 2);
    fetch_pair(emitter, pair, added[0], added[1]);
    emitter->locked = doubles ? 0 : pair_places(pair);
    fetch_pair(emitter, REG_H, sum[0], sum[1]);
    give_up(emitter, ONLY_HL);
    emit(emitter, OP_ADD_WORD, REG_H, pair);
    deliver_pair(emitter, REG_H, step);
}
