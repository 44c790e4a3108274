#include "app/assets/art/surface.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/art/colour_sets.h"

void surface_free(Surface *surface)
{
    g_free(surface->indices);
    g_free(surface);
}

static PixelRect place_of(const Pixmap *pixmap, size_t at)
{
    return (PixelRect){(int32_t)(at % pixmap->width), (int32_t)(at / pixmap->width), 1, 1};
}

/* ---- Colours ---- */

/* 0 if it is transparent. */
static uint32_t colour_at(const Pixmap *pixmap, const ColourRules *rules, size_t at)
{
    const uint32_t argb = argb_is_opaque(pixmap->pixels[at]) ? pixmap->pixels[at] : rules->backdrop;
    return argb ? video_format_shown(rules->video, argb) : 0;
}

/* Light to dark. Index 0 is left for what is transparent, unless all sixteen are needed. */
static bool derive_palette(Surface *surface, const ColourRules *rules, GPtrArray *faults)
{
    const Pixmap *pixmap = surface->pixmap;
    ColourSet set = {0};
    for (size_t at = 0; at < pixmap_pixel_count(pixmap); at++) {
        const bool is_new = !at || pixmap->pixels[at] != pixmap->pixels[at - 1];
        const uint32_t argb = is_new ? colour_at(pixmap, rules, at) : 0;
        if (argb)
            colour_set_add(&set, argb);
        if (set.count <= SURFACE_COLOURS)
            continue;
        faults_add(faults, SEVERITY_ERROR, place_of(pixmap, at),
                   _("the screen has %d colours, and this is another"), SURFACE_COLOURS);
        return false;
    }
    const uint32_t first = set.count < SURFACE_COLOURS;
    memcpy(surface->palettes.colours[0] + first, set.colours, set.count * sizeof *set.colours);
    return true;
}

/* Index 0 is the last choice, so that art can do without a mask. */
static int index_of(const Surface *surface, const ColourRules *rules, uint32_t argb)
{
    for (uint32_t i = 1; i <= SURFACE_COLOURS; i++) {
        const uint32_t offered = surface->palettes.colours[0][i % SURFACE_COLOURS];
        if (offered && video_format_shown(rules->video, offered) == argb)
            return (int)(i % SURFACE_COLOURS);
    }
    return -1;
}

static bool index_by_appearance(Surface *surface, const ColourRules *rules, GPtrArray *faults)
{
    const Pixmap *pixmap = surface->pixmap;
    ColourSet strangers = {0};
    int index = 0;
    for (size_t at = 0; at < pixmap_pixel_count(pixmap) && strangers.count < SURFACE_COLOURS;
         at++) {
        if (!at || pixmap->pixels[at] != pixmap->pixels[at - 1]) {
            const uint32_t argb = colour_at(pixmap, rules, at);
            index = argb ? index_of(surface, rules, argb) : 0;
            if (index < 0 && colour_set_find(&strangers, argb) < 0) {
                colour_set_add(&strangers, argb);
                faults_add(faults, SEVERITY_ERROR, place_of(pixmap, at),
                           _("the given palette does not have the colour #%06x"), argb & 0xFFFFFF);
            }
            surface->used |= argb && index >= 0 ? 1U << index : 0;
        }
        surface->indices[at] = index;
    }
    return !strangers.count;
}

static bool keep_indices(Surface *surface, const ColourRules *rules, GPtrArray *faults)
{
    const Pixmap *pixmap = surface->pixmap;
    if (!pixmap->indices) {
        faults_add(faults, SEVERITY_ERROR, (PixelRect){0},
                   _("it has no indices to keep; save it with an indexed palette"));
        return false;
    }
    for (size_t at = 0; at < pixmap_pixel_count(pixmap); at++) {
        const bool is_opaque = argb_is_opaque(pixmap->pixels[at]);
        surface->indices[at] = is_opaque ? pixmap->indices[at] : 0;
        if (surface->indices[at] >= SURFACE_COLOURS) {
            faults_add(faults, SEVERITY_ERROR, place_of(pixmap, at),
                       _("this has index %u, but the last is %d"), surface->indices[at],
                       SURFACE_COLOURS - 1);
            return false;
        }
        surface->used |= (uint32_t)is_opaque << surface->indices[at];
    }
    if (!rules->given)
        memcpy(surface->palettes.colours, pixmap->palette, sizeof *surface->palettes.colours);
    return true;
}

Surface *surface_new(const Pixmap *pixmap, const ColourRules *rules, GPtrArray *faults)
{
    g_autoptr(Surface) surface = g_new(Surface, 1);
    *surface = (Surface){pixmap, g_malloc(pixmap_pixel_count(pixmap)), .palettes.count = 1,
                         .is_fixed = rules->given || rules->keeps_indices};
    if (rules->given)
        memcpy(surface->palettes.colours, rules->given->colours,
               rules->given_size * sizeof(uint32_t));
    if (rules->keeps_indices ? !keep_indices(surface, rules, faults)
                             : !(rules->given || derive_palette(surface, rules, faults)) ||
                                   !index_by_appearance(surface, rules, faults))
        return NULL;
    for (uint32_t i = 0; i < SURFACE_COLOURS; i++)
        surface->palettes.colours[0][i] |= 0xFF000000;
    return g_steal_pointer(&surface);
}

/* ---- Rows ---- */

/* Appends a row of values of `bits` each, the first in the highest bits. */
static void put_row(const uint8_t *values, uint32_t count, uint32_t bits, GByteArray *out)
{
    for (uint32_t at = 0; at < count;) {
        uint8_t byte = 0;
        for (uint32_t left = 8; left && at < count; at++)
            byte |= values[at] << (left -= bits);
        g_byte_array_append(out, &byte, 1);
    }
}

