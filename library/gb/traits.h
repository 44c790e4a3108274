/* The Game Boy, as the portable modules see it. */
#ifndef CARTWRIGHT_GB_TRAITS_H
#define CARTWRIGHT_GB_TRAITS_H

#define VIDEO_IS_ON() (*(volatile u8 *)0xFF40 & 0x80)

/* Applies a macro to the number of lines in a frame. */
#define BY_LINES(figure) figure(154)
#define VIDEO_LINE (*(volatile u8 *)0xFF44)

/* ---- Tiles and cells ---- */

/* Where the first two bits of a tile's row are */
#define TILE_ROW_STEP 2
#define TILE_HIGH_PLANE 1

/* The tiles that the background shows on the debug screen. Numbers 32 to 127 are free to use. */
#define SPARE_TILES 0x9000

/* An address with the bank that the game has chosen */
#define VRAM_HAS_BANKS
u16 vram_in_chosen_bank(u16 address);

/* Flags for a row's number. The status bar has a map of its own, which takes the cells of the top
 * rows unless they are meant to scroll under it. */
#define CELLS_ATTRIBUTES 0x20
#define CELLS_UNDER_BAR 0x40
#define CELLS_MAP(y) ((y) < scroll_status_rows ? VRAM_WINDOW_MAP : VRAM_TILEMAP)

/* The cells along one side of an area that has an attribute, and the call that sets those */
#define ATTRIBUTE_CELLS 1
#define cells_set_attributes cgb_tile_set_attributes

/* The scroll registers have only eight bits. */
#define scroll_set_now(x, y) Scroll_SetBg((u8)(x), (u8)(y))

/* ---- Maps ---- */

/* The rows of blocks that are kept drawn, how far above the view they start, and what a strip of
 * them takes in the queue. */
#define MAP_WINDOW_ROWS (SCREEN_HEIGHT / MAP_BLOCK_SIZE + 3)
#define MAP_PIXELS_ABOVE MAP_BLOCK_SIZE
#define MAP_STRIP_QUEUE_BYTES (system_has_colour() ? 128 : 64)

/* ---- Shades ---- */

/* BGP, OBP0 and OBP1: as the game wants them, and as VBlank sends them. */
extern u8 palette_shades[3];
extern u8 palette_shades_shown[3];

/* Sets one of the three, unless the game has chosen them. */
void palette_suggest_shades(u8 which, u8 shades);

/* Which of an asset's tiles to load, and what follows the loading of its palettes */
#define ART_TILES(head) (system_has_colour() ? (head)->tiles : (head)->shaded_tiles)
#define ART_PALETTES_LOADED(head, is_sprite, first, count) \
    do { \
        if ((first) <= (is_sprite)) \
            palette_suggest_shades((is_sprite) + (first), (head)->shades); \
        if ((is_sprite) && !(first) && (count) > 1) \
            palette_suggest_shades(2, (head)->shades); \
    } while (0)

/* ---- Sprites: the shadow table as bytes, four to a sprite ---- */

#define OAM ((u8 *)kq_sprite_oam)
#define OAM_X 1
#define OAM_TILE 2
#define OAM_FLAGS 3
#define OAM_HIDDEN 0
#define OAM_TOP(y) ((y)-16)
#define SPRITE_TOP(id) OAM_TOP(OAM[(u8)((id) << 2)])

/* ---- What the console has in assembly, in place of the portable C ---- */

#define SWARM_IN_ASSEMBLY
#define SPRITE_LINES_IN_ASSEMBLY
#define CHAIN_FOLLOW_IN_ASSEMBLY
#define ANIMATION_DRAW_IN_ASSEMBLY

/* ---- Sound ---- */

/* The chip plays waves, and runs its envelopes and sweep by itself. */
#define AUDIO_CHIP_HAS_WAVES

/* Like Audio_Ch3NoteOn(), but a wave that is playing is not restarted, which would buzz. */
#define AUDIO_GLIDE_CH3 cw_audio_chip_glide_ch3
void cw_audio_chip_glide_ch3(u8 note, u8 level);

/* The chip's side takes the settings for notes straight from the driver's variables, since passing
 * them costs as much as writing them. The first starts the song's latest note on each channel. */
#define AUDIO_CHIP_READS_SETTINGS
void cw_audio_chip_play_notes(u8 channels);
void cw_audio_chip_play_pulse_effect(u8 note, u8 envelope);

/* ---- Saves. While it is switched off, their RAM is safe from a processor that runs wild as the
 * power fails. ---- */

#define SAVE_ADDRESS 0xA000
#define SAVE_OPEN() (*(volatile u8 *)0x1000 = 0x0A)
#define SAVE_CLOSE() (*(volatile u8 *)0x1000 = 0x00)

#endif
