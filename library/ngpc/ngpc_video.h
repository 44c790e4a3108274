/* What the parts of the Neo Geo Pocket Color's back end share. */
#ifndef CARTWRIGHT_NGPC_VIDEO_H
#define CARTWRIGHT_NGPC_VIDEO_H

#include <cartwright/hardware.h>
#include <cartwright/sprite.h>

#include "../common/video.h"

/* ---- VBlank ---- */

/* A further request: switch the display off. VIDEO_FRAME switches it on. */
#define VIDEO_OFF 0x08

/* Whether there is time, before drawing starts, for work that takes this many lines */
#define VIDEO_HAS_LINES(count) ((u8)(HW_RAS_V - SCREEN_HEIGHT) < 199 - SCREEN_HEIGHT - (count))

/* The same for a queue, which leaves time for the status bar, and need not stop with the display
 * off */
#define VIDEO_CAN_SEND(lines) (!video_is_on || VIDEO_HAS_LINES((lines) + 4))

/* Carries out requests, if it is early enough in VBlank. Returns 0 if it is not. */
u8 video_serve(u8 requests);

/* Parts that a game may do without. Each is null until its module is used. */
extern SystemCallback video_before_wait;   /* sprites that are tall */
extern SystemCallback video_after_fade;    /* the palettes beyond the portable ones */
extern SystemCallback video_each_vblank;   /* what ngpc_init() adds, before the requests */
extern SystemCallback video_send_commands; /* ngpc_vramq.h's queue, after them */
extern SystemCallback video_raise_bar;     /* the status bar, last */
extern SystemCallback video_fade_beep;

/* The VBlanks since the game last waited for one, or was seen to be loading */
extern u8 video_unasked;

/* How much the game has slowed the processor. VBlank's work is done at full speed all the same. */
extern u8 system_gear;

/* ---- The BIOS, in bios.s ---- */

void bios_shut_down(void);
void bios_set_clock_gear(u8 gear);
void bios_set_timer0_level(u8 level);
/* Writes 512 bytes from RAM at an offset in the cartridge. */
void bios_write_flash(u32 offset, const void *source);

/* Whether the processor is refusing the VBlank interrupt */
u8 vblank_is_masked(void);

/* ---- Video memory ---- */

/* For the queue, the bytes of all 48 palettes, in the hardware's order */
#define VRAM_COLOURS 0x9000

#define MAP_CELLS (32 * 32)
#define CELL_PALETTE(palette) ((u8)(((palette)&15) << 1))
#define CELL_FLIPS 0xC0

/* Set while the queue is being added to */
extern volatile u8 vram_queue_is_busy;

/* Sends records until none is left, or the display is on and drawing is about to start. */
void vram_send_queue(void);

/* In records.s. Does at once what a record of the queue asks for. */
void vram_carry_out(u16 address, const u8 *source, u8 length);

/* In copies.s. `shape` is a count from 1 to 255, plus 256 times the distance between the bytes. */
void fill_spaced(u8 *to, u8 value, u16 shape);

/* Gives `count` cells one word. The display must be off. */
void cells_clear(u16 *first, u16 count, u16 word);

/* The other byte of each cell that the pen writes */
extern u8 cells_pen_attributes;

/* ---- Colours ---- */

extern u8 system_is_colour;

void palette_send(void);
Colour palette_fade_colour(Colour colour, s8 level);

/* ---- Scrolling ---- */

/* The registers that the next frame wait brings, if `scroll_is_new` */
typedef struct {
    u8 positions[2][2]; /* X and Y of each plane */
    u8 order;
} ScrollRegisters;

#define SECOND_PLANE_IN_FRONT 0x80

extern ScrollRegisters scroll_next;
extern u8 scroll_is_new;

/* ---- Sprites ---- */

#define SPRITE_HIDDEN_Y 200
#define SPRITE_DEPTH 0x18
#define SPRITE_ATTRIBUTES(flags) ((u8)(((flags)&0xF0) ^ SPRITE_DEPTH))

/* The table that VBlank sends, if any */
extern const SpriteTable *sprite_source;

/* What sprite_draw_parts() hands its work to while sprites are tall */
typedef void (*PartsDrawer)(s16 x, s16 y, const MetaSpritePart *parts, u8 count, u8 flags);
extern PartsDrawer sprite_tall_drawer;

#endif
