#include "panels/widgets/widget.h"

#include <adwaita.h>

void widget_name(void *widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

const char *widget_tooltip(void *widget)
{
    return g_object_get_data(widget, "tooltip");
}

static gboolean on_query_tooltip(GObject *widget, int x G_GNUC_UNUSED, int y G_GNUC_UNUSED,
                                 gboolean by_keys G_GNUC_UNUSED, GtkTooltip *tooltip)
{
    const char *text = widget_tooltip(widget);
    gtk_tooltip_set_text(tooltip, text);
    return *text != '\0';
}

void widget_set_tooltip(void *widget, const char *text)
{
    if (!widget_tooltip(widget))
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    g_object_set_data_full(widget, "tooltip", g_strdup(text ? text : ""), g_free);
    gtk_widget_set_has_tooltip(widget, true);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text ? text : "",
                                   -1);
}

void widget_on_event(GtkWidget *widget, void *controller, const char *signal, GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, widget);
    gtk_widget_add_controller(widget, controller);
}

static void insert_actions(GtkWidget *widget, GParamSpec *property G_GNUC_UNUSED, GObject *actions)
{
    gtk_widget_insert_action_group(widget, g_object_get_data(actions, "prefix"),
                                   G_ACTION_GROUP(actions));
}

void widget_add_actions(GtkWidget *widget, const char *prefix, GActionGroup *actions)
{
    g_object_set_data(G_OBJECT(actions), "prefix", (char *)g_intern_string(prefix));
    g_signal_connect_data(widget, "notify::root", G_CALLBACK(insert_actions), g_object_ref(actions),
                          (GClosureNotify)(GCallback)g_object_unref, 0);
    insert_actions(widget, NULL, G_OBJECT(actions));
}

void widget_follow_style(GtkWidget *widget)
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

void widget_remove_children(GtkWidget *widget)
{
    while (gtk_widget_get_first_child(widget))
        gtk_widget_unparent(gtk_widget_get_first_child(widget));
}
