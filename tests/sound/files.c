/* Reading and writing songs and effects. */
#include <string.h>

#include "app/assets/sound/driver_data.h"
#include "app/assets/sound/song_edits.h"

static const char song_text[] = "# A march\n"
                                "version 1\n"
                                "tempo 140  # brisk\n"
                                "instrument lead fade=4 duty=25\n"
                                "instrument organ wave=0123456789ABCDEFfedcba9876543210\n"
                                "order a b # twice\n"
                                "order b\n"
                                "loop 2\n"
                                "pattern a\n"
                                "# bar 1\n"
                                "C#5 lead 9 | . | Bb2 organ | 16 # a hat\n"
                                "off\n"
                                "pattern b\n"
                                "| E-4\n"
                                "# the end\n";

static GBytes *bytes_of(const char *text)
{
    return g_bytes_new(text, strlen(text));
}

static GBytes *compile(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Song) song = song_parse(file, &error);
    g_assert_no_error(error);
    GByteArray *bytes = g_byte_array_new();
    driver_data_for_song(song, 0, bytes);
    return g_byte_array_free_to_bytes(bytes);
}

static void assert_same_song(GBytes *a, GBytes *b)
{
    g_autoptr(GBytes) first = compile(a);
    g_autoptr(GBytes) second = compile(b);
    g_assert_true(g_bytes_equal(first, second));
}

static void test_song_keeps_music_and_comments(void)
{
    g_autoptr(GBytes) file = bytes_of(song_text);
    g_autoptr(Song) song = song_parse(file, NULL);
    g_assert_cmpuint(song->patterns[0].rows[0].cells[0].pitch, ==, 73);
    g_assert_cmpuint(song->patterns[0].rows[0].cells[2].pitch, ==, 46);
    g_autoptr(GBytes) written = song_serialise(song);
    assert_same_song(file, written);
    g_autofree char *text = g_strndup(g_bytes_get_data(written, NULL), g_bytes_get_size(written));
    g_assert_true(g_pattern_match_simple(
        "# A march\n*140  # brisk\n*b  # twice\n*# bar 1\nC#5*16  # a hat\n*# the end\n", text));
    g_autoptr(Song) again = song_parse(written, NULL);
    g_autoptr(GBytes) rewritten = song_serialise(again);
    g_assert_true(g_bytes_equal(written, rewritten));
}

static void test_song_as_people_save_it(void)
{
    static const char *const changes[][2] = {
        {"\n", "\r\n"}, {"\n", "\r"},   {"\n", " \t\n  "},      {" ", "\u00A0"},
        {"=", " = "},   {" | ", "|"},   {"# A", "\uFEFF# A"},   {"lead 9", "LEAD 09"},
        {"C#5", "db5"}, {"off", "OFF"}, {"pattern", "Pattern"},
    };
    g_autoptr(GBytes) clean = bytes_of(song_text);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        GString *text = g_string_new(song_text);
        g_assert_cmpuint(g_string_replace(text, changes[i][0], changes[i][1], 0), >, 0);
        g_autoptr(GBytes) changed = g_string_free_to_bytes(text);
        assert_same_song(clean, changed);
    }
}

static void assert_message(const GError *error, const char *pattern)
{
    g_assert_nonnull(error);
    if (!g_pattern_match_simple(pattern, error->message))
        g_error("“%s” does not match “%s”", error->message, pattern);
}

