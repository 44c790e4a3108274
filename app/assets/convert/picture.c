/* Pictures for the background, and plain lists of tiles. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/convert/surface_art.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"

enum {
    NAMETABLE_COLUMNS = 32,
    NAMETABLE_ROWS = 30,
    NAMETABLE_CELLS = NAMETABLE_COLUMNS * NAMETABLE_ROWS,
    NAMETABLE_SIZE = 1024,
};

static const AssetSwitch tiles_switch = {"tiles", SWITCH_FILE, N_("Tiles for a .nam file")};
static const AssetSwitch group_switch = {"group", SWITCH_SIZE, N_("Number tiles in groups of")};

static bool create_picture(const char *path, uint32_t width, uint32_t height, GError **error)
{
    g_autoptr(Pixmap) pixmap = pixmap_new(width, height, colour_of_shade(0));
    return pixmap_save(pixmap, path, error);
}

/* ---- Nametables: a screen of tile numbers, then perhaps two bits of palette for each 2×2 ---- */

static uint32_t nametable_palette(GBytes *bytes, uint32_t column, uint32_t row)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    const uint32_t at = NAMETABLE_CELLS + row / 4 * (NAMETABLE_COLUMNS / 4) + column / 4;
    return at < size ? data[at] >> ((row & 2) << 1 | (column & 2)) & 3 : 0;
}

static Pixmap *draw_nametable(Conversion *conversion, GBytes *bytes, const Pixmap *tiles)
{
    const uint8_t *cells = g_bytes_get_data(bytes, NULL);
    const uint32_t columns = tiles->width / TILE_SIDE, count = tiles->height / TILE_SIDE * columns;
    Pixmap *screen =
        pixmap_new(NAMETABLE_COLUMNS * TILE_SIDE, NAMETABLE_ROWS * TILE_SIDE, colour_of_shade(0));
    screen->indices = g_malloc0((size_t)screen->width * screen->height);
    for (uint32_t i = 0; i < PIXMAP_MAX_INDICES; i++)
        screen->palette[i] = colour_of_shade(i % SHADES);
    for (uint32_t y = 0; y < screen->height; y++) {
        for (uint32_t x = 0; x < screen->width; x++) {
            const uint32_t tile = cells[y / TILE_SIDE * NAMETABLE_COLUMNS + x / TILE_SIDE];
            if (tile < count)
                screen->indices[y * screen->width + x] =
                    nametable_palette(bytes, x / TILE_SIDE, y / TILE_SIDE) * SHADES +
                    tiles->indices[(tile / columns * TILE_SIDE + y % TILE_SIDE) * tiles->width +
                                   tile % columns * TILE_SIDE + x % TILE_SIDE];
            else if ((x | y) % TILE_SIDE == 0)
                faults_add(conversion->faults, SEVERITY_ERROR,
                           (PixelRect){(int32_t)x, (int32_t)y, TILE_SIDE, TILE_SIDE},
                           _("there is no tile %u"), tile);
        }
    }
    return screen;
}

static Pixmap *read_nametable(Conversion *conversion, GError **error)
{
    g_autoptr(GBytes) bytes = conversion_read(conversion, conversion->path, error);
    if (!bytes)
        return NULL;
    const char *name = asset_switch(conversion->asset, tiles_switch.key);
    g_autofree char *path =
        name ? path_beside(conversion->asset->project_file, name)
             : g_strdup_printf("%.*s.chr", (int)strlen(conversion->path) - 4, conversion->path);
    TileFormat format;
    if ((g_bytes_get_size(bytes) != NAMETABLE_CELLS && g_bytes_get_size(bytes) != NAMETABLE_SIZE) ||
        !pixmap_is_raw(path, &format)) {
        file_refuse(conversion->path, error,
                    _("a nametable has 960 or 1024 bytes, and its tiles are in a .chr file"));
        return NULL;
    }
    g_autoptr(Pixmap) tiles = art_read(conversion, path, error);
    return tiles ? draw_nametable(conversion, bytes, tiles) : NULL;
}

/* ---- Pictures ---- */

static void put_cells(Conversion *conversion, const Tiling *tiling)
{
    g_autoptr(GByteArray) cells = g_byte_array_new();
    g_autoptr(GByteArray) attributes = g_byte_array_new();
    uint8_t any_attribute = 0;
    for (uint32_t i = 0; i < tiling->columns * tiling->rows; i++) {
        g_byte_array_append(cells, &(uint8_t){tiling->cells[i].tile}, 1);
        any_attribute |= tiling->cells[i].attributes;
    }
    const bool has_attributes = any_attribute && conversion->video.has_colours;
    conversion_put8(conversion, tiling->columns);
    conversion_put8(conversion, tiling->rows);
    conversion_put8(conversion, has_attributes);
    art_put_stream(conversion, cells, tiling->columns);
    const uint32_t across = tiling_attributes(tiling, conversion->video.attribute_side, attributes);
    if (has_attributes)
        art_put_stream(conversion, attributes, across);
}

