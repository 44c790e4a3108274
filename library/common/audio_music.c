/* The song reader. */
#include "audio_driver.h"
#include "scratch.h"

#include <cartwright/system.h>

u8 Audio_MusicEnabled, Audio_PlayingMusic, Audio_MusicBank, Audio_Delay;
const u8 *Audio_MusicPointer, *Audio_MusicLoopPoint;
u8 Audio_LastChMask, Audio_LastCh1Note, Audio_LastCh2Note, Audio_LastCh3Note, Audio_LastCh4Param;
u8 Audio_Ch1Duty, Audio_Ch1Env, Audio_Ch1Sweep, Audio_Ch2Duty, Audio_Ch2Env;
u8 Audio_Ch3Level, Audio_Ch3Wave, Audio_Ch4Param, Audio_Ch4Env;

static u8 due;               /* the channels whose notes are about to start */
static const u8 *after_call; /* null outside a call */
static u8 caller_bank;

void Audio_SetCh1Duty(u8 duty)
{
    Audio_Ch1Duty = duty & 3;
}

void Audio_SetCh2Duty(u8 duty)
{
    Audio_Ch2Duty = duty & 3;
}

void Audio_SetCh3Level(u8 level)
{
    Audio_Ch3Level = level;
}

void Audio_SetCh4Param(u8 param)
{
    Audio_Ch4Param = param;
}

void Audio_SetMusicEnabled(u8 on)
{
    Audio_MusicEnabled = on != 0;
}

void cw_audio_reset_instruments(void)
{
    Audio_Ch1Duty = DEFAULT_DUTY;
    Audio_Ch1Env = DEFAULT_CH1_ENVELOPE;
    Audio_Ch1Sweep = 0;
    Audio_Ch2Duty = DEFAULT_DUTY;
    Audio_Ch2Env = DEFAULT_CH2_ENVELOPE;
    Audio_Ch3Level = AUDIO_CH3_LEVEL_100;
    Audio_Ch3Wave = AUDIO_WAVE_TRIANGLE;
    Audio_Ch4Param = 0;
    Audio_Ch4Env = DEFAULT_CH4_ENVELOPE;
    Audio_Pan = PAN_ALL_CENTRED;
    cw_audio_apply_pan();
    cw_audio_load_custom_wave(cw_audio_waves[AUDIO_WAVE_TRIANGLE]);
}

void Audio_StopMusic(void)
{
    Audio_PlayingMusic = 0;
    Audio_LastChMask = 0;
    cw_audio_chip_silence(ALL_CHANNELS);
}

void Audio_PlayMusic(u8 bank, const u8 *song)
{
    u8 hooks = system_suspend_hooks();

    /* A note that the last song holds would otherwise sound on, wherever the new one is silent. */
    if (Audio_LastChMask)
        cw_audio_chip_silence(Audio_LastChMask & ~Audio_EffectChannels);
    Audio_LastChMask = 0;
    Audio_MusicBank = bank;
    Audio_MusicPointer = song;
    Audio_MusicLoopPoint = song;
    after_call = 0;
    Audio_PlayingMusic = 0;
    if (song)
        Audio_PlayingMusic = 1;
    Audio_Delay = 0;
    cw_audio_reset_instruments();
    system_resume_hooks(hooks);
}

/* Starts the latest note of each channel in `due` that no effect has. */
static void sound_due_notes(void)
{
    if (!Audio_MusicEnabled)
        return;
#ifdef AUDIO_CHIP_READS_SETTINGS
    cw_audio_chip_play_notes(due & ~Audio_EffectChannels);
#else
    due &= ~Audio_EffectChannels;
    if (due & BIT_CH1)
        Audio_Ch1NoteOn(Audio_LastCh1Note, Audio_Ch1Env, Audio_Ch1Duty);
    if (due & BIT_CH2)
        Audio_Ch2NoteOn(Audio_LastCh2Note, Audio_Ch2Env, Audio_Ch2Duty);
    if (due & BIT_CH3)
        Audio_Ch3NoteOn(Audio_LastCh3Note, Audio_Ch3Level);
    if (due & BIT_CH4)
        Audio_Ch4NoteOn(Audio_LastCh4Param, Audio_Ch4Env);
#endif
}

void cw_audio_replay_notes(void)
{
    due = Audio_LastChMask;
    sound_due_notes();
}

/* Plays the notes that come one after another here, and returns what follows them. */
static inline const u8 *play_notes(register const u8 *command)
{
    FAST u8 channel, note, channels;

    channels = 0;
    do {
        ++command;
        channel = *command;
        ++command;
        note = *command;
        ++command;
        if (channel == AUDIO_CHANNEL_CH1) {
            Audio_LastCh1Note = note;
            channels |= BIT_CH1;
        } else if (channel == AUDIO_CHANNEL_CH2) {
            Audio_LastCh2Note = note;
            channels |= BIT_CH2;
        } else if (channel == AUDIO_CHANNEL_CH3) {
            Audio_LastCh3Note = note;
            channels |= BIT_CH3;
        } else if (channel == AUDIO_CHANNEL_CH4) {
            Audio_LastCh4Param = note;
            channels |= BIT_CH4;
        }
    } while (*command == AUDIO_CMD_NOTE);
    due = channels;
    Audio_LastChMask |= channels;
    sound_due_notes();
    return command;
}

