/* The scroll position, the Game Boy's window and splits, and the NES's status bar. Each is judged
 * by what the lines of a drawn frame showed. */
#include "tests/library/video_support.h"

enum {
    WINDOW_LAYER = 1,
    WINDOW_LEFT = 7,
    NES_WIDTH = 256,
    NES_HEIGHT = 240,
};

/* As in cartwright/scroll.h and cartwright/hardware.h */
enum {
    USE_BG = 0x01,
    USE_WIN = 0x02,
    WIN_SHOW = 0x04,
    WIN_HIDE = 0x08,
    SPRITES_1000 = 0x08,
    BACKGROUND_1000 = 0x10,
    TALL_SPRITES = 0x20,
};

static void draw_frames(Program *program)
{
    Machine *machine = program_machine(program);

    machine_set_outputs(machine, OUTPUT_PICTURE);
    for (int frame = 0; frame < 2; frame++)
        machine_run_frame(machine);
    machine_set_outputs(machine, 0);
}

static void assert_line(Program *program, uint32_t line, int x, int y)
{
    MachineLineView view = machine_line_view(program_machine(program), 0, line);

    g_assert_cmpuint(view.width, >, 0);
    g_assert_cmpint(view.x, ==, x);
    g_assert_cmpint(view.y, ==, y);
}

static void assert_position(Program *program, int x, int y)
{
    ASK(END_FRAME);
    draw_frames(program);
    assert_line(program, 0, x, y);
    g_assert_cmphex(ASK(SCROLL_GET), ==, (y % NES_HEIGHT) << 8 | (uint8_t)x);
}

static void test_position(const void *model)
{
    g_autoptr(Program) program = program_start("scrolling.c", model, NULL);

    CALL(SCROLL_SET_X, 30);
    CALL(SCROLL_SET_Y, 50);
    assert_position(program, 30, 50);
    CALL(SCROLL_ADD, -7, 100);
    CALL(SCROLL_BUFFER, 9, 8);
    assert_position(program, 23, 150);
    ASK(SCROLL_FLUSH);
    assert_position(program, 9, 8);
    CALL(SCROLL_BUFFER, 1, 2);
    ASK(SCROLL_INIT);
    ASK(SCROLL_FLUSH);
    assert_position(program, 0, 0);
}

/* ---- The Game Boy ---- */

/* `left` is -1 for a line that the window must not cover. */
static void assert_window(Program *program, uint32_t line, int left)
{
    MachineLineView view = machine_line_view(program_machine(program), WINDOW_LAYER, line);

    g_assert_cmpint(view.width ? view.screen_x : -1, ==, left);
}

static void test_window(void)
{
    g_autoptr(Program) program = program_start("scrolling.c", "dmg", NULL);

    ASK(END_FRAME);
    CALL(WINDOW_SET_X, WINDOW_LEFT + 50);
    CALL(WINDOW_SET_Y, 60);
    CALL(WINDOW_ADD, -10, 4);
    CALL(WINDOW_BUFFER, 20, 30);
    ASK(WINDOW_SHOW);
    draw_frames(program);
    assert_window(program, 63, -1);
    assert_window(program, 64, 40);

    ASK(SCROLL_FLUSH);
    g_assert_cmphex(ASK(WINDOW_GET), ==, 30 << 8 | 20);
    ASK(WINDOW_HIDE);
    draw_frames(program);
    assert_window(program, 64, -1);
}

static void test_splits(const void *model)
{
    g_autoptr(Program) program = program_start("scrolling.c", model, NULL);

    CALL(SCROLL_SET_X, 3);
    CALL(SPLIT_PUSH, 0, 99, 99, WINDOW_LEFT + 80, 40, USE_WIN | WIN_HIDE);
    CALL(SPLIT_PUSH, 20, 10, 5, 0, 0, USE_BG);
    CALL(SPLIT_PUSH, 21, 99, 99, 0, 0, USE_BG); /* too near the last */
    CALL(SPLIT_PUSH, 40, 99, 99, 0, 0, WIN_SHOW);
    CALL(SPLIT_PUSH, 60, 30, 0, WINDOW_LEFT + 120, 0, USE_BG | USE_WIN);
    CALL(SPLIT_PUSH, 62, 99, 99, 0, 0, WIN_HIDE);
    CALL(SPLIT_PUSH, 50, 99, 99, 0, 0, USE_BG); /* out of order */
    ASK(SPLIT_COMMIT);
    ASK(END_FRAME);
    draw_frames(program);
    for (int line = 0; line < machine_info(program_machine(program))->height; line++) {
        int band = (line >= 20) + (line >= 60);

        assert_line(program, line, (int[]){3, 10, 30}[band], line + (band == 1 ? 5 : 0));
        assert_window(program, line, line < 40 || line >= 62 ? -1 : line < 60 ? 80 : 120);
    }

    ASK(SPLIT_RESET);
    ASK(SPLIT_COMMIT);
    ASK(END_FRAME);
    draw_frames(program);
    assert_line(program, 70, 3, 70);
}

/* ---- The NES ---- */

