#include "tests/emulation/gb_program.h"

#include <string.h>

#include "emulation/gb/cartridge.h"

void program_emit(Program *program, const uint8_t *bytes, size_t count)
{
    g_assert_cmpuint(program->length + count, <=, sizeof program->code);
    memcpy(program->code + program->length, bytes, count);
    program->length += count;
}

uint16_t program_here(const Program *program)
{
    return PROGRAM_START + program->length;
}

void program_branch(Program *program, uint8_t opcode, uint16_t target)
{
    EMIT(program, opcode, target - (program_here(program) + 2));
}

void program_store(Program *program, uint16_t address, uint8_t value)
{
    EMIT(program, LD_A, value, LD_TO, WORD(address));
}

void program_keep_a(Program *program)
{
    EMIT(program, LD_TO, WORD(RESULTS + program->results));
    program->results++;
}

void program_keep(Program *program, uint16_t address)
{
    EMIT(program, LD_FROM, WORD(address));
    program_keep_a(program);
}

void program_delay(Program *program, uint32_t cycles)
{
    enum {
        TURN = 7,
        ENTRY = 2
    };
    if (cycles >= TURN + ENTRY) {
        const uint32_t turns = (cycles - ENTRY) / TURN;
        EMIT(program, LD_BC, WORD(turns), DEC_BC, LD_A_B, OR_C, JR_NZ, -5);
        cycles -= ENTRY + turns * TURN;
    }
    for (; cycles > 0; cycles--)
        EMIT(program, NOP);
}

void program_wait_for_line(Program *program, uint8_t line)
{
    EMIT(program, LDH_FROM, GB_LY, CP_A, line, JR_NZ, -6);
}

void program_switch_lcd_off(Program *program)
{
    program_wait_for_line(program, 145);
    program_store(program, IO + GB_LCDC, 0);
}

void program_switch_speed(Program *program)
{
    program_store(program, IO + GB_P1, 0x30);
    program_store(program, IO + GB_KEY1, 1);
    EMIT(program, STOP, NOP);
}

uint16_t program_install_dma(Program *program)
{
    enum {
        ROUTINE = 0xFF80
    };
    static const uint8_t code[] = {LDH_TO, GB_DMA, LD_A, 40, DEC_A, JR_NZ, -3, RET};
    for (size_t i = 0; i < sizeof code; i++)
        program_store(program, ROUTINE + i, code[i]);
    return ROUTINE;
}

void program_spin(Program *program)
{
    program_branch(program, JR, program_here(program));
}

GByteArray *program_image(const Program *program)
{
    const uint32_t size = 2 * GB_ROM_BANK << program->rom_code;
    uint8_t *rom = g_malloc0(size);
    for (uint32_t i = 0; i < G_N_ELEMENTS(program->handlers); i++) {
        const uint16_t handler = program->handlers[i];
        memcpy(rom + 0x40 + 8 * i, (const uint8_t[]){handler ? JP : RETI, WORD(handler)}, 3);
    }
    memcpy(rom + GB_HEADER_ENTRY, (const uint8_t[]){NOP, JP, WORD(PROGRAM_START)}, 4);
    rom[GB_HEADER_CGB] = program->colour ? 0x80 : 0;
    rom[GB_HEADER_TYPE] = program->type;
    rom[GB_HEADER_ROM_SIZE] = program->rom_code;
    rom[GB_HEADER_RAM_SIZE] = program->ram_code;
    memcpy(rom + PROGRAM_START, program->code, program->length);
    for (uint32_t bank = 0; bank < size / GB_ROM_BANK; bank++) {
        if (bank > 0 && bank % 32 == 0) /* an MBC1 can put these in place of bank 0 */
            memcpy(rom + bank * GB_ROM_BANK, rom, GB_ROM_BANK);
        memcpy(rom + bank * GB_ROM_BANK + BANK_NUMBER_AT, (const uint8_t[]){WORD(bank)}, 2);
    }
    return g_byte_array_new_take(rom, size);
}

GBytes *program_rom(const Program *program)
{
    return g_byte_array_free_to_bytes(program_image(program));
}

Machine *program_machine(const Program *program, const char *model)
{
    g_autoptr(GBytes) rom = program_rom(program);
    return machine_of_rom(rom, model);
}

Machine *program_run(Program *program, uint32_t frames)
{
    program_spin(program);
    Machine *machine = program_machine(program, NULL);
    run_frames(machine, frames);
    return machine;
}
