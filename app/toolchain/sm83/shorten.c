/* What the search could not see: where the slots are, and what the next step brings. */
#include "app/toolchain/sm83/stages.h"

enum {
    NOT_IN_FRAME = INT32_MIN
};

static bool loads_constant(const Instruction *instruction)
{
    return instruction->opcode == OP_LD && instruction->target < REG_A &&
           instruction->source == IMMEDIATE;
}

static void join_constants(const Function *function, Instruction *first, Instruction *second)
{
    const bool is_high = first->target % 2 == 0;
    const Address word = {(is_high ? second : first)->operand.low,
                          (is_high ? first : second)->operand.low, 0};
    if (!loads_constant(first) || !loads_constant(second) ||
        first->target != (second->target ^ 1) || !address_is_absolute(function, word))
        return;
    first->opcode = OP_LD_WORD;
    first->target &= ~1U;
    first->operand = word;
    second->opcode = OP_NONE;
}

/* HL is given back only to be borrowed again. */
static void keep_borrowing(const Block *block, uint32_t index)
{
    Instruction *pop = block_instruction(block, index), *push = pop + 1;
    if (index + 2 >= block->code->len || pop->opcode != OP_POP || push->opcode != OP_PUSH ||
        pop->target != REG_H || push->target != REG_H)
        return;
    if (pop[2].opcode == OP_LDHL && !push->is_argument)
        pop->opcode = push->opcode = OP_NONE;
}

/* A call with nothing on the stack can return for this function too. */
static void join_return(const Function *function, Instruction *call, Instruction *ret)
{
    if (call->opcode != OP_CALL || ret->opcode != OP_RET || call->depth || function->frame_size)
        return;
    call->is_far = true;
    ret->opcode = OP_NONE;
}

/* ---- From one slot to the next ---- */

static void step_instead(Instruction *instruction, Instruction *last_use, int32_t distance)
{
    const bool can_step = last_use->opcode == OP_LD &&
                          MIN(last_use->target, last_use->source) == REG_A &&
                          MAX(last_use->target, last_use->source) == AT_HL;
    if (distance && can_step)
        *(last_use->target == AT_HL ? &last_use->target : &last_use->source) =
            distance > 0 ? AT_HL_UP : AT_HL_DOWN;
    instruction->opcode = !distance || can_step ? OP_NONE
                          : distance > 0        ? OP_INC_WORD
                                                : OP_DEC_WORD;
}

static void walk_frame(const Function *function, const Block *block)
{
    int32_t at = NOT_IN_FRAME;
    Instruction *last_use = NULL;
    for (uint32_t i = 0; i < block->code->len; i++) {
        Instruction *instruction = block_instruction(block, i);
        if (!instruction_uses_hl(instruction))
            continue;
        if (instruction->opcode == OP_LDHL) {
            const int32_t next = frame_distance(function, instruction) - instruction->depth;
            if (last_use && at != NOT_IN_FRAME && ABS(next - at) <= 1)
                step_instead(instruction, last_use, next - at);
            at = next;
        } else if (at != NOT_IN_FRAME && instruction_step(instruction, REG_H)) {
            at += instruction_step(instruction, REG_H);
        }
        if (instruction->opcode != OP_NONE && instruction->opcode != OP_LDHL &&
            !instruction_step(instruction, REG_H) && instruction_changes(instruction) & ONLY_HL)
            at = NOT_IN_FRAME;
        if (instruction->opcode != OP_NONE)
            last_use = instruction;
    }
}

static void drop_removed(const Block *block)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < block->code->len; i++) {
        if (block_instruction(block, i)->opcode != OP_NONE)
            *block_instruction(block, kept++) = *block_instruction(block, i);
    }
    g_array_set_size(block->code, kept);
}

void shorten_code(const Function *function)
{
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        for (uint32_t j = 0; j < block->code->len; j++)
            keep_borrowing(block, j);
        drop_removed(block);
        walk_frame(function, block);
        for (uint32_t j = 1; j < block->code->len; j++) {
            join_constants(function, block_instruction(block, j - 1), block_instruction(block, j));
            join_return(function, block_instruction(block, j - 1), block_instruction(block, j));
        }
        drop_removed(block);
    }
}
