/* Keys in a project file that nothing reads, and that are most likely misspelt. */
#pragma once

#include "app/project/project.h"

/* Adds a warning for each to a build's diagnostics. Groups that are not ours are passed over.
 * `table` is the project's assets. */
void unread_keys_report(const Project *project, const GPtrArray *table, GPtrArray *diagnostics);
