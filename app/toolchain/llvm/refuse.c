/* This looks at the code before it is optimised, so that what is refused does not depend on luck.
 * The front end has already worked out constant expressions, such as (int)(1.5 * 256). */
#include <glib/gi18n.h>

#include "app/toolchain/llvm/data.h"
#include "app/toolchain/llvm/passes.h"

static const char *check_type(LLVMTypeRef type)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (processor.has_wide_numbers && (kind == LLVMIntegerTypeKind || kind == LLVMFloatTypeKind))
        return NULL;
    switch (kind) {
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > 32)
            return _("this console has no 64-bit arithmetic: the widest integers have 32 bits");
        return LLVMGetIntTypeWidth(type) & (LLVMGetIntTypeWidth(type) - 1)
                   ? _("an integer must have 8, 16 or 32 bits")
                   : NULL;
    case LLVMHalfTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind:
        return _("this console has no floating point: use integers, or fix8 for fractions");
    case LLVMVectorTypeKind: return _("this console has no vector types");
    case LLVMArrayTypeKind: return check_type(LLVMGetElementType(type));
    default: return NULL;
    }
}

static const char *check_call(LLVMValueRef call)
{
    if (LLVMGetInstructionCallConv(call) == LLVMX86FastcallCallConv)
        return _("an __interrupt function cannot be called: it returns only from an interrupt");
    if (ir_calls(call, "llvm.stacksave"))
        return _("an array's length must be a constant");
    return NULL;
}

static const char *check_instruction(LLVMValueRef instruction)
{
    const LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMAlloca && LLVMGetAlignment(instruction) > sizeof(int64_t))
        return _("__aligned is for variables and tables outside functions");
    if (opcode == LLVMAlloca)
        return LLVMIsAConstantInt(LLVMGetOperand(instruction, 0))
                   ? NULL
                   : _("an array's length must be a constant");
    /* The front end leaves one of these, for a profiler's counter, beside some `?:`. */
    if (opcode == LLVMZExt && !LLVMGetFirstUse(instruction))
        return NULL;
    const char *problem = opcode == LLVMCall ? check_call(instruction) : NULL;
    if (!problem)
        problem = check_type(LLVMTypeOf(instruction));
    /* The front end uses wide constants for sizes and indexes of its own. */
    const bool takes_sizes = opcode == LLVMGetElementPtr || ir_calls(instruction, "llvm.");
    for (int i = 0; !problem && i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (!takes_sizes || !LLVMIsAConstantInt(operand))
            problem = check_type(LLVMTypeOf(operand));
    }
    return problem;
}

static void check_function(Translation *translation, LLVMValueRef function)
{
    const bool returns =
        LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) != LLVMVoidTypeKind;
    if (LLVMGetFunctionCallConv(function) == LLVMX86FastcallCallConv &&
        (returns || LLVMCountParams(function)))
        translation_error(translation, function,
                          _("an __interrupt function takes nothing and returns nothing"));
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            const char *problem = check_instruction(instruction);
            if (problem)
                translation_error(translation, instruction, problem);
        }
    }
}

/* Nothing would call them. Each entry is a struct of a priority and a function. */
static void refuse_functions_in(Translation *translation, const char *name)
{
    LLVMValueRef list = LLVMGetNamedGlobal(translation->module, name);
    if (list)
        translation_error(
            translation,
            ir_without_casts(LLVMGetOperand(LLVMGetOperand(LLVMGetInitializer(list), 0), 1)),
            _("this console has no constructors or destructors: call the function from main()"));
}

void refuse_unsupported(Translation *translation)
{
    FOR_EACH_GLOBAL (global, translation->module) {
        const char *problem = check_type(LLVMGlobalGetValueType(global));
        if (problem && ir_origin(global).line)
            translation_error(translation, global, problem);
    }
    FOR_EACH_FUNCTION (function, translation->module) {
        if (!LLVMIsDeclaration(function))
            check_function(translation, function);
    }
    refuse_functions_in(translation, "llvm.global_ctors");
    refuse_functions_in(translation, "llvm.global_dtors");
    size_t length = 0;
    LLVMGetModuleInlineAsm(translation->module, &length);
    if (length || LLVMGetFirstGlobalAlias(translation->module))
        g_string_append_printf(translation->messages, "%s\n",
                               _("assembly outside a function, and aliases, belong in a .s file"));
}
