; Filling the VRAM queue and sending it by DMA. common/video.h describes its records.
;
; There is one more kind here, which refers to its bytes: a word's address (high byte first),
; REFERENCE plus the DMA_ constant, the source's address and bank, and the length.

        .include "snes.inc"
        .include "../6502/vram_write.inc"
        .export _vram_put_record, vram_try, vram_put, vram_send, vram_retire
        .import _snes_vram_queue, _kq_vram_queue_used, _vram_queue_capacity
        .import _vram_put_copy, _video_is_on, _video_wait_vblank, _video_send_now

REFERENCE       = $40
REFERENCE_BYTES = 8
HEAD_BYTES      = 3

MAPS            = $40                   ; the high byte of their first word's address
FIXED_SOURCE    = $08                   ; in DMAP0
TWO_REGISTERS   = $01
STEP_AFTER_HIGH = $80                   ; in VMAIN
FIRST_BLANK_LINE = 225

queue = _snes_vram_queue
used  = _kq_vram_queue_used

        .zeropage

sent:   .res 2                          ; the bytes that the last VBlank sent
body:   .res 2                          ; where the bytes of a new record go

        .code

; void vram_put_record(u16 address, const void *body, u8 kind), for a reference
_vram_put_record:
        jmp _vram_put_copy

; Queues a write and returns 1, or 0 if there is no room. The Z flag agrees.
.proc vram_try
        lda write_length
        bpl not_fill
        lda #1
not_fill:
        cmp #REFERENCE
        bcc sized
        lda #REFERENCE_BYTES - HEAD_BYTES
sized:  wide
        and #$FF
        tay
        ldx used
        clc
        adc used
        adc #HEAD_BYTES - 1
        cmp _vram_queue_capacity
        bcs full
        inc
        sta used
        lda write_address
        xba
        sta queue,x

        bit write_length - 1
        bmi fill
        txa
        adc #queue + HEAD_BYTES
        sta body
        bra test
pair:   lda (write_source),y
        sta (body),y
test:   dey
        dey
        bpl pair
        narrow_a
        lda (write_source)              ; which an odd length has left out
        bra first

fill:   narrow_a
        lda write_source
first:  sta queue + HEAD_BYTES,x
        lda write_length
        sta queue + 2,x
        narrow
        ldx #0
        lda #1
        rts

full:   narrow
        lda #0
        tax
        rts
.endproc

; Queues a write, waiting for room if need be. With the display off, carries it out.
.proc vram_put
again:  jsr vram_try
        beq full
        lda _video_is_on
        beq send
        rts

full:   lda _video_is_on
        bne wait
        jsr send
        bra again
wait:   lda #QUEUE
        jsr _video_wait_vblank
        bra again

send:   lda #QUEUE
        jmp _video_send_now
.endproc

; Sends records until none is left or, with the display on, VBlank is five lines from its end.
.proc vram_send
        wide_xy
        ldx #0
        stz DAS0L + 1
        bra test

done:   stx sent
        narrow
        rts
        .i16

        ; An event that sets the brightness ends forced blank.
unhurried:
        lda #FORCED_BLANK
        sta INIDISP
        bra record

start:  lda #1
        sta MDMAEN
test:   cpx used
        beq done
        lda _video_is_on
        beq unhurried
        lda STAT78
        lda SLHV
        lda OPVCT
        cmp #FIRST_BLANK_LINE
        bcc done

record: lda queue + 2,x
        bit #REFERENCE
        bne reference
        stz A1B0
        and #$7F
        sta DAS0L
        lda queue,x
        bpl tiles

        and #$1F
        ora #MAPS
        sta VMADDL + 1
        lda queue + 1,x
        sta VMADDL
        lda queue,x
        asl
        asl                             ; a column sets the carry, and attributes the top bit
        and #STEP_AFTER_HIGH
        adc #0
        sta VMAIN
        asl
        lda #<VMDATAL
        adc #0
        sta BBAD0
        lda #0

        ; A has the transfer's mode.
source: bit queue + 2,x
        bmi fill
        sta DMAP0
        wide_a
        txa
        clc
        adc #queue + HEAD_BYTES
        sta A1T0L
        lda queue + 2,x
        and #$FF
        adc A1T0L
        sbc #queue - 1
        tax
        narrow_a
        bra start

fill:   ora #FIXED_SOURCE
        sta DMAP0
        wide_a
        txa
        clc
        adc #queue + HEAD_BYTES
        sta A1T0L
        sbc #queue - 2
        tax
        narrow_a
        jmp start

reference:
        jsr take_reference
        jmp start

tiles:  lsr
        sta VMADDL + 1
        lda queue + 1,x
        ror
        sta VMADDL
        lda #STEP_AFTER_HIGH
        sta VMAIN
        bcs odd
        lda #<VMDATAL
        sta BBAD0
        lda #TWO_REGISTERS
        bra source

odd:    jsr write_from_odd
        jmp test
        .i8
.endproc

; Sets up the transfer for the reference at offset X, and moves X on.
.proc take_reference
        .i16
        cmp #REFERENCE + 1
        beq low
        lda #STEP_AFTER_HIGH
        sta VMAIN
        ldy #<VMDATAL << 8 | TWO_REGISTERS
        bcc chosen
        ldy #<VMDATAH << 8
        bra chosen
low:    stz VMAIN
        ldy #<VMDATAL << 8
chosen: sty DMAP0
        lda queue + 5,x
        sta A1B0
        wide_a
        lda queue,x
        xba
        sta VMADDL
        lda queue + 3,x
        sta A1T0L
        lda queue + 6,x
        sta DAS0L
        txa
        clc
        adc #REFERENCE_BYTES
        tax
        narrow_a
        rts
        .i8
.endproc

; DMA cannot start at a word's high byte, so this writes the record at offset X, and moves X on.
.proc write_from_odd
        .i16
        lda #0
        xba
        lda queue + 2,x
        inx
        inx
        inx
        and #$7F
        tay
        lda queue - 1,x
        asl                             ; a fill sets the carry
high:   lda queue,x
        sta VMDATAH
        bcs :+
        inx
:       dey
        beq done
        lda queue,x
        sta VMDATAL
        bcs :+
        inx
:       dey
        bne high
done:   bcc moved
        inx
moved:  rts
        .i8
.endproc

; Takes what has been sent off the front of the queue.
.proc vram_retire
        wide
        lda sent
        beq done
        lda used
        sec
        sbc sent
        sta used
        beq moved
        lda sent
        clc
        adc #queue
        tax
        ldy #queue
        lda used
        dec
        phb
        mvn 0, 0
        plb
moved:  stz sent
done:   narrow
        rts
.endproc