static void put_part(const Surface *surface, PixelRect part, bool mirrors, bool is_mask,
                     GByteArray *out)
{
    g_autofree uint8_t *row = g_malloc(part.width);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        for (int32_t x = 0; x < part.width; x++) {
            const size_t at =
                (size_t)y * surface->pixmap->width + part.x + (mirrors ? part.width - 1 - x : x);
            row[x] = is_mask ? argb_is_opaque(surface->pixmap->pixels[at]) : surface->indices[at];
        }
        put_row(row, part.width, is_mask ? 1 : 4, out);
    }
}

void surface_put_pixels(const Surface *surface, PixelRect part, bool mirrors, GByteArray *out)
{
    put_part(surface, part, mirrors, false, out);
}

void surface_put_mask(const Surface *surface, PixelRect part, bool mirrors, GByteArray *out)
{
    put_part(surface, part, mirrors, true, out);
}

/* ---- Atlases ---- */

Atlas *atlas_new(const VideoFormat *video, uint32_t tile_width, uint32_t tile_height)
{
    Atlas *atlas = g_new(Atlas, 1);
    const uint32_t columns = MIN(video->columns * TILE_SIDE / tile_width, G_MAXUINT8);
    const uint32_t room = columns * (video->rows * TILE_SIDE / tile_height);
    *atlas = (Atlas){tile_width,
                     tile_height,
                     columns,
                     tile_width > G_MAXUINT8 ? 0 : MIN(room, SURFACE_MAX_TILES),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                     g_hash_table_new(g_bytes_hash, g_bytes_equal)};
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_hash_table_unref(atlas->numbers);
    g_ptr_array_unref(atlas->tiles);
    g_free(atlas);
}

int atlas_add(Atlas *atlas, const uint8_t *indices, size_t stride, uint8_t flags, bool merges)
{
    GByteArray *bytes = g_byte_array_new();
    for (uint32_t y = 0; y < atlas->tile_height; y++)
        g_byte_array_append(bytes, indices + y * stride, atlas->tile_width);
    g_autoptr(GBytes) tile = g_byte_array_free_to_bytes(g_byte_array_append(bytes, &flags, 1));
    void *number;
    if (merges && g_hash_table_lookup_extended(atlas->numbers, tile, NULL, &number))
        return GPOINTER_TO_INT(number);
    if (atlas->tiles->len == atlas->most_tiles)
        return -1;
    g_hash_table_insert(atlas->numbers, tile, GINT_TO_POINTER(atlas->tiles->len));
    g_ptr_array_add(atlas->tiles, g_steal_pointer(&tile));
    return (int)atlas->tiles->len - 1;
}

uint32_t atlas_rows(const Atlas *atlas)
{
    return (atlas->tiles->len + atlas->most_columns - 1) / atlas->most_columns;
}

/* As few as that many rows need. */
uint32_t atlas_columns(const Atlas *atlas)
{
    return (atlas->tiles->len + atlas_rows(atlas) - 1) / atlas_rows(atlas);
}

static const uint8_t *tile_bytes(const Atlas *atlas, uint32_t tile)
{
    return g_bytes_get_data(atlas->tiles->pdata[tile], NULL);
}

void atlas_put_pixels(const Atlas *atlas, GByteArray *out)
{
    const size_t columns = atlas_columns(atlas), width = atlas->tile_width;
    for (uint32_t y = 0; y < atlas_rows(atlas) * atlas->tile_height; y++) {
        g_autofree uint8_t *row = g_malloc0(columns * width);
        const size_t first = y / atlas->tile_height * columns;
        for (size_t i = 0; i < MIN(columns, atlas->tiles->len - first); i++)
            memcpy(row + i * width, tile_bytes(atlas, first + i) + y % atlas->tile_height * width,
                   width);
        put_row(row, columns * width, 4, out);
    }
}

void atlas_put_flags(const Atlas *atlas, GByteArray *out)
{
    for (uint32_t i = 0; i < atlas->tiles->len; i++)
        g_byte_array_append(
            out, tile_bytes(atlas, i) + (size_t)atlas->tile_width * atlas->tile_height, 1);
}

/* ---- Glyphs ---- */

/* 0 if any pixel is transparent. */
static uint32_t paper_of(const Pixmap *pixmap)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    uint32_t paper = 0, most = 0;
    for (size_t at = 0; at < pixmap_pixel_count(pixmap); at++) {
        if (!argb_is_opaque(pixmap->pixels[at]))
            return 0;
        void *colour = GUINT_TO_POINTER(pixmap->pixels[at]);
        const uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, colour)) + 1;
        g_hash_table_insert(counts, colour, GUINT_TO_POINTER(count));
        if (count > most)
            most = count, paper = pixmap->pixels[at];
    }
    return paper;
}

void glyphs_put(const Pixmap *pixmap, uint32_t width, uint32_t height, GByteArray *out)
{
    const uint32_t paper = paper_of(pixmap);
    const size_t columns = pixmap->width / width;
    for (size_t row = 0; row < columns * pixmap->height; row++) {
        const size_t glyph = row / height, y = glyph / columns * height + row % height;
        const uint32_t *pixels = pixmap->pixels + y * pixmap->width + glyph % columns * width;
        uint8_t lit[GLYPH_MAX_WIDTH];
        for (uint32_t x = 0; x < width; x++)
            lit[x] = argb_is_opaque(pixels[x]) && pixels[x] != paper;
        put_row(lit, width, 1, out);
    }
}
