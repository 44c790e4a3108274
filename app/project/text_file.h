/* Text files as people save them, and safe writing. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

/* With no byte-order mark or Ctrl-Z, and every line ended by \n alone. NULL if `bad_line` is not
 * UTF-8. */
char *text_from_bytes(GBytes *bytes, uint32_t *bad_line);
/* The same for what file_read_bytes() gives. */
char *text_file_read(const char *path, size_t limit, GError **error);
/* Text pasted from a page brings no-break spaces along. Outside quotes, they become plain ones,
 * and so does a Ctrl-Z. */
char *text_make_spaces_plain(char *text);

/* Replaces the file in one step, so that a failure or a power cut leaves the old one whole.
 * `size` may be -1 for a string. */
bool text_file_write(const char *path, const void *bytes, gssize size, GError **error);
bool file_write_bytes(const char *path, GBytes *bytes, GError **error);
