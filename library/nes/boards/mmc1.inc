; What MMC1 boards share.
;
; A register takes five writes, and an interrupt that switches banks in their midst spoils them. So
; a switch sets the top bit of `undisturbed` when it starts and shifts it out when it ends. If the
; bit is gone by then, another switch has run, and this one starts again.

        .include "no_counter.inc"
        .import cw_is_banked, cw_mirrors_horizontally
        .importzp ___rom_bank

CONTROL  = $8000
CHR_BANK = $A000
PRG_BANK = $E000

RESET             = $80
FIX_LAST_BANK     = %01100
MIRROR_VERTICALLY = %00010

        .zeropage
undisturbed:
        .res 1

.macro write register
        .repeat 4
        sta register
        lsr
        .endrepeat
        sta register
.endmacro

.macro begin_switch
        lda #RESET
        sta undisturbed
        sta CONTROL
.endmacro

.macro repeat_if_disturbed start
        asl undisturbed
        bcc start
.endmacro

; Shows bank 1, or else the first half of 32 KB. Work RAM is on.
.macro start_board
        lda #RESET
        sta CONTROL
        lda #<(FIX_LAST_BANK | MIRROR_VERTICALLY | cw_mirrors_horizontally)
        write CONTROL
        lda #0
        write CHR_BANK
        lda #<cw_is_banked
        write PRG_BANK
.endmacro
