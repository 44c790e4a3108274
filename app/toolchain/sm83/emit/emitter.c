#include "app/toolchain/sm83/emit/emitter.h"

/* ---- Choices ---- */

Emitter emitter_new(const Task *task, const State *state, const Choices *choices)
{
    return (Emitter){task,
                     task->function,
                     *state,
                     .needs = ROLE_LASTS | ROLE_READ | ROLE_LATE,
                     .keeps_flags = task->step->needs_flags,
                     .may_push = true,
                     .limit = INT32_MAX,
                     .choices = *choices};
}

bool emitter_next_choices(const Emitter *emitter, Choices *choices)
{
    *choices = emitter->choices;
    for (choices->length = emitter->made; choices->length > 0; choices->length--) {
        if (++choices->picks[choices->length - 1] < emitter->counts[choices->length - 1])
            return true;
    }
    return false;
}

uint32_t choose(Emitter *emitter, uint32_t count)
{
    if (count < 2 || emitter->made == MOST_CHOICES)
        return 0;
    if (emitter->made == emitter->choices.length)
        emitter->choices.picks[emitter->choices.length++] = 0;
    emitter->counts[emitter->made] = count;
    return emitter->choices.picks[emitter->made++];
}

bool emitter_run(Emitter *emitter)
{
    jmp_buf way_out;
    emitter->way_out = &way_out;
    if (setjmp(way_out) == 0)
        emit_task(emitter);
    else
        emitter->cost = INT32_MAX;
    emitter->way_out = NULL;
    return emitter->cost < INT32_MAX;
}

/* ---- Instructions ---- */

static int stack_growth(const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_PUSH: return 2;
    case OP_POP: return -2;
    case OP_MOVE_SP: return -instruction->operand.offset;
    default: return 0;
    }
}

/* A cycle counts twice as much as a byte. */
void emit_with(Emitter *emitter, Opcode opcode, Location target, Location source, Address operand)
{
    State *state = &emitter->state;
    const Step *step = emitter->task->step;
    Instruction instruction = {opcode, target, source, operand, .condition = ALWAYS};
    const Price price = instruction_price(&instruction);
    emitter->cost += 2 * price.cycles + price.bytes;
    require(emitter, emitter->cost <= emitter->limit);
    if (instruction_changes_flags(&instruction)) {
        require(emitter, !emitter->keeps_flags);
        state->zero = NO_BYTE;
    }
    if (instruction_uses_hl(&instruction))
        state->can_step =
            opcode == OP_LD && MIN(target, source) == REG_A && MAX(target, source) == AT_HL;
    if (emitter->code) {
        const Address hl = {state->held[REG_L], state->held[REG_H], state->drift[REG_H / 2]};
        instruction.at = opcode == OP_LD && source != IMMEDIATE ? operand : hl;
        instruction.depth = state->depth;
        instruction.is_argument = step->opcode == OP_PUSH;
        instruction.text = step->text;
        instruction.origin = step->origin;
        g_array_append_val(emitter->code, instruction);
    }
    state->depth += stack_growth(&instruction);
}

void emit(Emitter *emitter, Opcode opcode, Location target, Location source)
{
    emit_with(emitter, opcode, target, source, (Address){0});
}

/* What has been said of HL since then is put right too. */
static void step_at_last_access(const GArray *code, int direction)
{
    Instruction *last = &g_array_index(code, Instruction, code->len - 1);
    for (; !instruction_uses_hl(last); last--) {
        if (last->snapshot)
            last->snapshot->state.drift[REG_H / 2] += direction;
    }
    *(last->target == AT_HL ? &last->target : &last->source) =
        direction > 0 ? AT_HL_UP : AT_HL_DOWN;
}

void emit_step(Emitter *emitter, Location pair, int direction)
{
    if (pair != REG_H || !emitter->state.can_step) {
        emit(emitter, direction > 0 ? OP_INC_WORD : OP_DEC_WORD, pair, NOWHERE);
        return;
    }
    emitter->state.can_step = false;
    if (emitter->code)
        step_at_last_access(emitter->code, direction);
}

Shield shield_raise(Emitter *emitter, bool is_wanted)
{
    const Shield shield = {is_wanted, emitter->keeps_flags, emitter->state.zero};
    if (is_wanted) {
        emit(emitter, OP_PUSH, REG_A, NOWHERE);
        emitter->keeps_flags = false;
    }
    return shield;
}

void shield_lower(Emitter *emitter, Shield shield)
{
    if (!shield.is_up)
        return;
    emit(emitter, OP_POP, REG_A, NOWHERE);
    emitter->keeps_flags = shield.keeps_flags;
    emitter->state.zero = shield.zero;
}
