#include "app/assets/sound/song_edits.h"

#include <string.h>

/* ---- Cells ---- */

static uint32_t count_cells(SongBlock block)
{
    return block.rows * block.channels;
}

static uint32_t row_of(SongBlock block, uint32_t index)
{
    return block.row + index / block.channels;
}

static uint32_t channel_of(SongBlock block, uint32_t index)
{
    return block.channel + index % block.channels;
}

static Cell *cell_of(Song *song, SongBlock block, uint32_t index)
{
    return &song->patterns[block.pattern]
                .rows[row_of(block, index)]
                .cells[channel_of(block, index)];
}

void song_clear(Song *song, SongBlock block)
{
    for (uint32_t i = 0; i < count_cells(block); i++)
        *cell_of(song, block, i) = (Cell){0};
}

bool song_transpose(Song *song, SongBlock block, int semitones)
{
    for (uint32_t i = 0; i < count_cells(block); i++) {
        Cell cell = *cell_of(song, block, i);
        PitchRange range = voice_range(song_channel_voice(channel_of(block, i)));
        if (cell_has_note(cell) &&
            (cell.pitch + semitones < range.lowest || cell.pitch + semitones > range.highest))
            return false;
    }
    for (uint32_t i = 0; i < count_cells(block); i++) {
        if (cell_has_note(*cell_of(song, block, i)))
            cell_of(song, block, i)->pitch += semitones;
    }
    return true;
}

void song_change_volumes(Song *song, uint32_t order, SongBlock block, int change)
{
    for (uint32_t i = 0; i < count_cells(block); i++) {
        Cell *cell = cell_of(song, block, i);
        if (!cell_has_note(*cell))
            continue;
        uint8_t instrument =
            song_instrument_at(song, (SongPlace){order, row_of(block, i)}, channel_of(block, i));
        int usual = instrument ? song->instruments[instrument - 1].traits[TRAIT_VOLUME]
                               : trait_infos[TRAIT_VOLUME].usual;
        int volume = (cell->volume ? cell->volume : usual) + change;
        volume = CLAMP(volume, 1, SOUND_MAX_VOLUME);
        cell->volume = volume == usual ? 0 : volume;
    }
}

void song_set_instruments(Song *song, SongBlock block, uint8_t instrument)
{
    for (uint32_t i = 0; i < count_cells(block); i++) {
        if (cell_has_note(*cell_of(song, block, i)))
            cell_of(song, block, i)->instrument = instrument;
    }
}

void song_shift(Song *song, SongBlock block, bool down)
{
    block.rows = song->patterns[block.pattern].row_count - block.row;
    for (uint32_t i = 0, count = count_cells(block); i < count; i++) {
        uint32_t to = down ? count - 1 - i : i;
        uint32_t from = down ? to - block.channels : to + block.channels;
        *cell_of(song, block, to) = from < count ? *cell_of(song, block, from) : (Cell){0};
    }
}

void song_copy(const Song *song, SongBlock block, SongClip *clip)
{
    clip->from = block;
    for (uint32_t row = 0; row < block.rows; row++)
        memcpy(clip->cells[row], song->patterns[block.pattern].rows[block.row + row].cells,
               sizeof clip->cells[row]);
    for (uint32_t i = 0; i < song->instrument_count; i++) {
        clip->instruments[i] = song->instruments[i];
        clip->instruments[i].remarks = (Remarks){0}; /* they end with their song */
    }
}

uint8_t pitch_fold(Voice voice, int pitch)
{
    PitchRange range = voice_range(voice);
    while (pitch < range.lowest)
        pitch += 12;
    while (pitch > range.highest)
        pitch -= 12;
    return pitch;
}

static uint8_t adopt_instrument(Song *song, const Instrument *instrument)
{
    int found = song_find_instrument(song, instrument->name);
    return found >= 0 ? found + 1 : song_add_instrument(song, instrument);
}

void song_paste(Song *song, SongBlock block, const SongClip *clip)
{
    block.rows = MIN(clip->from.rows, song->patterns[block.pattern].row_count - block.row);
    block.channels = MIN(clip->from.channels, SONG_CHANNELS - block.channel);
    for (uint32_t i = 0; i < count_cells(block); i++) {
        uint32_t source = clip->from.channel + i % block.channels;
        Voice voice = song_channel_voice(channel_of(block, i));
        if ((voice == VOICE_NOISE) != (song_channel_voice(source) == VOICE_NOISE))
            continue;
        Cell cell = clip->cells[i / block.channels][source];
        if (cell_has_note(cell))
            cell.pitch = pitch_fold(voice, cell.pitch);
        if (cell.instrument)
            cell.instrument = adopt_instrument(song, &clip->instruments[cell.instrument - 1]);
        *cell_of(song, block, i) = cell;
    }
}

