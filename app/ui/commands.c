#include "app/ui/commands.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/ui/deferral.h"

static const Command general[] = {
    {N_("New Project"), "win.new-project", "<Control>n"},
    {N_("Open a Project, C File or ROM"), "win.open", "<Control>o"},
    {N_("Open a Project Folder"), "win.open-folder", "<Control><Shift>o"},
    {N_("Back to the Welcome Page"), "win.close-project", "<Control><Shift>w"},
    {N_("New Window"), "app.new-window", "<Control><Alt>n"},
    {N_("Preferences"), "app.preferences", "<Control>comma"},
    {N_("Keyboard Shortcuts"), "win.shortcuts", "<Control>question"},
    {N_("Quit"), "app.quit", "<Control>q"},
    {0},
};

static const Command building[] = {
    {N_("Build and Run"), "win.run", "F5"},
    {N_("Build and Restart"), "win.restart", "<Control>F5"},
    {N_("Build Without Running"), "win.build", "<Control>b"},
    {N_("Cancel the Build"), "win.cancel-build", "<Shift>F5"},
    {N_("Next Build Message"), "win.next-message", "F4"},
    {N_("Project Settings"), "win.project-settings", "<Alt>Return"},
    {N_("Run the Tests"), "win.run-tests", "<Control>t"},
    {N_("Export ROM"), "win.export", "<Control>e"},
    {0},
};

static const Command game[] = {
    {N_("Pause or Resume"), "win.pause", "F6"},
    {N_("Reset"), "win.reset", "<Control>r"},
    {N_("Step One Frame"), "win.step-frame", "F7"},
    {N_("Step One Scanline"), "win.step-scanline", "<Shift>F7"},
    {N_("Step One Instruction"), "win.step-instruction", "<Control>F7"},
    {N_("Fast-Forward"), "win.fast-forward", "F8"},
    {N_("Mute"), "win.mute", "<Control>m"},
    {N_("Take a Screenshot"), "win.screenshot", "F12"},
    {0},
};

static const Command debugger[] = {
    {N_("Set or Remove a Breakpoint"), "win.toggle-breakpoint", "F9"},
    {N_("Step Over"), "win.step-over", "F10"},
    {N_("Step Into"), "win.step-into", "F11"},
    {N_("Step Out"), "win.step-out", "<Shift>F11"},
    {N_("Run to the Cursor"), "win.run-to-cursor", "<Control>F10"},
    {N_("Step Over One Instruction"), "win.step-over-instruction", "<Alt>F10"},
    {0},
};

static const Command time_travel[] = {
    {N_("Back One Frame"), "win.back-frame", "<Shift>F6"},
    {N_("Back One Line"), "win.back-line", "<Control><Shift>F10"},
    {N_("Back One Instruction"), "win.back-instruction", "<Control><Shift>F7"},
    {N_("Run Back to a Breakpoint"), "win.run-back", "<Control><Shift>F6"},
    {N_("Go to the Latest Moment"), "win.go-to-end", "<Shift>F8"},
    {N_("Quick Save"), "win.quick-save", "<Shift>F1"},
    {N_("Quick Load"), "win.quick-load", "<Control>F1"},
    {N_("Save as Test"), "win.save-test", "<Control><Shift>t"},
    {0},
};

static const Command files[] = {
    {N_("New File"), "win.new-file", "<Control><Shift>n"},
    {N_("Save"), "win.save", "<Control>s"},
    {N_("Save All"), "win.save-all", "<Control><Alt>s"},
    {N_("Save a Copy of the Project"), "win.save-copy", "<Control><Shift>s"},
    {N_("Close File"), "win.close-document", "<Control>w"},
    {0},
};

static const Command code[] = {
    {N_("Find"), "win.find", "<Control>f"},
    {N_("Find and Replace"), "win.replace", "<Control>h"},
    {N_("Search the Project"), "win.search", "<Control><Shift>f"},
    {N_("Go to Line"), "win.go-to-line", "<Control>l"},
    {N_("Describe the Name at the Cursor"), "win.describe", "F1"},
    {N_("Go to Definition"), "win.go-to-definition", "F3"},
    {N_("Go Back"), "win.go-back", "<Alt>Left"},
    {0},
};

