/* Runs outside test ROMs: christopherpow/nes-test-roms and 100thCoin/AccuracyCoin, from the folder
 * that CARTWRIGHT_TEST_ROMS names. Every test in them is expected to pass. */
#include <string.h>

#include "emulation/machine.h"
#include "tests/support/collection.h"
#include "tests/support/machines.h"

enum {
    MOST_FRAMES = 6000,
};

/* How a ROM gives its verdict. */
typedef enum Verdict {
    IN_MEMORY, /* a status at $6000, and text from $6004 */
    ON_SCREEN, /* as text in the first nametable */
} Verdict;

typedef struct Suite {
    const char *folder;
    uint32_t roms;
    Verdict verdict;
    const char *model;
    const char *left_out;
} Suite;

static const Suite suites[] = {
    {"instr_test-v5", 2, IN_MEMORY, NULL, NULL},
    {"instr_test-v5/rom_singles", 16, IN_MEMORY, NULL, NULL},
    {"instr_misc", 1, IN_MEMORY, NULL, NULL},
    {"instr_misc/rom_singles", 4, IN_MEMORY, NULL, NULL},
    {"instr_timing", 1, IN_MEMORY, NULL, NULL},
    {"instr_timing/rom_singles", 2, IN_MEMORY, NULL, NULL},
    {"branch_timing_tests", 3, ON_SCREEN, NULL, NULL},
    {"cpu_timing_test6", 1, ON_SCREEN, NULL, NULL},
    {"cpu_interrupts_v2", 1, IN_MEMORY, NULL, NULL},
    {"cpu_interrupts_v2/rom_singles", 5, IN_MEMORY, NULL, NULL},
    {"cpu_dummy_reads", 1, ON_SCREEN, NULL, NULL},
    {"cpu_dummy_writes", 2, IN_MEMORY, NULL, NULL},
    {"cpu_exec_space", 2, IN_MEMORY, NULL, NULL},
    {"cpu_reset", 2, IN_MEMORY, NULL, NULL},
    {"ppu_vbl_nmi", 1, IN_MEMORY, NULL, NULL},
    {"ppu_vbl_nmi/rom_singles", 10, IN_MEMORY, NULL, NULL},
    {"vbl_nmi_timing", 7, ON_SCREEN, NULL, NULL},
    {"ppu_open_bus", 1, IN_MEMORY, NULL, NULL},
    {"ppu_read_buffer", 1, IN_MEMORY, NULL, NULL},
    /* What palette RAM holds at power-on differs from console to console. */
    {"blargg_ppu_tests_2005.09.15b", 4, ON_SCREEN, NULL, "power_up_palette.nes"},
    {"oam_read", 1, IN_MEMORY, NULL, NULL},
    {"oam_stress", 1, IN_MEMORY, NULL, NULL},
    {"sprite_hit_tests_2005.10.05", 11, ON_SCREEN, NULL, NULL},
    {"sprite_overflow_tests", 5, ON_SCREEN, NULL, NULL},
    {"apu_test", 1, IN_MEMORY, NULL, NULL},
    {"apu_test/rom_singles", 8, IN_MEMORY, NULL, NULL},
    {"apu_reset", 6, IN_MEMORY, NULL, NULL},
    {"blargg_apu_2005.07.30", 11, ON_SCREEN, NULL, NULL},
    {"pal_apu_tests", 10, ON_SCREEN, "pal", NULL},
    {"sprdma_and_dmc_dma", 2, IN_MEMORY, NULL, NULL},
    /* That ROM is for the other revision of the chip, and contradicts 5-MMC3. */
    {"mmc3_test_2/rom_singles", 5, IN_MEMORY, NULL, "6-MMC3_alt.nes"},
};

static uint32_t roms_run, roms_passed;

static Machine *open_rom(const char *folder, const char *name, const char *model)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    Machine *machine = machine_open(path, model, &error);
    g_assert_no_error(error);
    machine_set_outputs(machine, 0);
    return machine;
}

/* ---- nes-test-roms ---- */

