/* ROM files, and saved games in the format that other emulators use for changes to flash: a
 * header, then runs of bytes with their addresses. */
#include <glib/gi18n.h>
#include <string.h>

#include "emulation/ngpc/ngpc.h"

enum {
    MAKER_OFFSET = 9, /* in the licence, after "COPYRIGHT" or " LICENSED" */
    SAVE_VERSION = 0x53,
    LONGEST_RUN = 0x8000,

    /* The game library's saves */
    LOG_FROM_END = 0x8000,
    LOG_SIZE = 2 * NGPC_FLASH_UNIT,
    LOG_MARK = 0xD0, /* plus a slot, from 0 to 3 */
};

/* Like the processor's registers, these are little-endian as the host is. */
typedef struct SaveHeader {
    uint16_t version, run_count;
    uint32_t file_size;
} SaveHeader;

typedef struct SaveRun {
    uint32_t address;
    uint16_t size, padding;
} SaveRun;

/* ---- ROMs ---- */

bool ngpc_cartridge_recognises(const uint8_t *rom, size_t size)
{
    static const char maker[] = " BY SNK CORPORATION";
    return size >= NGPC_HEADER_ENTRY && memcmp(rom + MAKER_OFFSET, maker, strlen(maker)) == 0;
}

bool ngpc_cartridge_check(const uint8_t *rom, size_t size, GError **error)
{
    if (size < NGPC_HEADER_SIZE) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("the file is cut off inside its Neo Geo Pocket header"));
        return false;
    }
    if (size > NGPC_FLASH_SIZE) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("the file has %zu bytes, but a Neo Geo Pocket cartridge holds at most %u"),
                    size, (uint32_t)NGPC_FLASH_SIZE);
        return false;
    }
    const uint32_t entry = tlcs900_load(rom + NGPC_HEADER_ENTRY, 4) & TLCS900_ADDRESS_MASK;
    if (entry - NGPC_CARTRIDGE >= NGPC_CHIP_SIZE) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("the header starts the game at $%06X, which is outside the cartridge"),
                    entry);
        return false;
    }
    if (entry - NGPC_CARTRIDGE >= size) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("the file is cut off: it has %zu bytes, and the game starts at byte %u"),
                    size, entry - NGPC_CARTRIDGE);
        return false;
    }
    return true;
}

/* A file of just the size of a smaller chip is a copy of one. */
void ngpc_cartridge_load(NgpcCartridge *cartridge, const uint8_t *rom, uint32_t size)
{
    cartridge->rom = g_memdup2(rom, size);
    cartridge->size = size;
    cartridge->chip_size =
        size == NGPC_SMALLEST_CHIP || size == 2 * NGPC_SMALLEST_CHIP ? size : NGPC_CHIP_SIZE;
}

bool ngpc_cartridge_offset(const NgpcCartridge *cartridge, uint32_t address, uint32_t *offset)
{
    const bool second = cartridge->size > NGPC_CHIP_SIZE && address >= NGPC_SECOND_CHIP;
    const uint32_t within = address - (second ? NGPC_SECOND_CHIP : NGPC_CARTRIDGE);
    *offset = within + (second ? NGPC_CHIP_SIZE : 0);
    return within < NGPC_CHIP_SIZE;
}

uint32_t ngpc_cartridge_address(uint32_t offset)
{
    return (offset < NGPC_CHIP_SIZE ? NGPC_CARTRIDGE : NGPC_SECOND_CHIP) + offset % NGPC_CHIP_SIZE;
}

/* ---- Saving ---- */

static bool is_changed(const Ngpc *ngpc, uint32_t offset)
{
    return ngpc->cartridge.slots[offset / NGPC_FLASH_PAGE] ||
           ngpc_flash_is_erased(&ngpc->flash, offset);
}

static void append_run(GByteArray *file, const Ngpc *ngpc, uint32_t start, uint32_t end)
{
    const SaveRun run = {ngpc_cartridge_address(start), end - start, 0};
    g_byte_array_append(file, (const uint8_t *)&run, sizeof run);
    for (uint32_t offset = start; offset < end; offset++)
        g_byte_array_append(file, (const uint8_t[]){ngpc_flash_content(ngpc, offset)}, 1);
}

GBytes *ngpc_cartridge_save(const Machine *machine, G_GNUC_UNUSED int64_t now)
{
    const Ngpc *ngpc = (const Ngpc *)machine;
    SaveHeader header = {.version = SAVE_VERSION};
    GByteArray *file = g_byte_array_set_size(g_byte_array_new(), sizeof header);
    for (uint32_t start = 0, end; start < NGPC_FLASH_SIZE; start = end) {
        end = start + NGPC_FLASH_PAGE;
        if (!is_changed(ngpc, start))
            continue;
        while (end % LONGEST_RUN != 0 && is_changed(ngpc, end))
            end += NGPC_FLASH_PAGE;
        append_run(file, ngpc, start, end);
        header.run_count++;
    }
    header.file_size = file->len;
    memcpy(file->data, &header, sizeof header);
    return g_byte_array_free_to_bytes(file);
}

