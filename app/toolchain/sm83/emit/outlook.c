#include "app/toolchain/sm83/emit/outlook.h"

enum {
    LOWER_HALVES = 1 << REG_C | 1 << REG_E | 1 << REG_L,
    SOON = 8, /* steps */
    LATER = 24,
    CROWDED_OUT = 4, /* the worth of a register that is unlikely to be kept */
    POP_COST = 9,
    MOVE_COST = 3,
};

/* A reading of a variable, and where that would like it: beside its partner, if it has one. */
typedef struct Reading {
    Byte variable, partner;
    uint32_t position;
    Locations wish;
} Reading;

typedef struct Prospect {
    uint32_t era;        /* for which the rest was worked out */
    uint32_t first, end; /* the variable's readings */
    const Reading *next;
    int32_t nearness, safety;
    bool is_next;
} Prospect;

struct Outlook {
    const Function *function;
    GArray *readings; /* by variable, and then by position */
    Prospect *prospects;
    uint32_t *crowds;       /* the same for steps at which too much is alive for the registers */
    uint32_t *calls;        /* before each position */
    uint32_t era, position; /* of the next step */
    const Block *loop;
    const State *aim;
};

/* ---- Readings ---- */

static void add_reading(const Outlook *outlook, Reading reading);

static void add_pair(const Outlook *outlook, Byte low, Byte high, uint32_t position, Locations wish)
{
    add_reading(outlook, (Reading){low, high, position, wish});
    add_reading(outlook, (Reading){high, low, position, wish >> 1});
}

static void add_reading(const Outlook *outlook, Reading reading)
{
    const ByteInfo *info = byte_info(outlook->function, reading.variable);
    if (info->kind == BYTE_VARIABLE)
        g_array_append_val(outlook->readings, reading);
    if (info->kind == BYTE_MEMORY)
        add_pair(outlook, info->address.low, info->address.high, reading.position, 1 << REG_L);
}

static void add_readings(const Outlook *outlook, const Step *step)
{
    const Opcode opcode = step->opcode;
    const bool has_registers = opcode == OP_CALL || opcode == OP_RET || opcode == OP_JUMP_HL;
    const bool is_low = opcode == OP_ADD && step[1].opcode == OP_ADC;
    const bool is_high = opcode == OP_ADC && step[-1].opcode == OP_ADD;
    for (int i = 0; opcode != OP_ASSIGN && i < REGISTERS; i++) {
        Reading reading = {step->operands[i], NO_BYTE, step->position, 0};
        if (has_registers || opcode == OP_PUSH) {
            reading.partner = i < REG_A ? step->operands[i ^ 1] : NO_BYTE;
            reading.wish = has_registers ? 1U << i : (Locations)LOWER_HALVES >> i;
        } else if (is_low || is_high) {
            reading.partner = step[is_low ? 1 : -1].operands[i];
            reading.wish = LOWER_HALVES >> is_high;
        }
        add_reading(outlook, reading);
    }
    if (byte_is(outlook->function, step->results[0], BYTE_MEMORY))
        add_reading(outlook, (Reading){step->results[0], .position = step->position});
}

static int compare_readings(const void *first, const void *second)
{
    return (int)((const Reading *)first)->variable - (int)((const Reading *)second)->variable;
}

/* A reading with no wish takes that of the next. The sort is stable. */
static void index_readings(const Outlook *outlook)
{
    g_array_sort(outlook->readings, compare_readings);
    for (uint32_t i = outlook->readings->len; i-- > 0;) {
        Reading *reading = &g_array_index(outlook->readings, Reading, i);
        Prospect *prospect = &outlook->prospects[reading->variable];
        if (prospect->end && !reading->wish)
            *reading = (Reading){reading->variable, reading[1].partner, reading->position,
                                 reading[1].wish};
        prospect->end = MAX(prospect->end, i + 1);
        prospect->first = i;
    }
}

Outlook *outlook_new(const Function *function)
{
    const uint32_t positions = function_block(function, function->blocks->len - 1)->end + 2;
    Outlook *outlook = g_new(Outlook, 1);
    *outlook =
        (Outlook){function, g_array_new(false, false, sizeof(Reading)),
                  g_new0(Prospect, function->bytes->len), .calls = g_new0(uint32_t, positions),
                  .crowds = g_new0(uint32_t, positions)};
    for (uint32_t i = 0, calls = 0, crowds = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        for (uint32_t j = 0; j < block->steps->len; j++) {
            const Step *step = block_step(block, j);
            add_readings(outlook, step);
            calls += step->opcode == OP_SECURE;
            outlook->calls[step->position + 1] = calls;
            outlook->crowds[step->position + 1] = crowds +=
                step->alive >= REGISTERS && step->opcode != OP_ASSIGN;
        }
    }
    index_readings(outlook);
    return outlook;
}

void outlook_free(Outlook *outlook)
{
    g_array_unref(outlook->readings);
    g_free(outlook->prospects);
    g_free(outlook->calls);
    g_free(outlook->crowds);
    g_free(outlook);
}

/* ---- Prospects ---- */

void outlook_aim(Outlook *outlook, const State *aim)
{
    outlook->aim = aim;
}

