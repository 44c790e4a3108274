#include "app/toolchain/sm83/emit/emitter.h"

enum {
    /* The most increments that cost less than each other way of adding to a pair. */
    BEFORE_WORD_SUM = 2,
    BEFORE_BYTE_SUMS = 4,
    BEFORE_SHIELDED_SUMS = 7,
    HOPELESS = -100,
    GOAL_WORTH = 20,
};

/* ---- What is where ---- */

/* Half of a pair that has drifted is of no use without the other. */
static Locations with_partners(const State *state, Locations places)
{
    const Locations halves = places & drifted(state);
    return places | (halves & 0x15) << 1 | (halves & 0x2A) >> 1;
}

static Locations last_copies(const Emitter *emitter, Locations places, Locations lost)
{
    const State *state = &emitter->state;
    Locations last = 0;
    lost = with_partners(state, lost | places);
    FOR_EACH_PLACE (place, with_partners(state, places)) {
        if (is_needed(emitter, state->held[place]) &&
            !(places_of(state, state->held[place]) & ~lost))
            last |= 1U << place;
    }
    return last;
}

Locations endangered(const Emitter *emitter, Locations places)
{
    return last_copies(emitter, places, emitter->reserved) & ~emitter->state.saved;
}

/* The registers whose variables have no other place, but for reserved ones. */
static Locations sole_holders(const Emitter *emitter)
{
    const State *state = &emitter->state;
    const Locations reserved = with_partners(state, emitter->reserved);
    Locations sole = 0;
    for (Location reg = 0; reg < REGISTERS; reg++) {
        if (is_needed(emitter, state->held[reg]) &&
            !(places_of(state, state->held[reg]) & ~reserved & ~with_partners(state, 1U << reg)))
            sole |= 1U << reg;
    }
    return sole;
}

static Locations free_registers(const Emitter *emitter, Locations sole)
{
    const Locations taken = emitter->locked | emitter->reserved | (sole & ~emitter->state.saved);
    return ALL_REGISTERS & ~with_partners(&emitter->state, taken);
}

/* One that has nothing of any use, or NOWHERE. */
static Location spare_pair(const Emitter *emitter)
{
    for (Location pair = REG_B; pair < REG_H; pair += 2) {
        if (!((emitter->locked | emitter->reserved) & pair_places(pair)) &&
            !last_copies(emitter, pair_places(pair), emitter->reserved))
            return pair;
    }
    return NOWHERE;
}

/* ---- Changes ---- */

void overwrite(Emitter *emitter, Locations places)
{
    State *state = &emitter->state;
    places = with_partners(state, places);
    require(emitter,
            !(places & emitter->locked) && !(last_copies(emitter, places, 0) & ~state->saved));
    FOR_EACH_PLACE (place, places) {
        state->held[place] = NO_BYTE;
        state->drift[place / 2] = 0;
    }
    state->saved &= ~places;
}

static void note_place(State *state, Location place, Byte byte, bool is_saved)
{
    state->held[place] = byte;
    state->saved = (state->saved & ~(1U << place)) | is_saved << place;
}

void note_copy(Emitter *emitter, Location reg, Byte byte)
{
    State *state = &emitter->state;
    const Locations others = places_of(state, byte);
    note_place(state, reg, byte,
               byte_is(emitter->function, byte, BYTE_VARIABLE) &&
                   (!others || others & state->saved));
}

void note_result(Emitter *emitter, Location reg, Byte variable)
{
    State *state = &emitter->state;
    FOR_EACH_PLACE (place, variable ? places_of(state, variable) : 0)
        note_place(state, place, NO_BYTE, false);
    if (state->zero == variable)
        state->zero = NO_BYTE;
    if (reg != NOWHERE)
        note_place(state, reg, variable, false);
}

/* ---- Between registers ---- */

static void copy_place(State *state, Location to, const State *before, Location from)
{
    note_place(state, to, before->held[from], before->saved >> from & 1);
}

void move(Emitter *emitter, Location to, Location from)
{
    overwrite(emitter, 1U << to);
    emit(emitter, OP_LD, to, from);
    copy_place(&emitter->state, to, &emitter->state, from);
}

void move_pair(Emitter *emitter, Location to, Location from)
{
    overwrite(emitter, pair_places(to));
    move(emitter, to + 1, from + 1);
    move(emitter, to, from);
    emitter->state.drift[to / 2] = emitter->state.drift[from / 2];
}

