/* Tells homes.c which variable each value belongs to. */
#include "app/toolchain/llvm/variables.h"
#include "app/toolchain/sm83/select/selector.h"

static Step *assign(Selector *selector, LLVMValueRef variable)
{
    const uint32_t index = variable_index(selector->function->variables, variable);
    return append(selector, (Step){OP_ASSIGN, .variable = index});
}

/* Whether only plain assignments are left in its block. */
static bool ends_block(LLVMValueRef call)
{
    while (ir_is_remark(call))
        call = LLVMGetNextInstruction(call);
    return LLVMIsABranchInst(call) && !LLVMIsConditional(call);
}

/* `x = 5;` makes no value, but a later phi may take the 5. Doing that now gives the line its code.
 */
static void fill_early(Selector *selector, LLVMValueRef call, LLVMValueRef value)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(call);
    if (!ir_origin(call).line || !ends_block(call))
        return;
    LLVMBasicBlockRef next = LLVMGetSuccessor(LLVMGetBasicBlockTerminator(block), 0);
    for (LLVMValueRef phi = LLVMGetFirstInstruction(next); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        if (ir_incoming(phi, block) == value && fact_of(selector, phi)->filler != block) {
            fill_phi(selector, phi, block);
            fact_of(selector, phi)->filler = block;
            return;
        }
    }
}

static void select_assignment(Selector *selector, LLVMValueRef call)
{
    const uint64_t index = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
    LLVMValueRef value = LLVMGetOperand(call, 1);
    const Fact *fact = fact_of(selector, value);
    Constant constant;
    const bool is_constant =
        !LLVMIsUndef(value) && ir_constant(selector->translation, value, &constant);
    const Number number = is_constant ? number_of(selector, value) : fact->number;
    if (is_constant)
        fill_early(selector, call, value);
    Step *step = assign(selector, selector->translation->variables->pdata[index]);
    step->address.offset = fact->offset;
    for (int i = 0; number.size <= LOCAL_MAX_BYTES && i < number.size; i++)
        step->operands[i] = number.bytes[i];
}

static void select_declaration(Selector *selector, LLVMValueRef call)
{
    LLVMValueRef object = ir_described_value(call);
    if (!object || !LLVMIsAAllocaInst(ir_without_casts(object)))
        return;
    const Address address = value_address(selector, ir_without_casts(object));
    Step *step = assign(selector, LLVMGetOperand(call, 1));
    step->address = address;
    step->is_whole = true;
}

void select_remark(Selector *selector, LLVMValueRef call)
{
    if (ir_calls(call, IR_ASSIGNMENT))
        select_assignment(selector, call);
    else if (ir_calls(call, "llvm.dbg.declare"))
        select_declaration(selector, call);
}
