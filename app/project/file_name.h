/* Paths as text. Nothing here looks at the disk. */
#pragma once

#include <stdbool.h>

/* In any letter case. `extension` includes its dot. */
bool path_has_extension(const char *path, const char *extension);
/* A path as a file spells it, perhaps with backslashes, made absolute from that file's folder. */
char *path_beside(const char *file, const char *relative);
/* Both are absolute, or both start from one folder. */
bool path_is_below(const char *folder, const char *path);
