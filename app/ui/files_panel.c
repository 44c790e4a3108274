#include "app/ui/files_panel.h"

#include "app/ui/commands.h"
#include "app/ui/editing/file_commands.h"
#include "app/ui/folder_list.h"
#include "app/ui/signals.h"
#include "panels/widgets/widget.h"

struct _CwFilesPanel {
    PanelWidget parent_instance;
    GtkListView *list;
    GtkWidget *menu;

    CwFileCommands *commands;
    GtkSingleSelection *rows;
    GFile *folder;
    char *selected;
};

G_DEFINE_FINAL_TYPE(CwFilesPanel, cw_files_panel, PANEL_TYPE_WIDGET)

/* ---- The tree ---- */

static GFile *file_of(GFileInfo *info)
{
    return G_FILE(g_file_info_get_attribute_object(info, "standard::file"));
}

static bool is_folder(GFileInfo *info)
{
    return g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY;
}

static gboolean is_listed(void *info, void *data)
{
    const CwFilesPanel *self = data;
    const bool products = g_str_equal(g_file_info_get_name(info), "build") && self->folder &&
                          g_file_has_parent(file_of(info), self->folder);
    return !products && !g_file_info_get_is_hidden(info) && !g_file_info_get_is_backup(info);
}

/* The code comes before the assets, which can be many and have a panel of their own. */
static int rank(GFileInfo *info)
{
    if (!is_folder(info))
        return 2;
    return g_str_equal(g_file_info_get_name(info), "src") ? 0 : 1;
}

static int compare_files(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    GFileInfo *a = (GFileInfo *)first, *b = (GFileInfo *)second;
    if (rank(a) != rank(b))
        return gtk_ordering_from_cmpfunc(rank(a) - rank(b));
    return gtk_ordering_from_cmpfunc(
        g_utf8_collate(g_file_info_get_display_name(a), g_file_info_get_display_name(b)));
}

static GListModel *list_folder(CwFilesPanel *self, GFile *folder)
{
    GtkFilterListModel *listed = gtk_filter_list_model_new(
        folder_list_new(folder), GTK_FILTER(gtk_custom_filter_new(is_listed, self, NULL)));
    return G_LIST_MODEL(gtk_sort_list_model_new(
        G_LIST_MODEL(listed), GTK_SORTER(gtk_custom_sorter_new(compare_files, NULL, NULL))));
}

/* Every folder starts open, so links are not followed: they could go round for ever. */
static GListModel *list_children(void *info, void *self)
{
    const bool opens = is_folder(info) && !g_file_info_get_is_symlink(info);
    return opens ? list_folder(self, file_of(info)) : NULL;
}

static GFileInfo *info_at(CwFilesPanel *self, guint position)
{
    g_autoptr(GtkTreeListRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
    return row ? gtk_tree_list_row_get_item(row) : NULL;
}

static void highlight(CwFilesPanel *self)
{
    guint found = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->rows)); i++) {
        g_autoptr(GFileInfo) info = info_at(self, i);
        if (info && g_strcmp0(g_file_peek_path(file_of(info)), self->selected) == 0)
            found = i;
    }
    gtk_single_selection_set_selected(self->rows, found);
}

void cw_files_panel_select(CwFilesPanel *self, const char *path)
{
    g_free(self->selected);
    self->selected = g_strdup(path);
    highlight(self);
}

void cw_files_panel_set_project(CwFilesPanel *self, const Project *project)
{
    gtk_single_selection_set_model(self->rows, NULL);
    g_clear_object(&self->folder);
    cw_file_commands_set_project(self->commands, project);
    if (!project || project_is_loose(project))
        return;
    self->folder = g_file_new_for_path(project_folder(project));
    g_autoptr(GtkTreeListModel) tree = gtk_tree_list_model_new(
        list_folder(self, self->folder), false, true, list_children, self, NULL);
    gtk_single_selection_set_model(self->rows, G_LIST_MODEL(tree));
}

/* ---- Rows ---- */

static void on_activate(CwFilesPanel *self, guint position)
{
    g_autoptr(GtkTreeListRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
    g_autoptr(GFileInfo) info = gtk_tree_list_row_get_item(row);
    if (is_folder(info))
        gtk_tree_list_row_set_expanded(row, !gtk_tree_list_row_get_expanded(row));
    else
        g_signal_emit_by_name(self, "chosen", g_file_peek_path(file_of(info)));
}

static GtkWidget *new_icon_and_name(void)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box), gtk_image_new());
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
    return box;
}

