/* The player in real time, with real PortAudio. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <sys/stat.h>

#include "app/assets/sound/driver_data.h"
#include "app/play/listening.h"
#include "app/ui/play/battery.h"
#include "app/ui/play/player.h"
#include "app/ui/sound/preview.h"
#include "tests/window/beacon.h"
#include "tests/window/sandbox.h"

static Scratch *home;

static CwPlayer *play(const char *rom_path, Session **session)
{
    g_autoptr(Session) opened = session_open(rom_path, NULL, NULL);
    g_autofree char *battery_path = battery_path_for_rom(rom_path);
    CwPlayer *player = cw_player_new();
    cw_player_start(player, opened, battery_path);
    *session = opened;
    return player;
}

/* A busy machine can spoil any one second, so callers wait for a good one. */
static bool plays_at(Session *session, double least, double most)
{
    const uint64_t first = beacon_position(session).frame;
    g_test_timer_start();
    g_usleep(G_USEC_PER_SEC);
    const double rate = (double)(beacon_position(session).frame - first) / g_test_timer_elapsed();
    return rate > least && rate < most;
}

/* ---- Sound ---- */

enum {
    RECORDING = 3 * MACHINE_SAMPLE_RATE,
    SETTLING = MACHINE_SAMPLE_RATE,
    BLOCK = 256,
};

/* A sound card made of a small pipe, emptied at the card's own rate. */
typedef struct Card {
    int pipe;
    double rate;
    int16_t pairs[RECORDING][2];
    atomic_bool full, unplugged;
    atomic_uint heard; /* pairs */
} Card;

static void *run_card(void *data)
{
    Card *card = data;
    int16_t spare[BLOCK][2];
    int64_t start = 0;
    for (size_t got = 0; !card->unplugged;) {
        card->full = got >= sizeof card->pairs;
        const size_t wanted =
            card->full ? sizeof spare : MIN(sizeof spare, sizeof card->pairs - got);
        const ssize_t size =
            read(card->pipe, card->full ? (char *)spare : (char *)card->pairs + got, wanted);
        got += MAX(size, 0);
        card->heard = got / sizeof spare[0];
        const int64_t now = g_get_monotonic_time();
        start = got > 0 && start ? start : now;
        const double due = (double)got / sizeof spare[0] / card->rate * G_USEC_PER_SEC;
        g_usleep((gulong)MAX(due - (double)(now - start), size > 0 ? 0 : 1000));
    }
    return NULL;
}

static Card *plug_in_card(double rate)
{
    const char *path = scratch_path(home, "card");
    g_assert_cmpint(mkfifo(path, 0600), ==, 0);
    sandbox_set_sound_card(home, "card");
    Card *card = g_new0(Card, 1);
    card->rate = rate;
    card->pipe = g_open(path, O_RDWR | O_NONBLOCK, 0);
    fcntl(card->pipe, F_SETPIPE_SZ, 4096);
    return card;
}

static void unplug_card(Card *card, GThread *thread)
{
    card->unplugged = true;
    g_thread_join(thread);
    g_close(card->pipe, NULL);
    g_unlink(scratch_path(home, "card"));
    sandbox_set_sound_card(home, NULL);
}

/* Any crackle makes a wave of the wrong length, as measured between rising edges. */
static uint32_t count_broken_waves(const Card *card)
{
    const int period = MACHINE_SAMPLE_RATE / BEACON_HERTZ;
    uint32_t broken = 0;
    for (int i = SETTLING, last_edge = 0; i < RECORDING; i++) {
        if (card->pairs[i - 1][0] >= 0 || card->pairs[i][0] < 0)
            continue;
        broken += last_edge && ABS(i - last_edge - period) > 2;
        last_edge = i;
    }
    return broken;
}

/* The main loop never runs here, as in a window that has stalled; and the card's clock is 1.5 %
 * fast, which would empty the queue if the game did not follow it. */
static bool sounds_clean(void)
{
    g_autofree Card *card = plug_in_card(MACHINE_SAMPLE_RATE * 1.015);
    GThread *thread = g_thread_new("card", run_card, card);
    Session *session = NULL;
    CwPlayer *player = play(beacon_write(home, "sound.nes"), &session);
    for (int tenths = 0; !card->full; tenths++) {
        g_assert_cmpint(tenths, <, 600);
        g_usleep(G_USEC_PER_SEC / 10);
    }
    g_object_unref(player);
    unplug_card(card, thread);

    const uint32_t broken_waves = count_broken_waves(card);
    const double pitch = sound_pitch((MachineSound){card->pairs[RECORDING - SETTLING], SETTLING});
    g_test_message("%.2f Hz, %u broken waves", pitch, broken_waves);
    return ABS(pitch - 440.4) < 1 && broken_waves <= 4;
}

/* A busy machine may starve the card in one recording; a fault spoils them all. */
static void test_sound(void)
{
    sandbox_await(sounds_clean());
}

static void play_note(CwPreview *preview)
{
    static const char text[] = "version 1\nA4 12 40";
    g_autoptr(GBytes) file = g_bytes_new_static(text, sizeof text - 1);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autoptr(Effect) effect = effect_parse(file, NULL);
    driver_data_for_effect(effect, bytes);
    cw_preview_play(preview, (PreviewSound){SOUND_EFFECT, bytes, 0, preview});
    sandbox_await(cw_preview_frame(preview, preview) < 0);
}

