/* The TLCS-900's main loop and its common instructions. Each instruction is decoded once and kept
 * with its bytes, against which it is checked before it runs, so nothing has to be forgotten when
 * code changes. */
#include <string.h>

#include "emulation/cpu/tlcs900_core.h"

enum {
    CACHE_SIZE = 1 << 15,
    CACHE_BANK_STRIDE = CACHE_SIZE / TLCS900_BANKS,
};

Tlcs900Instruction *tlcs900_new_cache(void)
{
    return g_new0(Instruction, CACHE_SIZE);
}

uint32_t tlcs900_computed_address(Tlcs900 *cpu, const Instruction *op)
{
    const uint32_t base = tlcs900_get(cpu, op->base, 4);
    const uint32_t displacement = (uint32_t)op->displacement;
    switch (op->addressing) {
    case INDEXED_BY_BYTE: return base + (uint32_t)sign_extend(tlcs900_get(cpu, op->index, 1), 1);
    case INDEXED_BY_WORD: return base + (uint32_t)sign_extend(tlcs900_get(cpu, op->index, 2), 2);
    case PRE_DECREMENT: return step_register(cpu, op->base, -displacement, 4);
    case POST_INCREMENT: tlcs900_set(cpu, op->base, base + displacement, 4); return base;
    default: return cpu->pc + displacement;
    }
}

/* ---- Loads and arithmetic ---- */

ALWAYS_INLINE uint32_t calculate(Tlcs900 *cpu, Tlcs900Operation operation, uint32_t a, uint32_t b,
                                 uint32_t size)
{
    const uint32_t carry = flags_of(cpu) & FLAG_C;
    switch (operation) {
    case OP_ADD: return add(cpu, a, b, 0, size);
    case OP_ADC: return add(cpu, a, b, carry, size);
    case OP_SUB:
    case OP_CP: return subtract(cpu, a, b, 0, size);
    case OP_SBC: return subtract(cpu, a, b, carry, size);
    case OP_AND: return logical(cpu, a & b, size, FLAG_H);
    case OP_XOR: return logical(cpu, a ^ b, size, 0);
    case OP_OR: return logical(cpu, a | b, size, 0);
    case OP_INC:
    case OP_DEC:
        a = operation == OP_INC ? add(cpu, a, b, 0, size) : subtract(cpu, a, b, 0, size);
        set_flags(cpu, FLAG_C, carry);
        return a;
    case OP_STEP: return a + b;
    default: return b;
    }
}

ALWAYS_INLINE void common(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op,
                          Tlcs900Operation operation, uint32_t size, Tlcs900Shape shape)
{
    const uint32_t address = shape == NO_MEMORY ? 0 : address_of(cpu, op);
    const uint32_t source = operation == OP_POP    ? pop(bus, size)
                            : shape == FROM_MEMORY ? read_memory(bus, address, size)
                                                   : source_of(cpu, op, size);
    if (operation == OP_PUSH) {
        push(bus, source, size);
        return;
    }
    const uint32_t target = operation == OP_LD || operation == OP_POP ? 0
                            : shape == TO_MEMORY ? read_memory(bus, address, size)
                                                 : tlcs900_get(cpu, op->target, size);
    const uint32_t result = calculate(cpu, operation, target, source, size);
    if (operation == OP_CP)
        return;
    if (shape == TO_MEMORY)
        write_memory(bus, address, result, size);
    else
        tlcs900_set(cpu, op->target, result, size);
}

ALWAYS_INLINE void extend(Tlcs900 *cpu, const Instruction *op, bool with_sign)
{
    const uint32_t half = op->size / 2;
    const uint32_t value = tlcs900_get(cpu, op->target, half);
    tlcs900_set(cpu, op->target, with_sign ? (uint32_t)sign_extend(value, half) : value, op->size);
}

/* ---- Control ---- */

ALWAYS_INLINE void go(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op, uint32_t address)
{
    cpu->clock += (uint32_t)op->further_clocks << cpu->gear;
    bus->next_pc = address & TLCS900_ADDRESS_MASK;
}

/* Only a loop that comes round twice running with nothing written is worth a closer look. */
ALWAYS_INLINE void look_for_idle_loop(Tlcs900Bus *bus)
{
    Tlcs900Loop *loop = &bus->loop;
    if (loop->head == bus->next_pc && !loop->disturbed) {
        tlcs900_skip_idle_turns(bus);
        return;
    }
    loop->head = bus->next_pc;
    loop->disturbed = 0;
    loop->noted = loop->idle = false;
}

ALWAYS_INLINE void jump(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op, uint32_t address,
                        bool indirect)
{
    if (!holds(cpu, op->variant))
        return;
    go(bus, cpu, op, address);
    if (bus->probe &&
        (is_watched(bus, PROBE_JUMP, address) || (indirect && tlcs900_wants(bus, PROBE_JUMP))))
        tlcs900_report_jump(bus);
    if (bus->next_pc <= cpu->pc)
        look_for_idle_loop(bus);
}

ALWAYS_INLINE void call(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op)
{
    const uint32_t address = address_of(cpu, op);
    if (!holds(cpu, op->variant))
        return;
    push(bus, bus->next_pc, 4);
    go(bus, cpu, op, address);
    if (tlcs900_wants(bus, PROBE_CALL))
        tlcs900_report_arrival(bus, PROBE_CALL);
}

ALWAYS_INLINE void leave(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op)
{
    if (!holds(cpu, op->variant))
        return;
    go(bus, cpu, op, pop(bus, 4));
    step_register(cpu, TLCS900_XSP, (uint32_t)sign_extend(op->immediate, 2), 4);
    if (tlcs900_wants(bus, PROBE_RETURN))
        tlcs900_report_arrival(bus, PROBE_RETURN);
}

