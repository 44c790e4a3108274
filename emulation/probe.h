/* A probe hears of chosen events while a machine runs. Cores are compiled with and without the
 * reports, so a machine with no probe pays nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "emulation/inspect.h"

typedef enum ProbeKind {
    /* Reported for the addresses marked in Probe.watched. */
    PROBE_EXECUTE, /* before the instruction; a run that resumes here does not report it again */
    PROBE_READ,    /* of data, so neither instruction fetches nor dummy reads */
    PROBE_WRITE,   /* before it takes effect */
    /* A taken absolute jump to a marked address and, if its bit is in Probe.kinds, every indirect
     * jump: compilers make tail calls with the one and returns with the other. As PROBE_CALL. */
    PROBE_JUMP,

    /* Reported if their bit is in Probe.kinds. For the first three, `address` and `place` are where
     * the CPU goes, and `clock` and `sp` are as it arrives there. */
    PROBE_CALL,
    PROBE_RETURN,         /* from a call or an interrupt */
    PROBE_INTERRUPT,      /* `name` says which; `clock` may be from before a slow way in */
    PROBE_IDLE,           /* halted or spinning in a wait loop for `length` clocks from `clock` */
    PROBE_REGISTER_WRITE, /* to a chip or the mapper; `name` says which register */
    PROBE_VIDEO_WRITE,    /* `length` bytes at `place`. A DMA gives its source as `address`, and has
 a `name` if it may be of one byte */
    PROBE_BANK_SWITCH,    /* the write of `value` to `address` changed a window */
    PROBE_PAD_READ,       /* the game sampled the buttons */
    PROBE_FAULT,          /* `value` is a MachineFault */
} ProbeKind;

/* What the hardware lets pass but no game should do. */
typedef enum MachineFault {
    FAULT_ACCESS_WHILE_DRAWING, /* `place` names the memory */
    FAULT_DISPLAY_OFF_WHILE_DRAWING,
    FAULT_ILLEGAL_OPCODE,
    FAULT_ROM_WRITE,       /* to an address where the board has no register */
    FAULT_SPRITES_DROPPED, /* too many on line `address`; `length` were left out */
    FAULT_SAMPLE_RANGE, /* a sample at `address`, of `length` bytes, runs off the end of memory */
    FAULT_WATCHDOG_STARVED, /* unfed for `length` milliseconds */
    FAULT_DMA_IN_VBLANK,    /* channel `address`; `pc` is where it was armed */
    FAULT_PAD_READ_TWICE,   /* in one frame, where the rule is to read it once */
} MachineFault;

typedef struct ProbeEvent {
    ProbeKind kind;
    uint64_t clock;
    uint32_t pc, sp; /* pc is the start of the instruction at work */
    uint32_t address;
    uint32_t value;
    uint32_t length;
    Place place;
    const char *name;
} ProbeEvent;

enum {
    PROBE_WATCHED_SIZE = 0x10000
};

#define PROBE_BIT(kind) (1U << (kind))

typedef struct Probe {
    /* Returns true to stop the run at the next instruction boundary. It may use the machine's
     * info, position, windows, memories, peek and locate, and the general registers where
     * int is wide; the rest may be behind the CPU. */
    bool (*report)(void *listener, const ProbeEvent *event);
    void *listener;
    uint32_t kinds;
    /* PROBE_BITs by the low 16 bits of a CPU address. It is only a sieve: the listener tells
     * banks apart. */
    uint8_t watched[PROBE_WATCHED_SIZE];
} Probe;
