/* Every control in the window has a name for screen readers, and the keyboard can reach it. */
#include "app/project/paths.h"
#include "tests/window/tour.h"

static bool has_text(GtkWidget *widget)
{
    if (*driver_text_of(widget))
        return true;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (has_text(child))
            return true;
    }
    return false;
}

/* These hand the focus to a part of their own. */
static bool is_compound(GtkWidget *widget)
{
    return GTK_IS_EDITABLE(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_MENU_BUTTON(widget) ||
           GTK_IS_COLOR_BUTTON(widget) || ADW_IS_SPLIT_BUTTON(widget);
}

static bool has_name(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    if (gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
        gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY) ||
        gtk_widget_get_tooltip_text(widget))
        return true;
    GtkWidget *parent = gtk_widget_get_parent(widget);
    /* What a list of choices shows is its value, and no name. */
    return parent && is_compound(parent) && !has_text(widget) ? has_name(parent)
           : GTK_IS_DROP_DOWN(parent)                         ? has_name(parent)
                                                              : has_text(widget);
}

static bool is_control(GtkWidget *widget)
{
    return gtk_widget_get_focusable(widget) && !GTK_IS_SCROLLED_WINDOW(widget) &&
           !GTK_IS_PANED(widget) && !GTK_IS_WINDOW(widget);
}

static bool takes_clicks(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_CLICK(controller) || GTK_IS_GESTURE_DRAG(controller))
            return true;
    }
    return false;
}

static bool takes_keys(GtkWidget *widget)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (takes_keys(child))
            return true;
    }
    return gtk_widget_get_focusable(widget);
}

static void complain(GtkWidget *widget, const char *stop, const char *fault)
{
    g_autoptr(GString) path = g_string_new(NULL);
    for (int i = 0; widget && i < 7; i++, widget = gtk_widget_get_parent(widget))
        g_string_append_printf(path, " < %s", G_OBJECT_TYPE_NAME(widget));
    g_test_message("%s: %s:%s", stop, fault, path->str + 2);
    g_test_fail();
}

/* GTK answers for the keys of its own widgets. */
static bool is_ours(GtkWidget *widget)
{
    return g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Cw") || GTK_IS_DRAWING_AREA(widget);
}

static void audit(GtkWidget *widget, const char *stop)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    if (is_control(widget) && !has_name(widget))
        complain(widget, stop, "no name");
    if (is_ours(widget) && takes_clicks(widget) && !takes_keys(widget))
        complain(widget, stop, "only for the mouse");
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        audit(child, stop);
}

static void test_welcome(void)
{
    GtkWindow *window = driver_open(NULL);
    audit(GTK_WIDGET(window), "welcome");
    driver_close(window);
}

static void test_project(void)
{
    g_autofree char *folder = paths_shared("cartwright/samples/games/hazel");
    GtkWindow *window = driver_open(folder);
    driver_await_build(window);
    sandbox_spin(0.5);
    g_action_group_activate_action(G_ACTION_GROUP(window), "pause", NULL);
    tour_panels(window, audit);
    tour_editors(window, folder, audit);
    tour_dialogs(window, audit);
    driver_close(window);
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) home = sandbox_enter(&argc, &argv);
    g_setenv("GTK_A11Y", "test", true);
    driver_start();
    g_test_add_func("/access/welcome", test_welcome);
    g_test_add_func("/access/project", test_project);
    return g_test_run();
}
