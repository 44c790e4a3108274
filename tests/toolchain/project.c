/* Project files as people write them. */
#include <string.h>

#include "app/project/paths.h"
#include "app/project/project.h"
#include "app/project/text_file.h"
#include "tests/support/scratch.h"

static Project *open_with(Scratch *scratch, const char *text, GError **error)
{
    scratch_write(scratch, PROJECT_FILE, text);
    return project_open(scratch->folder, error);
}

static void assert_file_holds(Scratch *scratch, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(scratch_path(scratch, PROJECT_FILE), &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

#define UNTIDY \
    "\xEF\xBB\xBF# Mine\r\n[Project]\r\n Version = 1 \r\nNAME=Été; 2\r\ntargets = NES, gb;\r\n" \
    "mood=calm\r\nBattery=Yes\r\n\r\n[nes]\r\nmapper = MMC3\r\n; " \
    "soon\r\n[settings]\r\nentity_max=024"

static void test_untidy_file(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = open_with(scratch, UNTIDY, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(project_name(project), ==, "Été; 2");
    g_assert_cmpstrv(project_targets(project), ((const char *[]){"nes", "gb", NULL}));
    g_assert_cmpstrv(project_settings(project), ((const char *[]){"ENTITY_MAX=24", NULL}));
    g_assert_cmpstr(project_mapper(project, "nes"), ==, "mmc3");
    g_assert_null(project_mapper(project, "gb"));
    g_assert_true(project_battery(project));
}

static void test_saving_changes_only_what_was_set(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Project) project = open_with(scratch, UNTIDY, NULL);
    g_assert_true(project_set(project, "nes", "mapper", "MMC3", NULL));
    g_assert_false(project_set(project, "nes", "mapper", "mbc1", NULL));
    g_assert_false(project_set(project, "project", "name", "a\n[gb]", NULL));
    g_assert_true(project_save(project, NULL));
    assert_file_holds(scratch, UNTIDY);

    g_assert_true(project_set(project, "project", "name", "Winter", NULL));
    g_assert_true(project_set(project, "project", "battery", NULL, NULL));
    g_assert_true(project_set(project, "settings", "LIVES", "3", NULL));
    g_assert_true(project_set(project, "gb", "colour", "mono", NULL));
    g_assert_true(project_save(project, NULL));
    g_assert_cmpint(project_colour(project), ==, PROJECT_COLOUR_MONO);
    assert_file_holds(scratch, "\xEF\xBB\xBF# Mine\r\n[Project]\r\n Version = 1 \r\nname=Winter\r\n"
                               "targets = NES, gb;\r\nmood=calm\r\n\r\n[nes]\r\nmapper = MMC3\r\n"
                               "; soon\r\n[settings]\r\nentity_max=024\r\nLIVES=3\r\n"
                               "\r\n[gb]\r\ncolour=mono\r\n");
}

static void test_outside_change_is_kept(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = open_with(scratch, UNTIDY, NULL);
    scratch_write(scratch, PROJECT_FILE, "theirs");
    g_assert_false(project_save(project, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    assert_file_holds(scratch, "theirs");
}

static void test_refusals(void)
{
#define HEAD "[project]\nversion=1\n"
    static const char *const cases[][2] = {
        {"", "*cartwright.ini:1: not a project file*"},
        {"[project]\nversion=2\n", "*:2: version 2 needs a newer Cartwright*"},
        {"name=x\n", "*:1: a key must follow*"},
        {HEAD "what\n", "*:3: expected [group] or key=value"},
        {HEAD "name=a\nName=b\n", "*:4: “Name” is set twice"},
        {HEAD "name=caf\xE9\n", "*:3: this is not UTF-8*"},
        {HEAD "targets=gb;amiga\n", "*:3: there is no target “amiga”*gb, nes*"},
        {HEAD "battery=maybe\n", "*:3: battery cannot be “maybe”*"},
        {HEAD "[gb]\nmapper=mmc1\n", "*:4: the Game Boy has no mapper “mmc1”*mbc5"},
        {HEAD "[settings]\nA=1; system()\n", "*:4: a setting is a name and a whole number*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(open_with(scratch, cases[i][0], &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_error("“%s” does not match “%s”", error->message, cases[i][1]);
    }
}

static void test_creating(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    const char *folder = scratch_path(scratch, "new/My game");
    const char *const names[] = {"nes", NULL};
    g_autoptr(Project) project = project_create(folder, names, NULL);
    g_assert_nonnull(project);
    g_autoptr(Project) again =
        project_open(scratch_path(scratch, "new/My game/" PROJECT_FILE), NULL);
    g_auto(GStrv) sources = project_sources(again, NULL);
    g_assert_cmpstr(project_name(again), ==, "My game");
    g_assert_cmpstrv(project_targets(again), names);
    g_assert_cmpstr(sources[0], ==, scratch_path(scratch, "new/My game/src/main.c"));
    g_assert_null(project_create(folder, names, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS);
}

static void test_samples_are_read_only(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = paths_shared("cartwright/samples/lessons/far-calls");
    g_autoptr(Project) sample = project_open(path, NULL);
    g_assert_true(project_is_read_only(sample));
    g_assert_true(g_str_has_prefix(project_build_folder(sample), g_get_user_cache_dir()));
    g_assert_false(project_save(sample, NULL));
    g_autoptr(Project) copy = project_copy(sample, scratch->folder, NULL);
    g_assert_false(project_is_read_only(copy));
    g_assert_cmpstr(project_name(copy), ==, project_name(sample));
}

static void test_loose_files(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Project) project = project_open(scratch_write(scratch, "Toy.C", ""), NULL);
    g_assert_true(project_is_loose(project));
    g_assert_cmpstr(project_name(project), ==, "Toy");
    g_assert_true(g_str_has_prefix(project_build_folder(project), g_get_user_cache_dir()));
    g_assert_null(project_open(scratch_write(scratch, "notes.txt", ""), NULL));
    g_assert_null(project_open(scratch->folder, NULL));
}

static void test_text_files(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write(scratch, "a", "\xEF\xBB\xBFone\r\ntwo\rthree\n\x1A");
    g_autofree char *text = text_file_read(path, 100, NULL);
    g_assert_cmpstr(text, ==, "one\ntwo\nthree\n");
    g_assert_null(text_file_read(path, 5, NULL));
    g_assert_null(text_file_read("/dev/zero", 100, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/untidy-file", test_untidy_file);
    g_test_add_func("/project/saving", test_saving_changes_only_what_was_set);
    g_test_add_func("/project/outside-change", test_outside_change_is_kept);
    g_test_add_func("/project/refusals", test_refusals);
    g_test_add_func("/project/creating", test_creating);
    g_test_add_func("/project/samples", test_samples_are_read_only);
    g_test_add_func("/project/loose-files", test_loose_files);
    g_test_add_func("/project/text-files", test_text_files);
    return g_test_run();
}
