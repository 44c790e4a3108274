/* From a project to a ROM with its debug information. */
#pragma once

#include "app/project/project.h"
#include "app/toolchain/diagnostic.h"
#include "app/toolchain/target.h"

/* Called on any of the build's threads, one call at a time. `total` can grow. */
typedef void (*BuildProgress)(uint32_t done, uint32_t total, void *data);

/* All zeros is the project's own choice of everything. Lists are ended by NULL. */
typedef struct BuildOptions {
    const char *target;
    const char *mapper;
    const char *const *include_folders;
    const char *const *defines; /* "NAME" or "NAME=VALUE" */
    bool release;
    const char *output; /* the ROM; by default in the project's build folder */
    BuildProgress progress;
    void *progress_data;
    /* Unless NULL, gets what the C compiler made of the game, as GBytes by their keys in the cache.
     * Those hold no paths, so they serve a copy of the project anywhere. */
    GHashTable *gathered;
} BuildOptions;

/* How full one bank or memory is. */
typedef struct BuildUsage {
    char *name;
    uint32_t used, size;
    int bank; /* its number, or -1 if it is no bank of ROM */
} BuildUsage;

typedef struct BuildAsset {
    char *name;
    char *symbol;  /* of its bytes, in the debug information */
    uint32_t size; /* 0 if it is broken */
    int bank;      /* where it went; -1 if the build did not get that far */
    bool was_cached;
} BuildAsset;

typedef struct BuildResult {
    char *rom_path;         /* NULL if the build failed */
    GError *error;          /* why it failed, in a line; G_IO_ERROR_CANCELLED if it was cancelled */
    GPtrArray *diagnostics; /* Diagnostic; may be empty even after a failure */
    const Target *target;   /* NULL if there is no such target */
    const Board *board;     /* NULL if the build did not get as far as choosing one */
    GArray *usage;          /* BuildUsage; also filled when the game does not fit */
    GArray *assets;         /* BuildAsset, by id; empty if the build stopped before them */
    GPtrArray *asset_files; /* the paths that the assets were made from, or that were missing */
    uint32_t compiled;      /* runs of the C compiler; all else came from the cache */
} BuildResult;

/* Blocks until done, and may run on any thread. Never returns NULL. After a failure the build
 * folder holds no ROM; a file named by `output` is left as it was. */
BuildResult *build_project(const Project *project, const BuildOptions *options,
                           GCancellable *cancellable);
/* With neither a ROM nor an error, and with empty lists. */
BuildResult *build_result_new(void);
void build_result_free(BuildResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildResult, build_result_free)

/* What libclang needs to read the project's sources as this build would. */
GStrv build_clang_arguments(const Project *project, const BuildOptions *options, GError **error);
