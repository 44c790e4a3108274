/* What the history's own files share. */
#pragma once

#include "emulation/debug/hazards.h"
#include "emulation/debug/history.h"
#include "emulation/debug/history/checkpoints.h"
#include "emulation/debug/history/polls.h"
#include "emulation/debug/history/session_parts.h"
#include "emulation/debug/profiler.h"
#include "emulation/debug/views/trace.h"

enum {
    /* A seek runs at least this many frames with picture and sound, as checkpoints hold neither. */
    SEEN_FRAMES = 3,
};

/* How far the session has come through the log. */
typedef struct Progress {
    uint32_t inputs;
    uint16_t buttons[MACHINE_PADS], key;
    uint64_t traces;
    bool edited; /* in this frame */
} Progress;

struct History {
    Session *session;
    Machine *machine;
    const Polls *polls;
    const Profile *profile;
    const Trace *trace;
    const Hazards *hazards;

    Movie *log; /* with no end */
    Checkpoints *checkpoints;
    GArray *frame_starts; /* a clock for each finished frame, and one more */
    GByteArray *marks;
    uint32_t *first_picture; /* NULL until there is a checkpoint */
    uint64_t end;
    Progress progress;
    bool following; /* the input that the machine reports is one from the log */
};

static inline uint64_t history_now(const History *history)
{
    return machine_position(history->machine).clock;
}

/* Goes to the last checkpoint at or before `clock`, where the inputs of its own moment are still
 * to come. */
void history_restore(History *history, uint64_t clock);
/* Makes the logged inputs that are due. */
void history_follow(History *history);
