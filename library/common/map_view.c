/* The tile map holds a window on to the game's map, a little larger than the screen. As the view
 * moves, a strip of blocks is drawn on one side of the window, over what fell out of the other.
 *
 * This runs in every frame of a scrolling game, so its functions share variables where they might
 * have had parameters, which cc65 is slow to pass. */
#include <cartwright/display.h>
#include <cartwright/tile.h>

#include "fast.h"
#include "open_map.h"
#include "video.h"

#define RING_ROWS (TILEMAP_ROWS / 2)

/* The screen can touch one block more than it is wide, and the window has a spare on each side. */
#define WINDOW_COLUMNS (SCREEN_WIDTH / MAP_BLOCK_SIZE + 3)
#define WINDOW_ROWS MAP_WINDOW_ROWS

/* The view can move this far inside the window. Once it is near an edge, a column cannot wait. */
#define SPARE_PIXELS (WINDOW_COLUMNS * MAP_BLOCK_SIZE - SCREEN_WIDTH)
#define HURRY_PIXELS 5

/* In blocks */
#define COLUMN_PART 5

#define FIRST_LINE map_strip
#define SECOND_LINE (map_strip + MAP_LINE_CELLS)
#define PALETTES (map_strip + 2 * MAP_LINE_CELLS)

u8 map_strip[3 * MAP_LINE_CELLS];

/* The view, in pixels */
static u16 view_x, view_y, max_x, max_y;

/* The window, in blocks: where it is, where the view wants it, and where it was when its strips had
 * last all been sent */
static u16 left, top, max_left, max_top;
static u16 wanted_left, wanted_top;
static u16 sent_left, sent_top;
static u8 columns, rows;

/* Set while all three agree, which they do until the view crosses a block's edge */
static u8 is_settled;

/* The rows that the status bar takes from the tile map, those that are left, and 16 times those */
#ifdef MAP_HOLDS_BAR
static u8 bar_rows, ring_rows, ring_rows_16;
#else
#define bar_rows 0
#endif

/* ---- Drawing ---- */

/* The strip's first block in the map, and its first cell in the tile map */
static u16 strip_column, strip_row;
static u8 strip_x, strip_y;

/* The column that is next to join the window, and how many of its blocks have been drawn */
static u16 new_column;
static u8 new_blocks;

static const u8 *strip_cell;

static void find_strip(void)
{
#ifdef MAP_HOLDS_BAR
    FAST u16 row;

    for (row = strip_row - bar_rows; row >= ring_rows_16;)
        row -= ring_rows_16;
    for (strip_y = (u8)row; strip_y >= ring_rows;)
        strip_y -= ring_rows;
    strip_y += bar_rows;
#else
    strip_y = (u8)strip_row & (RING_ROWS - 1);
#endif
    strip_y = (u8)(strip_y << 1) | CELLS_UNDER_BAR;
    strip_x = (u8)strip_column << 1;
    map_pixel_x = strip_column << 4;
    map_pixel_y = strip_row << 4;
    strip_cell = MAP_FIND_CELL();
}

/* The line of cells that is further from the view goes last, since it may arrive a frame late. */
static void draw_row(u8 count, u8 is_above)
{
    FAST u8 cells;

    cells = count << 1;
    find_strip();
    MAP_ENTER_BANK();
    map_read_row(strip_cell, count);
    MAP_LEAVE_BANK();
    blocks_paint_row(strip_x, strip_y, PALETTES, cells);
    if (!is_above)
        cells_write_row(strip_x, strip_y, FIRST_LINE, cells);
    cells_write_row(strip_x, strip_y + 1, SECOND_LINE, cells);
    if (is_above)
        cells_write_row(strip_x, strip_y, FIRST_LINE, cells);
}

/* Draws the next `count` blocks of the new column, or as many as are left. */
static void draw_column(u8 count)
{
    FAST u8 first, cells;

    first = bar_rows + new_blocks;
    cells = rows - first;
    if (cells > count)
        cells = count;
    if (!cells)
        return;
    new_blocks += cells;
    strip_column = new_column;
    strip_row = top + first;
    find_strip();
    MAP_ENTER_BANK();
    map_read_column(strip_cell, cells);
    MAP_LEAVE_BANK();
    cells <<= 1;
    blocks_paint_column(strip_x, strip_y, PALETTES, cells);
    cells_write_column(strip_x, strip_y, FIRST_LINE, cells);
    cells_write_column(strip_x + 1, strip_y, SECOND_LINE, cells);
}

static void draw_window(void)
{
    strip_column = left = wanted_left;
    top = wanted_top;
    new_blocks = 0;
    for (strip_row = top + bar_rows; strip_row < top + rows; ++strip_row)
        draw_row(columns, 0);
}

void map_redraw_block(u16 column, u16 row)
{
    if (column == new_column)
        new_blocks = 0;
    if ((u16)(column - left) >= columns || (u16)(row - top - bar_rows) >= (u8)(rows - bar_rows))
        return;
    strip_column = column;
    strip_row = row;
    draw_row(1, 0);
}

/* ---- Scrolling ---- */

/* Whether a window that starts there holds all that can be seen */
#define COVERS_ACROSS(start) \
    ((start) == wanted_left || (u16)(view_x - ((start) << 4)) <= SPARE_PIXELS)
