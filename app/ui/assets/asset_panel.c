#include "app/ui/assets/asset_panel.h"

#include <glib/gi18n.h>

#include "app/ui/actions.h"
#include "app/ui/assets/asset_dialog.h"
#include "app/ui/assets/asset_row.h"
#include "app/ui/assets/bank_bar.h"
#include "app/ui/assets/toolbar.h"
#include "app/ui/deferral.h"
#include "app/ui/dialogs.h"
#include "app/ui/documents/kinds.h"
#include "app/ui/documents/text_document.h"
#include "app/ui/form.h"
#include "app/ui/signals.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/widget.h"

enum {
    MOST_BANKS_HEIGHT = 120,
    LAYOUT_MILLISECONDS = 50,
};

struct _CwAssetPanel {
    PanelWidget parent_instance;
    CwCatalogue *catalogue;
    GActionMap *actions;
    GtkListBox *list;
    GtkWidget *banks;
    GtkMenuButton *menu;
};

G_DEFINE_FINAL_TYPE(CwAssetPanel, cw_asset_panel, PANEL_TYPE_WIDGET)

static const struct {
    const char *title, *name, *keys;
} asset_commands[] = {
    {N_("Open"), "open", NULL},
    {N_("Rename and Settings…"), "settings", "<Control>i"},
    {N_("Duplicate"), "duplicate", "<Control>d"},
    {N_("Move Up"), "up", "<Alt>Up"},
    {N_("Move Down"), "down", "<Alt>Down"},
    {N_("Move to the Previous Bank"), "previous-bank", "<Control>Left"},
    {N_("Move to the Next Bank"), "next-bank", "<Control>Right"},
    {N_("Remove from the Table"), "delete", "Delete"},
};

/* NULL if there is none. */
static const Asset *asset_at(CwAssetPanel *self, int id)
{
    const GPtrArray *table = cw_catalogue_table(self->catalogue);
    return id >= 0 && id < (int)table->len ? table->pdata[id] : NULL;
}

static const Asset *selected_asset(CwAssetPanel *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    return row ? asset_at(self, gtk_list_box_row_get_index(row)) : NULL;
}

/* ---- Showing. Rows and bars are kept, so that neither the focus nor a drag is disturbed. ---- */

/* There is always one empty bank to move to, on a console that has banks. */
static void show_banks(CwAssetPanel *self)
{
    const int count = MIN((int)cw_catalogue_banks(self->catalogue)->bank_count + 1, PLAN_BANKS);
    const Target *target = cw_catalogue_target(self->catalogue);
    gtk_widget_set_visible(self->banks, !target || !target->has_long_pointers);
    GtkWidget *bar = gtk_widget_get_first_child(self->banks);
    for (int bank = ASSET_BANK_AUTOMATIC; bank < count || bar; bank++) {
        if (!bar)
            gtk_box_append(GTK_BOX(self->banks), bar = GTK_WIDGET(cw_bank_bar_new(bank)));
        cw_bank_bar_show(CW_BANK_BAR(bar), self->catalogue, selected_asset(self));
        gtk_widget_set_visible(bar, bank < count);
        bar = gtk_widget_get_next_sibling(bar);
    }
}

static void on_selected(CwAssetPanel *self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(asset_commands); i++)
        actions_enable(self->actions, asset_commands[i].name, selected_asset(self));
    show_banks(self);
}

static void fill_row(void *panel, GtkListBoxRow *row)
{
    CwAssetPanel *self = panel;
    cw_asset_row_fill(CW_ASSET_ROW(row));
    cw_asset_row_show(CW_ASSET_ROW(row), self->catalogue,
                      asset_at(self, gtk_list_box_row_get_index(row)));
}

static void show(CwAssetPanel *self)
{
    const int count = (int)cw_catalogue_table(self->catalogue)->len;
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, count));)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    for (int id = 0; id < count; id++) {
        if (!gtk_list_box_get_row_at_index(self->list, id))
            deferral_append_row(self->list, g_object_new(CW_TYPE_ASSET_ROW, NULL));
        cw_asset_row_show(CW_ASSET_ROW(gtk_list_box_get_row_at_index(self->list, id)),
                          self->catalogue, asset_at(self, id));
    }
    on_selected(self);
}

/* A new row has no place until the list has been laid out. */
static gboolean reveal_selected(void *panel)
{
    GtkListBox *list = CW_ASSET_PANEL(panel)->list;
    GtkListBoxRow *row = list ? gtk_list_box_get_selected_row(list) : NULL;
    graphene_rect_t place;
    if (row && gtk_list_box_get_adjustment(list) &&
        gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(list), &place))
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(list), place.origin.y,
                                  place.origin.y + place.size.height);
    return G_SOURCE_REMOVE;
}

