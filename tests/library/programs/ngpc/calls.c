#include <cartwright/ngpc.h>

#include "../serve.h"
#include "requests.h"

#define ADDRESS(n) ((volatile void *)(u32)WORD(n))

u16 buffer[CALLS_BUFFER_WORDS];

/* A bar over a plane that is all colour 1 */
static void show_bar(u8 rows)
{
    static const u8 solid[] = {
        TILE(11111111, 11111111, 11111111, 11111111, 11111111, 11111111, 11111111, 11111111)};

    tile_load(1, 1, solid);
    scroll_set_status_bar(0);
    tilemap_fill(0, 0, TILEMAP_COLUMNS, TILEMAP_ROWS, 1);
    scroll_set_status_bar(rows);
    vram_flush();
}

static u8 time_work(u8 gear)
{
    ngpc_cpu_speed(gear);
    ngpc_gfx_put_tile(GFX_SCR1, 0, 0, gear, 0);
    ngpc_sprite_set(63, gear, 0, 0, 0, SPR_FRONT);
    ngpc_vsync();
    ngpc_debug_begin();
    ngpc_memset(buffer, 0, 1000);
    ngpc_debug_end();
    ngpc_cpu_speed(0);
    return ngpc_debug_get_lines();
}

/* Draws a new scene for ten frames, with or without rests. Returns whether it is on show. */
static u8 redraw(u8 rests)
{
    ngpc_gfx_clear(GFX_SCR1);
    for (const u8 start = g_vb_counter; (u8)(g_vb_counter - start) < 10;) {
        ngpc_gfx_put_tile(GFX_SCR1, 0, 0, g_vb_counter, 0);
        if (rests)
            __asm("halt");
    }
    return display_is_on();
}

/* Returns how many of the aids' arguments were evaluated. */
static u8 use_aids(void)
{
    static u8 evaluated;

    NGPC_ASSERT(++evaluated);
    NGPC_LOG_HEX("N", ++evaluated);
    ngpc_debug_print_pct(GFX_SCR1, 0, ++evaluated, 0);
    return evaluated;
}

static u16 serve_video(u8 request)
{
    switch (request) {
    case PUT_TILE:
        ngpc_gfx_put_tile_ex(BYTE(0), BYTE(1), BYTE(2), WORD(3), BYTE(4), BYTE(5), BYTE(6));
        break;
    case SET_PALETTE: ngpc_gfx_set_palette(BYTE(0), BYTE(1), 0, 0, WORD(2), 0); break;
    case FADE_LEVEL: fade_to((s8)BYTE(0), 0); break;
    case SET_SPRITE: ngpc_sprite_set(BYTE(0), BYTE(1), BYTE(2), WORD(3), BYTE(4), BYTE(5)); break;
    case CHANGE_SPRITE:
        ngpc_sprite_set_tile(BYTE(0), WORD(1));
        ngpc_sprite_set_flags(BYTE(0), BYTE(2));
        break;
    default: show_bar(BYTE(0)); break;
    }
    return 0;
}

static u16 serve(u8 request)
{
    switch (request) {
    case INIT: ngpc_init(); return ngpc_is_color();
    case VSYNC: ngpc_vsync(); return ngpc_in_vblank();
    case HALT_FRAMES:
        for (u8 left = BYTE(0); left; --left)
            __asm("halt");
        return 0;
    case REDRAW: return redraw(BYTE(0));
    case COMMAND_COPY: return ngpc_vramq_copy(ADDRESS(0), buffer, WORD(1));
    case COMMAND_FILL: return ngpc_vramq_fill(ADDRESS(0), WORD(2), WORD(1));
    case COMMANDS_FLUSH: ngpc_vramq_flush(); return 0;
    case COMMANDS_PENDING: return ngpc_vramq_pending();
    case COMMANDS_DROPPED: return ngpc_vramq_dropped();
    case COMMANDS_FLOOD:
        for (u8 i = 0; i != BYTE(0); ++i)
            ngpc_vramq_fill(HW_SCR1_MAP + i, i, 1);
        return ngpc_vramq_pending();
    case PAD_UPDATE: ngpc_input_update(); return input_current();
    case PAD_REPEAT: ngpc_input_set_repeat(BYTE(0), BYTE(1)); return 0;
    case RANDOM: return ngpc_random(WORD(0));
    case QUICK_RANDOM: return ngpc_qrandom();
    case PRODUCT: return ngpc_mul32(SIGNED(0) * 256L, SIGNED(1)) >> 16;
    case TIME_WORK: return time_work(BYTE(0));
    case USE_AIDS: return use_aids();
    default: return serve_video(request);
    }
}
