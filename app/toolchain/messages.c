#include "app/toolchain/messages.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MESSAGES = 100
};

/* "f.s:2: Error: <q> text", "f.c:1:18: fatal error: text" and "f.c(2): Warning: text". */
static void *compile_pattern(G_GNUC_UNUSED void *data)
{
    return g_regex_new("^(.*?)(?::(\\d+)(?::\\d+)?|\\((\\d+)\\)): *"
                       "(fatal error|error|fatal|warning): *(?:<\\w> )?(.*)$",
                       G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
}

/* Warnings about what the passes add are not the user's concern. Those about unused names come with
 * the wrong line, and for every function of a header. */
static bool is_noise(const char *text)
{
    return strstr(text, "cw__") || strstr(text, "jumps into a block") || strstr(text, "never used");
}

void messages_read(GPtrArray *diagnostics, const char *messages, bool failed, Origin fallback,
                   MessageOrigin origin, const void *data)
{
    static GOnce compiling = G_ONCE_INIT;
    bool has_error = false;
    g_autoptr(GMatchInfo) match = NULL;
    if (*messages)
        g_regex_match(g_once(&compiling, compile_pattern, NULL), messages, 0, &match);
    for (int count = 0; match && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) fields = g_match_info_fetch_all(match);
        const bool is_warning = g_ascii_strcasecmp(fields[4], "warning") == 0;
        if (is_warning ? is_noise(fields[5]) || count >= MAX_MESSAGES
                       : has_error && count >= MAX_MESSAGES)
            continue;
        Origin place = {fields[1], strtoul(*fields[2] ? fields[2] : fields[3], NULL, 10)};
        place = origin ? origin(place, data) : place;
        diagnostics_add(diagnostics, place.file, place.line,
                        is_warning ? SEVERITY_WARNING : SEVERITY_ERROR, "%s", fields[5]);
        has_error |= !is_warning;
        count++;
    }
    if (failed && !has_error) {
        g_autofree char *all = g_strstrip(g_strdelimit(g_strndup(messages, 500), "\n", ' '));
        diagnostics_add(diagnostics, fallback.file, fallback.line, SEVERITY_ERROR, "%s",
                        *all ? all : _("a tool stopped without giving a reason"));
    }
}
