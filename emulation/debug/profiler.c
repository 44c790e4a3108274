#include "emulation/debug/profiler.h"

enum {
    /* A wait loop may be noticed this many lines late, or left this many early. */
    SLACK_LINES = 2,
    /* Idle spans with no more than a line's part between them are drawn as one. */
    IDLE_GAPS_IN_A_LINE = 8,
    SPANS_IN_A_STEP = 64,
};

typedef struct OpenSpan {
    const Routine *routine;
    uint32_t index;
    uint32_t children; /* the time inside it that is other functions' work */
    uint32_t excluded; /* the time inside it that is idle or an interrupt's */
} OpenSpan;

/* What is counted for a function within one frame. */
typedef struct Tally {
    uint32_t calls, inclusive, exclusive;
} Tally;

typedef struct Profiler {
    Profile profile;
    Session *session;
    const Machine *machine;
    CallStack *stack;
    uint32_t line_clocks, vblank_clocks;

    ProfileFrame frame; /* the one in progress */
    uint32_t span_count;
    uint64_t frame_start;
    uint64_t idle_until;
    bool booting;    /* the display is still on from power-on, and the game has yet to wait */
    GArray *tallies; /* Tally, by routine id */
    uint32_t depth;
    OpenSpan open[CALL_STACK_MAX_DEPTH + 1]; /* the first stands for code outside any function */
} Profiler;

static uint32_t time_in_frame(const Profiler *profiler, uint64_t clock)
{
    return clock > profiler->frame_start ? clock - profiler->frame_start : 0;
}

static ProfileSpan *span_at(const Profiler *profiler, uint32_t index)
{
    return &g_array_index(profiler->frame.spans, ProfileSpan, index);
}

/* ---- Spans ---- */

/* This runs for every call, so the array grows in steps and is cut to size when the frame ends. */
static ProfileSpan *add_span(Profiler *profiler)
{
    if (profiler->span_count == profiler->frame.spans->len)
        g_array_set_size(profiler->frame.spans, profiler->span_count + SPANS_IN_A_STEP);
    return span_at(profiler, profiler->span_count++);
}

static void open_span(Profiler *profiler, const Routine *routine, uint32_t start, bool continued)
{
    *add_span(profiler) = (ProfileSpan){
        .routine = routine, .start = start, .depth = profiler->depth, .continued = continued};
    profiler->open[++profiler->depth] = (OpenSpan){routine, profiler->span_count - 1, 0, 0};
}

static void enter(void *data, const Routine *routine, uint64_t clock)
{
    Profiler *profiler = data;
    if (routine->id >= profiler->tallies->len) {
        g_array_set_size(profiler->tallies, routine->id + 1);
        g_array_set_size(profiler->profile.totals, routine->id + 1);
    }
    g_array_index(profiler->profile.totals, ProfileTotal, routine->id).routine = routine;
    g_array_index(profiler->tallies, Tally, routine->id).calls++;
    open_span(profiler, routine, time_in_frame(profiler, clock), false);
}

/* A recursive function's time is already part of its outermost call. */
static bool is_recursing(const Profiler *profiler, const Routine *routine)
{
    for (uint32_t i = profiler->depth; i > 0; i--) {
        if (profiler->open[i].routine->kind == ROUTINE_INTERRUPT)
            return false;
        if (profiler->open[i].routine == routine)
            return true;
    }
    return false;
}

static void leave(void *data, uint64_t clock)
{
    Profiler *profiler = data;
    const OpenSpan *open = &profiler->open[profiler->depth--];
    OpenSpan *parent = &profiler->open[profiler->depth];
    ProfileSpan *span = span_at(profiler, open->index);
    span->end = MAX(time_in_frame(profiler, clock), span->start + open->children + open->excluded);
    const uint32_t length = span->end - span->start;
    span->exclusive = length - open->children - open->excluded;
    if (open->routine->kind == ROUTINE_WAIT) {
        profiler->frame.idle += span->exclusive;
        profiler->idle_until = clock;
        profiler->booting = false;
        span->exclusive = 0;
    }
    span->inclusive = span->exclusive + open->children;

    const bool is_interrupt = open->routine->kind == ROUTINE_INTERRUPT;
    const uint32_t for_parent = is_interrupt ? 0 : span->inclusive;
    profiler->frame.interrupts += span->inclusive - for_parent;
    parent->children += for_parent;
    parent->excluded += length - for_parent;

    Tally *tally = &g_array_index(profiler->tallies, Tally, open->routine->id);
    tally->exclusive += span->exclusive;
    if (!is_recursing(profiler, open->routine))
        tally->inclusive += span->inclusive;
}

