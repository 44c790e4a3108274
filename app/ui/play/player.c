#include "app/ui/play/player.h"

#include <stdatomic.h>

#include "app/ui/heap.h"
#include "app/ui/play/battery.h"
#include "app/ui/play/speaker.h"
#include "app/ui/settings.h"
#include "app/ui/signals.h"
#include "emulation/debug/history.h"
#include "emulation/debug/stepper.h"

/* In microseconds. */
enum {
    LONGEST_CATCH_UP = 150000, /* after a longer stall the lost time is given up */
    SHORTEST_WAIT = 300,       /* locks are not fair: without a gap the window might never get in */
};

enum {
    PROPERTY_PAUSED = 1,
    PROPERTY_FAST_FORWARD,
};

struct _CwPlayer {
    GObject parent_instance;
    Session *session;
    Battery *battery;
    char *battery_path;
    GRecMutexLocker *travel_lock;
    Speaker *speaker;
    bool hushed;
    GThread *thread;
    GSource *news; /* made ready by the thread after each frame */
    bool announced_paused;

    GMutex mutex; /* for sleeping on `woken` */
    GCond woken;
    atomic_bool stopping, paused, fast_forward;
    atomic_uint fast_speed;
    atomic_uint recall; /* frames that are to be run again during this pause */
    _Atomic uint16_t held[MACHINE_PADS], pressed[MACHINE_PADS];
    atomic_uchar key;
    GAsyncQueue *typed; /* each change of `key`, plus one; a frame takes one, so none is missed */
    _Atomic(GError *) failure; /* for the window to hear of */
};

G_DEFINE_FINAL_TYPE(CwPlayer, cw_player, G_TYPE_OBJECT)

/* ---- The playing thread ---- */

static History *history_of(CwPlayer *self)
{
    return session_observer(self->session, &history_observer);
}

static uint8_t next_key(CwPlayer *self)
{
    const uint32_t change = GPOINTER_TO_UINT(g_async_queue_try_pop(self->typed));
    return change ? change - 1 : self->key;
}

static MachineStop run_step(CwPlayer *self, SessionStep step)
{
    for (uint32_t pad = 0; pad < MACHINE_PADS && !history_in_past(history_of(self)); pad++)
        machine_set_buttons(session_machine(self->session), pad,
                            self->held[pad] | atomic_exchange(&self->pressed[pad], 0));
    if (!history_in_past(history_of(self)))
        machine_set_key(session_machine(self->session), next_key(self));
    const MachineStop stop = session_step(self->session, step);
    GError *failure = NULL;
    if (session_check_running(self->session, &failure))
        return stop;
    failure = atomic_exchange(&self->failure, failure);
    g_clear_error(&failure);
    return STOP_PROBE;
}

static void recall_if_asked(CwPlayer *self)
{
    const uint32_t frames = atomic_exchange(&self->recall, 0);
    if (frames == 0 || !self->paused)
        return;
    history_recall(history_of(self), frames);
    g_source_set_ready_time(self->news, 0);
}

/* Returns how long the frame should last, in microseconds. */
static double play_frame(CwPlayer *self)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(self->session);
    recall_if_asked(self);
    if (self->paused)
        return 0;
    const Machine *machine = session_machine(self->session);
    const uint64_t start = machine_position(machine).clock;
    /* To play on starts a new future, but a step keeps to the one there is. */
    if (!session_observer(self->session, &stepper_observer))
        history_branch(history_of(self));
    if (run_step(self, STEP_FRAME) == STOP_PROBE)
        self->paused = true;
    g_source_set_ready_time(self->news, 0);

    const double duration = (double)(machine_position(machine).clock - start) * G_USEC_PER_SEC /
                            machine_info(machine)->clock_rate;
    if (self->fast_forward || self->paused) {
        speaker_rest(self->speaker);
        return duration / self->fast_speed;
    }
    speaker_play(self->speaker, machine_sound(machine));
    return duration * speaker_pace(self->speaker);
}

/* Sleeps until `due`, and through any pause. Returns false when it is time to stop. */
static bool wait_for_frame(CwPlayer *self, double *due)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&self->mutex);
    const int64_t now = g_get_monotonic_time();
    if (*due < (double)(now - LONGEST_CATCH_UP))
        *due = (double)now;
    const int64_t until = MAX((int64_t)*due, now + SHORTEST_WAIT);
    while (!self->stopping && g_cond_wait_until(&self->woken, &self->mutex, until))
        continue;
    while (!self->stopping && self->paused && !self->recall) {
        speaker_rest(self->speaker);
        g_cond_wait(&self->woken, &self->mutex);
        *due = (double)g_get_monotonic_time();
    }
    return !self->stopping;
}

