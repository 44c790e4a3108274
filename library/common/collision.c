/* A size is one byte, so most misses show in the high byte of a distance. */
#include <cartwright/collision.h>

#include "overlap.h"
#include "scratch.h"

u8 nes_box16_contains_point(const struct NesBox16 *box, u16 px, u16 py)
{
    FAST const struct NesBox16 *area;
    FAST u16 across, down;
    FAST u8 size;

    area = box;
    across = px;
    across -= area->x;
    if (across >= 256)
        return 0;
    down = py;
    down -= area->y;
    if (down >= 256)
        return 0;
    if (AT_LEAST((u8)across, area->w, size))
        return 0;
    if (AT_LEAST((u8)down, area->h, size))
        return 0;
    return 1;
}

u8 nes_box16_intersects(const struct NesBox16 *a, const struct NesBox16 *b)
{
    FAST u16 gap;
    FAST u8 low, high, size;

    RETURN_IF_APART(x, w)
    RETURN_IF_APART(y, h)
    return 1;
}
