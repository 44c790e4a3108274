/* Movies: played into another build, kept as save states, and written as tests. */
#include <string.h>

#include "app/play/play_test.h"
#include "app/play/test_draft.h"
#include "emulation/debug/history/state_file.h"
#include "tests/debug/traveller.h"
#include "tests/support/scratch.h"

enum {
    CALM_BUTTONS = BUTTON_RIGHT | BUTTON_A | BUTTON_B
};

static Session *play(const char *name, const char *model, uint16_t buttons)
{
    Session *session = traveller_open(name, model);
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    traveller_wander(session, random, buttons, 200);
    return session;
}

static uint64_t frame_of(const Session *session)
{
    return machine_position(session_machine(session)).frame;
}

static GBytes *state_of(const Session *session)
{
    const size_t size = machine_snapshot_size(session_machine(session));
    void *state = g_malloc(size);
    machine_snapshot(session_machine(session), state);
    return g_bytes_new_take(state, size);
}

static void assert_state(const Session *session, GBytes *expected)
{
    g_autoptr(GBytes) state = state_of(session);
    g_assert_true(g_bytes_equal(state, expected));
}

/* ---- Another build ---- */

static Session *rebuild(const Session *old, const char *name, const char *model,
                        PlaybackResult expected)
{
    Session *session = debuggee_open(name, model);
    Movie *movie = history_movie(traveller_history(old));
    movie_carry_over(movie, session_symbols(old), session_symbols(session));
    g_assert_cmpint(traveller_play_back(session, movie), ==, expected);
    return session;
}

/* Both go on to the same turn, with the buttons that they were left with. */
static void assert_same_game(Session *first, Session *second)
{
    const int64_t turn = debuggee_get(first, "turns");
    g_assert_cmpint(ABS(debuggee_get(second, "turns") - turn), <=, 1);
    int64_t mixed[2];
    for (uint32_t i = 0; i < 2; i++) {
        Session *session = i ? second : first;
        const uint64_t now = traveller_now(session);
        while (debuggee_get(session, "turns") != turn + 3)
            session_step(session, STEP_INSTRUCTION);
        mixed[i] = debuggee_get(session, "mixed");
        history_seek(traveller_history(session), now);
    }
    g_assert_cmpint(mixed[0], ==, mixed[1]);
}

static void test_change_of_lag(const void *model)
{
    g_autoptr(Session) quick = play("journey", model, CALM_BUTTONS | BUTTON_DOWN);
    debuggee_set(quick, "lives", 50);
    traveller_hold(quick, 0, 10);
    traveller_hold(quick, BUTTON_A, 10);
    g_autoptr(Session) slow = rebuild(quick, "journey_slow", model, PLAYBACK_FOLLOWED);
    g_assert_cmpuint(frame_of(slow), >, frame_of(quick) + 20);
    g_assert_cmpint(debuggee_get(slow, "score"), ==, debuggee_get(quick, "score"));
    assert_same_game(quick, slow);

    g_autoptr(Session) quick_again = debuggee_open("journey", model);
    Movie *movie = history_movie(traveller_history(slow));
    movie_carry_over(movie, session_symbols(slow), session_symbols(quick_again));
    g_assert_cmpint(traveller_play_back(quick_again, movie), !=, PLAYBACK_LOST);
    assert_same_game(quick, quick_again);

    /* This one never looks at the pad. */
    g_autoptr(Session) deaf = rebuild(quick, "busy", model, PLAYBACK_LOST);
    g_assert_cmpuint(frame_of(deaf), <, 1000);
}

static void test_own_pad_reads(const void *model)
{
    g_autoptr(Session) quick = traveller_open("bare_pad", model);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    traveller_hold(quick, 0, 20);
    debuggee_set(quick, "work", 1);
    traveller_wander(quick, random, BUTTON_A, 100);
    Movie *movie = history_movie(traveller_history(quick));
    /* The high byte of `work`, which is then too much for a frame. */
    ((uint8_t *)movie_input(movie, 1)->what.bytes)[0] = g_str_equal(model, "snes") ? 16 : 8;

    g_autoptr(Session) slow = debuggee_open("bare_pad", model);
    g_assert_cmpint(traveller_play_back(slow, movie), ==, PLAYBACK_FOLLOWED);
    g_assert_cmpuint(frame_of(slow), >, frame_of(quick) + 50);
    assert_same_game(quick, slow);
}

