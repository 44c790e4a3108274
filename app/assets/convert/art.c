#include "app/assets/convert/art.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/compress.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"

enum {
    CHUNK_SIZE = 256, /* the library's buffer for unpacking */
    AT_TILES = 4,     /* places in the head */
    AT_SHADED_TILES = 6,
    AT_BODY = 8,
};

const AssetSwitch keep_indices_switch = {"keep-indices", SWITCH_BOOLEAN,
                                         N_("Keep the file’s indices")};
const AssetSwitch plain_shades_switch = {
    "plain-shades", SWITCH_BOOLEAN, N_("In monochrome, show colours 0 to 3 as white to black")};
const AssetSwitch transparent_switch = {"transparent", SWITCH_COLOUR, N_("Transparent colour")};
const AssetSwitch backdrop_switch = {"backdrop", SWITCH_COLOUR, N_("Backdrop colour")};
const AssetSwitch palettes_switch = {"palettes", SWITCH_FILE, N_("Palettes from a file")};
const AssetSwitch replace_font_switch = {"replace-font", SWITCH_BOOLEAN,
                                         N_("Use the font’s tiles too")};

static uint32_t colour_switch(const Conversion *conversion, const AssetSwitch *option)
{
    const char *text = asset_switch(conversion->asset, option->key);
    uint32_t argb = 0;
    return text && colour_parse(text, &argb) ? argb : 0;
}

Pixmap *art_read(Conversion *conversion, const char *path, GError **error)
{
    g_autofree char *own = asset_file_for(path, conversion->target);
    g_autoptr(GBytes) bytes = conversion_read(conversion, own, error);
    Pixmap *pixmap = bytes ? pixmap_parse(bytes, own, error) : NULL;
    if (pixmap && colour_switch(conversion, &transparent_switch))
        pixmap_clear_colour(pixmap, colour_switch(conversion, &transparent_switch));
    return pixmap;
}

/* Reads the file that a switch names. False if that fails; true, with NULL, if there is none. */
static bool art_read_switch(Conversion *conversion, const char *key, GBytes **bytes, char **path,
                            GError **error)
{
    const char *name = asset_switch(conversion->asset, key);
    g_autofree char *shared = name ? path_beside(conversion->asset->project_file, name) : NULL;
    *path = name ? asset_file_for(shared, conversion->target) : NULL;
    *bytes = name ? conversion_read(conversion, *path, error) : NULL;
    return *bytes || !name;
}

static bool read_given_palettes(Conversion *conversion, PaletteUse use, Palettes *palettes,
                                uint32_t *size, GError **error)
{
    g_autoptr(GBytes) bytes = NULL;
    g_autofree char *path = NULL;
    if (!art_read_switch(conversion, palettes_switch.key, &bytes, &path, error) || !bytes)
        return !path;
    g_autoptr(PaletteSet) set = palette_set_parse(bytes, path, error);
    if (!set)
        return false;
    const VideoFormat *video = &conversion->video;
    *palettes = set->palettes[set->palettes[use].count ? use : PALETTES_BACKGROUND];
    palettes->count = MIN(palettes->count, use == PALETTES_SPRITE ? video->sprite_palettes
                                                                  : video->background_palettes);
    *size = set->size;
    return (palettes->count && set->size <= video_format_palette_size(video)) ||
           file_refuse(path, error, _("it has no palettes of %u colours"),
                       video_format_palette_size(video));
}

void art_note_palettes(Conversion *conversion, const Palettes *palettes)
{
    const ColourSpace *space = conversion->video.colours;
    const uint32_t size = video_format_palette_size(&conversion->video);
    conversion->palette_count = palettes->count;
    for (uint32_t palette = 0; palette < palettes->count; palette++) {
        uint32_t *shown = conversion->palettes[palette];
        colours_nearest(space, palettes->colours[palette], size, shown);
        for (uint32_t i = 0; i < size; i++)
            shown[i] = space->to_argb(shown[i]);
    }
}

