/* The trace log, the entity pool and the banks of a small game whose every move is known. */
#include <string.h>

#include "emulation/debug/views/banks.h"
#include "emulation/debug/views/entities.h"
#include "emulation/debug/views/live_events.h"
#include "emulation/debug/views/profile.h"
#include "emulation/debug/views/trace.h"
#include "tests/debug/debuggee.h"

/* Stops with the loop waiting, having finished the round in which `frames` is that. */
static Session *play(const char *model, const View *view, uint32_t frames)
{
    Session *session = debuggee_open("busy", model);
    view_hold(view, session);
    g_autofree char *condition = g_strdup_printf("frames == %u", frames);
    debuggee_run_until(session, condition);
    return session;
}

static const TraceEntry *latest_entry(const Trace *trace, uint32_t back)
{
    return ring_at(&trace->entries, trace->entries.total - 1 - back);
}

/* ---- The trace log ---- */

static void test_trace(const void *model)
{
    g_autoptr(Session) session = play(model, &trace_view, 50);
    const Trace *trace = session_observer(session, &trace_observer);
    g_assert_cmpint(debuggee_get(session, "kq_debug_trace_count"), ==, 32);
    g_assert_cmpuint(trace->entries.total, ==, 1 + 51 + 1);
    debuggee_assert_json(session, &trace_view, "$.entries[0:2].name", "[\"start\",\"alive\"]");
    debuggee_assert_json(session, &trace_view, "$.entries[0,1,52].kind",
                         "[\"marker\",\"value\",\"assertion\"]");
    debuggee_assert_json(session, &trace_view, "$.entries[26].value", "[3]");
    debuggee_assert_json(session, &trace_view, "$.entries[26].tag", "[25]");
    debuggee_assert_line(((TraceEntry *)ring_at(&trace->entries, 0))->source, "busy.c", "marker");
    debuggee_assert_line(latest_entry(trace, 1)->source, "busy.c", "trace");
    debuggee_assert_line(latest_entry(trace, 0)->source, "busy.c", "assertion");
}

static void test_trace_stops(void)
{
    g_autoptr(Session) session = play("dmg", &trace_view, 10);
    ((Trace *)session_observer(session, &trace_observer))->stops_on_assertion = true;
    for (uint32_t frames = 0; session_step(session, STEP_FRAME) != STOP_PROBE; frames++)
        g_assert_cmpuint(frames, <, 60);
    g_assert_cmpint(debuggee_get(session, "frames"), ==, 50);
}

static void test_trace_held_late(void)
{
    g_autoptr(Session) session = play("dmg", &entities_view, 10);
    view_hold(&trace_view, session);
    debuggee_assert_json(session, &trace_view, "$.total", "[12]");
    debuggee_assert_json(session, &trace_view, "$.entries[0].kind", "[\"marker\"]");
}

static void test_trace_odd_names(void)
{
    g_autoptr(Session) session = play("cgb", &trace_view, 5);
    const Trace *trace = session_observer(session, &trace_observer);
    const Place spare = machine_locate(session_machine(session), 0xD000);
    for (int32_t i = 0; i < 400; i++)
        machine_poke(session_machine(session), place_plus(spare, i), i == 399 ? 0 : "=\""[i % 2]);
    for (const int *address = (const int[]){0xFF10, 0xD000, 0}; *address; address++) {
        debuggee_set(session, "odd_name", *address);
        debuggee_run(session, 1);
        g_assert_true(latest_entry(trace, 0)->corrupt);
    }
    debuggee_set(session, "odd_name", 0xD000 + 396);
    debuggee_run(session, 1);
    g_autoptr(GString) csv = g_string_new(NULL);
    trace_append_csv(csv, latest_entry(trace, 0));
    g_assert_nonnull(strstr(csv->str, ",value,\"'=\"\"=\",1,\"busy.c:"));
}

static void test_live_events(const void *model)
{
    g_autoptr(Session) session = debuggee_open("timers", model);
    view_hold(&trace_view, session);
    debuggee_run_until(session, "frames == 5");
    debuggee_assert_json(session, &trace_view, "$.events.live[*].callback",
                         "[\"brief\",\"lasting\"]");
    debuggee_assert_json(session, &trace_view, "$.events.live[*].counter", "[6,3]");

    debuggee_run_until(session, "frames == 28");
    g_autofree LiveEvents *live = g_new(LiveEvents, 1);
    live_events_read(live, session);
    g_assert_cmpuint(live->count, ==, 8);
    g_assert_cmpuint(live->refused, ==, 2);
    g_assert_false(live->corrupt);
    debuggee_assert_line(live->events[0].source, "timers.c", "lasting");

    debuggee_set(session, "event_pool[0].nextEvent", debuggee_get(session, "event_first"));
    live_events_read(live, session);
    g_assert_true(live->corrupt);
}

/* ---- The entity pool ---- */

