#include "app/ui/timeline/time_machine.h"

#include <glib/gi18n.h>

#include "app/ui/signals.h"
#include "emulation/debug/history/writer.h"
#include "emulation/debug/profiler.h"

enum {
    SLICE_MICROSECONDS = 16000,
    REWIND_TICK_MILLISECONDS = 16,
    SETTLE_MILLISECONDS = 200,
};

/* Rewinding starts at the speed of play, and gains this much of it each second. */
#define REWIND_GAIN 2.0

/* At most one of `playback`, `writer` and `stopper` is set. */
typedef struct Journey {
    guint source;
    Session *session;
    char *text; /* the writer's subject, or what to say if the stopper never stops */
    Playback *playback;
    ReplayReason reason;
    WriterSearch *writer;
    const ObserverClass *stopper;
    uint64_t before, start;
} Journey;

struct _CwTimeMachine {
    GObject parent_instance;
    CwContext *context;
    CwPlayer *player;
    Journey journey;
    guint settling, rewinding;
    int64_t rewind_began;
    uint64_t rewind_from;
    bool resumes;   /* when the rewinding ends */
    bool explained; /* that F5 replays */
};

G_DEFINE_FINAL_TYPE(CwTimeMachine, cw_time_machine, G_TYPE_OBJECT)

static History *history_of(const Session *session)
{
    return session_observer(session, &history_observer);
}

static MachinePosition position_of(CwTimeMachine *self)
{
    Session *session = cw_player_session(self->player);
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    return machine_position(session_machine(session));
}

static void end_journey(CwTimeMachine *self)
{
    Journey *journey = &self->journey;
    g_clear_handle_id(&self->settling, g_source_remove);
    g_clear_handle_id(&self->rewinding, g_source_remove);
    if (!journey->session)
        return;
    g_clear_handle_id(&journey->source, g_source_remove);
    GRecMutexLocker *lock = session_lock(journey->session);
    g_clear_pointer(&journey->playback, playback_free);
    g_clear_pointer(&journey->writer, writer_search_free);
    if (journey->stopper)
        session_release(journey->session, journey->stopper);
    g_rec_mutex_locker_free(lock);
    session_unref(journey->session);
    g_free(journey->text);
    *journey = (Journey){0};
}

/* ---- Short journeys ---- */

/* Once the user has stopped somewhere, the profiler gets its seconds of history back. */
static gboolean settle(void *data)
{
    CwTimeMachine *self = data;
    self->settling = 0;
    cw_player_recall(self->player, PROFILE_HISTORY);
    return G_SOURCE_REMOVE;
}

static void settle_soon(CwTimeMachine *self)
{
    g_clear_handle_id(&self->settling, g_source_remove);
    self->settling = g_timeout_add(SETTLE_MILLISECONDS, settle, self);
}

static void go_to_frame(CwTimeMachine *self, uint64_t frame)
{
    History *history = history_of(cw_player_begin_travel(self->player));
    history_seek(history, history_frame_start(history, frame));
    cw_player_end_travel(self->player);
    settle_soon(self);
}

void cw_time_machine_seek(CwTimeMachine *self, uint64_t frame)
{
    end_journey(self);
    go_to_frame(self, frame);
}

void cw_time_machine_step_back(CwTimeMachine *self, SessionStep step)
{
    end_journey(self);
    history_step_back(history_of(cw_player_begin_travel(self->player)), step);
    cw_player_end_travel(self->player);
    settle_soon(self);
}

static gboolean rewind_more(void *data)
{
    CwTimeMachine *self = data;
    const MachineInfo *info = machine_info(session_machine(cw_player_session(self->player)));
    const double held = (double)(g_get_monotonic_time() - self->rewind_began) / G_USEC_PER_SEC;
    const double seconds = held + REWIND_GAIN * held * held / 2;
    const uint64_t frames = 1 + (uint64_t)(seconds * info->clock_rate / info->frame_clocks);
    go_to_frame(self, self->rewind_from - MIN(self->rewind_from, frames));
    return G_SOURCE_CONTINUE;
}

