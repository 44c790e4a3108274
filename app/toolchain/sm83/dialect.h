/* How clang and libclang are told what C means on the Game Boy. */
#pragma once

#include "app/toolchain/llvm/dialect.h"

/* The AVR has the same byte order and the same 16-bit int and pointers. */
#define SM83_DIALECT "--target=avr", "-nostdinc", "-nostdlib", COMMON_DIALECT

/* The annotations that `__at(address)` and `__sfr` become. */
#define SM83_AT "at"
#define SM83_PORT "sfr"

/* In the assembly, this line begins each function and variable. Its area, or a dash if it has a
 * fixed address, and its alignment follow, and then a word if it belongs to the last function. */
#define SM83_PIECE ";piece "
#define SM83_NESTED "nested"
/* After this line comes the first value of a variable. */
#define SM83_IMAGE ";image"
