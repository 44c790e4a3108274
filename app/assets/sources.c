#include "app/assets/sources.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/conversion.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"
#include "app/project/folder.h"
#include "app/project/text_file.h"
#include "emulation/file.h"

static bool is_taken(const char *stem, const char *extension)
{
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static char *free_path(const char *stem, const char *extension, const char *companion)
{
    g_autofree char *tried = g_strdup(stem);
    for (unsigned number = 2; is_taken(tried, extension) || is_taken(tried, companion); number++) {
        g_free(tried);
        tried = g_strdup_printf("%s-%u", stem, number);
    }
    return g_strconcat(tried, extension, NULL);
}

static char *free_path_like(const char *path)
{
    const char *dot = strrchr(strrchr(path, '/'), '.');
    const char *extension = dot ? dot : path + strlen(path);
    g_autofree char *stem = g_strndup(path, extension - path);
    return free_path(stem, extension, extension);
}

char *source_new_path(const char *folder, const char *name, const char *extension)
{
    g_autofree char *c_name = value_c_name(name);
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(c_name, -1), "_", '-');
    g_autofree char *stem = g_build_filename(folder, "assets", plain, NULL);
    return free_path(stem, extension, ".png");
}

bool source_make_folder(const char *folder, const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *present = g_strdup(parent);
    while (!g_file_test(present, G_FILE_TEST_EXISTS) && strrchr(present, '/') > present)
        *strrchr(present, '/') = '\0';
    if (!g_str_equal(present, folder) && !folder_contains(folder, present))
        return file_refuse(present, error, _("this folder is outside the project"));
    return folder_make(parent, error);
}

static bool copy(const char *folder, const char *from, const char *to, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_bytes(from, ASSET_MAX_FILE_SIZE, error);
    return bytes && source_make_folder(folder, to, error) && file_write_bytes(to, bytes, error);
}

/* The file and those of its inputs that exist. A conversion reads them all, even one that fails. */
static GPtrArray *list_family(const char *path)
{
    g_autoptr(Asset) asset = asset_new("", asset_kind_for_file(path), path);
    g_autoptr(Conversion) conversion = asset_convert(asset, targets[0], PROJECT_COLOUR_BOTH, NULL);
    GPtrArray *family = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(family, g_strdup(path));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, conversion->inputs);
    for (void *input; g_hash_table_iter_next(&iterator, &input, NULL);) {
        if (!g_str_equal(input, path) && g_file_test(input, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(family, g_strdup(input));
    }
    return family;
}

static bool any_taken(const GPtrArray *family, size_t root_length, const char *destination)
{
    for (unsigned i = 0; i < family->len; i++) {
        if (is_taken(destination, (const char *)family->pdata[i] + root_length))
            return true;
    }
    return false;
}

/* The files keep their places relative to each other: in assets/, or if one of those is taken, in
 * a new folder there. */
static char *import_family(const char *folder, const GPtrArray *family, GError **error)
{
    const char *path = family->pdata[0];
    g_autofree char *root = g_strndup(path, strrchr(path, '/') - path);
    for (unsigned i = 0; i < family->len; i++) {
        while (!path_is_below(root, family->pdata[i]))
            *strrchr(root, '/') = '\0';
    }
    g_autofree char *destination = g_build_filename(folder, "assets", NULL);
    if (any_taken(family, strlen(root), destination)) {
        g_free(destination);
        destination = source_new_path(folder, "imported", "");
    }
    for (unsigned i = 0; i < family->len; i++) {
        const char *from = family->pdata[i];
        g_autofree char *to = g_strconcat(destination, from + strlen(root), NULL);
        if (!copy(folder, from, to, error))
            return NULL;
    }
    return g_strconcat(destination, path + strlen(root), NULL);
}

char *source_import(const char *folder, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (path_is_below(folder, absolute))
        return g_steal_pointer(&absolute);
    g_autoptr(GPtrArray) family = list_family(absolute);
    if (family->len > 1)
        return import_family(folder, family, error);
    g_autofree char *wanted = g_strconcat(folder, "/assets", strrchr(absolute, '/'), NULL);
    g_autofree char *inside = free_path_like(wanted);
    return copy(folder, absolute, inside, error) ? g_steal_pointer(&inside) : NULL;
}

char *source_duplicate(const char *folder, const char *path, GError **error)
{
    if (!path_is_below(folder, path))
        return source_import(folder, path, error);
    g_autofree char *twin = free_path_like(path);
    return copy(folder, path, twin, error) ? g_steal_pointer(&twin) : NULL;
}

char *source_picture_path(const char *path)
{
    return g_strdup_printf("%.*s.png", (int)(strrchr(path, '.') - path), path);
}
