/* Puts together small NES programs, opcode by opcode, and the cartridges that hold them. */
#pragma once

#include "tests/support/machines.h"

/* The opcodes that the tests use. */
/* clang-format off */
enum {
    BRK = 0x00, JAM = 0x02, BPL = 0x10, CLC = 0x18, SLO_ABS_X = 0x1F, JSR = 0x20,
    AND_IMM = 0x29, BIT_ABS = 0x2C, BMI = 0x30, SEC = 0x38, RTI = 0x40, EOR_ZP = 0x45, PHA = 0x48,
    LSR = 0x4A, JMP = 0x4C, BVC = 0x50, CLI = 0x58, RTS = 0x60, PLA = 0x68, ADC_IMM = 0x69,
    BVS = 0x70, SEI = 0x78, STA_ZP = 0x85, STX_ZP = 0x86, DEY = 0x88,
    TXA = 0x8A, STA_ABS = 0x8D, STX_ABS = 0x8E, TXS = 0x9A, STA_ABS_X = 0x9D,
    LDY_IMM = 0xA0, LDX_IMM = 0xA2, LDA_ZP = 0xA5, LDA_IMM = 0xA9, TAX = 0xAA, LDA_ABS = 0xAD,
    LDA_ABS_X = 0xBD, CMP_ZP = 0xC5, DEX = 0xCA, DEC_ABS = 0xCE, BNE = 0xD0, INC_ZP = 0xE6,
    INX = 0xE8, NOP = 0xEA, INC_ABS = 0xEE, BEQ = 0xF0,
};
/* clang-format on */

enum {
    PROGRAM_START = 0xE000,
    PROGRAM_SIZE = 0x2000,
    BANK_NUMBER_AT = 0x1FF0, /* in each 8 KiB of PRG */
};

/* The code goes into every 8 KiB of PRG, so that no bank switch can pull it away. Each 1 KiB of CHR
 * ROM starts with its own number. */
typedef struct Program {
    uint8_t mapper, submapper;
    uint16_t prg_kib; /* 32 if left out */
    uint16_t chr_kib; /* 0 for CHR RAM */
    uint8_t flags;    /* the low bits of header byte 6 */
    const uint8_t *chr;
    uint16_t nmi, irq; /* an RTI if left out */
    uint16_t length;
    uint8_t code[PROGRAM_SIZE];
} Program;

#define EMIT(program, ...) \
    program_emit(program, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)

void program_emit(Program *program, const uint8_t *bytes, size_t count);
uint16_t program_here(const Program *program);
void program_branch(Program *program, uint8_t opcode, uint16_t target);
void program_store(Program *program, uint16_t address, uint8_t value);
/* Copies a byte to the zero page. */
void program_keep(Program *program, uint16_t address, uint8_t zero_page);
void program_aim_ppu(Program *program, uint16_t address);
/* Takes exactly this long (2 cycles or more), and changes Y and the flags. */
void program_delay(Program *program, uint32_t cycles);
/* Delays so that the access of an absolute load or store that comes next falls in this cycle. */
void program_access_at(Program *program, uint64_t cycle);
/* The same, in the cycle that holds the next such dot. */
void program_access_at_dot(Program *program, uint32_t line, uint32_t dot);
void program_wait_for_vblank(Program *program);
/* Switches the frame IRQ off, and waits for VBlank. */
void program_start_up(Program *program);
/* Jumps over code that only a call or an interrupt reaches, and returns its address. */
#define EMIT_ASIDE(program, ...) \
    program_emit_aside(program, (const uint8_t[]){__VA_ARGS__}, \
                       sizeof((const uint8_t[]){__VA_ARGS__}))
uint16_t program_emit_aside(Program *program, const uint8_t *bytes, size_t count);
void program_halt(Program *program);

GBytes *program_rom(const Program *program);
Machine *program_machine(const Program *program, const char *model);
/* Adds a halt, and runs for some frames. */
Machine *program_run(Program *program, uint32_t frames);
/* Adds a halt, and runs for some frames. Returns a byte of the zero page. */
uint8_t program_result(Program *program, uint32_t frames, uint8_t zero_page);
/* Where a machine is when it first comes to the end of the program so far. */
MachinePosition program_end(const Program *program);
uint64_t program_cycles(const Program *program);

void run_to(Machine *machine, uint16_t pc);
