#include "app/toolchain/sm83/emit/emitter.h"

enum {
    FRAME_COST = 3, /* is added for each variable that goes home, as the frame has to be made */
    NEAR = 2,       /* a distance that is walked for less than a pair is loaded again */
};

/* ---- Addresses ---- */

bool holds_pair(const State *state, Location pair, Byte low, Byte high)
{
    return state->held[pair + 1] == low && state->held[pair] == high;
}

/* One other than `other`, or NOWHERE. */
static Location pair_with(const State *state, Address base, Location other)
{
    for (Location pair = REG_B; pair < REG_A; pair += 2) {
        if (pair != other && holds_pair(state, pair, base.low, base.high))
            return pair;
    }
    return NOWHERE;
}

static bool is_frame(const Emitter *emitter, Address address)
{
    return byte_is(emitter->function, address.low, BYTE_FRAME);
}

Address address_of(const Emitter *emitter, Byte byte)
{
    const Locations stacked = places_of(&emitter->state, byte) >> FIRST_STACKED;
    const Byte pushes = emitter->function->pushes;
    return stacked && !(emitter->state.saved >> FIRST_STACKED & stacked)
               ? (Address){pushes, pushes, (int16_t)(-1 - __builtin_ctz(stacked))}
               : byte_info(emitter->function, byte)->address;
}

bool is_in_memory(const Emitter *emitter, Byte byte)
{
    return !byte_is_constant(emitter->function, byte) &&
           !(places_of(&emitter->state, byte) & ALL_REGISTERS);
}

static void emit_frame_address(Emitter *emitter, Address address)
{
    const Shield shield = shield_raise(emitter, emitter->keeps_flags);
    emit_with(emitter, OP_LDHL, REG_H, NOWHERE, address);
    shield_lower(emitter, shield);
}

/* For a base that is a constant, or in the frame. */
static void load_address(Emitter *emitter, Location pair, Address address)
{
    require(emitter, pair == REG_H || !is_frame(emitter, address));
    vacate(emitter, pair_places(pair));
    overwrite(emitter, pair_places(pair));
    if (!is_frame(emitter, address))
        emit_with(emitter, OP_LD_WORD, pair, IMMEDIATE, address);
    else
        emit_frame_address(emitter, address);
    emitter->state.held[pair] = address.high;
    emitter->state.held[pair + 1] = address.low;
    emitter->state.drift[pair / 2] = address.offset;
}

static void copy_address(Emitter *emitter, Location pair, Location from, Address address)
{
    State *state = &emitter->state;
    emitter->locked |= pair_places(from);
    vacate(emitter, pair_places(pair));
    const int16_t distance = (int16_t)(address.offset - state->drift[from / 2]);
    if (pair != REG_H || ABS(distance) <= 1 || emitter->keeps_flags) {
        move_pair(emitter, pair, from);
        return;
    }
    overwrite(emitter, ONLY_HL);
    emit_with(emitter, OP_LD_WORD, REG_H, IMMEDIATE, (Address){BYTE_ZERO, BYTE_ZERO, distance});
    emit(emitter, OP_ADD_WORD, REG_H, from);
    note_copy(emitter, REG_H, address.high);
    note_copy(emitter, REG_L, address.low);
    state->drift[REG_H / 2] = address.offset;
}

void point(Emitter *emitter, Location pair, Address address)
{
    const State *state = &emitter->state;
    const Locations locked = emitter->locked, reserved = emitter->reserved;
    const bool is_held = holds_pair(state, pair, address.low, address.high);
    const int steps =
        ABS(address.offset - state->drift[pair / 2]) - (pair == REG_H && state->can_step);
    const Location other = pair_with(state, address, pair);
    if (is_frame(emitter, address) || address_is_absolute(emitter->function, address)) {
        if (!is_held || steps > (emitter->keeps_flags ? 2 * NEAR : NEAR - 1))
            load_address(emitter, pair, address);
    } else if (other != NOWHERE &&
               (!is_held ||
                (steps > NEAR &&
                 (pair == REG_H || ABS(address.offset - state->drift[other / 2]) < steps - 1)))) {
        copy_address(emitter, pair, other, address);
    } else if (!is_held) {
        fetch_pair(emitter, pair, address.low, address.high);
    }
    emitter->locked = locked;
    emitter->reserved = reserved;
    drift_to(emitter, pair, address.offset);
    require(emitter, holds_pair(state, pair, address.low, address.high));
}

