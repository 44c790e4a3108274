/* Seeking, stepping back and asking who wrote something, in real programs. */
#include <string.h>

#include "emulation/debug/hazards.h"
#include "emulation/debug/history/checkpoints.h"
#include "emulation/debug/history/writer.h"
#include "emulation/debug/profiler.h"
#include "emulation/debug/views/selection.h"
#include "emulation/debug/views/trace.h"
#include "tests/debug/programs/faults.h"
#include "tests/debug/traveller.h"

enum {
    ALL_BUTTONS = BUTTON_RIGHT | BUTTON_DOWN | BUTTON_A | BUTTON_B | BUTTON_START,
    MOMENTS = 24,
};

static void add_text(GString *text, const char *name, const void *bytes, size_t size)
{
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, bytes, size);
    g_string_append_printf(text, "%s %s\n", name, digest);
}

/* The machine, its picture, its ROM, the call stack and every view. */
static char *describe(Session *session)
{
    const Machine *machine = session_machine(session);
    GString *text = g_string_new(NULL);
    g_autofree void *state = g_malloc(machine_snapshot_size(machine));
    machine_snapshot(machine, state);
    add_text(text, "state", state, machine_snapshot_size(machine));
    add_text(text, "picture", machine_picture(machine),
             sizeof(uint32_t) * machine_info(machine)->width * machine_info(machine)->height);
    const MachineMemory rom = machine_memory(machine, MEMORY_ROM);
    add_text(text, "rom", rom.bytes, rom.size);
    uint32_t depth = 0;
    const CallFrame *frames =
        call_stack_frames(session_observer(session, &call_stack_observer), &depth);
    for (uint32_t i = 0; i < depth; i++)
        g_string_append_printf(text, "%s from %x\n", frames[i].routine->name,
                               frames[i].caller.address);
    for (const View *const *view = views; *view; view++) {
        if (!(*view)->observers[0])
            continue;
        g_autoptr(JsonNode) root = view_to_json(*view, session);
        g_autofree char *json = json_to_string(root, false);
        add_text(text, (*view)->name, json, strlen(json));
    }
    return g_string_free(text, false);
}

static void edit_something(Session *session, uint32_t choice)
{
    Machine *machine = session_machine(session);
    MachineSprite sprite;
    machine_sprite(machine, 5, &sprite);
    sprite.y = sprite.x = (int16_t)choice;
    switch (choice % 8) {
    case 1: debuggee_set(session, "lives", choice); break;
    case 2: machine_set_colour(machine, 0, 0, choice % 4); break;
    case 3: machine_set_sprite(machine, 5, &sprite); break;
    case 4:
        machine_poke(machine, symbols_find(session_symbols(session), "art")->place, choice);
        break;
    case 5: session_reset(session); break;
    default: break;
    }
}

static void test_seeking(const void *model)
{
    g_autoptr(Session) session = traveller_open("journey", model);
    for (const View *const *view = views; *view; view++)
        view_hold(*view, session);
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
    uint64_t clocks[MOMENTS];
    for (uint32_t i = 0; i < MOMENTS; i++) {
        traveller_wander(session, random, ALL_BUTTONS, g_rand_int_range(random, 4, 18));
        session_run_until(session, traveller_now(session) +
                                       (i % 3 ? g_rand_int_range(random, 1, 60000) : 0));
        edit_something(session, i);
        machine_set_buttons(session_machine(session), 0, 0);
        clocks[i] = traveller_now(session);
        g_ptr_array_add(seen, describe(session));
        session_step(session, STEP_INSTRUCTION);
    }

    History *history = traveller_history(session);
    const uint64_t end = history_end(history);
    for (uint32_t i = 0; i < MOMENTS; i++) {
        const uint32_t moment = i * 7 % MOMENTS;
        history_seek(history, clocks[moment]);
        g_autofree char *found = describe(session);
        g_assert_cmpstr(found, ==, seen->pdata[moment]);
    }

    /* Running on from the past follows the log. */
    history_seek(history, 0);
    for (uint32_t i = 0; i < MOMENTS; i++) {
        while (traveller_now(session) < clocks[i])
            session_run_until(session, clocks[i]);
        g_autofree char *found = describe(session);
        g_assert_cmpstr(found, ==, seen->pdata[i]);
    }
    g_assert_cmpuint(history_end(history), ==, end);
}

