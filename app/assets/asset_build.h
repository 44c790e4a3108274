/* The step of a build that turns the asset table into modules for the linker and a header. */
#pragma once

#include "app/assets/conversion.h"
#include "app/toolchain/module.h"
#include "app/toolchain/workshop.h"

#define ASSETS_HEADER "assets.h"

/* The folder that holds ASSETS_HEADER for a target. */
char *assets_include_folder(const Project *project, const Target *target);
/* Brings that header up to date without building, for an editor that reads the game's C. Broken
 * assets still get their ids. */
bool assets_write_header(const Project *project, const Target *target, GError **error);

/* Converts the assets, writes the header and adds a module for each and one for the descriptors.
 * Faults go to the result's diagnostics, and sizes to its assets; they are no GError. */
bool assets_build(Workshop *workshop, const Project *project, const GPtrArray *table,
                  const Recipe *recipe, GPtrArray *modules, BuildResult *result, GError **error);
/* Whether the library needs its unpackers, and their buffer. */
bool assets_are_packed(const GPtrArray *table);
