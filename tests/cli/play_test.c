/* `cartwright-cli test`: every command passes when it should, and says what it found when not. */
#include "app/project/project.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

static Scratch *make_project(const char *target_list)
{
    Scratch *scratch = scratch_new();
    g_autofree char *source = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "cli/programs/tally.c", NULL), &source, NULL, NULL));
    g_autofree char *manifest = g_strdup_printf("[project]\nversion=1\ntargets=%s\n", target_list);
    scratch_write(scratch, "cartwright.ini", manifest);
    scratch_write(scratch, "src/main.c", source);
    return scratch;
}

static void test_passes(void)
{
    g_autoptr(Scratch) project = make_project("gb;nes");
    scratch_write(project, "tests/all.test",
                  "version 1\n"
                  "until kq_system_frame > 5\n"
                  "text 2 3 TALLY: ON\n"
                  "gb: area 0 0 160 16 #ffffff\n"
                  "nes: text 2 3 TALLY: ON\n"
                  "silence 5\n"
                  "hold RIGHT\n"
                  "until steps == 9\n"
                  "hold -\n"
                  "press A\n"
                  "tone 440 3\n"
                  "reset\n"
                  "wait 30\n"
                  "expect starts == 2 && steps == 0\n");
    scratch_write(project, "tests/more/Typed.TEST",
                  "\xEF\xBB\xBF# As saved on Windows\r\n\r\n"
                  "Models  PAL dmg \r\n"
                  "Allow assertion-failed\r\n"
                  "  WAIT\t30\r\n"
                  "press b + a\r\n"
                  "sound\u00A02\r\n"
                  "DMG : pixel 0 0 #FFFFFF");
    g_autofree char *out = cli_output("test", project->folder);
    g_assert_cmpstr(out, ==,
                    "ok     all.test (dmg)\n"
                    "ok     all.test (cgb)\n"
                    "ok     all.test (ntsc)\n"
                    "ok     more/Typed.TEST (dmg)\n"
                    "ok     more/Typed.TEST (pal)\n"
                    "5 of 5 passed");
}

static void test_failures(void)
{
    static const char *const cases[][2] = {
        {"expect steps == 4", "*a.test:2: after frame 30: expected steps == 4, but steps is 0*"},
        {"until starts == 9", "*after frame 3630: expected starts == 9*"},
        {"expect nobody", "*a.test:2: *nobody*"},
        {"pixel 1 2 #123456", "*expected #123456 at (1, 2), but found #*actual.png*"},
        {"area 250 0 8 8 #ffffff", "*not a part of the 256×240 screen*"},
        {"text 2 3 TALLY: OFF", "*expected “TALLY: OFF”, but found “TALLY: ON?”*"},
        {"picture gone.png", "*gone.png: *actual.png*"},
        {"tone 440 5", "*expected 440 Hz, but heard silence*"},
        {"press A\ntone 523 3", "*expected 523 Hz, but heard 44?.? Hz*"},
        {"sound 5", "*expected sound*"},
        {"press A\nsilence 2", "*expected silence*"},
        {"press B", "*hazard assertion-failed in frame *main.c:*"},

        {"jump 3", "*a.test:2: “jump” is not a command*"},
        {"wait", "*a.test:2: *like “wait 30”*"},
        {"wait 3 4", "*like “wait 30”*"},
        {"wait soon", "*“soon”*"},
        {"pixel 1 2 red", "*“red” is not a colour*"},
        {"amiga: wait 1", "*“amiga” is not*"},
        {"allow anything", "*“anything” is not a kind of hazard*"},
        {"version 2", "*newer Cartwright*"},
        {"models cgb", "*builds for none of this test’s models*"},
    };
    g_autoptr(Scratch) project = make_project("nes");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("wait 30\n", cases[i][0], NULL);
        scratch_write(project, "tests/a.test", text);
        cli_assert_fails(1, cases[i][1], "test", project->folder);
    }
}

static void test_pictures(void)
{
    g_autoptr(Scratch) project = make_project("nes");
    scratch_write(project, "tests/a.test", "wait 30\npicture title.png\n");
    const char *picture = scratch_path(project, "tests/title.png");
    cli_assert_succeeds("run", project->folder, "--frames=30", "--screenshot", picture);
    cli_assert_succeeds("test", project->folder);

    cli_assert_succeeds("run", project->folder, "--frames=1", "--screenshot", picture);
    cli_assert_fails(1, "*pixels differ from*title.png*actual.png*difference.png*", "test",
                     project->folder);
    g_assert_true(g_file_test(scratch_path(project, "build/tests/a.test/ntsc/difference.png"),
                              G_FILE_TEST_EXISTS));
}

static void test_no_tests(void)
{
    g_autoptr(Scratch) project = make_project("nes");
    cli_assert_fails(1, "*/tests*", "test", project->folder);
    scratch_write(project, "tests/a.test", "# nothing yet\n");
    cli_assert_fails(1, "*a.test: the test has no commands*", "test", project->folder);
}

/* A copy is built, so that nothing is written among the sources. */
static void test_stored_project(const void *folder)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) stored =
        project_open(g_test_get_filename(G_TEST_DIST, "cli/programs", folder, NULL), &error);
    g_assert_no_error(error);
    g_autoptr(Project) copy = project_copy(stored, scratch_path(scratch, "copy"), &error);
    g_assert_no_error(error);
    g_autofree char *out = cli_output("test", project_folder(copy));
    g_assert_true(g_regex_match_simple("\\b([1-9]) of \\1 passed$", out, 0, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/play/passes", test_passes);
    g_test_add_func("/play/failures", test_failures);
    g_test_add_func("/play/pictures", test_pictures);
    g_test_add_func("/play/no-tests", test_no_tests);
    g_test_add_data_func("/play/stored-project", "version-1", test_stored_project);
    g_test_add_data_func("/play/stored-saves", "version-1-saves", test_stored_project);
    return g_test_run();
}
