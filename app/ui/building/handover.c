#include "app/ui/building/handover.h"

#include <glib/gi18n.h>

#include "app/ui/building/catch_up.h"
#include "emulation/debug/asset_preview.h"

struct Handover {
    CwGameView *game;
    /* The play that the next build goes back to, and the game that it was in. Both may be NULL. */
    Movie *played;
    Session *played_in;
    CatchUp *catch_up; /* the build that is to replace the running game, or NULL */
};

Handover *handover_new(CwGameView *game)
{
    Handover *self = g_new0(Handover, 1);
    self->game = game;
    return self;
}

void handover_free(Handover *handover)
{
    handover_forget(handover);
    g_free(handover);
}

static Session *present_game(const Handover *self)
{
    return cw_player_session(cw_game_view_player(self->game));
}

/* ---- The play ---- */

void handover_forget(Handover *handover)
{
    g_clear_pointer(&handover->catch_up, catch_up_free);
    g_clear_pointer(&handover->played, movie_free);
    g_clear_pointer(&handover->played_in, session_unref);
}

void handover_remember(Handover *handover)
{
    if (!present_game(handover))
        return;
    handover_forget(handover);
    handover->played = cw_time_machine_movie(cw_game_view_time_machine(handover->game));
    handover->played_in = session_ref(present_game(handover));
}

bool handover_has_play(const Handover *handover)
{
    return present_game(handover) || handover->played;
}

/* NULL if the new game must start afresh, as it does on another console. */
static Movie *take_play(Handover *self, const Session *session)
{
    Movie *replay = NULL;
    if (self->played && g_str_equal(machine_info(session_machine(self->played_in))->console,
                                    machine_info(session_machine(session))->console)) {
        replay = g_steal_pointer(&self->played);
        movie_carry_over(replay, session_symbols(self->played_in), session_symbols(session));
    }
    handover_forget(self);
    return replay;
}

/* ---- Live assets ----
 *
 * The play is replayed in the new build, so it is just what a fresh one would give. Until then the
 * old build runs on, with as much of the new art as it can take. */

static ReplayReason reload_reason(const Handover *self)
{
    return cw_time_machine_stays_paused(cw_game_view_time_machine(self->game))
               ? REPLAY_FOR_ASSET_IN_PAUSE
               : REPLAY_FOR_ASSET;
}

/* What was played during the replay is added to it. If the user has gone back in time meanwhile,
 * the replay starts again. */
static void replace_game(void *handover, Session *session, Playback *playback)
{
    Handover *self = handover;
    if (!present_game(self)) {
        playback_free(playback);
        return;
    }
    handover_remember(self);
    Movie *movie = take_play(self, session);
    if (playback_extend(playback, movie)) {
        cw_game_view_replace(self->game, session, playback, reload_reason(self));
        return;
    }
    playback_free(playback);
    g_autoptr(Session) afresh = session_new_run(session);
    self->catch_up = catch_up_start(afresh, movie, replace_game, self);
}

static bool is_same_rom(const Handover *self, const Session *session)
{
    g_autofree char *digest = movie_digest_rom(session_machine(session));
    return g_str_equal(self->played->rom_digest, digest);
}

static bool can_go_on_meanwhile(const Handover *self, const Session *session)
{
    return !cw_player_paused(cw_game_view_player(self->game)) &&
           g_str_equal(self->played->model, machine_info(session_machine(session))->model);
}

static void reload_meanwhile(Handover *self, Session *session)
{
    GRecMutexLocker *lock = session_lock(self->played_in);
    asset_preview(self->played_in, session);
    g_rec_mutex_locker_free(lock);
    Movie *movie = take_play(self, session);
    self->catch_up = catch_up_start(session, movie, replace_game, self);
}

/* ---- A new game ---- */

void handover_play(Handover *handover, Session *session, Arrival arrival, const char *name,
                   const char *battery_path)
{
    const bool reloads_live = arrival == ARRIVAL_RELOADED && present_game(handover);
    const bool may_have_preview = handover->catch_up;
    handover_remember(handover);
    if (reloads_live && !may_have_preview && is_same_rom(handover, session))
        return;
    if (reloads_live && can_go_on_meanwhile(handover, session)) {
        reload_meanwhile(handover, session);
        return;
    }
    if (arrival == ARRIVAL_AFRESH)
        handover_forget(handover);
    cw_game_view_play(handover->game, session, name, battery_path, take_play(handover, session),
                      arrival == ARRIVAL_RELOADED ? reload_reason(handover) : REPLAY_FOR_BUILD);
    if (session_symbols_problem(session))
        cw_context_say(cw_game_view_context(handover->game), _("Running without names: %s"),
                       session_symbols_problem(session));
}
