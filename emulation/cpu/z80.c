/* The Z80's main loop and its unprefixed instructions. */
#include <string.h>

#include "emulation/cpu/z80_core.h"

enum {
    PREFIX_IX = 0xDD,
    PREFIX_IY = 0xFD,
    NMI_HANDLER = 0x66,
    IRQ_HANDLER = 0x38,
    HALT_CYCLES = 4,
    LONGEST_WATCH = 64, /* backward jumps, after which another is taken for the loop's head */
};

// clang-format off
/* Without what a taken branch or an index adds. */
static const uint8_t cycles[256] = {
    4, 10,  7,  6,  4,  4,  7,  4,  4, 11,  7,  6,  4,  4, 7,  4,
    8, 10,  7,  6,  4,  4,  7,  4,  7, 11,  7,  6,  4,  4, 7,  4,
    7, 10, 16,  6,  4,  4,  7,  4,  7, 11, 16,  6,  4,  4, 7,  4,
    7, 10, 13,  6, 11, 11, 10,  4,  7, 11, 13,  6,  4,  4, 7,  4,
#define ROW 4, 4, 4, 4, 4, 4, 7, 4
    ROW, ROW, ROW, ROW, ROW, ROW, 7, 7, 7, 7, 7, 7, 4, 7, ROW,
    ROW, ROW, ROW, ROW, ROW, ROW, ROW, ROW,
    5, 10, 10, 10, 10, 11,  7, 11,  5, 10, 10,  4, 10, 10, 7, 11,
    5, 10, 10, 11, 10, 11,  7, 11,  5,  4, 10, 11, 10,  4, 7, 11,
    5, 10, 10, 19, 10, 11,  7, 11,  5,  4, 10,  4, 10,  4, 7, 11,
    5, 10, 10,  4, 10, 11,  7, 11,  5,  6, 10,  4, 10,  4, 7, 11,
};
// clang-format on

/* ---- Operands. `hl` is the pair that stands for HL: itself, IX or IY ---- */

ALWAYS_INLINE uint16_t operand_address(Core *core, uint32_t hl)
{
    if (hl == Z80_H)
        return get_pair(core, hl);
    core->cycles += 8;
    return get_pair(core, hl) + (int8_t)fetch(core);
}

ALWAYS_INLINE uint8_t *operand_register(const Core *core, uint32_t operand, uint32_t hl)
{
    return &core->r[operand / 2 == Z80_H / 2 ? hl + operand % 2 : operand];
}

ALWAYS_INLINE uint8_t get(Core *core, uint32_t operand, uint32_t hl)
{
    return operand == AT_HL ? load(core, operand_address(core, hl))
                            : *operand_register(core, operand, hl);
}

/* Beside an indexed address, H and L are themselves. */
ALWAYS_INLINE void move(Core *core, uint32_t to, uint32_t from, uint32_t hl)
{
    if (to == AT_HL)
        store(core, operand_address(core, hl), core->r[from]);
    else
        *operand_register(core, to, from == AT_HL ? Z80_H : hl) = get(core, from, hl);
}

ALWAYS_INLINE void move_immediate(Core *core, uint32_t to, uint32_t hl)
{
    if (to != AT_HL) {
        *operand_register(core, to, hl) = fetch(core);
        return;
    }
    const uint16_t address = operand_address(core, hl);
    core->cycles -= hl == Z80_H ? 0 : 3;
    store(core, address, fetch(core));
}

static void exchange(Core *core, uint32_t first, uint32_t second, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t value = core->r[first + i];
        core->r[first + i] = core->r[second + i];
        core->r[second + i] = value;
    }
}

static void exchange_with_stack(Core *core, uint32_t hl)
{
    const uint16_t value = pop(core);
    push(core, get_pair(core, hl));
    set_pair(core, hl, value);
}

/* ---- Arithmetic ---- */

/* Both in the order of their opcodes. */
// clang-format off
typedef enum Arithmetic { ADD, ADC, SUB, SBC, AND, XOR, OR, CP } Arithmetic;
typedef enum Change { RLCA, RRCA, RLA, RRA, DAA, CPL, SCF, CCF } Change;
// clang-format on

