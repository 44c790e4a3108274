/* Which highlighting a file gets. */
#pragma once

#include <gtksourceview/gtksource.h>

/* NULL for plain text. */
GtkSourceLanguage *languages_for_path(const char *path);
/* Reads the definition of C, which would otherwise hold up the first editor. */
void languages_prepare(void);
