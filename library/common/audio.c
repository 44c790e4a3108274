/* The sound driver's start, frame and pause. Calls that change several variables suspend the
 * interrupt hooks, so a game may run Audio_Update() from one. */
#include "audio_driver.h"

#include <cartwright/system.h>

const u8 cw_audio_channel_bits[CHANNELS] = {BIT_CH1, BIT_CH2, BIT_CH3, BIT_CH4};

u8 Audio_Paused;
volatile u8 cw_audio_resumed;

void Audio_Init(void)
{
    u8 hooks = system_suspend_hooks();

    cw_audio_chip_init();
    Audio_Paused = 0;
    Audio_MusicEnabled = 1;
    Audio_SfxEnabled = 1;
    Audio_Delay = 0;
    Audio_EffectUsesCh2 = 0;
    Audio_EffectChannels = ALL_CHANNELS; /* so that ending them resets every slot */
    Audio_StopSfx();
    Audio_SetMasterVolume(AUDIO_VOLUME_MAX, AUDIO_VOLUME_MAX);
    cw_audio_reset_instruments();
    Audio_StopMusic();
    system_resume_hooks(hooks);
}

void Audio_Update(void)
{
    if (Audio_FadeActive)
        cw_audio_step_fade();
    cw_audio_chip_update();
    if (Audio_EffectChannels) {
        if (Audio_Paused)
            return;
        cw_audio_step_effects();
        if (!Audio_PlayingMusic)
            return;
    } else if (!Audio_PlayingMusic || Audio_Paused) {
        return;
    }
    if (Audio_Delay)
        --Audio_Delay;
    else
        cw_audio_read_song();
}

void Audio_SetPaused(u8 on)
{
    u8 hooks = system_suspend_hooks();

    if (on && !Audio_Paused) {
        Audio_Paused = 1;
        cw_audio_chip_silence(ALL_CHANNELS);
    } else if (!on && Audio_Paused) {
        Audio_Paused = 0;
        cw_audio_resumed = 1;
        cw_audio_replay_notes();
    }
    system_resume_hooks(hooks);
}

void Audio_StopChannel(u8 channel)
{
    u8 hooks, bit;

    if (channel >= CHANNELS)
        return;
    hooks = system_suspend_hooks();
    bit = cw_audio_channel_bits[channel];
    Audio_LastChMask &= ~bit;
    cw_audio_end_effects(bit);
    cw_audio_chip_silence(bit);
    system_resume_hooks(hooks);
}
