/* The real window with the real compilers. Any GTK warning fails the test. */
#include "app/ui/assets/asset_panel.h"
#include "app/ui/building/build_panel.h"
#include "app/ui/documents/documents.h"
#include "app/ui/documents/text_document.h"
#include "app/ui/files_panel.h"
#include "app/ui/project_dialog.h"
#include "app/ui/settings.h"
#include "app/ui/welcome/welcome.h"
#include "tests/window/beacon.h"
#include "tests/window/driver.h"

static Scratch *home;

static CwDocument *current_document(GtkWindow *window)
{
    return cw_documents_current(driver_find(window, CW_TYPE_DOCUMENTS));
}

static int cursor_line(GtkWindow *window)
{
    GtkTextBuffer *buffer =
        GTK_TEXT_BUFFER(cw_text_document_buffer(CW_TEXT_DOCUMENT(current_document(window))));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return gtk_text_iter_get_line(&cursor) + 1;
}

static Session *await_game(GtkWindow *window)
{
    driver_await_build(window);
    g_assert_nonnull(driver_session(window));
    sandbox_await(beacon_position(driver_session(window)).frame > 10);
    return driver_session(window);
}

static bool exists(const char *name)
{
    return g_file_test(scratch_path(home, name), G_FILE_TEST_EXISTS);
}

static void test_sample(void)
{
    GtkWindow *window = driver_open(NULL);
    driver_click(driver_find(driver_find(window, CW_TYPE_WELCOME), GTK_TYPE_PICTURE), 20, 20);
    sandbox_await(current_document(window));
    Session *session = await_game(window);
    driver_send(window, "key F7");
    const uint64_t frame = beacon_position(session).frame;
    driver_send(window, "key F7");
    g_assert_cmpuint(beacon_position(session).frame, ==, frame + 1);

    driver_export(window, "exported.rom");
    g_autoptr(Machine) exported = machine_open(scratch_path(home, "exported.rom"), NULL, NULL);
    const MachineMemory played = machine_memory(session_machine(session), MEMORY_ROM);
    const MachineMemory copy = machine_memory(exported, MEMORY_ROM);
    g_assert_cmpmem(copy.bytes, copy.size, played.bytes, played.size);
    g_assert_true(exists("exported.sym") || exists("exported.mlb"));

    g_autofree char *original_path = g_strdup(cw_document_path(current_document(window)));
    g_autofree char *original = sandbox_read(original_path);
    driver_send(window, "key F2 ctrl+Home type '/* mine */'");
    driver_click_text(window, "Save a Copy");
    GtkWidget *dialog = driver_await_dialog(CW_TYPE_PROJECT_DIALOG);
    driver_send(dialog, "type Mine");
    driver_send(dialog, "key Return");
    sandbox_await(exists("Projects/Mine/cartwright.ini"));
    await_game(window);
    g_assert_cmpstr(gtk_window_get_title(window), ==, "Mine");
    g_autofree char *edited = sandbox_read(scratch_path(home, "Projects/Mine/src/main.c"));
    g_autofree char *expected = g_strconcat("/* mine */", original, NULL);
    g_autofree char *untouched = sandbox_read(original_path);
    g_assert_cmpstr(edited, ==, expected);
    g_assert_cmpstr(untouched, ==, original);
    driver_close(window);
}

static void test_new_project(void)
{
    GtkWindow *window = driver_open(NULL);
    driver_send(window, "key ctrl+n");
    driver_send(driver_await_dialog(CW_TYPE_PROJECT_DIALOG), "key Return");
    sandbox_await(current_document(window));
    await_game(window);

    driver_send(window, "key ctrl+shift+n");
    GtkWidget *dialog = driver_await_dialog(ADW_TYPE_MESSAGE_DIALOG);
    driver_send(dialog, "type foes.c");
    driver_send(dialog, "key Return");
    sandbox_await(driver_find_text(driver_find(window, CW_TYPE_FILES_PANEL), "foes.c"));
    g_assert_true(exists("Projects/My Game/src/foes.c"));
    driver_click_text(window, "cartwright.ini");
    sandbox_await(g_str_has_suffix(cw_document_path(current_document(window)), ".ini"));

    driver_send(window, "key ctrl+shift+w");
    g_assert_null(driver_session(window));
    driver_click_text(window, "My Game");
    sandbox_await(current_document(window));
    driver_send(window, "key shift+F5");
    driver_close(window);
}

