#include "app/ui/assets/bank_bar.h"

#include <glib/gi18n.h>

#include "app/ui/assets/asset_row.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/widget.h"

enum {
    BAR_HEIGHT = 6,
    LEAST_WIDTH = 3, /* of an asset, so that a small one can be seen */
};

typedef struct Share {
    float fraction;
    Tone tone;
} Share;

struct _CwBankBar {
    GtkButton parent_instance;
    int bank;
    GtkWidget *title, *pin, *room, *bar;
    Share shares[3]; /* code, other assets, the chosen asset */
};

G_DEFINE_FINAL_TYPE(CwBankBar, cw_bank_bar, GTK_TYPE_BUTTON)

static void draw(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, void *data)
{
    const CwBankBar *self = data;
    GdkRGBA colour = style_colour(TONE_PLAIN, 0.12F);
    gdk_cairo_set_source_rgba(cr, &colour);
    cairo_paint(cr);
    for (int i = 0, x = 0; i < (int)G_N_ELEMENTS(self->shares); i++) {
        const Share share = self->shares[i];
        const int length = share.fraction > 0 ? MAX((int)(share.fraction * width), LEAST_WIDTH) : 0;
        colour = style_colour(share.tone, i == 0 ? 0.6F : 1);
        gdk_cairo_set_source_rgba(cr, &colour);
        cairo_rectangle(cr, x, 0, length, height);
        cairo_fill(cr);
        x += length;
    }
}

static char *show_room(CwBankBar *self, const BankPlan *plan, const Asset *chosen)
{
    const PlannedBank *bank = &plan->banks[self->bank];
    const int32_t room = planned_bank_room(bank);
    const uint32_t own =
        chosen && plan->assets[chosen->id].bank == self->bank ? plan->assets[chosen->id].size : 0;
    const float whole = MAX(bank->size, bank->code + bank->assets);
    self->shares[0] = (Share){bank->code / whole, TONE_DIM};
    self->shares[1] = (Share){(bank->assets - own) / whole, room < 0 ? TONE_ERROR : TONE_GOOD};
    self->shares[2] = (Share){own / whole, TONE_ACCENT};
    g_autofree char *text = room < 0 ? g_strdup_printf(_("%d B too full"), -room)
                                     : g_strdup_printf(_("%d B free"), room);
    gtk_label_set_text(GTK_LABEL(self->room), text);
    gtk_widget_set_css_classes(self->room,
                               (const char *[]){room < 0 ? "error" : "dim-label", NULL});
    gtk_widget_queue_draw(self->bar);
    return g_strdup_printf(_("Bank %d: %u B of code, %u B of assets, %s.\nClick, or drop an asset "
                             "here, to pin it to this bank."),
                           self->bank, bank->code, bank->assets, text);
}

void cw_bank_bar_show(CwBankBar *self, CwCatalogue *catalogue, const Asset *chosen)
{
    g_autofree char *summary =
        self->bank == ASSET_BANK_AUTOMATIC
            ? g_strdup(_("Click, or drop an asset here, to let the build choose its bank."))
            : show_room(self, cw_catalogue_banks(catalogue), chosen);
    widget_set_tooltip(self, summary);
    widget_name(self, summary);
    gtk_widget_set_opacity(self->pin, chosen && chosen->bank == self->bank);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self), "(ii)", chosen ? (int)chosen->id : -1,
                                     self->bank);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self), "assets.pin");
}

CwBankBar *cw_bank_bar_new(int bank)
{
    CwBankBar *self =
        g_object_new(CW_TYPE_BANK_BAR, "has-frame", false, "focus-on-click", false, NULL);
    g_autofree char *title = bank == ASSET_BANK_AUTOMATIC ? g_strdup(_("Automatic"))
                                                          : g_strdup_printf(_("Bank %d"), bank);
    self->bank = bank;
    gtk_label_set_text(GTK_LABEL(self->title), title);
    gtk_widget_set_visible(self->bar, bank != ASSET_BANK_AUTOMATIC);
    asset_row_accept_drops(GTK_WIDGET(self), "assets.pin", bank);
    return self;
}

static void cw_bank_bar_class_init(CwBankBarClass *class G_GNUC_UNUSED)
{
}

static void cw_bank_bar_init(CwBankBar *self)
{
    self->title = gtk_label_new(NULL);
    self->pin =
        g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "pixel-size", 12, NULL);
    self->room = g_object_new(GTK_TYPE_LABEL, "hexpand", true, "xalign", 1.0F, NULL);
    self->bar = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->bar), draw, self, NULL);
    widget_follow_style(self->bar);
    GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_box_append(heading, self->title);
    gtk_box_append(heading, self->pin);
    gtk_box_append(heading, self->room);
    gtk_button_set_child(GTK_BUTTON(self), controls_column(heading, self->bar, NULL));
    gtk_widget_add_css_class(GTK_WIDGET(self), "bank");
}
