/* Maps, from Tiled or from one large picture. A Tiled map is drawn first, so layers, flips and
 * tiles of any size need nothing of the console, and faults are at their places in the map. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/convert/surface_art.h"
#include "app/assets/sources.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"
#include "app/project/text_file.h"
#include "app/toolchain/link/layout.h"

enum {
    MAX_BLOCK_KINDS = 256,
    MAX_BLOCKS_ALONG = 2047,
    MAX_BLOCKS = 1024 * 1024,
    MAX_OBJECTS = 255,
    BODY_SIZE = 12,
    OBJECT_SIZE = 14,
    SECTION_STEP = 64,
    SECTION_WIDTH = SECTION_STEP + 18,  /* the widest strip is 19 blocks */
    SECTION_HEIGHT = SECTION_STEP + 16, /* the tallest box touches 17 */
    FLAGS_MASK = 0x7F,
    NEW_MAP_SIDE = 32,
    NEW_TILESET_SIDE = 64,
};

/* The library's MapBlock. */
typedef struct Block {
    uint8_t tiles[4], palette, flags;
} Block;

static uint32_t in_blocks(uint32_t pixels)
{
    return (pixels + BLOCK_SIDE - 1) / BLOCK_SIDE;
}

static bool check_size(const Conversion *conversion, const TiledMap *map, GError **error)
{
    const uint32_t across = in_blocks(map->width * map->tile_width);
    const uint32_t down = in_blocks(map->height * map->tile_height);
    return (MAX(across, down) <= MAX_BLOCKS_ALONG && across * down <= MAX_BLOCKS) ||
           file_refuse(conversion->path, error,
                       _("it is %u×%u blocks of 16 pixels; a map can have %d, and %d along a side"),
                       across, down, MAX_BLOCKS, MAX_BLOCKS_ALONG);
}

/* ---- Blocks ---- */

typedef struct Work {
    Conversion *conversion;
    const TiledMap *map; /* NULL for a picture */
    const MapDrawing *drawing;
    const Tiling *tiling;
    uint32_t first_tile;
    uint32_t across, down;
    uint8_t *cells;
    Block kinds[MAX_BLOCK_KINDS];
    uint32_t kind_count;
} Work;

/* Where the map ends half way through a block, the rest is the blank tile. */
static Block read_block(const Work *work, PixelRect place)
{
    const Conversion *conversion = work->conversion;
    const TiledMap *map = work->map;
    Block block = {0};
    int mark = -1;
    for (uint32_t i = 0; i < G_N_ELEMENTS(block.tiles); i++) {
        const uint32_t x = place.x + i % 2 * TILE_SIDE, y = place.y + i / 2 * TILE_SIDE;
        if (x >= work->drawing->width || y >= work->drawing->height)
            continue;
        const TileCell *cell = &work->tiling->cells[map_drawing_tile_at(work->drawing, x, y)];
        block.tiles[i] = work->first_tile + cell->tile;
        block.palette = cell->palette;
        if (!map)
            continue;
        const uint32_t column = x / map->tile_width, row = y / map->tile_height;
        block.flags |= tiled_map_flags(map, column, row) & FLAGS_MASK;
        mark = mark < 0 ? tiled_map_mark(map, TILED_PALETTE, column, row) : mark;
    }
    if (mark >= conversion->video.background_palettes)
        faults_add(conversion->faults, SEVERITY_ERROR, place,
                   _("this is marked for palette %d, but the last is %d"), mark,
                   conversion->video.background_palettes - 1);
    block.palette = mark < 0 ? block.palette : mark;
    return block;
}

static void read_blocks(Work *work)
{
    for (uint32_t i = 0; i < work->across * work->down; i++) {
        const PixelRect place = {(int32_t)(i % work->across * BLOCK_SIDE),
                                 (int32_t)(i / work->across * BLOCK_SIDE), BLOCK_SIDE, BLOCK_SIDE};
        const Block block = read_block(work, place);
        uint32_t kind = 0;
        while (kind < work->kind_count && memcmp(&work->kinds[kind], &block, sizeof block) != 0)
            kind++;
        if (kind == MAX_BLOCK_KINDS)
            faults_add(work->conversion->faults, SEVERITY_ERROR, place,
                       _("a map can have %d different blocks, and this is another"),
                       MAX_BLOCK_KINDS);
        else if (kind == work->kind_count)
            work->kinds[work->kind_count++] = block;
        work->cells[i] = kind;
    }
}

