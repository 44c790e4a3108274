/* What cartwright-builder prints: lines of progress, and then one with the result. Each is the text
 * of a GVariant. The caller frees the lines, which have no line end. */
#pragma once

#include "app/toolchain/build.h"

char *report_write_progress(uint32_t done, uint32_t total);
char *report_write_result(const BuildResult *result);

/* These return false for a line of another kind. */
bool report_read_progress(const char *line, uint32_t *done, uint32_t *total);
/* Fills in a result that has only its target. */
bool report_read_result(const char *line, BuildResult *result);
