/* Palettes, and files that go into the ROM as they are. */
#include <glib/gi18n.h>

#include "app/assets/compress.h"
#include "app/assets/convert/art.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"
#include "app/project/text_file.h"

/* ---- Palettes: how many there are for the background and for sprites, then their colours ---- */

/* A picture gives the background palettes that go with it as tiles. */
static PaletteSet *read_palettes(Conversion *conversion, GError **error)
{
    if (!path_has_extension(conversion->path, ".png")) {
        g_autoptr(GBytes) bytes = conversion_read(conversion, conversion->path, error);
        return bytes ? palette_set_parse(bytes, conversion->path, error) : NULL;
    }
    g_autoptr(Pixmap) pixmap = art_read(conversion, conversion->path, error);
    const TileRules rules = {.colours.area_side = TILE_SIDE, .merges = true};
    g_autoptr(Tiling) tiling = pixmap ? art_tile(conversion, pixmap, rules, error) : NULL;
    if (!tiling)
        return NULL;
    PaletteSet *set = palette_set_new();
    set->size = video_format_palette_size(&conversion->video);
    set->palettes[PALETTES_BACKGROUND] = tiling->palettes;
    set->palettes[PALETTES_SPRITE].count = 0;
    return set;
}

static bool convert_palette(Conversion *conversion, GError **error)
{
    const VideoFormat *video = &conversion->video;
    g_autoptr(PaletteSet) set = read_palettes(conversion, error);
    if (!set)
        return false;
    const Palettes *background = &set->palettes[PALETTES_BACKGROUND];
    const Palettes *sprite = &set->palettes[PALETTES_SPRITE];
    if (background->count > video->background_palettes || sprite->count > video->sprite_palettes ||
        set->size > video_format_palette_size(video))
        return file_refuse(conversion->path, error,
                           _("the %s has %u background and %u sprite palettes, of %u colours"),
                           conversion->target->title, video->background_palettes,
                           video->sprite_palettes, video_format_palette_size(video));
    conversion_put8(conversion, background->count);
    conversion_put8(conversion, sprite->count);
    palettes_encode(background, video, conversion->bytes);
    palettes_encode(sprite, video, conversion->bytes);
    art_note_palettes(conversion, background->count ? background : sprite);
    return true;
}

static bool create_palette(const char *path, GError **error)
{
    g_autoptr(PaletteSet) set = palette_set_new();
    return file_write_bytes(path, set->original, error);
}

const AssetKind palette_kind = {
    .name = "palette",
    .title = N_("Palettes"),
    .type = TYPE_NUMBER_PALETTE,
    .extensions = (const char *const[]){".palette", ".pal", ".png", NULL},
    .switches = (const AssetSwitch *const[]){&keep_indices_switch, &transparent_switch, NULL},
    .convert = convert_palette,
    .create = create_palette,
};

/* ---- Raw files ---- */

static bool convert_raw(Conversion *conversion, GError **error)
{
    g_autoptr(GBytes) bytes = conversion_read(conversion, conversion->path, error);
    if (!bytes)
        return false;
    const size_t size = g_bytes_get_size(bytes);
    if (!size || size > G_MAXUINT16)
        return file_refuse(conversion->path, error,
                           _("it has %zu bytes; an asset has from 1 to as many as fill a bank"),
                           size);
    conversion->needs_fixed_bank =
        conversion->target->has_disk_banks && conversion->asset->compression;
    compress_append(conversion->bytes, conversion->asset->compression,
                    g_bytes_get_data(bytes, NULL), size);
    conversion_define(conversion, size, conversion->asset->macro, "SIZE", NULL);
    return true;
}

const AssetKind raw_kind = {
    .name = "raw",
    .title = N_("Raw data"),
    .type = TYPE_NUMBER_RAW,
    .compresses = true,
    .extensions = (const char *const[]){".bin", NULL},
    .convert = convert_raw,
};
