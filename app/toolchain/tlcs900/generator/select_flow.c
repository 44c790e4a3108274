/* Tests, and the jumps and choices that hang on them. */
#include "app/toolchain/tlcs900/generator/selector.h"

enum {
    LONGEST_CHAIN = 5, /* of cases that are simply tried in turn */
    TABLE_SPARSENESS = 3,
};

/* ---- Tests ---- */

/* The bit that `(x & mask) == 0` or `!= 0` looks at, or -1. */
static int tested_bit(Selector *selector, LLVMValueRef comparison)
{
    LLVMValueRef masked = LLVMGetOperand(comparison, 0);
    int64_t zero, mask;
    if (LLVMGetICmpPredicate(comparison) > LLVMIntNE || ir_opcode(masked) != LLVMAnd ||
        !ir_number(LLVMGetOperand(comparison, 1), &zero) || zero != 0 ||
        !ir_number(LLVMGetOperand(masked, 1), &mask) || !sole_user(selector, masked))
        return -1;
    return mask > 0 && mask <= UINT16_MAX && !(mask & (mask - 1)) ? g_bit_nth_lsf(mask, -1) : -1;
}

bool is_part_of_test(Selector *selector, LLVMValueRef instruction)
{
    LLVMValueRef user = sole_user(selector, instruction);
    if (!user)
        return false;
    if (LLVMIsAICmpInst(instruction))
        return LLVMIsABranchInst(user) ||
               (LLVMIsASelectInst(user) && LLVMGetOperand(user, 0) == instruction);
    return LLVMIsAICmpInst(user) && tested_bit(selector, user) >= 0;
}

static void test_bit(Selector *selector, LLVMValueRef value, int bit)
{
    Operand operand = value_operand(selector, value, bit < 8 ? 1 : 2);
    if (operand.kind == OPERAND_MEMORY && !operand.is_volatile) {
        operand = operand_part(operand, bit / 8, 1);
        bit %= 8;
    }
    emit(selector, OP_BIT, operand.size, operand, operand_number(bit, 1));
}

static Condition compare(Selector *selector, LLVMIntPredicate relation, Operand left, Operand right)
{
    static const Condition conditions[] = {
        IF_ZERO,    IF_NOT_ZERO,         IF_ABOVE, IF_ABOVE_OR_EQUAL, IF_BELOW, IF_BELOW_OR_EQUAL,
        IF_GREATER, IF_GREATER_OR_EQUAL, IF_LESS,  IF_LESS_OR_EQUAL};
    if (left.kind == OPERAND_NUMBER && right.kind != OPERAND_NUMBER)
        return compare(selector, relation_swapped(relation), right, left);
    if (relation == LLVMIntSGT && operand_is_number(right, -1, -1))
        return compare(selector, LLVMIntSGE, left, operand_number(0, left.size));
    const bool tests_sign =
        operand_is_number(right, 0, 0) &&
        (relation <= LLVMIntNE || relation == LLVMIntSLT || relation == LLVMIntSGE);
    emit(selector, OP_CP, left.size, left, right)->only_tests_sign = tests_sign;
    if (tests_sign && relation > LLVMIntNE)
        return relation == LLVMIntSLT ? IF_NEGATIVE : IF_NOT_NEGATIVE;
    return conditions[relation - LLVMIntEQ];
}

Condition select_comparison(Selector *selector, LLVMValueRef comparison)
{
    LLVMValueRef left = LLVMGetOperand(comparison, 0), right = LLVMGetOperand(comparison, 1);
    LLVMIntPredicate relation;
    const uint8_t size = narrow_comparison(&selector->ranges, comparison, &relation);
    const int bit = tested_bit(selector, comparison);
    if (bit >= 0) {
        test_bit(selector, LLVMGetOperand(left, 0), bit);
        return relation == LLVMIntEQ ? IF_ZERO : IF_NOT_ZERO;
    }
    const Operand first = value_operand(selector, left, size);
    return compare(selector, relation, first, value_operand(selector, right, size));
}

Condition select_test(Selector *selector, LLVMValueRef truth)
{
    if (LLVMIsAICmpInst(truth) && is_part_of_test(selector, truth))
        return select_comparison(selector, truth);
    return compare(selector, LLVMIntNE, value_operand(selector, truth, 1), operand_number(0, 1));
}

void select_choice(Selector *selector, LLVMValueRef instruction)
{
    const uint8_t size = held_size(selector, instruction);
    Operand other = value_operand(selector, LLVMGetOperand(instruction, 1), size);
    if (other.is_volatile)
        other = in_register(selector, other);
    const Operand result = value_fresh(selector, LLVMGetOperand(instruction, 2), size);
    const Condition condition = select_test(selector, LLVMGetOperand(instruction, 0));
    emit(selector, OP_LD, size, result, other)->condition = condition;
    value_define(selector, instruction, result);
}

/* ---- Phis ---- */

static Operand incoming_register(Selector *selector, LLVMValueRef phi)
{
    Fact *fact = fact_of(selector, phi);
    if (!fact->incoming.kind)
        fact->incoming = function_add_register(selector->function, held_size(selector, phi));
    return fact->incoming;
}

/* The copy keeps the phis of one block from overwriting each other's values. */
void select_phi(Selector *selector, LLVMValueRef phi)
{
    const Operand incoming = incoming_register(selector, phi);
    const Operand own = function_add_register(selector->function, incoming.size);
    emit(selector, OP_LD, own.size, own, incoming);
    value_define(selector, phi, own);
}

