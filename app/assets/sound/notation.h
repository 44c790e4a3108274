/* What the files of songs and effects share: lines of words, comments, numbers and pitches. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    SOUND_MAX_FILE_SIZE = 1 << 20,
    SOUND_FRAME_RATE = 60,
    SOUND_MAX_VOLUME = 15,
    PITCH_TEXT_SIZE = 8,
};

/* The library's ASSET_TYPE_ numbers. */
typedef enum SoundType {
    SOUND_SONG = 3,
    SOUND_EFFECT = 8,
    SOUND_SAMPLE = 9,
} SoundType;

typedef enum Voice {
    VOICE_PULSE,
    VOICE_WAVE,
    VOICE_NOISE,
} Voice;

/* A pitch is a MIDI note as it sounds, so 69 is A4. For noise it runs from 1 (deep) to 16. */
typedef struct PitchRange {
    uint8_t lowest, highest;
} PitchRange;

/* The comments that belong to a line, and move with it. Each is in the Margins, or NULL. */
typedef struct Remarks {
    const char *above, *beside;
} Remarks;

/* The text of all a file's comments, and the remarks of the lines that every file has. */
typedef struct Margins {
    GStringChunk *texts; /* NULL if it was not read from a file */
    Remarks version, end;
} Margins;

void margins_clear(Margins *margins);

/* As files spell them, ended by NULL. */
extern const char *const voice_names[];
extern const char *const duty_names[];

PitchRange voice_range(Voice voice);
/* Returns `text`, which then holds "C#4", or "12" for noise. */
char *pitch_format(Voice voice, uint8_t pitch, char text[PITCH_TEXT_SIZE]);
bool pitch_parse(Voice voice, PitchRange range, const char *text, uint8_t *pitch, GError **error);

/* ---- Reading ---- */

/* `words` has at least one. Each of the signs | = and > is a word by itself. */
typedef bool (*NotationReader)(char **words, Remarks remarks, uint32_t line, void *data,
                               GError **error);

/* Checks the version, and hands over each later line that has words. Errors gain their line.
 * Whether or not it fails, the margins must be cleared in the end. */
bool notation_read(GBytes *bytes, NotationReader reader, void *data, Margins *margins,
                   GError **error);
/* Both return false. */
bool notation_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool notation_blame_line(GError **error, uint32_t line);
/* The line that such a message begins with, or 0. */
uint32_t notation_blamed_line(const char *message);

bool notation_is(const char *word, const char *keyword);
/* In these two, `what` names the value for the error, and `word` may be NULL. */
bool notation_number(const char *word, const char *what, int lowest, int highest, int *number,
                     GError **error);
bool notation_choice(const char *word, const char *what, const char *const *names, int *index,
                     GError **error);
/* Fails unless `word` is NULL. */
bool notation_end(const char *word, GError **error);

/* ---- Writing ---- */

GString *notation_begin(const Margins *margins);
void notation_write(GString *text, Remarks remarks, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Takes `text`. */
GBytes *notation_finish(GString *text, const Margins *margins);
