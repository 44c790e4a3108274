/* What the compiler calls where SDCC's own routines will not do. */

/* SDCC's takes several frames. */
unsigned long long cw_multiply_wide(unsigned long long left, unsigned long long right)
{
    unsigned long long product = 0;
    for (; right; left <<= 1, right >>= 1) {
        if (right & 1)
            product += left;
    }
    return product;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
float __fsadd(float left, float right);
float __fssub(float left, float right);
float __fsmul(float left, float right);
/* NOLINTEND(bugprone-reserved-identifier) */

/* Those take a zero with a sign for a tiny number, though they give such zeros themselves. */
static inline float plain(float number)
{
    const union {
        float number;
        unsigned long bits;
    } both = {number};
    return both.bits == 0x80000000 ? 0 : number;
}

float cw_add_floats(float left, float right)
{
    return __fsadd(plain(left), plain(right));
}

float cw_subtract_floats(float left, float right)
{
    return __fssub(plain(left), plain(right));
}

float cw_multiply_floats(float left, float right)
{
    return __fsmul(plain(left), plain(right));
}