static void put_kinds(const Work *work)
{
    g_byte_array_append(work->conversion->bytes, (const uint8_t *)work->kinds,
                        work->kind_count * sizeof(Block));
}

/* ---- Sections, which the library's open_map.h describes ---- */

static uint32_t in_sections(uint32_t blocks)
{
    return (blocks + SECTION_STEP - 1) / SECTION_STEP;
}

static uint32_t section_width(const Work *work)
{
    return MIN(work->across, SECTION_WIDTH);
}

static void put_section(const Work *work, uint32_t left, uint32_t top)
{
    Conversion *conversion = work->conversion;
    g_array_append_val(conversion->parts, conversion->bytes->len);
    put_kinds(work);
    for (uint32_t y = top; y < MIN(top + SECTION_HEIGHT, work->down); y++) {
        for (uint32_t x = left; x < left + section_width(work); x++)
            conversion_put8(conversion, x < work->across ? work->cells[y * work->across + x] : 0);
    }
}

static void put_sections(const Work *work)
{
    const uint32_t across = in_sections(work->across), count = across * in_sections(work->down);
    for (uint32_t i = 0; i < count * conversion_part_entry_size(work->conversion); i++)
        conversion_put8(work->conversion, 0);
    for (uint32_t i = 0; i < count; i++)
        put_section(work, i % across * SECTION_STEP, i / across * SECTION_STEP);
}

/* ---- Objects ---- */

/* A number that depends on the name alone, and so is the same in every map. It is never 0, and fits
 * a 16-bit int. */
static uint32_t define_object_name(Conversion *conversion, const char *name)
{
    g_autofree char *c_name = value_c_name(name);
    if (!*c_name)
        return 0;
    const uint32_t number = g_str_hash(c_name) % 32749 + 1;
    conversion_define(conversion, number, "OBJECT", c_name, NULL);
    return number;
}

static void put_objects(Conversion *conversion, const GPtrArray *objects)
{
    for (unsigned i = 0; objects && i < objects->len; i++) {
        const TiledObject *object = objects->pdata[i];
        const PixelRect place = object->place;
        const PixelRect mark = {place.x, place.y, MAX(place.width, 1), MAX(place.height, 1)};
        const int32_t numbers[] = {place.x, place.y, place.width, place.height, object->value};
        conversion_put16(conversion, define_object_name(conversion, *object->kind ? object->kind
                                                                                  : object->name));
        conversion_put16(conversion, define_object_name(conversion, object->name));
        for (size_t j = 0; j < G_N_ELEMENTS(numbers); j++) {
            conversion_put16(conversion, numbers[j]);
            if (numbers[j] < G_MININT16 || numbers[j] > G_MAXINT16)
                faults_add(conversion->faults, SEVERITY_ERROR, mark,
                           _("this object's number %d does not fit in 16 bits"), numbers[j]);
        }
        if (i >= MAX_OBJECTS)
            faults_add(conversion->faults, SEVERITY_ERROR, mark,
                       _("a map can have %d objects, and this is another"), MAX_OBJECTS);
    }
}

/* ---- The whole ---- */

static void put_body(const Work *work)
{
    Conversion *conversion = work->conversion;
    const GPtrArray *objects = work->map ? work->map->objects : NULL;
    const uint32_t object_count = objects ? objects->len : 0;
    const uint32_t cell_count = work->across * work->down;
    const uint32_t kinds_size = work->kind_count * sizeof(Block);
    const bool is_whole =
        conversion->bytes->len + BODY_SIZE + cell_count + kinds_size + object_count * OBJECT_SIZE <=
        BANK_SIZE;
    conversion_put16(conversion, work->across);
    conversion_put16(conversion, work->down);
    const uint32_t blocks_at = conversion->bytes->len, objects_at = blocks_at + 2;
    conversion_put16(conversion, 0);
    conversion_put16(conversion, 0);
    conversion_put8(conversion, object_count);
    conversion_put8(conversion, is_whole ? 0 : section_width(work));
    conversion_put16(conversion, kinds_size);
    g_byte_array_append(conversion->bytes, work->cells, is_whole ? cell_count : 0);
    conversion_point_here(conversion, objects_at);
    put_objects(conversion, objects);
    conversion_point_here(conversion, blocks_at);
    if (is_whole)
        put_kinds(work);
    else
        put_sections(work);
}

