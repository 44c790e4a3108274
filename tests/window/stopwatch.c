#include "tests/window/stopwatch.h"

#include <time.h>

#include "tests/window/sandbox.h"

enum {
    LONG_STALL = 25, /* milliseconds */
};

/* In milliseconds. */
typedef struct Times {
    double clock;
    double cpu;     /* which other work on the machine hardly changes */
    double blocked; /* on a lock, the disk or the X server; not waiting for a free core */
} Times;

static struct {
    GPollFunc poll;
    Times started, woke, longest;
} watch;

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double number_after(const char *path, const char *field)
{
    g_autofree char *text = sandbox_read(path);
    return g_ascii_strtod(strstr(text, field) + strlen(field), NULL);
}

static Times read_times(void)
{
    const double queued = number_after("/proc/thread-self/schedstat", " ") / 1e6;
    const double clock = milliseconds(CLOCK_MONOTONIC), cpu = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    return (Times){clock, cpu, clock - cpu - queued};
}

static void end_stall(void)
{
    const Times now = read_times();
    const Times stall = {now.clock - watch.woke.clock, now.cpu - watch.woke.cpu,
                         now.blocked - watch.woke.blocked};
    if (g_test_verbose() && stall.cpu + stall.blocked > LONG_STALL)
        g_print("  %.4f,%.4f: %.0f ms of CPU, %.0f blocked\n", watch.woke.clock / 1e3,
                now.clock / 1e3, stall.cpu, stall.blocked);
    watch.longest =
        (Times){MAX(watch.longest.clock, stall.clock), MAX(watch.longest.cpu, stall.cpu),
                MAX(watch.longest.blocked, stall.blocked)};
}

static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    end_stall();
    const int result = watch.poll(descriptors, count, timeout);
    watch.woke = read_times();
    return result;
}

void stopwatch_start(void)
{
    watch.poll = g_main_context_get_poll_func(NULL);
    g_main_context_set_poll_func(NULL, timed_poll);
    g_print("%-26s %8s | %-23s | %s\n", "", "", "longest stall, ms", "resident, MB");
    g_print("%-26s %8s | %7s %7s %7s | %7s %7s\n", "", "ms", "clock", "CPU", "blocked", "all",
            "private");
    stopwatch_restart();
}

void stopwatch_restart(void)
{
    watch.started = watch.woke = read_times();
    watch.longest = (Times){0};
}

void stopwatch_report(const char *step)
{
    end_stall();
    g_print("%-26s %8.0f | %7.0f %7.0f %7.0f | %7.0f %7.0f\n", step,
            milliseconds(CLOCK_MONOTONIC) - watch.started.clock, watch.longest.clock,
            watch.longest.cpu, watch.longest.blocked,
            number_after("/proc/self/status", "VmRSS:") / 1024,
            number_after("/proc/self/status", "RssAnon:") / 1024);
    stopwatch_restart();
}
