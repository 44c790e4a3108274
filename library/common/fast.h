/* FAST marks a local variable of a function that calls nothing else with such variables.
 *
 * cc65 reaches its stack only through a pointer, and makes code of twice the speed for a variable
 * at a fixed address. The other compilers do best when they may keep the variable in a register. */
#ifndef CARTWRIGHT_FAST_H
#define CARTWRIGHT_FAST_H

/* AT_LEAST tests `value >= field`. cc65 is much quicker at that if the field is first copied to a
 * FAST variable of its type. The others are quicker without. */
#ifdef __CC65__
#define FAST static
#define AT_LEAST(value, field, copy) ((copy) = (field), (value) >= (copy))
#else
#define FAST
#define AT_LEAST(value, field, copy) ((void)sizeof(copy), (value) >= (field))
#endif

#endif
