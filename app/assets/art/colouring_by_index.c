/* The file's palette is taken as the console's palettes, one after another. */
#include "app/assets/art/colouring_job.h"

#include <glib/gi18n.h>

#include "app/assets/art/colour_sets.h"

static bool keep_area(ColouringJob *job, uint32_t area)
{
    const PixelRect place = area_place(job, area);
    const bool zero_is_shared = is_sprite(job) || job->rules->video->shares_backdrop;
    uint32_t palette = NO_PALETTE, used = 0;
    for (int32_t y = 0; y < place.height; y++) {
        for (size_t at = row_start(job, place, y), end = at + place.width; at < end; at++) {
            const uint32_t own = job->pixmap->indices[at];
            const bool is_clear = !argb_is_opaque(job->pixmap->pixels[at]);
            const uint32_t index = is_clear && is_sprite(job) ? 0 : own % job->size;
            job->out->indices[at] = index;
            used |= 1U << index;
            if (!index && zero_is_shared)
                continue;
            if (own / job->size >= job->most ||
                (palette != NO_PALETTE && palette != own / job->size)) {
                faults_add(job->faults, SEVERITY_ERROR, place,
                           _("the indices here must all be in one of the first %u groups of %u"),
                           job->most, job->size);
                return false;
            }
            palette = own / job->size;
        }
    }
    palette = job->out->area_palettes[area] = palette == NO_PALETTE ? 0 : palette;
    job->used[palette] |= used & ~(uint32_t)is_sprite(job);
    job->out->palettes.count = MAX(job->out->palettes.count, palette + 1);
    return true;
}

/* Indices that were made for palettes of four mean the same on a console with larger ones. */
static bool has_groups_of_four(const ColouringJob *job)
{
    g_autoptr(GPtrArray) faults = faults_new();
    ColouringJob trial = *job;
    trial.size = SHADES;
    trial.faults = faults;
    for (uint32_t area = 0; area < area_count(job) && !faults->len; area++)
        keep_area(&trial, area);
    job->out->palettes.count = 0;
    return !faults->len;
}

bool colouring_by_index(ColouringJob *job)
{
    if (!job->pixmap->indices) {
        faults_add(job->faults, SEVERITY_ERROR, (PixelRect){0},
                   _("it has no indices to keep; save it with an indexed palette"));
        return false;
    }
    if (job->size > SHADES && !job->rules->given && has_groups_of_four(job))
        job->size = SHADES;
    bool is_good = true;
    for (uint32_t area = 0; area < area_count(job); area++)
        is_good &= keep_area(job, area);
    Palettes *palettes = &job->out->palettes;
    for (uint32_t i = 0; i < palettes->count * job->size; i++)
        palettes->colours[i / job->size][i % job->size] = job->pixmap->palette[i] | 0xFF000000;
    if (job->rules->given && job->rules->given->count >= palettes->count)
        *palettes = *job->rules->given;
    return is_good;
}
