; Reading the NES's pads.

        .include "nes.inc"
        .export _input_read_pad
        .importzp tmp1, tmp2

        .code

; u8 input_read_pad(u8 pad)
; Playing a DMC sample can make a read skip a button, so the pad is read until two reads agree.
.proc _input_read_pad
        tax
        lda #0
        cpx #2
        bcs done
        jsr read
again:  sta tmp2
        jsr read
        cmp tmp2
        bne again

        lsr
        lsr
        lsr
        lsr
        tax
        lda tmp2
        asl
        asl
        asl
        asl
        ora directions,x
done:   ldx #0
        rts

; Returns A, B, Select, Start, Up, Down, Left and Right, from bit 0 up.
read:   lda #1
        sta JOY1
        lsr
        sta JOY1
        ror
        sta tmp1                        ; the bit that ends the loop when it falls out
button: lda JOY1,x
        and #3                          ; a pad on the Famicom's expansion port counts too
        cmp #1
        ror tmp1
        bcc button
        lda tmp1
        rts

; From Up, Down, Left, Right to Right, Left, Up, Down
directions:
        .repeat 16, held
        .byte ((held & 3) << 2) | ((held & 4) >> 1) | ((held & 8) >> 3)
        .endrepeat
.endproc
