/* How clang and libclang are told what C means on the TLCS-900. */
#pragma once

#include "app/toolchain/llvm/dialect.h"

/* The i386 has the same byte order and the same 32-bit int and pointers. */
#define TLCS900_DIALECT "--target=i386-none-elf", "-nostdlibinc", COMMON_DIALECT

/* Of the attributes that are part of a function's type, this one takes any `void f(void)`. */
#define TLCS900_INTERRUPT "-D__interrupt=__attribute__((fastcall))"

enum {
    TLCS900_ROM_START = 0x200000,
    TLCS900_RAM_START = 0x4004, /* games keep a flag at 0x4000 without telling the linker */
};
