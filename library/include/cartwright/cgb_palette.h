/* The Game Boy Color's palettes, written at once. Each call waits for a moment when the console is
 * not using them, so it is safe at any time. On the monochrome Game Boy nothing happens; during a
 * fade the colours are kept for its next step.
 *
 * The background and the sprites (obj) each have 32 slots: eight palettes of four colours. Palette
 * numbers are taken modulo 8, colour numbers modulo 4 and slots modulo 32.
 */
#ifndef CARTWRIGHT_CGB_PALETTE_H
#define CARTWRIGHT_CGB_PALETTE_H

#include <cartwright/types.h>

/* Packs red, green and blue, each taken modulo 32, into a colour. */
#define CGB_RGB15(r5, g5, b5) ((u16)(((u16)(r5)&31) | ((u16)(g5)&31) << 5 | ((u16)(b5)&31) << 10))

#ifdef CW_GB

/* The same as a function. */
u16 cgb_rgb15(u8 r5, u8 g5, u8 b5);

/* Set one colour. */
void cgb_bg_color(u8 palette_index, u8 color_index, u16 rgb15);
void cgb_obj_color(u8 palette_index, u8 color_index, u16 rgb15);

/* Set one colour from its red, green and blue. */
void cgb_bg_rgb(u8 palette_index, u8 color_index, u8 r5, u8 g5, u8 b5);
void cgb_obj_rgb(u8 palette_index, u8 color_index, u8 r5, u8 g5, u8 b5);

/* Set the four colours of a palette. Here and below, NULL sets none. */
void cgb_bg_palette(u8 palette_index, const u16 *colors);
void cgb_obj_palette(u8 palette_index, const u16 *colors);

/* Set a run of colours, which may cross palettes and stops after the last slot. */
void cgb_bg_colors(u8 palette_index, u8 start_color_index, const u16 *colors, u8 color_count);
void cgb_obj_colors(u8 palette_index, u8 start_color_index, const u16 *colors, u8 color_count);

/* The same, from a slot. */
void cgb_bg_colors_raw(u8 start_color_slot, const u16 *colors, u8 color_count);
void cgb_obj_colors_raw(u8 start_color_slot, const u16 *colors, u8 color_count);

/* With the slot worked out by the caller, which is free for constants, fewer arguments go on the
 * stack. cw_cgb_set_slot() numbers the sprites' slots from 32. */
void cw_cgb_set_slot(u8 slot, u16 rgb15);
#define CGB_SLOT_(palette, index) ((u8)(((u8)(palette)&7) << 2 | ((u8)(index)&3)))
#define cgb_bg_color(palette, index, rgb15) cw_cgb_set_slot(CGB_SLOT_(palette, index), rgb15)
#define cgb_obj_color(palette, index, rgb15) cw_cgb_set_slot(CGB_SLOT_(palette, index) | 32, rgb15)
#define cgb_bg_colors(palette, index, ...) cgb_bg_colors_raw(CGB_SLOT_(palette, index), __VA_ARGS__)
#define cgb_obj_colors(palette, index, ...) \
    cgb_obj_colors_raw(CGB_SLOT_(palette, index), __VA_ARGS__)

#endif

#endif
