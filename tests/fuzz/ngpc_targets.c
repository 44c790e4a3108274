/* The Neo Geo Pocket's headers and saved games, and its two processors running random programs. */
#include "tests/emulation/ngpc_program.h"
#include "tests/fuzz/fuzz.h"

enum {
    PROGRAM_SEEDS = 8,
    PROGRAM_SEED_SIZE = 600,
    LONGEST_PROGRAM = NGPC_SOUND_RAM_SIZE,
};

/* ---- Headers: the input is the whole file ---- */

static void gather_rom(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    g_autoptr(Program) program = program_begin();
    g_ptr_array_add(seeds, program_finish(program));
}

static void feed_rom(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) rom = g_bytes_new(input, size);
    g_autoptr(Machine) machine = machine_new(rom, NULL, NULL);
    if (machine)
        machine_run_frame(machine);
}

/* ---- Saved games ---- */

static void gather_save(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    g_autoptr(Program) program = program_begin();
    program_call_bios(program, 6, 0, 1, 0x1FA000, NGPC_CARTRIDGE);
    g_autoptr(Machine) machine = program_start(program, NULL);
    machine_run_frame(machine);
    g_ptr_array_add(seeds, machine_save_battery(machine, 0));
}

static void feed_save(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    g_autoptr(Program) program = program_begin();
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_autoptr(GBytes) saved = g_bytes_new(input, size);
    if (!machine_load_battery(machine, saved, 0, NULL))
        return;
    g_autoptr(GBytes) again = machine_save_battery(machine, 0);
    g_assert_true(machine_load_battery(machine, again, 0, NULL));
    machine_run_frame(machine);
}

/* ---- Programs: a byte chooses the model, and both processors run the rest ---- */

/* Random bytes seldom reach a register, so these are mostly stores to the chips. */
static void gather_programs(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    static const uint16_t pages[] = {0, 0, 0, NGPC_VIDEO, NGPC_SHADE_TABLE, NGPC_OAM, TILE_RAM};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < PROGRAM_SEEDS; seed++) {
        Program *program = EMIT(g_byte_array_new(), seed);
        while (program->len < PROGRAM_SEED_SIZE) {
            const uint32_t bits = g_rand_int(random);
            const uint32_t page = pages[g_rand_int(random) % G_N_ELEMENTS(pages)];
            if (bits >> 28 == 0)
                program_call_bios(program, 1 + bits % 15, bits >> 8 & 1, bits >> 9 & 0x1F03,
                                  g_rand_int(random), g_rand_int(random));
            else
                program_store(program, page + bits % (page == NGPC_VIDEO ? 0x40 : 0xC0),
                              bits >> 16);
        }
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(program));
    }
}

static void feed_program(const FuzzTarget *target G_GNUC_UNUSED, const uint8_t *input, size_t size)
{
    if (size < 2)
        return;
    const uint32_t length = MIN(size - 1, LONGEST_PROGRAM);
    g_autoptr(Program) program = program_begin();
    program_open_window(program);
    program_copy(program, NGPC_SOUND_RAM, input + 1, length);
    program_store_word(program, NGPC_SOUND_POWER, 0x5555);
    EMIT(program, EI, 0);
    g_byte_array_append(program, input + 1, length);
    Machine *machine = program_start(program, input[0] & 1 ? "ngp" : "ngpc");
    g_autoptr(Session) session = session_new(machine, NULL);
    machine_set_buttons(machine, 0, input[0]);
    session_step(session, STEP_FRAME);
    session_step(session, STEP_FRAME);
    if ((input[0] & 0x06) == 0)
        fuzz_play_and_inspect(session, 1, size);
}

const FuzzTarget ngpc_targets[] = {
    {"ngpc-header", "ngpc", NULL, gather_rom, feed_rom, 100},
    {"ngpc-save", "ngpc", NULL, gather_save, feed_save, 100},
    {"ngpc-program", "ngpc", NULL, gather_programs, feed_program, 60},
    {0},
};