static void test_preview(void)
{
    adw_init();
    g_autoptr(CwPlayer) player = cw_player_new();
    GtkWidget *menu = g_object_ref_sink(g_object_new(CW_TYPE_MACHINE_MENU, NULL));
    cw_preview_attach(menu, player, CW_MACHINE_MENU(menu));
    g_autofree Card *card = plug_in_card(MACHINE_SAMPLE_RATE);
    cw_preview_play(cw_preview_find(menu), (PreviewSound){.owner = menu});
    sandbox_await(cw_preview_frame(cw_preview_find(menu), menu) < 0);
    GThread *thread = g_thread_new("card", run_card, card);
    sandbox_await(card->heard > MACHINE_SAMPLE_RATE / 10);
    const uint32_t asked = card->heard;
    play_note(cw_preview_find(menu));
    g_object_unref(menu);
    unplug_card(card, thread);

    uint32_t first = 0;
    while (first < RECORDING - SETTLING && ABS(card->pairs[first][0]) < 500)
        first++;
    g_test_message("heard after %u ms", (first - asked) * 1000 / MACHINE_SAMPLE_RATE);
    g_assert_cmpfloat_with_epsilon(sound_pitch((MachineSound){card->pairs[first], SETTLING / 20}),
                                   440, 5);
}

static void test_no_device(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, 0);
        g_test_trap_assert_passed();
        g_test_trap_assert_stderr("");
        return;
    }
    Session *session = NULL;
    g_autoptr(CwPlayer) player = play(beacon_write(home, "silent.nes"), &session);
    sandbox_await(plays_at(session, 54, 66));
    g_object_set(player, "fast-forward", true, NULL);
    sandbox_await(plays_at(session, 100, 4 * 66));
}

/* ---- Stopping ---- */

static void *watch_loop(Session *session)
{
    session_watch(session, PROBE_EXECUTE, BEACON_LOOP + 5, 1);
    return session;
}

static void forget(void *observer G_GNUC_UNUSED)
{
}

static bool always_stop(void *observer G_GNUC_UNUSED, const ProbeEvent *event G_GNUC_UNUSED)
{
    return true;
}

static void test_probe_pauses(void)
{
    static const ObserverClass breakpoint = {
        .create = watch_loop,
        .destroy = forget,
        .kinds = PROBE_BIT(PROBE_EXECUTE),
        .report = always_stop,
    };
    Session *session = NULL;
    g_autoptr(CwPlayer) player = play(beacon_write(home, "probe.nes"), &session);
    GRecMutexLocker *lock = session_lock(session);
    session_hold(session, &breakpoint);
    g_rec_mutex_locker_free(lock);
    sandbox_await(cw_player_paused(player));
    const MachinePosition stopped = beacon_position(session);
    g_assert_cmphex(stopped.pc, ==, BEACON_LOOP + 5);
    sandbox_spin(0.1);
    g_assert_cmpuint(beacon_position(session).clock, ==, stopped.clock);

    cw_player_set_paused(player, false);
    sandbox_await(cw_player_paused(player));
    g_assert_cmpuint(beacon_position(session).clock, >, stopped.clock);
}

static void test_short_press(void)
{
    Session *session = NULL;
    g_autoptr(CwPlayer) player = play(beacon_write(home, "press.nes"), &session);
    sandbox_await(beacon_position(session).frame > 5);
    GRecMutexLocker *lock = session_lock(session);
    cw_player_set_buttons(player, 0, BUTTON_A);
    cw_player_set_buttons(player, 0, 0);
    g_rec_mutex_locker_free(lock);
    sandbox_await(beacon_peek(session, BEACON_EVER_HELD) == 0x80);
    sandbox_await(beacon_peek(session, BEACON_PADS) == 0);
}

/* ---- Battery ---- */

static uint8_t boot(const char *rom_path)
{
    Session *session = NULL;
    g_autoptr(CwPlayer) player = play(rom_path, &session);
    sandbox_await(beacon_position(session).frame > 1);
    return beacon_peek(session, BEACON_BOOTS);
}

static void test_battery(void)
{
    const char *rom_path = beacon_write(home, "saves/Game.v2.NES");
    const uint8_t first = boot(rom_path);
    g_assert_true(g_file_test(scratch_path(home, "saves/Game.v2.sav"), G_FILE_TEST_EXISTS));
    g_assert_cmpuint(boot(rom_path), ==, (uint8_t)(first + 1));
}

static void test_battery_while_playing(void)
{
    Session *session = NULL;
    g_autoptr(CwPlayer) player = play(beacon_write(home, "crash.nes"), &session);
    const char *save_path = scratch_path(home, "crash.sav");
    sandbox_await(g_file_test(save_path, G_FILE_TEST_EXISTS));
    g_autofree char *saved = sandbox_read(save_path);
    g_assert_cmpuint((uint8_t)saved[0], ==, beacon_peek(session, BEACON_BOOTS));
}

static void test_foreign_save(void)
{
    scratch_write(home, "foreign/game.sav", "another game's");
    boot(beacon_write(home, "foreign/game.nes"));
    g_autoptr(GDir) folder = g_dir_open(scratch_path(home, "foreign"), 0, NULL);
    const char *name = g_dir_read_name(folder);
    while (name && !g_str_has_suffix(name, ".old"))
        name = g_dir_read_name(folder);
    g_assert_nonnull(name);
    g_autofree char *path = g_build_filename(home->folder, "foreign", name, NULL);
    g_autofree char *kept = sandbox_read(path);
    g_assert_cmpstr(kept, ==, "another game's");
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) sandbox = home = sandbox_enter(&argc, &argv);
    g_test_add_func("/player/sound", test_sound);
    g_test_add_func("/player/preview", test_preview);
    g_test_add_func("/player/no-device", test_no_device);
    g_test_add_func("/player/probe-pauses", test_probe_pauses);
    g_test_add_func("/player/short-press", test_short_press);
    g_test_add_func("/player/battery", test_battery);
    g_test_add_func("/player/battery-while-playing", test_battery_while_playing);
    g_test_add_func("/player/foreign-save", test_foreign_save);
    return g_test_run();
}
