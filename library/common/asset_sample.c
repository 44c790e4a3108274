/* For a console with no channel for samples. */
#include <cartwright/asset_sound.h>

#include "traits.h"

#ifndef AUDIO_HAS_SAMPLES

u8 asset_play_sample(u8 id)
{
    (void)id;
    return 0;
}

void asset_stop_sample(void)
{
}

#endif
