/* The TLCS-900's less common instructions, each written once for every size. */
#include "emulation/cpu/tlcs900_core.h"

enum {
    BLOCK_REPEATS = 1, /* bits of a block instruction's opcode */
    BLOCK_DESCENDS = 2,
};

static uint32_t banked(const Tlcs900 *cpu, uint32_t offset)
{
    return cpu->bank * TLCS900_BANK_SIZE + offset;
}

/* ---- Changes to one operand ---- */

static uint32_t rotate_left(uint64_t value, uint32_t count, uint32_t bits, uint32_t *top)
{
    value = value << count | value >> (bits - count);
    *top = value >> (bits - 1) & 1;
    return (uint32_t)value;
}

ALWAYS_INLINE uint32_t shift(Tlcs900 *cpu, const Instruction *op, uint32_t value, uint32_t size)
{
    const uint32_t count = ((source_of(cpu, op, 1) - 1) & 15) + 1;
    const uint32_t bits = 8 * size;
    const uint64_t with_carry = (uint64_t)(flags_of(cpu) & FLAG_C) << bits | value;
    uint32_t carry = 0;
    tlcs900_spend(cpu, op->source == TLCS900_ZERO ? 0 : count / 4);
    switch (op->operation) {
    case OP_RLC:
        value = rotate_left(value, count % bits, bits, &carry);
        carry = value & 1;
        break;
    case OP_RRC: value = rotate_left(value, -count % bits, bits, &carry); break;
    case OP_RL: value = rotate_left(with_carry, count % (bits + 1), bits + 1, &carry); break;
    case OP_RR:
        value = rotate_left(with_carry, bits + 1 - count % (bits + 1), bits + 1, &carry);
        break;
    case OP_SRA:
        carry = sign_extend(value, size) >> (count - 1) & 1;
        value = (uint32_t)(sign_extend(value, size) >> count);
        break;
    case OP_SRL:
        carry = value >> (count - 1) & 1;
        value >>= count;
        break;
    default: carry = (uint64_t)value << count >> bits & 1; value <<= count;
    }
    return logical(cpu, value, size, carry);
}

static uint32_t change_bit(Tlcs900 *cpu, const Instruction *op, uint32_t value)
{
    const uint32_t bit = 1U << (source_of(cpu, op, 1) & 15);
    const bool set = value & bit;
    const bool carry = flags_of(cpu) & FLAG_C;
    switch (op->operation) {
    case OP_ANDCF: set_flags(cpu, FLAG_C, carry && set); return value;
    case OP_ORCF: set_flags(cpu, FLAG_C, carry || set); return value;
    case OP_XORCF: set_flags(cpu, FLAG_C, carry != set); return value;
    case OP_LDCF: set_flags(cpu, FLAG_C, set); return value;
    case OP_STCF: return carry ? value | bit : value & ~bit;
    case OP_RES: return value & ~bit;
    case OP_SET: return value | bit;
    case OP_CHG: return value ^ bit;
    default: set_flags(cpu, FLAG_Z | FLAG_H | FLAG_N, FLAG_H | (set ? 0 : FLAG_Z));
    }
    return value | bit;
}

static uint32_t adjust_decimal(Tlcs900 *cpu, uint32_t value)
{
    const uint32_t flags = flags_of(cpu);
    const bool carry = flags & FLAG_C || value > 0x99;
    const uint32_t correction = (carry ? 0x60 : 0) | (flags & FLAG_H || value % 16 > 9 ? 6 : 0);
    const uint32_t result = flags & FLAG_N ? value - correction : value + correction;
    return logical(cpu, result, 1, ((value ^ result) & FLAG_H) | (flags & FLAG_N) | carry);
}

static uint32_t mirror(uint32_t value)
{
    uint32_t result = 0;
    for (uint32_t bit = 0; bit < 16; bit++)
        result = result << 1 | (value >> bit & 1);
    return result;
}

/* The operand is the size of the ring less the step. */
static uint32_t step_round(const Instruction *op, uint32_t value)
{
    const uint32_t step = 1U << (op->variant & 3);
    const uint32_t last = op->immediate;
    const uint32_t position = value % (last + step);
    if (op->operation == OP_MINC)
        return position == last ? value - last : value + step;
    return position == 0 ? value + last : value - step;
}