static void test_song_errors(void)
{
    static const char *const cases[][2] = {
        {"", "*must start with*"},
        {"version 2", "line 1: *newer*"},
        {"\033[32mversion 1", "line 1: *control character $1B*"},
        {"version 1\n\x1A", "*no pattern"},
        {"version 1\n\xFF", "*UTF-8*"},
        {"version 1\n", "*no pattern"},
        {"version 1\ntempo 0", "line 2: tempo*20 to 400*"},
        {"version 1\ntempo 90\ntempo 91", "line 3: *on line 2"},
        {"version 1\nspeed 6", "line 2: *speed*"},
        {"version 1\ninstrument a fade", "line 2: *needs =*"},
        {"version 1\ninstrument a duty=", "line 2: duty*12, 25, 50, 75*"},
        {"version 1\npattern a\npattern b\n.", "line 2: *no rows"},
        {"version 1\npattern a\n\nH4", "line 4: *H4*not a note*"},
        {"version 1\npattern a\n.|.|C6", "line 3: *wave*C1 to B5"},
        {"version 1\npattern a\n.|.|.|C4", "line 3: *noise*1 to 16*"},
        {"version 1\npattern a\n.|.|.|.|.", "line 3: *4 channels"},
        {"version 1\npattern a\nC4 flute", "line 3: *flute*"},
        {"version 1\npattern a\n. C4", "line 3: *| missing?"},
        {"version 1\norder a b\npattern a\n.", "line 2: *pattern “b”"},
        {"version 1\nloop 2\npattern a\n.", "line 2: *ends at 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = bytes_of(cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(song_parse(file, &error));
        assert_message(error, cases[i][1]);
    }
}

static void test_nul_byte(void)
{
    static const char text[] = "\0version 1\n";
    g_autoptr(GBytes) file = g_bytes_new_static(text, sizeof text - 1);
    g_autoptr(GError) error = NULL;
    g_assert_null(song_parse(file, &error));
    assert_message(error, "line 1: *NUL byte*");
}

static void test_repeated_pattern_is_stored_once(void)
{
    g_autoptr(GBytes) once = bytes_of("version 1\norder a\npattern a\nC4|E4|C3|4\nD4");
    g_autoptr(GBytes) thrice = bytes_of("version 1\norder a a a\npattern a\nC4|E4|C3|4\nD4");
    g_autoptr(GBytes) short_song = compile(once);
    g_autoptr(GBytes) long_song = compile(thrice);
    g_assert_cmpuint(g_bytes_get_size(long_song), ==, g_bytes_get_size(short_song) + 6);
}

static void edit_at_random(Song *song, SongClip *clip, GRand *random)
{
    const uint32_t order = g_rand_int(random) % song->order_count;
    const uint32_t rows = song->patterns[song->order[order]].row_count;
    SongBlock block = {song->order[order], g_rand_int(random) % rows, 0, g_rand_int(random) % 4, 0};
    block.rows = 1 + g_rand_int(random) % (rows - block.row);
    block.channels = 1 + g_rand_int(random) % (SONG_CHANNELS - block.channel);
    const int amount = g_rand_int_range(random, -13, 14);
    const Instrument plain = instrument_plain();
    switch (g_rand_int(random) % 10) {
    case 0: song_transpose(song, block, amount); break;
    case 1: song_change_volumes(song, order, block, amount); break;
    case 2: song_shift(song, block, amount > 0); break;
    case 3: song_copy(song, block, clip); break;
    case 4: song_paste(song, block, clip); break;
    case 5: song_add_place(song, order, abs(amount) % 3); break;
    case 6: song_remove_place(song, order); break;
    case 7: song_set_instruments(song, block, song_add_instrument(song, &plain)); break;
    case 8: song_swap_places(song, 0, order); break;
    default:
        if (song->instrument_count)
            song_remove_instrument(song, 1 + abs(amount) % song->instrument_count);
    }
}

static void test_any_edit_is_written_exactly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GBytes) file = bytes_of(song_text);
    g_autofree SongClip *clip = g_new0(SongClip, 1);
    for (int round = 0; round < 20; round++) {
        g_autoptr(Song) song = song_parse(file, NULL);
        for (int i = 0; i < 30; i++) {
            edit_at_random(song, clip, random);
            g_autoptr(GByteArray) edited = g_byte_array_new();
            driver_data_for_song(song, 0, edited);
            g_autoptr(GBytes) written = song_serialise(song);
            g_autoptr(GBytes) read = compile(written);
            g_assert_cmpmem(edited->data, edited->len, g_bytes_get_data(read, NULL),
                            g_bytes_get_size(read));
        }
    }
}

