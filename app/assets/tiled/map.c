/* The model of a map. read.c and write.c deal with its file. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/kind.h"
#include "app/assets/tiled/parts.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"

enum {
    MARKER_COLUMNS = 16,
};

static const char *const role_names[] = {
    [TILED_COLLISION] = "Collision", [TILED_PALETTE] = "Palette"};

static void tileset_free(void *data)
{
    TiledTileset *tileset = data;
    g_free(tileset->name);
    g_free(tileset->picture_path);
    g_clear_pointer(&tileset->picture, pixmap_free);
    g_hash_table_unref(tileset->flags);
    g_free(tileset);
}

static void layer_free(void *data)
{
    TiledLayer *layer = data;
    g_free(layer->name);
    g_free(layer->cells);
    g_free(layer);
}

static void object_free(void *data)
{
    TiledObject *object = data;
    g_free(object->name);
    g_free(object->kind);
    g_free(object);
}

static void *object_copy(const void *data, G_GNUC_UNUSED void *unused)
{
    TiledObject *copy = g_memdup2(data, sizeof *copy);
    copy->name = g_strdup(copy->name);
    copy->kind = g_strdup(copy->kind);
    return copy;
}

TiledMap *tiled_map_new(GBytes *original, const char *path)
{
    TiledMap *map = g_new(TiledMap, 1);
    *map = (TiledMap){
        .tilesets = g_ptr_array_new_with_free_func(tileset_free),
        .layers = g_ptr_array_new_with_free_func(layer_free),
        .objects = g_ptr_array_new_with_free_func(object_free),
        .path = g_strdup(path),
        .original = g_bytes_ref(original),
    };
    return map;
}

void tiled_map_free(TiledMap *map)
{
    g_ptr_array_unref(map->tilesets);
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->objects);
    g_clear_pointer(&map->original_objects, g_ptr_array_unref);
    g_free(map->path);
    g_bytes_unref(map->original);
    g_free(map);
}

TiledTileset *tiled_map_add_tileset(TiledMap *map, const char *name, uint32_t first)
{
    TiledTileset *tileset = g_new(TiledTileset, 1);
    *tileset = (TiledTileset){g_strdup(name), first, .flags = g_hash_table_new(NULL, NULL),
                              .is_markers = g_str_equal(name, MARKERS_NAME)};
    g_ptr_array_add(map->tilesets, tileset);
    return tileset;
}

static uint32_t tiles_along(const TiledTileset *tileset, uint32_t pixels, uint32_t side)
{
    return (pixels + tileset->spacing - MIN(pixels, tileset->margin)) / (side + tileset->spacing);
}

void tiled_tileset_set_picture(TiledTileset *tileset, Pixmap *picture)
{
    tileset->picture = picture;
    tileset->picture_path = g_strdup(picture->path);
    tileset->columns = tiles_along(tileset, picture->width, tileset->tile_width);
    tileset->count = tileset->columns * tiles_along(tileset, picture->height, tileset->tile_height);
}

TiledLayer *tiled_map_add_layer(TiledMap *map, const char *name)
{
    TiledLayer *layer = g_new(TiledLayer, 1);
    *layer = (TiledLayer){g_strdup(name), .is_visible = true,
                          .cells = g_new0(uint32_t, (size_t)map->width * map->height)};
    g_autofree char *plain = g_strstrip(g_strdup(name));
    for (TiledRole role = TILED_COLLISION; role <= TILED_PALETTE; role++)
        layer->role = g_ascii_strcasecmp(plain, role_names[role]) == 0 ? role : layer->role;
    g_ptr_array_add(map->layers, layer);
    return layer;
}

TiledObject *tiled_map_add_object(TiledMap *map, const char *name, const char *kind,
                                  PixelRect place)
{
    TiledObject *object = g_new(TiledObject, 1);
    *object = (TiledObject){0, g_strdup(name ? name : ""), g_strdup(kind ? kind : ""), place, 0};
    g_ptr_array_add(map->objects, object);
    return object;
}

void tiled_map_remember_objects(TiledMap *map)
{
    map->original_objects = g_ptr_array_copy(map->objects, object_copy, NULL);
}

bool tiled_map_check_size(const char *path, double width, double height, GError **error)
{
    return (MIN(width, height) >= 1 && MAX(width, height) <= TILED_MAX_SIDE) ||
           file_refuse(path, error, _("the map is %.0f×%.0f cells; a side has from 1 to %d"), width,
                       height, TILED_MAX_SIDE);
}

bool tiled_map_resize(TiledMap *map, uint32_t width, uint32_t height, GError **error)
{
    if (!tiled_map_check_size(map->path, width, height, error))
        return false;
    for (unsigned i = 0; i < map->layers->len; i++) {
        TiledLayer *layer = map->layers->pdata[i];
        g_autofree uint32_t *old = layer->cells;
        layer->cells = g_new0(uint32_t, (size_t)width * height);
        for (size_t row = 0; row < MIN(height, map->height); row++)
            memcpy(layer->cells + row * width, old + row * map->width,
                   MIN(width, map->width) * sizeof *old);
    }
    map->width = width;
    map->height = height;
    return true;
}

/* ---- Tiles ---- */

