#include "app/toolchain/sm83/stages.h"

static void find_predecessors(const Function *function)
{
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        function_block(function, i)->index = i;
        g_ptr_array_set_size(function_block(function, i)->predecessors, 0);
    }
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        Block *block = function_block(function, i);
        for (uint32_t j = 0; j < block->successors->len; j++)
            g_ptr_array_add(block_successor(block, j)->predecessors, block);
    }
}

static Step *last_step(const Block *block)
{
    return block_step(block, block->steps->len - 1);
}

static void split_edges(const Function *function, const Block *block)
{
    const bool has_choice = block->successors->len > 1;
    for (uint32_t i = 0; i < block->successors->len; i++) {
        Block *next = block_successor(block, i);
        if (next->predecessors->len == 1)
            continue;
        if (!has_choice) {
            last_step(block)->opcode = OP_ARRIVE;
            continue;
        }
        Block *edge = block_new(function);
        const Step arrival = {OP_ARRIVE, .origin = last_step(block)->origin};
        g_array_append_val(edge->steps, arrival);
        g_ptr_array_add(edge->successors, next);
        g_ptr_array_add(function->blocks, edge);
        block->successors->pdata[i] = edge;
    }
}

/* A loop is taken to be all the blocks from its head to the last that jumps back there. */
static void find_loops(const Function *function)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        Block *block = function_block(function, i);
        const Block *latest = block->predecessors->len
                                  ? block->predecessors->pdata[block->predecessors->len - 1]
                                  : NULL;
        if (latest && latest->index >= i) {
            block->last_in_loop = latest;
            g_ptr_array_add(open, block);
        }
        while (open->len && ((Block *)open->pdata[open->len - 1])->last_in_loop->index < i)
            g_ptr_array_set_size(open, (int)open->len - 1);
        block->loop = open->len ? open->pdata[open->len - 1] : NULL;
    }
}

void shape_blocks(Function *function)
{
    find_predecessors(function);
    size_t count;
    g_autofree Block **blocks = (Block **)g_ptr_array_steal(function->blocks, &count);
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(function->blocks, blocks[i]);
        split_edges(function, blocks[i]);
    }
    find_predecessors(function);
    find_loops(function);
}
