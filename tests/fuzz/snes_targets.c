/* The SNES's search for a header, and its two processors running random programs. */
#include <string.h>

#include "tests/fuzz/fuzz.h"

enum {
    BANK = 0x8000,
    HEADER_SIZE = 0x50, /* with the extension before it, and the vectors */
    SOUND_RAM_SIZE = 0x10000,
    PREFIX = 3,
    PROGRAM_SEEDS = 8,
    PROGRAM_SEED_SIZE = 900,
};

/* ---- Headers: three bytes choose where the rest goes, and the length of the file ---- */

static void gather_header(const FuzzTarget *target, GPtrArray *seeds)
{
    g_autoptr(GBytes) rom = fuzz_read(fuzz_subject(target));
    const uint8_t *end = (const uint8_t *)g_bytes_get_data(rom, NULL) + BANK;
    for (uint8_t place = 0; place < 4; place++) {
        GByteArray *seed = g_byte_array_new();
        g_byte_array_append(seed, (const uint8_t[PREFIX]){place, 3}, PREFIX);
        g_byte_array_append(seed, end - HEADER_SIZE, HEADER_SIZE);
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
    }
}

static void feed_header(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    if (size < PREFIX)
        return;
    const size_t end = (input[0] & 1 ? 2 * BANK : BANK) + (input[0] & 2 ? 512 : 0);
    const size_t length = end + (size_t)(input[1] % 16) * BANK + input[2];
    uint8_t *file = memset(g_malloc(length), 0x78, length);
    memcpy(file + end - HEADER_SIZE, input + PREFIX, MIN(size - PREFIX, HEADER_SIZE));
    g_autoptr(GBytes) rom = g_bytes_new_take(file, length);
    g_autoptr(Machine) machine = machine_new(rom, NULL, NULL);
    if (machine)
        machine_run_frame(machine);
}

/* ---- Programs: the first bytes choose the cartridge and the model; the rest is the ROM ---- */

/* Random bytes seldom reach a register, so these are stores to the chips. */
static void gather_programs(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    static const uint16_t chips[][2] = {{0x2100, 0x34}, {0x2100, 0x34}, {0x2100, 0x01},
                                        {0x2140, 0x44}, {0x4200, 0x0E}, {0x4300, 0x80}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < PROGRAM_SEEDS; seed++) {
        GByteArray *program = g_byte_array_new();
        g_byte_array_append(program, (const uint8_t[PREFIX]){g_rand_int(random), seed}, PREFIX);
        while (program->len < PROGRAM_SEED_SIZE) {
            const uint16_t *chip = chips[g_rand_int_range(random, 0, G_N_ELEMENTS(chips))];
            const uint16_t address = chip[0] + g_rand_int_range(random, 0, chip[1]);
            /* A DMA would take up the whole run, so only one seed in four starts any. */
            const uint8_t value = address == 0x420B && seed % 4 ? 0 : g_rand_int(random);
            g_byte_array_append(program,
                                (const uint8_t[]){0xA9, value, 0x8D, address, address >> 8}, 5);
        }
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(program));
    }
}

static GBytes *make_rom(const uint8_t *input, size_t size)
{
    const bool high = input[0] & 1;
    const size_t length = (size_t)3 * BANK;
    uint8_t *image = g_malloc(length);
    for (size_t at = 0; at < length; at++)
        image[at] = input[PREFIX + at % BANK % (size - PREFIX)];
    uint8_t *header = image + (high ? 2 * BANK : BANK) - 0x40;
    const uint8_t facts[] = {0x20 | high, 2, 0, input[0] >> 1 & 7, 0, 0, 0, 0xFF, 0xFF, 0, 0};
    memset(header, ' ', 21);
    memcpy(header + 21, facts, sizeof facts);
    memcpy(header + 0x3C, (const uint8_t[]){0x00, 0x80}, 2);
    return g_bytes_new_take(image, length);
}

static void feed_program(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    if (size <= PREFIX)
        return;
    g_autoptr(GBytes) rom = make_rom(input, size);
    Machine *machine = machine_new(rom, input[1] & 1 ? "snes-pal" : "snes", NULL);
    if (!machine)
        return;
    g_autoptr(Session) session = session_new(machine, NULL);
    machine_set_buttons(machine, 0, input[2] << 4);
    session_step(session, STEP_FRAME);
    session_step(session, STEP_FRAME);
    uint32_t width = 0, height = 0;
    g_free(machine_full_picture(machine, &width, &height));
    machine_pixel(machine, input[0], input[2] % machine_info(machine)->height);
    if ((input[1] & 0x0E) == 0)
        fuzz_play_and_inspect(session, 1, size);
}

/* ---- Sound: the input fills the sound module's RAM, and its processor runs that ---- */

/* Stores to the DSP's registers, and now and then to the timers and their control. */
static void gather_sound(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < PROGRAM_SEEDS; seed++) {
        GByteArray *program = g_byte_array_new();
        while (program->len < PROGRAM_SEED_SIZE) {
            const uint32_t bits = g_rand_int(random);
            const uint8_t port = bits >> 28 ? 0xF3 : 0xF1 + (bits >> 16) % 15;
            g_byte_array_append(
                program, (const uint8_t[]){0x8F, bits & 0x7F, 0xF2, 0x8F, bits >> 8, port}, 6);
        }
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(program));
    }
}

static void feed_sound(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    static const uint8_t starter[] = {
        0,    0,    0,                            /* the prefix */
        0xAD, 0x40, 0x21, 0xC9, 0xAA, 0xD0, 0xF9, /* wait for the boot ROM */
        0xA9, 0x02, 0x8D, 0x43, 0x21,             /* and have it jump to $0200 */
        0xA9, 0xCC, 0x8D, 0x40, 0x21, 0xCB,
    };
    if (size == 0)
        return;
    g_autoptr(GBytes) rom = make_rom(starter, sizeof starter);
    g_autoptr(Session) session = session_new(machine_new(rom, NULL, NULL), NULL);
    Machine *machine = session_machine(session);
    g_autofree uint8_t *ram = g_malloc(SOUND_RAM_SIZE);
    for (size_t at = 0; at < SOUND_RAM_SIZE; at += size)
        memcpy(ram + at, input, MIN(size, SOUND_RAM_SIZE - at));
    machine_patch(machine, (Place){MEMORY_SOUND, 0x200}, ram, SOUND_RAM_SIZE);
    session_set_outputs(session, size % 2 ? OUTPUT_SOUND | OUTPUT_TAPS : 0);
    for (uint32_t frame = 0; frame < 3; frame++)
        session_step(session, STEP_FRAME);
    MachineChannel channel;
    for (uint32_t i = 0; machine_channel(machine, i, &channel); i++)
        g_assert_cmpuint(channel.volume, <=, channel.volume_limit);
}

const FuzzTarget snes_targets[] = {
    {"snes-header", "snes", NULL, gather_header, feed_header, 200},
    {"snes-program", "snes", NULL, gather_programs, feed_program, 16},
    {"snes-sound", "snes", NULL, gather_sound, feed_sound, 8},
    {0},
};
