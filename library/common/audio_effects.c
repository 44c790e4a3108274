/* Sound effects. There are three slots, which borrow a pulse, the wave and the noise. */
#include "audio_driver.h"
#include "scratch.h"

#include <cartwright/system.h>

#define PULSES (BIT_CH1 | BIT_CH2)

u8 Audio_SfxEnabled, Audio_EffectChannels, Audio_EffectUsesCh2;
const u8 *Audio_EffectPointer, *Audio_EffectPointer3;
u8 Audio_EffectPriority, Audio_EffectBank, Audio_EffectPan;
u8 Audio_EffectPriority3, Audio_EffectBank3, Audio_EffectPan3;
const u8 *Audio_EffectPointer4;
u8 Audio_EffectPriority4, Audio_EffectBank4, Audio_EffectPan4;

u8 cw_audio_effect_duty;
static u16 sounding_noise; /* the pair that CH4 plays, or 0 */
static u8 caller_bank;

void Audio_PlaySFXPannedBanked(u8 bank, const u8 *sfx, u8 priority, u8 pan)
{
    u8 hooks, marker, old_pan = pan;

    if (Audio_Paused || !sfx)
        return;
    if (pan > AUDIO_PAN_MUTE)
        pan = AUDIO_PAN_INHERIT;
    hooks = system_suspend_hooks();
    marker = !bank || bank == __rom_bank ? *sfx : far_data_read8(bank, sfx);
    if (marker == AUDIO_SFX_CH4_MARKER) {
        if (priority >= Audio_EffectPriority4) {
            old_pan = Audio_EffectPan4;
            Audio_EffectPointer4 = sfx + 1;
            Audio_EffectPriority4 = priority;
            Audio_EffectBank4 = bank;
            Audio_EffectPan4 = pan;
            Audio_EffectChannels |= BIT_CH4;
            sounding_noise = 0;
        }
    } else if (marker == AUDIO_SFX_CH3_MARKER) {
        if (priority >= Audio_EffectPriority3) {
            old_pan = Audio_EffectPan3;
            Audio_EffectPointer3 = sfx + 1;
            Audio_EffectPriority3 = priority;
            Audio_EffectBank3 = bank;
            Audio_EffectPan3 = pan;
            Audio_EffectChannels |= BIT_CH3;
        }
    } else if (priority >= Audio_EffectPriority) {
        old_pan = Audio_EffectPan;
        Audio_EffectPointer = sfx;
        cw_audio_effect_duty = DEFAULT_DUTY;
        if (marker >= AUDIO_SFX_DUTY_MARKER) {
            cw_audio_effect_duty = marker & 3;
            ++Audio_EffectPointer;
        }
        Audio_EffectPriority = priority;
        Audio_EffectBank = bank;
        Audio_EffectPan = pan;
        if (!(Audio_EffectChannels & PULSES))
            Audio_EffectChannels |= Audio_EffectUsesCh2 ? BIT_CH2 : BIT_CH1;
    }
    if (pan != old_pan)
        cw_audio_apply_pan();
    system_resume_hooks(hooks);
}

void Audio_PlaySFXBanked(u8 bank, const u8 *sfx, u8 priority)
{
    Audio_PlaySFXPannedBanked(bank, sfx, priority, AUDIO_PAN_INHERIT);
}

void Audio_PlaySFXPanned(const u8 *sfx, u8 priority, u8 pan)
{
    Audio_PlaySFXPannedBanked(__rom_bank, sfx, priority, pan);
}

void Audio_PlaySFX(const u8 *sfx, u8 priority)
{
    Audio_PlaySFXPannedBanked(__rom_bank, sfx, priority, AUDIO_PAN_INHERIT);
}

void cw_audio_end_effects(u8 channels)
{
    channels &= Audio_EffectChannels;
    if (!channels)
        return;
    /* Silence comes first: once a channel is free, music in the interrupt may take it. */
    cw_audio_chip_silence(channels);
    if (channels & PULSES) {
        Audio_EffectPointer = 0;
        Audio_EffectPriority = 0;
        Audio_EffectBank = 0;
        Audio_EffectPan = AUDIO_PAN_INHERIT;
    }
    if (channels & BIT_CH3) {
        Audio_EffectPointer3 = 0;
        Audio_EffectPriority3 = 0;
        Audio_EffectBank3 = 0;
        Audio_EffectPan3 = AUDIO_PAN_INHERIT;
    }
    if (channels & BIT_CH4) {
        Audio_EffectPointer4 = 0;
        Audio_EffectPriority4 = 0;
        Audio_EffectBank4 = 0;
        Audio_EffectPan4 = AUDIO_PAN_INHERIT;
    }
    Audio_EffectChannels ^= channels;
    cw_audio_apply_pan();
}

void Audio_StopSfx(void)
{
    u8 hooks = system_suspend_hooks();

    cw_audio_end_effects(ALL_CHANNELS);
    system_resume_hooks(hooks);
}

void Audio_SetSfxEnabled(u8 on)
{
    Audio_SfxEnabled = on != 0;
    if (!on)
        Audio_StopSfx();
}

static inline void step_pulse_effect(void)
{
    FAST const u8 *step;
    FAST u8 note, envelope;

    step = Audio_EffectPointer;
    note = *step;
    if (!note) {
        cw_audio_end_effects(PULSES);
        return;
    }
    ++step;
    envelope = *step;
    Audio_EffectPointer = ++step;
    if (!Audio_SfxEnabled)
        return;
#ifdef AUDIO_CHIP_READS_SETTINGS
    cw_audio_chip_play_pulse_effect(note, envelope);
#else
    if (Audio_EffectChannels & BIT_CH1) {
        FAST u8 music_sweep;

        music_sweep = Audio_Ch1Sweep;
        Audio_Ch1Sweep = 0;
        Audio_Ch1NoteOn(note, envelope, cw_audio_effect_duty);
        Audio_Ch1Sweep = music_sweep;
    } else {
        Audio_Ch2NoteOn(note, envelope, cw_audio_effect_duty);
    }
#endif
}

static inline void step_wave_effect(void)
{
    FAST const u8 *step;
    FAST u8 note, level;

    step = Audio_EffectPointer3;
    note = *step;
    if (!note) {
        cw_audio_end_effects(BIT_CH3);
        return;
    }
    ++step;
    level = *step;
    Audio_EffectPointer3 = ++step;
    if (Audio_SfxEnabled)
        AUDIO_GLIDE_CH3(note, level);
}

static inline void step_noise_effect(void)
{
    FAST u16 pair;

    pair = *(const u16 *)Audio_EffectPointer4;
    if (!(u8)pair) {
        cw_audio_end_effects(BIT_CH4);
        return;
    }
    Audio_EffectPointer4 += 2;
    /* To start the same noise again in every frame would turn it into a buzz. */
    if (Audio_SfxEnabled && pair != sounding_noise)
        Audio_Ch4NoteOn((u8)pair, pair >> 8);
    sounding_noise = pair;
}

void cw_audio_step_effects(void)
{
    caller_bank = __rom_bank;
    if (Audio_EffectChannels & PULSES) {
        SHOW_BANK(Audio_EffectBank);
        step_pulse_effect();
    }
    if (Audio_EffectChannels & BIT_CH3) {
        SHOW_BANK(Audio_EffectBank3);
        step_wave_effect();
    }
    if (Audio_EffectChannels & BIT_CH4) {
        SHOW_BANK(Audio_EffectBank4);
        step_noise_effect();
    }
    RESTORE_BANK(caller_bank);
}
