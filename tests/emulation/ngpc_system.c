/* Interrupts, timers, micro DMA, the watchdog, the pad and the BIOS, and what a probe hears. */
#include "tests/emulation/ngpc_program.h"

enum {
    PRESCALER = 0x80,
    TIMER_0_TRIGGER = 0x10,
    SOURCE_RISES = 0x08,
};

static void test_vblank_ends_halt(void)
{
    g_autoptr(Program) program = program_begin();
    program_handle(program, VBLANK_VECTOR, BYTES(FEED, INCREMENT(RESULTS)));
    EMIT(program, EI, 0, HALT, INCREMENT(RESULTS + 2), JR, -8);
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 11);
    g_assert_cmpuint(peek_word(machine, RESULTS), ==, 10);
    g_assert_cmpuint(peek_word(machine, RESULTS + 2), ==, 10);
    g_assert_cmpuint(machine_position(machine).line, ==, NGPC_HEIGHT);
    g_assert_cmpuint(machine_position(machine).clock, ==, 10 * 102485 + 152 * 515);
}

/* How often that timer interrupts in ten frames. */
static uint32_t count_matches(uint32_t timer, uint8_t mode, uint16_t targets, uint8_t mask)
{
    const uint32_t pair = timer / 2;
    g_autoptr(Program) program = program_begin();
    program_handle(program, TIMER_VECTOR + 4 * timer, BYTES(INCREMENT(RESULTS)));
    program_store(program, NGPC_INTET01 + pair, 3 << 4 * (timer % 2));
    program_store_word(program, NGPC_TREG0 + 4 * pair, targets);
    program_store(program, NGPC_T01MOD + 4 * pair, mode);
    EMIT(program, STORE(NGPC_TRUN, PRESCALER | 3 << 2 * pair), EI, mask);
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 1);
    const uint32_t before = peek_word(machine, RESULTS);
    run_frames(machine, 10);
    return peek_word(machine, RESULTS) - before;
}

static void test_timers(void)
{
    const double clocks = 10 * NGPC_FRAME_CLOCKS;
    g_assert_cmpuint(count_matches(0, 0x00, 1, 0), ==, 10 * NGPC_HEIGHT);
    g_assert_cmpuint(count_matches(1, 0x00, 0x1302, 0), ==, 10 * NGPC_HEIGHT / 2 / 0x13);
    g_assert_cmpuint(count_matches(2, 0x00, 1, 0), ==, 0);
    g_assert_cmpfloat_with_epsilon(count_matches(2, 0x02, 10, 0), clocks / 512 / 10, 1);
    g_assert_cmpfloat_with_epsilon(count_matches(3, 0x04, 0, 0), clocks / 128 / 256, 1);
    g_assert_cmpfloat_with_epsilon(count_matches(1, 0x41, 300, 0), clocks / 128 / 300, 1);
    g_assert_cmpuint(count_matches(0, 0x00, 1, 3), >, 0);
    g_assert_cmpuint(count_matches(0, 0x00, 1, 4), ==, 0);
}

static Program *start_line_timer(void)
{
    Program *program = program_begin();
    EMIT(program, STORE(NGPC_TREG0, 1), STORE(NGPC_TRUN, PRESCALER | 1), EI, 0);
    return program;
}

static void test_dma(void)
{
    g_autoptr(Program) program = start_line_timer();
    const uint32_t table = program_data(program, BYTES(1, 2, 3, 4));
    program_handle(program, DMA_END_VECTOR + 4, BYTES(INCREMENT(RESULTS + 2)));
    program_store(program, NGPC_INTETC01, 0x20);
    program_dma(program, 1, table, RESULTS, 3, SOURCE_RISES, TIMER_0_TRIGGER);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_assert_cmpuint(count_faults(machine, FAULT_DMA_IN_VBLANK, 3), ==, 0);
    g_assert_cmpuint(peek_word(machine, RESULTS), ==, 3);
    g_assert_cmpuint(peek_word(machine, RESULTS + 2), ==, 1);
    g_assert_cmpuint(machine_peek(machine, NGPC_DMA1V), ==, 0);
}

