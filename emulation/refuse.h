/* The end of a check that has failed. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Sets an error from a format and its arguments, and is false. */
#define REFUSE(error, ...) \
    (g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), false)
