#include "app/ui/assets/thumbnail.h"

#include "app/assets/palette_set.h"
#include "app/assets/sprite_sheet.h"
#include "app/project/file_name.h"
#include "app/ui/assets/map_drawing.h"
#include "emulation/file.h"

enum {
    MOST_SIDE = 80, /* twice what is shown */
};

/* Returns the step at which to sample art of that size. */
static int32_t start_thumbnail(Grid *thumbnail, uint32_t width, uint32_t height)
{
    const uint32_t step = (MAX(width, height) + MOST_SIDE - 1) / MOST_SIDE;
    *thumbnail = grid_new(MAX(width / step, 1), MAX(height / step, 1), 0);
    return (int32_t)step;
}

static void draw_picture(Grid *thumbnail, const Pixmap *picture, uint32_t width, uint32_t height)
{
    if (!picture)
        return;
    const int32_t step =
        start_thumbnail(thumbnail, MIN(width, picture->width), MIN(height, picture->height));
    grid_sample(grid_of_pixmap(picture), *thumbnail, (Point){0}, step);
}

static void draw_sprite(Grid *thumbnail, const SpriteSheet *sheet, const Target *target)
{
    if (!sheet)
        return;
    g_autofree char *shared = path_beside(sheet->path, sheet->picture);
    g_autofree char *path = asset_file_for(shared, target);
    g_autoptr(Pixmap) picture = pixmap_load(path, NULL);
    draw_picture(thumbnail, picture, sheet->frame_width, sheet->frame_height);
}

static void draw_map(Grid *thumbnail, const TiledMap *map)
{
    if (!map)
        return;
    const int32_t step =
        start_thumbnail(thumbnail, map->width * map->tile_width, map->height * map->tile_height);
    g_autoptr(TileCache) tiles = tile_cache_new();
    map_draw(map, tiles, *thumbnail, (Point){0}, step);
}

static void draw_palettes(Grid *thumbnail, const PaletteSet *set)
{
    const uint32_t first_sprite = set ? set->palettes[PALETTES_BACKGROUND].count : 0;
    const uint32_t count = set ? first_sprite + set->palettes[PALETTES_SPRITE].count : 0;
    if (count == 0)
        return;
    *thumbnail = grid_new(set->size, count, 0);
    for (uint32_t i = 0; i < count; i++)
        memcpy(grid_at(*thumbnail, 0, i),
               i < first_sprite ? set->palettes[PALETTES_BACKGROUND].colours[i]
                                : set->palettes[PALETTES_SPRITE].colours[i - first_sprite],
               set->size * sizeof *thumbnail->cells);
}

Grid thumbnail_of(const AssetKind *kind, const char *path, const Target *target)
{
    Grid thumbnail = {0};
    g_autoptr(GBytes) bytes = file_read_bytes(path, ASSET_MAX_FILE_SIZE, NULL);
    if (!bytes)
        return thumbnail;
    /* A console with no tiles may have a picture in the place of a map. */
    if (kind == &map_kind && !path_has_extension(path, ".png")) {
        g_autoptr(TiledMap) map =
            tiled_map_parse(bytes, path, asset_read_file_for, (void *)target, NULL);
        draw_map(&thumbnail, map);
    } else if (kind == &palette_kind) {
        g_autoptr(PaletteSet) set = palette_set_parse(bytes, path, NULL);
        draw_palettes(&thumbnail, set);
    } else if (path_has_extension(path, ".sprite")) {
        g_autoptr(SpriteSheet) sheet = sprite_sheet_parse(bytes, path, NULL);
        draw_sprite(&thumbnail, sheet, target);
    } else {
        g_autoptr(Pixmap) picture = pixmap_parse(bytes, path, NULL);
        draw_picture(&thumbnail, picture, PIXMAP_MAX_SIDE, PIXMAP_MAX_SIDE);
    }
    return thumbnail;
}
