/* Everything that reads bytes from outside, as targets for a fuzzer. A target may refuse its
 * input, but must not crash, leak, hang or raise a GLib critical. */
#pragma once

#include "emulation/debug/session.h"
#include "tests/support/scratch.h"

typedef struct FuzzTarget FuzzTarget;

struct FuzzTarget {
    const char *name;
    const char *console; /* whose game it works with */
    const char *file;    /* what the input is called on disk */
    /* Adds good inputs, as GBytes, for the fuzzer to start from. */
    void (*gather)(const FuzzTarget *target, GPtrArray *seeds);
    void (*feed)(const FuzzTarget *target, const uint8_t *input, size_t size);
    uint32_t quick_rounds; /* about half a second's worth */
};

/* Each list is ended by a target with no name, and the list of lists by NULL. */
extern const FuzzTarget machine_targets[], snes_targets[], ngpc_targets[], symbol_targets[],
    file_targets[], asset_targets[], state_targets[], disk_targets[];
extern const FuzzTarget *const fuzz_targets[];

/* ---- For the targets ---- */

/* One folder for the whole process. */
Scratch *fuzz_scratch(void);
/* The path of programs/subject.c, built for the target's console. */
const char *fuzz_subject(const FuzzTarget *target);
/* That game, once its main loop has begun. */
Session *fuzz_open_in_play(const FuzzTarget *target);
/* Writes the input under the target's file name, and returns its path. */
const char *fuzz_write(const FuzzTarget *target, const uint8_t *input, size_t size);
GBytes *fuzz_read(const char *path);
void fuzz_add_text(GPtrArray *seeds, const char *text);
/* Adds the samples' files that end like the target's. */
void fuzz_gather_samples(const FuzzTarget *target, GPtrArray *seeds);
/* Plays some frames with every view gathering history, and then writes a listing and one of the
 * views, which `choice` picks. Writing them all would be most of each round. */
void fuzz_play_and_inspect(Session *session, uint32_t frames, size_t choice);
