/* A flag in the wind, bent by micro DMA that gives each line its own scroll position. A swaps the
 * handler's callback for one that does nothing, and back. */
#include <cartwright/ngpc.h>

/* The linker leaves this byte alone, and it starts as 0. */
#define SYNC_FLAG (*(volatile u8 *)0x4000)

#define TILE_CLOTH 128
#define WAVE_LINES 64

static const u8 art[] = {
    TILE(11111111, 11111111, 11111111, 11111111, 22222222, 22222222, 22222222, 22222222)};

/* A frame reads 152 lines of it, from a different start each time. */
static u8 wave[SCREEN_HEIGHT + WAVE_LINES];
u8 phase;

static void arm_wave(void)
{
    ngpc_dma_arm_bytes(&HW_SCR2_OFS_X, wave + phase);
}

static void stay_still(void)
{
    HW_SCR2_OFS_X = 0;
}

static void (*volatile callback)(void) = arm_wave;

/* A channel that is active in VBlank can switch the console off: stop, work, and only then arm. */
static __interrupt void on_vblank(void)
{
    HW_WATCHDOG = WATCHDOG_CLEAR;
    ngpc_dma_stop_all();
    ngpc_flush();
    callback();
    ++g_vb_counter;
    SYNC_FLAG = 1;
}

static void wait_for_flag(void)
{
    while (!SYNC_FLAG) {
    }
    SYNC_FLAG = 0;
    if (HW_USR_SHUTDOWN)
        ngpc_shutdown();
}

static void draw_scene(void)
{
    ngpc_gfx_load_tiles_at(art, sizeof art / 2, TILE_CLOTH);
    ngpc_gfx_set_bg_color(RGB(9, 13, 15));
    ngpc_gfx_set_palette(GFX_SCR2, 0, 0, RGB(15, 15, 15), RGB(13, 2, 3), 0);
    for (u8 y = 4; y != 15; ++y) {
        for (u8 x = 4; x != 16; ++x)
            ngpc_gfx_put_tile(GFX_SCR2, x, y, TILE_CLOTH, 0);
    }
    ngpc_text_print(GFX_SCR1, 0, 4, 17, "A: WIND IS ON ");
}

void main(void)
{
    for (u8 line = 0; line != sizeof wave; ++line)
        wave[line] = ngpc_sin(line * (256 / WAVE_LINES)) >> 4;
    ngpc_init();
    draw_scene();

    HW_INT_VBL = on_vblank;
    for (;;) {
        wait_for_flag();
        ngpc_input_update();
        phase = (phase + 1) % WAVE_LINES;
        if (ngpc_pad_pressed & PAD_A) {
            callback = callback == arm_wave ? stay_still : arm_wave;
            ngpc_text_print(GFX_SCR1, 0, 15, 17, callback == arm_wave ? "ON " : "OFF");
        }
    }
}
