; Filling the VRAM queue and sending it. common/video.h describes its records.

        .include "nes.inc"
        .include "../6502/vram_write.inc"
        .export _vram_queue_bg_tile, _vram_clear_pages, vram_try, vram_put, vram_send, vram_retire
        .import _nes_vram_queue, _nes_vram_queue_used, _vram_queue_capacity, _vram_refuse
        .import _video_is_on, _video_wait_vblank, _video_send_now, _nes_scroll_ctrl_base
        .import incsp2, popa

STEP_32     = $04
RECORD_MAX  = 32
ROWS        = 30
VIDEO_QUEUE = $02

; The PPU cannot say how much of VBlank is left, so the time is counted, in units of 9 cycles. A
; record takes one for each byte and RECORD_TIME more; a lone byte has a shorter path.
RECORD_TIME = 12
SINGLE_TIME = 7

queue = _nes_vram_queue
used  = _nes_vram_queue_used

        .zeropage

sent:   .res 1                          ; the bytes that the last VBlank sent
time:   .res 1
entry:  .res 2

        .code

; Makes room for a record of A bytes and leaves its offset in X, or goes to `full`.
.macro reserve full
        .local fits
        ldx used
        clc
        adc used
        bcs full
        cmp _vram_queue_capacity
        beq fits
        bcs full
fits:   sta used
.endmacro

; u8 vram_queue_bg_tile(u8 x, u8 y, u8 tile)
.proc _vram_queue_bg_tile
        sta tmp1
        ldy #1
        lda (sp),y
        cmp #32
        bcs outside
        dey
        lda (sp),y
        cmp #ROWS
        bcs outside
        lda #4
        reserve full

        lda (sp),y
        lsr
        lsr
        lsr
        ora #$20
        sta queue,x
        lda (sp),y
        asl
        asl
        asl
        asl
        asl
        iny
        ora (sp),y
        sta queue + 1,x
        lda tmp1
        sta queue + 3,x
        tya
        sta queue + 2,x
        ldx #0
        jmp incsp2

full:   jsr _vram_refuse
outside:
        lda #0
        tax
        jmp incsp2
.endproc

; Queues a write and returns 1, or 0 if there is no room. The Z flag agrees.
.proc vram_try
        lda #1
        ldy write_length
        bmi sized
        tya
sized:  clc
        adc #3
        reserve full
        lda write_address + 1
        sta queue,x
        lda write_address
        sta queue + 1,x
        tya
        bmi fill
        sta queue + 2,x
        ldx used
        dey
next:   lda (write_source),y
        sta queue - 1,x
        dex
        dey
        bpl next
queued: ldx #0
        lda #1
        rts

fill:   cmp #$80 + 1
        bne many
        lda #1                          ; a lone byte is quicker to send as a copy
many:   sta queue + 2,x
        lda write_source
        sta queue + 3,x
        jmp queued

full:   lda #0
        tax
        rts
.endproc

; Queues a write, waiting for room if need be. With the display off, carries it out.
.proc vram_put
        lda _video_is_on
        beq off
again:  jsr vram_try
        bne done
        lda #VIDEO_QUEUE
        jsr _video_wait_vblank
        jmp again

off:    lda used
        beq now
        lda #VIDEO_QUEUE
        jsr _video_send_now
now:    lda _nes_scroll_ctrl_base
        bit write_address + 1
        bvc along
        ora #STEP_32
along:  sta PPUCTRL
        lda write_address + 1
        sta PPUADDR
        lda write_address
        sta PPUADDR
        ldx write_length
        bmi fill
        ldy #0
copy:   lda (write_source),y
        sta PPUDATA
        iny
        dex
        bne copy
done:   rts

fill:   lda write_source
        dex
repeat: sta PPUDATA
        dex
        bmi repeat
        rts
.endproc

; Sends records until none is left, or the next would not fit in the time in Y.
.proc vram_send
        sty time
        ldx #0
        beq test

single: lda time
        sec
        sbc #SINGLE_TIME
        bcc done
        sta time
        lda queue,x
        sta PPUADDR
        lda queue + 1,x
        sta PPUADDR
        lda queue + 3,x
        sta PPUDATA
past_value:
        inx
        inx
        inx
        inx
test:   cpx used
        beq done
        ldy queue + 2,x
        dey
        beq single

        tya
        and #RECORD_MAX - 1
        clc
        adc #RECORD_TIME + 1
        eor #$FF
        sec
        adc time
        bcc done
        sta time

        lda queue,x
        asl
        asl                             ; the column bit
        lda _nes_scroll_ctrl_base
        bcc along
        ora #STEP_32
along:  sta PPUCTRL
        lda queue,x
        sta PPUADDR
        lda queue + 1,x
        sta PPUADDR
        tya
        bmi fill

        ; Jump into a loop that is written out, with X at the end of the record.
        lda entries_low,y
        sta entry
        lda entries_high,y
        sta entry + 1
        txa
        clc
        adc queue + 2,x
        adc #3
        tax
        jmp (entry)

done:   stx sent
        rts

fill:   and #RECORD_MAX - 1
        tay
        lda queue + 3,x
again:  sta PPUDATA
        dey
        bpl again
        bmi past_value

        .repeat ::RECORD_MAX, byte
        lda queue - RECORD_MAX + byte,x
        sta PPUDATA
        .endrepeat
copied: jmp test

entries_low:
        .repeat ::RECORD_MAX, length
        .byte <(copied - 6 * (length + 1))
        .endrepeat
entries_high:
        .repeat ::RECORD_MAX, length
        .byte >(copied - 6 * (length + 1))
        .endrepeat
.endproc

; Takes what has been sent off the front of the queue.
.proc vram_retire
        ldx sent
        beq done
        ldy #0
        sty sent
next:   cpx used
        beq moved
        lda queue,x
        sta queue,y
        inx
        iny
        bne next
moved:  sty used
done:   rts
.endproc

; void vram_clear_pages(u8 page, u8 pages)
.proc _vram_clear_pages
        tax
        bit PPUSTATUS
        lda _nes_scroll_ctrl_base
        sta PPUCTRL
        jsr popa
        sta PPUADDR
        lda #0
        sta PPUADDR
page:   ldy #256 / 8
eight:  .repeat 8
        sta PPUDATA
        .endrepeat
        dey
        bne eight
        dex
        bne page
        rts
.endproc
