/* What the library has only on the Neo Geo Pocket Color. */
#include <string.h>

#include "emulation/debug/hazards.h"
#include "emulation/debug/views/queue.h"
#include "tests/library/programs/ngpc/requests.h"
#include "tests/library/video_support.h"

enum {
    VIDEO_START = 0x9000,
    VIDEO_BYTES = 0x3000,
    MOST_COMMANDS = 16,
    SHUTDOWN_REQUEST = 0x6F85,
    GROUP_PALETTES = 16,
};

static Program *start_as(const char *model, const char *const *defines)
{
    Program *program = program_start("ngpc/calls.c", model, defines);

    session_hold(program_session(program), &hazards_observer);
    g_assert_cmpint(ASK(INIT), ==, g_str_equal(model, "ngpc"));
    g_assert_true(ASK(VSYNC));
    return program;
}

static Program *start(void)
{
    return start_as("ngpc", NULL);
}

/* A bit for each kind that has been raised */
static uint32_t hazards_of(const Program *program)
{
    const Hazards *hazards = session_observer(program_session(program), &hazards_observer);
    uint32_t kinds = 0;

    for (uint32_t i = 0; i < hazards_count(hazards); i++)
        kinds |= 1U << hazards_get(hazards, i)->kind;
    return kinds;
}

static const uint32_t *next_picture(Program *program)
{
    Machine *machine = program_machine(program);

    machine_set_outputs(machine, OUTPUT_PICTURE);
    ASK(VSYNC);
    machine_run_frame(machine);
    return machine_picture(machine);
}

/* ---- The queue of commands ---- */

static void test_commands(void)
{
    g_autoptr(Program) program = start();
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    const uint8_t *video = machine_memory(program_machine(program), MEMORY_VIDEO).bytes;
    g_autofree uint8_t *model = g_memdup2(video, VIDEO_BYTES);
    uint8_t buffer[2 * CALLS_BUFFER_WORDS];

    fill_buffer(program, dice, buffer, sizeof buffer);
    for (int round = 0; round < 40; round++) {
        for (int left = BETWEEN(1, 5); left; left--) {
            const int words = BETWEEN(0, BETWEEN(0, 3) ? 70 : CALLS_BUFFER_WORDS);
            const int offset = 2 * BETWEEN(0, VIDEO_BYTES / 2 - words);
            const bool fills = BETWEEN(0, 1);

            g_assert_true(CALL(fills ? COMMAND_FILL : COMMAND_COPY, VIDEO_START + offset, words,
                               buffer[0] | buffer[1] << 8));
            for (int i = 0; i < 2 * words; i++)
                model[offset + i] = buffer[fills ? i % 2 : i];
        }
        if (round % 2)
            ASK(COMMANDS_FLUSH);
        while (round % 2 == 0 && ASK(COMMANDS_PENDING))
            machine_run_frame(program_machine(program));
        g_assert_cmpmem(video, VIDEO_BYTES, model, VIDEO_BYTES);
    }
    g_assert_false(CALL(COMMAND_FILL, 0x7FFE, 2));
    g_assert_false(CALL(COMMAND_COPY, 0xBFFE, 2));
    g_assert_cmpuint(ASK(COMMANDS_DROPPED), ==, 0);
    g_assert_cmphex(hazards_of(program), ==, 0);
}

static void test_dropped_commands(void)
{
    g_autoptr(Program) program = start();
    g_autofree QueueModel *queue = g_new(QueueModel, 1);

    g_assert_cmpuint(CALL(COMMANDS_FLOOD, MOST_COMMANDS + 3), ==, MOST_COMMANDS);
    g_assert_cmpuint(ASK(COMMANDS_DROPPED), ==, 3);
    g_assert_cmphex(hazards_of(program), ==, 1U << HAZARD_VRAM_QUEUE_OVERFLOW);
    const Hazards *hazards = session_observer(program_session(program), &hazards_observer);
    g_assert_nonnull(strstr(hazard_fix(hazards_get(hazards, 0)), "ngpc_vramq_pending()"));

    CALL(PUT_TILE, 1, 3, 2, 7, 5);
    g_assert_true(queue_read(queue, program_session(program)));
    g_assert_cmpuint(queue->count, ==, 2 + MOST_COMMANDS);
    g_assert_cmphex(queue->writes[2 + 4].address, ==, VIDEO_START + 2 * 4);
    g_assert_cmpuint(queue->writes[2 + 4].source, ==, 4);
    const MachineCell cell = machine_cell(program_machine(program), 1, 3, 2);
    uint8_t attributes = 0;
    g_assert_true(queue_find(queue, cell.attribute_address, 0, &attributes));
    g_assert_cmphex(attributes, ==, 5 << 1);
}

/* ---- The pad ---- */

