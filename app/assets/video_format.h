/* What a console's picture hardware can show. Conversions and editors know consoles only by this.
 */
#pragma once

#include <stdbool.h>

#include "app/assets/colour.h"
#include "app/project/project.h"
#include "app/toolchain/target.h"
#include "emulation/tile.h"

typedef struct VideoFormat {
    TileFormat tile_format;
    const ColourSpace *colours;
    uint8_t background_palettes, sprite_palettes;
    uint8_t attribute_side; /* in pixels, of the background squares that have one palette */
    uint8_t columns, rows;  /* of the tile map */
    uint16_t tiles;         /* that a background can tell apart */
    uint8_t sprites;
    bool has_surfaces;     /* games draw pixels, and the columns and rows only measure the screen */
    bool shares_backdrop;  /* all background palettes show the same colour 0 */
    bool flips_background; /* as it does sprites */
    bool has_shades;       /* some model shows four shades in place of colours */
    bool has_colours;      /* some model shows colours */
    /* The bits of a cell's or a sprite's attributes. */
    uint8_t x_flip, y_flip, odd_sprite_palette;
    uint8_t sprite_palette_shift;
} VideoFormat;

extern const VideoFormat video_game_boy, video_nes, video_snes, video_ngpc, video_appletini;

/* The target's own, narrowed to the models that a project is for. */
VideoFormat video_format_for(const Target *target, ProjectColour models);
/* The colours in a palette. */
uint32_t video_format_palette_size(const VideoFormat *format);
/* What a colour becomes on the screen. */
uint32_t video_format_shown(const VideoFormat *format, uint32_t argb);
