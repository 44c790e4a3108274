/* Sprites and animation. The pad steers the orange fish, and A blows a bubble. */
#include "art.h"

#define BLOCK_COLUMNS (SCREEN_WIDTH / 16)
#define SURFACE_ROWS (2 + SCREEN_MARGIN / 4)
#define SURFACE (SURFACE_ROWS * 8 + 8)
#define SEA_BED (SCREEN_HEIGHT - 16 - 2 * SCREEN_MARGIN)

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    s16 x, y;
    s8 speed; /* in half pixels a frame; negative is leftwards */
    u8 palette;
    SpriteAnim animation;
} Swimmer;

/* A 16x16 picture is four tiles, so the animations here count pictures. */
// clang-format off
#define PICTURES(first, ticks) {((first) - FISH) / 4, 2, 0, 0, ticks}
// clang-format on

static const MetaSpritePart pictures[][4] = {
    METASPRITE_16X16(FISH, 0),      METASPRITE_16X16(FISH + 4, 0),
    METASPRITE_16X16(JELLYFISH, 0), METASPRITE_16X16(JELLYFISH + 4, 0),
    METASPRITE_16X16(CRAB, 0),      METASPRITE_16X16(CRAB + 4, 0),
};

Swimmer player = {SCREEN_WIDTH / 2, SEA_BED / 2 + 8, 1, ORANGE, PICTURES(FISH, 8)};

static Swimmer others[] = {
    {SCREEN_WIDTH - 20, SEA_BED * 3 / 4, -1, YELLOW, PICTURES(FISH, 12)},
    {0, SEA_BED * 2 / 5, 1, PINK, PICTURES(JELLYFISH, 32)},
    {SCREEN_WIDTH / 4, SEA_BED, 1, RED, PICTURES(CRAB, 10)},
#if SCREEN_WIDTH > 160
    {SCREEN_WIDTH / 8, SEA_BED * 2 / 3, 2, RED, PICTURES(FISH, 6)},
    {SCREEN_WIDTH - 8, SEA_BED / 2, -1, PINK, PICTURES(JELLYFISH, 28)},
#endif
};

static struct {
    u8 x, y;
} bubbles[] = {{28, SEA_BED - 8}, {SCREEN_WIDTH - 40, SEA_BED / 2}, {100, SEA_BED * 3 / 4}};

static u8 frame;

/* ---- The scenery ---- */

/* From the bottom of the screen up; a narrow screen shows the left part. */
static const char *const sea_bed[] = {
    "_*______*____*__", //
    "WcWRr$cWWcRr.WcW", //
    "W.wQq..wW.Qq.W.w", //
    "w.......w....W..", //
    ".............w..", //
};

static void draw_block(u8 column, u8 row, u8 picture, u8 palette)
{
    tilemap_draw_picture(column * 2, row * 2, 2, 2, picture);
    tilemap_set_palette(column * 2, row * 2, 2, 2, palette);
}

static void draw_scenery(u8 column, u8 row, char symbol)
{
    switch (symbol) {
    case '_': draw_block(column, row, SAND, SAND_PALETTE); break;
    case '*': draw_block(column, row, STARFISH, SAND_PALETTE); break;
    case '$': draw_block(column, row, CHEST, SAND_PALETTE); break;
    case 'c': draw_block(column, row, CORAL, CORAL_PALETTE); break;
    case 'w': draw_block(column, row, WEED_TIP, WEED_PALETTE); break;
    case 'W': draw_block(column, row, WEED, WEED_PALETTE); break;
    case 'Q': draw_block(column, row, ROCKS, WATER_PALETTE); break;
    case 'q': draw_block(column, row, ROCKS + 4, WATER_PALETTE); break;
    case 'R': draw_block(column, row, ROCKS + 8, WATER_PALETTE); break;
    case 'r': draw_block(column, row, ROCKS + 12, WATER_PALETTE); break;
    default: break;
    }
}

