; UxROM. The ROM answers a write too, so the number is written over a byte that already holds it.

        .include "no_counter.inc"
        .export cw_board_start, cw_board_select, _bank_switch_chr
        .import cw_is_banked
        .importzp ___rom_bank

        .segment "STARTUP"
cw_board_start:
        lda #<cw_is_banked              ; bank 1, or else the first half of 32 KB
        tay
        sta numbers,y
_bank_switch_chr:
        rts

numbers:
        .byte 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

        .code
cw_board_select:
        sta ___rom_bank
        tya
        pha
        lda ___rom_bank
        and #15
        tay
        sta numbers,y
        pla
        tay
        rts