#define COVERS_DOWN(start) \
    ((start) == wanted_top || \
     (u16)(view_y + SCREEN_MARGIN - ((start) << 4)) <= \
         WINDOW_ROWS * MAP_BLOCK_SIZE - (SCREEN_HEIGHT - 2 * SCREEN_MARGIN))

/* A strip that is not needed yet waits until the queue can take it without holding up the game. */
#define STRIP_FITS() (kq_vram_queue_used <= (QueueSize)(VRAM_QUEUE_BYTES - MAP_STRIP_QUEUE_BYTES))

static void choose_window(void)
{
    wanted_left = view_x >> 4;
    if (wanted_left)
        --wanted_left;
    if (wanted_left > max_left)
        wanted_left = max_left;

    wanted_top = view_y - MAP_PIXELS_ABOVE;
    wanted_top = wanted_top & 0x8000 ? 0 : wanted_top >> 4;
    if (wanted_top > max_top)
        wanted_top = max_top;
}

static void add_row(void)
{
    strip_column = left;
    new_blocks = 0;
    if (top < wanted_top) {
        strip_row = top++ + rows;
        draw_row(columns, 0);
    } else {
        strip_row = --top + bar_rows;
        draw_row(columns, 1);
    }
}

static void add_to_column(u8 count)
{
    FAST u16 column;

    column = left < wanted_left ? left + columns : left - 1;
    if (column != new_column) {
        new_column = column;
        new_blocks = 0;
    }
    draw_column(count);
    if ((u8)(bar_rows + new_blocks) != rows)
        return;
    new_blocks = 0;
    left = left < wanted_left ? left + 1 : left - 1;
}

/* A column is much of a frame's time. While there is no hurry it is drawn in parts, in frames in
 * which the game has drawn nothing. */
static void move_window(void)
{
    if (top == wanted_top &&
        (u16)(view_x - (left << 4) - HURRY_PIXELS) <= SPARE_PIXELS - 2 * HURRY_PIXELS) {
        if (!kq_vram_queue_used)
            add_to_column(COLUMN_PART);
        return;
    }
    if ((u16)(wanted_left - left + WINDOW_COLUMNS) > 2 * WINDOW_COLUMNS ||
        (u16)(wanted_top - top + WINDOW_ROWS) > 2 * WINDOW_ROWS)
        draw_window();
    while (top != wanted_top && (STRIP_FITS() || !COVERS_DOWN(top)))
        add_row();
    while (left != wanted_left && (STRIP_FITS() || !COVERS_ACROSS(left)))
        add_to_column(WINDOW_ROWS);
}

#ifdef MAP_SHORT_QUEUE
static u8 row_is_in_time;
#else
#define row_is_in_time 0
#endif

static void catch_up(void)
{
    choose_window();
    if (!kq_vram_queue_used) {
        sent_left = left;
        sent_top = top;
    }
    if (left != wanted_left || top != wanted_top)
        move_window();
    else
        is_settled = sent_left == left && sent_top == top;
    if (row_is_in_time)
        sent_top = top;

    /* Better a late frame than one that shows blocks before they have arrived. */
    if (!COVERS_ACROSS(sent_left) || !COVERS_DOWN(sent_top)) {
        vram_flush();
        sent_left = left;
        sent_top = top;
    }
}

static void set_view(s16 x, s16 y)
{
    FAST u16 new_x, new_y;

    new_x = x;
    new_y = y;
    if (new_x > max_x)
        new_x = new_x & 0x8000 ? 0 : max_x;
    if (new_y > max_y)
        new_y = new_y & 0x8000 ? 0 : max_y;
    if ((new_x ^ view_x) >= MAP_BLOCK_SIZE ||
        ((new_y + SCREEN_MARGIN) ^ (view_y + SCREEN_MARGIN)) >= MAP_BLOCK_SIZE)
        is_settled = 0;
#ifdef MAP_SHORT_QUEUE
    row_is_in_time = !is_settled && kq_vram_queue_used <= MAP_SHORT_QUEUE &&
                     (u16)(new_y - view_y + MAP_SHORT_STEP) <= 2 * MAP_SHORT_STEP;
#endif
    view_x = new_x;
    view_y = new_y;
}

void map_scroll(s16 x, s16 y)
{
    set_view(x, y);
    if (!is_settled)
        catch_up();
    scroll_set(view_x, view_y);
}

/* How far something of this size can move inside that one */
static u16 travel(u16 inside, u16 size)
{
    return inside > size ? inside - size : 0;
}

void map_start_view(s16 x, s16 y)
{
    max_x = travel(map_width, SCREEN_WIDTH);
    max_y = travel(map_height, SCREEN_HEIGHT);
    max_left = travel(map_width >> 4, WINDOW_COLUMNS);
    max_top = travel(map_now.height, WINDOW_ROWS);
    columns = (map_width >> 4) - max_left;
    rows = columns ? map_now.height - max_top : 0;
#ifdef MAP_HOLDS_BAR
    bar_rows = (u8)(scroll_status_rows + 1) >> 1;
    ring_rows = RING_ROWS - bar_rows;
    ring_rows_16 = ring_rows << 4;
    if (bar_rows > rows)
        bar_rows = rows;
    if (bar_rows && !scroll_ring_top)
        max_y = 0;
    scroll_hides_seam = max_y != 0;
#endif

    display_off();
    set_view(x, y);
    choose_window();
    draw_window();
    catch_up();
    scroll_set(view_x, view_y);
}
