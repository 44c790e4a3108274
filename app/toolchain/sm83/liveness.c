/* Each variable is followed backwards from where it is read, so the work is in proportion to how
 * much is alive, however large the function. */
#include "app/toolchain/sm83/stages.h"

/* A block that gives a variable a value, or that reads the one that it began with. */
typedef struct Mention {
    Byte variable;
    uint32_t block;
    bool is_read;
} Mention;

static int compare_mentions(const void *first, const void *second)
{
    const Mention *a = first, *b = second;
    return a->variable != b->variable ? (int)a->variable - (int)b->variable
                                      : a->is_read - b->is_read;
}

/* Also numbers the steps. */
static GArray *gather_mentions(const Function *function)
{
    GArray *mentions = g_array_new(false, false, sizeof(Mention));
    g_autofree uint32_t *set_in = g_new0(uint32_t, function->bytes->len); /* a block, from 1 */
    for (uint32_t i = 0, position = 0; i < function->blocks->len; i++) {
        Block *block = function_block(function, i);
        g_array_set_size(block->live, 0);
        block->start = position;
        for (uint32_t j = 0; j < block->steps->len; j++) {
            Step *step = block_step(block, j);
            block->end = step->position = position;
            position += step->opcode != OP_ASSIGN;
            Byte reads[MOST_READS];
            for (uint32_t k = step_reads(function, step, reads, NULL); k-- > 0;) {
                if (set_in[reads[k]] != i + 1)
                    g_array_append_vals(mentions, &(Mention){reads[k], i, true}, 1);
            }
            for (int k = 0; k < REGISTERS; k++) {
                set_in[step->results[k]] = i + 1;
                if (byte_is(function, step->results[k], BYTE_VARIABLE))
                    g_array_append_vals(mentions, &(Mention){step->results[k], i, false}, 1);
            }
        }
    }
    g_array_sort(mentions, compare_mentions);
    return mentions;
}

static bool begins_with(const Block *block, Byte variable)
{
    return block->live->len && g_array_index(block->live, Byte, block->live->len - 1) == variable;
}

static void spread_back(const Function *function, const GArray *mentions)
{
    g_autofree Byte *sets = g_new0(Byte, function->blocks->len); /* the variable in hand, if so */
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (uint32_t i = 0; i < mentions->len; i++) {
        const Mention mention = g_array_index(mentions, Mention, i);
        if (mention.is_read)
            g_ptr_array_add(pending, function_block(function, mention.block));
        else
            sets[mention.block] = mention.variable;
        while (pending->len) {
            const Block *block = g_ptr_array_steal_index(pending, pending->len - 1);
            if (begins_with(block, mention.variable))
                continue;
            g_array_append_val(block->live, mention.variable);
            for (uint32_t j = 0; j < block->predecessors->len; j++) {
                Block *before = block->predecessors->pdata[j];
                if (sets[before->index] != mention.variable)
                    g_ptr_array_add(pending, before);
            }
        }
    }
}

static void occupy_home(const Function *function, Byte variable, uint32_t position)
{
    Slot *slot = slot_at(function, byte_info(function, variable)->address);
    slot->first = MIN(slot->first, position);
    slot->last = MAX(slot->last, position);
}

/* `alive` has the block's number, from 1, for what is needed after the step, and then before it.
 * Returns how many that is. */
static uint32_t find_deaths(const Function *function, Step *step, uint32_t *alive, uint32_t mark)
{
    Byte named[MOST_READS + REGISTERS];
    const uint32_t reads = step_reads(function, step, named, NULL);
    uint32_t count = reads;
    for (int i = 0; i < REGISTERS; i++) {
        if (byte_is(function, step->results[i], BYTE_VARIABLE))
            named[count++] = step->results[i];
    }
    step->first_death = function->deaths->len;
    for (uint32_t i = 0; i < count; i++) {
        occupy_home(function, named[i], step->position);
        if (alive[named[i]] != mark)
            g_array_append_val(function->deaths, named[i]);
    }
    step->deaths = function->deaths->len - step->first_death;
    uint32_t before = step->alive;
    for (uint32_t i = count; i-- > 0;) {
        before += (i < reads) - (alive[named[i]] == mark);
        alive[named[i]] = i < reads ? mark : 0;
    }
    return before;
}

void find_liveness(const Function *function)
{
    g_autoptr(GArray) mentions = gather_mentions(function);
    spread_back(function, mentions);
    g_array_set_size(function->deaths, 0);
    for (uint32_t i = 0; i < function->slots->len; i++) {
        g_array_index(function->slots, Slot, i).first = UINT32_MAX;
        g_array_index(function->slots, Slot, i).last = 0;
    }
    g_autofree uint32_t *alive = g_new0(uint32_t, function->bytes->len);
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        uint32_t count = 0;
        for (uint32_t j = 0; j < block->successors->len; j++) {
            const Block *next = block_successor(block, j);
            for (uint32_t k = 0; k < next->live->len; k++) {
                const Byte variable = g_array_index(next->live, Byte, k);
                count += alive[variable] != i + 1;
                alive[variable] = i + 1;
                occupy_home(function, variable, block->end);
                occupy_home(function, variable, next->start);
            }
        }
        for (uint32_t j = block->steps->len; j-- > 0;) {
            block_step(block, j)->alive = count;
            count = find_deaths(function, block_step(block, j), alive, i + 1);
        }
    }
}
