/* The TLCS-900/H's instruction set as data, for the assembler and the disassembler alike.
 *
 * An instruction is an optional prefix, which names a register or a place in memory and mostly the
 * size of the operation; an opcode, which may hold a small field; and then any numbers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    TLCS900_LONGEST = 7, /* bytes of an instruction */
    TLCS900_NAME_SIZE = 8,
    /* A register's code is the place of its lowest byte in the register file. The eight that
     * instructions can name in three bits start here, four bytes each: XWA to XSP. */
    TLCS900_XWA = 0xE0,
    TLCS900_XHL = 0xEC,
    TLCS900_XSP = 0xFC,
};

typedef enum Tlcs900Prefix {
    PREFIX_NONE,
    PREFIX_REGISTER,
    PREFIX_SOURCE,      /* memory, with the size */
    PREFIX_DESTINATION, /* memory, without it */
    PREFIX_SOURCE_XHL,  /* these two have no operand to go with them */
    PREFIX_DESTINATION_XWA,
} Tlcs900Prefix;

typedef enum Tlcs900Field {
    FIELD_NONE,
    /* In the prefix. */
    FIELD_REGISTER,
    FIELD_PRODUCT, /* a register of twice the size */
    FIELD_MEMORY,
    FIELD_ADDRESS, /* of memory that is not read */
    FIELD_FROM_UP, /* a block instruction's (xhl+) */
    FIELD_FROM_DOWN,
    FIELD_TO_UP, /* and the register before that one: (xde+) */
    FIELD_TO_DOWN,
    /* In the opcode. */
    FIELD_SHORT_REGISTER,
    FIELD_SHORT_PRODUCT,
    FIELD_0_TO_7,
    FIELD_1_TO_8,
    FIELD_CONDITION,
    /* After it. */
    FIELD_IMMEDIATE, /* of the operation's size */
    FIELD_WORD,
    FIELD_LEVEL, /* 0 to 7 */
    FIELD_BIT,
    FIELD_COUNT,  /* 1 to 16 */
    FIELD_MODULO, /* stored less the step */
    FIELD_CONTROL,
    FIELD_NEAR, /* a distance, in a byte */
    FIELD_FAR,  /* in a word */
    FIELD_TARGET_16,
    FIELD_TARGET_24,
    FIELD_MEMORY_8,
    FIELD_MEMORY_16,
    FIELD_SPACED_MEMORY, /* ldx has a zero around each of its bytes */
    FIELD_SPACED_BYTE,
    FIELD_JUST_0, /* a byte that is not written in the source */
    FIELD_JUST_7,
    /* Nowhere. */
    FIELD_A,
    FIELD_ACCUMULATOR, /* a or wa */
    FIELD_F,
    FIELD_OTHER_F,
    FIELD_SR,
} Tlcs900Field;

typedef struct Tlcs900Form {
    const char *name;
    uint8_t prefix; /* Tlcs900Prefix */
    uint8_t sizes;  /* the sum of those that it has, of 1, 2 and 4 bytes */
    uint8_t opcode;
    uint8_t fields[2]; /* Tlcs900Field */
} Tlcs900Form;

/* Ended by one with no name. Of two that give the same bytes, the first is the usual spelling. */
extern const Tlcs900Form tlcs900_forms[];
extern const char *const tlcs900_conditions[16];

/* The bits of the opcode that hold an operand. */
uint8_t tlcs900_opcode_mask(const Tlcs900Form *form);
/* How many bytes the field takes after the opcode. */
uint8_t tlcs900_field_size(Tlcs900Field field, uint8_t size);
/* False if no register in the operands shows the size, so that a word needs a `w` on the name. */
bool tlcs900_shows_size(const Tlcs900Form *form);

/* The code of the register that three bits name. */
uint8_t tlcs900_short_register(uint8_t number, uint8_t size);
/* These are false if there is no such register. */
bool tlcs900_register_name(uint8_t code, uint8_t size, char name[TLCS900_NAME_SIZE]);
bool tlcs900_control_name(uint8_t code, uint8_t size, char name[TLCS900_NAME_SIZE]);
