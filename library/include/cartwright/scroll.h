/* Scrolling the background, and a status bar that stays still. */
#ifndef CARTWRIGHT_SCROLL_H
#define CARTWRIGHT_SCROLL_H

#include <cartwright/types.h>

/* The status bar takes this tile and the next. */
#define STATUS_BAR_TILE 254u

/* From the next frame wait on, shows the tile map's pixel x, y at the top left of the screen. The
 * map wraps round. */
void scroll_set(u16 x, u16 y);

/* Keeps the top `rows` rows of the screen still, up to 8, or none for 0. Text and tiles for those
 * rows go to the bar; its last row is filled with a rule. Use an even number, for the palettes.
 *
 * On the NES the picture below a bar scrolls up and down only on the MMC3 board. On the others the
 * rule must stay, and the bar needs sprite slot 0: if the game has taken that, nothing happens and
 * the result is 0. */
u8 scroll_set_status_bar(u8 rows);

/* Byte-sized scrolling. On the Game Boy it acts at once, so call it just after a frame wait; on the
 * NES it acts at the next VBlank. */

/* Zeroes the scroll position, and drops any that is buffered. */
void Scroll_Init(void);

/* Set the position, or one half of it. */
void Scroll_SetBg(u8 scx, u8 scy);
void Scroll_SetBgX(u8 scx);
void Scroll_SetBgY(u8 scy);

/* Moves the position. */
void Scroll_BgAdd(s8 dx, s8 dy);

/* The position in force. */
u8 Scroll_GetBgX(void);
u8 Scroll_GetBgY(void);

/* Keeps a position for Scroll_Flush(). */
void Scroll_SetBgBuffered(u8 scx, u8 scy);

/* Sets the positions that were buffered, if any. */
void Scroll_Flush(void);

#define __scroll_bg_set Scroll_SetBg
#define __scroll_bg_set_buffered Scroll_SetBgBuffered
#define __scroll_flush Scroll_Flush

#ifdef CW_GB

/* The window: a second map, at VRAM_WINDOW_MAP, laid over the first from a corner to the bottom
 * right. `wx` is the corner's pixel plus 7. The status bar uses both the window and the splits. */
#define VRAM_WINDOW_MAP 0x9C00

/* Set the corner, or one half of it. */
void Scroll_SetWindow(u8 wx, u8 wy);
void Scroll_SetWindowX(u8 wx);
void Scroll_SetWindowY(u8 wy);

/* Moves the corner. */
void Scroll_WindowAdd(s8 dx, s8 dy);

/* The corner in force. */
u8 Scroll_GetWindowX(void);
u8 Scroll_GetWindowY(void);

/* Keeps a corner for Scroll_Flush(). */
void Scroll_SetWindowBuffered(u8 wx, u8 wy);

/* Show and hide the window. */
void Scroll_WindowShow(void);
void Scroll_WindowHide(void);

/* Splits change the picture from a line downwards, on every frame. List them from the top, at least
 * two lines apart; one that is out of order, off the screen or too many is ignored. Each frame
 * starts with the game's own scroll position and colours; set the window in a split on line 0. */

/* Project setting */
#ifndef SCROLL_SPLIT_MAX
#define SCROLL_SPLIT_MAX 8
#endif

#define KQ_SCROLL_SPLIT_USE_BG 0x01
#define KQ_SCROLL_SPLIT_USE_WIN 0x02
#define KQ_SCROLL_SPLIT_WIN_SHOW 0x04
#define KQ_SCROLL_SPLIT_WIN_HIDE 0x08
#define KQ_SCROLL_SPLIT_BG_COLOR0 0x10

/* Starts a new list. */
void Scroll_SplitReset(void);

/* Adds a split that scrolls the background. */
void Scroll_SplitPush(u8 ly, u8 scx, u8 scy);

/* Adds a split that does what its KQ_SCROLL_SPLIT_ flags say. */
void Scroll_SplitPushEx(u8 ly, u8 scx, u8 scy, u8 wx, u8 wy, u8 flags);

/* Adds a split that changes colour 0 of background palette 0, on the Game Boy Color. */
void Scroll_SplitPushBgColor0(u8 ly, u16 rgb15);

/* Puts the list in force from the next VBlank. An empty list ends splitting. */
void Scroll_SplitCommit(void);

#endif

#ifdef CW_NES

extern u8 nes_scroll_ctrl_base;
extern u16 nes_scroll_camera_x;
extern u16 nes_scroll_camera_y;

/* Chooses PPUCTRL's pattern tables and sprite size. The library looks after its other bits. */
void nes_scroll_set_base_ctrl(u8 ctrl);

/* Records a position for nes_scroll_apply(). */
void nes_scroll_set(u16 camera_x, u16 camera_y);

/* Records the position that puts a point of the world at a point of the screen, but not below 0. */
void nes_camera_follow_center(u16 target_x, u16 target_y, u8 center_x, u8 center_y);

/* Shows the recorded position from the next VBlank. */
void nes_scroll_apply(void);

#endif

#endif
