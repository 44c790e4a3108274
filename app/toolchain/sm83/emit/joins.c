/* Where paths meet, the first to arrive says where things are, and the others put them there. */
#include "app/toolchain/sm83/emit/emitter.h"

/* ---- The first ---- */

static void keep_best_copy(Emitter *emitter, Byte variable)
{
    State *state = &emitter->state;
    const Locations plain = registers_of(state, variable), all = places_of(state, variable);
    const Locations candidates = plain ? plain : all;
    Location best = __builtin_ctz(candidates);
    FOR_EACH_PLACE (reg, candidates) {
        if (outlook_of_place(emitter->task->outlook, state, variable, reg) >
            outlook_of_place(emitter->task->outlook, state, variable, best))
            best = reg;
    }
    FOR_EACH_PLACE (reg, all & ~(1U << best)) {
        state->held[reg] = NO_BYTE;
        state->saved &= ~(1U << reg);
    }
}

static Locations variable_places(const Emitter *emitter, const State *state)
{
    Locations places = 0;
    FOR_EACH_PLACE (reg, ALL_REGISTERS)
        places |= (Locations)is_needed(emitter, state->held[reg]) << reg;
    return places;
}

/* Leaves a state that any other can be brought to: each variable is in one place, a pair has
 * drifted only if it is all there, and A is free to help with filling HL. */
static void set_goal(Emitter *emitter)
{
    State *state = &emitter->state;
    if (variable_places(emitter, state) & ONLY_HL && endangered(emitter, ONLY_A))
        vacate(emitter, ONLY_A);
    if (variable_places(emitter, state) & ONLY_HL && is_needed(emitter, state->held[REG_A]))
        overwrite(emitter, ONLY_A);
    FOR_EACH_PLACE (reg, ALL_REGISTERS) {
        if (is_needed(emitter, state->held[reg]))
            keep_best_copy(emitter, state->held[reg]);
    }
    for (Location pair = REG_B; pair < REG_A; pair += 2) {
        const Locations halves = variable_places(emitter, state) & pair_places(pair);
        if (halves && (halves != pair_places(pair) || emitter->task->enters_loop))
            drift_to(emitter, pair, 0);
    }
}

/* ---- The others ---- */

static bool is_saved(const State *state, Byte variable)
{
    return !(places_of(state, variable) & ~state->saved);
}

static void save_for_goal(Emitter *emitter)
{
    const State before = emitter->state, *goal = emitter->task->goal;
    FOR_EACH_PLACE (reg, variable_places(emitter, &before)) {
        const Locations wanted = places_of(goal, before.held[reg]);
        if (!wanted || (emitter->task->is_goal_fixed && wanted & goal->saved))
            save(emitter, before.held[reg]);
    }
}

static Locations wanted_registers(const Emitter *emitter, Locations among)
{
    const State *goal = emitter->task->goal;
    Locations wanted = variable_places(emitter, goal) & among;
    FOR_EACH_PLACE (reg, emitter->task->is_goal_fixed ? 0 : wanted & goal->saved) {
        if (is_saved(&emitter->state, goal->held[reg]))
            wanted &= ~(1U << reg);
    }
    return wanted;
}

static void fill_pair(Emitter *emitter, Location pair)
{
    const State *goal = emitter->task->goal;
    const Address word = {goal->held[pair + 1], goal->held[pair], goal->drift[pair / 2]};
    Locations wanted = wanted_registers(emitter, pair_places(pair));
    if (wanted && word.offset) {
        wanted = pair_places(pair);
        point(emitter, pair, word);
    } else if (wanted == pair_places(pair)) {
        fetch_pair(emitter, pair, word.low, word.high);
    } else if (wanted) {
        fetch(emitter, goal->held[__builtin_ctz(wanted)], __builtin_ctz(wanted));
    }
    emitter->locked |= wanted;
}

/* Whether each variable is where the goal, or what is left of it, will say. */
static bool has_arrived(const Emitter *emitter)
{
    const State *state = &emitter->state, *goal = emitter->task->goal;
    State both = *goal;
    state_meet(&both, state);
    bool has = true;
    FOR_EACH_PLACE (reg, variable_places(emitter, goal)) {
        const bool is_spare = goal->saved >> reg & 1 && is_saved(state, goal->held[reg]);
        has &= emitter->task->is_goal_fixed
                   ? both.held[reg] && !((both.saved ^ goal->saved) >> reg & 1)
                   : both.held[reg] || is_spare;
    }
    FOR_EACH_PLACE (reg, variable_places(emitter, state))
        has &= places_of(goal, state->held[reg]) || is_saved(state, state->held[reg]);
    return has;
}

static void reach_goal(Emitter *emitter)
{
    save_for_goal(emitter);
    const bool begins_with_de = wanted_registers(emitter, pair_places(REG_B)) &&
                                wanted_registers(emitter, pair_places(REG_D)) && choose(emitter, 2);
    fill_pair(emitter, begins_with_de ? REG_D : REG_B);
    fill_pair(emitter, begins_with_de ? REG_B : REG_D);
    fill_pair(emitter, REG_H);
    fill_pair(emitter, REG_A);
    require(emitter, has_arrived(emitter));
}

void emit_arrival(Emitter *emitter)
{
    emitter->may_push = false;
    pop_all(emitter);
    if (emitter->task->goal)
        reach_goal(emitter);
    else
        set_goal(emitter);
}

void state_meet(State *goal, const State *arrived)
{
    for (Location pair = REG_B; pair <= REG_A; pair += 2) {
        const bool is_level = goal->drift[pair / 2] == arrived->drift[pair / 2] &&
                              (!goal->drift[pair / 2] ||
                               holds_pair(arrived, pair, goal->held[pair + 1], goal->held[pair]));
        FOR_EACH_PLACE (reg, pair_places(pair)) {
            if (is_level && goal->held[reg] == arrived->held[reg])
                continue;
            goal->held[reg] = NO_BYTE;
            goal->saved &= ~(1U << reg);
            goal->drift[pair / 2] = 0;
        }
    }
    goal->saved &= arrived->saved;
    if (goal->zero != arrived->zero)
        goal->zero = NO_BYTE;
}
