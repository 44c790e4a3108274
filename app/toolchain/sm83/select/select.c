/* Selection: the walk through a function, and what moves data about. */
#include "app/toolchain/sm83/select/selector.h"
#include "app/toolchain/sm83/stages.h"

void select_refuse(Selector *selector)
{
    translation_refuse(selector->translation, selector->instruction);
}

/* ---- Addresses ---- */

static void define_address(Selector *selector, LLVMValueRef value, Address address)
{
    value_define(selector, value, number_of_address(address));
    fact_of(selector, value)->offset = address.offset;
}

static void select_allocation(Selector *selector, LLVMValueRef allocation)
{
    const uint64_t size =
        LLVMABISizeOfType(selector->translation->layout, LLVMGetAllocatedType(allocation)) *
        LLVMConstIntGetZExtValue(LLVMGetOperand(allocation, 0));
    define_address(selector, allocation,
                   function_add_slot(selector->function, SLOT_OBJECT, MIN(size, UINT16_MAX)));
}

/* Whether a phi, a store or a test takes the pointer itself. An argument is worked out at its call,
 * which saves keeping it. */
static bool is_kept(LLVMValueRef pointer)
{
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAStoreInst(user)     ? LLVMGetOperand(user, 0) == pointer
            : LLVMIsABitCastInst(user) ? is_kept(user)
                                       : !LLVMIsALoadInst(user) && !LLVMIsACallInst(user) &&
                                             !LLVMIsAGetElementPtrInst(user))
            return true;
    }
    return false;
}

static void select_element(Selector *selector, LLVMValueRef element)
{
    int64_t offset;
    ir_element_offset(selector->translation, element, &offset, NULL, NULL);
    const Address address =
        address_plus(value_address(selector, LLVMGetOperand(element, 0)), offset);
    if (is_kept(element) && !byte_is(selector->function, address.low, BYTE_FRAME))
        value_define(selector, element, address_number(selector, address));
    else
        define_address(selector, element, address);
}

/* ---- Conversions ---- */

static void select_conversion(Selector *selector, LLVMValueRef conversion)
{
    LLVMValueRef source = LLVMGetOperand(conversion, 0);
    const Fact *fact = fact_of(selector, source);
    if (ir_bits(conversion) == ir_bits(source) && fact->number.size) {
        *fact_of(selector, conversion) = (Fact){fact->number, fact->offset, {0}, NULL};
        return;
    }
    const bool is_signed = ir_opcode(conversion) == LLVMSExt;
    Number number = number_of(selector, source);
    if (is_signed && ir_bits(source) == 1)
        number = number_subtract(selector, number_constant(0, 1), number);
    number = number_resize(selector, number, ir_size(conversion), is_signed);
    if (ir_bits(conversion) == 1)
        number = number_logic(selector, OP_AND, number, number_constant(1, 1));
    value_define(selector, conversion, number);
}

/* ---- The walk ---- */

static void select_value(Selector *selector, LLVMValueRef instruction)
{
    const LLVMOpcode opcode = ir_opcode(instruction);
    if (LLVMIsABinaryOperator(instruction))
        select_arithmetic(selector, instruction);
    else if (LLVMIsACastInst(instruction) || opcode == LLVMFreeze)
        select_conversion(selector, instruction);
    else if (opcode == LLVMLoad)
        value_define(selector, instruction,
                     load_number(selector, value_address(selector, LLVMGetOperand(instruction, 0)),
                                 ir_size(instruction), LLVMGetVolatile(instruction)));
    else if (opcode == LLVMGetElementPtr)
        select_element(selector, instruction);
    else if (opcode == LLVMAlloca)
        select_allocation(selector, instruction);
    else if (opcode == LLVMICmp)
        value_define(selector, instruction, select_truth(selector, instruction));
    else if (opcode == LLVMSelect)
        select_choice(selector, instruction);
    else if (opcode == LLVMPHI)
        select_phi(selector, instruction);
    else if (opcode == LLVMVAArg)
        select_variable_argument(selector, instruction);
    else
        select_refuse(selector);
}

static bool is_selectable(LLVMValueRef value)
{
    const uint32_t bits = ir_bits(value);
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVoidTypeKind || bits == 1 ||
           (bits && bits % 8 == 0 && bits <= 8 * WIDEST);
}

static void select_instruction(Selector *selector, LLVMValueRef instruction)
{
    selector->instruction = instruction;
    if (LLVMIsAInsertValueInst(instruction)) /* what is left of an intrinsic that gave a pair */
        return;
    if (!is_selectable(instruction) ||
        (LLVMIsAStoreInst(instruction) && !is_selectable(LLVMGetOperand(instruction, 0)))) {
        select_refuse(selector);
    } else if (LLVMIsATerminatorInst(instruction)) {
        select_terminator(selector, instruction);
    } else if (LLVMIsAStoreInst(instruction)) {
        const Number number = operand_number(selector, instruction, 0);
        store_number(selector, value_address(selector, LLVMGetOperand(instruction, 1)), number,
                     LLVMGetVolatile(instruction));
    } else if (ir_is_remark(instruction)) {
        select_remark(selector, instruction);
    } else if (LLVMIsACallInst(instruction)) {
        select_call(selector, instruction);
    } else {
        select_value(selector, instruction);
    }
}

static void select_block(Selector *selector, LLVMBasicBlockRef source, Block *block)
{
    begin_block(selector, block);
    selector->origin = ir_first_origin(source);
    if (selector->function->blocks->len == 1) {
        selector->origin = ir_origin(selector->function->source);
        select_parameters(selector);
    }
    FOR_EACH_INSTRUCTION (instruction, source) {
        if (ir_has_own_line(instruction, selector->block->steps->len > 0))
            selector->origin = ir_origin(instruction);
        select_instruction(selector, instruction);
    }
}

/* Blocks are taken in the order of the source, but none before one that leads to it. */
void select_steps(Function *function)
{
    g_autoptr(GHashTable) ranges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) facts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    Selector selector = {function, function->translation, {function->translation, ranges, 0}, facts,
                         indexes,  .reached = reached};
    FOR_EACH_BLOCK (block, function->source) {
        g_hash_table_insert(indexes, block, GUINT_TO_POINTER(sources->len));
        g_ptr_array_add(sources, block);
        g_ptr_array_add(reached, NULL);
    }
    reach(&selector, sources->pdata[0]);
    while (selector.first_ahead < sources->len) {
        const uint32_t index = selector.first_ahead++;
        if (reached->pdata[index] && sources->pdata[index])
            select_block(&selector, g_steal_pointer(&sources->pdata[index]), reached->pdata[index]);
    }
    for (Byte byte = FIRST_OTHER_BYTE; byte < function->bytes->len; byte++)
        number_house(&selector, (Number){1, {byte}});
}
