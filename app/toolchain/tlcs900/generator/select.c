/* Instruction selection: the walk through a function, and what moves data about. */
#include "app/toolchain/tlcs900/generator/selector.h"
#include "app/toolchain/tlcs900/generator/stages.h"

enum {
    LONGEST_DISPLACEMENT = 0x7F00 /* which leaves room for the parts of what is there */
};

void select_refuse(Selector *selector, LLVMValueRef instruction)
{
    translation_refuse(selector->translation, instruction);
    fact_of(selector, instruction)->held = operand_number(0, 4);
}

/* ---- Memory ---- */

static Operand accessed_memory(Selector *selector, LLVMValueRef access, LLVMValueRef pointer,
                               uint8_t size)
{
    Operand memory = value_memory(selector, pointer);
    memory.size = size;
    memory.is_volatile = LLVMGetVolatile(access);
    return memory;
}

static void select_load(Selector *selector, LLVMValueRef load)
{
    const Operand memory = accessed_memory(selector, load, LLVMGetOperand(load, 0), ir_size(load));
    if (memory.is_volatile)
        finish_loads(selector, true);
    value_define(selector, load, memory);
}

/* For the sum in `*p += x`: which of its operands is the old value; otherwise -1. */
static int updated_operand(Selector *selector, LLVMValueRef sum)
{
    LLVMValueRef store = simple_operation(sum) ? sole_user(selector, sum) : NULL;
    if (!store || !LLVMIsAStoreInst(store))
        return -1;
    for (int i = 0; i < (simple_operation(sum) == OP_SUB ? 1 : 2); i++) {
        LLVMValueRef old = LLVMGetOperand(sum, i);
        if (LLVMIsALoadInst(old) && LLVMGetOperand(old, 0) == LLVMGetOperand(store, 1) &&
            sole_user(selector, old) && held_size(selector, old) == ir_size(old) &&
            held_size(selector, sum) == ir_size(sum))
            return i;
    }
    return -1;
}

static void select_store(Selector *selector, LLVMValueRef store)
{
    LLVMValueRef value = LLVMGetOperand(store, 0);
    const uint8_t size = ir_size(value);
    const int old = updated_operand(selector, value);
    const bool is_in_place = old >= 0 && value_is_waiting(selector, LLVMGetOperand(value, old));
    if (is_in_place)
        value_operand(selector, LLVMGetOperand(value, old), size);
    else if (old >= 0)
        select_arithmetic(selector, value);
    const Operand source =
        value_operand(selector, is_in_place ? LLVMGetOperand(value, !old) : value, size);
    const Operand target = accessed_memory(selector, store, LLVMGetOperand(store, 1), size);
    finish_loads(selector, false);
    emit(selector, is_in_place ? simple_operation(value) : OP_LD, size, target, source);
}

static void select_allocation(Selector *selector, LLVMValueRef allocation)
{
    const uint64_t size =
        LLVMABISizeOfType(selector->translation->layout, LLVMGetAllocatedType(allocation)) *
        LLVMConstIntGetZExtValue(LLVMGetOperand(allocation, 0));
    value_define_address(
        selector, allocation,
        function_add_slot(selector->function, (Slot){MIN(size, UINT16_MAX), .is_object = true}));
}

static void select_element(Selector *selector, LLVMValueRef element)
{
    int64_t offset;
    ir_element_offset(selector->translation, element, &offset, NULL, NULL);
    Operand memory = value_memory(selector, LLVMGetOperand(element, 0));
    if ((memory.reg || memory.slot) && ABS(memory.number + offset) > LONGEST_DISPLACEMENT) {
        const Operand sum = function_add_register(selector->function, 4);
        emit(selector, OP_LDA, 4, sum, memory);
        emit(selector, OP_ADD, 4, sum, operand_number(offset, 4));
        value_define(selector, element, sum);
        return;
    }
    memory.number = (int32_t)(memory.number + offset);
    value_define_address(selector, element, memory);
}

/* ---- Conversions ---- */

/* If the source has more bytes than it needs, they save extending it again. */
static void keep_upper_bytes(Selector *selector, LLVMValueRef conversion, LLVMValueRef source)
{
    const Operand whole = fact_of(selector, source)->held;
    Fact *fact = fact_of(selector, conversion);
    const uint8_t size = MIN(whole.size, fact->demand);
    if (whole.kind == OPERAND_REGISTER && size > fact->held.size)
        fact->held = operand_part(whole, 0, size);
}

/* Most become no code: the bytes are the same, and the range says how to extend them. */
static void select_conversion(Selector *selector, LLVMValueRef conversion)
{
    LLVMValueRef source = LLVMGetOperand(conversion, 0);
    const LLVMOpcode opcode = ir_opcode(conversion);
    const Fact *fact = fact_of(selector, source);
    const uint8_t size = held_size(selector, conversion);
    const bool makes_truth = ir_bits(conversion) == 1 && ir_bits(source) > 1;
    if (makes_truth || (opcode == LLVMSExt && ir_bits(source) == 1)) {
        const Operand result = value_fresh(selector, source, 1);
        emit(selector, makes_truth ? OP_AND : OP_NEG, 1, result,
             makes_truth ? operand_number(1, 1) : (Operand){0});
        value_define(selector, conversion, result);
    } else if (fact->is_address && size == 4) {
        value_define_address(selector, conversion, fact->held);
    } else if (size > ir_size(source)) {
        const Operand result = function_add_register(selector->function, size);
        value_copy(selector, result, source, ir_size(source));
        emit_extension(selector, result, ir_size(source), size, opcode == LLVMSExt);
        value_define(selector, conversion, result);
    } else {
        value_define(selector, conversion, value_operand(selector, source, size));
        keep_upper_bytes(selector, conversion, source);
    }
}

