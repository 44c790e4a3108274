/* The game's local variables, as the debugger is told of them. A function's list has a
 * DILocalVariable for each. */
#pragma once

#include "app/toolchain/llvm/ir.h"
#include "emulation/debug/symbols.h"

/* Its index in the list, to which it is added if it is new. */
uint32_t variable_index(GPtrArray *variables, LLVMValueRef variable);
/* How many of them can be followed. In a function of thousands of lines, later ones go unseen. */
uint32_t variables_followed(const GPtrArray *variables, uint32_t block_count);
void variable_write_note(GString *out, const GPtrArray *variables, uint32_t index, uint32_t serial,
                         LocalRange range);
