#include "app/builder/build_apart.h"

#include <glib/gi18n.h>

#include "app/builder/report.h"
#include "app/project/paths.h"

/* Leaving descriptors to close themselves lets GLib spawn without a fork. */
static GSubprocess *spawn(const BuildOrder *order, GError **error)
{
    g_autofree char *program = paths_shared("../libexec/cartwright-builder");
    return g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                G_SUBPROCESS_FLAGS_INHERIT_FDS,
                            error, program, order->path, order->target->name,
                            order->release ? "release" : "debug", NULL);
}

static void hang_up(GCancellable *cancellable G_GNUC_UNUSED, void *process)
{
    g_output_stream_close(g_subprocess_get_stdin_pipe(process), NULL, NULL);
}

/* False if the process ended without a result. */
static bool listen_to(GSubprocess *process, const BuildOrder *order, BuildResult *result)
{
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    while (true) {
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
        uint32_t done = 0, total = 0;
        if (!line || !report_read_progress(line, &done, &total))
            return line && report_read_result(line, result);
        if (order->progress)
            order->progress(done, total, order->progress_data);
    }
}

BuildResult *build_apart(const BuildOrder *order, GCancellable *cancellable)
{
    BuildResult *result = build_result_new();
    result->target = order->target;
    g_autoptr(GSubprocess) process = spawn(order, &result->error);
    if (!process)
        return result;
    const gulong handler =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(hang_up), process, NULL) : 0;
    const bool has_reported = listen_to(process, order, result);
    g_cancellable_disconnect(cancellable, handler);
    g_autoptr(GError) ending = NULL;
    g_subprocess_wait_check(process, NULL, &ending);
    if (!has_reported)
        g_set_error(&result->error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The build broke off: %s"),
                    ending ? ending->message : "");
    return result;
}
