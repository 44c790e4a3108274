/* The Appletini's memory, picture, input, sound and limits, from programs in a boot block. */
#include <string.h>

#include "app/play/listening.h"
#include "emulation/appletini/appletini.h"
#include "tests/support/boot_disk.h"
#include "tests/support/equivalence.h"
#include "tests/support/machines.h"

#define SWITCH(address) 0x8D, (uint8_t)(address), (address) >> 8
#define KEEP(address, zero_page) 0xAD, (uint8_t)(address), (address) >> 8, 0x85, zero_page
#define REST 0x80, 0xFE
#define SOUND(via, index, value) \
    SET((via) + 1, index), SET(via, 7), SET((via) + 1, value), SET(via, 6), SET(via, 4)
#define SOUND_ON(via) SET((via) + 2, 0xFF), SET((via) + 3, 0xFF), SET(via, 4)

static uint8_t auxiliary_byte(const Machine *machine, uint32_t bank, uint32_t address)
{
    return machine_memory(machine, MEMORY_AUXILIARY).bytes[bank * TINI_RAM_SIZE + address];
}

/* ---- Memory ---- */

static void test_banks(void)
{
    g_autoptr(Machine) machine = boot_disk_start(
        CODE(SET(0x4000, 1), SWITCH(TINI_WRITE_AUX), SET(0x4000, 2), SET(TINI_BANK, 3),
             SET(0x4000, 4), SET(0x01FF, 5), SET(TINI_BANK, 16 + 2), SET(0xBFFF, 6),
             KEEP(0x4000, 0), KEEP(TINI_WRITES_AUX, 1), REST));
    run_frames(machine, 1);
    g_assert_cmpuint(auxiliary_byte(machine, 0, 0x4000), ==, 2);
    g_assert_cmpuint(auxiliary_byte(machine, 3, 0x4000), ==, 4);
    g_assert_cmpuint(auxiliary_byte(machine, 2, 0xBFFF), ==, 6);
    g_assert_cmpuint(machine_peek(machine, 0x01FF), ==, 5);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 1);
    g_assert_cmpuint(machine_peek(machine, 1), ==, 0x80);
    MachineWindow writes;
    g_assert_true(machine_window(machine, 2, &writes));
    g_assert_cmpuint(writes.bank, ==, 2);
}

static void test_instructions_follow_the_read_switch(void)
{
    g_autoptr(Machine) machine = boot_disk_start(CODE(SWITCH(TINI_READ_AUX), SET(0, 1), REST));
    machine_patch(machine, (Place){MEMORY_AUXILIARY, BOOT_CODE_START + 3}, CODE(SET(0, 2), REST));
    run_frames(machine, 1);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 2);
}

/* ---- The picture ---- */

static void test_line_modes(void)
{
    g_autoptr(Machine) machine = boot_disk_start(CODE(SET(TINI_VIDEO_MODE, 0xC1), REST));
    machine_patch(machine, (Place){MEMORY_AUXILIARY, TINI_LINE_CONTROLS},
                  CODE(0x00, 0x0F, 0x20, 0x80));
    for (uint32_t y = 0; y < 4; y++)
        machine_patch(machine, (Place){MEMORY_AUXILIARY, TINI_PIXELS + y * 160}, CODE(0x10, 0x02));
    machine_set_colour(machine, 0, 1, 0xF00);
    machine_set_colour(machine, 0, 2, 0x0F0);
    machine_set_colour(machine, 0, 13, 0x00E);
    machine_set_colour(machine, 15, 1, 0xFFF);
    run_frames(machine, 1);
    static const uint32_t expected[4][4] = {
        {0xF00000, 0, 0, 0x00F000},
        {0xF0F0F0, 0, 0, 0},
        {0xF00000, 0xF00000, 0xF00000, 0x00F000},
        {0x000070, 0, 0, 0},
    };
    for (uint32_t i = 0; i < 16; i++)
        g_assert_cmphex(machine_picture(machine)[i / 4 * TINI_WIDTH + i % 4], ==,
                        0xFF000000 | expected[i / 4][i % 4]);
    g_assert_cmpuint(machine_pixel(machine, 2, 2).colour, ==, 1);
    g_assert_cmpuint(machine_pixel(machine, 0, 1).palette, ==, 15);
}

/* It waits for the top of the picture and then for 50 lines, and changes the backdrop. */
static void test_change_in_mid_frame(void)
{
    enum {
        WAIT = 50 * TINI_LINE_CYCLES + 10
    };
    g_autoptr(Machine) machine =
        boot_disk_start(CODE(SET(TINI_VIDEO_MODE, 0xC1), SWITCH(TINI_WRITE_AUX), 0x2C, 0x19, 0xC0,
                             0x10, 0xFB, SET(0xC408, (uint8_t)WAIT), SET(0xC409, WAIT >> 8), 0xAD,
                             0x0D, 0xC4, 0xF0, 0xFB, SET(TINI_PALETTES, 0x0F), REST));
    run_frames(machine, 1);
    g_assert_cmphex(machine_picture(machine)[49 * TINI_WIDTH], ==, 0xFF000000);
    g_assert_cmphex(machine_picture(machine)[50 * TINI_WIDTH], ==, 0xFF0000F0);
}

