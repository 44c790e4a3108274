#include <cartwright/fixed.h>

#include "scratch.h"
#include "traits.h"

/* The quick calls work on numbers with four bits of fraction. */
#define COARSE(x) ((x) >> 4)

fix8 fix_from_int(s16 n)
{
    return (fix8)((u16)n << 8);
}

s16 fix_to_int(fix8 x)
{
    return x >> 8;
}

fix8 fix_mul(fix8 a, fix8 b)
{
    return COARSE(a) * COARSE(b);
}

/* dividend * 256 / divisor, by long division. The result must be below 32768. */
static u16 divide(u16 dividend, u16 divisor)
{
    FAST u16 rest, half, quotient, step;
    FAST u8 digits;

    rest = dividend;
    step = divisor;
    quotient = 0;
    half = rest >> 1;
    for (digits = 8; step <= half; ++digits)
        step <<= 1;
    if (rest >= step) {
        rest -= step;
        ++quotient;
    }
    do {
        quotient <<= 1;
        rest <<= 1;
        if (rest >= step) {
            rest -= step;
            ++quotient;
        }
    } while (--digits);
    return quotient;
}

/* The 6502 has a division of its own, which is quicker than cc65's. */
#ifdef DIVIDE_IN_ASSEMBLY
s16 cw_divide(s16 dividend, s16 divisor);
#else
#define cw_divide(dividend, divisor) ((dividend) / (divisor))
#endif

fix8 fix_div(fix8 a, fix8 b)
{
    if (!b)
        return 0;
    if ((u8)((u8)((u16)a >> 8) + 8) >= 16 || (u16)b < 16)
        return fix_div_exact(a, b);
    return cw_divide((s16)((u16)a << 4 & 0xFF00), COARSE(b));
}

fix8 fix_lerp(fix8 a, fix8 b, u8 t_q8)
{
    return a + COARSE((s16)(b - a)) * COARSE(t_q8);
}

/* value * fraction / 256, rounded down, from two products that each fit in 16 bits. */
static u16 scale(u16 value, u8 fraction)
{
    return (u16)(u8)(value >> 8) * fraction + ((u16)(u8)value * fraction >> 8);
}

fix8 fix_mul_exact(fix8 a, fix8 b)
{
    u16 product = (u16)(a >> 8) * (u16)b + scale(b, (u8)a);

    /* scale() took a negative `b` for 65536 more than it is. */
    return b < 0 ? product - ((u16)a << 8) : product;
}

fix8 fix_div_exact(fix8 a, fix8 b)
{
    u8 negative = 0;

    if (!b)
        return 0;
    if (a < 0) {
        a = -a;
        negative = 1;
    }
    if (b < 0) {
        b = -b;
        negative ^= 1;
    }
    if ((u16)a >> 7 >= (u16)b)
        return negative ? FIX_MIN : FIX_MAX;
    a = divide(a, b);
    return negative ? -a : a;
}

fix8 fix_lerp_exact(fix8 a, fix8 b, fix8 t)
{
    if (t <= 0)
        return a;
    if (t >= FIX_ONE)
        return b;
    if (a <= b)
        return (u16)a + scale((u16)b - (u16)a, (u8)t);
    return (u16)a - scale((u16)a - (u16)b, (u8)t);
}

s16 kq_abs_s16(s16 v)
{
    return v < 0 ? (s16)(0U - (u16)v) : v;
}

s16 kq_min_s16(s16 a, s16 b)
{
    return a < b ? a : b;
}

s16 kq_max_s16(s16 a, s16 b)
{
    return a > b ? a : b;
}

s16 kq_clamp_s16(s16 v, s16 lo, s16 hi)
{
    if (v < lo)
        return lo;
    if (v > hi)
        return hi;
    return v;
}

/* A point before the start gives a distance that, unsigned, is past any size. */
u8 kq_point_in_rect(s16 x, s16 y, KQRect rect)
{
    FAST u16 across, down, size;

    across = x;
    across -= rect.x;
    down = y;
    down -= rect.y;
    if (AT_LEAST(across, (u16)rect.w, size))
        return 0;
    if (AT_LEAST(down, (u16)rect.h, size))
        return 0;
    return 1;
}

/* Returns 0 unless the rectangle that starts first on this axis reaches the other. It only tests
 * signs, as the 8-bit processors cannot compare signed numbers quickly. */
#define TEST_AXIS(start, length) \
    gap = b.start; \
    gap -= a.start; \
    if (gap >= 0) { \
        gap -= a.length; \
        if (gap >= 0) \
            return 0; \
    } else { \
        gap += b.length; \
        if (gap < 0 || !gap) \
            return 0; \
    }

u8 kq_rect_intersect(KQRect a, KQRect b)
{
    FAST s16 gap;

    TEST_AXIS(x, w)
    TEST_AXIS(y, h)
    return 1;
}
