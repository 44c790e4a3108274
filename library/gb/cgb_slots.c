/* The calls that name a colour by its palette, on top of cgb_palette.s, which takes a slot. */
#include <cartwright/cgb_palette.h>

void cgb_bg_rgb(u8 palette_index, u8 color_index, u8 r5, u8 g5, u8 b5)
{
    cgb_bg_color(palette_index, color_index, CGB_RGB15(r5, g5, b5));
}

void cgb_obj_rgb(u8 palette_index, u8 color_index, u8 r5, u8 g5, u8 b5)
{
    cgb_obj_color(palette_index, color_index, CGB_RGB15(r5, g5, b5));
}

/* The brackets keep the header's macros of the same names from expanding. */

void(cgb_bg_color)(u8 palette_index, u8 color_index, u16 rgb15)
{
    cgb_bg_color(palette_index, color_index, rgb15);
}

void(cgb_obj_color)(u8 palette_index, u8 color_index, u16 rgb15)
{
    cgb_obj_color(palette_index, color_index, rgb15);
}

void(cgb_bg_colors)(u8 palette_index, u8 start_color_index, const u16 *colors, u8 color_count)
{
    cgb_bg_colors(palette_index, start_color_index, colors, color_count);
}

void(cgb_obj_colors)(u8 palette_index, u8 start_color_index, const u16 *colors, u8 color_count)
{
    cgb_obj_colors(palette_index, start_color_index, colors, color_count);
}
