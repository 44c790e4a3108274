/* The NES's scroll position. */
#include <cartwright/display.h>
#include <cartwright/sprite.h>

#include "nes_video.h"

ScrollPosition scroll_next;
ScrollPosition scroll_shown;
u8 scroll_hides_seam;
u8 scroll_shares_patterns;
u8 scroll_ring_top;
u8 scroll_ring_lines = SCREEN_HEIGHT;

SystemCallback scroll_ctrl_changed;

u8 nes_scroll_ctrl_base;
u16 nes_scroll_camera_x;
u16 nes_scroll_camera_y;

/* ---- Scrolling that does not wait for the end of the frame ---- */

void Scroll_BgAdd(s8 dx, s8 dy)
{
    scroll_set_now((scroll_shown.name_table << 8 | scroll_shown.x) + dx,
                   scroll_shown.y + (scroll_shown.name_table & 2 ? scroll_ring_lines : 0) + dy);
}

u8 Scroll_GetBgX(void)
{
    return scroll_shown.x;
}

u8 Scroll_GetBgY(void)
{
    return scroll_shown.y;
}

/* ---- The NES's own calls ---- */

void nes_scroll_set_base_ctrl(u8 ctrl)
{
    ctrl &= PPUCTRL_SPRITES_1000 | PPUCTRL_BACKGROUND_1000 | PPUCTRL_TALL_SPRITES;
    nes_scroll_ctrl_base = ctrl | PPUCTRL_NMI;
    kq_sprite_height = ctrl & PPUCTRL_TALL_SPRITES ? 16 : 8;
    if (scroll_ctrl_changed)
        scroll_ctrl_changed();
}

void nes_scroll_set(u16 camera_x, u16 camera_y)
{
    nes_scroll_camera_x = camera_x;
    nes_scroll_camera_y = camera_y;
}

void nes_camera_follow_center(u16 target_x, u16 target_y, u8 center_x, u8 center_y)
{
    nes_scroll_camera_x = target_x > center_x ? target_x - center_x : 0;
    nes_scroll_camera_y = target_y > center_y ? target_y - center_y : 0;
}

void nes_scroll_apply(void)
{
    scroll_set_now(nes_scroll_camera_x, nes_scroll_camera_y);
}
