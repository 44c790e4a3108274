#include <cartwright/attribute.h>

#include "../common/spare_video.h"
#include "nes_video.h"

#define SPARE_NAME_TABLE (SPARE_TILES + 0x800)
#define NAME_TABLE_BYTES 0x400

static struct {
    u8 ctrl, mask, status_rows;
    const Colour *colours;
    ScrollPosition scroll;
} game;

static void copy_name_table(u16 to, u16 from)
{
    u8 piece[VRAM_RECORD_MAX];
    u16 done;

    for (done = 0; done != NAME_TABLE_BYTES; done += sizeof piece) {
        vram_read(from + done, piece, sizeof piece);
        vram_write(to + done, piece, sizeof piece);
    }
}

void spare_put_game_aside(void)
{
    static const Colour black_on_white[32] = {COLOUR_WHITE, 0, 0, COLOUR_BLACK};

    game.ctrl = nes_scroll_ctrl_base;
    game.mask = video_mask;
    game.status_rows = scroll_status_rows;
    game.colours = palette_source;
    game.scroll = scroll_next;

    nes_scroll_ctrl_base = PPUCTRL_NMI | PPUCTRL_BACKGROUND_1000;
    video_mask = PPUMASK_BACKGROUND;
    scroll_status_rows = 0;
    if (scroll_shares_patterns)
        board_share_patterns(0);
    palette_source = black_on_white;
    palette_changed(0);
    scroll_set(0, 0);
    copy_name_table(SPARE_NAME_TABLE, VRAM_TILEMAP);
    vram_fill(nes_attr_base_from_nt(VRAM_TILEMAP), 0, sizeof nes_attr_shadow);
}

void spare_bring_game_back(void)
{
    copy_name_table(VRAM_TILEMAP, SPARE_NAME_TABLE);
    if (scroll_shares_patterns)
        board_share_patterns(1);
    nes_scroll_ctrl_base = game.ctrl;
    video_mask = game.mask;
    scroll_status_rows = game.status_rows;
    palette_source = game.colours;
    palette_changed(0);
    scroll_next = game.scroll;
}
