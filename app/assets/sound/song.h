/* A song: instruments, patterns of rows, and the order in which the patterns play. */
#pragma once

#include "app/assets/sound/notation.h"

enum {
    SONG_CHANNELS = 4,
    SONG_MAX_INSTRUMENTS = 64,
    SONG_MAX_PATTERNS = 64,
    SONG_MAX_ROWS = 256,
    SONG_MAX_ORDER = 255,
    SONG_NAME_SIZE = 24,
    SONG_MIN_TEMPO = 20,
    SONG_MAX_TEMPO = 400,
    SONG_MAX_BEAT = 8,
    PITCH_NONE = 0,
    PITCH_OFF = 0xFF,
    WAVE_CUSTOM = 7,
    WAVE_BYTES = 16,
};

typedef enum Trait {
    TRAIT_VOLUME,
    TRAIT_FADE,
    TRAIT_LENGTH,
    TRAIT_DUTY,
    TRAIT_SWEEP,
    TRAIT_WAVE,
    TRAIT_NOISE,
    TRAIT_PAN,
    TRAITS,
} Trait;

/* One setting of an instrument: a number in a range, or an index into `names`. */
typedef struct TraitInfo {
    const char *key;
    const char *title, *help; /* marked for translation */
    int usual, lowest, highest;
    const char *const *names;
} TraitInfo;

extern const TraitInfo trait_infos[TRAITS];

typedef struct Instrument {
    char name[SONG_NAME_SIZE];
    int traits[TRAITS];
    uint8_t wave[WAVE_BYTES]; /* for WAVE_CUSTOM */
    Remarks remarks;
} Instrument;

/* Only a cell with a note has an instrument or a volume. */
typedef struct Cell {
    uint8_t pitch;
    uint8_t instrument; /* from 1; 0 keeps the channel's */
    uint8_t volume;     /* 0 for the instrument's */
} Cell;

typedef struct Row {
    Cell cells[SONG_CHANNELS];
    Remarks remarks;
} Row;

typedef struct Pattern {
    char name[SONG_NAME_SIZE];
    uint32_t row_count; /* at least 1 */
    Row rows[SONG_MAX_ROWS];
    Remarks remarks;
} Pattern;

typedef struct Song {
    int tempo; /* beats in a minute */
    int beat;  /* rows in a beat */
    int loop;  /* the place in the order that follows the last, from 1; 0 to play once */
    uint32_t instrument_count, pattern_count, order_count;
    uint8_t order[SONG_MAX_ORDER];
    Instrument instruments[SONG_MAX_INSTRUMENTS];
    Pattern patterns[SONG_MAX_PATTERNS];
    Margins margins;
    Remarks tempo_remarks, beat_remarks, loop_remarks, order_remarks[SONG_MAX_ORDER];
} Song;

void song_free(Song *song);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Song, song_free)

typedef struct SongPlace {
    uint32_t order, row;
} SongPlace;

/* Errors give their line. */
Song *song_parse(GBytes *bytes, GError **error);
/* In the usual layout, with the comments that it had. */
GBytes *song_serialise(const Song *song);
/* As in the file: "C#4 lead 9". */
void song_append_cell(GString *line, const Song *song, uint32_t channel, Cell cell);

Voice song_channel_voice(uint32_t channel);
bool cell_has_note(Cell cell);
/* Every trait as usual, and no name. */
Instrument instrument_plain(void);
/* The index, or -1. Letter case does not matter. */
int song_find_instrument(const Song *song, const char *name);
int song_find_pattern(const Song *song, const char *name);
/* Whether a file could give this name to an instrument or a pattern. */
bool song_check_name(const char *name, GError **error);

/* The frame of its pattern on which a row starts. `row` may be the count of rows. */
uint32_t song_row_frame(const Song *song, uint32_t row);
/* What plays `frame` frames after the start of a place in the order. False after the end. */
bool song_place_after(const Song *song, uint32_t order, uint32_t frame, SongPlace *place);
/* The instrument, as cells number them, that a note in that place would have. */
uint8_t song_instrument_at(const Song *song, SongPlace place, uint32_t channel);
