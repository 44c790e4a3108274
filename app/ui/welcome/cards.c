#include "app/ui/welcome/cards.h"

#include <glib/gi18n.h>

#include "app/toolchain/target.h"
#include "app/ui/dialogs.h"

enum {
    PICTURE_WIDTH = 240,
    PICTURE_HEIGHT = 232,
};

/* Its natural width is next to nothing, so that all cards come out alike. */
static GtkWidget *new_label(const char *text, const char *style, int lines)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "yalign", 0.0F, "hexpand",
                        true, "wrap", lines > 1, "lines", lines, "ellipsize", PANGO_ELLIPSIZE_END,
                        "max-width-chars", 1, "css-classes", (const char *[]){style, NULL}, NULL);
}

static GtkWidget *new_card(GtkWidget *content, const char *path, const char *title,
                           const char *detail)
{
    GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", content, "overflow",
                                   GTK_OVERFLOW_HIDDEN, "tooltip-text", detail, NULL);
    gtk_widget_add_css_class(card, "card");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(card), "^ay", path);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(card), "win.open-path");
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail, -1);
    return card;
}

/* ---- Samples ---- */

static GtkWidget *new_sample_words(const Project *sample, int lines, GString *text)
{
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    GtkWidget *description = new_label(project_description(sample), "description", lines);
    GtkWidget *tags = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_widget_add_css_class(words, "words");
    gtk_widget_set_vexpand(description, true);
    gtk_box_append(GTK_BOX(words), new_label(project_name(sample), "heading", 1));
    gtk_box_append(GTK_BOX(words), description);
    gtk_box_append(GTK_BOX(words), tags);
    g_string_printf(text, "%s %s", project_name(sample), project_description(sample));
    for (const char *const *name = project_targets(sample); *name; name++) {
        const char *title = _(target_find(*name, NULL)->title);
        GtkWidget *tag = gtk_label_new(title);
        gtk_widget_add_css_class(tag, "tag");
        gtk_box_append(GTK_BOX(tags), tag);
        g_string_append_printf(text, " %s %s", title, *name);
    }
    return words;
}

static GtkWidget *new_sample_card(const Project *sample, GtkWidget *picture)
{
    GString *text = g_string_new(NULL);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_size_request(content, PICTURE_WIDTH, -1);
    if (picture)
        gtk_box_append(GTK_BOX(content), picture);
    gtk_box_append(GTK_BOX(content), new_sample_words(sample, picture ? 3 : 2, text));
    GtkWidget *card = new_card(content, project_folder(sample), project_name(sample),
                               project_description(sample));
    gtk_widget_set_vexpand(card, false);
    g_object_set_data_full(G_OBJECT(card), "text", g_string_free(text, false), g_free);
    return card;
}

/* Enlarged by a whole number first, so that GTK's smooth scaling leaves the pixels crisp. */
static void show_preview(GtkPicture *picture, GdkPixbuf *preview)
{
    const int width = gdk_pixbuf_get_width(preview), height = gdk_pixbuf_get_height(preview);
    const int scale = CLAMP((2 * PICTURE_WIDTH + width - 1) / width, 1, 4);
    g_autoptr(GdkPixbuf) enlarged =
        gdk_pixbuf_scale_simple(preview, width * scale, height * scale, GDK_INTERP_NEAREST);
    gtk_picture_set_pixbuf(picture, enlarged);
}

/* The enlargements take megabytes, and the page is seldom in view. */
static void drop_preview(GtkPicture *picture)
{
    gtk_picture_set_paintable(picture, NULL);
}

static GtkWidget *new_picture(GdkPixbuf *preview)
{
    GtkWidget *picture =
        g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_CONTAIN, NULL);
    g_object_set_data_full(G_OBJECT(picture), "preview", g_object_ref(preview), g_object_unref);
    g_signal_connect(picture, "map", G_CALLBACK(show_preview), preview);
    g_signal_connect(picture, "unmap", G_CALLBACK(drop_preview), NULL);
    GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "height-request", PICTURE_HEIGHT, NULL);
    gtk_widget_add_css_class(frame, "preview");
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), picture);
    return frame;
}

GtkWidget *cards_new_pictured(const Project *sample)
{
    g_autofree char *path = g_build_filename(project_folder(sample), "preview.png", NULL);
    g_autoptr(GdkPixbuf) preview = gdk_pixbuf_new_from_file(path, NULL);
    return preview ? new_sample_card(sample, new_picture(preview)) : NULL;
}

GtkWidget *cards_new_plain(const Project *sample)
{
    return new_sample_card(sample, NULL);
}

const char *cards_text(GtkWidget *card)
{
    return g_object_get_data(G_OBJECT(card), "text");
}

/* ---- Recent ---- */

GtkWidget *cards_new_recent(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *place = dialogs_display_path(folder);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(words), new_label(name, "heading", 1));
    gtk_box_append(GTK_BOX(words), new_label(place, "description", 1));

    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_add_css_class(content, "words");
    gtk_widget_set_size_request(content, PICTURE_WIDTH, -1);
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name(is_folder ? "folder-symbolic"
                                                                  : g_str_has_suffix(name, ".c")
                                                                      ? "text-x-generic-symbolic"
                                                                      : APP_ID "-symbolic"));
    gtk_box_append(GTK_BOX(content), words);
    return new_card(content, path, name, place);
}
