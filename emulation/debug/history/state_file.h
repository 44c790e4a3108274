/* Save states. A file holds a Movie, and never the emulator's own structs: those change with
 * each release, and could not be trusted. */
#pragma once

#include "emulation/debug/history/movie.h"

/* Replaces the file whole or not at all. */
bool state_file_save(const Movie *movie, const char *path, GError **error);
/* Refuses a damaged file, and one that was saved on another model than `machine`'s. One of another
 * ROM may be of an earlier build of the game, so it comes with its input and without its edits. */
Movie *state_file_load(const char *path, const Machine *machine, GError **error);
