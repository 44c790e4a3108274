/* Chooses instructions and registers together, by a beam search along each trace: a run of blocks
 * that nothing else jumps into. After each step, it keeps the few states that are best by what they
 * have cost and what they promise. The winner's choices are then made again, for real.
 *
 * A function with loops is first rehearsed, to see where each loop leaves its variables. That is
 * where it is then given them. */
#include <string.h>

#include "app/toolchain/sm83/emit/emitter.h"
#include "app/toolchain/sm83/stages.h"
#include "emulation/debug/symbols.h"

enum {
    MARGIN = 24,        /* by which a state may be worse than the best */
    STEP_MARGIN = 32,   /* by which a way may cost more than the cheapest from its state */
    GREATEST_GAIN = 14, /* in worth that one step is expected to bring */
    ENOUGH_RUNS = 80,   /* from one state, once one has worked */
    MOST_RUNS = 4000,
};

/* For real and in the rehearsal; outside loops and in them. */
static const uint8_t beam_widths[2][2] = {{10, 16}, {2, 8}};

typedef struct Node Node;
struct Node {
    State state;
    int32_t cost, score;
    const Node *parent;
    Choices choices;
    bool is_word, flushes;
};

typedef struct Beam {
    uint32_t count;
    Node nodes[]; /* best first */
} Beam;

/* What is known of a block. */
typedef struct Entry {
    State state, rehearsed;
    bool is_known, is_fixed, is_rehearsed, is_done;
} Entry;

typedef struct Search {
    Function *function;
    Outlook *outlook;
    uint8_t *roles;
    uint32_t *loaded_at; /* by slot: the last position at which the rehearsal read it */
    Entry *entries;
    GPtrArray *beams;
    uint32_t width;
    bool is_rehearsal;
} Search;

/* ---- Roles ---- */

static void set_live(const Search *search, const Block *block, bool is_live)
{
    for (uint32_t i = 0; i < block->live->len; i++)
        search->roles[g_array_index(block->live, Byte, i)] = is_live ? ROLE_LASTS : 0;
}

static void clear_live_after(const Search *search, const Block *block)
{
    for (uint32_t i = 0; i < block->successors->len; i++)
        set_live(search, block_successor(block, i), false);
}

static Byte death(const Search *search, const Step *step, uint32_t index)
{
    return g_array_index(search->function->deaths, Byte, step->first_death + index);
}

/* Leaves ROLE_LASTS on what is alive after the step. */
static void pass_step(const Search *search, const Step *step)
{
    for (int i = 0; i < REGISTERS; i++) {
        if (byte_is(search->function, step->results[i], BYTE_VARIABLE))
            search->roles[step->results[i]] = ROLE_LASTS;
    }
    for (uint32_t i = 0; i < step->deaths; i++)
        search->roles[death(search, step, i)] = 0;
}

static void toggle(const Search *search, Byte byte, uint8_t roles, bool is_on)
{
    search->roles[byte] = is_on ? search->roles[byte] | roles : search->roles[byte] & ~roles;
}

static void mark_reads(const Search *search, const Step *step, bool is_on)
{
    Byte reads[MOST_READS];
    uint32_t early;
    for (uint32_t i = step_reads(search->function, step, reads, &early); i-- > 0;)
        toggle(search, reads[i], i < early ? ROLE_READ : ROLE_LATE, is_on);
}

static void mark_call(const Search *search, const Step *step, bool is_on)
{
    do {
        mark_reads(search, ++step, is_on);
        for (uint32_t i = 0; i < step->deaths; i++)
            toggle(search, death(search, step, i), ROLE_PASSED, is_on);
        for (int i = 0; i < REGISTERS; i++)
            toggle(search, step->results[i], ROLE_PASSED, is_on);
    } while (step->opcode == OP_PUSH);
}

/* Gives the variables their roles in a step that has been passed, or takes them away again. */
static void mark_roles(const Search *search, const Step *step, bool is_on)
{
    for (int i = 0; i < REGISTERS; i++) {
        if (search->roles[step->results[i]] & (ROLE_LASTS | ROLE_RESULT))
            search->roles[step->results[i]] ^= ROLE_LASTS | ROLE_RESULT;
    }
    mark_reads(search, step, is_on);
    if (step->opcode == OP_SECURE)
        mark_call(search, step, is_on);
}

/* ---- Tasks ---- */

