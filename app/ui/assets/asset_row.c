#include "app/ui/assets/asset_row.h"

#include <glib/gi18n.h>

#include "app/ui/assets/swatch.h"
#include "app/ui/signals.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/widget.h"

enum {
    THUMBNAIL_SIDE = 40,
};

struct _CwAssetRow {
    GtkListBoxRow parent_instance;
    CwSwatch *thumbnail;
    GtkWidget *icon, *id, *name, *source, *state;
    bool takes_drops;
};

G_DEFINE_FINAL_TYPE(CwAssetRow, cw_asset_row, GTK_TYPE_LIST_BOX_ROW)

static gboolean on_drop(GtkEventController *target, const GValue *id)
{
    return gtk_widget_activate_action(
        gtk_event_controller_get_widget(target), g_object_get_data(G_OBJECT(target), "action"),
        "(ii)", g_value_get_int(id), GPOINTER_TO_INT(g_object_get_data(G_OBJECT(target), "place")));
}

void asset_row_accept_drops(GtkWidget *widget, const char *action, int place)
{
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INT, GDK_ACTION_MOVE);
    g_object_set_data(G_OBJECT(target), "action", (void *)action);
    g_object_set_data(G_OBJECT(target), "place", GINT_TO_POINTER(place));
    g_signal_connect(target, "drop", G_CALLBACK(on_drop), NULL);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}

static GdkContentProvider *on_drag(CwAssetRow *self, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                                   GtkDragSource *source)
{
    g_autoptr(GdkPaintable) icon = gtk_widget_paintable_new(GTK_WIDGET(self->thumbnail));
    gtk_drag_source_set_icon(source, icon, 0, 0);
    return gdk_content_provider_new_typed(G_TYPE_INT,
                                          gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(self)));
}

/* "412 B · bank 2, pinned · ZX0" */
static char *describe_storage(const Asset *asset, PlannedAsset planned)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("%u B · "), planned.size);
    if (asset->bank != ASSET_BANK_AUTOMATIC)
        g_string_append_printf(text, _("bank %d"), asset->bank);
    else if (planned.bank != ASSET_BANK_AUTOMATIC)
        g_string_append_printf(text, _("auto (%d)"), planned.bank);
    else
        g_string_append(text, _("auto"));
    if (asset->compression != COMPRESSION_NONE)
        g_string_append_printf(text, " · %s", compression_names[asset->compression]);
    return g_string_free(text, false);
}

/* A row has no room for the start of a path. */
static char *describe_fault(const AssetFault *fault, const Project *project)
{
    g_autofree char *whole = fault_describe(fault);
    g_autofree char *folder = g_strconcat(project_folder(project), "/", NULL);
    GString *text = g_string_new(whole);
    g_string_replace(text, folder, "", 0);
    return g_string_free(text, false);
}

static void show_details(CwAssetRow *self, CwCatalogue *catalogue, const Asset *asset)
{
    const AssetReport *report = cw_catalogue_report(catalogue, asset);
    const AssetFault *fault = report ? faults_first_error(report->conversion->faults) : NULL;
    const Grid picture = report ? report->thumbnail : (Grid){0};
    g_autofree char *id = g_strdup_printf("%u", asset->id);
    g_autofree char *path = asset_path_for(asset, cw_catalogue_target(catalogue));
    g_autofree char *file = g_filename_display_basename(path ? path : "");
    g_autofree char *source = g_strdup_printf("%s · %s", _(asset->kind->title), file);
    g_autofree char *state =
        !report ? g_strdup(_("Converting…"))
        : fault ? describe_fault(fault, cw_catalogue_project(catalogue))
                : describe_storage(asset, cw_catalogue_banks(catalogue)->assets[asset->id]);
    g_autofree char *summary =
        g_strdup_printf("%s\n%s = %s\n%s\n%s", asset->name, asset->macro, id, source, state);
    gtk_label_set_text(GTK_LABEL(self->id), id);
    gtk_label_set_text(GTK_LABEL(self->name), asset->name);
    gtk_label_set_text(GTK_LABEL(self->source), source);
    gtk_label_set_text(GTK_LABEL(self->state), state);
    gtk_widget_set_css_classes(self->state,
                               (const char *[]){"caption", fault ? "error" : "dim-label", NULL});
    cw_swatch_show(self->thumbnail, picture);
    g_object_set(self->icon, "visible", !picture.cells, "icon-name",
                 fault                      ? "dialog-warning-symbolic"
                 : asset->kind == &raw_kind ? "cw-memory-symbolic"
                                            : "cw-audio-symbolic",
                 NULL);
    gtk_widget_set_opacity(self->icon, report != NULL);
    widget_set_tooltip(self, summary);
    widget_name(self, summary);
}

void cw_asset_row_show(CwAssetRow *self, CwCatalogue *catalogue, const Asset *asset)
{
    if (self->thumbnail)
        show_details(self, catalogue, asset);
    else
        widget_name(self, asset->name);
    if (!self->takes_drops)
        asset_row_accept_drops(GTK_WIDGET(self), "assets.move", (int)asset->id);
    self->takes_drops = true;
}

static GtkWidget *new_line(const char *first_class, const char *second_class)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", true, "ellipsize",
                        PANGO_ELLIPSIZE_END, "css-classes",
                        (const char *[]){first_class, second_class, NULL}, NULL);
}

void cw_asset_row_fill(CwAssetRow *self)
{
    self->thumbnail = cw_swatch_new(THUMBNAIL_SIDE);
    self->icon = gtk_image_new();
    self->id = g_object_new(GTK_TYPE_LABEL, "css-classes",
                            (const char *[]){"caption", "dim-label", "numeric", NULL}, NULL);
    self->name = new_line(NULL, NULL);
    self->source = new_line("caption", "dim-label");
    self->state = new_line(NULL, NULL);
    GtkOverlay *picture = g_object_new(GTK_TYPE_OVERLAY, "child", self->thumbnail, NULL);
    gtk_overlay_add_overlay(picture, self->icon);
    GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(heading, self->name);
    gtk_box_append(heading, self->id);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_box_append(box, GTK_WIDGET(picture));
    gtk_box_append(box, controls_column(heading, self->source, self->state, NULL));
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(self), GTK_WIDGET(box));
    widget_on_event(GTK_WIDGET(self),
                    g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE, NULL), "prepare",
                    G_CALLBACK(on_drag));
}

static void cw_asset_row_class_init(CwAssetRowClass *class G_GNUC_UNUSED)
{
}

static void cw_asset_row_init(CwAssetRow *self)
{
    gtk_widget_set_focus_on_click(GTK_WIDGET(self), false);
}
