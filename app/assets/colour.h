/* Colours, as 0xAARRGGBB and as the consoles number them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_PALETTES = 16,
    MAX_PALETTE_COLOURS = 16,
    SHADES = 4,
};

/* How a console numbers its colours. */
typedef struct ColourSpace {
    uint8_t bytes;  /* of a stored colour */
    uint32_t count; /* numbers run from 0 to one less */
    uint32_t (*to_argb)(uint32_t number);
    /* For a fixed master palette, whether an entry is one to choose; otherwise NULL. */
    bool (*is_usable)(uint32_t number);
    uint32_t (*from_argb)(uint32_t argb); /* where there is no master palette */
} ColourSpace;

extern const ColourSpace colours_rgb15, colours_rgb12, colours_bgr12, colours_nes;

/* The number of the console's colour that looks most like this one. */
uint32_t colour_nearest(const ColourSpace *space, uint32_t argb);
/* The same for a palette, whose different colours are kept different. */
void colours_nearest(const ColourSpace *space, const uint32_t *argb, uint32_t count,
                     uint32_t *numbers);
/* From 0 for black to 255000 for white. */
uint32_t colour_brightness(uint32_t argb);
/* Shade 0 is white. */
uint32_t colour_of_shade(uint32_t shade);
uint32_t colour_shade(uint32_t argb);
/* Reads "#rrggbb". */
bool colour_parse(const char *text, uint32_t *argb);
