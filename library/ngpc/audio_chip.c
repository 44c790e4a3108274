/* The T6W28's side of the sound driver; see common/audio_driver.h. The main processor drives it,
 * and the Z80 stays off. It has three plain squares and noise, so envelopes and the sweep are done
 * here, and duties and waves are left out. */
#include "../common/audio_squares.h"
#include "ngpc_video.h"

#define SOUND_ON 0x55
#define SET_PITCH(channel) (0x80 | (channel) << 5)
#define SET_VOLUME(channel) (0x90 | (channel) << 5)
#define NOISE_DIVIDER 0xC0 /* on the right side */
#define NOISE_MODE 0xE3    /* which uses that divider */
#define WHITE_NOISE 0x04
#define SILENT 15
#define LONGEST_DIVIDER 1023

#define METALLIC 0x08
#define BEEP_VOLUME 12

/* The attenuation that the master volume and the pan add to each channel */
static u8 left_cuts[CHANNELS], right_cuts[CHANNELS];
static u8 master_left, master_right, pan = PAN_ALL_CENTRED;

/* The chip's steps are 2 dB. */
static const u8 attenuations[16] = {SILENT, 12, 9, 7, 6, 5, 4, 3, 3, 2, 2, 1, 1, 1, 0, 0};

/* ---- Volumes ---- */

static void write_volume(u8 channel)
{
    const u8 attenuation = attenuations[volumes[channel]];
    const u8 left = attenuation + left_cuts[channel], right = attenuation + right_cuts[channel];

    HW_PSG_LEFT = SET_VOLUME(channel) | (left < SILENT ? left : SILENT);
    HW_PSG_RIGHT = SET_VOLUME(channel) | (right < SILENT ? right : SILENT);
}

static void mix(void)
{
    u8 sides = pan;

    for (u8 channel = 0; channel != CHANNELS; ++channel, sides >>= 1) {
        left_cuts[channel] = sides & 0x10 ? master_left : SILENT;
        right_cuts[channel] = sides & 0x01 ? master_right : SILENT;
        write_volume(channel);
    }
}

/* Level n is n + 1 eighths of full volume. */
void cw_audio_chip_set_volume(u8 left, u8 right)
{
    master_left = attenuations[2 * left + 1] * 3 / 4;
    master_right = attenuations[2 * right + 1] * 3 / 4;
    mix();
}

void cw_audio_chip_set_pan(u8 nr51)
{
    if (nr51 == pan)
        return;
    pan = nr51;
    mix();
}

void cw_audio_chip_init(void)
{
    HW_SOUND_POWER = SOUND_ON;
}

/* ---- Notes ---- */

/* 96000 / frequency, from C1. Notes below the chip's lowest, G2, go up by octaves. */
// clang-format off
static const u16 dividers[72] = {
    734, 693, 654, 617, 582, 550, 519, 980, 925, 873, 824, 778,
    734, 693, 654, 617, 582, 550, 519, 980, 925, 873, 824, 778,
    734, 693, 654, 617, 582, 550, 519, 490, 462, 436, 412, 389,
    367, 346, 327, 309, 291, 275, 259, 245, 231, 218, 206, 194,
    183, 173, 163, 154, 146, 137, 130, 122, 116, 109, 103,  97,
     92,  87,  82,  77,  73,  69,  65,  61,  58,  55,  51,  49,
};
// clang-format on

/* A pitch is two bytes, which no other may come between. */
static void write_divider(volatile u8 *side, u8 command, u16 divider)
{
    __asm__("push sr\n di\n ld (%0), %1\n ld (%0), %2\n pop sr"
            :
            : "r"(side), "r"((u8)(command | (divider & 15))), "r"((u8)(divider >> 4)));
}

static void play_square(u8 channel, u16 divider, u8 envelope)
{
    write_divider(&HW_PSG_LEFT, SET_PITCH(channel), divider);
    start_envelope(channel, envelope);
}

void cw_audio_chip_set_pulse1(u16 timer)
{
    write_divider(&HW_PSG_LEFT, SET_PITCH(AUDIO_CHANNEL_CH1),
                  timer < LONGEST_DIVIDER ? timer : LONGEST_DIVIDER);
}

void Audio_Ch1NoteOn(u8 note, u8 envelope, u8 duty)
{
    const u16 divider = dividers[below(note) + 12];

    (void)duty;
    video_fade_beep = 0;
    cw_audio_sweep = 0;
    play_square(AUDIO_CHANNEL_CH1, divider, envelope);
    if (Audio_Ch1Sweep)
        cw_audio_start_sweep(divider);
}

void Audio_Ch2NoteOn(u8 note, u8 envelope, u8 duty)
{
    (void)duty;
    play_square(AUDIO_CHANNEL_CH2, dividers[below(note) + 12], envelope);
}

void Audio_Ch3NoteOn(u8 note, u8 level)
{
    play_square(AUDIO_CHANNEL_CH3, dividers[below(note)], WAVE_ENVELOPE(level));
}

/* Metallic noise repeats eight times as often as the Game Boy's, so it is slowed to match. */
void Audio_Ch4NoteOn(u8 param, u8 envelope)
{
    const u8 divisor = NOISE_DIVISOR(param);
    const u32 divider = (u32)(divisor * 3) << (param >> 4) >> (param & METALLIC ? 1 : 4);

    Audio_Ch4Param = param;
    write_divider(&HW_PSG_RIGHT, NOISE_DIVIDER,
                  !divider                    ? 1
                  : divider < LONGEST_DIVIDER ? divider
                                              : LONGEST_DIVIDER);
    HW_PSG_RIGHT = param & METALLIC ? NOISE_MODE : NOISE_MODE | WHITE_NOISE;
    start_envelope(AUDIO_CHANNEL_CH4, envelope);
}

/* ---- The beep, which the VBlank interrupt fades, since there may be no driver ---- */

static void fade_beep(void)
{
    if (!volumes[AUDIO_CHANNEL_CH1]) {
        video_fade_beep = 0;
        return;
    }
    --volumes[AUDIO_CHANNEL_CH1];
    write_volume(AUDIO_CHANNEL_CH1);
}

void Audio_Beep(u8 note)
{
    cw_audio_chip_init();
    cw_audio_sweep = 0;
    play_square(AUDIO_CHANNEL_CH1, dividers[below(note) + 12], BEEP_VOLUME << 4);
    video_fade_beep = fade_beep;
}
