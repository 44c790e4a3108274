/* The application: its windows, what it is asked to open, and what all windows share. */
#pragma once

#include <gio/gio.h>

GApplication *application_new(void);

/* Call it first, before there are threads. */
void application_prepare_process(void);
