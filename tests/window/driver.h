/* Works the real application as a user would: keys and clicks come through the X server. */
#pragma once

#include <adwaita.h>

#include "emulation/debug/session.h"
#include "tests/window/sandbox.h"

void driver_start(void);
/* A new window, on `path` or, if that is NULL, on the welcome page. */
GtkWindow *driver_open(const char *path);
/* Closes it, and checks that it is freed. */
void driver_close(GtkWindow *window);

/* A widget has its place only after the next frame. */
void driver_await_layout(GtkWidget *widget);

/* Commands such as "key ctrl+s", for whatever has the focus or for `window`. */
void driver_xdotool(const char *commands);
void driver_send(void *window, const char *commands);
void driver_click(void *widget, double x, double y);

/* The first widget of that type within `parent`, or NULL. */
void *driver_find(void *parent, GType type);
/* What a label or an inscription says; empty for any other widget. */
const char *driver_text_of(GtkWidget *widget);
/* A label in view that holds `text`, or NULL. */
GtkWidget *driver_find_text(void *parent, const char *text);
/* Waits for such a label, and clicks it. */
void driver_click_text(void *parent, const char *text);
/* Waits for a window of that type to be shown. */
void *driver_await_dialog(GType type);
/* Waits for a message that holds `text`, and clicks its `button`. */
void driver_answer(const char *text, const char *button);

/* The game that is playing, or NULL. */
Session *driver_session(GtkWindow *window);
/* Waits until no build is under way. */
void driver_await_build(GtkWindow *window);
/* Exports the ROM under that name, in the folder that the dialog offers. */
void driver_export(GtkWindow *window, const char *name);
