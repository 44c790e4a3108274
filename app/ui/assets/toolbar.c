#include "app/ui/assets/toolbar.h"

#include <glib/gi18n.h>

#include "panels/widgets/widget.h"

void toolbar_shortcut(GtkWidget *view, const char *keys, const char *action)
{
    GtkEventController *controller = g_object_get_data(G_OBJECT(view), "shortcuts");
    if (!controller) {
        controller = gtk_shortcut_controller_new();
        gtk_widget_add_controller(view, controller);
        g_object_set_data(G_OBJECT(view), "shortcuts", controller);
    }
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(action, &name, &target, NULL);
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
}

static char *describe(const char *title, const char *keys)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (!keys || !gtk_accelerator_parse(keys, &key, &modifiers))
        return g_strdup(title);
    g_autofree char *label = gtk_accelerator_get_label(key, modifiers);
    return g_strdup_printf("%s (%s)", title, label);
}

GtkWidget *toolbar_button(GtkWidget *view, GType type, const char *icon, const char *title,
                          const char *action, const char *keys)
{
    g_autofree char *tooltip = describe(title, keys);
    GtkWidget *button =
        g_object_new(type, icon ? "icon-name" : "label", icon ? icon : title, "tooltip-text",
                     tooltip, "has-frame", false, "focus-on-click", false, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    widget_name(button, title);
    if (keys)
        toolbar_shortcut(view, keys, action);
    return button;
}

GtkWidget *toolbar_undo_buttons(GtkWidget *view, CwUndo *undo)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    widget_add_actions(view, "history", cw_undo_actions(undo));
    gtk_box_append(box, toolbar_button(view, GTK_TYPE_BUTTON, "edit-undo-symbolic", _("Undo"),
                                       "history.undo", "<Control>z"));
    gtk_box_append(box, toolbar_button(view, GTK_TYPE_BUTTON, "edit-redo-symbolic", _("Redo"),
                                       "history.redo", "<Control><Shift>z"));
    toolbar_shortcut(view, "<Control>y", "history.redo");
    return GTK_WIDGET(box);
}

GtkMenuButton *toolbar_popover(const char *icon, const char *title, GtkWidget *content)
{
    GtkMenuButton *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, icon ? "icon-name" : "label", icon ? icon : title,
                     "tooltip-text", icon ? title : NULL, "has-frame", false, "popover",
                     g_object_new(GTK_TYPE_POPOVER, "child", content, NULL), NULL);
    widget_name(button, title);
    return button;
}

void *toolbar_add(void *bar, void *control)
{
    gtk_widget_set_parent(control, bar);
    return control;
}

void toolbar_menu_item(GtkWidget *view, GMenu *menu, const char *title, const char *action,
                       const char *keys)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(title, action);
    if (keys) {
        g_menu_item_set_attribute(item, "accel", "s", keys);
        toolbar_shortcut(view, keys, action);
    }
    g_menu_append_item(menu, item);
}

GtkMenuButton *toolbar_menu(const char *icon, const char *title, GMenu *menu)
{
    GtkMenuButton *button = toolbar_popover(icon, title, NULL);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    return button;
}