static GBytes *read_for_map(void *conversion, const char *path, GError **error)
{
    return conversion_read(conversion, path, error);
}

static bool convert_drawing(Conversion *conversion, const TiledMap *map, const MapDrawing *drawing,
                            GError **error)
{
    if (conversion->video.has_surfaces) {
        put_objects(conversion, map ? map->objects : NULL);
        g_autoptr(GByteArray) objects = conversion_take_bytes(conversion);
        return surface_art_put_map(conversion, map, drawing, objects, error);
    }
    const TileRules rules = {.colours.area_side = BLOCK_SIDE,
                             .merges = true,
                             .backs_text = true,
                             .most_tiles = conversion->video.tiles - 1};
    g_autoptr(Tiling) tiling = art_tile(conversion, drawing->pixmap, rules, error);
    map_drawing_place_faults(drawing, conversion->faults);
    if (!tiling)
        return false;
    Work work = {conversion,
                 map,
                 drawing,
                 tiling,
                 art_first_tile(conversion, tiling),
                 .across = in_blocks(drawing->width),
                 .down = in_blocks(drawing->height)};
    g_autofree uint8_t *cells = work.cells = g_malloc_n(work.across, work.down);
    read_blocks(&work);
    art_put(conversion, tiling, work.first_tile);
    put_body(&work);
    art_define_size(conversion, drawing->width, drawing->height);
    return true;
}

static bool convert_map(Conversion *conversion, GError **error)
{
    g_autoptr(TiledMap) map = NULL;
    g_autoptr(MapDrawing) drawing = NULL;
    if (path_has_extension(conversion->path, ".png")) {
        Pixmap *pixmap = art_read(conversion, conversion->path, error);
        drawing = pixmap ? map_drawing_of_picture(pixmap) : NULL;
    } else {
        g_autoptr(GBytes) bytes = conversion_read(conversion, conversion->path, error);
        map = bytes ? tiled_map_parse(bytes, conversion->path, read_for_map, conversion, error)
                    : NULL;
        if (map && check_size(conversion, map, error))
            drawing = map_drawing_new(conversion, map, error);
    }
    return drawing && convert_drawing(conversion, map, drawing, error);
}

/* Its tileset starts with a block of each grey. */
static bool create_map(const char *path, GError **error)
{
    g_autofree char *picture_path = source_picture_path(path);
    g_autoptr(Pixmap) pixmap = pixmap_new(NEW_TILESET_SIDE, NEW_TILESET_SIDE, colour_of_shade(0));
    for (uint32_t i = 0; i < NEW_TILESET_SIDE * BLOCK_SIDE; i++)
        pixmap->pixels[i] = colour_of_shade(i % NEW_TILESET_SIDE / BLOCK_SIDE);
    g_autoptr(GBytes) text =
        tiled_map_blank(NEW_MAP_SIDE, NEW_MAP_SIDE, BLOCK_SIDE, strrchr(picture_path, '/') + 1,
                        pixmap->width, pixmap->height);
    return pixmap_save(pixmap, picture_path, error) && file_write_bytes(path, text, error);
}

const AssetKind map_kind = {
    .name = "map",
    .title = N_("Map"),
    .type = TYPE_NUMBER_MAP,
    .compresses = true,
    .extensions = (const char *const[]){".tmx", ".tmj", ".png", NULL},
    .switches = (const AssetSwitch *const[]){&backdrop_switch, &palettes_switch,
                                             &plain_shades_switch, &replace_font_switch, NULL},
    .convert = convert_map,
    .create = create_map,
};
