/* The call stack along every kind of call, and the profiler against counted cycles. */
#include "emulation/debug/views/profile.h"
#include "tests/debug/debuggee.h"

/* ---- The call stack ---- */

static void *create_stopper(Session *session)
{
    session_watch(session, PROBE_WRITE, debuggee_get(session, "&here"), 1);
    return session;
}

static void keep_watching(void *observer G_GNUC_UNUSED)
{
}

static bool stop_if_set(void *observer G_GNUC_UNUSED, const ProbeEvent *event)
{
    return event->value != 0;
}

static const ObserverClass stopper = {create_stopper, keep_watching, PROBE_BIT(PROBE_WRITE),
                                      .report = stop_if_set};

static void run_to_leaf(Session *session, int64_t number)
{
    for (uint32_t frames = 0; session_step(session, STEP_FRAME) != STOP_PROBE; frames++)
        g_assert_cmpuint(frames, <, 100);
    g_assert_cmpint(debuggee_get(session, "here"), ==, number);
}

/* The game's functions, and "!" for an interrupt. */
static void assert_stack(const CallStack *stack, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    uint32_t depth = 0;
    const CallFrame *frames = call_stack_frames(stack, &depth);
    for (uint32_t i = 0; i < depth; i++) {
        const Routine *routine = frames[i].routine;
        if (routine->kind == ROUTINE_INTERRUPT)
            g_string_append(names, "! ");
        else if (routine->symbol && routine->symbol->source.file->role == SOURCE_GAME)
            g_string_append_printf(names, "%s ", routine->name);
    }
    g_assert_cmpstr(g_strchomp(names->str), ==, expected);
}

/* Where the innermost call of the function was made, looking through any stub. */
static SourceLine caller_of(Session *session, const CallStack *stack, const char *name)
{
    uint32_t depth = 0;
    const CallFrame *frames = call_stack_frames(stack, &depth);
    while (!g_str_equal(frames[depth - 1].routine->name, name))
        depth--;
    while (frames[depth - 2].routine->kind == ROUTINE_HELPER)
        depth--;
    return symbols_line_at(session_symbols(session), frames[depth - 1].caller.place);
}

static void test_call_stack(const void *model)
{
    g_autoptr(Session) session = debuggee_open("calls", model);
    const CallStack *stack = session_hold(session, &call_stack_observer);
    session_hold(session, &stopper);
    run_to_leaf(session, 1);
    assert_stack(stack, "main leaf");
    run_to_leaf(session, 2);
    assert_stack(stack, "main tail leaf");
    debuggee_assert_line(caller_of(session, stack, "leaf"), "calls.c", "tail call");
    run_to_leaf(session, 3);
    assert_stack(stack, "main leaf");
    run_to_leaf(session, 4);
    assert_stack(stack, "main far_first far_second leaf");
    debuggee_assert_line(caller_of(session, stack, "far_first"), "calls.c", "first far call");
    debuggee_assert_line(caller_of(session, stack, "far_second"), "calls.c", "second far call");
    run_to_leaf(session, 5);
    assert_stack(stack, "main far_first leaf");
    run_to_leaf(session, 6);
    assert_stack(stack, "main recurse recurse recurse leaf");
    run_to_leaf(session, 7);
    assert_stack(stack, "main leaf");
    for (uint32_t i = 0; i < 3; i++) {
        run_to_leaf(session, 8);
        assert_stack(stack, "main ! hook leaf");
    }
    session_reset(session);
    run_to_leaf(session, 1);
    assert_stack(stack, "main leaf");
}

/* ---- The profiler ---- */

static const ProfileFrame *last_frame(const Profile *profile)
{
    return ring_at(&profile->frames, profile->frames.total - 1);
}

static ProfileNode find_node(const ProfileFrame *frame, const char *name, uint32_t depth)
{
    g_autoptr(GArray) nodes = profile_tree(frame);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const ProfileNode node = g_array_index(nodes, ProfileNode, i);
        if (node.depth == depth && g_str_equal(node.routine->name, name))
            return node;
    }
    g_error("%s is not at depth %u", name, depth);
}

static const Profile *start_profile(Session *session)
{
    const Profile *profile = session_hold(session, &profiler_observer);
    debuggee_run(session, 30);
    return profile;
}

