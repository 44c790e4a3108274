/* The passes are chosen so that the game stays the one that was written. None looks across
 * functions, merges branches or moves work out of a loop: each function, line and variable is still
 * there for the debugger, the profiler and the panels, and a wait for a flag reads it every time.
 */
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#include "app/toolchain/llvm/passes.h"

void run_pass(Translation *translation, Pass pass)
{
    FOR_EACH_FUNCTION (function, translation->module) {
        if (!LLVMIsDeclaration(function))
            pass(translation, function);
    }
}

static void run_llvm(const Translation *translation, const char *passes)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(translation->module, passes, NULL, options);
    if (error)
        g_error("%s", LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
}

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void add_attribute(LLVMValueRef function, const char *name)
{
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(LLVMGetGlobalContext(), attribute_kind(name), 0));
}

static void build_remark(const Translation *translation, const char *name, LLVMValueRef *arguments,
                         unsigned count)
{
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidType(), NULL, 0, count > 0);
    LLVMValueRef function = LLVMGetNamedFunction(translation->module, name);
    if (!function) {
        function = LLVMAddFunction(translation->module, name, type);
        add_attribute(function, "inaccessiblememonly");
        add_attribute(function, "nounwind");
        add_attribute(function, "willreturn");
    }
    LLVMBuildCall2(translation->builder, type, function, arguments, count, "");
}

/* ---- Before LLVM's passes ---- */

static void settle_attributes(G_GNUC_UNUSED Translation *translation, LLVMValueRef function)
{
    if (LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                    attribute_kind("inlinehint")))
        add_attribute(function, "alwaysinline");
    if (LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage)
        LLVMSetLinkage(function, LLVMInternalLinkage);
    for (unsigned i = 1; i <= LLVMCountParams(function); i++)
        LLVMRemoveEnumAttributeAtIndex(function, i, attribute_kind("align"));
}

/* When setjmp() returns again, only what is in a variable's own memory is as it was left. */
static void allow_for_setjmp(G_GNUC_UNUSED Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    bool returns_twice = false;
    for (unsigned i = 0; i < all->len; i++)
        returns_twice |= ir_calls(all->pdata[i], "cw_set_jump");
    for (unsigned i = 0; returns_twice && i < all->len; i++) {
        if (LLVMIsALoadInst(all->pdata[i]) || LLVMIsAStoreInst(all->pdata[i]))
            LLVMSetVolatile(all->pdata[i], true);
    }
}

static bool is_in_named_constant(LLVMValueRef pointer)
{
    while (LLVMIsAConstantExpr(pointer) || LLVMIsABitCastInst(pointer) ||
           LLVMIsAGetElementPtrInst(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer) &&
           LLVMGetLinkage(pointer) != LLVMPrivateLinkage;
}

/* LLVM would read a constant in place of a local copy of it, even once its bank is out of view. */
static void keep_copies(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef copy = all->pdata[i];
        if (!LLVMIsAMemCpyInst(copy) || !is_in_named_constant(LLVMGetOperand(copy, 1)))
            continue;
        LLVMPositionBuilderBefore(translation->builder, copy);
        LLVMSetCurrentDebugLocation2(translation->builder, NULL);
        build_remark(translation, IR_OWN_PLACE, (LLVMValueRef[]){LLVMGetOperand(copy, 0)}, 1);
    }
}

static void mark_stores(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef instruction = all->pdata[i];
        if (LLVMIsAAllocaInst(instruction))
            LLVMSetAlignment(instruction,
                             MIN(LLVMGetAlignment(instruction), processor.stack_alignment));
        if (!LLVMIsAStoreInst(instruction) || ir_is_inlined(instruction))
            continue;
        LLVMPositionBuilderBefore(translation->builder, LLVMGetNextInstruction(instruction));
        LLVMSetCurrentDebugLocation2(translation->builder, LLVMInstructionGetDebugLoc(instruction));
        build_remark(translation, IR_MARKER, NULL, 0);
    }
}

static void make_assignment(Translation *translation, LLVMValueRef description)
{
    LLVMValueRef value = ir_described_value(description);
    LLVMValueRef next = LLVMGetNextInstruction(description);
    g_ptr_array_add(translation->variables, LLVMGetOperand(description, 1));
    LLVMValueRef arguments[] = {
        LLVMConstInt(LLVMInt32Type(), translation->variables->len - 1, false),
        value ? value : LLVMGetUndef(LLVMInt8Type())};
    LLVMPositionBuilderBefore(translation->builder, description);
    LLVMSetCurrentDebugLocation2(
        translation->builder, ir_calls(next, IR_MARKER) ? LLVMInstructionGetDebugLoc(next) : NULL);
    build_remark(translation, IR_ASSIGNMENT, arguments, G_N_ELEMENTS(arguments));
}

static void make_assignments(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef instruction = all->pdata[i];
        const bool is_value = ir_calls(instruction, "llvm.dbg.value");
        if (is_value && !ir_is_inlined(instruction))
            make_assignment(translation, instruction);
        if (is_value || (ir_calls(instruction, "llvm.dbg.") && ir_is_inlined(instruction)))
            LLVMInstructionEraseFromParent(instruction);
    }
}

void optimise(Translation *translation)
{
    static const char *const options[] = {"", "-instcombine-code-sinking=false",
                                          "-instcombine-lower-dbg-declare=0"};
    LLVMParseCommandLineOptions(G_N_ELEMENTS(options), options, NULL);

    run_pass(translation, settle_attributes);
    run_pass(translation, lower_conditions);
    run_llvm(translation, "always-inline");
    run_pass(translation, allow_for_setjmp);
    run_pass(translation, mark_stores);
    run_llvm(translation, "function(mem2reg)");
    if (processor.has_banks)
        run_pass(translation, keep_copies);
    run_pass(translation, make_assignments);
    run_llvm(translation, "function(sccp,early-cse,instcombine,early-cse,instcombine)");
    run_pass(translation, lower_conditions);
    if (!processor.has_wide_numbers)
        run_pass(translation, lower_wide_copies);
    run_pass(translation, lower_intrinsics);
    run_pass(translation, lower_indexes);
    run_llvm(translation, "function(early-cse)");
    run_pass(translation, lower_constants);
    run_pass(translation, lower_indexes);
}
