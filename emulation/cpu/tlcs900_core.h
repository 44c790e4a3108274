/* What the TLCS-900's instructions are made of: accesses, operands and arithmetic. With a constant
 * size, each of these comes down to a few of the host's instructions. */
#pragma once

#include <glib.h>

#include "emulation/cpu/tlcs900_decode.h"
#include "emulation/vector.h"

typedef Tlcs900Instruction Instruction;

enum {
    FLAG_S = 0x80,
    FLAG_Z = 0x40,
    FLAG_H = 0x10,
    FLAG_V = 0x04,
    FLAG_N = 0x02,
    FLAG_C = 0x01,
};

/* ---- tlcs900_bus.c ---- */

/* These report a call, return or jump to Tlcs900Bus.next_pc. */
void tlcs900_report_arrival(Tlcs900Bus *bus, ProbeKind kind);
void tlcs900_report_jump(Tlcs900Bus *bus);
void tlcs900_skip_idle_turns(Tlcs900Bus *bus);
/* As an interrupt returns. */
void tlcs900_resume_loop(Tlcs900Bus *bus);
/* Stacks `back` and the status, as interrupts do. */
void tlcs900_enter(Tlcs900Bus *bus, uint32_t back);

/* ---- tlcs900_rare.c ---- */

void tlcs900_execute_rare(Tlcs900Bus *bus, const Instruction *op);

/* ---- Memory ---- */

ALWAYS_INLINE bool in_window(const Tlcs900Window *window, uint32_t address, uint32_t size)
{
    return (uint64_t)(address - window->address) + size <= window->size;
}

ALWAYS_INLINE bool is_watched(const Tlcs900Bus *bus, ProbeKind kind, uint32_t address)
{
    return bus->probe->watched[address % PROBE_WATCHED_SIZE] & PROBE_BIT(kind);
}

/* Whether the probe can do without this access. */
ALWAYS_INLINE bool is_unheard(const Tlcs900Bus *bus, ProbeKind kind, uint32_t address,
                              uint32_t size)
{
    if (G_LIKELY(!bus->probe))
        return true;
    address %= PROBE_WATCHED_SIZE;
    return address + size <= PROBE_WATCHED_SIZE &&
           !(tlcs900_load(bus->probe->watched + address, size) & 0x01010101U << kind);
}

ALWAYS_INLINE bool is_narrow(const Tlcs900Bus *bus, uint32_t address)
{
    return address >= bus->narrow_start && address < bus->narrow_end;
}

/* Each word takes a second cycle of the bus. */
ALWAYS_INLINE void wait_for_narrow_read(Tlcs900 *cpu, uint32_t size)
{
    tlcs900_spend(cpu, size / 2 * BUS_STATES);
}

ALWAYS_INLINE uint32_t read_memory(Tlcs900Bus *bus, uint32_t address, uint32_t size)
{
    if (G_LIKELY(is_unheard(bus, PROBE_READ, address, size))) {
        if (G_LIKELY(in_window(&bus->ram, address, size)))
            return tlcs900_load(bus->ram.bytes + (address - bus->ram.address), size);
        if (in_window(&bus->rom, address, size)) {
            wait_for_narrow_read(bus->cpu, size);
            return tlcs900_load(bus->rom.bytes + (address - bus->rom.address), size);
        }
    }
    return tlcs900_read_slowly(bus, address, size);
}

ALWAYS_INLINE uint32_t size_mask(uint32_t size)
{
    return UINT32_MAX >> (32 - 8 * size);
}

/* Storing what is already there leaves a loop idle. */
ALWAYS_INLINE void write_ram(Tlcs900Bus *bus, uint32_t address, uint32_t value, uint32_t size)
{
    uint8_t *bytes = bus->ram.bytes + (address - bus->ram.address);
    bus->loop.disturbed |= tlcs900_load(bytes, size) ^ (value & size_mask(size));
    tlcs900_store(bytes, value, size);
}

ALWAYS_INLINE void write_memory(Tlcs900Bus *bus, uint32_t address, uint32_t value, uint32_t size)
{
    if (G_LIKELY(in_window(&bus->ram, address, size) &&
                 is_unheard(bus, PROBE_WRITE, address, size)))
        write_ram(bus, address, value, size);
    else
        tlcs900_write_slowly(bus, address, value, size);
}

ALWAYS_INLINE uint32_t step_register(Tlcs900 *cpu, uint32_t offset, uint32_t by, uint32_t size)
{
    const uint32_t value = (tlcs900_get(cpu, offset, size) + by) & size_mask(size);
    tlcs900_set(cpu, offset, value, size);
    return value;
}

