/* Streamed maps, cameras and actors. The map lies in a bank of its own. */
#include "tests/library/video_support.h"

enum {
    ROUNDS = 400,
    BLOCK = 16,
    BLOCK_BYTES = 6,
    OUTSIDE = 0x80,
};

typedef struct Walk {
    Program *program;
    int width, height; /* in blocks */
    int bar_lines;
    int x, y;
    bool skips_bar; /* the picture scrolls round the rows that the bar leaves in the tile map */
} Walk;

static int kind_at(const Walk *walk, int x, int y)
{
    return WORLD_CELL(y / BLOCK * walk->width + x / BLOCK);
}

/* Every cell that the coming frame shows must hold the right part of the map. */
static void assert_view(const Walk *walk)
{
    Machine *machine = program_machine(walk->program);
    const MachineInfo *info = machine_info(machine);
    const Hardware *hardware = hardware_of(walk->program);
    int margin = hardware->hidden_lines;
    int left = CLAMP(walk->x, 0, MAX(0, walk->width * BLOCK - info->width));
    int top = CLAMP(walk->y, 0, MAX(0, walk->height * BLOCK - info->height));
    int ring_top = walk->skips_bar ? walk->bar_lines / 8 : 0;
    int first_line = walk->skips_bar ? walk->bar_lines + margin : MAX(margin, walk->bar_lines);

    if (!hardware->bar_layer && walk->bar_lines && !walk->skips_bar)
        top = 0;
    int right = MIN(left + info->width, walk->width * BLOCK);
    int bottom = MIN(top + info->height - margin, walk->height * BLOCK);
    for (int y = (top + first_line) & ~7; y < bottom; y += 8) {
        int row = ring_top + (y / 8 - ring_top) % (hardware->rows - ring_top);

        for (int x = left & ~7; x < right; x += 8) {
            MachineCell cell = machine_cell(machine, 0, x / 8 % hardware->columns, row);
            int kind = kind_at(walk, x, y);
            g_assert_cmpuint(cell.tile, ==, KIND_TILE(kind, y / 8 % 2 * 2 + x / 8 % 2));
            g_assert_cmpuint(cell.palette, ==,
                             is_monochrome(walk->program) ? 0 : KIND_PALETTE(kind));
        }
    }
}

static void wander(Walk *walk, GRand *dice, int rounds)
{
    Program *program = walk->program;

    CALL(OPEN_MAP, walk->width, walk->height, walk->x, walk->y);
    assert_view(walk);
    for (int round = 0; round < rounds; round++) {
        int speed = round % 10 == 9 ? 300 : round % 3 == 2 ? 20 : 5;
        int dx = BETWEEN(-speed, speed), dy = BETWEEN(-speed, speed);

        for (int frames = speed > 5 ? 2 : 20; frames; frames--) {
            walk->x = CLAMP(walk->x + dx, -20, walk->width * BLOCK - 100);
            walk->y = CLAMP(walk->y + dy, -20, walk->height * BLOCK - 100);
            CALL(GLIDE, walk->x, walk->y, 0, 0, 1);
            assert_view(walk);
        }
    }
}

static void test_streaming(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);

    wander(&(Walk){program, WORLD_WIDTH, WORLD_HEIGHT, 0, 200, 150, false}, dice, 60);
    wander(&(Walk){program, 8, WORLD_HEIGHT, 0, 0, 150, false}, dice, 10);
    wander(&(Walk){program, WORLD_WIDTH, 7, 0, 300, 0, false}, dice, 10);
}

static void test_status_bar(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    Machine *machine = program_machine(program);
    uint32_t bar_layer = hardware_of(program)->bar_layer;

    g_assert_cmpuint(CALL(STATUS_BAR, 4), ==, 1);
    wander(&(Walk){program, WORLD_WIDTH, WORLD_HEIGHT, 32, 200, 150, false}, dice, 15);
    CALL(GLIDE, 77, 0, 0, 0, 1);

    /* No more frame waits come, as in a slow frame. */
    machine_set_outputs(machine, OUTPUT_PICTURE);
    for (int frame = 0; frame < 3; frame++)
        machine_run_frame(machine);
    g_assert_cmpuint(machine_line_view(machine, bar_layer, 30).width, >, 0);
    g_assert_cmpuint(machine_line_view(machine, bar_layer, 30).x, ==, 0);
    g_assert_cmpuint(machine_line_view(machine, 0, 32).width, ==, machine_info(machine)->width);
    g_assert_cmpuint(machine_line_view(machine, 0, 32).x, ==, 77);
    g_assert_cmpuint(machine_line_view(machine, 0, 32).y, ==, 32);
    g_assert_cmpuint(machine_cell(machine, bar_layer, 3, 0).tile, ==, 0);
}

