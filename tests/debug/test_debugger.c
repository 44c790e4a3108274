/* Breakpoints, stepping and listings, on real programs for each console. */
#include "app/project/debug_file.h"
#include "emulation/debug/code.h"
#include "emulation/debug/expression.h"
#include "emulation/debug/history/writer.h"
#include "emulation/debug/line_costs.h"
#include "emulation/debug/variables.h"
#include "tests/debug/debuggee.h"
#include "tests/support/scratch.h"

static void set(Session *session, BreakKind kind, const char *where, const char *condition)
{
    g_autoptr(GError) error = NULL;
    breakpoints_set(session_hold(session, &breakpoints_observer), 1, kind, where, condition,
                    &error);
    g_assert_no_error(error);
}

/* Returns its message. */
static char *run_to_stop(Session *session)
{
    BreakpointStop stop;
    g_assert_true(debuggee_run_to_stop(session));
    g_assert_true(breakpoints_take_stop(session_observer(session, &breakpoints_observer), &stop));
    return stop.message;
}

static void assert_stops(Session *session, const char *expected)
{
    g_autofree char *message = run_to_stop(session);
    g_assert_cmpstr(message, ==, expected);
}

static void run_to(Session *session, const char *where, const char *condition)
{
    set(session, BREAK_AT, where, condition);
    g_assert_null(run_to_stop(session));
    breakpoints_remove(session_observer(session, &breakpoints_observer), 1);
}

static void run_to_mark(Session *session, const char *file, const char *mark, const char *condition)
{
    g_autofree char *where = debuggee_marked_line(file, mark);
    run_to(session, where, condition);
}

static Frame nth_frame(const Session *session, uint32_t index)
{
    g_autoptr(GArray) frames = frames_read(session);
    g_assert_cmpuint(index, <, frames->len);
    return g_array_index(frames, Frame, index);
}

static Frame top_frame(const Session *session)
{
    return nth_frame(session, 0);
}

/* Whether Variables lists that local for the frame, with a value that matches the pattern. */
static bool shows_local(const Session *session, Frame frame, const char *name, const char *text)
{
    g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) rows = variables_new_rows();
    variables_add_locals(&(Variables){session, &frame, open, rows});
    for (uint32_t i = 0; i < rows->len; i++) {
        const VariableRow *row = &g_array_index(rows, VariableRow, i);
        if (g_str_equal(row->label, name))
            return g_pattern_match_simple(text, row->text);
    }
    return false;
}

static void assert_prints(const Session *session, const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *printed = expression_print(session, text, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(printed, ==, expected);
}

/* The game's own functions, and "!" for an interrupt. */
static void assert_stack(const Session *session, const char *expected)
{
    g_autoptr(GArray) frames = frames_read(session);
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t i = 0; i < frames->len; i++) {
        const Frame *frame = &g_array_index(frames, Frame, i);
        if (frame->is_interrupt || (frame->line.file && frame->line.file->role == SOURCE_GAME))
            g_string_append_printf(names, "%s ", frame->is_interrupt ? "!" : frame->name);
    }
    g_assert_cmpstr(g_strchomp(names->str), ==, expected);
}

/* As listings write it, or on the SNES by another address of the same byte. */
static void test_break_at_listed_address(const void *model)
{
    g_autoptr(Session) session = debuggee_open("values", model);
    const Symbol *main = symbols_find(session_symbols(session), "main");
    g_autofree char *where =
        g_str_equal(model, "snes")
            ? g_strdup_printf("80:%04X", main->address)
            : code_describe_site(session_machine(session), (CodeSite){main->place, main->address});
    run_to(session, where, "");
    g_assert_cmphex(machine_position(session_machine(session)).pc, ==, main->address);
}

