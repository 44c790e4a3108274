/* Colours the graph, the most used register first. A byte takes half of WA, BC, DE or HL. One that
 * finds no room evicts those that are used more thinly, or else goes to memory. */
#include <math.h>

#include "app/toolchain/tlcs900/generator/graph.h"
#include "app/toolchain/tlcs900/generator/liveness.h"
#include "app/toolchain/tlcs900/generator/stages.h"

typedef struct Choice {
    uint32_t real;
    bool is_high;
} Choice;

typedef struct Allocator {
    Graph graph;
    uint16_t used; /* the real registers so far */
    bool has_spilt;
} Allocator;

static bool is_byte(const Node *node)
{
    return node->traits.size == 1;
}

/* Two bits for each real register. */
static uint32_t halves(const Node *node, Choice choice)
{
    return choice.real ? (is_byte(node) ? 1U << choice.is_high : 3U) << 2 * choice.real : 0;
}

static uint32_t halves_taken(const Node *node)
{
    return halves(node, (Choice){node->real, node->is_high});
}

static float density(const Node *node)
{
    return node->traits.is_passing || node->leader < FIRST_VIRTUAL
               ? INFINITY
               : node->weight / (float)(node->length + 2);
}

/* False after the last that it could have. Start with a zeroed choice. */
static bool next_choice(const Node *node, Choice *choice)
{
    if (is_byte(node) && choice->real && !choice->is_high)
        choice->is_high = true;
    else
        *choice = (Choice){choice->real + 1, false};
    return choice->real <= (is_byte(node) || node->needs_bytes ? XHL : XIZ);
}

/* A copy may share with its original only where the bytes are the same: at the low end. */
static bool is_misaligned(const Node *node, Choice choice, const Node *partner)
{
    return partner->real == choice.real && is_byte(node) != is_byte(partner) &&
           (choice.is_high || partner->is_high);
}

static Node *neighbour(const Graph *graph, const Node *node, uint32_t index)
{
    return graph_node(graph, g_array_index(node->neighbours, uint32_t, index));
}

static Node *partner(const Graph *graph, const Node *node, uint32_t index)
{
    return graph_node(graph, g_array_index(node->moves, Move, index).reg);
}

/* Those that must give way for a choice. */
static GPtrArray *find_rivals(const Graph *graph, const Node *node, Choice choice)
{
    GPtrArray *rivals = g_ptr_array_new();
    for (uint32_t i = 0; i < node->neighbours->len; i++) {
        Node *other = neighbour(graph, node, i);
        if (halves_taken(other) & halves(node, choice) && !g_ptr_array_find(rivals, other, NULL))
            g_ptr_array_add(rivals, other);
    }
    for (uint32_t i = 0; i < node->moves->len; i++) {
        Node *other = partner(graph, node, i);
        if (is_misaligned(node, choice, other) && !g_ptr_array_find(rivals, other, NULL))
            g_ptr_array_add(rivals, other);
    }
    return rivals;
}

/* The weight of the moves that the choice would save. */
static float attraction(const Graph *graph, const Node *node, Choice choice, int reach)
{
    float total = 0;
    for (uint32_t i = 0; i < node->moves->len; i++) {
        const Node *other = partner(graph, node, i);
        const float weight = g_array_index(node->moves, Move, i).weight;
        if (other->real == choice.real && other->is_high == choice.is_high)
            total += weight;
        else if (!other->real && other != node && reach)
            total += MIN(weight, attraction(graph, other, choice, reach - 1)) / 2 -
                     (choice.is_high ? weight / 2 : 0);
    }
    return total;
}

static float merit(const Allocator *allocator, const Node *node, Choice choice)
{
    enum {
        MOST_CONSULTED = 64
    };
    const Graph *graph = &allocator->graph;
    float total = attraction(graph, node, choice, 1), harm = 0;
    bool fills_pair = false;
    for (uint32_t i = 0; i < MIN(node->neighbours->len, MOST_CONSULTED); i++) {
        const Node *other = neighbour(graph, node, i);
        fills_pair |= other->real == choice.real;
        if (!other->real && !(is_byte(other) && choice.is_high))
            harm = MAX(harm, attraction(graph, other, (Choice){choice.real, false}, 0));
    }
    /* A register beyond the first three has to be saved, and HL is the only one of them that bytes
     * can have. */
    if (!((allocator->used | CALL_CHANGES) & 1U << choice.real))
        total -= 1.5F;
    return total - harm / 2 + (fills_pair ? 0.1F : 0) - (choice.real == XHL ? 0.05F : 0);
}

