; Setting the Game Boy's scroll position.
        .module scroll_position

SCY     = 0x42
SCX     = 0x43

        .area _CODE

; void scroll_set(u16 x, u16 y)
_scroll_set::
        ld      hl, #_scroll_next
        ld      a, c
        ld      (hl+), a
        ld      (hl), e
        ld      a, #1
        ld      (_scroll_is_new), a
        ret

; void Scroll_SetBg(u8 scx, u8 scy)
_Scroll_SetBg::
        ld      hl, #_scroll_shown + 1
        ld      (hl-), a
        ld      (hl), e
        ldh     (SCX), a
        ld      a, e
        ldh     (SCY), a
        xor     a, a
        ld      (_scroll_is_new), a
        ret
