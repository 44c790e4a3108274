/* Puts together small Game Boy programs, opcode by opcode, and the cartridges that hold them. */
#pragma once

#include "emulation/gb/io.h"
#include "tests/support/machines.h"

/* The opcodes that the tests use. */
// clang-format off
enum {
    NOP = 0x00, LD_BC = 0x01, INC_B = 0x04, LD_B = 0x06, DEC_BC = 0x0B, STOP = 0x10, LD_DE = 0x11,
    INC_DE = 0x13, JR = 0x18, LD_A_AT_DE = 0x1A, JR_NZ = 0x20, LD_HL = 0x21, DAA = 0x27,
    JR_Z = 0x28, LD_SP = 0x31, LD_HLD_A = 0x32, INC_A = 0x3C, DEC_A = 0x3D, LD_A = 0x3E,
    LD_B_A = 0x47, HALT = 0x76, LD_A_B = 0x78, XOR_A = 0xAF, OR_C = 0xB1, CP_B = 0xB8, JP = 0xC3,
    ADD_A = 0xC6, RET = 0xC9, PREFIX = 0xCB, CALL = 0xCD, ILLEGAL = 0xD3, SUB_A = 0xD6, RETI = 0xD9,
    LDH_TO = 0xE0, AND_A = 0xE6, JP_HL = 0xE9, LD_TO = 0xEA, LDH_FROM = 0xF0, POP_AF = 0xF1,
    DI = 0xF3, PUSH_AF = 0xF5, OR_A = 0xF6, LD_FROM = 0xFA, EI = 0xFB, CP_A = 0xFE,
    BIT_7_H = 0x7C, /* after PREFIX */
};
// clang-format on

enum {
    IO = 0xFF00,
    PROGRAM_START = 0x150,
    BANK_NUMBER_AT = 0x3FFE, /* in each bank, as a word */
    RESULTS = 0xC000,
};

typedef struct Program {
    uint8_t type, rom_code, ram_code; /* as in the header */
    bool colour;
    uint16_t handlers[5]; /* a RETI if left out */
    uint16_t length;
    uint8_t results;
    uint8_t code[BANK_NUMBER_AT - PROGRAM_START];
} Program;

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define EMIT(program, ...) program_emit(program, BYTES(__VA_ARGS__))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)

void program_emit(Program *program, const uint8_t *bytes, size_t count);
uint16_t program_here(const Program *program);
void program_branch(Program *program, uint8_t opcode, uint16_t target);
/* Takes 6 cycles, and writes in the last. */
void program_store(Program *program, uint16_t address, uint8_t value);
/* Takes 8 cycles, reads in the fourth, and adds the byte to the results. */
void program_keep(Program *program, uint16_t address);
void program_keep_a(Program *program);
/* Takes exactly this long, and may change A, BC and the flags. */
void program_delay(Program *program, uint32_t cycles);
void program_wait_for_line(Program *program, uint8_t line);
void program_switch_lcd_off(Program *program);
void program_switch_speed(Program *program);
/* Copies a routine into HRAM that runs OAM DMA from the page in A, and returns its address. */
uint16_t program_install_dma(Program *program);
void program_spin(Program *program);

GByteArray *program_image(const Program *program);
GBytes *program_rom(const Program *program);
Machine *program_machine(const Program *program, const char *model);
/* Adds an endless loop, and runs for some frames. */
Machine *program_run(Program *program, uint32_t frames);

/* Runs the program, and compares what it kept with the bytes that follow. */
#define assert_results(program, ...) \
    G_STMT_START \
    { \
        g_autoptr(Machine) finished = program_run(program, 8); \
        const uint8_t expected[] = {__VA_ARGS__}; \
        g_assert_cmpmem(machine_memory(finished, MEMORY_RAM).bytes, (program)->results, expected, \
                        sizeof expected); \
    } \
    G_STMT_END
