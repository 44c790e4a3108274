#include "app/toolchain/sm83/stages.h"

enum {
    FURTHEST = 48 /* steps that an access may be moved */
};

typedef struct Folder {
    const Function *function;
    uint32_t *mentions; /* of each variable: two for one that is made once and read once */
} Folder;

static void count_mentions(const Folder *folder, const Step *step)
{
    Byte reads[MOST_READS];
    for (uint32_t i = step_reads(folder->function, step, reads, NULL); i-- > 0;)
        folder->mentions[reads[i]]++;
    for (int i = 0; i < REGISTERS; i++)
        folder->mentions[step->opcode == OP_ASSIGN ? step->operands[i] : step->results[i]]++;
}

static bool is_passing(const Folder *folder, Byte byte)
{
    return byte_is(folder->function, byte, BYTE_VARIABLE) && folder->mentions[byte] == 2;
}

/* ---- Which accesses may change places ---- */

static bool is_named(const Function *function, Address address)
{
    return byte_is(function, address.low, BYTE_FRAME) || address_is_symbol(function, address);
}

static bool have_one_base(Address a, Address b)
{
    return a.low == b.low && a.high == b.high;
}

/* A write to the hardware can change what any address shows, by switching banks. */
static bool may_conflict(const Function *function, Byte written, Byte other)
{
    const ByteInfo *a = byte_info(function, written), *b = byte_info(function, other);
    if (a->kind != BYTE_MEMORY || b->kind != BYTE_MEMORY)
        return false;
    if (a->is_volatile || a->address.high == BYTE_ZERO)
        return true;
    return have_one_base(a->address, b->address)
               ? a->address.offset == b->address.offset
               : !is_named(function, a->address) || !is_named(function, b->address);
}

static bool reads_volatile(const Function *function, const Step *step)
{
    for (int i = 0; i < REGISTERS; i++) {
        if (byte_info(function, step->operands[i])->is_volatile)
            return true;
    }
    return false;
}

static bool is_barrier(const Step *step)
{
    return step->opcode == OP_CALL || step->opcode == OP_ASSEMBLY || step->opcode == OP_CONTROL;
}

/* ---- Loads ---- */

static bool is_load(const Function *function, const Step *step)
{
    return step->opcode == OP_LD && byte_is(function, step->operands[LEFT], BYTE_MEMORY) &&
           byte_is(function, step->results[0], BYTE_VARIABLE);
}

/* HL has other work in a call through a pointer. */
static Byte *find_operand(Step *step, Byte byte)
{
    for (int i = 0; step->opcode != OP_ASSIGN && i < REGISTERS; i++) {
        if (step->operands[i] == byte && !step->operands[REG_H])
            return &step->operands[i];
    }
    return NULL;
}

/* Loads from one pointer keep their order, in which it walks least. */
static bool stops_load(const Function *function, const Step *step, Byte memory)
{
    return is_barrier(step) || may_conflict(function, step->results[0], memory) ||
           (is_load(function, step) &&
            have_one_base(byte_info(function, step->operands[LEFT])->address,
                          byte_info(function, memory)->address));
}

/* A sum of several bytes would walk to and fro between two fields. */
static bool would_shuttle(const Function *function, const Step *step, Byte memory)
{
    const Address address = byte_info(function, memory)->address;
    bool has_neighbour = false;
    for (int i = LEFT; i <= RIGHT; i++) {
        const ByteInfo *other = byte_info(function, step->operands[i]);
        has_neighbour |= other->kind == BYTE_MEMORY && have_one_base(other->address, address);
    }
    return has_neighbour && !byte_is_constant(function, address.low) &&
           (step->needs_flags || (step->gives_flags && step[1].opcode != OP_JUMP));
}

