#include "../../../cycles.h"
#include "assets.h"

ti_surface canvas, sea;
ti_tileset ground;
ti_bitmap_font font;
ti_level island;
ti_sheet jelly;
ti_frame frame;
ti_object object;
volatile u8 result;

static void time_loading(void)
{
    TIME("ti_art_begin", ti_error_keep(ti_art_begin(45000U)));
    TIME("ti_art_picture, 320x200", ti_error_keep(ti_art_picture(ASSET_SEA, &sea)));
    TIME("ti_art_sprite, 4 frames of 24x24", ti_error_keep(ti_art_sprite(ASSET_JELLY, &jelly)));
    TIME("ti_art_font, glyphs of 6x14", ti_error_keep(ti_art_font(ASSET_TALL, &font)));
}

static void time_sprites(void)
{
    TIME("ti_art_draw, 24x24", ti_error_keep(ti_art_draw(&canvas, 40, 40, &jelly, 1, 0)));
    TIME("ti_art_frame", ti_error_keep(ti_art_frame(&jelly, 1, 0, &frame)));
    TIME("ti_art_animate", result = ti_art_animate(&jelly, ANIM_JELLY_SWIM, 12345));
}

static void time_maps(void)
{
    TIME("ti_art_release", ti_art_release(0));
    TIME("ti_art_tiles, 6 of 16x16", ti_error_keep(ti_art_tiles(ASSET_GROUND, &ground)));
    TIME("ti_art_map, 32x24 cells of those", ti_error_keep(ti_art_map(ASSET_ISLAND, &island)));
    TIME("ti_art_flags_at", result = ti_art_flags_at(&island, 100, 100));
    TIME("ti_art_object", ti_error_keep(ti_art_object(&island, 0, &object)));
    TIME("ti_art_colour", result = ti_art_colour(0xE22));
}

static void cases(void)
{
    ti_init(1, 3);
    ti_gfx_surface_create(&canvas, 320, 200);
    time_loading();
    time_sprites();
    time_maps();

    /* A call that failed would have been quick. */
    while (ti_error_first()) {
    }
}
