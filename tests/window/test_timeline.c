/* Time travel in the real window. Any GTK warning fails the test. */
#include <string.h>

#include "app/project/folder.h"
#include "app/ui/documents/documents.h"
#include "app/ui/documents/text_document.h"
#include "app/ui/play/game_view.h"
#include "app/ui/play/screen.h"
#include "app/ui/timeline/test_dialog.h"
#include "app/ui/timeline/track.h"
#include "emulation/debug/expression.h"
#include "emulation/debug/history.h"
#include "emulation/debug/history/state_file.h"
#include "tests/support/cli.h"
#include "tests/window/beacon.h"
#include "tests/window/driver.h"

static const char source[] = "#include <cartwright.h>\n"
                             "u8 presses, points;\n"
                             "void main(void)\n"
                             "{\n"
                             "    for (;;) {\n"
                             "        input_update();\n"
                             "        if (input_pressed(BTN_A)) {\n"
                             "            ++presses;\n"
                             "            points += 1;\n"
                             "            tilemap_put(0, 0, presses);\n"
                             "        }\n"
                             "        system_wait_vblank();\n"
                             "    }\n"
                             "}\n";

static Scratch *home;

static CwPlayer *player_of(GtkWindow *window)
{
    return cw_game_view_player(driver_find(window, CW_TYPE_GAME_VIEW));
}

static uint64_t frame_of(GtkWindow *window)
{
    return beacon_position(driver_session(window)).frame;
}

static int64_t value_of(GtkWindow *window, const char *name)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(driver_session(window));
    g_autofree char *text = expression_print(driver_session(window), name, NULL);
    return g_ascii_strtoll(text, NULL, 10);
}

static GtkTextBuffer *buffer_of(GtkWindow *window)
{
    CwDocument *document = cw_documents_current(driver_find(window, CW_TYPE_DOCUMENTS));
    return GTK_TEXT_BUFFER(cw_text_document_buffer(CW_TEXT_DOCUMENT(document)));
}

static int cursor_line(GtkWindow *window)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer_of(window), &cursor,
                                     gtk_text_buffer_get_insert(buffer_of(window)));
    return gtk_text_iter_get_line(&cursor) + 1;
}

static void rebuild_with(GtkWindow *window, const char *statement)
{
    g_autoptr(GString) text = g_string_new(source);
    g_string_replace(text, "points += 1;", statement, 1);
    gtk_text_buffer_set_text(buffer_of(window), text->str, -1);
    gtk_text_buffer_set_modified(buffer_of(window), true);
    driver_send(window, "key F5");
}

static GtkWindow *play_two_presses(void)
{
    scratch_write(home, "game/cartwright.ini", "[project]\nversion=1\nname=Game\ntargets=gb\n");
    scratch_write(home, "game/src/main.c", source);
    GtkWindow *window = driver_open(scratch_path(home, "game"));
    driver_await_build(window);
    sandbox_await(frame_of(window) > 40);
    for (int64_t presses = 1; presses <= 2; presses++) {
        driver_send(window, "key x");
        sandbox_await(value_of(window, "presses") == presses);
        /* The game must see the button let go before it is pressed again. */
        const uint64_t pressed = frame_of(window);
        sandbox_await(frame_of(window) > pressed + 10);
    }
    return window;
}

static void ask_who_wrote_the_corner(GtkWindow *window)
{
    CwScreen *screen = driver_find(window, CW_TYPE_SCREEN);
    const graphene_rect_t area = cw_screen_picture_area(screen);
    driver_click(screen, area.origin.x + 3, area.origin.y + 3);
    driver_xdotool("click 3");
    sandbox_await(driver_find_text(window, "Who Wrote This Cell?"));
    driver_xdotool("key e");
    sandbox_await(cursor_line(window) == 10);
}

static void open_state(GtkWindow *window, const char *path)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.open-state", NULL);
    g_autoptr(GtkWidget) chooser = g_object_ref(driver_await_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    gtk_file_chooser_set_file(GTK_FILE_CHOOSER(chooser), file, NULL);
    while (gtk_widget_get_visible(chooser)) {
        sandbox_spin(0.3);
        gtk_dialog_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
    }
}

