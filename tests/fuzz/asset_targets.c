/* Asset files, converted for every console as each kind that takes them, and edited. */
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "app/assets/conversion.h"
#include "app/assets/palette_set.h"
#include "app/assets/sound/effect.h"
#include "app/assets/sound/song.h"
#include "app/assets/sprite_sheet.h"
#include "app/assets/tiled_map.h"
#include "app/project/paths.h"
#include "emulation/debug/png_file.h"
#include "tests/fuzz/fuzz.h"

enum {
    ART_SIDE = 32,
    NAMETABLE_SIZE = 1024,
};

/* Inputs stand in for files among a lesson's assets, so that they find those that they name. */
static char *path_of(const char *file)
{
    g_autofree char *folder = paths_shared("cartwright/samples/lessons/assets/assets");
    return g_build_filename(folder, file, NULL);
}

/* Converts `file`, while `other` holds `other_bytes`. */
static void convert_pair(const char *file, GBytes *bytes, const char *other, GBytes *other_bytes)
{
    g_autofree char *path = path_of(file);
    g_autofree char *other_path = path_of(other);
    g_autoptr(GHashTable) unsaved = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(unsaved, path, bytes);
    g_hash_table_insert(unsaved, other_path, other_bytes);
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++) {
        if (!g_strv_contains((*kind)->extensions, strrchr(path, '.')))
            continue;
        g_autoptr(Asset) asset = asset_new("fuzz", *kind, path);
        for (const Target *const *console = targets; *console; console++) {
            g_autoptr(Conversion) conversion =
                asset_convert(asset, *console, PROJECT_COLOUR_BOTH, unsaved);
            g_assert_true(!conversion_failed(conversion) || conversion->bytes->len == 0);
        }
    }
}

static GBytes *convert(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    GBytes *bytes = g_bytes_new(input, size);
    convert_pair(target->file, bytes, target->file, bytes);
    return bytes;
}

static void feed_asset(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_bytes_unref(convert(target, input, size));
}

/* ---- What an editor opens, it must be able to save and open again ---- */

static void feed_map(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) bytes = convert(target, input, size);
    g_autofree char *path = path_of(target->file);
    g_autoptr(TiledMap) map = tiled_map_parse(bytes, path, NULL, NULL, NULL);
    if (!map)
        return;
    g_assert_true(tiled_map_resize(map, 3, 2, NULL));
    if (map->objects->len > 0)
        g_ptr_array_remove_index(map->objects, 0);
    tiled_map_add_object(map, "<new>", "\"kind\"", (PixelRect){1, 2, 3, 4});
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = tiled_map_serialise(map, &error);
    g_assert_no_error(error);
    g_autoptr(TiledMap) again = tiled_map_parse(saved, path, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->layers->len, ==, map->layers->len);
    g_assert_cmpuint(again->objects->len, ==, map->objects->len);
}

static void feed_sprite(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) bytes = convert(target, input, size);
    g_autoptr(SpriteSheet) sheet = sprite_sheet_parse(bytes, target->file, NULL);
    if (!sheet)
        return;
    sprite_sheet_set_frame(sheet, 1, (SpriteFrame){1, 1, {0, 0, 1, 1}});
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = sprite_sheet_serialise(sheet, &error);
    g_assert_no_error(error);
    g_autoptr(SpriteSheet) again = sprite_sheet_parse(saved, target->file, NULL);
    g_assert_cmpuint(again->animations->len, ==, sheet->animations->len);
}

static void feed_palette(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) bytes = convert(target, input, size);
    g_autoptr(PaletteSet) set = palette_set_parse(bytes, target->file, NULL);
    if (!set)
        return;
    set->palettes[PALETTES_BACKGROUND].colours[0][1] = 0xFF000000;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = palette_set_serialise(set, &error);
    g_assert_no_error(error);
    g_autoptr(PaletteSet) again = palette_set_parse(saved, target->file, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->size, ==, set->size);
}

static void feed_song(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) bytes = convert(target, input, size);
    g_autoptr(Song) song = song_parse(bytes, NULL);
    if (!song)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = song_serialise(song);
    g_autoptr(Song) again = song_parse(saved, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) saved_again = song_serialise(again);
    g_assert_true(g_bytes_equal(saved_again, saved));
}

static void feed_effect(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) bytes = convert(target, input, size);
    g_autoptr(Effect) effect = effect_parse(bytes, NULL);
    if (!effect)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = effect_serialise(effect);
    g_autoptr(Effect) again = effect_parse(saved, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) saved_again = effect_serialise(again);
    g_assert_true(g_bytes_equal(saved_again, saved));
}

/* ---- Files that others name ---- */

static void gather_tilesets(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "<tileset name='t' tilewidth='16' tileheight='16' margin='0' spacing='0' "
                         "columns='2'><image source='meadow.png' trans='ff00ff'/><tile id='1'>"
                         "<properties><property name='flags' value='16'/></properties></tile>"
                         "<object name='gem' class='prize' gid='1' height='8'/></tileset>");
    fuzz_add_text(seeds, "{\"tilewidth\":8,\"tileheight\":8,\"margin\":1,\"spacing\":2,"
                         "\"image\":\"meadow.png\",\"object\":{\"name\":\"gem\",\"width\":4}}");
}

/* The input is both the map's tileset and its object's template. */
static void feed_tileset(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    static const char map[] =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' source='fuzz.tsx'/><layer><data encoding='csv'>1,2</data></layer>"
        "<objectgroup><object id='1' template='fuzz.tsx'/></objectgroup></map>";
    g_autoptr(GBytes) map_bytes = g_bytes_new_static(map, strlen(map));
    g_autoptr(GBytes) bytes = g_bytes_new(input, size);
    convert_pair("fuzz.tmx", map_bytes, target->file, bytes);
}

