#include "tests/window/driver.h"

#include <gdk/x11/gdkx.h>

#include "app/ui/application.h"
#include "app/ui/play/game_view.h"

static GApplication *application;

void driver_start(void)
{
    application = application_new();
    g_assert_true(g_application_register(application, NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", false, NULL);
}

GtkWindow *driver_open(const char *path)
{
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    if (file)
        g_application_open(application, &file, 1, "");
    else
        g_application_activate(application);
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    sandbox_await(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
    return window;
}

void driver_close(GtkWindow *window)
{
    g_object_add_weak_pointer(G_OBJECT(window), (void **)&window);
    gtk_window_close(window);
    sandbox_await(!window);
}

/* ---- Keys and clicks ---- */

static unsigned long id_of(void *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void driver_xdotool(const char *commands)
{
    g_autofree char *line = g_strconcat("xdotool ", commands, NULL);
    g_auto(GStrv) arguments = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
    g_autoptr(GSubprocess) xdotool = g_subprocess_newv((const char *const *)arguments, 0, NULL);
    sandbox_await(!g_subprocess_get_identifier(xdotool));
    g_assert_true(g_subprocess_wait_check(xdotool, NULL, NULL));
    gdk_display_sync(gdk_display_get_default());
    sandbox_spin(0.03); /* GDK holds events back until its next frame */
    sandbox_drain();
}

void driver_send(void *window, const char *commands)
{
    g_autofree char *focused =
        g_strdup_printf("windowfocus --sync %lu %s", id_of(window), commands);
    driver_xdotool(focused);
}

void driver_await_layout(GtkWidget *widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    const int64_t frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
    sandbox_await(gdk_frame_clock_get_frame_counter(clock) > frame);
}

void driver_click(void *widget, double x, double y)
{
    driver_await_layout(widget);
    GtkNative *native = gtk_widget_get_native(widget);
    double border_x = 0, border_y = 0;
    gtk_native_get_surface_transform(native, &border_x, &border_y);
    g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
    g_autofree char *commands =
        g_strdup_printf("mousemove --window %lu %d %d click 1", id_of(widget), (int)(x + border_x),
                        (int)(y + border_y));
    driver_send(widget, commands);
}

/* ---- Looking ---- */

const char *driver_text_of(GtkWidget *widget)
{
    const char *text = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget))
                       : GTK_IS_INSCRIPTION(widget)
                           ? gtk_inscription_get_text(GTK_INSCRIPTION(widget))
                           : NULL;
    return text ? text : "";
}

static void *search(GtkWidget *widget, GType type, const char *text)
{
    if (g_type_is_a(G_OBJECT_TYPE(widget), type) &&
        (!text || (gtk_widget_get_mapped(widget) && strstr(driver_text_of(widget), text))))
        return widget;
    void *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, type, text);
    return found;
}

void *driver_find(void *parent, GType type)
{
    return search(parent, type, NULL);
}

GtkWidget *driver_find_text(void *parent, const char *text)
{
    return search(parent, GTK_TYPE_WIDGET, text);
}

void driver_click_text(void *parent, const char *text)
{
    sandbox_await(driver_find_text(parent, text));
    driver_click(driver_find_text(parent, text), 4, 6);
}

static void *find_dialog(GType type)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *window = windows; window; window = window->next) {
        if (g_type_is_a(G_OBJECT_TYPE(window->data), type) && gtk_widget_get_mapped(window->data) &&
            gtk_widget_get_width(window->data) > 0)
            return window->data;
    }
    return NULL;
}

void *driver_await_dialog(GType type)
{
    sandbox_await(find_dialog(type));
    return find_dialog(type);
}

void driver_answer(const char *text, const char *button)
{
    GtkWidget *dialog = driver_await_dialog(ADW_TYPE_MESSAGE_DIALOG);
    if (!driver_find_text(dialog, text))
        g_error("“%s” is not in “%s”", text,
                adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(dialog)));
    GtkWidget *label = driver_find_text(dialog, button);
    g_assert_nonnull(label);
    g_signal_emit_by_name(gtk_widget_get_ancestor(label, GTK_TYPE_BUTTON), "clicked");
}

Session *driver_session(GtkWindow *window)
{
    return cw_player_session(cw_game_view_player(driver_find(window, CW_TYPE_GAME_VIEW)));
}

void driver_await_build(GtkWindow *window)
{
    sandbox_await(!g_action_group_get_action_enabled(G_ACTION_GROUP(window), "cancel-build"));
}

void driver_export(GtkWindow *window, const char *name)
{
    driver_send(window, "key ctrl+e");
    GtkWidget *chooser = driver_await_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    g_object_ref(chooser);
    while (gtk_widget_get_visible(chooser)) {
        gtk_dialog_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
        sandbox_spin(0.3);
    }
    g_object_unref(chooser);
    driver_await_build(window);
}
