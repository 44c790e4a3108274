#include "app/ui/assets/grid.h"

#include <stdlib.h>

/* ---- Rectangles ---- */

PixelRect rect_between(Point from, Point to)
{
    return (PixelRect){MIN(from.x, to.x), MIN(from.y, to.y), abs(to.x - from.x) + 1,
                       abs(to.y - from.y) + 1};
}

PixelRect rect_within(PixelRect rect, int32_t width, int32_t height)
{
    const Point start = {MAX(rect.x, 0), MAX(rect.y, 0)};
    const Point end = {MIN(rect.x + rect.width, width), MIN(rect.y + rect.height, height)};
    if (end.x <= start.x || end.y <= start.y)
        return (PixelRect){0};
    return (PixelRect){start.x, start.y, end.x - start.x, end.y - start.y};
}

bool rect_holds(PixelRect rect, Point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

bool rect_meets(PixelRect a, PixelRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* ---- Grids ---- */

Grid grid_new(int32_t width, int32_t height, uint32_t value)
{
    const size_t count = (size_t)width * height;
    const Grid grid = {g_new0(uint32_t, count), width, height};
    for (size_t i = 0; value && i < count; i++)
        grid.cells[i] = value;
    return grid;
}

Grid grid_copy(Grid grid, PixelRect area)
{
    const Grid copy = grid_new(area.width, area.height, 0);
    const PixelRect inside = rect_within(area, grid.width, grid.height);
    for (int32_t y = inside.y; y < inside.y + inside.height; y++)
        memcpy(grid_at(copy, inside.x - area.x, y - area.y), grid_at(grid, inside.x, y),
               inside.width * sizeof *grid.cells);
    return copy;
}

void grid_clear(Grid *grid)
{
    g_free(grid->cells);
    *grid = (Grid){0};
}

void grid_flip(Grid grid, bool horizontally, uint32_t bit)
{
    g_auto(Grid) old = grid_copy(grid, grid_area(grid));
    for (int32_t y = 0; y < grid.height; y++) {
        for (int32_t x = 0; x < grid.width; x++) {
            const uint32_t cell = horizontally ? *grid_at(old, grid.width - 1 - x, y)
                                               : *grid_at(old, x, grid.height - 1 - y);
            *grid_at(grid, x, y) = cell ? cell ^ bit : 0;
        }
    }
}

void grid_sample(Grid grid, Grid out, Point first, int32_t step)
{
    for (int32_t y = 0; y < out.height; y++) {
        const uint32_t *row = grid_at(grid, first.x, first.y + y * step);
        for (int32_t x = 0; x < out.width; x++)
            *grid_at(out, x, y) = row[(size_t)x * step];
    }
}

/* ---- The journal ---- */

/* Neighbours that had one value share an entry, so that filling a large area takes few. */
typedef struct Overwritten {
    uint32_t first, count, value;
} Overwritten;

GArray *journal_new(void)
{
    return g_array_new(false, false, sizeof(Overwritten));
}

static void overwrite(Grid grid, GArray *journal, uint32_t index, uint32_t value)
{
    const uint32_t old = grid.cells[index];
    if (old == value)
        return;
    Overwritten *last =
        journal->len ? &g_array_index(journal, Overwritten, journal->len - 1) : NULL;
    if (last && last->value == old && last->first + last->count == index)
        last->count++;
    else
        g_array_append_vals(journal, &(Overwritten){index, 1, old}, 1);
    grid.cells[index] = value;
}

GArray *journal_revert(const GArray *journal, Grid grid)
{
    GArray *opposite = journal_new();
    for (guint i = journal->len; i-- > 0;) {
        const Overwritten run = g_array_index(journal, Overwritten, i);
        for (uint32_t index = run.first; index < run.first + run.count; index++)
            overwrite(grid, opposite, index, run.value);
    }
    return opposite;
}

/* ---- Drawing ---- */

static int32_t wrap(int32_t value, int32_t period)
{
    return (value % period + period) % period;
}

static void paint(const Pen *pen, PixelRect area, bool see_through)
{
    area = rect_within(area, pen->grid.width, pen->grid.height);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t *row =
            grid_at(pen->pattern, 0, wrap(y - pen->anchor.y, pen->pattern.height));
        int32_t column = wrap(area.x - pen->anchor.x, pen->pattern.width);
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (row[column] || !see_through)
                overwrite(pen->grid, pen->journal, y * pen->grid.width + x, row[column]);
            column = column + 1 < pen->pattern.width ? column + 1 : 0;
        }
    }
}

