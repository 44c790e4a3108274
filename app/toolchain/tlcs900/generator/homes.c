#include "app/toolchain/tlcs900/generator/homes.h"

#include <string.h>

#include "app/toolchain/llvm/variables.h"

/* All the places that have one variable's value. Zeros are none. */
typedef struct Holders {
    uint32_t registers; /* bit 2r if it starts at the low byte of r, and the next for the high */
    uint32_t slot;
    int32_t number; /* its value, if it is a constant */
    uint8_t size;   /* of what is held */
    uint8_t extension;
    bool is_constant;
    bool is_editable; /* only as it is written */
} Holders;

struct Homes {
    const Function *function;
    uint32_t count;
    Holders **at_starts; /* of each block; NULL until it is reached */
    Holders *now, *written;
    uint32_t serial;
};

static uint32_t bit_of(Operand reg)
{
    return reg.kind == OPERAND_REGISTER && reg.number < 2 ? 1U << (2 * reg.reg + reg.number) : 0;
}

static uint32_t slot_of(Operand memory)
{
    return memory.kind == OPERAND_MEMORY && !memory.number ? memory.slot : 0;
}

/* ---- Instructions ---- */

static Holders assigned(const Instruction *instruction)
{
    const Operand source = instruction->source;
    const bool is_constant = source.kind == OPERAND_NUMBER;
    const Holders holders = {bit_of(source),
                             slot_of(source),
                             is_constant ? source.number : 0,
                             instruction->size,
                             instruction->extension,
                             is_constant,
                             false};
    return holders.registers || holders.slot || is_constant ? holders : (Holders){0};
}

static void lose_overwritten(Holders *holders, const Instruction *instruction)
{
    const Operand target = instruction->target;
    const bool extends = instruction->operation == OP_EXTZ || instruction->operation == OP_EXTS;
    const int first = extends ? target.size / 2 : target.number, end = target.number + target.size;
    const bool writes_register =
        target.kind == OPERAND_REGISTER && instruction_writes_target(instruction);
    const uint16_t changes = instruction_changes(instruction);
    for (uint32_t reg = XWA; reg < XSP; reg++) {
        const bool is_partly = writes_register && reg == target.reg;
        for (int start = 0; changes & 1U << reg && start < 2; start++) {
            if (!is_partly || (start < end && start + holders->size > first))
                holders->registers &= ~(1U << (2 * reg + start));
        }
    }
    if (target.slot == holders->slot && instruction_writes_target(instruction))
        holders->slot = 0;
}

static void follow(const Homes *homes, Holders *holders, const Instruction *instruction)
{
    const Operand source = instruction->source;
    if (instruction->operation == OP_LEAVE &&
        !function_slot(homes->function, holders->slot)->is_argument)
        holders->slot = 0;
    if (holders->extension == EXTENSION_WHOLE || (!holders->registers && !holders->slot))
        return;
    const bool is_copied = instruction->operation == OP_LD && instruction->condition == ALWAYS &&
                           instruction->size >= holders->size &&
                           (holders->registers & bit_of(source) ||
                            (holders->slot && holders->slot == slot_of(source)));
    lose_overwritten(holders, instruction);
    if (is_copied)
        holders->registers |= bit_of(instruction->target);
    /* The frame has arrays too, which change through pointers. */
    if (is_copied && slot_of(instruction->target) &&
        !function_slot(homes->function, instruction->target.slot)->is_object)
        holders->slot = instruction->target.slot;
}

void homes_step(Homes *homes, const Instruction *instruction)
{
    if (instruction->operation == OP_ASSIGN) {
        if (instruction->variable < homes->count)
            homes->now[instruction->variable] = assigned(instruction);
        return;
    }
    for (uint32_t i = 0; i < homes->count; i++)
        follow(homes, &homes->now[i], instruction);
}

/* ---- Paths ---- */

static Holders common(Holders a, Holders b)
{
    if (a.is_constant != b.is_constant || a.number != b.number)
        return (Holders){0};
    a.registers &= b.registers;
    a.slot = a.slot == b.slot ? a.slot : 0;
    if (a.size != b.size || a.extension != b.extension) {
        a.size = MIN(a.size, b.size);
        a.extension = EXTENSION_UNKNOWN;
    }
    return a;
}

