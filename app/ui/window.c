#include "app/ui/window.h"

#include <glib/gi18n.h>

#include "app/ui/actions.h"
#include "app/ui/commands.h"
#include "app/ui/dialogs.h"
#include "app/ui/project_dialog.h"
#include "app/ui/settings.h"
#include "app/ui/signals.h"
#include "app/ui/welcome/recent.h"
#include "app/ui/welcome/welcome.h"
#include "app/ui/workspace.h"

struct _CwWindow {
    AdwApplicationWindow parent_instance;
    GtkStack *pages;
    CwWelcome *welcome;

    CwWorkspace *workspace;
    Subject *next; /* waits while the user is asked about unsaved work */
};

G_DEFINE_FINAL_TYPE(CwWindow, cw_window, ADW_TYPE_APPLICATION_WINDOW)

static const Subject *subject_of(CwWindow *self)
{
    return cw_workspace_subject(self->workspace);
}

bool cw_window_is_vacant(CwWindow *self)
{
    return !subject_of(self);
}

static void on_subject_changed(CwWindow *self)
{
    const Subject *subject = subject_of(self);
    g_autofree char *title = subject ? subject_title(subject) : g_strdup(_("Cartwright"));
    gtk_window_set_title(GTK_WINDOW(self), title);
    gtk_stack_set_visible_child(self->pages,
                                subject ? GTK_WIDGET(self->workspace) : GTK_WIDGET(self->welcome));
    actions_enable(G_ACTION_MAP(self), "close-project", subject);
    if (subject)
        recent_add(subject->path);
}

/* ---- Opening ---- */

static void show_next(void *window)
{
    CwWindow *self = window;
    cw_workspace_set_subject(self->workspace, g_steal_pointer(&self->next));
}

/* Takes `subject`, which may be NULL. */
static void change_to(CwWindow *self, Subject *subject, void (*proceed)(void *window))
{
    g_clear_pointer(&self->next, subject_free);
    self->next = subject;
    cw_documents_confirm_closing(cw_workspace_documents(self->workspace), proceed, self);
}

static void open_path(CwWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Subject) subject = subject_open(path, &error);
    if (!subject) {
        g_autofree char *name = g_filename_display_basename(path);
        g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), name);
        dialogs_error(self, heading, error->message);
    } else if (subject->source && subject_of(self) &&
               g_str_equal(subject->path, subject_of(self)->path)) {
        cw_documents_open(cw_workspace_documents(self->workspace), subject->source, 0);
    } else {
        change_to(self, g_steal_pointer(&subject), show_next);
    }
}

void cw_window_open_file(CwWindow *self, GFile *file)
{
    g_autofree char *address = g_file_get_parse_name(file);
    if (g_file_peek_path(file))
        open_path(self, g_file_peek_path(file));
    else
        dialogs_error(self, _("Not a Local File"), address);
}

static gboolean on_drop(CwWindow *self, const GValue *value, double x, double y)
{
    const GSList *files = g_value_get_boxed(value);
    GtkWidget *under = gtk_widget_pick(GTK_WIDGET(self->pages), x, y, GTK_PICK_DEFAULT);
    if (files && !cw_workspace_import(self->workspace, files, under))
        cw_window_open_file(self, files->data);
    return files != NULL;
}

static void on_path_chosen(void *self, const char *path, GtkFileChooser *chooser G_GNUC_UNUSED)
{
    open_path(self, path);
}

static GtkFileFilter *new_filter(const char *name, const char *pattern)
{
    GtkFileFilter *filter = g_object_new(GTK_TYPE_FILE_FILTER, "name", name, NULL);
    gtk_file_filter_add_pattern(filter, pattern);
    return filter;
}