void fill_phi(Selector *selector, LLVMValueRef phi)
{
    Fact *fact = fact_of(selector, phi);
    if (!fact->demand || fact->filler == selector->source)
        return;
    fact->filler = selector->source;
    const Operand incoming = incoming_register(selector, phi);
    value_copy(selector, incoming, ir_incoming(phi, selector->source), incoming.size);
}

/* ---- Jumps ---- */

static void jump_to(Selector *selector, Condition condition, Block *block)
{
    Instruction *jump = append(selector, instruction_new(OP_JUMP, 0, (Operand){0}, (Operand){0}));
    jump->condition = condition;
    jump->destination = block;
}

static Block *successor(const Selector *selector, LLVMValueRef terminator, unsigned index)
{
    return g_hash_table_lookup(selector->blocks, LLVMGetSuccessor(terminator, index));
}

static void select_branch(Selector *selector, LLVMValueRef branch)
{
    int64_t truth = 1;
    if (LLVMIsConditional(branch) && !ir_number(LLVMGetCondition(branch), &truth)) {
        jump_to(selector, select_test(selector, LLVMGetCondition(branch)),
                successor(selector, branch, 0));
        truth = 0;
    }
    jump_to(selector, ALWAYS, successor(selector, branch, !truth));
}

/* ---- Switches ---- */

typedef struct Switch {
    Selector *selector;
    LLVMValueRef instruction;
    Operand subject;
    bool is_signed;
    Block *otherwise;
} Switch;

static void jump_by_table(const Switch *choice, const Case *cases, size_t count)
{
    Selector *selector = choice->selector;
    const uint8_t size = choice->subject.size;
    const int64_t first = cases[0].number, last = cases[count - 1].number;
    GPtrArray *table = g_ptr_array_new();
    g_ptr_array_add(selector->function->tables, table);
    for (int64_t number = first; number <= last; number++)
        g_ptr_array_add(table, cases->number == number
                                   ? successor(selector, choice->instruction, cases++->successor)
                                   : choice->otherwise);

    g_autofree char *label = g_strdup_printf(".L%u", selector->translation->labels++);
    const Operand start = {OPERAND_NUMBER, 4, .symbol = g_intern_string(label)};
    const Operand index = function_add_register(selector->function, 4);
    const Operand narrow = operand_part(index, 0, size), entry = {OPERAND_MEMORY, .reg = index.reg};
    emit(selector, OP_LD, size, narrow, choice->subject);
    if (first)
        emit(selector, OP_SUB, size, narrow, operand_number(first, size));
    jump_to(selector, compare(selector, LLVMIntUGT, narrow, operand_number(last - first, size)),
            choice->otherwise);
    emit_extension(selector, index, size, 4, false);
    emit(selector, OP_SLL, 4, index, operand_number(2, 1));
    emit(selector, OP_ADD, 4, index, start);
    emit(selector, OP_LD, 4, index, entry);
    Instruction *jump = append(selector, instruction_new(OP_JUMP_TABLE, 0, entry, (Operand){0}));
    jump->table = table;
    jump->text = start.symbol;
}

static void jump_by_cases(const Switch *choice, const Case *cases, size_t count)
{
    Selector *selector = choice->selector;
    const uint8_t size = choice->subject.size;
    if (count <= LONGEST_CHAIN) {
        for (const Case *next = cases; next < cases + count; next++)
            jump_to(
                selector,
                compare(selector, LLVMIntEQ, choice->subject, operand_number(next->number, size)),
                successor(selector, choice->instruction, next->successor));
        jump_to(selector, ALWAYS, choice->otherwise);
    } else if (cases[count - 1].number - cases[0].number < TABLE_SPARSENESS * (int64_t)count) {
        jump_by_table(choice, cases, count);
    } else {
        const size_t half = count / 2;
        Block *upper = function_add_block(selector->function, selector->block);
        jump_to(selector,
                compare(selector, choice->is_signed ? LLVMIntSGE : LLVMIntUGE, choice->subject,
                        operand_number(cases[half].number, size)),
                upper);
        jump_by_cases(choice, cases, half);
        selector->block = upper;
        jump_by_cases(choice, cases + half, count - half);
    }
}

static void select_switch(Selector *selector, LLVMValueRef instruction)
{
    const Cases cases = narrow_switch(&selector->ranges, instruction);
    const Operand subject = value_operand(selector, LLVMGetOperand(instruction, 0), cases.size);
    jump_by_cases(&(Switch){selector, instruction, in_register(selector, subject), cases.is_signed,
                            successor(selector, instruction, 0)},
                  cases.all, cases.count);
    g_free(cases.all);
}

static void select_return(Selector *selector, LLVMValueRef instruction)
{
    LLVMValueRef result = LLVMGetNumOperands(instruction) ? LLVMGetOperand(instruction, 0) : NULL;
    if (result && LLVMIsUndef(result))
        result = NULL;
    if (result)
        value_copy(selector, operand_register(XWA, 4), result, ir_size(result));
    const bool is_handler =
        LLVMGetFunctionCallConv(selector->function->source) == LLVMX86FastcallCallConv;
    append(selector, instruction_new(is_handler ? OP_RETI : OP_RET, 0, (Operand){0}, (Operand){0}))
        ->reads = result ? 1 << XWA : 0;
}

void select_terminator(Selector *selector, LLVMValueRef instruction)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(instruction); i++) {
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(instruction, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            fill_phi(selector, phi);
    }
    switch (ir_opcode(instruction)) {
    case LLVMBr: select_branch(selector, instruction); break;
    case LLVMSwitch: select_switch(selector, instruction); break;
    case LLVMRet: select_return(selector, instruction); break;
    case LLVMUnreachable: break;
    default: select_refuse(selector, instruction); break;
    }
}
