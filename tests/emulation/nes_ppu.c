/* The NES's PPU: what it draws, and when its flags and registers change. */
#include <string.h>

#include "tests/emulation/nes_program.h"

enum {
    CLEAR_TILE,
    SOLID_TILE,
    SHOW_ALL = 0x1E, /* in PPUMASK */
};

static const uint8_t solid_chr[8192] = {[16] = 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};

static void poke_all(Machine *machine, MemoryKind memory, uint8_t value)
{
    for (uint32_t i = 0; i < machine_memory(machine, memory).size; i++)
        machine_poke(machine, (Place){memory, i}, value);
}

static void poke_oam(Machine *machine, uint32_t index, const uint8_t entry[4])
{
    for (uint32_t i = 0; i < 4; i++)
        machine_poke(machine, (Place){MEMORY_SPRITES, 4 * index + i}, entry[i]);
}

static Program rendering_program(void)
{
    Program program = {.chr_kib = 8, .chr = solid_chr};
    program_start_up(&program);
    program_store(&program, 0x2001, SHOW_ALL);
    return program;
}

/* Runs with every cell showing `tile`, and with the first sprites given. */
static Machine *run_scene(Program *program, uint8_t tile, const uint8_t sprites[][4],
                          uint32_t count)
{
    const uint16_t end = program_here(program);
    program_halt(program);
    Machine *machine = program_machine(program, NULL);
    poke_all(machine, MEMORY_VIDEO, tile);
    for (uint32_t i = 0; i < count; i++)
        poke_oam(machine, i, sprites[i]);
    run_to(machine, end);
    return machine;
}

static uint8_t read_in_scene(uint16_t address, uint32_t line, uint32_t dot,
                             const uint8_t sprites[][4], uint32_t count)
{
    Program program = rendering_program();
    program_access_at_dot(&program, line, dot);
    program_keep(&program, address, 0);
    g_autoptr(Machine) machine = run_scene(&program, SOLID_TILE, sprites, count);
    return machine_peek(machine, 0);
}

/* ---- The picture, against a drawing made from what inspect.h tells ---- */

static uint8_t tile_pixel(const Machine *machine, Place place, uint32_t x, uint32_t y)
{
    uint8_t pixels[TILE_PIXELS];
    tile_decode(TILE_2BPP_PLANES, machine_memory(machine, place.memory).bytes + place.offset,
                pixels);
    return pixels[y * TILE_SIDE + x];
}

static uint32_t expected_pixel(const Machine *machine, const MachineSprite *sprites, uint32_t count,
                               int32_t x, int32_t y)
{
    const MachineLineView view = machine_line_view(machine, 0, y);
    const uint32_t map_x = (view.x + x) % 512;
    const MachineCell cell = machine_cell(machine, 0, map_x / 8, view.y / 8);
    uint8_t palette = cell.palette;
    uint8_t pixel = tile_pixel(machine, cell.tile_place, map_x % 8, view.y % 8);
    for (const MachineSprite *sprite = sprites; sprite < sprites + count; sprite++) {
        if (x < sprite->x || x >= sprite->x + 8)
            continue;
        const uint32_t column = (x - sprite->x) ^ (sprite->flip_x ? 7 : 0);
        const uint32_t row = (y - sprite->y) ^ (sprite->flip_y ? sprite->height - 1 : 0);
        const uint8_t own = tile_pixel(machine, sprite->tiles[row / 8], column, row % 8);
        if (own && !(pixel && sprite->behind)) {
            pixel = own;
            palette = sprite->palette;
        }
        if (own)
            break;
    }
    MachinePalette colours;
    machine_palette(machine, palette, &colours);
    return colours.rgb[pixel];
}

static void assert_line(const Machine *machine, int32_t y)
{
    MachineSprite sprites[8];
    uint32_t count = 0;
    for (uint32_t i = 0; count < 8 && machine_sprite(machine, i, &sprites[count]); i++)
        count += y >= sprites[count].y && y < sprites[count].y + sprites[count].height;
    for (int32_t x = 0; x < 256; x++)
        g_assert_cmphex(machine_picture(machine)[y * 256 + x], ==,
                        expected_pixel(machine, sprites, count, x, y));
}

