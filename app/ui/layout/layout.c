#include "app/ui/layout/private.h"

#include "app/ui/actions.h"
#include "app/ui/deferral.h"
#include "app/ui/signals.h"

enum {
    TITLES_ACROSS = 6,
    TITLES_AT_THE_SIDE = 3,
};

const Edge layout_edges[EDGES] = {
    [PANEL_AREA_START] = {"start", "start-width", GTK_ORIENTATION_VERTICAL},
    [PANEL_AREA_END] = {"end", "end-width", GTK_ORIENTATION_VERTICAL},
    [PANEL_AREA_TOP] = {"top", "top-height", GTK_ORIENTATION_HORIZONTAL},
    [PANEL_AREA_BOTTOM] = {"bottom", "bottom-height", GTK_ORIENTATION_HORIZONTAL},
};

G_DEFINE_FINAL_TYPE(CwLayout, cw_layout, G_TYPE_OBJECT)

/* ---- Frames ---- */

Entry *layout_entry_at(const CwLayout *self, uint32_t index)
{
    return &g_array_index(self->entries, Entry, index);
}

Entry *layout_find_entry(const CwLayout *self, const char *id)
{
    for (uint32_t i = 0; i < self->entries->len; i++) {
        if (g_str_equal(panel_widget_get_id(layout_entry_at(self, i)->panel), id))
            return layout_entry_at(self, i);
    }
    return NULL;
}

PanelFrame *layout_frame_of(const Entry *entry)
{
    return PANEL_FRAME(gtk_widget_get_ancestor(GTK_WIDGET(entry->panel), PANEL_TYPE_FRAME));
}

bool layout_can_dock(const Entry *entry)
{
    return entry && entry->available && !layout_frame_of(entry);
}

bool layout_is_in_scope(const CwLayout *self, const Entry *entry)
{
    return entry->scope == SCOPE_ALL || entry->scope == self->scope;
}

PanelFrame *layout_frame_at(const CwLayout *self, PanelArea edge, uint32_t index)
{
    if (index == panel_paned_get_n_children(self->paneds[edge])) {
        GtkWidget *frame = panel_frame_new();
        if (self->is_arranging)
            panel_frame_set_header(PANEL_FRAME(frame), NULL);
        panel_paned_append(self->paneds[edge], frame);
    }
    return PANEL_FRAME(panel_paned_get_nth_child(self->paneds[edge], index));
}

static bool runs_across(PanelFrame *frame)
{
    GtkWidget *paned = gtk_widget_get_ancestor(GTK_WIDGET(frame), PANEL_TYPE_PANED);
    return gtk_orientable_get_orientation(GTK_ORIENTABLE(paned)) == GTK_ORIENTATION_HORIZONTAL;
}

/* A tab shows its panel's icon or, failing that, its title. Where there is no room for all the
 * titles, only the panel in front has one. */
static void label_tab(const Entry *entry, PanelFrame *frame)
{
    const uint32_t room = runs_across(frame) ? TITLES_ACROSS : TITLES_AT_THE_SIDE;
    const bool titled = panel_frame_get_n_pages(frame) <= room ||
                        panel_frame_get_visible_child(frame) == entry->panel;
    if (titled != !panel_widget_get_icon_name(entry->panel))
        panel_widget_set_icon_name(entry->panel, titled ? NULL : entry->icon);
}

/* Reached through the panels, since libpanel makes frames of its own after a drag. A frame's
 * shortcuts would work throughout the window, and take keys such as Ctrl+End from the editor. */
static void tidy_frames(const CwLayout *self)
{
    for (uint32_t i = 0; i < self->entries->len; i++) {
        const Entry *entry = layout_entry_at(self, i);
        PanelFrame *frame = layout_frame_of(entry);
        if (!frame)
            continue;
        label_tab(entry, frame);
        if (!self->is_arranging)
            gtk_widget_set_halign(GTK_WIDGET(panel_frame_get_header(frame)), GTK_ALIGN_START);
        GtkWidget *tabs = gtk_widget_get_ancestor(GTK_WIDGET(entry->panel), ADW_TYPE_TAB_VIEW);
        adw_tab_view_set_shortcuts(ADW_TAB_VIEW(tabs), ADW_TAB_VIEW_SHORTCUT_NONE);
    }
}

void layout_dock(const Entry *entry, PanelFrame *frame)
{
    panel_frame_add(frame, entry->panel);
    g_simple_action_set_state(entry->toggle, g_variant_new_boolean(true));
}

/* Each edge keeps one frame, even if empty, for panels to be dropped on. */
static void undock(const Entry *entry)
{
    PanelFrame *frame = layout_frame_of(entry);
    if (!frame)
        return;
    PanelPaned *paned = PANEL_PANED(gtk_widget_get_ancestor(GTK_WIDGET(frame), PANEL_TYPE_PANED));
    panel_frame_remove(frame, entry->panel);
    if (panel_frame_get_empty(frame) && panel_paned_get_n_children(paned) > 1)
        panel_paned_remove(paned, GTK_WIDGET(frame));
    g_simple_action_set_state(entry->toggle, g_variant_new_boolean(false));
}

