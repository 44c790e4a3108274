/* Metasprites with their animations, from a .sprite file or from a picture alone. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/art/colour_sets.h"
#include "app/assets/convert/surface_art.h"
#include "app/assets/sources.h"
#include "app/assets/sprite_sheet.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"
#include "app/project/text_file.h"

enum {
    NEW_FRAME_SIDE = 16,
    NEW_FRAMES = 4,
};

static const AssetSwitch size_switch = {"size", SWITCH_SIZE, N_("Frame size, for a plain picture")};
static const AssetSwitch mirror_switch = {
    "mirror", SWITCH_BOOLEAN, N_("Add mirrored frames, for a console that cannot flip")};

/* A picture with no transparency and one colour too many has it in its lightest, by custom.
 * Art for four colours keeps to that where there are more. */
static void clear_lightest(Pixmap *pixmap, uint32_t palette_size)
{
    ColourSet colours = {0};
    for (size_t i = 0; i < pixmap_pixel_count(pixmap); i++) {
        if (!argb_is_opaque(pixmap->pixels[i]) || colours.count > palette_size)
            return;
        colour_set_add(&colours, pixmap->pixels[i] | 0xFF000000);
    }
    if (colours.count == SHADES || colours.count == palette_size)
        pixmap_clear_colour(pixmap, colours.colours[0]);
}

static SpriteSheet *read_sheet(Conversion *conversion, Pixmap **pixmap, GError **error)
{
    if (path_has_extension(conversion->path, ".sprite")) {
        g_autoptr(GBytes) bytes = conversion_read(conversion, conversion->path, error);
        g_autoptr(SpriteSheet) sheet =
            bytes ? sprite_sheet_parse(bytes, conversion->path, error) : NULL;
        g_autofree char *path = sheet ? path_beside(conversion->path, sheet->picture) : NULL;
        *pixmap = path ? art_read(conversion, path, error) : NULL;
        return *pixmap ? g_steal_pointer(&sheet) : NULL;
    }
    if (!(*pixmap = art_read(conversion, conversion->path, error)))
        return NULL;
    int32_t size[] = {(int32_t)(*pixmap)->width, (int32_t)(*pixmap)->height};
    if (asset_switch(conversion->asset, size_switch.key))
        value_read_numbers(asset_switch(conversion->asset, size_switch.key), size, 2);
    return sprite_sheet_new("", size[0], size[1]);
}

static uint32_t count_frames(const Conversion *conversion, const SpriteSheet *sheet,
                             const Pixmap *pixmap, GError **error)
{
    const uint32_t width = sheet->frame_width, height = sheet->frame_height;
    const uint32_t count = (pixmap->width / width) * (pixmap->height / height);
    if (conversion->video.has_surfaces && MAX(width, height) > SPRITE_MAX_FRAME_SIDE)
        return file_refuse(conversion->path, error,
                           _("frames are %u×%u pixels; the limit is %d×%d"), width, height,
                           SPRITE_MAX_FRAME_SIDE, SPRITE_MAX_FRAME_SIDE);
    if (!conversion->video.has_surfaces &&
        ((width | height) % TILE_SIDE || MAX(width, height) > SPRITE_MAX_FRAME_SIDE))
        return file_refuse(
            conversion->path, error,
            _("frames are %u×%u pixels; each side must be a multiple of 8, up to %d"), width,
            height, SPRITE_MAX_FRAME_SIDE);
    if (pixmap->width % width || pixmap->height % height)
        return file_refuse(conversion->path, error,
                           _("frames of %u×%u pixels do not fill the picture, which is %u×%u"),
                           width, height, pixmap->width, pixmap->height);
    if (count > SPRITE_MAX_FRAMES)
        return file_refuse(conversion->path, error, _("it has %u frames; the limit is %d"), count,
                           SPRITE_MAX_FRAMES);
    return count;
}

static bool put_offset(Conversion *conversion, int32_t offset)
{
    conversion_put8(conversion, offset);
    return offset >= G_MININT8 && offset <= G_MAXINT8;
}

static void put_frame(Conversion *conversion, const Tiling *tiling, SpriteFrame frame,
                      PixelRect place)
{
    bool is_near = put_offset(conversion, frame.box.x - frame.origin_x);
    is_near &= put_offset(conversion, frame.box.y - frame.origin_y);
    conversion_put8(conversion, frame.box.width);
    conversion_put8(conversion, frame.box.height);
    const uint32_t count_at = conversion->bytes->len;
    conversion_put8(conversion, 0);
    uint32_t parts = 0;
    for (int32_t y = 0; y < place.height; y += TILE_SIDE) {
        for (int32_t x = 0; x < place.width; x += TILE_SIDE) {
            const TileCell *cell = &tiling->cells[(place.y + y) / TILE_SIDE * tiling->columns +
                                                  (place.x + x) / TILE_SIDE];
            if (cell->tile == NO_TILE)
                continue;
            is_near &= put_offset(conversion, x - frame.origin_x);
            is_near &= put_offset(conversion, y - frame.origin_y);
            conversion_put8(conversion, cell->tile);
            conversion_put8(conversion, cell->attributes);
            parts++;
        }
    }
    conversion->bytes->data[count_at] = parts;
    if (!is_near)
        faults_add(conversion->faults, SEVERITY_ERROR, place,
                   _("this frame or its box is over 127 pixels from its origin"));
    if (parts > conversion->video.sprites)
        faults_add(conversion->faults, SEVERITY_ERROR, place,
                   _("this frame needs %u sprites; the %s has %u"), parts,
                   conversion->target->title, conversion->video.sprites);
}

