#include "app/assets/video_format.h"

const VideoFormat video_game_boy = {
    .tile_format = TILE_2BPP_ROWS,
    .colours = &colours_rgb15,
    .background_palettes = 8,
    .sprite_palettes = 8,
    .attribute_side = 8,
    .columns = 32,
    .rows = 32,
    .tiles = 256,
    .sprites = 40,
    .flips_background = true,
    .has_shades = true,
    .has_colours = true,
    .x_flip = 0x20,
    .y_flip = 0x40,
    .odd_sprite_palette = 0x10,
};

const VideoFormat video_nes = {
    .tile_format = TILE_2BPP_PLANES,
    .colours = &colours_nes,
    .background_palettes = 4,
    .sprite_palettes = 4,
    .attribute_side = 16,
    .columns = 64,
    .rows = 30,
    .tiles = 256,
    .sprites = 64,
    .shares_backdrop = true,
    .has_colours = true,
    .x_flip = 0x40,
    .y_flip = 0x80,
};

const VideoFormat video_snes = {
    .tile_format = TILE_4BPP_ROWS,
    .colours = &colours_rgb15,
    .background_palettes = 8,
    .sprite_palettes = 8,
    .attribute_side = 8,
    .columns = 64,
    .rows = 32,
    .tiles = 256,
    .sprites = 128,
    .shares_backdrop = true,
    .flips_background = true,
    .has_colours = true,
    .x_flip = 0x40,
    .y_flip = 0x80,
    .sprite_palette_shift = 1,
};

const VideoFormat video_appletini = {
    .tile_format = TILE_4BPP_PACKED,
    .colours = &colours_rgb12,
    .background_palettes = 1,
    .sprite_palettes = 1,
    .attribute_side = 8,
    .columns = 40,
    .rows = 25,
    .has_surfaces = true,
    .tiles = 256,
    .has_colours = true,
};

/* As much of it as the portable library uses. */
const VideoFormat video_ngpc = {
    .tile_format = TILE_2BPP_PACKED,
    .colours = &colours_bgr12,
    .background_palettes = 8,
    .sprite_palettes = 8,
    .attribute_side = 8,
    .columns = 32,
    .rows = 32,
    .tiles = 256,
    .sprites = 64,
    .shares_backdrop = true,
    .flips_background = true,
    .has_colours = true,
    .x_flip = 0x80,
    .y_flip = 0x40,
    .odd_sprite_palette = 0x20,
};

VideoFormat video_format_for(const Target *target, ProjectColour models)
{
    VideoFormat format = *target->video;
    if (!format.has_shades)
        return format;
    /* A model with shades has no attributes for its cells. */
    format.has_shades = models != PROJECT_COLOUR_ONLY;
    format.has_colours = models != PROJECT_COLOUR_MONO;
    format.flips_background &= !format.has_shades;
    return format;
}

uint32_t video_format_palette_size(const VideoFormat *format)
{
    return 1U << tile_bits(format->tile_format);
}

uint32_t video_format_shown(const VideoFormat *format, uint32_t argb)
{
    if (!format->has_colours)
        return colour_of_shade(colour_shade(argb));
    return format->colours->to_argb(colour_nearest(format->colours, argb));
}
