#include "app/ui/documents/documents.h"

#include <glib/gi18n.h>

#include "app/project/folder.h"
#include "app/project/paths.h"
#include "app/toolchain/diagnostic.h"
#include "app/ui/actions.h"
#include "app/ui/deferral.h"
#include "app/ui/dialogs.h"
#include "app/ui/documents/document_page.h"
#include "app/ui/documents/drafts.h"
#include "app/ui/documents/kinds.h"
#include "app/ui/documents/text_document.h"
#include "app/ui/signals.h"

struct _CwDocuments {
    GtkBox parent_instance;
    AdwTabView *tabs;
    GtkStack *pages;

    GActionMap *actions;
    Project *project;
    GPtrArray *diagnostics;
    bool discarding;
};

G_DEFINE_FINAL_TYPE(CwDocuments, cw_documents, GTK_TYPE_BOX)

/* ---- Tabs ---- */

static CwDocumentPage *page_of(AdwTabPage *tab)
{
    return CW_DOCUMENT_PAGE(adw_tab_page_get_child(tab));
}

static CwDocument *document_of(AdwTabPage *tab)
{
    return cw_document_page_document(page_of(tab));
}

/* NULL past the end. */
static AdwTabPage *tab_at(CwDocuments *self, int index)
{
    return index < adw_tab_view_get_n_pages(self->tabs)
               ? adw_tab_view_get_nth_page(self->tabs, index)
               : NULL;
}

CwDocument *cw_documents_current(CwDocuments *self)
{
    AdwTabPage *tab = adw_tab_view_get_selected_page(self->tabs);
    return tab ? document_of(tab) : NULL;
}

GtkWidget *cw_documents_current_view(CwDocuments *self)
{
    AdwTabPage *tab = adw_tab_view_get_selected_page(self->tabs);
    return tab ? cw_document_page_view(page_of(tab)) : NULL;
}

CwDocument *cw_documents_nth(CwDocuments *self, int index)
{
    return tab_at(self, index) ? document_of(tab_at(self, index)) : NULL;
}

static void label_tab(AdwTabPage *tab, CwDocument *document)
{
    g_autofree char *name = g_filename_display_basename(cw_document_path(document));
    g_autofree char *title = g_strconcat(cw_document_is_unsaved(document) ? "• " : "", name, NULL);
    g_autofree char *path = dialogs_display_path(cw_document_path(document));
    g_autofree char *tooltip = g_markup_escape_text(path, -1);
    g_object_set(tab, "title", title, "tooltip", tooltip, "needs-attention",
                 cw_document_has_conflict(document), NULL);
}

static void on_selection_changed(CwDocuments *self)
{
    const bool any = cw_documents_current(self);
    gtk_stack_set_visible_child_name(self->pages, any ? "tabs" : "empty");
    static const char *const actions[] = {"save", "save-all", "close-document", "find"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        actions_enable(self->actions, actions[i], any);
    g_signal_emit_by_name(self, "selected");
}

/* ---- Opening ---- */

static DocumentAccess access_to(CwDocuments *self, const char *path)
{
    g_autofree char *library = paths_shared("cartwright/library");
    if (self->project && folder_contains(project_build_folder(self->project), path))
        return ACCESS_READ; /* the next build would replace any edit */
    if (self->project && !project_is_loose(self->project) &&
        folder_contains(project_folder(self->project), path))
        return project_is_read_only(self->project) ? ACCESS_COPY_FIRST : ACCESS_WRITE;
    return folder_contains(library, path) ? ACCESS_READ : ACCESS_WRITE;
}

/* A file can be reached by several paths, and must not be edited in two tabs. */
static AdwTabPage *find_tab(CwDocuments *self, const char *path)
{
    g_autofree char *wanted = realpath(path, NULL);
    for (int i = 0; tab_at(self, i); i++) {
        const char *open_path = cw_document_path(document_of(tab_at(self, i)));
        g_autofree char *real_path = realpath(open_path, NULL);
        if (g_str_equal(open_path, path) || (wanted && g_strcmp0(real_path, wanted) == 0))
            return tab_at(self, i);
    }
    return NULL;
}

static void mark_diagnostics(CwDocuments *self, CwDocument *document)
{
    if (CW_DOCUMENT_GET_CLASS(document)->show_diagnostics)
        CW_DOCUMENT_GET_CLASS(document)->show_diagnostics(document, self->diagnostics);
}

static AdwTabPage *add_tab(CwDocuments *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwDocument) document = cw_document_open(kinds_for_path(path), path, &error);
    /* A file that its own editor refuses may still be mended as text. */
    if (!document && (document = cw_document_open(CW_TYPE_TEXT_DOCUMENT, path, NULL))) {
        g_autofree char *name = g_path_get_basename(path);
        g_autoptr(GString) cause = g_string_new(error->message);
        g_string_replace(cause, path, name, 1);
        dialogs_toast(self, "%s", cause->str);
    }
    if (!document) {
        dialogs_error(self, _("Could Not Open the File"), error->message);
        return NULL;
    }
    CwDocumentPage *page = cw_document_page_new(document, access_to(self, path));
    AdwTabPage *tab = adw_tab_view_append(self->tabs, GTK_WIDGET(page));
    signals_connect(document, "changed", label_tab, tab);
    label_tab(tab, document);
    if (cw_document_page_access(page) == ACCESS_READ) {
        g_autoptr(GIcon) lock = g_themed_icon_new("changes-prevent-symbolic");
        adw_tab_page_set_icon(tab, lock);
    }
    mark_diagnostics(self, document);
    return tab;
}

