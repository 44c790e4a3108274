#include "app/ui/sound/field.h"

#include <glib/gi18n.h>

#include "app/ui/signals.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/widget.h"

typedef struct Binding {
    Field field;
    CwSoundView *view;
    bool is_showing;
} Binding;

static void show_choices(GtkDropDown *control, const Binding *binding)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *name;
    do {
        name = binding->field.name(binding->view, binding->field.tag, (int)names->len);
        g_ptr_array_add(names, (void *)name);
    } while (name);
    controls_set_choices(control, (const char *const *)names->pdata);
}

static void show_value(GObject *control)
{
    Binding *binding = g_object_get_data(control, "binding");
    int value = binding->field.get(binding->view, binding->field.tag);
    binding->is_showing = true;
    if (binding->field.name) {
        show_choices(GTK_DROP_DOWN(control), binding);
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control), value);
    } else {
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(control), value);
    }
    binding->is_showing = false;
}

static void take_value(GObject *control)
{
    const Binding *binding = g_object_get_data(control, "binding");
    int value = binding->field.name ? (int)gtk_drop_down_get_selected(GTK_DROP_DOWN(control))
                                    : gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(control));
    if (!binding->is_showing && value != binding->field.get(binding->view, binding->field.tag))
        binding->field.set(binding->view, binding->field.tag, value);
}

GtkWidget *field_new(CwSoundView *view, Field field)
{
    GtkWidget *control =
        field.name ? GTK_WIDGET(form_choice(_(field.title)))
                   : GTK_WIDGET(form_number(_(field.title), field.lowest, field.highest, 1));
    g_object_set_data_full(G_OBJECT(control), "binding",
                           g_memdup2(&(Binding){field, view, false}, sizeof(Binding)), g_free);
    if (field.help)
        widget_set_tooltip(control, _(field.help));
    gtk_widget_set_focus_on_click(control, false);
    g_signal_connect(control, field.name ? "notify::selected" : "value-changed",
                     G_CALLBACK(take_value), NULL);
    signals_connect(view, "changed", show_value, control);
    return control;
}

GtkWidget *field_add(GtkWidget *form, CwSoundView *view, Field field)
{
    return form_add_row(form, _(field.title), field_new(view, field));
}