/* Two steps that add the halves of words may also be done as one. */
static bool find_word(const Search *search, const Step *low, Step *word)
{
    const Step *high = low + 1;
    if (low->opcode != OP_ADD || high->opcode != OP_ADC || high->gives_flags)
        return false;
    *word = (Step){
        OP_ADD_WORD,
        {low->results[0], high->results[0]},
        {low->operands[LEFT], high->operands[LEFT], low->operands[RIGHT], high->operands[RIGHT]},
        .origin = low->origin,
        .position = high->position};
    for (int i = 0; i < 4; i++) {
        if (byte_is(search->function, word->operands[i], BYTE_MEMORY) ||
            byte_is(search->function, word->results[i], BYTE_MEMORY) ||
            (i % 2 && word->operands[i] == word->results[0]))
            return false;
    }
    return word->results[0] != word->results[1];
}

/* A rehearsal's way back to the head of a loop has none. */
static const State *goal_after(const Search *search, const Block *block)
{
    const Entry *entry = &search->entries[block_successor(block, 0)->index];
    return entry->is_known && !(search->is_rehearsal && entry->is_done) ? &entry->state : NULL;
}

/* Past those that only jump. */
static const Block *first_with_work(const Block *block)
{
    while (block->steps->len == 1 && block->successors->len == 1 && block->predecessors->len == 1)
        block = block_successor(block, 0);
    return block;
}

static Task task_for(const Search *search, const Block *block, const Step *step)
{
    Task task = {search->function, search->outlook, search->roles, .step = step};
    outlook_move(search->outlook, block, step);
    for (uint32_t i = 0; block->condition != ALWAYS && i < block->successors->len; i++)
        task.nears_join |= first_with_work(block_successor(block, i))->predecessors->len > 1;
    if (step->opcode == OP_ARRIVE) {
        task.goal = goal_after(search, block);
        task.is_goal_fixed = search->entries[block_successor(block, 0)->index].is_fixed;
        task.enters_loop = block_successor(block, 0)->last_in_loop;
    }
    return task;
}

/* ---- The beam ---- */

static Beam *beam_new(const Search *search)
{
    Beam *beam = g_malloc(sizeof(Beam) + search->width * sizeof(Node));
    beam->count = 0;
    g_ptr_array_add(search->beams, beam);
    return beam;
}

static void offer(const Search *search, Beam *beam, const Node *node)
{
    uint32_t index = 0;
    while (index < beam->count &&
           memcmp(&beam->nodes[index].state, &node->state, sizeof(State)) != 0)
        index++;
    index = MIN(index, search->width - 1);
    if (index < beam->count && beam->nodes[index].score <= node->score)
        return;
    beam->count += index == beam->count;
    for (; index > 0 && beam->nodes[index - 1].score > node->score; index--)
        beam->nodes[index] = beam->nodes[index - 1];
    beam->nodes[index] = *node;
}

/* The score above which a node is not worth keeping. */
static int32_t worst_welcome(const Search *search, const Beam *beam)
{
    const int32_t near_best = beam->count ? beam->nodes[0].score + MARGIN : INT32_MAX / 2;
    return beam->count < search->width ? near_best
                                       : MIN(near_best, beam->nodes[beam->count - 1].score);
}

static void try_ways(const Search *search, const Task *task, const Node *parent, Beam *beam)
{
    Choices choices = {0};
    int32_t limit = INT32_MAX;
    for (uint32_t runs = 0; runs < (limit < INT32_MAX ? ENOUGH_RUNS : MOST_RUNS); runs++) {
        Emitter emitter = emitter_new(task, &parent->state, &choices);
        emitter.limit = MIN(limit, worst_welcome(search, beam) - parent->score + GREATEST_GAIN);
        if (emitter_run(&emitter)) {
            limit = MIN(limit, emitter.cost + STEP_MARGIN);
            state_tidy(&emitter.state, task, ROLE_LASTS | ROLE_RESULT, false);
            const int32_t cost = parent->cost + emitter.cost;
            const int32_t worth =
                outlook_of_state(search->outlook, task->goal ? task->goal : &emitter.state);
            if (cost - worth <= worst_welcome(search, beam))
                offer(search, beam,
                      &(Node){emitter.state, cost, cost - worth, parent, emitter.choices,
                              task->step->opcode == OP_ADD_WORD, task->flushes});
        }
        if (!emitter_next_choices(&emitter, &choices))
            return;
    }
}

