/* Moving through a history: each journey restores a checkpoint and runs on from it. */
#include "emulation/debug/history/private.h"

enum {
    WIDENING = 8,
};

static uint64_t frame_at(const History *history, uint64_t clock)
{
    uint64_t frame = 0;
    for (uint64_t after = history_frames(history) + 1; after - frame > 1;) {
        const uint64_t middle = (frame + after) / 2;
        if (history_frame_start(history, middle) <= clock)
            frame = middle;
        else
            after = middle;
    }
    return frame;
}

/* It is the start of a frame, because a core that is stopped within one has to notice a wait loop
 * all over again, and the profile would not be what it was. */
static uint64_t frames_before(const History *history, uint64_t clock, uint32_t frames)
{
    const uint64_t frame = frame_at(history, clock);
    return history_frame_start(history, frame - MIN(frame, frames));
}

/* Returns the checkpoint's clock. */
static uint64_t start_from(History *history, uint64_t clock, const ObserverClass *guest)
{
    session_set_replay(history->session,
                       (SessionReplay){.on = true, .unseen = true, .guest = guest});
    history_restore(history, clock);
    const uint64_t start = history_now(history);
    history_follow(history);
    return start;
}

/* Returns the last moment on the way at which the guest stopped the run, or 0. */
static uint64_t run_to(History *history, uint64_t clock)
{
    uint64_t last_stop = 0;
    while (history_now(history) < clock) {
        if (session_run_until(history->session, clock) == STOP_PROBE &&
            history_now(history) <= clock)
            last_stop = history_now(history);
    }
    return last_stop;
}

static void travel(History *history, uint64_t clock, uint32_t frames, const ObserverClass *guest)
{
    clock = MIN(clock, history->end);
    start_from(history, frames_before(history, clock, MAX(frames, SEEN_FRAMES)), guest);
    run_to(history, frames_before(history, clock, SEEN_FRAMES));
    session_set_replay(history->session, (SessionReplay){.on = true, .guest = guest});
    run_to(history, clock);
    session_set_replay(history->session, (SessionReplay){0});
}

void history_seek(History *history, uint64_t clock)
{
    travel(history, clock, 0, NULL);
}

void history_recall(History *history, uint32_t frames)
{
    travel(history, history_now(history), frames, NULL);
}

/* ---- Stepping back ---- */

typedef struct Approach {
    History *history;
    uint64_t limit;
} Approach;

static MachineStop run_to_limit(void *data, uint64_t clock)
{
    const Approach *approach = data;
    const MachineStop stop = session_run_until(approach->history->session, clock);
    return history_now(approach->history) >= approach->limit ? STOP_PROBE : stop;
}

/* Steps forwards from ever further back, until a step ends short of the present. */
static uint64_t previous_step(History *history, SessionStep step)
{
    const MachineInfo *info = machine_info(history->machine);
    Approach approach = {history, history_now(history)};
    uint64_t found = 0;
    uint64_t from = approach.limit;
    for (uint64_t reach = 2 * info->frame_clocks / info->lines; !found && from > 0;
         reach *= WIDENING) {
        from = approach.limit - MIN(approach.limit, reach);
        start_from(history, from, NULL);
        run_to(history, from);
        while (history_now(history) < approach.limit &&
               (step == STEP_SCANLINE ? machine_step_scanline : machine_step_instruction)(
                   history->machine, run_to_limit, &approach) != STOP_PROBE)
            found = history_now(history);
    }
    return found;
}

void history_step_back(History *history, SessionStep step)
{
    const MachinePosition now = machine_position(history->machine);
    if (step != STEP_FRAME) {
        history_seek(history, previous_step(history, step));
        return;
    }
    const bool at_start = now.frame > 0 && now.clock == history_frame_start(history, now.frame);
    history_seek(history, history_frame_start(history, now.frame - at_start));
}

/* ---- Searching ---- */

SearchResult history_search_back(History *history, const ObserverClass *class, uint64_t *before,
                                 int64_t deadline)
{
    *before = MIN(*before, history->end + 1);
    /* A stop at a checkpoint's own moment belongs to the stretch that ends there. */
    while (*before > history_start(history) + 1) {
        const uint64_t last = *before - 1;
        *before = start_from(history, last - 1, class) + 1;
        const uint64_t stop = run_to(history, last);
        if (stop) {
            travel(history, stop, 0, class);
            return SEARCH_FOUND;
        }
        if (g_get_monotonic_time() >= deadline) {
            history_seek(history, *before - 1);
            return SEARCH_UNFINISHED;
        }
    }
    history_seek(history, 0);
    return SEARCH_NOTHING;
}
