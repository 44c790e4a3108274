/* What C means to both of our compilers, as options for clang and libclang. */
#pragma once

/* As with cc65, char is unsigned and structs have no padding. Bit-fields keep to units of their own
 * type, so that none takes a wider access than that. */
#define COMMON_DIALECT \
    "-std=gnu11", "-ffreestanding", "-funsigned-char", "-fpack-struct=1", "-mms-bitfields", \
        "-fshort-enums"
