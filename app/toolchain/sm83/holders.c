#include "app/toolchain/sm83/holders.h"

static Spot in_register(Location reg)
{
    return (Spot){false, (int16_t)reg};
}

static Spot on_stack(int32_t offset)
{
    return (Spot){true, (int16_t)offset};
}

static Spot in_slot(const Function *function, Address address)
{
    return on_stack(slot_at(function, address)->offset + address.offset);
}

static bool spot_equal(Spot a, Spot b)
{
    return a.is_stack == b.is_stack && a.number == b.number;
}

static void add(Holders *holders, Holder holder)
{
    holders->is_partial |= holders->count == MOST_HOLDERS;
    if (holders->count < MOST_HOLDERS)
        holders->all[holders->count++] = holder;
}

static void drop(Holders *holders, uint32_t index)
{
    holders->all[index] = holders->all[--holders->count];
}

static Holder *find(const Holders *holders, Spot spot, uint8_t byte)
{
    for (uint32_t i = 0; i < holders->count; i++) {
        if (spot_equal(holders->all[i].spot, spot) && holders->all[i].byte == byte)
            return (Holder *)&holders->all[i];
    }
    return NULL;
}

/* ---- Assignments ---- */

static void add_places(Holders *holders, const Function *function, const Snapshot *snapshot,
                       uint8_t byte)
{
    const Step *step = snapshot->assignment;
    const State *state = &snapshot->state;
    const int16_t behind = (int16_t)-step->address.offset;
    for (Location place = 0; place < PLACES; place++) {
        const Location pair = place & ~1U;
        const int16_t drift = state->drift[pair / 2];
        const bool is_word = byte < 2 && state->held[pair + 1] == step->operands[0] &&
                             state->held[pair] == step->operands[1];
        const Spot spot =
            place < FIRST_STACKED
                ? in_register(place)
                : on_stack(-function->frame_size - 1 - (int32_t)(place - FIRST_STACKED));
        if (state->held[place] == step->operands[byte] && (!drift || is_word))
            add(holders, (Holder){spot, (int16_t)(behind + drift), byte});
    }
    const Address home = byte_info(function, step->operands[byte])->address;
    if (snapshot->at_home >> byte & 1 &&
        (slot_at(function, home)->is_used || slot_at(function, home)->kind == SLOT_ARGUMENT))
        add(holders, (Holder){in_slot(function, home), behind, byte});
}

Holders holders_assigned(const Function *function, const Snapshot *snapshot)
{
    const Step *step = snapshot->assignment;
    Holders holders = {.is_whole = step->is_whole};
    if (step->is_whole && slot_at(function, step->address)->is_used)
        add(&holders, (Holder){.spot = in_slot(function, step->address)});
    for (int i = 0; i < LOCAL_MAX_BYTES; i++) {
        const Byte byte = step->operands[i];
        if (step->number >> i & 1)
            holders.known[i] = (Home){HOME_SIGN, 0};
        else if (byte_is_number(byte) && !step->address.offset)
            holders.known[i] = (Home){HOME_CONSTANT, (int32_t)(byte - BYTE_ZERO)};
        else if (byte_is(function, byte, BYTE_VARIABLE))
            add_places(&holders, function, snapshot, i);
    }
    return holders;
}

/* ---- Instructions ---- */

/* Objects in the frame change through pointers too, so no copy in one is trusted. */
static bool find_spot(const Function *function, const Instruction *instruction, Location place,
                      Spot *spot)
{
    const bool is_slot = place >= AT_HL && place <= AT_HL_DOWN &&
                         byte_is(function, instruction->at.low, BYTE_FRAME) &&
                         slot_at(function, instruction->at)->kind != SLOT_OBJECT;
    *spot = is_slot ? in_slot(function, instruction->at) : in_register(place);
    return is_slot || place < REGISTERS;
}

Effect effect_of(const Function *function, const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    Effect effect = {.top = -function->frame_size - instruction->depth};
    if (opcode == OP_PUSH || opcode == OP_POP) {
        const bool pushes = opcode == OP_PUSH;
        effect.copies = 2;
        effect.keeps_copies = !instruction->is_argument;
        for (int half = 0; half < 2; half++) {
            (pushes ? effect.from : effect.to)[half] = in_register(instruction->target + half);
            (pushes ? effect.to : effect.from)[half] =
                on_stack(effect.top + (pushes ? -1 : 1) - half);
        }
        return effect;
    }
    const bool is_byte =
        opcode >= OP_LD && opcode <= OP_CPL && instruction_writes_target(instruction);
    effect.copies = is_byte && find_spot(function, instruction, instruction->target, effect.to);
    effect.keeps_copies =
        opcode == OP_LD && find_spot(function, instruction, instruction->source, effect.from);
    effect.stepped = opcode == OP_LD ? REG_H : instruction->target;
    effect.step = instruction_step(instruction, effect.stepped);
    effect.changed = is_byte || effect.step ? 0 : instruction_changes(instruction);
    return effect;
}

