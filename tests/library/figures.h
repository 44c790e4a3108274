/* The tables of cycles and bytes in docs/library/. A table has a column for each console that it
 * applies to, and a row for each figure. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct FigureColumn {
    const char *title, *model;
} FigureColumn;

/* The consoles that run the whole library, ended by an empty entry */
extern const FigureColumn figure_columns[];

/* Whether figures are written to their tables, and not checked against them */
extern bool figures_updating;

/* The paths of the files in a folder, given from tests/, whose names match a pattern. */
GPtrArray *figures_list_files(const char *folder, const char *pattern);
GPtrArray *figures_list_pages(void);

/* Fails the test if the page's figure is far from `measured`. Returns false if it has no such row
 * and column. */
bool figures_check(const char *page, const char *row, const char *column, int64_t measured);
