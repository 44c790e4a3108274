/* Text on either plane, in any of its palettes; see text.h. */
#ifndef CARTWRIGHT_NGPC_TEXT_H
#define CARTWRIGHT_NGPC_TEXT_H

#include <cartwright/types.h>

/* Prints from a cell of the plane. */
void ngpc_text_print(u8 plane, u8 pal, u8 x, u8 y, const char *str);

/* Print a number with zeros in front to make at least `digits` digits. */
void ngpc_text_print_dec(u8 plane, u8 pal, u8 x, u8 y, u16 value, u8 digits);
void ngpc_text_print_hex(u8 plane, u8 pal, u8 x, u8 y, u16 value, u8 digits);

#endif
