#include "app/ui/layout.h"

#include "app/ui/actions.h"
#include "app/ui/deferral.h"
#include "app/ui/settings.h"
#include "app/ui/signals.h"

/* An edge is stored as: revealed, size, and for each frame its size, front panel and panels. */
#define STORED_FRAME "(isas)"
#define STORED_EDGE "(bia" STORED_FRAME ")"

enum {
    EDGES = PANEL_AREA_CENTER,
    USUAL_SIZE = 170,           /* of an edge that presets say nothing about */
    MOST_SPARE_WIDTH = 90,      /* what a wide window adds to the end edge */
    ROOM_FOR_BOTH_SIDES = 1420, /* beside the code and a game at twice its size */
    SMALL_DISPLAY_CUT = 36,     /* from the bottom edge, for the same game */
    TITLES_ACROSS = 6,
    TITLES_AT_THE_SIDE = 3,
};

static const struct {
    const char *name, *size_property;
    GtkOrientation orientation;
} edges[EDGES] = {
    [PANEL_AREA_START] = {"start", "start-width", GTK_ORIENTATION_VERTICAL},
    [PANEL_AREA_END] = {"end", "end-width", GTK_ORIENTATION_VERTICAL},
    [PANEL_AREA_TOP] = {"top", "top-height", GTK_ORIENTATION_HORIZONTAL},
    [PANEL_AREA_BOTTOM] = {"bottom", "bottom-height", GTK_ORIENTATION_HORIZONTAL},
};

typedef struct Preset {
    const char *name;
    PanelPreset panels;
    int end_width, bottom_height;
} Preset;

static const Preset presets[] = {
    {"code", PRESET_CODE, 300, 150},
    {"graphics", PRESET_GRAPHICS, 420, 210},
    {"sound", PRESET_SOUND, 330, 300},
    {"debug", PRESET_DEBUG, 400, 220},
    {"performance", PRESET_PERFORMANCE, 380, 300},
};

typedef struct Entry {
    PanelWidget *panel;
    const char *icon;
    PanelArea edge;
    PanelPreset presets;
    PanelScope scope;
    bool available;
    GSimpleAction *toggle; /* enabled while the panel is available and in scope */
    /* Where it would be docked if it were in scope. */
    bool is_set_aside;
    PanelArea aside_edge;
    uint32_t aside_frame;
} Entry;

struct _CwLayout {
    GObject parent_instance;
    PanelDock *dock;
    PanelPaned *paneds[EDGES];
    GActionMap *actions;
    GArray *entries; /* Entry */
    GMenu *menu;
    const char *key;
    PanelScope scope;
    bool revealed_before_folding[EDGES];
};

G_DEFINE_FINAL_TYPE(CwLayout, cw_layout, G_TYPE_OBJECT)

/* ---- Frames ---- */

static Entry *entry_at(const CwLayout *self, uint32_t index)
{
    return &g_array_index(self->entries, Entry, index);
}

static Entry *find_entry(const CwLayout *self, const char *id)
{
    for (uint32_t i = 0; i < self->entries->len; i++) {
        if (g_str_equal(panel_widget_get_id(entry_at(self, i)->panel), id))
            return entry_at(self, i);
    }
    return NULL;
}

static PanelFrame *frame_of(const Entry *entry)
{
    return PANEL_FRAME(gtk_widget_get_ancestor(GTK_WIDGET(entry->panel), PANEL_TYPE_FRAME));
}

static bool can_dock(const Entry *entry)
{
    return entry && entry->available && !frame_of(entry);
}

static bool is_in_scope(const CwLayout *self, const Entry *entry)
{
    return entry->scope == SCOPE_ALL || entry->scope == self->scope;
}

static PanelFrame *frame_at(const CwLayout *self, PanelArea edge, uint32_t index)
{
    if (index == panel_paned_get_n_children(self->paneds[edge]))
        panel_paned_append(self->paneds[edge], panel_frame_new());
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
        const Entry *entry = entry_at(self, i);
        PanelFrame *frame = frame_of(entry);
        if (!frame)
            continue;
        label_tab(entry, frame);
        gtk_widget_set_halign(GTK_WIDGET(panel_frame_get_header(frame)), GTK_ALIGN_START);
        GtkWidget *tabs = gtk_widget_get_ancestor(GTK_WIDGET(entry->panel), ADW_TYPE_TAB_VIEW);
        adw_tab_view_set_shortcuts(ADW_TAB_VIEW(tabs), ADW_TAB_VIEW_SHORTCUT_NONE);
    }
}

