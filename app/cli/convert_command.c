#include <glib/gi18n.h>
#include <stdio.h>

#include "app/assets/convert/surface_art.h"
#include "app/assets/values.h"
#include "app/cli/command.h"
#include "app/project/text_file.h"

typedef struct Request {
    char *target, *colour, *transparent;
    char *tiles, *map, *attributes, *palette;
    char *surface, *mask, *font, *size;
    gboolean keeps_indices, keeps_duplicates, is_sprite;
} Request;

static void request_clear(Request *request)
{
    char *const texts[] = {request->target,  request->colour,     request->transparent,
                           request->tiles,   request->attributes, request->map,
                           request->palette, request->surface,    request->mask,
                           request->font,    request->size};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool is_same_file(const char *one, const char *other)
{
    g_autofree char *first = g_canonicalize_filename(one, NULL);
    g_autofree char *second = g_canonicalize_filename(other, NULL);
    return g_str_equal(first, second);
}

static bool check(const Request *request, const char *source, ProjectColour *models, GError **error)
{
    uint32_t argb;
    *models = PROJECT_COLOUR_BOTH;
    while (request->colour &&
           g_ascii_strcasecmp(request->colour, project_colour_names[*models]) != 0) {
        if (!project_colour_names[++*models])
            return command_misused(error, _("--colour is both, mono or only"));
    }
    if (request->transparent && !colour_parse(request->transparent, &argb))
        return command_misused(error, _("--transparent is a colour such as #ff00ff"));
    if (!request->target)
        return command_misused(error, _("%s is missing"), "--target");
    const char *const files[] = {
        source,           request->tiles,   request->map,  request->attributes,
        request->palette, request->surface, request->mask, request->font};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        for (size_t j = 0; files[i] && j < i; j++) {
            if (files[j] && is_same_file(files[i], files[j]))
                return command_misused(error, _("%s is named twice"), files[i]);
        }
    }
    return command_check_target(request->target, error);
}

static Tiling *make_tiling(const Request *request, Conversion *conversion, GError **error)
{
    VideoFormat *video = &conversion->video;
    /* There is no file for a second set of tiles, so it must not keep duplicates apart. */
    video->has_shades &= !video->has_colours;
    const bool keeps_all = request->keeps_duplicates || request->is_sprite;
    const TileRules rules = {
        .colours = {.use = request->is_sprite ? PALETTES_SPRITE : PALETTES_BACKGROUND,
                    .area_side = request->is_sprite ? TILE_SIDE : video->attribute_side},
        .merges = !keeps_all,
        .flips = request->attributes && video->flips_background,
        .most_tiles = keeps_all && !request->map ? 0 : video->tiles,
    };
    g_autoptr(Pixmap) pixmap = art_read(conversion, conversion->path, error);
    return pixmap ? art_tile(conversion, pixmap, rules, error) : NULL;
}

static bool write_if_asked(const char *path, const GByteArray *bytes, GError **error)
{
    return !path || text_file_write(path, bytes->data, bytes->len, error);
}

static bool write_files(const Request *request, const VideoFormat *video, const Tiling *tiling,
                        GError **error)
{
    g_autoptr(GByteArray) map = g_byte_array_new();
    g_autoptr(GByteArray) attributes = g_byte_array_new();
    g_autoptr(GByteArray) palettes = g_byte_array_new();
    for (uint32_t i = 0; request->map && i < tiling->columns * tiling->rows; i++)
        g_byte_array_append(map, &(uint8_t){tiling->cells[i].tile}, 1);
    tiling_attributes(tiling, request->is_sprite ? TILE_SIDE : video->attribute_side, attributes);
    palettes_encode(&tiling->palettes, video, palettes);
    return write_if_asked(request->tiles, tiling->tiles, error) &&
           write_if_asked(request->map, map, error) &&
           write_if_asked(request->attributes, attributes, error) &&
           write_if_asked(request->palette, palettes, error);
}

/* Which colour of the picture has which index. */
static void print_palettes(const Palettes *palettes, uint32_t palette_size)
{
    for (uint32_t palette = 0; palette < palettes->count; palette++) {
        printf(_("palette %u:"), palette);
        for (uint32_t i = 0; i < palette_size; i++)
            printf(" #%06x", palettes->colours[palette][i] & 0xFFFFFF);
        putchar('\n');
    }
}

static bool convert_to_tiles(const Request *request, Conversion *conversion, GError **error)
{
    if (request->surface || request->mask || request->font || request->size)
        return command_misused(error, _("the %s has no use for %s"), conversion->target->title,
                               "--surface, --mask, --font, --size");
    g_autoptr(Tiling) tiling = make_tiling(request, conversion, error);
    if (!tiling || !write_files(request, &conversion->video, tiling, error))
        return false;
    printf(ngettext("%u tile\n", "%u tiles\n", tiling->tile_count), tiling->tile_count);
    print_palettes(&tiling->palettes, video_format_palette_size(&conversion->video));
    return true;
}

/* ---- For a console with surfaces. Nothing is written until all has been made. ---- */

