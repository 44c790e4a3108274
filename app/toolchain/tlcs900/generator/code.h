/* A function as the processor's instructions: first with as many registers as it likes, and in the
 * end with the real ones. */
#pragma once

#include "app/toolchain/llvm/ir.h"

/* Registers are numbered. Calls take arguments in the first three, which they may change, and
 * return in the first. */
enum {
    NO_REGISTER,
    XWA,
    XBC,
    XDE,
    XHL, /* the last whose bytes any instruction can name */
    XIX,
    XIY,
    XIZ,
    XSP,
    FIRST_VIRTUAL,
    ARGUMENT_REGISTERS = 3,
    CALL_CHANGES = 1 << XWA | 1 << XBC | 1 << XDE,
    RETURN_ADDRESS_SIZE = 4,
};

/* As the processor numbers them. Adding 8 gives the opposite. */
typedef enum Condition {
    IF_LESS = 1,
    IF_LESS_OR_EQUAL,
    IF_BELOW_OR_EQUAL,
    IF_NEGATIVE = 5,
    IF_ZERO,
    IF_BELOW,
    ALWAYS,
    IF_GREATER_OR_EQUAL,
    IF_GREATER,
    IF_ABOVE,
    IF_NOT_NEGATIVE = 13,
    IF_NOT_ZERO,
    IF_ABOVE_OR_EQUAL,
    OPPOSITE = 8,
} Condition;

typedef enum OperandKind {
    OPERAND_NONE,
    OPERAND_REGISTER, /* `size` bytes of it, from byte `number` on */
    OPERAND_NUMBER,   /* plus the symbol, in `size` bytes */
    OPERAND_MEMORY, /* at the sum of the number and one of the register, the slot and the symbol */
    OPERAND_POST_INCREMENT,
    OPERAND_CONDITION,
} OperandKind;

typedef struct Operand {
    OperandKind kind;
    uint8_t size;
    bool is_near; /* the symbol has 16 bits */
    bool is_volatile;
    uint32_t reg, slot; /* 0 for none */
    const char *symbol;
    int32_t number;
} Operand;

typedef enum Operation {
    OP_NONE, /* removed */
    OP_LD,
    OP_LDA,
    OP_SCC,
    OP_POP,
    OP_ADD,
    OP_SUB,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_INC,
    OP_DEC,
    OP_NEG,
    OP_CPL,
    OP_EXTZ,
    OP_EXTS,
    OP_MUL,
    OP_MULS,
    OP_DIV,
    OP_DIVS,
    OP_SLL,
    OP_SRL,
    OP_SRA,
    OP_SET,
    OP_RES,
    OP_CHG,
    OP_CP,
    OP_TEST, /* `or` of a register with itself */
    OP_BIT,
    OP_PUSH,
    OP_CALL,
    OP_TAIL_CALL,
    OP_JUMP,
    OP_JUMP_TABLE,
    OP_RET,
    OP_RETI,
    OP_STACK,    /* adds its target to the stack pointer */
    OP_LEAVE,    /* the same, and that is the end of the frame */
    OP_ASSEMBLY, /* the game's own */
    OP_ASSIGN,   /* no code: a variable's value is now the source */
    OPERATIONS,
} Operation;

/* How the bytes of a variable that are not held follow from those that are. */
typedef enum Extension {
    EXTENSION_UNKNOWN,
    EXTENSION_ZERO,
    EXTENSION_SIGN,
    EXTENSION_WHOLE, /* none are missing: the variable lives in the frame */
} Extension;

typedef struct Block Block;

typedef struct Instruction {
    Operation operation;
    uint8_t size;
    Condition condition; /* on which it runs */
    Operand target, source;
    uint16_t reads, changes; /* real registers beyond the operands, a bit for each */
    bool only_tests_sign;    /* a comparison with 0, of which only "zero" and "negative" are used */
    Origin origin;
    Block *destination;
    GPtrArray *table; /* Block; belongs to the function */
    const char *text; /* of inline assembly, or the table's label */
    uint32_t variable;
    Extension extension;
} Instruction;

/* Jumps may stand anywhere in it. It ends with one that is always taken, or never ends. */
struct Block {
    GArray *instructions;
    uint32_t label, index;
};

typedef struct Register {
    uint8_t size;
    uint32_t slot;   /* where it arrived, if that was on the stack */
    bool is_passing; /* it only carries a spilt value to or from one instruction */
} Register;

typedef struct Slot {
    uint32_t size;
    bool is_argument;
    bool is_object; /* the game may have its address */
    int32_t offset; /* from the stack pointer as the function began */
} Slot;

typedef struct Function {
    Translation *translation;
    LLVMValueRef source;
    GPtrArray *blocks; /* in the order in which they are written */
    GArray *registers, *slots;
    GPtrArray *tables;
    GPtrArray *variables; /* DILocalVariable */
    int32_t depth;        /* of the stack in its body, once the frame is built */
} Function;

Function *function_new(Translation *translation, LLVMValueRef source);
void function_free(Function *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Function, function_free)
/* At the end, if `after` is NULL. */
Block *function_add_block(Function *function, const Block *after);
Operand function_add_register(Function *function, uint8_t size);
Operand function_add_slot(Function *function, Slot slot);
/* Gives each block its index, and takes out the instructions that have been removed. */
void function_tidy(Function *function);

Operand operand_register(uint32_t reg, uint8_t size);
Operand operand_number(int64_t number, uint8_t size);
/* Some of the bytes of a register or of memory. Of a number, only the lowest. */
Operand operand_part(Operand whole, uint8_t offset, uint8_t size);
bool operand_equal(Operand a, Operand b);
bool operand_is_number(Operand operand, int32_t least, int32_t most);

Instruction instruction_new(Operation operation, uint8_t size, Operand target, Operand source);
const char *instruction_name(const Instruction *instruction);
const char *instruction_suffix(const Instruction *instruction);
/* The processor writes a count, a bit or a condition before what it applies to. */
bool instruction_is_reversed(const Instruction *instruction);
bool instruction_reads_target(const Instruction *instruction);
bool instruction_writes_target(const Instruction *instruction);
/* From the lowest bytes of one register to those of another. */
bool instruction_is_move(const Instruction *instruction);
/* The blocks that it can jump to, from index 0 until NULL. */
Block *instruction_successor(const Instruction *instruction, uint32_t index);
/* The real registers that it can change, a bit for each. */
uint16_t instruction_changes(const Instruction *instruction);
/* Whether the processor has it, given suitable registers. */
bool instruction_exists(const Instruction *instruction);

static inline Instruction *block_at(const Block *block, uint32_t index)
{
    return &g_array_index(block->instructions, Instruction, index);
}

static inline Register *function_register(const Function *function, uint32_t reg)
{
    return &g_array_index(function->registers, Register, reg);
}

static inline Slot *function_slot(const Function *function, uint32_t slot)
{
    return &g_array_index(function->slots, Slot, slot);
}