ALWAYS_INLINE void calculate(Core *core, Arithmetic kind, uint8_t value)
{
    uint8_t *a = &core->r[Z80_A];
    switch (kind) {
    case ADD: *a = add(core, *a, value, 0); break;
    case ADC: *a = add(core, *a, value, carry_of(core)); break;
    case SUB: *a = subtract(core, *a, value, 0); break;
    case SBC: *a = subtract(core, *a, value, carry_of(core)); break;
    case AND: *a = logical(core, *a & value, FLAG_H); break;
    case XOR: *a = logical(core, *a ^ value, 0); break;
    case OR: *a = logical(core, *a | value, 0); break;
    default: subtract(core, *a, value, 0); set_flags(core, (uint8_t)~FLAGS_COPIED, value);
    }
}

ALWAYS_INLINE void count(Core *core, uint32_t operand, uint32_t hl, bool up)
{
    const uint8_t carry = carry_of(core);
    const uint16_t address = operand == AT_HL ? operand_address(core, hl) : 0;
    const uint8_t value = operand == AT_HL ? load(core, address) : get(core, operand, hl);
    const uint8_t result = up ? add(core, value, 1, 0) : subtract(core, value, 1, 0);
    set_flags(core, (uint8_t)~FLAG_C, carry);
    if (operand == AT_HL)
        store(core, address, result);
    else
        *operand_register(core, operand, hl) = result;
}

static void add_pair(Core *core, uint32_t hl, uint32_t value)
{
    const uint32_t before = get_pair(core, hl);
    const uint32_t sum = before + value;
    set_pair(core, hl, sum);
    set_flags(core, FLAGS_SZV,
              (sum >> 8 & FLAGS_COPIED) | ((before ^ value ^ sum) >> 8 & FLAG_H) | sum >> 16);
}

static void change_accumulator(Core *core, Change kind)
{
    const uint8_t flags = core->r[Z80_F];
    const uint8_t before = core->r[Z80_A];
    uint8_t *a = &core->r[Z80_A];
    if (kind <= RRA) {
        *a = shift(core, kind, before);
        set_flags(core, (uint8_t)~FLAGS_SZV, flags);
    } else if (kind == DAA) {
        const bool carry = flags & FLAG_C || before > 0x99;
        const int32_t correction = (carry ? 0x60 : 0) | (flags & FLAG_H || before % 16 > 9 ? 6 : 0);
        *a += flags & FLAG_N ? -correction : correction;
        logical(core, *a, ((before ^ *a) & FLAG_H) | (flags & FLAG_N) | carry);
    } else if (kind == CPL) {
        *a = ~before;
        set_flags(core, FLAGS_SZV | FLAG_C, (*a & FLAGS_COPIED) | FLAG_H | FLAG_N);
    } else {
        const bool clears = kind == CCF && flags & FLAG_C;
        set_flags(core, FLAGS_SZV, (before & FLAGS_COPIED) | (clears ? FLAG_H : FLAG_C));
    }
}

/* ---- Control ---- */

ALWAYS_INLINE bool holds(const Core *core, uint32_t condition)
{
    static const uint8_t tested[] = {FLAG_Z, FLAG_C, FLAG_V, FLAG_S};
    return ((core->r[Z80_F] & tested[condition / 2]) != 0) == condition % 2;
}

ALWAYS_INLINE void jump_relative(Core *core, bool taken)
{
    const int8_t distance = (int8_t)fetch(core);
    core->cpu->pc += taken ? distance : 0;
    core->cycles += taken ? 5 : 0;
}

ALWAYS_INLINE void jump(Core *core, bool taken)
{
    const uint16_t address = fetch_word(core);
    if (taken)
        core->cpu->pc = address;
}

ALWAYS_INLINE void enter(Core *core, uint16_t address)
{
    push(core, core->cpu->pc);
    core->cpu->pc = address;
}

ALWAYS_INLINE void call(Core *core, bool taken)
{
    const uint16_t address = fetch_word(core);
    if (taken) {
        enter(core, address);
        core->cycles += 7;
    }
}

ALWAYS_INLINE void leave_if(Core *core, bool taken)
{
    if (taken) {
        core->cpu->pc = pop(core);
        core->cycles += 6;
    }
}

ALWAYS_INLINE uint8_t fetch_opcode(Core *core)
{
    core->cpu->refresh++;
    return fetch(core);
}

