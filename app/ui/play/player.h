/* Plays a session in real time, with sound, on a thread of its own, so that a busy window never
 * holds up the game. Its functions and signals belong to the main thread. */
#pragma once

#include "emulation/debug/session.h"

/* Properties: "paused", "fast-forward".
 * Signals:
 *   "advanced" (): the machine has moved on; frames that come faster than the window are merged
 *   "commanded" (): the game is about to be resumed, stepped, reset or ended
 *   "game-failed" (const char *text): it is paused, since session_check_running() has failed
 *   "save-failed" (const char *text): battery RAM could not be loaded or written */
#define CW_TYPE_PLAYER (cw_player_get_type())
G_DECLARE_FINAL_TYPE(CwPlayer, cw_player, CW, PLAYER, GObject)

CwPlayer *cw_player_new(void);

/* Ends the game before, and starts this one. `battery_path` is where its saves are kept. */
void cw_player_start(CwPlayer *self, Session *session, const char *battery_path);
/* The same, but paused and as yet without a history, for a replay. A NULL path is the last one. */
void cw_player_insert(CwPlayer *self, Session *session, const char *battery_path);
void cw_player_stop(CwPlayer *self);
/* NULL if there is no game. */
Session *cw_player_session(CwPlayer *self);

/* Once this has returned with true, no further frame runs. A probe's stop pauses too. */
void cw_player_set_paused(CwPlayer *self, bool paused);
bool cw_player_paused(CwPlayer *self);
/* Pauses first. In the past a step follows the recorded input, whereas resuming starts a new
 * future. */
void cw_player_step(CwPlayer *self, SessionStep step);
void cw_player_reset(CwPlayer *self);
/* Around any move through the history. The first pauses, and returns with the session locked. */
Session *cw_player_begin_travel(CwPlayer *self);
void cw_player_end_travel(CwPlayer *self);
/* Has the playing thread do a history_recall(), if the game is still paused by then. */
void cw_player_recall(CwPlayer *self, uint32_t frames);
/* Silences the game while something else is to be heard. */
void cw_player_set_hushed(CwPlayer *self, bool hushed);
/* The game sees every press for at least a frame, however short it was. */
void cw_player_set_buttons(CwPlayer *self, uint32_t pad, uint16_t buttons);
/* As machine_set_key(). The game sees each change for at least a frame. */
void cw_player_set_key(CwPlayer *self, uint8_t key);
bool cw_player_has_keyboard(CwPlayer *self);
