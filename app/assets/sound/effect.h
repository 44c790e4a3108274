/* A sound effect: a pitch and a volume for each frame, on one channel. */
#pragma once

#include "app/assets/sound/notation.h"

enum {
    EFFECT_MAX_FRAMES = 240,
    EFFECT_MAX_PRIORITY = 255,
};

typedef struct EffectFrame {
    uint8_t pitch, volume;
    Remarks remarks;
} EffectFrame;

typedef enum EffectSetting {
    EFFECT_CHANNEL, /* a Voice */
    EFFECT_DUTY,
    EFFECT_NOISE, /* 1 for metal */
    EFFECT_PRIORITY,
    EFFECT_SETTINGS,
} EffectSetting;

typedef struct Effect {
    int settings[EFFECT_SETTINGS];
    uint32_t frame_count; /* at least 1 */
    EffectFrame frames[EFFECT_MAX_FRAMES];
    Margins margins;
    Remarks remarks[EFFECT_SETTINGS];
} Effect;

typedef struct EffectPreset {
    const char *title; /* marked for translation */
    const char *text;
} EffectPreset;

/* Ended by one with no title. */
extern const EffectPreset effect_presets[];

/* Errors give their line. */
Effect *effect_parse(GBytes *bytes, GError **error);
void effect_free(Effect *effect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Effect, effect_free)

/* As few steps as give these frames, with the comments that it had. */
GBytes *effect_serialise(const Effect *effect);

/* Its values as files spell them, ended by NULL; or NULL for a number. */
const char *const *effect_setting_names(EffectSetting setting);
PitchRange effect_range(Voice voice);
/* Takes the preset's sound. The priority stays, and so do all comments but those of the steps. */
void effect_take_preset(Effect *effect, const EffectPreset *preset);
/* Moves to another channel, with the same outline of pitch. */
void effect_set_voice(Effect *effect, Voice voice);
/* The value at one of `count` frames that go evenly from `first` to `last`. */
uint8_t effect_slide(uint8_t first, uint8_t last, uint32_t frame, uint32_t count);