static void select_row(CwAssetPanel *self, int id)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, id);
    gtk_list_box_select_row(self->list, row);
    if (row)
        gtk_widget_grab_focus(GTK_WIDGET(row));
    g_timeout_add_full(G_PRIORITY_LOW, LAYOUT_MILLISECONDS, reveal_selected, g_object_ref(self),
                       g_object_unref);
}

static bool select_name(CwAssetPanel *self, const char *name)
{
    const Asset *asset = asset_table_find(cw_catalogue_table(self->catalogue), name);
    if (asset)
        select_row(self, (int)asset->id);
    return asset;
}

void cw_asset_panel_follow(CwAssetPanel *self, const char *path)
{
    const Asset *asset = path ? cw_catalogue_asset_of_file(self->catalogue, path) : NULL;
    const Asset *selected = selected_asset(self);
    if (asset && (!selected || g_strcmp0(selected->path, path) != 0))
        gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, asset->id));
}

/* ---- Opening ---- */

static void open_settings(CwAssetPanel *self);

/* What has no file to edit has its settings instead. */
static void open_selected(CwAssetPanel *self)
{
    const Asset *asset = selected_asset(self);
    g_autofree char *path = asset_path_for(asset, cw_catalogue_target(self->catalogue));
    if (asset->problem || !g_file_test(path, G_FILE_TEST_EXISTS) ||
        (!asset->kind->create && kinds_for_path(path) == CW_TYPE_TEXT_DOCUMENT))
        open_settings(self);
    else
        g_signal_emit_by_name(self, "chosen", path);
}

void cw_asset_panel_open(CwAssetPanel *self, const char *macro)
{
    for (int id = 0; asset_at(self, id); id++) {
        if (!g_str_equal(asset_at(self, id)->macro, macro))
            continue;
        select_row(self, id);
        open_selected(self);
        return;
    }
}

/* ---- Edits ---- */

/* A sample is offered as a copy instead. */
static bool may_edit(CwAssetPanel *self)
{
    if (!project_is_read_only(cw_catalogue_project(self->catalogue)))
        return true;
    gtk_widget_activate_action(GTK_WIDGET(self), "win.save-copy", NULL);
    return false;
}

static void on_refused(CwAssetPanel *self, const char *cause)
{
    dialogs_error(self, _("Could Not Change the Assets"), cause);
}

static void open_settings(CwAssetPanel *self)
{
    if (may_edit(self))
        asset_dialog_show(GTK_WIDGET(self), self->catalogue, selected_asset(self));
}

void cw_asset_panel_import(CwAssetPanel *self, const GSList *files)
{
    if (!may_edit(self))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = NULL;
    Project *project = cw_catalogue_begin(self->catalogue, &error);
    for (; files && !error; files = files->next) {
        g_autofree char *address = g_file_get_uri(files->data);
        const char *path = g_file_peek_path(files->data);
        g_free(name);
        name = asset_table_add(project, path ? path : address, NULL, &error);
    }
    if (cw_catalogue_finish(self->catalogue, error) && name)
        select_name(self, name);
}

static void on_files_chosen(void *self, const char *path G_GNUC_UNUSED, GtkFileChooser *chooser)
{
    g_autoptr(GListModel) chosen = gtk_file_chooser_get_files(chooser);
    g_autoslist(GFile) files = NULL;
    for (guint i = g_list_model_get_n_items(chosen); i-- > 0;)
        files = g_slist_prepend(files, g_list_model_get_item(chosen, i));
    cw_asset_panel_import(self, files);
}

static void ask_for_files(CwAssetPanel *self)
{
    if (!may_edit(self))
        return;
    GtkFileChooser *chooser =
        dialogs_new_chooser(self, GTK_FILE_CHOOSER_ACTION_OPEN, _("Import Assets"), _("_Import"));
    gtk_file_chooser_set_select_multiple(chooser, true);
    dialogs_choose(chooser, project_folder(cw_catalogue_project(self->catalogue)), on_files_chosen,
                   self);
}

static void on_named(CwAssetPanel *self, const char *response G_GNUC_UNUSED, GObject *dialog)
{
    g_autofree char *name =
        g_strstrip(g_strdup(gtk_editable_get_text(g_object_get_data(dialog, "entry"))));
    g_autoptr(GError) error = NULL;
    Project *project = cw_catalogue_begin(self->catalogue, &error);
    if (project)
        asset_table_create(project, name, g_object_get_data(dialog, "kind"), &error);
    if (cw_catalogue_finish(self->catalogue, error) && select_name(self, name))
        open_selected(self);
}

