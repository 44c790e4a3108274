/* What the compiler calls for a product of 64 bits. SDCC's own routine takes several frames. */

unsigned long long cw_multiply_wide(unsigned long long left, unsigned long long right)
{
    unsigned long long product = 0;
    for (; right; left <<= 1, right >>= 1) {
        if (right & 1)
            product += left;
    }
    return product;
}
