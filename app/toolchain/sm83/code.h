/* The processor's instructions. */
#pragma once

#include "app/toolchain/llvm/ir.h"

/* A pair goes by the name of its upper register, and the lower one is the next. */
typedef enum Location {
    REG_B,
    REG_C,
    REG_D,
    REG_E,
    REG_H,
    REG_L,
    REG_A,
    REG_F,
    REGISTERS = REG_F,
    FIRST_STACKED, /* the pairs that have been pushed to make room, oldest first */
    MOST_STACKED = 4,
    PLACES = FIRST_STACKED + 2 * MOST_STACKED,

    AT_BC = PLACES,
    AT_DE,
    AT_HL,
    AT_HL_UP,
    AT_HL_DOWN,
    AT_ADDRESS,
    IMMEDIATE,
    NOWHERE,
} Location;

/* A bit for each place. */
typedef uint32_t Locations;

enum {
    ONLY_A = 1 << REG_A,
    ONLY_HL = 3 << REG_H,
    BC_AND_DE = 15 << REG_B,
    ALL_REGISTERS = (1 << REGISTERS) - 1,
    RETURN_ADDRESS_SIZE = 2,
};

#define FOR_EACH_PLACE(place, places) \
    for (Locations place##_left = (places), place; \
         place##_left && ((place) = __builtin_ctz(place##_left), true); \
         place##_left &= place##_left - 1)

typedef enum Opcode {
    OP_NONE,
    OP_LD,
    OP_ADD, /* from here to OP_CP, the target is A */
    OP_ADC,
    OP_SUB,
    OP_SBC,
    OP_AND,
    OP_XOR,
    OP_OR,
    OP_CP,
    OP_INC, /* from here to OP_SET, there is only a target */
    OP_DEC,
    OP_RLC,
    OP_RRC,
    OP_RL,
    OP_RR,
    OP_SLA,
    OP_SRA,
    OP_SWAP,
    OP_SRL,
    OP_BIT,
    OP_RES,
    OP_SET,
    OP_CPL,
    OP_CCF,
    OP_LD_WORD,
    OP_INC_WORD,
    OP_DEC_WORD,
    OP_ADD_WORD,
    OP_PUSH,
    OP_POP,
    OP_LDHL,
    OP_MOVE_SP,
    OP_CALL,
    OP_JUMP,
    OP_JUMP_HL,
    OP_RET,
    OP_ASSEMBLY, /* the game's own */
    OP_CONTROL,  /* the same, but known to leave the registers and the stack alone */
    OP_ASSIGN,   /* no code: one of the game's variables has a new value */

    /* These are only steps. */
    OP_ENTER,   /* its results are the arguments that came in registers */
    OP_TEST,    /* sets the zero flag by its operand */
    OP_CARRY,   /* gives 0xFF if the carry is set, and otherwise 0 */
    OP_FLIP,    /* inverts the top bit, and keeps the carry */
    OP_ADDRESS, /* gives that of something in the frame */
    OP_SECURE,  /* takes out of the registers what the next call must not lose */
    OP_ARRIVE,  /* a jump to where paths meet, and so must have things in the same places */
} Opcode;

/* Changing the lowest bit gives the opposite. */
typedef enum Condition {
    IF_NOT_ZERO,
    IF_ZERO,
    IF_NO_CARRY,
    IF_CARRY,
    ALWAYS,
} Condition;

/* A value of eight bits: an index in its function's list of them. */
typedef uint32_t Byte;

enum {
    NO_BYTE,
    BYTE_ZERO, /* and the other 255 numbers, in order */
    FIRST_OTHER_BYTE = BYTE_ZERO + 256,
};

typedef struct Address {
    Byte low, high;
    int16_t offset;
} Address;

typedef struct Block Block;
typedef struct Snapshot Snapshot;

typedef struct Instruction {
    Opcode opcode;
    Location target, source;
    /* What it names: an address, with no `high` for an immediate byte, and with only an offset for
     * a bit's number or a distance. */
    Address operand;
    Address at;    /* where its (hl) is, if that is known */
    int32_t depth; /* how many bytes have been pushed on top of the frame */
    Condition condition;
    const Block *destination;
    bool is_far;      /* a jump that `jr` does not reach, or a call that need not come back */
    bool is_argument; /* a push of one */
    const char *text;
    Snapshot *snapshot; /* of an OP_ASSIGN; it belongs to the function */
    Origin origin;
} Instruction;

typedef struct Price {
    uint8_t bytes, cycles;
} Price;

Price instruction_price(const Instruction *instruction);
bool instruction_changes_flags(const Instruction *instruction);
/* Whether the zero flag then says if its target is 0. */
bool instruction_tests_result(const Instruction *instruction);
bool instruction_writes_target(const Instruction *instruction);
/* The registers that it may change. */
Locations instruction_changes(const Instruction *instruction);
/* What it adds to the pair, if that is known and all that it does to it; otherwise 0. */
int instruction_step(const Instruction *instruction, Location pair);
/* Whether it has a form of one byte, which does not set the zero flag. */
bool instruction_is_short_rotation(const Instruction *instruction);
/* Whether it reads or changes H or L. */
bool instruction_uses_hl(const Instruction *instruction);

static inline Byte byte_number(uint64_t number)
{
    return BYTE_ZERO + (uint8_t)number;
}

static inline bool byte_is_number(Byte byte)
{
    return byte >= BYTE_ZERO && byte < FIRST_OTHER_BYTE;
}

/* Whether `ldh` reaches it. */
static inline bool address_is_high(Address address)
{
    return address.low == BYTE_ZERO && address.high == BYTE_ZERO && address.offset < 0 &&
           address.offset >= -256;
}

static inline Locations pair_places(Location pair)
{
    return 3U << pair;
}
