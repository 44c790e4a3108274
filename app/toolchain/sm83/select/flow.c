/* Jumps, and the copies that go with them. */
#include "app/toolchain/sm83/select/selector.h"

enum {
    LONGEST_CHAIN = 6, /* of cases that are simply tried in turn */
    MOST_HOPS = 8,     /* through blocks that only jump, which may go round for ever */
    TABLE_SPARSENESS = 3,
};

/* ---- Blocks ---- */

void begin_block(Selector *selector, Block *block)
{
    g_ptr_array_add(selector->function->blocks, block);
    selector->block = block;
}

void jump(Selector *selector, Block *block)
{
    append(selector, (Step){.opcode = OP_JUMP});
    g_ptr_array_add(selector->block->successors, block);
}

void branch(Selector *selector, Condition condition, Block *yes, Block *no)
{
    jump(selector, yes);
    g_ptr_array_add(selector->block->successors, no);
    selector->block->condition = condition;
}

Block *reach(Selector *selector, LLVMBasicBlockRef source)
{
    const uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(selector->indexes, source));
    if (!selector->reached->pdata[index]) {
        selector->reached->pdata[index] = block_new(selector->function);
        selector->first_ahead = MIN(selector->first_ahead, index);
    }
    return selector->reached->pdata[index];
}

/* ---- Phis and choices ---- */

static void copy_number(Selector *selector, Number to, Number from)
{
    for (int i = 0; i < to.size; i++)
        copy_byte(selector, to.bytes[i], from.bytes[i]);
}

static Number housed_number(Selector *selector, LLVMValueRef value)
{
    const Number number = number_new(selector, CLAMP(ir_size(value), 1, WIDEST));
    number_house(selector, number);
    return number;
}

static Number incoming_number(Selector *selector, LLVMValueRef phi)
{
    Fact *fact = fact_of(selector, phi);
    if (!fact->incoming.size)
        fact->incoming = housed_number(selector, phi);
    return fact->incoming;
}

/* The copy keeps the phis of one block from overwriting each other's values. */
void select_phi(Selector *selector, LLVMValueRef phi)
{
    const Number own = housed_number(selector, phi);
    copy_number(selector, own, incoming_number(selector, phi));
    value_define(selector, phi, value_narrow(selector, phi, own));
}

void fill_phi(Selector *selector, LLVMValueRef phi, LLVMBasicBlockRef from)
{
    const Number value = number_of(selector, ir_incoming(phi, from));
    if (fact_of(selector, phi)->filler != from)
        copy_number(selector, incoming_number(selector, phi), value);
}

/* A constant is simply set first, and the other arm may replace it. */
void select_choice(Selector *selector, LLVMValueRef instruction)
{
    const Number result = housed_number(selector, instruction);
    const unsigned preset = LLVMIsAConstant(LLVMGetOperand(instruction, 2))   ? 2
                            : LLVMIsAConstant(LLVMGetOperand(instruction, 1)) ? 1
                                                                              : 0;
    Block *done = block_new(selector->function);
    Block *ways[] = {NULL, preset == 1 ? done : block_new(selector->function),
                     preset == 2 ? done : block_new(selector->function)};
    if (preset)
        copy_number(selector, result, operand_number(selector, instruction, preset));
    branch_on(selector, LLVMGetOperand(instruction, 0), ways[1], ways[2]);
    for (unsigned i = 1; i < G_N_ELEMENTS(ways); i++) {
        if (i == preset)
            continue;
        begin_block(selector, ways[i]);
        copy_number(selector, result, operand_number(selector, instruction, i));
        jump(selector, done);
    }
    begin_block(selector, done);
    value_define(selector, instruction, value_narrow(selector, instruction, result));
}

/* ---- Leaving a block ---- */

/* The `ret` of a block that does nothing else, or NULL. */
static LLVMValueRef only_return(LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (instruction, block) {
        if (!LLVMIsAPHINode(instruction) && !ir_is_remark(instruction))
            return LLVMIsAReturnInst(instruction);
    }
    return NULL;
}

static bool only_jumps(LLVMBasicBlockRef block)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    return LLVMIsABranchInst(first) && !LLVMIsConditional(first);
}

/* All of a function's returns lead to one block. Returning at once saves agreeing on places. */
static void go_to(Selector *selector, LLVMBasicBlockRef to)
{
    LLVMBasicBlockRef from = LLVMGetInstructionParent(selector->instruction);
    for (int i = 0; i < MOST_HOPS && only_jumps(to); i++) {
        from = to;
        to = LLVMGetSuccessor(LLVMGetFirstInstruction(to), 0);
    }
    LLVMValueRef ret = only_return(to);
    if (ret) {
        LLVMValueRef value = LLVMGetNumOperands(ret) ? LLVMGetOperand(ret, 0) : NULL;
        const bool is_merged = LLVMIsAPHINode(value) && LLVMGetInstructionParent(value) == to;
        select_return(selector, is_merged ? ir_incoming(value, from) : value);
        return;
    }
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        fill_phi(selector, phi, from);
    jump(selector, reach(selector, to));
}

