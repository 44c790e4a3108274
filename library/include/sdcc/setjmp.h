/* Takes the place of SDCC's, which knows nothing of banks. */
#ifndef CARTWRIGHT_SETJMP_H
#define CARTWRIGHT_SETJMP_H

typedef unsigned char jmp_buf[7];

int cw_set_jump(jmp_buf place);
/* Also maps the bank that was in the window at setjmp(). */
_Noreturn void longjmp(jmp_buf place, int value);

#define setjmp(place) cw_set_jump(place)

#endif