static void test_conditions(const void *model)
{
    g_autoptr(Session) session = debuggee_open("locals", model);
    run_to_mark(session, "locals.c", "in the loop", "i == 2 && table[i] > 3");
    assert_prints(session, "t", "8");
    assert_prints(session, "c", "3");
    run_to(session, "triangle", "n == 1");
    assert_stack(session, "triangle triangle triangle main");

    Breakpoints *breakpoints = session_observer(session, &breakpoints_observer);
    static const char *const refused[][2] = {{"nowhere", ""},
                                             {"locals.c:9999", ""},
                                             {"13F:4000", ""},
                                             {"small", "i > 0"},
                                             {"small", "table"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_assert_false(
            breakpoints_set(breakpoints, 1, BREAK_AT, refused[i][0], refused[i][1], NULL));
        g_assert_nonnull(breakpoints_status(breakpoints, 1)->problem);
    }
    set(session, BREAK_AT, "small", "table[ticks]");
    g_autofree char *message = run_to_stop(session);
    g_assert_nonnull(strstr(message, "the index is"));
}

static void test_editing(const void *model)
{
    g_autoptr(Session) session = debuggee_open("locals", model);
    run_to_mark(session, "locals.c", "sum made", "");
    const Frame frame = top_frame(session);
    g_autoptr(GError) error = NULL;
    g_assert_false(expression_assign(session, &frame, "r", "300", NULL));
    expression_assign(session, &frame, "r", "r - 6", &error);
    g_assert_no_error(error);
    debuggee_step(session, STEP_OVER);
    assert_prints(session, "total", "2");
}

static void test_stepping(const void *model)
{
    g_autoptr(Session) session = debuggee_open("calls", model);
    run_to_mark(session, "calls.c", "first far call", "");
    const uint32_t line = top_frame(session).line.number;
    debuggee_step(session, STEP_INTO);
    debuggee_assert_line(top_frame(session).line, "calls.c", "second far call");
    debuggee_step(session, STEP_INTO);
    assert_stack(session, "far_second far_first main");
    assert_prints(session, "a + b + c", "4");
    debuggee_step(session, STEP_OUT);
    assert_stack(session, "far_first main");
    debuggee_step(session, STEP_OUT);
    while (top_frame(session).line.number <= line + 1)
        debuggee_step(session, STEP_OVER);
    assert_stack(session, "main");
    assert_prints(session, "here", "6");

    run_to(session, "leaf", "n == 8");
    assert_stack(session, "leaf hook ! main");
}

static void run_to_cursor(Session *session, const char *mark)
{
    g_autofree char *where = debuggee_marked_line("locals.c", mark);
    uint32_t line = 0;
    g_autofree char *file = breakpoint_split_line(where, &line);
    g_autoptr(GArray) sites = g_array_new(false, false, sizeof(CodeSite));
    g_assert_cmpuint(code_find_line(session, file, line, sites), ==, line);
    stepper_run_to(session_hold(session, &stepper_observer), sites);
    g_assert_true(debuggee_run_to_stop(session));
    session_release(session, &stepper_observer);
}

static void test_run_to_cursor(const void *model)
{
    g_autoptr(Session) session = debuggee_open("locals", model);
    run_to(session, "swaps", "a == 1");
    run_to_cursor(session, "in the loop");
    debuggee_assert_line(top_frame(session).line, "locals.c", "in the loop");
    assert_prints(session, "t", "6");
    /* From the cursor's own line it goes round once more. */
    run_to_cursor(session, "in the loop");
    assert_prints(session, "t", "4");
    set(session, BREAK_AT, "swaps", "");
    run_to_cursor(session, "unwinding");
    assert_stack(session, "swaps main");
}

/* The whole of main, with its calls of every kind, as far as the loop at its end. */
static void test_step_over_instruction(const void *model)
{
    g_autoptr(Session) session = debuggee_open("calls", model);
    run_to(session, "main", "");
    g_autoptr(GString) seen = g_string_new("0");
    for (uint32_t steps = 0; debuggee_get(session, "here") != 8; steps++) {
        g_assert_cmpuint(steps, <, 100);
        const CodeSite site = top_frame(session).site;
        const MachineInstruction instruction =
            machine_disassemble(session_machine(session), site.place, site.address);
        debuggee_step(session, STEP_OVER_INSTRUCTION);
        if (!instruction.jumps)
            g_assert_cmphex(top_frame(session).site.address, ==, site.address + instruction.size);
        const char here = (char)('0' + debuggee_get(session, "here"));
        if (here != seen->str[seen->len - 1])
            g_string_append_c(seen, here);
    }
    g_assert_cmpstr(seen->str, ==, "01235678");
}

static void test_caller_frames(const void *model)
{
    g_autoptr(Session) session = debuggee_open("locals", model);
    run_to(session, "swaps", "a == 2");
    run_to(session, "bump", "");
    assert_stack(session, "bump moved main");
    const Frame moved = nth_frame(session, 1), outermost = nth_frame(session, 2);
    g_assert_true(shows_local(session, moved, "taken", "2"));
    g_assert_true(shows_local(session, moved, "to", "*-300*"));
    g_assert_false(shows_local(session, moved, "number", "*"));
    g_assert_true(shows_local(session, outermost, "point", "*-300*"));

    g_autoptr(GError) error = NULL;
    expression_assign(session, &moved, "taken", "taken + 38", &error);
    g_assert_no_error(error);
    assert_prints(session, "*number", "40");
    g_assert_false(expression_assign(session, &outermost, "taken", "1", NULL));

    /* A step from a caller's frame ends in that caller. */
    stepper_begin(session_hold(session, &stepper_observer), STEP_OVER, &moved);
    g_assert_true(debuggee_run_to_stop(session));
    session_release(session, &stepper_observer);
    g_assert_cmpuint(top_frame(session).line.number, ==, moved.line.number + 1);
    run_to(session, "use", "");
    assert_prints(session, "value", "47");

    /* Each call of a recursive function has its own, unless it says why it cannot be known. */
    run_to(session, "triangle", "n == 0");
    g_assert_true(shows_local(session, top_frame(session), "n", "0"));
    for (uint32_t i = 1; i <= 2; i++) {
        const Frame frame = nth_frame(session, i);
        g_assert_true(shows_local(session, frame, "n", i == 1 ? "1" : "2") ||
                      shows_local(session, frame, "n", "*in a register*"));
    }
}

static void test_banked_address(const void *model)
{
    g_autoptr(Session) session = debuggee_open("calls", model);
    const Symbol *second = symbols_find(session_symbols(session), "far_second");
    g_autofree char *where =
        code_describe_site(session_machine(session), (CodeSite){second->place, second->address});
    run_to(session, where, "");
    assert_stack(session, "far_second far_first main");

    g_autoptr(GArray) rows = code_list(session, top_frame(session).site);
    uint32_t bytes = 0, lines = 0, calls = 0;
    for (uint32_t i = 0; i < rows->len; i++) {
        const ListingRow *row = &g_array_index(rows, ListingRow, i);
        bytes += row->instruction.size;
        lines += row->line.file != NULL;
        calls += g_strv_contains((const char *[]){"call leaf", "calr leaf", "jsr leaf", NULL},
                                 row->text);
    }
    g_assert_cmpuint(bytes, ==, second->size);
    g_assert_cmpuint(lines, >=, 2);
    g_assert_cmpuint(calls, ==, 1);
}

static void test_watchpoints(const void *model)
{
    g_autoptr(Session) session = debuggee_open("calls", model);
    set(session, BREAK_WRITE, "here", "here == 4");
    assert_stops(session, "here was 3, and is now 4");
    assert_stack(session, "leaf far_second far_first main");
    static const char *const ranges[] = {"palette", "VRAM 0-3FF", "OAM 4-7"};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        g_autoptr(Session) fresh = debuggee_open("stage", model);
        set(fresh, BREAK_WRITE, ranges[i], "");
        g_autofree char *written = run_to_stop(fresh);
        g_assert_true(g_str_has_prefix(written, ranges[i]));
    }
}