static void ask_for_name(CwAssetPanel *self, GVariant *type)
{
    if (!may_edit(self))
        return;
    const AssetKind *kind = asset_kind_find(g_variant_get_string(type, NULL));
    g_autofree char *heading = g_strdup_printf(_("New %s"), _(kind->title));
    GtkWidget *form = form_begin();
    GtkWidget *entry = form_add_row(form, _("Name"), gtk_entry_new());
    form_set_text(entry, kind->name);
    AdwMessageDialog *dialog = form_ask(self, heading, NULL, form, _("C_reate"));
    g_object_set_data(G_OBJECT(dialog), "entry", entry);
    g_object_set_data(G_OBJECT(dialog), "kind", (void *)kind);
    signals_connect(dialog, "response::accept", on_named, self);
}

typedef enum Change {
    DUPLICATE,
    DELETE,
    MOVE, /* to an id */
    PIN,  /* to a bank */
} Change;

static void change(CwAssetPanel *self, const Asset *asset, Change what, int place)
{
    if (!asset || !may_edit(self))
        return;
    const int id = what == MOVE ? place : (int)asset->id + (what == DUPLICATE);
    g_autofree char *bank = place == ASSET_BANK_AUTOMATIC ? NULL : g_strdup_printf("%d", place);
    g_autoptr(GError) error = NULL;
    Project *project = cw_catalogue_begin(self->catalogue, &error);
    if (project && what == DUPLICATE)
        g_free(asset_table_duplicate(project, asset->name, &error));
    else if (project && what == DELETE)
        asset_table_delete(project, asset->name, &error);
    else if (project && what == MOVE)
        asset_table_move(project, asset->name, place, &error);
    else if (project)
        asset_table_set(project, asset->name, "bank", bank, &error);
    if (cw_catalogue_finish(self->catalogue, error))
        select_row(self, MIN(id, (int)cw_catalogue_table(self->catalogue)->len - 1));
}

static void on_dropped(CwAssetPanel *self, GVariant *target, GAction *action)
{
    int id = 0, place = 0;
    g_variant_get(target, "(ii)", &id, &place);
    change(self, asset_at(self, id), g_str_equal(g_action_get_name(action), "pin") ? PIN : MOVE,
           place);
}

static void duplicate(CwAssetPanel *self)
{
    change(self, selected_asset(self), DUPLICATE, 0);
}

static void remove_selected(CwAssetPanel *self)
{
    change(self, selected_asset(self), DELETE, 0);
}

static void move_up(CwAssetPanel *self)
{
    change(self, selected_asset(self), MOVE, MAX((int)selected_asset(self)->id - 1, 0));
}

static void move_down(CwAssetPanel *self)
{
    change(self, selected_asset(self), MOVE, (int)selected_asset(self)->id + 1);
}

static void to_previous_bank(CwAssetPanel *self)
{
    change(self, selected_asset(self), PIN,
           MAX(selected_asset(self)->bank - 1, ASSET_BANK_AUTOMATIC));
}

static void to_next_bank(CwAssetPanel *self)
{
    change(self, selected_asset(self), PIN, MIN(selected_asset(self)->bank + 1, PLAN_BANKS - 1));
}

/* ---- The widget ---- */

/* Rows do not take the focus themselves, or a double click would take it back from the editor. */
static void on_pressed(GtkWidget *list, int presses, double x, double y, GtkGestureSingle *gesture)
{
    CwAssetPanel *self = CW_ASSET_PANEL(gtk_widget_get_ancestor(list, CW_TYPE_ASSET_PANEL));
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
    if (!row || presses > 1)
        return;
    select_row(self, gtk_list_box_row_get_index(row));
    if (gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_SECONDARY)
        return;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_translate_coordinates(list, GTK_WIDGET(self->menu), x, y, &x, &y);
    gtk_popover_set_pointing_to(gtk_menu_button_get_popover(self->menu),
                                &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_menu_button_popup(self->menu);
}

static void on_menu_closed(GtkPopover *popover)
{
    gtk_popover_set_pointing_to(popover, NULL);
}

static GtkWidget *new_toolbar(CwAssetPanel *self)
{
    GtkWidget *view = GTK_WIDGET(self);
    g_autoptr(GMenu) adding = g_menu_new();
    toolbar_menu_item(view, adding, _("Import Files…"), "assets.import", NULL);
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++) {
        g_autofree char *title = g_strdup_printf(_("New %s…"), _((*kind)->title));
        g_autofree char *action = g_strconcat("assets.new::", (*kind)->name, NULL);
        if ((*kind)->create)
            toolbar_menu_item(view, adding, title, action, NULL);
    }
    g_autoptr(GMenu) changing = g_menu_new();
    for (size_t i = 0; i < G_N_ELEMENTS(asset_commands); i++) {
        g_autofree char *action = g_strconcat("assets.", asset_commands[i].name, NULL);
        toolbar_menu_item(view, changing, _(asset_commands[i].title), action,
                          asset_commands[i].keys);
    }
    GtkWidget *bar = controls_bar();
    toolbar_add(bar, toolbar_menu("list-add-symbolic", _("Add an Asset"), adding));
    gtk_widget_set_hexpand(
        toolbar_add(bar, toolbar_undo_buttons(view, cw_catalogue_undo(self->catalogue))), true);
    self->menu =
        toolbar_add(bar, toolbar_menu("view-more-symbolic", _("The Selected Asset"), changing));
    g_signal_connect(gtk_menu_button_get_popover(self->menu), "closed", G_CALLBACK(on_menu_closed),
                     NULL);
    return bar;
}

