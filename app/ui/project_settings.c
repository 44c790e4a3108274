#include "app/ui/project_settings.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/project/options.h"
#include "app/toolchain/target.h"
#include "app/ui/deferral.h"
#include "app/ui/dialogs.h"
#include "app/ui/signals.h"

G_DECLARE_FINAL_TYPE(CwProjectSettings, cw_project_settings, CW, PROJECT_SETTINGS,
                     AdwPreferencesWindow)

struct _CwProjectSettings {
    AdwPreferencesWindow parent_instance;
    Project *project;
    GPtrArray *capacities, *target_switches;
    bool changed;
};

G_DEFINE_FINAL_TYPE(CwProjectSettings, cw_project_settings, ADW_TYPE_PREFERENCES_WINDOW)

/* ---- Storing ---- */

/* The file is read afresh, so that what others have written to it stays. */
static void store(CwProjectSettings *self, const char *group, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_open(project_folder(self->project), &error);
    if (!project || !project_set(project, group, key, value, &error) ||
        !project_save(project, &error)) {
        dialogs_error(self, _("Could Not Change the Project"), error->message);
        return;
    }
    self->changed = true;
}

static void on_text(CwProjectSettings *self, GObject *row)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(row))));
    store(self, "project", g_object_get_data(row, "key"),
          *text ? g_strdelimit(text, "\r\n", ' ') : NULL);
}

static void on_battery(CwProjectSettings *self, GParamSpec *property G_GNUC_UNUSED,
                       GtkSwitch *toggle)
{
    store(self, "project", "battery", gtk_switch_get_active(toggle) ? "true" : NULL);
}

/* The default target keeps its place at the front, and the last one cannot be switched off. */
static void on_target(CwProjectSettings *self, GParamSpec *property G_GNUC_UNUSED,
                      GtkSwitch *toggle)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (uint32_t i = 0; targets[i]; i++) {
        const bool is_default = g_str_equal(targets[i]->name, project_targets(self->project)[0]);
        if (gtk_switch_get_active(self->target_switches->pdata[i]))
            g_ptr_array_insert(names, is_default ? 0 : -1, (char *)targets[i]->name);
    }
    if (names->len == 0) {
        gtk_switch_set_active(toggle, true);
        adw_preferences_window_add_toast(ADW_PREFERENCES_WINDOW(self),
                                         adw_toast_new(_("A project needs at least one console")));
        return;
    }
    g_autofree char *list = g_strjoinv(";", (char **)names->pdata);
    store(self, "project", "targets", list);
}

static void on_board(CwProjectSettings *self, GParamSpec *property G_GNUC_UNUSED, AdwComboRow *row)
{
    const Target *target = g_object_get_data(G_OBJECT(row), "about");
    const guint index = adw_combo_row_get_selected(row);
    store(self, target->name, "mapper", index > 0 ? target->boards[index - 1].name : NULL);
}

static void on_option(CwProjectSettings *self, GParamSpec *property G_GNUC_UNUSED, AdwComboRow *row)
{
    const TargetOption *option = g_object_get_data(G_OBJECT(row), "about");
    store(self, option->target, option->key, option->words[adw_combo_row_get_selected(row)]);
}

static void on_capacity(CwProjectSettings *self, GtkSpinButton *spin)
{
    const Capacity *capacity = g_object_get_data(G_OBJECT(spin), "about");
    const int value = gtk_spin_button_get_value_as_int(spin);
    g_autofree char *text = value == capacity->usual ? NULL : g_strdup_printf("%d", value);
    store(self, "settings", capacity->name, text);
}

/* ---- Rows ---- */

static AdwPreferencesGroup *add_group(AdwPreferencesPage *page, const char *title)
{
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    adw_preferences_page_add(page, group);
    if (gtk_widget_get_prev_sibling(GTK_WIDGET(group)))
        deferral_hide(GTK_WIDGET(group));
    return group;
}

static void add_row(AdwPreferencesGroup *group, const char *title, const char *subtitle,
                    GtkWidget *control)
{
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                     "activatable-widget", control, NULL);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    adw_action_row_add_suffix(row, control);
    adw_preferences_group_add(group, GTK_WIDGET(row));
}

static void add_text(CwProjectSettings *self, AdwPreferencesGroup *group, const char *title,
                     const char *key, const char *text)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ENTRY_ROW, "title", title, "text", text, NULL);
    g_object_set_data(G_OBJECT(row), "key", (char *)key);
    signals_connect(row, "changed", on_text, self);
    adw_preferences_group_add(group, row);
}

/* It takes `choices`, and can be used while `enabler` is on. */
static GtkWidget *add_choice(AdwPreferencesGroup *group, const char *title, GtkStringList *choices,
                             guint chosen, const void *about, GtkWidget *enabler)
{
    GtkWidget *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "model", choices, NULL);
    g_object_unref(choices);
    adw_combo_row_set_selected(ADW_COMBO_ROW(row), chosen);
    g_object_set_data(G_OBJECT(row), "about", (void *)about);
    g_object_bind_property(enabler, "active", row, "sensitive", G_BINDING_SYNC_CREATE);
    adw_preferences_group_add(group, row);
    return row;
}