/* ---- Input ---- */

static void test_keyboard(void)
{
    /* Counts each new key in $00, and keeps it in $01. */
    g_autoptr(Machine) machine = boot_disk_start(
        CODE(0xAD, 0x00, 0xC0, 0x10, 0xFB, 0x85, 1, 0xE6, 0, SWITCH(TINI_KEY_STROBE), 0x80, 0xF2));
    machine_set_key(machine, 'w');
    run_frames(machine, 30);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 1);
    g_assert_cmphex(machine_peek(machine, 1), ==, 'w' | 0x80);
    g_assert_cmphex(machine_peek(machine, TINI_KEY_STROBE), ==, 'w' | 0x80);
    run_frames(machine, 20);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 4);
    machine_set_key(machine, 0);
    run_frames(machine, 20);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 4);
    g_assert_cmphex(machine_peek(machine, TINI_KEY_STROBE), ==, 'w');
}

/* ---- The Mockingboard ---- */

static void test_timer_interrupts(void)
{
    enum {
        LATCH = 10205 - 2,
        HANDLER = BOOT_CODE_START + 2
    };
    g_autoptr(Machine) machine = boot_disk_start(
        CODE(0x80, 6, 0xE6, 0, 0x2C, 0x84, 0xC4, 0x40, SET(0x03FE, (uint8_t)HANDLER),
             SET(0x03FF, HANDLER >> 8), SET(0xC48B, 0x40), SET(0xC484, (uint8_t)LATCH),
             SET(0xC485, LATCH >> 8), SET(0xC48E, 0xC0), 0x58, REST));
    const uint64_t end = machine_info(machine)->clock_rate * 2.005;
    while (machine_position(machine).clock < end)
        machine_run_until(machine, end);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 200);
}

static int16_t loudest(MachineSound sound, uint32_t side)
{
    int16_t most = 0;
    for (uint32_t i = 0; i < sound.count; i++)
        most = MAX(most, sound.samples[2 * i + side]);
    return most;
}

static void test_tone(void)
{
    g_autoptr(Machine) machine =
        boot_disk_start(CODE(SOUND_ON(0xC480), SOUND(0xC480, 2, 145), SOUND(0xC480, 7, 0x3D),
                             SOUND(0xC480, 9, 15), REST));
    run_frames(machine, 20);
    g_assert_cmpfloat_with_epsilon(sound_pitch(machine_sound(machine)), 440, 4);
    g_assert_cmpint(loudest(machine_sound(machine), 0), ==, 0);
    g_assert_cmpint(loudest(machine_sound(machine), 1), >, 3000);
    MachineChannel channel;
    g_assert_true(machine_channel(machine, 4, &channel) && channel.playing && channel.right);
    g_assert_cmpfloat_with_epsilon(channel.frequency, 439.9, 0.1);
    machine_set_muted(machine, 1 << 4);
    run_frames(machine, 30);
    g_assert_true(sound_is_silent(machine_sound(machine)));
}

/* The volume in the middle of steps 0, 15, 16 and 31, as the data sheet draws each shape. */
static void test_envelopes(void)
{
    static const uint8_t volumes[][4] = {
        [0] = {15, 0, 0, 0},   [4] = {0, 15, 0, 0},    [8] = {15, 0, 15, 0},
        [9] = {15, 0, 0, 0},   [10] = {15, 0, 0, 15},  [11] = {15, 0, 15, 15},
        [12] = {0, 15, 0, 15}, [13] = {0, 15, 15, 15}, [14] = {0, 15, 15, 0},
        [15] = {0, 15, 0, 0},
    };
    static const uint8_t steps[] = {0, 15, 16, 31};
    for (uint8_t shape = 0; shape < 16; shape += shape < 8 ? 4 : 1) {
        g_autoptr(Machine) machine =
            boot_disk_start(CODE(SOUND_ON(0xC400), SOUND(0xC400, 8, 0x10), SOUND(0xC400, 11, 20),
                                 SOUND(0xC400, 13, shape), REST));
        const uint64_t start = machine_position(machine).clock;
        for (uint32_t i = 0; i < G_N_ELEMENTS(steps); i++) {
            MachineChannel channel;
            machine_run_until(machine, start + (steps[i] * 2 + 1) * 8 * 20 * TINI_BUS_CLOCKS);
            machine_channel(machine, 0, &channel);
            g_assert_cmpuint(channel.volume, ==, volumes[shape][i]);
        }
    }
}

/* ---- The edge of the profile ---- */

static void assert_fails(const char *pattern, uint32_t offset, const uint8_t *code, size_t size)
{
    g_autoptr(Machine) machine = boot_disk_start(code, size);
    run_frames(machine, 2);
    g_autofree char *failure = machine_failure(machine);
    if (!failure || !g_pattern_match_simple(pattern, failure))
        g_test_fail_printf("“%s” does not match “%s”", failure, pattern);
    g_assert_cmphex(machine_position(machine).pc, ==, BOOT_CODE_START + offset);
    g_assert_cmpuint(machine_position(machine).frame, ==, 2);
    machine_reset(machine);
    g_assert_null(machine_failure(machine));
}

