#include "app/ui/documents/text_editor.h"

#include <glib/gi18n.h>

#include "app/ui/commands.h"
#include "app/ui/documents/find_bar.h"
#include "app/ui/documents/indenter.h"
#include "app/ui/settings.h"
#include "app/ui/signals.h"
#include "panels/widgets/widget.h"

enum {
    SCREENFUL = 120, /* lines */
    SETTLING_FRAMES = 10,
};

struct _CwTextEditor {
    GtkBox parent_instance;
    GtkSourceView *view;
    GtkWidget *scroller;
    GtkLabel *hint, *position_label;
    GtkMenuButton *position;
    GtkEditable *line_entry;

    CwTextDocument *document;
    CwFindBar *find_bar;
    GtkWidget *pop_up;
    guint highlight_tick, frames_to_reveal;
    int text_height; /* at the last layout */
};

G_DEFINE_FINAL_TYPE(CwTextEditor, cw_text_editor, GTK_TYPE_BOX)

/* Left alone, the view highlights while it is being painted. Bold text can then change its size
 * too late for the scrollbars, and GTK prints a warning. */
static gboolean highlight(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                          void *data G_GNUC_UNUSED)
{
    CwTextEditor *self = CW_TEXT_EDITOR(widget);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_mark(buffer, &start, gtk_text_buffer_get_insert(buffer));
    end = start;
    gtk_text_iter_backward_lines(&start, SCREENFUL);
    gtk_text_iter_forward_lines(&end, SCREENFUL);
    gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(buffer), &start, &end);
    /* This makes the view measure the lines now, before the window is laid out. */
    if (gtk_widget_get_height(GTK_WIDGET(self->view)) > 0)
        g_signal_emit_by_name(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)),
                              "value-changed");
    self->highlight_tick = 0;
    return G_SOURCE_REMOVE;
}

static void queue_highlight(CwTextEditor *self)
{
    if (!self->highlight_tick)
        self->highlight_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), highlight, NULL, NULL);
}

/* The view also measures lines while it is being laid out, and asks for a resize if their height
 * has changed. Ancestors that are in the middle of their own layout forget that request, which
 * leaves the widgets between unpainted. So it is made again, in time for the same frame. */
static void finish_layout(CwTextEditor *self)
{
    GtkTextView *view = GTK_TEXT_VIEW(self->view);
    GtkTextIter end;
    int top = 0, height = 0;
    gtk_text_buffer_get_end_iter(gtk_text_view_get_buffer(view), &end);
    gtk_text_view_get_line_yrange(view, &end, &top, &height);
    if (top + height == self->text_height)
        return;
    self->text_height = top + height;
    for (GtkWidget *widget = GTK_WIDGET(view); widget; widget = gtk_widget_get_parent(widget))
        gtk_widget_queue_resize(widget);
}

static void cw_text_editor_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(cw_text_editor_parent_class)->map(widget);
    g_signal_connect_data(gtk_widget_get_frame_clock(widget), "layout", G_CALLBACK(finish_layout),
                          widget, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void cw_text_editor_unmap(GtkWidget *widget)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_frame_clock(widget), finish_layout, widget);
    GTK_WIDGET_CLASS(cw_text_editor_parent_class)->unmap(widget);
}

static GtkTextIter cursor_of(CwTextEditor *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return cursor;
}

/* A line that is out of sight is brought well into it. A new view is still measuring its lines, so
 * this goes on for a few frames. */
static gboolean reveal_cursor(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                              void *data G_GNUC_UNUSED)
{
    CwTextEditor *self = CW_TEXT_EDITOR(widget);
    GtkTextView *view = GTK_TEXT_VIEW(self->view);
    const GtkTextIter cursor = cursor_of(self);
    GdkRectangle shown, line;
    gtk_text_view_get_visible_rect(view, &shown);
    gtk_text_view_get_iter_location(view, &cursor, &line);
    if (shown.height <= 0)
        return G_SOURCE_CONTINUE;
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    if (line.y < shown.y || line.y + 2 * line.height > shown.y + shown.height)
        gtk_adjustment_set_value(scroll, line.y - shown.height / 3.0);
    return --self->frames_to_reveal > 0;
}

