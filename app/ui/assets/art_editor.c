#include "app/ui/assets/art_editor.h"

#include <glib/gi18n.h>

#include "app/project/file_name.h"
#include "app/ui/assets/toolbar.h"
#include "app/ui/documents/documents.h"
#include "app/ui/signals.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/status.h"
#include "panels/widgets/widget.h"

enum {
    CHECK_DELAY_MILLISECONDS = 300,
};

G_DEFINE_ABSTRACT_TYPE(CwArtEditor, cw_art_editor, GTK_TYPE_BOX)

static CwArtEditorClass *class_of(void *self)
{
    return G_TYPE_INSTANCE_GET_CLASS(self, CW_TYPE_ART_EDITOR, CwArtEditorClass);
}

/* ---- The status and the faults ---- */

static void show_status(CwArtEditor *self)
{
    g_autoptr(GString) text = g_string_new(self->place);
    const Conversion *check = self->check;
    if (check && check->tile_count > 0)
        g_string_append_printf(text, ngettext(" · %u tile", " · %u tiles", check->tile_count),
                               check->tile_count);
    if (check && check->palette_count > 0)
        g_string_append_printf(text,
                               ngettext(" · %u palette", " · %u palettes", check->palette_count),
                               check->palette_count);
    if (check && !conversion_failed(check))
        g_string_append_printf(text, ngettext(" · %u byte", " · %u bytes", check->bytes->len),
                               check->bytes->len);
    cw_status_set_text(CW_STATUS(self->status), text->str);
}

void cw_art_editor_describe(CwArtEditor *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(self->place);
    self->place = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    show_status(self);
}

static guint fault_count(const CwArtEditor *self)
{
    return self->check ? self->check->faults->len : 0;
}

static const AssetFault *fault_at(const CwArtEditor *self, guint index)
{
    return self->check->faults->pdata[index];
}

static void show_fault(CwArtEditor *self)
{
    gtk_widget_set_visible(self->fault_bar, fault_count(self) > 0);
    actions_enable(self->actions, "next-fault", fault_count(self) > 0);
    if (self->canvas)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    if (fault_count(self) == 0)
        return;
    self->shown_fault %= fault_count(self);
    g_autofree char *fault = fault_describe(fault_at(self, self->shown_fault));
    g_autofree char *text =
        g_strdup_printf(_("%s, problem %u of %u: %s"), _(self->check->target->title),
                        self->shown_fault + 1, fault_count(self), fault);
    g_object_set(self->fault_text, "label", text, NULL);
    widget_set_tooltip(self->fault_text, text);
}

static void next_fault(CwArtEditor *self)
{
    self->shown_fault++;
    show_fault(self);
    const PixelRect place = fault_at(self, self->shown_fault)->place;
    if (self->canvas && place.width > 0)
        cw_art_canvas_go_to(self->canvas, (Point){place.x, place.y});
}

void cw_art_editor_draw_faults(CwArtEditor *self, GtkSnapshot *snapshot)
{
    for (guint i = 0; i < fault_count(self); i++) {
        const AssetFault *fault = fault_at(self, i);
        const Tone tone = fault->severity == SEVERITY_ERROR ? TONE_ERROR : TONE_WARNING;
        if (fault->place.width > 0 && i == self->shown_fault)
            cw_art_canvas_outline(self->canvas, snapshot, fault->place, tone);
        else if (fault->place.width > 0)
            style_outline(snapshot, style_bright_colour(tone, 0.9F),
                          cw_art_canvas_locate(self->canvas, fault->place), 1);
    }
}

/* ---- Checking, on another thread ---- */

typedef struct Check {
    GPtrArray *table; /* which keeps the asset alive */
    const Asset *asset;
    const Target *target;
    ProjectColour models;
    GHashTable *unsaved;
} Check;

static void check_free(void *data)
{
    Check *check = data;
    g_ptr_array_unref(check->table);
    g_hash_table_unref(check->unsaved);
    g_free(check);
}

static void run_check(GTask *task, void *source G_GNUC_UNUSED, void *data,
                      GCancellable *cancellable G_GNUC_UNUSED)
{
    const Check *check = data;
    g_task_return_pointer(task,
                          asset_convert(check->asset, check->target, check->models, check->unsaved),
                          (GDestroyNotify)conversion_free);
}

static void take_check(CwArtEditor *self, Conversion *conversion)
{
    g_clear_pointer(&self->check, conversion_free);
    self->check = conversion;
    show_fault(self);
    show_status(self);
}

/* Closing the editor cancels its check, so it is still there if the check has a result. */
static void on_checked(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *self)
{
    Conversion *conversion = g_task_propagate_pointer(G_TASK(result), NULL);
    if (conversion)
        take_check(self, conversion);
}

