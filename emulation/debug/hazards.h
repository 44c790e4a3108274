/* An observer of what works by luck and fails on a cartridge. Hold it before the game's first
 * step: some kinds cannot be told without knowing all that went before. */
#pragma once

#include "emulation/debug/call_stack.h"

typedef enum HazardKind {
    HAZARD_VRAM_WHILE_DRAWING,
    HAZARD_OAM_WHILE_DRAWING,
    HAZARD_PALETTE_WHILE_DRAWING,
    HAZARD_LCD_OFF_OUTSIDE_VBLANK,
    HAZARD_VBLANK_OVERRUN,
    HAZARD_STACK_OVERFLOW,
    HAZARD_UNINITIALISED_READ,
    HAZARD_EXECUTING_DATA,
    HAZARD_ILLEGAL_OPCODE,
    HAZARD_CODE_UNMAPPED,
    HAZARD_ROM_WRITE,
    HAZARD_SPRITES_DROPPED,
    HAZARD_WATCHDOG_STARVED,
    HAZARD_DMA_IN_VBLANK,
    HAZARD_INPUT_READ_TWICE,
    HAZARD_VRAM_QUEUE_OVERFLOW,
    HAZARD_ENTITY_POOL_FULL,
    HAZARD_ASSET_SHORTAGE,
    HAZARD_DMC_MISALIGNED,
    HAZARD_ASSERTION_FAILED,
    HAZARD_KINDS,
} HazardKind;

enum {
    HAZARD_MAX_PLACES = 50 /* of one kind; the last of them counts all the rest */
};

/* The `value` of a HAZARD_VRAM_QUEUE_OVERFLOW. */
typedef enum HazardQueue {
    HAZARD_QUEUE_OF_BYTES,
    HAZARD_QUEUE_OF_COMMANDS,
} HazardQueue;

/* All the times that one line did one thing. */
typedef struct Hazard {
    HazardKind kind;
    Whereabouts where;
    uint64_t count;
    uint64_t first_frame, last_frame;
    /* Of the first time. What they mean depends on the kind; hazard_cause() puts it in words. */
    uint32_t address, value;
    const Symbol *subject;
} Hazard;

typedef struct Hazards Hazards;

extern const ObserverClass hazards_observer;

/* In the order in which they first happened. */
uint32_t hazards_count(const Hazards *hazards);
const Hazard *hazards_get(const Hazards *hazards, uint32_t index);
void hazards_clear(Hazards *hazards);
/* Bit n makes kind n stop the game, with STOP_PROBE. */
void hazards_set_stops(Hazards *hazards, uint32_t kinds);
/* The index of the hazard that last stopped the game, and how many stops there have been. */
uint64_t hazards_last_stop(const Hazards *hazards, uint32_t *index);

/* The name that tests and --inspect use: "vram-while-drawing". */
const char *hazard_kind_name(HazardKind kind);
bool hazard_kind_parse(const char *name, HazardKind *kind);
/* These are translated. */
const char *hazard_kind_title(HazardKind kind);
char *hazard_cause(const Hazard *hazard);
const char *hazard_fix(const Hazard *hazard);
/* "main.c:12: " and the cause. */
char *hazard_describe(const Hazard *hazard);
