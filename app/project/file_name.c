#include "app/project/file_name.h"

#include <glib.h>
#include <string.h>

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

char *path_beside(const char *file, const char *relative)
{
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *forward = g_strdelimit(g_strdup(relative), "\\", '/');
    return g_canonicalize_filename(forward, absolute);
}

bool path_is_below(const char *folder, const char *path)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}