/* A sprite's picture is checked as part of the sprite, whose faults have their places in it. */
static const Asset *asset_to_check(CwArtEditor *self)
{
    const char *path = cw_document_path(self->document);
    const Asset *own = cw_catalogue_asset_of_file(self->catalogue, path);
    const GPtrArray *table = cw_catalogue_table(self->catalogue);
    for (guint i = 0; !own && path_has_extension(path, ".png") && i < table->len; i++) {
        const Asset *asset = table->pdata[i];
        const AssetReport *report = cw_catalogue_report(self->catalogue, asset);
        if (asset->kind == &sprite_kind && report &&
            g_hash_table_contains(report->conversion->inputs, path))
            return asset;
    }
    return own;
}

static void on_encoded(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    CwArtEditor *self = data;
    g_autoptr(GBytes) bytes = cw_document_encode_finish(result);
    const Asset *asset = bytes ? asset_to_check(self) : NULL;
    if (!asset)
        return;
    Check *check = g_new(Check, 1);
    *check = (Check){
        g_ptr_array_ref(cw_catalogue_table(self->catalogue)), asset, self->target,
        cw_catalogue_models(self->catalogue),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref)};
    g_hash_table_insert(check->unsaved, g_strdup(cw_document_path(self->document)),
                        g_bytes_ref(bytes));
    g_autoptr(GTask) task = g_task_new(NULL, self->checking, on_checked, self);
    g_task_set_task_data(task, check, check_free);
    g_task_run_in_thread(task, run_check);
}

static gboolean start_check(void *data)
{
    CwArtEditor *self = data;
    self->check_timer = 0;
    self->checking = g_cancellable_new();
    if (asset_to_check(self))
        cw_document_encode_async(self->document, self->checking, on_encoded, self);
    else
        take_check(self, NULL);
    return G_SOURCE_REMOVE;
}

static void cancel_check(CwArtEditor *self)
{
    g_clear_handle_id(&self->check_timer, g_source_remove);
    g_cancellable_cancel(self->checking);
    g_clear_object(&self->checking);
}

