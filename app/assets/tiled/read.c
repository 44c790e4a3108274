#include <glib/gi18n.h>
#include <math.h>

#include "app/assets/kind.h"
#include "app/assets/tiled/document.h"
#include "app/assets/tiled/parts.h"
#include "app/assets/values.h"
#include "app/assets/video_format.h"
#include "app/project/file_name.h"
#include "emulation/file.h"

enum {
    MAX_TILE_SIDE = 512,
    NEWEST_VERSION = 1,    /* before the dot */
    ID_BY_ORDER = 1 << 30, /* old files give their objects none */
};

typedef struct Reader {
    TiledMap *map;
    FileReader read;
    void *data;
} Reader;

static GBytes *read_from_disk(G_GNUC_UNUSED void *data, const char *path, GError **error)
{
    return file_read_bytes(path, ASSET_MAX_FILE_SIZE, error);
}

static bool open_other(const Reader *reader, const char *path, Document *document, GError **error)
{
    g_autoptr(GBytes) bytes = reader->read(reader->data, path, error);
    return bytes && document_parse(document, bytes, path, error);
}

static char *read_text(const Document *document, void *node, const char *key)
{
    char *text = node ? document->dialect->get(node, key) : NULL;
    return text ? text : g_strdup("");
}

static uint32_t read_count(const Document *document, void *node, const char *key)
{
    const double number = document_number(document, node, key, 0);
    return (uint32_t)MAX(number, 0);
}

static double read_property(const Document *document, void *node, const char *name,
                            double otherwise)
{
    return document_number(document, node ? document_property(document, node, name) : NULL, "value",
                           otherwise);
}

static bool read_tile_size(const Document *document, void *node, uint32_t *width, uint32_t *height,
                           GError **error)
{
    *width = read_count(document, node, "tilewidth");
    *height = read_count(document, node, "tileheight");
    return (*width && *height) || file_refuse(document->path, error, _("its tiles have no size"));
}

/* ---- Tilesets ---- */

static void read_tiles(const Document *document, void *node, TiledTileset *tileset)
{
    g_autoptr(GPtrArray) tiles = document->dialect->list(node, CHILD_TILES);
    for (unsigned i = 0; i < tiles->len; i++) {
        const uint32_t number = read_count(document, tiles->pdata[i], "id");
        const uint32_t flags =
            (int32_t)read_property(document, tiles->pdata[i], "flags", 0) |
            (read_property(document, tiles->pdata[i], "solid", 0) ? TILED_SOLID : 0);
        g_hash_table_insert(tileset->flags, GUINT_TO_POINTER(number),
                            GUINT_TO_POINTER(flags % TILED_MARKERS));
        tileset->count = MAX(tileset->count, number + 1);
    }
}

static bool read_tileset_body(const Reader *reader, const Document *document, void *node,
                              uint32_t first, GError **error)
{
    g_autofree char *name = read_text(document, node, "name");
    TiledTileset *tileset = tiled_map_add_tileset(reader->map, name, first);
    tileset->margin = read_count(document, node, "margin");
    tileset->spacing = read_count(document, node, "spacing");
    if (!read_tile_size(document, node, &tileset->tile_width, &tileset->tile_height, error))
        return false;
    read_tiles(document, node, tileset);
    g_autofree char *image = document->dialect->get(node, "image");
    if (!image)
        return true;
    g_autofree char *path = path_beside(document->path, image);
    g_autoptr(GBytes) bytes = reader->read(reader->data, path, error);
    Pixmap *picture = bytes ? pixmap_parse(bytes, path, error) : NULL;
    if (!picture)
        return false;
    g_autofree char *key = read_text(document, node, "transparentcolor");
    g_autofree char *key_colour = g_strconcat(*key == '#' ? "" : "#", key, NULL);
    uint32_t argb;
    if (colour_parse(key_colour, &argb))
        pixmap_clear_colour(picture, argb);
    tiled_tileset_set_picture(tileset, picture);
    /* A picture that has been widened leaves every tile where it was, as Tiled does. */
    const uint32_t columns = read_count(document, node, "columns");
    if (columns && columns < tileset->columns) {
        tileset->count = tileset->count / tileset->columns * columns;
        tileset->columns = columns;
    }
    return true;
}

static bool read_tileset(const Reader *reader, const Document *document, void *node, GError **error)
{
    const uint32_t first = MAX(read_count(document, node, "firstgid"), 1);
    g_autofree char *source = document->dialect->get(node, "source");
    if (!source)
        return read_tileset_body(reader, document, node, first, error);
    g_autofree char *path = path_beside(document->path, source);
    g_auto(Document) external = {0};
    return open_other(reader, path, &external, error) &&
           read_tileset_body(reader, &external, external.root, first, error) &&
           document_check_numbers(&external, error);
}

/* ---- Layers ---- */