/* ---- Save states ---- */

static void save_state(const Session *session, const char *path)
{
    g_autoptr(Movie) movie = history_movie(traveller_history(session));
    g_assert_true(state_file_save(movie, path, NULL));
}

static void load_state(Session *session, const char *path)
{
    g_autoptr(GError) error = NULL;
    Movie *movie = state_file_load(path, session_machine(session), &error);
    g_assert_no_error(error);
    g_assert_cmpint(traveller_play_back(session, movie), ==, PLAYBACK_EXACT);
}

static void test_states(const void *model)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "one.state");
    g_autoptr(Session) session = play("journey", model, CALM_BUTTONS);
    History *history = traveller_history(session);
    session_reset(session);
    traveller_hold(session, BUTTON_RIGHT, 20);
    session_step(session, STEP_SCANLINE);
    machine_set_colour(session_machine(session), 0, 1, 2);
    save_state(session, path);
    g_autoptr(GBytes) saved = state_of(session);

    g_autoptr(Session) fresh = debuggee_open("journey", model);
    load_state(fresh, path);
    assert_state(fresh, saved);

    /* From a later moment of the same run, whose future stays, and then from another branch. */
    debuggee_run(session, 40);
    load_state(session, path);
    assert_state(session, saved);
    g_assert_true(history_in_past(history));
    history_seek(history, history_frame_start(history, 100));
    traveller_hold(session, BUTTON_DOWN, 10);
    load_state(session, path);
    assert_state(session, saved);
}

/* A new compiler, like any edit, makes the same project into other bytes. */
static void test_state_of_another_build(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "old.state");
    g_autoptr(Session) old = play("journey", "cgb", CALM_BUTTONS);
    const int64_t lives = debuggee_get(old, "lives");
    debuggee_set(old, "lives", lives + 50);
    save_state(old, path);
    debuggee_set(old, "lives", lives);

    g_autoptr(Session) rebuilt = debuggee_open("journey_slow", "cgb");
    Movie *movie = state_file_load(path, session_machine(rebuilt), NULL);
    g_assert_false(movie_is_of_rom(movie, session_machine(rebuilt)));
    g_assert_cmpint(traveller_play_back(rebuilt, movie), ==, PLAYBACK_FOLLOWED);
    g_assert_cmpint(debuggee_get(rebuilt, "lives"), ==, lives);
    assert_same_game(old, rebuilt);
}

static void assert_refused(const char *path, const Session *session, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(state_file_load(path, session_machine(session), &error));
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_bad_states(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "good.state");
    g_autoptr(Session) session = play("journey", "cgb", CALM_BUTTONS);
    save_state(session, path);
    g_autoptr(Session) other_model = debuggee_open("journey", "dmg");
    assert_refused(path, other_model, "cgb");
    assert_refused(scratch->folder, session, "not a regular file");

    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    for (size_t i = 0; i < size; i += i < 24 ? 4 : 199) {
        assert_refused(scratch_write_bytes(scratch, "short.state", bytes, i), session,
                       "short.state");
        bytes[i] ^= 1;
        assert_refused(scratch_write_bytes(scratch, "bad.state", bytes, size), session,
                       "bad.state");
        bytes[i] ^= 1;
    }
    bytes[16] = 2;
    assert_refused(scratch_write_bytes(scratch, "new.state", bytes, size), session, "newer");
}

/* A well-formed file can still ask for any edit at all. */
static void test_wild_state(const void *model)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "wild.state");
    g_autoptr(Session) session = traveller_open("journey", model);
    traveller_hold(session, 0, 12);
    g_autoptr(Movie) wild = history_movie(traveller_history(session));
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    uint8_t bytes[300];
    for (uint32_t i = 0; i < 400; i++) {
        for (size_t j = 0; j < sizeof bytes; j++)
            bytes[j] = g_rand_int(random);
        const MachineInput input = {i % 2 ? INPUT_PATCH : bytes[0] % INPUT_KINDS,
                                    bytes[1] % 20,
                                    bytes[2] % 6,
                                    g_rand_int(random) >> bytes[3] % 32,
                                    {bytes[4] % MEMORY_KINDS, g_rand_int(random) >> bytes[5] % 32},
                                    bytes[6],
                                    bytes};
        movie_add(wild, (Stamp){.clock = wild->end.clock / 400 * i}, &input);
    }
    g_assert_true(state_file_save(wild, path, NULL));
    Movie *loaded = state_file_load(path, session_machine(session), NULL);
    g_assert_cmpint(traveller_play_back(session, loaded), >, PLAYBACK_EXACT);
}

