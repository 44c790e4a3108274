/* What a function goes through, in this order. */
#pragma once

#include "app/toolchain/sm83/function.h"

/* ---- LLVM's code ---- */

/* Gives the variables that have `__at` their addresses, and writes those. Drops the alignment that
 * the others have not asked for. */
void place_variables(Translation *translation);
/* Turns floating point into calls of SDCC's routines. */
void lower_floats(Translation *translation, LLVMValueRef function);
/* Moves the step of `*p++` after the access, so that one pair of registers does for both. */
void delay_steps(Translation *translation, LLVMValueRef function);

/* ---- Steps ---- */

void select_steps(Function *function);
/* Drops those whose results are not needed. */
void prune_steps(const Function *function);
/* Makes loads and stores part of the steps that use and make their bytes. */
void fold_steps(const Function *function);
/* Gives each edge that may need code a block, and finds the loops. */
void shape_blocks(Function *function);
/* Finds where each variable is needed. It is run again after the next. */
void find_liveness(const Function *function);
/* Makes one variable of a copy and its source, where they are never needed side by side. */
void merge_copies(const Function *function);

/* ---- Instructions ---- */

/* False if there is a step that it finds no instructions for. */
bool search_code(Function *function);
/* Places the slots, and adds what begins and ends the function. False if they are too large. */
bool build_frame(Function *function);
/* Replaces neighbouring instructions with fewer. */
void shorten_code(const Function *function);
/* Adds the jumps. Returns the blocks that are needed, in the order in which they are written. */
GPtrArray *arrange_blocks(const Function *function);
void write_function(const Function *function, const GPtrArray *order);

/* The first block with code that a jump to this one gets to. */
const Block *block_destination(const Block *block);
/* How far above the stack pointer the operand of an OP_LDHL is. */
int32_t frame_distance(const Function *function, const Instruction *instruction);

/* ---- The file ---- */

/* The variables and tables in lists, by the function that they belong to, or NULL for the file. */
GHashTable *group_data(const Translation *translation);
void write_data(Translation *translation, GHashTable *groups, LLVMValueRef owner);
/* Begins a function or a variable, up to its label. */
void write_heading(GString *out, LLVMValueRef global, const char *area, LLVMValueRef owner);
/* Tells the debugger of a function or a variable, whose address is `value`. */
void write_record(GString *out, LLVMValueRef global, const char *value);
void write_sum(GString *out, const char *symbol, int32_t number);
void write_address(GString *out, Constant address, uint8_t size);