static void test_read_watchpoints(const void *model)
{
    g_autoptr(Session) session = debuggee_open("counters", model);
    run_to(session, "main", "");
    set(session, BREAK_READ, "fuel", "");
    assert_stops(session, "fuel was read as 9");
    /* It stops after the instruction, which on the Neo Geo Pocket is the whole line. */
    const Place last = place_plus(top_frame(session).site.place, -1);
    debuggee_assert_line(symbols_line_at(session_symbols(session), last), "counters.c", "read");
    /* One instruction may both read it and change it. */
    assert_stops(session, "fuel was read as 9");
    assert_stops(session, "fuel was read as 8");
    set(session, BREAK_READ, "distance", "");
    assert_stops(session, "distance was read as 304");
    assert_stops(session, "distance was read as 336");

    g_autofree char *range = g_strdup_printf("$%04X", (uint32_t)debuggee_get(session, "&fuel"));
    g_autofree char *expected = g_strconcat(range, " was read", NULL);
    set(session, BREAK_READ, range, "");
    assert_stops(session, expected);
    set(session, BREAK_READ, "gauge", "");
    g_assert_false(debuggee_run_to_stop(session));
    g_assert_false(breakpoints_set(session_observer(session, &breakpoints_observer), 1, BREAK_READ,
                                   "OAM", "", NULL));
}

