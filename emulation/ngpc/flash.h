/* The cartridge: one or two flash chips, which a game saves to by erasing and programming its own
 * ROM. The file's bytes are never changed. What the game has done to them is kept beside them, so
 * that it is small enough for every snapshot. */
#pragma once

#include "emulation/machine.h"

typedef struct Ngpc Ngpc;

enum {
    NGPC_CHIP_SIZE = 2 << 20, /* the largest */
    NGPC_FLASH_SIZE = 2 * NGPC_CHIP_SIZE,
    NGPC_SMALLEST_CHIP = 512 << 10,
    NGPC_FLASH_PAGE = 256,
    NGPC_FLASH_UNIT = 8 << 10, /* the smallest block */
    NGPC_FLASH_SLOTS = 256,
    NGPC_ERASED = 0xFF,

    NGPC_HEADER_ENTRY = 0x1C,
    NGPC_HEADER_SYSTEM = 0x23,
    NGPC_HEADER_SIZE = 0x40,
    NGPC_COLOUR_SYSTEM = 0x10,
};

typedef struct NgpcCartridge {
    uint8_t *rom;
    uint32_t size;
    uint32_t chip_size;
    uint16_t slots[NGPC_FLASH_SIZE / NGPC_FLASH_PAGE]; /* of each page, from 1; 0 for none */
} NgpcCartridge;

typedef struct NgpcFlash {
    uint8_t pages[NGPC_FLASH_SLOTS][NGPC_FLASH_PAGE];      /* that have been programmed */
    uint16_t numbers[NGPC_FLASH_SLOTS];                    /* of those pages, from 1; 0 for none */
    uint8_t erased[NGPC_FLASH_SIZE / NGPC_FLASH_UNIT / 8]; /* a bit for each unit of the file */
} NgpcFlash;

typedef struct NgpcFlashCommand {
    uint8_t unlocks; /* of the two writes that come before each code */
    uint8_t code;    /* that is waiting for its second part */
    bool identifying;
} NgpcFlashCommand;

/* ---- cartridge.c ---- */

bool ngpc_cartridge_recognises(const uint8_t *rom, size_t size);
bool ngpc_cartridge_check(const uint8_t *rom, size_t size, GError **error);
void ngpc_cartridge_load(NgpcCartridge *cartridge, const uint8_t *rom, uint32_t size);
/* From an address to an offset in the two chips; false if it is in neither. */
bool ngpc_cartridge_offset(const NgpcCartridge *cartridge, uint32_t address, uint32_t *offset);
uint32_t ngpc_cartridge_address(uint32_t offset);
GBytes *ngpc_cartridge_save(const Machine *machine, int64_t now);
bool ngpc_cartridge_restore(Machine *machine, GBytes *saved, int64_t now, GError **error);

/* ---- flash.c ---- */

/* Rebuilds the slots, and the part of the ROM that the processor may read by itself. */
void ngpc_flash_map(Ngpc *ngpc);
bool ngpc_flash_is_erased(const NgpcFlash *flash, uint32_t offset);
Place ngpc_flash_locate(const Ngpc *ngpc, uint32_t offset);
uint8_t ngpc_flash_content(const Ngpc *ngpc, uint32_t offset);
/* The same, unless the chip has been asked what it is. */
uint8_t ngpc_flash_peek(const Ngpc *ngpc, uint32_t offset);
/* False if the write is no part of a command. */
bool ngpc_flash_write(Ngpc *ngpc, uint32_t offset, uint8_t value);
/* False if there is no slot left for it. */
bool ngpc_flash_store(Ngpc *ngpc, uint32_t offset, uint8_t value);
/* Programming can only clear bits. False if the byte is not `value` afterwards. */
bool ngpc_flash_program(Ngpc *ngpc, uint32_t offset, uint8_t value);
void ngpc_flash_erase(Ngpc *ngpc, uint32_t offset, uint32_t size);
/* False if the chip has no such block. */
bool ngpc_flash_erase_block(Ngpc *ngpc, uint32_t chip, uint32_t block);
