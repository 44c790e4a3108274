#include "app/project/text_file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "emulation/file.h"
#include "emulation/refuse.h"

char *text_from_bytes(GBytes *bytes, uint32_t *bad_line)
{
    const size_t size = g_bytes_get_size(bytes);
    const char *start = size ? g_bytes_get_data(bytes, NULL) : "";
    const char *end = start + file_text_size(start, size);
    if (size >= 3 && memcmp(start, BYTE_ORDER_MARK, 3) == 0)
        start += 3;

    const char *valid_end = end;
    bool valid = start == end || g_utf8_validate_len(start, end - start, &valid_end);
    GString *text = g_string_sized_new(size);
    *bad_line = 1;
    for (const char *at = start; at < valid_end; at++) {
        if (at[0] == '\r' && at + 1 < end && at[1] == '\n')
            continue;
        g_string_append_c(text, *at == '\r' ? '\n' : *at);
        *bad_line += *at == '\r' || *at == '\n';
    }
    return g_string_free(text, !valid);
}

char *text_file_read(const char *path, size_t limit, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_bytes(path, limit, error);
    if (!bytes)
        return NULL;
    uint32_t bad_line;
    char *text = text_from_bytes(bytes, &bad_line);
    if (!text)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("%s:%u: this is not UTF-8 text; save the file as UTF-8"), path, bad_line);
    return text;
}

char *text_make_spaces_plain(char *text)
{
    if (!strpbrk(text, NO_BREAK_SPACE END_OF_TEXT))
        return text;
    char *out = text;
    char quote = '\0';
    for (const char *at = text; *at;) {
        const bool is_no_break = at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1];
        if (!quote && (is_no_break || *at == END_OF_TEXT[0])) {
            *out++ = ' ';
            at += is_no_break ? strlen(NO_BREAK_SPACE) : 1;
            continue;
        }
        if (quote && at[0] == '\\' && at[1])
            *out++ = *at++;
        else if (*at == quote || *at == '\n' || *at == '\r')
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        *out++ = *at++;
    }
    *out = '\0';
    return text;
}

bool text_file_write(const char *path, const void *bytes, gssize size, GError **error)
{
    g_autoptr(GError) cause = NULL;
    GStatBuf status;
    const bool exists = g_stat(path, &status) == 0;
    /* A device such as /dev/null would be replaced like any file. */
    if (exists && !S_ISREG(status.st_mode))
        return REFUSE(error, _("%s: not a regular file"), path);
    const int mode = exists ? (int)(status.st_mode & 0777) : 0666;
    if (g_file_set_contents_full(path, bytes, size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                 &cause))
        return true;
    g_set_error(error, G_IO_ERROR, g_io_error_from_file_error(cause->code),
                _("%s: cannot be written: %s"), path, cause->message);
    return false;
}

bool file_write_bytes(const char *path, GBytes *bytes, GError **error)
{
    return text_file_write(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                           error);
}
