; Writing single slots of the Game Boy's shadow sprite table, which starts a page.
        .module sprite_slots
        .include "high_ram.inc"

SPRITE_MAX = 40
LEFT    = 8                             ; the hardware's X and Y of the screen's corner
TOP     = 16

LIST_END = 0xFF
ACTOR_SCREEN_X = 6                      ; in a struct NesActor, with screen_y after it

end_offset = TEMPORARY

        .area _CODE

; Points HL at the slot numbered A, or returns if there is none.
        .macro  find_slot
        cp      a, #SPRITE_MAX
        ret     nc
        add     a, a
        add     a, a
        ld      l, a
        ld      h, #>_kq_sprite_oam
        .endm

; Copies a part to the slot at DE, with its origin at C and B. A is the part's first byte, and the
; rest are at HL. Moves both pointers on.
        .macro  finish_part
        add     a, c
        inc     e
        ld      (de), a
        dec     e
        ld      a, (hl+)
        add     a, b
        ld      (de), a
        inc     e
        inc     e
        ld      a, (hl+)
        ld      (de), a
        inc     e
        ld      a, (hl+)
        ld      (de), a
        inc     e
        .endm

; void sprite_hide(u8 id)
_sprite_hide::
        find_slot
        ld      (hl), #0
        ret

; void sprite_set_tile(u8 id, u8 tile)
_sprite_set_tile::
        find_slot
        set     1, l
        ld      (hl), e
        ret

; void sprite_set_flags(u8 id, u8 flags)
_sprite_set_flags::
        find_slot
        inc     l
        set     1, l
        ld      (hl), e
        ret

; void sprite_set_pos(u8 id, u8 x, u8 y)
_sprite_set_pos::
        pop     bc
        dec     sp
        pop     hl
        push    bc
        ld      d, h
        find_slot
        ld      a, d
        add     a, #TOP
        ld      (hl+), a
        ld      a, e
        add     a, #LEFT
        ld      (hl), a
        ret

; void sprite_hide_slots(u8 first, u8 end)
_sprite_hide_slots::
        cp      a, e
        ret     nc
        ld      d, a
        find_slot
        ld      a, e
        sub     a, d
        ld      de, #4
1$:     ld      (hl), d
        add     hl, de
        dec     a
        jr      nz, 1$
        ret

; u8 metasprite_draw(u8 first_id, u8 x, u8 y, const MetaSpritePart *parts, u8 count)
_metasprite_draw::
        ld      d, a
        ldhl    sp, #5
        ld      a, #SPRITE_MAX
        sub     a, d
        jr      nc, 1$
        xor     a, a
1$:     cp      a, (hl)
        jr      c, 2$
        ld      a, (hl)
2$:     or      a, a
        jr      z, 4$
        push    af
        add     a, d
        add     a, a
        add     a, a
        ldh     (end_offset), a

        ld      a, e
        add     a, #LEFT
        ld      c, a
        ld      a, d
        add     a, a
        add     a, a
        ld      e, a
        ldhl    sp, #4
        ld      a, (hl+)
        add     a, #TOP
        ld      b, a
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        ld      d, #>_kq_sprite_oam

3$:     ld      a, (hl+)
        finish_part
        ldh     a, (end_offset)
        cp      a, e
        jr      nz, 3$
        pop     af
4$:     pop     hl
        add     sp, #4
        jp      (hl)

; u8 nes_actor_draw_metasprite(const struct NesActor *actor, u8 oam_index, const u8 *metasprite)
_nes_actor_draw_metasprite::
        ld      hl, #ACTOR_SCREEN_X
        add     hl, de
        ld      d, a
        ld      a, (hl+)
        ld      b, (hl)
        jr      draw_list

; u8 nes_metasprite_draw(u8 oam_index, u8 x, u8 y, const u8 *metasprite)
_nes_metasprite_draw::
        ld      d, a
        ld      a, e
        pop     hl
        dec     sp
        pop     bc
        push    hl
; Draws the list on the stack from slot D, with its origin at A and B.
draw_list:
        add     a, #LEFT
        ld      c, a
        ld      a, b
        add     a, #TOP + 1
        ld      b, a
        ld      a, d
        pop     de
        pop     hl
        push    de
        add     a, a
        add     a, a
        ld      e, a
        ld      d, #>_kq_sprite_oam
        cp      a, #4 * SPRITE_MAX
        jr      c, 2$
1$:     ld      e, #0
2$:     ld      a, (hl+)
        cp      a, #LIST_END
        jr      z, 3$
        finish_part
        ld      a, e
        cp      a, #4 * SPRITE_MAX
        jr      c, 2$
        jr      1$
3$:     ld      a, e
        rrca
        rrca
        ret