/* These two return whether there is a verdict yet. */
static bool read_memory_verdict(Machine *machine, GString *text, bool *passed)
{
    enum {
        RUNNING = 0x80,
        WANTS_RESET = 0x81
    };
    const uint8_t *ram = machine_memory(machine, MEMORY_CARTRIDGE_RAM).bytes;
    if (memcmp(ram + 1, "\xDE\xB0\x61", 3) != 0)
        return false;
    g_string_printf(text, "%.2000s", (const char *)ram + 4);
    if (ram[0] == WANTS_RESET) {
        run_frames(machine, 10);
        machine_reset(machine);
        run_frames(machine, 10);
    }
    *passed = ram[0] == 0;
    return ram[0] < RUNNING;
}

static bool read_screen_verdict(Machine *machine, GString *text, bool *passed)
{
    g_string_truncate(text, 0);
    for (uint32_t cell = 0; cell < 32 * 30; cell++) {
        const char letter = (char)machine_cell(machine, 0, cell % 32, cell / 32).tile;
        if (g_ascii_isgraph(letter))
            g_string_append_c(text, g_ascii_toupper(letter));
    }
    *passed = strstr(text->str, "PASSED") || g_str_equal(text->str, "$01");
    return *passed || strstr(text->str, "FAIL");
}

static void run_rom(const Suite *suite, const char *folder, const char *name)
{
    g_autoptr(Machine) machine = open_rom(folder, name, suite->model);
    g_autoptr(GString) text = g_string_new(NULL);
    bool passed = false;
    bool finished = false;
    for (uint32_t frame = 0; frame < MOST_FRAMES && !finished; frame += 10) {
        run_frames(machine, 10);
        finished = suite->verdict == IN_MEMORY ? read_memory_verdict(machine, text, &passed)
                                               : read_screen_verdict(machine, text, &passed);
    }
    roms_run++;
    roms_passed += passed;
    if (!passed) {
        g_test_message("%s: %s", name, text->str);
        g_test_fail();
    }
}

static void test_suite(const void *data)
{
    const Suite *suite = data;
    g_autofree char *collection = collection_find("nes-test-roms");
    if (!collection)
        return;
    g_autofree char *folder = g_build_filename(collection, suite->folder, NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(files);
    const uint32_t before = roms_run;
    for (const char *name; (name = g_dir_read_name(files));) {
        if (g_str_has_suffix(name, ".nes") && g_strcmp0(name, suite->left_out) != 0)
            run_rom(suite, folder, name);
    }
    g_assert_cmpuint(roms_run - before, ==, suite->roms);
}

/* ---- AccuracyCoin ---- */

enum {
    COIN_TESTS = 141,
    COIN_RUNNING = 0x35,
    COIN_RESULTS = 0x400, /* bit 0 for a pass, bit 1 for a failure, and then its code */
    COIN_RESULTS_END = 0x500,
};

static void test_accuracy_coin(void)
{
    g_autofree char *folder = collection_find("AccuracyCoin");
    if (!folder)
        return;
    g_autoptr(Machine) machine = open_rom(folder, "AccuracyCoin.nes", NULL);
    run_frames(machine, 120);
    machine_set_buttons(machine, 0, BUTTON_START);
    run_frames(machine, 2);
    machine_set_buttons(machine, 0, 0);
    for (uint32_t frame = 0; frame < 2 * MOST_FRAMES; frame += 60) {
        run_frames(machine, 60);
        if (!machine_peek(machine, COIN_RUNNING))
            break;
    }
    uint32_t passed = 0;
    for (uint32_t address = COIN_RESULTS; address < COIN_RESULTS_END; address++) {
        const uint8_t result = machine_peek(machine, address);
        passed += (result & 3) == 1;
        if (result & 2)
            g_test_message("the test whose result is at $%03X fails with code %u", address,
                           result >> 2);
    }
    g_test_message("AccuracyCoin: %u of %u", passed, COIN_TESTS);
    g_assert_cmpuint(passed, ==, COIN_TESTS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++) {
        g_autofree char *path = g_strconcat("/nes/nes-test-roms/", suites[i].folder, NULL);
        g_test_add_data_func(path, &suites[i], test_suite);
    }
    g_test_add_func("/nes/AccuracyCoin", test_accuracy_coin);
    const int status = g_test_run();
    if (roms_run)
        g_print("# nes-test-roms: %u of %u\n", roms_passed, roms_run);
    return status;
}
