/* The change from one subject to the next. */
#include <glib/gi18n.h>

#include "app/ui/actions.h"
#include "app/ui/dialogs.h"
#include "app/ui/settings.h"
#include "app/ui/workspace_private.h"

const Subject *cw_workspace_subject(CwWorkspace *self)
{
    return self->changing && self->step == 0 ? self->next : self->subject;
}

Project *workspace_project(CwWorkspace *self)
{
    return self->subject ? self->subject->project : NULL;
}

/* The panels and commands that suit the subject. */
static void offer_tools(CwWorkspace *self)
{
    const Project *project = workspace_project(self);
    const bool has_folder = project && !project_is_loose(project);
    cw_layout_set_available(self->layout, PANEL_WIDGET(self->search_panel), project);
    cw_layout_set_available(self->layout, PANEL_WIDGET(self->files_panel), has_folder);
    cw_layout_set_available(self->layout, PANEL_WIDGET(self->asset_panel), has_folder);
    cw_layout_set_available(self->layout, PANEL_WIDGET(self->build_panel), project);
    actions_enable(self->actions, "new-file", has_folder);
    actions_enable(self->actions, "show-assets", has_folder);
    actions_enable(self->actions, "save-copy", has_folder);
    actions_enable(self->actions, "project-settings", has_folder);
    actions_enable(self->actions, "go-to-files", has_folder);
    actions_enable(self->actions, "search", project);
    actions_enable(self->actions, "next-message", project);
    actions_enable(self->actions, "switch-focus", self->subject);
    actions_enable(self->actions, "game-only", self->subject);
    actions_enable(self->actions, "preset", self->subject);
}

static void take_subject(CwWorkspace *self, Subject *subject)
{
    g_clear_pointer(&self->subject, subject_free);
    self->subject = subject;
    cw_debugging_set_subject(self->debugging, subject);
    Project *project = workspace_project(self);
    cw_files_panel_set_project(self->files_panel, project);
    cw_assistant_set_project(self->assistant, project ? subject->path : NULL);
    cw_search_panel_clear(self->search_panel);
    cw_catalogue_set_project(cw_asset_panel_catalogue(self->asset_panel), project);
    workspace_follow_document(self);
    offer_tools(self);
    if (project)
        cw_runner_set_project(self->runner, project, subject->path);
    else if (subject)
        cw_runner_set_rom(self->runner, subject->path);
    if (subject)
        cw_workspace_header_show_subject(self->header, subject);
}

static void save_layout(CwWorkspace *self)
{
    if (!self->has_layout)
        return;
    self->has_layout = false;
    workspace_set_game_only(self, false);
    cw_layout_save(self->layout);
    g_settings_set_double(settings_get(), "editor-share", cw_split_share(self->split));
}

/* Each kind of subject has a layout of its own, since each has different panels to show. */
static void load_layout(CwWorkspace *self)
{
    Project *project = workspace_project(self);
    if (!self->subject)
        return;
    self->has_layout = true;
    if (project)
        cw_layout_load(self->layout, project_is_loose(project) ? "file-layout" : "project-layout",
                       "code");
    else
        cw_layout_load(self->layout, "rom-layout", "graphics");
    cw_split_set_share(self->split, g_settings_get_double(settings_get(), "editor-share"));
}

/* ---- Steps, which would stall the window if they were all taken at once ---- */

static void take_next(CwWorkspace *self)
{
    take_subject(self, g_steal_pointer(&self->next));
}

/* Running saves, and recovered edits should be seen first. */
static void open_and_run(CwWorkspace *self)
{
    if (!self->subject)
        return;
    if (self->subject->source)
        cw_documents_open(self->documents, self->subject->source, 0);
    if (!self->subject->project || !cw_documents_recover(self->documents))
        cw_runner_run(self->runner);
}

static void announce_subject(CwWorkspace *self)
{
    g_signal_emit_by_name(self, "subject-changed");
}

static gboolean take_step(void *workspace)
{
    static void (*const steps[])(CwWorkspace *) = {take_next, open_and_run, load_layout,
                                                   announce_subject};
    CwWorkspace *self = workspace;
    steps[self->step++](self);
    if (self->step < G_N_ELEMENTS(steps))
        return G_SOURCE_CONTINUE;
    self->changing = 0;
    return G_SOURCE_REMOVE;
}

void cw_workspace_set_subject(CwWorkspace *self, Subject *subject)
{
    g_clear_handle_id(&self->changing, g_source_remove);
    g_clear_pointer(&self->next, subject_free);
    save_layout(self);
    cw_runner_clear(self->runner);
    cw_documents_set_project(self->documents, subject ? subject->project : NULL);
    self->next = subject;
    self->step = 0;
    if (!subject)
        announce_subject(self);
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
    if (gtk_widget_get_mapped(window) && gtk_widget_get_width(window) > 0) {
        self->changing = g_idle_add(take_step, self);
        return;
    }
    while (take_step(self))
        continue;
}

void workspace_move_to_copy(CwWorkspace *self, const char *folder)
{
    g_autoptr(GError) error = NULL;
    Subject *copy = subject_open(folder, &error);
    if (!copy) {
        dialogs_error(self, _("Could Not Open the Copy"), error->message);
        return;
    }
    cw_documents_move_to_copy(self->documents, copy->project);
    take_subject(self, copy);
    announce_subject(self);
    cw_runner_run(self->runner);
}