bool art_read_rules(Conversion *conversion, const Pixmap *pixmap, ColourRules *rules,
                    Palettes *given, GError **error)
{
    if (!read_given_palettes(conversion, rules->use, given, &rules->given_size, error))
        return false;
    TileFormat format;
    rules->video = &conversion->video;
    rules->given = given->count ? given : NULL;
    rules->backdrop = colour_switch(conversion, &backdrop_switch);
    rules->has_plain_shades = asset_switch_is_on(conversion->asset, plain_shades_switch.key);
    rules->keeps_indices |= pixmap_is_raw(pixmap->path, &format) ||
                            asset_switch_is_on(conversion->asset, keep_indices_switch.key);
    return true;
}

Tiling *art_tile(Conversion *conversion, const Pixmap *pixmap, TileRules rules, GError **error)
{
    Palettes given = {0};
    if (!art_read_rules(conversion, pixmap, &rules.colours, &given, error))
        return NULL;
    Tiling *tiling = tiling_new(pixmap, &rules, conversion->faults);
    if (tiling) {
        conversion->tile_count = tiling->tile_count;
        art_note_palettes(conversion, &tiling->palettes);
    }
    return tiling;
}

bool art_check_picture_size(const Conversion *conversion, const Pixmap *pixmap, GError **error)
{
    const uint32_t width = conversion->video.columns * TILE_SIDE;
    const uint32_t height = conversion->video.rows * TILE_SIDE;
    return (pixmap->width <= width && pixmap->height <= height) ||
           file_refuse(conversion->path, error,
                       _("a picture can be %d×%d pixels at most on the %s; for a larger one, "
                         "use the type “map”"),
                       width, height, conversion->target->title);
}

uint32_t art_first_tile(Conversion *conversion, const Tiling *tiling)
{
    if (asset_switch_is_on(conversion->asset, replace_font_switch.key))
        return 1;
    if (tiling->tile_count <= TILES_AFTER_FONT)
        return FIRST_TILE_AFTER_FONT;
    faults_add(conversion->faults, SEVERITY_WARNING, (PixelRect){0},
               _("its %u tiles are more than the %d beside the font, so text cannot be shown with "
                 "it; if that is meant, set %s=true"),
               tiling->tile_count, TILES_AFTER_FONT, replace_font_switch.key);
    return 1;
}

void art_put_stream(Conversion *conversion, const GByteArray *bytes, uint32_t unit)
{
    GByteArray *out = conversion->bytes;
    if (!conversion->asset->compression) {
        g_byte_array_append(out, bytes->data, bytes->len);
        return;
    }
    const uint32_t chunk = CHUNK_SIZE / unit * unit;
    g_autoptr(GByteArray) packed = g_byte_array_new();
    for (uint32_t at = 0; at < bytes->len; at += chunk) {
        compress_append(g_byte_array_set_size(packed, 0), conversion->asset->compression,
                        bytes->data + at, MIN(chunk, bytes->len - at));
        conversion_put16(conversion, packed->len);
        g_byte_array_append(out, packed->data, packed->len);
    }
}

void art_put(Conversion *conversion, const Tiling *tiling, uint32_t first_tile)
{
    const uint32_t unit = tile_size(conversion->video.tile_format);
    const uint8_t head[AT_BODY + 2] = {first_tile, tiling->tile_count, tiling->palettes.count,
                                       tiling->shades};
    g_byte_array_append(conversion->bytes, head, sizeof head);
    palettes_encode(&tiling->palettes, &conversion->video, conversion->bytes);
    conversion_point_here(conversion, AT_TILES);
    conversion_point_here(conversion, AT_SHADED_TILES);
    art_put_stream(conversion, tiling->tiles, unit);
    if (tiling->shaded_tiles) {
        conversion_point_here(conversion, AT_SHADED_TILES);
        art_put_stream(conversion, tiling->shaded_tiles, unit);
    }
    conversion_point_here(conversion, AT_BODY);
}

void art_define_size(Conversion *conversion, uint32_t width, uint32_t height)
{
    conversion_define(conversion, width, conversion->asset->macro, "WIDTH", NULL);
    conversion_define(conversion, height, conversion->asset->macro, "HEIGHT", NULL);
}
