#include "app/assets/colour.h"

#include <math.h>
#include <string.h>

#include "emulation/appletini/appletini.h"
#include "emulation/nes/ppu.h"

#define OPAQUE 0xFF000000U

/* ---- Five bits for each of red, green and blue ---- */

static uint32_t widen(uint32_t five_bits)
{
    return (five_bits & 31) << 3 | (five_bits & 31) >> 2;
}

static uint32_t rgb15_to_argb(uint32_t number)
{
    return OPAQUE | widen(number) << 16 | widen(number >> 5) << 8 | widen(number >> 10);
}

static uint32_t rgb15_from_argb(uint32_t argb)
{
    return (argb >> 19 & 0x1F) | (argb >> 6 & 0x3E0) | (argb << 7 & 0x7C00);
}

const ColourSpace colours_rgb15 = {2, 1 << 15, rgb15_to_argb, .from_argb = rgb15_from_argb};

/* ---- Four bits for each, which the Appletini shows as 16 times their value ---- */

static uint32_t rgb12_to_argb(uint32_t number)
{
    return tini_colour(number);
}

static uint32_t rgb12_from_argb(uint32_t argb)
{
    return (argb >> 12 & 0xF00) | (argb >> 8 & 0x0F0) | (argb >> 4 & 0x00F);
}

const ColourSpace colours_rgb12 = {2, 1 << 12, rgb12_to_argb, .from_argb = rgb12_from_argb};

/* ---- Four bits for each, with red lowest ---- */

static uint32_t bgr12_to_argb(uint32_t number)
{
    return OPAQUE | ((number & 0xF) << 16 | (number & 0xF0) << 4 | (number >> 8 & 0xF)) * 0x11;
}

static uint32_t bgr12_from_argb(uint32_t argb)
{
    return (argb >> 20 & 0xF) | (argb >> 8 & 0xF0) | (argb << 4 & 0xF00);
}

const ColourSpace colours_bgr12 = {2, 1 << 12, bgr12_to_argb, .from_argb = bgr12_from_argb};

/* ---- The NES's master palette, as the emulator shows it ---- */

static uint32_t nes_to_argb(uint32_t number)
{
    static uint32_t colours[8][PPU_COLOURS];
    static gsize is_made;
    if (g_once_init_enter(&is_made)) {
        nes_make_colours(colours, false);
        g_once_init_leave(&is_made, 1);
    }
    return colours[0][number % PPU_COLOURS];
}

/* Of the many blacks and the two whites, $0F and $30 are the customary ones. */
static bool nes_is_usable(uint32_t number)
{
    return number == 0x0F || number == 0x2D || number == 0x3D ||
           ((number & 0x0F) < 0x0D && number != 0x20);
}

const ColourSpace colours_nes = {1, PPU_COLOURS, nes_to_argb, .is_usable = nes_is_usable};

/* ---- Likeness ---- */

typedef struct Look {
    double lightness, a, b;
} Look;

static double linear(uint32_t byte)
{
    const double value = (byte & 0xFF) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* In Björn Ottosson's Oklab space, where distances are much as the eye judges them. */
static Look look_of(uint32_t argb)
{
    const double r = linear(argb >> 16), g = linear(argb >> 8), b = linear(argb);
    const double l = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
    const double m = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
    const double s = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
    return (Look){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                  1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                  0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

/* Among few colours, a wrong hue offends more than a wrong lightness or strength. */
static double unlikeness(Look one, Look other)
{
    enum {
        HUE_WEIGHT = 6
    };
    const double lightness = one.lightness - other.lightness;
    const double chroma = hypot(one.a, one.b) - hypot(other.a, other.b);
    const double both = pow(one.a - other.a, 2) + pow(one.b - other.b, 2);
    return lightness * lightness + 2 * chroma * chroma + HUE_WEIGHT * (both - chroma * chroma);
}

/* `taken` has a bit for each entry that is not to be chosen. */
static uint32_t search(const ColourSpace *space, uint32_t argb, uint64_t taken, double *least)
{
    const Look wanted = look_of(argb);
    uint32_t best = 0;
    *least = INFINITY;
    for (uint32_t number = 0; number < space->count; number++) {
        if (taken >> number & 1 || !space->is_usable(number))
            continue;
        const double distance = unlikeness(wanted, look_of(space->to_argb(number)));
        best = distance < *least ? number : best;
        *least = MIN(distance, *least);
    }
    return best;
}

uint32_t colour_nearest(const ColourSpace *space, uint32_t argb)
{
    double distance;
    return space->from_argb ? space->from_argb(argb) : search(space, argb, 0, &distance);
}

/* Colour 0, which palettes may share, chooses first; then whichever has the closest match left. */
void colours_nearest(const ColourSpace *space, const uint32_t *argb, uint32_t count,
                     uint32_t *numbers)
{
    uint64_t taken = 0;
    bool is_done[MAX_PALETTE_COLOURS] = {false};
    for (uint32_t i = 0; space->from_argb && i < count; i++)
        numbers[i] = space->from_argb(argb[i]);
    for (uint32_t left = space->from_argb ? 0 : count; left;) {
        double least = INFINITY, distance;
        uint32_t chooser = 0, choice = 0;
        for (uint32_t i = 0; i < (taken ? count : 1); i++) {
            const uint32_t number = is_done[i] ? 0 : search(space, argb[i], taken, &distance);
            if (!is_done[i] && distance < least)
                least = distance, chooser = i, choice = number;
        }
        taken |= UINT64_C(1) << choice;
        for (uint32_t i = 0; i < count; i++) {
            if (argb[i] == argb[chooser])
                numbers[i] = choice, is_done[i] = true, left--;
        }
    }
}

uint32_t colour_brightness(uint32_t argb)
{
    return 299 * (argb >> 16 & 0xFF) + 587 * (argb >> 8 & 0xFF) + 114 * (argb & 0xFF);
}

uint32_t colour_of_shade(uint32_t shade)
{
    return OPAQUE | (SHADES - 1 - shade) * 0x555555;
}

uint32_t colour_shade(uint32_t argb)
{
    return SHADES - 1 - colour_brightness(argb) / 64000;
}

bool colour_parse(const char *text, uint32_t *argb)
{
    if (*text != '#' || strlen(text + 1) != 6 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    *argb = OPAQUE | (uint32_t)g_ascii_strtoull(text + 1, NULL, 16);
    return true;
}
