#include "app/ui/form.h"

#include "app/ui/dialogs.h"
#include "app/ui/signals.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/widget.h"

enum {
    SPACING = 6,
};

GtkWidget *form_begin(void)
{
    return g_object_new(GTK_TYPE_GRID, "row-spacing", SPACING, "column-spacing", 2 * SPACING, NULL);
}

GtkWidget *form_begin_popover(GtkBox *bar, const char *icon, const char *title, GtkWidget *owner)
{
    GtkWidget *form = form_begin();
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", form, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", icon, "tooltip-text", title,
                                     "popover", popover, "focus-on-click", false, NULL);
    gtk_widget_set_hexpand(button, false);
    widget_name(gtk_widget_get_first_child(button), title);
    signals_connect(popover, "closed", gtk_widget_grab_focus, owner);
    gtk_box_append(bar, button);
    return form;
}

void *form_add_row(GtkWidget *form, const char *label, void *field)
{
    int row = 0;
    while (gtk_grid_get_child_at(GTK_GRID(form), 1, row))
        row++;
    gtk_widget_set_hexpand(field, true);
    gtk_grid_attach(GTK_GRID(form), field, label ? 1 : 0, row, label ? 1 : 2, 1);
    if (label) {
        gtk_grid_attach(GTK_GRID(form),
                        g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0F, NULL), 0, row,
                        1, 1);
        widget_name(field, label);
    }
    return field;
}

GtkSpinButton *form_number(const char *name, int least, int most, int step)
{
    GtkWidget *number = gtk_spin_button_new_with_range(least, most, step);
    widget_set_tooltip(number, name);
    widget_name(number, name);
    return GTK_SPIN_BUTTON(number);
}

void form_add_pair(GtkWidget *form, const char *label, GtkSpinButton *first, GtkSpinButton *second)
{
    GtkBox *pair = g_object_new(GTK_TYPE_BOX, "spacing", SPACING, "homogeneous", true, NULL);
    gtk_box_append(pair, GTK_WIDGET(first));
    gtk_box_append(pair, GTK_WIDGET(second));
    form_add_row(form, label, pair);
}

void form_add_button(GtkWidget *form, const char *label, const char *action)
{
    gtk_actionable_set_detailed_action_name(
        form_add_row(form, NULL, gtk_button_new_with_label(label)), action);
}

void form_set_text(void *editable, const char *text)
{
    if (!g_str_equal(gtk_editable_get_text(editable), text ? text : ""))
        gtk_editable_set_text(editable, text ? text : "");
}

void form_set_choices(GtkDropDown *choice, const char *const *names, guint chosen)
{
    controls_set_choices(choice, names);
    gtk_drop_down_set_selected(choice, chosen);
}

GtkDropDown *form_choice(const char *name)
{
    GtkWidget *choice = gtk_drop_down_new_from_strings((const char *[]){NULL});
    widget_set_tooltip(choice, name);
    widget_name(choice, name);
    return GTK_DROP_DOWN(choice);
}

GtkWidget *form_hint(const char *text)
{
    GtkWidget *hint =
        g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", true, "xalign", 0.0F, NULL);
    gtk_widget_add_css_class(hint, "hint");
    return hint;
}

static void accept_on_enter(GtkWidget *widget)
{
    if (GTK_IS_TEXT(widget))
        gtk_text_set_activates_default(GTK_TEXT(widget), true);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        accept_on_enter(child);
}

AdwMessageDialog *form_ask(void *parent, const char *heading, const char *body, GtkWidget *form,
                           const char *accept)
{
    AdwMessageDialog *dialog = dialogs_question(parent, heading, body ? body : "");
    accept_on_enter(form);
    adw_message_dialog_set_extra_child(dialog, form);
    adw_message_dialog_add_response(dialog, "accept", accept);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(gtk_grid_get_child_at(GTK_GRID(form), 1, 0));
    return dialog;
}
