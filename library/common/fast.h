/* FAST marks a local variable of a function that calls nothing else with such variables.
 *
 * cc65 reaches its stack only through a pointer, and makes code of twice the speed for a variable
 * at a fixed address. The other compilers do best when they may keep the variable in a register. */
#ifndef CARTWRIGHT_FAST_H
#define CARTWRIGHT_FAST_H

#ifdef __CC65__
#define FAST static
#else
#define FAST
#endif

#endif