/* These bytes are valid as tiles, as colours and as a nametable. */
static void gather_raw(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    uint8_t bytes[NAMETABLE_SIZE];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = i / 8 % 4;
    g_ptr_array_add(seeds, g_bytes_new(bytes, 32));
    g_ptr_array_add(seeds, g_bytes_new(bytes, sizeof bytes));
}

static void feed_nametable(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GBytes) cells = g_bytes_new(input, MIN(size, NAMETABLE_SIZE));
    g_autoptr(GBytes) tiles = g_bytes_new(input, size);
    convert_pair(target->file, cells, "fuzz.chr", tiles);
}

/* ---- Seeds that no sample has ---- */

static void gather_tmj(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    fuzz_add_text(seeds,
                  "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":2,\"height\":2,"
                  "\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[{\"firstgid\":1,\"name\":\"t\","
                  "\"image\":\"meadow.png\",\"tilewidth\":16,\"tileheight\":16,\"columns\":2,"
                  "\"tilecount\":2,\"tiles\":[{\"id\":1,\"properties\":[{\"name\":\"solid\","
                  "\"type\":\"bool\",\"value\":true}]}]}],\"layers\":[{\"type\":\"tilelayer\","
                  "\"width\":2,\"height\":2,\"data\":[1,2,2147483649,0]},{\"type\":\"objectgroup\","
                  "\"objects\":[{\"id\":1,\"name\":\"start\",\"x\":4,\"y\":8.5}]}]}");
}

/* ---- Pictures ---- */

static void gather_pngs(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    g_autofree char *path = path_of("gem.png");
    g_ptr_array_add(seeds, fuzz_read(path));
    g_autoptr(Pixmap) pixmap = pixmap_new(4, 4, 0x80FF8000);
    g_ptr_array_add(seeds, pixmap_serialise(pixmap, NULL));
}

/* A wrong checksum on a chunk would stop nearly every changed file at the door. */
static void mend_checksums(uint8_t *file, size_t size)
{
    enum {
        SIGNATURE_SIZE = 8,
        FRAME_SIZE = 12, /* a chunk's length, name and checksum */
    };
    for (size_t at = SIGNATURE_SIZE, length; at + FRAME_SIZE <= size; at += FRAME_SIZE + length) {
        length = png_get_uint_32(file + at);
        if (length > size - at - FRAME_SIZE)
            return;
        png_save_uint_32(file + at + 8 + length, crc32(0, file + at + 4, 4 + length));
    }
}

static void feed_png(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    uint8_t *file = g_memdup2(input, size);
    mend_checksums(file, size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(file, size);
    g_autoptr(Pixmap) pixmap = pixmap_parse(bytes, target->file, NULL);
    if (!pixmap)
        return;
    pixmap->pixels[0] = 0xFF123456;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = pixmap_serialise(pixmap, &error);
    g_assert_no_error(error);
    g_autoptr(Pixmap) again = pixmap_parse(saved, target->file, &error);
    g_assert_no_error(error);
    g_assert_cmphex(again->pixels[0], ==, pixmap->pixels[0]);
}

/* Here the input is the pixels: each byte is a colour, or clear, for half a tile's row. */
static void gather_art(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    uint8_t runs[ART_SIDE * ART_SIDE / 4];
    for (size_t i = 0; i < sizeof runs; i++)
        runs[i] = 0x40 | (i / 8 % 3 ? i / 128 * 12 + i / 8 % 3 : 0);
    g_ptr_array_add(seeds, g_bytes_new(runs, sizeof runs));
}

static void feed_art(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    uint32_t pixels[ART_SIDE * ART_SIDE] = {0};
    for (size_t i = 0; i < MIN(G_N_ELEMENTS(pixels), 4 * size); i++) {
        const uint32_t run = input[i / 4];
        pixels[i] = (run >> 6 ? 0xFF000000 : 0) |
                    ((run & 3) | (run & 0xC) << 6 | (run & 0x30) << 12) * 0x55;
    }
    const char *path = scratch_path(fuzz_scratch(), target->file);
    g_assert_true(png_file_save(path, pixels, ART_SIDE, ART_SIDE, NULL));
    g_autoptr(GBytes) png = fuzz_read(path);
    feed_asset(target, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

const FuzzTarget asset_targets[] = {
    {"art", NULL, "art.png", gather_art, feed_art, 20},
    {"png", NULL, "fuzz.png", gather_pngs, feed_png, 100},
    {"chr", NULL, "fuzz.chr", gather_raw, feed_asset, 10},
    {"nam", NULL, "fuzz.nam", gather_raw, feed_nametable, 4},
    {"pal", NULL, "fuzz.pal", gather_raw, feed_palette, 20},
    {"tmx", NULL, "fuzz.tmx", fuzz_gather_samples, feed_map, 40},
    {"tmj", NULL, "fuzz.tmj", gather_tmj, feed_map, 100},
    {"tileset", NULL, "fuzz.tsx", gather_tilesets, feed_tileset, 20},
    {"sprite", NULL, "fuzz.sprite", fuzz_gather_samples, feed_sprite, 100},
    {"palette", NULL, "fuzz.palette", fuzz_gather_samples, feed_palette, 200},
    {"song", NULL, "fuzz.song", fuzz_gather_samples, feed_song, 200},
    {"effect", NULL, "fuzz.sfx", fuzz_gather_samples, feed_effect, 300},
    {"wav", NULL, "fuzz.wav", fuzz_gather_samples, feed_asset, 20},
    {0},
};
