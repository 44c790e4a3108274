/* The game's trace log. The console has room for a few entries; this keeps the latest thousands,
 * each with the line that made it. */
#pragma once

#include "emulation/debug/call_stack.h"
#include "emulation/debug/ring.h"
#include "emulation/debug/views/view.h"

/* The library stores every entry in the first, and then writes its TraceKind to the second. */
#define TRACE_LATEST_VARIABLE "kq_debug_latest"
#define TRACE_KIND_VARIABLE "kq_debug_latest_kind"

enum {
    TRACE_HISTORY = 50000,
    TRACE_NAME_SIZE = 48,
};

typedef enum TraceKind {
    TRACE_VALUE = 1,
    TRACE_MARKER,
    TRACE_ASSERTION,
} TraceKind;

typedef struct TraceEntry {
    TraceKind kind;
    bool corrupt; /* the name is not text; it shows the pointer instead */
    uint16_t value;
    uint16_t tag;  /* the frame number that the game gave it */
    int64_t frame; /* the console's; negative if the entry was there before anyone looked */
    SourceLine source;
    char name[TRACE_NAME_SIZE]; /* valid UTF-8 */
} TraceEntry;

typedef struct Trace {
    bool present; /* the game uses the library's log */
    Ring entries; /* TraceEntry */
    bool stops_on_assertion;
} Trace;

/* Holding it gives a Trace. */
extern const ObserverClass trace_observer;
extern const View trace_view;

/* Comma-separated values: the titles, and one entry. */
void trace_append_csv_titles(GString *text);
void trace_append_csv(GString *text, const TraceEntry *entry);
