/* All the places that have the bytes of one of the game's variables. */
#pragma once

#include "app/toolchain/sm83/function.h"
#include "emulation/debug/symbols.h"

enum {
    MOST_HOLDERS = 10
};

/* A register, or a byte of the stack. */
typedef struct Spot {
    bool is_stack;
    int16_t number; /* a Location, or an offset from the stack pointer as the function began */
} Spot;

/* The spot has one byte of the variable plus `drift`. */
typedef struct Holder {
    Spot spot;
    int16_t drift;
    uint8_t byte;
} Holder;

/* Zeros are none. */
typedef struct Holders {
    Home known[LOCAL_MAX_BYTES]; /* the bytes that need no place */
    Holder all[MOST_HOLDERS];
    uint8_t count;
    bool is_whole;   /* it lives in the frame, from the first holder on */
    bool is_partial; /* it may be in more places than these */
} Holders;

/* What an instruction does to any variable, in this order. */
typedef struct Effect {
    int32_t top; /* of the stack: an interrupt may overwrite what is below */
    uint8_t copies;
    Spot from[2], to[2];
    bool keeps_copies; /* or else the targets are only overwritten */
    Location stepped;
    int step;
    Locations changed;
} Effect;

Effect effect_of(const Function *function, const Instruction *instruction);

Holders holders_assigned(const Function *function, const Snapshot *snapshot);
void holders_follow(Holders *holders, const Effect *effect);
void holders_drop_below(Holders *holders, int32_t top);
/* Keeps what the other has too. Returns whether that is less. */
bool holders_meet(Holders *holders, const Holders *other);
/* Bits that two variables have in common if they share a place, and now and then if they do not. */
uint64_t holders_places(const Holders *holders);
/* The places that are likeliest to outlast a call. */
LocalRange holders_range(const Holders *holders);
