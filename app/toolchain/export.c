#include "app/toolchain/export.h"

#include <string.h>

#include "app/project/text_file.h"
#include "app/toolchain/backend.h"
#include "emulation/debug/symbol_files.h"
#include "emulation/file.h"

static char *with_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    const bool has_one = dot && dot > path && dot[-1] != '/' && !strchr(dot, '/') &&
                         g_ascii_strcasecmp(dot, extension) != 0;
    return g_strdup_printf("%.*s%s", (int)(has_one ? dot - path : (ptrdiff_t)strlen(path)), path,
                           extension);
}

static bool export_program(const Backend *backend, GBytes *rom, const char *destination,
                           GError **error)
{
    if (!backend->extract_program)
        return true;
    g_autofree char *path = with_extension(destination, backend->program_extension);
    g_autoptr(GBytes) program = backend->extract_program(rom);
    return file_write_bytes(path, program, error);
}

bool export_rom(const char *rom_path, const char *destination, GError **error)
{
    g_autoptr(GBytes) rom = file_read_bytes(rom_path, MACHINE_MAX_ROM_SIZE, error);
    g_autoptr(Machine) machine = rom ? machine_open(rom_path, NULL, error) : NULL;
    if (!machine || !file_write_bytes(destination, rom, error))
        return false;
    const Target *target = target_find(machine_info(machine)->console, NULL);
    if (target && !export_program(target->backend, rom, destination, error))
        return false;
    g_autoptr(Symbols) symbols = symbols_load_beside(rom_path, machine, NULL);
    if (!target || !symbols)
        return true;
    g_autofree char *path = with_extension(destination, target->symbol_extension);
    return symbols_export(symbols, machine, path, error);
}
