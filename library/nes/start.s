; From power-on to main(). The build supplies the cw_ numbers that this file imports.

        .include "nes.inc"
        .include "apu.inc"
        .export cw_start
        .import cw_board_start, cw_board_irq, cw_start_c, cw_work_ram_pages
        .import _system_start, _system_nmi_handler, _system_wait_vblank, _main
        .importzp ptr1, ___rom_bank

WORK_RAM = $6000

; The linker gives the addresses of only those segments that exist.
        .segment "DATA"
        .segment "WORK_DATA"

        .segment "VECTORS"
        .addr _system_nmi_handler, cw_start, cw_board_irq

; Until the board is set up, only the very end of the ROM is sure to be in view.
        .segment "STARTUP"
cw_start:
        sei
        cld
        ldx #$FF
        txs
        inx
        stx PPUCTRL
        stx PPUMASK
        stx DMC_FREQ
        lda #NO_FRAME_INTERRUPT
        sta APU_FRAME
        jsr cw_board_start
        jmp start_c

        .code
start_c:
        bit PPUSTATUS                   ; the PPU takes two frames to wake
        jsr wait_for_vblank
        lda #0
        tax
@clear: .repeat 8, page
        sta page * $100,x
        .endrepeat
        inx
        bne @clear
        inc ___rom_bank

        lda #>WORK_RAM                  ; only as far as variables reach, since saves may follow
        sta ptr1 + 1
        ldx #<cw_work_ram_pages
        beq @run
        lda #0
        tay
@work:  sta (ptr1),y
        iny
        bne @work
        inc ptr1 + 1
        dex
        bne @work

@run:   jsr cw_start_c
        jsr wait_for_vblank
        jsr _system_start
        cli
        jsr _main
@rest:  jsr _system_wait_vblank         ; what main() has drawn stays on the screen
        jmp @rest

wait_for_vblank:
        bit PPUSTATUS
        bpl wait_for_vblank
        rts