/* Plays a row's notes. Returns the place before its last byte, which then reads as a wait. */
static const u8 *play_row(register const u8 *command)
{
    due = *command & ALL_CHANNELS;
    if (due & BIT_CH1)
        Audio_LastCh1Note = *++command;
    if (due & BIT_CH2)
        Audio_LastCh2Note = *++command;
    if (due & BIT_CH3)
        Audio_LastCh3Note = *++command;
    if (due & BIT_CH4)
        Audio_LastCh4Param = *++command;
    Audio_LastChMask |= due;
    sound_due_notes();
    return command;
}

static void set_instrument(register const u8 *command)
{
    FAST u8 duty, envelope;

    duty = command[2];
    envelope = command[3];
    switch (command[1]) {
    case AUDIO_CHANNEL_CH1:
        Audio_SetCh1Duty(duty);
        Audio_Ch1Env = envelope;
        break;
    case AUDIO_CHANNEL_CH2:
        Audio_SetCh2Duty(duty);
        Audio_Ch2Env = envelope;
        break;
    case AUDIO_CHANNEL_CH3: Audio_Ch3Level = envelope; break;
    case AUDIO_CHANNEL_CH4: Audio_Ch4Env = envelope; break;
    }
}

/* A rest in the song leaves an effect on that channel alone. */
static void rest(u8 channel)
{
    u8 bit;

    if (channel >= CHANNELS)
        return;
    bit = cw_audio_channel_bits[channel];
    Audio_LastChMask &= ~bit;
    if (Audio_MusicEnabled)
        cw_audio_chip_silence(bit & ~Audio_EffectChannels);
}

/* Runs one of the rarer commands. Returns its length, or 0 if it ends the song. */
static u8 run_setting(register const u8 *command)
{
    u8 first = command[1];

    switch (command[0]) {
    case AUDIO_CMD_SET_INST: set_instrument(command); return 4;
    case AUDIO_CMD_STOP_CHANNEL: rest(first); return 2;
    case AUDIO_CMD_SET_PAN: Audio_SetPan(first, command[2]); return 3;
    case AUDIO_CMD_SET_SWEEP: Audio_Ch1Sweep = first; return 2;
    case AUDIO_CMD_SET_WAVE:
        Audio_Ch3Wave = first;
        Audio_LoadWave(first);
        return 2;
    case AUDIO_CMD_SET_CH3_CUSTOM_WAVE:
        Audio_Ch3Wave = AUDIO_WAVE_CUSTOM;
        Audio_LoadCustomWave(command + 1);
        return 1 + AUDIO_WAVE_BYTES;
    case AUDIO_CMD_SET_CH4_PARAM: Audio_SetCh4Param(first); return 2;
    case AUDIO_CMD_SET_MASTER_VOLUME: Audio_SetMasterVolume(first, command[2]); return 3;
    case AUDIO_CMD_SET_CH1_DUTY: Audio_SetCh1Duty(first); return 2;
    case AUDIO_CMD_SET_CH2_DUTY: Audio_SetCh2Duty(first); return 2;
    case AUDIO_CMD_SET_CH3_LEVEL: Audio_SetCh3Level(first); return 2;
    default: return 0;
    }
}

#define DESTINATION(command) (Audio_MusicLoopPoint + *(const u16 *)((command) + 1))

static inline void run_until_wait(void)
{
    register const u8 *command = Audio_MusicPointer;
    u8 looped = 0, length;

    while (command[0] != AUDIO_CMD_WAIT) {
        if (command[0] == AUDIO_CMD_NOTE) {
            command = play_notes(command);
        } else if ((u8)(command[0] & ~ALL_CHANNELS) == AUDIO_CMD_ROW) {
            command = play_row(command);
            break;
        } else if (command[0] == AUDIO_CMD_CALL && !after_call) {
            after_call = command + 3;
            command = DESTINATION(command);
        } else if (command[0] == AUDIO_CMD_RETURN && after_call) {
            command = after_call;
            after_call = 0;
        } else if (command[0] == AUDIO_CMD_JUMP && !looped) {
            looped = 1;
            command = DESTINATION(command);
        } else if (command[0] == AUDIO_CMD_LOOP && !looped) {
            /* A song that loops twice with no wait would hang the game, so it ends instead. */
            looped = 1;
            command = Audio_MusicLoopPoint;
        } else {
            length = run_setting(command);
            if (!length) {
                Audio_StopMusic();
                return;
            }
            command += length;
        }
    }
    Audio_Delay = command[1];
    Audio_MusicPointer = command + 2;
}

void cw_audio_read_song(void)
{
    caller_bank = __rom_bank;
    SHOW_BANK(Audio_MusicBank);
    run_until_wait();
    RESTORE_BANK(caller_bank);
}