static void test_new_future(const void *model)
{
    g_autoptr(Session) session = traveller_open("journey", model);
    History *history = traveller_history(session);
    traveller_hold(session, 0, 50);
    traveller_hold(session, BUTTON_A, 2);
    traveller_hold(session, BUTTON_START, 2);
    traveller_hold(session, BUTTON_DOWN, 60);
    uint8_t all = 0;
    for (uint32_t frame = 20; frame < history_frames(history); frame++) {
        g_assert_true(frame >= 50 || history_marks(history)[frame] == 0);
        all |= history_marks(history)[frame];
    }
    g_assert_cmpuint(all, ==, FRAME_LAG | FRAME_TRACE | FRAME_HAZARD);

    history_seek(history, history_frame_start(history, 40));
    g_assert_true(history_in_past(history));
    traveller_hold(session, BUTTON_RIGHT, 30);
    g_assert_false(history_in_past(history));
    g_assert_cmpuint(history_frames(history), ==, 70);
    history_seek(history, history_frame_start(history, 65));
    g_assert_cmpint(debuggee_get(session, "score"), ==, 0);
    g_assert_cmpint(debuggee_get(session, "hero_x"), ==, 65);
    g_assert_cmpuint(hazards_count(session_observer(session, &hazards_observer)), ==, 0);
    g_assert_cmpuint(((Trace *)session_observer(session, &trace_observer))->entries.total, ==, 0);
}

/* The profiler keeps 300 frames, and must not show later ones in the past. */
static void test_long_seek(const void *model)
{
    g_autoptr(Session) session = traveller_open("journey", model);
    History *history = traveller_history(session);
    traveller_hold(session, 0, 50);
    traveller_hold(session, BUTTON_B, 650);
    for (const View *const *view = views; *view; view++)
        view_hold(*view, session);
    traveller_hold(session, 0, 5);
    traveller_hold(session, BUTTON_A | BUTTON_B, 40);
    history_seek(history, history_frame_start(history, 320));
    debuggee_assert_json(session, view_find("entities"), "$.births", "[1]");
    debuggee_assert_json(session, view_find("queue"), "$.last_writes", "[[]]");
    const Ring *frames = &((Profile *)session_observer(session, &profiler_observer))->frames;
    g_assert_cmpuint(ring_count(frames), <, PROFILE_HISTORY);
    history_recall(history, PROFILE_HISTORY);
    g_assert_cmpuint(ring_count(frames), ==, PROFILE_HISTORY);
    for (uint64_t i = ring_first(frames); i < frames->total; i++)
        g_assert_cmpuint(((ProfileFrame *)ring_at(frames, i))->number, ==, i);
}

static void assert_same_after_seeks(Session *session, const char *view_name)
{
    const View *view = view_find(view_name);
    History *history = traveller_history(session);
    g_autofree char *played = debuggee_query(session, view, "$.*");
    history_seek(history, 0);
    history_seek(history, history_end(history));
    debuggee_assert_json(session, view, "$.*", played);
}

static void test_own_wait_loop(const void *model)
{
    g_autoptr(Session) session = traveller_open("polling", model);
    traveller_hold(session, 0, 45);
    session_run_until(session, traveller_now(session) +
                                   machine_info(session_machine(session))->frame_clocks / 2);
    assert_same_after_seeks(session, "profile");
}

/* On this console not even steps and watches change what is idle. */
static void test_stepped_wait_loop(void)
{
    g_autoptr(Session) session = traveller_open("polling", "ngpc");
    traveller_hold(session, 0, 20);
    session_hold(session, &line_starts_observer);
    while (history_frames(traveller_history(session)) < 22)
        session_step(session, STEP_INSTRUCTION);
    session_release(session, &line_starts_observer);
    debuggee_assert_json(session, view_find("profile"), "$.lag_frames", "[0]");
    assert_same_after_seeks(session, "profile");
}

