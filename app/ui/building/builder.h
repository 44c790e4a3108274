/* Runs builds in the background, one at a time. */
#pragma once

#include "app/toolchain/build.h"
#include "app/ui/building/cartridge.h"

typedef struct BuildRequest {
    const char *path; /* for project_open() */
    const Target *target;
    bool release;
    GPtrArray *trials; /* unless NULL, these are then played on the ROM */
    bool opens;        /* the ROM as a cartridge, */
    const char *model; /* on this model, whose name is interned; or NULL */
} BuildRequest;

typedef struct BuildOutcome {
    BuildResult *result;
    Cartridge *cartridge; /* if one was asked for, and there is a ROM */
} BuildOutcome;

/* Properties: "busy", and "progress" from 0 to 1.
 * Signal: "finished" (const BuildOutcome *), unless the build was cancelled or replaced. */
#define CW_TYPE_BUILDER (cw_builder_get_type())
G_DECLARE_FINAL_TYPE(CwBuilder, cw_builder, CW, BUILDER, GObject)

CwBuilder *cw_builder_new(void);
/* Replaces any build under way. */
void cw_builder_start(CwBuilder *self, const BuildRequest *request);
void cw_builder_cancel(CwBuilder *self);
bool cw_builder_is_busy(CwBuilder *self);
