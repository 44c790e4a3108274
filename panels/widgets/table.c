#include "panels/widgets/table_private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

enum {
    ROW_PADDING = 4,
    LEAST_ROW_HEIGHT = 18, /* room for a sprite of 16 lines */
    MARGIN = 3,
};

G_DEFINE_FINAL_TYPE(CwTable, cw_table, CW_TYPE_CANVAS)

void table_cell_printf(TableCell *cell, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(cell->text, sizeof cell->text, format, arguments);
    va_end(arguments);
}

void table_get_cell(const CwTable *self, uint32_t row, uint32_t column, TableCell *cell)
{
    memset(cell, 0, sizeof *cell);
    self->source->cell(self->data, row, column, cell);
}

/* ---- Geometry ---- */

/* The titles take the place of one more row. */
graphene_rect_t table_cell_area(CwTable *self, uint32_t row, uint32_t column)
{
    const graphene_point_t origin = cw_canvas_origin(CW_CANVAS(self));
    const Column *place = table_column(self, column);
    return GRAPHENE_RECT_INIT(place->x - origin.x, (row + 1.0) * self->row_height - origin.y,
                              place->width, self->row_height);
}

/* Without it, a number would seem to belong to the words that follow. */
static int gap_before(CwTable *self, uint32_t index)
{
    const bool crowded = index > 0 && table_column(self, index - 1)->flags & COLUMN_RIGHT &&
                         !(table_column(self, index)->flags & COLUMN_RIGHT);
    return crowded ? ROW_PADDING : 0;
}

static int least_width(CwTable *self)
{
    const int character = style_text_metrics(GTK_WIDGET(self)).width;
    int width = 2 * MARGIN;
    for (uint32_t i = 0; i < self->columns->len; i++)
        width += (table_column(self, i)->characters + 1) * character + gap_before(self, i);
    return width;
}

/* What each column with that flag gets of `pixels`. */
static int share_of(CwTable *self, ColumnFlags flag, int pixels)
{
    int count = 0;
    for (uint32_t i = 0; i < self->columns->len; i++)
        count += !!(table_column(self, i)->flags & flag);
    return (int)floor((double)pixels / MAX(count, 1));
}

static graphene_size_t cw_table_lay_out(CwCanvas *canvas, int width, int height G_GNUC_UNUSED)
{
    CwTable *self = CW_TABLE(canvas);
    const TextMetrics text = style_text_metrics(GTK_WIDGET(self));
    self->row_height = MAX(text.height + ROW_PADDING, LEAST_ROW_HEIGHT);
    const int spare = width - least_width(self);
    const ColumnFlags giving = spare > 0 ? COLUMN_EXPAND : COLUMN_SHRINKS;
    const int share = share_of(self, giving, spare);
    int x = MARGIN;
    for (uint32_t i = 0; i < self->columns->len; i++) {
        Column *column = table_column(self, i);
        column->width = (column->characters + 1) * text.width;
        if (column->flags & giving)
            column->width = MAX(column->width + share, 2 * text.width);
        x += gap_before(self, i);
        column->x = x;
        x += column->width;
    }
    return GRAPHENE_SIZE_INIT(x, (self->rows + 1.0) * self->row_height);
}

/* ---- Drawing ---- */

typedef struct Row {
    uint32_t index;
    const TableCell *cells;
} Row;

static graphene_rect_t strip_area(CwTable *self, uint32_t column)
{
    graphene_rect_t area = table_cell_area(self, 0, column);
    area.origin.y = 0;
    return area;
}

static graphene_rect_t text_area(CwTable *self, graphene_rect_t area)
{
    const int gap = style_text_metrics(GTK_WIDGET(self)).width;
    area.origin.x += floorf(gap / 2.0F);
    area.size.width -= gap;
    return area;
}

static TextAlign align_of(const Column *column)
{
    return column->flags & COLUMN_RIGHT     ? TEXT_RIGHT
           : column->flags & COLUMN_CENTRED ? TEXT_CENTRE
                                            : TEXT_LEFT;
}

static void indent(graphene_rect_t *area, float by)
{
    area->origin.x += by;
    area->size.width -= by;
}

static void draw_cell_picture(GtkSnapshot *snapshot, const TableCell *cell, graphene_rect_t *area)
{
    const float fit = (area->size.height - 2) / cell->pixels_height;
    const float scale = fit < 1 ? fit : floorf(fit);
    const float height = roundf(cell->pixels_height * scale);
    const graphene_rect_t place =
        GRAPHENE_RECT_INIT(area->origin.x, floorf((area->size.height - height) / 2),
                           roundf(cell->pixels_width * scale), height);
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.5F, 0.5F, 0.5F, 0.35F}, &place);
    style_picture(snapshot, cell->pixels, cell->pixels_width, cell->pixels_height, place);
    indent(area, place.size.width + ROW_PADDING);
}