static void test_pad(void)
{
    /* In the console's order, and the portable library's bit for each */
    static const uint16_t buttons[][2] = {
        {BUTTON_UP, 0x04}, {BUTTON_DOWN, 0x08}, {BUTTON_LEFT, 0x02}, {BUTTON_RIGHT, 0x01},
        {BUTTON_A, 0x10},  {BUTTON_B, 0x20},    {BUTTON_START, 0x80}};
    g_autoptr(Program) program = start();
    uint8_t before = 0;

    for (uint8_t held = 1; held < 0x80; held += 3) {
        uint16_t pressed = 0, portable = 0;
        for (size_t bit = 0; bit < G_N_ELEMENTS(buttons); bit++) {
            pressed |= held >> bit & 1 ? buttons[bit][0] : 0;
            portable |= held >> bit & 1 ? buttons[bit][1] : 0;
        }
        machine_set_buttons(program_machine(program), 0, pressed);
        ASK(VSYNC);
        g_assert_cmphex(ASK(PAD_UPDATE), ==, portable);
        g_assert_cmphex(program_byte(program, "ngpc_pad_held", 0), ==, held);
        g_assert_cmphex(program_byte(program, "ngpc_pad_pressed", 0), ==, held & ~before);
        g_assert_cmphex(program_byte(program, "ngpc_pad_released", 0), ==, before & ~held);
        before = held;
    }
    g_assert_cmphex(hazards_of(program), ==, 0);
    ASK(PAD_UPDATE);
    g_assert_cmphex(hazards_of(program), ==, 1U << HAZARD_INPUT_READ_TWICE);
}

static void test_repeat(void)
{
    g_autoptr(Program) program = start();

    CALL(PAD_REPEAT, 7, 3);
    machine_set_buttons(program_machine(program), 0, BUTTON_UP);
    for (int frame = 0; frame < 20; frame++) {
        ASK(VSYNC);
        ASK(PAD_UPDATE);
        g_assert_cmpint(program_byte(program, "ngpc_pad_repeat", 0), ==,
                        frame >= 7 && (frame - 7) % 3 == 0);
    }
}

/* ---- Numbers ---- */

static void test_numbers(void)
{
    g_autoptr(Program) program = start();
    int faces[6] = {0};
    bool seen[256] = {false};

    g_assert_cmpuint(CALL(RANDOM, 0xFFFF), ==, 16838); /* as in the C standard */
    g_assert_cmpuint(CALL(RANDOM, 0), ==, 0);
    for (int i = 0; i < 600; i++) {
        const uint16_t face = CALL(RANDOM, 5);
        g_assert_cmpuint(face, <=, 5);
        faces[face]++;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(faces); i++)
        g_assert_cmpint(faces[i], >, 70);
    for (size_t i = 0; i < G_N_ELEMENTS(seen); i++) {
        const uint8_t byte = ASK(QUICK_RANDOM);
        g_assert_false(seen[byte]);
        seen[byte] = true;
    }
    g_assert_cmpint((int16_t)CALL(PRODUCT, -3000, 512), ==, -6000);
}

/* ---- The picture ---- */

static void test_cells_and_sprites(void)
{
    g_autoptr(Program) program = start();
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    Machine *machine = program_machine(program);
    MachineSprite sprite;

    for (int round = 0; round < 60; round++) {
        const int plane = BETWEEN(0, 1), x = BETWEEN(0, 63), y = BETWEEN(0, 63);
        const int tile = BETWEEN(0, 511), palette = BETWEEN(0, 15), flips = BETWEEN(0, 3);

        CALL(PUT_TILE, plane, x, y, tile, palette, flips & 2, flips & 1);
        CALL(SET_SPRITE, x, y, x, round % 2 ? tile : 511 - tile, palette, flips << 6 | 0x18);
        if (round % 2 == 0)
            CALL(CHANGE_SPRITE, x, tile, flips << 6 | 0x08);
        ASK(VSYNC);
        const MachineCell cell = machine_cell(machine, plane, x % 32, y % 32);
        g_assert_cmpint(cell.tile, ==, tile);
        g_assert_cmpint(cell.palette, ==, plane * GROUP_PALETTES + palette);
        g_assert_cmpint(cell.flip_x << 1 | cell.flip_y, ==, flips);
        g_assert_true(machine_sprite(machine, x, &sprite));
        g_assert_true(sprite.x == y && sprite.y == x && sprite.behind == (round % 2 == 0));
        g_assert_cmpint(sprite.tile, ==, tile);
        g_assert_cmpint(sprite.palette, ==, 2 * GROUP_PALETTES + palette);
        g_assert_cmpint(sprite.flip_x << 1 | sprite.flip_y, ==, flips);
    }
    g_assert_cmphex(hazards_of(program), ==, 0);
}