void outlook_move(Outlook *outlook, const Block *block, const Step *step)
{
    const bool leaves = step->position == block->end && block->successors->len == 1;
    outlook->era++;
    outlook->loop = (leaves ? block_successor(block, 0) : block)->loop;
    outlook->position = leaves ? block_successor(block, 0)->start : step->position + 1;
}

/* The first at or after the position, or NULL. */
static const Reading *find_reading(const Outlook *outlook, const Prospect *prospect,
                                   uint32_t position)
{
    const Reading *all = (const Reading *)outlook->readings->data;
    uint32_t low = prospect->first, high = prospect->end;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (all[middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low < prospect->end ? &all[low] : NULL;
}

static uint32_t calls_between(const Outlook *outlook, uint32_t from, uint32_t to)
{
    /* An argument is read after its call's OP_SECURE, but need not outlast the call. */
    return to > from + 1 ? outlook->calls[to - 1] - outlook->calls[from] : 0;
}

static void foresee(const Outlook *outlook, Prospect *prospect)
{
    const uint32_t now = outlook->position;
    const uint32_t end = outlook->loop ? outlook->loop->last_in_loop->end : UINT32_MAX;
    const Reading *next = find_reading(outlook, prospect, now);
    const Reading *first =
        outlook->loop ? find_reading(outlook, prospect, outlook->loop->start) : NULL;
    const bool comes_round = first && first->position < now && (!next || next->position > end);
    const Reading *last = &g_array_index(outlook->readings, Reading, prospect->end - 1);
    prospect->next = next = comes_round ? first : next ? next : last;

    const bool is_outside = !comes_round && (next->position < now || next->position > end);
    const uint32_t distance =
        comes_round ? end - now + next->position - outlook->loop->start + 1 : next->position - now;
    const uint32_t calls = calls_between(outlook, now, comes_round ? end : next->position);
    prospect->is_next = distance == 0;
    prospect->nearness = is_outside         ? 2
                         : calls            ? 5
                         : distance < SOON  ? 11
                         : distance < LATER ? 9
                                            : 7;
    const uint32_t until = comes_round ? end : MAX(next->position, now);
    const bool is_crowded_out = distance >= SOON && outlook->crowds[until] > outlook->crowds[now];
    if (is_crowded_out)
        prospect->nearness = MIN(prospect->nearness, CROWDED_OUT);
    const uint32_t all_calls = MAX(calls, calls_between(outlook, now, last->position));
    prospect->safety =
        3 * (int32_t)MIN(all_calls, 3) + is_outside + 2 * CROWDED_OUT * is_crowded_out;
}

/* NULL unless it is a variable that is read somewhere. */
static const Prospect *prospect_of(Outlook *outlook, Byte byte)
{
    Prospect *prospect = &outlook->prospects[byte];
    if (prospect->end && prospect->era != outlook->era) {
        prospect->era = outlook->era;
        foresee(outlook, prospect);
    }
    return prospect->end ? prospect : NULL;
}

/* ---- Worth ---- */

static int32_t convenience(const Prospect *prospect, const State *state, Location reg)
{
    const Reading *next = prospect->next;
    const bool is_wished = next->wish >> reg & 1;
    if (is_wished && (reg == REG_A || !next->partner))
        return prospect->is_next || reg != REG_A ? 2 : -1;
    if (reg == REG_A)
        return prospect->is_next && !next->partner ? 1 : -MOVE_COST - 1;
    const bool has_side = next->partner && !(next->wish & LOWER_HALVES) == !(reg & 1);
    const bool is_in_the_way = reg >= REG_H && next->wish != 1U << reg && !prospect->is_next;
    return is_wished + has_side + 2 * (has_side && state->held[reg ^ 1] == next->partner) -
           2 * is_in_the_way;
}

int32_t outlook_of_place(Outlook *outlook, const State *state, Byte byte, Location place)
{
    const Prospect *prospect = prospect_of(outlook, byte);
    if (!prospect || place >= FIRST_STACKED)
        return prospect ? prospect->nearness : 0;
    const bool is_aimed_at = outlook->aim && outlook->aim->held[place] == byte;
    return prospect->nearness + convenience(prospect, state, place) + MOVE_COST * is_aimed_at;
}

int32_t outlook_of_saving(Outlook *outlook, Byte byte)
{
    const Prospect *prospect = prospect_of(outlook, byte);
    return prospect ? prospect->safety : 0;
}

int32_t outlook_of_state(Outlook *outlook, const State *state)
{
    int32_t worth[PLACES], total = -POP_COST * state->stacked;
    const Location end = FIRST_STACKED + 2 * state->stacked;
    for (Location place = 0; place < end; place++) {
        const Byte byte = state->held[place];
        if (!outlook->prospects[byte].end)
            continue;
        worth[place] = outlook_of_place(outlook, state, byte, place) -
                       (state->saved >> place & 1 ? 0 : outlook_of_saving(outlook, byte)) -
                       (state->drift[place / 2] != 0);
        Location first = 0;
        while (state->held[first] != byte)
            first++;
        total += first == place ? worth[place] : MAX(worth[place] - worth[first], 0);
        worth[first] = MAX(worth[first], worth[place]);
    }
    return total;
}
