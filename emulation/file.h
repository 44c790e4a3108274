/* Files that come from outside. */
#pragma once

#include <gio/gio.h>

/* What some editors put at the start of UTF-8 text. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define END_OF_TEXT "\x1A" /* Ctrl-Z, with which DOS and some of Windows' tools end a file */

/* Reads a regular file of at most `limit` bytes, so that a pipe cannot hang the program nor a huge
 * file fill its memory. Errors name the file and the cause. */
GBytes *file_read_bytes(const char *path, size_t limit, GError **error);
/* The size of a text without the END_OF_TEXT that it may have. */
size_t file_text_size(const char *text, size_t size);
