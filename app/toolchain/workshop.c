#include "app/toolchain/workshop.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "app/project/folder.h"
#include "app/project/paths.h"
#include "app/toolchain/backend.h"

enum {
    BUILD_NICENESS = 5,
};

static char *find_tool(const char *name)
{
    g_autofree char *own = g_build_filename("../libexec/cartwright", name, NULL);
    return g_str_has_prefix(name, OWN_TOOL_PREFIX) ? paths_shared(own)
                                                   : g_find_program_in_path(name);
}

static char *identify_tools(const Target *target, GError **error)
{
    g_autoptr(GString) identity = g_string_new(NULL);
    for (const Tool *tool = target->backend->compiler->tools; tool->name; tool++) {
        g_autofree char *path = find_tool(tool->name);
        GStatBuf status;
        if (!path || g_stat(path, &status) != 0) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                        _("%s was not found, and games for the %s need it: install the package %s"),
                        tool->name, target->title, tool->package);
            return NULL;
        }
        if (g_str_has_prefix(tool->name, OWN_TOOL_PREFIX))
            g_string_append_printf(identity, "%s %s\n", tool->name,
                                   target->backend->compiler->version);
        else
            g_string_append_printf(identity, "%s %ld %ld\n", tool->name, (long)status.st_size,
                                   (long)status.st_mtime);
    }
    return g_string_free(g_steal_pointer(&identity), false);
}

Workshop *workshop_new(const Target *target, GCancellable *cancellable, GError **error)
{
    g_autofree char *tools = identify_tools(target, error);
    char *folder = tools ? g_dir_make_tmp("cartwright-XXXXXX", error) : NULL;
    if (!folder)
        return NULL;
    Workshop *workshop = g_new(Workshop, 1);
    *workshop = (Workshop){.target = target, .folder = folder, .cancellable = cancellable};
    workshop->tools = g_steal_pointer(&tools);
    g_mutex_init(&workshop->lock);
    return workshop;
}

void workshop_free(Workshop *workshop)
{
    folder_remove(workshop->folder);
    g_free(workshop->folder);
    g_free(workshop->tools);
    g_mutex_clear(&workshop->lock);
    g_free(workshop);
}

/* ---- Files ---- */

char *workshop_new_name(Workshop *workshop, const char *extension)
{
    return g_strdup_printf("part%d%s", g_atomic_int_add(&workshop->files_named, 1), extension);
}

char *workshop_path(const Workshop *workshop, const char *name)
{
    return g_build_filename(workshop->folder, name, NULL);
}

bool workshop_write(const Workshop *workshop, const char *name, const void *bytes, gssize size,
                    GError **error)
{
    g_autofree char *path = workshop_path(workshop, name);
    g_unlink(path); /* or a shorter text would keep the old one's tail */
    return g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

GBytes *workshop_read(const Workshop *workshop, const char *name, GError **error)
{
    g_autofree char *path = workshop_path(workshop, name);
    char *bytes;
    size_t size;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

char *workshop_read_text(const Workshop *workshop, const char *name, GError **error)
{
    g_autofree char *path = workshop_path(workshop, name);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

/* ---- Tools ---- */

void tool_run_clear(ToolRun *run)
{
    g_clear_pointer(&run->messages, g_free);
}

/* Our own tools are not on the search path, and speak the user's language. */
static GSubprocess *spawn(GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
    g_auto(GStrv) command = g_strdupv((char **)argv);
    if (g_str_has_prefix(argv[0], OWN_TOOL_PREFIX)) {
        g_free(command[0]);
        command[0] = find_tool(argv[0]);
        g_subprocess_launcher_setenv(launcher, "LC_ALL", setlocale(LC_MESSAGES, NULL), true);
        g_subprocess_launcher_setenv(launcher, "LANGUAGE", g_get_language_names()[0], true);
    }
    return g_subprocess_launcher_spawnv(launcher, (const char **)command, error);
}

/* Given a cancellable, g_subprocess_communicate() of GLib 2.74 now and then locks a main context
 * that another thread has freed, and so hangs or damages the heap. */
static char *read_messages(GSubprocess *process, GCancellable *cancellable, GError **error)
{
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    if (g_output_stream_splice(memory, g_subprocess_get_stdout_pipe(process),
                               G_OUTPUT_STREAM_SPLICE_NONE, cancellable, error) < 0)
        return NULL;
    const size_t size = g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(memory));
    return g_strndup(size ? g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(memory)) : "",
                     size);
}

bool workshop_run(const Workshop *workshop, ToolRun *run, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    /* Other variables would change the tools' search paths and language behind the cache's back. */
    g_autofree char *search = g_strconcat("PATH=", g_getenv("PATH"), NULL);
    g_subprocess_launcher_set_environ(launcher, (char *[]){search, NULL});
    g_subprocess_launcher_set_cwd(launcher, run->folder ? run->folder : workshop->folder);
    g_autoptr(GSubprocess) process = spawn(launcher, run->argv, error);
    if (!process)
        return false;

    run->messages = read_messages(process, workshop->cancellable, error);
    if (!run->messages)
        g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
    run->succeeded = g_subprocess_get_successful(process);
    return run->messages;
}

char *tool_prefix(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    return g_canonicalize_filename("../..", real ? real : "/usr/bin/missing");
}

/* ---- Working on all cores ---- */

typedef struct Shift {
    Workshop *workshop;
    const GPtrArray *items;
    WorkshopTask task;
    unsigned next;
    GError *error;
} Shift;

/* Books the outcome of a worker's last item, and gives it the next one or NULL. */
static void *next_item(Shift *shift, bool finished_one, GError *error)
{
    Workshop *workshop = shift->workshop;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&workshop->lock);
    if (shift->error)
        g_clear_error(&error);
    else if (error)
        shift->error = error;
    else
        g_cancellable_set_error_if_cancelled(workshop->cancellable, &shift->error);
    workshop->done += finished_one;
    if (finished_one && workshop->progress)
        workshop->progress(workshop->done, workshop->total, workshop->progress_data);
    return shift->error || shift->next == shift->items->len ? NULL
                                                            : shift->items->pdata[shift->next++];
}

static void *work(void *data)
{
    Shift *shift = data;
    /* On Linux this is for the thread and its tools alone, which give way to the window. */
    setpriority(PRIO_PROCESS, 0, BUILD_NICENESS);
    for (void *item = next_item(shift, false, NULL); item;) {
        GError *error = NULL;
        shift->task(shift->workshop, item, &error);
        item = next_item(shift, true, error);
    }
    return NULL;
}

bool workshop_each(Workshop *workshop, const GPtrArray *items, WorkshopTask task, GError **error)
{
    Shift shift = {workshop, items, task, 0, NULL};
    workshop->total += items->len;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (unsigned i = 0; i < MIN(g_get_num_processors(), items->len); i++)
        g_ptr_array_add(threads, g_thread_new("build", work, &shift));
    for (unsigned i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    if (shift.error)
        g_propagate_error(error, shift.error);
    return !shift.error;
}
