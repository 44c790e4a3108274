#include "app/ui/preferences.h"

#include "app/ui/deferral.h"
#include "app/ui/dialogs.h"
#include "app/ui/play/controls_group.h"
#include "app/ui/settings.h"
#include "emulation/machine.h"

struct _CwPreferences {
    AdwPreferencesWindow parent_instance;
    AdwComboRow *colour_scheme, *look;
    GtkWidget *whole_multiples, *wrap_lines;
    GtkAdjustment *volume, *fast_forward_speed, *font_size, *indent_width;
    AdwPreferencesPage *controls;
};

G_DEFINE_FINAL_TYPE(CwPreferences, cw_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void on_choice(AdwComboRow *row, GParamSpec *property G_GNUC_UNUSED, const char *key)
{
    g_settings_set_enum(settings_get(), key, (int)adw_combo_row_get_selected(row));
}

/* The rows list their choices in the order of the setting's values. */
static void bind_choice(const char *key, AdwComboRow *row)
{
    adw_combo_row_set_selected(row, g_settings_get_enum(settings_get(), key));
    g_signal_connect(row, "notify::selected", G_CALLBACK(on_choice), (void *)key);
}

static void bind(const char *key, void *object, const char *property)
{
    g_settings_bind(settings_get(), key, object, property, G_SETTINGS_BIND_DEFAULT);
}

static void cw_preferences_class_init(CwPreferencesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/preferences.ui");
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, colour_scheme);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, look);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, whole_multiples);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, volume);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, fast_forward_speed);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, font_size);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, indent_width);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, wrap_lines);
    gtk_widget_class_bind_template_child(widget_class, CwPreferences, controls);
}

static void cw_preferences_init(CwPreferences *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dialogs_name_controls(self);
    bind_choice("colour-scheme", self->colour_scheme);
    bind_choice("look", self->look);
    bind("whole-multiples", self->whole_multiples, "active");
    bind("volume", self->volume, "value");
    bind("fast-forward-speed", self->fast_forward_speed, "value");
    bind("font-size", self->font_size, "value");
    bind("indent-width", self->indent_width, "value");
    bind("wrap-lines", self->wrap_lines, "active");
    for (uint32_t pad = 0; pad < MACHINE_PADS; pad++) {
        AdwPreferencesGroup *group = controls_group_new(pad);
        adw_preferences_page_add(self->controls, group);
        deferral_hide(GTK_WIDGET(group));
    }
}