static bool write_surfaces(const Request *request, Conversion *conversion, const Surface *surface,
                           const int32_t size[2], GError **error)
{
    const Pixmap *pixmap = surface->pixmap;
    const PixelRect whole = {0, 0, (int32_t)pixmap->width, (int32_t)pixmap->height};
    g_autoptr(GByteArray) map = g_byte_array_new();
    g_autoptr(GByteArray) glyphs = NULL;
    g_autoptr(Atlas) atlas = NULL;
    if (((request->surface || request->mask) &&
         !art_check_picture_size(conversion, pixmap, error)) ||
        (request->font && !(glyphs = font_glyphs(pixmap, size, error))) ||
        ((request->tiles || request->map) &&
         !(atlas =
               surface_art_cut(conversion, surface, size, !request->keeps_duplicates, map, error))))
        return false;
    g_autoptr(GByteArray) pixels = g_byte_array_new();
    g_autoptr(GByteArray) mask = g_byte_array_new();
    g_autoptr(GByteArray) tiles = g_byte_array_new();
    g_autoptr(GByteArray) palette = g_byte_array_new();
    surface_put_pixels(surface, whole, false, pixels);
    surface_put_mask(surface, whole, false, mask);
    palettes_encode(&surface->palettes, &conversion->video, palette);
    if (atlas) {
        atlas_put_pixels(atlas, tiles);
        printf(ngettext("%u tile\n", "%u tiles\n", atlas->tiles->len), atlas->tiles->len);
        printf(_("atlas: %u×%u tiles\n"), atlas_columns(atlas), atlas_rows(atlas));
    }
    return write_if_asked(request->surface, pixels, error) &&
           write_if_asked(request->mask, mask, error) &&
           write_if_asked(request->tiles, tiles, error) &&
           write_if_asked(request->map, map, error) &&
           write_if_asked(request->font, glyphs, error) &&
           write_if_asked(request->palette, palette, error);
}

static bool convert_to_surfaces(const Request *request, Conversion *conversion, GError **error)
{
    int32_t size[] = {TILE_SIDE, TILE_SIDE};
    if (request->attributes)
        return command_misused(error, _("the %s has no use for %s"), conversion->target->title,
                               "--attributes");
    if (request->size && (!value_read_numbers(request->size, size, 2) || MIN(size[0], size[1]) < 1))
        return command_misused(error, _("--size is a width and a height, such as 16x16"));
    g_autoptr(Pixmap) pixmap = art_read(conversion, conversion->path, error);
    g_autoptr(Surface) surface = pixmap ? surface_art_read(conversion, pixmap, error) : NULL;
    if (!surface || !write_surfaces(request, conversion, surface, size, error))
        return false;
    print_palettes(&surface->palettes, SURFACE_COLOURS);
    return true;
}

/* ---- The command ---- */

static void print_faults(const Conversion *conversion)
{
    g_autofree char *here = g_get_current_dir();
    for (unsigned i = 0; i < conversion->faults->len; i++) {
        const AssetFault *fault = conversion->faults->pdata[i];
        g_autofree char *text = fault_describe(fault);
        g_autofree char *line =
            diagnostic_format(&(Diagnostic){conversion->path, 0, fault->severity, text}, here);
        fprintf(stderr, "%s\n", line);
    }
}

static bool convert(const Command *command, GStrv *arguments, GError **error)
{
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        {"target", 0, 0, G_OPTION_ARG_STRING, &request.target, N_("The console to convert for"),
         "T"},
        {"tiles", 0, 0, G_OPTION_ARG_FILENAME, &request.tiles, N_("Write the tiles here"), "FILE"},
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &request.map, N_("Write each cell’s tile number here"),
         "FILE"},
        {"attributes", 0, 0, G_OPTION_ARG_FILENAME, &request.attributes,
         N_("Write each area’s palette and flips here"), "FILE"},
        {"palette", 0, 0, G_OPTION_ARG_FILENAME, &request.palette, N_("Write the palettes here"),
         "FILE"},
        {"surface", 0, 0, G_OPTION_ARG_FILENAME, &request.surface,
         N_("Write the packed pixels of a surface here"), "FILE"},
        {"mask", 0, 0, G_OPTION_ARG_FILENAME, &request.mask, N_("Write that surface’s mask here"),
         "FILE"},
        {"font", 0, 0, G_OPTION_ARG_FILENAME, &request.font,
         N_("Write the glyphs of a bitmap font here"), "FILE"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &request.size,
         N_("The size of a surface’s tiles or glyphs (default: 8x8)"), "WxH"},
        {"keep-indices", 0, 0, G_OPTION_ARG_NONE, &request.keeps_indices,
         N_("Take an indexed picture’s numbers as they are"), NULL},
        {"keep-duplicates", 0, 0, G_OPTION_ARG_NONE, &request.keeps_duplicates,
         N_("Write a tile for every cell"), NULL},
        {"sprite", 0, 0, G_OPTION_ARG_NONE, &request.is_sprite,
         N_("Keep index 0 for transparent pixels"), NULL},
        {"transparent", 0, 0, G_OPTION_ARG_STRING, &request.transparent,
         N_("Take this colour as transparent"), "#RRGGBB"},
        {"colour", 0, 0, G_OPTION_ARG_STRING, &request.colour,
         N_("The models that must show it (default: both)"), "both|mono|only"},
        {0},
    };
    ProjectColour models;
    if (!command_parse(command, options, NULL, arguments, error) ||
        !check(&request, (*arguments)[0], &models, error))
        return false;
    g_autoptr(Asset) asset = asset_new("", &picture_kind, (*arguments)[0]);
    g_hash_table_insert(asset->keys, g_strdup(transparent_switch.key),
                        g_strdup(request.transparent));
    if (request.keeps_indices)
        g_hash_table_insert(asset->keys, g_strdup(keep_indices_switch.key), g_strdup("true"));
    g_autoptr(Conversion) conversion =
        conversion_new(asset, target_find(request.target, NULL), models);
    const bool is_done = conversion->video.has_surfaces
                             ? convert_to_surfaces(&request, conversion, error)
                             : convert_to_tiles(&request, conversion, error);
    print_faults(conversion);
    if (conversion_failed(conversion))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("%s was not converted"),
                    (*arguments)[0]);
    return is_done;
}

const Command convert_command = {"convert", "PNG", 1, N_("Turn a picture into a console’s tiles"),
                                 convert};
