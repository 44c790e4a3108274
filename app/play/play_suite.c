#include "app/play/play_suite.h"

#include <glib/gi18n.h>

#include "app/project/file_name.h"
#include "app/project/folder.h"

static void free_trial(void *data)
{
    Trial *trial = data;
    play_test_unref(trial->test);
    g_free(trial->path);
    g_free(trial->name);
    g_free(trial->evidence_folder);
    g_clear_error(&trial->failure);
    g_free(trial);
}

/* PAL changes every timing and pitch, the monochrome Pocket every colour, and more memory nothing
 * that most games notice. So a test must ask for these by name. */
static bool applies(const PlayTest *test, const Project *project, const Target *target,
                    const char *model)
{
    const char *const *named = play_test_models(test);
    if (named && g_strv_contains(named, model))
        return true;
    if (named && !g_strv_contains(named, target->name))
        return false;
    const bool needs_colour = project_colour(project) == PROJECT_COLOUR_ONLY;
    return g_strcmp0(model, target->rare_model) != 0 &&
           !(needs_colour && g_str_equal(model, "dmg"));
}

static void add_trials(GPtrArray *trials, const Project *project, const Target *target,
                       PlayTest *test, const char *path, const char *name)
{
    for (const char *const *model = target->models; *model; model++) {
        if (!applies(test, project, target, *model))
            continue;
        Trial *trial = g_new0(Trial, 1);
        trial->test = play_test_ref(test);
        trial->path = g_strdup(path);
        trial->name = g_strdup(name);
        trial->target = target;
        trial->model = *model;
        trial->evidence_folder =
            g_build_filename(project_build_folder(project), "tests", name, *model, NULL);
        g_ptr_array_add(trials, trial);
    }
}

static bool add_test(GPtrArray *trials, const Project *project, const char *folder,
                     const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(PlayTest) test = play_test_load(path, error);
    if (!test)
        return false;
    const uint32_t before = trials->len;
    for (const char *const *target = project_targets(project); *target; target++)
        add_trials(trials, project, target_find(*target, NULL), test, path, name);
    if (trials->len == before)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("%s: the project builds for none of this test’s models"), path);
    return trials->len > before;
}

GPtrArray *play_suite_load(const Project *project, GError **error)
{
    g_autofree char *folder = g_build_filename(project_folder(project), "tests", NULL);
    g_auto(GStrv) names = folder_list(folder, error);
    if (!names)
        return NULL;
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(free_trial);
    for (char **name = names; *name; name++) {
        if (path_has_extension(*name, ".test") && !add_test(trials, project, folder, *name, error))
            return NULL;
    }
    if (trials->len == 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("%s: there are no .test files here"),
                    folder);
        return NULL;
    }
    return g_steal_pointer(&trials);
}

bool play_suite_needs(const GPtrArray *trials, const Target *target)
{
    for (uint32_t i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        if (trial->target == target)
            return true;
    }
    return false;
}

typedef struct Run {
    const char *rom_path;
    GCancellable *cancellable;
} Run;

static void run_trial(void *data, void *shared)
{
    Trial *trial = data;
    const Run *run = shared;
    if (!g_cancellable_set_error_if_cancelled(run->cancellable, &trial->failure))
        play_test_run(trial->test, run->rom_path, trial->model, trial->evidence_folder,
                      &trial->failure);
    trial->has_run = true;
}

void play_suite_run(GPtrArray *trials, const Target *target, const char *rom_path,
                    GCancellable *cancellable)
{
    Run run = {rom_path, cancellable};
    GThreadPool *pool =
        g_thread_pool_new(run_trial, &run, (int)g_get_num_processors(), false, NULL);
    for (uint32_t i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (trial->target == target)
            g_thread_pool_push(pool, trial, NULL);
    }
    g_thread_pool_free(pool, false, true);
}

double play_suite_progress(const GPtrArray *trials, const Target *target)
{
    uint32_t done = 0, count = 0;
    for (uint32_t i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        count += trial->target == target;
        done += trial->has_run;
    }
    return (double)done / MAX(count, 1);
}

/* A failure of one line reads "PATH:LINE: cause". */
static void list_failure(const Trial *trial, GPtrArray *diagnostics)
{
    char *cause = trial->failure->message;
    uint32_t line = 0;
    if (g_str_has_prefix(cause, trial->path)) {
        cause += strlen(trial->path);
        if (cause[0] == ':' && g_ascii_isdigit(cause[1]))
            line = (uint32_t)g_ascii_strtoull(cause + 1, &cause, 10);
        cause += strspn(cause, ": ");
    }
    diagnostics_add(diagnostics, trial->path, line, SEVERITY_ERROR, "%s: %s", trial->model, cause);
}

uint32_t play_suite_list_failures(const GPtrArray *trials, const Target *target,
                                  GPtrArray *diagnostics)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        count += trial->target == target;
        if (trial->target == target && trial->failure)
            list_failure(trial, diagnostics);
    }
    return count;
}
