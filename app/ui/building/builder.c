#include "app/ui/building/builder.h"

#include <stdatomic.h>

#include "app/builder/build_apart.h"
#include "app/play/play_suite.h"
#include "app/ui/heap.h"
#include "app/ui/signals.h"

enum {
    PROPERTY_BUSY = 1,
    PROPERTY_PROGRESS,
};

enum {
    POLL_MILLISECONDS = 50,
};

typedef struct Job {
    BuildRequest request; /* with its own path and its own reference to the trials */
    _Atomic double built;
    BuildOutcome outcome;
} Job;

struct _CwBuilder {
    GObject parent_instance;
    GTask *task; /* the build that is wanted; others are on their way out */
    guint poll;
    GMutex turn; /* a cancelled build must leave the folder before the next one enters */
};

G_DEFINE_FINAL_TYPE(CwBuilder, cw_builder, G_TYPE_OBJECT)

/* ---- On the build's thread ---- */

static void record_progress(uint32_t done, uint32_t total, void *data)
{
    Job *job = data;
    job->built = MAX(job->built, (double)done / MAX(total, 1));
}

static void run_job(GTask *task, void *object, void *data, GCancellable *cancellable)
{
    Job *job = data;
    const BuildRequest *request = &job->request;
    g_mutex_lock(&CW_BUILDER(object)->turn);
    job->outcome.result = build_apart(
        &(BuildOrder){request->path, request->target, request->release, record_progress, job},
        cancellable);
    const char *rom_path = job->outcome.result->rom_path;
    if (rom_path && request->trials)
        play_suite_run(request->trials, request->target, rom_path, cancellable);
    if (rom_path && request->opens)
        job->outcome.cartridge = cartridge_open(rom_path, request->model);
    g_mutex_unlock(&CW_BUILDER(object)->turn);
    heap_trim_soon();
    g_task_return_boolean(task, true);
}

static void free_job(void *data)
{
    Job *job = data;
    g_free((char *)job->request.path);
    g_clear_pointer(&job->request.trials, g_ptr_array_unref);
    g_clear_pointer(&job->outcome.result, build_result_free);
    g_clear_pointer(&job->outcome.cartridge, cartridge_free);
    g_free(job);
}

/* ---- On the main thread ---- */

/* Tests take the second half of the bar. */
static double progress_of(const Job *job)
{
    const BuildRequest *request = &job->request;
    return request->trials
               ? (job->built + play_suite_progress(request->trials, request->target)) / 2
               : job->built;
}

static gboolean announce_progress(void *self)
{
    g_object_notify(self, "progress");
    return G_SOURCE_CONTINUE;
}

static void become_idle(CwBuilder *self)
{
    g_clear_object(&self->task);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_object_notify(G_OBJECT(self), "busy");
    announce_progress(self);
}

static void on_finished(GObject *object, GAsyncResult *task, void *data G_GNUC_UNUSED)
{
    CwBuilder *self = CW_BUILDER(object);
    g_application_release(g_application_get_default());
    if (G_TASK(task) != self->task)
        return;
    const Job *job = g_task_get_task_data(G_TASK(task));
    become_idle(self);
    g_signal_emit_by_name(self, "finished", &job->outcome);
}

CwBuilder *cw_builder_new(void)
{
    return g_object_new(CW_TYPE_BUILDER, NULL);
}

void cw_builder_start(CwBuilder *self, const BuildRequest *request)
{
    cw_builder_cancel(self);
    Job *job = g_new0(Job, 1);
    job->request = *request;
    job->request.path = g_strdup(request->path);
    if (request->trials)
        g_ptr_array_ref(request->trials);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    self->task = g_task_new(self, cancellable, on_finished, NULL);
    g_task_set_task_data(self->task, job, free_job);
    /* Even a cancelled build must tidy up before the program ends. */
    g_application_hold(g_application_get_default());
    g_task_run_in_thread(self->task, run_job);
    self->poll = g_timeout_add(POLL_MILLISECONDS, announce_progress, self);
    g_object_notify(G_OBJECT(self), "busy");
}

void cw_builder_cancel(CwBuilder *self)
{
    if (!self->task)
        return;
    g_cancellable_cancel(g_task_get_cancellable(self->task));
    become_idle(self);
}

bool cw_builder_is_busy(CwBuilder *self)
{
    return self->task != NULL;
}

/* ---- The object ---- */

static void cw_builder_get_property(GObject *object, guint id, GValue *value,
                                    GParamSpec *property G_GNUC_UNUSED)
{
    CwBuilder *self = CW_BUILDER(object);
    const Job *job = self->task ? g_task_get_task_data(self->task) : NULL;
    if (id == PROPERTY_BUSY)
        g_value_set_boolean(value, job != NULL);
    else
        g_value_set_double(value, job ? progress_of(job) : 0);
}

static void cw_builder_finalize(GObject *object)
{
    g_mutex_clear(&CW_BUILDER(object)->turn);
    G_OBJECT_CLASS(cw_builder_parent_class)->finalize(object);
}

static void cw_builder_class_init(CwBuilderClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = cw_builder_get_property;
    object_class->finalize = cw_builder_finalize;
    g_object_class_install_property(
        object_class, PROPERTY_BUSY,
        g_param_spec_boolean("busy", NULL, NULL, false, G_PARAM_READABLE));
    g_object_class_install_property(
        object_class, PROPERTY_PROGRESS,
        g_param_spec_double("progress", NULL, NULL, 0, 1, 0, G_PARAM_READABLE));
    signals_add(class, "finished", G_TYPE_POINTER);
}

static void cw_builder_init(CwBuilder *self)
{
    g_mutex_init(&self->turn);
}
