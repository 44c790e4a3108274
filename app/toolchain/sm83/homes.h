/* Follows the game's variables through a finished function, for the debugger. */
#pragma once

#include "app/toolchain/sm83/function.h"

typedef struct Homes Homes;

Homes *homes_new(const Function *function);
void homes_free(Homes *homes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Homes, homes_free)

void homes_enter(Homes *homes, const Block *block);
/* Appends a note for each variable that, as the instruction begins, is not where it last was. */
void homes_write(Homes *homes, const Instruction *instruction, GString *out);
void homes_step(Homes *homes, const Instruction *instruction);
