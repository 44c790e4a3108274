; Writing runs of cells of the NES's two name tables, and palettes for runs of their 2x2 blocks.
; common/video.h describes the calls.

        .include "../6502/vram_write.inc"
        .export _tilemap_put, _cells_write_row, _cells_fill_row, _cells_write_column
        .export _blocks_paint_row, _blocks_paint_column
        .import vram_put, _nes_attr_shadow, _nes_attr_shadow_right, _scroll_ring_top
        .import put_run, incsp2, incsp3, incsp4

ROWS = 30

; For runs of blocks
palettes = ptr4
shadow   = sreg
changed  = tmp3
offset   = tmp4
pattern  = regsave

; For a column of them
column_mask = regsave + 1
byte_offset = regsave + 2

        .code

; Takes a count in A, and from the stack a pointer and then the row and column.
.macro take_arguments pointer
        sta count
        ldy #0
        lda (sp),y
        sta pointer
        iny
        lda (sp),y
        sta pointer + 1
        iny
        take_position
        jsr incsp4
.endmacro

; ---- Cells ----

; Sets the write's address, and leaves its high byte in A.
.proc find_cell
        lda row
        lsr
        ror
        ror
        tax                             ; the row's top two bits, at the bottom
        ror                             ; and its other three, at the top
        eor column
        and #$E0
        eor column
        sta write_address
        txa
        and #$03
        ora #$20
        sta write_address + 1
        lda column
        and #32
        lsr
        lsr
        lsr
        ora write_address + 1
        sta write_address + 1
        rts
.endproc

; void tilemap_put(u8 x, u8 y, u8 tile)
.proc _tilemap_put
        sta write_source
        ldy #0
        take_position
        lda row
        cmp #ROWS
        bcs done
        jsr find_cell
        lda #$80 + 1
        sta write_length
        jsr vram_put
done:   jmp incsp2
.endproc

; void cells_fill_row(u8 x, u8 y, u8 cell, u8 count)
.proc _cells_fill_row
        sta count
        ldy #0
        lda (sp),y
        sta write_source
        iny
        take_position
        jsr incsp3
        lda #$80
        jmp put_row
.endproc

; void cells_write_row(u8 x, u8 y, const u8 *cells, u8 count)
.proc _cells_write_row
        take_arguments write_source
        lda #0
        jmp put_row
.endproc

.proc put_row
        sta is_fill
next:   jsr find_cell
        lda column
        ora #31
        tax
        inx
        txa
        sec
        sbc column
        stx column
        jsr put_run
        bne next
        rts
.endproc

; void cells_write_column(u8 x, u8 y, const u8 *cells, u8 count)
.proc _cells_write_column
        take_arguments write_source
        lda #0
        sta is_fill
next:   jsr find_cell
        ora #$40
        sta write_address + 1
        lda #ROWS
        sec
        sbc row
        jsr put_run
        beq done
        lda _scroll_ring_top
        lsr
        lsr
        lsr
        sta row
        jmp next
done:   rts
.endproc

; ---- Blocks. Only bytes that change are sent. ----

; Takes the arguments, and turns them from cells to blocks.
.proc take_blocks
        take_arguments palettes
        lsr column
        lsr row
        lsr count
        rts
.endproc

; Points `shadow` and the write's high byte at the table that holds the column of blocks.
.proc find_table
        lda column
        and #16
        bne right
        lda #<_nes_attr_shadow
        ldx #>_nes_attr_shadow
        ldy #$23
        bne found
right:  lda #<_nes_attr_shadow_right
        ldx #>_nes_attr_shadow_right
        ldy #$27
found:  sta shadow
        stx shadow + 1
        sty write_address + 1
        lda #0
        sta changed
        rts
.endproc

; Gives the block the next palette, and counts it. Sets Z if it was the last.
.proc paint_block
        ldy #0
        lda (palettes),y
        and #3
        tax
        lda patterns,x
        sta pattern
        lda palettes
        clc
        adc #2
        sta palettes
        bcc read
        inc palettes + 1

read:   lda row
        asl
        asl
        and #$38
        sta offset
        lda row
        and #1
        tax
        lda column
        and #15
        lsr
        ora offset
        sta offset
        tay
        txa
        rol
        tax
        lda (shadow),y
        eor pattern
        and masks,x
        beq same
        sta changed
        eor (shadow),y
        sta (shadow),y
same:   dec count
        rts

masks:  .byte $03, $0C, $30, $C0
.endproc

; Each palette, in all four blocks of a byte
patterns:
        .byte $00, $55, $AA, $FF

; Sends X bytes of the shadow from offset A, if any has changed.
.proc send_changes
        ldy changed
        beq done
        stx write_length
        tay
        ora #$C0
        sta write_address
        tya
        clc
        adc shadow
        sta write_source
        lda shadow + 1
        adc #0
        sta write_source + 1
        lda #0
        sta changed
        jmp vram_put
done:   rts
.endproc

; void blocks_paint_row(u8 x, u8 y, const u8 *palettes, u8 count)
.proc _blocks_paint_row
        jsr take_blocks
table:  jsr find_table
next:   jsr paint_block
        beq send
        inc column
        lda column
        and #15
        bne next
send:   lda offset
        and #$38
        ldx #8
        jsr send_changes
        lda count
        bne table
        rts
.endproc

; void blocks_paint_column(u8 x, u8 y, const u8 *palettes, u8 count)
;
; A column changes the same side of each byte, so it needs less work than paint_block does.
.proc _blocks_paint_column
        jsr take_blocks
        jsr find_table
        lda column
        and #15
        lsr
        sta offset
        lda #$33
        bcc side
        lda #$CC
side:   sta column_mask

byte:   lda row
        asl
        asl
        and #$38
        ora offset
        sta byte_offset
        lda row
        lsr
        lda #$0F
        bcc block
lower:  lda #$F0
block:  and column_mask
        sta pattern
        ldy #0
        lda (palettes),y
        and #3
        tax
        lda patterns,x
        ldy byte_offset
        eor (shadow),y
        and pattern
        beq same
        sta changed
        eor (shadow),y
        sta (shadow),y
same:   lda palettes
        clc
        adc #2
        sta palettes
        bcc counted
        inc palettes + 1
counted:
        dec count
        beq send
        inc row
        lda row
        lsr
        bcc send
        cmp #ROWS / 4
        bne lower
        lda _scroll_ring_top
        lsr
        lsr
        lsr
        lsr
        sta row
send:   lda byte_offset
        ldx #1
        jsr send_changes
        lda count
        bne byte
        rts
.endproc
