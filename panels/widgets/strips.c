#include "panels/widgets/strips.h"

#include <string.h>

#include "panels/widgets/style.h"

typedef struct Strip {
    GByteArray *description;
    GskRenderNode *node;
} Strip;

struct Strips {
    GtkWidget *widget;
    GArray *slots; /* Strip */
    GByteArray *next;
};

static void strip_clear(void *data)
{
    Strip *strip = data;
    g_clear_pointer(&strip->description, g_byte_array_unref);
    g_clear_pointer(&strip->node, gsk_render_node_unref);
}

static void drop_bitmaps(Strips *strips)
{
    g_array_set_size(strips->slots, 0);
}

Strips *strips_new(GtkWidget *widget)
{
    Strips *strips = g_new(Strips, 1);
    *strips = (Strips){widget, g_array_new(false, true, sizeof(Strip)), g_byte_array_new()};
    g_array_set_clear_func(strips->slots, strip_clear);
    g_signal_connect_swapped(widget, "unmap", G_CALLBACK(drop_bitmaps), strips);
    return strips;
}

void strips_free(Strips *strips)
{
    g_signal_handlers_disconnect_by_data(strips->widget, strips);
    g_array_unref(strips->slots);
    g_byte_array_unref(strips->next);
    g_free(strips);
}

/* NULL if nothing was drawn. */
static GskRenderNode *bake(GtkWidget *widget, graphene_size_t size, StripDraw draw,
                           const void *data)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    draw(widget, snapshot, data);
    g_autoptr(GskRenderNode) drawing = gtk_snapshot_free_to_node(snapshot);
    if (!drawing || size.width < 1 || size.height < 1)
        return NULL;

    const int scale = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *bitmap =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width * scale, size.height * scale);
    cairo_surface_set_device_scale(bitmap, scale, scale);
    cairo_t *cr = cairo_create(bitmap);
    gsk_render_node_draw(drawing, cr);
    cairo_destroy(cr);

    GskRenderNode *node = gsk_cairo_node_new(&(graphene_rect_t){.size = size});
    cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, bitmap, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(bitmap);
    return node;
}

void strips_describe(Strips *strips, const void *bytes, size_t size)
{
    g_byte_array_append(strips->next, bytes, size);
}

static bool same_bytes(const GByteArray *a, const GByteArray *b)
{
    return a && a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

void strips_append(Strips *strips, GtkSnapshot *snapshot, uint32_t slot, graphene_rect_t area,
                   StripDraw draw, const void *data)
{
    GtkWidget *widget = strips->widget;
    const int setting[] = {area.size.width, area.size.height, style_is_dark(),
                           gtk_widget_get_scale_factor(widget), style_text_metrics(widget).height};
    strips_describe(strips, setting, sizeof setting);
    if (slot >= strips->slots->len)
        g_array_set_size(strips->slots, slot + 1);
    Strip *strip = &g_array_index(strips->slots, Strip, slot);
    if (!same_bytes(strip->description, strips->next)) {
        GByteArray *spare = strip->description ? strip->description : g_byte_array_new();
        strip->description = strips->next;
        strips->next = spare;
        g_clear_pointer(&strip->node, gsk_render_node_unref);
        strip->node = bake(widget, area.size, draw, data);
    }
    g_byte_array_set_size(strips->next, 0);
    if (!strip->node)
        return;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &area.origin);
    gtk_snapshot_append_node(snapshot, strip->node);
    gtk_snapshot_restore(snapshot);
}

void strips_append_whole(GtkWidget *widget, GtkSnapshot *snapshot, StripDraw draw)
{
    const graphene_size_t size = {gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    g_autoptr(GskRenderNode) node = bake(widget, size, draw, NULL);
    if (node)
        gtk_snapshot_append_node(snapshot, node);
}
