/* Takes the place of SDCC's, which finds the arguments in a way that an optimiser cannot follow. */
#ifndef CARTWRIGHT_STDARG_H
#define CARTWRIGHT_STDARG_H

typedef __builtin_va_list va_list;

#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#endif
