/* The spellings that the project file and the assets' own text files share. */
#pragma once

#include "app/project/key_file.h"

#include <stdint.h>

bool value_read_boolean(const char *text, bool *value);
/* Exactly `count` whole numbers, parted by spaces, commas or an x. */
bool value_read_numbers(const char *text, int32_t *numbers, uint32_t count);
/* The name in a heading such as "asset hero", if it starts with `word`; otherwise NULL. */
const char *value_heading_name(const char *group, const char *word);
/* Any text as part of a C name, in capitals: "Hero (old)" gives HERO_OLD. It may be empty. */
char *value_c_name(const char *text);

/* Sets an error about a file's content, and returns false. */
bool file_refuse(const char *path, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* An error's message, without the path if it starts with this one. */
const char *file_cause(const GError *error, const char *path);
/* Reads a key file whose first group, `group`, has a version that this release knows. */
KeyFile *versioned_file_parse(GBytes *bytes, const char *path, const char *group, GError **error);
