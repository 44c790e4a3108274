/* Tells homes.c which variable each value belongs to. */
#include "app/toolchain/llvm/variables.h"
#include "app/toolchain/tlcs900/generator/selector.h"

static void assign(Selector *selector, LLVMValueRef variable, Operand place, Extension extension)
{
    Instruction *instruction =
        append(selector, instruction_new(OP_ASSIGN, place.size, (Operand){0}, place));
    instruction->variable = variable_index(selector->function->variables, variable);
    instruction->extension = extension;
}

void describe_parameter(Selector *selector, LLVMValueRef parameter, Operand place)
{
    LLVMValueRef variable = fact_of(selector, parameter)->variable;
    if (variable)
        assign(selector, variable, place, EXTENSION_UNKNOWN);
}

static bool ends_line(LLVMValueRef call)
{
    LLVMValueRef next = call;
    while (ir_is_remark(next))
        next = LLVMGetNextInstruction(next);
    return LLVMIsATerminatorInst(next) || ir_origin(next).line != ir_origin(call).line;
}

/* `x = 5;` makes no value, but a later phi may take the 5. Doing that now gives the line its code.
 * Returns where the value went, if anywhere. */
static Operand fill_early(Selector *selector, LLVMValueRef variable, LLVMValueRef value)
{
    LLVMValueRef last = LLVMGetBasicBlockTerminator(selector->source);
    if (LLVMGetNumSuccessors(last) != 1)
        return (Operand){0};
    for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(last, 0)); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        const Fact *fact = fact_of(selector, phi);
        if (fact->demand && fact->variable == variable &&
            ir_incoming(phi, selector->source) == value) {
            fill_phi(selector, phi);
            return fact->incoming;
        }
    }
    return (Operand){0};
}

/* A conversion that the code does without has the low bytes of its source. */
static Operand find_register(Selector *selector, LLVMValueRef value)
{
    const Fact *fact = fact_of(selector, value);
    if (fact->held.kind == OPERAND_REGISTER)
        return fact->held;
    if (!LLVMIsACastInst(value) || ir_bits(value) == 1)
        return (Operand){0};
    LLVMValueRef source = LLVMGetOperand(value, 0);
    return LLVMIsASExtInst(value) && ir_bits(source) == 1 ? (Operand){0}
                                                          : find_register(selector, source);
}

static void select_assignment(Selector *selector, LLVMValueRef call)
{
    const uint64_t index = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
    LLVMValueRef variable = selector->translation->variables->pdata[index];
    LLVMValueRef value = LLVMGetOperand(call, 1);
    const Fact *fact = fact_of(selector, value);
    /* It has been described from the start. */
    if (LLVMIsAArgument(value) && fact->variable == variable && !ir_origin(call).line)
        return;
    const Operand filled = ir_origin(call).line && ends_line(call)
                               ? fill_early(selector, variable, value)
                               : (Operand){0};
    Constant constant;
    Operand place = find_register(selector, value);
    place = place.kind ? place : filled;
    if (LLVMIsUndef(value))
        place = (Operand){0};
    else if (ir_constant(selector->translation, value, &constant) && !constant.global)
        place = operand_number(constant.number, 4);
    assign(selector, variable, place, value_extension(selector, value, place.size));
}

static void select_declaration(Selector *selector, LLVMValueRef call)
{
    LLVMValueRef address = ir_described_value(call);
    const Fact *fact = address ? fact_of(selector, ir_without_casts(address)) : NULL;
    if (fact && fact->is_address && fact->held.slot)
        assign(selector, LLVMGetOperand(call, 1), fact->held, EXTENSION_WHOLE);
}

void select_remark(Selector *selector, LLVMValueRef call)
{
    if (ir_calls(call, IR_ASSIGNMENT))
        select_assignment(selector, call);
    else if (ir_calls(call, "llvm.dbg.declare"))
        select_declaration(selector, call);
}