static void dock(const Entry *entry, PanelFrame *frame)
{
    panel_frame_add(frame, entry->panel);
    g_simple_action_set_state(entry->toggle, g_variant_new_boolean(true));
}

/* Each edge keeps one frame, even if empty, for panels to be dropped on. */
static void undock(const Entry *entry)
{
    PanelFrame *frame = frame_of(entry);
    if (!frame)
        return;
    PanelPaned *paned = PANEL_PANED(gtk_widget_get_ancestor(GTK_WIDGET(frame), PANEL_TYPE_PANED));
    panel_frame_remove(frame, entry->panel);
    if (panel_frame_get_empty(frame) && panel_paned_get_n_children(paned) > 1)
        panel_paned_remove(paned, GTK_WIDGET(frame));
    g_simple_action_set_state(entry->toggle, g_variant_new_boolean(false));
}

/* The panels of the next arrangement then appear over several frames, and those behind other tabs
 * cost nothing. */
static void undock_all(const CwLayout *self)
{
    for (uint32_t i = 0; i < self->entries->len; i++)
        deferral_hide(panel_widget_get_child(entry_at(self, i)->panel));
    /* Those in front go last, or each of the others would take its turn there. */
    for (int in_front = false; in_front <= true; in_front++) {
        for (uint32_t i = 0; i < self->entries->len; i++) {
            Entry *entry = entry_at(self, i);
            entry->is_set_aside = false;
            if (in_front || !gtk_widget_get_mapped(GTK_WIDGET(entry->panel)))
                undock(entry);
        }
    }
}

static void open_edge(const CwLayout *self, PanelArea edge, bool revealed, int size)
{
    g_object_set(self->dock, edges[edge].size_property, size, NULL);
    panel_dock_set_reveal_area(self->dock, edge,
                               revealed && !panel_frame_get_empty(frame_at(self, edge, 0)));
}

void cw_layout_show(CwLayout *self, const char *id)
{
    const Entry *entry = find_entry(self, id);
    if (can_dock(entry) && is_in_scope(self, entry))
        dock(entry, frame_at(self, entry->edge, 0));
    if (!entry || !frame_of(entry))
        return;
    gtk_widget_show(panel_widget_get_child(entry->panel));
    panel_frame_set_visible_child(frame_of(entry), entry->panel);
    g_autoptr(PanelPosition) position = panel_frame_get_position(frame_of(entry));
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
    PanelFrame *frame = frame_of(entry);
    g_autoptr(PanelPosition) position = panel_frame_get_position(frame);
    const PanelArea edge = entry->aside_edge = panel_position_get_area(position);
    entry->aside_frame = 0;
    while (entry->aside_frame + 1 < panel_paned_get_n_children(self->paneds[edge]) &&
           frame_at(self, edge, entry->aside_frame) != frame)
        entry->aside_frame++;
    entry->is_set_aside = true;
    undock(entry);
}

/* Its own frame may have gone since. */
static PanelFrame *frame_kept_for(const CwLayout *self, const Entry *entry)
{
    const uint32_t frames = panel_paned_get_n_children(self->paneds[entry->aside_edge]);
    return frame_at(self, entry->aside_edge, MIN(entry->aside_frame, MAX(frames, 1) - 1));
}

/* At the end edge it stands in for a picture that is leaving, and so comes to the front. */
static void bring_back(const CwLayout *self, Entry *entry)
{
    PanelFrame *frame = frame_kept_for(self, entry);
    PanelWidget *front = panel_frame_get_visible_child(frame);
    entry->is_set_aside = false;
    dock(entry, frame);
    panel_frame_set_visible_child(
        frame, front && entry->aside_edge != PANEL_AREA_END ? front : entry->panel);
}

/* Those that come back go first, so that no frame falls empty on the way. */
static void follow_scope(const CwLayout *self)
{
    for (uint32_t i = self->entries->len; i-- > 0;) {
        Entry *entry = entry_at(self, i);
        g_simple_action_set_enabled(entry->toggle, entry->available && is_in_scope(self, entry));
        if (entry->is_set_aside && is_in_scope(self, entry))
            bring_back(self, entry);
    }
    for (uint32_t i = 0; i < self->entries->len; i++) {
        if (!is_in_scope(self, entry_at(self, i)) && frame_of(entry_at(self, i)))
            set_aside(self, entry_at(self, i));
    }
    tidy_frames(self);
}

