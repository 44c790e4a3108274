/* Stands in for Csmith's own header, which wants printf(). */
#ifndef CSMITH_H
#define CSMITH_H

#include <limits.h>
#include <stdint.h>

#include "report.h"

#ifndef STATIC
#define STATIC static
#endif
#ifndef CW_GB
#define NO_LONGLONG
#endif
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) safe_##name
#define UNDEFINED(value) (value)
#define UNSAFE_FLOAT
#include <safe_math.h>

#define printf(...) 0
#define crc32_gentab() 0
#define platform_main_begin() 0
#define platform_main_end(digest, prints) 0

#ifdef CW_GB
#define transparent_crc(value, name, prints) mix_wide(value)

static void mix_wide(uint64_t value)
{
    mix(value);
    mix(value >> 32);
}
#else
#define transparent_crc(value, name, prints) mix(value)

/* Some programs never end. The host reports 0 for those, and the console is told to skip them. */
#ifdef CW_NGPC
#define MAY_RUN(index) !(ENDLESS >> (index)&1)
#else
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

static sigjmp_buf way_out;

static void give_up(int unused)
{
    siglongjmp(way_out, 1);
}

#define MAY_RUN(index) \
    (signal(SIGVTALRM, give_up), \
     setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0}, {0, 50000}}, NULL), \
     !sigsetjmp(way_out, 1))
#endif

static void run(int index, int (*program)(void))
{
    digest = 1;
    if (MAY_RUN(index))
        program();
    else
        digest = 0;
    report();
}
#endif

#endif
