/* The call stack as a person reads it, and the parameters and locals of each call. */
#pragma once

#include "emulation/debug/call_stack.h"
#include "emulation/debug/value.h"

typedef struct Frame {
    const char *name;       /* NULL if the code has none */
    const Symbol *function; /* NULL for an interrupt, and for code with no name */
    CodeSite site;          /* the next instruction or, in a caller, the call */
    SourceLine line;
    uint32_t depth; /* of the call stack, while this code runs */
    bool is_interrupt;
    bool is_running;   /* so the processor's registers are its own */
    bool has_entry;    /* the call was seen, and has not been replaced by a tail call */
    uint32_t sp;       /* on entry */
    uint32_t data_sp;  /* on entry */
    uint32_t data_top; /* now */
    uint32_t registers[WIDE_REGISTERS]; /* unless it is running: as they were at its call */
} Frame;

/* Frames, innermost first, without the stubs and the compiler's routines unless one is running.
 * If nobody holds the call stack there is just one. */
GArray *frames_read(const Session *session);
/* The frame of the instruction that a PROBE_EXECUTE is announcing. */
Frame frames_at_event(const Session *session, const ProbeEvent *event);
/* The index of the innermost frame in the game's own source, or 0. */
uint32_t frames_find_game(const GArray *frames);

/* The innermost one of that name, or NULL. */
const Local *local_find(const Symbols *symbols, Place place, const char *name);
/* Returns NULL, or why the value cannot be known: "optimised away here". */
const char *local_read(const Local *local, const Frame *frame, const Machine *machine,
                       Value *value);
/* Changes a number or a pointer. False if the code would not take the change for the variable's. */
bool local_write(const Local *local, const Frame *frame, Machine *machine, int64_t bits);