static void test_whole_stores(const void *model)
{
    static const struct {
        const char *variable, *condition, *first, *second;
    } cases[] = {
        {"distance", "", "distance was 240, and is now 272", "distance was 272, and is now 304"},
        {"laps", "laps != 254", "laps was 254, and is now 255", "laps was 255, and is now 256"},
        {"score", "", "score was 65535, and is now 65536", "score was 65536, and is now 65537"},
        {"spins", "spins % 128 == 0", "spins was 127, and is now 128",
         "spins was 255, and is now 256"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = debuggee_open("counters", model);
        run_to(session, "main", "");
        set(session, BREAK_WRITE, cases[i].variable, cases[i].condition);
        assert_stops(session, cases[i].first);
        assert_stops(session, cases[i].second);
    }
    /* Long enough for interrupts to come between the two bytes. */
    g_autoptr(Session) session = debuggee_open("counters", model);
    run_to(session, "main", "");
    set(session, BREAK_WRITE, "stride", "");
    for (uint32_t count = 1; count < 20000; count++) {
        g_free(run_to_stop(session));
        g_assert_cmpint(debuggee_get(session, "stride"), ==, (uint16_t)(count * 0x0101));
    }
}

static SearchResult run_back(Session *session)
{
    uint64_t before = machine_position(session_machine(session)).clock;
    const SearchResult result = history_search_back(session_observer(session, &history_observer),
                                                    &breakpoints_observer, &before, INT64_MAX);
    BreakpointStop stop;
    breakpoints_take_stop(session_observer(session, &breakpoints_observer), &stop);
    g_free(stop.message);
    return result;
}

static void test_run_back(const void *model)
{
    g_autoptr(Session) session = debuggee_open("counters", model);
    session_hold(session, &history_observer);
    g_autofree char *where = debuggee_marked_line("counters.c", "read");
    session_hold(session, &breakpoints_observer);
    debuggee_run(session, 100);
    set(session, BREAK_WRITE, "distance", "");
    for (int64_t distance = 400; distance >= 368; distance -= 32) {
        g_assert_cmpint(run_back(session), ==, SEARCH_FOUND);
        g_assert_cmpint(debuggee_get(session, "distance"), ==, distance);
    }
    set(session, BREAK_AT, where, "fuel % 2");
    for (int64_t fuel = 7; fuel <= 9; fuel += 2) {
        g_assert_cmpint(run_back(session), ==, SEARCH_FOUND);
        debuggee_assert_line(top_frame(session).line, "counters.c", "read");
        assert_stack(session, "drive main");
        g_assert_cmpint(debuggee_get(session, "fuel"), ==, fuel);
    }
    g_assert_null(run_to_stop(session));
    assert_prints(session, "fuel", "7");
    g_assert_cmpint(run_back(session), ==, SEARCH_FOUND);
    g_assert_cmpint(run_back(session), ==, SEARCH_NOTHING);
}

static void test_who_wrote_a_variable(const void *model)
{
    g_autoptr(Session) session = debuggee_open("counters", model);
    session_hold(session, &history_observer);
    set(session, BREAK_AT, "drive", ""); /* the search must not end at this */
    debuggee_run(session, 100);
    g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) rows = variables_new_rows();
    variables_add_globals(&(Variables){session, NULL, open, rows}, "distance");
    g_assert_cmpuint(rows->len, ==, 1);
    const VariableRow *row = &g_array_index(rows, VariableRow, 0);
    g_autoptr(WriterSearch) search =
        writer_search_new(session, (WriteTarget){row->place, row->size});
    g_assert_cmpint(writer_search_run(search, INT64_MAX), ==, SEARCH_FOUND);
    const GArray *writes = writer_search_writes(search);
    g_assert_cmpuint(writes->len, ==, 1);
    debuggee_assert_line(g_array_index(writes, Write, 0).where.line, "counters.c", "distance");
    debuggee_assert_line(nth_frame(session, 1).line, "counters.c", "drive");
    assert_prints(session, "distance", "400");
}

static void test_line_costs(const void *model)
{
    g_autoptr(Session) session = debuggee_open("locals", model);
    const LineCosts *costs = session_hold(session, &line_costs_observer);
    const Machine *machine = session_machine(session);
    run_to_mark(session, "locals.c", "sum made", "");
    const uint32_t line = top_frame(session).line.number;
    const MachinePosition before = machine_position(machine);
    debuggee_step(session, STEP_OVER);
    g_autoptr(GArray) lines = line_costs_of_file(costs, "locals.c");
    g_assert_cmpuint(g_array_index(lines, LineCost, line).runs, ==, 1);
    g_assert_cmpuint(g_array_index(lines, LineCost, line).cycles, ==,
                     (machine_position(machine).clock - before.clock) / before.cycle_clocks);
}