static const char *write_project(void)
{
    scratch_write(home, "game/cartwright.ini", "[project]\nversion=1\ntargets=nes;gb\n");
    return scratch_write(home, "game/src/main.c",
                         "\xEF\xBB\xBFvoid main(void)\r\n{\r\n    for (;;) {\r\n    }\r\n}\r\n");
}

static void test_build_error(void)
{
    const char *source = write_project();
    GtkWindow *window = driver_open(source);
    await_game(window);
    driver_send(window, "key F2 ctrl+Home Down Down End Return type 'nowhere = 1;'");
    driver_send(window, "key ctrl+Home F5");
    driver_await_build(window);
    g_assert_null(driver_session(window));
    g_assert_cmpint(cursor_line(window), ==, 4);
    g_autofree char *saved = sandbox_read(source);
    g_assert_true(g_str_has_prefix(saved, "\xEF\xBB\xBFvoid"));
    g_assert_nonnull(strstr(saved, " nowhere = 1;\r\n"));

    driver_export(window, "stale.nes");
    g_assert_nonnull(driver_find_text(window, "Nothing Exported"));
    g_assert_false(exists("stale.nes"));

    driver_send(window, "key ctrl+w");
    g_assert_null(current_document(window));
    driver_click_text(driver_find(window, CW_TYPE_BUILD_PANEL), "src/main.c:4");
    sandbox_await(current_document(window));
    g_assert_cmpint(cursor_line(window), ==, 4);
    driver_send(window, "key shift+End BackSpace");
    g_action_group_activate_action(G_ACTION_GROUP(window), "target", g_variant_new_string("gb"));
    g_assert_cmpstr(machine_info(session_machine(await_game(window)))->console, ==, "gb");
    driver_close(window);
}

static void test_run_tests(void)
{
    GtkWindow *window = driver_open(write_project());
    await_game(window);
    const char *test = scratch_write(home, "game/tests/quiet.test", "wait 5\nsound 5\n");
    driver_send(window, "key ctrl+t");
    sandbox_await(driver_find_text(window, "0 of 1 passed"));
    g_assert_nonnull(driver_find_text(window, "ntsc: after frame 10: expected sound"));
    g_assert_nonnull(driver_session(window));
    driver_click_text(driver_find(window, CW_TYPE_BUILD_PANEL), "tests/quiet.test:2");
    sandbox_await(cursor_line(window) == 2);

    driver_send(window, "key Home shift+End BackSpace ctrl+t");
    sandbox_await(driver_find_text(window, "1 of 1 passed"));
    driver_send(window, "key ctrl+w");
    g_assert_cmpint(remove(test), ==, 0);
    driver_send(window, "key ctrl+t");
    sandbox_await(driver_find_text(window, "no .test files"));
    driver_close(window);
}

static void test_unsaved_changes(void)
{
    const char *source = write_project();
    GtkWindow *window = driver_open(source);
    await_game(window);
    g_settings_set_string(settings_get(), "colour-scheme", "dark");
    driver_send(window, "key F2 ctrl+f type for");
    sandbox_await(driver_find_text(window, "1 match"));
    driver_send(window, "key Escape ctrl+End type //");
    driver_send(window, "key ctrl+q");
    driver_answer("main.c", "Cancel");
    g_assert_true(cw_document_is_unsaved(current_document(window)));

    scratch_write(home, "game/src/main.c", "theirs");
    sandbox_await(driver_find_text(window, "Another program"));
    driver_send(window, "key F5");
    driver_answer("another program", "Close");
    g_autofree char *theirs = sandbox_read(source);
    g_assert_cmpstr(theirs, ==, "theirs");
    driver_click_text(window, "Overwrite");
    sandbox_await(!cw_document_is_unsaved(current_document(window)));

    gtk_widget_grab_focus(driver_find(window, CW_TYPE_DOCUMENTS));
    driver_send(window, "key exclam ctrl+w");
    driver_answer("main.c", "Discard");
    g_assert_null(current_document(window));
    g_autofree char *mine = sandbox_read(source);
    g_assert_cmpstr(strrchr(mine, '}'), ==, "}\r\n//");
    driver_close(window);
}

