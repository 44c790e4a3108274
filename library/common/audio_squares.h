/* The part of audio_driver.h's `chip` that is the same for every chip of plain squares: the Game
 * Boy's envelopes, done in software. Such a console's audio_chip.c includes this, and defines
 * write_volume(). */
#ifndef CARTWRIGHT_AUDIO_SQUARES_H
#define CARTWRIGHT_AUDIO_SQUARES_H

#include "audio_driver.h"

#define RISING 0x08 /* in an envelope */
#define STEP_FRAMES 0x07
#define LOUDEST 15

/* The Game Boy's noise changes 524288 times a second, over twice its divisor and its shift. */
#define NOISE_DIVISOR(param) ((param)&7 ? ((param)&7) * 2 : 1)

/* The envelope for a level of the wave channel. A square is louder than the waves it stands for. */
#define WAVE_ENVELOPE(level) wave_envelopes[(level) >> 5 & 3]
static const u8 wave_envelopes[4] = {0x00, 0x90, 0x50, 0x20};

static u8 volumes[CHANNELS], envelopes[CHANNELS], frames_left[CHANNELS];

/* Gives the chip a channel's entry in `volumes`. */
static void write_volume(u8 channel);

static void start_envelope(u8 channel, u8 envelope)
{
    volumes[channel] = envelope >> 4;
    envelopes[channel] = envelope;
    frames_left[channel] = envelope & STEP_FRAMES;
    write_volume(channel);
}

static void step_envelope(u8 channel)
{
    u8 volume = envelopes[channel] & RISING ? volumes[channel] + 1 : volumes[channel] - 1;

    if (volume > LOUDEST)
        return;
    volumes[channel] = volume;
    frames_left[channel] = envelopes[channel] & STEP_FRAMES;
    write_volume(channel);
}

void cw_audio_chip_silence(u8 channels)
{
    if (channels & BIT_CH1)
        cw_audio_sweep = 0;
    for (u8 channel = 0; channels; ++channel, channels >>= 1) {
        if (channels & 1)
            start_envelope(channel, 0);
    }
}

void cw_audio_chip_update(void)
{
    for (u8 channel = 0; channel != CHANNELS; ++channel) {
        if (frames_left[channel] && !--frames_left[channel])
            step_envelope(channel);
    }
    if (cw_audio_sweep)
        cw_audio_step_sweep();
}

/* The note to play for the octave below this one, counted from C1 */
static u8 below(u8 note)
{
    if (note > AUDIO_NOTE_MAX)
        note = AUDIO_NOTE_MAX;
    return note < 60 ? note : note - 12;
}

#endif
