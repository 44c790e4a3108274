/* Starting the NES, and switching its display. */
#include <cartwright/display.h>
#include <cartwright/runtime.h>

#include "nes_video.h"

/* Half scanlines from the end of the sprite transfer to the next VBlank are about 510 on NTSC
 * consoles, 570 on PAL ones and 610 on the Dendy. */
#define HALF_LINES_ABOVE_NTSC 540
#define HALF_LINES_ABOVE_PAL 588

u8 system_region;
volatile u8 video_is_on;
u8 video_mask;
u8 video_makes_tiles_odd;
u8 video_count_idle;
u16 video_idle_half_lines;
u8 video_idle_until;

static void find_region(void)
{
    video_wait_vblank(VIDEO_SPRITES);
    video_count_idle = 1;
    video_wait_vblank(VIDEO_SPRITES);
    if (video_idle_half_lines >= HALF_LINES_ABOVE_PAL)
        system_region = REGION_DENDY;
    else if (video_idle_half_lines >= HALF_LINES_ABOVE_NTSC)
        system_region = REGION_PAL;
}

void system_start(void)
{
    PPUMASK = 0;
    nes_scroll_ctrl_base = PPUCTRL_NMI;
    video_mask = PPUMASK_BACKGROUND | PPUMASK_SPRITES;
    video_sprite_page = (u16)nes_oam_shadow >> 8;
    kq_sprite_height = 8;
    sprite_hide_slots(0, SPRITE_MAX);
    palette_reset();

#ifndef CW_CHR_ROM
    vram_clear_pages(VRAM_TILES >> 8, 16);
#endif
    vram_clear_pages(VRAM_TILEMAP >> 8, 16);
    find_region();
    video_send_now(VIDEO_FRAME);
}

u8 system_has_colour(void)
{
    return 1;
}

u8 system_is_pal(void)
{
    return system_region != REGION_NTSC;
}

void video_switch_on(void)
{
    vram_flush();
}

void display_off(void)
{
    if (video_is_on)
        video_wait_vblank(VIDEO_OFF);
    vram_flush();
}

void nes_ppu_seek(u16 ppu_addr)
{
    display_off();
    PPUCTRL = nes_scroll_ctrl_base;
    PPUADDR = ppu_addr >> 8;
    PPUADDR = (u8)ppu_addr;
}

void vram_read(u16 address, void *destination, u16 length)
{
    u8 *to = destination;

    if (!length)
        return;
    nes_ppu_seek(address);
    if (address < 0x3F00)
        *to = PPUDATA; /* all but the palettes arrive one read late */
    for (; length; --length)
        *to++ = PPUDATA;
}
