/* The shared camera, in whole pixels. */
#include <cartwright/camera.h>
#include <cartwright/scroll.h>

#include "video.h"

s16 kq_camera_x;
s16 kq_camera_y;

static u8 is_bounded;
static u16 max_x, max_y;

/* As unsigned numbers negative positions are beyond any bound, so one test passes the usual case.
 */
void camera_set(s16 x, s16 y)
{
    if (is_bounded) {
        if ((u16)x > max_x)
            x = x < 0 ? 0 : max_x;
        if ((u16)y > max_y)
            y = y < 0 ? 0 : max_y;
    }
    kq_camera_x = x;
    kq_camera_y = y;
}

void camera_follow_xy(s16 x, s16 y, u8 screen_cx, u8 screen_cy)
{
    camera_set(x - screen_cx, y - screen_cy);
}

void camera_clamp(u16 world_w_px, u16 world_h_px, u16 screen_w_px, u16 screen_h_px)
{
    max_x = world_w_px > screen_w_px ? world_w_px - screen_w_px : 0;
    max_y = world_h_px > screen_h_px ? world_h_px - screen_h_px : 0;
    max_x = (s16)max_x < 0 ? 0x7FFF : max_x;
    max_y = (s16)max_y < 0 ? 0x7FFF : max_y;
    is_bounded = 1;
    camera_set(kq_camera_x, kq_camera_y);
}

void camera_apply(void)
{
    scroll_set_now(kq_camera_x, kq_camera_y);
}

/* The brackets keep the header's macros of the same names from expanding. */

s16(camera_world_to_screen_x)(s16 world_x)
{
    return camera_world_to_screen_x(world_x);
}

s16(camera_world_to_screen_y)(s16 world_y)
{
    return camera_world_to_screen_y(world_y);
}