CwDocument *cw_documents_open(CwDocuments *self, const char *path, uint32_t line)
{
    AdwTabPage *tab = find_tab(self, path);
    if (!tab && !(tab = add_tab(self, path)))
        return NULL;
    CwDocument *document = document_of(tab);
    adw_tab_view_set_selected_page(self->tabs, tab);
    if (line > 0 && CW_DOCUMENT_GET_CLASS(document)->go_to_line)
        CW_DOCUMENT_GET_CLASS(document)->go_to_line(document, line);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    return document;
}

bool cw_documents_recover(CwDocuments *self)
{
    bool any = false;
    g_auto(GStrv) paths = drafts_list();
    for (char **path = paths; *path; path++) {
        const bool in_project = folder_contains(project_folder(self->project), *path);
        if (find_tab(self, *path) || (in_project && !project_is_loose(self->project)))
            any |= cw_documents_open(self, *path, 0) != NULL;
    }
    return any;
}

void cw_documents_show_diagnostics(CwDocuments *self, GPtrArray *diagnostics)
{
    g_ptr_array_unref(self->diagnostics);
    self->diagnostics = g_ptr_array_ref(diagnostics);
    for (int i = 0; tab_at(self, i); i++)
        mark_diagnostics(self, document_of(tab_at(self, i)));
}

static void keep_project(CwDocuments *self, Project *project)
{
    g_clear_pointer(&self->project, project_unref);
    self->project = project ? project_ref(project) : NULL;
    g_autoptr(GPtrArray) none = diagnostics_new();
    cw_documents_show_diagnostics(self, none);
}

void cw_documents_set_project(CwDocuments *self, Project *project)
{
    deferral_hide(GTK_WIDGET(self->pages));
    self->discarding = true;
    while (tab_at(self, 0))
        adw_tab_view_close_page(self->tabs, tab_at(self, 0));
    self->discarding = false;
    keep_project(self, project);
}

/* What follows `path` in the tab's own, or NULL if its file is neither that nor below it. */
static const char *rest_of_path(AdwTabPage *tab, const char *path)
{
    const char *own = cw_document_path(document_of(tab));
    return g_str_has_prefix(own, path) && strchr("/", own[strlen(path)]) ? own + strlen(path)
                                                                         : NULL;
}

void cw_documents_follow(CwDocuments *self, const char *from, const char *to)
{
    for (int i = 0; tab_at(self, i); i++) {
        const char *rest = rest_of_path(tab_at(self, i), from);
        g_autofree char *path = rest ? g_strconcat(to, rest, NULL) : NULL;
        if (path)
            cw_document_page_move(page_of(tab_at(self, i)), path);
    }
    g_signal_emit_by_name(self, "selected");
}

void cw_documents_move_to_copy(CwDocuments *self, Project *copy)
{
    cw_documents_follow(self, project_folder(self->project), project_folder(copy));
    keep_project(self, copy);
}

/* ---- Saving ---- */

static bool save_tab(CwDocuments *self, AdwTabPage *tab)
{
    const DocumentAccess access = cw_document_page_access(page_of(tab));
    if (access == ACCESS_READ || !cw_document_is_unsaved(document_of(tab)))
        return true;
    if (access == ACCESS_COPY_FIRST) {
        gtk_widget_activate_action(GTK_WIDGET(self), "win.save-copy", NULL);
        return false;
    }
    g_autoptr(GError) error = NULL;
    if (cw_document_save(document_of(tab), &error))
        return true;
    adw_tab_view_set_selected_page(self->tabs, tab);
    dialogs_error(self, _("Could Not Save"), error->message);
    return false;
}

bool cw_documents_save_all(CwDocuments *self)
{
    for (int i = 0; tab_at(self, i); i++) {
        if (!save_tab(self, tab_at(self, i)))
            return false;
    }
    return true;
}

/* ---- Closing ---- */

bool cw_documents_put_away(CwDocuments *self, const char *path)
{
    for (int i = adw_tab_view_get_n_pages(self->tabs) - 1; i >= 0; i--) {
        if (!rest_of_path(tab_at(self, i), path))
            continue;
        if (!save_tab(self, tab_at(self, i)))
            return false;
        adw_tab_view_close_page(self->tabs, tab_at(self, i));
    }
    return true;
}

