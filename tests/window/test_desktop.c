/* What is installed for the desktop, checked by the desktop's own tools. */
#include <gio/gio.h>
#include <stdbool.h>
#include <string.h>

#include "tests/support/scratch.h"

/* It must succeed without a complaint. Returns what it printed. */
static char *run(const char *const *argv)
{
    char *output = NULL;
    g_autofree char *complaints = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                               &complaints, &status, NULL));
    g_assert_cmpstr(complaints, ==, "");
    if (!g_spawn_check_wait_status(status, NULL))
        g_error("%s: %s", argv[0], output);
    return output;
}

static const char *resource(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "..", "resources", name, NULL);
}

static void test_launcher(void)
{
    g_autofree char *hints =
        run((const char *[]){"desktop-file-validate", resource(APP_ID ".desktop"), NULL});
    g_assert_cmpstr(hints, ==, "");
    g_free(run((const char *[]){"appstreamcli", "validate", "--no-net",
                                resource(APP_ID ".metainfo.xml"), NULL}));
}

static void test_project_type(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *package = NULL;
    g_assert_true(g_file_get_contents(resource(APP_ID ".mime.xml"), &package, NULL, NULL));
    scratch_write(scratch, "mime/packages/cartwright.xml", package);
    g_setenv("XDG_DATA_HOME", scratch->folder, true);
    g_free(run((const char *[]){"update-mime-database", scratch_path(scratch, "mime"), NULL}));

    g_autoptr(GKeyFile) launcher = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(launcher, resource(APP_ID ".desktop"), 0, NULL));
    g_auto(GStrv) opened =
        g_key_file_get_string_list(launcher, G_KEY_FILE_DESKTOP_GROUP, "MimeType", NULL, NULL);
    const char *const names[] = {"cartwright.ini", "a.gb", "a.gbc", "a.nes"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *type = g_content_type_guess(names[i], NULL, 0, NULL);
        g_assert_true(g_strv_contains((const char **)opened, type));
    }
}

static char *read_manual(const char *name)
{
    return run((const char *[]){"groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0",
                                resource(name), NULL});
}

/* `command` may be NULL. */
static char *read_help(const char *command)
{
    const char *cli = g_test_get_filename(G_TEST_BUILT, "..", "app", "cartwright-cli", NULL);
    return run(command ? (const char *[]){cli, command, "--help", NULL}
                       : (const char *[]){cli, "--help", NULL});
}

static void check_options(const char *manual, const char *command)
{
    g_autofree char *help = read_help(command);
    g_autoptr(GRegex) option = g_regex_new("--(?!help)[a-z-]+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(option, help, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!strstr(manual, name))
            g_error("the manual lacks %s %s", command, name);
    }
}

static void test_manuals(void)
{
    g_free(read_manual("man/cartwright.1"));
    g_autofree char *manual = read_manual("man/cartwright-cli.1");
    g_autofree char *help = read_help(NULL);
    g_autoptr(GRegex) command = g_regex_new("^  (\\w+) ", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_assert_true(g_regex_match(command, help, 0, &match));
    do {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *heading = g_strconcat("\n   ", name, " ", NULL);
        if (!strstr(manual, heading))
            g_error("the manual lacks the command %s", name);
        check_options(strstr(manual, heading), name);
    } while (g_match_info_next(match, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/desktop/launcher", test_launcher);
    g_test_add_func("/desktop/project-type", test_project_type);
    g_test_add_func("/desktop/manuals", test_manuals);
    return g_test_run();
}
