/* Questions about LLVM's intermediate representation. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>
#include <stdint.h>

#include "app/toolchain/unit.h"

/* Calls that become no code. The first takes a variable's number and its new value: as a true use
 * it keeps the optimiser from changing that value, which llvm.dbg.value would not. The second
 * follows each store, and keeps its line. The third takes a pointer, whose object must then be
 * kept. */
#define IR_ASSIGNMENT "cw.assignment"
#define IR_MARKER "llvm.sideeffect"
#define IR_OWN_PLACE "cw.own_place"

#define FOR_EACH_FUNCTION(function, module) \
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; \
         (function) = LLVMGetNextFunction(function))
#define FOR_EACH_BLOCK(block, function) \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; \
         (block) = LLVMGetNextBasicBlock(block))
#define FOR_EACH_INSTRUCTION(instruction, block) \
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction; \
         (instruction) = LLVMGetNextInstruction(instruction))

/* One C file on its way to assembly. */
typedef struct Translation {
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    LLVMBuilderRef builder;
    GPtrArray *variables; /* DILocalVariable, by the numbers that assignments have */
    GString *out, *messages;
    Origin last_error;
    uint32_t labels;
} Translation;

/* A constant as the assembler can write it. */
typedef struct Constant {
    LLVMValueRef global; /* whose address is added, or NULL */
    int64_t number;
} Constant;

/* What differs between the compilers that share this folder. Each program defines its own. */
typedef struct Processor {
    const char *const *dialect; /* clang's options that say what C means */
    const char *data_layout;
    uint8_t pointer_bits, stack_alignment;
    uint32_t near_start, near_end; /* of RAM, if its addresses are shorter than a pointer */
    bool has_wide_numbers;         /* floating point, and integers of 64 bits */
    bool has_banks;
    void (*prepare)(Translation *translation); /* before the optimiser; may be NULL */
    void (*generate)(Translation *translation);
    /* Each appends a line of data. Zeros are plain bytes if `space_directive` is NULL. */
    void (*write_address)(GString *out, Constant address, uint8_t size);
    const char *space_directive;
} Processor;

extern const Processor processor;

/* `place` is an instruction, a function or a global variable. */
void translation_error(Translation *translation, LLVMValueRef place, const char *message);
/* For an instruction that the generator has no code for. */
void translation_refuse(Translation *translation, LLVMValueRef place);

/* Inlined code is at the line of its call. The line is 0 if there is none. */
Origin ir_origin(LLVMValueRef value);
bool ir_is_inlined(LLVMValueRef instruction);
/* False if its code counts as part of the line before. */
bool ir_has_own_line(LLVMValueRef instruction, bool follows_code);
Origin ir_first_origin(LLVMBasicBlockRef block);

LLVMOpcode ir_opcode(LLVMValueRef value); /* 0 unless it is an instruction */
uint32_t ir_bits(LLVMValueRef value);     /* of a number or a pointer; 0 for anything else */
uint8_t ir_size(LLVMValueRef value);      /* the same in bytes */
LLVMValueRef ir_without_casts(LLVMValueRef value);
/* Whether it calls a function whose name starts so. */
bool ir_calls(LLVMValueRef instruction, const char *prefix);
/* Whether it is a call that becomes no code. */
bool ir_is_remark(LLVMValueRef instruction);
/* What a call of llvm.dbg.* is about, or NULL. */
LLVMValueRef ir_described_value(LLVMValueRef call);
/* The text and then the constraints of the inline assembly that it calls. */
GStrv ir_assembly(LLVMValueRef call);
/* What the phi takes when it is reached from the block. */
LLVMValueRef ir_incoming(LLVMValueRef phi, LLVMBasicBlockRef block);
/* A snapshot, so that the function can be changed meanwhile. */
GPtrArray *ir_instructions(LLVMValueRef function);

/* False unless it is a number, or an address and a number. */
bool ir_constant(const Translation *translation, LLVMValueRef value, Constant *constant);
/* False unless it is a plain number. A true i1 is 1; others are signed. */
bool ir_number(LLVMValueRef value, int64_t *number);
/* Whether the global is known to be in RAM, and so to have a shorter address than a pointer. */
bool ir_is_near(LLVMValueRef global);
bool ir_is_exported(LLVMValueRef global);
/* Its name in assembly, which lasts as long as the program. */
const char *ir_symbol(LLVMValueRef global);

/* A getelementptr is its first operand, `*offset`, and a product for each call of `scale`. `count`
 * is the length of the array that is indexed, or 0. */
typedef void (*IrScale)(void *data, LLVMValueRef index, uint32_t stride, uint32_t count);
/* False if it has a variable index. `scale` may be NULL. */
bool ir_element_offset(const Translation *translation, LLVMValueRef element, int64_t *offset,
                       IrScale scale, void *data);
