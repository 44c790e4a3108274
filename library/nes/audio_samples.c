/* Sample assets, on the DMC. */
#include <cartwright/apu.h>
#include <cartwright/asset_sound.h>

u8 asset_play_sample(u8 id)
{
    AssetDesc sample;
    if (!asset_get(id, &sample) || sample.type != ASSET_TYPE_SAMPLE)
        return 0;
    sample.len -= 2;
    nes_dmc_stop(); /* or the chip would first finish the sample that it has */
    nes_dmc_play(sample.ptr[sample.len], sample.ptr[sample.len + 1], (u16)sample.ptr, sample.len);
    return 1;
}

void asset_stop_sample(void)
{
    nes_dmc_stop();
}