static void test_counted_cycles(const void *model)
{
    const bool is_6502 = !g_str_equal(model, "cgb");
    /* On the SNES the stack is slower than the ROM, and refresh takes its share. */
    const double slack = g_str_equal(model, "snes") ? 0.2 : 1e-6;
    const uint32_t nop = is_6502 ? 2 : 1;
    const uint32_t call = 6;
    const uint32_t ret = is_6502 ? 6 : 4;
    g_autoptr(Session) session = debuggee_open("timed", model);
    const Profile *profile = start_profile(session);
    debuggee_set(session, "load", 5);
    debuggee_run(session, 3);

    const ProfileNode outer = find_node(last_frame(profile), "three_calls", 2);
    const ProfileNode inner = find_node(last_frame(profile), "ten_nops", 3);
    g_assert_cmpuint(outer.calls, ==, 5);
    g_assert_cmpuint(inner.calls, ==, 15);
    g_assert_cmpfloat_with_epsilon(inner.exclusive / (double)(15 * (10 * nop + ret)), 1, slack);
    g_assert_cmpuint(inner.inclusive, ==, inner.exclusive);
    g_assert_cmpfloat_with_epsilon(outer.exclusive / (double)(5 * (3 * call + nop + ret)), 1,
                                   slack);
    g_assert_cmpfloat_with_epsilon(outer.inclusive, outer.exclusive + inner.inclusive,
                                   slack * outer.inclusive);
    g_assert_cmpfloat_with_epsilon(
        5.0 * find_node(last_frame(profile), "three_calls", 1).inclusive / outer.inclusive, 1,
        slack);
}

/* Under any load, the roots of the tree account for all that was not idle. */
static void test_frames_add_up(const void *model)
{
    g_autoptr(Session) session = debuggee_open("timed", model);
    const Profile *profile = start_profile(session);
    for (uint32_t load = 0; load < 900; load += 37) {
        debuggee_set(session, "load", load);
        debuggee_run(session, 1);
        const ProfileFrame *frame = last_frame(profile);
        g_assert_cmpuint(frame->game + frame->interrupts + frame->idle, ==, frame->clocks);
        g_assert_cmpuint(frame->interrupts, >, 0);
        g_assert_cmpuint(find_node(frame, g_str_equal(model, "cgb") ? "VBlank" : "NMI", 0).calls,
                         ==, 1);
        g_assert_cmpuint(find_node(frame, "main", 0).inclusive, ==,
                         frame->game / frame->cycle_clocks);
    }
}

static void test_budget(const void *model)
{
    g_autoptr(Session) session = debuggee_open("timed", model);
    const Profile *profile = start_profile(session);
    const MachineInfo *info = machine_info(session_machine(session));
    g_assert_cmpfloat(profile_load(last_frame(profile)), <, 0.15);
    const double resting_vblank = profile_vblank_use(last_frame(profile), info);
    debuggee_set(session, "tiles", 60);
    debuggee_run(session, 3);
    g_assert_cmpfloat(profile_vblank_use(last_frame(profile), info), >, resting_vblank + 0.05);
    g_assert_cmpfloat(profile_vblank_use(last_frame(profile), info), <, 1);

    uint32_t seen[BUDGET_OVER + 1] = {0};
    for (uint32_t load = 0; !seen[BUDGET_OVER]; load += 5) {
        debuggee_set(session, "load", load);
        debuggee_run(session, 1);
        seen[profile_budget(last_frame(profile))]++;
    }
    g_assert_true(seen[BUDGET_EASY] > 0 && seen[BUDGET_TIGHT] > 0);

    /* Every late frame is one that the game's own count misses. */
    debuggee_set(session, "load", debuggee_get(session, "load") * 3 / 2);
    debuggee_run(session, 4);
    const uint64_t late_before = profile->lag_frames;
    const int64_t counted_before = debuggee_get(session, "kq_system_frame");
    debuggee_run(session, 40);
    g_assert_cmpuint(profile->lag_frames - late_before, ==, 20);
    g_assert_cmpint(debuggee_get(session, "kq_system_frame") - counted_before, ==, 20);
}

