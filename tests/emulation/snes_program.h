/* Puts together small SNES programs, opcode by opcode, and the cartridges that hold them. */
#pragma once

#include "tests/support/machines.h"

/* The opcodes that the tests use. */
/* clang-format off */
enum {
    BRK = 0x00, BPL = 0x10, CLC = 0x18, INC_A = 0x1A, JSR = 0x20, JSL = 0x22, BIT_ABS = 0x2C,
    BMI = 0x30, SEC = 0x38, RTI = 0x40, PHA = 0x48, JMP = 0x4C, BVC = 0x50, MVN = 0x54, CLI = 0x58,
    JML = 0x5C, RTS = 0x60, STZ_DIRECT = 0x64, PLA = 0x68, ADC_IMM = 0x69, RTL = 0x6B, BVS = 0x70,
    SEI = 0x78, BRA = 0x80, STA_DIRECT = 0x85, STA_ABS = 0x8D, STA_LONG = 0x8F, LDY_IMM = 0xA0,
    LDX_IMM = 0xA2, LDA_DIRECT = 0xA5, LDA_IMM = 0xA9, LDA_ABS = 0xAD, LDA_LONG = 0xAF, REP = 0xC2,
    DEX = 0xCA, WAI = 0xCB, BNE = 0xD0, CLD = 0xD8, STP = 0xDB, SEP = 0xE2, INC_DIRECT = 0xE6,
    SBC_IMM = 0xE9, NOP = 0xEA, BEQ = 0xF0, SED = 0xF8, XCE = 0xFB,
};
/* clang-format on */

enum {
    PROGRAM_START = 0x8000,
    PROGRAM_SIZE = 0x4000,
    PROGRAM_DATA = 0x018000, /* of a LoROM: the banks after the first */
    LOROM = 0x20,
    HIROM = 0x21,
    EXHIROM = 0x25,
    FAST = 0x10,
    KIB = 1024,
};

/* The code starts in native mode with 8-bit registers. Every 32 KB of ROM starts its last 256 bytes
 * with its own number. */
typedef struct Program {
    uint8_t map;  /* LOROM if left out */
    uint32_t kib; /* 128 if left out */
    uint8_t chips, ram_code, country;
    GRand *filler;     /* for what is not code, which is otherwise zeros */
    uint16_t nmi, irq; /* an RTI if left out */
    uint16_t length;
    uint8_t code[PROGRAM_SIZE];
} Program;

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define EMIT(program, ...) program_emit(program, BYTES(__VA_ARGS__))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define LONG(value) WORD(value), (uint8_t)((value) >> 16)

void program_emit(Program *program, const uint8_t *bytes, size_t count);
/* Jumps over bytes that only a call, an interrupt or a DMA reaches, and returns their address. */
uint16_t program_aside(Program *program, const uint8_t *bytes, size_t count);
uint16_t program_here(const Program *program);
void program_store(Program *program, uint16_t address, uint8_t value);
/* To a pair of registers, and to one that is written twice. */
void program_store_word(Program *program, uint16_t address, uint16_t value);
void program_store_twice(Program *program, uint16_t address, uint16_t value);
/* Copies a byte to the direct page. */
void program_keep(Program *program, uint32_t address, uint8_t direct);
void program_aim_channel(Program *program, uint32_t channel, uint8_t control, uint8_t port,
                         uint32_t source);
void program_dma(Program *program, uint8_t control, uint8_t port, uint32_t source, uint16_t count);
/* Fills VRAM, CGRAM and OAM from the cartridge's filler. */
void program_fill_video(Program *program);
void program_wait_for_vblank(Program *program);

/* These end the code with a loop that does nothing. */
GBytes *program_rom(const Program *program);
Machine *program_run(const Program *program, uint32_t frames);
