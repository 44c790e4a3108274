#include "emulation/debug/formats/import.h"

#include <glib/gi18n.h>
#include <string.h>

#include "emulation/file.h"
#include "emulation/refuse.h"

bool import_lines(Import *import, const char *path, bool (*read_line)(Import *import, char *line),
                  const char *expected, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_bytes(path, SYMBOL_FILE_MAX_SIZE, error);
    if (!bytes)
        return false;
    size_t size = 0;
    const char *raw = g_bytes_get_data(bytes, &size);
    if (size && memchr(raw, '\0', size))
        return REFUSE(error, _("%s: this is not text; if it is UTF-16, save it as UTF-8"), path);
    import->text = g_utf8_make_valid(size ? raw : "", (gssize)file_text_size(raw, size));

    char *next = import->text;
    if (g_str_has_prefix(next, BYTE_ORDER_MARK))
        next += strlen(BYTE_ORDER_MARK);
    for (uint32_t number = 1; *next; number++) {
        char *line = next;
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        line = g_strchomp(line + strspn(line, " \t"));
        if (*line && !read_line(import, line))
            return REFUSE(error, _("%s:%u: expected %s"), path, number, expected);
    }
    return true;
}

bool import_hex(char **text, uint32_t *number)
{
    if (!g_ascii_isxdigit(**text))
        return false;
    const uint64_t value = g_ascii_strtoull(*text, text, 16);
    *number = (uint32_t)value;
    return value <= UINT32_MAX;
}

Place import_place(const Machine *machine, uint32_t bank, uint32_t address)
{
    /* A wider bus takes the bank as part of the address. */
    Place place = machine_locate(machine, (uint32_t)(uint8_t)bank << 16 | address);
    MachineWindow window;
    for (uint32_t i = 0; machine_window(machine, i, &window); i++) {
        if (window.video_bus || address - window.address >= window.size)
            continue;
        /* Cartridge RAM is switched off until the game asks for it. */
        if (place.memory == MEMORY_NONE)
            place = (Place){MEMORY_CARTRIDGE_RAM, address - window.address};
        if (bank > 0 && window.switchable)
            place.offset =
                bank * MAX(window.size, machine_memory(machine, place.memory).bank_size) + address -
                window.address;
    }
    const bool exists =
        place.memory != MEMORY_NONE && place.offset < machine_memory(machine, place.memory).size;
    return exists ? place : (Place){MEMORY_NONE, address};
}

const char *import_c_name(const char *label)
{
    return label[0] == '_' && label[1] ? label + 1 : label;
}
