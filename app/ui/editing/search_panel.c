#include "app/ui/editing/search_panel.h"

#include <glib/gi18n.h>

#include "app/assist/search.h"
#include "app/ui/documents/text_editor.h"

struct _CwSearchPanel {
    PanelWidget parent_instance;
    GtkEditable *entry;
    GtkToggleButton *match_case, *whole_words, *regex;
    GtkLabel *summary;
    GtkStringList *rows; /* markup, one for each match */

    CwAssistant *assistant;
    GPtrArray *matches;
    GCancellable *searching;
};

G_DEFINE_FINAL_TYPE(CwSearchPanel, cw_search_panel, PANEL_TYPE_WIDGET)

typedef struct Search {
    Query *query;
    GRegex *regex;
} Search;

static void search_free(void *data)
{
    Search *search = data;
    query_free(search->query);
    g_regex_unref(search->regex);
    g_free(search);
}

static void run_search(GTask *task, void *object G_GNUC_UNUSED, void *data,
                       GCancellable *cancellable)
{
    const Search *search = data;
    g_task_return_pointer(task, search_project(search->query, search->regex, cancellable),
                          (GDestroyNotify)g_ptr_array_unref);
}

static void set_rows(CwSearchPanel *self, const char *const *rows, const char *summary)
{
    gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)), rows);
    gtk_label_set_text(self->summary, summary);
}

static char *mark_up(const SearchMatch *match, const char *folder)
{
    const char *path = match->place->path;
    g_autofree char *name = g_str_equal(path, folder)
                                ? g_filename_display_basename(path)
                                : g_filename_display_name(path + strlen(folder) + 1);
    return g_markup_printf_escaped(
        "<span alpha='65%%'>%s:%u</span>   <tt>%s<span weight='bold' background='#f5c21166'>"
        "%s</span>%s</tt>",
        name, match->place->line, match->before, match->found, match->after);
}

/* The panel may be gone, but then the search was cancelled. */
static void show_matches(GObject *source G_GNUC_UNUSED, GAsyncResult *task, void *panel)
{
    GPtrArray *matches = g_task_propagate_pointer(G_TASK(task), NULL);
    if (!matches)
        return;
    CwSearchPanel *self = panel;
    const Search *search = g_task_get_task_data(G_TASK(task));
    g_clear_pointer(&self->matches, g_ptr_array_unref);
    self->matches = matches;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_null_terminated(matches->len, g_free, true);
    for (uint32_t i = 0; i < matches->len; i++)
        g_ptr_array_add(rows, mark_up(matches->pdata[i], search->query->project));
    g_autofree char *summary =
        matches->len == SEARCH_MAX_MATCHES
            ? g_strdup_printf(_("The first %u lines"), matches->len)
            : g_strdup_printf(ngettext("%u line", "%u lines", matches->len), matches->len);
    set_rows(self, (const char **)rows->pdata, matches->len ? summary : _("Not found"));
}

static void stop(CwSearchPanel *self)
{
    g_cancellable_cancel(self->searching);
    g_clear_object(&self->searching);
}

static void start_search(CwSearchPanel *self)
{
    stop(self);
    const char *text = gtk_editable_get_text(self->entry);
    const SearchFlags flags =
        (gtk_toggle_button_get_active(self->match_case) ? SEARCH_MATCH_CASE : 0) |
        (gtk_toggle_button_get_active(self->whole_words) ? SEARCH_WHOLE_WORDS : 0) |
        (gtk_toggle_button_get_active(self->regex) ? SEARCH_REGEX : 0);
    g_autoptr(GRegex) regex = search_compile(text, flags, NULL);
    Query *query = *text && regex ? cw_assistant_new_query(self->assistant) : NULL;
    if (!query) {
        set_rows(self, NULL, regex ? "" : _("Not a regular expression"));
        return;
    }
    Search *search = g_new(Search, 1);
    *search = (Search){query, g_steal_pointer(&regex)};
    self->searching = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->searching, show_matches, self);
    g_task_set_task_data(task, search, search_free);
    g_task_run_in_thread(task, run_search);
}

static void on_activate(CwSearchPanel *self, guint position)
{
    const SearchMatch *match = self->matches->pdata[position];
    cw_assistant_go_to(self->assistant, match->place);
}

static void choose_first(CwSearchPanel *self)
{
    if (g_list_model_get_n_items(G_LIST_MODEL(self->rows)) > 0)
        on_activate(self, 0);
}

static void set_up_row(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void bind_row(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_inscription_set_markup(GTK_INSCRIPTION(gtk_list_item_get_child(item)),
                               gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

CwSearchPanel *cw_search_panel_new(CwAssistant *assistant)
{
    CwSearchPanel *self = g_object_new(CW_TYPE_SEARCH_PANEL, NULL);
    self->assistant = g_object_ref(assistant);
    return self;
}

void cw_search_panel_begin(CwSearchPanel *self, GtkWidget *view)
{
    g_autofree char *selected =
        CW_IS_TEXT_EDITOR(view) ? cw_text_editor_selected_words(CW_TEXT_EDITOR(view)) : NULL;
    if (selected)
        gtk_editable_set_text(self->entry, selected);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
    gtk_editable_select_region(self->entry, 0, -1);
    start_search(self);
}

void cw_search_panel_clear(CwSearchPanel *self)
{
    gtk_editable_set_text(self->entry, "");
    start_search(self);
}

static void cw_search_panel_finalize(GObject *object)
{
    CwSearchPanel *self = CW_SEARCH_PANEL(object);
    stop(self);
    g_clear_pointer(&self->matches, g_ptr_array_unref);
    g_object_unref(self->assistant);
    G_OBJECT_CLASS(cw_search_panel_parent_class)->finalize(object);
}

static void cw_search_panel_class_init(CwSearchPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = cw_search_panel_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/search_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, CwSearchPanel, entry);
    gtk_widget_class_bind_template_child(widget_class, CwSearchPanel, match_case);
    gtk_widget_class_bind_template_child(widget_class, CwSearchPanel, whole_words);
    gtk_widget_class_bind_template_child(widget_class, CwSearchPanel, regex);
    gtk_widget_class_bind_template_child(widget_class, CwSearchPanel, summary);
    gtk_widget_class_bind_template_child(widget_class, CwSearchPanel, rows);
    gtk_widget_class_bind_template_callback(widget_class, start_search);
    gtk_widget_class_bind_template_callback(widget_class, choose_first);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
}

static void cw_search_panel_init(CwSearchPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    panel_widget_set_id(PANEL_WIDGET(self), "search");
}
