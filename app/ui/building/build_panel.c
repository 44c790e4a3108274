#include "app/ui/building/build_panel.h"

#include <glib/gi18n.h>

#include "app/ui/deferral.h"
#include "app/ui/signals.h"

enum {
    MOST_MESSAGES = 200,
    MOST_GAUGES = 12, /* the Banks panel has them all */
};

struct _CwBuildPanel {
    PanelWidget parent_instance;
    GtkScrolledWindow *scroller;
    GtkImage *icon;
    GtkLabel *status;
    GtkListBox *messages;
    GtkFlowBox *gauges;

    GPtrArray *diagnostics; /* one for each row */
    char *folder;           /* that their files are named from */
};

G_DEFINE_FINAL_TYPE(CwBuildPanel, cw_build_panel, PANEL_TYPE_WIDGET)

static const struct {
    const char *icon, *style;
} severities[] = {
    [SEVERITY_NOTE] = {"dialog-information-symbolic", "dim-label"},
    [SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning"},
    [SEVERITY_ERROR] = {"dialog-error-symbolic", "error"},
};

static void set_icon(GtkImage *image, const char *icon, const char *style)
{
    g_object_set(image, "icon-name", icon, "css-classes", (const char *[]){style, NULL}, "visible",
                 icon != NULL, NULL);
}

static GtkWidget *new_label(const char *text, const char *style)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_object_new(GTK_TYPE_LABEL, "label", valid, "xalign", 0.0F, "valign", GTK_ALIGN_START,
                        "css-classes", (const char *[]){style, NULL}, NULL);
}

/* ---- Messages ---- */

static char *describe_place(const Diagnostic *diagnostic, const char *folder)
{
    const size_t length = strlen(folder);
    const bool inside =
        g_str_has_prefix(diagnostic->file, folder) && diagnostic->file[length] == '/';
    g_autofree char *name =
        inside ? g_strdup(diagnostic->file + length + 1) : g_path_get_basename(diagnostic->file);
    return diagnostic->line ? g_strdup_printf("%s:%u", name, diagnostic->line) : g_strdup(name);
}

static void fill_row(void *panel, GtkListBoxRow *row)
{
    const Diagnostic *diagnostic = g_object_get_data(G_OBJECT(row), "diagnostic");
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));
    GtkImage *icon = g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL);
    set_icon(icon, severities[diagnostic->severity].icon, severities[diagnostic->severity].style);
    gtk_box_append(box, GTK_WIDGET(icon));
    if (diagnostic->file) {
        g_autofree char *place = describe_place(diagnostic, CW_BUILD_PANEL(panel)->folder);
        gtk_box_append(box, new_label(place, "accent"));
    }
    GtkWidget *text = new_label(diagnostic->text, NULL);
    g_object_set(text, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR, "hexpand", true, NULL);
    gtk_box_append(box, text);
    gtk_list_box_row_set_child(row, GTK_WIDGET(box));
}

/* Errors beyond the limit are listed all the same, up to twice as many rows. */
static void list_messages(CwBuildPanel *self, GPtrArray *diagnostics, const char *folder)
{
    self->diagnostics = g_ptr_array_ref(diagnostics);
    self->folder = g_strdup(folder);
    uint32_t rows = 0;
    for (uint32_t i = 0; i < diagnostics->len && rows < 2 * MOST_MESSAGES; i++) {
        Diagnostic *diagnostic = diagnostics->pdata[i];
        if (rows >= MOST_MESSAGES && diagnostic->severity != SEVERITY_ERROR)
            continue;
        GtkWidget *row =
            g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", diagnostic->file != NULL, NULL);
        g_object_set_data(G_OBJECT(row), "diagnostic", diagnostic);
        deferral_append_row(self->messages, row);
        rows++;
    }
}

static void on_row_activated(CwBuildPanel *self, GObject *row)
{
    g_signal_emit_by_name(self, "chosen", g_object_get_data(row, "diagnostic"));
}

static GtkListBoxRow *activatable_row_from(CwBuildPanel *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->messages, index);
    while (row && !gtk_list_box_row_get_activatable(row))
        row = gtk_list_box_get_row_at_index(self->messages, ++index);
    return row;
}

void cw_build_panel_choose_next(CwBuildPanel *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->messages);
    row = row ? activatable_row_from(self, gtk_list_box_row_get_index(row) + 1) : NULL;
    if (row || (row = activatable_row_from(self, 0)))
        gtk_widget_activate(GTK_WIDGET(row));
}

