/* Turns one step into instructions, from one State.
 *
 * Wherever there is more than one way, the code calls choose(). The search runs it again for each
 * way and keeps the best, so nothing here has to plan. Nor does a way have to work: whatever would
 * lose a value or a flag that is needed makes the run fail. */
#pragma once

#include <setjmp.h>

#include "app/toolchain/sm83/emit/outlook.h"

enum {
    MOST_CHOICES = 30
};

typedef struct Choices {
    uint8_t length;
    uint8_t picks[MOST_CHOICES];
} Choices;

/* What a variable is to the step in hand. */
typedef enum Role {
    ROLE_LASTS = 1,   /* is needed after it, unchanged */
    ROLE_READ = 2,    /* until it has its operands */
    ROLE_LATE = 4,    /* says where its result goes */
    ROLE_RESULT = 8,  /* and is needed after it */
    ROLE_PASSED = 16, /* at an OP_SECURE: the call is the last to need it */
} Role;

typedef struct Task {
    const Function *function;
    Outlook *outlook;
    const uint8_t *roles; /* by byte */
    const Step *step;
    /* For an OP_ARRIVE: how things must stand, or NULL if it is the first. Until the goal is fixed,
     * it gives up what it knows and another path does not. */
    const State *goal;
    bool is_goal_fixed, enters_loop;
    bool nears_join; /* its block may go straight to one, where nothing can be left on the stack */
    bool flushes;    /* first sends every variable home, after which some way is sure to work */
} Task;

typedef struct Emitter {
    const Task *task;
    const Function *function;
    State state;
    Locations locked;   /* must stay as they are */
    Locations reserved; /* are about to be overwritten */
    uint8_t needs;      /* the roles of the variables that must not be lost */
    bool keeps_flags, may_push;
    int32_t cost, limit;
    Choices choices; /* beyond those that it is given, it takes the first way */
    uint8_t made, counts[MOST_CHOICES];
    GArray *code;     /* NULL while searching */
    jmp_buf *way_out; /* of a run that fails */
} Emitter;

/* ---- emitter.c ---- */

Emitter emitter_new(const Task *task, const State *state, const Choices *choices);
/* Sets the choices of the next run. False when all have been tried. */
bool emitter_next_choices(const Emitter *emitter, Choices *choices);
uint32_t choose(Emitter *emitter, uint32_t count);
/* Returns whether it has worked. */
bool emitter_run(Emitter *emitter);

/* These keep track of the flags and the stack, but not of what the registers hold. */
void emit(Emitter *emitter, Opcode opcode, Location target, Location source);
void emit_with(Emitter *emitter, Opcode opcode, Location target, Location source, Address operand);
/* Adds 1 or -1 to a pair. */
void emit_step(Emitter *emitter, Location pair, int direction);
/* Between these, A and the flags may be used. */
typedef struct Shield {
    bool is_up, keeps_flags;
    Byte zero;
} Shield;
Shield shield_raise(Emitter *emitter, bool is_wanted);
void shield_lower(Emitter *emitter, Shield shield);

/* ---- places.c: what is where, and making room ---- */

/* Those of the places whose variables would be lost if they, and the reserved ones, were changed.
 */
Locations endangered(const Emitter *emitter, Locations places);
/* Says that the places are being changed. */
void overwrite(Emitter *emitter, Locations places);
/* Says that the register now holds the byte, as another place or its home did. */
void note_copy(Emitter *emitter, Location reg, Byte byte);
/* Says that the register, or its home if that is NOWHERE, has a variable's new value. */
void note_result(Emitter *emitter, Location reg, Byte variable);
void move(Emitter *emitter, Location to, Location from);
void move_pair(Emitter *emitter, Location to, Location from);
void drift_to(Emitter *emitter, Location pair, int16_t drift);
/* One of the best few of the allowed registers for the byte. */
Location choose_register(Emitter *emitter, Byte byte, Locations allowed, uint32_t most);
/* Reserves the registers, and gives what only they hold another place. */
void vacate(Emitter *emitter, Locations registers);
bool can_push(const Emitter *emitter);
void push_pair(Emitter *emitter, Location pair);
void pop_pair(Emitter *emitter);
void pop_all(Emitter *emitter);

/* ---- access.c: getting at values ---- */

bool holds_pair(const State *state, Location pair, Byte low, Byte high);
/* Where a byte is that no register holds and that is no constant. */
Address address_of(const Emitter *emitter, Byte byte);
bool is_in_memory(const Emitter *emitter, Byte byte);
void point(Emitter *emitter, Location pair, Address address);
/* Readies one of the ways to the address, and locks what that takes. */
Location route(Emitter *emitter, Address address, bool is_for_a);
void fetch(Emitter *emitter, Byte byte, Location reg);
/* Leaves the register locked. */
Location fetch_anywhere(Emitter *emitter, Byte byte, Locations allowed);
void fetch_pair(Emitter *emitter, Location pair, Byte low, Byte high);
void store(Emitter *emitter, Byte byte, Address address);
/* Copies a register's variable to its home. It keeps HL if `is_careful`. */
void save_register(Emitter *emitter, Location reg, bool is_careful);
void save(Emitter *emitter, Byte variable);

/* ---- The steps ---- */

void emit_task(Emitter *emitter);
void emit_calculation(Emitter *emitter, const Step *step);
void emit_copy(Emitter *emitter, const Step *step);
/* The step has both bytes of each operand, and of the result. */
void emit_word_sum(Emitter *emitter, const Step *step);
void emit_address(Emitter *emitter, const Step *step);
void emit_arrival(Emitter *emitter);
/* From here on, the step's operands may be overwritten. */
void release(Emitter *emitter);
/* Leaves in `goal` only what is also true of a state that has arrived there. */
void state_meet(State *goal, const State *arrived);
/* Forgets what is not a variable that has one of the roles; and constants too, if `is_strict`. */
void state_tidy(State *state, const Task *task, uint8_t roles, bool is_strict);

/* ---- What runs most ---- */

/* Ends the run, as a failure, unless it holds. */
static inline void require(const Emitter *emitter, bool holds)
{
    if (!holds)
        longjmp(*emitter->way_out, 1);
}

static inline bool is_needed(const Emitter *emitter, Byte byte)
{
    return emitter->task->roles[byte] & emitter->needs;
}

static inline Locations places_of(const State *state, Byte byte)
{
    typedef Byte Four __attribute__((vector_size(16), aligned(4), may_alias));
    Four bits = {0};
    for (int i = 0; i < PLACES / 4; i++)
        bits |= (Four)(((const Four *)state->held)[i] == byte) & (Four){1, 2, 4, 8} << 4 * i;
    return bits[0] | bits[1] | bits[2] | bits[3];
}

static inline Locations drifted(const State *state)
{
    return (state->drift[0] ? pair_places(REG_B) : 0) | (state->drift[1] ? pair_places(REG_D) : 0) |
           (state->drift[2] ? pair_places(REG_H) : 0);
}

/* The registers that hold it as it is. */
static inline Locations registers_of(const State *state, Byte byte)
{
    return places_of(state, byte) & ALL_REGISTERS & ~drifted(state);
}
