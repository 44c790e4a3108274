/* The TLCS-900's instructions on random values, here and in Mednafen. Each case leaves its
 * registers in a tile, and the results are read back from the two emulators' pictures. */
#include <string.h>

#include "emulation/cpu/disassembly.h"
#include "tests/emulation/ngpc_program.h"
#include "tests/support/collection.h"
#include "tests/support/mednafen.h"

enum {
    ROUNDS = 6,
    COLUMNS = NGPC_WIDTH / TILE_SIDE,
    CELLS = COLUMNS * NGPC_HEIGHT / TILE_SIDE,
    PAGE_CASES = CELLS - 1, /* the last tile has the page's number */
    PAGE_FRAMES = 8,
    OPERAND = RESULTS + 0x100,
    FLAGS_BYTE = 14,
};

typedef struct Case {
    char text[64];
    uint8_t flags; /* that are defined */
} Case;

/* ---- Choosing instructions ---- */

static bool is_one_of(const char *text, const char *names)
{
    g_autofree char *name = g_strdup_printf(" %.*s ", (int)strcspn(text, " "), text);
    return strstr(names, name);
}

/* Those that move the stack or the program on, or that run for long, are left to the games. */
static bool is_usable(const char *text)
{
    return text[0] != '.' && !strstr(text, "sp") &&
           !is_one_of(text, " jp call ret push pushw pop popw link unlk djnz ldc ldir ldirw lddr "
                            "lddrw cpir cpdr ldi ldiw ldd lddw mula ");
}

/* H is undefined after work on long words, and V after logic on them; so is C when DAA is given
 * what no sum leaves. Mednafen keeps H and N when it rotates memory through the carry. */
static uint8_t defined_flags(const char *text, bool is_long)
{
    if (is_long)
        return is_one_of(text, " add adc sub sbc cp ") ? 0xC7 : 0xC3;
    if (is_one_of(text, " rl rlw rr rrw ") && strchr(text, '('))
        return 0xC5;
    return is_one_of(text, " bit tset ") ? 0x53 : is_one_of(text, " daa ") ? 0xD6 : 0xD7;
}

static uint32_t random_value(GRand *random)
{
    static const uint8_t edges[] = {0x00, 0x01, 0x7F, 0x80, 0xFF};
    uint32_t value = 0;
    for (uint32_t i = 0; i < 4; i++)
        value = value << 8 | (g_rand_int(random) % 3 ? g_rand_int(random) & 0xFF
                                                     : edges[g_rand_int(random) % sizeof edges]);
    return value;
}

/* Dividends are kept small enough, divisors above zero, and bit numbers within a byte. */
static void write_case(Program *program, GRand *random, const MachineInstruction *instruction,
                       uint32_t tile)
{
    const char *text = instruction->text;
    const uint32_t mask = is_one_of(text, " div divs ")                     ? 0x00010147
                          : is_one_of(text, " andcf orcf xorcf ldcf stcf ") ? 0xFFFFFF07
                                                                            : UINT32_MAX;
    const uint32_t set = is_one_of(text, " div divs ") ? 0x0010 : 0;
    for (uint32_t number = XWA; number <= XIZ; number++)
        program_load(program, number, (random_value(random) & mask) | set);
    EMIT(program, TO, ADDRESS(OPERAND), 0x60 + XIZ);
    program_load(program, XIZ, OPERAND);
    const uint8_t flags = g_rand_int(random) & 0xD7;
    EMIT(program, PUSH_BYTE, flags, POP_F);
    g_byte_array_append(program, instruction->bytes, instruction->size);

    const uint32_t at = TILE_RAM + tile * NGPC_TILE_SIZE;
    EMIT(program, PUSH_F, TO, ADDRESS(at), 0x60 + XWA, TO, ADDRESS(at + 4), 0x60 + XBC);
    EMIT(program, 0xEA, 0xD3, 0xEC, 0x83, 0xED, 0xD3, 0xEE, 0x83, TO, ADDRESS(at + 8), 0x60 + XHL);
    EMIT(program, 0xE2, ADDRESS(OPERAND), 0x20, 0xD7, 0xE2, 0x80, TO, ADDRESS(at + 12), 0x50 + XWA);
    EMIT(program, TO, ADDRESS(at + FLAGS_BYTE), 0x04);
}

static void show_page(Program *program, uint32_t page)
{
    const uint32_t marker = TILE_RAM + PAGE_CASES * NGPC_TILE_SIZE;
    program_store(program, marker, page + 1);
    for (uint32_t i = 0; i < 3; i++) {
        program_wait_for_line(program, 100);
        program_wait_for_line(program, 160);
    }
    program_store(program, marker, 0);
}