static void execute_bits(Core *core, uint32_t hl)
{
    const uint16_t address = operand_address(core, hl);
    core->cycles -= hl == Z80_H ? 0 : 4;
    z80_execute_bits(core, hl == Z80_H ? fetch_opcode(core) : fetch(core), address, hl != Z80_H);
}

/* ---- The table ---- */

// clang-format off
#define FOUR(first, step) case (first): case (first) + (step): case (first) + 2 * (step): case (first) + 3 * (step)
#define EIGHT(first) FOUR(first, 8): FOUR((first) + 32, 8)

/* Returns the index register if the opcode is a prefix, or else 0. */
// NOLINTNEXTLINE(readability-function-size): it is a table, with a line for each group of opcodes
ALWAYS_INLINE uint32_t execute(Core *core, uint8_t opcode, uint32_t hl)
{
    uint8_t *r = core->r;
    const uint32_t n = opcode >> 3 & 7;
    core->cycles += cycles[opcode];
    switch (opcode) {
    case 0x40 ... 0x75: case 0x77 ... 0x7F: move(core, n, opcode & 7, hl); break;
    EIGHT(0x06): move_immediate(core, n, hl); break;
    case 0x02: case 0x12: store(core, get_pair(core, n), r[Z80_A]); break;
    case 0x0A: case 0x1A: r[Z80_A] = load(core, get_pair(core, n - 1)); break;
    case 0x32: store(core, fetch_word(core), r[Z80_A]); break;
    case 0x3A: r[Z80_A] = load(core, fetch_word(core)); break;
    case 0xD3: output(core, fetch(core), r[Z80_A]); break;
    case 0xDB: fetch(core); r[Z80_A] = OPEN_BUS; break;

    FOUR(0x01, 16): set_pair(core, pair_of(opcode, hl), fetch_word(core)); break;
    case 0x22: store_word(core, fetch_word(core), get_pair(core, hl)); break;
    case 0x2A: set_pair(core, hl, load_word(core, fetch_word(core))); break;
    case 0xF9: set_pair(core, Z80_SPH, get_pair(core, hl)); break;
    case 0xC1: case 0xD1: case 0xE1: set_pair(core, pair_of(opcode, hl), pop(core)); break;
    case 0xC5: case 0xD5: case 0xE5: push(core, get_pair(core, pair_of(opcode, hl))); break;
    case 0xF1: set_pair(core, Z80_F, __builtin_bswap16(pop(core))); break;
    case 0xF5: push(core, r[Z80_A] << 8 | r[Z80_F]); break;
    case 0x08: exchange(core, Z80_F, Z80_OTHER + Z80_F, 2); break;
    case 0xD9: exchange(core, Z80_B, Z80_OTHER + Z80_B, 6); break;
    case 0xEB: exchange(core, Z80_D, Z80_H, 2); break;
    case 0xE3: exchange_with_stack(core, hl); break;

    case 0x80 ... 0xBF: calculate(core, n, get(core, opcode & 7, hl)); break;
    EIGHT(0xC6): calculate(core, n, fetch(core)); break;
    EIGHT(0x04): count(core, n, hl, true); break;
    EIGHT(0x05): count(core, n, hl, false); break;
    EIGHT(0x07): change_accumulator(core, n); break;
    FOUR(0x03, 16): step_pair(core, pair_of(opcode, hl), 1); break;
    FOUR(0x0B, 16): step_pair(core, pair_of(opcode, hl), -1); break;
    FOUR(0x09, 16): add_pair(core, hl, get_pair(core, pair_of(opcode, hl))); break;

    case 0x10: jump_relative(core, --r[Z80_B]); break;
    case 0x18: jump_relative(core, true); break;
    FOUR(0x20, 8): jump_relative(core, holds(core, n & 3)); break;
    case 0xC3: jump(core, true); break;
    EIGHT(0xC2): jump(core, holds(core, n)); break;
    case 0xE9: core->cpu->pc = get_pair(core, hl); break;
    case 0xCD: call(core, true); break;
    EIGHT(0xC4): call(core, holds(core, n)); break;
    EIGHT(0xC7): enter(core, 8 * n); break;
    case 0xC9: core->cpu->pc = pop(core); break;
    EIGHT(0xC0): leave_if(core, holds(core, n)); break;
    case 0xF3: r[Z80_IFF1] = r[Z80_IFF2] = false; break;
    case 0xFB: r[Z80_IFF1] = r[Z80_IFF2] = true; core->cpu->after_ei = true; break;
    case 0x76: core->cpu->halted = true; break;

    case 0xCB: execute_bits(core, hl); break;
    case 0xED: z80_execute_extended(core, fetch_opcode(core)); break;
    case PREFIX_IX: return Z80_IXH;
    case PREFIX_IY: return Z80_IYH;
    default: break;
    }
    return 0;
}
// clang-format on

