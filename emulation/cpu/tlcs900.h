/* Toshiba's TLCS-900/H, the Neo Geo Pocket's processor. It runs until a deadline and reaches plain
 * memory directly, so the rest of the console hears only of accesses that concern it.
 *
 * An instruction's accesses take place at the clock at which it ends. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "emulation/probe.h"

enum {
    TLCS900_ADDRESS_MASK = 0xFFFFFF,
    TLCS900_BANKS = 4,
    TLCS900_BANK_SIZE = 16,
    TLCS900_ALL_MASKED = 7,
    TLCS900_VECTORS = 0xFFFF00,
    TLCS900_STATE_CLOCKS = 2, /* the manual counts time in states */
};

/* Offsets in Tlcs900.registers. The first four are within a bank. */
enum {
    TLCS900_XWA = 0,
    TLCS900_XBC = 4,
    TLCS900_XDE = 8,
    TLCS900_XHL = 12,
    TLCS900_XIX = TLCS900_BANKS * TLCS900_BANK_SIZE,
    TLCS900_XSP = TLCS900_XIX + 12,
    TLCS900_CONTROL = TLCS900_XSP + 4, /* those that LDC reaches */
    TLCS900_DMAS = TLCS900_CONTROL,    /* four bytes a channel, like the next three */
    TLCS900_DMAD = TLCS900_CONTROL + 0x10,
    TLCS900_DMAC = TLCS900_CONTROL + 0x20,
    TLCS900_DMAM = TLCS900_CONTROL + 0x22,
    TLCS900_INTNEST = TLCS900_CONTROL + 0x3C,
    TLCS900_ZERO = TLCS900_CONTROL + 0x40, /* stands in where an operand has no register */
    TLCS900_SPARE = TLCS900_ZERO + 4,      /* and this for a code that names none */
    TLCS900_F = TLCS900_SPARE + 4,
    TLCS900_OTHER_F,
    TLCS900_REGISTERS = 160,
};

typedef enum Tlcs900Mode {
    TLCS900_RUNNING,
    TLCS900_REPEATING, /* within a block instruction, which an interrupt can break into */
    TLCS900_HALTED,
    TLCS900_LOCKED, /* for good */
} Tlcs900Mode;

typedef struct Tlcs900 {
    uint8_t registers[TLCS900_REGISTERS];
    uint64_t clock;
    uint32_t pc;
    uint8_t bank;
    uint8_t mask; /* the lowest level of interrupt that is taken */
    uint8_t mode; /* a Tlcs900Mode */
    uint8_t gear; /* the processor's own clock is slower by this power of two */
} Tlcs900;

/* The last backward jump, against which the next is compared to find idle loops. Which turns are
 * idle depends only on the program. How the run is cut up, and what the probe watches, decide no
 * more than whether they can be skipped. */
typedef struct Tlcs900Loop {
    uint32_t head;
    uint32_t disturbed;  /* the program has changed something since then */
    bool singular;       /* this turn was reported on or broken into, so is no model for others */
    bool noted;          /* the rest is filled in */
    bool idle;           /* an earlier turn of this loop changed nothing */
    uint32_t broken_off; /* the head of an idle loop that an interrupt is to return to, or 0 */
    uint32_t turn;       /* the clocks that the latest idle turn took */
    uint64_t clock;
    uint64_t stable_until; /* everything read since then keeps its value before this clock */
    uint8_t registers[TLCS900_REGISTERS];
} Tlcs900Loop;

/* Plain memory. */
typedef struct Tlcs900Window {
    uint8_t *bytes;
    uint32_t address, size;
} Tlcs900Window;

typedef struct Tlcs900Instruction Tlcs900Instruction;

/* All that the processor is wired to. None of it belongs in a snapshot. */
typedef struct Tlcs900Bus Tlcs900Bus;
struct Tlcs900Bus {
    Tlcs900 *cpu;
    Tlcs900Window ram, rom;
    /* For `size` bytes anywhere else. A value that can change by itself must be declared with
     * tlcs900_stable_until(), and a write that matters must set Tlcs900Loop.disturbed. */
    uint32_t (*read)(Tlcs900Bus *bus, uint32_t address, uint32_t size);
    void (*write)(Tlcs900Bus *bus, uint32_t address, uint32_t value, uint32_t size);
    uint8_t (*fetch)(Tlcs900Bus *bus, uint32_t address);
    Place (*locate)(const Tlcs900Bus *bus, uint32_t address);
    /* Offered each undefined opcode. Returns true if the console has given it a meaning. */
    bool (*trap)(Tlcs900Bus *bus);
    uint32_t narrow_start, narrow_end; /* addresses with an 8-bit bus, such as all of `rom` */

