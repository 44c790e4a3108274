/* The steps that call and jump, and what is done before and after any step. */
#include "app/toolchain/sm83/emit/emitter.h"

/* ---- Calls ---- */

static bool outlasts_call(const Emitter *emitter, Byte byte)
{
    return (emitter->task->roles[byte] & (ROLE_LASTS | ROLE_PASSED)) == ROLE_LASTS;
}

/* A register whose variable the call would lose, or NOWHERE. */
static Location find_exposed(const Emitter *emitter)
{
    FOR_EACH_PLACE (reg, endangered(emitter, ALL_REGISTERS)) {
        if (outlasts_call(emitter, emitter->state.held[reg]))
            return reg;
    }
    return NOWHERE;
}

/* The game's assembly may have plans of its own for the stack. */
static void emit_secure(Emitter *emitter, const Step *step)
{
    if (step[1].opcode == OP_ASSEMBLY) {
        emitter->may_push = false;
        pop_all(emitter);
    }
    for (Location reg; (reg = find_exposed(emitter)) != NOWHERE;) {
        if (can_push(emitter) && !choose(emitter, 2))
            push_pair(emitter, reg & ~1U);
        else
            save(emitter, emitter->state.held[reg]);
    }
}

static void emit_push(Emitter *emitter, const Step *step)
{
    const Byte low = step->operands[0], high = step->operands[1];
    if (!low) {
        emit(emitter, OP_PUSH, fetch_anywhere(emitter, high, 0x15 | ONLY_A), NOWHERE);
        emit_with(emitter, OP_MOVE_SP, NOWHERE, NOWHERE, (Address){.offset = 1});
        return;
    }
    const Location pair = REG_H - 2 * choose(emitter, 3);
    fetch_pair(emitter, pair, low, high);
    emit(emitter, OP_PUSH, pair, NOWHERE);
}

static void fetch_and_lock(Emitter *emitter, const Byte wanted[REGISTERS], Location pair)
{
    const Byte high = wanted[pair], low = pair == REG_A ? NO_BYTE : wanted[pair + 1];
    if (high && low)
        fetch_pair(emitter, pair, low, high);
    else if (high || low)
        fetch(emitter, high ? high : low, pair + !high);
    emitter->locked |= (Locations)((high != NO_BYTE) | (low != NO_BYTE) << 1) << pair;
}

/* HL is last, as the others may be loaded through it. */
static void fetch_by_register(Emitter *emitter, const Byte wanted[REGISTERS])
{
    const bool has_two = (wanted[REG_A] || wanted[REG_C]) && wanted[REG_E];
    const bool begins_with_de = has_two && choose(emitter, 2);
    if (begins_with_de)
        fetch_and_lock(emitter, wanted, REG_D);
    fetch_and_lock(emitter, wanted, REG_B);
    fetch_and_lock(emitter, wanted, REG_A);
    if (!begins_with_de)
        fetch_and_lock(emitter, wanted, REG_D);
    fetch_and_lock(emitter, wanted, REG_H);
    emitter->locked = 0;
    release(emitter);
}

static void note_results(Emitter *emitter, const Step *step)
{
    for (Location reg = 0; reg < REGISTERS; reg++)
        note_result(emitter, reg, step->results[reg]);
}

static void emit_call(Emitter *emitter, const Step *step)
{
    fetch_by_register(emitter, step->operands);
    overwrite(emitter, ALL_REGISTERS);
    emit_with(emitter, OP_CALL, NOWHERE, NOWHERE, step->address);
    emitter->state.depth -= step->number;
    if (step->leftover)
        emit_with(emitter, OP_MOVE_SP, NOWHERE, NOWHERE, (Address){.offset = step->leftover});
    note_results(emitter, step);
}

static void emit_assembly(Emitter *emitter, const Step *step)
{
    if (step->opcode == OP_ASSEMBLY)
        overwrite(emitter, ALL_REGISTERS);
    emit(emitter, step->opcode, NOWHERE, NOWHERE);
}

/* ---- Jumps ---- */

/* What A holds would have to leave it on both paths, so that may be done here, once. */
static void emit_jump(Emitter *emitter, const Step *step)
{
    if (!step->needs_flags)
        return;
    emitter->may_push = false;
    if (emitter->task->nears_join || (emitter->state.stacked && choose(emitter, 2)))
        pop_all(emitter);
    if (endangered(emitter, ONLY_A) && choose(emitter, 2))
        vacate(emitter, ONLY_A);
}