static void scroll_to_cursor(CwTextEditor *self)
{
    queue_highlight(self);
    if (self->frames_to_reveal == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal_cursor, NULL, NULL);
    self->frames_to_reveal = SETTLING_FRAMES;
}

static char *text_of_mark(GtkSourceMarkAttributes *attributes G_GNUC_UNUSED, GObject *mark)
{
    return g_strdup(g_object_get_data(mark, "text"));
}

static void style_marks(CwTextEditor *self, const char *category, const char *icon, GdkRGBA tint,
                        int priority)
{
    g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
    gtk_source_mark_attributes_set_icon_name(attributes, icon);
    gtk_source_mark_attributes_set_background(attributes, &tint);
    g_signal_connect(attributes, "query-tooltip-text", G_CALLBACK(text_of_mark), NULL);
    gtk_source_view_set_mark_attributes(self->view, category, attributes, priority);
}

/* ---- The status line ---- */

static void show_position(CwTextEditor *self)
{
    const GtkTextIter cursor = cursor_of(self);
    g_autofree char *text = g_strdup_printf(_("Ln %d, Col %d"), gtk_text_iter_get_line(&cursor) + 1,
                                            gtk_text_iter_get_line_offset(&cursor) + 1);
    gtk_label_set_text(self->position_label, text);
}

void cw_text_editor_set_hint(CwTextEditor *self, const char *markup, const char *style)
{
    gtk_label_set_markup(self->hint, markup);
    widget_set_tooltip(self->hint, gtk_label_get_text(self->hint));
    gtk_widget_set_css_classes(GTK_WIDGET(self->hint), (const char *[]){style, NULL});
}

static void take_keyboard(CwTextEditor *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void go_to_typed_line(CwTextEditor *self)
{
    char *rest = NULL;
    const guint64 line = g_ascii_strtoull(gtk_editable_get_text(self->line_entry), &rest, 10);
    const guint64 column = *rest == ':' ? g_ascii_strtoull(rest + 1, &rest, 10) : 0;
    if (line == 0 || rest[strspn(rest, " ")]) {
        gtk_widget_add_css_class(GTK_WIDGET(self->line_entry), "error");
        return;
    }
    gtk_menu_button_popdown(self->position);
    CwDocument *document = CW_DOCUMENT(self->document);
    CW_DOCUMENT_GET_CLASS(document)->go_to_line(document, MIN(line, G_MAXINT));
    GtkTextIter place = cursor_of(self);
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(&place);
    if (column > 0)
        gtk_text_buffer_get_iter_at_line_offset(buffer, &place, gtk_text_iter_get_line(&place),
                                                (int)MIN(column, G_MAXINT) - 1);
    gtk_text_buffer_place_cursor(buffer, &place);
    take_keyboard(self);
}

static void ask_for_line(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                         GVariant *parameter G_GNUC_UNUSED)
{
    CwTextEditor *self = CW_TEXT_EDITOR(widget);
    gtk_editable_set_text(self->line_entry, "");
    gtk_widget_remove_css_class(GTK_WIDGET(self->line_entry), "error");
    gtk_menu_button_popup(self->position);
}

/* ---- The editor ---- */

void cw_text_editor_pop_up(CwTextEditor *self, GtkWidget *content)
{
    const GtkTextIter cursor = cursor_of(self);
    GdkRectangle area;
    gtk_text_view_get_iter_location(GTK_TEXT_VIEW(self->view), &cursor, &area);
    gtk_text_view_buffer_to_window_coords(GTK_TEXT_VIEW(self->view), GTK_TEXT_WINDOW_WIDGET, area.x,
                                          area.y, &area.x, &area.y);
    if (!self->pop_up) {
        self->pop_up = gtk_popover_new();
        gtk_widget_set_parent(self->pop_up, GTK_WIDGET(self));
        signals_connect(self->pop_up, "closed", take_keyboard, self);
    }
    g_object_set(self->pop_up, "child", content, "pointing-to", &area, NULL);
    gtk_popover_popup(GTK_POPOVER(self->pop_up));
}

char *cw_text_editor_selected_words(CwTextEditor *self)
{
    GtkTextIter start, end;
    const bool any = gtk_text_buffer_get_selection_bounds(
        gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view)), &start, &end);
    return any && gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)
               ? gtk_text_iter_get_text(&start, &end)
               : NULL;
}

