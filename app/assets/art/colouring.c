#include "app/assets/art/colouring.h"

#include <string.h>

#include "app/assets/art/colouring_job.h"
#include "app/assets/art/shades.h"

void colouring_free(Colouring *colouring)
{
    g_free(colouring->indices);
    g_free(colouring->tile_shades);
    g_free(colouring->area_palettes);
    g_free(colouring);
}

Colouring *colouring_new(const Pixmap *pixmap, const ColourRules *rules, GPtrArray *faults)
{
    const uint32_t side = rules->area_side;
    g_autoptr(Colouring) out = g_new(Colouring, 1);
    *out = (Colouring){
        .width = pixmap->width,
        .height = pixmap->height,
        .indices = g_malloc((size_t)pixmap->width * pixmap->height),
        .area_side = side,
        .area_columns = (pixmap->width + side - 1) / side,
        .area_rows = (pixmap->height + side - 1) / side,
    };
    const VideoFormat *video = rules->video;
    ColouringJob job = {.pixmap = pixmap, .rules = rules, .faults = faults, .out = out};
    job.size = rules->given ? rules->given_size : video_format_palette_size(video);
    job.most = is_sprite(&job) ? video->sprite_palettes : video->background_palettes;
    out->area_palettes = g_malloc0(area_count(&job));
    if (!(rules->keeps_indices ? colouring_by_index(&job) : colouring_by_appearance(&job)))
        return NULL;
    if (rules->has_plain_shades) {
        memset(out->shades, SHADE_UNUSED, sizeof out->shades);
    } else if (video->has_shades) {
        /* Sprites have one set of shades, which is best spent on the first palette. */
        for (uint32_t i = 1; is_sprite(&job) && i < MAX_PALETTES; i++)
            job.used[i] = 0;
        shades_choose(out, job.used);
    }
    return g_steal_pointer(&out);
}