static void remove_tabs(PanelFrame *frame, void *data G_GNUC_UNUSED)
{
    panel_frame_set_header(frame, NULL);
}

static void restore_tabs(PanelFrame *frame, void *data G_GNUC_UNUSED)
{
    panel_frame_set_header(frame, PANEL_FRAME_HEADER(panel_frame_switcher_new()));
}

/* libpanel would make all of a frame's tabs anew for each panel that comes or goes. The panels of
 * the next arrangement appear over several frames, and those behind other tabs cost nothing. */
void layout_begin_arranging(CwLayout *self)
{
    self->is_arranging = true;
    panel_dock_foreach_frame(self->dock, remove_tabs, NULL);
    for (uint32_t i = 0; i < self->entries->len; i++)
        deferral_hide(panel_widget_get_child(layout_entry_at(self, i)->panel));
    /* Those in front go last, or each of the others would take its turn there. */
    for (int in_front = false; in_front <= true; in_front++) {
        for (uint32_t i = 0; i < self->entries->len; i++) {
            Entry *entry = layout_entry_at(self, i);
            entry->is_set_aside = false;
            if (in_front || !gtk_widget_get_mapped(GTK_WIDGET(entry->panel)))
                undock(entry);
        }
    }
}

void layout_open_edge(const CwLayout *self, PanelArea edge, bool revealed, int size)
{
    g_object_set(self->dock, layout_edges[edge].size_property, size, NULL);
    panel_dock_set_reveal_area(self->dock, edge,
                               revealed && !panel_frame_get_empty(layout_frame_at(self, edge, 0)));
}

void cw_layout_show(CwLayout *self, const char *id)
{
    const Entry *entry = layout_find_entry(self, id);
    if (layout_can_dock(entry) && layout_is_in_scope(self, entry))
        layout_dock(entry, layout_frame_at(self, entry->edge, 0));
    if (!entry || !layout_frame_of(entry))
        return;
    gtk_widget_show(panel_widget_get_child(entry->panel));
    panel_frame_set_visible_child(layout_frame_of(entry), entry->panel);
    g_autoptr(PanelPosition) position = panel_frame_get_position(layout_frame_of(entry));
    panel_dock_set_reveal_area(self->dock, panel_position_get_area(position), true);
}

void cw_layout_set_folded(CwLayout *self, bool folded)
{
    for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++) {
        if (folded)
            self->revealed_before_folding[edge] = panel_dock_get_reveal_area(self->dock, edge);
        panel_dock_set_reveal_area(self->dock, edge,
                                   !folded && self->revealed_before_folding[edge]);
    }
}

/* ---- Panels for some consoles only ---- */

static void set_aside(const CwLayout *self, Entry *entry)
{
    PanelFrame *frame = layout_frame_of(entry);
    g_autoptr(PanelPosition) position = panel_frame_get_position(frame);
    const PanelArea edge = entry->aside_edge = panel_position_get_area(position);
    entry->aside_frame = 0;
    while (entry->aside_frame + 1 < panel_paned_get_n_children(self->paneds[edge]) &&
           layout_frame_at(self, edge, entry->aside_frame) != frame)
        entry->aside_frame++;
    entry->is_set_aside = true;
    undock(entry);
}

/* Its own frame may have gone since. */
PanelFrame *layout_frame_kept_for(const CwLayout *self, const Entry *entry)
{
    const uint32_t frames = panel_paned_get_n_children(self->paneds[entry->aside_edge]);
    return layout_frame_at(self, entry->aside_edge, MIN(entry->aside_frame, MAX(frames, 1) - 1));
}

/* At the end edge it stands in for a picture that is leaving, and so comes to the front. */
static void bring_back(const CwLayout *self, Entry *entry)
{
    PanelFrame *frame = layout_frame_kept_for(self, entry);
    PanelWidget *front = panel_frame_get_visible_child(frame);
    entry->is_set_aside = false;
    layout_dock(entry, frame);
    panel_frame_set_visible_child(
        frame, front && entry->aside_edge != PANEL_AREA_END ? front : entry->panel);
}

/* Those that come back go first, so that no frame falls empty on the way. */
static void follow_scope(const CwLayout *self)
{
    for (uint32_t i = self->entries->len; i-- > 0;) {
        Entry *entry = layout_entry_at(self, i);
        g_simple_action_set_enabled(entry->toggle,
                                    entry->available && layout_is_in_scope(self, entry));
        if (entry->is_set_aside && layout_is_in_scope(self, entry))
            bring_back(self, entry);
    }
    for (uint32_t i = 0; i < self->entries->len; i++) {
        if (!layout_is_in_scope(self, layout_entry_at(self, i)) &&
            layout_frame_of(layout_entry_at(self, i)))
            set_aside(self, layout_entry_at(self, i));
    }
    tidy_frames(self);
}

