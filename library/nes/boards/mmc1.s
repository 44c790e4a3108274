; MMC1, with up to 256 KB of PRG ROM.

        .include "mmc1.inc"
        .export cw_board_start, cw_board_select, _bank_switch_chr

        .segment "STARTUP"
cw_board_start:
        start_board
        rts

        .code
cw_board_select:
        sta ___rom_bank
@start: begin_switch
        lda ___rom_bank
        and #15                         ; the fifth bit would turn work RAM off
        write PRG_BANK
        repeat_if_disturbed @start
        rts

_bank_switch_chr:
        asl                             ; the register counts in 4 KB
        tax
@start: begin_switch
        txa
        write CHR_BANK
        repeat_if_disturbed @start
        rts