static void put_animation(Conversion *conversion, const SpriteAnimation *animation, uint32_t frames)
{
    conversion_put8(conversion, animation->steps->len);
    conversion_put8(conversion, animation->loops);
    for (unsigned i = 0; i < animation->steps->len; i++) {
        const AnimationStep step = g_array_index(animation->steps, AnimationStep, i);
        conversion_put8(conversion, step.frame);
        conversion_put8(conversion, step.ticks);
        if (step.frame >= frames)
            faults_add(conversion->faults, SEVERITY_ERROR, (PixelRect){0},
                       _("the animation “%s” shows frame %u, but the last is %u"), animation->name,
                       step.frame, frames - 1);
    }
}

static void put_body(Conversion *conversion, const Tiling *tiling, const SpriteSheet *sheet,
                     uint32_t frames)
{
    conversion_put8(conversion, frames);
    conversion_put8(conversion, sheet->animations->len);
    uint32_t offset_at = conversion->bytes->len;
    for (uint32_t i = 0; i < frames + sheet->animations->len; i++)
        conversion_put16(conversion, 0);
    for (uint32_t i = 0; i < frames; i++, offset_at += 2) {
        conversion_point_here(conversion, offset_at);
        put_frame(conversion, tiling, sprite_sheet_frame(sheet, i),
                  sprite_sheet_frame_place(sheet, tiling->columns * TILE_SIDE, i));
    }
    for (unsigned i = 0; i < sheet->animations->len; i++, offset_at += 2) {
        conversion_point_here(conversion, offset_at);
        put_animation(conversion, sheet->animations->pdata[i], frames);
    }
}

static void define_names(Conversion *conversion, const SpriteSheet *sheet, uint32_t frames)
{
    const Asset *asset = conversion->asset;
    for (unsigned i = 0; i < sheet->animations->len; i++)
        conversion_define(conversion, asset->id << 8 | i, "ANIM", asset->name,
                          ((const SpriteAnimation *)sheet->animations->pdata[i])->name, NULL);
    conversion_define(conversion, frames, asset->macro, "FRAMES", NULL);
    art_define_size(conversion, sheet->frame_width, sheet->frame_height);
}

static void animate_all(SpriteSheet *sheet, const char *name, uint32_t frames)
{
    const SpriteAnimation *animation = sprite_sheet_add_animation(sheet, name);
    for (uint32_t i = 0; i < MIN(frames, SPRITE_MAX_STEPS); i++)
        g_array_append_vals(animation->steps, &(AnimationStep){i, SPRITE_USUAL_TICKS}, 1);
}

static bool put_surfaces(Conversion *conversion, const Pixmap *pixmap, const SpriteSheet *sheet,
                         uint32_t frames, GError **error)
{
    for (unsigned i = 0; i < sheet->animations->len; i++)
        put_animation(conversion, sheet->animations->pdata[i], frames);
    g_autoptr(GByteArray) animations = conversion_take_bytes(conversion);
    return surface_art_put_sprite(conversion, pixmap, sheet,
                                  asset_switch_is_on(conversion->asset, mirror_switch.key),
                                  animations, error);
}

static bool convert_sprite(Conversion *conversion, GError **error)
{
    g_autoptr(Pixmap) pixmap = NULL;
    g_autoptr(SpriteSheet) sheet = read_sheet(conversion, &pixmap, error);
    const uint32_t frames = sheet ? count_frames(conversion, sheet, pixmap, error) : 0;
    if (!frames)
        return false;
    /* With a mask, no colour needs to stand for what is transparent. */
    if (!asset_switch_is_on(conversion->asset, keep_indices_switch.key))
        clear_lightest(pixmap, conversion->video.has_surfaces
                                   ? SHADES
                                   : video_format_palette_size(&conversion->video));
    if (!sheet->animations->len)
        animate_all(sheet, "", frames);
    define_names(conversion, sheet, frames);
    if (conversion->video.has_surfaces)
        return put_surfaces(conversion, pixmap, sheet, frames, error);
    const TileRules rules = {
        .colours = {.use = PALETTES_SPRITE, .area_side = TILE_SIDE},
        .merges = true,
        .flips = true,
        .most_tiles = TILES_AFTER_FONT,
    };
    g_autoptr(Tiling) tiling = art_tile(conversion, pixmap, rules, error);
    if (!tiling)
        return false;
    art_put(conversion, tiling, 0);
    put_body(conversion, tiling, sheet, frames);
    return true;
}

static bool create_sprite(const char *path, GError **error)
{
    g_autofree char *picture_path = source_picture_path(path);
    g_autoptr(Pixmap) pixmap = pixmap_new(NEW_FRAMES * NEW_FRAME_SIDE, NEW_FRAME_SIDE, 0);
    g_autoptr(SpriteSheet) sheet =
        sprite_sheet_new(strrchr(picture_path, '/') + 1, NEW_FRAME_SIDE, NEW_FRAME_SIDE);
    animate_all(sheet, "idle", 1);
    g_autoptr(GBytes) text = sprite_sheet_serialise(sheet, error);
    return text && pixmap_save(pixmap, picture_path, error) && file_write_bytes(path, text, error);
}

const AssetKind sprite_kind = {
    .name = "sprite",
    .title = N_("Sprite"),
    .type = TYPE_NUMBER_SPRITE,
    .compresses = true,
    .extensions = (const char *const[]){".sprite", ".png", NULL},
    .switches = (const AssetSwitch *const[]){&keep_indices_switch, &transparent_switch,
                                             &palettes_switch, &size_switch, &mirror_switch, NULL},
    .convert = convert_sprite,
    .create = create_sprite,
};
