/* For programs that run on the console and on the host, whose reports must be the same. */
#ifndef REPORT_H
#define REPORT_H

#if defined(CW_GB) || defined(CW_NGPC)
#define ON_CONSOLE
#else
#include <stdio.h>
#endif

#include <stdint.h>

typedef uint8_t u8;
typedef int8_t s8;
typedef uint16_t u16;
typedef int16_t s16;
typedef uint32_t u32;
typedef int32_t s32;

u32 digest, reports[256], report_count;
unsigned char done;

static void mix(u32 value)
{
    digest = (digest << 5) + (digest >> 3) + value;
}

static void report(void)
{
    reports[report_count++] = digest;
}

#ifdef CW_NGPC
/* As the top two rows of tile 0, which then fills the screen. */
static void show_digest(void)
{
    for (volatile unsigned short *cell = (void *)0x9000; cell < (unsigned short *)0xA010; cell++)
        *cell = 0;
    *(volatile unsigned *)0xA000 = digest;
    *(volatile unsigned *)0x8280 = 0x000F0000; /* the palette */
    *(volatile unsigned *)0x8284 = 0x0F0000F0;
    *(volatile unsigned *)0x8002 = 152U << 24 | 160 << 16; /* the window */
}
#endif

static int finish(void)
{
    report();
#ifdef CW_NGPC
    show_digest();
#elif !defined(ON_CONSOLE)
    for (unsigned i = 0; i < report_count; i++)
        printf("%u\n", reports[i]);
#endif
    done = 1;
    return 0;
}

#endif