/* A prefix that is followed by another does nothing. */
static void execute_indexed(Core *core, uint32_t index)
{
    const uint8_t next = load(core, core->cpu->pc);
    if (next != PREFIX_IX && next != PREFIX_IY)
        execute(core, fetch_opcode(core), index);
}

/* ---- The loop ---- */

static void interrupt(Core *core)
{
    Z80 *cpu = core->cpu;
    uint8_t *r = core->r;
    const bool vectored = !cpu->nmi && r[Z80_MODE] == 2;
    enter(core, cpu->nmi    ? NMI_HANDLER
                : !vectored ? IRQ_HANDLER
                            : load_word(core, r[Z80_I] << 8 | OPEN_BUS));
    core->cycles = cpu->nmi ? 11 : vectored ? 19 : 13;
    core->disturbed = true;
    r[Z80_IFF2] &= cpu->nmi;
    r[Z80_IFF1] = cpu->nmi = cpu->halted = false;
    cpu->refresh++;
}

static void wait_halted(Z80 *cpu, uint64_t clock)
{
    const uint64_t turns = (clock - cpu->clock + HALT_CYCLES - 1) / HALT_CYCLES;
    cpu->clock += turns * HALT_CYCLES;
    cpu->refresh += turns;
}

typedef struct Watch {
    Z80 then;
    uint32_t jumps_left;
} Watch;

/* Called after each backward jump. If the processor is back in a state that it was in, with
 * memory as it was, it can only go round the same way until the run ends. */
ALWAYS_INLINE void skip_idle_turns(Core *core, Watch *watch, uint64_t clock)
{
    Z80 *cpu = core->cpu;
    const Z80 *then = &watch->then;
    if (core->disturbed) {
        core->disturbed = false;
        watch->jumps_left = 0;
    } else if (watch->jumps_left-- == 0) {
        *watch = (Watch){*cpu, LONGEST_WATCH};
    } else if (cpu->pc == then->pc && cpu->clock < clock &&
               memcmp(cpu->r, then->r, sizeof cpu->r) == 0) {
        const uint64_t turn = cpu->clock - then->clock;
        const uint64_t turns = (clock - cpu->clock) / turn;
        cpu->refresh += turns * (uint8_t)(cpu->refresh - then->refresh);
        cpu->clock += turns * turn;
        watch->jumps_left = 0;
    }
}

void z80_run(Z80Bus *bus, uint64_t clock)
{
    Z80 *cpu = bus->cpu;
    Core core = {bus, cpu, cpu->r, 0, false};
    Watch watch = {.jumps_left = 0};
    while (cpu->clock < clock) {
        const uint16_t pc = cpu->pc;
        core.cycles = 0;
        if (G_UNLIKELY(cpu->nmi || (cpu->irq && cpu->r[Z80_IFF1] && !cpu->after_ei))) {
            interrupt(&core);
        } else if (G_UNLIKELY(cpu->halted)) {
            wait_halted(cpu, clock);
        } else {
            cpu->after_ei = false;
            const uint32_t index = execute(&core, fetch_opcode(&core), Z80_H);
            if (index)
                execute_indexed(&core, index);
        }
        cpu->clock += core.cycles;
        if (cpu->pc <= pc && !cpu->halted)
            skip_idle_turns(&core, &watch, clock);
    }
}

void z80_reset(Z80 *cpu)
{
    *cpu = (Z80){.clock = cpu->clock};
    cpu->r[Z80_A] = cpu->r[Z80_F] = cpu->r[Z80_SPH] = cpu->r[Z80_SPL] = 0xFF;
}
