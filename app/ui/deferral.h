/* GTK styles and measures all that is visible, in view or not, and it does so within one frame.
 * These spare it most of that, so that the window never stalls. */
#pragma once

#include <gtk/gtk.h>

/* Hides the widget until its parent is in view and its turn has come: a window shows one such
 * widget in each frame. Showing it yourself ends the wait. */
void deferral_hide(GtkWidget *widget);

/* Gives a row its child. */
typedef void DeferralFill(void *data, GtkListBoxRow *row);
/* Lets the rows of a list have no child until they are scrolled near. Their style should give them
 * about the right height meanwhile. The list must already be in `scroller`. */
void deferral_watch_rows(GtkListBox *list, GtkScrolledWindow *scroller, DeferralFill *fill,
                         void *data);
/* Adds an empty row to such a list. */
void deferral_append_row(GtkListBox *list, GtkWidget *row);
