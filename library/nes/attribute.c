/* The attribute shadows, and the NES's side of the tile map. */
#include <cartwright/attribute.h>
#include <cartwright/display.h>
#include <cartwright/tile.h>

#include "../common/fast.h"
#include "nes_video.h"

#define TABLE_BYTES 64
#define ROW_BYTES 8
#define ATTRIBUTES nes_attr_base_from_nt(VRAM_TILEMAP)
#define RIGHT_TABLE 0x400

u8 nes_attr_shadow[TABLE_BYTES];
u8 nes_attr_shadow_right[TABLE_BYTES];

/* In attribute_fill.s: nes_attr_shadow_fill_rect() for either shadow */
void attribute_fill(u8 x, u8 y, u8 width, u8 height, u8 palette, u8 *shadow);

/* ---- The first name table's shadow. Its rectangles are in attribute_fill.s. ---- */

void nes_attr_shadow_clear(u8 value)
{
    FAST u8 i, byte;

    byte = value;
    for (i = 0; i != TABLE_BYTES; ++i)
        nes_attr_shadow[i] = byte;
}

void nes_attr_shadow_set_quad(u8 tile_x, u8 tile_y, u8 pal_index)
{
    nes_attr_shadow_fill_rect(tile_x, tile_y, 1, 1, pal_index);
}

u8 nes_attr_queue_all(u16 nt_base)
{
    return vram_queue_memcpy(nes_attr_base_from_nt(nt_base), nes_attr_shadow, TABLE_BYTES);
}

void nes_attr_apply_now(u16 nt_base)
{
    vram_write(nes_attr_base_from_nt(nt_base), nes_attr_shadow, TABLE_BYTES);
    vram_flush();
}

/* ---- The tile map, which spans both ---- */

void tilemap_set_palette(u8 x, u8 y, u8 width, u8 height, u8 palette)
{
    FAST u8 *shadow;
    FAST u16 table;
    FAST u8 left, run, rows, offset, last_row, length;

    if (y >= TILEMAP_ROWS || !height)
        return;
    rows = TILEMAP_ROWS - y;
    if (rows > height)
        rows = height;
    last_row = (u8)((u8)(y + rows - 1) << 1) | (ROW_BYTES - 1);

    /* Each turn paints the part that lies in one name table. */
    for (; width; width -= run, x += run) {
        shadow = nes_attr_shadow;
        table = ATTRIBUTES;
        if (x & 32) {
            shadow = nes_attr_shadow_right;
            table = ATTRIBUTES + RIGHT_TABLE;
        }
        left = x & 31;
        run = 32 - left;
        if (run > width)
            run = width;
        attribute_fill(left, y, run, rows, palette, shadow);

        length = (u8)((u8)(left & 3) + run + 3) >> 2;
        offset = (u8)((u8)(y << 1) & ~(ROW_BYTES - 1)) | (u8)(left >> 2);
        for (; offset <= last_row; offset += ROW_BYTES)
            vram_put_copy(table + offset, shadow + offset, length);
    }
}

void tilemap_clear(void)
{
    FAST u8 i;

    display_off();
    vram_clear_pages(VRAM_TILEMAP >> 8, 8);
    for (i = 0; i != TABLE_BYTES; ++i)
        nes_attr_shadow[i] = nes_attr_shadow_right[i] = 0;
    scroll_hides_seam = 0;
    if (scroll_status_rows)
        scroll_draw_rule();
}