/* ---- The order ---- */

static void name_freely(const Song *song, int (*find)(const Song *, const char *), const char *stem,
                        char name[SONG_NAME_SIZE])
{
    int length = (int)strlen(stem);
    while (g_ascii_isdigit(stem[length - 1]))
        length--;
    g_strlcpy(name, stem, SONG_NAME_SIZE);
    for (int number = 2; find(song, name) >= 0; number++)
        g_snprintf(name, SONG_NAME_SIZE, "%.*s%d", MIN(length, SONG_NAME_SIZE - 3), stem, number);
}

static uint8_t add_pattern(Song *song, const Pattern *model, bool with_notes)
{
    Pattern *pattern = &song->patterns[song->pattern_count];
    memset(pattern, 0, sizeof *pattern);
    pattern->row_count = model->row_count;
    name_freely(song, song_find_pattern, model->name, pattern->name);
    for (uint32_t row = 0; with_notes && row < model->row_count; row++)
        memcpy(pattern->rows[row].cells, model->rows[row].cells, sizeof model->rows[row].cells);
    return song->pattern_count++;
}

void song_swap_places(Song *song, uint32_t first, uint32_t second)
{
    uint8_t pattern = song->order[first];
    song->order[first] = song->order[second];
    song->order[second] = pattern;
}

bool song_add_place(Song *song, uint32_t order, NewPlace content)
{
    if (song->order_count == SONG_MAX_ORDER ||
        (content != PLACE_REPEAT && song->pattern_count == SONG_MAX_PATTERNS))
        return false;
    uint8_t pattern = song->order[order];
    if (content != PLACE_REPEAT)
        pattern = add_pattern(song, &song->patterns[pattern], content == PLACE_COPY);
    for (uint32_t i = song->order_count++; i > order + 1; i--) {
        song->order[i] = song->order[i - 1];
        song->order_remarks[i] = song->order_remarks[i - 1];
    }
    song->order[order + 1] = pattern;
    song->order_remarks[order + 1] = (Remarks){0};
    song->loop += song->loop > (int)order + 1;
    return true;
}

static bool is_empty(const Pattern *pattern)
{
    for (uint32_t i = 0; i < pattern->row_count * SONG_CHANNELS; i++) {
        if (pattern->rows[i / SONG_CHANNELS].cells[i % SONG_CHANNELS].pitch)
            return false;
    }
    return true;
}

void song_remove_place(Song *song, uint32_t order)
{
    if (song->order_count == 1)
        return;
    uint8_t pattern = song->order[order];
    song->order_count--;
    for (uint32_t i = order; i < song->order_count; i++) {
        song->order[i] = song->order[i + 1];
        if (i > order || song->order_remarks[i + 1].above || song->order_remarks[i + 1].beside)
            song->order_remarks[i] = song->order_remarks[i + 1];
    }
    song->loop -= song->loop > (int)MIN(order + 1, song->order_count);
    if (memchr(song->order, pattern, song->order_count) || !is_empty(&song->patterns[pattern]))
        return;
    memmove(&song->patterns[pattern], &song->patterns[pattern + 1],
            (--song->pattern_count - pattern) * sizeof(Pattern));
    for (uint32_t i = 0; i < song->order_count; i++)
        song->order[i] -= song->order[i] > pattern;
}

/* ---- Instruments ---- */

uint8_t song_add_instrument(Song *song, const Instrument *model)
{
    if (song->instrument_count == SONG_MAX_INSTRUMENTS)
        return 0;
    Instrument *instrument = &song->instruments[song->instrument_count];
    *instrument = *model;
    instrument->remarks = (Remarks){0};
    name_freely(song, song_find_instrument, *model->name ? model->name : "voice", instrument->name);
    return ++song->instrument_count;
}

void song_remove_instrument(Song *song, uint8_t instrument)
{
    memmove(&song->instruments[instrument - 1], &song->instruments[instrument],
            (song->instrument_count-- - instrument) * sizeof(Instrument));
    for (uint32_t pattern = 0; pattern < song->pattern_count; pattern++) {
        SongBlock all = {pattern, 0, SONG_MAX_ROWS, 0, SONG_CHANNELS};
        for (uint32_t i = 0; i < count_cells(all); i++) {
            uint8_t *used = &cell_of(song, all, i)->instrument;
            *used = *used == instrument ? 0 : *used - (*used > instrument);
        }
    }
}
