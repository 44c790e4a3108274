#include "app/ui/split.h"

#include "app/ui/signals.h"

enum {
    CODE_WIDTH = 420, /* kept for the editors if at all possible */
    AMPLE_CODE_WIDTH =
        760, /* kept before the picture grows past twice its size and AMPLE_PICTURE */
    AMPLE_PICTURE = 520,
    GAME_WIDTH = 340, /* what the status line needs */
    GAME_MARGIN = 16,
    STATUS_HEIGHT = 60, /* with the timeline */
};

struct _CwSplit {
    GtkWidget parent_instance;
    GtkPaned *paned;
    int picture_width, picture_height;
    double share;
    bool placing;
};

G_DEFINE_FINAL_TYPE(CwSplit, cw_split, GTK_TYPE_WIDGET)

static int game_width(const CwSplit *self, int width, int height)
{
    const int room = width - GAME_MARGIN;
    const int ample = MAX(AMPLE_PICTURE, 2 * self->picture_width);
    const int by_width = MAX(MIN(room - CODE_WIDTH, ample) / self->picture_width,
                             (room - AMPLE_CODE_WIDTH) / self->picture_width);
    const int scale = MIN(by_width, (height - STATUS_HEIGHT) / self->picture_height);
    return MAX(MAX(scale, 1) * self->picture_width + GAME_MARGIN, MIN(GAME_WIDTH, width / 2));
}

static void cw_split_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    CwSplit *self = CW_SPLIT(widget);
    self->placing = true;
    gtk_paned_set_position(self->paned, self->share > 0 ? (int)(self->share * width + 0.5)
                                                        : width - game_width(self, width, height));
    gtk_widget_measure(GTK_WIDGET(self->paned), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                       NULL);
    gtk_widget_allocate(GTK_WIDGET(self->paned), width, height, baseline, NULL);
    self->placing = false;
}

static void cw_split_measure(GtkWidget *widget, GtkOrientation orientation,
                             int for_size G_GNUC_UNUSED, int *minimum, int *natural,
                             int *minimum_baseline G_GNUC_UNUSED,
                             int *natural_baseline G_GNUC_UNUSED)
{
    gtk_widget_measure(GTK_WIDGET(CW_SPLIT(widget)->paned), orientation, -1, minimum, natural, NULL,
                       NULL);
}

static void on_position_changed(CwSplit *self)
{
    const int width = gtk_widget_get_width(GTK_WIDGET(self));
    if (!self->placing && width > 0)
        self->share = (double)gtk_paned_get_position(self->paned) / width;
}

static void on_session_changed(CwSplit *self, CwContext *context)
{
    Session *session = cw_context_session(context);
    if (!session)
        return;
    self->picture_width = machine_info(session_machine(session))->width;
    self->picture_height = machine_info(session_machine(session))->height;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

void cw_split_fill(CwSplit *self, GtkWidget *editors, GtkWidget *game, CwContext *context)
{
    gtk_paned_set_start_child(self->paned, editors);
    gtk_paned_set_end_child(self->paned, game);
    signals_connect(context, "session-changed", on_session_changed, self);
}

double cw_split_share(CwSplit *self)
{
    return self->share;
}

void cw_split_set_share(CwSplit *self, double share)
{
    self->share = share;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void cw_split_dispose(GObject *object)
{
    GtkWidget *paned = gtk_widget_get_first_child(GTK_WIDGET(object));
    if (paned)
        gtk_widget_unparent(paned);
    G_OBJECT_CLASS(cw_split_parent_class)->dispose(object);
}

static void cw_split_class_init(CwSplitClass *class)
{
    G_OBJECT_CLASS(class)->dispose = cw_split_dispose;
    GTK_WIDGET_CLASS(class)->measure = cw_split_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = cw_split_size_allocate;
}

static void cw_split_init(CwSplit *self)
{
    self->picture_width = self->picture_height = GAME_WIDTH / 2;
    self->paned = g_object_new(GTK_TYPE_PANED, "shrink-start-child", false, "shrink-end-child",
                               false, "resize-start-child", false, NULL);
    gtk_widget_set_parent(GTK_WIDGET(self->paned), GTK_WIDGET(self));
    signals_connect(self->paned, "notify::position", on_position_changed, self);
}
