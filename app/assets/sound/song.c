#include "app/assets/sound/song.h"

#include <glib/gi18n.h>
#include <string.h>

static const char *const wave_names[] = {"triangle", "saw", "a", "i", "u", "e", "o", NULL};
static const char *const noise_names[] = {"hiss", "metal", NULL};
static const char *const pan_names[] = {"centre", "left", "right", NULL};

const TraitInfo trait_infos[TRAITS] = {
    [TRAIT_VOLUME] = {"volume", N_("Volume"), N_("How loud a note starts"), 12, 0, 15, NULL},
    [TRAIT_FADE] = {"fade", N_("Fade"),
                    N_("Frames for each step of volume: 0 holds it, and below 0 it rises"), 0, -7,
                    7, NULL},
    [TRAIT_LENGTH] = {"length", N_("Length"), N_("Frames until a note is cut; 0 lets it sound on"),
                      0, 0, 255, NULL},
    [TRAIT_DUTY] = {"duty", N_("Duty"), N_("The width of a pulse, in per cent"), 2, 0, 3,
                    duty_names},
    [TRAIT_SWEEP] = {"sweep", N_("Sweep"),
                     N_("On the first pulse, how fast the pitch rises or, below 0, falls"), 0, -7,
                     7, NULL},
    [TRAIT_WAVE] = {"wave", N_("Wave"), N_("The shape on the wave channel, where the chip has one"),
                    0, 0, WAVE_CUSTOM, wave_names},
    [TRAIT_NOISE] = {"noise", N_("Noise"), N_("The sound of the noise channel"), 0, 0, 1,
                     noise_names},
    [TRAIT_PAN] = {"pan", N_("Pan"), N_("The side that it comes from, where there are two"), 0, 0,
                   2, pan_names},
};

void song_free(Song *song)
{
    margins_clear(&song->margins);
    g_free(song);
}

Voice song_channel_voice(uint32_t channel)
{
    static const Voice voices[SONG_CHANNELS] = {VOICE_PULSE, VOICE_PULSE, VOICE_WAVE, VOICE_NOISE};
    return voices[channel];
}

bool cell_has_note(Cell cell)
{
    return cell.pitch != PITCH_NONE && cell.pitch != PITCH_OFF;
}

Instrument instrument_plain(void)
{
    Instrument instrument = {0};
    for (Trait trait = 0; trait < TRAITS; trait++)
        instrument.traits[trait] = trait_infos[trait].usual;
    return instrument;
}

int song_find_instrument(const Song *song, const char *name)
{
    for (uint32_t i = 0; i < song->instrument_count; i++) {
        if (notation_is(name, song->instruments[i].name))
            return (int)i;
    }
    return -1;
}

int song_find_pattern(const Song *song, const char *name)
{
    for (uint32_t i = 0; i < song->pattern_count; i++) {
        if (notation_is(name, song->patterns[i].name))
            return (int)i;
    }
    return -1;
}

bool song_check_name(const char *name, GError **error)
{
    static const char allowed[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-";
    if (name && g_ascii_isalpha(*name) && !name[strspn(name, allowed)] &&
        strlen(name) < SONG_NAME_SIZE)
        return true;
    return notation_fail(error,
                         _("“%s” is not a name: a letter, then up to %d letters, digits, _ or -"),
                         name ? name : "", SONG_NAME_SIZE - 2);
}

uint32_t song_row_frame(const Song *song, uint32_t row)
{
    uint32_t rows_in_minute = song->tempo * song->beat;
    return (row * 60 * SOUND_FRAME_RATE + rows_in_minute / 2) / rows_in_minute;
}

bool song_place_after(const Song *song, uint32_t order, uint32_t frame, SongPlace *place)
{
    for (;; order++) {
        if (order >= song->order_count && !song->loop)
            return false;
        if (order >= song->order_count)
            order = song->loop - 1;
        uint32_t length = song_row_frame(song, song->patterns[song->order[order]].row_count);
        if (frame < length)
            break;
        frame -= length;
    }
    *place = (SongPlace){order, 0};
    while (song_row_frame(song, place->row + 1) <= frame)
        place->row++;
    return true;
}

uint8_t song_instrument_at(const Song *song, SongPlace place, uint32_t channel)
{
    for (uint32_t order = place.order + 1; order--;) {
        const Pattern *pattern = &song->patterns[song->order[order]];
        for (uint32_t row = order == place.order ? place.row + 1 : pattern->row_count; row--;) {
            if (pattern->rows[row].cells[channel].instrument)
                return pattern->rows[row].cells[channel].instrument;
        }
    }
    return 0;
}
