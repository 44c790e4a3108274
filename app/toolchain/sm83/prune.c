#include "app/toolchain/sm83/stages.h"
#include "emulation/debug/symbols.h"

typedef struct Pruner {
    const Function *function;
    bool *is_needed; /* by byte */
    bool has_changed;
} Pruner;

static bool calculates(Opcode opcode)
{
    return (opcode >= OP_ADD && opcode <= OP_SET) || (opcode >= OP_TEST && opcode <= OP_FLIP);
}

static bool reads_carry(Opcode opcode)
{
    return opcode == OP_ADC || opcode == OP_SBC || opcode == OP_RL || opcode == OP_RR ||
           opcode == OP_CARRY || opcode == OP_FLIP;
}

static bool is_needed(const Pruner *pruner, const Step *step)
{
    if (calculates(step->opcode))
        return step->gives_flags || pruner->is_needed[step->results[0]];
    if (step->opcode == OP_LD)
        return pruner->is_needed[step->results[0]] ||
               byte_is(pruner->function, step->results[0], BYTE_MEMORY) ||
               byte_info(pruner->function, step->operands[LEFT])->is_volatile;
    return step->opcode != OP_ADDRESS || pruner->is_needed[step->results[0]] ||
           pruner->is_needed[step->results[1]];
}

static void mark_block(Pruner *pruner, const Block *block)
{
    bool flags_matter = false;
    for (uint32_t i = block->steps->len; i-- > 0;) {
        Step *step = block_step(block, i);
        step->gives_flags = step->needs_flags = flags_matter;
        if (!is_needed(pruner, step))
            continue;
        if (calculates(step->opcode) || step->opcode == OP_JUMP)
            flags_matter =
                step->opcode == OP_JUMP ? block->condition != ALWAYS : reads_carry(step->opcode);
        step->needs_flags = flags_matter;
        Byte reads[MOST_READS];
        for (uint32_t j = step_reads(pruner->function, step, reads, NULL); j-- > 0;) {
            pruner->has_changed |= !pruner->is_needed[reads[j]];
            pruner->is_needed[reads[j]] = true;
        }
    }
}

/* The debugger can still work out the bytes that would only have extended a sign. */
static void note_signs(const Function *function, Step *assignment)
{
    for (int i = 1; i < LOCAL_MAX_BYTES; i++) {
        const Byte byte = assignment->operands[i], before = assignment->operands[i - 1];
        const Byte source = byte_info(function, byte)->sign_of;
        if (source && (source == before || byte == before))
            assignment->number = (int16_t)(assignment->number | 1 << i);
    }
}

static void sweep(const Pruner *pruner, Step *step)
{
    if (!is_needed(pruner, step))
        step->opcode = OP_NONE;
    if (step->opcode == OP_ASSIGN)
        note_signs(pruner->function, step);
    if (!calculates(step->opcode) || pruner->is_needed[step->results[0]])
        return;
    step->results[0] = NO_BYTE;
    if (step->opcode == OP_SUB)
        step->opcode = OP_CP;
}

void prune_steps(const Function *function)
{
    g_autofree bool *needed = g_new0(bool, function->bytes->len);
    Pruner pruner = {function, needed, true};
    while (pruner.has_changed) {
        pruner.has_changed = false;
        for (uint32_t i = function->blocks->len; i-- > 0;)
            mark_block(&pruner, function_block(function, i));
    }
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        for (uint32_t j = 0; j < block->steps->len; j++)
            sweep(&pruner, block_step(block, j));
        block_tidy(block);
    }
}
