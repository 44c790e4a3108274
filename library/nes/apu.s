; The NES sound chip, driven directly; see apu.h.

        .include "apu.inc"
        .export _nes_apu_init, _nes_apu_channel_enable, _nes_apu_silence_all
        .export _nes_sfx_square1, _nes_sfx_square2, _nes_sfx_triangle, _nes_sfx_noise
        .export _nes_dmc_config, _nes_dmc_start, _nes_dmc_stop, _nes_dmc_play
        .importzp sp, tmp1

SILENT = $10

        .code

; void nes_apu_init(void)
_nes_apu_init:
        lda #NO_FRAME_INTERRUPT
        sta APU_FRAME
        lda #SWEEP_OFF
        sta APU + PULSE1 + SWEEP
        sta APU + PULSE2 + SWEEP
        lda #VOICES
        jmp silence

; void nes_apu_silence_all(void)
_nes_apu_silence_all:
        lda #0
        jmp silence

; Leaves the channels in A enabled.
.proc silence
        sta APU_STATUS
        lda #0
        sta DMC_FREQ
        sta DMC_RAW
        lda #SILENT
        sta APU + PULSE1 + CONTROL
        sta APU + PULSE2 + CONTROL
        sta APU + NOISE + CONTROL
        lda #TRIANGLE_OFF
        sta APU + TRIANGLE + CONTROL
        rts
.endproc

; void nes_apu_channel_enable(u8 mask)
.proc _nes_apu_channel_enable
        and #VOICES | DMC_BIT
        sta APU_STATUS
        rts
.endproc

; Enables only the channel whose bit is in Y and whose offset is in X. A is the length's index,
; and the control byte and the period are on the C stack.
.proc start_tone
        sty APU_STATUS
        asl a
        asl a
        asl a
        sta tmp1
        lda #SWEEP_OFF                  ; the triangle has nothing at this address
        sta APU + SWEEP, x
        ldy #2
        lda (sp), y
        sta APU + CONTROL, x
        ldy #0
        lda (sp), y
        sta APU + TIMER_LOW, x
        tya
        sta cw_audio_timer_high, x      ; the sound driver must write its own again
        iny
        lda (sp), y
        and #$07
        ora tmp1
        sta APU + TIMER_HIGH, x
        jmp incsp3
.endproc

; void nes_sfx_square1(u8 duty_volume, u16 period, u8 length_index)
.proc _nes_sfx_square1
        ldx #PULSE1
        ldy #1 << 0
        jmp start_tone
.endproc

; void nes_sfx_square2(u8 duty_volume, u16 period, u8 length_index)
.proc _nes_sfx_square2
        ldx #PULSE2
        ldy #1 << 1
        jmp start_tone
.endproc

; void nes_sfx_triangle(u8 linear, u16 period, u8 length_index)
.proc _nes_sfx_triangle
        ldx #TRIANGLE
        ldy #1 << 2
        jmp start_tone
.endproc

; void nes_sfx_noise(u8 volume, u8 period_mode, u8 length_index)
.proc _nes_sfx_noise
        ldy #1 << 3
        sty APU_STATUS
        asl a
        asl a
        asl a
        tax
        ldy #1
        lda (sp), y
        sta APU + NOISE + CONTROL
        dey
        lda (sp), y
        sta APU + NOISE + TIMER_LOW
        stx APU + NOISE + TIMER_HIGH
        jmp incsp2
.endproc

; void nes_dmc_config(u8 flags_rate, u8 output_level, u16 sample_addr, u16 sample_len)
.proc _nes_dmc_config
        jsr decax1
        jsr shrax4
        sta DMC_LEN                     ; in sixteens, after the first byte
        ldy #0
        lda (sp), y
        sta _nes_dmc_sample_address
        sta tmp1
        iny
        lda (sp), y
        sta _nes_dmc_sample_address + 1
        asl tmp1
        rol a
        asl tmp1
        rol a
        sta DMC_START                   ; in sixty-fours, from $C000
        iny
        lda (sp), y
        and #$7f
        sta DMC_RAW
        iny
        lda (sp), y
        and #$7f                        ; nothing would answer its interrupt
        sta DMC_FREQ
        jmp incsp4
.endproc

; void nes_dmc_play(u8 flags_rate, u8 output_level, u16 sample_addr, u16 sample_len)
_nes_dmc_play:
        jsr _nes_dmc_config
; void nes_dmc_start(void)
_nes_dmc_start:
        lda #VOICES | DMC_BIT
        sta APU_STATUS
        rts

; void nes_dmc_stop(void)
.proc _nes_dmc_stop
        lda #VOICES
        sta APU_STATUS
        rts
.endproc
