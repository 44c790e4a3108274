/* The real window with a ROM in it. Any GTK warning fails the test. */
#include <linux/input-event-codes.h>

#include "app/assets/pixmap.h"
#include "app/project/paths.h"
#include "app/ui/commands.h"
#include "app/ui/play/gamepads.h"
#include "app/ui/play/screen.h"
#include "app/ui/preferences.h"
#include "app/ui/settings.h"
#include "app/ui/window.h"
#include "panels/panel.h"
#include "tests/window/beacon.h"
#include "tests/window/driver.h"

static Scratch *home;

static GtkWindow *open_beacon(void)
{
    GtkWindow *window = driver_open(beacon_write(home, "BEACON.NES"));
    sandbox_await(beacon_position(driver_session(window)).frame > 5);
    return window;
}

static void await_pads(GtkWindow *window, uint8_t first, uint8_t second)
{
    Session *session = driver_session(window);
    sandbox_await(beacon_peek(session, BEACON_PADS) == first &&
                  beacon_peek(session, BEACON_PADS + 1) == second);
}

static void test_keys_and_gamepads(void)
{
    GtkWindow *window = open_beacon();
    driver_send(window, "keydown Shift_R keydown x keydown Right keydown i");
    await_pads(window, 0xA1, 0x08);
    driver_send(window, "keyup Shift_R keyup x keyup i keydown Left");
    await_pads(window, 0, 0);
    driver_send(window, "keyup Right");
    await_pads(window, 0x02, 0);
    gtk_window_set_focus(window, NULL);
    await_pads(window, 0, 0);
    driver_send(window, "keyup Left");

    cw_gamepads_press(cw_gamepads_get(), 1, BTN_START, true);
    cw_gamepads_tilt(cw_gamepads_get(), 0, ABS_Y, 0.9);
    await_pads(window, 0x04, 0x10);
    cw_gamepads_press(cw_gamepads_get(), 1, BTN_START, false);
    cw_gamepads_tilt(cw_gamepads_get(), 0, ABS_Y, 0.2);
    await_pads(window, 0, 0);
    driver_close(window);
}

/* "I" is taken from the second player and given to the first one's Right. */
static void test_remapping(void)
{
    GtkWindow *window = open_beacon();
    driver_send(window, "key ctrl+comma");
    GtkWindow *preferences = driver_await_dialog(CW_TYPE_PREFERENCES);
    driver_click_text(preferences, "Controls");
    sandbox_await(driver_find_text(preferences, "D-Pad Right"));
    GtkWidget *row =
        gtk_widget_get_ancestor(driver_find_text(preferences, "D-Pad Right"), ADW_TYPE_ACTION_ROW);
    driver_click(driver_find(row, GTK_TYPE_BUTTON), 8, 8);
    driver_send(driver_await_dialog(ADW_TYPE_MESSAGE_DIALOG), "key i");
    gtk_window_close(preferences);

    driver_send(window, "keydown i");
    await_pads(window, 0x01, 0);
    driver_send(window, "keyup i");
    g_settings_reset(settings_get(), "keyboard-1");
    g_settings_reset(settings_get(), "keyboard-2");
    driver_close(window);
}

static void test_stepping(void)
{
    GtkWindow *window = open_beacon();
    Session *session = driver_session(window);
    driver_send(window, "key F6");
    sandbox_await(driver_find_text(window, "Paused"));
    const MachinePosition paused = beacon_position(session);
    driver_send(window, "key F7 F7");
    g_assert_cmpuint(beacon_position(session).frame, ==, paused.frame + 2);
    driver_send(window, "key shift+F7");
    const MachinePosition before = beacon_position(session);
    g_assert_cmpuint(before.line, ==, paused.line + 1);
    driver_send(window, "key ctrl+F7");
    const MachinePosition after = beacon_position(session);
    g_assert_cmphex(after.pc, !=, before.pc);
    g_assert_cmpuint(after.clock - before.clock, <=, 7 * (uint64_t)after.cycle_clocks);

    const uint8_t boots = beacon_peek(session, BEACON_BOOTS);
    driver_send(window, "key ctrl+r F6");
    sandbox_await(beacon_peek(session, BEACON_BOOTS) == (uint8_t)(boots + 1));
    g_action_group_activate_action(G_ACTION_GROUP(window), "model", g_variant_new_string("pal"));
    g_assert_cmpstr(machine_info(session_machine(driver_session(window)))->model, ==, "pal");
    driver_close(window);
}

