/* The variables and constants of a file. */
#pragma once

#include "app/toolchain/llvm/ir.h"

#define FOR_EACH_GLOBAL(global, module) \
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; \
         (global) = LLVMGetNextGlobal(global))

/* False for a declaration, and for the lists that clang keeps for LLVM. */
bool data_is_defined(LLVMValueRef global);
bool data_is_zero(LLVMValueRef global);
uint64_t data_size(const Translation *translation, LLVMValueRef global);
/* Appends its first value as assembly. */
void data_write(Translation *translation, LLVMValueRef global);
