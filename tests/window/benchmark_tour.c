/* Times each thing that a user does in the window, on a sample game and on ten times as much. Each
 * has a process of its own, which is this program again, given the project's folder. */
#include "app/project/paths.h"
#include "app/ui/application.h"
#include "app/ui/workspace.h"
#include "tests/window/large_project.h"
#include "tests/window/stopwatch.h"
#include "tests/window/tour.h"

enum {
    START_RUNS = 5,
    WARNINGS = 400,
};

#define SAMPLE "cartwright/samples/games/brinefire"

/* The real program, until its window is on the screen. */
static void time_start(void)
{
    g_autofree char *program = g_test_build_filename(G_TEST_BUILT, "..", "app", "cartwright", NULL);
    for (int i = 0; i < START_RUNS; i++) {
        const int64_t started = g_get_monotonic_time();
        g_autoptr(GSubprocess) child = g_subprocess_new(0, NULL, program, NULL);
        for (int status = 1; status != 0 && g_subprocess_get_identifier(child);)
            g_spawn_sync(
                NULL,
                (char *[]){"xdotool", "search", "--onlyvisible", "--name", "Cartwright", NULL},
                NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                &status, NULL);
        g_print("%-26s %8.0f\n", "start", (double)(g_get_monotonic_time() - started) / 1e3);
        g_subprocess_force_exit(child);
        g_subprocess_wait(child, NULL, NULL);
    }
}

/* ---- Steps ---- */

static void report(G_GNUC_UNUSED GtkWidget *shown, const char *step)
{
    stopwatch_report(step);
}

static CwTimeMachine *time_machine_of(GtkWindow *window)
{
    return cw_game_view_time_machine(driver_find(window, CW_TYPE_GAME_VIEW));
}

static void finish(GtkWindow *window, const char *step)
{
    driver_await_layout(GTK_WIDGET(window));
    driver_await_build(window);
    sandbox_await(!cw_time_machine_activity(time_machine_of(window)));
    driver_await_layout(GTK_WIDGET(window));
    stopwatch_report(step);
}

static void act(GtkWindow *window, const char *action)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
    finish(window, action);
}

static void play(GtkWindow *window)
{
    driver_send(window, "key Return");
    sandbox_spin(3);
    stopwatch_report("play for 3 seconds");
    g_action_group_activate_action(G_ACTION_GROUP(window), "fast-forward", NULL);
    sandbox_spin(5);
    act(window, "fast-forward");
}

static void travel(GtkWindow *window)
{
    act(window, "back-frame");
    cw_time_machine_seek(time_machine_of(window), 500);
    finish(window, "seek");
    sandbox_spin(0.5);
    stopwatch_report("rest there");
    act(window, "go-to-end");
}

static void change_layouts(GtkWindow *window)
{
    static const char *const names[] = {"graphics", "sound", "performance", "debug", "code"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.preset", "s", names[i]);
        sandbox_spin(0.3);
        g_autofree char *step = g_strconcat("layout for ", names[i], NULL);
        stopwatch_report(step);
    }
}

static void search(GtkWindow *window)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), "search", NULL);
    driver_send(window, "type u8");
    sandbox_spin(0.5);
    stopwatch_report("search, and wait");
}

static void import(GtkWindow *window, const char *folder)
{
    g_autoptr(GFile) picture = g_file_new_build_filename(folder, "preview.png", NULL);
    g_assert_true(cw_workspace_import(driver_find(window, CW_TYPE_WORKSPACE),
                                      &(GSList){.data = picture}, NULL));
    finish(window, "import");
}

static void edit_and_run(GtkWindow *window)
{
    CwDocuments *documents = driver_find(window, CW_TYPE_DOCUMENTS);
    gtk_widget_grab_focus(GTK_WIDGET(documents));
    driver_send(window, "key ctrl+End type 'u8 added;'");
    sandbox_spin(1);
    stopwatch_report("type, and wait a second");
    act(window, "run");

    g_autoptr(GString) warnings = g_string_new(NULL);
    for (int i = 0; i < WARNINGS; i++)
        g_string_append_printf(warnings, "\n#warning Number %d", i);
    GtkTextView *view = driver_find(cw_documents_current_view(documents), GTK_TYPE_TEXT_VIEW);
    gtk_text_buffer_insert_at_cursor(gtk_text_view_get_buffer(view), warnings->str, -1);
    g_action_group_activate_action(G_ACTION_GROUP(window), "build", NULL);
    finish(window, "build with 400 warnings");
}

static void take_tour(const char *folder)
{
    g_autoptr(Project) project = project_open(folder, NULL);
    GtkWindow *window = driver_open(NULL);
    sandbox_spin(0.5);
    g_print("\n%s\n", strrchr(folder, '/') + 1);
    stopwatch_start();
    gtk_widget_activate_action(GTK_WIDGET(window), "win.open-path", "^ay", folder);
    sandbox_await(driver_session(window));
    finish(window, "open and play, first time");
    play(window);
    change_layouts(window);
    tour_panels(window, report);
    travel(window);
    search(window);
    tour_dialogs(window, report);
    tour_editors(window, folder, report);
    act(window, "run-tests");
    driver_export(window, "exported");
    stopwatch_report("export, with its dialog");
    if (!project_is_read_only(project)) {
        edit_and_run(window);
        import(window, folder);
    }
    act(window, "close-project");
    driver_close(window);
}

/* ---- Processes ---- */

static void take_tour_apart(const char *program, const char *folder)
{
    g_autoptr(Scratch) cache = scratch_new();
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(0);
    g_subprocess_launcher_setenv(launcher, "XDG_CACHE_HOME", cache->folder, true);
    g_autoptr(GSubprocess) child = g_subprocess_launcher_spawn(
        launcher, NULL, program, folder, g_test_verbose() ? "--verbose" : NULL, NULL);
    g_assert_true(g_subprocess_wait_check(child, NULL, NULL));
}

int main(int argc, char **argv)
{
    application_prepare_process();
    g_autoptr(Scratch) home = sandbox_enter(&argc, &argv);
    /* The display resets whenever its last client leaves, so ours opens it first. */
    driver_start();
    if (argc > 1) {
        take_tour(argv[1]);
        return 0;
    }
    time_start();
    g_autofree char *sample = paths_shared(SAMPLE);
    g_autofree char *large = large_project_make(home, sample);
    take_tour_apart(argv[0], sample);
    take_tour_apart(argv[0], large);
    return 0;
}
