#include "app/ui/building/runner.h"

#include <glib/gi18n.h>

#include "app/play/play_suite.h"
#include "app/toolchain/export.h"
#include "app/ui/actions.h"
#include "app/ui/building/asset_watch.h"
#include "app/ui/building/handover.h"
#include "app/ui/dialogs.h"
#include "app/ui/play/battery.h"
#include "app/ui/signals.h"

typedef enum Goal {
    GOAL_BUILD,
    GOAL_RUN,
    GOAL_RESTART,
    GOAL_RELOAD, /* the game goes on with the assets that have been saved */
    GOAL_EXPORT,
    GOAL_TEST,
} Goal;

struct _CwRunner {
    GObject parent_instance;
    RunnerParts parts;
    CwBuilder *builder;
    Handover *handover;
    CwAssetWatch *asset_watch;
    bool assets_changed;           /* since the latest build began */
    char *project_path, *rom_path; /* at most one */

    /* Of the latest build. */
    Project *project;
    Goal goal;
    char *destination;
    GPtrArray *trials; /* if it is to be tested */
    int64_t started;
};

G_DEFINE_FINAL_TYPE(CwRunner, cw_runner, G_TYPE_OBJECT)

static bool has_game(CwRunner *self)
{
    return cw_player_session(cw_game_view_player(self->parts.game));
}

static void enable_actions(CwRunner *self)
{
    GActionMap *actions = self->parts.actions;
    actions_enable(actions, "run", self->project_path || self->rom_path);
    actions_enable(actions, "restart", self->project_path || self->rom_path);
    actions_enable(actions, "build", self->project_path);
    actions_enable(actions, "run-tests", self->project_path);
    actions_enable(actions, "export", self->project_path);
    actions_enable(actions, "cancel-build", cw_builder_is_busy(self->builder));
}

/* ---- Playing and exporting ---- */

static bool plays(Goal goal)
{
    return goal == GOAL_RUN || goal == GOAL_RESTART || goal == GOAL_RELOAD;
}

static void play(CwRunner *self, const Cartridge *cartridge, Arrival arrival, const char *name,
                 const char *battery_path)
{
    if (cartridge->error) {
        handover_remember(self->handover);
        cw_game_view_show_notice(self->parts.game, "dialog-error-symbolic",
                                 _("Could Not Open the ROM"), cartridge->error->message);
        return;
    }
    cw_machine_menu_offer_models(self->parts.machine_menu, cartridge);
    cw_timeline_set_project(cw_game_view_timeline(self->parts.game),
                            self->project_path ? self->project : NULL);
    handover_play(self->handover, cartridge->session, arrival, name, battery_path);
}

/* For file names: the project's folder, or the one file, without its extension. */
static char *stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name && !g_file_test(path, G_FILE_TEST_IS_DIR))
        *dot = '\0';
    return name;
}

static void play_rom(CwRunner *self)
{
    g_autofree char *name = stem_of(self->rom_path);
    g_autofree char *battery_path = battery_path_for_rom(self->rom_path);
    g_autoptr(Cartridge) cartridge =
        cartridge_open(self->rom_path, cw_machine_menu_model(self->parts.machine_menu));
    play(self, cartridge, ARRIVAL_AFRESH, name, battery_path);
    gtk_widget_grab_focus(GTK_WIDGET(self->parts.game));
}

/* The game takes the keyboard, unless the user has gone back to typing in the meantime. */
static void play_build(CwRunner *self, const BuildOutcome *outcome)
{
    static const Arrival arrivals[] = {
        [GOAL_RUN] = ARRIVAL_REPLAYED,
        [GOAL_RESTART] = ARRIVAL_AFRESH,
        [GOAL_RELOAD] = ARRIVAL_RELOADED,
    };
    g_autofree char *name = stem_of(self->project_path);
    g_autofree char *battery_path =
        battery_path_for_project(self->project_path, outcome->result->target->name);
    play(self, outcome->cartridge, arrivals[self->goal], name, battery_path);
    CwDocument *document = cw_documents_current(self->parts.documents);
    if (self->goal != GOAL_RELOAD && (!document || !cw_document_is_unsaved(document)))
        gtk_widget_grab_focus(GTK_WIDGET(self->parts.game));
}

static void export_build(CwRunner *self, const BuildResult *result)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *shown_path = dialogs_display_path(self->destination);
    if (export_rom(result->rom_path, self->destination, &error))
        dialogs_toast(self->parts.game, _("Exported %s"), shown_path);
    else
        dialogs_error(self->parts.game, _("Could Not Export"), error->message);
}

/* ---- Testing ---- */

static bool load_tests(CwRunner *self, const Target *target)
{
    g_autoptr(GError) error = NULL;
    self->trials = play_suite_load(self->project, &error);
    if (self->trials && play_suite_needs(self->trials, target))
        return true;
    cw_build_panel_show_status(self->parts.build_panel,
                               error ? error->message : _("None of the tests is for this console"));
    g_signal_emit_by_name(self, "needs-attention");
    return false;
}

