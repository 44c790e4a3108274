/* The texts that a compiler is run on. */
#pragma once

#include "app/toolchain/language/source.h"

typedef struct Slice {
    GString *text;
    GArray *origins;   /* of each line; their file names belong to the unit */
    bool is_table;     /* it has one large table, and is not the first */
    bool wants_locals; /* the debugger is to be told where its variables are */
    char *assembly, *messages;
    bool failed;
} Slice;

/* A slice for each large table, with just the declarations that it needs; and first one for all the
 * rest. */
GPtrArray *slices_cut(Source *source, Unit *unit);

/* Just one slice, which has markers for its lines instead of origins. */
GPtrArray *slices_whole(Source *source);

/* `line` counts from 1. */
Origin slice_origin(const Slice *slice, uint32_t line);
