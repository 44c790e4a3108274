/* Areas with the same colours share a Mix, so the hard part of the work does not grow with the
 * picture. Only colours count, never their order in the file. */
#include "app/assets/art/colouring_job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/art/colour_sets.h"
#include "app/assets/art/shades.h"

#define CLEAR 0U /* every transparent pixel */

enum {
    MOST_BACKDROPS_TRIED = 12,
};

typedef struct Mix {
    ColourSet opaque; /* first, for hashing */
    uint32_t has_clear;
    uint32_t areas;
    uint8_t palette, clear_index, indices[MAX_PALETTE_COLOURS + 1];
} Mix;

typedef struct Work {
    ColouringJob *job;
    GPtrArray *mixes; /* commonest first */
    Mix **area_mixes;
    ColourSet all; /* the picture's colours, as far as it can hold them */
    bool has_clear;
    uint32_t paper;      /* what transparent pixels show; CLEAR for an index of their own */
    bool reserves_first; /* index 0 of every palette is the paper */
} Work;

static uint32_t plain(uint32_t argb)
{
    return argb_is_opaque(argb) ? argb | 0xFF000000 : CLEAR;
}

/* ---- Finding the mixes ---- */

static unsigned mix_hash(const void *data)
{
    const Mix *mix = data;
    unsigned hash = mix->has_clear;
    for (uint32_t i = 0; i < mix->opaque.count; i++)
        hash = hash * 0x9E3779B1 + mix->opaque.colours[i];
    return hash;
}

static gboolean mix_equal(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Mix, areas)) == 0;
}

static int commonest_first(const void *a, const void *b)
{
    return (int)(*(Mix *const *)b)->areas - (int)(*(Mix *const *)a)->areas;
}

/* The colours met lately, in a table by a hash of each: searching costs a wrong guess a pixel. */
#define RECENT(argb) ((uint32_t)((argb)*0x9E3779B1U) >> 27)
enum {
    RECENT_COLOURS = 32,
};

static Mix read_mix(const Work *work, PixelRect place)
{
    Mix mix = {0};
    uint64_t recent[RECENT_COLOURS];
    memset(recent, 0xFF, sizeof recent);
    for (int32_t y = 0; y < place.height; y++) {
        const uint32_t *row = work->job->pixmap->pixels + row_start(work->job, place, y);
        for (int32_t x = 0; x < place.width; x++) {
            if (recent[RECENT(row[x])] == row[x])
                continue;
            recent[RECENT(row[x])] = row[x];
            if (argb_is_opaque(row[x]))
                colour_set_add(&mix.opaque, plain(row[x]));
            else
                mix.has_clear = true;
        }
    }
    return mix;
}

static void report_colours(const Work *work, PixelRect place, uint32_t count, uint32_t most)
{
    const bool is_counted = count <= MAX_PALETTE_COLOURS;
    faults_add(work->job->faults, SEVERITY_ERROR, place,
               is_counted ? _("these %d×%d pixels have %u colours; the limit is %u")
                          : _("these %d×%d pixels have over %u colours; the limit is %u"),
               place.width, place.height, MIN(count, MAX_PALETTE_COLOURS), most);
}

static bool find_mixes(Work *work)
{
    g_autoptr(GHashTable) known = g_hash_table_new(mix_hash, mix_equal);
    const uint32_t most = work->job->size - is_sprite(work->job);
    bool is_good = true;
    for (uint32_t area = 0; area < area_count(work->job) && work->job->faults->len < FAULTS_MAX;
         area++) {
        const Mix read = read_mix(work, area_place(work->job, area));
        if (read.opaque.count > most) {
            report_colours(work, area_place(work->job, area), read.opaque.count, most);
            is_good = false;
            continue;
        }
        Mix *mix = g_hash_table_lookup(known, &read);
        if (!mix) {
            mix = g_memdup2(&read, sizeof read);
            g_hash_table_add(known, mix);
            g_ptr_array_add(work->mixes, mix);
            work->has_clear |= mix->has_clear;
            for (uint32_t i = 0; i < mix->opaque.count; i++)
                colour_set_add(&work->all, mix->opaque.colours[i]);
        }
        mix->areas++;
        work->area_mixes[area] = mix;
    }
    g_ptr_array_sort(work->mixes, commonest_first);
    return is_good && work->job->faults->len < FAULTS_MAX;
}

/* ---- Deriving palettes ---- */

static ColourSet needs_of(const Work *work, const Mix *mix)
{
    ColourSet set = mix->opaque;
    if (work->reserves_first)
        colour_set_remove(&set, work->paper);
    else if (mix->has_clear)
        colour_set_add(&set, work->paper);
    return set;
}