static void advance(const Search *search, const Block *block, const Step *step, const Beam *from,
                    Beam *to)
{
    Task task = task_for(search, block, step);
    mark_roles(search, step, true);
    for (int flushes = 0; flushes < 2 && (!flushes || !to->count); flushes++) {
        task.flushes = flushes;
        for (uint32_t i = 0;
             i < from->count && from->nodes[i].score <= from->nodes[0].score + MARGIN; i++)
            try_ways(search, &task, &from->nodes[i], to);
    }
    mark_roles(search, step, false);
}

static const Beam *search_block(const Search *search, const Block *block, const Beam *beam)
{
    const Beam *before = NULL;
    set_live(search, block, true);
    for (uint32_t i = 0; i < block->steps->len; i++) {
        const Step *step = block_step(block, i);
        Step word;
        if (step->opcode == OP_ASSIGN)
            continue;
        Beam *next = beam_new(search);
        pass_step(search, step);
        advance(search, block, step, beam, next);
        if (before && find_word(search, step - 1, &word))
            advance(search, block, &word, before, next);
        before = beam;
        beam = next;
    }
    clear_live_after(search, block);
    return beam;
}

/* ---- Making the winner's code ---- */

static void describe(const Search *search, const Block *block, const Step *step, const State *state)
{
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){step, *state, 0};
    for (int i = 0; i < LOCAL_MAX_BYTES; i++) {
        const Byte byte = step->operands[i];
        const bool is_fresh =
            step->position == 1 && byte_is(search->function, byte, BYTE_VARIABLE) &&
            slot_at(search->function, byte_info(search->function, byte)->address)->kind ==
                SLOT_ARGUMENT;
        if ((search->roles[byte] || is_fresh) && !(places_of(state, byte) & ~state->saved))
            snapshot->at_home |= 1 << i;
    }
    g_ptr_array_add(search->function->snapshots, snapshot);
    const Instruction remark = {OP_ASSIGN, NOWHERE, NOWHERE, .snapshot = snapshot};
    g_array_append_val(block->code, remark);
}

/* Returns the state with all that it holds, needed or not. */
static State replay_step(const Search *search, const Block *block, const Step *step,
                         const Node *node)
{
    Task task = task_for(search, block, step);
    task.flushes = node->flushes;
    Emitter emitter = emitter_new(&task, &node->parent->state, &node->choices);
    emitter.code = block->code;
    const uint32_t first = block->code->len;
    mark_roles(search, step, true);
    emitter_run(&emitter);
    mark_roles(search, step, false);
    g_assert(emitter.cost == node->cost - node->parent->cost);
    for (uint32_t i = first; search->is_rehearsal && i < block->code->len; i++) {
        const Instruction *instruction = block_instruction(block, i);
        const ByteInfo *base = byte_info(search->function, instruction->operand.low);
        if (instruction->opcode == OP_LDHL)
            search->loaded_at[base->slot] = step->position;
    }
    return emitter.state;
}

/* `path` has the nodes that are still to come, last first. Returns the one that ends the block. */
static const Node *replay_block(const Search *search, Block *block, GPtrArray *path)
{
    const Node *node = ((const Node *)path->pdata[path->len - 1])->parent;
    State state = node->state;
    set_live(search, block, true);
    g_array_set_size(block->code, 0);
    for (uint32_t i = 0; i < block->steps->len; i++) {
        const Step *step = block_step(block, i);
        if (step->opcode == OP_ASSIGN) {
            describe(search, block, step, &state);
            continue;
        }
        node = g_ptr_array_steal_index(path, path->len - 1);
        Step word;
        pass_step(search, step);
        if (node->is_word && find_word(search, step, &word))
            pass_step(search, block_step(block, ++i));
        state = replay_step(search, block, node->is_word ? &word : step, node);
    }
    clear_live_after(search, block);
    block->depth = state.depth;
    return node;
}

/* ---- Traces ---- */

static State state_for(const Search *search, const Block *block, State state)
{
    const Task task = {search->function, .roles = search->roles};
    set_live(search, block, true);
    state_tidy(&state, &task, ROLE_LASTS, block->last_in_loop);
    set_live(search, block, false);
    return state;
}