static void queue_check(CwArtEditor *self)
{
    cancel_check(self);
    if (self->catalogue && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->check_timer = g_timeout_add(CHECK_DELAY_MILLISECONDS, start_check, self);
}

/* ---- Following ---- */

void cw_art_editor_show(void *editor)
{
    CwArtEditor *self = editor;
    self->is_showing = true;
    class_of(self)->show(self);
    self->is_showing = false;
    if (self->canvas)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void on_model_changed(CwArtEditor *self)
{
    if (class_of(self)->model_changed)
        class_of(self)->model_changed(self);
    cw_art_editor_show(self);
    queue_check(self);
}

static void on_files_changed(void *self)
{
    class_of(self)->files_changed(self);
    cw_art_editor_show(self);
    queue_check(self);
}

static void follow_catalogue(CwArtEditor *self)
{
    const Target *owner = asset_file_owner(cw_document_path(self->document));
    const Target *before = self->target;
    self->target = owner ? owner : cw_catalogue_target(self->catalogue);
    self->video = video_format_for(self->target, cw_catalogue_models(self->catalogue));
    if (self->target != before && class_of(self)->files_changed)
        class_of(self)->files_changed(self);
    cw_art_editor_show(self);
    queue_check(self);
}

void cw_art_editor_provide_catalogue(GtkWidget *widget, CwCatalogue *catalogue)
{
    g_object_set_data_full(G_OBJECT(widget), "catalogue", g_object_ref(catalogue), g_object_unref);
}

static void on_map(CwArtEditor *self)
{
    for (GtkWidget *parent = GTK_WIDGET(self); parent && !self->catalogue;
         parent = gtk_widget_get_parent(parent)) {
        if (g_set_object(&self->catalogue, g_object_get_data(G_OBJECT(parent), "catalogue")))
            signals_connect(self->catalogue, "changed", follow_catalogue, self);
    }
    if (self->catalogue)
        follow_catalogue(self);
}

void cw_art_editor_open(CwArtEditor *self, const char *path)
{
    cw_documents_open(CW_DOCUMENTS(gtk_widget_get_ancestor(GTK_WIDGET(self), CW_TYPE_DOCUMENTS)),
                      path, 0);
}

/* ---- Parts ---- */

void cw_art_editor_add_button(CwArtEditor *self, GtkWidget *bar, const char *icon,
                              const char *title, const char *action, const char *keys)
{
    const GType type = strpbrk(action, "(:") ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON;
    toolbar_add(bar, toolbar_button(GTK_WIDGET(self), type, icon, title, action, keys));
}

GtkWidget *cw_art_editor_add_tray(CwArtEditor *self)
{
    GtkWidget *tray = controls_bar();
    gtk_widget_add_css_class(tray, "tray");
    gtk_box_append(GTK_BOX(self->body), tray);
    return tray;
}

void cw_art_editor_add_canvas(CwArtEditor *self, const char *name, const ArtSource *source)
{
    static const Action entries[] = {
        {.name = "zoom-in", G_CALLBACK(cw_art_canvas_zoom_in)},
        {.name = "zoom-out", G_CALLBACK(cw_art_canvas_zoom_out)},
        {.name = "zoom-to-fit", G_CALLBACK(cw_art_canvas_zoom_to_fit)},
        {.name = "grid", G_CALLBACK(cw_art_canvas_toggle_grid)},
        {0},
    };
    self->canvas = cw_art_canvas_new(name, source, self);
    actions_add(self->actions, entries, self->canvas);
    gtk_box_append(GTK_BOX(self->body), GTK_WIDGET(self->canvas));
    GtkWidget *view = toolbar_add(self->bar, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    cw_art_editor_add_button(self, view, "zoom-out-symbolic", _("Zoom Out"), "art.zoom-out",
                             "minus");
    cw_art_editor_add_button(self, view, "zoom-in-symbolic", _("Zoom In"), "art.zoom-in", "plus");
    cw_art_editor_add_button(self, view, "zoom-fit-best-symbolic", _("Zoom to Fit"),
                             "art.zoom-to-fit", "0");
    cw_art_editor_add_button(self, view, "cw-grid-symbolic", _("Show or Hide the Grid"), "art.grid",
                             "numbersign");
    toolbar_shortcut(GTK_WIDGET(self), "equal|KP_Add", "art.zoom-in");
    toolbar_shortcut(GTK_WIDGET(self), "KP_Subtract", "art.zoom-out");
}

static GtkWidget *new_fault_bar(CwArtEditor *self)
{
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 6, "visible", false, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_ALERT, NULL);
    self->fault_text =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", true, "wrap", true, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(bar, "fault");
    gtk_box_append(GTK_BOX(bar), gtk_image_new_from_icon_name("dialog-warning-symbolic"));
    gtk_box_append(GTK_BOX(bar), self->fault_text);
    cw_art_editor_add_button(self, bar, "go-next-symbolic", _("Next Problem"), "art.next-fault",
                             "n");
    return bar;
}

void *cw_art_editor_new(GType type, CwDocument *document, bool editable)
{
    CwArtEditor *self = g_object_new(type, "sensitive", editable, NULL);
    self->document = g_object_ref(document);
    toolbar_add(self->bar,
                toolbar_undo_buttons(GTK_WIDGET(self), cw_asset_document_undo(document)));
    signals_connect(document, "model-changed", on_model_changed, self);
    return self;
}

static gboolean cw_art_editor_grab_focus(GtkWidget *widget)
{
    const CwArtEditor *self = (CwArtEditor *)widget;
    return self->canvas ? gtk_widget_grab_focus(GTK_WIDGET(self->canvas))
                        : gtk_widget_child_focus(self->body, GTK_DIR_TAB_FORWARD);
}

static void cw_art_editor_dispose(GObject *object)
{
    CwArtEditor *self = (CwArtEditor *)object;
    cancel_check(self);
    g_clear_pointer(&self->watch, file_watch_free);
    g_clear_object(&self->catalogue);
    G_OBJECT_CLASS(cw_art_editor_parent_class)->dispose(object);
}

static void cw_art_editor_finalize(GObject *object)
{
    CwArtEditor *self = (CwArtEditor *)object;
    g_clear_pointer(&self->check, conversion_free);
    g_object_unref(self->actions);
    g_object_unref(self->document);
    g_free(self->place);
    G_OBJECT_CLASS(cw_art_editor_parent_class)->finalize(object);
}

static void cw_art_editor_class_init(CwArtEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = cw_art_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = cw_art_editor_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = cw_art_editor_grab_focus;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "arteditor");
    style_install();
}

static void cw_art_editor_init(CwArtEditor *self)
{
    static const Action entries[] = {{.name = "next-fault", G_CALLBACK(next_fault)}, {0}};
    GtkWidget *widget = GTK_WIDGET(self);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", true, NULL);
    gtk_widget_add_css_class(widget, "live-panel");
    self->target = targets[0];
    self->video = video_format_for(self->target, PROJECT_COLOUR_BOTH);
    self->watch = file_watch_new(on_files_changed, self);
    self->actions = G_ACTION_MAP(g_simple_action_group_new());
    actions_add(self->actions, entries, self);
    gtk_widget_insert_action_group(widget, "art", G_ACTION_GROUP(self->actions));

    self->bar = controls_bar();
    self->body =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", true, NULL);
    self->fault_bar = new_fault_bar(self);
    self->status = cw_status_new(1);
    gtk_box_append(GTK_BOX(self), self->bar);
    gtk_box_append(GTK_BOX(self), self->body);
    gtk_box_append(GTK_BOX(self), self->fault_bar);
    gtk_box_append(GTK_BOX(self), self->status);
    show_fault(self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
}