static void test_broken_rules(void)
{
    g_autoptr(Session) session = traveller_open("ngpc/rules", "ngpc");
    traveller_hold(session, 0, 5);
    debuggee_set(session, "fault", INPUT_READ_TWICE);
    traveller_hold(session, 0, 40);
    debuggee_assert_json(session, view_find("hazards"), "$.hazards[*].count", "[40]");
    assert_same_after_seeks(session, "hazards");

    g_autoptr(Session) replayed = debuggee_open("ngpc/rules", "ngpc");
    traveller_play_back(replayed, history_movie(traveller_history(session)));
    debuggee_assert_json(replayed, view_find("hazards"), "$.hazards[*].count", "[40]");
}

/* Memory that the game does not use is filled with noise, so that nothing can be shared. */
static void test_thinning(void)
{
    enum {
        UNUSED = 0x2000,
        NOISE = 0x6000,
        ROUNDS = 5000,
        SPACING = 30
    };
    g_autoptr(Session) session = debuggee_open("journey", "cgb");
    Machine *machine = session_machine(session);
    Checkpoints *checkpoints = checkpoints_new(session);
    uint8_t noise[NOISE];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        memset(noise, (uint8_t)round, sizeof noise);
        machine_patch(machine, (Place){MEMORY_RAM, UNUSED}, noise, sizeof noise);
        checkpoints_offer(checkpoints);
        g_assert_cmpuint(checkpoints_size(checkpoints), <, 110000000);
        debuggee_run(session, SPACING);
    }
    for (uint64_t clock = traveller_now(session); clock > 1000; clock /= 3) {
        checkpoints_restore(checkpoints, clock);
        g_assert_cmpuint(clock - traveller_now(session), <=,
                         5 * SPACING * machine_info(machine)->frame_clocks);
        memset(noise, (uint8_t)(machine_position(machine).frame / SPACING), sizeof noise);
        g_assert_cmpmem(machine_memory(machine, MEMORY_RAM).bytes + UNUSED, NOISE, noise, NOISE);
    }
    checkpoints_free(checkpoints);
}

static void test_stepping_back(const void *model)
{
    enum {
        STEPS = 12
    };
    g_autoptr(Session) session =
        traveller_open(g_str_equal(model, "tini") ? "appletini/canvas" : "journey", model);
    History *history = traveller_history(session);
    traveller_hold(session, 0, 29);
    for (SessionStep step = STEP_FRAME; step <= STEP_INSTRUCTION; step++) {
        uint64_t clocks[STEPS];
        session_step(session, step);
        for (uint32_t i = 0; i < STEPS; i++) {
            clocks[i] = traveller_now(session);
            session_step(session, step);
        }
        for (uint32_t i = STEPS; i-- > 0;) {
            history_step_back(history, step);
            g_assert_cmpuint(traveller_now(session), ==, clocks[i]);
        }
    }
    history_seek(history, 0);
    for (SessionStep step = STEP_FRAME; step <= STEP_INSTRUCTION; step++) {
        history_step_back(history, step);
        g_assert_cmpuint(traveller_now(session), ==, history_start(history));
    }
}

/* ---- Who wrote this? ---- */

static SourceLine line_now(const Session *session)
{
    const Machine *machine = session_machine(session);
    return symbols_line_at(session_symbols(session),
                           machine_locate(machine, machine_position(machine).pc));
}

static WriteTarget variable(const Session *session, const char *name)
{
    const Symbol *symbol = symbols_find(session_symbols(session), name);
    return (WriteTarget){symbol->place, symbol->size};
}

