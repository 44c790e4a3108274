/* Puts together small Neo Geo Pocket programs, byte by byte, and the cartridges that hold them. */
#pragma once

#include "emulation/ngpc/ngpc.h"
#include "tests/support/machines.h"

/* The opcodes that the tests use. Those with a register add its number. */
// clang-format off
enum {
    NOP = 0x00, HALT = 0x05, EI = 0x06, RETI = 0x07, RET = 0x0E, PUSH_F = 0x18, POP_F = 0x19,
    PUSH_BYTE = 0x09, JP = 0x1B, CALL = 0x1D, UNDEFINED = 0x1F, LD_LONG = 0x40, SWI = 0xF8,
    JR = 0x68, JR_Z = 0x66, JR_NZ = 0x6E,
    BYTE_AT = 0xC2, WORD_AT = 0xD2, TO = 0xF2, /* prefixes, before a 24-bit address */
    XWA = 0, XBC, XDE, XHL, XIX, XIY, XIZ, XSP,
};
// clang-format on

enum {
    PROGRAM_START = NGPC_CARTRIDGE + NGPC_HEADER_SIZE,
    RESULTS = NGPC_RAM,
    VBLANK_VECTOR = 0x6FCC,
    Z80_VECTOR = 0x6FD0,
    TIMER_VECTOR = 0x6FD4,
    DMA_END_VECTOR = 0x6FF0,
    TILE_RAM = NGPC_VRAM + NGPC_FIRST_TILE,
};

typedef GByteArray Program;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, g_byte_array_unref)

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define EMIT(program, ...) g_byte_array_append(program, BYTES(__VA_ARGS__))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define ADDRESS(value) WORD(value), (uint8_t)((value) >> 16)
#define LONG(value) WORD(value), WORD((uint32_t)(value) >> 16)
/* As bytes, for handlers and the bodies of loops. */
#define STORE(address, value) TO, ADDRESS(address), 0x00, (uint8_t)(value)
#define INCREMENT(address) WORD_AT, ADDRESS(address), 0x61
#define FEED 0x08, NGPC_WDCR, 0x4E

/* A colour cartridge's header. */
Program *program_begin(void);
uint32_t program_here(const Program *program);
void program_store(Program *program, uint32_t address, uint8_t value);
void program_store_word(Program *program, uint32_t address, uint16_t value);
void program_load(Program *program, uint32_t number, uint32_t value);
/* Bytes that the program jumps over. Returns their address. */
uint32_t program_data(Program *program, const uint8_t *bytes, uint32_t size);
void program_copy(Program *program, uint32_t address, const uint8_t *bytes, uint32_t size);
/* Sets a vector to this code, with a RETI after it. */
void program_handle(Program *program, uint32_t vector, const uint8_t *code, uint32_t size);
void program_open_window(Program *program);
void program_wait_for_line(Program *program, uint8_t line);
/* Sets a micro DMA channel up and arms it. */
void program_dma(Program *program, uint32_t channel, uint32_t from, uint32_t to, uint16_t count,
                 uint8_t mode, uint8_t trigger);
/* A BIOS call, by SWI 1, with XWA3 (but for its W), XBC3, XDE3 and XHL3. */
void program_call_bios(Program *program, uint8_t call, uint8_t a, uint16_t bc, uint32_t xde,
                       uint32_t xhl);

/* Ends the program with a loop that feeds the watchdog. */
GBytes *program_finish(Program *program);
Machine *program_start(Program *program, const char *model);

uint32_t pixel_at(const Machine *machine, uint32_t x, uint32_t y);
/* Runs that many frames. Returns the ProbeEvents of those kinds. */
GArray *gather_events(Machine *machine, uint32_t kinds, uint32_t frames);
uint32_t count_faults(Machine *machine, MachineFault fault, uint32_t frames);
