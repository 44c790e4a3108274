/* Video memory, text, fades and the interrupt. The emulator loses a write made while it is drawing,
 * as the consoles do, so any that strays out of VBlank shows as a difference from the model. */
#include "tests/library/video_support.h"

enum {
    ROUNDS = 300,
    TILE_MEMORY = 0x1000,
    BUFFER_BYTES = 240,
    MAX_COLUMNS = 64,
    MAX_ROWS = 32,
    NES_NAME_TABLE = 0x2000,
};

typedef struct Model {
    int columns, rows;
    uint8_t tiles[TILE_MEMORY];
    uint8_t cells[MAX_ROWS][MAX_COLUMNS];
    uint8_t palettes[MAX_ROWS][MAX_COLUMNS];
    unsigned dropped;
} Model;

typedef struct Rectangle {
    int x, y, width, height;
} Rectangle;

static void model_cells(Model *model, Rectangle area, const uint8_t *cells, int step)
{
    for (int y = 0; y < area.height && area.y + y < model->rows; y++)
        for (int x = 0; x < area.width; x++)
            model->cells[area.y + y][(area.x + x) % model->columns] =
                cells[(y * area.width + x) * step];
}

/* `share` is 1 where each cell has its own palette, and 2 where blocks of 2x2 do. */
static void model_palette(Model *model, Rectangle area, uint8_t palette, int share)
{
    for (int y = area.y; y < MIN(area.y + area.height, model->rows); y++)
        for (int x = area.x; x < area.x + area.width; x++)
            for (int i = 0; i < share * share; i++)
                model->palettes[y / share * share + i / share]
                               [x % model->columns / share * share + i % share] = palette;
}

static void assert_matches(Program *program, const Model *model)
{
    Machine *machine = program_machine(program);
    MachineTileBank bank;

    g_assert_true(machine_tile_bank(machine, 0, &bank));
    const uint8_t *tiles = machine_memory(machine, bank.place.memory).bytes + bank.place.offset;
    g_assert_cmpmem(tiles, TILE_MEMORY, model->tiles, TILE_MEMORY);
    for (int y = 0; y < model->rows; y++) {
        for (int x = 0; x < model->columns; x++) {
            MachineCell cell = machine_cell(machine, 0, x, y);
            g_assert_cmpuint(cell.tile, ==, model->cells[y][x]);
            g_assert_cmpuint(cell.palette, ==, is_monochrome(program) ? 0 : model->palettes[y][x]);
        }
    }
}

/* A write that may be refused must be so exactly when its records do not fit, and leave no trace.
 */
static bool try_queue(Program *program, Model *model, int bytes, uint8_t request,
                      const uint16_t arguments[PROGRAM_ARGUMENTS])
{
    int used = ASK(QUEUE_USED);
    bool fits = used + bytes <= hardware_of(program)->queue_bytes;

    g_assert_cmpuint(program_request(program, request, arguments), ==, fits);
    if (!fits) {
        g_assert_cmpuint(ASK(QUEUE_USED), ==, used);
        g_assert_cmpuint(ASK(QUEUE_FREE), ==, hardware_of(program)->queue_bytes - used);
        g_assert_cmpuint(ASK(QUEUE_OVERFLOWED), ==, 1);
        g_assert_cmpuint(ASK(QUEUE_DROPPED), ==, ++model->dropped);
    }
    return fits;
}

static void change_tiles(Program *program, Model *model, GRand *dice, const uint8_t *buffer)
{
    int length = BETWEEN(0, 1) ? BETWEEN(0, 34) : BETWEEN(0, BUFFER_BYTES);
    int offset = BETWEEN(0, TILE_MEMORY - length);
    int records = (length + 31) / 32;
    uint16_t arguments[PROGRAM_ARGUMENTS] = {hardware_of(program)->tiles_address + offset, length,
                                             buffer[0]};
    uint8_t request = BETWEEN(WRITE, QUEUE_FILL);
    bool fills = request == FILL || request == QUEUE_FILL;

    if (request == WRITE || request == FILL)
        program_request(program, request, arguments);
    else if (!try_queue(program, model, fills ? 4 * records : length + 3 * records, request,
                        arguments))
        return;
    for (int i = 0; i < length; i++)
        model->tiles[offset + i] = buffer[fills ? 0 : i];
}