/* ---- Loading ---- */

/* A whole unit that differs from the ROM is erased first, so that its blank pages take no slots. */
static bool restore_run(Ngpc *ngpc, uint32_t start, const uint8_t *bytes, uint32_t size)
{
    const NgpcCartridge *cartridge = &ngpc->cartridge;
    for (uint32_t i = 0, offset = start; i < size; i++, offset++) {
        const uint32_t in_file = MIN(cartridge->size - offset, NGPC_FLASH_UNIT);
        if (offset % NGPC_FLASH_UNIT == 0 && size - i >= NGPC_FLASH_UNIT &&
            offset < cartridge->size && memcmp(bytes + i, cartridge->rom + offset, in_file) != 0)
            ngpc_flash_erase(ngpc, offset, NGPC_FLASH_UNIT);
        if (!ngpc_flash_store(ngpc, offset, bytes[i]))
            return false;
    }
    return true;
}

/* The library saves near the end of the chip, and a game that grows or shrinks may be given
 * another. Its saves must go along, or they would be lost, and lie over the program. */
static uint32_t follow_log(const NgpcCartridge *cartridge, uint32_t offset, const uint8_t *bytes,
                           uint32_t size)
{
    if (cartridge->size != cartridge->chip_size || size == 0 ||
        ((bytes[0] & ~3) != LOG_MARK && bytes[0] != NGPC_ERASED))
        return offset;
    const uint32_t log = cartridge->size - LOG_FROM_END;
    for (uint32_t i = 0; i < LOG_SIZE; i++) {
        if (cartridge->rom[log + i] != NGPC_ERASED)
            return offset;
    }
    for (uint32_t chip = NGPC_SMALLEST_CHIP; chip <= NGPC_CHIP_SIZE; chip *= 2) {
        const uint32_t within = offset - (chip - LOG_FROM_END);
        if (within < LOG_SIZE && within + size <= LOG_SIZE)
            return log + within;
    }
    return offset;
}

/* Returns what is wrong, or NULL. */
static const char *restore_runs(Ngpc *ngpc, const uint8_t *file, size_t size)
{
    const char *damaged = _("the saved game is damaged, or is not a Neo Geo Pocket’s");
    SaveHeader header = {0};
    if (size >= sizeof header)
        memcpy(&header, file, sizeof header);
    if (header.version != SAVE_VERSION || header.file_size != size)
        return damaged;
    size_t at = sizeof header;
    for (uint32_t i = 0; i < header.run_count; i++) {
        SaveRun run;
        uint32_t offset;
        if (size - at < sizeof run)
            return damaged;
        memcpy(&run, file + at, sizeof run);
        at += sizeof run;
        if (size - at < run.size ||
            !ngpc_cartridge_offset(&ngpc->cartridge, run.address, &offset) ||
            offset % NGPC_CHIP_SIZE + run.size > NGPC_CHIP_SIZE)
            return damaged;
        offset = follow_log(&ngpc->cartridge, offset, file + at, run.size);
        if (!restore_run(ngpc, offset, file + at, run.size))
            return _("the saved game has more than the 64 KiB of flash that Cartwright keeps");
        at += run.size;
    }
    return NULL;
}

static void set_calendar(Ngpc *ngpc, int64_t now)
{
    g_autoptr(GDateTime) local = now ? g_date_time_new_from_unix_local(now) : NULL;
    if (local)
        ngpc->calendar = now + g_date_time_get_utc_offset(local) / G_TIME_SPAN_SECOND -
                         (int64_t)(ngpc->cpu.clock / NGPC_CLOCK_RATE);
}

bool ngpc_cartridge_restore(Machine *machine, GBytes *saved, int64_t now, GError **error)
{
    Ngpc *ngpc = (Ngpc *)machine;
    g_autofree NgpcFlash *before = g_memdup2(&ngpc->flash, sizeof ngpc->flash);
    memset(&ngpc->flash, 0, sizeof ngpc->flash);
    ngpc_flash_map(ngpc);
    const char *fault = restore_runs(ngpc, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved));
    if (fault) {
        ngpc->flash = *before;
        ngpc_flash_map(ngpc);
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, fault);
        return false;
    }
    set_calendar(ngpc, now);
    return true;
}