void layout_finish_arranging(CwLayout *self)
{
    follow_scope(self);
    panel_dock_foreach_frame(self->dock, restore_tabs, NULL);
    self->is_arranging = false;
    tidy_frames(self);
}

void cw_layout_set_console(CwLayout *self, PanelScope scope, int picture_width)
{
    picture_width = MAX(picture_width, USUAL_PICTURE);
    if (scope == self->scope && picture_width == self->picture_width)
        return;
    const bool is_untouched = layout_is_untouched(self);
    self->scope = scope;
    self->picture_width = picture_width;
    if (is_untouched)
        cw_layout_apply_preset(self, self->preset);
    else
        follow_scope(self);
}

/* ---- Setting up ---- */

static void on_toggle(CwLayout *self, GVariant *parameter G_GNUC_UNUSED, GAction *action)
{
    const char *id = g_action_get_name(action) + strlen("panel-");
    if (layout_frame_of(layout_find_entry(self, id)))
        undock(layout_find_entry(self, id));
    else
        cw_layout_show(self, id);
}

void cw_layout_add(CwLayout *self, PanelWidget *panel, PanelArea edge, PanelPreset shown_in)
{
    g_autofree char *name = g_strconcat("panel-", panel_widget_get_id(panel), NULL);
    const Entry entry = {
        .panel = g_object_ref_sink(panel),
        .icon = g_intern_string(panel_widget_get_icon_name(panel)),
        .edge = edge,
        .presets = shown_in,
        .scope = CW_IS_PANEL(panel) ? cw_panel_kind(CW_PANEL(panel))->scope : SCOPE_ALL,
        .available = true,
        .toggle = g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(false)),
    };
    g_array_append_val(self->entries, entry);
    g_object_set(panel, "hexpand", true, "vexpand", true, NULL);
    signals_connect(panel, "map", tidy_frames, self);
    signals_connect(entry.toggle, "activate", on_toggle, self);
    g_action_map_add_action(self->actions, G_ACTION(entry.toggle));
    g_autofree char *detailed_name = g_strconcat("win.", name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(panel_widget_get_title(panel), detailed_name);
    if (entry.scope != SCOPE_ALL)
        g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
    g_menu_append_item(self->menu, item);
}

void cw_layout_set_available(CwLayout *self, PanelWidget *panel, bool available)
{
    Entry *entry = layout_find_entry(self, panel_widget_get_id(panel));
    entry->available = available;
    g_simple_action_set_enabled(entry->toggle, available && layout_is_in_scope(self, entry));
}

GMenuModel *cw_layout_menu(CwLayout *self)
{
    return G_MENU_MODEL(self->menu);
}

/* libpanel 1.0 takes a dock's children only as a GtkBuildable. */
static void add_edge(CwLayout *self, GtkBuilder *builder, PanelArea edge)
{
    self->paneds[edge] =
        g_object_new(PANEL_TYPE_PANED, "orientation", layout_edges[edge].orientation, NULL);
    GTK_BUILDABLE_GET_IFACE(self->dock)
        ->add_child(GTK_BUILDABLE(self->dock), builder, G_OBJECT(self->paneds[edge]),
                    layout_edges[edge].name);
}

CwLayout *cw_layout_new(PanelDock *panel_dock, GActionMap *actions)
{
    CwLayout *self = g_object_new(CW_TYPE_LAYOUT, NULL);
    self->dock = panel_dock;
    self->actions = actions;
    g_autoptr(GtkBuilder) builder = gtk_builder_new();
    for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
        add_edge(self, builder, edge);
    actions_add_property(actions, "left-panels", panel_dock, "reveal-start");
    actions_add_property(actions, "right-panels", panel_dock, "reveal-end");
    actions_add_property(actions, "bottom-panels", panel_dock, "reveal-bottom");
    return self;
}

static void clear_entry(void *data)
{
    Entry *entry = data;
    g_object_unref(entry->panel);
    g_object_unref(entry->toggle);
}

static void cw_layout_finalize(GObject *object)
{
    g_array_unref(CW_LAYOUT(object)->entries);
    g_object_unref(CW_LAYOUT(object)->menu);
    g_clear_pointer(&CW_LAYOUT(object)->as_dealt, g_variant_unref);
    G_OBJECT_CLASS(cw_layout_parent_class)->finalize(object);
}

static void cw_layout_class_init(CwLayoutClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_layout_finalize;
}

static void cw_layout_init(CwLayout *self)
{
    self->entries = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(self->entries, clear_entry);
    self->menu = g_menu_new();
    self->scope = SCOPE_TILES;
    self->picture_width = USUAL_PICTURE;
}
