/* Compiled songs, effects and samples, heard from the real driver on the emulated chips. */
#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "app/assets/sound/driver_data.h"
#include "app/assets/sound/jukebox.h"
#include "app/assets/sound/sample.h"
#include "emulation/file.h"
#include "tests/support/voice.h"
#include "tests/toolchain/game.h"

enum {
    PULSE_1,
    PULSE_2,
    WAVE,
    NOISE,
};

static Jukebox *open_jukebox(const char *target)
{
    g_autoptr(GError) error = NULL;
    Jukebox *jukebox = jukebox_new(target_find(target, NULL), &error);
    g_assert_no_error(error);
    return jukebox;
}

static Song *play_song(Jukebox *jukebox, const char *text, uint32_t first_order)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = g_bytes_new(text, strlen(text));
    Song *song = song_parse(file, &error);
    g_assert_no_error(error);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    driver_data_for_song(song, first_order, bytes);
    g_assert_true(jukebox_play(jukebox, SOUND_SONG, bytes, NULL));
    return song;
}

static MachineChannel channel_of(const Jukebox *jukebox, uint32_t index)
{
    MachineChannel channel;
    g_assert_true(machine_channel(jukebox_machine(jukebox), index, &channel));
    return channel;
}

/* From 0 to 15, as songs count it. */
static uint32_t volume_of(MachineChannel channel)
{
    return channel.volume * 16 / (channel.volume_limit + 1);
}

/* The MIDI note that sounds, or 0. */
static long pitch_of(const Jukebox *jukebox, uint32_t index)
{
    MachineChannel channel = channel_of(jukebox, index);
    return channel.playing && channel.volume ? lround(69 + 12 * log2(channel.frequency / 440)) : 0;
}

static void advance(Jukebox *jukebox, uint32_t frames)
{
    while (frames--)
        g_assert_true(jukebox_advance(jukebox));
}

/* The Mockingboard plays each channel of a song on both of its chips. */
static void test_muting_two_chips(void)
{
    g_autoptr(Jukebox) jukebox = open_jukebox("appletini");
    g_autoptr(Song) song = play_song(jukebox, "version 1\npattern a\nC4|A4|.|.\n.|.|.|.", 0);
    jukebox_set_muted(jukebox, 1U << PULSE_1);
    advance(jukebox, 4);
    for (uint32_t first = 0; first <= 3; first += 3) {
        g_assert_cmpint(pitch_of(jukebox, first + PULSE_1), ==, 0);
        g_assert_cmpint(pitch_of(jukebox, first + PULSE_2), ==, 69);
    }
}

static void test_every_pitch(const void *target)
{
    g_autoptr(Jukebox) jukebox = open_jukebox(target);
    g_autoptr(GString) text = g_string_new("version 1\ntempo 300\nloop off\npattern scale\n");
    char high[PITCH_TEXT_SIZE], low[PITCH_TEXT_SIZE];
    for (uint8_t pitch = 36; pitch <= 95; pitch++)
        g_string_append_printf(text, "%s|%s|%s\n", pitch_format(VOICE_PULSE, pitch, high), high,
                               pitch_format(VOICE_WAVE, pitch - 12, low));
    song_free(play_song(jukebox, text->str, 0));
    for (int pitch = 36; pitch <= 95; pitch++) {
        advance(jukebox, 3);
        g_assert_cmpint(pitch_of(jukebox, PULSE_1), ==,
                        voice_pitch(jukebox_machine(jukebox), pitch));
        g_assert_cmpint(pitch_of(jukebox, PULSE_2), ==,
                        voice_pitch(jukebox_machine(jukebox), pitch));
        g_assert_cmpint(pitch_of(jukebox, WAVE), ==,
                        voice_pitch(jukebox_machine(jukebox), pitch - 12));
    }
    g_assert_false(jukebox_advance(jukebox));
    g_assert_cmpint(pitch_of(jukebox, PULSE_1), ==, 0);
}