static void test_picture(void)
{
    static const MemoryKind memories[] = {MEMORY_TILES, MEMORY_VIDEO, MEMORY_PALETTES,
                                          MEMORY_SPRITES};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t scene = 0; scene < 4; scene++) {
        const uint8_t scroll_x = g_rand_int(random);
        const uint8_t scroll_y = g_rand_int_range(random, 0, 240);
        Program program = {.flags = scene == 3 ? 8 : scene & 1};
        program_store(&program, 0x2000, scene * 0x19 & 0x3B);
        program_store(&program, 0x2005, scroll_x);
        program_store(&program, 0x2005, scroll_y);
        program_store(&program, 0x2001, SHOW_ALL);
        g_autoptr(Machine) machine = program_run(&program, 1);
        for (size_t m = 0; m < G_N_ELEMENTS(memories); m++) {
            for (uint32_t i = 0; i < machine_memory(machine, memories[m]).size; i++)
                machine_poke(machine, (Place){memories[m], i}, g_rand_int(random));
        }
        /* This one would leave its Y behind for the pre-render line to fetch. */
        machine_poke(machine, (Place){MEMORY_SPRITES, 252}, 0xF8);
        run_frames(machine, 2);
        g_assert_cmpuint(machine_line_view(machine, 0, 0).x, ==, scroll_x + (scene & 1) * 256);
        g_assert_cmpuint(machine_line_view(machine, 0, 0).y, ==, scroll_y + (scene >> 1) * 240);
        for (int32_t y = 0; y < 240; y++)
            assert_line(machine, y);
    }
}

static void test_split_screen(void)
{
    Program program = rendering_program();
    program_access_at_dot(&program, 100, 200);
    program_store(&program, 0x2005, 64);
    g_autoptr(Machine) machine = program_run(&program, 2);
    g_assert_cmpuint(machine_line_view(machine, 0, 100).x, ==, 0);
    g_assert_cmpuint(machine_line_view(machine, 0, 101).x, ==, 64);
    g_assert_cmpuint(machine_line_view(machine, 0, 101).y, ==, 101);
}

static void test_colours(void)
{
    g_autoptr(Machine) machine = program_machine(&(Program){0}, NULL);
    g_assert_cmphex(machine_colour(machine, 0x0F), ==, 0xFF000000);
    g_assert_cmphex(machine_colour(machine, 0x30), ==, 0xFFFFFFFF);
    g_assert_cmphex(machine_colour(machine, 0x00), ==, 0xFF626262);
    const uint8_t blue_green_red[] = {0x12, 0x1A, 0x16};
    for (uint32_t strongest = 0; strongest < 3; strongest++) {
        const uint32_t rgb = machine_colour(machine, blue_green_red[strongest]);
        for (uint32_t other = 0; other < 3; other++)
            g_assert_true(other == strongest ||
                          (rgb >> 8 * strongest & 0xFF) > 2 * (rgb >> 8 * other & 0xFF));
    }
}

/* With rendering off, the screen shows the colour that v points at. */
static uint32_t blank_colour(const char *model, uint8_t colour, uint8_t mask)
{
    Program program = {0};
    program_aim_ppu(&program, 0x3F05);
    program_store(&program, 0x2007, colour);
    program_aim_ppu(&program, 0x3F05);
    program_store(&program, 0x2001, mask);
    program_halt(&program);
    g_autoptr(Machine) machine = program_machine(&program, model);
    run_frames(machine, 2);
    return machine_picture(machine)[0];
}

static void test_grey_and_emphasis(void)
{
    g_assert_cmphex(blank_colour("ntsc", 0x26, 0x01), ==, 0xFFFFFFFF);
    const uint32_t ntsc = blank_colour("ntsc", 0x10, 0x20);
    const uint32_t pal = blank_colour("pal", 0x10, 0x20);
    g_assert_cmpuint(ntsc >> 16 & 0xFF, >, ntsc >> 8 & 0xFF);
    g_assert_cmpuint(pal >> 16 & 0xFF, <, pal >> 8 & 0xFF);
}

/* ---- Timing ---- */

static uint64_t cycles_in_60_frames(const char *model, uint8_t mask)
{
    Program program = {0};
    program_store(&program, 0x2001, mask);
    program_halt(&program);
    g_autoptr(Machine) machine = program_machine(&program, model);
    run_frames(machine, 1);
    const MachinePosition start = machine_position(machine);
    run_frames(machine, 60);
    return (machine_position(machine).clock - start.clock) / start.cycle_clocks;
}

/* A frame ends after a whole instruction, which here is up to two cycles late. */
static void test_frame_lengths(void)
{
    g_assert_cmpfloat_with_epsilon(cycles_in_60_frames("ntsc", 0), 60 * 89342 / 3.0, 3);
    g_assert_cmpfloat_with_epsilon(cycles_in_60_frames("ntsc", 8), 60 * 89341.5 / 3, 3);
    g_assert_cmpfloat_with_epsilon(cycles_in_60_frames("pal", 8), 60 * 33247.5, 3);
}