static uint32_t rotate_digits(Tlcs900 *cpu, const Instruction *op, uint32_t value)
{
    const bool left = op->operation == OP_RLD;
    const uint32_t a = tlcs900_get(cpu, op->source, 1);
    const uint32_t new_a = (a & 0xF0) | (left ? value >> 4 : value & 0x0F);
    tlcs900_set(cpu, op->source, logical(cpu, new_a, 1, flags_of(cpu) & FLAG_C), 1);
    return left ? value << 4 | (a & 0x0F) : a << 4 | value >> 4;
}

static uint32_t exchange(Tlcs900 *cpu, const Instruction *op, uint32_t value)
{
    const uint32_t other = tlcs900_get(cpu, op->source, op->size);
    tlcs900_set(cpu, op->source, value, op->size);
    return other;
}

ALWAYS_INLINE uint32_t changed(Tlcs900 *cpu, const Instruction *op, uint32_t value, uint32_t size)
{
    switch (op->operation) {
    case OP_RLC ... OP_SRL: return shift(cpu, op, value, size);
    case OP_ANDCF ... OP_TSET: return change_bit(cpu, op, value);
    case OP_CPL: set_flags(cpu, FLAG_H | FLAG_N, FLAG_H | FLAG_N); return ~value;
    case OP_NEG: return subtract(cpu, 0, value, 0, size);
    case OP_DAA: return adjust_decimal(cpu, value);
    case OP_PAA: return value + (value & 1);
    case OP_MIRR: return mirror(value);
    case OP_MINC ... OP_MDEC: return step_round(op, value);
    case OP_RLD ... OP_RRD: return rotate_digits(cpu, op, value);
    default: return exchange(cpu, op, value);
    }
}

ALWAYS_INLINE void modify_sized(Tlcs900Bus *bus, const Instruction *op, uint32_t size)
{
    Tlcs900 *cpu = bus->cpu;
    const bool in_memory = op->shape == TO_MEMORY;
    const uint32_t address = in_memory ? address_of(cpu, op) : 0;
    const uint32_t value =
        in_memory ? read_memory(bus, address, size) : tlcs900_get(cpu, op->target, size);
    const uint32_t result = changed(cpu, op, value, size);
    if (op->operation == OP_BIT || (op->operation >= OP_ANDCF && op->operation <= OP_LDCF))
        return;
    if (in_memory)
        write_memory(bus, address, result, size);
    else
        tlcs900_set(cpu, op->target, result, size);
}

static void modify(Tlcs900Bus *bus, const Instruction *op)
{
    switch (op->size) {
    case 1: modify_sized(bus, op, 1); break;
    case 2: modify_sized(bus, op, 2); break;
    default: modify_sized(bus, op, 4);
    }
}

static void search_bits(Tlcs900 *cpu, const Instruction *op)
{
    const uint32_t value = source_of(cpu, op, 2);
    set_flags(cpu, FLAG_V, value ? 0 : FLAG_V);
    if (value)
        cpu->registers[op->target] =
            op->operation == OP_BS1F ? __builtin_ctz(value) : 31 - __builtin_clz(value);
}

/* ---- Multiplying and dividing: the target is twice the size of the source ---- */

/* The remainder goes in the upper half, and the quotient in the lower. */
static uint32_t divide(Tlcs900 *cpu, const Instruction *op, uint32_t dividend, uint32_t divisor)
{
    const uint32_t size = op->size;
    const uint32_t mask = size_mask(size);
    if (divisor == 0) {
        set_flags(cpu, FLAG_V, FLAG_V);
        return dividend << 8 * size | (~dividend >> 8 * size & mask);
    }
    const bool with_sign = op->operation == OP_DIVS;
    const int64_t a = with_sign ? sign_extend(dividend, 2 * size) : (int64_t)dividend;
    const int64_t b = with_sign ? sign_extend(divisor, size) : (int64_t)divisor;
    const int64_t quotient = a / b;
    const uint32_t kept = (uint32_t)quotient & mask;
    const bool fits = quotient == (with_sign ? sign_extend(kept, size) : (int64_t)kept);
    set_flags(cpu, FLAG_V, fits ? 0 : FLAG_V);
    return (uint32_t)(a % b) << 8 * size | kept;
}

