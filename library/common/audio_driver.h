/* What the parts of the sound driver share. Each console supplies the `chip` calls, the four
 * note-on calls and Audio_Beep(); the rest is portable. */
#ifndef CARTWRIGHT_AUDIO_DRIVER_H
#define CARTWRIGHT_AUDIO_DRIVER_H

#include <cartwright/audio.h>
#include <cartwright/bank.h>

#include "traits.h"

#define CHANNELS 4
#define BIT_CH1 0x01
#define BIT_CH2 0x02
#define BIT_CH3 0x04
#define BIT_CH4 0x08
#define ALL_CHANNELS 0x0F
#define PAN_ALL_CENTRED 0xFF

#define DEFAULT_DUTY 2U
#define DEFAULT_CH1_ENVELOPE 0xF1
#define DEFAULT_CH2_ENVELOPE 0xF2
#define DEFAULT_CH4_ENVELOPE 0xF1

/* Most data is in view already, and to switch banks is slow on some boards. */
#define SHOW_BANK(bank) \
    do { \
        if ((bank) && (bank) != __rom_bank) \
            __bankswitch(bank); \
    } while (0)
#define RESTORE_BANK(bank) \
    do { \
        if ((bank) != __rom_bank) \
            __bankswitch(bank); \
    } while (0)

extern const u8 cw_audio_channel_bits[CHANNELS];
extern const u8 cw_audio_waves[AUDIO_WAVE_CUSTOM][AUDIO_WAVE_BYTES];
/* Set when a pause ends, for the interrupt driver to see and clear. */
extern volatile u8 cw_audio_resumed;

void cw_audio_apply_pan(void);
void cw_audio_step_fade(void);
void cw_audio_step_effects(void);
/* Ends the effects that have any of these channels, and silences what they had. */
void cw_audio_end_effects(u8 channels);
void cw_audio_read_song(void);
void cw_audio_reset_instruments(void);
/* Audio_LoadCustomWave() for a caller that has suspended the hooks. */
void cw_audio_load_custom_wave(const u8 *samples);
void cw_audio_replay_notes(void);

void cw_audio_chip_init(void);
void cw_audio_chip_silence(u8 channels);
void cw_audio_chip_set_volume(u8 left, u8 right);
void cw_audio_chip_set_pan(u8 nr51);

#ifdef AUDIO_CHIP_HAS_WAVES
void cw_audio_chip_set_wave(const u8 *samples);
#define cw_audio_chip_update() ((void)0)
#else
#define cw_audio_chip_set_wave(samples) ((void)0)
/* Does in software what the Game Boy's chip does by itself. */
void cw_audio_chip_update(void);

/* audio_sweep.c, for a chip whose pitch is a timer, and the call that it needs in return */
extern u8 cw_audio_sweep;
void cw_audio_start_sweep(u16 first_timer);
void cw_audio_step_sweep(void);
void cw_audio_chip_set_pulse1(u16 timer);
#endif

#endif
