/* What the random programs work on. */
#ifndef DIFFERENTIAL_H
#define DIFFERENTIAL_H

#include <stdarg.h>

#include "report.h"

#define WIDE(x) ((x) + (s32)0)

/* Nor -1, by which the least number cannot be divided. */
#define NOT_ZERO(x) ((x) == 0 || (x) == -1 ? 3 : (x))

typedef struct Record {
    u8 a;
    s16 b;
    s8 c;
    u32 d;
    u16 e;
    s32 f;
    u32 low : 3;
    s32 middle : 11;
    s32 high : 18;
} Record;

typedef struct Small {
    s16 x, y;
    s32 z;
} Small;

Record g, records[5], *chosen = records;
Small small = {1, -2, 3};
u8 bytes[32], *cursor = bytes;
s16 words[8], grid[3][4];
s32 longs[4];
volatile u8 port;
volatile s16 wide_port;
const s16 table[16] = {0, 1, -1, 127, 128, -128, -129, 255, 256, 32767, -32768, 7, 8, 100, -100, 2};

static inline s32 least(s32 a, s32 b)
{
    return a < b ? a : b;
}

static inline u32 rotate(u32 value, u32 count)
{
    return value << (count & 31) | value >> (-count & 31);
}

static Record mixed(Record record, s8 amount)
{
    record.b += amount;
    record.middle ^= record.c;
    return record;
}

static Small swapped(Small old)
{
    mix(old.z);
    return (Small){old.y, (s16)old.z, old.x + g.f};
}

static s32 total(u8 count, ...)
{
    va_list list;
    va_start(list, count);
    s32 sum = 0;
    while (count--)
        sum = sum * 3 + va_arg(list, s32);
    va_end(list);
    return sum;
}

static s32 difference(s16 a, u8 b)
{
    return WIDE(a) - b;
}

static s32 product(s16 a, u8 b)
{
    return WIDE(a) * b;
}

s32 (*operations[2])(s16 a, u8 b) = {difference, product};

/* Takes the bytes into the digest, and gives them new values from it, many of them extreme. */
static void stir(void *memory, unsigned size)
{
    static const u8 extremes[] = {0, 0, 0xFF, 0x80};
    for (u8 *byte = memory; size--; byte++) {
        mix(*byte);
        *byte = digest & 0x300 ? (u8)digest : extremes[digest & 3];
    }
}

static void scramble(void)
{
    mix(WIDE(port) + wide_port);
    stir(&g, sizeof g);
    stir(records, sizeof records);
    stir(bytes, sizeof bytes);
    stir(words, sizeof words);
    stir(grid, sizeof grid);
    stir(longs, sizeof longs);
    report();
}

#endif