static void test_status_bar_on_mmc3(void)
{
    g_autoptr(Program) program = program_start_on_board("maps.c", "ntsc", "mmc3");
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    Machine *machine = program_machine(program);

    for (int rows = 2; rows <= 4; rows += 2) {
        g_assert_cmpuint(CALL(STATUS_BAR, rows), ==, 1);
        wander(&(Walk){program, WORLD_WIDTH, WORLD_HEIGHT, 8 * rows, 200, 150, true}, dice, 15);
    }
    CALL(OPEN_MAP, WORLD_WIDTH, WORLD_HEIGHT, 200, 200);
    g_assert_cmpint(CALL(GLIDE, 200, 200, 2, -2, 45), ==, 45);

    /* A blank strip under the bar hides the seam. */
    machine_set_outputs(machine, OUTPUT_PICTURE);
    machine_run_frame(machine);
    for (uint32_t line = 31; line <= 40; line++)
        g_assert_cmpint(machine_line_view(machine, 0, line).width > 0, ==, line < 32 || line >= 40);
    g_assert_cmpuint(machine_line_view(machine, 0, 40).y, ==, 110 + 40);
    g_assert_cmpuint(machine_cell(machine, 0, 3, 0).tile, ==, 0);
}

static void test_full_speed(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    const int frames = 45;

    for (int direction = 0; direction < 9; direction++) {
        int dx = direction % 3 - 1, dy = direction / 3 - 1;
        int speed = dx && dy ? 2 : 4;

        CALL(OPEN_MAP, WORLD_WIDTH, WORLD_HEIGHT, 208, 200);
        g_assert_cmpint(CALL(GLIDE, 208, 200, dx * speed, dy * speed, frames), ==, frames);
    }
}

static void test_collision(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    const Walk walk = {.program = program, .width = 12, .height = 9};

    g_assert_cmphex(CALL(FLAGS_IN, -4, -4, 8, 8), ==, OUTSIDE);
    CALL(OPEN_MAP, walk.width, walk.height, 0, 0);
    for (int round = 0; round < ROUNDS; round++) {
        int x = BETWEEN(-40, 220), y = BETWEEN(-40, 170);
        int width = round % 50 ? BETWEEN(0, 30) : 255, height = BETWEEN(0, 30);
        uint8_t flags = 0;

        for (int i = 0; i < width * height; i++) {
            int at_x = x + i % width, at_y = y + i / width;
            bool inside =
                at_x >= 0 && at_x < walk.width * BLOCK && at_y >= 0 && at_y < walk.height * BLOCK;
            flags |= inside ? KIND_FLAGS(kind_at(&walk, at_x, at_y)) : OUTSIDE;
            if (i == 0)
                g_assert_cmphex(CALL(FLAGS_AT, x, y), ==, flags);
        }
        g_assert_cmphex(CALL(FLAGS_IN, x, y, width, height), ==, flags);
    }
}