static void show_tests(CwRunner *self, const Target *target)
{
    g_autoptr(GPtrArray) failures = diagnostics_new();
    const uint32_t count = play_suite_list_failures(self->trials, target, failures);
    cw_build_panel_show_tests(self->parts.build_panel, target, count, failures,
                              project_folder(self->project));
    g_signal_emit_by_name(self, "needs-attention");
}

/* ---- Building ---- */

/* The old game ends, lest it be taken for the new one. */
static void fail(CwRunner *self, const char *cause)
{
    handover_remember(self->handover);
    cw_game_view_show_notice(
        self->parts.game, "dialog-error-symbolic",
        self->goal == GOAL_EXPORT ? _("Build Failed, Nothing Exported") : _("Build Failed"), cause);
    g_signal_emit_by_name(self, "needs-attention");
}

static void show_idle_notice(CwRunner *self)
{
    if (!has_game(self))
        cw_game_view_show_notice(self->parts.game, "media-playback-start-symbolic",
                                 _("Not Running"), _("Press F5 to build and run the game."));
}

static void use_build(CwRunner *self, const BuildOutcome *outcome)
{
    const BuildResult *result = outcome->result;
    const char *folder = project_folder(self->project);
    cw_build_panel_show_result(self->parts.build_panel, result, folder,
                               (double)(g_get_monotonic_time() - self->started) / G_USEC_PER_SEC);
    cw_documents_show_diagnostics(self->parts.documents, result->diagnostics);
    if (!result->rom_path) {
        const Diagnostic *first = diagnostics_first_error(result->diagnostics);
        g_autofree char *cause =
            first ? diagnostic_format(first, folder) : g_strdup(result->error->message);
        fail(self, cause);
        if (self->goal != GOAL_RELOAD && first && first->file && first->line > 0)
            g_signal_emit_by_name(self->parts.build_panel, "chosen", first);
    } else if (plays(self->goal)) {
        play_build(self, outcome);
    } else {
        show_idle_notice(self);
        if (self->goal == GOAL_EXPORT)
            export_build(self, result);
        if (self->goal == GOAL_TEST)
            show_tests(self, result->target);
    }
}

static void build_for(CwRunner *self, Goal goal, bool release)
{
    if (goal != GOAL_RELOAD && !cw_documents_save_all(self->parts.documents))
        return;
    self->assets_changed = false;
    cw_builder_cancel(self->builder);
    self->goal = goal;
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&self->project, project_unref);
    self->project = project_open(self->project_path, &error);
    if (!self->project) {
        cw_build_panel_show_status(self->parts.build_panel, error->message);
        fail(self, error->message);
        return;
    }
    cw_machine_menu_offer_targets(self->parts.machine_menu, self->project);
    const Target *target = cw_machine_menu_target(self->parts.machine_menu);
    g_clear_pointer(&self->trials, g_ptr_array_unref);
    if (goal == GOAL_TEST && !load_tests(self, target)) {
        show_idle_notice(self);
        return;
    }
    g_autofree char *status = g_strdup_printf(
        goal == GOAL_TEST ? _("Testing for %s…") : _("Building for %s…"), _(target->title));
    cw_build_panel_show_status(self->parts.build_panel, status);
    if (!has_game(self))
        cw_game_view_show_notice(self->parts.game, NULL, status, "");
    self->started = g_get_monotonic_time();
    cw_builder_start(self->builder,
                     &(BuildRequest){self->project_path, target, release, self->trials, plays(goal),
                                     cw_machine_menu_model(self->parts.machine_menu)});
}

/* Play that a failed build ended is taken up again too. A build under way is left to finish. */
static void reload_assets(CwRunner *self)
{
    self->assets_changed = cw_builder_is_busy(self->builder);
    if (handover_has_play(self->handover) && !self->assets_changed)
        build_for(self, GOAL_RELOAD, false);
}

static void on_build_finished(CwRunner *self, const BuildOutcome *outcome)
{
    const int64_t duration = g_get_monotonic_time() - self->started;
    cw_asset_watch_follow(self->asset_watch, self->project, outcome->result,
                          g_get_real_time() - duration);
    use_build(self, outcome);
    if (self->assets_changed)
        reload_assets(self);
}

/* ---- Commands ---- */

static void run_for(CwRunner *self, Goal goal)
{
    if (self->project_path)
        build_for(self, goal, false);
    else if (self->rom_path)
        play_rom(self);
}

void cw_runner_run(CwRunner *self)
{
    run_for(self, GOAL_RUN);
}

static void restart(CwRunner *self)
{
    run_for(self, GOAL_RESTART);
}

static void build(CwRunner *self)
{
    build_for(self, GOAL_BUILD, false);
}

static void run_tests(CwRunner *self)
{
    build_for(self, GOAL_TEST, false);
}

