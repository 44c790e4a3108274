#include "app/ui/assets/catalogue.h"

#include <glib/gi18n.h>

#include "app/ui/assets/file_watch.h"
#include "app/ui/assets/thumbnail.h"
#include "app/ui/signals.h"

struct _CwCatalogue {
    GObject parent_instance;
    Project *project;
    const Target *target;
    GPtrArray *table;
    GHashTable *reports; /* by name; never changed, since a survey may be reading it */
    BankPlan *banks;
    FileWatch *watch;
    GCancellable *surveying;

    CwUndo *undo;
    Project *edited;
    char *text_before;
};

G_DEFINE_FINAL_TYPE(CwCatalogue, cw_catalogue, G_TYPE_OBJECT)

static void announce(CwCatalogue *self)
{
    bank_plan_reset(self->banks);
    for (guint i = 0; i < self->table->len; i++) {
        const Asset *asset = self->table->pdata[i];
        const AssetReport *report = cw_catalogue_report(self, asset);
        bank_plan_add(self->banks, asset, report ? conversion_part_end(report->conversion, 0) : 0);
    }
    g_signal_emit_by_name(self, "changed");
}

/* ---- The survey of all assets, on another thread ---- */

typedef struct Survey {
    GPtrArray *table;
    const Target *target;
    ProjectColour models;
    GHashTable *earlier;
} Survey;

static void survey_free(void *data)
{
    Survey *survey = data;
    g_ptr_array_unref(survey->table);
    g_hash_table_unref(survey->earlier);
    g_free(survey);
}

static void report_free(void *data)
{
    AssetReport *report = data;
    conversion_free(report->conversion);
    grid_clear(&report->thumbnail);
    g_free(report);
}

static GHashTable *reports_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, report_free);
}

static gboolean input_differs(void *path, void *digest, void *other_inputs)
{
    return g_strcmp0(g_hash_table_lookup(other_inputs, path), digest) != 0;
}

static AssetReport *examine(const Survey *survey, const Asset *asset)
{
    const AssetReport *old = g_hash_table_lookup(survey->earlier, asset->name);
    AssetReport *report = g_new0(AssetReport, 1);
    report->conversion = asset_convert(asset, survey->target, survey->models, NULL);
    GHashTable *inputs = report->conversion->inputs;
    if (old && old->thumbnail.cells &&
        !g_hash_table_find(inputs, input_differs, old->conversion->inputs))
        report->thumbnail = grid_copy(old->thumbnail, grid_area(old->thumbnail));
    else if (!asset->problem)
        report->thumbnail = thumbnail_of(asset->kind, report->conversion->path, survey->target);
    return report;
}

static void run_survey(GTask *task, void *source G_GNUC_UNUSED, void *data,
                       GCancellable *cancellable)
{
    const Survey *survey = data;
    GHashTable *reports = reports_new();
    for (guint i = 0; i < survey->table->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const Asset *asset = survey->table->pdata[i];
        g_hash_table_replace(reports, g_strdup(asset->name), examine(survey, asset));
    }
    g_task_return_pointer(task, reports, (GDestroyNotify)g_hash_table_unref);
}

static void watch_inputs(void *name G_GNUC_UNUSED, void *report, void *watch)
{
    g_autoptr(GList) paths = g_hash_table_get_keys(((AssetReport *)report)->conversion->inputs);
    for (const GList *path = paths; path; path = path->next)
        file_watch_add(watch, path->data);
}

/* The catalogue may be gone, but then the survey was cancelled. */
static void on_surveyed(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *catalogue)
{
    CwCatalogue *self = catalogue;
    GHashTable *reports = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!reports)
        return;
    g_hash_table_unref(self->reports);
    self->reports = reports;
    g_hash_table_foreach(reports, watch_inputs, self->watch);
    announce(self);
}

static void start_survey(CwCatalogue *self)
{
    g_cancellable_cancel(self->surveying);
    g_clear_object(&self->surveying);
    if (!self->project)
        return;
    self->surveying = g_cancellable_new();
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){g_ptr_array_ref(self->table), self->target, cw_catalogue_models(self),
                       g_hash_table_ref(self->reports)};
    g_autoptr(GTask) task = g_task_new(NULL, self->surveying, on_surveyed, self);
    g_task_set_task_data(task, survey, survey_free);
    g_task_run_in_thread(task, run_survey);
}

/* ---- Following the project ---- */

/* Takes the project, which may be NULL. */
static void adopt(CwCatalogue *self, Project *project)
{
    GPtrArray *table = project ? asset_table_read(project, NULL) : NULL;
    g_clear_pointer(&self->project, project_unref);
    g_ptr_array_unref(self->table);
    self->project = project;
    self->table = table ? table : g_ptr_array_new();
    start_survey(self);
    announce(self);
}

/* A project file that is half typed leaves the table as it was. */
static void read_again(void *data)
{
    CwCatalogue *self = data;
    Project *project = project_open(project_folder(self->project), NULL);
    adopt(self, project ? project : project_ref(self->project));
}

