#include "app/assets/pixmap.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/kind.h"
#include "app/assets/png_codec.h"
#include "app/assets/values.h"
#include "app/assets/video_format.h"
#include "app/project/file_name.h"
#include "app/project/text_file.h"
#include "emulation/file.h"

enum {
    RAW_COLUMNS = 16, /* raw tiles are laid out in rows of at most this many */
};

Pixmap *pixmap_new(uint32_t width, uint32_t height, uint32_t argb)
{
    Pixmap *pixmap = g_new0(Pixmap, 1);
    pixmap->path = g_strdup("");
    pixmap_resize(pixmap, width, height, argb);
    return pixmap;
}

void pixmap_free(Pixmap *pixmap)
{
    g_free(pixmap->pixels);
    g_free(pixmap->indices);
    g_free(pixmap->path);
    g_clear_pointer(&pixmap->original, g_bytes_unref);
    g_free(pixmap);
}

void pixmap_resize(Pixmap *pixmap, uint32_t width, uint32_t height, uint32_t argb)
{
    uint32_t *pixels = g_new(uint32_t, (size_t)width * height);
    uint8_t *indices = pixmap->indices ? g_malloc0((size_t)width * height) : NULL;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const bool is_old = x < pixmap->width && y < pixmap->height;
            pixels[y * width + x] = is_old ? pixmap->pixels[y * pixmap->width + x] : argb;
            if (indices && is_old)
                indices[y * width + x] = pixmap->indices[y * pixmap->width + x];
        }
    }
    g_free(pixmap->pixels);
    g_free(pixmap->indices);
    pixmap->pixels = pixels;
    pixmap->indices = indices;
    pixmap->width = width;
    pixmap->height = height;
}

/* ---- Raw tiles ---- */

bool pixmap_is_raw(const char *path, TileFormat *format)
{
    *format = path_has_extension(path, ".chr") ? TILE_2BPP_PLANES : TILE_2BPP_ROWS;
    return path_has_extension(path, ".chr") || path_has_extension(path, ".2bpp");
}

static size_t place_in_sheet(const Pixmap *pixmap, size_t tile, uint32_t pixel)
{
    const uint32_t columns = pixmap->width / TILE_SIDE;
    return (tile / columns * TILE_SIDE + pixel / TILE_SIDE) * pixmap->width +
           tile % columns * TILE_SIDE + pixel % TILE_SIDE;
}

static bool read_raw(Pixmap *pixmap, GBytes *bytes, TileFormat format, GError **error)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    const size_t tiles = size / tile_size(format);
    if (!size || size % tile_size(format))
        return file_refuse(pixmap->path, error,
                           _("tiles have %u bytes each, but this file has %zu bytes"),
                           tile_size(format), size);
    if (tiles > RAW_COLUMNS * PIXMAP_MAX_SIDE / TILE_SIDE)
        return file_refuse(pixmap->path, error, _("%zu tiles are more than a picture can hold"),
                           tiles);
    pixmap_resize(pixmap, MIN(tiles, RAW_COLUMNS) * TILE_SIDE,
                  (tiles + RAW_COLUMNS - 1) / RAW_COLUMNS * TILE_SIDE, colour_of_shade(0));
    pixmap->indices = g_malloc0(pixmap_pixel_count(pixmap));
    for (; pixmap->palette_size < SHADES; pixmap->palette_size++)
        pixmap->palette[pixmap->palette_size] = colour_of_shade(pixmap->palette_size);
    for (size_t tile = 0; tile < tiles; tile++) {
        uint8_t indices[TILE_PIXELS];
        tile_decode(format, data + tile * tile_size(format), indices);
        for (uint32_t i = 0; i < TILE_PIXELS; i++) {
            pixmap->indices[place_in_sheet(pixmap, tile, i)] = indices[i];
            pixmap->pixels[place_in_sheet(pixmap, tile, i)] = pixmap->palette[indices[i]];
        }
    }
    return true;
}

