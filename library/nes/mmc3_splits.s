; The status bar's splits, from MMC3's line counter.
;
; The bar takes the top rows of the name tables, and the picture scrolls round the ring of rows that
; are left. One split enters the ring, and another goes back to its top where the PPU would have gone
; on to the bar. A third may end a blank strip under the bar, which hides a map's seam.

        .include "nes.inc"
        .export mmc3_irq, mmc3_start_splits
        .import _scroll_shown, _scroll_ring_top, _scroll_ring_lines, _scroll_hides_seam
        .import _nes_scroll_ctrl_base, _video_mask, _system_region

IRQ_LATCH   = $C000
IRQ_RELOAD  = $C001
IRQ_DISABLE = $E000
IRQ_ENABLE  = $E001

SPRITES_1000    = $08
SHOW_BACKGROUND = $08
REGION_PAL      = 1

HEIGHT     = 240
SEAM_LINES = 8
MAX_SPLITS = 3
LAST       = $FF

; The interrupt comes too late for the gap after its own line, so it waits for the next: this many
; turns of 5 cycles, or two fewer for PAL's shorter line.
DELAY_TURNS = 10

shown_x     = _scroll_shown
shown_y     = _scroll_shown + 1
shown_table = _scroll_shown + 2

        .bss

; What each split writes, and the whole lines between it and the next, or LAST
split_y:       .res MAX_SPLITS
split_address: .res MAX_SPLITS
split_mask:    .res MAX_SPLITS
split_gap:     .res MAX_SPLITS

split_x:     .res 1
split_table: .res 1
latest_line: .res 1
next_split:  .res 1
delay_turns: .res 1

        .code

; Ends VBlank's work: shows the bar, and plans the frame's splits. Y is the bar's height in lines.
.proc mmc3_start_splits
        dey
        sty IRQ_LATCH
        sty IRQ_RELOAD
        lda _nes_scroll_ctrl_base
        ora #SPRITES_1000               ; the counter needs sprites to come from the other table
        sta PPUCTRL
        ldx #0
        stx PPUSCROLL
        stx PPUSCROLL

        stx next_split
        lda shown_x
        sta split_x
        lda shown_table
        and #1
        asl
        asl
        sta split_table
        ldy #DELAY_TURNS
        lda _system_region
        cmp #REGION_PAL
        bne timed
        dey
        dey
timed:  sty delay_turns

        lda _scroll_ring_top
        jsr add_split
        lda _scroll_hides_seam
        beq wrap
        lda split_mask
        and #<~SHOW_BACKGROUND
        sta split_mask
        lda _scroll_ring_top
        clc
        adc #SEAM_LINES
        jsr add_split

wrap:   lda #HEIGHT - 1
        sec
        sbc shown_y                     ; the last line before the ring's end
        cmp latest_line
        bcc planned
        cmp #HEIGHT - 1
        beq planned
        adc #1
        jsr add_split
planned:
        sta IRQ_ENABLE
        cli                             ; the hooks, which come next, may run past a split
        rts
.endproc

; Plans split X for line A, and counts it.
.proc add_split
        tay
        cpx #0
        beq first
        clc
        sbc latest_line
        sta split_gap - 1,x
first:  sty latest_line
        lda #LAST
        sta split_gap,x
        lda _video_mask
        sta split_mask,x

        tya
        clc
        adc shown_y
        bcs wrapped
        cmp #HEIGHT
        bcc found
wrapped:
        sbc _scroll_ring_lines
found:  sta split_y,x

        and #$38                        ; the low byte of the address of the line's first cell
        asl
        asl
        sta split_address,x
        lda split_x
        lsr
        lsr
        lsr
        ora split_address,x
        sta split_address,x
        inx
        rts
.endproc

; The second write to PPUADDR moves the picture, and must fall between dots 257 and 320.
.proc mmc3_irq
        pha
        txa
        pha
        sta IRQ_DISABLE
        ldx next_split
        lda split_gap,x
        sta IRQ_LATCH

split:  lda delay_turns
        sec
delay:  sbc #1
        bne delay
        lda split_table
        sta PPUADDR
        lda split_y,x
        sta PPUSCROLL
        lda split_x
        sta PPUSCROLL
        lda split_address,x
        sta PPUADDR
        lda split_mask,x
        sta PPUMASK

        inx
        stx next_split
        lda split_gap - 1,x
        bne later
        nop                             ; the very next line is too soon for an interrupt
        jmp split

later:  cmp #LAST
        beq done
        sta IRQ_ENABLE
done:   pla
        tax
        pla
        rti
.endproc