static void draw_tank(void)
{
    u8 column, level;

    tilemap_fill(0, 0, SCREEN_COLUMNS, SURFACE_ROWS, SHALLOWS);
    tilemap_fill(0, SEA_BED / 8, SCREEN_COLUMNS, 4, DEEP_SAND);
    tilemap_set_palette(0, SEA_BED / 8, SCREEN_COLUMNS, 4, SAND_PALETTE);
    for (column = 0; column < BLOCK_COLUMNS; ++column) {
        draw_block(column, SURFACE_ROWS / 2, RIPPLES, WATER_PALETTE);
        for (level = 0; level < COUNT(sea_bed); ++level)
            draw_scenery(column, SEA_BED / 16 - level, sea_bed[level][column]);
    }
    text_load_font(3, 1);
    text_print_centred(SURFACE_ROWS - 1, "AQUARIUM");
}

/* Changing a tile changes every cell that shows it. One tile a frame hardly takes any time. */
static void sway(void)
{
    u8 tile = frame & 15;
    u8 first = frame & 32 ? SWAYING_TILES : 0;

    if (tile < SWAYING_TILES)
        tile_load(RIPPLES + tile, 1, swaying_art + (first + tile) * TILE_BYTES);
}

/* ---- The creatures ---- */

static void steer(void)
{
    if (input_down(BTN_LEFT) && player.x > 8) {
        --player.x;
        player.speed = -1;
    }
    if (input_down(BTN_RIGHT) && player.x < SCREEN_WIDTH - 8) {
        ++player.x;
        player.speed = 1;
    }
    if (input_down(BTN_UP) && player.y > SURFACE)
        --player.y;
    if (input_down(BTN_DOWN) && player.y < SEA_BED - 8)
        ++player.y;
    if (input_pressed(BTN_A)) {
        bubbles[0].x = player.x - 4 + player.speed * 4;
        bubbles[0].y = player.y - 8;
        Audio_Beep(AUDIO_NOTE(E, 5));
    }
}

static void swim(Swimmer *swimmer)
{
    if (frame & 1)
        swimmer->x += swimmer->speed;
    if (swimmer->x < -16 || swimmer->x > SCREEN_WIDTH + 16)
        swimmer->speed = -swimmer->speed;
}

static void draw_swimmer(Swimmer *swimmer)
{
    s8 bob = swimmer->y == SEA_BED ? 0 : trig_sin(frame * 2 + swimmer->y) >> 5;
    u8 facing = swimmer->speed < 0 ? SPRITE_FLAG_XFLIP : 0;

    sprite_draw_parts(swimmer->x, swimmer->y + bob, pictures[anim_update(&swimmer->animation)], 4,
                      swimmer->palette | facing);
}

static void draw_shoal(void)
{
    static const s8 formation[][2] = {{0, 0}, {10, -8}, {12, 7}, {22, -1}};
    s16 x = SCREEN_WIDTH - (system_get_frame() & 511);
    u8 i;

    for (i = 0; i < COUNT(formation); ++i)
        sprite_draw(x + formation[i][0], SURFACE + 16 + formation[i][1], MINNOW,
                    YELLOW | SPRITE_FLAG_XFLIP);
}

static void draw_bubbles(void)
{
    u8 i;

    for (i = 0; i < COUNT(bubbles); ++i) {
        if (--bubbles[i].y < SURFACE - 8) {
            bubbles[i].x = rng_below(SCREEN_WIDTH - 8);
            bubbles[i].y = SEA_BED - 8;
        }
        sprite_draw(bubbles[i].x + (bubbles[i].y >> 3 & 1), bubbles[i].y, BUBBLE, ORANGE);
    }
}

void main(void)
{
    u8 i;

    palette_set_all(colours);
    palette_set_shades(SHADES(1, 0, 2, 3), SHADES(0, 0, 2, 3), SHADES(0, 0, 2, 3));
    tile_load(SHALLOWS, 1, shallows_art);
    tile_load(RIPPLES, SWAYING_TILES, swaying_art);
    tile_load(CORAL, TILE_COUNT(still_art), still_art);
    draw_tank();

    for (;; ++frame) {
        input_update();
        steer();
        sway();

        sprite_begin();
        draw_swimmer(&player);
        for (i = 0; i < COUNT(others); ++i) {
            swim(&others[i]);
            draw_swimmer(&others[i]);
        }
        sprite_rotate(); /* where a line is too crowded, the small things take turns */
        draw_shoal();
        draw_bubbles();
        sprite_end();
        system_wait_vblank();
    }
}
