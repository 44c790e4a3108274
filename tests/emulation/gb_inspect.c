/* What the Game Boy tells probes, and what it shows to those who inspect it. */
#include <string.h>

#include "emulation/gb/gb.h"
#include "tests/emulation/gb_program.h"

/* ---- Probes ---- */

typedef struct Recording {
    Probe probe;
    GArray *events;
    bool stops;
    Machine *machine;
} Recording;

static bool record(void *listener, const ProbeEvent *event)
{
    Recording *recording = listener;
    g_array_append_vals(recording->events, event, 1);
    return recording->stops;
}

static Recording *recording_new(Program *program, uint32_t kinds)
{
    Recording *recording = g_new0(Recording, 1);
    recording->probe.report = record;
    recording->probe.listener = recording;
    recording->probe.kinds = kinds;
    recording->events = g_array_new(false, false, sizeof(ProbeEvent));
    recording->machine = program_run(program, 0);
    machine_set_outputs(recording->machine, 0);
    machine_set_probe(recording->machine, &recording->probe);
    return recording;
}

static void recording_free(Recording *recording)
{
    machine_free(recording->machine);
    g_array_unref(recording->events);
    g_free(recording);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

static const ProbeEvent *expect(const Recording *recording, uint32_t index, ProbeKind kind,
                                uint32_t address)
{
    g_assert_cmpuint(index, <, recording->events->len);
    const ProbeEvent *event = &g_array_index(recording->events, ProbeEvent, index);
    g_assert_cmpuint(event->kind, ==, kind);
    g_assert_cmphex(event->address, ==, address);
    return event;
}

static void test_breakpoints_and_watches(void)
{
    Program program = {0};
    EMIT(&program, NOP);
    const uint16_t start = program_here(&program);
    program_store(&program, 0xD010, 7);
    EMIT(&program, LD_FROM, WORD(0xD010));
    g_autoptr(Recording) recording = recording_new(&program, 0);
    Machine *machine = recording->machine;
    recording->stops = true;
    recording->probe.watched[start] = PROBE_BIT(PROBE_EXECUTE) | PROBE_BIT(PROBE_READ);
    recording->probe.watched[0xD010] = PROBE_BIT(PROBE_READ) | PROBE_BIT(PROBE_WRITE);

    static const uint8_t stops_at[] = {0, 5, 8};
    for (size_t i = 0; i < sizeof stops_at; i++) {
        g_assert_cmpint(machine_run_frame(machine), ==, STOP_PROBE);
        g_assert_cmphex(machine_position(machine).pc, ==, start + stops_at[i]);
    }
    g_assert_cmpint(machine_run_frame(machine), ==, STOP_FRAME);
    g_assert_cmpuint(recording->events->len, ==, 3);
    expect(recording, 0, PROBE_EXECUTE, start);
    const ProbeEvent *write = expect(recording, 1, PROBE_WRITE, 0xD010);
    g_assert_cmphex(write->pc, ==, start + 2);
    g_assert_cmphex(write->place.offset, ==, 0x1010);
    g_assert_cmpuint(expect(recording, 2, PROBE_READ, 0xD010)->value, ==, 7);
}

static void test_flow_of_control(void)
{
    Program program = {0};
    const uint16_t routine = PROGRAM_START + 14;
    program_store(&program, IO + GB_IE, GB_INTERRUPT_VBLANK);
    EMIT(&program, CALL, WORD(routine), EI, NOP, DI, NOP);
    program_spin(&program);
    EMIT(&program, LD_HL, WORD(routine + 4), JP_HL, JP, WORD(routine + 7), RET);
    g_autoptr(Recording) recording =
        recording_new(&program, PROBE_BIT(PROBE_CALL) | PROBE_BIT(PROBE_RETURN) |
                                    PROBE_BIT(PROBE_INTERRUPT) | PROBE_BIT(PROBE_JUMP));
    recording->probe.watched[routine + 7] = PROBE_BIT(PROBE_JUMP);
    machine_run_frame(recording->machine);

    const ProbeEvent *call = expect(recording, 0, PROBE_CALL, routine);
    g_assert_cmphex(call->sp, ==, 0xFFFC);
    expect(recording, 1, PROBE_JUMP, routine + 4);
    expect(recording, 2, PROBE_JUMP, routine + 7);
    g_assert_cmpuint(expect(recording, 3, PROBE_RETURN, call->pc + 3)->clock - call->clock, ==, 48);
    const ProbeEvent *interrupt = expect(recording, 4, PROBE_INTERRUPT, 0x40);
    g_assert_cmpstr(interrupt->name, ==, "VBlank");
    g_assert_cmphex(interrupt->pc, ==, call->pc + 5);
    g_assert_cmphex(expect(recording, 5, PROBE_RETURN, interrupt->pc)->sp, ==, 0xFFFE);
}

static double idle_share(Program *program, uint16_t watched)
{
    g_autoptr(Recording) recording = recording_new(program, PROBE_BIT(PROBE_IDLE));
    recording->probe.watched[watched] = PROBE_BIT(PROBE_READ);
    run_frames(recording->machine, 4);
    double idle = 0;
    for (uint32_t i = 0; i < recording->events->len; i++) {
        const ProbeEvent *event = &g_array_index(recording->events, ProbeEvent, i);
        idle += event->kind == PROBE_IDLE ? event->length : 0;
    }
    return idle / (double)machine_position(recording->machine).clock;
}

static void test_idle_time(void)
{
    Program halting = {0};
    EMIT(&halting, HALT);
    g_assert_cmpfloat_with_epsilon(idle_share(&halting, 0), 0.995, 0.005);
    Program polling = {0};
    program_wait_for_line(&polling, 200);
    g_assert_cmpfloat_with_epsilon(idle_share(&polling, 0), 0.995, 0.005);
    g_assert_cmpfloat(idle_share(&polling, IO + GB_LY), ==, 0);
    Program counting = {0};
    program_delay(&counting, GB_FRAME_DOTS);
    g_assert_cmpfloat(idle_share(&counting, 0), ==, 0);
}

static void test_hardware_events(void)
{
    Program program = {.colour = true, .type = 0x19, .rom_code = 1};
    program_store(&program, 0x2000, 1);
    program_store(&program, 0x2000, 3);
    program_keep(&program, IO + GB_P1);
    program_store(&program, 0x8123, 9);
    program_store(&program, IO + GB_DMA, 0xC1);
    g_autoptr(Recording) recording =
        recording_new(&program, PROBE_BIT(PROBE_REGISTER_WRITE) | PROBE_BIT(PROBE_VIDEO_WRITE) |
                                    PROBE_BIT(PROBE_BANK_SWITCH) | PROBE_BIT(PROBE_PAD_READ));
    machine_run_frame(recording->machine);
    g_assert_cmpstr(expect(recording, 0, PROBE_REGISTER_WRITE, 0x2000)->name, ==, "ROMB");
    expect(recording, 1, PROBE_REGISTER_WRITE, 0x2000);
    g_assert_cmpuint(expect(recording, 2, PROBE_BANK_SWITCH, 0x2000)->value, ==, 3);
    expect(recording, 3, PROBE_PAD_READ, IO + GB_P1);
    g_assert_cmphex(expect(recording, 4, PROBE_VIDEO_WRITE, 0x8123)->place.offset, ==, 0x123);
    g_assert_cmpstr(expect(recording, 5, PROBE_REGISTER_WRITE, IO + GB_DMA)->name, ==, "DMA");
    g_assert_cmpuint(expect(recording, 6, PROBE_VIDEO_WRITE, 0xC100)->length, ==, GB_OAM_SIZE);
}

static void test_faults(void)
{
    Program program = {0};
    program_store(&program, 0x2000, 1);
    program_wait_for_line(&program, 145);
    for (uint32_t i = 0; i < 12; i++)
        program_store(&program, 0xFE00 + 4 * i, 9); /* each shows its last row on line 0 */
    program_store(&program, IO + GB_LCDC, LCDC_ON | LCDC_OBJECTS);
    program_wait_for_line(&program, 2);
    program_delay(&program, 20);
    program_store(&program, 0x8000, 1);
    program_store(&program, IO + GB_LCDC, 0);
    const uint16_t end = program_here(&program);
    EMIT(&program, ILLEGAL);
    g_autoptr(Recording) recording = recording_new(&program, PROBE_BIT(PROBE_FAULT));
    run_frames(recording->machine, 2);
    g_assert_cmpuint(recording->events->len, ==, 5);
    g_assert_cmpuint(expect(recording, 0, PROBE_FAULT, 0x2000)->value, ==, FAULT_ROM_WRITE);
    g_assert_cmpuint(expect(recording, 1, PROBE_FAULT, 0)->length, ==, 2);
    g_assert_cmpuint(expect(recording, 2, PROBE_FAULT, 0x8000)->place.memory, ==, MEMORY_VIDEO);
    g_assert_cmpuint(expect(recording, 3, PROBE_FAULT, IO + GB_LCDC)->value, ==,
                     FAULT_DISPLAY_OFF_WHILE_DRAWING);
    g_assert_cmpuint(expect(recording, 4, PROBE_FAULT, end)->value, ==, FAULT_ILLEGAL_OPCODE);
}

/* ---- Inspecting ---- */

static MachineWindow find_window(const Machine *machine, const char *name)
{
    MachineWindow window;
    uint32_t index = 0;
    do
        g_assert_true(machine_window(machine, index++, &window));
    while (!g_str_equal(window.name, name));
    return window;
}

static void test_memory_and_registers(void)
{
    Program program = {.colour = true, .type = 0x19, .rom_code = 2};
    program_store(&program, 0x2000, 5);
    program_store(&program, IO + GB_SVBK, 3);
    program_store(&program, IO + GB_NR13, 0x42);
    EMIT(&program, LD_DE, WORD(0x1234));
    g_autoptr(Machine) machine = program_run(&program, 1);
    g_assert_cmpuint(find_window(machine, "ROMX").bank, ==, 5);
    g_assert_cmpuint(find_window(machine, "WRAMX").bank, ==, 3);
    machine_poke(machine, machine_locate(machine, 0xD001), 0x99);
    g_assert_cmphex(machine_memory(machine, MEMORY_RAM).bytes[0x3001], ==, 0x99);
    g_assert_cmphex(machine_peek(machine, 0xF001), ==, 0x99);
    g_assert_cmphex(register_value(machine, "DE"), ==, 0x1234);
    g_assert_cmphex(register_value(machine, "NR13"), ==, 0x42);
    g_assert_cmphex(register_value(machine, "ROMB"), ==, 5);

    const size_t size = machine_snapshot_size(machine);
    g_autofree uint8_t *before = g_malloc(size);
    g_autofree uint8_t *after = g_malloc(size);
    machine_snapshot(machine, before);
    for (uint32_t address = 0; address <= 0xFFFF; address++)
        machine_peek(machine, address);
    machine_snapshot(machine, after);
    g_assert_cmpmem(before, size, after, size);
}

static void test_edits_reach_the_picture(const void *colour)
{
    Program program = {.colour = colour != NULL};
    program_store(&program, IO + GB_LCDC, LCDC_ON | LCDC_OBJECTS | LCDC_TALL_OBJECTS);
    g_autoptr(Machine) machine = program_run(&program, 2);
    const uint8_t palette = colour ? 13 : 2;
    machine_set_sprite(
        machine, 7,
        &(MachineSprite){
            .x = 20, .y = 30, .tile = 0x81, .palette = palette, .flip_x = true, .flip_y = true});
    MachineSprite sprite;
    g_assert_true(machine_sprite(machine, 7, &sprite));
    g_assert_cmpuint(sprite.palette, ==, palette);
    g_assert_cmphex(sprite.tiles[1].offset, ==, 0x810);
    machine_poke(machine, sprite.tiles[0], 0x80);
    machine_set_colour(machine, palette, 1, 2);
    run_frames(machine, 1);
    g_assert_cmphex(machine_picture(machine)[45 * GB_WIDTH + 27], ==, machine_colour(machine, 2));
}

static void test_layers(void)
{
    Program program = {.colour = true};
    program_switch_lcd_off(&program);
    program_store(&program, 0x9C21, 0x05);
    program_store(&program, IO + GB_VBK, 1);
    program_store(&program, 0x9C21, ATTRIBUTE_BANK | ATTRIBUTE_FLIP_X | 6);
    program_store(&program, IO + GB_SCX, 13);
    program_store(&program, IO + GB_WY, 100);
    program_store(&program, IO + GB_WX, 57);
    program_store(&program, IO + GB_LCDC, LCDC_ON | LCDC_WINDOW | LCDC_WINDOW_MAP);
    g_autoptr(Machine) machine = program_run(&program, 3);
    const MachineCell cell = machine_cell(machine, 1, 1, 1);
    g_assert_cmphex(cell.tile_place.offset, ==, 0x3050);
    g_assert_cmpuint(cell.palette, ==, 6);
    g_assert_true(cell.flip_x && !cell.flip_y);

    const MachineLineView background = machine_line_view(machine, 0, 110);
    const MachineLineView window = machine_line_view(machine, 1, 110);
    g_assert_cmpmem(&background, sizeof background, (&(MachineLineView){0, 50, 13, 110}),
                    sizeof background);
    g_assert_cmpmem(&window, sizeof window, (&(MachineLineView){50, 110, 0, 10}), sizeof window);
    g_assert_cmpuint(machine_line_view(machine, 1, 99).width, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gb/probe/breakpoints-and-watches", test_breakpoints_and_watches);
    g_test_add_func("/gb/probe/flow-of-control", test_flow_of_control);
    g_test_add_func("/gb/probe/idle-time", test_idle_time);
    g_test_add_func("/gb/probe/hardware-events", test_hardware_events);
    g_test_add_func("/gb/probe/faults", test_faults);
    g_test_add_func("/gb/inspect/memory-and-registers", test_memory_and_registers);
    g_test_add_data_func("/gb/inspect/edits/dmg", NULL, test_edits_reach_the_picture);
    g_test_add_data_func("/gb/inspect/edits/cgb", "colour", test_edits_reach_the_picture);
    g_test_add_func("/gb/inspect/layers", test_layers);
    return g_test_run();
}
