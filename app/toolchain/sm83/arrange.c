/* The blocks keep their successors, for homes.c. Here each gets the ways that its code really goes.
 */
#include <string.h>

#include "app/toolchain/sm83/stages.h"

enum {
    MOST_HOPS = 64,
    UNKNOWN_SIZE = 256, /* of inline assembly: more than `jr` reaches */
};

typedef struct Exit {
    const Block *taken, *otherwise; /* either may be NULL */
    bool is_reached;
    uint32_t rank;
    int32_t address;
} Exit;

typedef struct Arranger {
    const Function *function;
    Exit *exits;
    GPtrArray *order;
} Arranger;

static Exit *exit_of(const Arranger *arranger, const Block *block)
{
    return &arranger->exits[block->index];
}

/* ---- Where each block goes ---- */

/* NULL if it has no code. */
static const Instruction *first_instruction(const Block *block)
{
    for (uint32_t i = 0; i < block->code->len; i++) {
        if (block_instruction(block, i)->opcode != OP_ASSIGN)
            return block_instruction(block, i);
    }
    return NULL;
}

const Block *block_destination(const Block *block)
{
    for (int i = 0; i < MOST_HOPS && block->successors->len == 1 && !first_instruction(block); i++)
        block = block_successor(block, 0);
    return block;
}

static bool only_returns(const Block *block)
{
    const Instruction *first = first_instruction(block);
    return first && first->opcode == OP_RET && first->condition == ALWAYS;
}

static void add_jump(const Block *block, Opcode opcode, Condition condition, const Block *to)
{
    const Instruction jump = {opcode,
                              NOWHERE,
                              NOWHERE,
                              .depth = block->depth,
                              .condition = condition,
                              .destination = to,
                              .origin = block_step(block, block->steps->len - 1)->origin};
    g_array_append_val(block->code, jump);
}

static void find_exit(const Arranger *arranger, const Block *block)
{
    Exit *exit = exit_of(arranger, block);
    if (block->table || !block->successors->len)
        return;
    exit->otherwise = block_destination(block_successor(block, block->successors->len - 1));
    const Block *taken = block_destination(block_successor(block, 0));
    if (taken == exit->otherwise)
        return;
    const bool is_first = only_returns(taken);
    const bool tests_loop =
        block->last_in_loop || (is_first ? exit->otherwise : taken)->index <= block->index;
    if (!tests_loop && (is_first || only_returns(exit->otherwise))) {
        add_jump(block, OP_RET, block->condition ^ !is_first, NULL);
        exit->otherwise = is_first ? exit->otherwise : taken;
    } else {
        exit->taken = taken;
    }
}

static void note_reached(const Arranger *arranger, const Block *block)
{
    if (block && !exit_of(arranger, block)->is_reached) {
        exit_of(arranger, block)->is_reached = true;
        g_ptr_array_add(arranger->order, (Block *)block);
    }
}

static void list_reached(const Arranger *arranger)
{
    const Function *function = arranger->function;
    note_reached(arranger, function_block(function, 0));
    for (uint32_t i = 0; i < arranger->order->len; i++) {
        const Block *block = arranger->order->pdata[i];
        find_exit(arranger, block);
        note_reached(arranger, exit_of(arranger, block)->taken);
        note_reached(arranger, exit_of(arranger, block)->otherwise);
        for (uint32_t j = 0; block->table && j < block->successors->len; j++)
            note_reached(arranger, block_destination(block_successor(block, j)));
    }
}

/* ---- Their order ---- */

/* Code on a way out of a loop goes after it if that is the way of its head, and otherwise last. */
static uint64_t position_of(const Arranger *arranger, const Block *block)
{
    const Exit *exit = exit_of(arranger, block);
    const Block *last = block->loop ? block->loop->last_in_loop : NULL;
    const bool leaves = last && !block->table && !exit->taken && block != block->loop &&
                        (!exit->otherwise || exit->otherwise->index > last->index);
    if (!leaves)
        return (uint64_t)block->index << 32;
    const Exit *head = exit_of(arranger, block->loop);
    const uint64_t after =
        head->taken == block || head->otherwise == block ? last->index : UINT32_MAX;
    return after << 32 | block->index;
}

