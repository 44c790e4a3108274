/* Bringing source files into a project's folder. Nothing that is there is ever replaced. All paths
 * that are returned are absolute, and start with `folder`. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* A path in assets/ that no file has, with this extension or as a PNG. */
char *source_new_path(const char *folder, const char *name, const char *extension);
/* Makes the folder for such a path, and checks that no link leads it out of the project. */
bool source_make_folder(const char *folder, const char *path, GError **error);
/* The file itself if it is in the project; otherwise a copy, with all that it refers to. */
char *source_import(const char *folder, const char *path, GError **error);
/* A copy beside the file, so that what it refers to is found as before. */
char *source_duplicate(const char *folder, const char *path, GError **error);

/* The path with .png in place of its extension. */
char *source_picture_path(const char *path);
