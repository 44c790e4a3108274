/* The Mockingboard's side of the portable sound driver; see common/audio_driver.h. Each side's chip
 * has three plain squares, so envelopes and the sweep are done here, duties and waves are left out,
 * and noise takes the third voice from the wave for as long as it sounds. */
#include <libtini/audio.h>

#include "../common/audio_squares.h"

#define RIGHT_CHIP 0x80
#define AY_NOISE 6
#define AY_MIXER 7
#define AY_VOLUME 8
#define ALL_TONES 0x38 /* for the mixer, whose bits switch things off */
#define THIRD_IS_NOISE 0x1C
#define LONGEST_PERIOD 4095
#define LONGEST_NOISE 31

#define BEEP_TICKS 12

void ti_audio_write(uint8_t address, uint8_t value);

static u8 master[2], pan;

/* The chip's steps are about 3 dB. */
static const u8 levels[16] = {0, 5, 7, 8, 9, 10, 10, 11, 11, 11, 12, 12, 12, 13, 13, 13};

static void write_both(u8 address, u8 value)
{
    ti_audio_write(address, value);
    ti_audio_write(RIGHT_CHIP + address, value);
}

/* ---- Volumes ---- */

static void write_level(u8 chip, u8 channel, u8 is_heard, u8 cut)
{
    u8 level = is_heard ? levels[volumes[channel]] : 0;

    ti_audio_write(chip + AY_VOLUME + (channel < AUDIO_CHANNEL_CH4 ? channel : AUDIO_CHANNEL_CH3),
                   level > cut ? level - cut : 0);
}

static void write_volume(u8 channel)
{
    if (channel >= AUDIO_CHANNEL_CH3) {
        channel = volumes[AUDIO_CHANNEL_CH4] > 1 ? AUDIO_CHANNEL_CH4 : AUDIO_CHANNEL_CH3;
        write_both(AY_MIXER, channel == AUDIO_CHANNEL_CH4 ? THIRD_IS_NOISE : ALL_TONES);
    }
    write_level(0, channel, pan >> 4 & cw_audio_channel_bits[channel], master[0]);
    write_level(RIGHT_CHIP, channel, pan & cw_audio_channel_bits[channel], master[1]);
}

static void write_volumes(void)
{
    for (u8 channel = 0; channel <= AUDIO_CHANNEL_CH3; ++channel)
        write_volume(channel);
}

/* Level n is n + 1 eighths of full volume. */
void cw_audio_chip_set_volume(u8 left, u8 right)
{
    master[0] = levels[15] - levels[2 * left + 1];
    master[1] = levels[15] - levels[2 * right + 1];
    write_volumes();
}

void cw_audio_chip_set_pan(u8 nr51)
{
    if (nr51 == pan)
        return;
    pan = nr51;
    write_volumes();
}

/* The game may have started the card already. */
void cw_audio_chip_init(void)
{
    ti_audio_init(NULL);
}

/* ---- Notes ---- */

/* For the octave below a note's own. */
static u16 period_below(u8 note)
{
    /* The bus's clock over 16 times each frequency, from C1. */
    static const u16 periods[12] = {1950, 1841, 1737, 1640, 1548, 1461,
                                    1379, 1302, 1229, 1160, 1095, 1033};

    note = below(note);
    return periods[note % 12] >> note / 12;
}

static u16 period_of(u8 note)
{
    return (period_below(note) + 1) / 2;
}

static void write_period(u8 channel, u16 period)
{
    write_both(2 * channel, (u8)period);
    write_both(2 * channel + 1, period >> 8);
}

void cw_audio_chip_set_pulse1(u16 timer)
{
    write_period(AUDIO_CHANNEL_CH1, timer < LONGEST_PERIOD ? timer : LONGEST_PERIOD);
}

void Audio_Ch1NoteOn(u8 note, u8 envelope, u8 duty)
{
    u16 period = period_of(note);

    (void)duty;
    cw_audio_sweep = 0;
    write_period(AUDIO_CHANNEL_CH1, period);
    start_envelope(AUDIO_CHANNEL_CH1, envelope);
    if (Audio_Ch1Sweep)
        cw_audio_start_sweep(period);
}

void Audio_Ch2NoteOn(u8 note, u8 envelope, u8 duty)
{
    (void)duty;
    write_period(AUDIO_CHANNEL_CH2, period_of(note));
    start_envelope(AUDIO_CHANNEL_CH2, envelope);
}

void Audio_Ch3NoteOn(u8 note, u8 level)
{
    write_period(AUDIO_CHANNEL_CH3, period_below(note));
    start_envelope(AUDIO_CHANNEL_CH3, WAVE_ENVELOPE(level));
}

void Audio_Ch4NoteOn(u8 param, u8 envelope)
{
    u8 divisor = NOISE_DIVISOR(param);
    u16 period = param >= 0x90 ? LONGEST_NOISE : (u16)divisor << (param >> 4) >> 3;

    Audio_Ch4Param = param;
    write_both(AY_NOISE, !period ? 1 : period < LONGEST_NOISE ? (u8)period : LONGEST_NOISE);
    start_envelope(AUDIO_CHANNEL_CH4, envelope);
}

/* The clock's interrupt ends it, since there may be no driver. */
void Audio_Beep(u8 note)
{
    cw_audio_chip_init();
    ti_audio_tone(TI_AUDIO_BOTH, TI_AUDIO_NTSC_HZ / 16 / period_of(note), levels[15], BEEP_TICKS);
}