static void pen_box(const Pen *pen, PixelRect area)
{
    paint(pen, area, false);
}

void pen_stamp(const Pen *pen, bool see_through)
{
    paint(pen, (PixelRect){pen->anchor.x, pen->anchor.y, pen->pattern.width, pen->pattern.height},
          see_through);
}

/* The top left corner of the copy of the pattern that covers a point. */
static Point corner_of_copy(const Pen *pen, Point point)
{
    return (Point){point.x - wrap(point.x - pen->anchor.x, pen->pattern.width),
                   point.y - wrap(point.y - pen->anchor.y, pen->pattern.height)};
}

void pen_block(const Pen *pen, Point from, Point to)
{
    PixelRect area = rect_between(corner_of_copy(pen, from), corner_of_copy(pen, to));
    area.width += pen->pattern.width - 1;
    area.height += pen->pattern.height - 1;
    pen_box(pen, area);
}

void pen_frame(const Pen *pen, Point from, Point to)
{
    pen_block(pen, from, (Point){to.x, from.y});
    pen_block(pen, from, (Point){from.x, to.y});
    pen_block(pen, (Point){to.x, from.y}, to);
    pen_block(pen, (Point){from.x, to.y}, to);
}

static int32_t part_way(int32_t from, int32_t to, int32_t step, int32_t steps)
{
    const int32_t gone = (int32_t)((2LL * abs(to - from) * step + steps) / (2LL * steps));
    return to > from ? from + gone : from - gone;
}

void pen_line(const Pen *pen, Point from, Point to)
{
    const int32_t steps = MAX(MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int32_t step = 0; step <= steps; step++) {
        const Point at = {part_way(from.x, to.x, step, steps), part_way(from.y, to.y, step, steps)};
        pen_block(pen, at, at);
    }
}

/* ---- Flooding ---- */

typedef struct Flood {
    Grid grid;
    uint32_t value;
    uint8_t *reached; /* a pattern may itself hold the value */
    GArray *seeds;    /* Point */
} Flood;

static bool is_open(const Flood *flood, int32_t x, int32_t y)
{
    const size_t index = (size_t)y * flood->grid.width + x;
    return flood->grid.cells[index] == flood->value && !flood->reached[index];
}

static void sow_row(const Flood *flood, int32_t left, int32_t right, int32_t y)
{
    if (y < 0 || y >= flood->grid.height)
        return;
    for (int32_t x = left; x <= right; x++) {
        if (is_open(flood, x, y) && (x == left || !is_open(flood, x - 1, y)))
            g_array_append_vals(flood->seeds, &(Point){x, y}, 1);
    }
}

static void flood_row(const Flood *flood, const Pen *pen, Point seed)
{
    int32_t left = seed.x;
    int32_t right = seed.x;
    while (left > 0 && is_open(flood, left - 1, seed.y))
        left--;
    while (right + 1 < flood->grid.width && is_open(flood, right + 1, seed.y))
        right++;
    memset(flood->reached + (size_t)seed.y * flood->grid.width + left, true, right - left + 1);
    pen_box(pen, (PixelRect){left, seed.y, right - left + 1, 1});
    sow_row(flood, left, right, seed.y - 1);
    sow_row(flood, left, right, seed.y + 1);
}

void pen_flood(const Pen *pen, Point start)
{
    if (!rect_holds(grid_area(pen->grid), start))
        return;
    g_autofree uint8_t *reached = g_malloc0_n(pen->grid.width, pen->grid.height);
    g_autoptr(GArray) seeds = g_array_new(false, false, sizeof(Point));
    const Flood flood = {pen->grid, *grid_at(pen->grid, start.x, start.y), reached, seeds};
    g_array_append_val(seeds, start);
    while (seeds->len > 0) {
        const Point seed = g_array_index(seeds, Point, seeds->len - 1);
        g_array_set_size(seeds, seeds->len - 1);
        if (is_open(&flood, seed.x, seed.y))
            flood_row(&flood, pen, seed);
    }
}
