/* What the portable modules need to know of each console's hardware. gb/traits.h explains each
 * name. Those that most consoles would define alike have defaults here. */
#ifndef CARTWRIGHT_TRAITS_H
#define CARTWRIGHT_TRAITS_H

#include <cartwright/console.h>

#if defined(CW_GB)
#include "../gb/traits.h"
#elif defined(CW_NES)
#include "../nes/traits.h"
#elif defined(CW_APPLETINI)
#include "../appletini/traits.h"
#elif defined(CW_SNES)
#include "../snes/traits.h"
#elif defined(CW_NGPC)
#include "../ngpc/traits.h"
#endif

#define AS_IT_IS(lines) (lines)
#define LINES_IN_FRAME BY_LINES(AS_IT_IS)

#ifndef VIDEO_IS_ON
#define VIDEO_IS_ON() video_is_on
extern volatile u8 video_is_on;
#endif

#ifndef VRAM_HAS_BANKS
#define vram_in_chosen_bank(address) (address)
#endif

/* vram_write() by way of the queue's own bytes, on a console that has another way too */
#ifndef VRAM_HAS_DMA
#define vram_write_copy vram_write
#endif

#ifndef CELLS_MAP
#define CELLS_UNDER_BAR 0
#define CELLS_MAP(y) VRAM_TILEMAP
#endif

/* For a console whose games may change them as they run */
#ifndef INPUT_DELAY_NOW
#define INPUT_DELAY_NOW INPUT_REPEAT_DELAY
#define INPUT_RATE_NOW INPUT_REPEAT_RATE
#endif

#ifndef ART_TILES
#define ART_TILES(head) ((head)->tiles)
#define ART_PALETTES_LOADED(head, is_sprite, first, count) ((void)0)
#endif

/* What a slot's number is shifted by to give `sprite_cursor`, and anything that a new list needs */
#ifndef SPRITE_CURSOR_SHIFT
#define SPRITE_CURSOR_SHIFT 2
#define SPRITE_LIST_BEGINS() ((void)0)
#endif

/* For saves where a plain pointer cannot reach them */
#ifndef SAVE_GET
#define SAVE_GET(field) (field)
#define SAVE_GET_16(field) (field)
#define SAVE_PUT(field, value) (*(volatile u8 *)&(field) = (value))
#define SAVE_PUT_16(field, value) ((field) = (value))
#endif

#ifndef AUDIO_GLIDE_CH3
#define AUDIO_GLIDE_CH3 Audio_Ch3NoteOn
#endif

#ifndef SAVE_OPEN
#define SAVE_OPEN() ((void)0)
#define SAVE_CLOSE() ((void)0)
#endif

#endif
