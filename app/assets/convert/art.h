/* What the converters of pictures, tiles, sprites and maps share. The library's asset_art.h
 * describes the bytes. */
#pragma once

#include "app/assets/art/tiling.h"
#include "app/assets/conversion.h"

/* The library's ASSET_TYPE_ numbers. */
enum {
    TYPE_NUMBER_RAW = 0,
    TYPE_NUMBER_TILES = 1,
    TYPE_NUMBER_MAP = 2,
    TYPE_NUMBER_PICTURE = 4,
    TYPE_NUMBER_SPRITE = 5,
    TYPE_NUMBER_PALETTE = 6,
    TYPE_NUMBER_FONT = 7,
};

/* How the library shares out tiles: 0 is blank, then comes the font, and the status bar has the
 * last two. */
enum {
    FIRST_TILE_AFTER_FONT = 127,
    TILES_AFTER_FONT = 127,
};

extern const AssetSwitch keep_indices_switch, plain_shades_switch, transparent_switch,
    backdrop_switch, palettes_switch, replace_font_switch;

/* Reads a picture, and makes the colour of the `transparent` switch so. */
Pixmap *art_read(Conversion *conversion, const char *path, GError **error);
/* Adds the asset's switches to `rules`, which may then point to `given`. */
bool art_read_rules(Conversion *conversion, const Pixmap *pixmap, ColourRules *rules,
                    Palettes *given, GError **error);
/* Tiles by `rules` and by the asset's switches. NULL, with a GError or faults, on failure. */
Tiling *art_tile(Conversion *conversion, const Pixmap *pixmap, TileRules rules, GError **error);
/* Notes the palettes in the conversion, as the console shows them. */
void art_note_palettes(Conversion *conversion, const Palettes *palettes);

bool art_check_picture_size(const Conversion *conversion, const Pixmap *pixmap, GError **error);
/* Where a background's tiles go. It warns if that is over the font and the asset does not say so.
 */
uint32_t art_first_tile(Conversion *conversion, const Tiling *tiling);
/* Puts the head, palettes and tiles. What is put next is the body. */
void art_put(Conversion *conversion, const Tiling *tiling, uint32_t first_tile);
/* Puts bytes that the library reads `unit` at a time, compressed if the asset is. */
void art_put_stream(Conversion *conversion, const GByteArray *bytes, uint32_t unit);
/* Defines ASSET_NAME_WIDTH and ASSET_NAME_HEIGHT, in pixels. */
void art_define_size(Conversion *conversion, uint32_t width, uint32_t height);
