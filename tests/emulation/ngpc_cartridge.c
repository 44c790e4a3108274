/* ROM files, whole and broken, and saving to flash. */
#include <string.h>

#include "tests/emulation/ngpc_program.h"

enum {
    SAVE = 0x3FA000, /* block 33 of the largest chip */
    LOG_FROM_END = 0x8000,
    LOG = NGPC_CARTRIDGE - LOG_FROM_END, /* plus the size of the chip */
    WRITE_FLASH = 6,
    ERASE_BLOCK = 8,
};

static void resize(Program *program, uint32_t size)
{
    const uint32_t before = program->len;
    g_byte_array_set_size(program, size);
    if (size > before)
        memset(program->data + before, 0x5A, size - before);
}

static void assert_refused(uint32_t size, uint32_t entry, const char *cause)
{
    g_autoptr(Program) program = program_begin();
    tlcs900_store(program->data + NGPC_HEADER_ENTRY, entry, 4);
    resize(program, size);
    g_autoptr(GBytes) rom = g_bytes_new(program->data, program->len);
    g_autoptr(GError) error = NULL;
    g_assert_null(machine_new(rom, NULL, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_broken_files(void)
{
    assert_refused(20, PROGRAM_START, "not a ROM");
    assert_refused(40, PROGRAM_START, "inside its Neo Geo Pocket header");
    assert_refused(0x1000, 0x201000, "cut off");
    assert_refused(0x1000, 0x4000, "outside the cartridge");
    assert_refused(NGPC_FLASH_SIZE + 1, PROGRAM_START, "at most");
}

static void test_second_chip(void)
{
    g_autoptr(Program) program = program_begin();
    EMIT(program, CALL, ADDRESS(NGPC_SECOND_CHIP), JR, -2);
    resize(program, NGPC_CHIP_SIZE);
    EMIT(program, STORE(RESULTS, 7), RET);
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 1);
    g_assert_cmpuint(machine_peek(machine, RESULTS), ==, 7);
    g_assert_cmphex(machine_locate(machine, NGPC_SECOND_CHIP).offset, ==, NGPC_CHIP_SIZE);
}

static void command(Program *program, uint32_t address, uint8_t code)
{
    EMIT(program, STORE(0x205555, 0xAA), STORE(0x202AAA, 0x55), STORE(address, code));
}

static void program_byte(Program *program, uint32_t address, uint8_t value)
{
    command(program, 0x205555, 0xA0);
    program_store(program, address, value);
}

static void test_commands(void)
{
    g_autoptr(Program) program = program_begin();
    program_byte(program, SAVE - 1, 0x11);
    program_byte(program, SAVE + 0x1FFF, 0x22);
    program_byte(program, SAVE + 0x2000, 0x33);
    command(program, 0x205555, 0x80);
    command(program, SAVE + 0x100, 0x30);
    program_byte(program, SAVE, 0x3C);
    program_byte(program, SAVE, 0x0F);
    program_store(program, SAVE + 1, 0);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_assert_cmpuint(count_faults(machine, FAULT_ROM_WRITE, 1), ==, 1);
    machine_reset(machine);
    g_assert_cmphex(peek_word(machine, SAVE - 1), ==, 0x0C11);
    g_assert_cmphex(machine_peek(machine, SAVE + 1), ==, 0xFF);
    g_assert_cmphex(peek_word(machine, SAVE + 0x1FFF), ==, 0x33FF);
}

static void test_identity(void)
{
    g_autoptr(Program) program = program_begin();
    g_autoptr(Program) routine = g_byte_array_new();
    command(routine, 0x205555, 0x90);
    EMIT(routine, WORD_AT, ADDRESS(NGPC_CARTRIDGE), 0x19, WORD(RESULTS));
    EMIT(routine, STORE(NGPC_CARTRIDGE, 0xF0), RET);
    program_copy(program, RESULTS + 2, routine->data, routine->len);
    EMIT(program, CALL, ADDRESS(RESULTS + 2), STORE(RESULTS + 2, 1));
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 1);
    g_assert_cmphex(peek_word(machine, RESULTS), ==, 0x2F98);
    g_assert_cmphex(machine_peek(machine, RESULTS + 2), ==, 1);
}

/* On the smallest chip, block 9 lies within the file. The header is what gets saved there. */
static Machine *start_saver(void)
{
    g_autoptr(Program) program = program_begin();
    program_call_bios(program, ERASE_BLOCK, 0, 9 << 8, 0, 0);
    program_call_bios(program, WRITE_FLASH, 0, 1, 0x7A100, NGPC_CARTRIDGE);
    EMIT(program, WORD_AT, ADDRESS(0x27A101), 0x19, WORD(RESULTS), JR, -2);
    resize(program, NGPC_SMALLEST_CHIP - 5);
    return program_start(program, NULL);
}

static void assert_saved(const Machine *machine)
{
    g_assert_cmphex(peek_word(machine, 0x279FFF), ==, 0xFF5A);
    g_assert_cmphex(peek_word(machine, 0x27A101), ==, 'I' << 8 | 'L');
    g_assert_cmphex(peek_word(machine, 0x27BFFF), ==, 0x5AFF);
}

static void test_saves(void)
{
    g_autoptr(Machine) machine = start_saver();
    g_autoptr(Machine) fresh = machine_clone(machine);
    run_frames(machine, 1);
    assert_saved(machine);
    g_assert_cmphex(peek_word(machine, RESULTS), ==, 'I' << 8 | 'L');
    g_autoptr(Machine) clone = machine_clone(machine);
    assert_saved(clone);

    g_autoptr(GBytes) saved = machine_save_battery(machine, 0);
    g_assert_cmphex(machine_peek(fresh, 0x27A101), ==, 0x5A);
    g_assert_true(machine_load_battery(fresh, saved, 0, NULL));
    assert_saved(fresh);
    g_autoptr(GBytes) again = machine_save_battery(fresh, 0);
    g_assert_true(g_bytes_equal(saved, again));
}

static void test_damaged_saves_change_nothing(void)
{
    g_autoptr(Machine) machine = start_saver();
    run_frames(machine, 1);
    g_autoptr(GBytes) saved = machine_save_battery(machine, 0);
    const size_t size = g_bytes_get_size(saved);
    static const uint8_t spoilt_bytes[] = {0, 2, 4, 10, 13};
    for (size_t i = 0; i <= G_N_ELEMENTS(spoilt_bytes); i++) {
        uint8_t *bytes = g_memdup2(g_bytes_get_data(saved, NULL), size);
        if (i > 0)
            bytes[spoilt_bytes[i - 1]] ^= 0x40;
        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, i > 0 ? size : 3);
        g_autoptr(GError) error = NULL;
        g_assert_false(machine_load_battery(machine, damaged, 0, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
        assert_saved(machine);
    }
}

/* What lay past the end would be saved again for a second chip, and then refused. */
static void test_save_past_the_chip(void)
{
    static const uint8_t file[] = {WORD(0x53), WORD(1), LONG(18), LONG(0x3FFFFF), LONG(2), 1, 2};
    g_autoptr(Machine) machine = start_saver();
    g_autoptr(GBytes) saved = g_bytes_new_static(file, sizeof file);
    g_assert_false(machine_load_battery(machine, saved, 0, NULL));
}

/* A file that fills its chip and ends in blank blocks, as the build makes them. It saves a byte. */
static Machine *start_on_chip(uint32_t chip, uint8_t byte)
{
    g_autoptr(Program) program = program_begin();
    program_byte(program, LOG + chip, byte);
    EMIT(program, JR, -2);
    resize(program, chip);
    memset(program->data + chip - LOG_FROM_END, NGPC_ERASED, LOG_FROM_END);
    g_autoptr(GBytes) rom = g_bytes_new(program->data, chip);
    return machine_new(rom, NULL, NULL);
}

static Machine *move_save(uint8_t byte, uint32_t from_chip, uint32_t to_chip)
{
    g_autoptr(Machine) old = start_on_chip(from_chip, byte);
    run_frames(old, 1);
    g_autoptr(GBytes) saved = machine_save_battery(old, 0);
    Machine *machine = start_on_chip(to_chip, byte);
    g_assert_true(machine_load_battery(machine, saved, 0, NULL));
    return machine;
}

static void test_saves_follow_the_chip(void)
{
    g_autoptr(Machine) grown = move_save(0xD2, NGPC_SMALLEST_CHIP, NGPC_CHIP_SIZE);
    g_assert_cmphex(machine_peek(grown, LOG + NGPC_CHIP_SIZE), ==, 0xD2);
    g_assert_cmphex(machine_peek(grown, LOG + NGPC_SMALLEST_CHIP), ==, 0x5A);
    g_autoptr(Machine) shrunk = move_save(0xD2, NGPC_CHIP_SIZE, NGPC_SMALLEST_CHIP);
    g_assert_cmphex(machine_peek(shrunk, LOG + NGPC_SMALLEST_CHIP), ==, 0xD2);

    /* What is not the library's stays where the game put it. */
    g_autoptr(Machine) other = move_save(0x11, NGPC_CHIP_SIZE, NGPC_SMALLEST_CHIP);
    g_assert_cmphex(machine_peek(other, LOG + NGPC_CHIP_SIZE), ==, 0x11);
}

static void test_full_flash_is_a_failed_write(void)
{
    g_autoptr(Program) program = program_begin();
    program_call_bios(program, WRITE_FLASH, 0, NGPC_FLASH_SLOTS, 0x100000, NGPC_CARTRIDGE);
    EMIT(program, 0xC7, 0x30, 0x89);
    program_call_bios(program, WRITE_FLASH, 0, 1, 0x180000, NGPC_CARTRIDGE);
    EMIT(program, 0xC7, 0x30, 0x88, TO, ADDRESS(RESULTS), 0x50, JR, -2);
    resize(program, NGPC_FLASH_SLOTS * NGPC_FLASH_PAGE);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_assert_cmpuint(count_faults(machine, FAULT_ROM_WRITE, 1), ==, 1);
    g_assert_cmphex(peek_word(machine, RESULTS), ==, 0xFF00);
}

static void test_failed_write_to_second_chip(void)
{
    enum {
        SOURCE_SIZE = NGPC_FLASH_SLOTS * NGPC_FLASH_PAGE,
    };
    g_autoptr(Program) program = program_begin();
    program_call_bios(program, WRITE_FLASH, 0, NGPC_FLASH_SLOTS, 0x100000, NGPC_CARTRIDGE);
    program_call_bios(program, WRITE_FLASH, 1, 1, 0x1000, NGPC_CARTRIDGE);
    EMIT(program, JR, -2);
    resize(program, NGPC_CHIP_SIZE + 0x2000);
    memset(program->data + SOURCE_SIZE, NGPC_ERASED, program->len - SOURCE_SIZE);
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_autoptr(GArray) faults = gather_events(machine, PROBE_BIT(PROBE_FAULT), 1);
    g_assert_cmpuint(faults->len, ==, 1);
    g_assert_cmphex(g_array_index(faults, ProbeEvent, 0).address, ==, NGPC_SECOND_CHIP + 0x1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ngpc/cartridge/broken-files", test_broken_files);
    g_test_add_func("/ngpc/cartridge/second-chip", test_second_chip);
    g_test_add_func("/ngpc/cartridge/commands", test_commands);
    g_test_add_func("/ngpc/cartridge/identity", test_identity);
    g_test_add_func("/ngpc/cartridge/saves", test_saves);
    g_test_add_func("/ngpc/cartridge/damaged-saves", test_damaged_saves_change_nothing);
    g_test_add_func("/ngpc/cartridge/save-past-the-chip", test_save_past_the_chip);
    g_test_add_func("/ngpc/cartridge/saves-follow-the-chip", test_saves_follow_the_chip);
    g_test_add_func("/ngpc/cartridge/full-flash", test_full_flash_is_a_failed_write);
    g_test_add_func("/ngpc/cartridge/failed-write-to-second-chip",
                    test_failed_write_to_second_chip);
    return g_test_run();
}
