#include "tests/panels/bench.h"

#include "app/ui/play/game_view.h"
#include "app/ui/settings.h"
#include "panels/widgets/status.h"
#include "panels/widgets/table_private.h"
#include "panels/widgets/widget.h"
#include "tests/debug/stage.h"

static void on_message(Bench *bench, const char *text)
{
    g_free(bench->message);
    bench->message = g_strdup(text);
}

void bench_open(Bench *bench, const void *model)
{
    bench_open_rom(bench, debuggee_rom("stage", model));
}

void bench_open_rom(Bench *bench, const char *rom)
{
    g_settings_reset(settings_get(), "rom-layout");
    g_settings_set(settings_get(), "window-size", "(iib)", 1280, 960, false);
    bench->window = driver_open(rom);
    sandbox_await(driver_session(bench->window));
    CwGameView *game = driver_find(bench->window, CW_TYPE_GAME_VIEW);
    cw_player_set_paused(cw_game_view_player(game), true);
    bench->context = cw_game_view_context(game);
    bench->session = driver_session(bench->window);
    g_signal_connect_swapped(bench->context, "message", G_CALLBACK(on_message), bench);
    bench_run(bench, STAGE_FRAMES_TO_SETTLE);
}

void bench_close(Bench *bench, const void *model G_GNUC_UNUSED)
{
    driver_close(bench->window);
    g_free(bench->message);
}

/* A refresh can ask for another, once the panel knows its size. */
static void settle(Bench *bench)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(bench->window));
    const int64_t last = gdk_frame_clock_get_frame_counter(clock) + 3;
    gdk_frame_clock_begin_updating(clock);
    sandbox_await(gdk_frame_clock_get_frame_counter(clock) >= last);
    gdk_frame_clock_end_updating(clock);
}

void bench_run(Bench *bench, uint32_t frames)
{
    debuggee_run(bench->session, frames);
    cw_context_advance(bench->context);
    settle(bench);
}

CwPanel *bench_show(Bench *bench, const char *id)
{
    cw_context_request_panel(bench->context, id);
    settle(bench);
    g_autoptr(GPtrArray) panels = bench_find_all(bench->window, CW_TYPE_PANEL);
    for (uint32_t i = 0; i < panels->len; i++) {
        if (g_str_equal(cw_panel_kind(panels->pdata[i])->id, id))
            return panels->pdata[i];
    }
    g_error("there is no panel %s", id);
}

/* ---- Finding ---- */

static void collect(GtkWidget *widget, GType type, GPtrArray *found)
{
    if (GTK_IS_POPOVER(widget))
        return;
    if (g_type_is_a(G_OBJECT_TYPE(widget), type))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect(child, type, found);
}

GPtrArray *bench_find_all(void *parent, GType type)
{
    GPtrArray *found = g_ptr_array_new();
    collect(parent, type, found);
    return found;
}

void *bench_find(void *parent, GType type, uint32_t index)
{
    g_autoptr(GPtrArray) found = bench_find_all(parent, type);
    g_assert_cmpuint(index, <, found->len);
    return found->pdata[index];
}

void *bench_control(void *panel, const char *label)
{
    g_autoptr(GPtrArray) widgets = bench_find_all(panel, GTK_TYPE_WIDGET);
    for (uint32_t i = 0; i < widgets->len; i++) {
        if (g_strcmp0(widget_tooltip(widgets->pdata[i]), label) == 0)
            return widgets->pdata[i];
    }
    g_error("there is no control “%s”", label);
}

bool bench_table_has(void *panel, const char *text)
{
    g_autofree char *all = cw_table_to_text(bench_find(panel, CW_TYPE_TABLE, 0));
    return strstr(all, text) != NULL;
}

bool bench_status_has(void *panel, const char *text)
{
    return strstr(cw_status_text(bench_find(panel, CW_TYPE_STATUS, 0)), text) != NULL;
}

/* ---- Acting ---- */

void bench_click(void *panel, const char *label)
{
    driver_click(bench_control(panel, label), 4, 8);
}

void bench_click_cell(CwTable *table, uint32_t row, uint32_t column)
{
    cw_table_select_cell(table, row, column);
    const graphene_rect_t area = table_cell_area(table, row, column);
    cw_table_select(table, TABLE_NO_ROW);
    driver_click(table, area.origin.x + area.size.width / 2, area.origin.y + area.size.height / 2);
}

void bench_click_pixel(CwPixelView *view, int x, int y)
{
    const graphene_point_t point = cw_pixel_view_locate(view, x, y);
    driver_click(view, point.x, point.y);
}

void bench_edit_cell(CwTable *table, uint32_t row, uint32_t column, const char *text)
{
    bench_click_cell(table, row, column);
    driver_send(table, "key Return");
    g_autofree char *typing = g_strdup_printf("type '%s\r'", text);
    driver_send(table, typing);
}

void bench_save_to(const char *path)
{
    GtkFileChooser *dialog = driver_await_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    gtk_file_chooser_set_current_name(dialog, path);
    g_object_add_weak_pointer(G_OBJECT(dialog), (void **)&dialog);
    sandbox_await(gtk_widget_is_sensitive(
        gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT)));
    driver_send(dialog, "key Return");
    sandbox_await(!dialog);
}
