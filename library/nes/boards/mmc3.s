; MMC3, with its two 8 KB windows used as one of 16 KB.
;
; A register is chosen and then written, and an interrupt that switches banks in between leaves
; another one chosen. So a switch sets the top bit of `undisturbed` when it starts and shifts it out
; when it ends. If the bit is gone by then, another switch has run, and this one starts again.

        .export cw_board_start, cw_board_select, _bank_switch_chr
        .export cw_board_irq, cw_board_start_splits, _board_counts_lines, _board_share_patterns
        .import cw_is_banked, cw_mirrors_horizontally, mmc3_irq, mmc3_start_splits
        .importzp ___rom_bank, tmp1, tmp2

CHOOSE      = $8000
VALUE       = $8001
MIRRORING   = $A000
RAM_CONTROL = $A001
IRQ_DISABLE = $E000

PRG_LOW  = 6
PRG_HIGH = 7
RAM_ON   = $80

        .zeropage
undisturbed:
        .res 1

        .segment "STARTUP"
cw_board_start:
        ldx #PRG_HIGH
@next:  stx CHOOSE
        lda first_values,x
        sta VALUE
        dex
        bpl @next
        lda #<cw_mirrors_horizontally
        sta MIRRORING
        lda #RAM_ON
        sta RAM_CONTROL
        sta IRQ_DISABLE
        rts

; CHR in its own order; then bank 1, or else the first half of 32 KB.
first_values:
        .byte 0, 2, 4, 5, 6, 7, <(2 * cw_is_banked), <(2 * cw_is_banked + 1)

        .code
cw_board_select:
        sta ___rom_bank
@start: lda #$80
        sta undisturbed
        lda #PRG_LOW
        sta CHOOSE
        lda ___rom_bank
        asl
        sta VALUE
        lda #PRG_HIGH
        sta CHOOSE
        lda ___rom_bank
        sec
        rol
        sta VALUE
        asl undisturbed
        bcc @start
        rts

cw_board_irq:
        jmp mmc3_irq

cw_board_start_splits:
        jmp mmc3_start_splits

_board_counts_lines:
        lda #1
        ldx #0
        rts

; void board_share_patterns(u8 shares)
_board_share_patterns:
        ldy #%11111011                  ; which makes 4 to 7 into 0 to 3
        cmp #0
        beq _bank_switch_chr
        lda #0
        beq map_chr

_bank_switch_chr:
        ldy #$FF
        asl                             ; the registers count in 1 KB
        asl
        asl
map_chr:
        sta tmp1
        sty tmp2
@start: lda #$80
        sta undisturbed
        ldx #PRG_LOW - 1
@next:  stx CHOOSE
        lda first_values,x
        and tmp2
        ora tmp1
        sta VALUE
        dex
        bpl @next
        asl undisturbed
        bcs @done
        lda ___rom_bank                 ; a value may have gone to a PRG register
        jsr cw_board_select
        jmp @start
@done:  rts