static void test_screenshot(void)
{
    GtkWindow *window = open_beacon();
    driver_send(window, "key F6 F12 F12");
    g_autoptr(Pixmap) shot = pixmap_load(scratch_path(home, "BEACON-002.png"), NULL);
    g_assert_cmpmem(shot->pixels, sizeof *shot->pixels * shot->width * shot->height,
                    machine_picture(session_machine(driver_session(window))),
                    sizeof *shot->pixels * 256 * 240);
    driver_close(window);
}

/* ---- The screen ---- */

/* NULL while the widget waits to be drawn. */
static GdkTexture *render(GtkWidget *widget, const graphene_rect_t *area)
{
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, gdk_paintable_get_intrinsic_width(paintable),
                           gdk_paintable_get_intrinsic_height(paintable));
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (!node)
        return NULL;
    return gsk_renderer_render_texture(gtk_native_get_renderer(gtk_widget_get_native(widget)), node,
                                       area);
}

/* Whether the first console pixel is its own colour at the top left, and darker at its far edges
 * as the look demands. */
static bool shows_look(GtkWindow *window, bool dark_right, bool dark_below)
{
    CwScreen *screen = driver_find(window, CW_TYPE_SCREEN);
    const graphene_rect_t area = cw_screen_picture_area(screen);
    const int width = (int)area.size.width, scale = width / 256;
    g_assert_cmpint(width, ==, scale * 256);
    g_autoptr(GdkTexture) texture = render(GTK_WIDGET(screen), &area);
    if (!texture || scale < 2)
        return false;
    g_autofree uint32_t *pixels = g_new(uint32_t, width * gdk_texture_get_height(texture));
    gdk_texture_download(texture, (guchar *)pixels, sizeof *pixels * width);
    const int blue = machine_picture(session_machine(driver_session(window)))[0] & 0xFF;
    const int corner = pixels[0] & 0xFF;
    return corner <= blue && corner > blue * 0.9 &&
           ((pixels[scale - 1] & 0xFF) < blue * 0.85) == dark_right &&
           ((pixels[(scale - 1) * width] & 0xFF) < blue * 0.85) == dark_below;
}

static void test_looks(const void *renderer)
{
    GObject *display = G_OBJECT(gdk_display_get_default());
    g_object_set_data(display, "gsk-renderer", (void *)renderer);
    GtkWindow *window = open_beacon();
    g_object_set_data(display, "gsk-renderer", "cairo");
    driver_send(window, "key F6 shift+F2");
    const bool has_gl = !GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(GTK_NATIVE(window)));
    g_assert_true(has_gl == (driver_find(window, GTK_TYPE_GL_AREA) != NULL));
    if (has_gl != g_str_equal(renderer, "gl"))
        g_test_skip("this display has no OpenGL");
    g_settings_set_string(settings_get(), "look", "lcd");
    sandbox_await(shows_look(window, true, true));
    g_settings_set_string(settings_get(), "look", "crt");
    sandbox_await(shows_look(window, false, true));
    g_settings_set_string(settings_get(), "look", "sharp");
    sandbox_await(shows_look(window, false, false));
    driver_close(window);
}

/* ---- Panels and commands ---- */

static bool is_docked(GtkWindow *window, const PanelKind *kind)
{
    g_autofree char *action = g_strconcat("panel-", kind->id, NULL);
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), action);
    return g_variant_get_boolean(state);
}

static void assert_preset(GtkWindow *window, PanelPreset preset, const PanelKind *toggled)
{
    for (const PanelKind *const *kind = panel_kinds; *kind; kind++) {
        const bool in_preset = (*kind)->presets & preset && (*kind)->scope != SCOPE_BITMAP;
        g_assert_cmpint(is_docked(window, *kind), ==, *kind == toggled ? !in_preset : in_preset);
    }
}

