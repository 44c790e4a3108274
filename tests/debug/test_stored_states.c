/* Save states of version 1, which every release must open. Each is of a ROM that no compiler can
 * change, which counts the frames in which A is held. Neither states nor ROMs are ever updated. */
#include <string.h>

#include "emulation/debug/history/state_file.h"
#include "tests/debug/traveller.h"

#define AT(offset, bytes) \
    { \
        offset, bytes, sizeof(bytes) - 1 \
    }

typedef struct Run {
    uint32_t offset;
    const char *bytes;
    size_t size;
} Run;

/* Every state has nine polls with A held, a poke of 7 to the byte after the count, and a colour. */
typedef struct Stored {
    const char *console;
    uint32_t rom_size;
    Run rom[4]; /* the rest is zeros */
    uint32_t count_address;
    uint32_t resets;
    uint32_t battery_size; /* at power-on; its last byte is $5A */
    uint8_t key;           /* left in the keyboard's latch */
} Stored;

// clang-format off
static const Stored stored_states[] = {
    {"nes", 0x4010, {
        AT(0, "NES\x1A\x01"),
        AT(0x10, "\xA2\x01\xA0\x00\x84\x00" /* ldx #1; ldy #0; sty $00 */
                 "\x2C\x02\x20\x10\xFB"     /* wait: bit $2002; bpl wait */
                 "\x8E\x16\x40\x8C\x16\x40" /* stx $4016; sty $4016 */
                 "\xAD\x16\x40\x4A\x90\xEF" /* lda $4016; lsr; bcc wait */
                 "\xE6\x00\xB0\xEB"),       /* inc $00; bcs wait */
        AT(0x400D, "\xC0")},
     .count_address = 0},
    {"gb", 0x8000, {
        AT(0x100, "\x00\xC3\x50\x01"),
        AT(0x143, "\x80\x00\x00\x00\x03\x00\x02"),
        AT(0x150, "\x21\x00\xC0\x36\x00"         /* ld hl, $C000; ld (hl), 0 */
                  "\xF0\x44\xFE\x90\x20\xFA"     /* wait: until LY is 144 */
                  "\x3E\x10\xE0\x00\xF0\x00\x1F" /* A's bit to the carry */
                  "\x38\x01\x34"                 /* if it is clear, inc (hl) */
                  "\xF0\x44\xFE\x90\x28\xFA"     /* while LY is 144 */
                  "\x18\xE8")},                  /* jr wait */
     .count_address = 0xC000, .resets = 1, .battery_size = 0x2000},
    {"snes", 0x8000, {
        AT(0, "\x78\x64\x00\xA9\x01\x8D\x00\x42" /* sei; stz $00; have the pad read */
              "\xAD\x12\x42\x10\xFB"             /* wait: until VBlank */
              "\xAD\x12\x42\x30\xFB"             /* while VBlank */
              "\xAD\x18\x42\x10\xF1"             /* lda $4218; bpl wait */
              "\xE6\x00\x80\xED"),               /* inc $00; bra wait */
        AT(0x7FC0, "COUNTER              \x20\x02\x05\x01\x01\x00\x00\xFF\xFF"),
        AT(0x7FFD, "\x80")},
     .count_address = 0, .resets = 1, .battery_size = 0x800},
    {"ngpc", 0x100, {
        AT(0, " LICENSED BY SNK CORPORATION\x40\x00\x20\x00\x00\x00\x00\x10"),
        AT(0x40, "\xF1\x00\x40\x00\x00"         /* ld ($4000), 0 */
                 "\x08\x6F\x4E"                 /* wait: feed the watchdog */
                 "\xC1\x09\x80\x3F\x64\x6E\xF6" /* until line 100 */
                 "\xF0\xB0\xCC\x66\x04"         /* if A is held, */
                 "\xC1\x00\x40\x61"             /* inc 1, ($4000) */
                 "\xC1\x09\x80\x3F\x64\x66\xF9" /* while line 100 */
                 "\x68\xE4")},                  /* jr wait */
     .count_address = 0x4000, .resets = 1, .battery_size = 0x110},
    {"appletini", 800 << 10, {
        AT(0, "\x01\x64\x00"          /* one block; stz $00 */
              "\x2C\x19\xC0\x10\xFB"  /* wait: until VBlank ends */
              "\x2C\x19\xC0\x30\xFB"  /* until it begins */
              "\x2C\x61\xC0\x10\xF1"  /* bit $C061; bpl wait */
              "\xE6\x00\x80\xED")},   /* inc $00; bra wait */
     .count_address = 0, .resets = 1, .key = 'k'},
};
// clang-format on

static Session *open_counter(const Stored *stored)
{
    uint8_t *image = g_malloc0(stored->rom_size);
    for (const Run *run = stored->rom; run->bytes; run++)
        memcpy(image + run->offset, run->bytes, run->size);
    g_autoptr(GBytes) rom = g_bytes_new_take(image, stored->rom_size);
    g_autoptr(GError) error = NULL;
    Machine *machine = machine_new(rom, NULL, &error);
    g_assert_no_error(error);
    return session_new(machine, NULL);
}

static Movie *load(const Stored *stored, const Machine *machine)
{
    g_autofree char *name = g_strconcat(stored->console, ".state", NULL);
    g_autoptr(GError) error = NULL;
    Movie *movie = state_file_load(g_test_get_filename(G_TEST_DIST, "debug/version-1", name, NULL),
                                   machine, &error);
    g_assert_no_error(error);
    uint32_t resets = 0;
    for (uint32_t i = 0; i < movie->inputs->len; i++)
        resets += movie_input(movie, i)->what.kind == INPUT_RESET;
    g_assert_cmpuint(resets, ==, stored->resets);
    return movie;
}

static void assert_whole(const Stored *stored, const Machine *machine)
{
    MachinePalette palette;
    machine_palette(machine, 0, &palette);
    g_assert_cmpuint(machine_peek(machine, stored->count_address), ==, 9);
    g_assert_cmpuint(machine_peek(machine, stored->count_address + 1), ==, 7);
    g_assert_cmpuint(palette.raw[1], ==, 0x21);
    if (stored->key)
        g_assert_cmpuint(machine_peek(machine, 0xC000), ==, 0x80 | stored->key);
    if (stored->battery_size) {
        g_autoptr(GBytes) battery = machine_save_battery(machine, 0);
        g_assert_cmpuint(g_bytes_get_size(battery), ==, stored->battery_size);
        const uint8_t *bytes = g_bytes_get_data(battery, NULL);
        g_assert_cmphex(bytes[stored->battery_size - 1], ==, 0x5A);
    }
}

static void test_stored_state(const void *stored)
{
    /* The second time stands for an emulator whose timing has changed. */
    for (uint32_t stretch = 1; stretch <= 2; stretch++) {
        g_autoptr(Session) session = open_counter(stored);
        Movie *movie = load(stored, session_machine(session));
        for (uint32_t i = 0; i < movie->inputs->len; i++)
            movie_input(movie, i)->when.clock *= stretch;
        movie->end.clock *= stretch;
        g_assert_cmpint(traveller_play_back(session, movie), !=, PLAYBACK_LOST);
        assert_whole(stored, session_machine(session));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(stored_states); i++) {
        g_autofree char *path = g_strconcat("/stored-states/", stored_states[i].console, NULL);
        g_test_add_data_func(path, &stored_states[i], test_stored_state);
    }
    return g_test_run();
}