/* A block for each way that a terminator turns out to go. */
typedef struct Ways {
    Selector *selector;
    GHashTable *blocks; /* by LLVM's block */
} Ways;

static Block *way(const Ways *ways, unsigned index)
{
    LLVMBasicBlockRef to = LLVMGetSuccessor(ways->selector->instruction, index);
    if (!g_hash_table_contains(ways->blocks, to))
        g_hash_table_insert(ways->blocks, to, block_new(ways->selector->function));
    return g_hash_table_lookup(ways->blocks, to);
}

static void finish_ways(const Ways *ways)
{
    Selector *selector = ways->selector;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(selector->instruction); i++) {
        LLVMBasicBlockRef to = LLVMGetSuccessor(selector->instruction, i);
        Block *block = g_hash_table_lookup(ways->blocks, to);
        if (!g_hash_table_remove(ways->blocks, to))
            continue;
        begin_block(selector, block);
        go_to(selector, to);
    }
}

/* ---- Switches ---- */

typedef struct Switch {
    const Ways *ways;
    Number subject;
    bool is_signed;
} Switch;

/* Goes on in a new block unless the relation holds. */
static void leave_if(Selector *selector, LLVMIntPredicate relation, Number left, int64_t right,
                     Block *to)
{
    Block *next = block_new(selector->function);
    branch(selector,
           compare_numbers(selector, relation, left, number_constant(right, left.size), next), to,
           next);
    begin_block(selector, next);
}

static void jump_by_table(const Switch *choice, const Case *cases, size_t count)
{
    Selector *selector = choice->ways->selector;
    const int64_t first = cases[0].number, last = cases[count - 1].number;
    Number index =
        number_add(selector, choice->subject, number_constant(-first, choice->subject.size));
    leave_if(selector, LLVMIntUGT, index, last - first, way(choice->ways, 0));
    index.size = MIN(index.size, last - first > UINT8_MAX ? 2 : 1);
    index = number_resize(selector, index, 2, false);

    g_autofree char *label = g_strdup_printf(".L%u", selector->translation->labels++);
    Number entry = number_of_address(function_symbol(selector->function, label, 0));
    entry = number_add(selector, number_add(selector, entry, index), index);
    const Number target =
        load_number(selector, (Address){entry.bytes[0], entry.bytes[1], 0}, 2, false);
    append(selector,
           (Step){OP_JUMP_HL, .operands = {[REG_H] = target.bytes[1], [REG_L] = target.bytes[0]}});
    selector->block->table = g_intern_string(label);
    for (int64_t number = first; number <= last; number++)
        g_ptr_array_add(selector->block->successors,
                        way(choice->ways, cases->number == number ? cases++->successor : 0));
}

static void jump_by_cases(const Switch *choice, const Case *cases, size_t count)
{
    Selector *selector = choice->ways->selector;
    if (count <= LONGEST_CHAIN) {
        for (const Case *next = cases; next < cases + count; next++)
            leave_if(selector, LLVMIntEQ, choice->subject, next->number,
                     way(choice->ways, next->successor));
        jump(selector, way(choice->ways, 0));
    } else if (choice->subject.size <= 4 &&
               cases[count - 1].number - cases[0].number < TABLE_SPARSENESS * (int64_t)count) {
        jump_by_table(choice, cases, count);
    } else {
        const size_t half = count / 2;
        Block *upper = block_new(selector->function);
        leave_if(selector, choice->is_signed ? LLVMIntSGE : LLVMIntUGE, choice->subject,
                 cases[half].number, upper);
        jump_by_cases(choice, cases, half);
        begin_block(selector, upper);
        jump_by_cases(choice, cases + half, count - half);
    }
}

static void select_switch(const Ways *ways, LLVMValueRef instruction)
{
    const Cases cases = narrow_switch(&ways->selector->ranges, instruction);
    Switch choice = {ways, operand_number(ways->selector, instruction, 0), cases.is_signed};
    choice.subject.size = cases.size;
    jump_by_cases(&choice, cases.all, cases.count);
    g_free(cases.all);
}

static void select_branch(const Ways *ways, LLVMValueRef instruction)
{
    int64_t truth = 1;
    if (LLVMIsConditional(instruction) && !ir_number(LLVMGetCondition(instruction), &truth))
        branch_on(ways->selector, LLVMGetCondition(instruction), way(ways, 0), way(ways, 1));
    else
        go_to(ways->selector, LLVMGetSuccessor(instruction, !truth));
}

void select_terminator(Selector *selector, LLVMValueRef instruction)
{
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    const Ways ways = {selector, blocks};
    switch (ir_opcode(instruction)) {
    case LLVMBr: select_branch(&ways, instruction); break;
    case LLVMSwitch: select_switch(&ways, instruction); break;
    case LLVMRet:
        select_return(selector,
                      LLVMGetNumOperands(instruction) ? LLVMGetOperand(instruction, 0) : NULL);
        break;
    case LLVMUnreachable: append(selector, (Step){.opcode = OP_JUMP}); break;
    default: select_refuse(selector); break;
    }
    finish_ways(&ways);
}
