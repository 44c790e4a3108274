; What the compiler calls to copy or clear a struct or an array. These are not memcpy and memset,
; since a game may have functions of its own by those names, with other parameters.
        .module blocks

        .macro  copy_byte
        ld      a, (de)
        ld      (hl+), a
        inc     de
        .endm

        .area _CODE

; void cw_copy(void *to, const void *from, u16 count)
_cw_copy::
        push    de
        ld      d, b
        ld      e, c
        ldhl    sp, #4
        ld      a, (hl+)
        ld      b, (hl)
        pop     hl
        srl     b
        rra
        ld      c, a
        jr      nc, 1$
        copy_byte
1$:     srl     b
        rr      c
        jr      nc, 2$
        copy_byte
        copy_byte
2$:     inc     b                       ; BC counts fours
        inc     c
        jr      4$
3$:     copy_byte
        copy_byte
        copy_byte
        copy_byte
4$:     dec     c
        jr      nz, 3$
        dec     b
        jr      nz, 3$
        pop     hl
        pop     af
        jp      (hl)

; void cw_fill(void *to, u16 value, u16 count)
_cw_fill::
        ldhl    sp, #2
        ld      a, c
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        ld      h, d
        ld      l, e
        inc     b
        inc     c
        jr      2$
1$:     ld      (hl+), a
2$:     dec     c
        jr      nz, 1$
        dec     b
        jr      nz, 1$
        pop     hl
        pop     af
        jp      (hl)