static const char looping_song[] = "version 1\ntempo 120\norder a b c\nloop 2\n"
                                   "instrument thin duty=12 volume=9\n"
                                   "pattern a\nC4 thin\nD4\n"
                                   "pattern b\nE4\nF4\nG4\nA4\n"
                                   "pattern c\nB4\nC5\n";

static void test_timing_and_loop(const void *target)
{
    static const uint8_t notes[][2] = {{60, 8}, {62, 7}, {64, 8}, {65, 7}, {67, 8},
                                       {69, 7}, {71, 8}, {72, 7}, {64, 8}, {65, 7}};
    g_autoptr(Jukebox) jukebox = open_jukebox(target);
    song_free(play_song(jukebox, looping_song, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        for (int frame = 0; frame < notes[i][1]; frame++) {
            advance(jukebox, 1);
            g_assert_cmpint(pitch_of(jukebox, PULSE_1), ==, notes[i][0]);
        }
    }
}

static void test_starting_later(const void *target)
{
    g_autoptr(Jukebox) jukebox = open_jukebox(target);
    g_autoptr(Song) song = play_song(jukebox, looping_song, 2);
    for (uint32_t frame = 0; frame < 200; frame++) {
        SongPlace place;
        g_assert_true(song_place_after(song, 2, frame, &place));
        advance(jukebox, 1);
        g_assert_cmpint(pitch_of(jukebox, PULSE_1), ==,
                        song->patterns[song->order[place.order]].rows[place.row].cells[0].pitch);
        g_assert_cmpuint(channel_of(jukebox, PULSE_1).duty_eighths, ==,
                         voice_duty(jukebox_machine(jukebox), 1));
        g_assert_cmpuint(volume_of(channel_of(jukebox, PULSE_1)), ==,
                         voice_volume(jukebox_machine(jukebox), 9));
    }
}

static void test_instruments(const void *target)
{
    g_autoptr(Jukebox) jukebox = open_jukebox(target);
    song_free(play_song(jukebox,
                        "version 1\ntempo 20\nbeat 1\nloop off\n"
                        "instrument fall sweep=-3\ninstrument pluck volume=15 fade=2\n"
                        "instrument short length=5\n"
                        "pattern a\nA5 fall | A4 pluck | A3 short | 8 short 7\n.\n.\n",
                        0));
    advance(jukebox, 5);
    g_assert_cmpint(pitch_of(jukebox, WAVE), ==, 57);
    g_assert_cmpuint(volume_of(channel_of(jukebox, NOISE)), ==,
                     voice_volume(jukebox_machine(jukebox), 7));
    advance(jukebox, 6);
    g_assert_cmpint(pitch_of(jukebox, WAVE), ==, 0);
    g_assert_cmpint(pitch_of(jukebox, NOISE), ==, 0);
    g_assert_cmpfloat(channel_of(jukebox, PULSE_1).frequency, <, 800);
    g_assert_cmpfloat_with_epsilon(volume_of(channel_of(jukebox, PULSE_2)),
                                   voice_volume(jukebox_machine(jukebox), 10), 1.5);
    advance(jukebox, 3 * 180 - 11);
    g_assert_false(jukebox_advance(jukebox));
}

static void test_effects(const void *target)
{
    static const uint32_t channels[] = {PULSE_1, WAVE, NOISE};
    g_autoptr(Jukebox) jukebox = open_jukebox(target);
    for (const EffectPreset *preset = effect_presets; preset->title; preset++) {
        g_autoptr(GBytes) file = g_bytes_new(preset->text, strlen(preset->text));
        g_autoptr(Effect) effect = effect_parse(file, NULL);
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        driver_data_for_effect(effect, bytes);
        g_assert_true(jukebox_play(jukebox, SOUND_EFFECT, bytes, NULL));
        uint32_t channel = channels[effect->settings[EFFECT_CHANNEL]];
        for (uint32_t i = 0; i < effect->frame_count; i++) {
            advance(jukebox, 1);
            MachineChannel heard = channel_of(jukebox, channel);
            if (channel != NOISE)
                g_assert_cmpint(pitch_of(jukebox, channel), ==,
                                voice_pitch(jukebox_machine(jukebox), effect->frames[i].pitch));
            if (channel != WAVE)
                g_assert_cmpuint(volume_of(heard), ==,
                                 voice_volume(jukebox_machine(jukebox), effect->frames[i].volume));
            if (channel == PULSE_1)
                g_assert_cmpuint(heard.duty_eighths, ==,
                                 voice_duty(jukebox_machine(jukebox),
                                            MAX(2 * effect->settings[EFFECT_DUTY], 1)));
        }
        g_assert_false(jukebox_advance(jukebox));
        g_assert_cmpint(pitch_of(jukebox, channel), ==, 0);
    }
}

/* ---- Samples ---- */

static Waveform *record_tone(int format, int hertz, int channels, double seconds, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "tone.wav");
    SF_INFO info = {.samplerate = hertz, .channels = channels, .format = SF_FORMAT_WAV | format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    for (int i = 0; i < seconds * hertz; i++) {
        double value = 0.9 * sin(2 * G_PI * 200 * i / hertz);
        sf_writef_double(file, (double[]){value, value}, 1);
    }
    sf_close(file);
    g_autoptr(GBytes) bytes = file_read_bytes(path, G_MAXINT, NULL);
    return waveform_parse(bytes, error);
}

static void test_encodings(void)
{
    static const int formats[][3] = {
        {SF_FORMAT_PCM_U8, 11025, 1},    {SF_FORMAT_PCM_16, 44100, 2}, {SF_FORMAT_PCM_24, 96000, 2},
        {SF_FORMAT_FLOAT, 48000, 1},     {SF_FORMAT_ULAW, 8000, 1},    {SF_FORMAT_PCM_32, 22050, 1},
        {SF_FORMAT_IMA_ADPCM, 22050, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(Waveform) tone =
            record_tone(formats[i][0], formats[i][1], formats[i][2], 0.1, NULL);
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        g_assert_true(sample_encode(tone, SAMPLES_DMC, SAMPLE_FITTING_RATE, false, bytes, NULL));
        g_assert_cmpuint((bytes->len - SAMPLE_TRAILER) % 16, ==, 1);
        g_autoptr(GByteArray) levels = sample_decode(bytes, SAMPLES_DMC);
        for (uint32_t step = 100; step < 3000; step++)
            g_assert_cmpfloat_with_epsilon(
                levels->data[step], 64 + 36 * sin(2 * G_PI * 200 * step / sample_rate_hertz(15)),
                5);
    }
}

static void test_long_recordings(void)
{
    g_autoptr(Waveform) tone = record_tone(SF_FORMAT_PCM_16, 8000, 1, 2, NULL);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(sample_encode(tone, SAMPLES_DMC, 15, false, bytes, &error));
    g_assert_cmpstr(error->message, ==,
                    "it lasts 2.00 s, but a sample at rate 15 holds only 0.98 s");
    g_assert_true(sample_encode(tone, SAMPLES_DMC, SAMPLE_FITTING_RATE, false, bytes, NULL));
    g_assert_cmpuint(bytes->data[bytes->len - SAMPLE_TRAILER], ==, 11);
    g_assert_null(record_tone(SF_FORMAT_PCM_16, 8000, 1, 8, NULL));
    g_autoptr(GBytes) text = g_bytes_new("RIFF is all it says", 19);
    g_assert_null(waveform_parse(text, NULL));
}

static void test_sample_is_heard(const void *target)
{
    const SampleFormat format = target_find(target, NULL)->sample_format;
    g_autoptr(Jukebox) jukebox = open_jukebox(target);
    g_autoptr(Waveform) tone = record_tone(SF_FORMAT_PCM_16, 44100, 2, 0.5, NULL);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_assert_true(sample_encode(tone, format, 14, false, bytes, NULL));
    g_assert_true(jukebox_play(jukebox, SOUND_SAMPLE, bytes, NULL));
    const int above_echo = format == SAMPLES_BRR ? 4000 : 1000;
    uint32_t frames = 0, swings = 0;
    for (bool is_high = false; jukebox_advance(jukebox); frames++) {
        MachineSound sound = machine_sound(jukebox_machine(jukebox));
        for (size_t i = 0; i < sound.count; i++) {
            if (is_high ? sound.samples[2 * i] < -above_echo : sound.samples[2 * i] > above_echo) {
                is_high = !is_high;
                swings += is_high;
            }
        }
    }
    const uint32_t loading = format == SAMPLES_BRR ? bytes->len / 600 : 0;
    g_assert_cmpfloat_with_epsilon(frames, 31 + loading, 1.5);
    g_assert_cmpfloat_with_epsilon(swings, 100, 2.5);
}

/* The game has more than one bank, and another is in view when each sound starts. */
static void test_from_any_bank(const void *target)
{
    g_autoptr(Game) game = game_new(target, "#include <cartwright.h>\n"
                                            "#include \"assets.h\"\n"
                                            "#pragma bank 0\n"
                                            "u8 done, started, refused, bank;\n"
                                            "void main(void) {\n"
                                            "    bank_switch(1);\n"
                                            "    Audio_Init();\n"
                                            "    refused = !asset_play_music(ASSET_HIT);\n"
                                            "    started = asset_play_music(ASSET_TUNE) +\n"
                                            "              asset_play_effect(ASSET_HIT);\n"
                                            "    asset_play_effect(ASSET_TICK);\n"
                                            "    Audio_Update();\n"
                                            "    bank = __rom_bank;\n"
                                            "    system_wait_vblank();\n"
                                            "    done = 1;\n"
                                            "    for (;;) ;\n"
                                            "}\n");
    scratch_write(game->scratch, "tune.song", "version 1\npattern a\n.|A4|.|9");
    scratch_write(game->scratch, "hit.sfx", "version 1\nchannel noise\npriority 2\n4 7 30");
    scratch_write(game->scratch, "tick.sfx", "version 1\nchannel noise\n16 3 30");
    game_configure(game, "[asset tune]\ntype=song\nfile=tune.song\nbank=2\n"
                         "[asset hit]\ntype=effect\nfile=hit.sfx\nbank=3\n"
                         "[asset tick]\ntype=effect\nfile=tick.sfx\nbank=2\n");
    game_run(game);
    g_assert_cmpuint(game_value(game, "started"), ==, 2);
    g_assert_cmpuint(game_value(game, "refused"), ==, 1);
    g_assert_cmpuint(game_value(game, "bank"), ==, 1);
    MachineChannel channel;
    machine_channel(game->machine, PULSE_2, &channel);
    g_assert_cmpfloat_with_epsilon(channel.frequency, 440, 2);
    machine_channel(game->machine, NOISE, &channel);
    g_assert_cmpuint(volume_of(channel), ==, voice_volume(game->machine, 7));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    game_add_test("/song/every-pitch", test_every_pitch);
    game_add_test("/song/timing-and-loop", test_timing_and_loop);
    game_add_test("/song/starting-later", test_starting_later);
    game_add_test("/song/instruments", test_instruments);
    g_test_add_data_func("/song/timing-and-loop/appletini", "appletini", test_timing_and_loop);
    g_test_add_func("/song/muting-two-chips", test_muting_two_chips);
    game_add_test("/effect/presets", test_effects);
    game_add_test("/assets/from-any-bank", test_from_any_bank);
    g_test_add_func("/sample/encodings", test_encodings);
    g_test_add_func("/sample/long-recordings", test_long_recordings);
    g_test_add_data_func("/sample/is-heard/nes", "nes", test_sample_is_heard);
    g_test_add_data_func("/sample/is-heard/snes", "snes", test_sample_is_heard);
    return g_test_run();
}
