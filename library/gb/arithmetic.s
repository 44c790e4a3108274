; The products and quotients of bytes and words that compiled code calls. Wider ones are SDCC's.
; Dividing by zero gives no meaningful result, but ends.
        .module arithmetic

        .macro  negate high, low
        xor     a, a
        sub     a, low
        ld      low, a
        sbc     a, a
        sub     a, high
        ld      high, a
        .endm

        .area _CODE

; BC = A * E
cw_multiply_bytes::
        ld      d, #0
        ld      c, a
        xor     a, a
        jr      multiply

; BC = DE * BC
cw_multiply_words::
        ld      a, b
multiply:
        ld      hl, #0
        or      a, a
        call    nz, multiply_on
        ld      a, c
        call    multiply_on
        ld      c, l
        ld      b, h
        ret

; HL = HL * 256 + DE * A
multiply_on:
        .rept   8
        add     hl, hl
        add     a, a
        jr      nc, . + 3
        add     hl, de
        .endm
        ret

; A = A / E
cw_divide_bytes::
        call    cw_remainder_of_bytes
        ld      a, c
        ret

; A = A % E, with the quotient in C
cw_remainder_of_bytes::
        ld      c, a
        xor     a, a
; Moves the byte in C through the remainder in A, and leaves a byte of the quotient there. Uses B.
divide_on:
        ld      b, #8
1$:     sla     c
        rla
        jr      c, 2$
        cp      a, e
        jr      c, 3$
2$:     sub     a, e
        inc     c
3$:     dec     b
        jr      nz, 1$
        ret

; BC = DE % BC
cw_remainder_of_words::
        call    cw_divide_words
        ld      c, e
        ld      b, d
        ret

; BC = DE / BC, with the remainder in DE
cw_divide_words::
        ld      a, b
        or      a, a
        jr      nz, 2$
        ld      l, e
        ld      e, c
        ld      h, a
        ld      a, d
        cp      a, e
        jr      c, 1$
        call    cw_remainder_of_bytes
        ld      h, c
1$:     ld      c, l
        call    divide_on
        ld      e, a
        ld      d, b
        ld      b, h
        ret
2$:     ld      l, d                    ; the quotient is only a byte
        ld      h, #0
        ld      d, #8
3$:     add     hl, hl
        sla     e
        jr      nc, 4$
        inc     l
4$:     ld      a, l
        sub     a, c
        ld      a, h
        sbc     a, b
        jr      c, 5$
        ld      h, a
        ld      a, l
        sub     a, c
        ld      l, a
        inc     e
5$:     dec     d
        jr      nz, 3$
        ld      c, e
        ld      b, d
        ld      e, l
        ld      d, h
        ret

; BC = DE % BC, with signs
cw_signed_remainder::
        ld      a, d
        push    af
        call    divide_magnitudes
        ld      c, e
        ld      b, d
        jr      take_sign

; BC = DE / BC, with signs
cw_signed_divide::
        ld      a, d
        xor     a, b
        push    af
        call    divide_magnitudes
take_sign:
        pop     af
        rla
        ret     nc
        negate  b, c
        ret

divide_magnitudes:
        bit     7, d
        jr      z, 1$
        negate  d, e
1$:     bit     7, b
        jp      z, cw_divide_words
        negate  b, c
        jp      cw_divide_words
