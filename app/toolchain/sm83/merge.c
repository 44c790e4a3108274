#include "app/toolchain/sm83/stages.h"

/* A variable that is copied, or is a copy. */
typedef struct Node {
    Byte parent;     /* itself, unless it has been merged */
    GArray *rivals;  /* those that are needed at the same time; NULL for any other byte */
    uint32_t listed; /* its index among the living, from 1 */
} Node;

typedef struct Merger {
    const Function *function;
    Node *nodes;
    GArray *living;
    GPtrArray *copies; /* Step; those in loops first */
} Merger;

static bool is_copy(const Function *function, const Step *step)
{
    return step->opcode == OP_LD && byte_is(function, step->results[0], BYTE_VARIABLE) &&
           byte_is(function, step->operands[LEFT], BYTE_VARIABLE);
}

static void add_copies(const Merger *merger, const Block *block)
{
    for (uint32_t i = 0; i < block->steps->len; i++) {
        Step *step = block_step(block, i);
        if (!is_copy(merger->function, step))
            continue;
        g_ptr_array_add(merger->copies, step);
        Node *ends[] = {&merger->nodes[step->results[0]], &merger->nodes[step->operands[LEFT]]};
        for (size_t j = 0; j < G_N_ELEMENTS(ends); j++)
            ends[j]->rivals =
                ends[j]->rivals ? ends[j]->rivals : g_array_new(false, false, sizeof(Byte));
    }
}

/* ---- Rivals ---- */

static void set_living(const Merger *merger, Byte byte, bool lives)
{
    Node *node = &merger->nodes[byte];
    if (!node->rivals || lives == (node->listed != 0))
        return;
    if (lives) {
        node->listed = g_array_append_val(merger->living, byte)->len;
        return;
    }
    const uint32_t index = node->listed - 1;
    merger->nodes[g_array_index(merger->living, Byte, merger->living->len - 1)].listed = index + 1;
    g_array_remove_index_fast(merger->living, index);
    node->listed = 0;
}

static void add_rivals(const Merger *merger, Byte byte, Byte equal)
{
    for (uint32_t i = 0; merger->nodes[byte].rivals && i < merger->living->len; i++) {
        const Byte other = g_array_index(merger->living, Byte, i);
        if (other == byte || other == equal)
            continue;
        g_array_append_val(merger->nodes[byte].rivals, other);
        g_array_append_val(merger->nodes[other].rivals, byte);
    }
}

static void step_back(const Merger *merger, Step *step)
{
    for (int i = 0; i < REGISTERS; i++) {
        /* Once it is merged, its name may stand for a later value. */
        const Node *described = &merger->nodes[step->operands[i]];
        if (step->opcode == OP_ASSIGN && described->rivals && !described->listed)
            step->operands[i] = NO_BYTE;
        set_living(merger, step->results[i], true);
    }
    for (int i = 0; i < REGISTERS; i++)
        add_rivals(merger, step->results[i],
                   is_copy(merger->function, step) ? step->operands[LEFT] : NO_BYTE);
    for (int i = 0; i < REGISTERS; i++)
        set_living(merger, step->results[i], false);
    Byte reads[MOST_READS];
    for (uint32_t i = step_reads(merger->function, step, reads, NULL); i-- > 0;)
        set_living(merger, reads[i], true);
}

static void find_rivals(const Merger *merger, const Block *block)
{
    for (uint32_t i = 0; i < block->successors->len; i++) {
        const GArray *live = block_successor(block, i)->live;
        for (uint32_t j = 0; j < live->len; j++)
            set_living(merger, g_array_index(live, Byte, j), true);
    }
    for (uint32_t i = block->steps->len; i-- > 0;)
        step_back(merger, block_step(block, i));
    while (merger->living->len) {
        const Byte last = g_array_index(merger->living, Byte, merger->living->len - 1);
        if (block->index == 0) /* no step makes the arguments on the stack */
            add_rivals(merger, last, NO_BYTE);
        set_living(merger, last, false);
    }
}

/* ---- Merging ---- */

static Byte root_of(const Merger *merger, Byte byte)
{
    while (merger->nodes[byte].parent != byte)
        byte = merger->nodes[byte].parent = merger->nodes[merger->nodes[byte].parent].parent;
    return byte;
}

static bool is_argument(const Merger *merger, Byte byte)
{
    const Function *function = merger->function;
    return slot_at(function, byte_info(function, byte)->address)->kind == SLOT_ARGUMENT;
}

/* The older variable's home is kept, so that the bytes of one number stay side by side. */
static void merge(const Merger *merger, Byte a, Byte b)
{
    const bool is_a_smaller = merger->nodes[a].rivals->len < merger->nodes[b].rivals->len;
    GArray *fewer = merger->nodes[is_a_smaller ? a : b].rivals;
    GArray *more = merger->nodes[is_a_smaller ? b : a].rivals;
    for (uint32_t i = 0; i < fewer->len; i++) {
        if (root_of(merger, g_array_index(fewer, Byte, i)) == (is_a_smaller ? b : a))
            return;
    }
    const bool keeps_a = is_argument(merger, a) || (a < b && !is_argument(merger, b));
    merger->nodes[keeps_a ? a : b].rivals = g_array_append_vals(more, fewer->data, fewer->len);
    merger->nodes[keeps_a ? b : a] = (Node){.parent = keeps_a ? a : b};
    g_array_unref(fewer);
}

static void rename_in(const Merger *merger, const Block *block)
{
    for (uint32_t i = 0; i < block->steps->len; i++) {
        Step *step = block_step(block, i);
        for (int j = 0; j < REGISTERS; j++) {
            step->operands[j] = root_of(merger, step->operands[j]);
            step->results[j] = root_of(merger, step->results[j]);
        }
        if (step->opcode == OP_LD && step->results[0] == step->operands[LEFT])
            step->opcode = OP_NONE;
    }
    block_tidy(block);
}

static void rename_all(const Merger *merger)
{
    const Function *function = merger->function;
    for (uint32_t i = 0; i < function->blocks->len; i++)
        rename_in(merger, function_block(function, i));
    for (Byte byte = FIRST_OTHER_BYTE; byte < function->bytes->len; byte++) {
        Address *address = &byte_info(function, byte)->address;
        *address = (Address){root_of(merger, address->low), root_of(merger, address->high),
                             address->offset};
        g_clear_pointer(&merger->nodes[byte].rivals, g_array_unref);
    }
}

void merge_copies(const Function *function)
{
    g_autofree Node *nodes = g_new(Node, function->bytes->len);
    g_autoptr(GArray) living = g_array_new(false, false, sizeof(Byte));
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    const Merger merger = {function, nodes, living, copies};
    for (Byte byte = 0; byte < function->bytes->len; byte++)
        nodes[byte] = (Node){.parent = byte};
    for (int is_outside = 0; is_outside < 2; is_outside++) {
        for (uint32_t i = 0; i < function->blocks->len; i++) {
            if (is_outside == !function_block(function, i)->loop)
                add_copies(&merger, function_block(function, i));
        }
    }
    for (uint32_t i = 0; i < function->blocks->len; i++)
        find_rivals(&merger, function_block(function, i));
    for (uint32_t i = 0; i < copies->len; i++) {
        const Step *copy = copies->pdata[i];
        const Byte a = root_of(&merger, copy->results[0]),
                   b = root_of(&merger, copy->operands[LEFT]);
        if (a != b)
            merge(&merger, a, b);
    }
    rename_all(&merger);
}
