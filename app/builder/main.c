/* cartwright-builder PROJECT TARGET debug|release
 *
 * Builds for build_apart(). The build is cancelled when standard input ends. */
#include <stdio.h>
#include <unistd.h>

#include "app/builder/report.h"
#include "app/project/paths.h"

enum {
    ARGUMENTS = 4,
    SECONDS_TO_TIDY_UP = 5,
};

static void send_line(char *line)
{
    puts(line);
    fflush(stdout);
    g_free(line);
}

static void send_progress(uint32_t done, uint32_t total, void *data G_GNUC_UNUSED)
{
    send_line(report_write_progress(done, total));
}

/* The next build waits for this one, so the alarm ends it even if it is stuck. */
static void *await_hang_up(void *cancellable)
{
    char byte;
    while (read(STDIN_FILENO, &byte, 1) > 0)
        continue;
    alarm(SECONDS_TO_TIDY_UP);
    g_cancellable_cancel(cancellable);
    return NULL;
}

static BuildResult *build(const char *path, const BuildOptions *options, GCancellable *cancellable)
{
    GError *error = NULL;
    g_autoptr(Project) project = project_open(path, &error);
    if (project)
        return build_project(project, options, cancellable);
    BuildResult *result = build_result_new();
    result->error = error;
    return result;
}

int main(int argc, char **argv)
{
    if (argc != ARGUMENTS)
        return EXIT_FAILURE;
    g_setenv("GIO_USE_VFS", "local", true);
    paths_bind_translations();
    GCancellable *cancellable = g_cancellable_new();
    g_thread_unref(g_thread_new("listener", await_hang_up, cancellable));
    const BuildOptions options = {
        .target = argv[2],
        .release = g_str_equal(argv[3], "release"),
        .progress = send_progress,
    };
    g_autoptr(BuildResult) result = build(argv[1], &options, cancellable);
    send_line(report_write_result(result));
    return EXIT_SUCCESS;
}
