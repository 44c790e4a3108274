; For the boards that cannot count lines. mmc3.s has the real things.

        .export cw_board_irq, cw_board_start_splits, _board_counts_lines, _board_share_patterns

        .code
cw_board_irq:
        rti

_board_counts_lines:
        lda #0
        tax
cw_board_start_splits:
_board_share_patterns:
        rts
