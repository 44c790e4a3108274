/* ngpc_sys.h and ngpc_timing.h */
#include <string.h>

#include "ngpc_calls.h"

#define IN_VBLANK 0x40
#define SLOWEST_GEAR 4

/* The VBlanks that may pass unasked. A scene that is loading is given longer. */
#define PATIENCE_ON 1
#define PATIENCE_OFF 3

/* A game that calls ngpc_vsync() gets whole frames. One that lets VBlank after VBlank pass is
 * waiting in its own way, so its drawing is sent unasked. */
static void each_vblank(void)
{
    if (video_requests) {
        video_unasked = 0;
    } else if (video_unasked < (video_is_on ? PATIENCE_ON : PATIENCE_OFF)) {
        ++video_unasked;
    } else {
        if (HW_USR_SHUTDOWN)
            bios_shut_down();
        video_requests = VIDEO_ALL;
    }
}

void ngpc_init(void)
{
    system_init();
    ngpc_gfx_clear(GFX_SCR2);
    gfx_reset_palettes();
    video_each_vblank = each_vblank;
}

u8 ngpc_flush(void)
{
    if (!VIDEO_HAS_LINES(0))
        return 0;
    if (video_before_frame)
        video_before_frame();
    if (video_before_wait)
        video_before_wait();
    return video_serve(VIDEO_ALL);
}

void ngpc_shutdown(void)
{
    bios_shut_down();
}

void ngpc_load_sysfont(void)
{
    text_load_font(3, 0);
}

void ngpc_memcpy(void *dst, const void *src, u16 n)
{
    copy_each_byte(dst, src, n);
}

void ngpc_memset(void *dst, u8 val, u16 n)
{
    memset(dst, val, n);
}

u8 ngpc_in_vblank(void)
{
    return (HW_STATUS & IN_VBLANK) != 0;
}

void ngpc_cpu_speed(u8 div)
{
    system_gear = div < SLOWEST_GEAR ? div : SLOWEST_GEAR;
    bios_set_clock_gear(system_gear);
}