/* The share of the next frames that are late. */
static double late_share(Session *session, const Profile *profile)
{
    enum {
        FRAMES = 20
    };
    debuggee_run(session, 4);
    const uint64_t before = profile->lag_frames;
    debuggee_run(session, FRAMES);
    return (double)(profile->lag_frames - before) / FRAMES;
}

static void test_own_wait_loop(const void *model)
{
    g_autoptr(Session) session = debuggee_open("polling", model);
    const Profile *profile = start_profile(session);
    g_assert_cmpfloat(late_share(session, profile), ==, 0);
    g_assert_cmpfloat(profile_load(last_frame(profile)), <, 0.2);

    debuggee_set(session, "load", 3000);
    const int64_t turns = debuggee_get(session, "turns");
    const uint64_t late = profile->lag_frames;
    g_assert_cmpfloat(late_share(session, profile), >=, 0.5);
    g_assert_cmpint(
        ABS(24 - (debuggee_get(session, "turns") - turns) - (int64_t)(profile->lag_frames - late)),
        <=, 1);
}

static void test_wait_loop_that_calls(void)
{
    g_autoptr(Session) session = debuggee_open("polling", "ngpc");
    const Profile *profile = start_profile(session);
    debuggee_set(session, "asks", 1);
    g_assert_cmpfloat(late_share(session, profile), ==, 0);
    const ProfileFrame *frame = last_frame(profile);
    g_assert_cmpuint(find_node(frame, "has_ticked", 1).calls, <, 5);
    g_assert_cmpfloat(profile_load(frame), <, 0.05);
    g_assert_cmpuint(find_node(frame, "main", 0).inclusive, ==, frame->game);
}

static void test_start_up_is_not_late(const void *model)
{
    g_autoptr(Session) session = debuggee_open("timed", model);
    const Profile *profile = start_profile(session);
    session_reset(session);
    debuggee_run(session, 30);
    g_assert_cmpuint(profile->lag_frames, ==, 0);
}

static void test_joining_late(const void *model)
{
    g_autoptr(Session) session = debuggee_open("timed", model);
    debuggee_run(session, 20);
    debuggee_set(session, "load", 2000);
    debuggee_run(session, 2);
    const Profile *profile = session_hold(session, &profiler_observer);
    debuggee_set(session, "load", 1);
    debuggee_run(session, 1);
    g_assert_cmpuint(find_node(last_frame(profile), "burn", 0).inclusive, >, 10000);
    debuggee_run(session, 30);
    g_assert_cmpuint(find_node(last_frame(profile), "main", 0).calls, ==, 0);
    g_assert_cmpuint(find_node(last_frame(profile), "ten_nops", 3).calls, ==, 3);
}

static void test_history_is_bounded(void)
{
    g_autoptr(Session) session = debuggee_open("timed", "dmg");
    const Profile *profile = start_profile(session);
    debuggee_run(session, 2 * PROFILE_HISTORY);
    g_assert_cmpuint(ring_count(&profile->frames), ==, PROFILE_HISTORY);
    debuggee_assert_json(session, &profile_view, "$.frame_count", "[630]");
    debuggee_assert_json(session, &profile_view, "$.frames[0].frame", "[330]");
    debuggee_assert_json(session, &profile_view, "$.budget", "[17556]");
    debuggee_assert_json(session, &profile_view, "$.last_frame.lag", "[false]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    debuggee_add_test("/call-stack", test_call_stack);
    debuggee_add_test("/profiler/counted-cycles", test_counted_cycles);
    debuggee_add_test("/profiler/frames-add-up", test_frames_add_up);
    debuggee_add_test("/profiler/budget", test_budget);
    debuggee_add_wide_test("/profiler/own-wait-loop", test_own_wait_loop);
    g_test_add_func("/profiler/wait-loop-that-calls", test_wait_loop_that_calls);
    debuggee_add_test("/profiler/start-up-is-not-late", test_start_up_is_not_late);
    g_test_add_data_func("/profiler/start-up-is-not-late/dmg", "dmg", test_start_up_is_not_late);
    debuggee_add_test("/profiler/joining-late", test_joining_late);
    g_test_add_func("/profiler/history-is-bounded", test_history_is_bounded);
    return g_test_run();
}