/* Only A can use an address itself, BC or DE. */
Location route(Emitter *emitter, Address address, bool is_for_a)
{
    const bool has_own_way = is_for_a && !is_frame(emitter, address);
    const bool is_plain = address_is_absolute(emitter->function, address);
    Location pair = has_own_way ? pair_with(&emitter->state, address, REG_H) : NOWHERE;
    if (has_own_way && is_plain && !choose(emitter, 2))
        return AT_ADDRESS;
    if (has_own_way && !is_plain && pair == NOWHERE &&
        (emitter->locked & ONLY_HL || endangered(emitter, ONLY_HL)) &&
        !holds_pair(&emitter->state, REG_H, address.low, address.high))
        pair = endangered(emitter, pair_places(REG_D)) || emitter->locked & pair_places(REG_D)
                   ? REG_B
                   : REG_D;
    if (pair == NOWHERE || choose(emitter, 2))
        pair = REG_H;
    point(emitter, pair, address);
    emitter->locked |= pair_places(pair);
    return AT_BC + pair / 2;
}

/* ---- Loads and stores ---- */

static bool is_pointing(const State *state, Address address)
{
    return holds_pair(state, REG_H, address.low, address.high) &&
           state->drift[REG_H / 2] == address.offset;
}

/* Returns the way to the address. If that is NOWHERE, HL is to be borrowed for it. */
static Location approach(Emitter *emitter, Address address, Location reg, bool is_careful)
{
    const bool may_borrow = is_frame(emitter, address) && !(1U << reg & ONLY_HL) &&
                            !is_pointing(&emitter->state, address);
    const bool is_busy = may_borrow && endangered(emitter, ONLY_HL);
    if (may_borrow && (is_careful || emitter->locked & ONLY_HL ||
                       (is_busy && (emitter->reserved & ONLY_HL || choose(emitter, 2)))))
        return NOWHERE;
    return route(emitter, address, reg == REG_A);
}

static void transfer(Emitter *emitter, Location reg, Location way, Address address, bool is_store)
{
    const Location memory = way == NOWHERE ? AT_HL : way;
    if (way == NOWHERE) {
        emit(emitter, OP_PUSH, REG_H, NOWHERE);
        emit_frame_address(emitter, address);
    }
    emit_with(emitter, OP_LD, is_store ? memory : reg, is_store ? reg : memory, address);
    if (way == NOWHERE)
        emit(emitter, OP_POP, REG_H, NOWHERE);
}

static void store_register(Emitter *emitter, Location reg, Address address, bool is_careful)
{
    const Locations locked = emitter->locked;
    emitter->locked |= 1U << reg;
    transfer(emitter, reg, approach(emitter, address, reg, is_careful), address, true);
    emitter->locked = locked;
}

void save_register(Emitter *emitter, Location reg, bool is_careful)
{
    State *state = &emitter->state;
    const Byte variable = state->held[reg];
    require(emitter, registers_of(state, variable) >> reg & 1);
    emitter->cost += FRAME_COST;
    store_register(emitter, reg, byte_info(emitter->function, variable)->address, is_careful);
    state->saved |= places_of(state, variable);
}

void save(Emitter *emitter, Byte variable)
{
    const Locations locked = emitter->locked;
    if (!(places_of(&emitter->state, variable) & ~emitter->state.saved))
        return;
    const Location reg = fetch_anywhere(emitter, variable, BC_AND_DE | ONLY_A);
    if (!(emitter->state.saved >> reg & 1))
        save_register(emitter, reg, false);
    emitter->locked = locked;
}

void store(Emitter *emitter, Byte byte, Address address)
{
    const Locations registers = registers_of(&emitter->state, byte);
    const bool is_constant = byte_is_constant(emitter->function, byte);
    if (is_constant && !(registers & ~ONLY_HL) && !choose(emitter, 2)) {
        point(emitter, REG_H, address);
        emit_with(emitter, OP_LD, AT_HL, IMMEDIATE, (Address){.low = byte});
        return;
    }
    const bool takes_a = registers & ONLY_A || (is_constant && !registers) || choose(emitter, 2);
    const Location reg = fetch_anywhere(emitter, byte, takes_a ? ONLY_A : BC_AND_DE);
    store_register(emitter, reg, address, false);
}

