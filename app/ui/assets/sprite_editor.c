#include "app/ui/assets/sprite_editor.h"

#include <glib/gi18n.h>

#include "app/project/file_name.h"
#include "app/ui/assets/animation_strip.h"
#include "app/ui/assets/sprite_document.h"
#include "app/ui/assets/toolbar.h"
#include "app/ui/form.h"
#include "app/ui/signals.h"

enum {
    CROSS_ARM = 6, /* on the screen */
};

typedef enum FrameTool {
    CHOOSE_FRAME,
    PLACE_ORIGIN,
    DRAW_BOX,
} FrameTool;

typedef enum Field {
    FRAME_WIDTH,
    FRAME_HEIGHT,
    ORIGIN_X,
    ORIGIN_Y,
    BOX_X,
    BOX_Y,
    BOX_WIDTH,
    BOX_HEIGHT,
    FIELDS,
} Field;

struct _CwSpriteEditor {
    CwArtEditor art;
    Pixmap *pixmap; /* NULL if it cannot be read */
    char *picture_path, *picture_problem;
    uint32_t frame;
    FrameTool tool;
    Point start; /* of a drag, in the frame */

    CwAnimationStrip *strip;
    GtkSpinButton *fields[FIELDS];
};

G_DEFINE_FINAL_TYPE(CwSpriteEditor, cw_sprite_editor, CW_TYPE_ART_EDITOR)

static SpriteSheet *sheet_of(const CwSpriteEditor *self)
{
    return cw_sprite_document_sheet(self->art.document);
}

static Grid picture_of(const CwSpriteEditor *self)
{
    return self->pixmap ? grid_of_pixmap(self->pixmap) : (Grid){0};
}

static uint32_t column_count(const CwSpriteEditor *self)
{
    return picture_of(self).width / sheet_of(self)->frame_width;
}

static uint32_t frame_count(const CwSpriteEditor *self)
{
    return MIN(column_count(self) * (picture_of(self).height / sheet_of(self)->frame_height),
               SPRITE_MAX_FRAMES);
}

static PixelRect place_of(const CwSpriteEditor *self, uint32_t frame)
{
    return sprite_sheet_frame_place(sheet_of(self), picture_of(self).width, frame);
}

static void load_picture(void *editor)
{
    CwSpriteEditor *self = editor;
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&self->pixmap, pixmap_free);
    g_free(self->picture_problem);
    self->pixmap = pixmap_load(self->picture_path, &error);
    self->picture_problem = error ? g_strdup(error->message) : NULL;
}

/* The file may name another picture, or have moved to a copy of its project. */
static void follow_picture(CwSpriteEditor *self)
{
    g_autofree char *shared =
        path_beside(cw_document_path(self->art.document), sheet_of(self)->picture);
    g_autofree char *path = asset_file_for(shared, self->art.target);
    if (g_strcmp0(path, self->picture_path) == 0)
        return;
    g_free(self->picture_path);
    self->picture_path = g_steal_pointer(&path);
    file_watch_add(self->art.watch, self->picture_path);
    load_picture(self);
}

static void show(void *editor)
{
    CwSpriteEditor *self = editor;
    follow_picture(self);
    const SpriteSheet *sheet = sheet_of(self);
    const Grid picture = picture_of(self);
    const Point side = {sheet->frame_width, sheet->frame_height};
    self->frame = MIN(self->frame, MAX(frame_count(self), 1) - 1);
    cw_art_canvas_set_shape(self->art.canvas,
                            (ArtShape){{picture.width, picture.height},
                                       self->tool == CHOOSE_FRAME ? side : (Point){1, 1},
                                       side});
    const SpriteFrame frame = sprite_sheet_frame(sheet, self->frame);
    const int32_t values[FIELDS] = {side.x,      side.y,      frame.origin_x,  frame.origin_y,
                                    frame.box.x, frame.box.y, frame.box.width, frame.box.height};
    const int step = self->art.video.has_surfaces ? 1 : TILE_SIDE;
    for (Field field = 0; field <= FRAME_HEIGHT; field++) {
        gtk_spin_button_set_range(self->fields[field], step, SPRITE_MAX_FRAME_SIDE);
        gtk_spin_button_set_increments(self->fields[field], step, TILE_SIDE);
    }
    for (Field field = 0; field < FIELDS; field++)
        gtk_spin_button_set_value(self->fields[field], values[field]);
    actions_set_state(self->art.actions, "tool", g_variant_new_int32((int)self->tool));
    cw_animation_strip_show(self->strip, picture, self->frame);
    if (self->picture_problem)
        cw_art_editor_describe(&self->art, "%s", self->picture_problem);
    else
        cw_art_editor_describe(&self->art, _("Frame %u · origin %d, %d · hit box %d×%d"),
                               self->frame, frame.origin_x, frame.origin_y, frame.box.width,
                               frame.box.height);
}