static void draw_swatch(GtkWidget *widget, GtkSnapshot *snapshot, const TableCell *cell,
                        graphene_rect_t area)
{
    const GdkRGBA colour = style_pixel_colour(cell->swatch);
    gtk_snapshot_append_color(snapshot, &colour, graphene_rect_inset(&area, 1, 1));
    style_outline(snapshot, style_colour(TONE_PLAIN, 0.2F), area, 1);
    if (strlen(cell->text) * style_text_metrics(widget).width <= area.size.width)
        style_text(widget, snapshot, cell->text, style_ink_on(colour), area, TEXT_CENTRE);
}

static void draw_cell(CwTable *self, GtkSnapshot *snapshot, const TableCell *cell, uint32_t column)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const graphene_rect_t whole = strip_area(self, column);
    graphene_rect_t area = text_area(self, whole);
    if (cell->swatch) {
        draw_swatch(widget, snapshot, cell, whole);
        return;
    }
    if (cell->highlighted) {
        style_fill(snapshot, style_colour(TONE_WARNING, 0.22F), whole.origin.x + 1, 1,
                   whole.size.width - 2, whole.size.height - 2);
        style_fill(snapshot, style_colour(TONE_WARNING, 1), whole.origin.x + 1,
                   whole.size.height - 2, whole.size.width - 2, 1);
    }
    if (cell->bar > 0) {
        const Tone tone = cell->bar_tone == TONE_PLAIN ? TONE_ACCENT : cell->bar_tone;
        style_fill(snapshot, style_colour(tone, 0.3F), area.origin.x, 2,
                   ceil(area.size.width * MIN(cell->bar, 1)), area.size.height - 4);
    }
    indent(&area, cell->indent * style_text_metrics(widget).width);
    if (cell->pixels && cell->pixels_height)
        draw_cell_picture(snapshot, cell, &area);
    style_text(widget, snapshot, cell->text, style_colour(cell->tone, 1), area,
               align_of(table_column(self, column)));
}

static void draw_row(GtkWidget *widget, GtkSnapshot *snapshot, const void *data)
{
    CwTable *self = CW_TABLE(widget);
    const Row *row = data;
    const int width = gtk_widget_get_width(widget);
    const bool selected = (int32_t)row->index == self->cursor_row;
    if (selected) {
        style_fill(snapshot, style_colour(TONE_ACCENT, 0.2F), 0, 0, width, self->row_height);
        style_fill(snapshot, style_colour(TONE_ACCENT, 1), 0, 0, 2, self->row_height);
    } else if (row->cells[0].heading || row->index % 2) {
        style_fill(snapshot, style_colour(TONE_PLAIN, row->cells[0].heading ? 0.1F : 0.035F), 0, 0,
                   width, self->row_height);
    }
    if (row->cells[0].heading) {
        const graphene_rect_t area =
            GRAPHENE_RECT_INIT(MARGIN, 0, width - MARGIN, self->row_height);
        style_text(widget, snapshot, row->cells[0].text, style_colour(row->cells[0].tone, 1),
                   text_area(self, area), TEXT_LEFT);
        return;
    }
    for (uint32_t i = 0; i < self->columns->len; i++)
        draw_cell(self, snapshot, &row->cells[i], i);
    const ColumnFlags flags = table_column(self, self->cursor_column)->flags;
    if (selected && flags & (COLUMN_EDITABLE | COLUMN_BUTTON))
        style_outline(snapshot, style_colour(TONE_ACCENT, 1), strip_area(self, self->cursor_column),
                      row->cells[self->cursor_column].swatch ? 2 : 1);
}

static void draw_titles(GtkWidget *widget, GtkSnapshot *snapshot, const void *data G_GNUC_UNUSED)
{
    CwTable *self = CW_TABLE(widget);
    for (uint32_t i = 0; i < self->columns->len; i++) {
        const Column *column = table_column(self, i);
        const graphene_rect_t area = strip_area(self, i);
        style_text(widget, snapshot, column->title, style_colour(TONE_DIM, 1),
                   column->flags & COLUMN_CENTRED ? area : text_area(self, area), align_of(column));
    }
    style_fill(snapshot, style_colour(TONE_PLAIN, 0.15F), 0, self->row_height - 1,
               gtk_widget_get_width(widget), 1);
}

static void describe_columns(CwTable *self, Strips *strips)
{
    const float left = cw_canvas_origin(CW_CANVAS(self)).x;
    strips_describe(strips, &left, sizeof left);
    strips_describe(strips, self->columns->data, self->columns->len * sizeof(Column));
}