static void *play(void *data)
{
    CwPlayer *self = data;
    double due = 0;
    speaker_rest(self->speaker);
    while (wait_for_frame(self, &due))
        due += play_frame(self);
    return NULL;
}

static void wake(CwPlayer *self)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&self->mutex);
    g_cond_signal(&self->woken);
}

/* ---- Telling the window ---- */

static void announce_save_error(CwPlayer *self, GError *error)
{
    if (error)
        g_signal_emit_by_name(self, "save-failed", error->message);
    g_clear_error(&error);
}

static void announce(CwPlayer *self)
{
    if (self->announced_paused != self->paused) {
        self->announced_paused = self->paused;
        g_object_notify(G_OBJECT(self), "paused");
    }
    if (self->battery)
        announce_save_error(self, battery_take_error(self->battery));
    g_autoptr(GError) failure = atomic_exchange(&self->failure, NULL);
    if (failure)
        g_signal_emit_by_name(self, "game-failed", failure->message);
    if (self->session)
        g_signal_emit_by_name(self, "advanced");
}

static gboolean dispatch_news(GSource *source, GSourceFunc callback G_GNUC_UNUSED, void *self)
{
    g_source_set_ready_time(source, -1);
    announce(self);
    return G_SOURCE_CONTINUE;
}

/* ---- Control ---- */

CwPlayer *cw_player_new(void)
{
    return g_object_new(CW_TYPE_PLAYER, NULL);
}

static void apply_settings(CwPlayer *self)
{
    GSettings *settings = settings_get();
    self->fast_speed = g_settings_get_uint(settings, "fast-forward-speed");
    if (self->speaker)
        speaker_set_volume(self->speaker, self->hushed ? 0 : settings_volume());
}

void cw_player_set_hushed(CwPlayer *self, bool hushed)
{
    self->hushed = hushed;
    apply_settings(self);
}

static void take_session(CwPlayer *self, Session *session, const char *battery_path)
{
    cw_player_stop(self);
    if (battery_path) {
        g_free(self->battery_path);
        self->battery_path = g_strdup(battery_path);
    }
    if (!self->speaker)
        self->speaker = speaker_new();
    apply_settings(self);
    self->session = session_ref(session);
    self->battery = battery_new(session, self->battery_path);
    self->stopping = false;
    self->recall = 0;
}

void cw_player_start(CwPlayer *self, Session *session, const char *battery_path)
{
    take_session(self, session, battery_path);
    GRecMutexLocker *lock = session_lock(session);
    session_hold(session, &history_observer);
    g_rec_mutex_locker_free(lock);
    self->paused = false;
    self->thread = g_thread_new("player", play, self);
    announce(self);
}

void cw_player_insert(CwPlayer *self, Session *session, const char *battery_path)
{
    take_session(self, session, battery_path);
    self->paused = true;
    self->thread = g_thread_new("player", play, self);
}

void cw_player_stop(CwPlayer *self)
{
    if (!self->session)
        return;
    g_signal_emit_by_name(self, "commanded");
    self->stopping = true;
    wake(self);
    g_thread_join(g_steal_pointer(&self->thread));
    if (self->battery)
        announce_save_error(self, battery_finish(g_steal_pointer(&self->battery)));
    g_clear_pointer(&self->session, session_unref);
    heap_trim_soon();
}

Session *cw_player_session(CwPlayer *self)
{
    return self->session;
}

void cw_player_set_paused(CwPlayer *self, bool paused)
{
    if (!self->session)
        return;
    if (!paused)
        g_signal_emit_by_name(self, "commanded");
    GRecMutexLocker *lock = session_lock(self->session);
    self->paused = paused;
    g_rec_mutex_locker_free(lock);
    wake(self);
    announce(self);
}

bool cw_player_paused(CwPlayer *self)
{
    return self->paused;
}

void cw_player_step(CwPlayer *self, SessionStep step)
{
    g_signal_emit_by_name(self, "commanded");
    GRecMutexLocker *lock = session_lock(self->session);
    self->paused = true;
    run_step(self, step);
    g_rec_mutex_locker_free(lock);
    announce(self);
}

