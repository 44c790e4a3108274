/* A function as steps, each of which works on single bytes that have no places yet. A step that
 * needs a flag takes it from the last one before it that calculates. */
#pragma once

#include "app/toolchain/sm83/code.h"

typedef enum ByteKind {
    BYTE_NUMBER,
    BYTE_SYMBOL, /* half of an address that the linker knows */
    BYTE_FRAME,  /* either half of a slot's address; only ever part of an Address */
    BYTE_VARIABLE,
    BYTE_MEMORY, /* what is at an address when the one step that names it runs */
} ByteKind;

typedef struct ByteInfo {
    ByteKind kind;
    bool is_high, is_volatile;
    const char *symbol;
    int16_t number;  /* is added to the symbol */
    Address address; /* of memory; or a variable's home, for when no register holds it */
    Byte sign_of;    /* the byte whose top bit a variable repeats, if any */
    uint32_t slot;
} ByteInfo;

typedef enum SlotKind {
    SLOT_SPILL,
    SLOT_OBJECT, /* the game may have its address */
    SLOT_ARGUMENT,
    SLOT_PUSHES, /* has no size: pairs are pushed below it */
} SlotKind;

typedef struct Slot {
    SlotKind kind;
    uint32_t size;
    int32_t offset;       /* from the stack pointer as the function began */
    uint32_t first, last; /* the positions between which it may hold something */
    bool is_used;
} Slot;

enum {
    LEFT,
    RIGHT,
    MOST_READS = 3 * REGISTERS,
};

/* A call, a return and OP_ENTER have their bytes by register. Others have them in order, and a word
 * has its low byte first. */
typedef struct Step {
    Opcode opcode;
    Byte results[REGISTERS], operands[REGISTERS];
    Address address;  /* that is called, taken, or described by an OP_ASSIGN */
    int16_t number;   /* a bit; the bytes that a call takes off the stack */
    int16_t leftover; /* the bytes that it leaves there */
    const char *text;
    uint32_t variable; /* of an OP_ASSIGN, whose operands keep nothing alive */
    bool is_whole;     /* the variable lives at the address */
    Origin origin;

    bool needs_flags, gives_flags; /* they hold something before it, and after it */
    uint32_t alive;                /* how many variables are, after it */
    uint32_t position;             /* counts through the function */
    uint32_t first_death,
        deaths; /* in the function's list: the variables that it is last to name */
} Step;

/* What the registers hold between two steps. A variable that is in no place is at home. */
typedef struct State {
    Byte held[PLACES];
    Byte zero;       /* the zero flag says whether this is 0 */
    Locations saved; /* the places whose variables are at home too */
    /* A pair holds its two bytes plus this, so that a pointer can walk without being copied. */
    int16_t drift[PLACES / 2];
    uint16_t depth; /* bytes on top of the frame */
    uint8_t stacked;
    bool can_step; /* the last use of HL could have stepped it for nothing */
} State;

struct Snapshot {
    const Step *assignment;
    State state;
    uint8_t at_home; /* a bit for each of its operands */
};

struct Block {
    GArray *steps;
    /* Where its last step goes. A condition that holds takes the first. */
    GPtrArray *successors;
    Condition condition;
    const char *table; /* the label of its successors' addresses, if it jumps by that */
    uint32_t label, index;

    GPtrArray *predecessors;
    GArray *live;              /* the variables that are needed as it begins */
    uint32_t start, end;       /* positions */
    const Block *loop;         /* the head of the innermost that it is in, or NULL */
    const Block *last_in_loop; /* if it is a head */

    GArray *code;
    int32_t depth; /* of the stack on top of the frame, after that */
};

typedef struct Function {
    Translation *translation;
    LLVMValueRef source;
    GPtrArray *blocks; /* each comes after one that leads to it */
    GArray *bytes, *slots, *deaths;
    GHashTable *symbols;
    GPtrArray *variables; /* DILocalVariable */
    GPtrArray *snapshots;
    Byte pushes;            /* the frame byte of the SLOT_PUSHES */
    int32_t argument_bytes; /* that it takes off the stack */
    int32_t frame_size;
    bool has_code; /* the search has found instructions for all its steps */
} Function;

Function *function_new(Translation *translation, LLVMValueRef source);
void function_free(Function *function);

/* It belongs to the function once it has been added to its list. */
Block *block_new(const Function *function);
/* Drops the steps that have become OP_NONE. */
void block_tidy(const Block *block);

Byte function_add_byte(Function *function, ByteInfo info);
/* Returns its address. */
Address function_add_slot(Function *function, SlotKind kind, uint32_t size);
/* The address of a symbol and a number, with no offset. */
Address function_symbol(Function *function, const char *symbol, int16_t number);

/* Fills in the variables that it reads, and returns how many. Those that say where its result goes
 * are last; `early`, unless it is NULL, gets the count of the others. */
uint32_t step_reads(const Function *function, const Step *step, Byte reads[MOST_READS],
                    uint32_t *early);

static inline ByteInfo *byte_info(const Function *function, Byte byte)
{
    return &g_array_index(function->bytes, ByteInfo, byte);
}

static inline bool byte_is(const Function *function, Byte byte, ByteKind kind)
{
    return byte_info(function, byte)->kind == kind;
}

static inline bool byte_is_constant(const Function *function, Byte byte)
{
    return byte_info(function, byte)->kind <= BYTE_SYMBOL;
}

static inline Slot *slot_at(const Function *function, Address address)
{
    return &g_array_index(function->slots, Slot, byte_info(function, address.low)->slot);
}

static inline bool address_is_symbol(const Function *function, Address address)
{
    const ByteInfo *low = byte_info(function, address.low);
    return low->kind == BYTE_SYMBOL && !low->is_high && address.high == address.low + 1;
}

/* Whether one `ld` can put it in a pair. */
static inline bool address_is_absolute(const Function *function, Address address)
{
    return (byte_is_number(address.low) && byte_is_number(address.high)) ||
           address_is_symbol(function, address);
}

static inline Address address_plus(Address address, int64_t offset)
{
    return (Address){address.low, address.high, (int16_t)(address.offset + offset)};
}

static inline bool address_equal(Address a, Address b)
{
    return a.low == b.low && a.high == b.high && a.offset == b.offset;
}

static inline Step *block_step(const Block *block, uint32_t index)
{
    return &g_array_index(block->steps, Step, index);
}

static inline Instruction *block_instruction(const Block *block, uint32_t index)
{
    return &g_array_index(block->code, Instruction, index);
}

static inline Block *block_successor(const Block *block, uint32_t index)
{
    return block->successors->pdata[index];
}

static inline Block *function_block(const Function *function, uint32_t index)
{
    return function->blocks->pdata[index];
}