static void ask_for_file(CwWindow *self)
{
    g_autoptr(GtkFileFilter) known = new_filter(_("Projects, C Files and ROMs"), PROJECT_FILE);
    g_autoptr(GtkFileFilter) all = new_filter(_("All Files"), "*");
    gtk_file_filter_add_suffix(known, "c");
    gtk_file_filter_add_suffix(known, "smc"); /* as copiers name their dumps */
    for (const Target *const *target = targets; *target; target++) {
        gtk_file_filter_add_suffix(known, (*target)->rom_extension + 1);
        if ((*target)->other_extension)
            gtk_file_filter_add_suffix(known, (*target)->other_extension + 1);
    }
    GtkFileChooser *chooser =
        dialogs_new_chooser(self, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open"), _("_Open"));
    gtk_file_chooser_add_filter(chooser, known);
    gtk_file_chooser_add_filter(chooser, all);
    dialogs_choose(chooser, NULL, on_path_chosen, self);
}

static void ask_for_folder(CwWindow *self)
{
    dialogs_choose(dialogs_new_chooser(self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                       _("Open a Project Folder"), _("_Open")),
                   NULL, on_path_chosen, self);
}

static void ask_for_new_project(CwWindow *self)
{
    GtkWindow *dialog = cw_project_dialog_new(GTK_WIDGET(self), NULL);
    signals_connect(dialog, "created", open_path, self);
    gtk_window_present(dialog);
}

static void open_named_path(CwWindow *self, GVariant *path)
{
    open_path(self, g_variant_get_bytestring(path));
}

/* ---- Closing ---- */

static void close_project(CwWindow *self)
{
    change_to(self, NULL, show_next);
}

static void finish_closing(void *window)
{
    int width = 0, height = 0;
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set(settings_get(), "window-size", "(iib)", width, height,
                   gtk_window_is_maximized(window));
    gtk_widget_hide(window);
    show_next(window);
    gtk_window_destroy(window);
}

static gboolean cw_window_close_request(GtkWindow *window)
{
    change_to(CW_WINDOW(window), NULL, finish_closing);
    return GDK_EVENT_STOP;
}

/* ---- The widget ---- */

CwWindow *cw_window_new(GtkApplication *application)
{
    int width = 0, height = 0;
    gboolean maximised = false;
    g_settings_get(settings_get(), "window-size", "(iib)", &width, &height, &maximised);
    return g_object_new(CW_TYPE_WINDOW, "application", application, "default-width", MAX(width, 1),
                        "default-height", MAX(height, 1), "maximized", maximised, NULL);
}

static void cw_window_finalize(GObject *object)
{
    g_clear_pointer(&CW_WINDOW(object)->next, subject_free);
    G_OBJECT_CLASS(cw_window_parent_class)->finalize(object);
}

static void cw_window_class_init(CwWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = cw_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = cw_window_close_request;
    g_type_ensure(CW_TYPE_WELCOME);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/window.ui");
    gtk_widget_class_bind_template_child(widget_class, CwWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, welcome);
}

/* Drops are caught on their way down, or an editor would take the file's name as text. */
static void accept_drops(CwWindow *self)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    signals_connect(target, "drop", on_drop, self);
    gtk_widget_add_controller(GTK_WIDGET(self->pages), GTK_EVENT_CONTROLLER(target));
}

static void cw_window_init(CwWindow *self)
{
    static const Action actions[] = {
        {.name = "new-project", G_CALLBACK(ask_for_new_project)},
        {.name = "open", G_CALLBACK(ask_for_file)},
        {.name = "open-folder", G_CALLBACK(ask_for_folder)},
        {.name = "open-path", G_CALLBACK(open_named_path), .parameter_type = "ay"},
        {.name = "close-project", G_CALLBACK(close_project)},
        {.name = "shortcuts", G_CALLBACK(commands_show_overview)},
        {0},
    };
    gtk_widget_init_template(GTK_WIDGET(self));
    /* F10 steps, and does not open the menu. */
    gtk_window_set_handle_menubar_accel(GTK_WINDOW(self), false);
    actions_add(G_ACTION_MAP(self), actions, self);
    accept_drops(self);
    self->workspace = cw_workspace_new(G_ACTION_MAP(self));
    gtk_stack_add_child(self->pages, GTK_WIDGET(self->workspace));
    signals_connect(self->workspace, "subject-changed", on_subject_changed, self);
    cw_workspace_set_subject(self->workspace, NULL);
}
