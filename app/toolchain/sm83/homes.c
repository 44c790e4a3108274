#include "app/toolchain/sm83/homes.h"

#include <string.h>

#include "app/toolchain/llvm/variables.h"
#include "app/toolchain/sm83/holders.h"

struct Homes {
    const Function *function;
    uint32_t count;
    Holders **at_starts; /* of each block; NULL until it is reached */
    Holders *now;
    LocalRange *written;
    uint32_t serial;
};

void homes_step(Homes *homes, const Instruction *instruction)
{
    if (instruction->opcode != OP_ASSIGN) {
        const Effect effect = effect_of(homes->function, instruction);
        for (uint32_t i = 0; i < homes->count; i++)
            holders_follow(&homes->now[i], &effect);
    } else if (instruction->snapshot->assignment->variable < homes->count) {
        homes->now[instruction->snapshot->assignment->variable] =
            holders_assigned(homes->function, instruction->snapshot);
    }
}

void homes_enter(Homes *homes, const Block *block)
{
    memcpy(homes->now, homes->at_starts[block->index], homes->count * sizeof(Holders));
}

/* Returns whether a block that is no later has less than was thought. */
static bool walk(Homes *homes, const Block *block)
{
    bool goes_again = false;
    homes_enter(homes, block);
    for (uint32_t i = 0; i < block->code->len; i++)
        homes_step(homes, block_instruction(block, i));
    for (uint32_t i = 0; i < block->successors->len; i++) {
        const uint32_t next = block_successor(block, i)->index;
        if (!homes->at_starts[next])
            homes->at_starts[next] = g_memdup2(homes->now, (homes->count + 1) * sizeof(Holders));
        for (uint32_t j = 0; j < homes->count; j++)
            goes_again |=
                holders_meet(&homes->at_starts[next][j], &homes->now[j]) && next <= block->index;
    }
    return goes_again;
}

Homes *homes_new(const Function *function)
{
    const uint32_t count = variables_followed(function->variables, function->blocks->len);
    Homes *homes = g_new(Homes, 1);
    *homes = (Homes){function,
                     count,
                     g_new0(Holders *, function->blocks->len),
                     g_new0(Holders, count + 1),
                     g_new0(LocalRange, count + 1),
                     0};
    homes->at_starts[0] = g_new0(Holders, count + 1);
    for (bool goes_again = true; goes_again;) {
        goes_again = false;
        for (uint32_t i = 0; i < function->blocks->len; i++)
            goes_again |= walk(homes, function_block(function, i));
    }
    return homes;
}

void homes_free(Homes *homes)
{
    for (uint32_t i = 0; i < homes->function->blocks->len; i++)
        g_free(homes->at_starts[i]);
    g_free(homes->at_starts);
    g_free(homes->now);
    g_free(homes->written);
    g_free(homes);
}

void homes_write(Homes *homes, const Instruction *instruction, GString *out)
{
    uint64_t taken = 0, shared = 0;
    for (uint32_t i = 0; i < homes->count; i++) {
        holders_drop_below(&homes->now[i], -homes->function->frame_size - instruction->depth);
        const uint64_t places = holders_places(&homes->now[i]);
        shared |= taken & places;
        taken |= places;
    }
    for (uint32_t i = 0; i < homes->count; i++) {
        LocalRange range = holders_range(&homes->now[i]);
        range.is_editable &= !(holders_places(&homes->now[i]) & shared);
        if (local_ranges_agree(&range, &homes->written[i]))
            continue;
        homes->written[i] = range;
        variable_write_note(out, homes->function->variables, i, homes->serial++, range);
    }
}