static void test_failures(void)
{
    assert_fails("*jumped to $FDED (Apple’s ROM)*", 1, CODE(0xEA, 0x20, 0xED, 0xFD));
    assert_fails("*used $FBB3 (Apple’s ROM)*", 0, CODE(KEEP(0xFBB3, 0)));
    assert_fails("*$C050*hi-res*", 0, CODE(SWITCH(0xC050)));
    assert_fails("*$C083*language card*", 0, CODE(KEEP(0xC083, 0)));
    assert_fails("*$C030*speaker*", 0, CODE(KEEP(0xC030, 0)));
    assert_fails("*$C600*slot*", 0, CODE(0x4C, 0x00, 0xC6));
    assert_fails("*BRK*", 2, CODE(0xEA, 0xEA, 0x00));
    assert_fails("*STP*", 0, CODE(0xDB));
    assert_fails("*no handler*", 11, CODE(SET(0xC40E, 0xC0), SET(0xC405, 1), 0x58, REST));
}

static void assert_refused(const char *pattern, const uint8_t *image, size_t size)
{
    g_autoptr(GBytes) disk = g_bytes_new(image, size);
    g_autoptr(GError) error = NULL;
    g_assert_null(machine_new(disk, NULL, &error));
    if (!g_pattern_match_simple(pattern, error->message))
        g_test_fail_printf("“%s” does not match “%s”", error->message, pattern);
}

static void test_foreign_disks(void)
{
    g_autofree uint8_t *image = g_malloc0(DISK_SIZE + 1);
    uint8_t *entries = image + 2 * DISK_BLOCK_SIZE + 4;
    assert_refused("*140 KB*", image, 143360);
    memcpy(entries, CODE(0xF1, 'V'));
    memcpy(entries + 0x1F, CODE(0x27, 0x0D));
    assert_refused("*no boot block*", image, DISK_SIZE);
    assert_refused("*cut off*5000 of 819200*", image, 5000);
    assert_refused("*too large*", image, DISK_SIZE + 1);
    memcpy(image, CODE(1, 0x38));
    memcpy(entries + 0x27, CODE(0x26, 'P', 'R', 'O', 'D', 'O', 'S'));
    assert_refused("*starts ProDOS*", image, DISK_SIZE);
    memcpy(image, CODE('2', 'I', 'M', 'G'));
    assert_refused("*.2mg*", image, DISK_SIZE);
}

/* ---- Shortcuts ---- */

static bool add_idle_time(void *total, const ProbeEvent *event)
{
    *(uint64_t *)total += event->length;
    return false;
}

static void test_waiting_is_idle(void)
{
    g_autoptr(Machine) machine = boot_disk_start(
        CODE(0x2C, 0x19, 0xC0, 0x10, 0xFB, 0x2C, 0x19, 0xC0, 0x30, 0xFB, 0xE6, 0, 0x80, 0xF2));
    uint64_t idle = 0;
    g_autofree Probe *probe = g_new0(Probe, 1);
    probe->report = add_idle_time;
    probe->listener = &idle;
    probe->kinds = PROBE_BIT(PROBE_IDLE);
    machine_set_probe(machine, probe);
    run_frames(machine, 10);
    g_assert_cmpuint(machine_peek(machine, 0), ==, 9);
    g_assert_cmpfloat_with_epsilon((double)idle / machine_position(machine).clock, 0.99, 0.01);
}

static void test_shortcuts_are_invisible(void)
{
    for (uint32_t seed = 1; seed <= (g_test_thorough() ? 200 : 4); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GByteArray) code = boot_disk_random_code(random);
        g_autoptr(GBytes) disk = boot_disk_new(code->data, code->len);
        assert_runs_alike(disk, NULL, 4, seed);
        g_autoptr(Machine) machine = machine_new(disk, NULL, NULL);
        run_frames(machine, 4);
        g_assert_null(machine_failure(machine));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/appletini/banks", test_banks);
    g_test_add_func("/appletini/read-switch", test_instructions_follow_the_read_switch);
    g_test_add_func("/appletini/line-modes", test_line_modes);
    g_test_add_func("/appletini/mid-frame", test_change_in_mid_frame);
    g_test_add_func("/appletini/keyboard", test_keyboard);
    g_test_add_func("/appletini/timer", test_timer_interrupts);
    g_test_add_func("/appletini/tone", test_tone);
    g_test_add_func("/appletini/envelopes", test_envelopes);
    g_test_add_func("/appletini/failures", test_failures);
    g_test_add_func("/appletini/foreign-disks", test_foreign_disks);
    g_test_add_func("/appletini/idle", test_waiting_is_idle);
    g_test_add_func("/appletini/shortcuts", test_shortcuts_are_invisible);
    return g_test_run();
}