static bool convert_picture(Conversion *conversion, GError **error)
{
    const VideoFormat *video = &conversion->video;
    const bool is_nametable = path_has_extension(conversion->path, ".nam");
    g_autoptr(Pixmap) pixmap = is_nametable ? read_nametable(conversion, error)
                                            : art_read(conversion, conversion->path, error);
    if (!pixmap)
        return false;
    if (!art_check_picture_size(conversion, pixmap, error))
        return false;
    if (video->has_surfaces)
        return surface_art_put_picture(conversion, pixmap, error);
    const TileRules rules = {
        .colours = {.area_side = video->attribute_side, .keeps_indices = is_nametable},
        .merges = true,
        .flips = video->flips_background,
        .backs_text = true,
        .most_tiles = video->tiles - 1,
    };
    g_autoptr(Tiling) tiling = art_tile(conversion, pixmap, rules, error);
    if (!tiling)
        return false;
    art_put(conversion, tiling, art_first_tile(conversion, tiling));
    put_cells(conversion, tiling);
    art_define_size(conversion, pixmap->width, pixmap->height);
    return true;
}

static bool create_screen(const char *path, GError **error)
{
    return create_picture(path, 160, 144, error);
}

const AssetKind picture_kind = {
    .name = "picture",
    .title = N_("Picture"),
    .type = TYPE_NUMBER_PICTURE,
    .compresses = true,
    .extensions = (const char *const[]){".png", ".nam", NULL},
    .switches =
        (const AssetSwitch *const[]){&keep_indices_switch, &transparent_switch, &backdrop_switch,
                                     &palettes_switch, &plain_shades_switch, &replace_font_switch,
                                     &tiles_switch, NULL},
    .convert = convert_picture,
    .create = create_screen,
};

/* ---- Tiles ---- */

/* Group by group, and row by row within each. */
static GByteArray *put_in_order(const Tiling *tiling, uint32_t across, uint32_t down,
                                uint32_t count)
{
    const uint32_t size = tiling->tiles->len / tiling->tile_count;
    GByteArray *ordered = g_byte_array_new();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t group = i / (across * down), within = i % (across * down);
        const uint32_t column = group % (tiling->columns / across) * across + within % across;
        const uint32_t row = group / (tiling->columns / across) * down + within / across;
        g_byte_array_append(
            ordered, tiling->tiles->data + (size_t)(row * tiling->columns + column) * size, size);
    }
    return ordered;
}

static bool convert_tiles(Conversion *conversion, GError **error)
{
    g_autoptr(Pixmap) pixmap = art_read(conversion, conversion->path, error);
    int32_t group[] = {TILE_SIDE, TILE_SIDE};
    const char *grouping = asset_switch(conversion->asset, group_switch.key);
    if (grouping)
        value_read_numbers(grouping, group, 2);
    if (pixmap && conversion->video.has_surfaces)
        return surface_art_put_tiles(conversion, pixmap, group, error);
    const TileRules rules = {.colours.area_side = TILE_SIDE};
    g_autoptr(Tiling) tiling = pixmap ? art_tile(conversion, pixmap, rules, error) : NULL;
    if (!tiling)
        return false;
    if ((group[0] | group[1]) % TILE_SIDE || pixmap->width % group[0] || pixmap->height % group[1])
        return file_refuse(conversion->path, error,
                           _("groups of %d×%d pixels are not whole tiles that fill the picture"),
                           group[0], group[1]);
    TileFormat format;
    if (!grouping && pixmap_is_raw(pixmap->path, &format))
        conversion->tile_count = g_bytes_get_size(pixmap->original) / tile_size(format);
    g_autoptr(GByteArray) tiles =
        put_in_order(tiling, group[0] / TILE_SIDE, group[1] / TILE_SIDE, conversion->tile_count);
    art_put_stream(conversion, tiles, tile_size(conversion->video.tile_format));
    conversion_define(conversion, conversion->tile_count, conversion->asset->macro, "TILES", NULL);
    return true;
}

static bool create_tiles(const char *path, GError **error)
{
    return create_picture(path, 64, 16, error);
}

const AssetKind tiles_kind = {
    .name = "tiles",
    .title = N_("Tiles"),
    .type = TYPE_NUMBER_TILES,
    .compresses = true,
    .extensions = (const char *const[]){".png", ".chr", ".2bpp", NULL},
    .switches = (const AssetSwitch *const[]){&keep_indices_switch, &transparent_switch,
                                             &palettes_switch, &group_switch, NULL},
    .convert = convert_tiles,
    .create = create_tiles,
};
