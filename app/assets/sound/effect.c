#include "app/assets/sound/effect.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/assets/sound/song.h"

const EffectPreset effect_presets[] = {
    {N_("Coin"), "version 1\nchannel pulse\n\n# pitch, volume, frames\nB5 13 4\nE6 13>1 16\n"},
    {N_("Jump"), "version 1\nduty 25\nE4>E5 13>6 12\n"},
    {N_("Laser"), "version 1\nduty 12\nA6>A3 14>3 14\n"},
    {N_("Blip"), "version 1\nA5 12 2\nA5 6 2\n"},
    {N_("Power Up"), "version 1\nC4>C5 12 6\nE4>E5 12 6\nG4>G5 12 6\nC5>C6 12>2 12\n"},
    {N_("Hurt"), "version 1\nduty 12\nG4>C3 15 5\nE4>E2 13>2 10\n"},
    {N_("Thud"), "version 1\nchannel wave\nC4>C2 15 8\n"},
    {N_("Hit"), "version 1\nchannel noise\n12>6 15>3 8\n"},
    {N_("Explosion"), "version 1\nchannel noise\n9>4 15 6\n4>1 15>1 42\n"},
    {NULL, NULL},
};

static const char *const setting_keys[] = {"channel", "duty", "noise", "priority", NULL};
static const int usual_settings[EFFECT_SETTINGS] = {VOICE_PULSE, 2, 0, 1};

const char *const *effect_setting_names(EffectSetting setting)
{
    const char *const *names[EFFECT_SETTINGS] = {voice_names, duty_names,
                                                 trait_infos[TRAIT_NOISE].names};
    return names[setting];
}

PitchRange effect_range(Voice voice)
{
    PitchRange range = voice_range(voice);
    range.lowest += voice != VOICE_NOISE; /* to the driver, its lowest note ends an effect */
    return range;
}

uint8_t effect_slide(uint8_t first, uint8_t last, uint32_t frame, uint32_t count)
{
    return count > 1 ? first + lround((last - first) * (double)frame / (count - 1)) : first;
}

void effect_set_voice(Effect *effect, Voice voice)
{
    PitchRange from = effect_range(effect->settings[EFFECT_CHANNEL]), to = effect_range(voice);
    effect->settings[EFFECT_CHANNEL] = voice;
    for (EffectFrame *frame = effect->frames; frame < effect->frames + effect->frame_count; frame++)
        frame->pitch = effect_slide(to.lowest, to.highest, frame->pitch - from.lowest,
                                    from.highest - from.lowest + 1);
}

/* ---- Reading ---- */

typedef struct Reader {
    Effect *effect;
    uint32_t lines[EFFECT_SETTINGS];
} Reader;

static bool read_setting(Reader *reader, EffectSetting setting, char **words, GError **error)
{
    int *value = &reader->effect->settings[setting];
    const char *key = setting_keys[setting];
    if (reader->lines[setting])
        return notation_fail(error, _("“%s” was set already, on line %u"), key,
                             reader->lines[setting]);
    if (reader->effect->frame_count)
        return notation_fail(error, _("“%s” must come before the first step"), key);
    return (effect_setting_names(setting)
                ? notation_choice(words[1], key, effect_setting_names(setting), value, error)
                : notation_number(words[1], key, 0, EFFECT_MAX_PRIORITY, value, error)) &&
           notation_end(words[2], error);
}

/* Takes "A" or "A > B" from the words. An end that is missing is NULL. */
static void take_slide(char ***words, const char *ends[2])
{
    ends[0] = ends[1] = **words;
    *words += ends[0] != NULL;
    if (notation_is(**words, ">")) {
        ends[1] = *++*words;
        *words += ends[1] != NULL;
    }
}

static bool read_step(Effect *effect, char **words, Remarks remarks, GError **error)
{
    Voice voice = effect->settings[EFFECT_CHANNEL];
    const char *pitch_words[2], *volume_words[2];
    take_slide(&words, pitch_words);
    take_slide(&words, volume_words);
    uint8_t pitches[2];
    int volumes[2], count = 1;
    for (int end = 0; end < 2; end++) {
        if (!pitch_parse(voice, effect_range(voice), pitch_words[end], &pitches[end], error) ||
            !notation_number(volume_words[end], _("a volume"), 0, SOUND_MAX_VOLUME, &volumes[end],
                             error))
            return false;
    }
    if (words[0] &&
        !(notation_number(words[0], _("a count of frames"), 1, EFFECT_MAX_FRAMES, &count, error) &&
          notation_end(words[1], error)))
        return false;
    if (count == 1 && (pitches[0] != pitches[1] || volumes[0] != volumes[1]))
        return notation_fail(error, _("a slide needs a count of two frames or more"));
    if (effect->frame_count + count > EFFECT_MAX_FRAMES)
        return notation_fail(error, _("an effect lasts at most %d frames"), EFFECT_MAX_FRAMES);
    effect->frames[effect->frame_count].remarks = remarks;
    for (int i = 0; i < count; i++) {
        EffectFrame *frame = &effect->frames[effect->frame_count++];
        frame->pitch = effect_slide(pitches[0], pitches[1], i, count);
        frame->volume = effect_slide(volumes[0], volumes[1], i, count);
    }
    return true;
}

