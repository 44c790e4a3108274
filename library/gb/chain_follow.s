; Moving a jointed body after its head, as common/chain_body.c does for other consoles.
        .module chain_follow

JOINTS_X = 0                            ; in a ChainBody
JOINTS_Y = 2
HEADINGS = 4
COUNT    = 7
SIZES    = 8                            ; in the same order as the joints

X_AXIS  = 4                             ; in chain_spacings
Y_AXIS  = 0
SPACING = 4

last = 1                                ; on the stack: the field's highest position,
axis = 2
tail = 3                                ; and the low byte of the address of the last heading

        .area _CODE

; Takes L from the position in A, round a field whose highest position is H. `settle` only brings
; A into the field.
shift:  bit     7, l
        jr      z, back
        sub     a, l
        jr      nc, over
settle: cp      a, h
        ret     c
        ret     z
over:   scf
        sbc     a, h
        jr      settle
back:   sub     a, l
        ccf
under:  ret     c
        scf
        adc     a, h
        jr      under

; void chain_body_follow(ChainBody *body)
_chain_body_follow::
        ld      hl, #COUNT
        add     hl, de
        ld      b, (hl)
        ld      hl, #HEADINGS
        add     hl, de
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        ld      a, (hl)
1$:     ld      c, (hl)
        ld      (hl+), a
        ld      a, c
        dec     b
        jr      nz, 1$
        push    de
        ld      bc, #(X_AXIS << 8) | JOINTS_X
        call    follow_axis
        pop     de
        ld      bc, #(Y_AXIS << 8) | JOINTS_Y

; In the loop, DE points to a joint's position and BC to its heading.
follow_axis:
        ld      hl, #HEADINGS
        add     hl, de
        ld      a, (hl)
        ld      hl, #COUNT
        add     hl, de
        add     a, (hl)
        dec     a
        ld      h, a
        ld      l, b
        push    hl
        ld      b, #0
        ld      hl, #SIZES
        add     hl, de
        add     hl, bc
        ld      a, (hl)
        dec     a
        push    af
        ld      h, d
        ld      l, e
        add     hl, bc
        push    hl
        ld      hl, #HEADINGS
        add     hl, de
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        pop     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        ld      h, a
        ld      a, (de)
        call    settle

1$:     ld      (de), a
2$:     ldhl    sp, #tail
        ld      a, (hl-)
        cp      a, c
        jr      z, 7$
        inc     bc
        ld      a, (bc)
        and     a, #15
        add     a, (hl)
        add     a, #<_chain_spacings
        ld      l, a
        adc     a, #>_chain_spacings
        sub     a, l
        ld      h, a
        ld      a, (hl)
        ldhl    sp, #last
        ld      h, (hl)
        ld      l, a
        ld      a, (de)
        inc     de
        bit     7, l                    ; what `shift` does, while that crosses no edge
        jr      nz, 8$
        sub     a, l
        jr      c, 9$

10$:    ld      l, a
        ld      a, (de)
        sub     a, l
        jr      z, 2$
        jr      c, 3$
        ld      l, a                    ; the place is lower
        ld      a, h
        sub     a, l
        inc     a
        cp      a, l
        jr      c, 4$
        ld      a, l
        cp      a, #SPACING + 1
        ld      a, (de)
        adc     a, #-2
        jr      1$

3$:     cpl
        inc     a
        ld      l, a
        ld      a, h
        sub     a, l
        inc     a
        cp      a, l
        jr      c, 5$
        ld      a, l
        cp      a, #SPACING + 1
        ld      a, (de)
        sbc     a, #-2
        jr      1$

4$:     cp      a, #SPACING + 1         ; the way across the edge, whose length is in A, is shorter
        ld      a, #-2
        adc     a, #0
        jr      6$
5$:     cp      a, #SPACING + 1
        ld      a, #2
        sbc     a, #0
6$:     ld      l, a
        ld      a, (de)
        call    shift
        jr      1$

7$:     add     sp, #4
        ret

8$:     sub     a, l
        jr      nc, 9$
        cp      a, h
        jr      c, 10$
9$:     add     a, l
        call    shift
        jr      10$
