/* The SNES, as the portable modules see it. */
#ifndef CARTWRIGHT_SNES_TRAITS_H
#define CARTWRIGHT_SNES_TRAITS_H

#define BY_LINES(figure) (system_is_pal() ? figure(312) : figure(262))

#define TILE_ROW_STEP 2
#define TILE_HIGH_PLANE 1
#define SPARE_TILES VRAM_TILES /* the game's are kept in RAM meanwhile */

#define VRAM_HAS_DMA
void vram_write_copy(u16 address, const void *source, u16 length);

/* The status bar is the top of the back layer. A cell under it is on the front layer, whichever is
 * selected. */
#define CELLS_ATTRIBUTES 0x20
#define CELLS_UNDER_BAR 0x40
#define CELLS_MAP(y) ((y) < scroll_status_rows ? VRAM_BACK_MAP : VRAM_TILEMAP)

/* `attributes` are a palette's number and the two flips of a sprite's flags. */
#define ATTRIBUTE_CELLS 1
void cells_set_attributes(u8 x, u8 y, u8 width, u8 height, u8 attributes);

/* The one spare row is above the view. A row below is needed at once, but VBlank has time for it.
 */
#define MAP_WINDOW_ROWS (TILEMAP_ROWS / 2)
#define MAP_PIXELS_ABOVE MAP_BLOCK_SIZE
#define MAP_STRIP_QUEUE_BYTES 180
#define MAP_SHORT_QUEUE 96
#define MAP_SHORT_STEP MAP_BLOCK_SIZE

#define SPRITE_TOP(id) ((s16)(u8)(snes_oam_shadow[(id)*4 + 1] + 16) - 16)
#define SPRITE_CURSOR_SHIFT 0
#define SPRITE_LIST_BEGINS sprite_clear_high_bits
void sprite_clear_high_bits(void);

#define SWARM_IN_ASSEMBLY
#define SPRITE_LINES_IN_ASSEMBLY
#define CHAIN_FOLLOW_IN_ASSEMBLY
#define DIVIDE_IN_ASSEMBLY

#define AUDIO_CHIP_HAS_WAVES
#define AUDIO_HAS_SAMPLES

/* Saves are in a bank of their own. */
#define SAVE_ADDRESS 0x1000
#define SAVE_GET(field) ((u8)save_get((const void *)&(field)))
#define SAVE_GET_16(field) save_get(&(field))
#define SAVE_PUT(field, value) save_put((void *)&(field), value)
#define SAVE_PUT_16(field, value) save_put_16(&(field), value)
u16 save_get(const void *address);
void save_put(void *address, u8 value);
void save_put_16(void *address, u16 value);

#endif
