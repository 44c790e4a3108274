#include "cycles.h"

static const u8 bytes[32] = {1, 2, 3};
static const Colour colours[4] = {COLOUR_BLACK, COLOUR_RED, COLOUR_GREEN, COLOUR_WHITE};
static const MetaSpritePart parts[] = METASPRITE_16X16(1, 0);
static SpriteAnim animation = {1, 4, 0, 0, 6};

static const MapBlock blocks[] = {{MAP_PICTURE(1), 0, 0}};
static const u8 cells[24 * 18] = {0};
static const Map map = {24, 18, cells, blocks, 0, 0};

u8 saved[32];
u8 answer;

/* Just after a frame wait, so that the queue is empty. */
#define TIME_DRAWING(name, ...) \
    vram_flush(); \
    system_wait_vblank(); \
    TIME(name, __VA_ARGS__)

static void time_memory(void)
{
    TIME_DRAWING("vram_queue_bg_tile", vram_queue_bg_tile(3, 4, 5));
    TIME_DRAWING("vram_queue_memcpy, 16 bytes", vram_queue_memcpy(VRAM_TILEMAP, bytes, 16));
    TIME_DRAWING("vram_queue_memset, 16 bytes", vram_queue_memset(VRAM_TILEMAP, 0, 16));
    TIME_DRAWING("vram_queue_bg_rect, 4x4", vram_queue_bg_rect(3, 4, 4, 4, 5));
    TIME_DRAWING("tile_load, 1 tile", tile_load(1, 1, bytes));
    TIME_DRAWING("tilemap_put", tilemap_put(3, 4, 5));
    TIME_DRAWING("tilemap_draw, 4x4", tilemap_draw(3, 4, 4, 4, bytes));
    TIME_DRAWING("text_print, 10 letters", text_print(1, 1, "CARTWRIGHT"));
    TIME_DRAWING("text_print_number, 5 digits", text_print_number(1, 1, 12345, 5));
    TIME_DRAWING("text_printf, a word and a number", text_printf(1, 1, "SCORE %u", 12345));
    TIME_DRAWING("palette_set_background", palette_set_background(1, colours));
    TIME_DRAWING("fade_start", fade_start(FADE_NONE, 1));
    TIME_DRAWING("scroll_set", scroll_set(100, 100));
    TIME_DRAWING("budget_draw_bar", budget_draw_bar(0, 0, 1));
    TIME_DRAWING("budget_print_percent", budget_print_percent(0, 1));
}

static void time_sprites(void)
{
    TIME("sprite_alloc", sprite_alloc());
    TIME("sprite_set_pos", sprite_set_pos(0, 10, 20));
    TIME("metasprite_draw, 4 parts", metasprite_draw(0, 40, 40, parts, 4));
    TIME("sprite_begin and sprite_end", sprite_begin(), sprite_end());
    sprite_begin();
    TIME("sprite_draw", sprite_draw(40, 40, 1, 0));
    TIME("sprite_draw_parts, 4 parts", sprite_draw_parts(40, 40, parts, 4, SPRITE_FLAG_XFLIP));
    sprite_end();
    TIME("sprite_lines_clear", sprite_lines_clear());
    TIME("sprite_lines_claim", sprite_lines_claim(41));
    TIME("sprite_lines_claim_picture, 16x16", sprite_lines_claim_picture(41, 16, 2));
    TIME("anim_update", anim_update(&animation));
}

/* Where the view brings in a new row */
#define ROW_STEP_Y (32 - SCREEN_MARGIN)

static void time_maps(void)
{
    map_open(&map, 44, ROW_STEP_Y - 4);
    TIME_DRAWING("map_scroll, within a block", map_scroll(45, ROW_STEP_Y - 4));
    TIME_DRAWING("map_scroll, with part of a new column", map_scroll(48, ROW_STEP_Y - 4));
    map_open(&map, 48, ROW_STEP_Y - 4);
    TIME_DRAWING("map_scroll, with a new row", map_scroll(48, ROW_STEP_Y));
    TIME("map_flags_at", answer = map_flags_at(100, 100));
    TIME("map_flags_in, 2x2 blocks", answer = map_flags_in(100, 100, 16, 16));
}

static void cases(void)
{
    text_load_font(3, 0);
    budget_draw_bar(0, 0, 1);
    TIME("system_suspend_hooks and resume", system_resume_hooks(system_suspend_hooks()));
    TIME("input_update, nothing held", input_update());
    time_memory();
    time_sprites();
    time_maps();
    save_write(0, saved, sizeof saved);
    TIME("save_write, 32 bytes", save_write(0, saved, sizeof saved));
    TIME("save_read, 32 bytes", save_read(0, saved, sizeof saved));
}
