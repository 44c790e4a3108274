/* ROM headers, the cores running random programs, and the views reading a game's spoilt RAM. */
#include <string.h>

#include "emulation/debug/symbols.h"
#include "tests/fuzz/fuzz.h"

enum {
    HEAD_SIZE = 0x150, /* holds either console's header */
    PROGRAM_SEEDS = 8,
    PROGRAM_SEED_SIZE = 600,
};

/* ---- Headers: the input replaces the start of a real ROM, whose length its size changes ---- */

static void gather_header(const FuzzTarget *target, GPtrArray *seeds)
{
    g_autoptr(GBytes) rom = fuzz_read(fuzz_subject(target));
    g_ptr_array_add(seeds, g_bytes_new_from_bytes(rom, 0, HEAD_SIZE));
}

static void feed_header(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GByteArray) image = g_bytes_unref_to_array(fuzz_read(fuzz_subject(target)));
    memcpy(image->data, input, MIN(size, HEAD_SIZE));
    for (size_t doubled = HEAD_SIZE; doubled < MIN(size, HEAD_SIZE + 4); doubled++) {
        g_autofree uint8_t *copy = g_memdup2(image->data, image->len);
        g_byte_array_append(image, copy, image->len);
    }
    g_autoptr(GBytes) rom = g_bytes_new(image->data, size < HEAD_SIZE ? size : image->len);
    g_autoptr(Machine) machine = machine_new(rom, NULL, NULL);
    if (machine)
        machine_run_frame(machine);
}

/* ---- Programs: two bytes choose the board and the model, and the rest fills every bank ---- */

typedef struct Layout {
    uint32_t size;
    const char *models[2];
    void (*write_header)(uint8_t *rom, uint8_t board);
} Layout;

static void write_gb_header(uint8_t *rom, uint8_t board)
{
    static const uint8_t types[] = {0x00, 0x03, 0x06, 0x10, 0x1B};
    static const uint8_t entry[] = {0x00, 0xC3, 0x50, 0x01};
    memcpy(rom + 0x100, entry, sizeof entry);
    rom[0x143] = board & 0x80;
    rom[0x147] = types[board % G_N_ELEMENTS(types)];
    rom[0x148] = 1;
    rom[0x149] = board >> 4 & 3;
}

static void write_nes_header(uint8_t *rom, uint8_t board)
{
    static const uint8_t mappers[] = {0, 1, 2, 3, 4, 7, 9, 10, 11, 28, 30, 34, 66, 71};
    const uint8_t mapper = mappers[board % G_N_ELEMENTS(mappers)];
    const uint8_t header[16] = {
        'N', 'E', 'S', 0x1A, 2, board >> 7 << 1, mapper << 4 | (board >> 3 & 0x0B), mapper & 0xF0,
    };
    memcpy(rom, header, sizeof header);
    rom[sizeof header + 0x7FFD] |= 0x80; /* so that it starts in ROM */
}

static const Layout gb_layout = {0x10000, {"dmg", "cgb"}, write_gb_header};
static const Layout nes_layout = {0xC010, {"ntsc", "pal"}, write_nes_header};

/* Random bytes seldom reach a register, so these are loads, and stores to the chips. */
static void gather_programs(const FuzzTarget *target, GPtrArray *seeds)
{
    const bool gb = g_str_equal(target->console, "gb");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < PROGRAM_SEEDS; seed++) {
        GByteArray *program = g_byte_array_new();
        g_byte_array_append(program, (const uint8_t[]){g_rand_int(random), seed}, 2);
        while (program->len < PROGRAM_SEED_SIZE) {
            const uint8_t value = g_rand_int(random);
            const uint8_t low = g_rand_int(random);
            const uint8_t page = g_rand_int(random);
            const bool to_chip = page % 8 != 0;
            const uint8_t nes_chip = page & 0x80 ? 0x20 : 0x40;
            const uint8_t gb_store[] = {0x3E, value, 0xEA, low & 0x7F, to_chip ? 0xFF : page};
            const uint8_t nes_store[] = {0xA9, value, 0x8D, low & 0x1F, to_chip ? nes_chip : page};
            g_byte_array_append(program, gb ? gb_store : nes_store, sizeof gb_store);
        }
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(program));
    }
}

static void feed_program(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    if (size < 3)
        return;
    const Layout *layout = g_str_equal(target->console, "gb") ? &gb_layout : &nes_layout;
    uint8_t *image = g_malloc(layout->size);
    for (size_t at = 0; at < layout->size; at += size - 2)
        memcpy(image + at, input + 2, MIN(size - 2, layout->size - at));
    layout->write_header(image, input[0]);
    g_autoptr(GBytes) rom = g_bytes_new_take(image, layout->size);
    Machine *machine = machine_new(rom, layout->models[input[1] & 1], NULL);
    if (!machine)
        return;
    g_autoptr(Session) session = session_new(machine, NULL);
    machine_set_buttons(machine, 0, input[1] << 4);
    session_step(session, STEP_FRAME);
    session_step(session, STEP_FRAME);
    if ((input[1] & 0x0E) == 0)
        fuzz_play_and_inspect(session, 1, size);
}

/* ---- Spoilt RAM: each three bytes of the input are a variable, an offset and a value ---- */

static void gather_pokes(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t pokes[300];
    for (size_t i = 0; i < G_N_ELEMENTS(pokes); i++)
        pokes[i] = g_rand_int(random);
    g_ptr_array_add(seeds, g_bytes_new(pokes, sizeof pokes));
}

static void feed_pokes(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(Session) session = fuzz_open_in_play(target);
    uint32_t count = 0;
    const Symbol *symbols = symbols_list(session_symbols(session), &count);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++) {
        if (symbols[i].place.memory != MEMORY_ROM && symbols[i].kind != SYMBOL_FUNCTION)
            g_ptr_array_add(variables, (void *)&symbols[i]);
    }
    for (size_t at = 0; at + 3 <= size; at += 3) {
        const Symbol *variable = variables->pdata[(input[at] + at) % variables->len];
        const Place place = place_plus(variable->place, input[at + 1] % MAX(variable->size, 1));
        machine_poke(session_machine(session), place, input[at + 2]);
    }
    fuzz_play_and_inspect(session, size % 3, size);
}

const FuzzTarget machine_targets[] = {
    {"gb-header", "gb", NULL, gather_header, feed_header, 300},
    {"nes-header", "nes", NULL, gather_header, feed_header, 300},
    {"gb-program", "gb", NULL, gather_programs, feed_program, 60},
    {"nes-program", "nes", NULL, gather_programs, feed_program, 60},
    {"gb-ram", "gb", NULL, gather_pokes, feed_pokes, 10},
    {"nes-ram", "nes", NULL, gather_pokes, feed_pokes, 10},
    {"snes-ram", "snes", NULL, gather_pokes, feed_pokes, 2},
    {"ngpc-ram", "ngpc", NULL, gather_pokes, feed_pokes, 2},
    {"appletini-ram", "appletini", NULL, gather_pokes, feed_pokes, 2},
    {0},
};
