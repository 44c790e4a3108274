/* Tiled's files. */
#include <string.h>

#include "app/assets/tiled_map.h"
#include "tests/assets/fixtures.h"

#define TMX(data) \
    "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8' " \
    "nextobjectid='8'><!-- kept --><tileset firstgid='1' source='sets\\a.tsx'/><group>" \
    "<layer name='a' tintcolor='kept'>" data "</layer></group><objectgroup offsetx='1'>" \
    "<object id='7' class='door' x='2.25' y='3'><polygon points='kept'/></object>" \
    "</objectgroup></map>"
#define TMJ(data) \
    "{\"orientation\":\"orthogonal\",\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8," \
    "\"tilesets\":[{\"firstgid\":1,\"source\":\"sets/a.tsx\"}],\"x\":\"kept\",\"layers\":[" \
    "{\"type\":\"tilelayer\",\"tintcolor\":\"kept\"," data "},{\"type\":\"objectgroup\"," \
    "\"objects\":[{\"id\":7,\"type\":\"door\",\"x\":3.25,\"y\":3,\"polygon\":\"kept\"}]}]}"

/* Each has tile 1, and then tile 2 mirrored. */
static const char *const spellings[] = {
    TMX("<data encoding='csv'>\r\n1,2147483650\r\n</data>"),
    TMX("<data><tile gid='1'/><tile gid='2147483650'/></data>"),
    TMX("<data encoding='base64'> AQAAAAIAAIA= </data>"),
    TMX("<data encoding='base64' compression='zlib'>eJxjZGBgYGJgaAAAAJgAhA==</data>"),
    TMX("<data encoding='base64' "
        "compression='gzip'>H4sIAAAAAAAAA2NkYGBgYmBoAABclDnuCAAAAA==</data>"),
    "\xEF\xBB\xBF" TMJ("\"data\":[1, 2147483650]"),
    TMJ("\"data\":[1.0, 2147483650.0]"),
    TMJ("\"encoding\":\"base64\",\"compression\":\"zlib\",\"data\":\"eJxjZGBgYGJgaAAAAJgAhA==\""),
};

static Scratch *with_tileset(void)
{
    Scratch *scratch = scratch_new();
    g_autoptr(Pixmap) pixmap = fixture_picture(16, 8, 2, 1);
    fixture_save(scratch, "sets/a.png", pixmap);
    scratch_write(scratch, "sets/a.tsx",
                  "<tileset tilewidth='8' tileheight='8' columns='2'><image source='a.png'/>"
                  "<tile id='1'><properties><property name='Solid' value='true'/></properties>"
                  "</tile></tileset>");
    return scratch;
}

static TiledMap *parse(Scratch *scratch, GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    TiledMap *map = tiled_map_parse(bytes, scratch_path(scratch, "a.tmx"), NULL, NULL, &error);
    g_assert_no_error(error);
    return map;
}

static void test_spellings_agree(void)
{
    g_autoptr(Scratch) scratch = with_tileset();
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(GBytes) bytes = fixture_bytes(spellings[i]);
        g_autoptr(TiledMap) map = parse(scratch, bytes);
        const TiledLayer *layer = map->layers->pdata[0];
        const TiledObject *door = map->objects->pdata[0];
        g_assert_cmphex(layer->cells[0], ==, 1);
        g_assert_cmphex(layer->cells[1], ==, 2 | TILED_X_FLIP);
        g_assert_cmpuint(tiled_map_flags(map, 0, 0), ==, 0);
        g_assert_cmpuint(tiled_map_flags(map, 1, 0), ==, TILED_SOLID);
        g_assert_cmpstr(door->kind, ==, "door");
        g_assert_cmpint(door->place.x, ==, 3);
        g_autoptr(GBytes) unedited = tiled_map_serialise(map, NULL);
        g_assert_true(g_bytes_equal(unedited, bytes));
    }
}

