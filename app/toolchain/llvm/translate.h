/* From C to assembly, for the program's `processor`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Takes a preprocessed file. Prints its mistakes, and then fails without an error. Only once in a
 * process, as it sets LLVM's options. */
bool translate(const char *path, const char *output, GError **error);

/* Quickly, as it is only a step of a build. */
bool save_output(const char *path, const void *bytes, size_t size, GError **error);