static void queue_cells(Program *program, Model *model, GRand *dice, const uint8_t *buffer)
{
    uint8_t request = BETWEEN(QUEUE_TILE, QUEUE_BLOCK);
    Rectangle area = {BETWEEN(0, 33), BETWEEN(0, 33), 1, 1};
    if (request != QUEUE_TILE) {
        area.width = BETWEEN(1, 12);
        area.height = BETWEEN(0, 12);
    }
    uint16_t arguments[PROGRAM_ARGUMENTS] = {area.x, area.y, area.width, area.height, buffer[0]};
    int row_bytes = request == QUEUE_BLOCK ? 3 + area.width : 4;

    if (area.x + area.width > 32 || area.y + MAX(area.height, 1) > model->rows)
        g_assert_cmpuint(program_request(program, request, arguments), ==, 0);
    else if (try_queue(program, model, area.height * row_bytes, request, arguments))
        model_cells(model, area, buffer, request == QUEUE_BLOCK);
}

static void change_cells(Program *program, Model *model, GRand *dice, const uint8_t *buffer)
{
    Rectangle area = {BETWEEN(0, 255), BETWEEN(0, 33), BETWEEN(0, 40), BETWEEN(0, 6)};
    uint8_t request = BETWEEN(MAP_FILL, MAP_PALETTE);
    uint8_t value = request == MAP_PALETTE ? buffer[0] & 3 : buffer[0];

    CALL(request, area.x, area.y, area.width, area.height, value);
    if (request == MAP_PALETTE)
        model_palette(model, area, value, hardware_of(program)->palette_cells);
    else
        model_cells(model, area, buffer, request == MAP_DRAW);
}

