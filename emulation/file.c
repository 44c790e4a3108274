#include "emulation/file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

GBytes *file_read_bytes(const char *path, size_t limit, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        int cause = errno;
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), "%s: %s", path,
                    g_strerror(cause));
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("%s: not a regular file"),
                    path);
        return NULL;
    }
    if ((size_t)status.st_size > limit) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("%s: larger than the limit of %s"), path, size);
        return NULL;
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_load_bytes(file, NULL, NULL, error);
}

size_t file_text_size(const char *text, size_t size)
{
    size_t kept = size;
    for (size_t i = size; i-- > 0 && (text[i] == END_OF_TEXT[0] || g_ascii_isspace(text[i]));) {
        if (text[i] == END_OF_TEXT[0])
            kept = i;
    }
    return kept;
}