/* The rehearsal began with all at home. What the loop never went there for need not be. */
static void note_rehearsed(const Search *search, const Block *head, State state)
{
    Entry *entry = &search->entries[head->index];
    FOR_EACH_PLACE (reg, state.saved) {
        const Address home = byte_info(search->function, state.held[reg])->address;
        if (search->loaded_at[byte_info(search->function, home.low)->slot] < head->start)
            state.saved &= ~(1U << reg);
    }
    entry->rehearsed = state;
    entry->is_rehearsed = true;
}

static void hand_on(const Search *search, const Block *block, const State *state)
{
    for (uint32_t i = 0; i < block->successors->len; i++) {
        const Block *next = block_successor(block, i);
        Entry *entry = &search->entries[next->index];
        const State arrived = state_for(search, next, *state);
        if (!entry->is_known)
            entry->state = arrived;
        else if (!entry->is_fixed)
            state_meet(&entry->state, &arrived);
        else if (search->is_rehearsal && entry->is_done)
            note_rehearsed(search, next, arrived);
        entry->is_known = true;
    }
}

static int likelihood(const Search *search, const Block *block, const Block *next)
{
    next = first_with_work(next);
    const Block *loop = block->loop;
    const bool stays =
        loop && next->index >= loop->index && next->index <= loop->last_in_loop->index;
    /* A jump straight to where paths meet needs no code if it is the first to get there. */
    const bool is_first = next->predecessors->len > 1 && !search->entries[next->index].is_known;
    return 4 * stays + 2 * is_first + (block_step(next, 0)->opcode != OP_RET);
}

static const Block *continuation(const Search *search, const Block *block)
{
    const Block *best = NULL;
    for (uint32_t i = 0; !block->table && i < block->successors->len; i++) {
        const Block *next = block_successor(block, i);
        if (next->predecessors->len == 1 &&
            (!best || likelihood(search, block, next) > likelihood(search, block, best)))
            best = next;
    }
    return best;
}

static bool search_trace(Search *search, const Block *first)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    Entry *entry = &search->entries[first->index];
    entry->is_fixed = true;
    if (search->is_rehearsal && first->last_in_loop) {
        FOR_EACH_PLACE (reg, ALL_REGISTERS)
            entry->state.saved |= (entry->state.held[reg] != NO_BYTE) << reg;
    }
    search->width = beam_widths[search->is_rehearsal][first->loop != NULL];
    g_ptr_array_set_size(search->beams, 0);
    Beam *start = beam_new(search);
    offer(search, start, &(Node){.state = entry->state});
    const Beam *beam = start;
    for (const Block *block = first; block; block = continuation(search, block)) {
        search->entries[block->index].is_done = true;
        g_ptr_array_add(blocks, (Block *)block);
    }
    const Block *last = blocks->pdata[blocks->len - 1];
    outlook_aim(search->outlook, last->successors->len == 1 ? goal_after(search, last) : NULL);
    for (uint32_t i = 0; i < blocks->len; i++)
        beam = search_block(search, blocks->pdata[i], beam);
    if (!beam->count)
        return false;
    for (const Node *node = &beam->nodes[0]; node->parent; node = node->parent)
        g_ptr_array_add(path, (Node *)node);
    for (uint32_t i = 0; i < blocks->len; i++)
        hand_on(search, blocks->pdata[i], &replay_block(search, blocks->pdata[i], path)->state);
    return true;
}

static bool search_all(Search *search, bool is_rehearsal)
{
    const Function *function = search->function;
    search->is_rehearsal = is_rehearsal;
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        Entry *entry = &search->entries[i];
        *entry = (Entry){entry->rehearsed, .is_known = entry->is_rehearsed,
                         .is_fixed = entry->is_rehearsed};
    }
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        if (!search->entries[i].is_done && !search_trace(search, function_block(function, i)))
            return false;
    }
    return true;
}

bool search_code(Function *function)
{
    g_autoptr(Outlook) outlook = outlook_new(function);
    g_autofree uint8_t *roles = g_new0(uint8_t, function->bytes->len);
    g_autofree uint32_t *loaded_at = g_new0(uint32_t, function->slots->len);
    g_autofree Entry *entries = g_new0(Entry, function->blocks->len);
    g_autoptr(GPtrArray) beams = g_ptr_array_new_with_free_func(g_free);
    Search search = {function, outlook, roles, loaded_at, entries, .beams = beams};
    bool has_loops = false;
    for (uint32_t i = 0; i < function->blocks->len; i++)
        has_loops |= function_block(function, i)->last_in_loop != NULL;
    return (!has_loops || search_all(&search, true)) && search_all(&search, false);
}