/* Asks about one tab or, given NULL, all. Returns NULL if there is nothing to lose. */
static AdwMessageDialog *ask_to_save(CwDocuments *self, AdwTabPage *only)
{
    g_autoptr(GString) names = g_string_new(NULL);
    bool needs_copy = false;
    for (int i = 0; tab_at(self, i); i++) {
        AdwTabPage *tab = tab_at(self, i);
        if ((only && tab != only) || !cw_document_is_unsaved(document_of(tab)))
            continue;
        g_autofree char *name = g_filename_display_basename(cw_document_path(document_of(tab)));
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
        needs_copy |= cw_document_page_access(page_of(tab)) == ACCESS_COPY_FIRST;
    }
    if (names->len == 0)
        return NULL;
    g_autofree char *body =
        g_strdup_printf(_("Changes to %s will be lost unless they are saved."), names->str);
    AdwMessageDialog *dialog = dialogs_question(self, _("Save Changes?"), body);
    adw_message_dialog_add_responses(dialog, "discard", _("_Discard"), "save",
                                     needs_copy ? _("_Save a Copy…") : _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    gtk_window_present(GTK_WINDOW(dialog));
    return dialog;
}

static void on_close_tab_response(CwDocuments *self, const char *response, GObject *dialog)
{
    AdwTabPage *tab = g_object_get_data(dialog, "tab");
    const bool close =
        g_str_equal(response, "discard") || (g_str_equal(response, "save") && save_tab(self, tab));
    adw_tab_view_close_page_finish(self->tabs, tab, close);
}

static gboolean on_close_tab(CwDocuments *self, AdwTabPage *tab)
{
    AdwMessageDialog *dialog = self->discarding ? NULL : ask_to_save(self, tab);
    if (!dialog)
        return GDK_EVENT_PROPAGATE;
    g_object_set_data(G_OBJECT(dialog), "tab", tab);
    signals_connect(dialog, "response", on_close_tab_response, self);
    return GDK_EVENT_STOP;
}

static void on_close_all_response(void *object, const char *response, GObject *dialog)
{
    CwDocuments *self = g_object_get_data(dialog, "documents");
    void (*proceed)(void *object) = g_object_get_data(dialog, "proceed");
    if (g_str_equal(response, "discard") ||
        (g_str_equal(response, "save") && cw_documents_save_all(self)))
        proceed(object);
}

void cw_documents_confirm_closing(CwDocuments *self, void (*proceed)(void *object), void *object)
{
    AdwMessageDialog *dialog = ask_to_save(self, NULL);
    if (!dialog) {
        proceed(object);
        return;
    }
    g_object_set_data(G_OBJECT(dialog), "documents", self);
    g_object_set_data(G_OBJECT(dialog), "proceed", (void *)proceed);
    signals_connect(dialog, "response", on_close_all_response, object);
}

/* ---- Actions ---- */

static void save_current(CwDocuments *self)
{
    save_tab(self, adw_tab_view_get_selected_page(self->tabs));
}

static void close_current(CwDocuments *self)
{
    adw_tab_view_close_page(self->tabs, adw_tab_view_get_selected_page(self->tabs));
}

static void find(CwDocuments *self)
{
    CwDocumentPage *page = page_of(adw_tab_view_get_selected_page(self->tabs));
    gtk_widget_activate_action(cw_document_page_view(page), "editor.find", NULL);
}

void cw_documents_add_actions(CwDocuments *self, GActionMap *actions)
{
    static const Action entries[] = {
        {.name = "save", G_CALLBACK(save_current)},
        {.name = "save-all", G_CALLBACK(cw_documents_save_all)},
        {.name = "close-document", G_CALLBACK(close_current)},
        {.name = "find", G_CALLBACK(find)},
        {0},
    };
    self->actions = actions;
    actions_add(actions, entries, self);
    on_selection_changed(self);
}

/* ---- The widget ---- */

static gboolean cw_documents_grab_focus(GtkWidget *widget)
{
    AdwTabPage *tab = adw_tab_view_get_selected_page(CW_DOCUMENTS(widget)->tabs);
    return tab && gtk_widget_grab_focus(adw_tab_page_get_child(tab));
}

static void cw_documents_finalize(GObject *object)
{
    g_clear_pointer(&CW_DOCUMENTS(object)->project, project_unref);
    g_ptr_array_unref(CW_DOCUMENTS(object)->diagnostics);
    G_OBJECT_CLASS(cw_documents_parent_class)->finalize(object);
}

static void cw_documents_class_init(CwDocumentsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = cw_documents_finalize;
    widget_class->grab_focus = cw_documents_grab_focus;
    signals_add(class, "selected", G_TYPE_NONE);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/documents.ui");
    gtk_widget_class_bind_template_child(widget_class, CwDocuments, tabs);
    gtk_widget_class_bind_template_child(widget_class, CwDocuments, pages);
    gtk_widget_class_bind_template_callback(widget_class, on_close_tab);
    gtk_widget_class_bind_template_callback(widget_class, on_selection_changed);
}

/* The tabs' own shortcuts would take Ctrl+Home and Ctrl+End from the editor. */
static void cw_documents_init(CwDocuments *self)
{
    self->diagnostics = diagnostics_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    adw_tab_view_remove_shortcuts(self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME |
                                                  ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                                                  ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME |
                                                  ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
}