static void test_edits_keep_the_rest(void)
{
    g_autoptr(Scratch) scratch = with_tileset();
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(GBytes) bytes = fixture_bytes(spellings[i]);
        g_autoptr(TiledMap) map = parse(scratch, bytes);
        g_assert_true(tiled_map_resize(map, 3, 2, NULL));
        g_assert_true(tiled_map_set_mark(map, TILED_COLLISION, 2, 1, 6, NULL));
        ((TiledObject *)map->objects->pdata[0])->place.x += 10;
        tiled_map_add_object(map, "<\"&\n", "key", (PixelRect){4, 5, 6, 7})->value = -9;
        g_autoptr(GBytes) edited = tiled_map_serialise(map, NULL);
        g_autofree char *text = fixture_text(edited);
        g_assert_true(g_pattern_match_simple("*kept*kept*kept*", text));
        g_assert_nonnull(strstr(text, ".25"));

        g_autoptr(TiledMap) again = parse(scratch, edited);
        const TiledObject *key = again->objects->pdata[1];
        g_assert_cmphex(((TiledLayer *)again->layers->pdata[0])->cells[1], ==, 2 | TILED_X_FLIP);
        g_assert_cmpuint(tiled_map_flags(again, 2, 1), ==, 6);
        g_assert_cmpint(((TiledObject *)again->objects->pdata[0])->place.x, ==, 13);
        g_assert_cmpstr(key->name, ==, "<\"&\n");
        g_assert_true(key->place.x == 4 && key->place.height == 7 && key->value == -9);
        g_ptr_array_remove_index(again->objects, 0);
        g_autoptr(GBytes) fewer = tiled_map_serialise(again, NULL);
        g_autofree char *fewer_text = fixture_text(fewer);
        g_assert_true(!strstr(fewer_text, "door") && strstr(fewer_text, "key"));
    }
}

static void test_flips(void)
{
    g_autoptr(Scratch) scratch = with_tileset();
    g_autoptr(GBytes) bytes = fixture_bytes(spellings[0]);
    g_autoptr(TiledMap) map = parse(scratch, bytes);
    uint32_t upright[TILE_PIXELS], turned[TILE_PIXELS];
    tiled_map_draw_cell(map, 1, upright, 8);
    /* This is how Tiled stores a quarter turn clockwise. */
    tiled_map_draw_cell(map, 1 | TILED_DIAGONAL_FLIP | TILED_X_FLIP, turned, 8);
    for (uint32_t i = 0; i < TILE_PIXELS; i++)
        g_assert_cmphex(turned[i % 8 * 8 + 7 - i / 8], ==, upright[i]);
}

static void test_widened_tileset(void)
{
    g_autoptr(Scratch) scratch = with_tileset();
    g_autoptr(Pixmap) pixmap = fixture_picture(16, 16, 4, 1);
    fixture_save(scratch, "sets/a.png", pixmap);
    scratch_write(scratch, "a.tmx", TMX("<data encoding='csv'>3,4</data>"));
    g_autoptr(Conversion) before = fixture_convert(scratch, "[asset a]\nfile=a.tmx\n", "gb");
    pixmap_resize(pixmap, 32, 16, 0xFF123456);
    fixture_save(scratch, "sets/a.png", pixmap);
    g_autoptr(Conversion) after = fixture_convert(scratch, "[asset a]\nfile=a.tmx\n", "gb");
    g_assert_false(after->was_cached || conversion_failed(after));
    g_assert_cmpmem(after->bytes->data, after->bytes->len, before->bytes->data, before->bytes->len);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {TMX("<data encoding='csv'>1,3</data>"), "at 8,0: no tileset has this tile"},
        {TMX("<data encoding='csv'>1</data>"), "*does not hold 2 cells*"},
        {TMJ("\"data\":[1.5]"), "*does not hold 2 cells, each a whole number"},
        {TMJ("\"data\":[1,2],\"offsetx\":\"0,5\""), "“offsetx” must be a number, not “0,5”"},
        {TMX("<data encoding='base64' compression='zstd'/>"), "Zstandard*"},
        {"<map orientation='isometric'/>", "the map is isometric*"},
        {"<map orientation='orthogonal' width='1025' height='1'/>", "*1025×1 cells*1024"},
        {"<map version='2.0'/>", "*newer*"},
        {"<map", "*ended*"},
    };
    g_autoptr(Scratch) scratch = with_tileset();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write(scratch, "a.tmx", cases[i][0]);
        g_autoptr(Conversion) result = fixture_convert(scratch, "[asset a]\nfile=a.tmx\n", "nes");
        g_autofree char *text = fault_describe(faults_first_error(result->faults));
        g_test_message("%s", text);
        g_assert_true(g_pattern_match_simple(cases[i][1], text));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/maps/spellings-agree", test_spellings_agree);
    g_test_add_func("/maps/edits-keep-the-rest", test_edits_keep_the_rest);
    g_test_add_func("/maps/flips", test_flips);
    g_test_add_func("/maps/widened-tileset", test_widened_tileset);
    g_test_add_func("/maps/refusals", test_refusals);
    return g_test_run();
}