/* Blank tiles that only fill up the last row are left out, as they were. */
static GBytes *write_raw(const Pixmap *pixmap, TileFormat format)
{
    const size_t tiles = (size_t)(pixmap->width / TILE_SIDE) * (pixmap->height / TILE_SIDE);
    uint8_t *bytes = g_malloc_n(tiles, tile_size(format));
    size_t kept = MIN(tiles, g_bytes_get_size(pixmap->original) / tile_size(format));
    for (size_t tile = 0; tile < tiles; tile++) {
        uint8_t indices[TILE_PIXELS];
        for (uint32_t i = 0; i < TILE_PIXELS; i++) {
            const uint32_t argb = pixmap->pixels[place_in_sheet(pixmap, tile, i)];
            indices[i] = argb_is_opaque(argb) ? colour_shade(argb) : 0;
            kept = indices[i] || tile + RAW_COLUMNS <= tiles ? MAX(kept, tile + 1) : kept;
        }
        tile_encode(format, indices, bytes + tile * tile_size(format));
    }
    return g_bytes_new_take(bytes, kept * tile_size(format));
}

/* ---- Files ---- */

Pixmap *pixmap_parse(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(Pixmap) pixmap = g_new0(Pixmap, 1);
    pixmap->path = g_strdup(path);
    pixmap->original = g_bytes_ref(bytes);
    TileFormat format;
    const bool is_read = pixmap_is_raw(path, &format) ? read_raw(pixmap, bytes, format, error)
                                                      : png_codec_read(pixmap, bytes, error);
    return is_read ? g_steal_pointer(&pixmap) : NULL;
}

Pixmap *pixmap_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_bytes(path, ASSET_MAX_FILE_SIZE, error);
    return bytes ? pixmap_parse(bytes, path, error) : NULL;
}

static bool is_unchanged(const Pixmap *pixmap)
{
    g_autoptr(Pixmap) old =
        pixmap->original ? pixmap_parse(pixmap->original, pixmap->path, NULL) : NULL;
    return old && old->pixels && old->width == pixmap->width && old->height == pixmap->height &&
           memcmp(old->pixels, pixmap->pixels, pixmap_pixel_count(pixmap) * sizeof *old->pixels) ==
               0;
}

static bool look_alike(uint32_t one, uint32_t other)
{
    return one == other || (one | other) >> 24 == 0;
}

/* False if the palette has no room for the new colours. */
static bool bring_indices_up_to_date(Pixmap *pixmap)
{
    uint32_t index = 0;
    for (size_t i = 0; i < pixmap_pixel_count(pixmap); i++) {
        const uint32_t argb = pixmap->pixels[i];
        if (pixmap->palette[pixmap->indices[i]] == argb)
            continue;
        if (!look_alike(pixmap->palette[index], argb))
            index = 0;
        while (index < pixmap->palette_size && !look_alike(pixmap->palette[index], argb))
            index++;
        if (index == PIXMAP_MAX_INDICES)
            return false;
        if (index == pixmap->palette_size)
            pixmap->palette[pixmap->palette_size++] = argb;
        pixmap->indices[i] = index;
    }
    return true;
}

GBytes *pixmap_serialise(const Pixmap *pixmap, GError **error)
{
    TileFormat format;
    if (is_unchanged(pixmap))
        return g_bytes_ref(pixmap->original);
    if (pixmap_is_raw(pixmap->path, &format))
        return write_raw(pixmap, format);
    g_autofree uint8_t *indices = g_memdup2(pixmap->indices, pixmap_pixel_count(pixmap));
    Pixmap view = *pixmap;
    view.indices = indices;
    if (indices && !bring_indices_up_to_date(&view))
        view.indices = NULL;
    return png_codec_write(&view, error);
}

bool pixmap_save(const Pixmap *pixmap, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pixmap_serialise(pixmap, error);
    return bytes && file_write_bytes(path, bytes, error);
}

void pixmap_clear_colour(Pixmap *pixmap, uint32_t argb)
{
    for (size_t i = 0; i < pixmap_pixel_count(pixmap); i++)
        pixmap->pixels[i] = (pixmap->pixels[i] ^ argb) << 8 ? pixmap->pixels[i] : 0;
}
