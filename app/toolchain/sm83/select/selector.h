/* What the parts of selection share. Each of LLVM's values becomes a row of bytes. Those that are
 * known, or are another value's, need no step, and neither do those that nothing comes to read. */
#pragma once

#include "app/toolchain/llvm/ranges.h"
#include "app/toolchain/sm83/function.h"

enum {
    WIDEST = 8
};

typedef struct Number {
    uint8_t size;
    Byte bytes[WIDEST]; /* lowest first */
} Number;

/* What is known about one of LLVM's values. */
typedef struct Fact {
    Number number;
    int16_t offset;  /* is yet to be added; a pointer that is only followed never needs that */
    Number incoming; /* of a phi: what each block before it fills */
    LLVMBasicBlockRef filler; /* the one that has done so early */
} Fact;

typedef struct Selector {
    Function *function;
    Translation *translation;
    Ranges ranges;
    GHashTable *facts;
    GHashTable *indexes;  /* of LLVM's blocks */
    GPtrArray *reached;   /* for each of those, its Block once something leads to it */
    uint32_t first_ahead; /* none before this index is reached and still to be selected */
    LLVMValueRef instruction;
    Block *block;
    Origin origin;
    Address variable_part; /* of the arguments */
    Number result_address; /* for a result too wide for the registers */
} Selector;

/* ---- bytes.c: arithmetic, which gives a step only for what is not known ---- */

/* The result lasts until the next one is added. */
Step *append(Selector *selector, Step step);
Byte new_variable(Selector *selector);
/* Always a step, so that the next may take its flags. */
Byte calculate(Selector *selector, Opcode opcode, Byte left, Byte right);
void copy_byte(Selector *selector, Byte to, Byte from);
Byte byte_logic(Selector *selector, Opcode opcode, Byte left, Byte right);
Byte byte_sign(Selector *selector, Byte byte);

Number number_constant(int64_t value, uint8_t size);
Number number_of_address(Address address);
Number number_new(Selector *selector, uint8_t size);
bool number_is_constant(Number number, int64_t *value);
Number number_resize(Selector *selector, Number number, uint8_t size, bool is_signed);
Number number_logic(Selector *selector, Opcode opcode, Number left, Number right);
Number number_add(Selector *selector, Number left, Number right);
Number number_subtract(Selector *selector, Number left, Number right);

/* ---- shifts.c ---- */

Number number_shift_left(Selector *selector, Number number, uint32_t count);
Number number_shift_right(Selector *selector, Number number, uint32_t count, bool is_signed);
Number number_shift(Selector *selector, LLVMOpcode opcode, Number number, Byte count);

/* ---- values.c ---- */

Fact *fact_of(const Selector *selector, LLVMValueRef value);
Number number_of(Selector *selector, LLVMValueRef value);
Number operand_number(Selector *selector, LLVMValueRef user, unsigned index);
Address value_address(Selector *selector, LLVMValueRef pointer);
/* With the upper bytes that follow from the value's range in place of the number's own. */
Number value_narrow(Selector *selector, LLVMValueRef value, Number number);
void value_define(Selector *selector, LLVMValueRef value, Number number);
/* Gives those of its variables that have no home one, side by side. */
void number_house(const Selector *selector, Number number);
Number address_number(Selector *selector, Address address);
Number load_number(Selector *selector, Address address, uint8_t size, bool is_volatile);
void store_number(Selector *selector, Address address, Number number, bool is_volatile);

/* ---- The kinds of instruction ---- */

void select_refuse(Selector *selector);
void select_arithmetic(Selector *selector, LLVMValueRef instruction);
void select_remark(Selector *selector, LLVMValueRef call);

/* Sets the flags, and returns the condition that then means true. `unequal`, unless it is NULL, is
 * where to go as soon as two bytes differ. */
Condition compare_numbers(Selector *selector, LLVMIntPredicate relation, Number left, Number right,
                          Block *unequal);
/* Gives a comparison's 1 or 0. */
Number select_truth(Selector *selector, LLVMValueRef instruction);
void branch_on(Selector *selector, LLVMValueRef truth, Block *yes, Block *no);

/* The next steps go to the block. */
void begin_block(Selector *selector, Block *block);
void jump(Selector *selector, Block *block);
void branch(Selector *selector, Condition condition, Block *yes, Block *no);
/* The block for one of LLVM's, which is now to be selected. */
Block *reach(Selector *selector, LLVMBasicBlockRef source);
void select_phi(Selector *selector, LLVMValueRef phi);
/* Copies what the phi takes from the block. */
void fill_phi(Selector *selector, LLVMValueRef phi, LLVMBasicBlockRef from);
void select_choice(Selector *selector, LLVMValueRef instruction);
void select_terminator(Selector *selector, LLVMValueRef instruction);

void select_parameters(Selector *selector);
void select_call(Selector *selector, LLVMValueRef call);
void select_return(Selector *selector, LLVMValueRef value);
void select_variable_argument(Selector *selector, LLVMValueRef instruction);
/* Calls one of the run-time library's routines. */
Number call_routine(Selector *selector, const char *symbol, Number left, Number right,
                    uint8_t result_size);