static void test_dma_left_running(void)
{
    g_autoptr(Program) program = start_line_timer();
    program_dma(program, 0, NGPC_CARTRIDGE, RESULTS, 10000, SOURCE_RISES, TIMER_0_TRIGGER);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_assert_cmpuint(count_faults(machine, FAULT_DMA_IN_VBLANK, 4), ==, 3);
}

static void test_watchdog(void)
{
    g_autoptr(Program) program = program_begin();
    EMIT(program, INCREMENT(RESULTS), JR, -7);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_assert_cmpuint(count_faults(machine, FAULT_WATCHDOG_STARVED, 6), ==, 0);
    g_assert_cmpuint(count_faults(machine, FAULT_WATCHDOG_STARVED, 50), ==, 1);
    g_assert_false(machine_position(machine).waiting);
    run_frames(machine, 6);
    g_assert_true(machine_position(machine).waiting);
    g_assert_cmphex(pixel_at(machine, 80, 80), ==, 0);
    g_autofree char *failure = machine_failure(machine);
    g_assert_nonnull(failure);
    machine_reset(machine);
    g_assert_false(machine_position(machine).waiting);
}

static void test_watchdog_fed_or_off(void)
{
    g_autoptr(Program) fed = program_begin();
    g_autoptr(Program) off = program_begin();
    EMIT(off, STORE(NGPC_WDMOD, 0x14), STORE(NGPC_WDCR, 0xB1), JR, -2);
    g_autoptr(Machine) first = program_start(fed, NULL);
    g_autoptr(Machine) second = program_start(off, NULL);
    g_assert_cmpuint(count_faults(first, FAULT_WATCHDOG_STARVED, 20), ==, 0);
    g_assert_cmpuint(count_faults(second, FAULT_WATCHDOG_STARVED, 20), ==, 0);
}

static void test_pad(void)
{
    for (uint32_t reads = 1; reads <= 2; reads++) {
        g_autoptr(Program) program = program_begin();
        const uint8_t code[] = {BYTE_AT, ADDRESS(NGPC_PAD), 0x19, WORD(RESULTS),
                                BYTE_AT, ADDRESS(NGPC_PAD), 0x19, WORD(RESULTS)};
        program_handle(program, VBLANK_VECTOR, code, reads * sizeof code / 2);
        EMIT(program, EI, 0);
        g_autoptr(Machine) machine = program_start(program, NULL);
        machine_set_buttons(machine, 0, BUTTON_LEFT | BUTTON_B | BUTTON_START);
        g_assert_cmpuint(count_faults(machine, FAULT_PAD_READ_TWICE, 4), ==, 3 * (reads - 1));
        g_assert_cmphex(machine_peek(machine, RESULTS), ==, 0x64);
    }
}

static void test_bios_calls(void)
{
    g_autoptr(Program) program = program_begin();
    program_call_bios(program, 5, 0x13, 0, 0, 0);
    program_call_bios(program, 2, 0, 0, 0, RESULTS);
    program_call_bios(program, 4, 0, 0x0303, 0, 0);
    /* The gear, by the table. */
    EMIT(program, 0xC7, 0x35, 0x03, 2, 0xE2, ADDRESS(0xFFFE04), 0x24, 0xB4, 0xE8);
    program_handle(program, NGPC_USER_VECTORS + 4, BYTES(STORE(RESULTS + 8, 4)));
    EMIT(program, SWI + 4);
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 1);
    g_assert_cmphex(peek_word(machine, TILE_RAM + ' ' * NGPC_TILE_SIZE), ==, 0x5555);
    g_assert_cmphex(peek_word(machine, TILE_RAM + '|' * NGPC_TILE_SIZE), ==, 0x57D5);
    g_assert_cmpmem(machine_memory(machine, MEMORY_RAM).bytes, 9,
                    ((const uint8_t[]){0x00, 0x01, 0x01, 0, 0, 0, 0x06, 0, 4}), 9);
    g_assert_cmphex(machine_peek(machine, NGPC_INTET01), ==, 0x30);
    g_assert_cmpuint(machine_position(machine).cycle_clocks, ==, 4);
    g_assert_cmphex(machine_position(machine).sp, ==, NGPC_SYSTEM_RAM);
}