/* The register has been vacated. */
static void load(Emitter *emitter, Byte byte, Location reg)
{
    const Locations locked = emitter->locked;
    const Locations places = places_of(&emitter->state, byte);
    require(emitter, !places || places & (emitter->state.saved | ~ALL_REGISTERS));
    const Address address = address_of(emitter, byte);
    if (byte_is(emitter->function, byte, BYTE_MEMORY) && reg != REG_A &&
        !((locked | emitter->reserved) & ONLY_A) && !is_frame(emitter, address) &&
        choose(emitter, 2)) {
        fetch(emitter, byte, REG_A);
        move(emitter, reg, REG_A);
        return;
    }
    const Location way = approach(emitter, address, reg, false);
    emitter->locked = locked;
    overwrite(emitter, 1U << reg);
    transfer(emitter, reg, way, address, false);
    note_copy(emitter, reg, byte);
}

/* ---- Into registers ---- */

static void load_constant(Emitter *emitter, Byte byte, Location reg)
{
    overwrite(emitter, 1U << reg);
    if (reg == REG_A && byte == BYTE_ZERO && !emitter->keeps_flags)
        emit(emitter, OP_XOR, REG_A, REG_A);
    else
        emit_with(emitter, OP_LD, reg, IMMEDIATE, (Address){.low = byte});
    note_copy(emitter, reg, byte);
}

/* If a variable is only in a pair that has drifted, that is taken back. */
static void settle(Emitter *emitter, Byte byte)
{
    const State *state = &emitter->state;
    const Locations places = places_of(state, byte);
    if (places & ALL_REGISTERS && !registers_of(state, byte) && !(places & ~ALL_REGISTERS) &&
        byte_is(emitter->function, byte, BYTE_VARIABLE) &&
        (!(places & state->saved) || !choose(emitter, 2)))
        drift_to(emitter, __builtin_ctz(places) & ~1U, 0);
}

void fetch(Emitter *emitter, Byte byte, Location reg)
{
    const State *state = &emitter->state;
    const Locations locked = emitter->locked, reserved = emitter->reserved;
    settle(emitter, byte);
    const Locations sources = registers_of(state, byte);
    if (sources >> reg & 1)
        return;
    emitter->locked |= sources & -sources;
    vacate(emitter, 1U << reg);
    if (!sources)
        settle(emitter, byte);
    const Locations now = registers_of(state, byte);
    if (now && !(now >> reg & 1))
        move(emitter, reg, __builtin_ctz(now));
    else if (!now && byte_is_constant(emitter->function, byte))
        load_constant(emitter, byte, reg);
    else if (!now)
        load(emitter, byte, reg);
    emitter->locked = locked;
    emitter->reserved = reserved;
}

Location fetch_anywhere(Emitter *emitter, Byte byte, Locations allowed)
{
    settle(emitter, byte);
    const Locations ready = registers_of(&emitter->state, byte) & allowed;
    const Location reg = ready               ? (Location)__builtin_ctz(ready)
                         : allowed == ONLY_A ? REG_A
                                             : choose_register(emitter, byte, allowed, 2);
    fetch(emitter, byte, reg);
    emitter->locked |= 1U << reg;
    return reg;
}

void fetch_pair(Emitter *emitter, Location pair, Byte low, Byte high)
{
    const State *state = &emitter->state;
    const Locations locked = emitter->locked, reserved = emitter->reserved;
    const Address word = {low, high, 0};
    const Location other = pair_with(state, word, pair);
    const bool is_half_done =
        registers_of(state, low) >> (pair + 1) & 1 || registers_of(state, high) >> pair & 1;
    if (address_is_absolute(emitter->function, word)
            ? !is_half_done
            : holds_pair(state, pair, low, high) || (other != NOWHERE && state->drift[other / 2])) {
        point(emitter, pair, word);
        return;
    }
    /* A load needs HL, so what is for L waits elsewhere. */
    const bool waits = pair == REG_H && (is_in_memory(emitter, low) || is_in_memory(emitter, high));
    emitter->reserved |= pair_places(pair);
    if (waits)
        vacate(emitter, ONLY_HL);
    if (waits && !byte_is_constant(emitter->function, low))
        fetch_anywhere(emitter, low, BC_AND_DE | ONLY_A);
    const Location first = waits || registers_of(state, high) & pair_places(pair) ? pair : pair + 1;
    fetch(emitter, first == pair ? high : low, first);
    emitter->locked |= 1U << first;
    emitter->reserved &= ~(1U << first);
    fetch(emitter, first == pair ? low : high, first ^ 1);
    emitter->locked = locked;
    emitter->reserved = reserved;
}