void cw_layout_set_scope(CwLayout *self, PanelScope scope)
{
    self->scope = scope;
    follow_scope(self);
}

/* ---- Presets ---- */

/* A window has no width until it is shown, and then none beyond its monitor's. */
static int window_width(const CwLayout *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self->dock)));
    int width = gtk_widget_get_width(window);
    if (width == 0) {
        g_autoptr(GdkMonitor) monitor =
            g_list_model_get_item(gdk_display_get_monitors(gtk_widget_get_display(window)), 0);
        GdkRectangle screen = {.width = G_MAXINT};
        if (monitor)
            gdk_monitor_get_geometry(monitor, &screen);
        g_object_get(window, "default-width", &width, NULL);
        width = MIN(width, screen.width);
    }
    return width;
}

static bool is_narrow(const CwLayout *self)
{
    return window_width(self) < ROOM_FOR_BOTH_SIDES;
}

/* Deals the preset's panels for one edge into the frames of another, from `first` to before `end`.
 * Returns the end of the frames that are then in use. */
static uint32_t deal(const CwLayout *self, const Preset *preset, PanelArea from, PanelArea to,
                     uint32_t first, uint32_t end)
{
    uint32_t counts[2] = {0}; /* those out of scope are about to leave, and so take no turn */
    for (uint32_t i = 0; i < self->entries->len; i++) {
        const Entry *entry = entry_at(self, i);
        uint32_t *count = &counts[is_in_scope(self, entry)];
        if (entry->edge == from && entry->presets & preset->panels && can_dock(entry))
            dock(entry, frame_at(self, to, first + (*count)++ % (end - first)));
    }
    return MIN(first + MAX(counts[0], counts[1]), end);
}

/* At the end, panels are dealt into two frames, so that more than one can be watched. In a narrow
 * window the two sides share the end edge. */
static void arrange_edge(const CwLayout *self, PanelArea edge, const Preset *preset)
{
    const uint32_t frames = edge == PANEL_AREA_END ? 2 : 1;
    uint32_t used = 0;
    if (edge == PANEL_AREA_END && is_narrow(self))
        used = deal(self, preset, PANEL_AREA_START, edge, 0, 1);
    if (edge != PANEL_AREA_START || !is_narrow(self))
        used = deal(self, preset, edge, edge, used, frames);
    for (uint32_t i = 0; i < used; i++) {
        PanelFrame *frame = frame_at(self, edge, i);
        panel_frame_set_requested_size(frame, -1);
        panel_frame_set_visible_child(frame, panel_frame_get_page(frame, 0));
    }
    tidy_frames(self);
    const int bottom_height = preset->bottom_height - (is_narrow(self) ? SMALL_DISPLAY_CUT : 0);
    const int spare = CLAMP((window_width(self) - ROOM_FOR_BOTH_SIDES) / 3, 0, MOST_SPARE_WIDTH);
    open_edge(self, edge, true,
              edge == PANEL_AREA_END      ? preset->end_width + spare
              : edge == PANEL_AREA_BOTTOM ? bottom_height
                                          : USUAL_SIZE + spare / 2);
}

void cw_layout_apply_preset(CwLayout *self, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
        if (!g_str_equal(presets[i].name, name))
            continue;
        undock_all(self);
        for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
            arrange_edge(self, edge, &presets[i]);
        follow_scope(self);
    }
}

/* ---- Remembering ---- */

static GVariant *store_frame(const CwLayout *self, PanelFrame *frame)
{
    GVariantBuilder ids;
    g_variant_builder_init(&ids, G_VARIANT_TYPE_STRING_ARRAY);
    for (uint32_t i = 0; i < panel_frame_get_n_pages(frame); i++)
        g_variant_builder_add(&ids, "s", panel_widget_get_id(panel_frame_get_page(frame, i)));
    for (uint32_t i = 0; i < self->entries->len; i++) {
        const Entry *entry = entry_at(self, i);
        if (entry->is_set_aside && frame_kept_for(self, entry) == frame)
            g_variant_builder_add(&ids, "s", panel_widget_get_id(entry->panel));
    }
    return g_variant_new(STORED_FRAME, panel_frame_get_requested_size(frame),
                         panel_widget_get_id(panel_frame_get_visible_child(frame)), &ids);
}

