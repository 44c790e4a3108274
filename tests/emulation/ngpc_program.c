#include "tests/emulation/ngpc_program.h"

#include <string.h>

Program *program_begin(void)
{
    uint8_t header[NGPC_HEADER_SIZE] = " LICENSED BY SNK CORPORATION";
    tlcs900_store(header + NGPC_HEADER_ENTRY, PROGRAM_START, 4);
    header[NGPC_HEADER_SYSTEM] = NGPC_COLOUR_SYSTEM;
    return g_byte_array_append(g_byte_array_new(), header, sizeof header);
}

uint32_t program_here(const Program *program)
{
    return NGPC_CARTRIDGE + program->len;
}

void program_store(Program *program, uint32_t address, uint8_t value)
{
    EMIT(program, STORE(address, value));
}

void program_store_word(Program *program, uint32_t address, uint16_t value)
{
    EMIT(program, TO, ADDRESS(address), 0x02, WORD(value));
}

void program_load(Program *program, uint32_t number, uint32_t value)
{
    EMIT(program, LD_LONG + number, LONG(value));
}

uint32_t program_data(Program *program, const uint8_t *bytes, uint32_t size)
{
    const uint32_t address = program_here(program) + 4;
    EMIT(program, JP, ADDRESS(address + size));
    g_byte_array_append(program, bytes, size);
    return address;
}

void program_copy(Program *program, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    program_load(program, XHL, program_data(program, bytes, size));
    program_load(program, XDE, address);
    program_load(program, XBC, size);
    EMIT(program, 0x83, 0x11);
}

void program_handle(Program *program, uint32_t vector, const uint8_t *code, uint32_t size)
{
    g_autoptr(Program) handler = g_byte_array_append(g_byte_array_new(), code, size);
    EMIT(handler, RETI);
    const uint32_t address = program_data(program, handler->data, handler->len);
    program_store_word(program, vector, address);
    program_store_word(program, vector + 2, address >> 16);
}

void program_open_window(Program *program)
{
    program_store_word(program, NGPC_WINDOW_WIDTH, NGPC_HEIGHT << 8 | NGPC_WIDTH);
}

void program_wait_for_line(Program *program, uint8_t line)
{
    EMIT(program, FEED, BYTE_AT, ADDRESS(NGPC_RASTER_Y), 0x3F, line, JR_NZ, -11);
}

void program_dma(Program *program, uint32_t channel, uint32_t from, uint32_t to, uint16_t count,
                 uint8_t mode, uint8_t trigger)
{
    EMIT(program, LD_LONG, LONG(from), 0xE8, 0x2E, 4 * channel);
    EMIT(program, LD_LONG, LONG(to), 0xE8, 0x2E, 0x10 + 4 * channel);
    EMIT(program, 0x30, WORD(count), 0xD8, 0x2E, 0x20 + 4 * channel);
    EMIT(program, 0x21, mode, 0xC9, 0x2E, 0x22 + 4 * channel);
    program_store(program, NGPC_DMA0V + channel, trigger);
}

void program_call_bios(Program *program, uint8_t call, uint8_t a, uint16_t bc, uint32_t xde,
                       uint32_t xhl)
{
    const uint32_t values[] = {call << 8 | a, bc, xde, xhl};
    for (uint32_t i = 0; i < G_N_ELEMENTS(values); i++)
        EMIT(program, 0xE7, 0x30 + 4 * i, 0x03, LONG(values[i]));
    EMIT(program, SWI + 1);
}

GBytes *program_finish(Program *program)
{
    EMIT(program, FEED, JR, -5);
    return g_bytes_new(program->data, program->len);
}

Machine *program_start(Program *program, const char *model)
{
    g_autoptr(GBytes) rom = program_finish(program);
    return machine_of_rom(rom, model);
}

uint32_t pixel_at(const Machine *machine, uint32_t x, uint32_t y)
{
    return machine_picture(machine)[y * NGPC_WIDTH + x] & 0xFFFFFF;
}

static bool gather(void *events, const ProbeEvent *event)
{
    g_array_append_vals(events, event, 1);
    return false;
}

GArray *gather_events(Machine *machine, uint32_t kinds, uint32_t frames)
{
    g_autofree Probe *probe = g_new0(Probe, 1);
    probe->report = gather;
    probe->listener = g_array_new(false, false, sizeof(ProbeEvent));
    probe->kinds = kinds;
    machine_set_probe(machine, probe);
    run_frames(machine, frames);
    machine_set_probe(machine, NULL);
    return probe->listener;
}

uint32_t count_faults(Machine *machine, MachineFault fault, uint32_t frames)
{
    g_autoptr(GArray) events = gather_events(machine, PROBE_BIT(PROBE_FAULT), frames);
    uint32_t count = 0;
    for (uint32_t i = 0; i < events->len; i++)
        count += g_array_index(events, ProbeEvent, i).value == fault;
    return count;
}