/* ---- The canvas ---- */

static void render(void *self, Grid out, Point first, int32_t step)
{
    grid_sample(picture_of(self), out, first, step);
}

static void draw_frame(CwSpriteEditor *self, GtkSnapshot *snapshot, uint32_t number)
{
    const SpriteFrame frame = sprite_sheet_frame(sheet_of(self), number);
    const PixelRect place = place_of(self, number);
    const float alpha = number == self->frame ? 1 : 0.4F;
    const PixelRect box = {place.x + frame.box.x, place.y + frame.box.y, frame.box.width,
                           frame.box.height};
    graphene_rect_t area = cw_art_canvas_locate(self->art.canvas, box);
    graphene_rect_inset(&area, 1, 1);
    if (box.width > 0 && box.height > 0)
        style_outline(snapshot, style_bright_colour(TONE_GOOD, alpha), area, 2);
    const PixelRect origin = {place.x + frame.origin_x, place.y + frame.origin_y, 0, 0};
    const graphene_point_t at = cw_art_canvas_locate(self->art.canvas, origin).origin;
    const GdkRGBA colour = style_bright_colour(TONE_WARNING, alpha);
    const GdkRGBA edge = {0, 0, 0, 0.7F * alpha};
    style_fill(snapshot, edge, at.x - CROSS_ARM - 1, at.y - 2, 2 * CROSS_ARM + 2, 4);
    style_fill(snapshot, edge, at.x - 2, at.y - CROSS_ARM - 1, 4, 2 * CROSS_ARM + 2);
    style_fill(snapshot, colour, at.x - CROSS_ARM, at.y - 1, 2 * CROSS_ARM, 2);
    style_fill(snapshot, colour, at.x - 1, at.y - CROSS_ARM, 2, 2 * CROSS_ARM);
}

static void draw_over(void *editor, GtkSnapshot *snapshot)
{
    CwSpriteEditor *self = editor;
    for (uint32_t number = 0; number < frame_count(self); number++)
        draw_frame(self, snapshot, number);
    if (frame_count(self) > 0)
        cw_art_canvas_outline(self->art.canvas, snapshot, place_of(self, self->frame), TONE_ACCENT);
    cw_art_editor_draw_faults(&self->art, snapshot);
}

static void choose_frame(CwSpriteEditor *self, guint frame)
{
    self->frame = frame;
    cw_art_editor_show(self);
}

static void drag_in_frame(CwSpriteEditor *self, Touch touch, Point pixel)
{
    const PixelRect place = place_of(self, self->frame);
    const int32_t beyond = self->tool == PLACE_ORIGIN; /* an origin can be under the feet */
    const Point at = {CLAMP(pixel.x - place.x, 0, place.width - 1 + beyond),
                      CLAMP(pixel.y - place.y, 0, place.height - 1 + beyond)};
    SpriteFrame frame = sprite_sheet_frame(sheet_of(self), self->frame);
    if (touch == TOUCH_PRESS)
        self->start = at;
    if (self->tool == DRAW_BOX) {
        frame.box = rect_between(self->start, at);
    } else {
        frame.origin_x = at.x;
        frame.origin_y = at.y;
    }
    sprite_sheet_set_frame(sheet_of(self), self->frame, frame);
}

static void touched(void *editor, Touch touch, Point cell)
{
    CwSpriteEditor *self = editor;
    const PixelRect pixels = cw_art_canvas_pixels_of(self->art.canvas, rect_between(cell, cell));
    if (touch == TOUCH_HOVER || frame_count(self) == 0)
        return;
    for (uint32_t i = 0; (touch == TOUCH_PRESS || touch == TOUCH_PICK) && i < frame_count(self);
         i++) {
        if (rect_meets(place_of(self, i), pixels))
            self->frame = i;
    }
    if (touch == TOUCH_RELEASE)
        cw_asset_document_commit(self->art.document, NULL);
    else if (touch != TOUCH_PICK && self->tool != CHOOSE_FRAME)
        drag_in_frame(self, touch, (Point){pixels.x, pixels.y});
    cw_art_editor_show(self);
}

/* ---- Commands ---- */

static void on_tool(CwSpriteEditor *self, GVariant *tool)
{
    self->tool = g_variant_get_int32(tool);
    cw_art_editor_show(self);
    if (frame_count(self) == 0)
        return;
    const PixelRect place = place_of(self, self->frame);
    cw_art_canvas_go_to(self->art.canvas, (Point){place.x, place.y});
}

