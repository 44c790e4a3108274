/* Appletini disks: their first blocks, and the machine running random programs. */
#include <string.h>

#include "emulation/appletini/disk.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/boot_disk.h"

enum {
    HEAD_SIZE = 3 * DISK_BLOCK_SIZE,
    PROGRAM_SEEDS = 8,
};

static void gather_head(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    uint8_t head[HEAD_SIZE] = {1, 0x80, 0xFE};
    uint8_t *entries = head + PRODOS_DIRECTORY_BLOCK * DISK_BLOCK_SIZE + PRODOS_LINKS_SIZE;
    memcpy(entries, CODE(PRODOS_VOLUME + 1, 'V'));
    memcpy(entries + PRODOS_GEOMETRY_AT, CODE(PRODOS_ENTRY_SIZE, PRODOS_BLOCK_ENTRIES));
    memcpy(entries + PRODOS_ENTRY_SIZE, CODE(PRODOS_SAPLING + 6, 'P', 'R', 'O', 'D', 'O', 'T'));
    g_ptr_array_add(seeds, g_bytes_new(head, sizeof head));
}

/* An input that has grown shorter is a disk that was cut off. */
static void feed_head(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    const size_t disk_size = size < HEAD_SIZE ? size : DISK_SIZE;
    uint8_t *image = g_malloc0(disk_size);
    if (size > 0)
        memcpy(image, input, MIN(size, disk_size));
    g_autoptr(GBytes) disk = g_bytes_new_take(image, disk_size);
    g_autoptr(Machine) machine = machine_new(disk, NULL, NULL);
    if (machine)
        machine_run_frame(machine);
}

static void gather_programs(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < PROGRAM_SEEDS; seed++)
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(boot_disk_random_code(random)));
}

static void feed_program(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    if (size == 0)
        return;
    g_autoptr(GBytes) disk = boot_disk_new(input, size);
    Machine *machine = machine_new(disk, NULL, NULL);
    if (!machine)
        return;
    g_autoptr(Session) session = session_new(machine, NULL);
    machine_set_buttons(machine, 0, input[size / 2]);
    machine_set_key(machine, input[size / 3]);
    session_step(session, STEP_FRAME);
    if (input[size / 4] % 4 == 0)
        fuzz_play_and_inspect(session, 1, size);
    g_free(machine_failure(machine));
}

const FuzzTarget disk_targets[] = {
    {"appletini-disk", "appletini", NULL, gather_head, feed_head, 100},
    {"appletini-program", "appletini", NULL, gather_programs, feed_program, 40},
    {0},
};