/* From the end of the history, in the shortest steps. The result has no calls. */
static Write ask(Session *session, WriteTarget target, uint32_t *count)
{
    history_seek(traveller_history(session), UINT64_MAX);
    g_autoptr(WriterSearch) search = writer_search_new(session, target);
    SearchResult result = SEARCH_UNFINISHED;
    while (result == SEARCH_UNFINISHED)
        result = writer_search_run(search, 0);
    const GArray *writes = writer_search_writes(search);
    *count = writes->len;
    g_assert_cmpint(result, ==, *count ? SEARCH_FOUND : SEARCH_NOTHING);
    Write last = *count ? g_array_index(writes, Write, *count - 1)
                        : (Write){.clock = history_end(traveller_history(session))};
    g_assert_cmpuint(traveller_now(session), ==, last.clock);
    last.calls = NULL;
    return last;
}

static void assert_writer(Session *session, WriteTarget target, const char *mark, uint32_t least)
{
    uint32_t count = 0;
    debuggee_assert_line(ask(session, target, &count).where.line, "journey.c", mark);
    g_assert_cmpuint(count, >=, least);
}

static void test_who_wrote(const void *model)
{
    g_autoptr(Session) session = traveller_open("journey", model);
    Machine *machine = session_machine(session);
    traveller_hold(session, 0, 60);
    traveller_hold(session, BUTTON_A, 2);
    traveller_hold(session, 0, 100);
    const Selection hero = selection_at_pixel(machine, 44, 64);
    const MachineCell cell = machine_cell(machine, 0, 3, 5);
    g_assert_cmpint(hero.sprite, >=, 0);

    assert_writer(session, (WriteTarget){hero.bytes, 4}, "sprite", 2);
    assert_writer(session, (WriteTarget){cell.place, 1}, "cell", 2);
    assert_writer(session, (WriteTarget){cell.tile_place, 16}, "tile", 2);
    assert_writer(session, write_target_of_colour(machine, 0, 2), "colour", 2);
    assert_writer(session, variable(session, "score"), "score", 1);
    uint32_t depth = 0;
    const CallFrame *frames =
        call_stack_frames(session_observer(session, &call_stack_observer), &depth);
    g_assert_cmpstr(frames[depth - 1].routine->name, ==, "award");
    debuggee_assert_line(symbols_line_at(session_symbols(session), frames[depth - 1].caller.place),
                         "journey.c", "award");

    /* Back to the start of that line, and then to the call. */
    History *history = traveller_history(session);
    session_hold(session, &line_starts_observer);
    for (const char *const *mark = (const char *[]){"score", "award", NULL}; *mark; mark++) {
        uint64_t before = traveller_now(session);
        g_assert_cmpint(history_search_back(history, &line_starts_observer, &before, INT64_MAX), ==,
                        SEARCH_FOUND);
        debuggee_assert_line(line_now(session), "journey.c", *mark);
    }
    session_release(session, &line_starts_observer);

    uint32_t count = 0;
    ask(session, variable(session, "art"), &count);
    g_assert_cmpuint(count, ==, 0);
    debuggee_set(session, "score", 9);
    traveller_hold(session, BUTTON_UP, 40);
    g_assert_true(ask(session, variable(session, "score"), &count).by_edit);
    /* The log holds an edit of register 2 in the same fields as one of colour 2. */
    MachineRegister third;
    g_assert_true(machine_register(machine, 2, &third));
    history_seek(history, UINT64_MAX);
    g_assert_true(machine_set_register(machine, 2, third.value));
    assert_writer(session, write_target_of_colour(machine, 0, 2), "colour", 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    debuggee_add_wide_test("/history/seeking", test_seeking);
    debuggee_add_wide_test("/history/new-future", test_new_future);
    debuggee_add_wide_test("/history/long-seek", test_long_seek);
    debuggee_add_wide_test("/history/own-wait-loop", test_own_wait_loop);
    g_test_add_func("/history/stepped-wait-loop", test_stepped_wait_loop);
    g_test_add_func("/history/broken-rules", test_broken_rules);
    g_test_add_func("/history/thinning", test_thinning);
    debuggee_add_plain_test("/history/stepping-back", test_stepping_back);
    debuggee_add_wide_test("/history/who-wrote", test_who_wrote);
    g_test_add_data_func("/history/who-wrote/dmg", "dmg", test_who_wrote);
    return g_test_run();
}
