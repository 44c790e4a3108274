/* A build in a process of its own gives just what one in this process does. */
#include "app/builder/build_apart.h"
#include "app/builder/report.h"
#include "tests/support/scratch.h"

/* The folder's name is not UTF-8, and has what a line of text could not hold as it is. */
#define FOLDER "caf\xE9 'one'\n"

enum {
    MANY_FILES = 200, /* far more than are built before the word to stop arrives */
};

static const char *write_game(Scratch *scratch, const char *code)
{
    scratch_write(scratch, FOLDER "/cartwright.ini",
                  "[project]\nversion=1\ntargets=nes\n[asset table]\ntype=raw\nfile=table.bin\n");
    scratch_write(scratch, FOLDER "/table.bin", "123");
    scratch_write(scratch, FOLDER "/src/main.c", code);
    return scratch_path(scratch, FOLDER);
}

static BuildResult *build_both_ways(const char *folder)
{
    g_autoptr(Project) project = project_open(folder, NULL);
    g_autoptr(BuildResult) first = build_project(project, &(BuildOptions){0}, NULL);
    g_autoptr(BuildResult) here = build_project(project, &(BuildOptions){0}, NULL);
    BuildResult *apart = build_apart(&(BuildOrder){.path = folder, .target = here->target}, NULL);
    g_autofree char *expected = report_write_result(here);
    g_autofree char *got = report_write_result(apart);
    g_assert_cmpstr(got, ==, expected);
    return apart;
}

static void test_success(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(BuildResult) result =
        build_both_ways(write_game(scratch, "#warning Mind\nvoid main(void) {}\n"));
    g_assert_no_error(result->error);
    g_assert_true(g_file_test(result->rom_path, G_FILE_TEST_EXISTS));
    g_assert_nonnull(result->board);
    g_assert_cmpuint(result->diagnostics->len, ==, 1);
    g_assert_cmpuint(result->usage->len, >, 0);
    g_assert_cmpuint(g_array_index(result->assets, BuildAsset, 0).size, ==, 3);
    g_assert_cmpstr(result->asset_files->pdata[0], ==, scratch_path(scratch, FOLDER "/table.bin"));
}

static void test_failure(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(BuildResult) result =
        build_both_ways(write_game(scratch, "void main(void)\n{\n    nowhere = 1;\n}\n"));
    g_assert_null(result->rom_path);
    const Diagnostic *first = diagnostics_first_error(result->diagnostics);
    g_assert_cmpstr(first->file, ==, scratch_path(scratch, FOLDER "/src/main.c"));
    g_assert_cmpuint(first->line, ==, 3);

    const BuildOrder lost = {.path = scratch_path(scratch, "lost"), .target = result->target};
    g_autoptr(BuildResult) unopened = build_apart(&lost, NULL);
    g_assert_nonnull(strstr(unopened->error->message, "lost"));
}

static void cancel(uint32_t done G_GNUC_UNUSED, uint32_t total G_GNUC_UNUSED, void *cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_cancelling(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    for (int i = 0; i < MANY_FILES; i++) {
        g_autofree char *name = g_strdup_printf(FOLDER "/src/%d.c", i);
        g_autofree char *code = g_strdup_printf("char variable_%d;\n", i);
        scratch_write(scratch, name, code);
    }
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    const BuildOrder order = {write_game(scratch, "void main(void) {}\n"), target_find("nes", NULL),
                              .progress = cancel, .progress_data = cancellable};
    g_autoptr(BuildResult) result = build_apart(&order, cancellable);
    g_assert_error(result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/builder/success", test_success);
    g_test_add_func("/builder/failure", test_failure);
    g_test_add_func("/builder/cancelling", test_cancelling);
    return g_test_run();
}
