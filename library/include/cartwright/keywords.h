/* The build itself carries out `__aligned(n)`, `__asm { DI }` and `__asm { EI }`. Editors and
 * checkers, which read the source as it stands, need a meaning for them and for the compilers' own
 * keywords. */
#ifndef CARTWRIGHT_KEYWORDS_H
#define CARTWRIGHT_KEYWORDS_H

#ifdef __clang__
#define __aligned(bytes) __attribute__((aligned(bytes)))
#define __asm
#define DI ;
#define EI ;
#define __asm__(...) ((void)0)
#define __at(address)
#define __sfr volatile unsigned char
#define __reentrant
#define __nonbanked
#define __naked
#ifndef __interrupt
#define __interrupt
#endif
#define __preserves_regs(...)
#define __fastcall__
#define __cdecl__
#endif

#endif
