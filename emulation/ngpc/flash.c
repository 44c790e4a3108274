#include <string.h>

#include "emulation/ngpc/ngpc.h"

enum {
    BLOCK_SIZE = 64 << 10,
    COMMAND_ADDRESS = 0x5555,
    COMMAND_ADDRESS_BITS = 0x7FFF,
    IDENTIFY = 0x90,
    PROGRAM = 0xA0,
    ERASE = 0x80,
    ERASE_BLOCK = 0x30,
    ERASE_CHIP = 0x10,
    PROTECT = 0x9A,
    READ = 0xF0,
};

/* A chip's last 64 KiB is four blocks, which start here. */
static const uint32_t small_blocks[] = {0x0000, 0x8000, 0xA000, 0xC000, BLOCK_SIZE};

bool ngpc_flash_is_erased(const NgpcFlash *flash, uint32_t offset)
{
    const uint32_t unit = offset / NGPC_FLASH_UNIT;
    return flash->erased[unit / 8] >> unit % 8 & 1;
}

void ngpc_flash_map(Ngpc *ngpc)
{
    NgpcCartridge *cartridge = &ngpc->cartridge;
    uint32_t plain = ngpc->flash_command.identifying ? 0 : MIN(cartridge->size, NGPC_CHIP_SIZE);
    memset(cartridge->slots, 0, sizeof cartridge->slots);
    for (uint32_t slot = 0; slot < NGPC_FLASH_SLOTS; slot++) {
        const uint32_t page = ngpc->flash.numbers[slot] - 1U;
        if (page < G_N_ELEMENTS(cartridge->slots)) {
            cartridge->slots[page] = slot + 1;
            plain = MIN(plain, page * NGPC_FLASH_PAGE);
        }
    }
    for (uint32_t offset = 0; offset < plain; offset += NGPC_FLASH_UNIT) {
        if (ngpc_flash_is_erased(&ngpc->flash, offset))
            plain = offset;
    }
    ngpc->bus.rom = (Tlcs900Window){cartridge->rom, NGPC_CARTRIDGE, plain};
}

/* ---- Contents ---- */

Place ngpc_flash_locate(const Ngpc *ngpc, uint32_t offset)
{
    const uint32_t slot = ngpc->cartridge.slots[offset / NGPC_FLASH_PAGE];
    if (slot)
        return (Place){MEMORY_CARTRIDGE_RAM,
                       (slot - 1) * NGPC_FLASH_PAGE + offset % NGPC_FLASH_PAGE};
    if (offset >= ngpc->cartridge.size || ngpc_flash_is_erased(&ngpc->flash, offset))
        return (Place){MEMORY_NONE, 0};
    return (Place){MEMORY_ROM, offset};
}

uint8_t ngpc_flash_content(const Ngpc *ngpc, uint32_t offset)
{
    const Place place = ngpc_flash_locate(ngpc, offset);
    if (place.memory == MEMORY_CARTRIDGE_RAM)
        return ((const uint8_t *)&ngpc->flash)[place.offset];
    return place.memory == MEMORY_ROM ? ngpc->cartridge.rom[offset] : NGPC_ERASED;
}

uint8_t ngpc_flash_peek(const Ngpc *ngpc, uint32_t offset)
{
    if (!ngpc->flash_command.identifying)
        return ngpc_flash_content(ngpc, offset);
    static const uint8_t devices[] = {0xAB, 0x2C, 0x2F};
    const uint8_t identity[] = {0x98, devices[ngpc->cartridge.chip_size >> 20], 0x02, 0x80};
    return identity[offset % sizeof identity];
}

static bool take_slot(Ngpc *ngpc, uint32_t page)
{
    NgpcFlash *flash = &ngpc->flash;
    for (uint32_t slot = 0; slot < NGPC_FLASH_SLOTS; slot++) {
        if (flash->numbers[slot])
            continue;
        for (uint32_t i = 0; i < NGPC_FLASH_PAGE; i++)
            flash->pages[slot][i] = ngpc_flash_content(ngpc, page * NGPC_FLASH_PAGE + i);
        flash->numbers[slot] = page + 1;
        ngpc_flash_map(ngpc);
        return true;
    }
    return false;
}

bool ngpc_flash_store(Ngpc *ngpc, uint32_t offset, uint8_t value)
{
    const uint32_t page = offset / NGPC_FLASH_PAGE;
    if (ngpc_flash_content(ngpc, offset) == value)
        return true;
    if (!ngpc->cartridge.slots[page] && !take_slot(ngpc, page))
        return false;
    ngpc->flash.pages[ngpc->cartridge.slots[page] - 1][offset % NGPC_FLASH_PAGE] = value;
    return true;
}