/* ---- Tests from play ---- */

static char *save_test(Session *session, Scratch *scratch, const TestWishes *wishes, GError **error)
{
    g_autoptr(TestDraft) draft = test_draft_new(session, wishes, error);
    return draft ? test_draft_save(draft, scratch_path(scratch, "tests"), error) : NULL;
}

static void test_saved_test(const void *model)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) session = play("journey", model, CALM_BUTTONS | BUTTON_START);
    session_reset(session);
    traveller_hold(session, BUTTON_RIGHT, 30);
    session_step(session, STEP_SCANLINE);
    TestWishes wishes = {"a walk", "mixed\n  hero_x > 41 \r\n\n", true, true, true};
    g_autoptr(GError) error = NULL;
    g_autofree char *path = save_test(session, scratch, &wishes, &error);
    g_assert_no_error(error);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autofree char *ending = g_strdup_printf(
        "reset\nhold RIGHT\nwait 30\nexpect mixed == %d\nexpect hero_x > 41\npicture a walk.png\n",
        (int)debuggee_get(session, "mixed"));
    g_assert_cmpstr(strstr(text, "reset\n"), ==, ending);
    g_assert_nonnull(strstr(text, "allow assertion-failed\n"));

    g_autoptr(PlayTest) test = play_test_load(path, NULL);
    g_assert_true(
        play_test_run(test, debuggee_rom("journey", model), model, scratch->folder, NULL));
    g_assert_false(
        play_test_run(test, debuggee_rom("journey_slow", model), model, scratch->folder, &error));
    g_assert_nonnull(strstr(error->message, "over budget"));

    /* Nothing is written over, and a test that would fail is not kept. */
    g_assert_null(save_test(session, scratch, &wishes, NULL));
    g_assert_null(save_test(session, scratch, &(TestWishes){"../out", "", .picture = true}, NULL));
    g_assert_null(
        save_test(session, scratch, &(TestWishes){"untrue", "hero_x < 3", .picture = false}, NULL));
    debuggee_set(session, "score", 1234);
    traveller_hold(session, 0, 2);
    g_assert_null(
        save_test(session, scratch, &(TestWishes){"edited", "score", .picture = true}, NULL));
    g_assert_false(g_file_test(scratch_path(scratch, "tests/edited.png"), G_FILE_TEST_EXISTS));
}

/* A replay and a test both start from the run's battery RAM, and not from what it has become. */
static void test_battery(const void *model)
{
    g_autoptr(Session) first = traveller_open("saver", model);
    traveller_hold(first, 0, 30);
    g_autoptr(GBytes) saved = machine_save_battery(session_machine(first), 0);
    g_autoptr(Session) second = debuggee_open("saver", model);
    g_assert_true(machine_load_battery(session_machine(second), saved, 0, NULL));
    session_hold(second, &history_observer);
    machine_set_buttons(session_machine(second), 1, BUTTON_B);
    traveller_hold(second, 0, 30);

    g_autoptr(Session) replayed = rebuild(second, "saver", model, PLAYBACK_EXACT);
    g_assert_cmpint(debuggee_get(replayed, "starts"), ==, 2);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_free(save_test(second, scratch,
                     &(TestWishes){"again", "starts == 2; second_pad", .hazards = true}, &error));
    g_assert_no_error(error);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    debuggee_add_test("/movies/change-of-lag", test_change_of_lag);
    debuggee_add_test("/movies/own-pad-reads", test_own_pad_reads);
    debuggee_add_test("/movies/states", test_states);
    g_test_add_func("/movies/state-of-another-build", test_state_of_another_build);
    g_test_add_func("/movies/bad-states", test_bad_states);
    debuggee_add_test("/movies/wild-state", test_wild_state);
    debuggee_add_test("/movies/saved-test", test_saved_test);
    debuggee_add_test("/movies/battery", test_battery);
    return g_test_run();
}
