#pragma once

#include "tests/support/scratch.h"

/* Writes a project with ten times the sample's code and eight times its assets. Returns its folder,
 * which the caller frees. */
char *large_project_make(Scratch *home, const char *sample);
