/* The arrangement that is remembered from one run to the next. */
#include "app/ui/layout/private.h"
#include "app/ui/settings.h"

/* An edge is stored as: revealed, size, and for each frame its size, front panel and panels. */
#define STORED_FRAME "(isas)"
#define STORED_EDGE "(bia" STORED_FRAME ")"

static GVariant *store_frame(const CwLayout *self, PanelFrame *frame)
{
    GVariantBuilder ids;
    g_variant_builder_init(&ids, G_VARIANT_TYPE_STRING_ARRAY);
    for (uint32_t i = 0; i < panel_frame_get_n_pages(frame); i++)
        g_variant_builder_add(&ids, "s", panel_widget_get_id(panel_frame_get_page(frame, i)));
    for (uint32_t i = 0; i < self->entries->len; i++) {
        const Entry *entry = layout_entry_at(self, i);
        if (entry->is_set_aside && layout_frame_kept_for(self, entry) == frame)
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
        if (!panel_frame_get_empty(layout_frame_at(self, edge, i)))
            g_variant_builder_add_value(&frames, store_frame(self, layout_frame_at(self, edge, i)));
    }
    int size = 0;
    g_object_get(self->dock, layout_edges[edge].size_property, &size, NULL);
    return g_variant_new(STORED_EDGE, panel_dock_get_reveal_area(self->dock, edge), size, &frames);
}

GVariant *layout_describe(const CwLayout *self)
{
    GVariantBuilder stored;
    g_variant_builder_init(&stored, G_VARIANT_TYPE("a{s" STORED_EDGE "}"));
    for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
        g_variant_builder_add(&stored, "{s@" STORED_EDGE "}", layout_edges[edge].name,
                              store_edge(self, edge));
    return g_variant_ref_sink(g_variant_builder_end(&stored));
}

/* The usual preset is not stored, so that it is fitted to the next window and console. */
void cw_layout_save(CwLayout *self)
{
    g_autoptr(GVariant) stored = layout_describe(self);
    if (layout_is_untouched(self) && g_str_equal(self->preset, self->usual_preset))
        g_settings_reset(settings_get(), self->key);
    else
        g_settings_set_value(settings_get(), self->key, stored);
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
        if (layout_can_dock(layout_find_entry(self, *id))) {
            frame = layout_frame_at(self, edge, index);
            layout_dock(layout_find_entry(self, *id), frame);
        }
    }
    if (!frame)
        return false;
    const Entry *shown = layout_find_entry(self, front);
    if (shown && layout_frame_of(shown) == frame)
        panel_frame_set_visible_child(frame, shown->panel);
    panel_frame_set_requested_size(frame, MAX(size, -1));
    return true;
}

static void restore_edge(const CwLayout *self, PanelArea edge, GVariant *stored)
{
    gboolean revealed = false;
    int size = USUAL_SIZE;
    g_autoptr(GVariantIter) frames = NULL;
    g_variant_lookup(stored, layout_edges[edge].name, STORED_EDGE, &revealed, &size, &frames);
    uint32_t count = 0;
    for (GVariant *frame = NULL; frames && g_variant_iter_loop(frames, "@" STORED_FRAME, &frame);)
        count += restore_frame(self, edge, count, frame);
    layout_open_edge(self, edge, revealed, MAX(size, -1));
}

void cw_layout_load(CwLayout *self, const char *key, const char *preset)
{
    self->key = key;
    self->usual_preset = preset;
    self->preset = NULL;
    g_autoptr(GVariant) stored = g_settings_get_value(settings_get(), key);
    if (g_variant_n_children(stored) == 0) {
        cw_layout_apply_preset(self, preset);
        return;
    }
    layout_begin_arranging(self);
    for (PanelArea edge = 0; edge < (PanelArea)EDGES; edge++)
        restore_edge(self, edge, stored);
    layout_finish_arranging(self);
}
