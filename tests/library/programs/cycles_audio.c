#include "cycles.h"

static const u8 song[] = {
    AUDIO_CMD_NOTE, 0, 33,
    AUDIO_CMD_NOTE, 1, 28,
    AUDIO_CMD_NOTE, 2, 21,
    AUDIO_CMD_NOTE, 3, 0x35,
    AUDIO_CMD_WAIT, 9, AUDIO_CMD_LOOP,
};
static const u8 effect[] = {40, 0xC0, 42, 0xC0, 44, 0xC0, 0};

static void time_driver(void)
{
    Audio_Init();
    TIME("Audio_Update, nothing playing", Audio_Update());
    TIME("Audio_PlayMusic", Audio_PlayMusic(0, song));
    TIME("Audio_Update, four new notes", Audio_Update());
    TIME("Audio_Update, between notes", Audio_Update());
    TIME("Audio_PlaySFX", Audio_PlaySFX(effect, 1));
    TIME("Audio_Update, with an effect", Audio_Update());
    TIME("Audio_Ch1NoteOn", Audio_Ch1NoteOn(33, 0xC0, 2));
}

#ifdef CW_GB
static const u8 records[] = {9, 33, 28, 21, 0x35, 9, 33, 28, 21, 0x35};

static void time_console(void)
{
    AudioVBlank_Init();
    AudioVBlank_QueueReset();
    TIME("AudioVBlank_QueueRefill, 2 records", AudioVBlank_QueueRefill(records, 2));
}
#elif defined(CW_NES)
static void time_console(void)
{
    TIME("nes_sfx_square1", nes_sfx_square1(0xBC, 253, 0));
    TIME("nes_dmc_play", nes_dmc_play(0x0F, 64, 0xC000, 17));
}
#else
#define time_console() ((void)0)
#endif

static void cases(void)
{
    time_driver();
    time_console();
}
