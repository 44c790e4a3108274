; Writing the Game Boy Color's palettes at once, and their shadow with them.
        .module cgb_palette

STAT    = 0x41
BCPS    = 0x68
OCPS    = 0x6A
IE      = 0xFF

SLOTS   = 32
STEP_ON = 0x80                          ; in BCPS and OCPS, which ignore bit 6

; Outside modes 2 and 3, the palettes stay free for 16 cycles after this.
        .macro  wait_for_palettes ?busy
busy:   ldh     a, (STAT)
        and     a, #2
        jr      nz, busy
        .endm

        .macro  copy_colour
        .rept   2
        ld      a, (de)
        inc     de
        ld      (hl+), a
        .endm
        .endm

; Sends one or two colours from the shadow at HL, through port C. L less E is the value for that
; port, and D is IE. The interrupts, which also use the port, wait meanwhile.
        .macro  send_colours count
        xor     a, a
        ldh     (IE), a
        ld      a, l
        sub     a, e
        ldh     (c), a
        inc     c
        wait_for_palettes
        .rept   2 * count
        ld      a, (hl+)
        ldh     (c), a
        .endm
        ld      a, d
        ldh     (IE), a
        dec     c
        .endm

        .area _CODE

; u16 cgb_rgb15(u8 r5, u8 g5, u8 b5)
_cgb_rgb15::
        pop     hl
        dec     sp
        pop     bc
        push    hl
        and     a, #31
        ld      c, a
        ld      a, e
        rrca
        rrca
        rrca
        ld      e, a
        and     a, #0xE0
        or      a, c
        ld      c, a
        ld      a, b
        add     a, a
        add     a, a
        xor     a, e
        and     a, #0xFC
        xor     a, e
        and     a, #0x7F
        ld      b, a
        ret

; void cw_cgb_set_slot(u8 slot, u16 rgb15)
_cw_cgb_set_slot::
        add     a, a
        or      a, #STEP_ON
        ld      c, a
        ld      b, #0
        ld      hl, #_kq_palette_shadow - STEP_ON
        add     hl, bc
        ld      a, e
        ld      (hl+), a
        ld      (hl), d
        ld      a, (_palette_is_direct)
        dec     a
        ret     nz

        ld      hl, #0xFF00 + IE
        ld      b, (hl)
        ld      (hl), a
        ld      l, #BCPS
        bit     6, c
        jr      z, 1$
        ld      l, #OCPS
1$:     wait_for_palettes
        ld      a, c
        ld      (hl+), a
        ld      (hl), e
        ld      (hl), d
        ld      a, b
        ldh     (IE), a
        ret

; void cgb_bg_palette(u8 palette_index, const u16 *colors)
_cgb_obj_palette::
        ld      bc, #(4 << 8) | OCPS
        jr      palette

_cgb_bg_palette::
        ld      bc, #(4 << 8) | BCPS
palette:
        add     a, a
        add     a, a
        jr      colours

; void cgb_bg_colors_raw(u8 start_color_slot, const u16 *colors, u8 color_count)
_cgb_obj_colors_raw::
        pop     hl
        dec     sp
        pop     bc
        ld      c, #OCPS
        jr      counted

_cgb_bg_colors_raw::
        pop     hl
        dec     sp
        pop     bc
        ld      c, #BCPS
counted:
        push    hl
; Sets B colours from DE, starting at slot A of the palettes whose port is C.
colours:
        and     a, #SLOTS - 1
        ld      l, a
        ld      a, (_system_is_cgb)
        or      a, a
        ret     z
        ld      a, d
        or      a, e
        ret     z
        ld      a, #SLOTS
        sub     a, l
        cp      a, b
        jr      c, 1$
        ld      a, b
        or      a, a
        ret     z
1$:     ld      b, a

        ld      a, l
        add     a, a
        bit     1, c
        jr      z, 2$
        add     a, #2 * SLOTS
2$:     add     a, #<_kq_palette_shadow
        ld      l, a
        adc     a, #>_kq_palette_shadow
        sub     a, l
        ld      h, a

        push    hl
        push    bc
        inc     b                       ; both loops take two at a time, after one if B is odd
        srl     b
        jr      nc, 4$
3$:     copy_colour
4$:     copy_colour
        dec     b
        jr      nz, 3$
        pop     bc
        pop     hl
        ld      a, (_palette_is_direct)
        or      a, a
        ret     z

        ldh     a, (IE)
        ld      d, a
        ld      e, #<(_kq_palette_shadow + STEP_ON)
        srl     b
        jr      nc, 5$
        send_colours 1
        inc     b
        jr      6$
5$:     send_colours 2
6$:     dec     b
        jr      nz, 5$
        ret
