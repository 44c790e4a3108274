/* What a function goes through, in this order. */
#pragma once

#include "app/toolchain/tlcs900/generator/code.h"

void select_instructions(Function *function);
/* Leaves only real registers, and slots for what they have no room for. */
void allocate_registers(Function *function);
/* Places the slots, and adds what begins and ends the function. False if they are too large. */
bool build_frame(Function *function);
/* Replaces instructions with shorter ones. It is run again after the next. */
void shorten_instructions(Function *function);
/* Drops the blocks and jumps that are not needed, and puts the test of a loop at its end. */
void arrange_blocks(Function *function);
void write_function(const Function *function);

/* Anything but a slot. */
void write_operand(GString *out, Operand operand);
/* Begins a function or a variable: its segment, its line, and whether it is exported. */
void write_heading(GString *out, LLVMValueRef global, const char *segment);
void write_address(GString *out, Constant address, uint8_t size);
/* The variables and constants of the whole file. */
void write_data(Translation *translation);
