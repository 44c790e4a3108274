#include "app/ui/play/controls_group.h"

#include <glib/gi18n.h>

#include "app/ui/dialogs.h"
#include "app/ui/play/bindings.h"
#include "app/ui/play/gamepads.h"
#include "app/ui/settings.h"
#include "app/ui/signals.h"
#include "panels/widgets/widget.h"

typedef struct Binding {
    InputDevice device;
    uint32_t pad;
    const ButtonName *button;
} Binding;

static const Binding *binding_of(void *widget)
{
    return g_object_get_data(widget, "binding");
}

static void set_binding(void *widget, const Binding *binding)
{
    g_object_set_data_full(widget, "binding", g_memdup2(binding, sizeof *binding), g_free);
}

static const char *title_of(const ButtonName *button)
{
    return g_dpgettext2(NULL, "button", button->title);
}

/* ---- Asking for a press ---- */

static void choose(GtkWindow *dialog, guint code)
{
    const Binding *binding = binding_of(dialog);
    bindings_set(binding->device, binding->pad, binding->button, code);
    gtk_window_destroy(dialog);
}

static void unbind(GtkWindow *dialog)
{
    const Binding *binding = binding_of(dialog);
    bindings_set(binding->device, binding->pad, binding->button, 0);
}

static gboolean on_key_pressed(GtkWindow *dialog, guint keyval)
{
    if (keyval == GDK_KEY_Escape)
        return false;
    choose(dialog, gdk_keyval_to_lower(keyval));
    return true;
}

static void ask(GtkWidget *button)
{
    const Binding *binding = binding_of(button);
    const bool keyboard = binding->device == INPUT_KEYBOARD;
    g_autofree char *body =
        g_strdup_printf(_("For “%s” of player %u"), title_of(binding->button), binding->pad + 1);
    AdwMessageDialog *dialog =
        dialogs_question(button, keyboard ? _("Press a Key") : _("Press a Gamepad Button"), body);
    set_binding(dialog, binding);
    adw_message_dialog_add_response(dialog, "unbind", _("Use _None"));
    g_signal_connect(dialog, "response::unbind", G_CALLBACK(unbind), NULL);
    if (keyboard) {
        GtkEventController *keys = gtk_event_controller_key_new();
        gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
        signals_connect(keys, "key-pressed", on_key_pressed, dialog);
        gtk_widget_add_controller(GTK_WIDGET(dialog), keys);
    } else {
        signals_connect(cw_gamepads_get(), "pressed", choose, dialog);
    }
    gtk_window_present(GTK_WINDOW(dialog));
}

/* ---- The rows ---- */

static void show_binding(GtkButton *button)
{
    const Binding *binding = binding_of(button);
    g_autofree char *label = bindings_label(
        binding->device, bindings_code(binding->device, binding->pad, binding->button));
    adw_button_content_set_label(ADW_BUTTON_CONTENT(gtk_button_get_child(button)), label);
}

static GtkWidget *new_binding_button(Binding binding)
{
    const bool keyboard = binding.device == INPUT_KEYBOARD;
    GtkWidget *content =
        g_object_new(ADW_TYPE_BUTTON_CONTENT, "halign", GTK_ALIGN_START, "icon-name",
                     keyboard ? "input-keyboard-symbolic" : "input-gaming-symbolic", NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "valign", GTK_ALIGN_CENTER,
                                     "width-request", 170, NULL);
    widget_set_tooltip(button, keyboard ? _("Change the Key") : _("Change the Gamepad Button"));
    gtk_widget_add_css_class(button, "binding");
    set_binding(button, &binding);
    show_binding(GTK_BUTTON(button));
    signals_connect(settings_get(), "changed", show_binding, button);
    g_signal_connect(button, "clicked", G_CALLBACK(ask), NULL);
    return button;
}

static void show_gamepad(AdwPreferencesGroup *group)
{
    const char *name = cw_gamepads_name(cw_gamepads_get(), binding_of(group)->pad);
    g_autofree char *markup = g_markup_escape_text(name ? name : _("No gamepad is plugged in"), -1);
    adw_preferences_group_set_description(group, markup);
}

static void reset(AdwPreferencesGroup *group)
{
    bindings_reset(binding_of(group)->pad);
}

AdwPreferencesGroup *controls_group_new(uint32_t pad)
{
    g_autofree char *title = g_strdup_printf(_("Player %u"), pad + 1);
    GtkWidget *reset_button = g_object_new(GTK_TYPE_BUTTON, "label", _("Reset"), "valign",
                                           GTK_ALIGN_CENTER, "has-frame", false, NULL);
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title,
                                              "header-suffix", reset_button, NULL);
    set_binding(group, &(Binding){.pad = pad});
    show_gamepad(group);
    signals_connect(cw_gamepads_get(), "changed", show_gamepad, group);
    signals_connect(reset_button, "clicked", reset, group);
    for (const ButtonName *button = button_names; button->id; button++) {
        AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title_of(button), NULL);
        adw_action_row_add_suffix(row, new_binding_button((Binding){INPUT_KEYBOARD, pad, button}));
        adw_action_row_add_suffix(row, new_binding_button((Binding){INPUT_GAMEPAD, pad, button}));
        adw_preferences_group_add(group, GTK_WIDGET(row));
    }
    return group;
}