/* Each palette has a colour of its own, which half a fade to black halves. */
static void test_palettes(void)
{
    g_autoptr(Program) program = start();
    MachinePalette shown;

    for (int i = 0; i < 3 * GROUP_PALETTES; i++)
        CALL(SET_PALETTE, i / GROUP_PALETTES, i % GROUP_PALETTES, 0x888 + (i << 4) + i % 7);
    for (int level = 0; level >= -2; level -= 2) {
        CALL(FADE_LEVEL, level);
        ASK(VSYNC);
        for (int i = 0; i < 3 * GROUP_PALETTES; i++) {
            const int colour = 0x888 + (i << 4) + i % 7;
            g_assert_true(machine_palette(program_machine(program), i, &shown));
            g_assert_cmphex(shown.raw[2], ==, level ? colour >> 1 & 0x777 : colour);
        }
    }
}

/* The plane under the bar is hidden down to the rule, and whole from the next line. */
static void test_status_bar(const void *model)
{
    g_autoptr(Program) program = start_as(model, NULL);
    const int width = machine_info(program_machine(program))->width;

    for (int rows = 8; rows >= 0; rows -= 2) {
        CALL(SHOW_BAR, rows);
        ASK(VSYNC);
        const uint32_t *picture = next_picture(program);
        const uint32_t plane = picture[100 * width];

        g_assert_true(plane != 0xFFFFFFFF && plane != 0xFF000000);
        for (int i = 0; i < 100 * width; i++) {
            const int below = i / width - (rows * 8 - 1);
            g_assert_cmphex(picture[i], ==, below < 0 ? 0xFFFFFFFF : below ? plane : 0xFF000000);
        }
    }
    g_assert_cmphex(hazards_of(program), ==, 0);
}

/* ---- Frames and power ---- */

static void test_own_wait(void)
{
    g_autoptr(Program) program = start();

    CALL(PUT_TILE, 0, 1, 1, 77);
    CALL(HALT_FRAMES, 1);
    g_assert_cmpuint(machine_cell(program_machine(program), 0, 1, 1).tile, ==, 0);
    CALL(HALT_FRAMES, 1);
    g_assert_cmpuint(machine_cell(program_machine(program), 0, 1, 1).tile, ==, 77);

    g_assert_false(CALL(REDRAW, false));
    g_assert_true(CALL(REDRAW, true));
    g_assert_cmphex(hazards_of(program), ==, 0);
}

static void test_power_button(void)
{
    g_autoptr(Program) program = start();
    Machine *machine = program_machine(program);
    const uint8_t count = program_byte(program, "g_vb_counter", 0);

    machine_poke(machine, machine_locate(machine, SHUTDOWN_REQUEST), 0x80);
    program_write(program, "serve_request", &(uint8_t){VSYNC}, 1);
    for (int frame = 0; frame < 3; frame++)
        machine_run_frame(machine);
    g_assert_cmpuint(program_byte(program, "g_vb_counter", 0), ==, count);
}

static void test_speed(void)
{
    g_autoptr(Program) program = start();
    const int lines = CALL(TIME_WORK, 0);

    g_assert_cmpint(lines, >, 10);
    g_assert_cmpfloat_with_epsilon(CALL(TIME_WORK, 2), 4 * lines, 5);
    /* Even the slowest processor must get its frames shown. */
    g_assert_cmpint(CALL(TIME_WORK, 4), >, 10 * lines);
    g_assert_cmpuint(machine_cell(program_machine(program), 0, 0, 0).tile, ==, 4);
    g_assert_cmphex(hazards_of(program), ==, 0);
}

static void test_release_switches(void)
{
    static const char *const switches[] = {"NGP_PROFILE_RELEASE=1", "NGPC_DEBUG=0", "NGPC_DEBUG=1"};
    static const int evaluated[] = {0, 2, 3};

    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        g_autoptr(Program) program = start_as("ngpc", (const char *const[]){switches[i], NULL});
        g_assert_cmpint(ASK(USE_AIDS), ==, evaluated[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ngpc/commands", test_commands);
    g_test_add_func("/ngpc/dropped-commands", test_dropped_commands);
    g_test_add_func("/ngpc/pad", test_pad);
    g_test_add_func("/ngpc/repeat", test_repeat);
    g_test_add_func("/ngpc/numbers", test_numbers);
    g_test_add_func("/ngpc/cells-and-sprites", test_cells_and_sprites);
    g_test_add_func("/ngpc/palettes", test_palettes);
    g_test_add_data_func("/ngpc/status-bar/ngpc", "ngpc", test_status_bar);
    g_test_add_data_func("/ngpc/status-bar/ngp", "ngp", test_status_bar);
    g_test_add_func("/ngpc/own-wait", test_own_wait);
    g_test_add_func("/ngpc/power-button", test_power_button);
    g_test_add_func("/ngpc/speed", test_speed);
    g_test_add_func("/ngpc/release-switches", test_release_switches);
    return g_test_run();
}
