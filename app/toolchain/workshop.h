/* What the steps of one build share: a scratch folder, the tools, the cores and the progress. */
#pragma once

#include "app/toolchain/build.h"

typedef struct Workshop {
    const Target *target;
    char *folder;         /* removed at the end */
    char *tools;          /* text that changes when one is replaced by another version */
    bool reports_library; /* its warnings, which are not a game's concern */
    GCancellable *cancellable;
    BuildProgress progress;
    void *progress_data;
    GHashTable *gathered; /* as in BuildOptions */
    GMutex lock;
    uint32_t done, total;
    int files_named, compiled; /* atomic */
} Workshop;

/* Fails, naming the package to install, if one of the target's tools is missing. */
Workshop *workshop_new(const Target *target, GCancellable *cancellable, GError **error);
void workshop_free(Workshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_free)

/* A file name that nothing else in the folder has. */
char *workshop_new_name(Workshop *workshop, const char *extension);
char *workshop_path(const Workshop *workshop, const char *name);
/* `size` may be -1 for a string. */
bool workshop_write(const Workshop *workshop, const char *name, const void *bytes, gssize size,
                    GError **error);
/* The bytes are followed by a NUL that their size does not count. */
GBytes *workshop_read(const Workshop *workshop, const char *name, GError **error);
char *workshop_read_text(const Workshop *workshop, const char *name, GError **error);

typedef struct ToolRun {
    const char *const *argv;
    const char *folder; /* where it runs; NULL for the workshop's */
    bool succeeded;
    char *messages; /* all that it printed */
} ToolRun;

void tool_run_clear(ToolRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ToolRun, tool_run_clear)

/* A tool that runs and reports mistakes is no error here: see `succeeded`. */
bool workshop_run(const Workshop *workshop, ToolRun *run, GError **error);

typedef bool (*WorkshopTask)(Workshop *workshop, void *item, GError **error);
/* Does a task for each item, on all cores. The first error ends the work. */
bool workshop_each(Workshop *workshop, const GPtrArray *items, WorkshopTask task, GError **error);

/* The folder that one of the target's tools is installed below, such as /usr. */
char *tool_prefix(const char *name);