static void test_nes_camera(void)
{
    g_autoptr(Program) program = program_start("scrolling.c", "ntsc", NULL);

    CALL(CAMERA_SET, 300, 100);
    assert_position(program, 0, 0);
    ASK(CAMERA_APPLY);
    assert_position(program, 300, 100);
    CALL(CAMERA_CENTRE, 700, 50, 128, 120);
    ASK(CAMERA_APPLY);
    assert_position(program, 700 - 128 - 2 * NES_WIDTH, 0);
    CALL(CAMERA_CENTRE, 100, 620, 128, 120);
    ASK(CAMERA_APPLY);
    assert_position(program, 0, 620 - 120 - 2 * NES_HEIGHT);
    CALL(SCROLL_ADD, 0, -30);
    assert_position(program, 0, 2 * NES_HEIGHT - 10);

    CALL(BASE_CTRL, TALL_SPRITES | 0x03); /* the name table is not the game's to choose */
    CALL(CAMERA_SET, 5, 6);
    ASK(CAMERA_APPLY);
    assert_position(program, 5, 6);
    g_assert_cmpuint(program_byte(program, "kq_sprite_height", 0), ==, 16);
}

/* Each pixel of a line must be the backdrop just where the tile map has colour 0 from x, y on. */
static void assert_pixels(Program *program, int line, int x, int y)
{
    Machine *machine = program_machine(program);
    const uint32_t *pixels = machine_picture(machine) + line * NES_WIDTH;
    const uint8_t *tiles = machine_memory(machine, MEMORY_TILES).bytes;
    MachinePalette palette;
    uint8_t opaque = 0;

    g_assert_true(machine_palette(machine, 0, &palette));
    for (int i = 0; i < NES_WIDTH; i++, x++) {
        if (i == 0 || x % 8 == 0) {
            const uint8_t *tile = tiles + 16 * machine_cell(machine, 0, x / 8 % 64, y / 8).tile;
            opaque = tile[y % 8] | tile[y % 8 + 8];
        }
        if ((pixels[i] != palette.rgb[0]) != (opaque >> (7 - x % 8) & 1))
            g_error("pixel %d of line %d is not from %d, %d", i, line, x, y);
    }
}

static void assert_under_bar(Program *program, int rows, int x, int y)
{
    int top = 8 * rows;

    draw_frames(program);
    for (int line = 0; line < NES_HEIGHT; line++) {
        if (line < top)
            assert_pixels(program, line, 0, line);
        else
            assert_pixels(program, line, x, top + (line - top + y) % (NES_HEIGHT - top));
    }
}

static void test_bar_by_counter(const void *model)
{
    g_autoptr(Program) program = program_start_on_board("scrolling.c", model, "mmc3");
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);

    g_assert_cmpuint(ASK(SLOT_TAKE), ==, 0);
    for (int rows = 2; rows <= 8; rows += 6) {
        const int ring = NES_HEIGHT - 8 * rows;
        const int heights[] = {0, 1, BETWEEN(2, 100), ring - 2, ring - 1, ring, BETWEEN(300, 3000)};

        ASK(DRAW_NOISE);
        CALL(SLOT_HEIGHT, rows == 2 ? 8 : 16);
        g_assert_cmpuint(CALL(STATUS_BAR, rows), ==, 1);
        for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
            int x = BETWEEN(0, 511);

            CALL(BUSY_FRAME, x, heights[i]);
            assert_under_bar(program, rows, x, heights[i]);
        }
    }
    CALL(STATUS_BAR, 0);
    CALL(BUSY_FRAME, 5, 230);
    assert_under_bar(program, 0, 5, 230);
}

static void test_bar_by_sprite(void)
{
    g_autoptr(Program) program = program_start("scrolling.c", "ntsc", NULL);

    ASK(DRAW_NOISE);
    g_assert_cmpuint(CALL(STATUS_BAR, 4), ==, 1);
    CALL(BUSY_FRAME, 301, 50);
    assert_under_bar(program, 4, 301, 0);

    CALL(STATUS_BAR, 0);
    g_assert_cmpuint(ASK(SLOT_TAKE), ==, 0);
    g_assert_cmpuint(CALL(STATUS_BAR, 4), ==, 0);
}

/* The counter works while the background is in the lower table, and only then does the bar leave
 * sprite 0 to the game. The upper table is the game's own once it has chosen it. */
static void test_bar_pattern_tables(void)
{
    g_autoptr(Program) program = program_start_on_board("scrolling.c", "ntsc", "mmc3");

    ASK(DRAW_NOISE);
    CALL(STATUS_BAR, 4);
    CALL(BASE_CTRL, SPRITES_1000);
    CALL(BUSY_FRAME, 301, 50);
    assert_under_bar(program, 4, 301, 50);
    g_assert_cmpuint(program_byte(program, "scroll_shares_patterns", 0), ==, 0);

    CALL(BASE_CTRL, BACKGROUND_1000);
    g_assert_cmpuint(ASK(SLOT_TAKE), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    program_add_test("/scrolling/position", test_position);
    g_test_add_func("/scrolling/window", test_window);
    g_test_add_data_func("/scrolling/splits/dmg", "dmg", test_splits);
    g_test_add_data_func("/scrolling/splits/cgb", "cgb", test_splits);
    g_test_add_func("/scrolling/nes-camera", test_nes_camera);
    g_test_add_data_func("/scrolling/bar-by-counter/ntsc", "ntsc", test_bar_by_counter);
    g_test_add_data_func("/scrolling/bar-by-counter/pal", "pal", test_bar_by_counter);
    g_test_add_func("/scrolling/bar-by-sprite", test_bar_by_sprite);
    g_test_add_func("/scrolling/bar-pattern-tables", test_bar_pattern_tables);
    return g_test_run();
}