static void fold_load(const Folder *folder, const Block *block, uint32_t index)
{
    const Function *function = folder->function;
    Step *load = block_step(block, index);
    if (!is_load(function, load) || !is_passing(folder, load->results[0]))
        return;
    const Byte memory = load->operands[LEFT];
    for (uint32_t i = index + 1; i < MIN(block->steps->len, index + FURTHEST); i++) {
        Step *step = block_step(block, i);
        if (byte_info(function, memory)->is_volatile && reads_volatile(function, step))
            return;
        Byte *operand = find_operand(step, load->results[0]);
        if (operand && !would_shuttle(function, step, memory)) {
            *operand = memory;
            *load = (Step){.opcode = OP_NONE};
        }
        if (operand || stops_load(function, step, memory))
            return;
    }
}

/* ---- Stores of what was read from the same place ---- */

static bool stops_store(const Function *function, const Step *step, Byte memory)
{
    bool stops = is_barrier(step) || may_conflict(function, memory, step->results[0]) ||
                 may_conflict(function, step->results[0], memory);
    for (int i = 0; i < REGISTERS; i++)
        stops |= may_conflict(function, memory, step->operands[i]);
    return stops || reads_volatile(function, step);
}

static bool reads_address(const Function *function, const Step *step, Address address)
{
    for (int i = LEFT; i <= RIGHT; i++) {
        const ByteInfo *info = byte_info(function, step->operands[i]);
        if (info->kind == BYTE_MEMORY && address_equal(info->address, address))
            return true;
    }
    return false;
}

/* The other bytes of a bit-field's unit are only put back. */
static void drop_idle_store(const Function *function, Step *step)
{
    const ByteInfo *to = byte_info(function, step->results[0]),
                   *from = byte_info(function, step->operands[LEFT]);
    if (step->opcode == OP_LD && to->kind == BYTE_MEMORY && !to->is_volatile &&
        !from->is_volatile && reads_address(function, step, to->address))
        *step = (Step){.opcode = OP_NONE};
}

static void fold_store(const Folder *folder, const Block *block, uint32_t index)
{
    const Function *function = folder->function;
    Step *store = block_step(block, index);
    const Byte memory = store->results[0];
    if (store->opcode != OP_LD || !byte_is(function, memory, BYTE_MEMORY) ||
        !is_passing(folder, store->operands[LEFT]))
        return;
    for (uint32_t i = index; i-- > 0 && index - i < FURTHEST;) {
        Step *step = block_step(block, i);
        if (step->results[0] == store->operands[LEFT] && step->opcode != OP_CALL &&
            reads_address(function, step, byte_info(function, memory)->address)) {
            step->results[0] = memory;
            *store = (Step){.opcode = OP_NONE};
            return;
        }
        if (stops_store(function, step, memory))
            return;
    }
}

/* ---- Tests of one bit ---- */

static void fold_test(const Folder *folder, const Block *block, uint32_t index)
{
    Step *test = block_step(block, index);
    if (test->opcode != OP_TEST || !index || !is_passing(folder, test->operands[LEFT]))
        return;
    Step *masking = test - 1;
    const uint32_t mask = masking->operands[RIGHT] - BYTE_ZERO;
    if (masking->opcode != OP_AND || masking->results[0] != test->operands[LEFT] ||
        !byte_is_number(masking->operands[RIGHT]) || __builtin_popcount(mask) != 1)
        return;
    test->opcode = OP_BIT;
    test->operands[LEFT] = masking->operands[LEFT];
    test->number = (int16_t)__builtin_ctz(mask);
    *masking = (Step){.opcode = OP_NONE};
}

void fold_steps(const Function *function)
{
    g_autofree uint32_t *mentions = g_new0(uint32_t, function->bytes->len);
    const Folder folder = {function, mentions};
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        for (uint32_t j = 0; j < block->steps->len; j++)
            count_mentions(&folder, block_step(block, j));
    }
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        for (uint32_t j = block->steps->len; j-- > 0;) {
            fold_test(&folder, block, j);
            fold_load(&folder, block, j);
        }
        for (uint32_t j = 0; j < block->steps->len; j++) {
            drop_idle_store(function, block_step(block, j));
            fold_store(&folder, block, j);
        }
        block_tidy(block);
    }
}