static void follow_copy(Holders *holders, Spot from, Spot to, bool is_kept)
{
    for (uint32_t i = holders->count; i-- > 0;) {
        if (spot_equal(holders->all[i].spot, to))
            drop(holders, i);
    }
    for (uint32_t i = holders->count;
         is_kept && to.number != (to.is_stack ? INT16_MIN : REG_F) && i-- > 0;) {
        if (spot_equal(holders->all[i].spot, from))
            add(holders, (Holder){to, holders->all[i].drift, holders->all[i].byte});
    }
}

static void follow_step(Holders *holders, Location pair, int step)
{
    const Holder *low = find(holders, in_register(pair + 1), 0),
                 *high = find(holders, in_register(pair), 1);
    const bool is_word = low && high && low->drift == high->drift;
    const int16_t drift = (int16_t)(is_word ? low->drift + step : 0);
    for (int byte = 0; byte < 2; byte++) {
        follow_copy(holders, (Spot){0}, in_register(pair + !byte), false);
        if (is_word)
            add(holders, (Holder){in_register(pair + !byte), drift, byte});
    }
}

void holders_drop_below(Holders *holders, int32_t top)
{
    for (uint32_t i = holders->count; i-- > 0;) {
        if (holders->all[i].spot.is_stack && holders->all[i].spot.number < top)
            drop(holders, i);
    }
}

void holders_follow(Holders *holders, const Effect *effect)
{
    holders_drop_below(holders, effect->top);
    if (holders->is_whole || !holders->count)
        return;
    for (uint32_t i = 0; i < effect->copies; i++)
        follow_copy(holders, effect->from[i], effect->to[i], effect->keeps_copies);
    if (effect->step)
        follow_step(holders, effect->stepped, effect->step);
    FOR_EACH_PLACE (reg, effect->changed)
        follow_copy(holders, (Spot){0}, in_register(reg), false);
}

/* ---- Paths ---- */

bool holders_meet(Holders *holders, const Holders *other)
{
    bool is_less = other->is_partial && !holders->is_partial;
    holders->is_partial |= other->is_partial;
    for (uint32_t i = holders->count; i-- > 0;) {
        const Holder *same = find(other, holders->all[i].spot, holders->all[i].byte);
        if (!same || same->drift != holders->all[i].drift) {
            drop(holders, i);
            is_less = true;
        }
    }
    for (int i = 0; i < LOCAL_MAX_BYTES; i++) {
        Home *known = &holders->known[i];
        if (known->kind &&
            (known->kind != other->known[i].kind || known->number != other->known[i].number)) {
            *known = (Home){HOME_NONE, 0};
            is_less = true;
        }
    }
    return is_less;
}

/* ---- What the debugger is told ---- */

uint64_t holders_places(const Holders *holders)
{
    uint64_t places = 0;
    for (uint32_t i = 0; !holders->is_whole && i < holders->count; i++) {
        const Spot spot = holders->all[i].spot;
        places |=
            UINT64_C(1) << (spot.is_stack ? REGISTERS + (uint16_t)spot.number % (64 - REGISTERS)
                                          : spot.number);
    }
    return places;
}

static Home home_of(const Holders *holders, uint8_t byte, int16_t drift)
{
    const Holder *best = NULL;
    for (const Holder *holder = holders->all; holder < holders->all + holders->count; holder++) {
        if (holder->byte == byte && holder->drift == drift &&
            (!best || holder->spot.is_stack > best->spot.is_stack ||
             (holder->spot.is_stack == best->spot.is_stack &&
              holder->spot.number < best->spot.number)))
            best = holder;
    }
    if (!best)
        return holders->known[byte];
    return best->spot.is_stack ? (Home){HOME_STACK, best->spot.number}
                               : (Home){HOME_REGISTER, "BCDEHLA"[best->spot.number]};
}

static bool has_word(const Holders *holders, int16_t drift)
{
    return home_of(holders, 0, drift).kind && home_of(holders, 1, drift).kind;
}

LocalRange holders_range(const Holders *holders)
{
    LocalRange range = {.is_whole = holders->is_whole && holders->count};
    for (uint32_t i = 0; i < holders->count && !has_word(holders, range.drift); i++) {
        if (has_word(holders, holders->all[i].drift))
            range.drift = holders->all[i].drift;
    }
    uint32_t placed = 0;
    for (int i = 0; i < LOCAL_MAX_BYTES; i++) {
        range.homes[i] = home_of(holders, i, i < 2 ? range.drift : 0);
        placed += range.homes[i].kind == HOME_STACK || range.homes[i].kind == HOME_REGISTER;
    }
    range.is_editable = placed && placed == holders->count && !holders->is_whole &&
                        !holders->is_partial && !range.drift;
    return range;
}