static void test_changes(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    const Walk walk = {.program = program, .width = 12, .height = 9};
    const int bytes = walk.width * walk.height + WORLD_KINDS * BLOCK_BYTES;
    const int old_kind = kind_at(&walk, 3 * BLOCK, 2 * BLOCK);
    const int new_kind = (old_kind + 1) % WORLD_KINDS;

    CALL(OPEN_MAP, walk.width, walk.height, 0, 0);
    g_assert_cmpint(CALL(MAP_SIZE, 0), ==, walk.width * BLOCK);
    g_assert_cmpint(CALL(MAP_SIZE, 1), ==, walk.height * BLOCK);
    g_assert_cmpint(CALL(MOVE_TO_RAM, 10), ==, 0);
    g_assert_cmpint(CALL(MOVE_TO_RAM, bytes - 1), ==, 0);
    g_assert_cmpint(CALL(GET_CELL, 3, 2), ==, old_kind);
    g_assert_cmpint(CALL(MOVE_TO_RAM, bytes), ==, 1);

    CALL(SET_CELL, walk.width + 3, 1, new_kind);
    g_assert_cmpint(CALL(GET_CELL, walk.width + 3, 1), ==, 0);
    for (int i = 0; i < walk.width * walk.height; i++)
        g_assert_cmphex(CALL(FLAGS_AT, i % walk.width * BLOCK, i / walk.width * BLOCK), ==,
                        KIND_FLAGS(WORLD_CELL(i)));

    CALL(SET_CELL, 3, 2, new_kind);
    CALL(GLIDE, 0, 0, 0, 0, 1);
    g_assert_cmpint(CALL(GET_CELL, 3, 2), ==, new_kind);
    g_assert_cmphex(CALL(FLAGS_AT, 3 * BLOCK, 2 * BLOCK), ==, KIND_FLAGS(new_kind));
    g_assert_cmpuint(machine_cell(program_machine(program), 0, 7, 5).tile, ==,
                     KIND_TILE(new_kind, 3));
}

static void test_camera(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);

    CALL(CAMERA_STEP, 0);
    for (int round = 0; round < ROUNDS; round++) {
        int reach = round % 2 ? 16000 : 3, shift = BETWEEN(0, 9);
        bool follows = BETWEEN(0, 7), bounded = BETWEEN(0, 1), arrives = follows;
        int16_t fields[9]; /* position, target, minimum and maximum, each as x and y; the flags */

        for (int i = 0; i < 8; i++)
            fields[i] = (int16_t)BETWEEN(i < 6 ? -reach : fields[i - 2], reach);
        fields[8] = (int16_t)(follows | bounded << 8);
        program_write(program, "camera", fields, sizeof fields);
        CALL(CAMERA_STEP, shift);

        for (int axis = 0; axis < 2; axis++) {
            int position = fields[axis], target = fields[2 + axis];
            if (follows)
                position += (target - position) >> MIN(shift, 7);
            arrives &= position == target;
            if (follows && bounded)
                position = CLAMP(position, fields[4 + axis], fields[6 + axis]);
            g_assert_cmpint((int16_t)program_word(program, "camera", axis), ==, position);
        }
        g_assert_cmpint(program_byte(program, "camera", 16), ==, follows && !arrives);
    }
}

static void test_actors(const void *model)
{
    g_autoptr(Program) program = program_start("maps.c", model, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);

    ASK(ACTORS_COLLIDE);
    for (int round = 0; round < ROUNDS; round++) {
        int size = round % 2 ? 255 : 4;
        uint16_t actors[2][5] = {{0}};
        bool overlap = true;

        for (int axis = 0; axis < 2; axis++) {
            int near = BETWEEN(0, 64000), a_size = BETWEEN(1, size), b_size = BETWEEN(1, size);
            int a = near + BETWEEN(0, size + 2), b = near + BETWEEN(0, size + 2);
            if (!BETWEEN(0, 9))
                b += 256;
            overlap &= a < b + b_size && b < a + a_size;
            actors[0][axis] = a;
            actors[1][axis] = b;
            actors[0][2] |= a_size << 8 * axis;
            actors[1][2] |= b_size << 8 * axis;
        }
        program_write(program, "actors", actors, sizeof actors);
        g_assert_cmpint(ASK(ACTORS_COLLIDE), ==, overlap);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_colour_test("/maps/streaming", test_streaming);
    program_add_test("/maps/status-bar", test_status_bar);
    g_test_add_func("/maps/status-bar/mmc3", test_status_bar_on_mmc3);
    add_colour_test("/maps/full-speed", test_full_speed);
    program_add_test("/maps/collision", test_collision);
    program_add_test("/maps/changes", test_changes);
    program_add_test("/maps/camera", test_camera);
    program_add_test("/maps/actors", test_actors);
    return g_test_run();
}
