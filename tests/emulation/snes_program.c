#include "tests/emulation/snes_program.h"

#include <string.h>

enum {
    BANK = 32 * KIB,
    HEADER = 0x7FC0,
    NATIVE_START = 0x7F80, /* within the bank */
    SPARE_RTI = 0x7F90,
};

void program_emit(Program *program, const uint8_t *bytes, size_t count)
{
    g_assert_cmpuint(program->length + count, <=, PROGRAM_SIZE);
    memcpy(program->code + program->length, bytes, count);
    program->length += count;
}

uint16_t program_here(const Program *program)
{
    return PROGRAM_START + program->length;
}

uint16_t program_aside(Program *program, const uint8_t *bytes, size_t count)
{
    const uint16_t address = program_here(program) + 3;
    EMIT(program, JMP, WORD(address + count));
    program_emit(program, bytes, count);
    return address;
}

void program_store(Program *program, uint16_t address, uint8_t value)
{
    EMIT(program, LDA_IMM, value, STA_ABS, WORD(address));
}

void program_store_word(Program *program, uint16_t address, uint16_t value)
{
    program_store(program, address, value);
    program_store(program, address + 1, value >> 8);
}

void program_store_twice(Program *program, uint16_t address, uint16_t value)
{
    program_store(program, address, value);
    program_store(program, address, value >> 8);
}

void program_keep(Program *program, uint32_t address, uint8_t direct)
{
    EMIT(program, LDA_LONG, LONG(address), STA_DIRECT, direct);
}

void program_aim_channel(Program *program, uint32_t channel, uint8_t control, uint8_t port,
                         uint32_t source)
{
    const uint8_t values[] = {control, port, LONG(source)};
    for (uint32_t i = 0; i < sizeof values; i++)
        program_store(program, 0x4300 + 16 * channel + i, values[i]);
}

void program_dma(Program *program, uint8_t control, uint8_t port, uint32_t source, uint16_t count)
{
    program_aim_channel(program, 0, control, port, source);
    program_store_word(program, 0x4305, count);
    program_store(program, 0x420B, 1);
}

void program_fill_video(Program *program)
{
    program_store(program, 0x2115, 0x80);
    program_store_word(program, 0x2116, 0);
    program_dma(program, 1, 0x18, PROGRAM_DATA, BANK);
    program_dma(program, 1, 0x18, PROGRAM_DATA + 0x10000, BANK);
    program_store(program, 0x2121, 0);
    program_dma(program, 0, 0x22, PROGRAM_DATA + 0x20000, 512);
    program_store_word(program, 0x2102, 0);
    program_dma(program, 0, 0x04, PROGRAM_DATA + 0x21000, 544);
}

void program_wait_for_vblank(Program *program)
{
    EMIT(program, BIT_ABS, WORD(0x4212), BMI, -5, BIT_ABS, WORD(0x4212), BPL, -5);
}

static void put_word(uint8_t *at, uint16_t value)
{
    memcpy(at, (const uint8_t[]){WORD(value)}, 2);
}

static void write_header(const Program *program, uint8_t *bank, uint32_t kib)
{
    uint8_t *header = bank + HEADER;
    memset(header, ' ', 21);
    memcpy(header + 21,
           BYTES(program->map ? program->map : LOROM, program->chips, g_bit_storage(kib - 1),
                 program->ram_code, program->country, 0, 0, WORD(0xFFFF), WORD(0)));
    for (uint32_t vector = 0x20; vector < 0x40; vector += 2)
        put_word(header + vector, PROGRAM_START + SPARE_RTI);
    if (program->nmi)
        put_word(header + 0x2A, program->nmi);
    if (program->irq)
        put_word(header + 0x2E, program->irq);
    put_word(header + 0x3C, PROGRAM_START + NATIVE_START);
    memcpy(bank + NATIVE_START, BYTES(CLC, XCE, JMP, WORD(PROGRAM_START)));
    bank[SPARE_RTI] = RTI;
}

GBytes *program_rom(const Program *program)
{
    const uint32_t kib = program->kib ? program->kib : 128;
    const uint32_t size = kib * KIB;
    uint32_t *words = g_malloc0(size);
    for (uint32_t i = 0; program->filler && i < size / sizeof *words; i++)
        words[i] = g_rand_int(program->filler);
    uint8_t *rom = (uint8_t *)words;
    for (uint32_t number = 0; number < size / BANK; number++)
        rom[(number + 1) * BANK - 256] = number;
    const uint8_t layout = program->map & ~FAST;
    uint8_t *bank = rom + (layout == HIROM ? BANK : layout == EXHIROM ? 0x400000 + BANK : 0);
    memcpy(bank, program->code, program->length);
    memcpy(bank + program->length, BYTES(BRA, -2));
    write_header(program, bank, kib);
    uint16_t sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += rom[i];
    put_word(bank + HEADER + 0x1C, ~sum);
    put_word(bank + HEADER + 0x1E, sum);
    return g_bytes_new_take(rom, size);
}

Machine *program_run(const Program *program, uint32_t frames)
{
    g_autoptr(GBytes) rom = program_rom(program);
    Machine *machine = machine_of_rom(rom, NULL);
    run_frames(machine, frames);
    return machine;
}
