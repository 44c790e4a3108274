/* From what clang's front end makes to the few kinds of instruction that can be selected. */
#pragma once

#include "app/toolchain/llvm/ir.h"

typedef void (*Pass)(Translation *translation, LLVMValueRef function);

/* On each function that is defined. */
void run_pass(Translation *translation, Pass pass);

/* Adds an error for each line with something that the console cannot do. */
void refuse_unsupported(Translation *translation);
/* Runs LLVM's passes and those below. */
void optimise(Translation *translation);

/* Jumps straight to where a block would go that only tests a phi, as in `while (a && b)`. */
void lower_conditions(Translation *translation, LLVMValueRef function);
/* The optimiser copies eight bytes as an i64; this makes it two halves. */
void lower_wide_copies(Translation *translation, LLVMValueRef function);
/* Spells out the intrinsics that only calculate. */
void lower_intrinsics(Translation *translation, LLVMValueRef function);
/* Turns variable indexes into plain arithmetic, which the fields of one element can share. */
void lower_indexes(Translation *translation, LLVMValueRef function);
/* Turns constant expressions that the assembler cannot write into instructions. */
void lower_constants(Translation *translation, LLVMValueRef function);
