/* Builds in a process of its own, cartwright-builder. All the memory that libclang and the build
 * take then goes back to the system, a crash loses no unsaved work, and the caller is not held up
 * by being forked for each run of a compiler. */
#pragma once

#include "app/toolchain/build.h"

typedef struct BuildOrder {
    const char *path; /* for project_open() */
    const Target *target;
    bool release;
    BuildProgress progress; /* may be NULL; called on the caller's thread */
    void *progress_data;
} BuildOrder;

/* As build_project(). It returns only once the process has ended, even if it is cancelled. */
BuildResult *build_apart(const BuildOrder *order, GCancellable *cancellable);