static void emit_table_jump(Emitter *emitter, const Step *step)
{
    emitter->may_push = false;
    pop_all(emitter);
    fetch_by_register(emitter, step->operands);
    emit(emitter, OP_JUMP_HL, NOWHERE, NOWHERE);
}

static void emit_return(Emitter *emitter, const Step *step)
{
    fetch_by_register(emitter, step->operands);
    emit(emitter, OP_RET, NOWHERE, NOWHERE);
}

/* ---- Any step ---- */

static bool wants_pop(const Emitter *emitter)
{
    const State *state = &emitter->state;
    const Location top = FIRST_STACKED + 2 * (state->stacked - 1);
    const Opcode opcode = emitter->task->step->opcode;
    if (!state->stacked || opcode == OP_PUSH || opcode == OP_CALL || opcode == OP_ASSEMBLY)
        return false;
    for (Location place = FIRST_STACKED; place < PLACES; place++) {
        if (emitter->task->roles[state->held[place]] & (ROLE_READ | ROLE_LATE) &&
            is_in_memory(emitter, state->held[place]))
            return true;
    }
    const Step *step = emitter->task->step;
    return (!endangered(emitter, pair_places(top)) && opcode != OP_RET) ||
           (emitter->task->nears_join && step->gives_flags && !step->needs_flags);
}

static void flush(Emitter *emitter)
{
    emitter->may_push = false;
    if (emitter->state.depth == 2 * emitter->state.stacked)
        pop_all(emitter);
    const State before = emitter->state;
    FOR_EACH_PLACE (reg, ALL_REGISTERS) {
        if (is_needed(emitter, before.held[reg]))
            save(emitter, before.held[reg]);
    }
    overwrite(emitter, ALL_REGISTERS);
}

static void dispatch(Emitter *emitter, const Step *step)
{
    switch (step->opcode) {
    case OP_LD: emit_copy(emitter, step); break;
    case OP_ADD_WORD: emit_word_sum(emitter, step); break;
    case OP_ADDRESS: emit_address(emitter, step); break;
    case OP_ENTER: note_results(emitter, step); break;
    case OP_SECURE: emit_secure(emitter, step); break;
    case OP_PUSH: emit_push(emitter, step); break;
    case OP_CALL: emit_call(emitter, step); break;
    case OP_CONTROL:
    case OP_ASSEMBLY: emit_assembly(emitter, step); break;
    case OP_JUMP: emit_jump(emitter, step); break;
    case OP_JUMP_HL: emit_table_jump(emitter, step); break;
    case OP_RET: emit_return(emitter, step); break;
    case OP_ARRIVE: emit_arrival(emitter); break;
    default: emit_calculation(emitter, step); break;
    }
}

void emit_task(Emitter *emitter)
{
    const Step *step = emitter->task->step;
    if (emitter->task->flushes)
        flush(emitter);
    while (wants_pop(emitter) && !choose(emitter, 2))
        pop_pair(emitter);
    dispatch(emitter, step);
    if (step->opcode == OP_JUMP || step->opcode == OP_ARRIVE)
        emitter->state.can_step = false;
}

void state_tidy(State *state, const Task *task, uint8_t roles, bool is_strict)
{
    Locations variables = 0;
    for (Location place = 0; place < PLACES; place++) {
        const ByteKind kind = byte_info(task->function, state->held[place])->kind;
        if (task->roles[state->held[place]] & roles)
            variables |= 1U << place;
        else if (kind >= BYTE_VARIABLE || is_strict)
            state->held[place] = NO_BYTE;
    }
    for (Location pair = REG_B; pair < REG_A; pair += 2) {
        const bool is_whole = state->held[pair] && state->held[pair + 1];
        if (state->drift[pair / 2] && !is_whole && !(variables & pair_places(pair))) {
            state->held[pair] = state->held[pair + 1] = NO_BYTE;
            state->drift[pair / 2] = 0;
        }
    }
    state->saved &= variables;
    if (is_strict || !(task->roles[state->zero] & roles))
        state->zero = NO_BYTE;
}
