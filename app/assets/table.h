/* The asset table: the [asset NAME] groups of a project file. An asset's id is its place. */
#pragma once

#include "app/assets/kind.h"
#include "app/project/project.h"
#include "app/toolchain/target.h"

enum {
    ASSETS_MAX = 255,
    ASSET_BANK_AUTOMATIC = -1,
};

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_RLE,
    COMPRESSION_ZX0,
} Compression;

/* As the project file spells them, ended by NULL. */
extern const char *const compression_names[];

typedef struct Asset {
    uint32_t id;
    char *name;            /* any text */
    char *macro;           /* "ASSET_HERO" */
    const AssetKind *kind; /* raw_kind if the type is not known */
    char *path;            /* of its source file; absolute */
    int bank;              /* 0 to 255, or ASSET_BANK_AUTOMATIC */
    Compression compression;
    GHashTable *keys;   /* all of its group: lower-case key to value */
    char *project_file; /* absolute */
    uint32_t line;      /* of its heading there */
    char *problem;      /* what is wrong with its group, or NULL; it then fails alone */
} Asset;

/* A list of Assets, empty for loose files. It is a copy: it outlives the project, may go to another
 * thread, and must be read again after an edit. It fails only if there are too many. */
GPtrArray *asset_table_read(const Project *project, GError **error);
/* Letter case does not matter. NULL if there is none. */
const Asset *asset_table_find(const GPtrArray *table, const char *name);

/* An asset that is in no table, with every key left out. */
Asset *asset_new(const char *name, const AssetKind *kind, const char *path);
void asset_free(Asset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Asset, asset_free)

/* Its source for a target: the key `file.nes` overrides `file` for that one. */
char *asset_path_for(const Asset *asset, const Target *target);
/* The file of the same name in a sub-folder named after the target, if there is one; or else the
 * same path. That goes for every file that an asset reads. */
char *asset_file_for(const char *path, const Target *target);
/* Reads that file. It serves as a map's FileReader. */
GBytes *asset_read_file_for(void *target, const char *path, GError **error);
/* The target that a file's folder is named after, or NULL. */
const Target *asset_file_owner(const char *path);
/* A key's text, or NULL. */
const char *asset_switch(const Asset *asset, const char *key);
bool asset_switch_is_on(const Asset *asset, const char *key);
/* Whether a key, in lower case, means nothing to an asset of its kind. */
bool asset_ignores(const Asset *asset, const char *key);

/* ---- Edits ----
 *
 * They change the project in memory, and project_save() writes it. One that fails changes nothing.
 * To undo them, give project_set_text() what project_text() returned before. */

/* Adds a file at the end, under a free name made from its own, which is returned. A file outside
 * the project is first copied to assets/, with those that it refers to. `kind` may be NULL. */
char *asset_table_add(Project *project, const char *path, const AssetKind *kind, GError **error);
/* Makes a blank source file in assets/, and adds it. */
bool asset_table_create(Project *project, const char *name, const AssetKind *kind, GError **error);
/* Puts a copy after the asset, with a copy of its source file. Returns the copy's name. */
char *asset_table_duplicate(Project *project, const char *name, GError **error);
bool asset_table_rename(Project *project, const char *name, const char *new_name, GError **error);
bool asset_table_move(Project *project, const char *name, uint32_t new_id, GError **error);
/* The source file stays. */
bool asset_table_delete(Project *project, const char *name, GError **error);
/* Sets `type`, `file`, `bank`, `compression` or a switch; NULL removes the key. */
bool asset_table_set(Project *project, const char *name, const char *key, const char *value,
                     GError **error);