static bool read_layers(TiledMap *map, const Document *document, GError **error)
{
    g_autoptr(GArray) nodes = document_layers(document, "tilelayer");
    if (nodes->len > TILED_MAX_LAYERS)
        return file_refuse(map->path, error, _("it has %u tile layers; the limit is %d"),
                           nodes->len, TILED_MAX_LAYERS);
    for (unsigned i = 0; i < nodes->len; i++) {
        const LayerNode *found = &g_array_index(nodes, LayerNode, i);
        g_autofree char *name = read_text(document, found->node, "name");
        TiledLayer *layer = tiled_map_add_layer(map, name);
        layer->is_visible = found->is_visible;
        layer->is_offset = found->x != 0 || found->y != 0;
        if (!document_read_cells(document, found->node, layer->cells, map->width * map->height,
                                 error))
            return false;
    }
    return true;
}

/* ---- Objects ---- */

static void update_text(const Document *document, void *node, const char *key, char **text)
{
    g_autofree char *own = read_text(document, node, key);
    if (*own) {
        g_free(*text);
        *text = g_steal_pointer(&own);
    }
}

/* Returns whether it is a tile, which is placed by its bottom edge. */
static bool update_object(const Document *document, void *node, TiledObject *object)
{
    PixelRect *place = &object->place;
    update_text(document, node, "name", &object->name);
    update_text(document, node, "class", &object->kind);
    update_text(document, node, "type", &object->kind);
    place->width = (int32_t)lround(document_number(document, node, "width", place->width));
    place->height = (int32_t)lround(document_number(document, node, "height", place->height));
    object->value = (int32_t)read_property(document, node, "value", object->value);
    return read_count(document, node, "gid");
}

static bool read_object(const Reader *reader, const Document *document, const LayerNode *layer,
                        void *node, GError **error)
{
    TiledObject *object = tiled_map_add_object(reader->map, "", "", (PixelRect){0});
    bool is_tile = false;
    g_autofree char *template = document->dialect->get(node, "template");
    if (template) {
        g_autofree char *path = path_beside(document->path, template);
        g_auto(Document) other = {0};
        if (!open_other(reader, path, &other, error))
            return false;
        is_tile = update_object(&other, other.dialect->template_object(other.root), object);
        if (!document_check_numbers(&other, error))
            return false;
    }
    is_tile |= update_object(document, node, object);
    object->id = read_count(document, node, "id");
    object->id = object->id ? object->id : ID_BY_ORDER + reader->map->objects->len;
    object->place.x = (int32_t)lround(layer->x + document_number(document, node, "x", 0));
    object->place.y = (int32_t)lround(layer->y + document_number(document, node, "y", 0)) -
                      (is_tile ? object->place.height : 0);
    return true;
}

static bool read_objects(const Reader *reader, const Document *document, GError **error)
{
    g_autoptr(GArray) layers = document_layers(document, "objectgroup");
    for (unsigned i = 0; i < layers->len; i++) {
        const LayerNode *layer = &g_array_index(layers, LayerNode, i);
        g_autoptr(GPtrArray) nodes = document->dialect->list(layer->node, CHILD_OBJECTS);
        for (unsigned j = 0; j < nodes->len; j++) {
            if (!read_object(reader, document, layer, nodes->pdata[j], error))
                return false;
        }
    }
    tiled_map_remember_objects(reader->map);
    return true;
}

/* ---- The map ---- */

static bool read_head(TiledMap *map, const Document *document, GError **error)
{
    void *root = document->root;
    g_autofree char *orientation = read_text(document, root, "orientation");
    g_autofree char *version = read_text(document, root, "version");
    if (g_ascii_strtod(version, NULL) >= NEWEST_VERSION + 1)
        return file_refuse(map->path, error,
                           _("this version of the format needs a newer Cartwright"));
    if (!*orientation)
        return file_refuse(map->path, error, _("this is not a map"));
    if (!g_str_equal(orientation, "orthogonal"))
        return file_refuse(map->path, error,
                           _("the map is %s; a console can show only an orthogonal one"),
                           orientation);
    if (document_number(document, root, "infinite", 0) != 0)
        return file_refuse(map->path, error,
                           _("the map is infinite; turn that off in Tiled's map properties"));
    map->width = read_count(document, root, "width");
    map->height = read_count(document, root, "height");
    if (!tiled_map_check_size(map->path, map->width, map->height, error) ||
        !read_tile_size(document, root, &map->tile_width, &map->tile_height, error))
        return false;
    return MAX(map->tile_width, map->tile_height) <= MAX_TILE_SIDE ||
           file_refuse(map->path, error, _("its tiles are over %d pixels on a side"),
                       MAX_TILE_SIDE);
}

TiledMap *tiled_map_parse(GBytes *bytes, const char *path, FileReader read, void *data,
                          GError **error)
{
    g_autoptr(TiledMap) map = tiled_map_new(bytes, path);
    const Reader reader = {map, read ? read : read_from_disk, data};
    g_auto(Document) document = {0};
    if (!document_parse(&document, bytes, path, error) || !read_head(map, &document, error))
        return NULL;
    g_autoptr(GPtrArray) tilesets = document.dialect->list(document.root, CHILD_TILESETS);
    for (unsigned i = 0; i < tilesets->len; i++) {
        if (!read_tileset(&reader, &document, tilesets->pdata[i], error))
            return NULL;
    }
    if (!read_layers(map, &document, error) || !read_objects(&reader, &document, error) ||
        !document_check_numbers(&document, error))
        return NULL;
    return g_steal_pointer(&map);
}