const TiledTileset *tiled_map_tileset(const TiledMap *map, uint32_t cell)
{
    const uint32_t tile = cell & TILED_TILE_MASK;
    const TiledTileset *found = NULL;
    for (unsigned i = 0; i < map->tilesets->len; i++) {
        const TiledTileset *tileset = map->tilesets->pdata[i];
        if (tileset->first <= tile && (!found || tileset->first > found->first))
            found = tileset;
    }
    return found && tile - found->first < found->count ? found : NULL;
}

static uint32_t tile_number(const TiledTileset *tileset, uint32_t cell)
{
    return (cell & TILED_TILE_MASK) - tileset->first;
}

void tiled_map_draw_cell(const TiledMap *map, uint32_t cell, uint32_t *pixels, size_t stride)
{
    const TiledTileset *tileset = tiled_map_tileset(map, cell);
    if (!tileset || !tileset->picture)
        return;
    const uint32_t number = tile_number(tileset, cell);
    const uint32_t width = tileset->tile_width, height = tileset->tile_height;
    const size_t left = tileset->margin + number % tileset->columns * (width + tileset->spacing);
    const size_t top = tileset->margin + number / tileset->columns * (height + tileset->spacing);
    const size_t sheet_width = tileset->picture->width;
    const uint32_t *tile = tileset->picture->pixels + top * sheet_width + left;
    const bool is_turned = cell & TILED_DIAGONAL_FLIP && width == height;
    for (uint32_t y = 0; y < MIN(height, map->tile_height); y++) {
        const uint32_t down = cell & TILED_Y_FLIP ? height - 1 - y : y;
        for (uint32_t x = 0; x < MIN(width, map->tile_width); x++) {
            const uint32_t across = cell & TILED_X_FLIP ? width - 1 - x : x;
            const uint32_t argb =
                tile[is_turned ? across * sheet_width + down : down * sheet_width + across];
            if (argb_is_opaque(argb))
                pixels[y * stride + x] = argb;
        }
    }
}

/* ---- Marks ---- */

static TiledLayer *find_layer(const TiledMap *map, TiledRole role)
{
    for (unsigned i = 0; i < map->layers->len; i++) {
        if (((const TiledLayer *)map->layers->pdata[i])->role == role)
            return map->layers->pdata[i];
    }
    return NULL;
}

static uint32_t tile_flags(const TiledMap *map, uint32_t cell)
{
    const TiledTileset *tileset = tiled_map_tileset(map, cell);
    return tileset ? GPOINTER_TO_UINT(g_hash_table_lookup(
                         tileset->flags, GUINT_TO_POINTER(tile_number(tileset, cell))))
                   : 0;
}

