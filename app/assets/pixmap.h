/* A picture to edit or convert: a PNG of any kind, or raw tiles (.chr, .2bpp).
 *
 * Every model here has the same two calls. parse() takes a file's bytes and its path, which gives
 * the format and goes into errors. serialise() returns bytes for text_file_write(), a draft or an
 * undo step: the very bytes that were parsed, for as long as the model says what they say. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

#include "emulation/tile.h"

enum {
    PIXMAP_MAX_SIDE = 8192,
    PIXMAP_MAX_INDICES = 256,
    ASSET_MAX_FILE_SIZE = 256 << 20,
};

typedef struct Pixmap {
    uint32_t width, height;
    uint32_t *pixels; /* 0xAARRGGBB, not premultiplied, row by row; change them freely */

    /* An indexed file's own numbers and colours, as they were read. serialise() keeps the file
     * indexed, keeps the numbers of untouched pixels, and adds new colours at the end. */
    uint8_t *indices; /* NULL for other files */
    uint32_t palette[PIXMAP_MAX_INDICES], palette_size;

    char *path;
    GBytes *original;
} Pixmap;

/* Filled with one colour; it is saved as a PNG. */
Pixmap *pixmap_new(uint32_t width, uint32_t height, uint32_t argb);
Pixmap *pixmap_parse(GBytes *bytes, const char *path, GError **error);
Pixmap *pixmap_load(const char *path, GError **error);
/* Raw tiles hold four greys, so there other colours become the nearest of those. */
GBytes *pixmap_serialise(const Pixmap *pixmap, GError **error);
/* Atomic. */
bool pixmap_save(const Pixmap *pixmap, const char *path, GError **error);
void pixmap_free(Pixmap *pixmap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pixmap, pixmap_free)

/* Keeps the top left corner, and fills what is new. */
void pixmap_resize(Pixmap *pixmap, uint32_t width, uint32_t height, uint32_t argb);

/* Makes every pixel of one colour transparent. */
void pixmap_clear_colour(Pixmap *pixmap, uint32_t argb);
/* Whether a file of this name holds raw tiles, and of which format. */
bool pixmap_is_raw(const char *path, TileFormat *format);

static inline size_t pixmap_pixel_count(const Pixmap *pixmap)
{
    return (size_t)pixmap->width * pixmap->height;
}

/* A console has no half-transparent pixels. */
static inline bool argb_is_opaque(uint32_t argb)
{
    return argb >> 31;
}
