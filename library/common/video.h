/* What the portable video modules ask of each console, and share among themselves. */
#ifndef CARTWRIGHT_VIDEO_H
#define CARTWRIGHT_VIDEO_H

#include <cartwright/palette.h>
#include <cartwright/scroll.h>
#include <cartwright/system.h>
#include <cartwright/vram.h>

#include "traits.h"

/* ---- VBlank ---- */

/* Work for the VBlank interrupt. It does none unasked, so it never sends half of a frame. */
#define VIDEO_SPRITES 0x01
#define VIDEO_QUEUE 0x02
#define VIDEO_FRAME 0x04 /* palettes and scrolling */
#define VIDEO_ALL (VIDEO_SPRITES | VIDEO_QUEUE | VIDEO_FRAME)

extern volatile u8 video_requests;
extern volatile u8 video_vblank_count;

/* Runs at the start of each frame wait; fades use it. */
extern SystemCallback video_before_frame;

/* Sets up the hardware. The start-up code calls it before main(). */
void system_start(void);

/* Sleeps until the interrupt has done the work. */
void video_wait_vblank(u8 requests);

/* Does the work at once, however long it takes. The display must be off. */
void video_send_now(u8 requests);

/* Whichever of those two suits the display. */
void video_send(u8 requests);

/* Has the display, which is off, come on with this frame. */
void video_switch_on(void);

/* ---- Interrupt hooks ---- */

extern volatile u8 system_hooks_held;
extern volatile u8 system_hooks_missed;

/* What the interrupt calls; null until a hook is set, so that games without one pay nothing. */
extern SystemCallback system_hook_runner;

void system_call_hooks(void);

/* Calls them from an interrupt, leaving the interrupted C code's temporaries as they were. */
#ifdef __CC65__
void system_call_hooks_aside(void);
#else
#define system_call_hooks_aside system_call_hooks
#endif

/* ---- The VRAM queue ---- */

/* A record is an address (high byte first), a length and that many bytes; or, with the length's top
 * bit set, one byte to repeat. Spare bits of the address say how to write. */
#define VRAM_RECORD_HEAD 3
#define VRAM_RECORD_MAX 32
#define VRAM_COLUMN 0x4000 /* each byte goes 32 addresses after the last */
#define VRAM_BANK_1 0x2000 /* or a cell's attributes, where each has its own */

/* The assembly code's copy of VRAM_QUEUE_BYTES */
extern const QueueSize vram_queue_capacity;

/* Add one record of 1 to VRAM_RECORD_MAX bytes. They return 0 if there is no room. */
u8 vram_try_copy(u16 address, const u8 *source, u8 length);
u8 vram_try_fill(u16 address, u8 value, u8 length);

/* The same, but they wait for room, and with the display off they write at once. */
void vram_put_copy(u16 address, const u8 *source, u8 length);
void vram_put_fill(u16 address, u8 value, u8 length);

/* Counts a write that found no room, and returns 0. */
u8 vram_refuse(void);

/* Zeroes `pages` times 256 bytes from address `page` times 256. The display must be off. */
void vram_clear_pages(u8 page, u8 pages);

/* ---- The tile map ---- */

extern u8 scroll_status_rows;

/* Write a run of cells, wrapping round the map's edges. The row must be in the map. */
void cells_write_row(u8 x, u8 y, const u8 *cells, u8 count);
void cells_fill_row(u8 x, u8 y, u8 cell, u8 count);
void cells_write_column(u8 x, u8 y, const u8 *cells, u8 count);

/* Give palettes to the one or more 2x2 blocks along such a run, from a palette for each cell. */
void blocks_paint_row(u8 x, u8 y, const u8 *palettes, u8 count);
void blocks_paint_column(u8 x, u8 y, const u8 *palettes, u8 count);

/* ---- Palettes ---- */

/* The colours that VBlank sends: the shadow, or a faded copy of it. */
extern const Colour *palette_source;

/* What VBlank has to send. The Game Boy has a bit for each palette: the background's, then the
 * sprites'. The NES sends all if the first byte is not 0. */
extern u8 palette_dirty[2];

/* Notes a change to the shadow. Sprite palettes are numbered from PALETTE_COUNT. */
void palette_changed(u8 palette);

/* Gives every palette the four greys. */
void palette_reset(void);

/* Writes the shadow's colours at a fade level to `faded`, which must be sent next. */
void palette_fade(Colour *faded, s8 level);

/* ---- Sprites ---- */

/* The slots below the first belong to the library; from the second up, none is taken. */
extern u8 sprite_reserved;
extern u8 sprite_floor;

/* Hides the slots from `first` up to but not including `end`. */
void sprite_hide_slots(u8 first, u8 end);

/* What sprite_draw_parts() adds to each part's tile */
extern u8 sprite_first_tile;

/* The list's present run of slots, as offsets into the table. Drawing code that brings the cursor
 * to the limit calls sprite_next_run(). */
extern u8 sprite_cursor;
extern u8 sprite_limit;
extern u8 sprite_list_full;
void sprite_next_run(void);

/* ---- Scrolling ---- */

/* Scrolls without waiting for the end of the frame. */
#ifndef scroll_set_now
void scroll_set_now(u16 x, u16 y);
#endif

/* Fills the status bar's last row with its rule. */
void scroll_draw_rule(void);

#endif
