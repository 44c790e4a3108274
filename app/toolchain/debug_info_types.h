/* What libclang knows about one source file, with types laid out as the real compiler does. */
#pragma once

#include "app/toolchain/debug_info.h"

/* Its functions and variables, in the order of the source and with no places; one that is only
 * declared there has no source. For the game's own files, also every named type and macro. */
Symbols *debug_info_read_types(const DebugJob *job, const DebugUnit *unit, GError **error);
/* The same for the text that cc65 is given. */
Symbols *debug_info_read_cc65_text(const char *text, const char *const *clang_arguments,
                                   GError **error);