/* ---- Gauges ---- */

static GtkWidget *new_gauge(const BuildUsage *usage)
{
    g_autofree char *used = g_format_size_full(usage->used, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *size = g_format_size_full(usage->size, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *text = g_strdup_printf(_("%s: %s of %s"), usage->name, used, size);
    GtkWidget *bar = gtk_progress_bar_new();
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), (double)usage->used / MAX(usage->size, 1));
    if (usage->used > usage->size)
        gtk_widget_add_css_class(bar, "overfull");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_box_append(GTK_BOX(box), new_label(text, "caption"));
    gtk_box_append(GTK_BOX(box), bar);
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", box, "focusable", false, NULL);
}

static void list_gauges(CwBuildPanel *self, const GArray *usages)
{
    uint32_t shown = 0;
    for (uint32_t i = 0; usages && i < usages->len; i++) {
        const BuildUsage *usage = &g_array_index(usages, BuildUsage, i);
        if (usage->used > usage->size || (usage->used > 0 && shown++ < MOST_GAUGES))
            gtk_flow_box_append(self->gauges, new_gauge(usage));
    }
}

/* ---- The panel ---- */

void cw_build_panel_show_status(CwBuildPanel *self, const char *text)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->messages, 0));)
        gtk_list_box_remove(self->messages, GTK_WIDGET(row));
    for (GtkFlowBoxChild *gauge; (gauge = gtk_flow_box_get_child_at_index(self->gauges, 0));)
        gtk_flow_box_remove(self->gauges, GTK_WIDGET(gauge));
    g_clear_pointer(&self->diagnostics, g_ptr_array_unref);
    g_clear_pointer(&self->folder, g_free);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(self->status, valid);
    set_icon(self->icon, NULL, NULL);
}

static void show_outcome(CwBuildPanel *self, const char *summary, bool succeeded)
{
    cw_build_panel_show_status(self, summary);
    if (succeeded)
        set_icon(self->icon, "emblem-ok-symbolic", "success");
    else
        set_icon(self->icon, "process-stop-symbolic", "error");
}

static char *summarise(const BuildResult *result, double seconds)
{
    if (result->rom_path)
        /* Translators: a console, then a kind of cartridge. */
        return g_strdup_printf(_("Built for %s (%s) in %.1f s"), result->target->title,
                               _(result->board->title), seconds);
    uint32_t errors = 0;
    for (uint32_t i = 0; i < result->diagnostics->len; i++)
        errors += ((const Diagnostic *)result->diagnostics->pdata[i])->severity == SEVERITY_ERROR;
    if (errors == 0)
        return g_strdup(result->error->message);
    return g_strdup_printf(
        ngettext("The build failed with %u error", "The build failed with %u errors", errors),
        errors);
}

void cw_build_panel_show_result(CwBuildPanel *self, const BuildResult *result, const char *folder,
                                double seconds)
{
    g_autofree char *summary = summarise(result, seconds);
    show_outcome(self, summary, result->rom_path != NULL);
    list_messages(self, result->diagnostics, folder);
    list_gauges(self, result->usage);
}

void cw_build_panel_show_tests(CwBuildPanel *self, const Target *target, uint32_t count,
                               GPtrArray *failures, const char *folder)
{
    /* Translators: the first is a console. */
    g_autofree char *summary = g_strdup_printf(_("Tests for %s: %u of %u passed"), _(target->title),
                                               count - failures->len, count);
    show_outcome(self, summary, failures->len == 0);
    list_messages(self, failures, folder);
}

static void cw_build_panel_finalize(GObject *object)
{
    g_clear_pointer(&CW_BUILD_PANEL(object)->diagnostics, g_ptr_array_unref);
    g_free(CW_BUILD_PANEL(object)->folder);
    G_OBJECT_CLASS(cw_build_panel_parent_class)->finalize(object);
}

static void cw_build_panel_class_init(CwBuildPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = cw_build_panel_finalize;
    signals_add(class, "chosen", G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/build_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, CwBuildPanel, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwBuildPanel, icon);
    gtk_widget_class_bind_template_child(widget_class, CwBuildPanel, status);
    gtk_widget_class_bind_template_child(widget_class, CwBuildPanel, messages);
    gtk_widget_class_bind_template_child(widget_class, CwBuildPanel, gauges);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void cw_build_panel_init(CwBuildPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    panel_widget_set_id(PANEL_WIDGET(self), "build");
    deferral_watch_rows(self->messages, self->scroller, fill_row, self);
}
