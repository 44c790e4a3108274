; The Game Boy's side of the sound driver; see common/audio_driver.h.

NR10 = 0x10                             ; the registers, as addresses in the top page
NR11 = 0x11
NR12 = 0x12
NR21 = 0x16
NR22 = 0x17
NR30 = 0x1a
NR32 = 0x1c
NR42 = 0x21
NR43 = 0x22
NR44 = 0x23
NR50 = 0x24
NR51 = 0x25
NR52 = 0x26
WAVE = 0x30

ON = 0x80                               ; also the trigger
NOTE_MAX = 67
HALF_DUTY = 2
BEEP_ENVELOPE = 0xc1

        .macro  load_note note, envelope
        ld      a, (note)
        ld      d, a
        ld      a, (envelope)
        ld      e, a
        .endm

; E goes to register C, and the low byte of note D's period to the next. Leaves the high byte in A,
; and its register in C.
        .macro  write_note ?known
        ld      a, e
        ldh     (c), a
        inc     c
        ld      a, d
        cp      a, #NOTE_MAX + 1
        jr      c, known
        ld      a, #NOTE_MAX
known:  add     a, a
        add     a, #<periods
        ld      l, a
        adc     a, #>periods
        sub     a, l
        ld      h, a
        ld      a, (hl+)
        ldh     (c), a
        inc     c
        ld      a, (hl)
        .endm

        .area _CODE

; 2048 - 131072 / frequency, an octave to a row
periods:
        .dw   44,  157,  263,  363,  457,  547,  631,  711,  786,  856,  923,  986
        .dw 1046, 1102, 1155, 1205, 1253, 1297, 1339, 1379, 1417, 1452, 1486, 1517
        .dw 1547, 1575, 1602, 1627, 1650, 1673, 1694, 1714, 1732, 1750, 1767, 1783
        .dw 1798, 1812, 1825, 1837, 1849, 1860, 1871, 1881, 1890, 1899, 1907, 1915
        .dw 1923, 1930, 1936, 1943, 1949, 1954, 1959, 1964, 1969, 1974, 1978, 1982
        .dw 1923, 1930, 1936, 1943, 1949, 1954, 1959, 1964

; void Audio_Beep(u8 note)
_Audio_Beep::
        ld      d, a
        ldh     a, (NR52)
        rla
        jr      c, 1$
        ld      a, #ON
        ldh     (NR52), a
        ld      a, #0xff
        ldh     (NR51), a
        ld      a, #0x77
        ldh     (NR50), a
1$:     xor     a, a
        ldh     (NR10), a
        ld      a, #HALF_DUTY
        ld      e, #BEEP_ENVELOPE
        ld      c, #NR11
        jp      start_pulse

; void Audio_Ch1NoteOn(u8 note, u8 envelope, u8 duty)
_Audio_Ch1NoteOn::
        ld      d, a
        ld      a, (_Audio_Ch1Sweep)
        ldh     (NR10), a
        ld      c, #NR11
        jr      take_duty
; void Audio_Ch2NoteOn(u8 note, u8 envelope, u8 duty)
_Audio_Ch2NoteOn::
        ld      d, a
        ld      c, #NR21
take_duty:
        pop     hl
        dec     sp
        pop     af                      ; the one byte on the stack
        push    hl
; A is the duty, D the note, E the envelope, and C the channel's duty register. Keeps B.
check_duty:
        cp      a, #4
        jr      c, start_pulse
        ld      a, #HALF_DUTY
start_pulse:
        rrca
        rrca
        ldh     (c), a
        inc     c
start_note:
        write_note
        or      a, #ON
        ldh     (c), a
        ret

; void cw_audio_chip_play_pulse_effect(u8 note, u8 envelope)
_cw_audio_chip_play_pulse_effect::
        ld      d, a
        ld      c, #NR21
        ld      a, (_Audio_EffectChannels)
        rra
        jr      nc, 1$
        xor     a, a                    ; the song's sweep is not for effects
        ldh     (NR10), a
        ld      c, #NR11
1$:     ld      a, (_cw_audio_effect_duty)
        jp      start_pulse

; void cw_audio_chip_glide_ch3(u8 note, u8 level)
_cw_audio_chip_glide_ch3::
        ld      d, a
        ldh     a, (NR52)
        bit     2, a
        jr      z, start_wave
        ld      c, #NR32
        write_note
        ldh     (c), a
        ret
; void Audio_Ch3NoteOn(u8 note, u8 level)
_Audio_Ch3NoteOn::
        ld      d, a
start_wave:
        xor     a, a                    ; on the first Game Boy, a trigger in play can damage the wave
        ldh     (NR30), a
        ld      a, #ON
        ldh     (NR30), a
        ld      c, #NR32
        jp      start_note

; void cw_audio_chip_play_notes(u8 channels)
_cw_audio_chip_play_notes::
        ld      b, a
        rra
        jr      nc, 1$
        ld      a, (_Audio_Ch1Sweep)
        ldh     (NR10), a
        load_note _Audio_LastCh1Note, _Audio_Ch1Env
        ld      a, (_Audio_Ch1Duty)
        ld      c, #NR11
        call    check_duty
1$:     bit     1, b
        jr      z, 2$
        load_note _Audio_LastCh2Note, _Audio_Ch2Env
        ld      a, (_Audio_Ch2Duty)
        ld      c, #NR21
        call    check_duty
2$:     bit     2, b
        jr      z, 3$
        load_note _Audio_LastCh3Note, _Audio_Ch3Level
        call    start_wave
3$:     bit     3, b
        ret     z
        ld      a, (_Audio_Ch4Env)
        ld      e, a
        ld      a, (_Audio_LastCh4Param)

; void Audio_Ch4NoteOn(u8 param, u8 envelope)
_Audio_Ch4NoteOn::
        ld      (_Audio_Ch4Param), a
        ldh     (NR43), a
        ld      a, e
        ldh     (NR42), a
        ld      a, #ON
        ldh     (NR44), a
        ret

; void cw_audio_chip_init(void)
_cw_audio_chip_init::
        ld      a, #ON
        ldh     (NR52), a
        ret

; void cw_audio_chip_silence(u8 channels)
_cw_audio_chip_silence::
        ld      b, a
        xor     a, a
        bit     0, b
        jr      z, 1$
        ldh     (NR12), a
1$:     bit     1, b
        jr      z, 2$
        ldh     (NR22), a
2$:     bit     2, b
        jr      z, 3$
        ldh     (NR30), a
3$:     bit     3, b
        ret     z
        ldh     (NR42), a
        ret

; void cw_audio_chip_set_volume(u8 left, u8 right)
_cw_audio_chip_set_volume::
        swap    a
        or      a, e
        ldh     (NR50), a
        ret

; void cw_audio_chip_set_pan(u8 nr51)
_cw_audio_chip_set_pan::
        ldh     (NR51), a
        ret

; void cw_audio_chip_set_wave(const u8 *samples)
_cw_audio_chip_set_wave::
        xor     a, a                    ; the wave can be written only while the channel is off
        ldh     (NR30), a
        ld      c, #WAVE
1$:     ld      a, (de)
        inc     de
        ldh     (c), a
        inc     c
        bit     6, c                    ; set just past the wave's end
        jr      z, 1$
        ld      a, #ON
        ldh     (NR30), a
        ret
