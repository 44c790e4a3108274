#include "app/ui/workspace.h"

#include <glib/gi18n.h>

#include "app/ui/actions.h"
#include "app/ui/assets/asset_hooks.h"
#include "app/ui/dialogs.h"
#include "app/ui/project_dialog.h"
#include "app/ui/project_settings.h"
#include "app/ui/signals.h"
#include "app/ui/sound/preview.h"
#include "app/ui/workspace_private.h"

G_DEFINE_FINAL_TYPE(CwWorkspace, cw_workspace, GTK_TYPE_BOX)

/* ---- What is in view ---- */

/* A ROM has editors only while a panel has led to some source. */
static void show_editors(CwWorkspace *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->documents),
                           !self->game_only &&
                               (workspace_project(self) || cw_documents_current(self->documents)));
}

void workspace_set_game_only(CwWorkspace *self, bool game_only)
{
    if (game_only == self->game_only)
        return;
    self->game_only = game_only;
    actions_set_state(self->actions, "game-only", g_variant_new_boolean(game_only));
    cw_layout_set_folded(self->layout, game_only);
    show_editors(self);
}

static void toggle_game_only(CwWorkspace *self)
{
    workspace_set_game_only(self, !self->game_only);
    gtk_widget_grab_focus(GTK_WIDGET(self->game));
}

static void switch_focus(CwWorkspace *self)
{
    if (!(gtk_widget_get_state_flags(GTK_WIDGET(self->game)) & GTK_STATE_FLAG_FOCUS_WITHIN)) {
        gtk_widget_grab_focus(GTK_WIDGET(self->game));
        return;
    }
    workspace_set_game_only(self, false);
    gtk_widget_grab_focus(GTK_WIDGET(self->documents));
}

static void note_focus(CwWorkspace *self, GtkEventController *controller)
{
    self->last_used = gtk_event_controller_get_widget(controller);
}

static void restore_focus(CwWorkspace *self)
{
    if (!self->last_used || !gtk_widget_grab_focus(self->last_used))
        gtk_widget_grab_focus(GTK_WIDGET(self->game));
}

static void apply_preset(CwWorkspace *self, GVariant *name)
{
    workspace_set_game_only(self, false);
    cw_split_set_share(self->split, 0);
    cw_layout_apply_preset(self->layout, g_variant_get_string(name, NULL));
}

static void show_panel(CwWorkspace *self, const char *id)
{
    workspace_set_game_only(self, false);
    cw_layout_show(self->layout, id);
}

static void show_build_panel(CwWorkspace *self)
{
    show_panel(self, panel_widget_get_id(PANEL_WIDGET(self->build_panel)));
}

/* ---- Things that point at files ---- */

static void show_source(CwWorkspace *self, const char *name, guint line)
{
    g_autofree char *path = subject_find_source(self->subject, name);
    if (!path) {
        dialogs_toast(self, _("The source file %s is not on this computer"), name);
        return;
    }
    workspace_set_game_only(self, false);
    cw_documents_open(self->documents, path, line);
}

static void on_file_chosen(CwWorkspace *self, const char *path)
{
    cw_documents_open(self->documents, path, 0);
}

static void on_message_chosen(CwWorkspace *self, const Diagnostic *diagnostic)
{
    show_source(self, diagnostic->file, diagnostic->line);
}

void workspace_follow_document(CwWorkspace *self)
{
    CwDocument *document = cw_documents_current(self->documents);
    cw_files_panel_select(self->files_panel, document ? cw_document_path(document) : NULL);
    show_editors(self);
}

static void next_message(CwWorkspace *self)
{
    cw_build_panel_choose_next(self->build_panel);
}

static void go_to_files(CwWorkspace *self)
{
    show_panel(self, panel_widget_get_id(PANEL_WIDGET(self->files_panel)));
    gtk_widget_child_focus(GTK_WIDGET(self->files_panel), GTK_DIR_TAB_FORWARD);
}

static void search(CwWorkspace *self)
{
    show_panel(self, panel_widget_get_id(PANEL_WIDGET(self->search_panel)));
    cw_search_panel_begin(self->search_panel, cw_documents_current_view(self->documents));
}