static void test_project(void)
{
    GtkWindow *window = play_two_presses();
    const uint64_t played = frame_of(window);
    const char *state = scratch_path(home, "first-build.state");
    g_autoptr(Movie) movie =
        cw_time_machine_movie(cw_game_view_time_machine(driver_find(window, CW_TYPE_GAME_VIEW)));
    g_assert_true(state_file_save(movie, state, NULL));

    /* The play outlasts a build that fails. */
    rebuild_with(window, "points += ;");
    sandbox_await(!driver_session(window));
    rebuild_with(window, "points += 5;");
    sandbox_await(driver_session(window) && !cw_player_paused(player_of(window)));
    g_assert_cmpuint(frame_of(window), >=, played);
    g_assert_cmpint(value_of(window, "points"), ==, 10);

    driver_send(window, "key ctrl+shift+t");
    GtkWindow *dialog = driver_await_dialog(CW_TYPE_TEST_DIALOG);
    driver_send(dialog, "key Tab type points");
    g_object_add_weak_pointer(G_OBJECT(dialog), (void **)&dialog);
    driver_xdotool("key Return");
    sandbox_await(!dialog);
    g_autofree char *test = sandbox_read(scratch_path(home, "game/tests/play-1.test"));
    g_assert_nonnull(strstr(test, "expect points == 10\npicture play-1.png\n"));
    g_autofree char *report = cli_output("test", scratch_path(home, "game"));
    g_assert_nonnull(strstr(report, "play-1"));

    ask_who_wrote_the_corner(window);
    driver_send(window, "key ctrl+shift+F10 ctrl+shift+F10");
    sandbox_await(cursor_line(window) == 9);
    g_assert_cmpint(value_of(window, "points"), ==, 5);

    driver_send(window, "key ctrl+F5");
    sandbox_await(frame_of(window) > 20 && value_of(window, "presses") == 0);

    open_state(window, state);
    driver_answer("another build", "Replay");
    sandbox_await(value_of(window, "points") == 10);
    driver_close(window);
}

static int saved_boots(const char *path)
{
    g_autofree char *bytes = NULL;
    return g_file_get_contents(path, &bytes, NULL, NULL) ? (uint8_t)bytes[0] : -1;
}

static void test_rom(void)
{
    GtkWindow *window = driver_open(beacon_write(home, "beacon.nes"));
    sandbox_await(frame_of(window) > 40);
    Session *session = driver_session(window);
    const uint8_t boots = beacon_peek(session, BEACON_BOOTS);
    driver_send(window, "keydown x");
    sandbox_await(beacon_peek(session, BEACON_EVER_HELD) != 0);
    driver_send(window, "keyup x key F6 shift+F1");
    const MachinePosition saved = beacon_position(session);
    driver_send(window, "key shift+F6");
    g_assert_cmpuint(frame_of(window), ==, saved.frame - 1);

    GtkWidget *track = driver_find(window, CW_TYPE_TRACK);
    driver_click(track, gtk_widget_get_width(track) / 4.0, 2);
    sandbox_await(frame_of(window) < saved.frame / 3);
    g_assert_cmpuint(beacon_peek(session, BEACON_EVER_HELD), ==, 0);
    driver_send(window, "key ctrl+F1");
    sandbox_await(beacon_peek(session, BEACON_EVER_HELD) != 0);

    driver_send(window, "keydown BackSpace");
    sandbox_await(frame_of(window) == 0);
    driver_send(window, "key F7 keyup BackSpace");

    /* The next run starts with the save that the first one made, and the state without it. */
    driver_send(window, "key F5");
    session = driver_session(window);
    sandbox_await(frame_of(window) > 10);
    g_assert_cmpuint(beacon_peek(session, BEACON_BOOTS), ==, (uint8_t)(boots + 1));
    driver_send(window, "key ctrl+F1");
    sandbox_await(frame_of(window) > saved.frame);
    g_assert_cmpuint(beacon_peek(driver_session(window), BEACON_BOOTS), ==, boots);
    driver_close(window);
    g_assert_cmpint(saved_boots(scratch_path(home, "beacon.sav")), ==, (uint8_t)(boots + 1));
}

/* Each start adds one to the save. Going back over two resets leaves the file alone, and when the
 * game then saves, the file is kept as a copy. */
static void test_saving_from_the_past(void)
{
    g_autoptr(Session) session = session_open(beacon_write(home, "past/beacon.nes"), NULL, NULL);
    const char *path = scratch_path(home, "past/beacon.sav");
    g_autoptr(CwPlayer) player = cw_player_new();
    cw_player_start(player, session, path);
    uint8_t boots = 0;
    for (uint32_t start = 0; start < 4; start++) {
        if (start == 3) {
            History *history = session_observer(cw_player_begin_travel(player), &history_observer);
            history_seek(history, history_frame_start(history, 8));
            cw_player_end_travel(player);
        }
        if (start > 0)
            cw_player_reset(player);
        for (uint32_t frame = 0; frame < 10; frame++)
            cw_player_step(player, STEP_FRAME);
        boots = beacon_peek(session, BEACON_BOOTS);
        sandbox_await(start != 2 || saved_boots(path) == boots);
    }
    cw_player_stop(player);
    g_assert_cmpint(saved_boots(path), ==, boots);
    g_auto(GStrv) files = folder_list(scratch_path(home, "past"), NULL);
    g_assert_cmpuint(g_strv_length(files), ==, 3);
    g_autofree char *copy = g_build_filename(scratch_path(home, "past"), files[2], NULL);
    g_assert_cmpint(saved_boots(copy), ==, (uint8_t)(boots + 1));
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) sandbox = home = sandbox_enter(&argc, &argv);
    driver_start();
    g_test_add_func("/timeline/project", test_project);
    g_test_add_func("/timeline/rom", test_rom);
    g_test_add_func("/timeline/saving-from-the-past", test_saving_from_the_past);
    return g_test_run();
}