static void test_entities(const void *model)
{
    g_autoptr(Session) session = play(model, &entities_view, 39);
    debuggee_assert_json(session, &entities_view, "$.capacity", "[16]");
    debuggee_assert_json(session, &entities_view, "$.used", "[3]");
    debuggee_assert_json(session, &entities_view, "$.peak", "[4]");
    debuggee_assert_json(session, &entities_view, "$.slots[0:5].active",
                         "[false,true,true,true,false]");
    debuggee_assert_json(session, &entities_view, "$.slots[1:4].x", "[58,38,18]");
    debuggee_assert_json(session, &entities_view, "$.events[*].slot", "[0,1,2,3,0]");
    const EntityHistory *history = session_observer(session, &entities_observer);
    debuggee_assert_line(((EntityEvent *)ring_at(&history->events, 0))->where.line, "busy.c",
                         "birth");
    debuggee_assert_line(((EntityEvent *)ring_at(&history->events, 4))->where.line, "busy.c",
                         "death");

    g_autofree EntityPool *pool = g_new(EntityPool, 1);
    g_assert_true(entities_read(pool, session));
    g_assert_cmpint(pool->slots[1].y, ==, 26);
    g_assert_cmpint(pool->slots[1].width, ==, 8);
    g_assert_cmpstr(pool->fields[1]->name, ==, "x");
    g_assert_true(entities_edit(session, 2, pool->fields[1], -300));
    g_assert_false(entities_edit(session, 2, pool->fields[0], 256));
    g_assert_false(entities_edit(session, 16, pool->fields[0], 1));
    g_assert_cmpint(debuggee_get(session, "entity_pool[2].x"), ==, -300);

    debuggee_set(session, "entity_pool[9].active", 77);
    debuggee_assert_json(session, &entities_view, "$.slots[9].corrupt", "[true]");
}

/* ---- Banks ---- */

static const BankUsage *find_bank(const GArray *banks, MemoryKind memory, uint32_t number)
{
    for (uint32_t i = 0; i < banks->len; i++) {
        const BankUsage *bank = &g_array_index(banks, BankUsage, i);
        if (bank->memory == memory && bank->bank == number)
            return bank;
    }
    g_assert_not_reached();
}

static void test_bank_usage(const void *model)
{
    g_autoptr(Session) session = debuggee_open("busy", model);
    g_autoptr(GArray) banks = bank_usage_measure(session);
    const BankUsage *bank = find_bank(banks, MEMORY_ROM, 1);
    const FileUsage *file = &g_array_index(bank->files, FileUsage, 0);
    const SymbolUsage *largest = &g_array_index(file->symbols, SymbolUsage, 0);
    g_assert_false(bank->estimated);
    g_assert_cmpstr(file->file->name, ==, "busy.c");
    g_assert_cmpstr(largest->symbol->name, ==, "level");
    g_assert_cmpuint(largest->size, ==, 1000);
    g_assert_cmpuint(bank->used, ==, 1000 + symbols_find(session_symbols(session), "move")->size);
    g_assert_cmpuint(find_bank(banks, MEMORY_RAM, 0)->used, >,
                     debuggee_get(session, "sizeof entity_pool"));
}

static void test_room_in_short_rom(void)
{
    g_autoptr(Session) session = debuggee_open("polling", "ngpc");
    g_autoptr(GArray) banks = bank_usage_measure(session);
    g_assert_cmpuint(find_bank(banks, MEMORY_ROM, 0)->size, ==, 2 << 20);
    g_assert_cmpuint(find_bank(banks, MEMORY_ROM, 0)->used, <, 1 << 14);
}

static void test_bank_switches(const void *model)
{
    g_autoptr(Session) session = play(model, &banks_view, 9);
    const BankHistory *history = session_observer(session, &banks_observer);
    uint64_t next = history->switches.total;
    debuggee_run(session, 1);
    const BankSwitch *entry = ring_at(&history->switches, next);
    g_assert_cmpint(entry->to, ==, 2);
    debuggee_assert_line(entry->where.line, "busy.c", "far call");
    g_assert_cmpuint(history->in_last_frame, ==, history->switches.total - next);
    debuggee_assert_json(session, &banks_view, "$.record.agrees", "[true]");

    /* A frame may end inside its interrupt, which is allowed to disagree. */
    const Machine *machine = session_machine(session);
    session_run_until(session,
                      machine_position(machine).clock + machine_info(machine)->frame_clocks / 2);
    debuggee_set(session, "*(u8 *)&__rom_bank", 3);
    debuggee_assert_json(session, &banks_view, "$.record.selected", "[3]");
    debuggee_assert_json(session, &banks_view, "$.record.agrees", "[false]");
}

/* ---- Someone else's ROM ---- */

static void test_without_symbols(const void *model)
{
    g_autoptr(Session) session =
        session_new(machine_open(debuggee_rom("busy", model), model, NULL), NULL);
    const View *const library_views[] = {&trace_view, &entities_view, &banks_view};
    view_hold(&profile_view, session);
    for (size_t i = 0; i < G_N_ELEMENTS(library_views); i++)
        view_hold(library_views[i], session);
    debuggee_run(session, 30);
    for (size_t i = 0; i < G_N_ELEMENTS(library_views); i++)
        debuggee_assert_json(session, library_views[i], "$.library", "[false]");
    debuggee_assert_json(session, &banks_view, "$.usage[1].estimated", "[true]");
    debuggee_assert_json(session, &profile_view, "$.last_frame.lag", "[false]");
    g_autofree char *names = debuggee_query(session, &profile_view, "$.functions[*].name");
    g_assert_nonnull(strstr(names, "\"$02:"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    debuggee_add_wide_test("/trace/entries", test_trace);
    g_test_add_func("/trace/stops", test_trace_stops);
    g_test_add_func("/trace/held-late", test_trace_held_late);
    g_test_add_func("/trace/odd-names", test_trace_odd_names);
    debuggee_add_wide_test("/entities", test_entities);
    debuggee_add_test("/banks/usage", test_bank_usage);
    g_test_add_func("/banks/room-in-short-rom", test_room_in_short_rom);
    debuggee_add_test("/banks/switches", test_bank_switches);
    debuggee_add_test("/without-symbols", test_without_symbols);
    debuggee_add_wide_test("/trace/live-events", test_live_events);
    return g_test_run();
}