static void select_truth(Selector *selector, LLVMValueRef comparison)
{
    const Operand condition = {OPERAND_CONDITION,
                               .number = select_comparison(selector, comparison)};
    const Operand result = function_add_register(selector->function, 1);
    emit(selector, OP_SCC, 1, result, condition);
    value_define(selector, comparison, result);
}

/* ---- The walk ---- */

static bool is_selectable(LLVMValueRef value)
{
    const uint32_t bits = ir_bits(value);
    return bits == 1 || bits == 8 || bits == 16 || bits == 32;
}

static void select_value(Selector *selector, LLVMValueRef instruction)
{
    const LLVMOpcode opcode = ir_opcode(instruction);
    if (is_part_of_test(selector, instruction) || updated_operand(selector, instruction) >= 0)
        return;
    if (LLVMIsABinaryOperator(instruction))
        select_arithmetic(selector, instruction);
    else if (LLVMIsACastInst(instruction) || opcode == LLVMFreeze)
        select_conversion(selector, instruction);
    else if (opcode == LLVMLoad)
        select_load(selector, instruction);
    else if (opcode == LLVMGetElementPtr)
        select_element(selector, instruction);
    else if (opcode == LLVMAlloca)
        select_allocation(selector, instruction);
    else if (opcode == LLVMICmp)
        select_truth(selector, instruction);
    else if (opcode == LLVMSelect)
        select_choice(selector, instruction);
    else if (opcode == LLVMPHI)
        select_phi(selector, instruction);
    else
        select_refuse(selector, instruction);
}

static void select_instruction(Selector *selector, LLVMValueRef instruction)
{
    const bool is_needed = fact_of(selector, instruction)->demand ||
                           (LLVMIsALoadInst(instruction) && LLVMGetVolatile(instruction));
    if ((is_needed && !is_selectable(instruction)) || LLVMIsAAtomicRMWInst(instruction) ||
        LLVMIsAAtomicCmpXchgInst(instruction) ||
        (LLVMIsAStoreInst(instruction) && !is_selectable(LLVMGetOperand(instruction, 0))))
        select_refuse(selector, instruction);
    else if (LLVMIsATerminatorInst(instruction))
        select_terminator(selector, instruction);
    else if (LLVMIsAStoreInst(instruction))
        select_store(selector, instruction);
    else if (ir_is_remark(instruction))
        select_remark(selector, instruction);
    else if (LLVMIsACallInst(instruction))
        select_call(selector, instruction);
    else if (is_needed)
        select_value(selector, instruction);
}

static void select_block(Selector *selector, LLVMBasicBlockRef source)
{
    selector->source = source;
    selector->block = g_hash_table_lookup(selector->blocks, source);
    selector->era++;
    if (source == selector->order->pdata[0]) {
        selector->origin = ir_origin(selector->function->source);
        select_parameters(selector);
    } else {
        selector->origin = ir_first_origin(source);
    }
    FOR_EACH_INSTRUCTION (instruction, source) {
        if (ir_has_own_line(instruction, selector->block->instructions->len > 0))
            selector->origin = ir_origin(instruction);
        select_instruction(selector, instruction);
    }
}

/* In reverse post-order. */
static void order_blocks(Selector *selector)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL); /* how many successors, plus one */
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_ptr_array_add(path, LLVMGetEntryBasicBlock(selector->function->source));
    while (path->len) {
        LLVMBasicBlockRef block = path->pdata[path->len - 1];
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        const unsigned next = GPOINTER_TO_UINT(g_hash_table_lookup(tried, block));
        g_hash_table_insert(tried, block, GUINT_TO_POINTER(next + 1));
        if (next == LLVMGetNumSuccessors(last))
            g_ptr_array_insert(selector->order, 0, g_ptr_array_steal_index(path, path->len - 1));
        else if (!g_hash_table_contains(tried, LLVMGetSuccessor(last, next)))
            g_ptr_array_add(path, LLVMGetSuccessor(last, next));
    }
}

void select_instructions(Function *function)
{
    g_autoptr(GHashTable) ranges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) facts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Selector selector = {
        function, function->translation, {function->translation, ranges, 0}, facts, blocks,
        order,    .waiting = waiting};
    FOR_EACH_BLOCK (block, function->source)
        g_hash_table_insert(blocks, block, function_add_block(function, NULL));
    order_blocks(&selector);
    demand_work_out(&selector);
    for (unsigned i = 0; i < order->len; i++)
        select_block(&selector, order->pdata[i]);
    function_tidy(function);
}
