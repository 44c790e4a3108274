#include "tests/support/boot_disk.h"

#include <string.h>

#include "emulation/appletini/disk.h"
#include "tests/support/machines.h"

GBytes *boot_disk_new(const uint8_t *code, size_t size)
{
    uint8_t *image = g_malloc0(DISK_SIZE);
    image[0] = 1;
    memcpy(image + 1, code, MIN(size, BOOT_CODE_MAX));
    return g_bytes_new_take(image, DISK_SIZE);
}

Machine *boot_disk_start(const uint8_t *code, size_t size)
{
    g_autoptr(GBytes) disk = boot_disk_new(code, size);
    Machine *machine = machine_of_rom(disk, NULL);
    while (machine_position(machine).pc != BOOT_CODE_START)
        machine_run_instruction(machine);
    return machine;
}

#define EMIT(code, ...) g_byte_array_append(code, CODE(__VA_ARGS__))

static void add_random_step(GByteArray *code, GRand *random)
{
    const uint8_t value = g_rand_int(random), other = g_rand_int(random);
    const uint8_t via = other & 0x80;
    switch (g_rand_int_range(random, 0, 12)) {
    case 0: /* a register of a sound chip */
    case 1:
    case 2:
        EMIT(code, SET(0xC401 + via, other % 14), SET(0xC400 + via, 7), SET(0xC401 + via, value),
             SET(0xC400 + via, 6));
        break;
    case 3: /* a timer, and a wait for it or for any other */
        EMIT(code, SET(0xC408 + via, value), SET(0xC409 + via, other & 7), 0xAD, 0x0D + via, 0xC4,
             0x29, 0x60, 0xF0, 0xF9);
        break;
    case 4: /* a page of the screen, its line controls or its palettes, counting */
    case 5:
        EMIT(code, 0x8D, 0x05, 0xC0, 0x69, value, 0x9D, 0x00,
             other & 1 ? 0x9D + other / 2 % 3 : 0x20 + other / 3, 0xE8, 0xD0, 0xF8, 0x8D, 0x04,
             0xC0);
        break;
    case 6: EMIT(code, SET(0xC029, value | (other ? 0xC0 : 0))); break;
    case 7: EMIT(code, SET(0xC073, value & other & 0x11)); break;
    case 8: EMIT(code, 0x2C, 0x19, 0xC0, other & 1 ? 0x10 : 0x30, 0xFB); break; /* the beam */
    case 9: EMIT(code, 0x2C, 0x70, 0xC0, 0x2C, 0x64 + other % 2, 0xC0, 0x30, 0xFB); break;
    case 10: EMIT(code, 0x6D, 0x04 + via, 0xC4, 0x6D, 0x61, 0xC0, 0x85, value | 0x80); break;
    default: EMIT(code, (other & 1 ? 0x58 : 0xD8) + (other & 0x20)); break; /* CLI, SEI, CLD, SED */
    }
}

GByteArray *boot_disk_random_code(GRand *random)
{
    enum {
        HANDLER = BOOT_CODE_START + 2,
        LONGEST_STEP = 20,
    };
    GByteArray *code = g_byte_array_new();
    const uint8_t period = g_rand_int_range(random, 0, 9);
    /* The handler counts, and acknowledges the second VIA's first timer. */
    EMIT(code, 0x80, 6, 0xE6, 0x10, 0x2C, 0x84, 0xC4, 0x40);
    EMIT(code, SET(0x03FE, (uint8_t)HANDLER), SET(0x03FF, HANDLER >> 8), SET(0xC029, 0xC1));
    EMIT(code, SET(0xC402, 0xFF), SET(0xC403, 0xFF), SET(0xC482, 0xFF), SET(0xC483, 0xFF));
    EMIT(code, SET(0xC48B, 0x40), SET(0xC48E, 0xC0), SET(0xC485, period));
    const uint16_t loop = BOOT_CODE_START + code->len;
    while (code->len + LONGEST_STEP + 3 <= BOOT_CODE_MAX)
        add_random_step(code, random);
    return EMIT(code, 0x4C, (uint8_t)loop, loop >> 8);
}
