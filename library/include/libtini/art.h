/* The pictures, tiles, maps, sprites and fonts of the project's asset table, as the types of
 * graphics.h. "assets.h" has their ids. They are loaded one after another into one resource, and
 * share out the screen's sixteen colours.
 *
 * Each call that loads gives TI_E_STATE before ti_art_begin(), TI_E_ARGUMENT if there is no such
 * asset of its type or the result cannot be written, TI_E_NOMEM if the resource is full, and
 * TI_E_IO if the disk cannot be read. TI_E_FULL means that the art has been loaded, but that the
 * palette was full and some of it has the nearest colours. */
#ifndef LIBTINI_ART_H
#define LIBTINI_ART_H

#include <libtini/graphics.h>

/* Allocates the resource, and gives what ti_res_alloc() does; or TI_E_STATE if it has one. */
ti_error ti_art_begin(uint32_t size);
/* The bytes that are loaded. */
uint32_t ti_art_mark(void);
/* Frees what was loaded after that mark. A mark of 0 frees the colours too. */
void ti_art_release(uint32_t mark);

/* ---- Colours ---- */

/* What the loaded art needs. Give it to ti_gfx_begin() or ti_gfx_palette(). */
extern uint16_t ti_art_colours[TI_GFX_COLOURS];

/* Sets all of them from a palette asset. Art that names a palette keeps its indices. */
ti_error ti_art_palette(uint8_t id);
/* The index of a 0x0RGB colour, which is added if there is room; or else of the nearest. */
uint8_t ti_art_colour(uint16_t rgb);

/* ---- Pictures, tiles and fonts ---- */

/* Loads a surface. What is transparent has colour 0. */
ti_error ti_art_picture(uint8_t id, ti_surface *picture);
/* Loads an atlas of every tile, in order. */
ti_error ti_art_tiles(uint8_t id, ti_tileset *tiles);
/* Loads the glyphs, for ti_gfx_text_font(). */
ti_error ti_art_font(uint8_t id, ti_bitmap_font *font);

/* ---- Maps ---- */

#define TI_MAP_SOLID 0x01

typedef struct ti_level {
    ti_tileset tiles;
    ti_tilemap map;
    uint8_t object_count;
    uint32_t flags; /* where each tile's are, and then the objects */
} ti_level;

typedef struct ti_object {
    uint16_t kind, name; /* OBJECT_ constants, or 0 */
    ti_rect place;
    int16_t value;
} ti_object;

/* Loads a map with its tiles, flags and objects. */
ti_error ti_art_map(uint8_t id, ti_level *level);
/* The flags of the tile under a pixel. Outside the map is TI_MAP_SOLID. */
uint8_t ti_art_flags_at(const ti_level *level, int16_t x, int16_t y);
/* TI_E_RANGE past the last. */
ti_error ti_art_object(const ti_level *level, uint8_t index, ti_object *object);

/* ---- Sprites ---- */

typedef struct ti_sheet {
    ti_sprite first;
    uint8_t frame_count;
    uint8_t has_mirrors; /* the asset has mirror=true */
    uint32_t end;
} ti_sheet;

typedef struct ti_frame {
    ti_sprite sprite;
    int16_t origin_x, origin_y; /* draw it this far to the left of its place, and above */
    ti_rect box;                /* for hits, from the origin */
} ti_frame;

/* Loads every frame of a sprite, and its animations. */
ti_error ti_art_sprite(uint8_t id, ti_sheet *sheet);
/* TI_E_RANGE if the sheet has no such frame, or no mirrored ones. */
ti_error ti_art_frame(const ti_sheet *sheet, uint8_t number, uint8_t mirrored, ti_frame *frame);
/* Draws that frame with its origin at x, y. */
ti_error ti_art_draw(ti_surface *destination, int16_t x, int16_t y, const ti_sheet *sheet,
                     uint8_t number, uint8_t mirrored);
/* The frame that one of its ANIM_ animations shows so many sixtieths of a second from its start. */
uint8_t ti_art_animate(const ti_sheet *sheet, uint16_t animation, uint16_t elapsed);

#endif