GtkWidget *cw_text_editor_new(CwTextDocument *document, bool editable)
{
    CwTextEditor *self = g_object_new(CW_TYPE_TEXT_EDITOR, NULL);
    g_object_set(self->view, "buffer", cw_text_document_buffer(document), "editable", editable,
                 NULL);
    self->find_bar = cw_find_bar_new(self->view);
    self->document = document;
    gtk_box_insert_child_after(GTK_BOX(self), GTK_WIDGET(self->find_bar), self->scroller);
    signals_connect(cw_text_document_buffer(document), "cursor-moved", show_position, self);
    show_position(self);
    signals_connect(document, "jumped", scroll_to_cursor, self);
    signals_connect(cw_text_document_buffer(document), "changed", queue_highlight, self);
    queue_highlight(self);
    return GTK_WIDGET(self);
}

GtkSourceView *cw_text_editor_view(CwTextEditor *self)
{
    return self->view;
}

static void find(GtkWidget *widget, const char *action, GVariant *parameter G_GNUC_UNUSED)
{
    CwTextEditor *self = CW_TEXT_EDITOR(widget);
    g_autofree char *selected = cw_text_editor_selected_words(self);
    cw_find_bar_open(self->find_bar, selected, g_str_equal(action, "editor.replace"));
}

static gboolean cw_text_editor_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(CW_TEXT_EDITOR(widget)->view));
}

static void apply_font_size(GtkCssProvider *provider)
{
    g_autofree char *css = g_strdup_printf("texteditor textview { font-size: %upt; }",
                                           g_settings_get_uint(settings_get(), "font-size"));
    gtk_css_provider_load_from_data(provider, css, -1);
}

static void cw_text_editor_class_init(CwTextEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->map = cw_text_editor_map;
    widget_class->unmap = cw_text_editor_unmap;
    widget_class->grab_focus = cw_text_editor_grab_focus;
    gtk_widget_class_set_css_name(widget_class, "texteditor");
    gtk_widget_class_install_action(widget_class, "editor.find", NULL, find);
    gtk_widget_class_install_action(widget_class, "editor.replace", NULL, find);
    gtk_widget_class_install_action(widget_class, "editor.go-to-line", NULL, ask_for_line);
    g_type_ensure(GTK_SOURCE_TYPE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/text_editor.ui");
    gtk_widget_class_bind_template_child(widget_class, CwTextEditor, view);
    gtk_widget_class_bind_template_child(widget_class, CwTextEditor, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwTextEditor, hint);
    gtk_widget_class_bind_template_child(widget_class, CwTextEditor, position);
    gtk_widget_class_bind_template_child(widget_class, CwTextEditor, position_label);
    gtk_widget_class_bind_template_child(widget_class, CwTextEditor, line_entry);
    gtk_widget_class_bind_template_callback(widget_class, go_to_typed_line);
    gtk_widget_class_bind_template_callback(widget_class, take_keyboard);

    g_autoptr(GtkCssProvider) font = gtk_css_provider_new();
    settings_follow("font-size", G_CALLBACK(apply_font_size), font);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(font),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* The view measures some lines while it is painted, too late for a scrollbar to come or go. */
static void apply_wrapping(CwTextEditor *self)
{
    const bool wrap = g_settings_get_boolean(settings_get(), "wrap-lines");
    gtk_text_view_set_wrap_mode(GTK_TEXT_VIEW(self->view),
                                wrap ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(self->scroller),
                                   wrap ? GTK_POLICY_EXTERNAL : GTK_POLICY_ALWAYS,
                                   GTK_POLICY_ALWAYS);
}

static void cw_text_editor_init(CwTextEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    commands_describe_buttons(GTK_WIDGET(self));
    g_settings_bind(settings_get(), "indent-width", self->view, "tab-width", G_SETTINGS_BIND_GET);
    g_autoptr(GtkSourceIndenter) indenter = cw_indenter_new();
    gtk_source_view_set_indenter(self->view, indenter);
    settings_follow("wrap-lines", G_CALLBACK(apply_wrapping), self);
    style_marks(self, "error", "cw-mark-error", (GdkRGBA){0.88F, 0.11F, 0.14F, 0.16F}, 2);
    style_marks(self, "warning", "cw-mark-warning", (GdkRGBA){0.96F, 0.76F, 0.07F, 0.16F}, 1);
}
