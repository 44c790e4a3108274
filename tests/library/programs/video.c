#include "serve.h"
#include "video_requests.h"

u8 buffer[240];

static u8 hook_runs;
static u16 hook_product;

static void busy_hook(void)
{
    u8 digits[4];

    digits[hook_runs & 3] = ++hook_runs;
    hook_product = hook_product * 31 / 7 + digits[(hook_runs - 1) & 3];
}

/* Arithmetic that leans on the compiler's temporaries, while a hook does the same. */
static u16 sum_under_hook(u16 turns)
{
    u16 sum = 0;

    system_set_interrupt_hook(SYSTEM_HOOK_GAME, busy_hook);
    system_wait_vblank();
    for (; turns; --turns)
        sum = sum * 3 + (u16)(turns * turns) / 5;
    system_set_interrupt_hook(SYSTEM_HOOK_GAME, 0);
    return sum;
}

static u16 wait_masked(void)
{
    system_disable_interrupts();
    text_print(0, 0, "DI");
    system_wait_frames(2);
    system_enable_interrupts();
#ifdef CW_GB
    IE = 0;
#endif
    text_print(2, 0, "IE");
    system_wait_frames(2);
#ifdef CW_GB
    IE = IE_VBLANK;
#endif
    return system_get_frame();
}

static u8 callback_runs;

static void count_callback(void)
{
    ++callback_runs;
}

static u16 wait_with_callback(u8 frames)
{
    system_set_vblank_callback(count_callback);
    system_wait_frames(frames);
    system_init();
    system_wait_vblank();
    return callback_runs;
}

#ifdef CW_GB
static void set_cgb_colours(u8 for_sprites, u8 palette, u8 index, u8 count)
{
    const u16 *colours = (const u16 *)buffer;

    for (volatile u16 turns = WORD(4); turns; --turns) { /* to start anywhere in the picture */
    }
    if (count == 1 && for_sprites)
        cgb_obj_color(palette, index, *colours);
    else if (count == 1)
        cgb_bg_color(palette, index, *colours);
    else if (for_sprites)
        cgb_obj_colors(palette, index, colours, count);
    else
        cgb_bg_colors(palette, index, colours, count);
}
#endif

static u16 serve_memory(u8 request)
{
    switch (request) {
    case FLUSH: vram_flush(); break;
    case WRITE: vram_write(WORD(0), buffer, WORD(1)); break;
    case FILL: vram_fill(WORD(0), BYTE(2), WORD(1)); break;
    case QUEUE_COPY: return vram_queue_memcpy(WORD(0), buffer, WORD(1));
    case QUEUE_FILL: return vram_queue_memset(WORD(0), BYTE(2), WORD(1));
    case QUEUE_TILE: return vram_queue_bg_tile(BYTE(0), BYTE(1), BYTE(4));
    case QUEUE_RECTANGLE: return vram_queue_bg_rect(BYTE(0), BYTE(1), BYTE(2), BYTE(3), BYTE(4));
    case QUEUE_BLOCK:
        return vram_queue_bg_block(VRAM_TILEMAP, BYTE(0), BYTE(1), BYTE(2), BYTE(3), buffer);
    case QUEUE_USED: return vram_get_queue_used();
    case QUEUE_DROPPED: return vram_get_dropped();
    case QUEUE_FREE: return vram_get_queue_free();
    case QUEUE_OVERFLOWED: return vram_get_overflowed();
    case QUEUE_INIT: vram_init(); return vram_get_queue_capacity();
    case MAP_FILL: tilemap_fill(BYTE(0), BYTE(1), BYTE(2), BYTE(3), BYTE(4)); break;
    case MAP_DRAW: tilemap_draw(BYTE(0), BYTE(1), BYTE(2), BYTE(3), buffer); break;
    case MAP_PALETTE: tilemap_set_palette(BYTE(0), BYTE(1), BYTE(2), BYTE(3), BYTE(4)); break;
#ifdef CW_NES
    case ATTRIBUTE_FILL:
        nes_attr_shadow_fill_rect(BYTE(0), BYTE(1), BYTE(2), BYTE(3), BYTE(4));
        break;
    case ATTRIBUTE_QUEUE: return nes_attr_queue_rect(0x2000, BYTE(0), BYTE(1), BYTE(2), BYTE(3));
    case ATTRIBUTE_CLEAR: nes_attr_shadow_clear(BYTE(0)); break;
    case ATTRIBUTE_QUEUE_ALL: return nes_attr_queue_all(WORD(0));
    case ATTRIBUTE_APPLY: nes_attr_apply_now(WORD(0)); break;
    case STREAM_ATTRIBUTES: nes_scene_stream_begin_attr(WORD(0), buffer); break;
    case STREAM_PALETTE: nes_scene_stream_begin_palette(buffer); break;
    case STREAM_BEGIN: nes_scene_stream_begin(WORD(0), buffer, WORD(1), BYTE(2)); break;
    case STREAM_STEP: return nes_scene_stream_step();
#endif
    default: break;
    }
    return 1;
}

static u16 serve(u8 request)
{
    const MetaSpritePart *parts = (const MetaSpritePart *)buffer;

    switch (request) {
    case END_FRAME: system_wait_vblank(); break;
    case DISPLAY_OFF: display_off(); break;
    case SET_COLOURS: palette_set_all((const Colour *)buffer); break;
    case FADE: fade_to((s8)BYTE(0), BYTE(1)); break;
    case PRINT: text_printf(0, 0, (const char *)buffer, WORD(0), WORD(1)); break;
    case LIST_BEGIN: sprite_begin(); break;
    case LIST_ROTATE: sprite_rotate(); break;
    case LIST_SPRITE: sprite_draw(SIGNED(0), SIGNED(1), BYTE(2), BYTE(3)); break;
    case LIST_PARTS: sprite_draw_parts(SIGNED(0), SIGNED(1), parts, BYTE(2), BYTE(3)); break;
    case LIST_END: sprite_end(); break;
    case LINES_CLEAR: sprite_lines_clear(); break;
    case LINES_CLAIM: return sprite_lines_claim(BYTE(0));
    case LINES_CLAIM_PICTURE: return sprite_lines_claim_picture(BYTE(0), BYTE(1), BYTE(2));
    case SLOT_HEIGHT: sprite_set_height(BYTE(0)); break;
    case SLOT_TAKE: return sprite_alloc();
    case SLOT_GIVE_BACK: sprite_free(BYTE(0)); return sprite_count_used();
    case SLOT_PARTS: return metasprite_draw(BYTE(0), BYTE(1), BYTE(2), parts, BYTE(3));
    case SLOT_ENDED_LIST: return nes_metasprite_draw(BYTE(0), BYTE(1), BYTE(2), buffer);
    case SLOT_MOST_ON_A_LINE: return sprite_max_scanline_count();
    case SUM_UNDER_HOOK: return sum_under_hook(WORD(0));
    case WAIT_MASKED: return wait_masked();
    case WAIT_WITH_CALLBACK: return wait_with_callback(BYTE(0));
#ifdef CW_GB
    case CGB_COLOURS: set_cgb_colours(BYTE(0), BYTE(1), BYTE(2), BYTE(3)); break;
#endif
    case IS_PAL: return system_is_pal();
    default: return serve_memory(request);
    }
    return 0;
}
