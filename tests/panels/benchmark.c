/* Plays a game in the real window at 1920×1080 with twelve panels in sight, and reports the frame
 * rate and the CPU time; then fast-forwards through an hour and reports the memory.
 *
 * Usage: benchmark-panels PROJECT|ROM [MINUTES] */
#include <stdio.h>
#include <sys/resource.h>

#include "app/builder/build_apart.h"
#include "app/ui/application.h"
#include "app/ui/play/game_view.h"
#include "app/ui/settings.h"
#include "tests/debug/debuggee.h"
#include "tests/window/driver.h"

enum {
    WARM_UP_SECONDS = 5,
    TIMED_SECONDS = 10,
    FRAMES_A_MINUTE = 3600,
};

static const char LAYOUT[] =
    "{'start': (true, 330, [(340, '', ['oam']), (340, '', ['palettes']), (340, '', "
    "['attributes'])]),"
    "'end': (true, 400, [(340, '', ['tilemaps']), (340, '', ['tiles']), (340, '', ['audio'])]),"
    "'top': (true, 230, [(390, '', ['memory']), (390, '', ['registers']), (390, '', ['events'])]),"
    "'bottom': (true, 270, [(390, '', ['profile']), (390, '', ['hazards']), (390, '', "
    "['banks'])])}";

static double cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static double resident_megabytes(void)
{
    g_autofree char *status = sandbox_read("/proc/self/status");
    return g_ascii_strtod(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL) / 1024;
}

static uint64_t game_frame(CwPlayer *player)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(cw_player_session(player));
    return machine_position(session_machine(cw_player_session(player))).frame;
}

/* A starts the game and serves. Start is left alone, since it would pause. */
static uint16_t next_buttons(void)
{
    static const uint16_t presses[] = {BUTTON_A, BUTTON_RIGHT, 0, BUTTON_A, BUTTON_LEFT, 0};
    static uint32_t turn;
    return presses[turn++ % G_N_ELEMENTS(presses)];
}

static gboolean play(void *player)
{
    cw_player_set_buttons(player, 0, next_buttons());
    return G_SOURCE_CONTINUE;
}

static void time_playing(GtkWindow *window, CwPlayer *player)
{
    sandbox_spin(WARM_UP_SECONDS);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    const int64_t drawn = gdk_frame_clock_get_frame_counter(clock);
    const uint64_t played = game_frame(player);
    const double cpu = cpu_seconds();
    g_autoptr(GTimer) timer = g_timer_new();
    sandbox_spin(TIMED_SECONDS);
    const double seconds = g_timer_elapsed(timer, NULL);
    const int64_t frames = gdk_frame_clock_get_frame_counter(clock) - drawn;
    printf("  %5.1f played/s %5.1f drawn/s %4.0f%% of a core %5.2f ms a drawn frame\n",
           (game_frame(player) - played) / seconds, frames / seconds,
           100 * (cpu_seconds() - cpu) / seconds, 1000 * (cpu_seconds() - cpu) / frames);
}

/* The frames are run here, as fast as they go, and the panels are drawn every two seconds of them.
 */
static void watch_memory(CwGameView *game, uint32_t minutes)
{
    CwPlayer *player = cw_game_view_player(game);
    cw_player_set_paused(player, true);
    for (uint32_t minute = 10; minute <= minutes; minute += 10) {
        while (game_frame(player) < minute * FRAMES_A_MINUTE) {
            machine_set_buttons(session_machine(cw_player_session(player)), 0, next_buttons());
            debuggee_run(cw_player_session(player), 120);
            cw_context_advance(cw_game_view_context(game));
            sandbox_spin(0.01);
        }
        printf("  after %2u minutes of play: %.1f MB\n", minute, resident_megabytes());
    }
}

static void measure(const char *rom, uint32_t minutes)
{
    g_settings_set(settings_get(), "window-size", "(iib)", 1920, 1080, false);
    g_settings_set_value(settings_get(), "rom-layout", g_variant_new_parsed(LAYOUT));
    GtkWindow *window = driver_open(rom);
    sandbox_await(driver_session(window));
    CwGameView *game = driver_find(window, CW_TYPE_GAME_VIEW);
    const guint playing = g_timeout_add(500, play, cw_game_view_player(game));
    printf("%s\n", machine_info(session_machine(driver_session(window)))->title);
    time_playing(window, cw_game_view_player(game));
    g_source_remove(playing);
    watch_memory(game, minutes);
    driver_close(window);
}

static void measure_project(const Project *project, uint32_t minutes)
{
    for (const char *const *target = project_targets(project); *target; target++) {
        const BuildOrder order = {project_folder(project), .target = target_find(*target, NULL)};
        g_autoptr(BuildResult) result = build_apart(&order, NULL);
        g_assert_no_error(result->error);
        measure(result->rom_path, minutes);
    }
}

int main(int argc, char **argv)
{
    application_prepare_process();
    g_autoptr(Scratch) home = sandbox_enter(&argc, &argv);
    g_return_val_if_fail(argc >= 2, 2);
    const uint32_t minutes = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 60;
    driver_start();
    g_autoptr(Project) project = project_open(argv[1], NULL);
    if (project)
        measure_project(project, minutes);
    else
        measure(argv[1], minutes);
    return 0;
}
