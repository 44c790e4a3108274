/* The cartridge: its header, its memory bank controller, and the MBC3's clock. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

#include "emulation/inspect.h"

typedef struct Gb Gb;

enum {
    GB_ROM_BANK = 0x4000,
    GB_RAM_BANK = 0x2000,
    GB_RTC_REGISTERS = 5,
    GB_RTC_FOOTER_SIZE = 48,

    GB_HEADER_ENTRY = 0x100,
    GB_HEADER_LOGO = 0x104,
    GB_HEADER_CGB = 0x143,
    GB_HEADER_TYPE = 0x147,
    GB_HEADER_ROM_SIZE = 0x148,
    GB_HEADER_RAM_SIZE = 0x149,
    GB_HEADER_CHECKSUM = 0x14D,
    GB_HEADER_END = 0x150,
};

typedef enum GbMapper {
    GB_NO_MBC,
    GB_MBC1,
    GB_MBC2,
    GB_MBC3,
    GB_MBC5
} GbMapper;

/* What is soldered to the cartridge. */
typedef struct GbBoard {
    const char *name;
    GbMapper mapper;
    uint8_t *rom;
    uint32_t rom_size, ram_size; /* powers of two, or no RAM */
    bool battery, clock, rumble;
    bool multicart; /* an MBC1 wired for four games of 256 KiB */
} GbBoard;

typedef struct GbMbc {
    uint16_t rom_bank;
    uint8_t ram_bank; /* on an MBC1, also the top bits of the ROM bank */
    bool ram_enabled;
    bool mode;
} GbMbc;

typedef struct GbRtc {
    uint64_t clock;
    uint32_t fraction;              /* clocks into the second */
    uint8_t time[GB_RTC_REGISTERS]; /* seconds, minutes, hours, days, flags */
    uint8_t latched[GB_RTC_REGISTERS];
} GbRtc;

/* ---- cartridge.c ---- */

bool gb_cartridge_recognises(const uint8_t *rom, size_t size);
/* On success the board has its own copy of the ROM, for g_free(). */
bool gb_cartridge_load(GbBoard *board, const uint8_t *rom, size_t size, GError **error);
GBytes *gb_cartridge_save_battery(const Machine *machine, int64_t now);
bool gb_cartridge_load_battery(Machine *machine, GBytes *saved, int64_t now, GError **error);

/* ---- mbc.c ---- */

uint32_t gb_mbc_rom_offset(const Gb *gb, uint16_t address);
Place gb_mbc_locate_ram(const Gb *gb, uint16_t address);
/* The bank of RAM that is switched in, if it is enabled and behaves as ordinary memory. */
uint8_t *gb_mbc_plain_ram(const Gb *gb);
uint8_t gb_mbc_read_ram(const Gb *gb, uint16_t address);
void gb_mbc_write_ram(Gb *gb, uint16_t address, uint8_t value);
void gb_mbc_write(Gb *gb, uint16_t address, uint8_t value);
/* NULL where the board has no register. */
const char *gb_mbc_register_name(const Gb *gb, uint16_t address);

/* ---- rtc.c ---- */

void gb_rtc_catch_up(Gb *gb);
void gb_rtc_latch(Gb *gb);
void gb_rtc_write(Gb *gb, uint32_t index, uint8_t value);
/* The footer that other emulators append to battery RAM; an older form is 4 bytes shorter. */
void gb_rtc_save(const GbRtc *rtc, int64_t now, uint8_t footer[GB_RTC_FOOTER_SIZE]);
void gb_rtc_load(GbRtc *rtc, int64_t now, const uint8_t *footer, size_t size);