/* ---- The project ---- */

static void save_copy(CwWorkspace *self)
{
    GtkWindow *dialog = cw_project_dialog_new(GTK_WIDGET(self), workspace_project(self));
    signals_connect(dialog, "created", workspace_move_to_copy, self);
    gtk_window_present(dialog);
}

static void new_file(CwWorkspace *self)
{
    if (project_is_read_only(workspace_project(self)))
        save_copy(self);
    else
        cw_files_panel_ask_for_new_file(self->files_panel);
}

static void show_project_settings(CwWorkspace *self)
{
    if (project_is_read_only(workspace_project(self)))
        save_copy(self);
    else if (cw_documents_save_all(self->documents))
        project_settings_show(GTK_WIDGET(self), self->subject->path);
}

static void show_assets(CwWorkspace *self)
{
    show_panel(self, "assets");
    gtk_widget_grab_focus(GTK_WIDGET(self->asset_panel));
}

bool cw_workspace_import(CwWorkspace *self, const GSList *files, GtkWidget *under)
{
    if (!cw_catalogue_project(cw_asset_panel_catalogue(self->asset_panel)) ||
        !(asset_hooks_recognise(files->data) ||
          (under && gtk_widget_get_ancestor(under, CW_TYPE_ASSET_PANEL))))
        return false;
    show_assets(self);
    cw_asset_panel_import(self->asset_panel, files);
    return true;
}

CwDocuments *cw_workspace_documents(CwWorkspace *self)
{
    return self->documents;
}

/* ---- Joining the parts ---- */

