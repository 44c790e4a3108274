/* Measures each module's ROM and RAM, and holds them to the figures in docs/library/. It builds
 * over a hundred programs, so it runs only with `-m thorough`, or with --update to write the
 * figures. */
#include "app/toolchain/build.h"
#include "tests/library/figures.h"
#include "tests/support/scratch.h"

#include <string.h>

typedef struct Size {
    int64_t rom, ram;
} Size;

static char *include_folder(void)
{
    return g_test_build_filename(G_TEST_DIST, "..", "library", "include", NULL);
}

/* All of the library's headers, as a game for that target sees them. */
static char *preprocess(const char *target)
{
    g_autofree char *folder = include_folder();
    g_autofree char *header = g_build_filename(folder, "cartwright.h", NULL);
    g_autofree char *upper = g_ascii_strup(target, -1);
    g_autofree char *macro = g_strconcat("-DCW_", upper, NULL);
    const char *arguments[] = {"cpp", "-P", "-I", folder, macro, header, NULL};
    char *text = NULL;

    g_assert_true(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &text, NULL, NULL, NULL));
    return text;
}

/* Lists those of a header's functions that `visible` has too. */
static void list_functions(GString *list, const char *name, const char *visible)
{
    g_autofree char *folder = include_folder();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GRegex) prototype =
        g_regex_new("^(?!typedef|extern)\\w[\\w *]*?(\\w+)\\(", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    for (g_regex_match(prototype, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *whole = g_match_info_fetch(match, 0);
        g_autofree char *function = g_match_info_fetch(match, 1);
        if (strstr(visible, whole) && !g_str_equal(function, "__at"))
            g_string_append_printf(list, "(Function)%s, ", function);
    }
}

/* The functions of the headers that a page names in its first paragraph */
static char *functions_of_page(const char *text, const char *visible)
{
    g_autoptr(GRegex) header = g_regex_new("cartwright/\\w+\\.h", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *end = strstr(strstr(text, "\n\n") + 2, "\n\n");
    GString *list = g_string_new(NULL);

    for (g_regex_match_full(header, text, end - text, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        list_functions(list, name, visible);
    }
    return g_string_free(list, FALSE);
}

/* A program that waits for frames, and takes the addresses of these functions. */
static Size measure(const char *target, const char *functions)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *source = g_strdup_printf("#include <cartwright.h>\n"
                                              "typedef void (*Function)(void);\n"
                                              "const Function used[] = {%s0};\n"
                                              "const Function *volatile kept;\n"
                                              "void main(void)\n"
                                              "{ for (kept = used;;) system_wait_vblank(); }\n",
                                              functions);
    g_autoptr(Project) project = project_open(scratch_write(scratch, "main.c", source), &error);
    g_assert_no_error(error);

    BuildOptions options = {.target = target, .output = scratch_path(scratch, "main.rom")};
    g_autoptr(BuildResult) result = build_project(project, &options, NULL);
    Size size = {0};
    g_assert_no_error(result->error);
    for (guint i = 0; i < result->usage->len; i++) {
        const BuildUsage *usage = &g_array_index(result->usage, BuildUsage, i);
        *(usage->bank >= 0 ? &size.rom : &size.ram) += usage->used;
    }
    return size;
}

static void test_sizes(const void *data)
{
    if (!figures_updating && !g_test_thorough()) {
        g_test_skip("only with -m thorough");
        return;
    }
    const FigureColumn *column = data;
    const char *target = target_for_model(column->model)->name;
    g_autoptr(GPtrArray) pages = figures_list_pages();
    g_autofree char *visible = preprocess(target);
    const Size bare = measure(target, "");

    for (guint i = 0; i < pages->len; i++) {
        const char *page = pages->pdata[i];
        g_autofree char *text = NULL;
        g_assert_true(g_file_get_contents(page, &text, NULL, NULL));
        g_autofree char *functions = functions_of_page(text, visible);
        if (!strstr(text, "\n| Bytes |") || !*functions)
            continue;

        const Size size = measure(target, functions);
        g_assert_true(figures_check(page, "ROM", column->title, size.rom - bare.rom));
        g_assert_true(figures_check(page, "RAM", column->title, size.ram - bare.ram));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    figures_updating = argc == 2 && g_str_equal(argv[1], "--update");
    for (const FigureColumn *column = figure_columns; column->model; column++) {
        g_autofree char *path = g_strconcat("/sizes/", column->model, NULL);
        g_test_add_data_func(path, column, test_sizes);
    }
    return g_test_run();
}