static bool read_line(char **words, Remarks remarks, uint32_t line, void *data, GError **error)
{
    Reader *reader = data;
    int setting;
    if (!notation_choice(words[0], "", setting_keys, &setting, NULL))
        return read_step(reader->effect, words, remarks, error);
    bool is_valid = read_setting(reader, setting, words, error);
    reader->effect->remarks[setting] = remarks;
    reader->lines[setting] = line;
    return is_valid;
}

Effect *effect_parse(GBytes *bytes, GError **error)
{
    g_autoptr(Effect) effect = g_new0(Effect, 1);
    memcpy(effect->settings, usual_settings, sizeof usual_settings);
    Reader reader = {.effect = effect};
    if (!notation_read(bytes, read_line, &reader, &effect->margins, error))
        return NULL;
    if (effect->frame_count)
        return g_steal_pointer(&effect);
    notation_fail(error, _("the effect has no step, such as “A4 15 10”"));
    return NULL;
}

void effect_free(Effect *effect)
{
    margins_clear(&effect->margins);
    g_free(effect);
}

void effect_take_preset(Effect *effect, const EffectPreset *preset)
{
    g_autoptr(GBytes) file = g_bytes_new_static(preset->text, strlen(preset->text));
    g_autoptr(Effect) model = effect_parse(file, NULL);
    model->settings[EFFECT_PRIORITY] = effect->settings[EFFECT_PRIORITY];
    memcpy(effect->settings, model->settings, sizeof effect->settings);
    effect->frame_count = model->frame_count;
    for (uint32_t i = 0; i < EFFECT_MAX_FRAMES; i++)
        effect->frames[i] = (EffectFrame){.pitch = model->frames[i].pitch, model->frames[i].volume};
}

/* ---- Writing ---- */

static bool is_one_step(const EffectFrame *frames, uint32_t count)
{
    const EffectFrame *last = &frames[count - 1];
    for (uint32_t i = 1; i < count; i++) {
        if (frames[i].remarks.above || frames[i].remarks.beside ||
            frames[i].pitch != effect_slide(frames->pitch, last->pitch, i, count) ||
            frames[i].volume != effect_slide(frames->volume, last->volume, i, count))
            return false;
    }
    return true;
}

static void write_step(GString *text, Voice voice, const EffectFrame *first, uint32_t count)
{
    const EffectFrame *last = &first[count - 1];
    char pitch[PITCH_TEXT_SIZE];
    g_autoptr(GString) line = g_string_new(pitch_format(voice, first->pitch, pitch));
    if (last->pitch != first->pitch)
        g_string_append_printf(line, ">%s", pitch_format(voice, last->pitch, pitch));
    g_string_append_printf(line, " %u", first->volume);
    if (last->volume != first->volume)
        g_string_append_printf(line, ">%u", last->volume);
    notation_write(text, first->remarks, "%s %u", line->str, count);
}

GBytes *effect_serialise(const Effect *effect)
{
    GString *text = notation_begin(&effect->margins);
    for (EffectSetting i = 0; i < EFFECT_SETTINGS; i++) {
        int value = effect->settings[i];
        Remarks remarks = effect->remarks[i];
        if (i != EFFECT_CHANNEL && value == usual_settings[i] && !remarks.above && !remarks.beside)
            continue;
        if (effect_setting_names(i))
            notation_write(text, remarks, "%s %s", setting_keys[i], effect_setting_names(i)[value]);
        else
            notation_write(text, remarks, "%s %d", setting_keys[i], value);
    }
    g_string_append_c(text, '\n');
    for (uint32_t i = 0, count; i < effect->frame_count; i += count) {
        for (count = effect->frame_count - i; !is_one_step(&effect->frames[i], count);)
            count--;
        write_step(text, effect->settings[EFFECT_CHANNEL], &effect->frames[i], count);
    }
    return notation_finish(text, &effect->margins);
}
