/* Finds the files that a source includes, without the cost of preprocessing it. Every include
 * counts, whatever #if it stands under, so the answer may be too wide but never too narrow. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    INPUTS_MAX_FILE_SIZE = 16 << 20
};

typedef struct Inputs Inputs;

/* `folders` are searched after an including file's own. A relative one starts at `root`. Only one
 * thread may use the result. */
Inputs *inputs_new(const char *root, const char *const *folders);
void inputs_free(Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_free)

/* A digest of the file and of all that it includes. */
char *inputs_digest(Inputs *inputs, const char *path, GError **error);
/* For assembly that has been digested: refuses an included file that an outside assembler, which
 * reads it for itself, would stumble on or misread. */
bool inputs_check_plain(Inputs *inputs, const char *path, GError **error);
/* For a file that has been digested: whether an #if in any of them names the macro of `define`,
 * which is "NAME" or "NAME=VALUE". */
bool inputs_test_macro(Inputs *inputs, const char *path, const char *define);
/* The text of a file that has been digested. */
const char *inputs_text(Inputs *inputs, const char *path);
/* The texts of all that it includes as source, at any remove. */
GStrv inputs_included_texts(Inputs *inputs, const char *path);