static void add_boards(CwProjectSettings *self, AdwPreferencesGroup *group, const Target *target,
                       GtkWidget *enabler)
{
    GtkStringList *titles = gtk_string_list_new((const char *[]){_("Smallest that fits"), NULL});
    guint chosen = 0;
    for (guint i = 0; target->boards[i].name; i++) {
        gtk_string_list_append(titles, _(target->boards[i].title));
        if (g_strcmp0(target->boards[i].name, project_mapper(self->project, target->name)) == 0)
            chosen = i + 1;
    }
    signals_connect(add_choice(group, _("Mapper"), titles, chosen, target, enabler),
                    "notify::selected", on_board, self);
}

static void add_target(CwProjectSettings *self, AdwPreferencesGroup *group, const Target *target)
{
    GtkWidget *toggle =
        g_object_new(GTK_TYPE_SWITCH, "active",
                     g_strv_contains(project_targets(self->project), target->name), NULL);
    g_ptr_array_add(self->target_switches, toggle);
    signals_connect(toggle, "notify::active", on_target, self);
    add_row(group, _("Build for This Console"), "", toggle);
    add_boards(self, group, target, toggle);
    for (const TargetOption *option = target_options; option->key; option++) {
        if (!g_str_equal(option->target, target->name))
            continue;
        GtkStringList *titles = gtk_string_list_new(NULL);
        for (const char *const *title = option->titles; *title; title++)
            gtk_string_list_append(titles, _(*title));
        signals_connect(add_choice(group, _(option->title), titles, option->chosen(self->project),
                                   option, toggle),
                        "notify::selected", on_option, self);
    }
}

static void add_capacity(CwProjectSettings *self, AdwPreferencesGroup *group, Capacity *capacity)
{
    const int64_t value = capacity_in(capacity, self->project);
    GtkWidget *spin = gtk_spin_button_new_with_range((double)MIN(capacity->least, value),
                                                     (double)MAX(capacity->most, value), 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), (double)value);
    g_object_set_data(G_OBJECT(spin), "about", capacity);
    signals_connect(spin, "value-changed", on_capacity, self);
    g_autofree char *range = g_strdup_printf(_("%d to %d; the default is %d"), (int)capacity->least,
                                             (int)capacity->most, (int)capacity->usual);
    add_row(group, capacity->name, range, spin);
}

/* ---- The dialog ---- */

static AdwPreferencesPage *add_page(CwProjectSettings *self, const char *title, const char *icon)
{
    AdwPreferencesPage *page =
        g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", title, "icon-name", icon, NULL);
    adw_preferences_window_add(ADW_PREFERENCES_WINDOW(self), page);
    return page;
}

static void fill(CwProjectSettings *self)
{
    AdwPreferencesPage *page = add_page(self, _("Cartridge"), APP_ID "-symbolic");
    AdwPreferencesGroup *group = add_group(page, "");
    add_text(self, group, _("Name"), "name", project_name(self->project));
    add_text(self, group, _("Description"), "description", project_description(self->project));
    GtkWidget *battery =
        g_object_new(GTK_TYPE_SWITCH, "active", project_battery(self->project), NULL);
    signals_connect(battery, "notify::active", on_battery, self);
    add_row(group, _("Battery"), _("A game that uses the save calls gets one anyway"), battery);
    for (const Target *const *target = targets; *target; target++)
        add_target(self, add_group(page, _((*target)->title)), *target);

    group = add_group(add_page(self, _("Capacities"), "view-grid-symbolic"), "");
    deferral_hide(GTK_WIDGET(group));
    adw_preferences_group_set_description(
        group, _("The library is compiled with these numbers. Larger tables take more RAM."));
    for (uint32_t i = 0; i < self->capacities->len; i++)
        add_capacity(self, group, self->capacities->pdata[i]);
}

/* Dropping the focus takes in a number that is still being typed. */
static gboolean on_close_request(GtkWindow *window)
{
    gtk_window_set_focus(window, NULL);
    if (CW_PROJECT_SETTINGS(window)->changed)
        gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(window)), "win.run",
                                   NULL);
    return GDK_EVENT_PROPAGATE;
}

void project_settings_show(GtkWidget *parent, const char *folder)
{
    g_autoptr(GError) error = NULL;
    Project *project = project_open(folder, &error);
    if (!project) {
        dialogs_error(parent, _("Could Not Read the Project File"), error->message);
        return;
    }
    CwProjectSettings *self =
        g_object_new(cw_project_settings_get_type(), "title", _("Project Settings"),
                     "transient-for", gtk_widget_get_root(parent), "destroy-with-parent", true,
                     "search-enabled", false, "default-height", 680, NULL);
    self->project = project;
    fill(self);
    dialogs_name_controls(self);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
    gtk_window_present(GTK_WINDOW(self));
}

static void cw_project_settings_finalize(GObject *object)
{
    CwProjectSettings *self = CW_PROJECT_SETTINGS(object);
    project_unref(self->project);
    g_ptr_array_unref(self->capacities);
    g_ptr_array_unref(self->target_switches);
    G_OBJECT_CLASS(cw_project_settings_parent_class)->finalize(object);
}

static void cw_project_settings_class_init(CwProjectSettingsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_project_settings_finalize;
}

static void cw_project_settings_init(CwProjectSettings *self)
{
    self->capacities = capacities_list();
    self->target_switches = g_ptr_array_new();
}
