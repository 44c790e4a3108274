/* Drawing on a grid of numbers, which are a picture's colours or a map's tiles. */
#pragma once

#include "app/assets/fault.h"
#include "app/assets/pixmap.h"

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Grid {
    uint32_t *cells; /* row by row */
    int32_t width, height;
} Grid;

/* ---- Rectangles ---- */

/* With both points as corners, and inside it. */
PixelRect rect_between(Point from, Point to);
PixelRect rect_within(PixelRect rect, int32_t width, int32_t height);
bool rect_holds(PixelRect rect, Point point);
bool rect_meets(PixelRect a, PixelRect b);

/* ---- Grids that own their cells ---- */

Grid grid_new(int32_t width, int32_t height, uint32_t value);
/* What lies outside `grid` is copied as 0. */
Grid grid_copy(Grid grid, PixelRect area);
void grid_clear(Grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)
/* Every cell but 0 also has `bit` toggled, which is how a map turns its tiles over. */
void grid_flip(Grid grid, bool horizontally, uint32_t bit);

/* Fills `out` with every `step`th cell from `first`; they must all be within the grid. */
void grid_sample(Grid grid, Grid out, Point first, int32_t step);

static inline Grid grid_of_pixmap(const Pixmap *pixmap)
{
    return (Grid){pixmap->pixels, (int32_t)pixmap->width, (int32_t)pixmap->height};
}

static inline uint32_t *grid_at(Grid grid, int32_t x, int32_t y)
{
    return &grid.cells[(size_t)y * grid.width + x];
}

static inline PixelRect grid_area(Grid grid)
{
    return (PixelRect){0, 0, grid.width, grid.height};
}

/* ---- Drawing. All of it is clipped to the grid, and noted so that it can be taken back. ---- */

typedef struct Pen {
    Grid grid;
    GArray *journal;
    Grid pattern; /* repeats without end */
    Point anchor; /* where one copy of it has its top left corner */
} Pen;

GArray *journal_new(void);
/* Takes back what the journal holds, and returns a journal that takes back that in turn. */
GArray *journal_revert(const GArray *journal, Grid grid);

/* These three draw whole copies of the pattern. */
void pen_line(const Pen *pen, Point from, Point to);
void pen_frame(const Pen *pen, Point from, Point to);
void pen_block(const Pen *pen, Point from, Point to);
/* Over the equal cells that are joined to `start` by their sides. */
void pen_flood(const Pen *pen, Point start);
/* One copy at the anchor. With `see_through`, its cells of 0 leave the grid as it is. */
void pen_stamp(const Pen *pen, bool see_through);