/* Returns whether the block has less than was thought. */
static bool arrive(const Homes *homes, const Block *block)
{
    Holders **start = &homes->at_starts[block->index];
    bool has_changed = !*start;
    if (!*start)
        *start = g_memdup2(homes->now, (homes->count + 1) * sizeof(Holders));
    for (uint32_t i = 0; i < homes->count; i++) {
        const Holders both = common((*start)[i], homes->now[i]);
        has_changed |= memcmp(&both, &(*start)[i], sizeof both) != 0;
        (*start)[i] = both;
    }
    return has_changed;
}

void homes_enter(Homes *homes, const Block *block)
{
    memcpy(homes->now, homes->at_starts[block->index], homes->count * sizeof(Holders));
}

static bool walk(Homes *homes, const Block *block)
{
    bool has_changed = false;
    homes_enter(homes, block);
    for (uint32_t i = 0; i < block->instructions->len; i++) {
        const Block *next;
        homes_step(homes, block_at(block, i));
        for (uint32_t j = 0; (next = instruction_successor(block_at(block, i), j)); j++)
            has_changed |= arrive(homes, next);
    }
    return has_changed;
}

Homes *homes_new(const Function *function)
{
    const uint32_t count = variables_followed(function->variables, function->blocks->len);
    Homes *homes = g_new(Homes, 1);
    *homes = (Homes){function,
                     count,
                     g_new0(Holders *, function->blocks->len),
                     g_new0(Holders, count + 1),
                     g_new0(Holders, count + 1),
                     0};
    for (bool has_changed = arrive(homes, function->blocks->pdata[0]); has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < function->blocks->len; i++)
            has_changed |= homes->at_starts[i] && walk(homes, function->blocks->pdata[i]);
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

/* ---- Notes ---- */

/* The place that is likeliest to outlast a call. */
static Holders best_of(Holders holders)
{
    holders.is_editable = __builtin_popcount(holders.registers) + (holders.slot != 0) == 1;
    holders.registers =
        holders.slot || !holders.registers ? 0 : 1U << (31 - __builtin_clz(holders.registers));
    return holders.registers || holders.slot || holders.is_constant ? holders : (Holders){0};
}

/* Bits that two variables have in common if they share a place, and now and then if they do not. */
static uint32_t places_of(Holders holders)
{
    enum {
        REGISTER_BITS = 2 * XSP
    };
    const bool is_spilt = holders.slot && holders.extension != EXTENSION_WHOLE;
    return holders.registers |
           (is_spilt ? 1U << (REGISTER_BITS + holders.slot % (32 - REGISTER_BITS)) : 0);
}

static Home home_of_byte(const Homes *homes, Holders holders, int byte)
{
    const int start = g_bit_nth_msf(holders.registers, -1);
    if (holders.is_constant)
        return (Home){HOME_CONSTANT, (uint8_t)(holders.number >> 8 * byte)};
    if (byte >= holders.size)
        return (Home){holders.extension == EXTENSION_ZERO   ? HOME_CONSTANT
                      : holders.extension == EXTENSION_SIGN ? HOME_SIGN
                                                            : HOME_NONE,
                      0};
    if (holders.slot)
        return (Home){HOME_STACK, function_slot(homes->function, holders.slot)->offset + byte};
    return (Home){HOME_WIDE_REGISTER, (start / 2 - XWA) * 4 + start % 2 + byte};
}

void homes_write(Homes *homes, GString *out)
{
    uint32_t taken = 0, shared = 0;
    for (uint32_t i = 0; i < homes->count; i++) {
        const uint32_t places = places_of(homes->now[i]);
        shared |= taken & places;
        taken |= places;
    }
    for (uint32_t i = 0; i < homes->count; i++) {
        Holders best = best_of(homes->now[i]);
        best.is_editable &= best.extension != EXTENSION_WHOLE && !(places_of(best) & shared);
        if (memcmp(&best, &homes->written[i], sizeof best) == 0)
            continue;
        homes->written[i] = best;
        LocalRange range = {.is_whole = best.extension == EXTENSION_WHOLE,
                            .is_editable = best.is_editable};
        for (int byte = 0; byte < LOCAL_MAX_BYTES; byte++)
            range.homes[byte] = home_of_byte(homes, best, byte);
        variable_write_note(out, homes->function->variables, i, homes->serial++, range);
    }
}