static void test_following_lines(void)
{
    static const struct {
        const char *after;
        uint32_t line;
    } edits[] = {{"\n\na\nb\nc\n", 4},           {"b\nc\n", 1}, {"a\nb!\nc\n", 2},
                 {"x\r\na\r\ny\r\n  b\r\nz", 4}, {"a\nc\n", 2}, {"", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GArray) map = line_map_new("a\nb\nc\n", edits[i].after);
        g_assert_cmpuint(line_map_follow(map, 2), ==, edits[i].line);
    }
    g_autofree char *hovered = variables_expression_at("a = foes[n[1]]->at.x + 1;", 17);
    g_assert_cmpstr(hovered, ==, "foes[n[1]]->at");
}

static void test_file(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write(
        scratch, "debugger.ini",
        "\xEF\xBB\xBF[Debugger]\r\nversion = 1\r\n[breakpoint 1]\r\nAT = "
        "src/a.c:1\r\ntext=b;\r\nif=x == 1\r\nenabled=No\r\n[watches]\r\nwatch1=hero\r\n");
    g_autoptr(GError) error = NULL;
    g_autoptr(DebugSetup) setup = debug_file_load(path, "/game", &error);
    g_assert_no_error(error);
    g_assert_true(debug_setup_follow(setup, "/game/src/a.c", NULL, "a;\n\n  b;\n"));
    g_assert_true(debug_file_save(setup, path, "/game", NULL));
    g_autoptr(DebugSetup) moved = debug_file_load(path, "/copy", NULL);
    const Breakpoint *breakpoint = debug_setup_at_line(moved, "/copy/src/a.c", 3);
    g_assert_cmpstr(breakpoint->condition, ==, "x == 1");
    g_assert_false(breakpoint->enabled);
    g_assert_cmpstr(moved->watches->pdata[0], ==, "hero");
    g_assert_null(
        debug_file_load(scratch_write(scratch, "new.ini", "[debugger]\nversion=2\n"), "/", &error));
    g_assert_nonnull(strstr(error->message, "new.ini:2"));
}

static void test_stored_file(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DebugSetup) setup = debug_file_load(
        g_test_get_filename(G_TEST_DIST, "debug/version-1/debugger.ini", NULL), "/game", &error);
    g_assert_no_error(error);
    g_assert_cmpuint(setup->breakpoints->len, ==, 3);
    const Breakpoint *line = debug_setup_at_line(setup, "/game/src/main.c", 12);
    const Breakpoint *write = setup->breakpoints->pdata[1], *read = setup->breakpoints->pdata[2];
    g_assert_cmpstr(line->anchor, ==, "lives--;");
    g_assert_cmpstr(line->condition, ==, "lives == 1");
    g_assert_true(write->kind == BREAK_WRITE && !write->enabled);
    g_assert_cmpstr(write->where, ==, "hero.x");
    g_assert_true(read->kind == BREAK_READ && read->enabled);
    g_assert_cmpuint(setup->watches->len, ==, 2);
    g_assert_cmpstr(setup->watches->pdata[1], ==, "lives * 2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/debugger/stored-file", test_stored_file);
    g_test_add_func("/debugger/following-lines", test_following_lines);
    g_test_add_func("/debugger/file", test_file);
    debuggee_add_test("/debugger/listed-address", test_break_at_listed_address);
    debuggee_add_plain_test("/debugger/conditions", test_conditions);
    debuggee_add_plain_test("/debugger/editing", test_editing);
    debuggee_add_wide_test("/debugger/stepping", test_stepping);
    debuggee_add_wide_test("/debugger/banked-address", test_banked_address);
    debuggee_add_wide_test("/debugger/watchpoints", test_watchpoints);
    debuggee_add_plain_test("/debugger/run-to-cursor", test_run_to_cursor);
    debuggee_add_wide_test("/debugger/step-over-instruction", test_step_over_instruction);
    debuggee_add_plain_test("/debugger/caller-frames", test_caller_frames);
    debuggee_add_plain_test("/debugger/read-watchpoints", test_read_watchpoints);
    debuggee_add_plain_test("/debugger/whole-stores", test_whole_stores);
    debuggee_add_plain_test("/debugger/run-back", test_run_back);
    debuggee_add_plain_test("/debugger/who-wrote-a-variable", test_who_wrote_a_variable);
    debuggee_add_plain_test("/debugger/line-costs", test_line_costs);
    return g_test_run();
}
