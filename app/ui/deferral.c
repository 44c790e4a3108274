#include "app/ui/deferral.h"

#include <stdbool.h>

#include "app/ui/signals.h"

enum {
    FIRST_ROWS = 16,   /* are filled at once, since none has a place before the first layout */
    NEAR_ENOUGH = 200, /* pixels */
};

/* ---- One widget in each frame ---- */

static bool take_turn(GdkFrameClock *clock)
{
    void *frame = GSIZE_TO_POINTER(gdk_frame_clock_get_frame_counter(clock) + 1);
    if (g_object_get_data(G_OBJECT(clock), "turn-taken") == frame)
        return false;
    g_object_set_data(G_OBJECT(clock), "turn-taken", frame);
    return true;
}

static gboolean on_tick(GtkWidget *parent, GdkFrameClock *clock, void *widget)
{
    if (!gtk_widget_get_mapped(parent) || gtk_widget_get_visible(widget))
        return G_SOURCE_REMOVE;
    if (!take_turn(clock))
        return G_SOURCE_CONTINUE;
    gtk_widget_show(widget);
    return G_SOURCE_REMOVE;
}

/* The frame in which the parent appears has enough to do. */
static gboolean on_first_tick(GtkWidget *parent, GdkFrameClock *clock G_GNUC_UNUSED, void *widget)
{
    gtk_widget_add_tick_callback(parent, on_tick, g_object_ref(widget), g_object_unref);
    return G_SOURCE_REMOVE;
}

static void await_turn(GtkWidget *widget, GtkWidget *parent)
{
    if (!gtk_widget_get_visible(widget))
        gtk_widget_add_tick_callback(parent, on_first_tick, g_object_ref(widget), g_object_unref);
}

void deferral_hide(GtkWidget *widget)
{
    GtkWidget *parent = gtk_widget_get_parent(widget);
    gtk_widget_hide(widget);
    g_signal_handlers_disconnect_by_func(parent, await_turn, widget);
    signals_connect(parent, "map", await_turn, widget);
    if (gtk_widget_get_mapped(parent))
        await_turn(widget, parent);
}

/* ---- Rows ---- */

typedef struct Rows {
    GtkScrolledWindow *scroller;
    DeferralFill *fill;
    void *data;
    bool is_check_due;
} Rows;

static Rows *rows_of(void *list)
{
    return g_object_get_data(list, "deferred-rows");
}

static bool is_near(GtkWidget *row, GtkWidget *scroller)
{
    graphene_rect_t place;
    return gtk_widget_get_height(row) > 0 && gtk_widget_compute_bounds(row, scroller, &place) &&
           place.origin.y + place.size.height > -NEAR_ENOUGH &&
           place.origin.y < gtk_widget_get_height(scroller) + NEAR_ENOUGH;
}

static gboolean fill_near_rows(void *list)
{
    Rows *rows = rows_of(list);
    rows->is_check_due = false;
    GtkListBoxRow *row = NULL;
    for (int i = 0; gtk_widget_get_mapped(list) && (row = gtk_list_box_get_row_at_index(list, i));
         i++) {
        if (!gtk_list_box_row_get_child(row) &&
            is_near(GTK_WIDGET(row), GTK_WIDGET(rows->scroller)))
            rows->fill(rows->data, row);
    }
    return G_SOURCE_REMOVE;
}

/* By then the rows have been laid out where they now are. */
static gboolean check_after_frame(GtkWidget *list, GdkFrameClock *clock G_GNUC_UNUSED,
                                  void *data G_GNUC_UNUSED)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, fill_near_rows, g_object_ref(list), g_object_unref);
    return G_SOURCE_REMOVE;
}

static void queue_check(GtkWidget *list)
{
    if (!rows_of(list)->is_check_due)
        gtk_widget_add_tick_callback(list, check_after_frame, NULL, NULL);
    rows_of(list)->is_check_due = true;
}

void deferral_watch_rows(GtkListBox *list, GtkScrolledWindow *scroller, DeferralFill *fill,
                         void *data)
{
    Rows *rows = g_new(Rows, 1);
    *rows = (Rows){scroller, fill, data, false};
    g_object_set_data_full(G_OBJECT(list), "deferred-rows", rows, g_free);
    GtkAdjustment *position = gtk_scrolled_window_get_vadjustment(scroller);
    signals_connect(position, "changed", queue_check, list);
    signals_connect(position, "value-changed", queue_check, list);
    g_signal_connect(list, "map", G_CALLBACK(queue_check), NULL);
}

void deferral_append_row(GtkListBox *list, GtkWidget *row)
{
    const Rows *rows = rows_of(list);
    gtk_list_box_append(list, row);
    if (gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)) < FIRST_ROWS)
        rows->fill(rows->data, GTK_LIST_BOX_ROW(row));
    else
        queue_check(GTK_WIDGET(list));
}