/* A wait loop may ask a function whether to go on, and those calls turn out to have been idle. */
static void take_back_calls(Profiler *profiler, uint32_t since)
{
    OpenSpan *waiter = &profiler->open[profiler->depth];
    const uint32_t first = profiler->depth ? waiter->index + 1 : 0;
    for (; profiler->span_count > first; profiler->span_count--) {
        const ProfileSpan *span = span_at(profiler, profiler->span_count - 1);
        if (span->start < since || span->continued || !span->routine ||
            span->routine->kind != ROUTINE_FUNCTION)
            return;
        Tally *tally = &g_array_index(profiler->tallies, Tally, span->routine->id);
        tally->calls--;
        tally->exclusive -= span->exclusive;
        tally->inclusive -= MIN(span->inclusive, tally->inclusive);
        waiter->children -= span->depth == profiler->depth ? span->inclusive : 0;
    }
}

static void note_idle(Profiler *profiler, const ProbeEvent *event)
{
    const uint32_t entered =
        profiler->depth ? span_at(profiler, profiler->open[profiler->depth].index)->start : 0;
    const uint32_t start =
        MAX(time_in_frame(profiler, MAX(event->clock, profiler->idle_until)), entered);
    take_back_calls(profiler, start);
    const uint32_t end = MAX(time_in_frame(profiler, event->clock + event->length), start);
    profiler->idle_until = profiler->frame_start + end;
    profiler->booting = false;
    profiler->frame.idle += end - start;
    profiler->open[profiler->depth].excluded += end - start;

    ProfileSpan *last = profiler->span_count ? span_at(profiler, profiler->span_count - 1) : NULL;
    if (last && !last->routine && last->depth == profiler->depth &&
        start - last->end <= profiler->line_clocks / IDLE_GAPS_IN_A_LINE) {
        last->end = end;
        return;
    }
    *add_span(profiler) = (ProfileSpan){.start = start, .end = end, .depth = profiler->depth};
}

/* Writes that go on without a break after VBlank has ended are still its work. */
static void note_video_write(Profiler *profiler, uint64_t clock)
{
    const uint32_t time = time_in_frame(profiler, clock);
    const uint32_t used = profiler->frame.vblank_used;
    if (time < profiler->vblank_clocks || (used > 0 && time < used + profiler->line_clocks))
        profiler->frame.vblank_used = time;
}

static bool report(void *observer, const ProbeEvent *event)
{
    if (event->kind == PROBE_IDLE)
        note_idle(observer, event);
    else if (event->kind == PROBE_VIDEO_WRITE || event->value == FAULT_ACCESS_WHILE_DRAWING)
        note_video_write(observer, event->clock);
    return false;
}

/* ---- Frames ---- */

static bool is_display_on(const Machine *machine)
{
    MachineBitmap bitmap;
    if (machine_bitmap(machine, &bitmap))
        return bitmap.enabled;
    MachineLayer layer;
    for (uint32_t i = 0; machine_layer(machine, i, &layer); i++) {
        if (layer.enabled)
            return true;
    }
    MachineSprite sprite;
    return machine_sprite(machine, 0, &sprite) && sprite.enabled;
}

/* A raster interrupt near the bottom of the picture does not make a waiting game late. */
static bool is_waiting(const Profiler *profiler, uint32_t now)
{
    uint32_t depth = profiler->depth;
    uint32_t since = now;
    for (uint32_t i = depth; i > 0; i--) {
        const ProfileSpan *span = span_at(profiler, profiler->open[i].index);
        if (span->routine->kind == ROUTINE_INTERRUPT && span->start > now / 2) {
            depth = i - 1;
            since = span->start;
        }
    }
    return (depth > 0 && profiler->open[depth].routine->kind == ROUTINE_WAIT) ||
           profiler->idle_until + SLACK_LINES * profiler->line_clocks >=
               profiler->frame_start + since;
}

static void add_to_totals(Profiler *profiler)
{
    const uint32_t cycle = profiler->frame.cycle_clocks;
    for (uint32_t id = 0; id < profiler->tallies->len; id++) {
        Tally *tally = &g_array_index(profiler->tallies, Tally, id);
        ProfileTotal *total = &g_array_index(profiler->profile.totals, ProfileTotal, id);
        if (tally->calls == 0 && tally->inclusive == 0)
            continue;
        total->calls += tally->calls;
        total->inclusive += tally->inclusive / cycle;
        total->exclusive += tally->exclusive / cycle;
        total->worst = MAX(total->worst, tally->inclusive / cycle);
        *tally = (Tally){0};
    }
    profiler->profile.cycles += profiler->frame.clocks / cycle;
    profiler->profile.lag_frames += profiler->frame.lag;
}

/* `spans` is an array to use again, or NULL. */
static void begin_frame(Profiler *profiler, GArray *spans)
{
    const MachinePosition now = machine_position(profiler->machine);
    profiler->frame = (ProfileFrame){
        .number = now.frame,
        .first_line = now.line,
        .spans = spans ? spans : g_array_new(false, false, sizeof(ProfileSpan)),
    };
    profiler->span_count = 0;
    profiler->frame_start = now.clock;
    profiler->open[0] = (OpenSpan){0};
}

