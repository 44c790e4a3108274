/* All of a project's tests, each on every model that it applies to. */
#pragma once

#include <stdatomic.h>

#include "app/play/play_test.h"
#include "app/project/project.h"
#include "app/toolchain/diagnostic.h"
#include "app/toolchain/target.h"

/* One test on one model. */
typedef struct Trial {
    PlayTest *test;
    char *path;
    char *name; /* the file's path below tests/ */
    const Target *target;
    const char *model;
    char *evidence_folder;
    GError *failure;     /* after its run, NULL if it passed */
    atomic_bool has_run; /* for another thread to follow */
} Trial;

/* A list of Trials from every .test file below tests/. It is an error if there are none. */
GPtrArray *play_suite_load(const Project *project, GError **error);
bool play_suite_needs(const GPtrArray *trials, const Target *target);
/* Runs that target's trials, on all cores. Once cancelled, it starts no more of them. */
void play_suite_run(GPtrArray *trials, const Target *target, const char *rom_path,
                    GCancellable *cancellable);
/* The share of that target's trials that have run, from 0 to 1. */
double play_suite_progress(const GPtrArray *trials, const Target *target);
/* Adds a message for each failure among that target's trials, and returns how many trials it has.
 */
uint32_t play_suite_list_failures(const GPtrArray *trials, const Target *target,
                                  GPtrArray *diagnostics);
