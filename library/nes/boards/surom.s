; SUROM: an MMC1 with 512 KB of PRG ROM, whose halves are chosen by the top bit of the CHR bank. The
; last 16 KB of each half is the fixed bank, so bank 15 lies at the start of the ROM instead.

        .include "mmc1.inc"
        .export cw_board_start, cw_board_select, _bank_switch_chr

        .segment "STARTUP"
cw_board_start:
        start_board
_bank_switch_chr:
        rts

        .code
cw_board_select:
        sta ___rom_bank
@start: begin_switch
        lda ___rom_bank
        and #16
        write CHR_BANK
        lda #RESET                      ; or writes left over from an interruption would run on
        sta CONTROL
        lda ___rom_bank
        cmp #15
        bne @low
        lda #0
@low:   and #15
        write PRG_BANK
        repeat_if_disturbed @start
        rts