static void multiply_or_divide(Tlcs900Bus *bus, const Instruction *op)
{
    Tlcs900 *cpu = bus->cpu;
    const uint32_t size = op->size;
    const uint32_t b = op->shape == FROM_MEMORY ? read_memory(bus, address_of(cpu, op), size)
                                                : source_of(cpu, op, size);
    const uint32_t a = tlcs900_get(cpu, op->target, 2 * size);
    const uint32_t result = op->operation == OP_MUL ? (a & size_mask(size)) * b
                            : op->operation == OP_MULS
                                ? (uint32_t)(sign_extend(a, size) * sign_extend(b, size))
                                : divide(cpu, op, a, b);
    tlcs900_set(cpu, op->target, result, 2 * size);
}

static void multiply_and_add(Tlcs900Bus *bus, const Instruction *op)
{
    Tlcs900 *cpu = bus->cpu;
    const uint32_t flags = flags_of(cpu);
    const uint32_t a = read_memory(bus, tlcs900_get(cpu, banked(cpu, TLCS900_XDE), 4), 2);
    const uint32_t b = read_memory(bus, tlcs900_get(cpu, banked(cpu, TLCS900_XHL), 4), 2);
    const uint32_t product = (uint32_t)(sign_extend(a, 2) * sign_extend(b, 2));
    tlcs900_set(cpu, op->target, add(cpu, tlcs900_get(cpu, op->target, 4), product, 0, 4), 4);
    set_flags(cpu, FLAG_H | FLAG_N | FLAG_C, flags);
    step_register(cpu, banked(cpu, TLCS900_XHL), -2U, 4);
}

/* ---- Blocks ---- */

/* Returns whether there is more to do. The destination is in the register before the source's. */
ALWAYS_INLINE bool step_block(Tlcs900Bus *bus, const Instruction *op, uint32_t size)
{
    Tlcs900 *cpu = bus->cpu;
    const uint32_t step = op->variant & BLOCK_DESCENDS ? -size : size;
    const uint32_t value = read_memory(bus, step_register(cpu, op->base, step, 4) - step, size);
    const bool more = step_register(cpu, banked(cpu, TLCS900_XBC), UINT32_MAX, 2);
    if (op->operation == OP_BLOCK_LD) {
        write_memory(bus, step_register(cpu, op->base - 4, step, 4) - step, value, size);
        set_flags(cpu, FLAG_H | FLAG_V | FLAG_N, more * FLAG_V);
        return more;
    }
    const uint32_t carry = flags_of(cpu) & FLAG_C;
    subtract(cpu, source_of(cpu, op, size), value, 0, size);
    set_flags(cpu, FLAG_V | FLAG_C, more * FLAG_V | carry);
    return more && !(flags_of(cpu) & FLAG_Z);
}

/* An instruction in RAM may overwrite itself, so it is fetched again for each step, as it would be
 * after any pause. */
static void run_block(Tlcs900Bus *bus, const Instruction *op)
{
    Tlcs900 *cpu = bus->cpu;
    const uint32_t repeat_clocks = (uint32_t)op->further_clocks << cpu->gear;
    if (cpu->mode == TLCS900_REPEATING)
        cpu->clock -= ((uint32_t)op->clocks << cpu->gear) - repeat_clocks;
    while ((op->size == 1 ? step_block(bus, op, 1) : step_block(bus, op, 2)) &&
           op->variant & BLOCK_REPEATS) {
        if (cpu->clock >= bus->deadline || !in_window(&bus->rom, cpu->pc, op->length)) {
            cpu->mode = TLCS900_REPEATING;
            bus->next_pc = cpu->pc;
            return;
        }
        cpu->clock += repeat_clocks;
    }
    cpu->mode = TLCS900_RUNNING;
}

/* ---- The stack and the status ---- */

static void link_frame(Tlcs900Bus *bus, const Instruction *op)
{
    Tlcs900 *cpu = bus->cpu;
    push(bus, tlcs900_get(cpu, op->target, 4), 4);
    tlcs900_set(cpu, op->target, tlcs900_get(cpu, TLCS900_XSP, 4), 4);
    step_register(cpu, TLCS900_XSP, (uint32_t)sign_extend(op->immediate, 2), 4);
}

static void unlink_frame(Tlcs900Bus *bus, const Instruction *op)
{
    Tlcs900 *cpu = bus->cpu;
    tlcs900_set(cpu, TLCS900_XSP, tlcs900_get(cpu, op->target, 4), 4);
    tlcs900_set(cpu, op->target, pop(bus, 4), 4);
}

/* A lower mask may let an interrupt in, which is for the console to see. */
static void set_mask(Tlcs900Bus *bus, uint32_t mask)
{
    if (mask < bus->cpu->mask)
        bus->deadline = 0;
    bus->loop.disturbed |= mask ^ bus->cpu->mask;
    bus->cpu->mask = mask;
}

