#include "panels/widgets/controls.h"

#include <glib/gi18n.h>

#include "panels/widgets/bar.h"
#include "panels/widgets/status.h"
#include "panels/widgets/widget.h"

GtkWidget *controls_column(void *first, ...)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    va_list others;
    va_start(others, first);
    for (GtkWidget *child = first; child; child = va_arg(others, GtkWidget *))
        gtk_box_append(GTK_BOX(column), child);
    va_end(others);
    return column;
}

/* ---- Bars ---- */

GtkWidget *controls_bar(void)
{
    return g_object_new(CW_TYPE_BAR, NULL);
}

void controls_add(GtkWidget *bar, GtkWidget *control, const char *label)
{
    gtk_widget_set_parent(control, bar);
    widget_set_tooltip(control, label);
    widget_name(control, label);
}

static void *add_button(GtkWidget *bar, GType type, const char *icon, const char *label)
{
    GtkWidget *button = g_object_new(type, icon ? "icon-name" : "label", icon ? icon : label,
                                     "has-frame", icon == NULL, "focus-on-click", false, NULL);
    controls_add(bar, button, label);
    gtk_widget_set_has_tooltip(button, icon != NULL);
    return button;
}

void controls_refresh_on(void *control, const char *signal, Panel *panel)
{
    g_signal_connect_object(control, signal, G_CALLBACK(cw_panel_queue_refresh), panel->widget,
                            G_CONNECT_SWAPPED);
}

GtkWidget *controls_button(GtkWidget *bar, Panel *panel, const char *icon, const char *label,
                           void (*clicked)(void *self))
{
    GtkWidget *button = add_button(bar, GTK_TYPE_BUTTON, icon, label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), panel);
    return button;
}

GtkToggleButton *controls_toggle(GtkWidget *bar, Panel *panel, const char *icon, const char *label,
                                 bool active)
{
    GtkToggleButton *toggle = add_button(bar, GTK_TYPE_TOGGLE_BUTTON, icon, label);
    gtk_toggle_button_set_active(toggle, active);
    controls_refresh_on(toggle, "toggled", panel);
    return toggle;
}

GtkDropDown *controls_choice(GtkWidget *bar, Panel *panel, const char *label)
{
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    controls_add(bar, choice, label);
    controls_refresh_on(choice, "notify::selected", panel);
    return GTK_DROP_DOWN(choice);
}

GtkEditable *controls_search(GtkWidget *bar, Panel *panel, const char *label)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", label, "hexpand",
                                    true, "width-chars", 8, "max-width-chars", 8, NULL);
    controls_add(bar, entry, label);
    controls_refresh_on(entry, "changed", panel);
    return GTK_EDITABLE(entry);
}

void controls_set_choices(GtkDropDown *choice, const char *const *names)
{
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(choice));
    uint32_t same = 0;
    while (names[same] && g_strcmp0(names[same], gtk_string_list_get_string(list, same)) == 0)
        same++;
    const uint32_t count = g_list_model_get_n_items(G_LIST_MODEL(list));
    if (same == count && !names[same])
        return;
    const uint32_t chosen = gtk_drop_down_get_selected(choice);
    gtk_string_list_splice(list, 0, count, names);
    gtk_drop_down_set_selected(choice, chosen < g_strv_length((char **)names) ? chosen : 0);
}

uint32_t controls_chosen(GtkDropDown *choice)
{
    const uint32_t chosen = gtk_drop_down_get_selected(choice);
    return chosen == GTK_INVALID_LIST_POSITION ? 0 : chosen;
}

GtkWidget *controls_status(void)
{
    return cw_status_new(1);
}

void controls_set_status(GtkWidget *status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cw_status_set_text(CW_STATUS(status), text);
}

/* ---- Saving and copying ---- */

typedef struct Saving {
    Panel *panel;
    ControlsSave save;
    bool finishes;
} Saving;

void controls_say_saved(Panel *panel, const char *path, const GError *error)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (error)
        cw_context_say(panel->context, "%s", error->message);
    else
        cw_context_say(panel->context, _("Saved %s"), name);
}

static void save_to(const Saving *saving, GFile *file)
{
    const char *path = g_file_peek_path(file);
    g_autoptr(GError) error = NULL;
    if (!path)
        cw_context_say(saving->panel->context, _("Only local folders can be saved to"));
    else if (!saving->save(saving->panel, path, &error) || saving->finishes)
        controls_say_saved(saving->panel, path, error);
}

static void on_save_response(GtkNativeDialog *dialog, int response, Saving *saving)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog));
    if (response == GTK_RESPONSE_ACCEPT && file)
        save_to(saving, file);
    g_object_unref(saving->panel->widget);
    g_free(saving);
    g_object_unref(dialog);
}

static void ask(Saving saving, const char *suggested_name)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(g_object_ref(saving.panel->widget)));
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        _("Save As"), GTK_WINDOW(window), GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), suggested_name);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), true);
    g_signal_connect(dialog, "response", G_CALLBACK(on_save_response),
                     g_memdup2(&saving, sizeof saving));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void controls_save_as(Panel *panel, const char *suggested_name, ControlsSave save)
{
    ask((Saving){panel, save, true}, suggested_name);
}

void controls_ask_path(Panel *panel, const char *suggested_name, ControlsSave begin)
{
    ask((Saving){panel, begin, false}, suggested_name);
}

void controls_copy(Panel *panel, const char *text)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(panel->widget)), text);
    cw_context_say(panel->context, _("Copied"));
}

bool controls_parse_number(const char *text, bool hexadecimal, int64_t low, int64_t high,
                           int64_t *number)
{
    g_autofree char *copy = g_ascii_strdown(text, -1);
    const char *digits = g_strstrip(copy);
    const size_t prefix = *digits == '$' ? 1 : g_str_has_prefix(digits, "0x") ? 2 : 0;
    return g_ascii_string_to_signed(digits + prefix, hexadecimal || prefix ? 16 : 10, low, high,
                                    number, NULL);
}