static void test_calls_are_reported(void)
{
    g_autoptr(Program) program = program_begin();
    const uint32_t routine = program_data(program, BYTES(RET));
    EMIT(program, EI, 0, CALL, ADDRESS(routine));
    const uint32_t back = program_here(program);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_autoptr(GArray) list = gather_events(
        machine, PROBE_BIT(PROBE_CALL) | PROBE_BIT(PROBE_RETURN) | PROBE_BIT(PROBE_INTERRUPT), 2);
    const ProbeEvent *events = &g_array_index(list, ProbeEvent, 0);
    g_assert_cmpuint(list->len, ==, 4);
    g_assert_cmphex(events[0].pc, ==, back - 4);
    g_assert_cmphex(events[0].place.offset, ==, routine - NGPC_CARTRIDGE);
    g_assert_cmphex(events[0].sp, ==, NGPC_SYSTEM_RAM - 4);
    g_assert_cmphex(events[1].address, ==, back);
    g_assert_cmpstr(events[2].name, ==, "VBlank");
    g_assert_cmpint(events[2].place.memory, ==, MEMORY_FIRMWARE);
    g_assert_cmphex(events[3].sp, ==, NGPC_SYSTEM_RAM);
}

static void assert_idle(Program *program, uint32_t most_reports, uint32_t most_work)
{
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 1);
    g_autoptr(GArray) events = gather_events(machine, PROBE_BIT(PROBE_IDLE), 1);
    uint32_t idle = 0;
    for (uint32_t i = 0; i < events->len; i++)
        idle += g_array_index(events, ProbeEvent, i).length;
    g_assert_cmpuint(events->len, <=, most_reports);
    g_assert_cmpuint(idle, >, NGPC_FRAME_CLOCKS - most_work);
}

static void test_feeding_loop_is_idle(void)
{
    g_autoptr(Program) program = program_begin();
    assert_idle(program, 9, NGPC_LINE_CLOCKS);
}

static void test_idle_through_dma(void)
{
    g_autoptr(Program) program = start_line_timer();
    program_dma(program, 0, NGPC_CARTRIDGE, RESULTS, 10000, SOURCE_RISES, TIMER_0_TRIGGER);
    assert_idle(program, 5 * NGPC_LINES, NGPC_LINE_CLOCKS);
}

/* Only the way into an empty handler and out again is not idle. */
static void test_idle_between_interrupts(void)
{
    enum {
        INTERRUPT_CLOCKS = 90
    };
    g_autoptr(Program) program = start_line_timer();
    program_store(program, NGPC_INTET01, 3);
    assert_idle(program, 5 * NGPC_LINES, NGPC_HEIGHT * INTERRUPT_CLOCKS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ngpc/system/vblank-ends-halt", test_vblank_ends_halt);
    g_test_add_func("/ngpc/system/timers", test_timers);
    g_test_add_func("/ngpc/system/dma", test_dma);
    g_test_add_func("/ngpc/system/dma-left-running", test_dma_left_running);
    g_test_add_func("/ngpc/system/watchdog", test_watchdog);
    g_test_add_func("/ngpc/system/watchdog-fed-or-off", test_watchdog_fed_or_off);
    g_test_add_func("/ngpc/system/pad", test_pad);
    g_test_add_func("/ngpc/system/bios-calls", test_bios_calls);
    g_test_add_func("/ngpc/system/calls-are-reported", test_calls_are_reported);
    g_test_add_func("/ngpc/system/feeding-loop-is-idle", test_feeding_loop_is_idle);
    g_test_add_func("/ngpc/system/idle-through-dma", test_idle_through_dma);
    g_test_add_func("/ngpc/system/idle-between-interrupts", test_idle_between_interrupts);
    return g_test_run();
}
