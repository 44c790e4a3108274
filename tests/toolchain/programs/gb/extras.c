/* Floating point, integers of 64 bits and SDCC's keywords, which only the Game Boy has. */
#ifndef __clang__ /* checkers do not have the compilers' libraries */
#include "check.h"

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

volatile float half = 0.5F, three = 3;
volatile long long big = 0x123456789ABCLL, minus = -7;
volatile u8 seven = 7;
const float table[] = {1.25F, -2};

u8 __at(0xD000 + 2) placed[2];
__sfr __at 0x06 timer_modulo;

static jmp_buf way_back;

static void check_floats(void)
{
    CHECK(half + three == 3.5 && half - three == -2.5 && half * three == 1.5 && three / half == 6);
    CHECK(half < three && half <= three && three > half && three >= three && half != three);
    CHECK(!(three < half) && !(three <= half) && !(half > three) && !(half >= three));
    CHECK((s16)(-three * 100.5F) == -301 && (u32)(three * 1e9F) == 3000000000UL);
    CHECK((float)seven == 7 && (float)(s8)-seven == -7 && table[seven & 1] == -2);
    CHECK(sqrtf(three * three) == 3 && fabsf(-half) == half && floorf(three + half) == 3);
}

static long long scaled(u8 before, long long number, u8 after)
{
    return number * before + after;
}

static void check_long_longs(void)
{
    CHECK(big + minus == 0x123456789AB5LL && minus - big == -0x123456789AC3LL);
    CHECK(big * minus == -0x7F6E5D4C3B24LL && scaled(seven, big, 2) == 0x7F6E5D4C3B26LL);
    CHECK(big / minus == -0x299C335CCF6LL && big % minus == 2 &&
          (unsigned long long)big / seven == 0x299C335CCF6LL);
    CHECK(big << seven == 0x91A2B3C4D5E00LL && big >> 30 == 0x48D1 && minus >> seven == -1);
    CHECK(minus < big && (unsigned long long)minus > big && (s8)big == -0x44);
    switch (big) {
    case 0x23456789ABCLL: CHECK(0); break;
    case 0x123456789ABCLL: break;
    default: CHECK(0);
    }
}

/* clang-format off */
static u8 doubled(u8 number) __naked
{
    __asm
        add a, a
        ret
    __endasm;
}
/* clang-format on */

static int compare_bytes(const void *a, const void *b)
{
    return *(const u8 *)a - *(const u8 *)b;
}

static void leave(void)
{
    longjmp(way_back, 5);
}

static void check_library(void)
{
    char text[16];
    sprintf(text, "%d %s %lx", -seven, "ab", 0x12345L);
    CHECK(strcmp(text, "-7 ab 12345") == 0);
    qsort(text, 5, 1, compare_bytes);
    CHECK(memcmp(text, " -7ab", 5) == 0);

    const u8 kept = seven;
    if (!setjmp(way_back))
        leave();
    CHECK(kept == 7);
}

static void check_keywords(void)
{
    placed[1] = doubled(seven);
    timer_modulo = seven;
    CHECK(*(volatile u8 *)0xD003 == 14 && *(volatile u8 *)0xFF06 == 7);
}

typedef struct Pair {
    s16 x, y;
} Pair;

static s16 sum(Pair pair)
{
    return pair.x + pair.y;
}

void main(void)
{
    check_floats();
    check_long_longs();
    check_library();
    check_keywords();
    CHECK(sum((Pair){seven, 2}) == 9 && ((const u8[]){4, 5})[seven & 1] == 5);
    done = 1;
}
#endif
