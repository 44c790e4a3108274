/* The passes that turn Cartwright's C into what each compiler takes and gets right. Each leaves
 * edits or errors in the source. */
#pragma once

#include "app/toolchain/language/source.h"

/* ---- Before parsing ---- */

/* Refuses what is nested too deeply to be parsed safely. */
void nesting_check(Source *source);
/* Turns `__asm { DI }` and `__asm { EI }` into the two instructions given. */
void dialect_lower(Source *source, const char *disable_interrupts, const char *enable_interrupts);
/* Respells `__func__` and wide strings, which SDCC's preprocessor and headers have their own way.
 */
void dialect_prepare_sdcc(Source *source);
/* For clang: refuses the one kind of bit-field that it lays out wrongly in a packed struct. */
void dialect_check_bit_fields(Source *source);
/* The last token of a keyword that libclang does not know, with its operand; or NULL. */
const Token *dialect_keyword_end(const Source *source, const Token *token);
/* The text with blanks for the keywords that libclang does not know. */
char *dialect_view(const Source *source);

/* ---- After parsing ---- */

/* Leaves plain assignments as the only changes to bit-fields. The source must then be parsed again.
 */
void bit_fields_simplify(Source *source);
/* Gives signed bit-fields their signs where they are read. */
void bit_fields_extend(Source *source);
/* Removes what only the build reads. */
void dialect_strip(Source *source);
/* Turns SDCC's keywords into clang's, and refuses those that it has nothing for. */
void dialect_lower_sdcc(Source *source);
/* Passes and returns structs through pointers. For a C89 compiler, it also spells out their other
 * uses as values. */
void structs_lower(Source *source, bool is_c89);
/* For a C89 compiler: opens blocks for late declarations, and removes newer keywords. */
void c89_lower(Source *source);
/* For a C89 compiler: spells out conversions to _Bool, and those that drop a const. */
void conversions_lower(Source *source);

/* Rewrites the expressions that cc65 would get wrong. That adds calls to this name, which are to be
 * taken out of the assembly. */
#define BARRIER_NAME "cw__barrier"
void cc65_faults_avoid(Source *source);
/* Replaces an integer expression with its value, if that is constant. */
bool constant_fold(Source *source, const Syntax *node);
/* Adds the casts that make integer arithmetic come out as C says. */
void arithmetic_lower(Source *source);
/* Rewrites designators, left-out braces and what the compiler cannot put in braces. It copies the
 * text of each value, so it must be the last pass. */
void initialisers_lower(Source *source);

/* Takes `const` off a local variable that a pass assigns to. */
void variable_make_writable(Source *source, const Syntax *variable);