void cw_player_reset(CwPlayer *self)
{
    g_signal_emit_by_name(self, "commanded");
    GRecMutexLocker *lock = session_lock(self->session);
    session_reset(self->session);
    g_rec_mutex_locker_free(lock);
    announce(self);
}

void cw_player_recall(CwPlayer *self, uint32_t frames)
{
    self->recall = frames;
    wake(self);
}

Session *cw_player_begin_travel(CwPlayer *self)
{
    self->travel_lock = session_lock(self->session);
    self->recall = 0;
    self->paused = true;
    if (self->battery)
        battery_before_travel(self->battery);
    return self->session;
}

void cw_player_end_travel(CwPlayer *self)
{
    if (self->battery)
        battery_after_travel(self->battery);
    g_clear_pointer(&self->travel_lock, g_rec_mutex_locker_free);
    announce(self);
}

void cw_player_set_buttons(CwPlayer *self, uint32_t pad, uint16_t buttons)
{
    const uint16_t before = atomic_exchange(&self->held[pad], buttons);
    if (!self->paused)
        self->pressed[pad] |= buttons & ~before;
}

void cw_player_set_key(CwPlayer *self, uint8_t key)
{
    if (atomic_exchange(&self->key, key) != key && !self->paused)
        g_async_queue_push(self->typed, GUINT_TO_POINTER(key + 1));
}

bool cw_player_has_keyboard(CwPlayer *self)
{
    return self->session && machine_info(session_machine(self->session))->has_keyboard;
}

/* ---- The object ---- */

static void cw_player_get_property(GObject *object, guint id, GValue *value,
                                   GParamSpec *property G_GNUC_UNUSED)
{
    CwPlayer *self = CW_PLAYER(object);
    g_value_set_boolean(value, id == PROPERTY_PAUSED ? self->paused : self->fast_forward);
}

static void cw_player_set_property(GObject *object, guint id G_GNUC_UNUSED, const GValue *value,
                                   GParamSpec *property G_GNUC_UNUSED)
{
    CW_PLAYER(object)->fast_forward = g_value_get_boolean(value);
}

static void cw_player_dispose(GObject *object)
{
    cw_player_stop(CW_PLAYER(object));
    G_OBJECT_CLASS(cw_player_parent_class)->dispose(object);
}

static void cw_player_finalize(GObject *object)
{
    CwPlayer *self = CW_PLAYER(object);
    g_autoptr(GError) unheard = self->failure;
    g_async_queue_unref(self->typed);
    g_free(self->battery_path);
    g_clear_pointer(&self->speaker, speaker_free);
    g_source_destroy(self->news);
    g_source_unref(self->news);
    g_mutex_clear(&self->mutex);
    g_cond_clear(&self->woken);
    G_OBJECT_CLASS(cw_player_parent_class)->finalize(object);
}

static void cw_player_class_init(CwPlayerClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = cw_player_get_property;
    object_class->set_property = cw_player_set_property;
    object_class->dispose = cw_player_dispose;
    object_class->finalize = cw_player_finalize;
    g_object_class_install_property(
        object_class, PROPERTY_PAUSED,
        g_param_spec_boolean("paused", NULL, NULL, false, G_PARAM_READABLE));
    g_object_class_install_property(
        object_class, PROPERTY_FAST_FORWARD,
        g_param_spec_boolean("fast-forward", NULL, NULL, false, G_PARAM_READWRITE));
    signals_add(class, "advanced", G_TYPE_NONE);
    signals_add(class, "commanded", G_TYPE_NONE);
    signals_add(class, "game-failed", G_TYPE_STRING);
    signals_add(class, "save-failed", G_TYPE_STRING);
}

static void cw_player_init(CwPlayer *self)
{
    static GSourceFuncs news_functions = {.dispatch = dispatch_news};
    self->typed = g_async_queue_new();
    g_mutex_init(&self->mutex);
    g_cond_init(&self->woken);
    self->news = g_source_new(&news_functions, sizeof(GSource));
    g_source_set_callback(self->news, NULL, self, NULL);
    g_source_attach(self->news, NULL);
    g_signal_connect_object(settings_get(), "changed", G_CALLBACK(apply_settings), self,
                            G_CONNECT_SWAPPED);
}
