/* libFuzzer's way into the target that FUZZ_TARGET names. Its seeds are written to the folder that
 * FUZZ_CORPUS names, and it runs for FUZZ_SECONDS of the processor's time, however busy the machine
 * is. With no target, it lists them. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

static const FuzzTarget *chosen;
static clock_t deadline;

static void write_seeds(const char *folder)
{
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    chosen->gather(chosen, seeds);
    for (uint32_t i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        size_t size = 0;
        const char *bytes = g_bytes_get_data(seeds->pdata[i], &size);
        g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    }
}

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED)
{
    const char *name = g_getenv("FUZZ_TARGET");
    for (const FuzzTarget *const *list = fuzz_targets; *list; list++) {
        for (const FuzzTarget *target = *list; target->name; target++) {
            if (!name)
                puts(target->name);
            else if (g_str_equal(name, target->name))
                chosen = target;
        }
    }
    if (!chosen)
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL); /* GLib warns of itself on some broken XML */
    if (g_getenv("FUZZ_CORPUS"))
        write_seeds(g_getenv("FUZZ_CORPUS"));
    if (g_getenv("FUZZ_SECONDS"))
        deadline = clock() + g_ascii_strtoll(g_getenv("FUZZ_SECONDS"), NULL, 10) * CLOCKS_PER_SEC;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    chosen->feed(chosen, input, size);
    if (deadline && clock() > deadline) {
        deadline = 0;
        g_assert_no_errno(raise(SIGUSR1)); /* asks libFuzzer to finish */
    }
    return 0;
}
