#include "tests/library/figures.h"

#include <stdlib.h>
#include <string.h>

/* A figure may be this far out. An interrupt's own entry is a few cycles. */
enum {
    SLACK_PERCENT = 5,
    SLACK = 8,
};

const FigureColumn figure_columns[] = {
    {"Game Boy", "dmg"}, {"NES", "ntsc"}, {"SNES", "snes"}, {"NGPC", "ngpc"}, {0},
};

bool figures_updating;

GPtrArray *figures_list_files(const char *folder, const char *pattern)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    g_assert_nonnull(entries);
    for (const char *name; (name = g_dir_read_name(entries));)
        if (g_pattern_match_simple(pattern, name))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    return paths;
}

GPtrArray *figures_list_pages(void)
{
    return figures_list_files("../docs/library", "*.md");
}

/* Returns the start of a row's cell, or NULL. `heading` is the first line of its table. */
static const char *find_cell(const char *heading, const char *row, const char *column)
{
    g_autofree char *title = g_strdup_printf("| %s |", column);
    const char *found = g_strstr_len(heading, (gssize)strcspn(heading, "\n"), title);

    if (!found)
        return NULL;
    for (; heading < found; heading++)
        if (*heading == '|')
            row = strchr(row + 1, '|');
    return row + strlen("| ");
}

bool figures_check(const char *page, const char *row, const char *column, int64_t measured)
{
    g_autofree char *start = g_strdup_printf("\n| %s |", row);
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(page, &text, NULL, NULL));
    const char *cost = strstr(text, "\n## Cost\n");
    const char *line = cost ? strstr(cost, start) : NULL;
    const char *cell =
        line ? find_cell(g_strrstr_len(text, line - text, "\n\n") + 2, line + 1, column) : NULL;
    if (!cell)
        return false;

    int64_t documented = g_ascii_strtoll(cell, NULL, 10);
    if (figures_updating) {
        g_autofree char *updated = g_strdup_printf("%.*s%" G_GINT64_FORMAT "%s", (int)(cell - text),
                                                   text, measured, strchr(cell, ' '));
        g_assert_true(g_file_set_contents(page, updated, -1, NULL));
    } else if (llabs(measured - documented) > documented * SLACK_PERCENT / 100 + SLACK) {
        g_test_message("%s is %" G_GINT64_FORMAT " on the %s, not %" G_GINT64_FORMAT " as %s says",
                       row, measured, column, documented, page);
        g_test_fail();
    }
    return true;
}