static void test_paste_brings_instruments(void)
{
    g_autoptr(GBytes) first = bytes_of("version 1\ninstrument a fade=2\npattern p\nB6 a|C4");
    g_autoptr(GBytes) second = bytes_of("version 1\ninstrument b\npattern p\n.|.|.|3");
    g_autoptr(Song) from = song_parse(first, NULL);
    g_autoptr(Song) to = song_parse(second, NULL);
    g_autofree SongClip *clip = g_new0(SongClip, 1);
    song_copy(from, (SongBlock){0, 0, 1, 0, 2}, clip);
    song_paste(to, (SongBlock){0, 0, 1, 2, 1}, clip);
    g_autoptr(GBytes) pasted = song_serialise(to);
    g_autoptr(GBytes) expected = bytes_of("version 1\ninstrument a fade=2\npattern p\n.|.|B5 a|3");
    assert_same_song(pasted, expected);
}

static void test_effect_errors(void)
{
    static const char *const cases[][2] = {
        {"version 1", "*no step*"},
        {"version 1\nC4", "line 2: a volume*"},
        {"version 1\nC4>", "line 2: *"},
        {"version 1\nC4>C5 3", "line 2: a slide*"},
        {"version 1\nC2 3", "line 2: *C#2 to B6"},
        {"version 1\nC4 3\nduty 25", "line 3: *before the first step"},
        {"version 1\nC4 3 200\nC4 3 41", "line 3: *240 frames"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = bytes_of(cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(effect_parse(file, &error));
        assert_message(error, cases[i][1]);
    }
}

static void test_any_effect_is_written_exactly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        g_autoptr(GBytes) preset = bytes_of(effect_presets[round % 9].text);
        g_autoptr(Effect) effect = effect_parse(preset, NULL);
        effect_set_voice(effect, g_rand_int_range(random, 0, 3));
        effect->frames[g_rand_int(random) % effect->frame_count].volume = g_rand_int(random) % 16;
        g_autoptr(GBytes) written = effect_serialise(effect);
        g_autoptr(Effect) again = effect_parse(written, NULL);
        g_assert_cmpmem(effect->settings, sizeof effect->settings, again->settings,
                        sizeof again->settings);
        g_assert_cmpuint(again->frame_count, ==, effect->frame_count);
        for (uint32_t i = 0; i < effect->frame_count; i++) {
            g_assert_cmpuint(again->frames[i].pitch, ==, effect->frames[i].pitch);
            g_assert_cmpuint(again->frames[i].volume, ==, effect->frames[i].volume);
            g_assert_cmpstr(again->frames[i].remarks.above, ==, effect->frames[i].remarks.above);
        }
    }
}

static void test_preset_keeps_comments(void)
{
    g_autoptr(GBytes) file = bytes_of("# Mine\nversion 1\npriority 9 # over all\nA4 9 # a step\n");
    g_autoptr(Effect) effect = effect_parse(file, NULL);
    effect_take_preset(effect, &effect_presets[0]);
    g_autoptr(GBytes) written = effect_serialise(effect);
    g_autoptr(GBytes) expected =
        bytes_of("# Mine\nversion 1\nchannel pulse\npriority 9  # over all\n"
                 "\nB5 13 4\nE6 13>1 16\n");
    g_assert_true(g_bytes_equal(written, expected));
    /* An interned string would stay until the program ends. */
    g_assert_cmpuint(g_quark_try_string("# over all"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/song/keeps-music-and-comments", test_song_keeps_music_and_comments);
    g_test_add_func("/song/as-people-save-it", test_song_as_people_save_it);
    g_test_add_func("/song/errors", test_song_errors);
    g_test_add_func("/song/nul-byte", test_nul_byte);
    g_test_add_func("/song/repeated-pattern", test_repeated_pattern_is_stored_once);
    g_test_add_func("/song/edits-written-exactly", test_any_edit_is_written_exactly);
    g_test_add_func("/song/paste-brings-instruments", test_paste_brings_instruments);
    g_test_add_func("/effect/errors", test_effect_errors);
    g_test_add_func("/effect/written-exactly", test_any_effect_is_written_exactly);
    g_test_add_func("/effect/preset-keeps-comments", test_preset_keeps_comments);
    return g_test_run();
}
