; The NES's VBlank interrupt, and what is sent to the screen in it.

        .include "nes.inc"
        .export _system_nmi_handler, _system_enable_interrupts, _system_disable_interrupts
        .export _video_wait_vblank, _video_send_now
        .import _video_requests, _video_is_on, _video_mask, _video_sprite_page, _nes_nmi_counter
        .import _video_count_idle, _video_idle_half_lines, _video_idle_until
        .import _system_hooks_held, _system_hooks_missed, _system_hook_runner
        .import _palette_source, _palette_dirty
        .import _scroll_next, _scroll_shown, _scroll_status_rows, _nes_scroll_ctrl_base
        .import _scroll_ring_top, cw_board_start_splits, _video_makes_tiles_odd, _nes_oam_shadow
        .import _nes_vram_queue_used, vram_send, vram_retire

; Bits of video_requests
SPRITES = $01
QUEUE   = $02
FRAME   = $04
OFF     = $08

; What VBlank has left for the queue after the sprites, and what the palettes take of that, in the
; queue's units of 9 cycles
QUEUE_TIME   = 170
PALETTE_TIME = 43

        .zeropage

colours: .res 2

        .code

; VBlank cannot be masked, and the only other interrupt is the status bar's, which must not wait.
_system_enable_interrupts:
_system_disable_interrupts:
        rts

.proc _system_nmi_handler
        pha
        txa
        pha
        tya
        pha
        inc _nes_nmi_counter

        ; With the display off the game may be writing to the PPU, so it is touched only on request.
        lda _video_requests
        beq served
        jsr serve_requests
served: lda _video_is_on
        beq hooks
        jsr set_scroll

hooks:  lda _system_hooks_held
        bne missed
        lda _system_hook_runner + 1
        beq missed
        inc _system_hooks_held
        jsr run_hooks
        lda #0
        sta _system_hooks_held
missed: sta _system_hooks_missed
        pla
        tay
        pla
        tax
        pla
        rti

run_hooks:
        lda _system_hook_runner + 1     ; by way of the stack, since JMP () fails at a page's end
        pha
        lda _system_hook_runner
        pha
        php
        rti
.endproc

.proc serve_requests
        lsr
        bcc no_sprites
        jsr send_sprites
no_sprites:
        ldy #QUEUE_TIME
        lda _video_requests
        and #FRAME
        beq no_frame
        sta _video_is_on
        lda _palette_dirty
        beq no_frame
        jsr send_palettes
        ldy #QUEUE_TIME - PALETTE_TIME
no_frame:
        lda _video_requests
        and #QUEUE
        beq no_queue
        jsr vram_send
no_queue:
        ldx #0
        lda _video_requests
        stx _video_requests
        cmp #FRAME
        bcc done
        cmp #OFF
        bcs off
        .repeat 3, byte
        lda _scroll_next + byte
        sta _scroll_shown + byte
        .endrepeat
done:   rts

off:    stx _video_is_on
        stx PPUMASK
        rts
.endproc

.proc send_sprites
        lda #0
        sta OAMADDR
        lda _video_sprite_page
        sta OAMDMA
        rts
.endproc

.proc send_palettes
        lda _nes_scroll_ctrl_base
        sta PPUCTRL
        lda _palette_source
        sta colours
        lda _palette_source + 1
        sta colours + 1
        lda #$3F
        sta PPUADDR
        ldy #0
        sty PPUADDR
        sty _palette_dirty
        lda (colours),y
        tax
        .repeat 32, slot
        .if slot & 3
        ldy #slot
        lda (colours),y
        sta PPUDATA
        .else
        stx PPUDATA                     ; every palette's colour 0 is the backdrop
        .endif
        .endrepeat
        rts
.endproc

.proc set_scroll
        lda _video_mask
        sta PPUMASK
        lda _scroll_shown + 2
        ora _nes_scroll_ctrl_base
        ldy _scroll_status_rows
        bne split
        sta PPUCTRL
        lda _scroll_shown
        sta PPUSCROLL
        lda _scroll_shown + 1
        sta PPUSCROLL
        rts

split:  ldy _scroll_ring_top
        beq by_sprite
        jmp cw_board_start_splits

        ; Sprite 0 meets the rule on the status bar's last line. Waiting for that here, and not in
        ; the game, keeps the bar steady in slow frames. The count ends the wait if the rule is gone.
by_sprite:
        and #$FD
        pha
        and #$FC
        sta PPUCTRL
        ldx #0
        stx PPUSCROLL
        stx PPUSCROLL
        ldy #6
last_hit:
        bit PPUSTATUS
        bvs last_hit
next_hit:
        bit PPUSTATUS
        bvs hit
        dex
        bne next_hit
        dey
        bne next_hit
hit:    lda _scroll_shown
        sta PPUSCROLL
        sta PPUSCROLL
        pla
        sta PPUCTRL
        rts
.endproc

; Keeps A, the requests.
.proc make_tiles_odd
        tay
        lsr
        bcc done                        ; no sprites are to be sent
        lda #$40 - 4
next:   tax
        .repeat 4, quarter
        lda _nes_oam_shadow + $40 * quarter + 1,x
        ora #1
        sta _nes_oam_shadow + $40 * quarter + 1,x
        .endrepeat
        txa
        sbc #4
        bcs next
done:   tya
        rts
.endproc

; void video_wait_vblank(u8 requests)
.proc _video_wait_vblank
        ldx _video_makes_tiles_odd
        beq ask
        jsr make_tiles_odd
ask:    ldx _video_count_idle
        ora _video_requests
        sta _video_requests
        txa
        bne counting
idle:   lda _video_requests
        bne idle
        jmp vram_retire

        ; Each turn takes 57 cycles, half a scanline.
counting:
        ldx #0
        ldy #0
        stx _video_count_idle
turn:   jsr pause
        jsr pause
        jsr pause
        bit colours
        nop
        nop
        nop
        inx
        bne same_page
        iny
same_page:
        lda _video_requests
        bne turn
        stx _video_idle_half_lines
        sty _video_idle_half_lines + 1
        lda _nes_nmi_counter
        sta _video_idle_until
        jmp vram_retire
pause:  rts
.endproc

; void video_send_now(u8 requests)
.proc _video_send_now
        pha
        lsr
        bcc no_sprites
        jsr send_sprites
no_sprites:
        pla
        pha
        and #FRAME
        beq no_palettes
        jsr send_palettes
no_palettes:
        pla
        and #QUEUE
        beq done
more:   ldy #255
        jsr vram_send
        jsr vram_retire
        lda _nes_vram_queue_used
        bne more
done:   rts
.endproc
