/* What the functions of random/shapes.c work on. */
#ifndef SHAPES_H
#define SHAPES_H

#include <cartwright/types.h>
#include <stdarg.h>
#include <stdbool.h>

typedef enum {
    NONE,
    ONE,
    FIVE = 5,
    MANY = 100
} Kind;

typedef struct {
    u8 a;
    s16 b;
} Small;

typedef struct {
    s32 wide;
    u8 row[5];
    s8 tiny;
    Small inner;
} Large;

typedef struct {
    u8 bytes[70];
} Huge;

typedef struct {
    unsigned a : 1, b : 3, c : 7;
    int d : 5;
    signed e : 12;
    unsigned f : 4;
} Fields;

typedef union {
    u16 word;
    u8 bytes[2];
    s8 halves[2];
    u32 wide;
} Either;

struct {
    u8 memory[260], grid[5][7];
    s16 sheet[4][6];
    Small small, smalls[4];
    Large larges[3];
    Fields fields[3];
    Either either;
} all;

u8 g_u8;
s8 g_s8;
u16 g_u16;
s16 g_s16;
u32 g_u32;
s32 g_s32;
bool g_bool, bools[4];
Kind kind;
volatile u8 port;
Fields fields, *chosen = all.fields + 1;
Either *either = &all.either;
Large *large = all.larges + 1;
const s8 table[8] = {1, -2, 127, -128, 0, 9, -70, 33};
u32 digest, digests[100];
u8 done;

static void mix(u32 value)
{
    digest = (digest << 3) + (digest >> 5) + value;
}

static Small make(u8 a, s16 b)
{
    Small small = {a, b};
    return small;
}

static s16 use(Small small, s8 more)
{
    small.b += more;
    return small.a + small.b;
}

static s8 negated(u8 number)
{
    return (s8)-number;
}

static s8 tripled(u8 number)
{
    return (s8)(number * 3);
}

static s8 (*const operations[])(u8 number) = {negated, tripled};

static bool is_large(s32 number)
{
    return number >> 8;
}

static s32 total(u8 count, ...)
{
    va_list list;
    va_start(list, count);
    s32 sum = va_arg(list, s32);
    while (count--)
        sum += va_arg(list, int);
    va_end(list);
    return sum;
}

static u16 stir(void *memory, u16 size)
{
    u16 sum = 0;
    for (u8 *byte = memory; size--; byte++) {
        sum += (sum << 1) + *byte;
        *byte = size * 7 + 3;
    }
    return sum;
}

/* Notes a digest of every variable, and gives each its first value. */
static void restart(u8 index)
{
    mix(stir(&all, sizeof all) + stir(&fields, sizeof fields));
    mix(g_u8 + g_s8 + g_u16 + g_s16 + g_u32 + g_s32 + port);
    mix(g_bool + 2 * bools[0] + 4 * bools[1] + 8 * bools[2] + 16 * bools[3]);
    digests[index] = digest;
    digest = 0;
    g_u8 = port = 200;
    g_s8 = -100;
    g_u16 = 300;
    g_s16 = -90;
    g_u32 = 130;
    g_s32 = -70000;
    g_bool = bools[1] = bools[3] = true;
    bools[0] = bools[2] = false;
    kind = MANY;
}

#endif
