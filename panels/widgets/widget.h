/* Chores that every custom widget has. */
#pragma once

#include <gtk/gtk.h>

/* Names it for screen readers. */
void widget_name(void *widget, const char *name);
/* For a tooltip that changes, or that many widgets have: GTK's own property waits three times for
 * the X server whenever it is set. `text` may be NULL. */
void widget_set_tooltip(void *widget, const char *text);
/* NULL if none has been set in that way. */
const char *widget_tooltip(void *widget);
/* Adds an event controller or gesture, whose `handler` is given the widget first. */
void widget_on_event(GtkWidget *widget, void *controller, const char *signal, GCallback handler);
/* Inserts a group of actions for good. GTK 4.8 would disable their controls once the widget, such
 * as a panel, has been moved. */
void widget_add_actions(GtkWidget *widget, const char *prefix, GActionGroup *actions);
/* Has it drawn again when the style turns light or dark. */
void widget_follow_style(GtkWidget *widget);
void widget_remove_children(GtkWidget *widget);
