#include "emulation/debug/history/playback.h"

#include <string.h>

#include "emulation/debug/history/private.h"

enum {
    /* A game that polls no more is given this many frames beyond the movie's own. */
    PATIENCE = 600
};

struct Playback {
    Session *session;
    History *history;
    Movie *movie;
    bool by_clock; /* for the very ROM that was recorded; otherwise by polls */
    uint32_t next; /* input */
    Stamp last;    /* of the input before it */
};

/* ---- Starting ---- */

static bool is_same_console(const Session *session, const Movie *movie)
{
    return movie_is_of_rom(movie, session_machine(session)) &&
           g_str_equal(machine_info(session_machine(session))->model, movie->model);
}

bool playback_can_reuse(const Session *session, const Movie *movie)
{
    const History *history = session_observer(session, &history_observer);
    return history && is_same_console(session, movie) &&
           g_bytes_equal(history->log->battery, movie->battery);
}

static bool is_same_input(const LoggedInput *first, const LoggedInput *second)
{
    const MachineInput *a = &first->what;
    const MachineInput *b = &second->what;
    return first->when.clock == second->when.clock && a->kind == b->kind &&
           a->number == b->number && a->index == b->index && a->value == b->value &&
           place_equal(a->place, b->place) && a->size == b->size &&
           (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

static uint64_t clock_of_input(const Movie *movie, uint32_t index)
{
    return index < movie->inputs->len ? movie_input(movie, index)->when.clock : UINT64_MAX;
}

static uint32_t count_shared_inputs(const Movie *first, const Movie *second)
{
    uint32_t shared = 0;
    while (shared < MIN(first->inputs->len, second->inputs->len) &&
           is_same_input(movie_input(first, shared), movie_input(second, shared)))
        shared++;
    return shared;
}

static void start_again(Playback *playback, uint64_t clock)
{
    history_restore(playback->history, clock);
    history_branch(playback->history);
    playback->next = playback->history->progress.inputs;
}

/* What the history has in common with the movie need not be run again. */
static void skip_shared_past(Playback *playback)
{
    const Movie *log = playback->history->log;
    const Movie *movie = playback->movie;
    const uint32_t shared = count_shared_inputs(log, movie);
    const uint64_t parting = MIN(clock_of_input(log, shared), clock_of_input(movie, shared));
    if (parting <= movie->end.clock) {
        start_again(playback, parting);
    } else {
        history_seek(playback->history, movie->end.clock);
        playback->next = playback->history->progress.inputs;
    }
}

Playback *playback_new(Session *session, Movie *movie)
{
    Playback *playback = g_new0(Playback, 1);
    playback->session = session_ref(session);
    playback->movie = movie;
    playback->by_clock = is_same_console(session, movie);
    playback->history = session_observer(session, &history_observer);
    if (playback->history) {
        skip_shared_past(playback);
        return playback;
    }
    /* A build with another cartridge may refuse it, and starts blank as it would from the file. */
    if (g_bytes_get_size(movie->battery) > 0)
        machine_load_battery(session_machine(session), movie->battery, 0, NULL);
    playback->history = session_hold(session, &history_observer);
    return playback;
}

bool playback_extend(Playback *playback, Movie *movie)
{
    const Movie *played = playback->movie;
    const uint32_t shared = count_shared_inputs(played, movie);
    if (shared < played->inputs->len || !g_bytes_equal(played->battery, movie->battery) ||
        MIN(movie->end.clock, clock_of_input(movie, shared)) < played->end.clock)
        return false;
    movie_free(playback->movie);
    playback->movie = movie;
    return true;
}

void playback_free(Playback *playback)
{
    movie_free(playback->movie);
    session_unref(playback->session);
    g_free(playback);
}

/* ---- Running ---- */

static Stamp next_stamp(const Playback *playback)
{
    const Movie *movie = playback->movie;
    return playback->next < movie->inputs->len ? movie_input(movie, playback->next)->when
                                               : movie->end;
}

/* Buttons come as long after their poll as they did, unless the next poll might miss them. */
static bool is_due(const Playback *playback, Stamp now)
{
    const Stamp then = next_stamp(playback);
    if (playback->by_clock)
        return now.clock >= then.clock;
    if (now.polls != then.polls)
        return now.polls > then.polls;
    const Polls *polls = playback->history->polls;
    const Movie *movie = playback->movie;
    const bool is_buttons = playback->next < movie->inputs->len &&
                            movie_input(movie, playback->next)->what.kind == INPUT_BUTTONS;
    const bool between_frames = now.clock == history_frame_start(playback->history, now.frame);
    return polls_called(polls) || (now.clock >= polls_over_at(polls) &&
                                   ((between_frames && now.poll_frames >= then.poll_frames) ||
                                    (is_buttons && !polls_are_calls(polls))));
}

static PlaybackResult check_ram(Playback *playback)
{
    g_autofree char *digest = movie_digest_ram(session_machine(playback->session));
    if (g_str_equal(digest, playback->movie->ram_digest))
        return PLAYBACK_EXACT;
    if (!playback->by_clock)
        return PLAYBACK_FOLLOWED;
    /* An emulator that has grown more exact keeps other time. */
    playback->by_clock = false;
    playback->last = (Stamp){0};
    start_again(playback, 0);
    return PLAYBACK_UNFINISHED;
}

static PlaybackResult advance(Playback *playback)
{
    const Polls *polls = playback->history->polls;
    const Stamp now = polls_stamp(polls);
    const Stamp then = next_stamp(playback);
    if (is_due(playback, now)) {
        if (playback->next == playback->movie->inputs->len)
            return check_ram(playback);
        movie_apply(movie_input(playback->movie, playback->next++), playback->session);
        playback->last = then;
        return PLAYBACK_UNFINISHED;
    }
    if (playback->by_clock) {
        session_run_until(playback->session, then.clock);
        return PLAYBACK_UNFINISHED;
    }
    /* No pause between polls can have been longer than the one between two inputs. */
    const int64_t pause = (int64_t)then.frame - playback->last.frame + playback->last.poll_frames;
    if (now.poll_frames > MAX(pause, 0) + PATIENCE)
        return PLAYBACK_LOST;
    const bool mid_poll = now.polls == then.polls && now.clock < polls_over_at(polls);
    session_run_until(playback->session, mid_poll ? polls_over_at(polls) : UINT64_MAX);
    return PLAYBACK_UNFINISHED;
}

/* To run on with the picture is far quicker than to seek back for it. */
static PlaybackResult advance_in_sight(Playback *playback)
{
    session_set_replay(playback->session, (SessionReplay){.on = true, .guest = &polls_observer});
    const uint64_t frames = history_frames(playback->history);
    PlaybackResult result = PLAYBACK_UNFINISHED;
    while (result == PLAYBACK_UNFINISHED &&
           history_frames(playback->history) - frames < SEEN_FRAMES)
        result = advance(playback);
    session_set_replay(playback->session, (SessionReplay){0});
    return result;
}

PlaybackResult playback_run(Playback *playback, int64_t deadline)
{
    session_set_replay(playback->session,
                       (SessionReplay){.on = true, .unseen = true, .guest = &polls_observer});
    PlaybackResult result = PLAYBACK_UNFINISHED;
    do
        result = advance(playback);
    while (result == PLAYBACK_UNFINISHED && g_get_monotonic_time() < deadline);
    if (result == PLAYBACK_UNFINISHED)
        result = advance_in_sight(playback);
    /* This draws the picture. */
    if (result != PLAYBACK_UNFINISHED)
        history_seek(playback->history, history_now(playback->history));
    return result;
}

const Movie *playback_movie(const Playback *playback)
{
    return playback->movie;
}