static Program *set_stage(void)
{
    Program *program = program_begin();
    EMIT(program, STORE(NGPC_WDMOD, 0x14), STORE(NGPC_WDCR, 0xB1), STORE(NGPC_BACKDROP, 0x80));
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const uint32_t offset = 2 * (cell / COLUMNS * NGPC_MAP_SIDE + cell % COLUMNS);
        program_store_word(program, NGPC_VRAM + offset, cell);
        program_store_word(program, NGPC_VRAM + NGPC_MAP_SIZE + offset, NGPC_TILES - 1);
    }
    for (uint32_t colour = 1; colour < 4; colour++)
        program_store_word(program, NGPC_PALETTE_RAM + 0x80 + 2 * colour, colour);
    program_store_word(program, NGPC_PALETTE_RAM + 2 * NGPC_BACKDROP_COLOURS, 0);
    program_open_window(program);
    return program;
}

static Machine *start_cases(GArray *cases)
{
    static const uint8_t prefixes[] = {0xC8, 0xD8, 0xE8, 0x86, 0x96, 0xA6, 0xB6};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Program) program = set_stage();
    for (uint32_t i = 0; i < ROUNDS * sizeof prefixes * 256; i++) {
        const uint8_t prefix = prefixes[i / 256 % sizeof prefixes];
        const bool in_memory = prefix < 0xC0;
        const uint32_t data = random_value(random);
        MachineInstruction instruction = {
            .bytes = {prefix + (in_memory ? 0 : g_rand_int(random) % 7), i, LONG(data)}};
        if (!in_memory && (i & 0xE8) == 0x20)
            instruction.bytes[2] &= 7;
        tlcs900_disassemble(&instruction, 0);
        if (!is_usable(instruction.text) || (in_memory && (i & 0xF0) == 0x10 && i % 16 > 3))
            continue;
        write_case(program, random, &instruction, cases->len % PAGE_CASES);
        Case noted = {.flags = defined_flags(instruction.text, (prefix & 0x30) == 0x20)};
        g_strlcpy(noted.text, instruction.text, sizeof noted.text);
        g_array_append_val(cases, noted);
        if (cases->len % PAGE_CASES == 0)
            show_page(program, cases->len / PAGE_CASES - 1);
    }
    g_array_set_size(cases, cases->len - cases->len % PAGE_CASES);
    return program_start(program, NULL);
}

/* ---- Reading results ---- */

static void read_tile(const uint8_t *picture, uint32_t tile, uint8_t bytes[NGPC_TILE_SIZE])
{
    uint8_t pixels[TILE_PIXELS];
    for (uint32_t i = 0; i < TILE_PIXELS; i++) {
        const uint32_t x = tile % COLUMNS * TILE_SIDE + i % TILE_SIDE;
        const uint32_t y = tile / COLUMNS * TILE_SIDE + i / TILE_SIDE;
        pixels[i] = picture[3 * (y * NGPC_WIDTH + x)] / 0x11;
    }
    tile_encode(TILE_2BPP_PACKED, pixels, bytes);
}

/* The first frame with the page's number may have begun before the page was finished. */
static const uint8_t *find_page(const uint8_t *movie, uint32_t frames, uint32_t page)
{
    const size_t size = 3 * NGPC_WIDTH * NGPC_HEIGHT;
    uint8_t marker[NGPC_TILE_SIZE] = {0};
    uint32_t frame = 0;
    for (; marker[0] != page + 1; frame++) {
        g_assert_cmpuint(frame + 1, <, frames);
        read_tile(movie + frame * size, PAGE_CASES, marker);
    }
    return movie + frame * size;
}

static void test_instructions(void)
{
    /* It reads nothing from there, but runs only where the outside tests are wanted. */
    g_autofree char *wanted = collection_find("ngpcdev");
    if (!wanted || !mednafen_find())
        return;
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(Case));
    g_autoptr(Machine) machine = start_cases(cases);
    const uint32_t frames = (cases->len / PAGE_CASES + 1) * PAGE_FRAMES;
    g_autoptr(GBytes) theirs = mednafen_record(machine, frames);
    g_autoptr(GByteArray) ours = g_byte_array_new();
    for (uint32_t frame = 0; frame < frames; frame++) {
        machine_run_frame(machine);
        g_autoptr(GBytes) picture = mednafen_form_of_picture(machine);
        g_byte_array_append(ours, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
    }
    uint32_t agreed = 0;
    for (uint32_t i = 0; i < cases->len; i++) {
        const Case *test = &g_array_index(cases, Case, i);
        uint8_t a[NGPC_TILE_SIZE], b[NGPC_TILE_SIZE];
        read_tile(find_page(ours->data, frames, i / PAGE_CASES), i % PAGE_CASES, a);
        read_tile(find_page(g_bytes_get_data(theirs, NULL), frames, i / PAGE_CASES), i % PAGE_CASES,
                  b);
        const bool same_values = memcmp(a, b, FLAGS_BYTE) == 0;
        const uint8_t other_flags = (a[FLAGS_BYTE] ^ b[FLAGS_BYTE]) & test->flags;
        agreed += same_values && !other_flags;
        if (!same_values || other_flags)
            g_test_message("%s: %s, flags $%02X differ", test->text,
                           same_values ? "same values" : "other values", other_flags);
    }
    g_test_message("%u of %u cases agree", agreed, cases->len);
    g_assert_cmpuint(agreed, ==, cases->len);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ngpc/instructions", test_instructions);
    return g_test_run();
}
