#include "tests/emulation/nes_program.h"

#include <string.h>

enum {
    SPARE_RTI = PROGRAM_SIZE - 7,
    DELAY_LOOP_SIZE = 5,
};

void program_emit(Program *program, const uint8_t *bytes, size_t count)
{
    g_assert_cmpuint(program->length + count, <=, BANK_NUMBER_AT);
    memcpy(program->code + program->length, bytes, count);
    program->length += count;
}

uint16_t program_here(const Program *program)
{
    return PROGRAM_START + program->length;
}

void program_branch(Program *program, uint8_t opcode, uint16_t target)
{
    EMIT(program, opcode, (uint8_t)(target - program_here(program) - 2));
}

void program_store(Program *program, uint16_t address, uint8_t value)
{
    EMIT(program, LDA_IMM, value, STA_ABS, WORD(address));
}

void program_keep(Program *program, uint16_t address, uint8_t zero_page)
{
    EMIT(program, LDA_ABS, WORD(address), STA_ZP, zero_page);
}

void program_aim_ppu(Program *program, uint16_t address)
{
    program_store(program, 0x2006, address >> 8);
    program_store(program, 0x2006, address);
}

void program_delay(Program *program, uint32_t cycles)
{
    g_assert_cmpuint(cycles, !=, 1);
    while (cycles >= 16) {
        /* A loop must not straddle two pages, where its branch would take longer. */
        if (program->length % 256 >= 256 - DELAY_LOOP_SIZE) {
            EMIT(program, NOP);
            cycles -= 2;
            continue;
        }
        const uint32_t turns = MIN((cycles - 3) / 5, 255);
        EMIT(program, LDY_IMM, turns, DEY, BNE, -3);
        cycles -= 5 * turns + 1;
    }
    if (cycles % 2) {
        EMIT(program, JMP, WORD(program_here(program) + 3));
        cycles -= 3;
    }
    for (; cycles; cycles -= 2)
        EMIT(program, NOP);
}

void program_access_at(Program *program, uint64_t cycle)
{
    program_delay(program, cycle - 3 - program_cycles(program));
}

void program_access_at_dot(Program *program, uint32_t line, uint32_t dot)
{
    const MachinePosition now = program_end(program);
    const uint32_t lines = (line + 262 - now.line) % 262;
    program_delay(program, (lines * 341 + dot - now.dot) / 3 - 3);
}

void program_wait_for_vblank(Program *program)
{
    EMIT(program, BIT_ABS, WORD(0x2002), BPL, -5);
}

void program_start_up(Program *program)
{
    program_store(program, 0x4017, 0x40);
    program_wait_for_vblank(program);
}

uint16_t program_emit_aside(Program *program, const uint8_t *bytes, size_t count)
{
    const uint16_t start = program_here(program) + 3;
    EMIT(program, JMP, WORD(start + count));
    program_emit(program, bytes, count);
    return start;
}

void program_halt(Program *program)
{
    EMIT(program, JMP, WORD(program_here(program)));
}

GBytes *program_rom(const Program *program)
{
    const uint32_t prg_kib = program->prg_kib ? program->prg_kib : 32;
    const uint16_t rti = PROGRAM_START + SPARE_RTI;
    const uint8_t header[16] = {'N',
                                'E',
                                'S',
                                0x1A,
                                prg_kib / 16,
                                program->chr_kib / 8,
                                program->mapper << 4 | program->flags,
                                (program->mapper & 0xF0) | (program->submapper ? 0x08 : 0),
                                program->submapper << 4};
    const uint8_t tail[] = {RTI, WORD(program->nmi ? program->nmi : rti), WORD(PROGRAM_START),
                            WORD(program->irq ? program->irq : rti)};
    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, header, sizeof header);
    for (uint32_t bank = 0; bank < prg_kib / 8; bank++) {
        g_byte_array_append(file, program->code, SPARE_RTI);
        g_byte_array_append(file, tail, sizeof tail);
        file->data[file->len - PROGRAM_SIZE + BANK_NUMBER_AT] = bank;
    }
    for (uint32_t bank = 0; bank < program->chr_kib; bank++) {
        const uint8_t numbered[1024] = {bank};
        g_byte_array_append(file, program->chr ? program->chr + bank * 1024 : numbered, 1024);
    }
    return g_byte_array_free_to_bytes(file);
}

Machine *program_machine(const Program *program, const char *model)
{
    g_autoptr(GBytes) rom = program_rom(program);
    return machine_of_rom(rom, model);
}

Machine *program_run(Program *program, uint32_t frames)
{
    program_halt(program);
    Machine *machine = program_machine(program, NULL);
    run_frames(machine, frames);
    return machine;
}

uint8_t program_result(Program *program, uint32_t frames, uint8_t zero_page)
{
    g_autoptr(Machine) machine = program_run(program, frames);
    return machine_peek(machine, zero_page);
}

MachinePosition program_end(const Program *program)
{
    g_autoptr(Machine) machine = program_machine(program, NULL);
    machine_set_outputs(machine, 0);
    run_to(machine, program_here(program));
    return machine_position(machine);
}

uint64_t program_cycles(const Program *program)
{
    const MachinePosition end = program_end(program);
    return end.clock / end.cycle_clocks;
}

static bool stop(void *listener G_GNUC_UNUSED, const ProbeEvent *event G_GNUC_UNUSED)
{
    return true;
}

void run_to(Machine *machine, uint16_t pc)
{
    g_autofree Probe *probe = g_new0(Probe, 1);
    probe->report = stop;
    probe->watched[pc] = PROBE_BIT(PROBE_EXECUTE);
    machine_set_probe(machine, probe);
    while (machine_position(machine).pc != pc) {
        g_assert_cmpuint(machine_position(machine).frame, <, 100);
        machine_run_frame(machine);
    }
    machine_set_probe(machine, NULL);
}