static void set_bank(Tlcs900Bus *bus, uint32_t bank)
{
    bus->loop.disturbed |= bank % TLCS900_BANKS ^ bus->cpu->bank;
    bus->cpu->bank = bank % TLCS900_BANKS;
}

static void pop_status(Tlcs900Bus *bus)
{
    const uint32_t status = pop(bus, 2);
    bus->cpu->registers[TLCS900_F] = status;
    set_bank(bus, status >> 8);
    set_mask(bus, status >> 12 & 7);
}

static void go_to(Tlcs900Bus *bus, uint32_t address, ProbeKind kind)
{
    bus->next_pc = address & TLCS900_ADDRESS_MASK;
    if (tlcs900_wants(bus, kind))
        tlcs900_report_arrival(bus, kind);
}

static void software_interrupt(Tlcs900Bus *bus, uint32_t number)
{
    tlcs900_enter(bus, bus->next_pc);
    go_to(bus, read_memory(bus, TLCS900_VECTORS + 4 * number, 4), PROBE_CALL);
}

static void return_from_interrupt(Tlcs900Bus *bus)
{
    pop_status(bus);
    step_register(bus->cpu, TLCS900_INTNEST, UINT32_MAX, 2);
    go_to(bus, pop(bus, 4), PROBE_RETURN);
    tlcs900_resume_loop(bus);
}

static void stop(Tlcs900Bus *bus, Tlcs900Mode mode)
{
    bus->cpu->mode = mode;
    bus->deadline = 0;
}

/* The console's BIOS answers an undefined opcode by switching off. */
static void undefined(Tlcs900Bus *bus)
{
    if (bus->trap(bus))
        return;
    stop(bus, TLCS900_LOCKED);
    bus->next_pc = bus->cpu->pc;
    if (tlcs900_wants(bus, PROBE_FAULT))
        tlcs900_report(bus, &(ProbeEvent){.kind = PROBE_FAULT,
                                          .address = bus->cpu->pc,
                                          .value = FAULT_ILLEGAL_OPCODE});
}

static void copy(Tlcs900Bus *bus, uint32_t to, uint32_t from, uint32_t size)
{
    write_memory(bus, to, read_memory(bus, from, size), size);
}

void tlcs900_execute_rare(Tlcs900Bus *bus, const Instruction *op)
{
    Tlcs900 *cpu = bus->cpu;
    const uint32_t flags = flags_of(cpu);
    switch (op->operation) {
    case OP_MUL ... OP_DIVS: multiply_or_divide(bus, op); break;
    case OP_MULA: multiply_and_add(bus, op); break;
    case OP_BS1F ... OP_BS1B: search_bits(cpu, op); break;
    case OP_COPY_OUT: copy(bus, op->immediate, address_of(cpu, op), op->size); break;
    case OP_COPY_IN: copy(bus, address_of(cpu, op), op->immediate, op->size); break;
    case OP_LINK: link_frame(bus, op); break;
    case OP_UNLK: unlink_frame(bus, op); break;
    case OP_BLOCK_LD ... OP_BLOCK_CP: run_block(bus, op); break;
    case OP_RCF: set_flags(cpu, FLAG_H | FLAG_N | FLAG_C, 0); break;
    case OP_SCF: set_flags(cpu, FLAG_H | FLAG_N | FLAG_C, FLAG_C); break;
    case OP_CCF: set_flags(cpu, FLAG_N | FLAG_C, ~flags & FLAG_C); break;
    case OP_ZCF: set_flags(cpu, FLAG_N | FLAG_C, flags & FLAG_Z ? 0 : FLAG_C); break;
    case OP_PUSH_SR: push(bus, tlcs900_status(cpu), 2); break;
    case OP_POP_SR: pop_status(bus); break;
    case OP_EI: set_mask(bus, op->immediate & 7); break;
    case OP_LDF: set_bank(bus, op->immediate); break;
    case OP_INCF: set_bank(bus, cpu->bank + 1U); break;
    case OP_DECF: set_bank(bus, cpu->bank - 1U); break;
    case OP_HALT: stop(bus, TLCS900_HALTED); break;
    case OP_SWI: software_interrupt(bus, op->immediate); break;
    case OP_RETI: return_from_interrupt(bus); break;
    case OP_UNDEFINED: undefined(bus); break;
    default: modify(bus, op);
    }
}
