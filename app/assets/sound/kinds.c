#include "app/assets/sound/kinds.h"

#include <glib/gi18n.h>

#include "app/assets/conversion.h"
#include "app/assets/sound/driver_data.h"
#include "app/assets/sound/sample.h"
#include "app/project/text_file.h"

enum {
    NEW_SONG_ROWS = 32,
};

static bool convert_song(Conversion *conversion, GError **error)
{
    g_autoptr(GBytes) file = conversion_read(conversion, conversion->path, error);
    g_autoptr(Song) song = file ? song_parse(file, error) : NULL;
    conversion->needs_fixed_bank = conversion->target->has_disk_banks;
    if (song)
        driver_data_for_song(song, 0, conversion->bytes);
    return song;
}

static bool create_song(const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new("version 1\ntempo 120\nbeat 4\n\n"
                                           "instrument lead fade=4\n"
                                           "instrument soft volume=8 fade=6 duty=25\n"
                                           "instrument bass length=12\n"
                                           "instrument drum fade=1\n\n"
                                           "order a\nloop 1\n\npattern a\n");
    for (int i = 0; i < NEW_SONG_ROWS; i++)
        g_string_append(text, ".            | .            | .            | .\n");
    return text_file_write(path, text->str, -1, error);
}

const AssetKind song_kind = {
    .name = "song",
    .title = N_("Song"),
    .type = SOUND_SONG,
    .extensions = (const char *const[]){".song", NULL},
    .convert = convert_song,
    .create = create_song,
};

static bool convert_effect(Conversion *conversion, GError **error)
{
    g_autoptr(GBytes) file = conversion_read(conversion, conversion->path, error);
    g_autoptr(Effect) effect = file ? effect_parse(file, error) : NULL;
    if (!effect)
        return false;
    conversion->needs_fixed_bank = conversion->target->has_disk_banks;
    driver_data_for_effect(effect, conversion->bytes);
    return true;
}

static bool create_effect(const char *path, GError **error)
{
    return text_file_write(path, effect_presets[0].text, -1, error);
}

const AssetKind effect_kind = {
    .name = "effect",
    .title = N_("Sound Effect"),
    .type = SOUND_EFFECT,
    .extensions = (const char *const[]){".sfx", NULL},
    .convert = convert_effect,
    .create = create_effect,
};

static bool convert_sample(Conversion *conversion, GError **error)
{
    const char *rate_text = asset_switch(conversion->asset, "rate");
    int rate = SAMPLE_FITTING_RATE;
    if (rate_text && !notation_number(rate_text, "rate", 0, SAMPLE_RATES - 1, &rate, error))
        return false;
    g_autoptr(GBytes) file = conversion_read(conversion, conversion->path, error);
    g_autoptr(Waveform) waveform = file ? waveform_parse(file, error) : NULL;
    if (!waveform)
        return false;
    const SampleFormat format = conversion->target->sample_format;
    if (format == SAMPLES_NONE) {
        conversion_put16(conversion, 0); /* a trailer with no steps */
        return true;
    }
    if (format == SAMPLES_DMC) {
        conversion->alignment = SAMPLE_ALIGNMENT;
        conversion->needs_fixed_bank = true;
    }
    return sample_encode(waveform, format, rate, asset_switch_is_on(conversion->asset, "loop"),
                         conversion->bytes, error);
}

static const AssetSwitch rate_switch = {"rate", SWITCH_NUMBER, N_("Rate, from 0 to 15")};
static const AssetSwitch loop_switch = {"loop", SWITCH_BOOLEAN, N_("Loop")};

const AssetKind sample_kind = {
    .name = "sample",
    .title = N_("Sample"),
    .type = SOUND_SAMPLE,
    .extensions = (const char *const[]){".wav", NULL},
    .switches = (const AssetSwitch *const[]){&rate_switch, &loop_switch, NULL},
    .convert = convert_sample,
};