static int compare_positions(const void *first, const void *second, void *arranger)
{
    const uint64_t a = position_of(arranger, *(Block *const *)first);
    const uint64_t b = position_of(arranger, *(Block *const *)second);
    return (a > b) - (a < b);
}

/* A loop whose first block may leave it is entered at the bottom, which saves a jump each turn. */
static void turn_loop(const Arranger *arranger, uint32_t bottom)
{
    const Exit *back = exit_of(arranger, arranger->order->pdata[bottom]);
    const Exit *head = back->otherwise && !back->taken ? exit_of(arranger, back->otherwise) : NULL;
    if (!head || head->rank >= bottom || !head->taken)
        return;
    const uint32_t top = head->rank, a = exit_of(arranger, head->taken)->rank;
    const uint32_t b = exit_of(arranger, head->otherwise)->rank;
    if (MIN(a, b) != top + 1 || MAX(a, b) <= bottom)
        return;
    for (uint32_t i = top; i <= bottom; i++) {
        arranger->order->pdata[i] =
            i < bottom ? arranger->order->pdata[i + 1] : (Block *)back->otherwise;
        exit_of(arranger, arranger->order->pdata[i])->rank = i;
    }
}

static void add_jumps(const Arranger *arranger, const Block *block, const Block *next)
{
    const Exit *exit = exit_of(arranger, block);
    const bool is_turned = exit->taken && exit->taken == next;
    const Block *otherwise = is_turned ? exit->taken : exit->otherwise;
    if (exit->taken)
        add_jump(block, OP_JUMP, block->condition ^ is_turned,
                 is_turned ? exit->otherwise : exit->taken);
    if (otherwise && otherwise != next)
        add_jump(block, OP_JUMP, ALWAYS, otherwise);
}

/* ---- Short jumps ---- */

static int32_t size_of(const Function *function, const Instruction *instruction)
{
    if (instruction->opcode == OP_ASSEMBLY || instruction->opcode == OP_CONTROL)
        return instruction->opcode == OP_CONTROL ? (int32_t)strlen(instruction->text)
                                                 : UNKNOWN_SIZE;
    return instruction->opcode == OP_LDHL && frame_distance(function, instruction) > INT8_MAX
               ? 4
               : instruction_price(instruction).bytes;
}

/* Returns whether a jump has been found too short, going by the last call's addresses. */
static bool measure(const Arranger *arranger, bool checks)
{
    bool has_grown = false;
    int32_t address = 0;
    for (uint32_t i = 0; i < arranger->order->len; i++) {
        const Block *block = arranger->order->pdata[i];
        exit_of(arranger, block)->address = address;
        for (uint32_t j = 0; j < block->code->len; j++) {
            Instruction *instruction = block_instruction(block, j);
            address += size_of(arranger->function, instruction);
            if (!checks || instruction->opcode != OP_JUMP || instruction->is_far)
                continue;
            const int32_t distance = exit_of(arranger, instruction->destination)->address - address;
            instruction->is_far = distance < INT8_MIN || distance > INT8_MAX;
            has_grown |= instruction->is_far;
        }
        address += block->table ? 2 * (int32_t)block->successors->len : 0;
    }
    return has_grown;
}

GPtrArray *arrange_blocks(const Function *function)
{
    g_autofree Exit *exits = g_new0(Exit, function->blocks->len);
    const Arranger arranger = {function, exits, g_ptr_array_new()};
    GPtrArray *order = arranger.order;
    list_reached(&arranger);
    g_ptr_array_sort_with_data(order, compare_positions, (void *)&arranger);
    for (uint32_t i = 0; i < order->len; i++)
        exit_of(&arranger, order->pdata[i])->rank = i;
    for (uint32_t i = order->len; i-- > 0;)
        turn_loop(&arranger, i);
    for (uint32_t i = 0; i < order->len; i++)
        add_jumps(&arranger, order->pdata[i], i + 1 < order->len ? order->pdata[i + 1] : NULL);
    do
        measure(&arranger, false);
    while (measure(&arranger, true));
    return order;
}
