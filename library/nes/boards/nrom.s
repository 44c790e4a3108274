; NROM has nothing to switch. Each board's file defines the calls of no_counter.inc, and these:
;
;   cw_board_start    sets the board up, with no RAM but the stack
;   cw_board_select   stores A in ___rom_bank and maps that bank; keeps X and Y; may be interrupted
;   _bank_switch_chr

        .include "no_counter.inc"
        .export cw_board_start, cw_board_select, _bank_switch_chr

        .segment "STARTUP"
cw_board_start:
cw_board_select:
_bank_switch_chr:
        rts