ALWAYS_INLINE void push(Tlcs900Bus *bus, uint32_t value, uint32_t size)
{
    write_memory(bus, step_register(bus->cpu, TLCS900_XSP, -size, 4), value, size);
}

ALWAYS_INLINE uint32_t pop(Tlcs900Bus *bus, uint32_t size)
{
    const uint32_t value = read_memory(bus, tlcs900_get(bus->cpu, TLCS900_XSP, 4), size);
    step_register(bus->cpu, TLCS900_XSP, size, 4);
    return value;
}

/* ---- Operands ---- */

uint32_t tlcs900_computed_address(Tlcs900 *cpu, const Instruction *op);

/* Call it once for an instruction: it may step a register. */
ALWAYS_INLINE uint32_t address_of(Tlcs900 *cpu, const Instruction *op)
{
    if (G_LIKELY(op->addressing == DISPLACED))
        return tlcs900_get(cpu, op->base, 4) + (uint32_t)op->displacement;
    return tlcs900_computed_address(cpu, op);
}

/* Unless it is in memory. */
ALWAYS_INLINE uint32_t source_of(const Tlcs900 *cpu, const Instruction *op, uint32_t size)
{
    return tlcs900_get(cpu, op->source, size) + op->immediate;
}

ALWAYS_INLINE int32_t sign_extend(uint32_t value, uint32_t size)
{
    return (int32_t)(value << (32 - 8 * size)) >> (32 - 8 * size);
}

/* ---- Flags ---- */

ALWAYS_INLINE uint32_t flags_of(const Tlcs900 *cpu)
{
    return cpu->registers[TLCS900_F];
}

ALWAYS_INLINE void set_flags(Tlcs900 *cpu, uint32_t which, uint32_t flags)
{
    cpu->registers[TLCS900_F] = (flags_of(cpu) & ~which) | (flags & which);
}

ALWAYS_INLINE uint32_t sign_and_zero(uint32_t result, uint32_t size)
{
    return (result >> (8 * size - 8) & FLAG_S) | (result & size_mask(size) ? 0 : FLAG_Z);
}

/* Sets the flags after logic or a shift. A long word has no parity. */
ALWAYS_INLINE uint32_t logical(Tlcs900 *cpu, uint32_t result, uint32_t size, uint32_t others)
{
    const uint32_t even = size < 4 && !__builtin_parity(result & size_mask(size)) ? FLAG_V : 0;
    cpu->registers[TLCS900_F] = sign_and_zero(result, size) | even | others;
    return result;
}

ALWAYS_INLINE uint32_t add(Tlcs900 *cpu, uint32_t a, uint32_t b, uint32_t carry, uint32_t size)
{
    const uint64_t sum = (uint64_t)a + b + carry;
    const uint32_t result = (uint32_t)sum;
    const uint32_t overflow = ((a ^ result) & (b ^ result)) >> (8 * size - 3) & FLAG_V;
    cpu->registers[TLCS900_F] =
        sign_and_zero(result, size) | ((a ^ b ^ result) & FLAG_H) | overflow | sum >> 8 * size;
    return result;
}

ALWAYS_INLINE uint32_t subtract(Tlcs900 *cpu, uint32_t a, uint32_t b, uint32_t carry, uint32_t size)
{
    const uint64_t difference = (uint64_t)a - b - carry;
    const uint32_t result = (uint32_t)difference;
    const uint32_t overflow = ((a ^ b) & (a ^ result)) >> (8 * size - 3) & FLAG_V;
    cpu->registers[TLCS900_F] = sign_and_zero(result, size) | ((a ^ b ^ result) & FLAG_H) |
                                overflow | FLAG_N | difference >> 63;
    return result;
}

/* The eight that are not negations: never, less, less or equal, lower or same, V, S, Z and C. */
ALWAYS_INLINE bool holds(const Tlcs900 *cpu, uint32_t condition)
{
    static const uint16_t tested[8] = {0,      0x100,  0x100 | FLAG_Z, FLAG_C | FLAG_Z,
                                       FLAG_V, FLAG_S, FLAG_Z,         FLAG_C};
    const uint32_t flags = flags_of(cpu);
    const uint32_t less = (flags << 1 ^ flags << 6) & 0x100;
    return ((flags | less) & tested[condition & 7] ? 1 : 0) != condition >> 3;
}