static void cancel(CwRunner *self)
{
    cw_builder_cancel(self->builder);
    cw_build_panel_show_status(self->parts.build_panel, _("The build was cancelled"));
    show_idle_notice(self);
}

static void on_destination_chosen(void *runner, const char *path, GtkFileChooser *chooser)
{
    CwRunner *self = runner;
    g_free(self->destination);
    self->destination = g_strdup(path);
    build_for(self, GOAL_EXPORT,
              g_strcmp0(gtk_file_chooser_get_choice(chooser, "release"), "true") == 0);
}

static void ask_to_export(CwRunner *self)
{
    if (!cw_documents_save_all(self->parts.documents))
        return;
    const Target *target = cw_machine_menu_target(self->parts.machine_menu);
    g_autofree char *stem = stem_of(self->project_path);
    g_autofree char *name = g_strconcat(stem, target->rom_extension, NULL);
    g_autofree char *shown_name = g_filename_display_name(name);
    g_autofree char *folder = self->destination ? g_path_get_dirname(self->destination) : NULL;
    GtkFileChooser *chooser = dialogs_new_chooser(self->parts.game, GTK_FILE_CHOOSER_ACTION_SAVE,
                                                  _("Export ROM"), _("_Export"));
    g_autoptr(GtkFileFilter) roms =
        g_object_new(GTK_TYPE_FILE_FILTER, "name", _(target->title), NULL);
    gtk_file_filter_add_suffix(roms, target->rom_extension + 1);
    gtk_file_chooser_add_filter(chooser, roms);
    gtk_file_chooser_set_current_name(chooser, shown_name);
    gtk_file_chooser_add_choice(chooser, "release", _("Leave out the library’s traces and checks"),
                                NULL, NULL);
    dialogs_choose(chooser, folder ? folder : g_get_home_dir(), on_destination_chosen, self);
}

/* ---- What is open ---- */

void cw_runner_clear(CwRunner *self)
{
    cw_builder_cancel(self->builder);
    g_clear_pointer(&self->project_path, g_free);
    g_clear_pointer(&self->rom_path, g_free);
    cw_asset_watch_clear(self->asset_watch);
    handover_forget(self->handover);
    cw_machine_menu_reset(self->parts.machine_menu);
    cw_game_view_show_notice(self->parts.game, "media-playback-start-symbolic", "", "");
    enable_actions(self);
}

void cw_runner_set_project(CwRunner *self, const Project *project, const char *path)
{
    g_free(self->project_path);
    self->project_path = g_strdup(path);
    cw_machine_menu_offer_targets(self->parts.machine_menu, project);
    cw_build_panel_show_status(self->parts.build_panel, _("Nothing has been built yet"));
    show_idle_notice(self);
    enable_actions(self);
}

void cw_runner_set_rom(CwRunner *self, const char *path)
{
    g_free(self->rom_path);
    self->rom_path = g_strdup(path);
    enable_actions(self);
}

/* ---- The object ---- */

CwRunner *cw_runner_new(const RunnerParts *parts)
{
    static const Action entries[] = {
        {.name = "run", G_CALLBACK(cw_runner_run)},
        {.name = "restart", G_CALLBACK(restart)},
        {.name = "build", G_CALLBACK(build)},
        {.name = "cancel-build", G_CALLBACK(cancel)},
        {.name = "export", G_CALLBACK(ask_to_export)},
        {.name = "run-tests", G_CALLBACK(run_tests)},
        {0},
    };
    CwRunner *self = g_object_new(CW_TYPE_RUNNER, NULL);
    self->parts = *parts;
    self->handover = handover_new(parts->game);
    actions_add(parts->actions, entries, self);
    signals_connect(parts->machine_menu, "target-chosen", cw_runner_run, self);
    signals_connect(parts->machine_menu, "model-chosen", cw_runner_run, self);
    enable_actions(self);
    return self;
}

CwBuilder *cw_runner_builder(CwRunner *self)
{
    return self->builder;
}

static void cw_runner_finalize(GObject *object)
{
    CwRunner *self = CW_RUNNER(object);
    cw_builder_cancel(self->builder);
    handover_free(self->handover);
    g_object_unref(self->builder);
    g_object_unref(self->asset_watch);
    g_clear_pointer(&self->project, project_unref);
    g_free(self->project_path);
    g_free(self->rom_path);
    g_free(self->destination);
    g_clear_pointer(&self->trials, g_ptr_array_unref);
    G_OBJECT_CLASS(cw_runner_parent_class)->finalize(object);
}

static void cw_runner_class_init(CwRunnerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_runner_finalize;
    signals_add(class, "needs-attention", G_TYPE_NONE);
}

static void cw_runner_init(CwRunner *self)
{
    self->builder = cw_builder_new();
    self->asset_watch = g_object_new(CW_TYPE_ASSET_WATCH, NULL);
    signals_connect(self->asset_watch, "changed", reload_assets, self);
    signals_connect(self->builder, "finished", on_build_finished, self);
    signals_connect(self->builder, "notify::busy", enable_actions, self);
}
