/* Counts the sprites in each band of four lines. */
#include <cartwright/sprite.h>
#include <cartwright/sprite_lines.h>

#include "fast.h"
#include "traits.h"

#ifndef SPRITE_LINES_IN_ASSEMBLY

#define BAND_OF(line) ((u8)(line) >> 2)
#define STARTS_BAND(line) (!((line)&3))

/* A sprite on line 255 reaches two bands further. */
#define BANDS (BAND_OF(255) + 3)

static u8 booked[BANDS];

void sprite_lines_clear(void)
{
    for (u8 band = 0; band != BANDS; ++band)
        booked[band] = 0;
}

u8 sprite_lines_claim(u8 y)
{
    FAST u8 *band;

    band = booked + BAND_OF(y);
    if (band[0] == SPRITES_PER_LINE || band[1] == SPRITES_PER_LINE)
        return 0;
    if (!STARTS_BAND(y)) {
        if (band[2] == SPRITES_PER_LINE)
            return 0;
        ++band[2];
    }
    ++band[1];
    ++band[0];
    return 1;
}

u8 sprite_lines_claim_picture(u8 y, u8 height, u8 across)
{
    FAST u8 first, end, band, most, width;

    width = across;
    if (width > SPRITES_PER_LINE)
        return 0;
    if (!height)
        return 1;
    most = SPRITES_PER_LINE - width;
    first = BAND_OF(y);
    end = height - 1;
    end += y;
    end = end < y ? BANDS : BAND_OF(end) + 1;
    for (band = first; band != end; ++band) {
        if (most < booked[band])
            return 0;
    }
    for (band = first; band != end; ++band)
        booked[band] += width;
    return 1;
}

#endif
