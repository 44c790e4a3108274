#include <llvm-c/DebugInfo.h>

#include "app/toolchain/sm83/stages.h"

enum {
    FURTHEST = 64 /* instructions */
};

static bool uses(LLVMValueRef user, LLVMValueRef value)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        if (LLVMGetOperand(user, i) == value)
            return true;
    }
    return false;
}

static bool is_step(LLVMValueRef instruction)
{
    return (LLVMIsAGetElementPtrInst(instruction) || ir_opcode(instruction) == LLVMAdd) &&
           LLVMGetNumOperands(instruction) == 2 &&
           LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
}

/* The last access of its line that it can follow, or NULL. */
static LLVMValueRef find_last_access(LLVMValueRef step)
{
    LLVMValueRef last = NULL, next = LLVMGetNextInstruction(step);
    for (int i = 0; i < FURTHEST && !LLVMIsATerminatorInst(next);
         i++, next = LLVMGetNextInstruction(next)) {
        if (ir_is_remark(next))
            continue;
        if (uses(next, step) || LLVMIsACallInst(next) ||
            ir_origin(next).line != ir_origin(step).line)
            break;
        if (LLVMIsALoadInst(next) || LLVMIsAStoreInst(next))
            last = next;
    }
    return last;
}

/* The remarks about it go along. */
static void delay(const Translation *translation, LLVMValueRef step, LLVMValueRef access)
{
    LLVMValueRef end = LLVMGetNextInstruction(access);
    LLVMPositionBuilderBefore(translation->builder, end);
    for (LLVMValueRef moved = step, next; moved != access; moved = next) {
        next = LLVMGetNextInstruction(moved);
        if (moved != step && !uses(moved, step))
            continue;
        LLVMSetCurrentDebugLocation2(translation->builder, LLVMInstructionGetDebugLoc(moved));
        LLVMInstructionRemoveFromParent(moved);
        LLVMInsertIntoBuilder(translation->builder, moved);
    }
}

void delay_steps(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef access = is_step(all->pdata[i]) ? find_last_access(all->pdata[i]) : NULL;
        if (access)
            delay(translation, all->pdata[i], access);
    }
}
