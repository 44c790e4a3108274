; Writing runs of cells of the SNES's maps, each of which is two screens of 32x32. common/video.h
; describes the calls.

        .include "snes.inc"
        .include "../6502/vram_write.inc"
        .export _tilemap_put, _vram_queue_bg_tile
        .export _cells_write_row, _cells_fill_row, _cells_write_column
        .import vram_try, vram_put, _vram_refuse, _cells_page, _scroll_status_rows
        .import put_run, incsp2, incsp3, incsp4

SIDE       = 32
ATTRIBUTES = $20                        ; in a row's number, as in an address's high byte
UNDER_BAR  = $40
FRONT_PAGE = $80
BAR_PAGE   = $88
COLUMN     = $40
FILL       = $80

        .code

; Takes a count in A, and from the stack a pointer and then the row and column.
.proc take_run
        sta count
        stz is_fill
        wide_a
        lda (sp)
        sta write_source
        ldy #2
        lda (sp),y
        xba
        sta column
        narrow_a
        jmp incsp4
.endproc

; Sets the write's address, and leaves its high byte in A.
.proc find_cell
        ldx #FRONT_PAGE
        lda row
        bit #UNDER_BAR
        bne chosen
        ldx _cells_page
        and #SIDE - 1
        cmp _scroll_status_rows
        bcs chosen
        ldx #BAR_PAGE
chosen: stx write_address + 1

        lda row
        asl
        asl
        asl
        asl
        asl
        eor column
        and #$E0
        eor column
        sta write_address
        lda row
        eor column
        and #$18
        eor column
        lsr
        lsr
        lsr
        and #$07                        ; the screen, and the row's top two bits
        eor row
        and #<~ATTRIBUTES
        eor row
        ora write_address + 1
        sta write_address + 1
        rts
.endproc

; Describes a write of the tile in A to the cell on C's stack. Sets the carry if it is below the map.
.proc describe_cell
        sta write_source
        lda #FILL + 1
        sta write_length
        ldy #0
        take_position
        jsr incsp2
        jsr find_cell
        lda row
        cmp #SIDE
        rts
.endproc

; void tilemap_put(u8 x, u8 y, u8 tile)
.proc _tilemap_put
        jsr describe_cell
        bcs done
        jmp vram_put
done:   rts
.endproc

; u8 vram_queue_bg_tile(u8 x, u8 y, u8 tile)
.proc _vram_queue_bg_tile
        jsr describe_cell
        bcs outside
        lda column
        cmp #SIDE
        bcs outside
        jsr vram_try
        bne done
        jmp _vram_refuse
outside:
        lda #0
        tax
done:   rts
.endproc

; void cells_fill_row(u8 x, u8 y, u8 cell, u8 count)
.proc _cells_fill_row
        sta count
        lda (sp)
        sta write_source
        ldy #1
        take_position
        jsr incsp3
        lda #FILL
        sta is_fill
        jmp put_row
.endproc

; void cells_write_row(u8 x, u8 y, const u8 *cells, u8 count)
.proc _cells_write_row
        jsr take_run
        jmp put_row
.endproc

.proc put_row
next:   jsr find_cell
        lda column
        ora #SIDE - 1
        inc
        tax
        sec
        sbc column
        stx column
        jsr put_run
        bne next
        rts
.endproc

; void cells_write_column(u8 x, u8 y, const u8 *cells, u8 count)
.proc _cells_write_column
        jsr take_run
next:   jsr find_cell
        ora #COLUMN
        sta write_address + 1
        lda row
        ora #<-SIDE
        eor #$FF
        inc
        tax
        lda #SIDE - 1
        trb row
        txa
        jsr put_run
        bne next
        rts
.endproc
