/* The NES, as the portable modules see it. */
#ifndef CARTWRIGHT_NES_TRAITS_H
#define CARTWRIGHT_NES_TRAITS_H

#define video_vblank_count nes_nmi_counter
#define BY_LINES(figure) (system_is_pal() ? figure(312) : figure(262))

#define TILE_ROW_STEP 1
#define TILE_HIGH_PLANE 8
#define SPARE_TILES 0x1000
#define ATTRIBUTE_CELLS 2
#define cells_set_attributes tilemap_set_palette

/* The tile map is no taller than the screen, so the seam is kept in the hidden margins. */
#define MAP_WINDOW_ROWS (TILEMAP_ROWS / 2)
#define MAP_PIXELS_ABOVE (-SCREEN_MARGIN)
#define MAP_STRIP_QUEUE_BYTES 108

/* With no spare rows, a new one is needed at once. If little is queued before it, all that a short
 * step can show of it arrives in the coming VBlank, and the rest in the next. */
#define MAP_SHORT_QUEUE 16
#define MAP_SHORT_STEP SCREEN_MARGIN

/* The status bar takes rows from the tile map. If the board can scroll round the rest,
 * `scroll_ring_top` is their first line; otherwise it is 0, and the view stays at the top. */
#define MAP_HOLDS_BAR
extern u8 scroll_ring_top;

/* Blanks as many lines under the bar as the top margin would have hidden. */
extern u8 scroll_hides_seam;

#define OAM nes_oam_shadow
#define OAM_TILE 1
#define OAM_FLAGS 2
#define OAM_X 3
#define OAM_HIDDEN 0xFF
#define OAM_TOP(y) ((y) + 1)
#define SPRITE_TOP(id) OAM_TOP(OAM[(u8)((id) << 2)])

#define SWARM_IN_ASSEMBLY
#define SPRITE_LINES_IN_ASSEMBLY
#define CHAIN_FOLLOW_IN_ASSEMBLY
#define DIVIDE_IN_ASSEMBLY

/* The console has its own asset_play_sample(). */
#define AUDIO_HAS_SAMPLES

/* The timer at which the Game Boy's period would be 0. Region 1 is PAL. */
#define SWEEP_TOP (system_region == 1 ? 1623 : 1747)
extern u8 system_region;

#define SAVE_ADDRESS 0x7000

#endif