static void add_through_a(Emitter *emitter, Location pair, int16_t distance, bool is_shielded)
{
    const Shield shield = shield_raise(emitter, is_shielded);
    if (!is_shielded)
        overwrite(emitter, ONLY_A);
    for (int is_high = (distance & UINT8_MAX) == 0, carries = 0; is_high < 2; is_high++) {
        emit(emitter, OP_LD, REG_A, pair + !is_high);
        emit_with(emitter, carries++ ? OP_ADC : OP_ADD, REG_A, IMMEDIATE,
                  (Address){.low = byte_number(distance >> 8 * is_high)});
        emit(emitter, OP_LD, pair + !is_high, REG_A);
    }
    shield_lower(emitter, shield);
}

void drift_to(Emitter *emitter, Location pair, int16_t drift)
{
    State *state = &emitter->state;
    const int16_t distance = (int16_t)(drift - state->drift[pair / 2]);
    if (!distance)
        return;
    require(emitter, !(emitter->locked & pair_places(pair)));
    const int steps = ABS(distance) - (pair == REG_H && state->can_step);
    const Location spare = steps > BEFORE_WORD_SUM && pair == REG_H && !emitter->keeps_flags
                               ? spare_pair(emitter)
                               : NOWHERE;
    const bool is_shielded =
        steps > BEFORE_BYTE_SUMS &&
        (emitter->keeps_flags || emitter->locked & ONLY_A || endangered(emitter, ONLY_A));
    if (spare != NOWHERE) {
        const Address number = {byte_number(distance), byte_number(distance >> 8), 0};
        overwrite(emitter, pair_places(spare));
        emit_with(emitter, OP_LD_WORD, spare, IMMEDIATE, number);
        emit_with(emitter, OP_ADD_WORD, REG_H, spare, (Address){.offset = distance});
        state->held[spare] = number.high;
        state->held[spare + 1] = number.low;
    } else if (steps > (is_shielded ? BEFORE_SHIELDED_SUMS : BEFORE_BYTE_SUMS)) {
        add_through_a(emitter, pair, distance, is_shielded);
    } else {
        for (int i = 0; i < ABS(distance); i++)
            emit_step(emitter, pair, distance > 0 ? 1 : -1);
    }
    state->drift[pair / 2] = drift;
}

/* ---- Choosing a register ---- */

static int32_t merit(const Emitter *emitter, Byte byte, Location reg, Locations free,
                     Locations sole)
{
    const State *state = &emitter->state, *goal = emitter->task->goal;
    Outlook *outlook = emitter->task->outlook;
    int32_t merit = 2 * outlook_of_place(outlook, state, byte, reg) + (free >> (reg ^ 1) & 1);
    if (goal && goal->held[reg] >= FIRST_OTHER_BYTE)
        merit += goal->held[reg] == byte ? GOAL_WORTH : -GOAL_WORTH;
    if (!(free >> reg & 1))
        merit += HOPELESS;
    FOR_EACH_PLACE (lost, sole & with_partners(state, 1U << reg))
        merit -= 2 * outlook_of_place(outlook, state, state->held[lost], lost);
    return merit - (state->held[reg] != NO_BYTE);
}

Location choose_register(Emitter *emitter, Byte byte, Locations allowed, uint32_t most)
{
    const Locations sole = sole_holders(emitter), free = free_registers(emitter, sole);
    Locations left = allowed & free ? allowed & free
                                    : allowed & ~with_partners(&emitter->state,
                                                               emitter->locked | emitter->reserved);
    require(emitter, left);
    if (!(left & (left - 1)))
        return __builtin_ctz(left);
    int32_t merits[REGISTERS];
    FOR_EACH_PLACE (reg, left)
        merits[reg] = merit(emitter, byte, reg, free, sole);
    for (uint32_t rank = choose(emitter, MIN(most, (uint32_t)__builtin_popcount(left)));; rank--) {
        Location best = __builtin_ctz(left);
        FOR_EACH_PLACE (reg, left)
            best = merits[reg] > merits[best] ? reg : best;
        if (!rank)
            return best;
        left &= ~(1U << best);
    }
}

/* ---- The stack ---- */

/* The arguments of a call must stay on top. */
bool can_push(const Emitter *emitter)
{
    const State *state = &emitter->state;
    return emitter->may_push && state->stacked < MOST_STACKED && state->depth == 2 * state->stacked;
}

