/* What the NES's C and assembly code share. */
#ifndef CARTWRIGHT_NES_VIDEO_H
#define CARTWRIGHT_NES_VIDEO_H

#include <cartwright/hardware.h>
#include <cartwright/scroll.h>

#include "../common/video.h"

/* A further request: switch the display off. VIDEO_FRAME switches it on. */
#define VIDEO_OFF 0x08

enum {
    REGION_NTSC,
    REGION_PAL,
    REGION_DENDY
};

/* What PPUMASK holds while the display is on */
extern u8 video_mask;

/* The page that sprites are sent from */
extern u8 video_sprite_page;

/* Set `video_count_idle` to have the next wait count the half scanlines that it lasts. It also
 * notes the VBlank count at its end. */
extern u8 video_count_idle;
extern u16 video_idle_half_lines;
extern u8 video_idle_until;

/* The scroll position that the next frame wait brings, and the one in force */
typedef struct {
    u8 x, y, name_table;
} ScrollPosition;
extern ScrollPosition scroll_next;
extern ScrollPosition scroll_shown;

/* The lines that the picture scrolls round, from `scroll_ring_top` to the name tables' end */
extern u8 scroll_ring_lines;

/* Runs after a change to the sprites' size or the pattern tables. The status bar sets it. */
extern SystemCallback scroll_ctrl_changed;

/* The board's side of the status bar: whether it has a line counter, and showing the lower pattern
 * table as the upper one too */
u8 board_counts_lines(void);
void board_share_patterns(u8 shares);
extern u8 scroll_shares_patterns;

/* Has each frame wait give tall sprites odd tiles, which come from the upper table. */
extern u8 video_makes_tiles_odd;

/* The attributes of the name table at $2400 */
extern u8 nes_attr_shadow_right[64];

#endif
