/* What values a number can take. C does no arithmetic in less than an int; this shows where fewer
 * bytes give the same result. */
#pragma once

#include "app/toolchain/llvm/ir.h"

/* The value's bits are those of some number from `low` to `high`. */
typedef struct Range {
    int64_t low, high;
} Range;

typedef struct Ranges {
    const Translation *translation;
    GHashTable *known; /* Range by value */
    uint32_t depth;
} Ranges;

/* As the value, of at most 32 bits, would be read by a signed or an unsigned operation. */
Range range_of(Ranges *ranges, LLVMValueRef value, bool is_signed);
/* The fewest bytes, of 1, 2 and all, from which it can be extended in that way. */
uint8_t range_size(Ranges *ranges, LLVMValueRef value, bool is_signed);

/* The relation with its sides exchanged. */
LLVMIntPredicate relation_swapped(LLVMIntPredicate relation);
/* Returns how many of the operands' bytes decide it, and by which relation. */
uint8_t narrow_comparison(Ranges *ranges, LLVMValueRef comparison, LLVMIntPredicate *relation);

typedef struct Case {
    int64_t number;
    uint32_t successor;
} Case;

/* Those of a switch that can happen, in order, and how many bytes of the subject tell them apart.
 */
typedef struct Cases {
    Case *all; /* the caller's to free */
    size_t count;
    uint8_t size;
    bool is_signed;
} Cases;

Cases narrow_switch(Ranges *ranges, LLVMValueRef instruction);
