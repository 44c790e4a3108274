/* The 64 sprites by number, with all 512 tiles and 16 palettes. They are in the table of sprite.h,
 * which each frame wait sends. A number that is no sprite is ignored. */
#ifndef CARTWRIGHT_NGPC_SPRITE_H
#define CARTWRIGHT_NGPC_SPRITE_H

#include <cartwright/sprite.h>

#define SPR_MAX SPRITE_MAX

/* Flags: one of four depths, and any of the rest */
#define SPR_HIDE 0x00
#define SPR_BEHIND 0x08
#define SPR_MIDDLE 0x10 /* between the planes */
#define SPR_FRONT 0x18
#define SPR_HFLIP 0x80
#define SPR_VFLIP 0x40
#define SPR_HVFLIP (SPR_HFLIP | SPR_VFLIP)
#define SPR_HCHAIN 0x04 /* its position counts from that of the sprite before it */
#define SPR_VCHAIN 0x02

/* Sets all of a sprite. */
void ngpc_sprite_set(u8 id, u8 x, u8 y, u16 tile, u8 pal, u8 flags);

/* Change one part of it. */
#define ngpc_sprite_move sprite_set_pos
void ngpc_sprite_set_tile(u8 id, u16 tile);
void ngpc_sprite_set_flags(u8 id, u8 flags);

/* Give sprites the depth SPR_HIDE. */
void ngpc_sprite_hide(u8 id);
void ngpc_sprite_hide_all(void);

#endif
