/* Timing a frame's work by the line that is being drawn, where one byte tells it. */
#include <cartwright/budget.h>

#include "traits.h"

#if defined(VIDEO_LINE) && !defined(CW_RELEASE)

#include <cartwright/display.h>

#include "video.h"

static u8 frame_now, line_now;
static u8 frame_at_begin, line_at_begin;
static u16 lines;

/* Lines count from the start of VBlank, where the frame count steps. */
static void read_clock(void)
{
    do {
        frame_now = video_vblank_count;
        line_now = VIDEO_LINE;
    } while (frame_now != video_vblank_count);
    line_now += line_now < SCREEN_HEIGHT ? LINES_IN_FRAME - SCREEN_HEIGHT : -SCREEN_HEIGHT;
}

void budget_begin(void)
{
    read_clock();
    frame_at_begin = frame_now;
    line_at_begin = line_now;
}

void budget_end(void)
{
    u8 frames;

    read_clock();
    frames = frame_now - frame_at_begin;
    if (!frames && line_now < line_at_begin)
        frames = 1; /* with the interrupt masked */
    lines = (u16)frames * LINES_IN_FRAME + line_now - line_at_begin;
}

u16 budget_get_lines(void)
{
    return lines;
}

#endif