void cw_catalogue_set_project(CwCatalogue *self, const Project *project)
{
    Project *own =
        project && !project_is_loose(project) ? project_open(project_folder(project), NULL) : NULL;
    file_watch_clear(self->watch);
    cw_undo_clear(self->undo);
    g_hash_table_unref(self->reports);
    self->reports = reports_new();
    if (own) {
        g_autofree char *file = g_build_filename(project_folder(own), PROJECT_FILE, NULL);
        const Target *first = target_find(project_targets(own)[0], NULL);
        file_watch_add(self->watch, file);
        self->target = first ? first : targets[0];
    }
    bank_plan_clear(self->banks, self->target);
    adopt(self, own);
}

static void set_target(CwCatalogue *self, const Target *target)
{
    if (!target || target == self->target)
        return;
    self->target = target;
    bank_plan_clear(self->banks, target);
    start_survey(self);
    announce(self);
}

void cw_catalogue_take_build(CwCatalogue *self, const BuildResult *result)
{
    set_target(self, result->target);
    if (result->usage->len == 0)
        return;
    bank_plan_take_build(self->banks, result);
    announce(self);
}

/* ---- Edits ---- */

Project *cw_catalogue_begin(CwCatalogue *self, GError **error)
{
    self->edited = project_open(project_folder(self->project), error);
    self->text_before = self->edited ? project_text(self->edited) : NULL;
    return self->edited;
}

/* Returns the project file's earlier text, or NULL on failure. */
static char *save_edit(CwCatalogue *self, const GError *error)
{
    g_autoptr(Project) edited = g_steal_pointer(&self->edited);
    g_autofree char *before = g_steal_pointer(&self->text_before);
    g_autoptr(GError) save_error = NULL;
    if (error || !project_save(edited, &save_error)) {
        g_signal_emit_by_name(self, "refused", (error ? error : save_error)->message);
        return NULL;
    }
    adopt(self, g_steal_pointer(&edited));
    return g_steal_pointer(&before);
}

typedef struct TextStep {
    UndoStep step;
    char *present, *other;
} TextStep;

static bool swap_text(UndoStep *step, void *self)
{
    TextStep *texts = (TextStep *)step;
    g_autoptr(GError) error = NULL;
    Project *project = cw_catalogue_begin(self, &error);
    if (project && !g_str_equal(CW_CATALOGUE(self)->text_before, texts->present))
        g_set_error(&error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                    _("%s has been edited since, and those edits would be lost"), PROJECT_FILE);
    else if (project)
        project_set_text(project, texts->other, &error);
    char *before = save_edit(self, error);
    if (!before)
        return false;
    g_free(texts->present);
    texts->present = texts->other;
    texts->other = before;
    return true;
}

static void free_text(UndoStep *step)
{
    g_free(((TextStep *)step)->present);
    g_free(((TextStep *)step)->other);
    g_free(step);
}

bool cw_catalogue_finish(CwCatalogue *self, const GError *error)
{
    char *before = save_edit(self, error);
    if (!before)
        return false;
    TextStep *texts = g_new(TextStep, 1);
    *texts =
        (TextStep){{swap_text, free_text, 2 * strlen(before)}, project_text(self->project), before};
    if (g_str_equal(texts->present, texts->other))
        free_text(&texts->step);
    else
        cw_undo_add(self->undo, &texts->step, NULL);
    return true;
}

CwUndo *cw_catalogue_undo(CwCatalogue *self)
{
    return self->undo;
}

/* ---- Looking ---- */

const Project *cw_catalogue_project(CwCatalogue *self)
{
    return self->project;
}

const Target *cw_catalogue_target(CwCatalogue *self)
{
    return self->target;
}

ProjectColour cw_catalogue_models(CwCatalogue *self)
{
    return self->project ? project_colour(self->project) : PROJECT_COLOUR_BOTH;
}

GPtrArray *cw_catalogue_table(CwCatalogue *self)
{
    return self->table;
}

const Asset *cw_catalogue_asset_of_file(CwCatalogue *self, const char *path)
{
    for (guint i = 0; i < self->table->len; i++) {
        g_autofree char *source = asset_path_for(self->table->pdata[i], self->target);
        if (g_strcmp0(source, path) == 0)
            return self->table->pdata[i];
    }
    return NULL;
}

const AssetReport *cw_catalogue_report(CwCatalogue *self, const Asset *asset)
{
    return g_hash_table_lookup(self->reports, asset->name);
}

const BankPlan *cw_catalogue_banks(CwCatalogue *self)
{
    return self->banks;
}

static void cw_catalogue_finalize(GObject *object)
{
    CwCatalogue *self = CW_CATALOGUE(object);
    g_clear_pointer(&self->project, project_unref);
    g_cancellable_cancel(self->surveying);
    g_clear_object(&self->surveying);
    g_ptr_array_unref(self->table);
    g_hash_table_unref(self->reports);
    bank_plan_free(self->banks);
    file_watch_free(self->watch);
    g_object_unref(self->undo);
    G_OBJECT_CLASS(cw_catalogue_parent_class)->finalize(object);
}

static void cw_catalogue_class_init(CwCatalogueClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_catalogue_finalize;
    signals_add(class, "changed", G_TYPE_NONE);
    signals_add(class, "refused", G_TYPE_STRING);
}

static void cw_catalogue_init(CwCatalogue *self)
{
    self->target = targets[0];
    self->table = g_ptr_array_new();
    self->reports = reports_new();
    self->banks = bank_plan_new();
    self->watch = file_watch_new(read_again, self);
    self->undo = cw_undo_new(self);
}