static void test_writes(const void *name)
{
    g_autoptr(Program) program = program_start("video.c", name, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autofree Model *model = g_new0(Model, 1);
    uint8_t buffer[BUFFER_BYTES];

    model->columns = hardware_of(program)->columns;
    model->rows = hardware_of(program)->rows;
    ASK(END_FRAME);
    for (int round = 0; round < 4 * ROUNDS; round++) {
        fill_buffer(program, dice, buffer, sizeof buffer);
        int choice = BETWEEN(0, 39);
        if (choice < 12) {
            change_tiles(program, model, dice, buffer);
        } else if (choice < 24) {
            queue_cells(program, model, dice, buffer);
        } else if (choice < 32) {
            change_cells(program, model, dice, buffer);
        } else if (choice < 38) {
            ASK(SET_COLOURS); /* which leaves the queue less of VBlank */
            ASK(END_FRAME);
        } else {
            ASK(choice == 38 ? FLUSH : DISPLAY_OFF);
            assert_matches(program, model);
        }
    }
    g_assert_cmpuint(model->dropped, >=, 2000 / hardware_of(program)->queue_bytes);

    g_assert_cmpuint(ASK(QUEUE_INIT), ==, hardware_of(program)->queue_bytes);
    g_assert_cmpuint(ASK(QUEUE_USED) | ASK(QUEUE_OVERFLOWED) | ASK(QUEUE_DROPPED), ==, 0);
}

static void test_attribute_shadow(void)
{
    g_autoptr(Program) program = program_start("video.c", "ntsc", NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autofree Model *model = g_new0(Model, 1);

    *model = (Model){.columns = 32, .rows = 30};
    ASK(END_FRAME);
    for (int round = 0; round < ROUNDS; round++) {
        int most = round % 16 ? BETWEEN(4, 32) : 255;
        Rectangle area = {BETWEEN(0, most), BETWEEN(0, most), BETWEEN(0, most), BETWEEN(0, most)};
        uint16_t arguments[PROGRAM_ARGUMENTS] = {area.x, area.y, area.width, area.height,
                                                 BETWEEN(0, 255)};
        bool is_empty = !area.width || !area.height;

        program_request(program, ATTRIBUTE_FILL, arguments);
        if (is_empty || area.x + area.width > 32 || area.y + area.height > 30) {
            g_assert_cmpuint(program_request(program, ATTRIBUTE_QUEUE, arguments), ==, is_empty);
            continue;
        }
        model_palette(model, area, arguments[4] & 3, 2);
        int across = (area.x + area.width - 1) / 4 - area.x / 4 + 1;
        int down = (area.y + area.height - 1) / 4 - area.y / 4 + 1;
        if (!try_queue(program, model, down * (3 + across), ATTRIBUTE_QUEUE, arguments)) {
            ASK(FLUSH);
            g_assert_cmpuint(program_request(program, ATTRIBUTE_QUEUE, arguments), ==, 1);
            ASK(FLUSH);
            assert_matches(program, model);
        }
    }
    g_assert_cmpuint(model->dropped, >, 3);

    const Rectangle all = {0, 0, model->columns, model->rows};
    CALL(ATTRIBUTE_CLEAR, 0x55);
    CALL(ATTRIBUTE_APPLY, NES_NAME_TABLE);
    model_palette(model, all, 1, 2);
    assert_matches(program, model);
    CALL(ATTRIBUTE_CLEAR, 0xAA);
    g_assert_cmpuint(CALL(ATTRIBUTE_QUEUE_ALL, NES_NAME_TABLE), ==, 1);
    ASK(FLUSH);
    model_palette(model, all, 2, 2);
    assert_matches(program, model);
}

static void test_scene_stream(void)
{
    g_autoptr(Program) program = program_start("video.c", "ntsc", NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    const uint8_t *tiles = machine_memory(program_machine(program), MEMORY_TILES).bytes;
    uint8_t buffer[BUFFER_BYTES];

    ASK(END_FRAME);
    for (int round = 0; round < 20; round++) {
        int address = BETWEEN(0, 1000), length = BETWEEN(0, BUFFER_BYTES);

        fill_buffer(program, dice, buffer, sizeof buffer);
        CALL(STREAM_BEGIN, address, length, BETWEEN(0, 120));
        while (ASK(STREAM_STEP))
            if (!BETWEEN(0, 4))
                ASK(END_FRAME);
        ASK(FLUSH);
        g_assert_cmpmem(tiles + address, length, buffer, length);
    }
    g_assert_cmpuint(ASK(QUEUE_DROPPED), ==, 0);

    CALL(STREAM_ATTRIBUTES, NES_NAME_TABLE);
    g_assert_cmpuint(ASK(STREAM_STEP), ==, 1);
    g_assert_cmpuint(ASK(STREAM_STEP), ==, 0);
    ASK(FLUSH);
    g_assert_cmpuint(machine_cell(program_machine(program), 0, 28, 28).palette, ==, buffer[63] & 3);
    ASK(STREAM_PALETTE);
    g_assert_cmpuint(ASK(STREAM_STEP), ==, 0);
    g_assert_cmpuint(program_byte(program, "nes_palette_shadow", 31), ==, buffer[31]);
}

static void assert_first_row(Program *program, const char *text)
{
    for (size_t x = 0; text[x]; x++)
        g_assert_cmpuint(machine_cell(program_machine(program), 0, x, 0).tile, ==, text[x]);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void test_printf(const void *name)
{
    static const char *const formats[] = {"%d %u|",   "%7d%07u|", "%06d %x|",
                                          "%2d%%%X|", "%d %04x|", "%3d and a long tail %5u|"};
    static const int16_t edges[] = {0, 9, 10, 100, 1000, 9999, 10000, 10001, INT16_MAX, INT16_MIN};
    g_autoptr(Program) program = program_start("video.c", name, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);

    ASK(DISPLAY_OFF);
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *format = formats[round % G_N_ELEMENTS(formats)];
        int16_t first = (int16_t)((int16_t)g_rand_int(dice) >> BETWEEN(0, 15));
        uint16_t second = (uint16_t)g_rand_int(dice) >> BETWEEN(0, 15);
        if (round < G_N_ELEMENTS(edges))
            first = edges[round];
        g_autofree char *expected = g_strdup_printf(format, first, second);

        program_write(program, "buffer", format, strlen(format) + 1);
        CALL(PRINT, first, second);
        assert_first_row(program, expected);
    }
}

static uint32_t shown_colour(Program *program, uint32_t palette, uint32_t index)
{
    MachinePalette shown;

    g_assert_true(machine_palette(program_machine(program), palette, &shown));
    return shown.rgb[index] & 0xFFFFFF;
}

static uint32_t brightness(uint32_t rgb)
{
    return 2 * (rgb >> 16) + 5 * (rgb >> 8 & 0xFF) + (rgb & 0xFF);
}

static void test_fades(const void *name)
{
    g_autoptr(Program) program = program_start("video.c", name, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    uint8_t colours[64];

    ASK(END_FRAME);
    for (int round = 0; round < 24; round++) {
        uint32_t palette = is_monochrome(program) ? BETWEEN(0, 2) : BETWEEN(0, 3);
        uint32_t index = BETWEEN(1, 3);

        fill_buffer(program, dice, colours, sizeof colours);
        ASK(SET_COLOURS);
        ASK(END_FRAME);
        uint32_t unfaded = shown_colour(program, palette, index);
        CALL(FADE, -4, 0);
        g_assert_cmphex(shown_colour(program, palette, index), ==, 0);
        for (int level = -3; level <= 4; level++) {
            uint32_t before = brightness(shown_colour(program, palette, index));
            CALL(FADE, level, 1);
            g_assert_cmpuint(brightness(shown_colour(program, palette, index)), >=, before);
        }
        g_assert_cmphex(shown_colour(program, palette, index), ==, 0xFFFFFF);

        uint16_t start = program_word(program, "kq_system_frame", 0);
        CALL(FADE, 0, 3);
        g_assert_cmpuint(program_word(program, "kq_system_frame", 0) - start, ==, 4 * 3);
        g_assert_cmphex(shown_colour(program, palette, index), ==, unfaded);
    }
}

static void test_cgb_colours(void)
{
    enum {
        SLOTS = 32
    };
    g_autoptr(Program) program = program_start("video.c", "cgb", NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    uint8_t expected[2][2 * SLOTS], colours[2 * SLOTS];

    ASK(END_FRAME);
    const uint8_t *shown = machine_memory(program_machine(program), MEMORY_PALETTES).bytes;
    memcpy(expected, shown, sizeof expected);
    for (int round = 0; round < 300; round++) {
        int for_sprites = BETWEEN(0, 1), palette = BETWEEN(0, 255), index = BETWEEN(0, 255);
        int count = BETWEEN(0, 1) ? BETWEEN(0, 5) : BETWEEN(0, 255);
        size_t slot = palette % 8 * 4 + index % 4;

        fill_buffer(program, dice, colours, sizeof colours);
        CALL(CGB_COLOURS, for_sprites, palette, index, count, BETWEEN(0, 600));
        memcpy(&expected[for_sprites][2 * slot], colours, 2 * MIN((size_t)count, SLOTS - slot));
        g_assert_cmpmem(shown, sizeof expected, expected, sizeof expected);
        for (uint32_t i = 0; i < sizeof expected; i++)
            g_assert_cmphex(program_byte(program, "kq_palette_shadow", i), ==, shown[i]);
    }
}

static void test_hooks(const void *name)
{
    g_autoptr(Program) program = program_start("video.c", name, NULL);
    uint16_t sum = 0;

    for (uint16_t turns = 3000; turns; turns--)
        sum = sum * 3 + (uint16_t)(turns * turns) / 5;
    ASK(END_FRAME);
    const uint64_t start = machine_position(program_machine(program)).frame;
    g_assert_cmpuint(CALL(SUM_UNDER_HOOK, 3000), ==, sum);
    const uint64_t frames = machine_position(program_machine(program)).frame - start;
    g_assert_cmpuint(frames, >, 4);
    g_assert_cmpuint((uint8_t)(frames - program_byte(program, "hook_runs", 0)), <=, 1);
}

static void test_frame_waits(const void *name)
{
    g_autoptr(Program) program = program_start("video.c", name, NULL);

    ASK(END_FRAME);
    g_assert_cmpuint(ASK(WAIT_MASKED), ==, 5);
    assert_first_row(program, "DIIE");
    g_assert_cmpuint(CALL(WAIT_WITH_CALLBACK, 3), ==, 3);
    g_assert_cmpuint(program_word(program, "kq_system_frame", 0), ==, 1);
}

static void test_region(const void *name)
{
    g_autoptr(Program) program = program_start("video.c", name, NULL);

    g_assert_cmpuint(ASK(IS_PAL), ==, g_str_has_suffix(name, "pal"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_colour_test("/video/writes", test_writes);
    g_test_add_func("/video/attribute-shadow", test_attribute_shadow);
    g_test_add_func("/video/scene-stream", test_scene_stream);
    program_add_test("/video/printf", test_printf);
    add_colour_test("/video/fades", test_fades);
    g_test_add_func("/video/cgb-colours", test_cgb_colours);
    program_add_test("/video/hooks", test_hooks);
    program_add_test("/video/frame-waits", test_frame_waits);
    program_add_test("/video/region", test_region);
    g_test_add_data_func("/video/region/pal", "pal", test_region);
    g_test_add_data_func("/video/region/snes-pal", "snes-pal", test_region);
    return g_test_run();
}
