/* The NES's status bar. MMC3's line counter splits the screen if it can, and otherwise sprite 0,
 * which makes only one split, so that the picture cannot scroll up and down past the bar's rows. */
#include <cartwright/display.h>
#include <cartwright/sprite.h>

#include "nes_video.h"

/* Far enough left that the scroll registers are written before the line ends */
#define SPLIT_X 32

/* ---- Sprite 0 ---- */

/* Hides it behind the rule. A tall sprite shows the blank tile before it too. */
static u8 place_split_sprite(u8 rows)
{
    if (!sprite_reserved) {
        if (kq_sprite_active[0])
            return 0;
        sprite_alloc();
        sprite_reserved = 1;
    }
    sprite_set_pos(0, SPLIT_X, rows * 8 - kq_sprite_height);
    sprite_set_tile(0, kq_sprite_height > 8 ? STATUS_BAR_TILE : STATUS_BAR_TILE + 1);
    sprite_set_flags(0, SPRITE_FLAG_PRIORITY);
    return 1;
}

static void free_split_sprite(void)
{
    if (sprite_reserved) {
        sprite_reserved = 0;
        sprite_free(0);
    }
}

/* ---- The line counter ----
 *
 * It counts the PPU's changes from the lower pattern table to the upper, so the background must
 * come from the one and sprites from the other. If the game keeps both in the lower table of CHR
 * RAM, the board shows that table twice. */

static u8 can_count_lines(void)
{
#ifdef CW_CHR_ROM
    if (!(nes_scroll_ctrl_base & PPUCTRL_SPRITES_1000))
        return 0;
#endif
    return board_counts_lines() && !(nes_scroll_ctrl_base & PPUCTRL_BACKGROUND_1000);
}

static void share_patterns(u8 shares)
{
    u8 had_odd_tiles = video_makes_tiles_odd;
    u8 id;

    video_makes_tiles_odd = shares && kq_sprite_height > 8;
    if (had_odd_tiles && !video_makes_tiles_odd) {
        for (id = 0; id != SPRITE_MAX; ++id)
            OAM[(u8)(id << 2) + OAM_TILE] &= 0xFE;
    }
    if (shares == scroll_shares_patterns)
        return;
    if (!shares)
        sprite_flush_oam(); /* the frame on the screen still needs the upper table */
    board_share_patterns(scroll_shares_patterns = shares);
}

/* The interrupt must never find the position outside the ring. */
static void set_ring_top(u8 line)
{
    u8 lines = SCREEN_HEIGHT - line;

    if (line == scroll_ring_top)
        return;
    if (scroll_shown.y >= lines)
        scroll_shown.y -= lines;
    if (scroll_next.y >= lines)
        scroll_next.y -= lines;
    scroll_hides_seam = 0;
    scroll_ring_lines = lines;
    scroll_ring_top = line;
}

/* ---- Either ---- */

static u8 arrange_split(u8 rows)
{
    if (rows && can_count_lines()) {
        share_patterns(!(nes_scroll_ctrl_base & PPUCTRL_SPRITES_1000));
        set_ring_top((u8)((rows + 1) & ~1) * 8); /* in whole blocks, for their palettes */
        scroll_status_rows = rows;
        free_split_sprite();
        return 1;
    }
    scroll_status_rows = rows && place_split_sprite(rows) ? rows : 0;
    if (!rows)
        free_split_sprite();
    set_ring_top(0);
    share_patterns(0);
    return scroll_status_rows == rows;
}

static void arrange_again(void)
{
    arrange_split(scroll_status_rows);
}

u8 scroll_set_status_bar(u8 rows)
{
    scroll_ctrl_changed = arrange_again;
    if (!arrange_split(rows > 8 ? 8 : rows))
        return 0;
    if (rows)
        scroll_draw_rule();
    return 1;
}