static void take(Allocator *allocator, Node *node, Choice choice)
{
    node->real = choice.real;
    node->is_high = choice.is_high;
    allocator->used |= 1U << choice.real;
}

static bool take_free(Allocator *allocator, Node *node)
{
    Choice best = {0};
    float best_merit = 0;
    for (Choice choice = {0}; next_choice(node, &choice);) {
        g_autoptr(GPtrArray) rivals = find_rivals(&allocator->graph, node, choice);
        const float own_merit = rivals->len ? 0 : merit(allocator, node, choice);
        if (!rivals->len && (!best.real || own_merit > best_merit)) {
            best = choice;
            best_merit = own_merit;
        }
    }
    take(allocator, node, best);
    return best.real;
}

static void give_slot(Allocator *allocator, Node *node)
{
    Function *function = allocator->graph.function;
    g_assert(!node->traits.is_passing);
    const uint32_t own = node->traits.slot;
    node->slot = own && function_slot(function, own)->size >= node->traits.size
                     ? own
                     : function_add_slot(function, (Slot){.size = node->traits.size}).slot;
    allocator->has_spilt = true;
}

static bool take_by_force(Allocator *allocator, Node *node)
{
    Choice best = {0};
    float least = density(node);
    for (Choice choice = {0}; next_choice(node, &choice);) {
        g_autoptr(GPtrArray) rivals = find_rivals(&allocator->graph, node, choice);
        float cost = 0;
        for (uint32_t i = 0; i < rivals->len; i++)
            cost += density(rivals->pdata[i]);
        if (cost < least) {
            best = choice;
            least = cost;
        }
    }
    if (!best.real)
        return false;
    g_autoptr(GPtrArray) rivals = find_rivals(&allocator->graph, node, best);
    take(allocator, node, best);
    for (uint32_t i = 0; i < rivals->len; i++)
        take(allocator, rivals->pdata[i], (Choice){0});
    for (uint32_t i = 0; i < rivals->len; i++) {
        if (!take_free(allocator, rivals->pdata[i]))
            give_slot(allocator, rivals->pdata[i]);
    }
    return true;
}

static int most_used_first(const void *first, const void *second)
{
    const Node *a = *(Node *const *)first, *b = *(Node *const *)second;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

static void colour(Allocator *allocator)
{
    g_autoptr(GPtrArray) leaders = g_ptr_array_new();
    for (uint32_t reg = FIRST_VIRTUAL; reg < allocator->graph.count; reg++) {
        if (allocator->graph.nodes[reg].leader == reg)
            g_ptr_array_add(leaders, &allocator->graph.nodes[reg]);
    }
    g_ptr_array_sort(leaders, most_used_first);
    for (uint32_t i = 0; i < leaders->len; i++) {
        Node *node = leaders->pdata[i];
        if (!take_free(allocator, node) && !take_by_force(allocator, node))
            give_slot(allocator, node);
    }
}

static void make_real(const Graph *graph, Operand *operand)
{
    const Node *node = graph_node(graph, operand->reg);
    operand->reg = node->real;
    operand->number += operand->kind == OPERAND_REGISTER && node->is_high;
}

static void forget_if_dead(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const Block *block,
                           Instruction *instruction, Live live)
{
    const Operand *target = &instruction->target, *source = &instruction->source;
    if (instruction->operation == OP_ASSIGN && source->reg >= FIRST_VIRTUAL &&
        !live_has(live, source->reg))
        instruction->source = (Operand){0};
    if (instruction->operation == OP_LD && target->kind == OPERAND_REGISTER &&
        !live_has(live, target->reg) && !source->is_volatile)
        instruction->operation = OP_NONE;
}

void allocate_registers(Function *function)
{
    liveness_visit(function, forget_if_dead, NULL);
    function_tidy(function);
    for (bool is_done = false; !is_done;) {
        Allocator allocator = {.graph = graph_build(function)};
        colour(&allocator);
        is_done = !allocator.has_spilt;
        if (!is_done)
            spill(&allocator.graph);
        for (uint32_t i = 0; is_done && i < function->blocks->len; i++) {
            const Block *block = function->blocks->pdata[i];
            for (uint32_t j = 0; j < block->instructions->len; j++) {
                make_real(&allocator.graph, &block_at(block, j)->target);
                make_real(&allocator.graph, &block_at(block, j)->source);
            }
        }
        graph_clear(&allocator.graph);
    }
}