    uint64_t deadline; /* `write` may bring it forward */
    uint32_t next_pc;
    Tlcs900Instruction *decoded;
    Tlcs900Loop loop;

    Probe *probe;
    bool stop_asked;
    uint64_t announced; /* the clock of an instruction already reported as PROBE_EXECUTE */
};

/* `size` is 1, 2 or 4 bytes, here and below. */
static inline uint32_t tlcs900_load(const uint8_t *bytes, uint32_t size)
{
    uint16_t word;
    uint32_t whole;
    switch (size) {
    case 1: return *bytes;
    case 2: __builtin_memcpy(&word, bytes, sizeof word); return word;
    default: __builtin_memcpy(&whole, bytes, sizeof whole); return whole;
    }
}

static inline void tlcs900_store(uint8_t *bytes, uint32_t value, uint32_t size)
{
    const uint16_t word = value;
    switch (size) {
    case 1: *bytes = value; break;
    case 2: __builtin_memcpy(bytes, &word, sizeof word); break;
    default: __builtin_memcpy(bytes, &value, sizeof value);
    }
}

static inline uint32_t tlcs900_get(const Tlcs900 *cpu, uint32_t offset, uint32_t size)
{
    return tlcs900_load(cpu->registers + offset, size);
}

static inline void tlcs900_set(Tlcs900 *cpu, uint32_t offset, uint32_t value, uint32_t size)
{
    tlcs900_store(cpu->registers + offset, value, size);
}

/* The offset of register 0 (XWA) to 7 (XSP), with that bank in use. */
static inline uint32_t tlcs900_general(uint32_t bank, uint32_t number)
{
    return 4 * (number & 3) + (number & 4 ? TLCS900_XIX : bank * TLCS900_BANK_SIZE);
}

static inline uint16_t tlcs900_status(const Tlcs900 *cpu)
{
    return 0x8800 | cpu->mask << 12 | cpu->bank << 8 | cpu->registers[TLCS900_F];
}

static inline void tlcs900_spend(Tlcs900 *cpu, uint32_t states)
{
    cpu->clock += states * TLCS900_STATE_CLOCKS << cpu->gear;
}

static inline void tlcs900_stable_until(Tlcs900Bus *bus, uint64_t clock)
{
    if (clock < bus->loop.stable_until)
        bus->loop.stable_until = clock;
}

static inline void tlcs900_forget_loop(Tlcs900Bus *bus)
{
    bus->loop.disturbed = true;
    bus->loop.broken_off = 0;
}

static inline bool tlcs900_wants(const Tlcs900Bus *bus, ProbeKind kind)
{
    return bus->probe && bus->probe->kinds & PROBE_BIT(kind);
}

/* Room for Tlcs900Bus.decoded, to be freed with g_free(). */
Tlcs900Instruction *tlcs900_new_cache(void);
/* Runs at least one instruction, and on until the deadline, until an interrupt may be due, or
 * until the processor halts. */
void tlcs900_run(Tlcs900Bus *bus);
/* An access by the longest way, which suits any address and tells the probe. */
uint32_t tlcs900_read_slowly(Tlcs900Bus *bus, uint32_t address, uint32_t size);
void tlcs900_write_slowly(Tlcs900Bus *bus, uint32_t address, uint32_t value, uint32_t size);
/* Reports the instruction at PC if it is watched. A run does so for all but its first. */
void tlcs900_announce(Tlcs900Bus *bus);
/* `dispatch_states` is the time that firmware takes to reach the handler. */
void tlcs900_interrupt(Tlcs900Bus *bus, uint32_t handler, uint32_t level, uint32_t dispatch_states,
                       const char *name);
/* One transfer of a micro DMA channel. Returns true if it was the last. */
bool tlcs900_transfer(Tlcs900Bus *bus, uint32_t channel);
/* Adds SP and, unless the event has them, PC and the clock, and passes it to the probe. */
void tlcs900_report(Tlcs900Bus *bus, ProbeEvent *event);