static void set_rewinding(CwTimeMachine *self, bool rewinding)
{
    if (rewinding == (self->rewinding != 0) || !cw_player_session(self->player))
        return;
    end_journey(self);
    if (!rewinding) {
        settle_soon(self);
        cw_player_set_paused(self->player, !self->resumes);
        return;
    }
    self->resumes = !cw_player_paused(self->player);
    self->rewind_began = g_get_monotonic_time();
    self->rewind_from = position_of(self).frame;
    rewind_more(self);
    self->rewinding = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, REWIND_TICK_MILLISECONDS,
                                         rewind_more, self, NULL);
}

/* ---- Long journeys ---- */

static void show_line(CwTimeMachine *self, SourceLine line)
{
    if (line.file && line.number)
        cw_context_request_source(self->context, line.file->path, line.number);
}

static void finish_replay(CwTimeMachine *self, ReplayReason reason, PlaybackResult result)
{
    if (result == PLAYBACK_LOST) {
        cw_context_say(self->context,
                       _("The game stopped reading the pad, so the replay ended early"));
    } else if (reason == REPLAY_FOR_STATE && result != PLAYBACK_EXACT) {
        cw_context_say(self->context,
                       _("The state is from another build or release, so the game may differ"));
    } else if (reason == REPLAY_FOR_BUILD && !self->explained) {
        cw_context_say(self->context, _("Replayed to where you were. Ctrl+F5 starts afresh."));
        self->explained = true;
    }
    if (reason != REPLAY_FOR_ASSET_IN_PAUSE)
        cw_player_set_paused(self->player, false);
}

static void finish_writer(CwTimeMachine *self, GArray *writes, const char *subject)
{
    if (writes->len == 0) {
        cw_context_say(self->context, _("The game has not written %s"), subject);
        return;
    }
    cw_context_set_writes(self->context, writes, subject);
    show_line(self, g_array_index(writes, Write, writes->len - 1).where.line);
    cw_context_request_panel(self->context, "writer");
}

static SourceLine present_line(Session *session)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    return call_stack_user_line(session_observer(session, &call_stack_observer),
                                machine_position(session_machine(session)).pc);
}

static SearchResult search_more(Journey *journey, int64_t deadline)
{
    if (journey->writer)
        return writer_search_run(journey->writer, deadline);
    History *history = history_of(journey->session);
    const SearchResult result =
        history_search_back(history, journey->stopper, &journey->before, deadline);
    if (result == SEARCH_NOTHING)
        history_seek(history, journey->start);
    return result;
}

static gboolean travel_more(void *data)
{
    CwTimeMachine *self = data;
    Journey *journey = &self->journey;
    const int64_t deadline = g_get_monotonic_time() + SLICE_MICROSECONDS;
    Session *session = cw_player_begin_travel(self->player);
    const bool replays = journey->playback;
    const PlaybackResult played =
        replays ? playback_run(journey->playback, deadline) : PLAYBACK_UNFINISHED;
    const SearchResult found = replays ? SEARCH_UNFINISHED : search_more(journey, deadline);
    cw_player_end_travel(self->player);
    if (played == PLAYBACK_UNFINISHED && found == SEARCH_UNFINISHED)
        return G_SOURCE_CONTINUE;

    const ReplayReason reason = journey->reason;
    g_autofree char *text = g_steal_pointer(&journey->text);
    g_autoptr(GArray) writes =
        journey->writer ? g_array_ref(writer_search_writes(journey->writer)) : NULL;
    end_journey(self);
    settle_soon(self);
    if (replays)
        finish_replay(self, reason, played);
    else if (writes)
        finish_writer(self, writes, text);
    else if (found == SEARCH_FOUND)
        show_line(self, present_line(session));
    else
        cw_context_say(self->context, "%s", text);
    cw_context_advance(self->context);
    return G_SOURCE_REMOVE;
}

