/* What the two ways of colouring a picture share. */
#pragma once

#include "app/assets/art/colouring.h"

typedef struct ColouringJob {
    const Pixmap *pixmap;
    const ColourRules *rules;
    GPtrArray *faults;
    Colouring *out;
    uint32_t size, most;         /* of palettes */
    uint32_t used[MAX_PALETTES]; /* a bit for each index that holds a colour of the picture */
} ColouringJob;

/* Each fills in the indices and the palettes, or adds faults. */
bool colouring_by_appearance(ColouringJob *job);
bool colouring_by_index(ColouringJob *job);

static inline uint32_t area_count(const ColouringJob *job)
{
    return job->out->area_columns * job->out->area_rows;
}

static inline PixelRect area_place(const ColouringJob *job, uint32_t area)
{
    const Colouring *out = job->out;
    const uint32_t side = out->area_side;
    const uint32_t x = area % out->area_columns * side, y = area / out->area_columns * side;
    return (PixelRect){(int32_t)x, (int32_t)y, (int32_t)MIN(side, out->width - x),
                       (int32_t)MIN(side, out->height - y)};
}

static inline size_t row_start(const ColouringJob *job, PixelRect place, int32_t row)
{
    return (size_t)(place.y + row) * job->out->width + place.x;
}

static inline bool is_sprite(const ColouringJob *job)
{
    return job->rules->use == PALETTES_SPRITE;
}