static void describe_cell(Strips *strips, const TableCell *cell)
{
    strips_describe(strips, cell->text, strlen(cell->text) + 1);
    strips_describe(strips, &cell->tone, sizeof *cell - offsetof(TableCell, tone));
    if (cell->pixels)
        strips_describe(strips, cell->pixels,
                        cell->pixels_width * cell->pixels_height * sizeof *cell->pixels);
}

static void append_rows(CwTable *self, GtkSnapshot *snapshot, int width, int height)
{
    Strips *strips = cw_canvas_strips(CW_CANVAS(self));
    const uint32_t first = cw_canvas_origin(CW_CANVAS(self)).y / self->row_height;
    const uint32_t in_sight = height / self->row_height + 1;
    g_autofree TableCell *cells = g_new(TableCell, self->columns->len);
    for (uint32_t row = first; row < MIN(first + in_sight, self->rows); row++) {
        const int32_t look[] = {
            row % 2, (int32_t)row == self->cursor_row ? (int32_t)self->cursor_column : -1};
        strips_describe(strips, look, sizeof look);
        describe_columns(self, strips);
        for (uint32_t i = 0; i < self->columns->len; i++) {
            table_get_cell(self, row, i, &cells[i]);
            describe_cell(strips, &cells[i]);
        }
        const float y = table_cell_area(self, row, 0).origin.y;
        strips_append(strips, snapshot, 1 + row % in_sight,
                      GRAPHENE_RECT_INIT(0, y, width, self->row_height), draw_row,
                      &(Row){row, cells});
    }
}

static void cw_table_draw(CwCanvas *canvas, GtkSnapshot *snapshot)
{
    CwTable *self = CW_TABLE(canvas);
    GtkWidget *widget = GTK_WIDGET(self);
    Strips *strips = cw_canvas_strips(canvas);
    const int width = gtk_widget_get_width(widget);
    const int height = gtk_widget_get_height(widget);
    const graphene_rect_t body =
        GRAPHENE_RECT_INIT(0, self->row_height, width, MAX(height - self->row_height, 0));
    if (self->columns->len == 0)
        return;
    describe_columns(self, strips);
    for (uint32_t i = 0; i < self->columns->len; i++)
        strips_describe(strips, table_column(self, i)->title, strlen(table_column(self, i)->title));
    strips_append(strips, snapshot, 0, GRAPHENE_RECT_INIT(0, 0, width, self->row_height),
                  draw_titles, NULL);
    if (self->rows == 0 && self->placeholder)
        style_paragraph(widget, snapshot, self->placeholder, body);
    gtk_snapshot_push_clip(snapshot, &body);
    append_rows(self, snapshot, width, height);
    gtk_snapshot_pop(snapshot);
}

/* ---- The model ---- */

CwTable *cw_table_new(const char *name, const TableSource *source, void *data)
{
    CwTable *self = g_object_new(CW_TYPE_TABLE, NULL);
    self->source = source;
    self->data = data;
    widget_name(self, name);
    return self;
}

void cw_table_set_columns(CwTable *self, const TableColumn *columns)
{
    table_end_edit(self);
    g_array_set_size(self->columns, 0);
    for (; columns->title; columns++) {
        const char *title = *columns->title ? _(columns->title) : "";
        const Column column = {
            .title = g_strdup(title),
            .characters = MAX(columns->width, g_utf8_strlen(title, -1)),
            .flags = columns->flags,
        };
        g_array_append_val(self->columns, column);
    }
    if (self->cursor_column >= self->columns->len)
        self->cursor_column = 0;
    cw_canvas_lay_out(CW_CANVAS(self));
}

void cw_table_widen(CwTable *self, uint32_t column, uint32_t characters)
{
    Column *widened = &g_array_index(self->columns, Column, column);
    if (characters <= (uint32_t)widened->characters)
        return;
    widened->characters = characters;
    cw_canvas_lay_out(CW_CANVAS(self));
}

void cw_table_set_rows(CwTable *self, uint32_t count)
{
    GtkAdjustment *down = cw_canvas_adjustment(CW_CANVAS(self), GTK_ORIENTATION_VERTICAL);
    const double page = gtk_adjustment_get_page_size(down);
    const bool at_end =
        page == 0 || gtk_adjustment_get_value(down) + page >= gtk_adjustment_get_upper(down) - 1;
    self->rows = count;
    if (self->cursor_row >= (int64_t)count)
        cw_table_select(self, TABLE_NO_ROW);
    cw_canvas_lay_out(CW_CANVAS(self));
    if (self->follows_end && at_end)
        gtk_adjustment_set_value(down, gtk_adjustment_get_upper(down));
}

