#include "app/toolchain/backend.h"

#include <string.h>

void backend_describe_rom(Layout *layout, uint32_t start, uint32_t end, uint32_t window)
{
    layout->regions[REGION_FIXED].start = start;
    layout->regions[REGION_FIXED].size = end - start;
    for (uint32_t bank = 1; bank < REGION_BANKS; bank++) {
        layout->regions[bank].start = window;
        layout->regions[bank].size = BANK_SIZE;
    }
}

char *backend_title(const Project *project, size_t length, const char *punctuation)
{
    g_autofree char *ascii = g_str_to_ascii(project_name(project), "C");
    g_autofree char *allowed = g_strconcat(G_CSET_A_2_Z G_CSET_DIGITS, punctuation, NULL);
    return g_strcanon(g_ascii_strup(ascii, (gssize)MIN(strlen(ascii), length)), allowed, ' ');
}

void backend_read_undefined(LinkJob *job, const char *opening)
{
    for (const char *at = job->messages; (at = strstr(at, opening));) {
        at += strlen(opening);
        at += strspn(at, "`'");
        g_ptr_array_add(job->undefined, g_strndup(at, strcspn(at, "'\n")));
    }
}