bool ngpc_flash_program(Ngpc *ngpc, uint32_t offset, uint8_t value)
{
    const uint8_t result = ngpc_flash_content(ngpc, offset) & value;
    if (ngpc_flash_store(ngpc, offset, result))
        return result == value;
    ngpc_report_fault(ngpc, FAULT_ROM_WRITE,
                      (ProbeEvent){.address = ngpc_cartridge_address(offset)});
    return false;
}

void ngpc_flash_erase(Ngpc *ngpc, uint32_t offset, uint32_t size)
{
    NgpcFlash *flash = &ngpc->flash;
    for (uint32_t slot = 0; slot < NGPC_FLASH_SLOTS; slot++) {
        if ((flash->numbers[slot] - 1U) * NGPC_FLASH_PAGE - offset < size) {
            flash->numbers[slot] = 0;
            memset(flash->pages[slot], 0, NGPC_FLASH_PAGE);
        }
    }
    const uint32_t end = MIN(offset + size, ngpc->cartridge.size);
    for (uint32_t unit = offset / NGPC_FLASH_UNIT; unit * NGPC_FLASH_UNIT < end; unit++)
        flash->erased[unit / 8] |= 1U << unit % 8;
    ngpc_flash_map(ngpc);
}

/* ---- Blocks ---- */

/* A file does not say which chip it came from, so a game that reaches past the one that its size
 * suggests is taken to have a larger. */
static void erase_block_at(Ngpc *ngpc, uint32_t offset)
{
    uint32_t chip_size = ngpc->cartridge.chip_size;
    while (chip_size <= offset % NGPC_CHIP_SIZE)
        chip_size *= 2;
    const uint32_t start = offset - offset % BLOCK_SIZE;
    if (offset % NGPC_CHIP_SIZE < chip_size - BLOCK_SIZE) {
        ngpc_flash_erase(ngpc, start, BLOCK_SIZE);
        return;
    }
    const uint32_t *block = small_blocks;
    while (block[1] <= offset % BLOCK_SIZE)
        block++;
    ngpc_flash_erase(ngpc, start + block[0], block[1] - block[0]);
}

bool ngpc_flash_erase_block(Ngpc *ngpc, uint32_t chip, uint32_t block)
{
    for (uint32_t size = ngpc->cartridge.chip_size; size <= NGPC_CHIP_SIZE; size *= 2) {
        const uint32_t large = MIN(block, size / BLOCK_SIZE - 1);
        if (block - large < G_N_ELEMENTS(small_blocks) - 1) {
            erase_block_at(ngpc, chip * NGPC_CHIP_SIZE + large * BLOCK_SIZE +
                                     small_blocks[block - large]);
            return true;
        }
    }
    return false;
}

/* ---- Commands, which are done at once ---- */

static bool obey(Ngpc *ngpc, uint8_t first_part, uint32_t offset, uint8_t code)
{
    NgpcFlashCommand *command = &ngpc->flash_command;
    if (first_part == ERASE && code == ERASE_BLOCK) {
        erase_block_at(ngpc, offset);
    } else if (first_part == ERASE && code == ERASE_CHIP) {
        ngpc_flash_erase(ngpc, offset - offset % NGPC_CHIP_SIZE, NGPC_CHIP_SIZE);
    } else if (first_part || (offset & COMMAND_ADDRESS_BITS) != COMMAND_ADDRESS) {
        return first_part == PROTECT;
    } else if (code == IDENTIFY) {
        command->identifying = true;
        ngpc_flash_map(ngpc);
    } else if (code == PROGRAM || code == ERASE || code == PROTECT) {
        command->code = code;
    } else {
        return false;
    }
    return true;
}

bool ngpc_flash_write(Ngpc *ngpc, uint32_t offset, uint8_t value)
{
    static const struct {
        uint16_t address;
        uint8_t value;
    } keys[] = {{COMMAND_ADDRESS, 0xAA}, {0x2AAA, 0x55}};
    NgpcFlashCommand *command = &ngpc->flash_command;
    const NgpcFlashCommand before = *command;
    const bool unlocked = before.unlocks >= G_N_ELEMENTS(keys);
    command->unlocks = command->code = 0;
    if (before.code == PROGRAM) {
        ngpc_flash_program(ngpc, offset, value);
    } else if (value == READ) {
        command->identifying = false;
        if (before.identifying)
            ngpc_flash_map(ngpc);
    } else if (unlocked) {
        return obey(ngpc, before.code, offset, value);
    } else if ((offset & COMMAND_ADDRESS_BITS) == keys[before.unlocks].address &&
               value == keys[before.unlocks].value) {
        command->unlocks = before.unlocks + 1;
        command->code = before.code;
    } else {
        return false;
    }
    return true;
}
