/* The asset table in the project file. */
#include <string.h>
#include <sys/stat.h>

#include "app/assets/unread_keys.h"
#include "app/project/text_file.h"
#include "tests/assets/fixtures.h"

static void test_edits_keep_the_file(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "art/a.bin", "a");
    g_autoptr(Project) project = project_open(
        scratch_write(scratch, PROJECT_FILE,
                      "\xEF\xBB\xBF[project]\r\nversion=1\r\n\r\n# First\r\n[Asset a]\r\n"
                      "File = art\\a.bin\r\nowner=me\r\n\r\n[asset b]\r\nfile=b.png\r\n\r\n"
                      "[asset c]\r\nfile=c.tmx"),
        NULL);
    g_autofree char *copy = asset_table_duplicate(project, "A", NULL);
    g_assert_true(asset_table_move(project, "a", 3, NULL));
    g_assert_true(asset_table_move(project, "c", 0, NULL));
    g_assert_true(asset_table_rename(project, "a", "Ré */ sumé", NULL));
    g_assert_true(asset_table_delete(project, "b", NULL));
    g_assert_true(asset_table_set(project, "c", "bank", "2", NULL));
    g_assert_false(asset_table_set(project, "c", "bank", "256", NULL));
    g_assert_false(asset_table_rename(project, "c", "A-2", NULL));
    g_assert_false(asset_table_rename(project, "c", "count", NULL));
    g_autofree char *text = project_text(project);
    g_assert_cmpstr(
        text, ==,
        "\xEF\xBB\xBF[project]\r\nversion=1\r\n\r\n[asset c]\r\nfile=c.tmx\r\nbank=2\r\n"
        "\r\n[asset a 2]\r\nfile=art/a-2.bin\r\nowner=me\r\n\r\n# First\r\n"
        "[asset Ré */ sumé]\r\nFile = art\\a.bin\r\nowner=me\r\n");
    g_autoptr(GPtrArray) table = asset_table_read(project, NULL);
    const Asset *last = table->pdata[2];
    g_assert_cmpstr(last->macro, ==, "ASSET_RE_SUME");
    g_assert_cmpstr(last->path, ==, scratch_path(scratch, "art/a.bin"));
    g_assert_cmpstr(asset_table_find(table, copy)->kind->name, ==, "raw");
}

static void test_new_assets_convert_and_import(void)
{
    g_autoptr(Scratch) first = scratch_new();
    g_autoptr(Scratch) second = scratch_new();
    g_autoptr(Project) maker = fixture_project(first, "");
    g_autoptr(Project) taker = fixture_project(second, "");
    const AssetKind *const kinds[] = {&picture_kind, &tiles_kind, &sprite_kind, &map_kind,
                                      &palette_kind};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(kinds); i++) {
        const AssetKind *kind = kinds[i / 2];
        g_assert_cmpint(asset_table_create(maker, kind->name, kind, NULL), ==, i % 2 == 0);
        g_autoptr(GPtrArray) made = asset_table_read(maker, NULL);
        g_autofree char *name =
            asset_table_add(taker, asset_table_find(made, kind->name)->path, kind, NULL);
        g_autoptr(GPtrArray) taken = asset_table_read(taker, NULL);
        const Asset *asset = asset_table_find(taken, name);
        g_autoptr(Conversion) result =
            asset_convert(asset, targets[i % 2], PROJECT_COLOUR_BOTH, NULL);
        g_assert_true(g_str_has_prefix(asset->path, second->folder));
        g_assert_cmpuint(result->faults->len, ==, 0);
    }
}

static void test_limit(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) groups = g_string_new(NULL);
    for (int i = 0; i < ASSETS_MAX; i++)
        g_string_append_printf(groups, "[asset %d]\nfile=a.bin\n", i);
    g_autoptr(Project) project = fixture_project(scratch, groups->str);
    g_autoptr(GError) error = NULL;
    g_assert_false(asset_table_create(project, "more", &picture_kind, &error));
    g_assert_nonnull(strstr(error->message, "at most 255 assets"));
    g_assert_false(g_file_test(scratch_path(scratch, "assets"), G_FILE_TEST_EXISTS));
}

static void test_unread_keys(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Project) project =
        fixture_project(scratch, "[GB]\nMapper=auto\nColor=only\n[nes]\nchr=\ncolour=only\n"
                                 "[settings]\nLIVES=3\n[notes]\nowner=me\n"
                                 "[asset a]\nFile=a.png\nfile.nes=b.png\nfile.sega=c.png\n"
                                 "backdrop=#000000\nmirror=true\ncompresion=zx0\n");
    g_autoptr(GPtrArray) table = asset_table_read(project, NULL);
    g_autoptr(GPtrArray) warnings = diagnostics_new();
    unread_keys_report(project, table, warnings);
    static const char *const keys[] = {"Color", "colour", "file.sega", "mirror", "compresion"};
    g_assert_cmpuint(warnings->len, ==, G_N_ELEMENTS(keys));
    for (uint32_t i = 0; i < warnings->len; i++)
        g_assert_nonnull(strstr(((const Diagnostic *)warnings->pdata[i])->text, keys[i]));
}

static void test_pipe_is_not_replaced(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "pipe");
    g_assert_cmpint(mkfifo(path, 0600), ==, 0);
    g_assert_false(text_file_write(path, "tiles", -1, NULL));
    g_assert_false(g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/edits-keep-the-file", test_edits_keep_the_file);
    g_test_add_func("/table/new-assets", test_new_assets_convert_and_import);
    g_test_add_func("/table/limit", test_limit);
    g_test_add_func("/table/unread-keys", test_unread_keys);
    g_test_add_func("/table/pipe-is-not-replaced", test_pipe_is_not_replaced);
    return g_test_run();
}