static void test_layout(void)
{
    GtkWindow *window = open_beacon();
    assert_preset(window, PRESET_GRAPHICS, NULL);
    driver_send(window, "key ctrl+4");
    assert_preset(window, PRESET_PERFORMANCE, NULL);
    driver_send(window, "key ctrl+3");
    g_autofree char *action = g_strconcat("panel-", panel_kinds[0]->id, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
    driver_close(window);
    g_autoptr(GVariant) stored = g_settings_get_value(settings_get(), "rom-layout");

    window = open_beacon();
    assert_preset(window, PRESET_SOUND, panel_kinds[0]);
    driver_close(window);
    g_autoptr(GVariant) stored_again = g_settings_get_value(settings_get(), "rom-layout");
    g_assert_cmpvariant(stored_again, stored);
}

static void test_commands(void)
{
    GtkWindow *window = driver_open(NULL);
    GtkApplication *application = gtk_window_get_application(window);
    for (const CommandGroup *group = command_groups; group->title; group++) {
        for (const Command *command = group->commands; command->title; command++) {
            g_autofree char *name =
                g_strndup(command->action + 4, strcspn(command->action + 4, ":"));
            void *owner = g_str_has_prefix(command->action, "app.") ? (void *)application : window;
            g_assert_true(g_action_group_has_action(owner, name));
            g_auto(GStrv) users =
                gtk_application_get_actions_for_accel(application, command->shortcut);
            g_assert_cmpuint(g_strv_length(users), ==, 1);
        }
    }
    driver_send(window, "key ctrl+question");
    GtkWindow *overview = driver_await_dialog(ADW_TYPE_PREFERENCES_WINDOW);
    sandbox_await(driver_find_text(overview, "Debug Layout"));
    gtk_window_close(overview);
    g_action_group_activate_action(G_ACTION_GROUP(application), "about", NULL);
    gtk_window_close(driver_await_dialog(ADW_TYPE_ABOUT_WINDOW));
    driver_close(window);
}

static void test_bad_files(void)
{
    static uint8_t unknown_board[16 + 0x8000] = {'N', 'E', 'S', 0x1A, 2, 0, 0xE0, 0xF0};
    scratch_write(home, "newer/cartwright.ini", "[project]\nversion=99\n");
    const char *const cases[][2] = {
        {scratch_write(home, "empty.gb", ""), "empty.gb: the file is empty"},
        {scratch_write(home, "<b>&.nes", "Dear diary"), "<b>&.nes: this is not a ROM"},
        {scratch_write_bytes(home, "cut.nes", unknown_board, 100), "cut.nes: "},
        {scratch_write_bytes(home, "board.nes", unknown_board, sizeof unknown_board), "254"},
        {scratch_path(home, "missing.gb"), "missing.gb"},
        {scratch_path(home, "missing.c"), "missing.c"},
        {scratch_path(home, "newer"), "cartwright.ini"},
        {home->folder, "cartwright.ini"},
    };
    GtkWindow *window = open_beacon();
    const Session *session = driver_session(window);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GFile) file = g_file_new_for_path(cases[i][0]);
        cw_window_open_file(CW_WINDOW(window), file);
        driver_answer(cases[i][1], "Close");
        g_assert_true(driver_session(window) == session);
    }
    driver_close(window);
}

/* The program itself, from its command line to Ctrl+Q, on a machine with no sound device. */
static void test_program(void)
{
    const char *rom_path = beacon_write(home, "program.nes");
    g_autofree char *program = paths_shared("../app/cartwright");
    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL,
                         program, rom_path, NULL);
    sandbox_await(g_file_test(scratch_path(home, "program.sav"), G_FILE_TEST_EXISTS));
    driver_xdotool("search --sync --onlyvisible --name program.nes windowfocus --sync");
    driver_xdotool("key ctrl+q");
    g_autofree char *output = NULL;
    g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, NULL));
    g_assert_cmpstr(output, ==, "");
    g_assert_true(g_subprocess_get_successful(process));
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) sandbox = home = sandbox_enter(&argc, &argv);
    driver_start();
    g_test_add_func("/playing/keys-and-gamepads", test_keys_and_gamepads);
    g_test_add_func("/playing/remapping", test_remapping);
    g_test_add_func("/playing/stepping", test_stepping);
    g_test_add_func("/playing/screenshot", test_screenshot);
    g_test_add_data_func("/playing/looks/cairo", "cairo", test_looks);
    g_test_add_data_func("/playing/looks/gl", "gl", test_looks);
    g_test_add_func("/playing/layout", test_layout);
    g_test_add_func("/playing/commands", test_commands);
    g_test_add_func("/playing/bad-files", test_bad_files);
    g_test_add_func("/playing/program", test_program);
    return g_test_run();
}
