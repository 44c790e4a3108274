/* What the parts of instruction selection share.
 *
 * A value is held in the fewest bytes that will do: no more than its users look at, and no more
 * than it takes to extend it from. Constants, addresses and loads become no code of their own if
 * they can be an operand of their user's. */
#pragma once

#include "app/toolchain/llvm/ranges.h"
#include "app/toolchain/tlcs900/generator/code.h"

/* What is known about one value of the IR. */
typedef struct Fact {
    uint8_t demand; /* how many of its low bytes are looked at; 0 if it need not be worked out */
    uint32_t uses;
    LLVMValueRef user;     /* the last */
    LLVMValueRef variable; /* one that is given this value, or NULL */

    Operand held;    /* in memory if its load is still to come */
    bool is_address; /* it is the address of `held` */
    Origin origin;   /* of that load */
    Operand widened; /* a copy in a register, which is good while `era` lasts */
    uint32_t era;

    Operand incoming;         /* of a phi: what each block before it fills */
    LLVMBasicBlockRef filler; /* the last that has done so */
} Fact;

typedef struct Selector {
    Function *function;
    Translation *translation;
    Ranges ranges;
    GHashTable *facts, *blocks;
    GPtrArray *order;   /* the blocks that can be reached, each after those that dominate it */
    GPtrArray *waiting; /* Fact, whose load is still to come */
    LLVMBasicBlockRef source;
    Block *block;
    Origin origin;
    uint32_t era;          /* ends with the block, and at a call */
    Operand variable_part; /* of the arguments */
} Selector;

/* ---- demand.c ---- */

void demand_work_out(Selector *selector);
Fact *fact_of(Selector *selector, LLVMValueRef value);
uint8_t held_size(Selector *selector, LLVMValueRef value);
/* How many bytes of its first operand a shift to the right looks at. */
uint8_t shift_demand(Selector *selector, LLVMValueRef shift);
/* The one instruction that uses it, if that is in its block and no variable needs it; or NULL. */
LLVMValueRef sole_user(Selector *selector, LLVMValueRef value);

/* ---- values.c ---- */

/* The result lasts until the next one is added. */
Instruction *append(Selector *selector, Instruction instruction);
/* The same, but an operand first goes to a register if the processor needs that. */
Instruction *emit(Selector *selector, Operation operation, uint8_t size, Operand target,
                  Operand source);
void emit_extension(Selector *selector, Operand reg, uint8_t from, uint8_t to, bool is_signed);
Operand in_register(Selector *selector, Operand operand);

/* Each of these reads the lowest `size` bytes of a value. A waiting load may be read only once. */
Operand value_operand(Selector *selector, LLVMValueRef value, uint8_t size);
void value_copy(Selector *selector, Operand target, LLVMValueRef value, uint8_t size);
/* The same in a new register, which may be changed. */
Operand value_fresh(Selector *selector, LLVMValueRef value, uint8_t size);
/* The memory that it points to. */
Operand value_memory(Selector *selector, LLVMValueRef pointer);
Extension value_extension(Selector *selector, LLVMValueRef value, uint8_t size);

/* The operand has at least the value's held size. */
void value_define(Selector *selector, LLVMValueRef value, Operand operand);
void value_define_address(Selector *selector, LLVMValueRef value, Operand memory);
bool value_is_waiting(Selector *selector, LLVMValueRef value);
/* Carries out the loads that are waiting, before memory changes. */
void finish_loads(Selector *selector, bool only_volatile);

/* ---- The kinds of instruction ---- */

void select_arithmetic(Selector *selector, LLVMValueRef instruction);
/* OP_NONE unless the processor can do it to memory in place. */
Operation simple_operation(LLVMValueRef instruction);

/* Whether it is left for its user to select, as part of a test. */
bool is_part_of_test(Selector *selector, LLVMValueRef instruction);
/* Sets the flags, and returns the condition under which the i1 is true. */
Condition select_test(Selector *selector, LLVMValueRef truth);
Condition select_comparison(Selector *selector, LLVMValueRef comparison);
void select_choice(Selector *selector, LLVMValueRef instruction);
void select_terminator(Selector *selector, LLVMValueRef instruction);
void select_phi(Selector *selector, LLVMValueRef phi);
/* Gives a phi of the next block its value from this one, unless that has been done. */
void fill_phi(Selector *selector, LLVMValueRef phi);

void select_parameters(Selector *selector);
void select_call(Selector *selector, LLVMValueRef call);
/* Calls one of the library's routines. It leaves its result in XWA. */
void call_routine(Selector *selector, const char *name, const LLVMValueRef *arguments,
                  uint32_t count);
void select_assembly(Selector *selector, LLVMValueRef call);

void select_remark(Selector *selector, LLVMValueRef call);
/* Says where a parameter is as the function begins. */
void describe_parameter(Selector *selector, LLVMValueRef parameter, Operand place);

void select_refuse(Selector *selector, LLVMValueRef instruction);