/* Returns the number of areas that are left without a palette. */
static uint32_t pack(const Work *work, Packing *packing)
{
    const uint32_t count = work->mixes->len;
    g_autofree ColourSet *sets = g_new(ColourSet, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = needs_of(work, work->mixes->pdata[i]);
    *packing =
        (Packing){.most = work->job->most, .capacity = work->job->size - work->reserves_first};
    packing_solve(packing, sets, count);
    uint32_t homeless = 0;
    for (uint32_t i = 0; i < count; i++) {
        Mix *mix = work->mixes->pdata[i];
        mix->palette = packing_find(packing, &sets[i]);
        homeless += mix->palette == NO_PALETTE ? mix->areas : 0;
    }
    return homeless;
}

/* The colour that is in the most areas, above all in full ones, and has not been tried. */
static uint32_t next_backdrop(const Work *work, const ColourSet *tried)
{
    g_autoptr(GHashTable) scores = g_hash_table_new(NULL, NULL);
    size_t best_score = 0;
    uint32_t best = CLEAR;
    for (unsigned i = 0; i < work->mixes->len; i++) {
        const Mix *mix = work->mixes->pdata[i];
        for (uint32_t j = 0; j < mix->opaque.count; j++) {
            const uint32_t argb = mix->opaque.colours[j];
            const size_t score =
                GPOINTER_TO_SIZE(g_hash_table_lookup(scores, GUINT_TO_POINTER(argb))) +
                (size_t)mix->areas *
                    (mix->opaque.count == work->job->size ? area_count(work->job) : 1);
            g_hash_table_insert(scores, GUINT_TO_POINTER(argb), GSIZE_TO_POINTER(score));
            if (score > best_score && colour_set_find(tried, argb) < 0)
                best_score = score, best = argb;
        }
    }
    return best;
}

static void choose_backdrop(Work *work)
{
    ColourSet tried = {0};
    uint32_t best = CLEAR, fewest = G_MAXUINT32;
    while (fewest && tried.count < MOST_BACKDROPS_TRIED &&
           (work->paper = next_backdrop(work, &tried)) != CLEAR) {
        Packing packing;
        const uint32_t homeless = pack(work, &packing);
        if (homeless < fewest)
            fewest = homeless, best = work->paper;
        colour_set_add(&tried, work->paper);
    }
    work->paper = best;
}

static void choose_paper(Work *work)
{
    const ColourRules *rules = work->job->rules;
    const bool is_shared = rules->video->shares_backdrop;
    if (is_sprite(work->job) ||
        (work->has_clear && !rules->backdrop && work->all.count < work->job->size)) {
        work->reserves_first = true;
        return;
    }
    work->paper = rules->backdrop ? rules->backdrop : work->all.colours[0];
    work->reserves_first = is_shared && (rules->backdrop || work->all.count > SHADES);
    if (work->reserves_first && !rules->backdrop)
        choose_backdrop(work);
}

static bool report_homeless(const Work *work)
{
    bool is_good = true;
    for (uint32_t area = 0; area < area_count(work->job); area++) {
        const Mix *mix = work->area_mixes[area];
        if (mix->palette != NO_PALETTE)
            continue;
        is_good = false;
        const PixelRect place = area_place(work->job, area);
        const uint32_t needed = needs_of(work, mix).count + work->reserves_first;
        if (work->job->rules->given)
            faults_add(work->job->faults, SEVERITY_ERROR, place,
                       _("none of the given palettes has all of the colours here"));
        else if (needed > work->job->size && work->reserves_first)
            faults_add(work->job->faults, SEVERITY_ERROR, place,
                       _("one of the %u colours here must be #%06x, which all palettes share"),
                       work->job->size, work->paper & 0xFFFFFF);
        else if (needed > work->job->size)
            report_colours(work, place, needed, work->job->size);
        else
            faults_add(work->job->faults, SEVERITY_ERROR, place,
                       _("the colours here need another palette; the limit is %u"),
                       work->job->most);
    }
    return is_good;
}

static uint8_t index_in(const Work *work, uint32_t palette, uint32_t argb)
{
    for (uint32_t index = 0; index < work->job->size; index++) {
        if (work->job->used[palette] >> index & 1 &&
            work->job->out->palettes.colours[palette][index] == argb)
            return index;
    }
    return 0;
}

/* Light to dark, each as near as may be to the index that its brightness suggests. So a grey has
 * the index of its shade, even in a picture that lacks the other greys. Of more colours than there
 * are shades, the darkest keeps the last shade's index, for text. */
static void choose_indices(const Work *work, const ColourSet *set, uint8_t *indices)
{
    const bool is_small = set->count + work->reserves_first <= SHADES;
    for (uint32_t i = 0, next = work->reserves_first; i < set->count; i++, next++) {
        next += next == SHADES - 1;
        indices[i] = is_small ? colour_shade(set->colours[i]) : next;
    }
    if (is_small)
        numbers_spread(indices, set->count, work->reserves_first, SHADES - 1);
    else
        indices[set->count - 1] = SHADES - 1;
}

static void lay_out_palette(Work *work, uint32_t number, const ColourSet *set)
{
    uint32_t *colours = work->job->out->palettes.colours[number];
    uint8_t indices[MAX_PALETTE_COLOURS + 1];
    choose_indices(work, set, indices);
    /* Text is written in the last shade on the first. */
    for (uint32_t index = 0; index < work->job->size; index++)
        colours[index] = colour_of_shade(MIN(index, SHADES - 1));
    if (!work->reserves_first || work->paper != CLEAR)
        colours[0] = work->reserves_first ? work->paper : set->colours[0];
    work->job->used[number] = work->reserves_first && work->paper != CLEAR;
    for (uint32_t i = 0; i < set->count; i++) {
        colours[indices[i]] = set->colours[i];
        work->job->used[number] |= 1U << indices[i];
    }
}

static bool derive_palettes(Work *work)
{
    Packing packing;
    choose_paper(work);
    if (pack(work, &packing))
        return report_homeless(work);
    work->job->out->palettes.count = packing.count;
    for (uint32_t i = 0; i < packing.count; i++)
        lay_out_palette(work, i, &packing.palettes[i]);
    for (unsigned i = 0; i < work->mixes->len; i++) {
        Mix *mix = work->mixes->pdata[i];
        mix->clear_index = index_in(work, mix->palette, work->paper);
        for (uint32_t j = 0; j < mix->opaque.count; j++)
            mix->indices[j] = index_in(work, mix->palette, mix->opaque.colours[j]);
    }
    return true;
}

/* ---- Given palettes ---- */

static uint32_t shown(const Work *work, GHashTable *known, uint32_t argb)
{
    void *key = GUINT_TO_POINTER(argb);
    if (!g_hash_table_contains(known, key))
        g_hash_table_insert(
            known, key, GUINT_TO_POINTER(colour_nearest(work->job->rules->video->colours, argb)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
}

/* The same colour is a better match than one that only the console cannot tell from it. */
static bool match_palette(const Work *work, GHashTable *known, Mix *mix, uint32_t palette)
{
    const Palettes *given = work->job->rules->given;
    for (uint32_t i = 0; i < mix->opaque.count; i++) {
        const uint32_t argb = mix->opaque.colours[i];
        int found = -1;
        for (uint32_t index = work->job->size; index-- > is_sprite(work->job);) {
            const bool is_shared = !index && work->job->rules->video->shares_backdrop;
            const uint32_t offered = given->colours[is_shared ? 0 : palette][index];
            if (offered == argb ||
                (found < 0 && shown(work, known, offered) == shown(work, known, argb)))
                found = (int)index;
        }
        if (found < 0)
            return false;
        mix->indices[i] = found;
    }
    return true;
}

static bool use_given_palettes(Work *work)
{
    const Palettes *given = work->job->rules->given;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    bool all_match = true;
    for (unsigned i = 0; i < work->mixes->len; i++) {
        Mix *mix = work->mixes->pdata[i];
        while (mix->palette < given->count && !match_palette(work, known, mix, mix->palette))
            mix->palette++;
        if (mix->palette == given->count)
            mix->palette = NO_PALETTE, all_match = false;
    }
    /* Art of few colours that are not the palettes' is to be coloured by them. */
    if (!all_match &&
        (work->all.count > work->job->size - is_sprite(work->job) || !derive_palettes(work)))
        return report_homeless(work);
    work->job->out->palettes = *given;
    for (uint32_t i = 0; i < given->count; i++)
        work->job->used[i] = (1U << work->job->size) - 1 - is_sprite(work->job);
    return true;
}

/* ---- Indices ---- */

static void write_indices(const Work *work, uint32_t area)
{
    const Mix *mix = work->area_mixes[area];
    const PixelRect place = area_place(work->job, area);
    uint64_t recent[RECENT_COLOURS];
    uint8_t recent_indices[RECENT_COLOURS];
    memset(recent, 0xFF, sizeof recent);
    work->job->out->area_palettes[area] = mix->palette;
    for (int32_t y = 0; y < place.height; y++) {
        const uint32_t *row = work->job->pixmap->pixels + row_start(work->job, place, y);
        uint8_t *indices = work->job->out->indices + row_start(work->job, place, y);
        for (int32_t x = 0; x < place.width; x++) {
            const uint32_t argb = row[x], slot = RECENT(argb);
            if (recent[slot] != argb) {
                const int found = colour_set_find(&mix->opaque, plain(argb));
                recent[slot] = argb;
                recent_indices[slot] = found < 0 ? mix->clear_index : mix->indices[found];
            }
            indices[x] = recent_indices[slot];
        }
    }
}

bool colouring_by_appearance(ColouringJob *job)
{
    g_autoptr(GPtrArray) mixes = g_ptr_array_new_with_free_func(g_free);
    g_autofree Mix **area_mixes = g_new(Mix *, area_count(job));
    Work work = {.job = job, .mixes = mixes, .area_mixes = area_mixes};
    if (!find_mixes(&work) ||
        !(job->rules->given ? use_given_palettes(&work) : derive_palettes(&work)))
        return false;
    for (uint32_t area = 0; area < area_count(job); area++)
        write_indices(&work, area);
    return true;
}
