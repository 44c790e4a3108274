/* What it is worth to have a variable in a register, going by where it is read next. These are only
 * guesses: they steer the search, and no result depends on them. Their unit is that of costs. */
#pragma once

#include "app/toolchain/sm83/function.h"

typedef struct Outlook Outlook;

Outlook *outlook_new(const Function *function);
void outlook_free(Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlook, outlook_free)

/* Says where things must be when the trace ends, or NULL if that is open. */
void outlook_aim(Outlook *outlook, const State *aim);
/* The others then look ahead from after the step. */
void outlook_move(Outlook *outlook, const Block *block, const Step *step);
/* Of having the byte in the place, beside what the state holds, rather than only at home. */
int32_t outlook_of_place(Outlook *outlook, const State *state, Byte byte, Location place);
/* Of having the variable at home before the calls to come. */
int32_t outlook_of_saving(Outlook *outlook, Byte byte);
int32_t outlook_of_state(Outlook *outlook, const State *state);
