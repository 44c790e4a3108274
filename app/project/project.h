/* A game's folder and its cartwright.ini, or a few loose C files that stand in for one. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define PROJECT_FILE "cartwright.ini"

typedef struct Project Project;

/* Which Game Boys a ROM is for. */
typedef enum ProjectColour {
    PROJECT_COLOUR_BOTH,
    PROJECT_COLOUR_MONO,
    PROJECT_COLOUR_ONLY,
} ProjectColour;

/* As the project file spells them, ended by NULL. */
extern const char *const project_colour_names[];

/* ---- Opening. Errors name the file and the cause. ---- */

/* Whether the path is for project_open(), and not a ROM. */
bool project_recognises(const char *path);
/* `path` is a project's folder, its cartwright.ini, or one C file. */
Project *project_open(const char *path, GError **error);
/* Loose .c and .s files, ended by NULL. They build for the first target unless told otherwise. */
Project *project_open_files(const char *const *paths, GError **error);
/* Makes a project from the template, in a folder that is new or empty. */
Project *project_create(const char *folder, const char *const *target_names, GError **error);
/* Copies all but the build products to a folder that is new or empty, and opens the copy. */
Project *project_copy(const Project *project, const char *folder, GError **error);

/* A worker thread may read a project while no other thread changes it. */
Project *project_ref(Project *project);
void project_unref(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_unref)

/* ---- Files. All paths are absolute. ---- */

/* For loose files, the folder of the first. */
const char *project_folder(const Project *project);
/* build/ in the project; for samples, read-only folders and loose files, in the user's cache. */
const char *project_build_folder(const Project *project);
bool project_is_loose(const Project *project);
/* True for the product's samples, and for folders that the user may not write to. */
bool project_is_read_only(const Project *project);
/* Every .c and .s below src/ at this moment, sorted. */
GStrv project_sources(const Project *project, GError **error);

/* ---- What cartwright.ini says ---- */

const char *project_name(const Project *project);
const char *project_description(const Project *project);
/* Names for target_find(), ended by NULL; never empty. The first is the default. */
const char *const *project_targets(const Project *project);
/* The board's name, or NULL for the smallest that fits. */
const char *project_mapper(const Project *project, const char *target);
bool project_battery(const Project *project);
ProjectColour project_colour(const Project *project);
bool project_mirrors_horizontally(const Project *project);
/* The file that becomes CHR ROM, or NULL for CHR RAM. */
const char *project_chr_rom(const Project *project);
/* The [settings] group as "ENTITY_MAX=24", ended by NULL. */
const char *const *project_settings(const Project *project);

/* The project file as it stands in memory; NULL for loose files. An edit frees it. */
const struct KeyFile *project_key_file(const Project *project);
char *project_text(const Project *project);

/* Fails, with the reason, for loose files and for a project that is read-only. */
bool project_check_editable(const Project *project, GError **error);
/* Replaces the whole file in memory. A text that is not allowed changes nothing. */
bool project_set_text(Project *project, const char *text, GError **error);
/* Changes one key in memory; NULL removes it. A value that is not allowed changes nothing. */
bool project_set(Project *project, const char *group, const char *key, const char *value,
                 GError **error);
/* Writes atomically. Only the lines of keys that were set differ from what was read. */
bool project_save(Project *project, GError **error);
