/* Runs outside test ROMs: rmstdope/snes-test-roms and PeterLemon/SNES, from the folder that
 * CARTWRIGHT_TEST_ROMS names. Some give a verdict, and the rest must look as they do in bsnes. */
#include <string.h>

#include "tests/support/collection.h"
#include "tests/support/peer.h"

enum {
    MOST_FRAMES = 3000,
    /* The two round a dimmed colour differently. A step of a 5-bit colour is 8. */
    TOLERANCE = 3,
};

static Machine *open_rom(const char *path)
{
    g_autoptr(GError) error = NULL;
    Machine *machine = machine_open(path, NULL, &error);
    g_assert_no_error(error);
    return machine;
}

/* ---- Verdicts ---- */

static char *read_screen(const Machine *machine)
{
    GString *text = g_string_new(NULL);
    for (uint32_t cell = 0; cell < 32 * 28; cell++) {
        const char letter = (char)machine_cell(machine, 0, cell % 32, cell / 32).tile;
        if (g_ascii_isgraph(letter))
            g_string_append_c(text, letter);
    }
    return g_string_free(text, false);
}

static void test_cpu(void)
{
    g_autofree char *folder = collection_find("snes-test-roms/gilyon");
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, "cputest.sfc", NULL);
    g_autoptr(Machine) machine = open_rom(path);
    for (uint32_t frame = 0; frame < 300; frame++)
        machine_run_frame(machine);
    g_autofree char *text = read_screen(machine);
    g_test_message("%s", text);
    g_assert_nonnull(strstr(text, "Success"));
}

/* These end on a blue screen if they pass, and a red one if they fail. */
static const char *const timing_roms[] = {
    "KungFuFurby-test-ROMs/demo_irqtest.smc",
    "KungFuFurby-test-ROMs/demo_nmitest.smc",
    "KungFuFurby-test-ROMs/irq.smc",
    "KungFuFurby-test-ROMs/nmi.smc",
    "KungFuFurby-test-ROMs/test_hdma.smc",
    "KungFuFurby-test-ROMs/test_hdmasync.smc",
    "KungFuFurby-test-ROMs/test_hdmatiming.smc",
    "KungFuFurby-test-ROMs/test_irq.smc",
    "KungFuFurby-test-ROMs/test_irq4200.smc",
    "KungFuFurby-test-ROMs/test_irq4209.smc",
    "KungFuFurby-test-ROMs/test_irqb.smc",
    "KungFuFurby-test-ROMs/test_nmi.smc",
    "jonasquinn-test-roms/test_dmavalid_v01/test_dmavalid.smc",
    "jonasquinn-test-roms/test_hdmadisable/test_hdmadisable.smc",
    "jonasquinn-test-roms/test_mdrhdma2/test_mdrhdma.sfc",
};

static void test_timing(const void *name)
{
    const uint32_t blue = 0xFF0000FF, red = 0xFFFF0000;
    g_autofree char *folder = collection_find("snes-test-roms");
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(Machine) machine = open_rom(path);
    const uint32_t *pixel = machine_picture(machine) + (size_t)100 * machine_info(machine)->width;
    for (uint32_t frame = 0; frame < MOST_FRAMES && *pixel != blue && *pixel != red; frame++)
        machine_run_frame(machine);
    g_assert_cmphex(*pixel, ==, blue);
}

/* It switches HDMA on two clocks later in each try, and each try that is in time draws a red line.
 * A console is reported to show four in a group, and now and then a fifth. */
static void test_hdma_latch(void)
{
    const uint32_t red = 0xFFFF0000, groups = 8, frames = 4;
    g_autofree char *folder = collection_find("snes-test-roms/undisbeliever-inidisp");
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, "hdmaen_latch_test_2.sfc", NULL);
    g_autoptr(Machine) machine = open_rom(path);
    const MachineInfo *info = machine_info(machine);
    uint32_t lines = 0;
    for (uint32_t frame = 0; frame < 2 * frames; frame++) {
        machine_run_frame(machine);
        for (size_t y = 0; frame >= frames && y < info->height; y++)
            lines += machine_picture(machine)[y * info->width] == red;
    }
    g_assert_cmpuint(lines, >, 4 * groups * frames);
    g_assert_cmpuint(lines, <, 5 * groups * frames);
}

/* ---- Pictures ---- */

typedef struct Gallery {
    const char *folder;
    uint32_t roms, frames;
} Gallery;

static const Gallery galleries[] = {
    {"SNES/CPUTest/CPU", 23, 120},
    {"SNES/BANK", 5, 30},
    {"SNES/PPU", 47, 60},
    {"snes-test-roms/Sour/SnesTests/dma_irq_test", 1, 30},
    {"snes-test-roms/Sour/SnesTests/op_timing_test", 1, 60},
    {"snes-test-roms/jonasquinn-test-roms/muldiv_tests", 4, 60},
    {"snes-test-roms/jonasquinn-test-roms/snestest_082506", 9, 60},
    {"snes-test-roms/neser-colormath-tests", 11, 30},
    {"snes-test-roms/neser-obj-tests", 14, 30},
    {"snes-test-roms/undisbeliever-ppu-bg", 18, 30},
    {"snes-test-roms/undisbeliever-ppu-obj", 1, 30},
    {"snes-test-roms/undisbeliever-ppu-window", 5, 60},
};

static bool looks_alike(const Machine *machine, const Peer *peer)
{
    uint32_t width = 0, height = 0, peer_width = 0, peer_height = 0;
    g_autofree uint32_t *ours = machine_full_picture(machine, &width, &height);
    g_autofree uint32_t *theirs = peer_picture(peer, &peer_width, &peer_height);
    bool alike = width == peer_width && height == peer_height;
    for (size_t i = 0; alike && i < (size_t)width * height; i++) {
        for (uint32_t shift = 0; shift < 24; shift += 8)
            alike &= abs((uint8_t)(ours[i] >> shift) - (uint8_t)(theirs[i] >> shift)) <= TOLERANCE;
    }
    return alike;
}

/* Half-way, and at the end. */
static void compare_rom(const char *path, uint32_t frames)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = open_rom(path);
    g_autoptr(Peer) peer = peer_open(peer_for_console("snes"), path, NULL, &error);
    g_assert_no_error(error);
    for (uint32_t frame = 1; frame <= 2 * frames; frame++) {
        machine_run_frame(machine);
        peer_run_frame(peer, 0);
        if (frame % frames == 0 && !looks_alike(machine, peer)) {
            g_test_message("%s differs in frame %u", path, frame);
            g_test_fail();
        }
    }
}

static void test_gallery(const void *data)
{
    const Gallery *gallery = data;
    char *top = collection_find(gallery->folder);
    if (!top)
        return;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, top);
    uint32_t roms = 0;
    for (uint32_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));)
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
        if (g_str_has_suffix(path, ".sfc") || g_str_has_suffix(path, ".smc")) {
            compare_rom(path, gallery->frames);
            roms++;
        }
    }
    g_assert_cmpuint(roms, ==, gallery->roms);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/snes/cputest", test_cpu);
    g_test_add_func("/snes/hdma-latch", test_hdma_latch);
    for (size_t i = 0; i < G_N_ELEMENTS(timing_roms); i++) {
        g_autofree char *path = g_strconcat("/snes/timing/", timing_roms[i], NULL);
        g_test_add_data_func(path, timing_roms[i], test_timing);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(galleries); i++) {
        g_autofree char *path = g_strconcat("/snes/pictures/", galleries[i].folder, NULL);
        g_test_add_data_func(path, &galleries[i], test_gallery);
    }
    return g_test_run();
}
