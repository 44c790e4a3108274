#include "app/ui/assets/swatch.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ui/assets/art_canvas.h"
#include "panels/widgets/widget.h"

enum {
    CHEQUERS = 4, /* across a transparent colour */
};

struct _CwSwatch {
    GtkWidget parent_instance;
    Grid picture;
};

G_DEFINE_FINAL_TYPE(CwSwatch, cw_swatch, GTK_TYPE_WIDGET)

static void cw_swatch_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const Grid picture = CW_SWATCH(widget)->picture;
    const float width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    if (!picture.cells)
        return;
    const bool is_colour = picture.width * picture.height == 1;
    if (is_colour && argb_is_opaque(*picture.cells)) {
        style_fill(snapshot, style_pixel_colour(*picture.cells), 0, 0, width, height);
        return;
    }
    g_auto(Grid) shown =
        is_colour ? grid_new(CHEQUERS, CHEQUERS, 0) : grid_copy(picture, grid_area(picture));
    art_show_transparency(shown, (Point){0}, MAX(shown.width / 8, 1));
    const float fit = MIN(width / shown.width, height / shown.height);
    const float scale = fit < 1 || is_colour ? fit : floorf(fit);
    const graphene_size_t size = {ceilf(shown.width * scale), ceilf(shown.height * scale)};
    style_picture(
        snapshot, shown.cells, shown.width, shown.height,
        (graphene_rect_t){{floorf((width - size.width) / 2), floorf((height - size.height) / 2)},
                          size});
}

void cw_swatch_show(CwSwatch *self, Grid picture)
{
    grid_clear(&self->picture);
    self->picture = grid_copy(picture, grid_area(picture));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

CwSwatch *cw_swatch_new(int side)
{
    return g_object_new(CW_TYPE_SWATCH, "width-request", side, "height-request", side, "halign",
                        GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}

static void cw_swatch_finalize(GObject *object)
{
    grid_clear(&CW_SWATCH(object)->picture);
    G_OBJECT_CLASS(cw_swatch_parent_class)->finalize(object);
}

static void cw_swatch_class_init(CwSwatchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_swatch_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = cw_swatch_snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "swatch");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void cw_swatch_init(CwSwatch *self)
{
    widget_follow_style(GTK_WIDGET(self));
}

/* ---- Buttons ---- */

GtkWidget *swatch_button_new(int side, const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", cw_swatch_new(side),
                                     "has-frame", false, "focus-on-click", false, NULL);
    gtk_widget_add_css_class(button, "swatch");
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

void swatch_button_show(GtkWidget *button, Grid picture, const char *name)
{
    cw_swatch_show(CW_SWATCH(gtk_button_get_child(GTK_BUTTON(button))), picture);
    widget_set_tooltip(button, name);
    widget_name(button, name);
}

char *swatch_describe(uint32_t argb)
{
    return argb_is_opaque(argb) ? g_strdup_printf("#%06x", argb & 0xFFFFFF)
                                : g_strdup(_("Transparent"));
}

GtkWidget *swatch_buttons_fill(GtkWidget *bar, uint32_t count, int side, const char *action)
{
    uint32_t present = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(bar); child;
         child = gtk_widget_get_next_sibling(child))
        present++;
    for (; present > count; present--)
        gtk_widget_unparent(gtk_widget_get_last_child(bar));
    for (; present < count; present++) {
        g_autofree char *detailed = g_strdup_printf("%s(%u)", action, present);
        gtk_widget_set_parent(swatch_button_new(side, detailed), bar);
    }
    return gtk_widget_get_first_child(bar);
}
