/* Save states, and saved games. */
#include <string.h>

#include "app/play/save_file.h"
#include "emulation/debug/history.h"
#include "emulation/debug/history/playback.h"
#include "emulation/debug/history/state_file.h"
#include "tests/fuzz/fuzz.h"

enum {
    DIGEST_AT = 24,
    BODY_AT = DIGEST_AT + 64,
    PLAY_MICROSECONDS = 20000,
};

static void gather_state(const FuzzTarget *target, GPtrArray *seeds)
{
    g_autoptr(Session) session = session_open(fuzz_subject(target), NULL, NULL);
    const History *history = session_hold(session, &history_observer);
    Machine *machine = session_machine(session);
    /* Edits come early, since a state is played for only a moment. */
    for (MemoryKind kind = MEMORY_ROM; kind < MEMORY_KINDS; kind++) {
        machine_set_buttons(machine, 0, 1U << kind);
        machine_patch(machine, (Place){kind, 0x30}, (const uint8_t[]){1, 2, 3}, 3);
        machine_set_colour(machine, 0, 1, kind);
        session_step(session, STEP_SCANLINE);
    }
    machine_set_key(machine, 'k');
    machine_set_register(machine, 0, 1);
    session_step(session, STEP_FRAME);
    session_reset(session);
    g_autoptr(Movie) movie = history_movie(history);
    const char *path = scratch_path(fuzz_scratch(), target->file);
    g_assert_true(state_file_save(movie, path, NULL));
    g_ptr_array_add(seeds, fuzz_read(path));
}

/* The digest is put right, or it would stop every changed file at the door. */
static void feed_state(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autofree uint8_t *file = g_memdup2(input, size);
    if (size >= BODY_AT) {
        g_autofree char *digest =
            g_compute_checksum_for_data(G_CHECKSUM_SHA256, input + BODY_AT, size - BODY_AT);
        memcpy(file + DIGEST_AT, digest, BODY_AT - DIGEST_AT);
    }
    g_autoptr(Session) session = session_open(fuzz_subject(target), NULL, NULL);
    Movie *movie = state_file_load(fuzz_write(target, file, size), session_machine(session), NULL);
    if (!movie)
        return;
    g_autoptr(Playback) playback = playback_new(session, movie);
    playback_run(playback, g_get_monotonic_time() + PLAY_MICROSECONDS);
}

static void gather_battery(const FuzzTarget *target, GPtrArray *seeds)
{
    g_autoptr(Machine) machine = machine_open(fuzz_subject(target), NULL, NULL);
    GBytes *blank = machine_save_battery(machine, 0);
    g_assert_nonnull(blank);
    g_ptr_array_add(seeds, blank);
}

/* The start of the library's log, as it lies on a larger chip than the game's. */
static void gather_log(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    static const char file[] = "\x53\0\1\0\x14\0\0\0\0\x80\x2F\0\4\0\0\0\xD0\0\1\0";
    g_ptr_array_add(seeds, g_bytes_new_static(file, sizeof file - 1));
}

static void feed_battery(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = machine_open(fuzz_subject(target), NULL, NULL);
    const bool loaded = save_file_load(machine, fuzz_write(target, input, size), 1, &error);
    g_assert_true(loaded == !error);
    machine_run_frame(machine);
}

const FuzzTarget state_targets[] = {
    {"gb-state", "gb", "game.state", gather_state, feed_state, 60},
    {"nes-state", "nes", "game.state", gather_state, feed_state, 60},
    {"snes-state", "snes", "game.state", gather_state, feed_state, 5},
    {"ngpc-state", "ngpc", "game.state", gather_state, feed_state, 5},
    {"appletini-state", "appletini", "game.state", gather_state, feed_state, 5},
    {"gb-battery", "gb", "game.sav", gather_battery, feed_battery, 100},
    {"nes-battery", "nes", "game.sav", gather_battery, feed_battery, 100},
    {"ngpc-battery", "ngpc", "game.sav", gather_log, feed_battery, 5},
    {"snes-battery", "snes", "game.sav", gather_battery, feed_battery, 5},
    {0},
};
