#include "app/ui/heap.h"

#include <glib.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    TRIM_DELAY = 250, /* milliseconds, for the last references to go */
};

static atomic_bool is_trim_due;

/* glibc would raise these as it goes, until each thread kept many megabytes that are free. */
void heap_configure(void)
{
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
}

static void *trim(void *data G_GNUC_UNUSED)
{
    g_usleep(TRIM_DELAY * G_TIME_SPAN_MILLISECOND);
    is_trim_due = false;
    malloc_trim(0);
    return NULL;
}

void heap_trim_soon(void)
{
    if (!atomic_exchange(&is_trim_due, true))
        g_thread_unref(g_thread_new("trim", trim, NULL));
}
