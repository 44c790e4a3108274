/* Draws any part of a map at any reduction, in a time that depends only on the pixels made. */
#pragma once

#include "app/assets/tiled_map.h"
#include "app/ui/assets/grid.h"

/* Drawn tiles. Make a new one when the map's tilesets change. */
typedef struct TileCache TileCache;

TileCache *tile_cache_new(void);
void tile_cache_free(TileCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileCache, tile_cache_free)

/* Draws every `step`th pixel of the visible art over `out`, from pixel `first` of the map. */
void map_draw(const TiledMap *map, TileCache *cache, Grid out, Point first, int32_t step);
/* Then tints each cell by map_mark_at(). */
void map_draw_marks(const TiledMap *map, TiledRole role, Grid out, Point first, int32_t step);
/* A cell's collision flags or its palette; -1 if it has none. */
int map_mark_at(const TiledMap *map, TiledRole role, Point cell);