void cw_table_set_placeholder(CwTable *self, const char *text)
{
    g_free(self->placeholder);
    self->placeholder = g_strdup(text);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void cw_table_fix_height(CwTable *self, uint32_t rows)
{
    gtk_widget_set_vexpand(GTK_WIDGET(self), false);
    gtk_widget_set_size_request(GTK_WIDGET(self), -1, (rows + 1) * self->row_height + MARGIN);
}

void cw_table_set_follows_end(CwTable *self, bool follows)
{
    self->follows_end = follows;
}

void cw_table_select_cell(CwTable *self, int32_t row, uint32_t column)
{
    if (row >= (int64_t)self->rows || column >= self->columns->len)
        row = TABLE_NO_ROW;
    if (row == self->cursor_row && (column == self->cursor_column || row == TABLE_NO_ROW))
        return;
    table_end_edit(self);
    self->cursor_row = row;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (row == TABLE_NO_ROW)
        return;
    self->cursor_column = column;
    const Column *place = table_column(self, column);
    const float height = gtk_widget_get_height(GTK_WIDGET(self));
    graphene_rect_t area = GRAPHENE_RECT_INIT(place->x - MARGIN, (double)row * self->row_height,
                                              place->width + MARGIN, 2 * self->row_height);
    /* After a jump, what lies on both sides of the row is of interest. */
    const float from_top = area.origin.y - cw_canvas_origin(CW_CANVAS(self)).y;
    if (from_top < -area.size.height || from_top > height)
        graphene_rect_inset(&area, 0, -MAX(height - area.size.height, 0) / 2);
    cw_canvas_reveal(CW_CANVAS(self), area);
}

void cw_table_select(CwTable *self, int32_t row)
{
    cw_table_select_cell(self, row, self->cursor_column);
}

int32_t cw_table_selected(CwTable *self)
{
    return self->cursor_row;
}

uint32_t cw_table_selected_column(CwTable *self)
{
    return self->cursor_column;
}

void table_append_row_text(const CwTable *self, uint32_t row, GString *text)
{
    for (uint32_t i = 0; i < self->columns->len; i++) {
        TableCell cell;
        table_get_cell(self, row, i, &cell);
        g_autofree char *valid = g_utf8_make_valid(cell.text, -1);
        g_string_append_printf(text, "%s%s", i ? "\t" : "", valid);
        if (cell.heading)
            break;
    }
}

char *cw_table_to_text(CwTable *self)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < self->columns->len; i++)
        g_string_append_printf(text, "%s%s", i ? "\t" : "", table_column(self, i)->title);
    for (uint32_t row = 0; row < self->rows; row++)
        table_append_row_text(self, row, g_string_append_c(text, '\n'));
    return g_string_free(g_string_append_c(text, '\n'), false);
}

/* ---- The widget ---- */

/* Its natural width shows every column. */
static void cw_table_measure(GtkWidget *widget, GtkOrientation orientation,
                             int for_size G_GNUC_UNUSED, int *minimum, int *natural,
                             int *minimum_baseline G_GNUC_UNUSED,
                             int *natural_baseline G_GNUC_UNUSED)
{
    CwTable *self = CW_TABLE(widget);
    *minimum = 0;
    *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? least_width(self) : 0;
}

static void cw_table_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    CwTable *self = CW_TABLE(widget);
    GTK_WIDGET_CLASS(cw_table_parent_class)->size_allocate(widget, width, height, baseline);
    if (!gtk_widget_get_visible(self->editor))
        return;
    GtkRequisition least;
    gtk_widget_get_preferred_size(self->editor, &least, NULL);
    const graphene_rect_t cell = table_cell_area(self, self->cursor_row, self->cursor_column);
    const GtkAllocation place = {cell.origin.x, cell.origin.y, MAX(cell.size.width, least.width),
                                 MAX(cell.size.height, least.height)};
    gtk_widget_size_allocate(self->editor, &place, -1);
}

static void cw_table_finalize(GObject *object)
{
    CwTable *self = CW_TABLE(object);
    g_array_unref(self->columns);
    g_free(self->placeholder);
    G_OBJECT_CLASS(cw_table_parent_class)->finalize(object);
}

static void cw_table_class_init(CwTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_table_finalize;
    GTK_WIDGET_CLASS(class)->measure = cw_table_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = cw_table_size_allocate;
    CW_CANVAS_CLASS(class)->lay_out = cw_table_lay_out;
    CW_CANVAS_CLASS(class)->draw = cw_table_draw;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_TABLE);
}

static void column_clear(void *column)
{
    g_free(((Column *)column)->title);
}

static void cw_table_init(CwTable *self)
{
    self->columns = g_array_new(false, false, sizeof(Column));
    g_array_set_clear_func(self->columns, column_clear);
    self->cursor_row = TABLE_NO_ROW;
    self->row_height = LEAST_ROW_HEIGHT;
    table_add_input(self);
}