void push_pair(Emitter *emitter, Location pair)
{
    State *state = &emitter->state;
    if (pair != REG_A)
        drift_to(emitter, pair, 0);
    emit(emitter, OP_PUSH, pair, NOWHERE);
    const Location top = FIRST_STACKED + 2 * state->stacked++;
    for (int half = 0; half < 2; half++) {
        if (is_needed(emitter, state->held[pair + half]))
            copy_place(state, top + half, state, pair + half);
    }
}

static Location choose_pair_for(Emitter *emitter, Location top)
{
    const State *state = &emitter->state;
    const bool has_low = is_needed(emitter, state->held[top + 1]);
    const Locations halves = has_low ? 0x2A : 0x15 | (emitter->keeps_flags ? 0 : ONLY_A);
    Locations roomy = 0;
    FOR_EACH_PLACE (half, halves)
        roomy |= endangered(emitter, pair_places(half & ~1U)) ? 0 : 1U << half;
    return choose_register(emitter, state->held[top + has_low], roomy ? roomy : halves, 3) & ~1U;
}

void pop_pair(Emitter *emitter)
{
    State *state = &emitter->state;
    const Location top = FIRST_STACKED + 2 * (state->stacked - 1);
    require(emitter, state->depth == 2 * state->stacked);
    if (!endangered(emitter, pair_places(top)) && !emitter->keeps_flags && choose(emitter, 2)) {
        emit_with(emitter, OP_MOVE_SP, NOWHERE, NOWHERE, (Address){.offset = 2});
    } else {
        const Locations reserved = emitter->reserved;
        const bool may_push = emitter->may_push;
        const Location pair = choose_pair_for(emitter, top);
        emitter->may_push = false;
        vacate(emitter, pair_places(pair));
        overwrite(emitter, pair_places(pair));
        emit(emitter, OP_POP, pair, NOWHERE);
        for (int half = 0; half < (pair == REG_A ? 1 : 2); half++)
            copy_place(state, pair + half, state, top + half);
        emitter->reserved = reserved;
        emitter->may_push = may_push;
    }
    overwrite(emitter, pair_places(top));
    state->stacked--;
}

void pop_all(Emitter *emitter)
{
    while (emitter->state.stacked)
        pop_pair(emitter);
}

/* ---- Making room ---- */

/* H and L cannot go home through HL, so another register's variable goes, and they take its place.
 */
static void displace(Emitter *emitter, Location reg)
{
    const Location other =
        choose_register(emitter, emitter->state.held[reg], BC_AND_DE | ONLY_A, 2);
    if (other != REG_A)
        drift_to(emitter, other & ~1U, 0);
    if (endangered(emitter, 1U << other))
        save_register(emitter, other, true);
    move(emitter, other, reg);
}

static void rescue(Emitter *emitter, Location reg)
{
    const Byte variable = emitter->state.held[reg];
    const Locations free = free_registers(emitter, sole_holders(emitter));
    const bool is_roomy = free & BC_AND_DE && !outlook_of_saving(emitter->task->outlook, variable);
    if (free && (is_roomy || !choose(emitter, 2)))
        move(emitter, choose_register(emitter, variable, free, 3), reg);
    else if (can_push(emitter) && !choose(emitter, 2))
        push_pair(emitter, reg & ~1U);
    else if (1U << reg & ONLY_HL)
        displace(emitter, reg);
    else
        save_register(emitter, reg, false);
}

static void vacate_drifted(Emitter *emitter, Location pair)
{
    if (!last_copies(emitter, pair_places(pair), emitter->reserved))
        return;
    const Location spare = spare_pair(emitter);
    if (spare != NOWHERE && !choose(emitter, 2))
        move_pair(emitter, spare, pair);
    else if (endangered(emitter, pair_places(pair)))
        drift_to(emitter, pair, 0);
}

void vacate(Emitter *emitter, Locations registers)
{
    const State *state = &emitter->state;
    emitter->reserved |= registers;
    FOR_EACH_PLACE (reg, registers) {
        if (state->drift[reg / 2])
            vacate_drifted(emitter, reg & ~1U);
        if (state->drift[reg / 2] || !last_copies(emitter, 1U << reg, emitter->reserved))
            continue;
        if (!(state->saved >> reg & 1))
            rescue(emitter, reg);
        else if (free_registers(emitter, sole_holders(emitter)) & BC_AND_DE && choose(emitter, 2))
            move(emitter, choose_register(emitter, state->held[reg], BC_AND_DE, 1), reg);
    }
}
