#include "app/play/save_file.h"

#include <glib/gi18n.h>

#include "app/project/text_file.h"
#include "emulation/file.h"

enum {
    SAVE_FILE_MAX_SIZE = 4 << 20,
};

static GBytes *battery_contents(const Machine *machine, const char *path, int64_t now,
                                GError **error)
{
    GBytes *contents = machine_save_battery(machine, now);
    if (!contents)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("%s: this cartridge has no battery, so it keeps no saves"), path);
    return contents;
}

bool save_file_load(Machine *machine, const char *path, int64_t now, GError **error)
{
    g_autoptr(GBytes) blank = battery_contents(machine, path, now, error);
    if (!blank || !g_file_test(path, G_FILE_TEST_EXISTS))
        return blank != NULL;
    g_autoptr(GBytes) saved = file_read_bytes(path, SAVE_FILE_MAX_SIZE, error);
    if (!saved)
        return false;
    const bool loaded = machine_load_battery(machine, saved, now, error);
    if (!loaded)
        g_prefix_error(error, "%s: ", path);
    return loaded;
}

bool save_file_store(const Machine *machine, const char *path, int64_t now, GError **error)
{
    g_autoptr(GBytes) contents = battery_contents(machine, path, now, error);
    return contents && file_write_bytes(path, contents, error);
}
