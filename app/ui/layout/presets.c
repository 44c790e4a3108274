/* The ready-made arrangements, fitted to the window and the console. */
#include "app/ui/layout/private.h"

enum {
    MOST_SPARE_WIDTH = 90,    /* what a wide window adds to the end edge */
    CENTRE_BESIDE_GAME = 438, /* the code's least width, and margins */
    SMALL_DISPLAY_CUT = 36,   /* from the bottom edge, for a game at twice its size */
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

/* What is left beside the preset's two sides, the code, and the game at twice its size. */
static int spare_width(const CwLayout *self, const Preset *preset)
{
    return window_width(self) - USUAL_SIZE - preset->end_width - CENTRE_BESIDE_GAME -
           2 * self->picture_width;
}

/* The first preset is the one that needs the least. */
static bool is_narrow(const CwLayout *self)
{
    return spare_width(self, &presets[0]) < 0;
}

/* Deals the preset's panels for one edge into the frames of another, from `first` to before `end`.
 * Returns the end of the frames that are then in use. */
static uint32_t deal(const CwLayout *self, const Preset *preset, PanelArea from, PanelArea to,
                     uint32_t first, uint32_t end)
{
    uint32_t counts[2] = {0}; /* those out of scope are about to leave, and so take no turn */
    for (uint32_t i = 0; i < self->entries->len; i++) {
        const Entry *entry = layout_entry_at(self, i);
        uint32_t *count = &counts[layout_is_in_scope(self, entry)];
        if (entry->edge == from && entry->presets & preset->panels && layout_can_dock(entry))
            layout_dock(entry, layout_frame_at(self, to, first + (*count)++ % (end - first)));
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
        PanelFrame *frame = layout_frame_at(self, edge, i);
        panel_frame_set_requested_size(frame, -1);
        panel_frame_set_visible_child(frame, panel_frame_get_page(frame, 0));
    }
    const int bottom_height = preset->bottom_height - (is_narrow(self) ? SMALL_DISPLAY_CUT : 0);
    const int spare = CLAMP(spare_width(self, preset) / 3, 0, MOST_SPARE_WIDTH);
    layout_open_edge(self, edge, true,
                     edge == PANEL_AREA_END      ? preset->end_width + spare
                     : edge == PANEL_AREA_BOTTOM ? bottom_height
                                                 : USUAL_SIZE + spare / 2);
}

void cw_layout_apply_preset(CwLayout *self, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
        if (!g_str_equal(presets[i].name, name))
            continue;
        layout_begin_arranging(self);
        for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
            arrange_edge(self, edge, &presets[i]);
        layout_finish_arranging(self);
        self->preset = presets[i].name;
        g_clear_pointer(&self->as_dealt, g_variant_unref);
        self->as_dealt = layout_describe(self);
    }
}

bool layout_is_untouched(const CwLayout *self)
{
    g_autoptr(GVariant) now = self->preset ? layout_describe(self) : NULL;
    return now && g_variant_equal(now, self->as_dealt);
}
