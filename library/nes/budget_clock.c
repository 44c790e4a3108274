/* The NES has no clock to read, so it times a frame's work by how long the wait after it lasts. */
#include <cartwright/budget.h>

#ifndef CW_RELEASE

#include "nes_video.h"

static u8 frame_at_begin;
static u8 is_measuring;
static u16 lines;

u16 budget_get_lines(void)
{
    u16 idle, all;

    if (is_measuring && !video_count_idle) {
        is_measuring = 0;
        idle = video_idle_half_lines >> 1;
        if (system_region == REGION_PAL)
            idle += idle >> 4; /* its lines are a sixteenth fewer cycles long */
        all = (u8)(video_idle_until - frame_at_begin) * LINES_IN_FRAME;
        lines = all > idle ? all - idle : 0;
    }
    return lines;
}

void budget_begin(void)
{
    budget_get_lines();
    frame_at_begin = nes_nmi_counter;
}

void budget_end(void)
{
    is_measuring = video_count_idle = 1;
}

#endif