int tiled_map_mark(const TiledMap *map, TiledRole role, uint32_t column, uint32_t row)
{
    const TiledLayer *layer = find_layer(map, role);
    const uint32_t cell = layer ? layer->cells[row * map->width + column] : 0;
    const TiledTileset *tileset = tiled_map_tileset(map, cell);
    if (!tileset)
        return -1;
    if (tileset->is_markers || role == TILED_PALETTE)
        return (int)tile_number(tileset, cell);
    return tile_flags(map, cell) ? (int)tile_flags(map, cell) : TILED_SOLID;
}

uint32_t tiled_map_flags(const TiledMap *map, uint32_t column, uint32_t row)
{
    const int mark = tiled_map_mark(map, TILED_COLLISION, column, row);
    uint32_t flags = MAX(mark, 0);
    for (unsigned i = 0; mark < 0 && i < map->layers->len; i++) {
        const TiledLayer *layer = map->layers->pdata[i];
        if (layer->role == TILED_ART && layer->is_visible)
            flags |= tile_flags(map, layer->cells[row * map->width + column]);
    }
    return flags;
}

/* A marker is a grey frame, with a coloured stripe for each bit of its number. */
static Pixmap *draw_markers(uint32_t width, uint32_t height)
{
    static const uint32_t stripes[] = {0xE01B24, 0x3584E4, 0x33D17A, 0xF6D32D,
                                       0x9141AC, 0xFF7800, 0x986A44, 0};
    Pixmap *pixmap = pixmap_new(MARKER_COLUMNS * width, TILED_MARKERS / MARKER_COLUMNS * height, 0);
    for (uint32_t y = 0; y < pixmap->height; y++) {
        for (uint32_t x = 0; x < pixmap->width; x++) {
            const uint32_t number = y / height * MARKER_COLUMNS + x / width;
            const uint32_t bit = (x % width + y % height) % G_N_ELEMENTS(stripes);
            if (number >> bit & 1 || !(x % width) || !(y % height))
                pixmap->pixels[y * pixmap->width + x] =
                    0xFF000000 | (number >> bit & 1 ? stripes[bit] : 0x77767B);
        }
    }
    return pixmap;
}

static const TiledTileset *ensure_markers(TiledMap *map, GError **error)
{
    /* Leaves the others room to grow before Tiled has numbered them again. */
    enum {
        GAP = 4096
    };
    uint32_t first = 1;
    for (unsigned i = 0; i < map->tilesets->len; i++) {
        const TiledTileset *tileset = map->tilesets->pdata[i];
        if (tileset->is_markers)
            return tileset;
        first = MAX(first, tileset->first + tileset->count + GAP);
    }
    g_autofree char *name = g_strdup_printf("marks-%ux%u.png", map->tile_width, map->tile_height);
    g_autoptr(Pixmap) picture = draw_markers(map->tile_width, map->tile_height);
    g_free(picture->path);
    picture->path = path_beside(map->path, name);
    if (!g_file_test(picture->path, G_FILE_TEST_EXISTS) &&
        !pixmap_save(picture, picture->path, error))
        return NULL;
    TiledTileset *markers = tiled_map_add_tileset(map, MARKERS_NAME, first);
    markers->tile_width = map->tile_width;
    markers->tile_height = map->tile_height;
    tiled_tileset_set_picture(markers, g_steal_pointer(&picture));
    return markers;
}

bool tiled_map_set_mark(TiledMap *map, TiledRole role, uint32_t column, uint32_t row, int mark,
                        GError **error)
{
    if (tiled_map_mark(map, role, column, row) == mark)
        return true;
    const TiledTileset *markers = mark < 0 ? NULL : ensure_markers(map, error);
    if (mark >= 0 && !markers)
        return false;
    TiledLayer *layer = find_layer(map, role);
    layer = layer ? layer : tiled_map_add_layer(map, role_names[role]);
    layer->cells[row * map->width + column] = markers ? markers->first + mark : 0;
    return true;
}
