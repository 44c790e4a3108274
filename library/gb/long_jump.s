; A jmp_buf has the return address, the stack pointer, and the three bytes of bank.s that say what
; is in the window and how deeply calls between banks are nested.
        .module long_jump

        .area _CODE

; int cw_set_jump(jmp_buf place)
_cw_set_jump::
        ldhl    sp, #2
        ld      b, h
        ld      c, l
        ld      h, d
        ld      l, e
        pop     de
        push    de
        ld      a, e
        ld      (hl+), a
        ld      a, d
        ld      (hl+), a
        ld      a, c
        ld      (hl+), a
        ld      a, b
        ld      (hl+), a
        ldh     a, (___rom_bank)
        ld      (hl+), a
        ldh     a, (cw_aside_used)
        ld      (hl+), a
        ld      a, (_kq_bank_current)
        ld      (hl), a
        ld      bc, #0
        ret

; void longjmp(jmp_buf place, int value)
_longjmp::
        ld      a, b
        or      a, c
        jr      nz, 1$
        inc     c
1$:     ld      hl, #6
        add     hl, de
        ld      a, (hl-)
        ld      (_kq_bank_current), a
        ld      a, (hl-)
        ldh     (cw_aside_used), a
        ld      a, (hl-)
        call    cw_bank_select
        ld      a, (hl-)
        ld      d, a
        ld      a, (hl-)
        ld      e, a
        push    de
        ld      a, (hl-)
        ld      d, a
        ld      e, (hl)
        pop     hl
        ld      sp, hl
        push    de
        ret