static const Command view[] = {
    {N_("Switch Between Code and Game"), "win.switch-focus", "F2"},
    {N_("Go to the Files Panel"), "win.go-to-files", "<Control><Shift>e"},
    {N_("Show Only the Game"), "win.game-only", "<Shift>F2"},
    {N_("Go to the Assets"), "win.show-assets", "<Control><Shift>a"},
    {N_("Left Panels"), "win.left-panels", "<Alt>1"},
    {N_("Right Panels"), "win.right-panels", "<Alt>2"},
    {N_("Bottom Panels"), "win.bottom-panels", "<Alt>3"},
    {N_("Code Layout"), "win.preset::code", "<Control>1"},
    {N_("Graphics Layout"), "win.preset::graphics", "<Control>2"},
    {N_("Sound Layout"), "win.preset::sound", "<Control>3"},
    {N_("Performance Layout"), "win.preset::performance", "<Control>4"},
    {N_("Debug Layout"), "win.preset::debug", "<Control>5"},
    {0},
};

const CommandGroup command_groups[] = {
    {N_("General"), general},
    {N_("Building"), building},
    {N_("Game"), game},
    {N_("Debugger"), debugger},
    {N_("Time Travel"), time_travel},
    {N_("Files"), files},
    {N_("Code"), code},
    {N_("View"), view},
    {0},
};

void commands_set_shortcuts(GtkApplication *application)
{
    for (const CommandGroup *group = command_groups; group->title; group++) {
        for (const Command *command = group->commands; command->title; command++)
            gtk_application_set_accels_for_action(application, command->action,
                                                  (const char *[]){command->shortcut, NULL});
    }
}

static const Command *find_command(const char *action)
{
    for (const CommandGroup *group = command_groups; group->title; group++) {
        for (const Command *command = group->commands; command->title; command++) {
            if (g_strcmp0(command->action, action) == 0)
                return command;
        }
    }
    return NULL;
}

static void describe_button(GtkWidget *button)
{
    const Command *command = find_command(gtk_actionable_get_action_name(GTK_ACTIONABLE(button)));
    if (!command)
        return;
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(command->shortcut, &key, &modifiers);
    g_autofree char *keys = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(command->title), keys);
    g_object_set(button, "tooltip-text", tooltip, "focus-on-click", false, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(command->title), -1);
}

/* The part of a menu button that takes the focus is a button inside it. */
static void name_menu_button(GtkWidget *menu)
{
    const char *name = gtk_widget_get_tooltip_text(menu);
    GtkWidget *const parts[] = {menu, gtk_widget_get_first_child(menu)};
    for (size_t i = 0; name && i < G_N_ELEMENTS(parts); i++)
        gtk_accessible_update_property(GTK_ACCESSIBLE(parts[i]), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       name, -1);
}

void commands_describe_buttons(GtkWidget *widget)
{
    if (GTK_IS_MENU_BUTTON(widget))
        name_menu_button(widget);
    if (GTK_IS_BUTTON(widget))
        describe_button(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        commands_describe_buttons(child);
}

static AdwPreferencesGroup *list_group(const CommandGroup *group)
{
    AdwPreferencesGroup *list =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(group->title), NULL);
    for (const Command *command = group->commands; command->title; command++) {
        AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(command->title), NULL);
        adw_action_row_add_suffix(row, g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                    command->shortcut, "valign", GTK_ALIGN_CENTER,
                                                    NULL));
        adw_preferences_group_add(list, GTK_WIDGET(row));
    }
    return list;
}

/* A GtkShortcutsWindow cannot be filled from code, and this one can be searched as well. */
void commands_show_overview(GtkWindow *parent)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    for (const CommandGroup *group = command_groups; group->title; group++) {
        AdwPreferencesGroup *list = list_group(group);
        adw_preferences_page_add(page, list);
        if (group != command_groups)
            deferral_hide(GTK_WIDGET(list));
    }
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "transient-for",
                     parent, "default-height", 660, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(window), "commands");
    adw_preferences_window_add(window, page);
    gtk_window_present(GTK_WINDOW(window));
}
