#include "app/ui/assets/map_drawing.h"

enum {
    SLOTS = 8192,
    FLIP_SHIFT = 19, /* brings a cell's flip bits down to the top of a slot's number */
};

struct TileCache {
    struct {
        uint32_t cell;
        uint32_t *pixels;
    } slots[SLOTS];
};

TileCache *tile_cache_new(void)
{
    return g_new0(TileCache, 1);
}

void tile_cache_free(TileCache *cache)
{
    for (uint32_t i = 0; i < SLOTS; i++)
        g_free(cache->slots[i].pixels);
    g_free(cache);
}

static const uint32_t *pixels_of(const TiledMap *map, TileCache *cache, uint32_t cell)
{
    const uint32_t slot = (cell ^ cell >> FLIP_SHIFT) % SLOTS;
    if (cache->slots[slot].cell != cell) {
        g_free(cache->slots[slot].pixels);
        cache->slots[slot].cell = cell;
        cache->slots[slot].pixels = g_new0(uint32_t, (size_t)map->tile_width * map->tile_height);
        tiled_map_draw_cell(map, cell, cache->slots[slot].pixels, map->tile_width);
    }
    return cache->slots[slot].pixels;
}

/* Where a column of the output falls in the map. These are the same for every row. */
typedef struct Sample {
    uint32_t column, x;
} Sample;

static Sample *samples_new(const TiledMap *map, int32_t count, int32_t first, int32_t step)
{
    Sample *samples = g_new0(Sample, count);
    for (int32_t i = 0; i < count; i++) {
        const uint32_t x = first + i * step;
        samples[i] = (Sample){x / map->tile_width, x % map->tile_width};
    }
    return samples;
}

static void draw_row(const TiledMap *map, TileCache *cache, const TiledLayer *layer, uint32_t y,
                     const Sample *samples, Grid row)
{
    const uint32_t *cells = layer->cells + (size_t)(y / map->tile_height) * map->width;
    const uint32_t line = y % map->tile_height * map->tile_width;
    for (int32_t x = 0; x < row.width; x++) {
        const uint32_t cell = cells[samples[x].column];
        const uint32_t pixel = cell ? pixels_of(map, cache, cell)[line + samples[x].x] : 0;
        row.cells[x] = argb_is_opaque(pixel) ? pixel : row.cells[x];
    }
}

void map_draw(const TiledMap *map, TileCache *cache, Grid out, Point first, int32_t step)
{
    g_autofree Sample *samples = samples_new(map, out.width, first.x, step);
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = map->layers->pdata[i];
        for (int32_t y = 0; y < out.height && layer->role == TILED_ART && layer->is_visible; y++)
            draw_row(map, cache, layer, first.y + y * step, samples,
                     (Grid){grid_at(out, 0, y), out.width, 1});
    }
}

int map_mark_at(const TiledMap *map, TiledRole role, Point cell)
{
    if (role == TILED_PALETTE)
        return tiled_map_mark(map, role, cell.x, cell.y);
    const uint32_t flags = tiled_map_flags(map, cell.x, cell.y);
    return flags ? (int)flags : -1;
}

static uint32_t mark_colour(int mark)
{
    static const uint32_t colours[] = {0xFF1C71D8, 0xFFE01B24, 0xFF2EC27E, 0xFFF5C211, 0xFFC061CB,
                                       0xFFFF7800, 0xFF00C8D8, 0xFFF66198, 0xFF865E3C};
    return colours[mark % G_N_ELEMENTS(colours)];
}

static uint32_t half_and_half(uint32_t pixel, uint32_t tint)
{
    const uint32_t under = argb_is_opaque(pixel) ? pixel : 0xC0C0C0;
    return 0xFF000000 | ((under >> 1 & 0x7F7F7F) + (tint >> 1 & 0x7F7F7F));
}

static void find_tints(const TiledMap *map, TiledRole role, const Sample *samples, int32_t row,
                       Grid tints)
{
    for (int32_t x = 0; x < tints.width; x++) {
        if (x > 0 && samples[x].column == samples[x - 1].column) {
            tints.cells[x] = tints.cells[x - 1];
            continue;
        }
        const int mark = map_mark_at(map, role, (Point){samples[x].column, row});
        tints.cells[x] = mark < 0 ? 0 : mark_colour(mark);
    }
}

void map_draw_marks(const TiledMap *map, TiledRole role, Grid out, Point first, int32_t step)
{
    g_autofree Sample *samples = samples_new(map, out.width, first.x, step);
    g_auto(Grid) tints = grid_new(out.width, 1, 0);
    for (int32_t y = 0, last_row = -1; y < out.height; y++) {
        const int32_t row = (first.y + y * step) / (int32_t)map->tile_height;
        if (row != last_row)
            find_tints(map, role, samples, row, tints);
        last_row = row;
        uint32_t *pixels = grid_at(out, 0, y);
        for (int32_t x = 0; x < out.width; x++)
            pixels[x] = tints.cells[x] ? half_and_half(pixels[x], tints.cells[x]) : pixels[x];
    }
}
