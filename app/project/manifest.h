/* What a cartwright.ini says, checked. project.h describes each item. */
#pragma once

#include "app/project/key_file.h"
#include "app/project/project.h"

typedef struct Manifest {
    char *name, *description;
    GStrv targets;
    GHashTable *mappers; /* target's name to board's name */
    bool battery, mirrors_horizontally;
    ProjectColour colour;
    char *chr_rom;
    GStrv settings;
} Manifest;

/* The defaults, for a game with no project file. */
Manifest *manifest_new(const char *name);
Manifest *manifest_read(const KeyFile *file, GError **error);
/* Whether a key, in lower case, is in one of the groups that it reads, and yet is not read. */
bool manifest_ignores(const char *group, const char *key);
void manifest_free(Manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)
