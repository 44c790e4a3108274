; Turning a position into what the NES's scroll registers take. The picture is 240 lines tall,
; less any that a status bar takes.

        .export _scroll_set, _scroll_set_now, _Scroll_SetBg
        .import _scroll_next, _scroll_shown, _scroll_ring_lines, popa, pusha0, incsp2
        .importzp sp

next_x     = _scroll_next
next_y     = _scroll_next + 1
next_table = _scroll_next + 2

        .code

; void scroll_set(u16 x, u16 y)
.proc _scroll_set
        pha
        ldy #0
        lda (sp),y
        sta next_x
        iny
        lda (sp),y
        and #1
        tay
        pla

reduce: cpx #0
        bne table
        cmp _scroll_ring_lines
        bcc done
table:  sbc _scroll_ring_lines
        bcs flip
        dex
flip:   pha
        tya
        eor #2
        tay
        pla
        jmp reduce

done:   sta next_y
        sty next_table
        jmp incsp2
.endproc

; void Scroll_SetBg(u8 scx, u8 scy)
.proc _Scroll_SetBg
        pha
        jsr popa
        jsr pusha0
        pla
        ldx #0
        jmp _scroll_set_now
.endproc

; void scroll_set_now(u16 x, u16 y)
.proc _scroll_set_now
again:  cpx #$80
        bcc set
        .repeat 2                       ; above the map's top, go down a pair of name tables
        clc
        adc _scroll_ring_lines
        bcc :+
        inx
:
        .endrepeat
        jmp again
set:    jsr _scroll_set
        .repeat 3, byte
        lda _scroll_next + byte
        sta _scroll_shown + byte
        .endrepeat
        rts
.endproc
