#include "serve.h"
#include "video_requests.h"

#define NOISE_TILES 16

/* Tiles and cells at random, so that a line out of place shows. Tile 0 stays blank. */
static void draw_noise(void)
{
    static u8 bytes[TILEMAP_COLUMNS];

    display_off();
    for (u8 tile = 1; tile != NOISE_TILES; ++tile) {
        for (u8 i = 0; i != TILE_BYTES; ++i)
            bytes[i] = rng_u8();
        tile_load(tile, 1, bytes);
    }
    for (u8 y = 0; y != TILEMAP_ROWS; ++y) {
        for (u8 x = 0; x != TILEMAP_COLUMNS; ++x)
            bytes[x] = rng_u8() % NOISE_TILES;
        tilemap_draw(0, y, TILEMAP_COLUMNS, 1, bytes);
    }
}

static void slow_hook(void)
{
    for (volatile u8 turns = 0; turns != 200; ++turns) {
    }
}

/* What could put a split late: full lines of sprites, a full queue, a long hook, masking, and a
 * sample that steals cycles. */
static void busy_frame(u16 x, u16 y)
{
    static const u8 blank[TILE_BYTES];

    system_set_interrupt_hook(SYSTEM_HOOK_GAME, slow_hook);
    system_disable_interrupts();
#ifdef CW_NES
    nes_dmc_play(0x4F, 0, 0xC000, 17);
#endif
    sprite_begin();
    for (u8 i = 0; i != 2 * SPRITES_PER_LINE; ++i)
        sprite_draw(i * 8, i < SPRITES_PER_LINE ? 20 : 100, NOISE_TILES, 0);
    sprite_end();
    while (vram_queue_memcpy(VRAM_TILES, blank, sizeof blank)) {
    }
    scroll_set(x, y);
    system_wait_vblank();
}

static u16 serve_console(u8 request)
{
    switch (request) {
#ifdef CW_NES
    case CAMERA_SET: nes_scroll_set(WORD(0), WORD(1)); break;
    case CAMERA_CENTRE: nes_camera_follow_center(WORD(0), WORD(1), BYTE(2), BYTE(3)); break;
    case CAMERA_APPLY: nes_scroll_apply(); break;
    case BASE_CTRL: nes_scroll_set_base_ctrl(BYTE(0)); break;
#endif
#ifdef CW_GB
    case SPLIT_RESET: Scroll_SplitReset(); break;
    case SPLIT_PUSH:
        Scroll_SplitPushEx(BYTE(0), BYTE(1), BYTE(2), BYTE(3), BYTE(4), BYTE(5));
        break;
    case SPLIT_COMMIT: Scroll_SplitCommit(); break;
    case WINDOW_SHOW: Scroll_WindowShow(); break;
    case WINDOW_HIDE: Scroll_WindowHide(); break;
    case WINDOW_SET_X: Scroll_SetWindowX(BYTE(0)); break;
    case WINDOW_SET_Y: Scroll_SetWindowY(BYTE(0)); break;
    case WINDOW_ADD: Scroll_WindowAdd((s8)BYTE(0), (s8)BYTE(1)); break;
    case WINDOW_BUFFER: Scroll_SetWindowBuffered(BYTE(0), BYTE(1)); break;
    case WINDOW_GET: return Scroll_GetWindowY() << 8 | Scroll_GetWindowX();
#endif
    default: break;
    }
    return 0;
}

static u16 serve(u8 request)
{
    switch (request) {
    case END_FRAME: system_wait_vblank(); break;
    case DRAW_NOISE: draw_noise(); break;
    case BUSY_FRAME: busy_frame(WORD(0), WORD(1)); break;
    case STATUS_BAR: return scroll_set_status_bar(BYTE(0));
    case SLOT_HEIGHT: sprite_set_height(BYTE(0)); break;
    case SLOT_TAKE: return sprite_alloc();
    case SCROLL_INIT: Scroll_Init(); break;
    case SCROLL_SET_X: Scroll_SetBgX(BYTE(0)); break;
    case SCROLL_SET_Y: Scroll_SetBgY(BYTE(0)); break;
    case SCROLL_ADD: Scroll_BgAdd((s8)BYTE(0), (s8)BYTE(1)); break;
    case SCROLL_BUFFER: Scroll_SetBgBuffered(BYTE(0), BYTE(1)); break;
    case SCROLL_FLUSH: Scroll_Flush(); break;
    case SCROLL_GET: return Scroll_GetBgY() << 8 | Scroll_GetBgX();
    default: return serve_console(request);
    }
    return 0;
}
