/* Carries the user's play from one build of a game to the next, through any that fail. */
#pragma once

#include "app/ui/play/game_view.h"

typedef struct Handover Handover;

typedef enum Arrival {
    ARRIVAL_AFRESH,
    ARRIVAL_REPLAYED, /* to where the user was */
    ARRIVAL_RELOADED, /* the same for new assets, and out of sight if the old game is running */
} Arrival;

Handover *handover_new(CwGameView *game);
void handover_free(Handover *handover);

/* Keeps the play of the present game, if there is one, for the next. */
void handover_remember(Handover *handover);
void handover_forget(Handover *handover);
/* Whether a game is being played, or one has been remembered. */
bool handover_has_play(const Handover *handover);
/* Puts a new game in the place of the present one. */
void handover_play(Handover *handover, Session *session, Arrival arrival, const char *name,
                   const char *battery_path);
