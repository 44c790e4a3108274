#include "app/project/folder.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/project/file_name.h"

static bool list_below(const char *root, const char *relative, GPtrArray *paths, GError **error)
{
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
        file, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
        G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, error);
    GFileInfo *child;
    while (children && g_file_enumerator_iterate(children, &child, NULL, NULL, error)) {
        if (!child)
            return true;
        if (g_file_info_get_name(child)[0] == '.')
            continue;
        g_autofree char *path = g_build_filename(relative, g_file_info_get_name(child), NULL);
        if (g_file_info_get_file_type(child) != G_FILE_TYPE_DIRECTORY)
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (!list_below(root, path, paths, error))
            return false;
    }
    return false;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv folder_list(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, true);
    if (!list_below(folder, "", paths, error))
        return NULL;
    g_ptr_array_sort(paths, compare_paths);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&paths), false);
}

bool folder_make(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return true;
    int cause = errno;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause),
                _("%s: the folder cannot be made: %s"), folder, g_strerror(cause));
    return false;
}

bool folder_refuse_link(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return true;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                _("%s: this is a link, and a build does not write outside its project"), path);
    return false;
}

void folder_remove(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

bool folder_contains(const char *folder, const char *path)
{
    g_autofree char *outer = realpath(folder, NULL);
    g_autofree char *inner = realpath(path, NULL);
    return outer && inner && path_is_below(outer, inner);
}
