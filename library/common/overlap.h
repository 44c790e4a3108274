/* The test that boxes and actors share. */
#ifndef CARTWRIGHT_OVERLAP_H
#define CARTWRIGHT_OVERLAP_H

/* Returns 0 unless `a` and `b` overlap on one axis, using the caller's variables for the rest.
 *
 * Sizes are bytes, so the high byte of the gap says which is first, or that they are far apart. The
 * later one overlaps if it starts within the earlier one. */
#define RETURN_IF_APART(start, length) \
    gap = b->start; \
    gap -= a->start; \
    low = (u8)gap; \
    high = gap >> 8; \
    if (!high) { \
        if (AT_LEAST(low, a->length, size)) \
            return 0; \
    } else { \
        if (++high) \
            return 0; \
        size = b->length; \
        low += size; /* which carries if b reaches a */ \
        if (low >= size || !low) \
            return 0; \
    }

#endif