static void on_field_changed(CwSpriteEditor *self)
{
    if (self->art.is_showing)
        return;
    int32_t values[FIELDS];
    for (Field field = 0; field < FIELDS; field++)
        values[field] = gtk_spin_button_get_value_as_int(self->fields[field]);
    SpriteSheet *sheet = sheet_of(self);
    const SpriteFrame old = sprite_sheet_frame(sheet, self->frame);
    const SpriteFrame frame = {
        values[ORIGIN_X],
        values[ORIGIN_Y],
        {values[BOX_X], values[BOX_Y], values[BOX_WIDTH], values[BOX_HEIGHT]}};
    sheet->frame_width = values[FRAME_WIDTH];
    sheet->frame_height = values[FRAME_HEIGHT];
    if (memcmp(&frame, &old, sizeof frame) != 0)
        sprite_sheet_set_frame(sheet, self->frame, frame);
    cw_asset_document_commit(self->art.document, "frame");
}

static void use_for_all(CwSpriteEditor *self)
{
    SpriteSheet *sheet = sheet_of(self);
    sheet->usual = sprite_sheet_frame(sheet, self->frame);
    g_hash_table_remove_all(sheet->frames);
    cw_asset_document_commit(self->art.document, NULL);
}

static void edit_picture(CwSpriteEditor *self)
{
    follow_picture(self);
    cw_art_editor_open(&self->art, self->picture_path);
}

/* ---- The widget ---- */

static GtkWidget *new_frame_form(CwSpriteEditor *self)
{
    const char *const rows[] = {_("Frame size"), _("Origin"), _("Hit box corner"),
                                _("Hit box size")};
    const char *const names[FIELDS] = {_("Frame width"),   _("Frame height"),  _("Origin x"),
                                       _("Origin y"),      _("Hit box x"),     _("Hit box y"),
                                       _("Hit box width"), _("Hit box height")};
    GtkWidget *form = form_begin();
    for (Field field = 0; field < FIELDS; field++) {
        const bool is_frame_size = field <= FRAME_HEIGHT;
        const int least = is_frame_size ? TILE_SIDE : field >= BOX_WIDTH ? 0 : G_MININT8;
        self->fields[field] =
            form_number(names[field], least, SPRITE_MAX_FRAME_SIDE, is_frame_size ? TILE_SIDE : 1);
        signals_connect(self->fields[field], "value-changed", on_field_changed, self);
        if (field % 2 == 1)
            form_add_pair(form, rows[field / 2], self->fields[field - 1], self->fields[field]);
    }
    form_add_button(form, _("Give All Frames This Origin and Box"), "art.use-for-all");
    return form;
}

GtkWidget *cw_sprite_editor_new(CwDocument *document, bool editable)
{
    static const ArtSource source = {render, draw_over, touched};
    CwSpriteEditor *self = cw_art_editor_new(CW_TYPE_SPRITE_EDITOR, document, editable);
    CwArtEditor *art = &self->art;
    cw_art_editor_add_button(art, art->bar, "cw-select-symbolic", _("Choose a Frame"),
                             "art.tool(0)", "s");
    cw_art_editor_add_button(art, art->bar, "cw-origin-symbolic", _("Place the Origin"),
                             "art.tool(1)", "o");
    cw_art_editor_add_button(art, art->bar, "cw-frame-symbolic", _("Draw the Hit Box"),
                             "art.tool(2)", "b");
    toolbar_add(art->bar,
                toolbar_popover("document-properties-symbolic", _("Frame Size, Origin and Hit Box"),
                                new_frame_form(self)));
    cw_art_editor_add_canvas(art, _("Frames"), &source);
    cw_art_editor_add_button(art, art->bar, NULL, _("Edit Pixels"), "art.edit-picture", "p");
    self->strip = cw_animation_strip_new(art);
    signals_connect(self->strip, "frame-chosen", choose_frame, self);
    gtk_box_append(GTK_BOX(art->body), GTK_WIDGET(self->strip));
    cw_art_editor_show(self);
    return GTK_WIDGET(self);
}

static void cw_sprite_editor_finalize(GObject *object)
{
    CwSpriteEditor *self = CW_SPRITE_EDITOR(object);
    g_clear_pointer(&self->pixmap, pixmap_free);
    g_free(self->picture_path);
    g_free(self->picture_problem);
    G_OBJECT_CLASS(cw_sprite_editor_parent_class)->finalize(object);
}

static void cw_sprite_editor_class_init(CwSpriteEditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_sprite_editor_finalize;
    class->parent_class.show = show;
    class->parent_class.files_changed = load_picture;
}

static void cw_sprite_editor_init(CwSpriteEditor *self)
{
    static const Action entries[] = {
        {.name = "tool", G_CALLBACK(on_tool), .parameter_type = "i", .state = "0"},
        {.name = "use-for-all", G_CALLBACK(use_for_all)},
        {.name = "edit-picture", G_CALLBACK(edit_picture)},
        {0},
    };
    actions_add(self->art.actions, entries, self);
}