static void end_frame(void *observer)
{
    Profiler *profiler = observer;
    ProfileFrame *frame = &profiler->frame;
    const MachinePosition now = machine_position(profiler->machine);
    frame->clocks = time_in_frame(profiler, now.clock);
    frame->cycle_clocks = now.cycle_clocks;
    const bool lit = is_display_on(profiler->machine);
    profiler->booting &= lit;
    frame->display_on = lit && !profiler->booting;
    frame->lag = frame->display_on && !is_waiting(profiler, frame->clocks);
    frame->vblank_used *= frame->display_on;

    /* A call or an interrupt that has only just arrived is the next frame's. */
    const uint32_t depth = profiler->depth;
    uint32_t begun = depth;
    for (; begun > 0 && span_at(profiler, profiler->open[begun].index)->start >= frame->clocks;
         begun--)
        span_at(profiler, profiler->open[begun].index)->continued = true;
    while (profiler->depth > 0)
        leave(profiler, now.clock);
    frame->game = frame->clocks - MIN(frame->idle + frame->interrupts, frame->clocks);
    add_to_totals(profiler);
    g_array_set_size(frame->spans, profiler->span_count);

    ProfileFrame *slot = ring_add(&profiler->profile.frames);
    GArray *spare = slot->spans;
    *slot = *frame;
    begin_frame(profiler, spare);
    while (profiler->depth < depth)
        open_span(profiler, profiler->open[profiler->depth + 1].routine, 0,
                  profiler->depth < begun);
}

/* ---- The observer ---- */

/* A boot ROM may leave the display on, but start-up code has no picture to be late with. */
static void reset(void *observer)
{
    Profiler *profiler = observer;
    profiler->booting = is_display_on(profiler->machine);
}

static void *create(Session *session)
{
    Profiler *profiler = g_new0(Profiler, 1);
    const MachineInfo *info = machine_info(session_machine(session));
    profiler->profile.frames = ring_new(sizeof(ProfileFrame), PROFILE_HISTORY);
    profiler->profile.totals = g_array_new(false, true, sizeof(ProfileTotal));
    profiler->tallies = g_array_new(false, true, sizeof(Tally));
    profiler->session = session;
    profiler->machine = session_machine(session);
    profiler->line_clocks = info->frame_clocks / info->lines;
    profiler->vblank_clocks = info->vblank_lines * profiler->line_clocks;
    begin_frame(profiler, NULL);
    if (profiler->frame.number == 0)
        reset(profiler);
    profiler->stack = session_hold(session, &call_stack_observer);
    call_stack_listen(profiler->stack, (CallListener){enter, leave, profiler});
    return profiler;
}

static void destroy(void *observer)
{
    Profiler *profiler = observer;
    const Ring *frames = &profiler->profile.frames;
    call_stack_listen(profiler->stack, (CallListener){0});
    session_release(profiler->session, &call_stack_observer);
    for (uint32_t i = 0; i < frames->capacity; i++)
        g_clear_pointer(&((ProfileFrame *)ring_at(frames, i))->spans, g_array_unref);
    g_free(frames->items);
    g_array_unref(profiler->frame.spans);
    g_array_unref(profiler->profile.totals);
    g_array_unref(profiler->tallies);
    g_free(profiler);
}

/* Checkpoints lie between frames, where no time has been counted yet. */
static void keep(void *observer, Archive *archive)
{
    Profiler *profiler = observer;
    Profile *profile = &profiler->profile;
    ring_keep(&profile->frames, archive);
    archive_array(archive, profile->totals);
    ARCHIVE(archive, profile->lag_frames);
    ARCHIVE(archive, profile->cycles);
    ARCHIVE(archive, profiler->idle_until);
    ARCHIVE(archive, profiler->booting);
    ARCHIVE(archive, profiler->depth);
    ARCHIVE(archive, profiler->span_count);
    if (archive_loads(archive)) {
        const uint32_t span_count = profiler->span_count;
        begin_frame(profiler, g_array_set_size(profiler->frame.spans, span_count));
        profiler->span_count = span_count;
    }
    archive_array(archive, profiler->tallies);
    archive_bytes(archive, profiler->open + 1, profiler->depth * sizeof(OpenSpan));
    archive_bytes(archive, profiler->frame.spans->data, profiler->span_count * sizeof(ProfileSpan));
    if (archive->mode == ARCHIVE_BLANK)
        call_stack_listen(profiler->stack, (CallListener){enter, leave, profiler});
}

const ObserverClass profiler_observer = {
    .create = create,
    .destroy = destroy,
    .kinds = PROBE_BIT(PROBE_IDLE) | PROBE_BIT(PROBE_VIDEO_WRITE) | PROBE_BIT(PROBE_FAULT),
    .report = report,
    .end_frame = end_frame,
    .reset = reset,
    .keep = keep,
};