/* Returns with the session locked, for the caller to say where to go and then call set_off(). */
static Journey *prepare(CwTimeMachine *self, const char *text)
{
    end_journey(self);
    self->journey.session = session_ref(cw_player_begin_travel(self->player));
    self->journey.text = g_strdup(text);
    return &self->journey;
}

/* The first slice is made at once, and is usually the only one. */
static void set_off(CwTimeMachine *self)
{
    cw_player_end_travel(self->player);
    if (travel_more(self))
        self->journey.source = g_idle_add(travel_more, self);
}

void cw_time_machine_run_back(CwTimeMachine *self, const ObserverClass *class, const char *nothing)
{
    Journey *journey = prepare(self, nothing);
    journey->stopper = class;
    journey->before = journey->start = position_of(self).clock;
    session_hold(journey->session, class);
    set_off(self);
}

static void on_writer_asked(CwTimeMachine *self, const WriteTarget *target, const char *subject)
{
    Journey *journey = prepare(self, subject);
    journey->writer = writer_search_new(journey->session, *target);
    set_off(self);
}

void cw_time_machine_replay(CwTimeMachine *self, Movie *movie, ReplayReason reason)
{
    Journey *journey = prepare(self, NULL);
    journey->playback = playback_new(journey->session, movie);
    journey->reason = reason;
    set_off(self);
}

void cw_time_machine_resume(CwTimeMachine *self, Playback *playback, ReplayReason reason)
{
    Journey *journey = prepare(self, NULL);
    /* The player has loaded the save file over the replay's own battery RAM. */
    history_seek(history_of(journey->session), position_of(self).clock);
    journey->playback = playback;
    journey->reason = reason;
    set_off(self);
}

Movie *cw_time_machine_movie(CwTimeMachine *self)
{
    if (self->journey.playback)
        return movie_copy(playback_movie(self->journey.playback), UINT32_MAX);
    Session *session = cw_player_session(self->player);
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    return history_movie(history_of(session));
}

bool cw_time_machine_stays_paused(CwTimeMachine *self)
{
    return self->journey.playback ? self->journey.reason == REPLAY_FOR_ASSET_IN_PAUSE
                                  : cw_player_paused(self->player);
}

const char *cw_time_machine_activity(CwTimeMachine *self)
{
    if (self->journey.playback)
        return _("Replaying…");
    return self->journey.session ? _("Searching…") : NULL;
}

/* ---- The object ---- */

CwTimeMachine *cw_time_machine_new(CwContext *context, CwPlayer *player)
{
    CwTimeMachine *self = g_object_new(CW_TYPE_TIME_MACHINE, NULL);
    self->context = g_object_ref(context);
    self->player = g_object_ref(player);
    signals_connect(player, "commanded", end_journey, self);
    signals_connect(context, "writer-asked", on_writer_asked, self);
    return self;
}

CwContext *cw_time_machine_context(CwTimeMachine *self)
{
    return self->context;
}

CwPlayer *cw_time_machine_player(CwTimeMachine *self)
{
    return self->player;
}

static void cw_time_machine_set_property(GObject *object, guint id G_GNUC_UNUSED,
                                         const GValue *value, GParamSpec *property G_GNUC_UNUSED)
{
    set_rewinding(CW_TIME_MACHINE(object), g_value_get_boolean(value));
}

static void cw_time_machine_finalize(GObject *object)
{
    CwTimeMachine *self = CW_TIME_MACHINE(object);
    end_journey(self);
    g_object_unref(self->context);
    g_object_unref(self->player);
    G_OBJECT_CLASS(cw_time_machine_parent_class)->finalize(object);
}

static void cw_time_machine_class_init(CwTimeMachineClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = cw_time_machine_set_property;
    object_class->finalize = cw_time_machine_finalize;
    g_object_class_install_property(
        object_class, 1, g_param_spec_boolean("rewinding", NULL, NULL, false, G_PARAM_WRITABLE));
}

static void cw_time_machine_init(CwTimeMachine *self G_GNUC_UNUSED)
{
}