ALWAYS_INLINE void count_down(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op)
{
    if (step_register(cpu, op->target, UINT32_MAX, op->size))
        go(bus, cpu, op, cpu->pc + (uint32_t)op->displacement);
}

/* ---- The loop ---- */

// clang-format off
#define FORM(operation, size, shape) \
    case COMMON_FORM(operation, size, shape): common(bus, cpu, op, operation, size, shape); break;
#define SIZES(operation, shape) \
    FORM(operation, 1, shape) FORM(operation, 2, shape) FORM(operation, 4, shape)
#define ALL(operation) \
    SIZES(operation, NO_MEMORY) SIZES(operation, FROM_MEMORY) SIZES(operation, TO_MEMORY)

// NOLINTNEXTLINE(readability-function-size): it is a table, with a line for each group of forms
ALWAYS_INLINE void execute(Tlcs900Bus *bus, Tlcs900 *cpu, const Instruction *op)
{
    switch (op->form) {
    ALL(OP_LD) ALL(OP_ADD) ALL(OP_ADC) ALL(OP_SUB) ALL(OP_SBC)
    ALL(OP_AND) ALL(OP_XOR) ALL(OP_OR) ALL(OP_CP)
    FORM(OP_INC, 1, NO_MEMORY) FORM(OP_INC, 1, TO_MEMORY) FORM(OP_INC, 2, TO_MEMORY)
    FORM(OP_DEC, 1, NO_MEMORY) FORM(OP_DEC, 1, TO_MEMORY) FORM(OP_DEC, 2, TO_MEMORY)
    FORM(OP_STEP, 2, NO_MEMORY) FORM(OP_STEP, 4, NO_MEMORY)
    SIZES(OP_PUSH, NO_MEMORY) FORM(OP_PUSH, 1, FROM_MEMORY) FORM(OP_PUSH, 2, FROM_MEMORY)
    SIZES(OP_POP, NO_MEMORY) FORM(OP_POP, 1, TO_MEMORY) FORM(OP_POP, 2, TO_MEMORY)
    case OTHER_FORM(OP_JR): jump(bus, cpu, op, cpu->pc + (uint32_t)op->displacement, false); break;
    case OTHER_FORM(OP_JP): jump(bus, cpu, op, address_of(cpu, op), op->base != TLCS900_ZERO); break;
    case OTHER_FORM(OP_CALL): call(bus, cpu, op); break;
    case OTHER_FORM(OP_RET): leave(bus, cpu, op); break;
    case OTHER_FORM(OP_DJNZ): count_down(bus, cpu, op); break;
    case OTHER_FORM(OP_LDA): tlcs900_set(cpu, op->target, address_of(cpu, op), op->size); break;
    case OTHER_FORM(OP_EXTZ): extend(cpu, op, false); break;
    case OTHER_FORM(OP_EXTS): extend(cpu, op, true); break;
    case OTHER_FORM(OP_SCC): tlcs900_set(cpu, op->target, holds(cpu, op->variant), op->size); break;
    case OTHER_FORM(OP_NOP): break;
    default: tlcs900_execute_rare(bus, op);
    }
}
// clang-format on

static uint64_t fetch_slowly(Tlcs900Bus *bus, uint32_t pc)
{
    uint64_t bytes = 0;
    if (in_window(&bus->ram, pc, sizeof bytes)) {
        memcpy(&bytes, bus->ram.bytes + (pc - bus->ram.address), sizeof bytes);
        return bytes;
    }
    for (uint32_t i = sizeof bytes; i-- > 0;)
        bytes = bytes << 8 | bus->fetch(bus, (pc + i) & TLCS900_ADDRESS_MASK);
    return bytes;
}

ALWAYS_INLINE const Instruction *fetch(Tlcs900Bus *bus, const Tlcs900 *cpu, uint32_t pc)
{
    uint64_t bytes;
    uint32_t context = CONTEXT_VALID | CONTEXT_NARROW | cpu->bank;
    if (G_LIKELY(in_window(&bus->rom, pc, sizeof bytes))) {
        memcpy(&bytes, bus->rom.bytes + (pc - bus->rom.address), sizeof bytes);
    } else {
        bytes = fetch_slowly(bus, pc);
        context ^= is_narrow(bus, pc) ? 0 : CONTEXT_NARROW;
    }
    Instruction *op = &bus->decoded[(pc + cpu->bank * CACHE_BANK_STRIDE) % CACHE_SIZE];
    if (G_UNLIKELY((bytes << op->unused_bits | context) != op->key))
        tlcs900_decode(op, bytes, context);
    return op;
}

/* Tells the probe of the next instruction. Returns false if it is not to be run yet. */
ALWAYS_INLINE bool announce(Tlcs900Bus *bus, uint32_t pc)
{
    if (G_LIKELY(!bus->probe || !is_watched(bus, PROBE_EXECUTE, pc)) ||
        bus->cpu->mode != TLCS900_RUNNING)
        return true;
    tlcs900_announce(bus);
    return !bus->stop_asked;
}

void tlcs900_run(Tlcs900Bus *bus)
{
    Tlcs900 *cpu = bus->cpu;
    uint32_t pc = cpu->pc;
    bus->loop.singular = true;
    do {
        const Instruction *op = fetch(bus, cpu, pc);
        bus->next_pc = pc + op->length;
        cpu->clock += (uint32_t)op->clocks << cpu->gear;
        execute(bus, cpu, op);
        cpu->pc = pc = bus->next_pc;
    } while (G_LIKELY(cpu->clock < bus->deadline) && announce(bus, pc));
}