static GVariant *store_edge(const CwLayout *self, PanelArea edge)
{
    GVariantBuilder frames;
    g_variant_builder_init(&frames, G_VARIANT_TYPE("a" STORED_FRAME));
    for (uint32_t i = 0; i < panel_paned_get_n_children(self->paneds[edge]); i++) {
        if (!panel_frame_get_empty(frame_at(self, edge, i)))
            g_variant_builder_add_value(&frames, store_frame(self, frame_at(self, edge, i)));
    }
    int size = 0;
    g_object_get(self->dock, edges[edge].size_property, &size, NULL);
    return g_variant_new(STORED_EDGE, panel_dock_get_reveal_area(self->dock, edge), size, &frames);
}

void cw_layout_save(CwLayout *self)
{
    if (!self->key)
        return;
    GVariantBuilder stored;
    g_variant_builder_init(&stored, G_VARIANT_TYPE("a{s" STORED_EDGE "}"));
    for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
        g_variant_builder_add(&stored, "{s@" STORED_EDGE "}", edges[edge].name,
                              store_edge(self, edge));
    g_settings_set_value(settings_get(), self->key, g_variant_builder_end(&stored));
}

/* Panels that no longer exist are skipped. Returns false if that left none. */
static bool restore_frame(const CwLayout *self, PanelArea edge, uint32_t index, GVariant *stored)
{
    int size = 0;
    const char *front = NULL;
    g_autofree const char **ids = NULL;
    g_variant_get(stored, "(i&s^a&s)", &size, &front, &ids);
    PanelFrame *frame = NULL;
    for (const char **id = ids; *id; id++) {
        if (can_dock(find_entry(self, *id))) {
            frame = frame_at(self, edge, index);
            dock(find_entry(self, *id), frame);
        }
    }
    if (!frame)
        return false;
    const Entry *shown = find_entry(self, front);
    if (shown && frame_of(shown) == frame)
        panel_frame_set_visible_child(frame, shown->panel);
    panel_frame_set_requested_size(frame, MAX(size, -1));
    return true;
}

static void restore_edge(const CwLayout *self, PanelArea edge, GVariant *stored)
{
    gboolean revealed = false;
    int size = USUAL_SIZE;
    g_autoptr(GVariantIter) frames = NULL;
    g_variant_lookup(stored, edges[edge].name, STORED_EDGE, &revealed, &size, &frames);
    uint32_t count = 0;
    for (GVariant *frame = NULL; frames && g_variant_iter_loop(frames, "@" STORED_FRAME, &frame);)
        count += restore_frame(self, edge, count, frame);
    tidy_frames(self);
    open_edge(self, edge, revealed, MAX(size, -1));
}

void cw_layout_load(CwLayout *self, const char *key, const char *preset)
{
    self->key = key;
    g_autoptr(GVariant) stored = g_settings_get_value(settings_get(), key);
    if (g_variant_n_children(stored) == 0) {
        cw_layout_apply_preset(self, preset);
        return;
    }
    undock_all(self);
    for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
        restore_edge(self, edge, stored);
    follow_scope(self);
}

/* ---- Setting up ---- */

static void on_toggle(CwLayout *self, GVariant *parameter G_GNUC_UNUSED, GAction *action)
{
    const char *id = g_action_get_name(action) + strlen("panel-");
    if (frame_of(find_entry(self, id)))
        undock(find_entry(self, id));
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
    Entry *entry = find_entry(self, panel_widget_get_id(panel));
    entry->available = available;
    g_simple_action_set_enabled(entry->toggle, available && is_in_scope(self, entry));
}

GMenuModel *cw_layout_menu(CwLayout *self)
{
    return G_MENU_MODEL(self->menu);
}

/* libpanel 1.0 takes a dock's children only as a GtkBuildable. */
static void add_edge(CwLayout *self, GtkBuilder *builder, PanelArea edge)
{
    self->paneds[edge] =
        g_object_new(PANEL_TYPE_PANED, "orientation", edges[edge].orientation, NULL);
    GTK_BUILDABLE_GET_IFACE(self->dock)
        ->add_child(GTK_BUILDABLE(self->dock), builder, G_OBJECT(self->paneds[edge]),
                    edges[edge].name);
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
}
