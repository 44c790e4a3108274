; Signed division for fix_div(), a byte of the dividend at a time. cc65's own takes all 16 steps.

        .export _cw_divide
        .import negax, popax
        .importzp ptr1, ptr2, tmp1, tmp2

divisor = ptr1
low     = ptr2                          ; the dividend, which becomes the quotient
high    = ptr2 + 1
rest    = tmp1                          ; the remainder's high byte
sign    = tmp2

        .code

; Divides a byte by the divisor's low byte, carrying the remainder in A.
.macro divide_byte byte
        .local next, fits, done
        ldy #8
next:   asl byte
        rol
        bcs fits
        cmp divisor
        bcc done
fits:   sbc divisor
        inc byte
done:   dey
        bne next
.endmacro

; s16 cw_divide(s16 dividend, s16 divisor)
.proc _cw_divide
        stx sign
        cpx #$80
        bcc positive
        jsr negax
positive:
        sta divisor
        stx divisor + 1
        jsr popax
        cpx #$80
        bcc both_positive
        jsr negax
        tay
        lda sign
        eor #$80
        sta sign
        tya
both_positive:
        sta low
        lda divisor + 1
        bne wide
        stx high
        divide_byte high
        divide_byte low
        ldx high
signed: lda low
        bit sign
        bpl done
        jmp negax
done:   rts

        ; The quotient is below 256, so the dividend's high byte is the first remainder.
wide:   ldy #0
        sty rest
        ldy #8
next:   asl low
        txa
        rol
        tax
        rol rest
        cmp divisor
        lda rest
        sbc divisor + 1
        bcc less
        sta rest
        txa
        sbc divisor
        tax
        inc low
less:   dey
        bne next
        ldx #0
        beq signed
.endproc
