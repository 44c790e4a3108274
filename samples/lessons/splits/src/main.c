/* Scrolling each band of lines apart makes near things pass faster than far ones. A stops. */
#include <cartwright.h>

#define POST 1

static const u8 post_art[] = {
    TILE(33333333, 33333333, 33333333, 33333333, 33333333, 33333333, 33333333, 33333333)};

u8 distance;

void main(void)
{
    u8 x;

    tile_load(POST, 1, post_art);
    for (x = 0; x < TILEMAP_COLUMNS; x += 8)
        tilemap_fill(x, 0, 1, SCREEN_ROWS, POST);

    for (;;) {
        input_update();
        if (!input_down(BTN_A))
            ++distance;

        scroll_set(distance, 0);
        Scroll_SplitReset();
        Scroll_SplitPush(48, distance * 2, 0);
        Scroll_SplitPush(96, distance * 4, 0);
        Scroll_SplitPushBgColor0(120, CGB_RGB15(0, 31, 0));
        Scroll_SplitCommit();
        system_wait_vblank();
    }
}