static GtkWidget *new_list(CwAssetPanel *self)
{
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "activate-on-single-click", false, NULL);
    g_object_add_weak_pointer(G_OBJECT(self->list), (void **)&self->list);
    widget_name(self->list, _("Assets"));
    gtk_list_box_set_placeholder(
        self->list, form_hint(_("No assets yet. Drop pictures, maps or sounds here, or press + to "
                                "import or make one.")));
    signals_connect(self->list, "row-selected", on_selected, self);
    signals_connect(self->list, "row-activated", open_selected, self);
    widget_on_event(GTK_WIDGET(self->list),
                    g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase",
                                 GTK_PHASE_CAPTURE, NULL),
                    "pressed", G_CALLBACK(on_pressed));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand",
                                       true, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    deferral_watch_rows(self->list, GTK_SCROLLED_WINDOW(scroller), fill_row, self);
    return scroller;
}

CwAssetPanel *cw_asset_panel_new(CwCatalogue *catalogue)
{
    CwAssetPanel *self = g_object_new(CW_TYPE_ASSET_PANEL, "title", _("Assets"), NULL);
    panel_widget_set_id(PANEL_WIDGET(self), "assets");
    self->catalogue = g_object_ref(catalogue);
    self->banks = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *banks = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", self->banks, "hscrollbar-policy", GTK_POLICY_NEVER,
        "propagate-natural-height", true, "max-content-height", MOST_BANKS_HEIGHT, NULL);
    gtk_widget_add_css_class(banks, "banks");
    GtkWidget *column = controls_column(new_toolbar(self), new_list(self), banks, NULL);
    gtk_widget_add_css_class(column, "live-panel");
    gtk_widget_add_css_class(column, "assets");
    panel_widget_set_child(PANEL_WIDGET(self), column);
    signals_connect(catalogue, "changed", show, self);
    signals_connect(catalogue, "refused", on_refused, self);
    show(self);
    return self;
}

CwCatalogue *cw_asset_panel_catalogue(CwAssetPanel *self)
{
    return self->catalogue;
}

static gboolean cw_asset_panel_grab_focus(GtkWidget *widget)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(CW_ASSET_PANEL(widget)->list);
    return row ? gtk_widget_grab_focus(GTK_WIDGET(row))
               : gtk_widget_child_focus(panel_widget_get_child(PANEL_WIDGET(widget)),
                                        GTK_DIR_TAB_FORWARD);
}

static void cw_asset_panel_finalize(GObject *object)
{
    g_object_unref(CW_ASSET_PANEL(object)->catalogue);
    g_object_unref(CW_ASSET_PANEL(object)->actions);
    G_OBJECT_CLASS(cw_asset_panel_parent_class)->finalize(object);
}

static void cw_asset_panel_class_init(CwAssetPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_asset_panel_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = cw_asset_panel_grab_focus;
    signals_add(class, "chosen", G_TYPE_STRING);
    style_install();
}

static void cw_asset_panel_init(CwAssetPanel *self)
{
    static const Action entries[] = {
        {.name = "import", G_CALLBACK(ask_for_files)},
        {.name = "new", G_CALLBACK(ask_for_name), .parameter_type = "s"},
        {.name = "open", G_CALLBACK(open_selected)},
        {.name = "settings", G_CALLBACK(open_settings)},
        {.name = "duplicate", G_CALLBACK(duplicate)},
        {.name = "delete", G_CALLBACK(remove_selected)},
        {.name = "up", G_CALLBACK(move_up)},
        {.name = "down", G_CALLBACK(move_down)},
        {.name = "previous-bank", G_CALLBACK(to_previous_bank)},
        {.name = "next-bank", G_CALLBACK(to_next_bank)},
        {.name = "move", G_CALLBACK(on_dropped), .parameter_type = "(ii)"},
        {.name = "pin", G_CALLBACK(on_dropped), .parameter_type = "(ii)"},
        {0},
    };
    self->actions = G_ACTION_MAP(g_simple_action_group_new());
    actions_add(self->actions, entries, self);
    widget_add_actions(GTK_WIDGET(self), "assets", G_ACTION_GROUP(self->actions));
}
