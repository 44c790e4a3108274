/* Showing the frame budget. Each console measures it in its own way. */
#include <cartwright/budget.h>

#ifndef CW_RELEASE

#include <cartwright/text.h>
#include <cartwright/tile.h>

#include "fast.h"
#include "format.h"
#include "video.h"

#define SCALE(lines) ((25600u + (lines)-1) / (lines))
#define LIMIT(lines) (65535u / SCALE(lines))
#define PERCENT_PER_256_LINES BY_LINES(SCALE)
#define LINES_FOR_255_PERCENT BY_LINES(LIMIT)

#define WARNING_PERCENT 80
#define STEPS_PER_CELL 4
#define STEPS_PER_256_PERCENT (256u * BUDGET_BAR_CELLS * STEPS_PER_CELL / 100 + 1)
#define BAR_COLOUR 2

/* Multiplying by a fraction of 256 is much faster than dividing. */
u8 budget_get_percent(void)
{
    u16 lines = budget_get_lines();

    if (lines >= LINES_FOR_255_PERCENT)
        return 255;
    return lines * PERCENT_PER_256_LINES >> 8;
}

#define BAR(row) TILE(00000000, 33333333, row, row, row, row, 33333333, 00000000)
static const u8 bar_art[] = {BAR(00000000), BAR(22000000), BAR(22220000), BAR(22222200),
                             BAR(22222222)};

static Colour colour_for(u8 percent)
{
    if (percent > 100)
        return COLOUR_RED;
    return percent >= WARNING_PERCENT ? COLOUR_YELLOW : COLOUR_GREEN;
}

void budget_draw_bar(u8 x, u8 y, u8 palette)
{
    /* The bar is a view of full cells, then one that is partly full, then empty ones. */
    static u8 cells[2 * BUDGET_BAR_CELLS + 1];
    FAST u8 percent, steps;
    FAST Colour colour;

    if (!cells[0]) {
        tile_load(BUDGET_BAR_TILE, TILE_COUNT(bar_art), bar_art);
        for (steps = 0; steps != sizeof cells; ++steps)
            cells[steps] = BUDGET_BAR_TILE + (steps < BUDGET_BAR_CELLS ? STEPS_PER_CELL : 0);
    }
    percent = budget_get_percent();
    colour = colour_for(percent);
    steps = (percent < 100 ? percent : 100) * STEPS_PER_256_PERCENT >> 8;
    cells[BUDGET_BAR_CELLS] = BUDGET_BAR_TILE + steps % STEPS_PER_CELL;
    tilemap_draw(x, y, BUDGET_BAR_CELLS, 1, cells + BUDGET_BAR_CELLS - steps / STEPS_PER_CELL);
#ifdef CELLS_HAVE_PEN
    if (CELLS_HAVE_PEN)
        return;
#endif
    tilemap_set_palette(x, y, BUDGET_BAR_CELLS, 1, palette);
    if (kq_palette_shadow[(u8)(palette % PALETTE_COUNT * PALETTE_COLOURS + BAR_COLOUR)] != colour)
        palette_set_background_colour(palette, BAR_COLOUR, colour);
}

/* The figure takes the first three places, and its unit the rest. text_printf(), or even a print
 * for each part, would take a noticeable share of the frame. */
static char line[sizeof "255FPS"];

static void set_figure(u8 value)
{
    format_decimal(value, 3);
    line[0] = value >= 100 ? FORMAT_NUMBER_END[-3] : ' ';
    line[1] = value >= 10 ? FORMAT_NUMBER_END[-2] : ' ';
    line[2] = FORMAT_NUMBER_END[-1];
}

void budget_print_percent(u8 x, u8 y)
{
    set_figure(budget_get_percent());
    line[3] = '%';
    line[4] = '\0';
    text_print(x, y, line);
}

void budget_print_fps(u8 x, u8 y)
{
    u16 lines = budget_get_lines();
    u8 rate = system_is_pal() ? 50 : 60;

    if (lines >= LINES_IN_FRAME)
        rate /= lines / LINES_IN_FRAME + 1;
    set_figure(rate);
    line[3] = 'F';
    line[4] = 'P';
    line[5] = 'S';
    text_print(x, y, line + 1); /* two digits are enough */
}

#endif