static void test_vblank_race(void)
{
    /* The second VBlank begins in the last dot of this cycle, and the third in the middle one. */
    const uint32_t second = 57174;
    const uint32_t third = 86955;
    const struct {
        uint32_t cycle;
        bool flag, nmi;
    } cases[] = {{second - 1, false, true},
                 {second, false, false},
                 {second + 1, true, true},
                 {third, true, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Program program = {0};
        program.nmi = EMIT_ASIDE(&program, INC_ZP, 1, RTI);
        program_access_at(&program, cases[i].cycle - 100);
        program_store(&program, 0x2000, 0x80);
        program_access_at(&program, cases[i].cycle);
        program_keep(&program, 0x2002, 0);
        program_store(&program, 0x2000, 0);
        g_autoptr(Machine) machine = program_run(&program, 4);
        g_assert_cmpuint(machine_peek(machine, 0) >> 7, ==, cases[i].flag);
        g_assert_cmpuint(machine_peek(machine, 1), ==, cases[i].nmi);
    }
}

static void test_sprite_zero_hit(void)
{
    const uint8_t middle[][4] = {{49, SOLID_TILE, 0, 100}};
    g_assert_cmphex(read_in_scene(0x2002, 50, 99, middle, 1) & 0x40, ==, 0);
    g_assert_cmphex(read_in_scene(0x2002, 50, 102, middle, 1) & 0x40, ==, 0x40);
    const uint8_t last_column[][4] = {{49, SOLID_TILE, 0, 255}};
    g_assert_cmphex(read_in_scene(0x2002, 200, 0, last_column, 1) & 0x40, ==, 0);
    const uint8_t second[][4] = {{49, CLEAR_TILE, 0, 100}, {49, SOLID_TILE, 0, 100}};
    g_assert_cmphex(read_in_scene(0x2002, 200, 0, second, 2) & 0x40, ==, 0);
}

static void test_sprite_overflow(void)
{
    uint8_t sprites[10][4];
    memset(sprites, 0xF0, sizeof sprites);
    for (uint32_t i = 0; i < 9; i++)
        sprites[i][0] = 50;
    g_assert_cmphex(read_in_scene(0x2002, 50, 128, sprites, 9) & 0x20, ==, 0);
    g_assert_cmphex(read_in_scene(0x2002, 50, 131, sprites, 9) & 0x20, ==, 0x20);
    g_assert_cmphex(read_in_scene(0x2002, 200, 0, sprites, 8) & 0x20, ==, 0);

    /* After eight sprites and a miss, the tile of the next is taken for its Y. */
    sprites[8][0] = 0xF0;
    sprites[9][0] = 50;
    g_assert_cmphex(read_in_scene(0x2002, 200, 0, sprites, 10) & 0x20, ==, 0);
    sprites[9][1] = 50;
    g_assert_cmphex(read_in_scene(0x2002, 200, 0, sprites, 10) & 0x20, ==, 0x20);
}

/* ---- Registers ---- */

static void test_ppudata(void)
{
    Program program = {0};
    program_aim_ppu(&program, 0x2F10);
    program_store(&program, 0x2007, 0x77);
    program_aim_ppu(&program, 0x3F00);
    program_store(&program, 0x2007, 0xEA);
    program_aim_ppu(&program, 0x3F10);
    program_keep(&program, 0x2007, 0); /* a mirror, with two bits of the latch */
    program_aim_ppu(&program, 0x0000);
    program_keep(&program, 0x2007, 1); /* the nametable under the palette */
    g_autoptr(Machine) machine = program_run(&program, 1);
    g_assert_cmphex(machine_peek(machine, 0), ==, 0x2A);
    g_assert_cmphex(machine_peek(machine, 1), ==, 0x77);
}

static void test_ppudata_read_twice(void)
{
    Program program = {0};
    program_aim_ppu(&program, 0x2000);
    program_store(&program, 0x2007, 0x11);
    program_store(&program, 0x2007, 0x22);
    program_store(&program, 0x2007, 0x33);
    program_aim_ppu(&program, 0x2000);
    EMIT(&program, LDA_ABS, WORD(0x2007), LDX_IMM, 0x10, LDA_ABS_X, WORD(0x20F7), STA_ZP, 0);
    program_keep(&program, 0x2007, 1);
    g_autoptr(Machine) machine = program_run(&program, 1);
    g_assert_cmphex(machine_peek(machine, 0), ==, 0x11);
    g_assert_cmphex(machine_peek(machine, 1), ==, 0x33);
}

static void test_latch_fades(void)
{
    Program program = {0};
    program_store(&program, 0x2002, 0x5A);
    g_autoptr(Machine) machine = program_run(&program, 10);
    g_assert_cmphex(machine_peek(machine, 0x2000), ==, 0x5A);
    run_frames(machine, 50);
    g_assert_cmphex(machine_peek(machine, 0x2000), ==, 0);
}

static void test_ppudata_while_rendering(void)
{
    Program program = rendering_program();
    program_access_at_dot(&program, 100, 100);
    program_store(&program, 0x2007, 0x55);
    program_access_at_dot(&program, 120, 100);
    EMIT(&program, LDA_ABS, WORD(0x2007));
    g_autoptr(Machine) machine = program_run(&program, 2);
    g_assert_cmpuint(machine_line_view(machine, 0, 101).y, ==, 102);
    g_assert_cmpuint(machine_line_view(machine, 0, 121).y, ==, 123);
    g_assert_null(memchr(machine_memory(machine, MEMORY_VIDEO).bytes, 0x55, 2048));
}

static void test_oamdata_while_rendering(void)
{
    const uint8_t sprites[][4] = {{50, 0x12, 0x03, 0x34}};
    g_assert_cmphex(read_in_scene(0x2004, 50, 30, sprites, 1), ==, 0xFF);  /* being cleared */
    g_assert_cmphex(read_in_scene(0x2004, 50, 262, sprites, 1), ==, 0x34); /* being fetched */
    g_assert_cmphex(read_in_scene(0x2004, 50, 330, sprites, 1), ==, 50);
}

/* Switches rendering off for a while within line 50. */
static Program interrupted_program(uint32_t dot, uint32_t cycles)
{
    Program program = rendering_program();
    EMIT(&program, LDA_IMM, 0, LDX_IMM, SHOW_ALL);
    program_access_at_dot(&program, 50, dot);
    EMIT(&program, STA_ABS, WORD(0x2001));
    program_delay(&program, cycles - 4);
    EMIT(&program, STX_ABS, WORD(0x2001));
    program_wait_for_vblank(&program);
    return program;
}

static void test_oam_corruption(void)
{
    const uint8_t sprites[][4] = {{0xF1, 2, 3, 4}};
    for (uint32_t dot = 20; dot <= 220; dot += 200) {
        Program program = interrupted_program(dot, 10);
        g_autoptr(Machine) machine = run_scene(&program, CLEAR_TILE, sprites, 1);
        const uint8_t *oam = machine_memory(machine, MEMORY_SPRITES).bytes;
        g_assert_cmpint(memchr(oam + 8, 0xF1, 248) != NULL, ==, dot < 64);
    }
}

/* A skipped reload lets out the ones that were shifted in, and sprite 0 can hit those. */
static void test_shifters_fill_with_ones(void)
{
    const uint8_t sprites[][4] = {{49, SOLID_TILE, 0, 124}};
    Program program = interrupted_program(100, 6);
    g_autoptr(Machine) machine = run_scene(&program, CLEAR_TILE, sprites, 1);
    g_assert_cmphex(register_value(machine, "PPUSTATUS") & 0x40, ==, 0x40);
}

/* If rendering is off at dot 339, the sprites start to draw as soon as it is back. */
static void test_sprite_counters_stay_halted(void)
{
    const uint8_t sprites[][4] = {{50, SOLID_TILE, 0, 255}};
    Program program = interrupted_program(325, 40);
    g_autoptr(Machine) machine = run_scene(&program, SOLID_TILE, sprites, 1);
    g_assert_cmphex(register_value(machine, "PPUSTATUS") & 0x40, ==, 0x40);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/ppu/picture", test_picture);
    g_test_add_func("/nes/ppu/split-screen", test_split_screen);
    g_test_add_func("/nes/ppu/colours", test_colours);
    g_test_add_func("/nes/ppu/grey-and-emphasis", test_grey_and_emphasis);
    g_test_add_func("/nes/ppu/frame-lengths", test_frame_lengths);
    g_test_add_func("/nes/ppu/vblank-race", test_vblank_race);
    g_test_add_func("/nes/ppu/sprite-zero-hit", test_sprite_zero_hit);
    g_test_add_func("/nes/ppu/sprite-overflow", test_sprite_overflow);
    g_test_add_func("/nes/ppu/ppudata", test_ppudata);
    g_test_add_func("/nes/ppu/ppudata-read-twice", test_ppudata_read_twice);
    g_test_add_func("/nes/ppu/latch-fades", test_latch_fades);
    g_test_add_func("/nes/ppu/ppudata-while-rendering", test_ppudata_while_rendering);
    g_test_add_func("/nes/ppu/oamdata-while-rendering", test_oamdata_while_rendering);
    g_test_add_func("/nes/ppu/oam-corruption", test_oam_corruption);
    g_test_add_func("/nes/ppu/shifters-fill-with-ones", test_shifters_fill_with_ones);
    g_test_add_func("/nes/ppu/sprite-counters-stay-halted", test_sprite_counters_stay_halted);
    return g_test_run();
}
