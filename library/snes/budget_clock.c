/* The SNES times a frame's work by the line that it is drawing. */
#include <cartwright/budget.h>

#ifndef CW_RELEASE

#include "snes_video.h"

#define FIRST_BLANK_LINE 225

static u8 frame_now, frame_at_begin;
static s16 line_at_begin, lines;

/* Lines count from the start of VBlank, where the frame count steps. */
static s16 read_clock(void)
{
    static volatile u8 latch; /* cc65 drops a read that goes nowhere */
    s16 line;

    do {
        frame_now = video_vblank_count;
        latch = STAT78;
        latch = SLHV;
        line = OPVCT;
        if (OPVCT & 1)
            line += 256;
        line -= FIRST_BLANK_LINE;
    } while (frame_now != video_vblank_count);
    return line < 0 ? line + LINES_IN_FRAME : line;
}

void budget_begin(void)
{
    line_at_begin = read_clock();
    frame_at_begin = frame_now;
}

void budget_end(void)
{
    lines = read_clock() - line_at_begin;
    lines += (u8)(frame_now - frame_at_begin) * LINES_IN_FRAME;
}

u16 budget_get_lines(void)
{
    return lines;
}

#endif
