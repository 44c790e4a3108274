/* Makes a ROM's debug information from what the linker wrote and what libclang reads. */
#pragma once

#include "emulation/debug/symbols.h"

typedef enum DebugFormat {
    DEBUG_FORMAT_SDCC,    /* reads LINKED.cdb and LINKED.noi */
    DEBUG_FORMAT_CC65,    /* reads LINKED.dbg and LINKED.lbl */
    DEBUG_FORMAT_TLCS900, /* reads LINKED.map */
} DebugFormat;

/* A source file that was offered to the linker, whether or not it was used. */
typedef struct DebugUnit {
    const char *module; /* unique in the link; letters, digits and _; the object's base name */
    const char *source; /* the .c or .s file as its author knows it */
    SourceRole role;
    const char *key; /* changes whenever the source, its headers or the options do */
    uint32_t size;   /* of an asset, whose one symbol has the module's name */
} DebugUnit;

typedef struct DebugJob {
    DebugFormat format;
    const char *rom_path; /* the finished ROM */
    const char *linked;   /* the linker's output, without an extension */
    const DebugUnit *units;
    uint32_t unit_count;
    const char *const *clang_arguments; /* ended by NULL */
    const char *cache_folder;           /* for each unit's types */
} DebugJob;

/* Writes symbols_path_for(job->rom_path). */
bool debug_info_write(const DebugJob *job, GError **error);