static GtkWidget *new_centre_part(CwWorkspace *self, GType type)
{
    GtkWidget *part = g_object_new(type, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    signals_connect(focus, "enter", note_focus, self);
    gtk_widget_add_controller(part, focus);
    return part;
}

static void add_centre(CwWorkspace *self)
{
    self->documents = CW_DOCUMENTS(new_centre_part(self, CW_TYPE_DOCUMENTS));
    self->game = CW_GAME_VIEW(new_centre_part(self, CW_TYPE_GAME_VIEW));
    cw_documents_add_actions(self->documents, self->actions);
    cw_game_view_add_actions(self->game, self->actions);
    CwContext *context = cw_game_view_context(self->game);
    cw_split_fill(self->split, GTK_WIDGET(self->documents), GTK_WIDGET(self->game), context);
    signals_connect(self->documents, "selected", workspace_follow_document, self);
    signals_connect(context, "source-requested", show_source, self);
    signals_connect(context, "panel-requested", show_panel, self);
}

static void follow_console(CwWorkspace *self)
{
    Session *session = cw_context_session(cw_game_view_context(self->game));
    MachineBitmap bitmap;
    if (!session)
        return;
    GRecMutexLocker *lock = session_lock(session);
    const bool has_bitmap = machine_bitmap(session_machine(session), &bitmap);
    g_rec_mutex_locker_free(lock);
    cw_layout_set_console(self->layout, has_bitmap ? SCOPE_BITMAP : SCOPE_TILES,
                          machine_info(session_machine(session))->width);
}

static void add_panels(CwWorkspace *self)
{
    self->layout = cw_layout_new(self->dock, self->actions);
    self->files_panel = cw_files_panel_new(self->documents);
    self->assistant = cw_assistant_new(
        self->documents, cw_workspace_header_machine_menu(self->header), self->actions);
    self->search_panel = cw_search_panel_new(self->assistant);
    self->build_panel = g_object_new(CW_TYPE_BUILD_PANEL, NULL);
    cw_layout_add(self->layout, PANEL_WIDGET(self->files_panel), PANEL_AREA_START, PRESET_CODE);
    cw_layout_add(self->layout, PANEL_WIDGET(self->build_panel), PANEL_AREA_BOTTOM, PRESET_CODE);
    cw_layout_add(self->layout, PANEL_WIDGET(self->search_panel), PANEL_AREA_BOTTOM, 0);
    for (const PanelKind *const *kind = panel_kinds; *kind; kind++)
        cw_layout_add(self->layout,
                      PANEL_WIDGET(cw_panel_new(*kind, cw_game_view_context(self->game))),
                      (*kind)->edge, (*kind)->presets);
    signals_connect(cw_game_view_context(self->game), "session-changed", follow_console, self);
    signals_connect(self->files_panel, "chosen", on_file_chosen, self);
    signals_connect(self->build_panel, "chosen", on_message_chosen, self);
}

static void add_runner(CwWorkspace *self)
{
    CwMachineMenu *machine_menu = cw_workspace_header_machine_menu(self->header);
    cw_machine_menu_add_actions(machine_menu, self->actions);
    cw_preview_attach(GTK_WIDGET(self), cw_game_view_player(self->game), machine_menu);
    self->runner = cw_runner_new(&(RunnerParts){
        .actions = self->actions,
        .documents = self->documents,
        .game = self->game,
        .build_panel = self->build_panel,
        .machine_menu = machine_menu,
    });
    signals_connect(self->runner, "needs-attention", show_build_panel, self);
    CwBuilder *builder = cw_runner_builder(self->runner);
    g_object_bind_property(builder, "busy", self->progress, "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(builder, "progress", self->progress, "fraction", G_BINDING_DEFAULT);
}

static void add_assets(CwWorkspace *self)
{
    self->asset_panel = asset_hooks_new_panel(self->documents, cw_runner_builder(self->runner),
                                              cw_game_view_context(self->game));
    cw_layout_add(self->layout, PANEL_WIDGET(self->asset_panel), PANEL_AREA_START,
                  PRESET_CODE | PRESET_GRAPHICS | PRESET_SOUND);
}

CwWorkspace *cw_workspace_new(GActionMap *actions)
{
    static const Action entries[] = {
        {.name = "new-file", G_CALLBACK(new_file)},
        {.name = "show-assets", G_CALLBACK(show_assets)},
        {.name = "save-copy", G_CALLBACK(save_copy)},
        {.name = "project-settings", G_CALLBACK(show_project_settings)},
        {.name = "go-to-files", G_CALLBACK(go_to_files)},
        {.name = "search", G_CALLBACK(search)},
        {.name = "next-message", G_CALLBACK(next_message)},
        {.name = "switch-focus", G_CALLBACK(switch_focus)},
        {.name = "game-only", G_CALLBACK(toggle_game_only), .state = "false"},
        {.name = "preset", G_CALLBACK(apply_preset), .parameter_type = "s"},
        {0},
    };
    CwWorkspace *self = g_object_new(CW_TYPE_WORKSPACE, NULL);
    self->actions = actions;
    actions_add(actions, entries, self);
    add_centre(self);
    self->debugging = cw_debugging_new(actions, self->documents, self->game);
    add_panels(self);
    add_runner(self);
    add_assets(self);
    cw_workspace_header_follow(self->header, cw_game_view_player(self->game),
                               cw_runner_builder(self->runner), cw_layout_menu(self->layout));
    signals_connect(self->header, "menu-closed", restore_focus, self);
    return self;
}

static void cw_workspace_dispose(GObject *object)
{
    CwWorkspace *self = CW_WORKSPACE(object);
    g_clear_handle_id(&self->changing, g_source_remove);
    g_clear_pointer(&self->next, subject_free);
    g_clear_object(&self->debugging);
    g_clear_object(&self->runner);
    g_clear_object(&self->layout);
    g_clear_object(&self->assistant);
    g_clear_pointer(&self->subject, subject_free);
    G_OBJECT_CLASS(cw_workspace_parent_class)->dispose(object);
}

static void cw_workspace_class_init(CwWorkspaceClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = cw_workspace_dispose;
    signals_add(class, "subject-changed", G_TYPE_NONE);
    g_type_ensure(CW_TYPE_WORKSPACE_HEADER);
    g_type_ensure(CW_TYPE_SPLIT);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/workspace.ui");
    gtk_widget_class_bind_template_child(widget_class, CwWorkspace, header);
    gtk_widget_class_bind_template_child(widget_class, CwWorkspace, dock);
    gtk_widget_class_bind_template_child(widget_class, CwWorkspace, split);
    gtk_widget_class_bind_template_child(widget_class, CwWorkspace, progress);
}

static void cw_workspace_init(CwWorkspace *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