/* As when typing and a change of the tab's title fall in one frame. */
static gboolean grow_before_layout(GtkWidget *documents, GdkFrameClock *clock G_GNUC_UNUSED,
                                   void *done)
{
    GtkTextView *view = driver_find(documents, GTK_TYPE_TEXT_VIEW);
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(gtk_text_view_get_buffer(view), &end);
    gtk_text_buffer_insert(gtk_text_view_get_buffer(view), &end, "\n", -1);
    gtk_widget_queue_allocate(GTK_WIDGET(view));
    gtk_widget_queue_resize(driver_find(documents, ADW_TYPE_TAB_BAR));
    *(bool *)done = true;
    return G_SOURCE_REMOVE;
}

static void test_text_grows_in_layout(void)
{
    GtkWindow *window = driver_open(write_project());
    await_game(window);
    for (int round = 0; round < 3; round++) {
        bool done = false;
        gtk_widget_add_tick_callback(driver_find(window, CW_TYPE_DOCUMENTS), grow_before_layout,
                                     &done, NULL);
        sandbox_await(done);
    }
    g_assert_true(cw_document_reload(current_document(window), NULL));
    driver_close(window);
}

static void test_missing_compiler(void)
{
    g_autofree char *search_path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", home->folder, true);
    GtkWindow *window = driver_open(scratch_write(home, "lone.c", "void main(void) {}\n"));
    driver_await_build(window);
    g_setenv("PATH", search_path, true);
    g_assert_null(driver_session(window));
    sandbox_await(driver_find_text(window, "sdcc"));
    driver_send(window, "key F5");
    await_game(window);
    driver_close(window);
}

static void scroll_to_end(void *panel)
{
    GtkAdjustment *position = gtk_list_box_get_adjustment(driver_find(panel, GTK_TYPE_LIST_BOX));
    gtk_adjustment_set_value(position, gtk_adjustment_get_upper(position));
}

/* Rows are made only as they come into view, and their controls outlast a change of layout. */
static void test_long_lists(void)
{
    g_autoptr(GString) table = g_string_new("[project]\nversion=1\ntargets=nes\n");
    for (int i = 0; i < 60; i++)
        g_string_append_printf(table, "[asset item%d]\ntype=raw\nfile=bytes.bin\n", i);
    scratch_write(home, "long/bytes.bin", "1");
    scratch_write(home, "long/src/main.c", "void main(void) {}\n");
    GtkWindow *window = driver_open(scratch_write(home, "long/cartwright.ini", table->str));
    driver_await_build(window);
    driver_send(window, "key ctrl+1 ctrl+2");
    GtkWidget *panel = driver_find(window, CW_TYPE_ASSET_PANEL);
    sandbox_await(driver_find_text(panel, "item0"));
    g_assert_null(driver_find_text(panel, "item59"));
    g_assert_true(gtk_widget_is_sensitive(driver_find_text(panel, "Automatic")));
    driver_await_layout(panel);
    scroll_to_end(panel);
    sandbox_await(driver_find_text(panel, "item59"));
    driver_send(window, "key ctrl+1");
    driver_close(window);
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) sandbox = home = sandbox_enter(&argc, &argv);
    driver_start();
    g_test_add_func("/working/sample", test_sample);
    g_test_add_func("/working/new-project", test_new_project);
    g_test_add_func("/working/build-error", test_build_error);
    g_test_add_func("/working/run-tests", test_run_tests);
    g_test_add_func("/working/unsaved-changes", test_unsaved_changes);
    g_test_add_func("/working/text-grows-in-layout", test_text_grows_in_layout);
    g_test_add_func("/working/long-lists", test_long_lists);
    g_test_add_func("/working/missing-compiler", test_missing_compiler);
    return g_test_run();
}