/* GTK keeps 200 rows, but maps only those in view. The others stay empty, which is far quicker. */
static void show_row(GtkListItem *item)
{
    GtkTreeExpander *expander = GTK_TREE_EXPANDER(gtk_list_item_get_child(item));
    if (!gtk_widget_get_mapped(GTK_WIDGET(expander)) || !gtk_list_item_get_item(item))
        return;
    if (!gtk_tree_expander_get_child(expander))
        gtk_tree_expander_set_child(expander, new_icon_and_name());
    gtk_tree_expander_set_list_row(expander, gtk_list_item_get_item(item));
    g_autoptr(GFileInfo) info = gtk_tree_expander_get_item(expander);
    GtkWidget *box = gtk_tree_expander_get_child(expander);
    gtk_image_set_from_gicon(GTK_IMAGE(gtk_widget_get_first_child(box)),
                             g_file_info_get_symbolic_icon(info));
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)),
                       g_file_info_get_display_name(info));
}

static void set_up_row(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    GtkWidget *expander = gtk_tree_expander_new();
    gtk_list_item_set_child(item, expander);
    gtk_list_item_set_selectable(item, false);
    signals_connect(expander, "map", show_row, item);
}

static void bind_row(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    show_row(item);
}

/* ---- The menu ---- */

static GFileInfo *info_of_row(GtkWidget *widget)
{
    GtkWidget *expander = widget ? gtk_widget_get_ancestor(widget, GTK_TYPE_TREE_EXPANDER) : NULL;
    if (widget && !expander)
        expander = gtk_widget_get_first_child(widget);
    return GTK_IS_TREE_EXPANDER(expander) ? gtk_tree_expander_get_item(GTK_TREE_EXPANDER(expander))
                                          : NULL;
}

static void pop_up_menu(CwFilesPanel *self, GtkWidget *row, double x, double y)
{
    g_autoptr(GFileInfo) info = info_of_row(row);
    cw_file_commands_choose(self->commands, info ? file_of(info) : NULL);
    gtk_widget_translate_coordinates(GTK_WIDGET(self->list), gtk_widget_get_parent(self->menu), x,
                                     y, &x, &y);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_right_click(CwFilesPanel *self, int count G_GNUC_UNUSED, double x, double y)
{
    pop_up_menu(self, gtk_widget_pick(GTK_WIDGET(self->list), x, y, GTK_PICK_DEFAULT), x, y);
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED,
                            void *data G_GNUC_UNUSED)
{
    CwFilesPanel *self = CW_FILES_PANEL(widget);
    GtkWidget *row = gtk_widget_get_focus_child(GTK_WIDGET(self->list));
    graphene_rect_t area;
    if (!row || !gtk_widget_compute_bounds(row, GTK_WIDGET(self->list), &area))
        return false;
    pop_up_menu(self, row, area.size.width / 2, area.origin.y + area.size.height);
    return true;
}

/* The button's menu is about the file that is open. */
static void on_menu_button(CwFilesPanel *self)
{
    g_autoptr(GFile) file = self->selected ? g_file_new_for_path(self->selected) : NULL;
    cw_file_commands_choose(self->commands, file);
}

CwFilesPanel *cw_files_panel_new(CwDocuments *documents)
{
    CwFilesPanel *self = g_object_new(CW_TYPE_FILES_PANEL, NULL);
    self->commands = cw_file_commands_new(documents);
    widget_add_actions(GTK_WIDGET(self), "files", G_ACTION_GROUP(self->commands));
    return self;
}

void cw_files_panel_ask_for_new_file(CwFilesPanel *self)
{
    cw_file_commands_choose(self->commands, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(self->commands), "new-file", NULL);
}

/* ---- The widget ---- */

static void cw_files_panel_finalize(GObject *object)
{
    CwFilesPanel *self = CW_FILES_PANEL(object);
    g_object_unref(self->rows);
    g_object_unref(self->commands);
    g_clear_object(&self->folder);
    g_free(self->selected);
    G_OBJECT_CLASS(cw_files_panel_parent_class)->finalize(object);
}

static void cw_files_panel_class_init(CwFilesPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = cw_files_panel_finalize;
    signals_add(class, "chosen", G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/files_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, CwFilesPanel, list);
    gtk_widget_class_bind_template_child(widget_class, CwFilesPanel, menu);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Menu, 0, on_menu_key, NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu_key, NULL);
    gtk_widget_class_bind_template_callback(widget_class, on_right_click);
    gtk_widget_class_bind_template_callback(widget_class, on_menu_button);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
}

static void cw_files_panel_init(CwFilesPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    commands_describe_buttons(GTK_WIDGET(self));
    panel_widget_set_id(PANEL_WIDGET(self), "files");
    self->rows =
        g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", false, "can-unselect", true, NULL);
    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(self->rows));
    signals_connect(self->rows, "items-changed", highlight, self);
}
