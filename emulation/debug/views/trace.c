#include "emulation/debug/views/trace.h"

#include <string.h>

#include "emulation/debug/value.h"
#include "emulation/debug/views/library_state.h"
#include "emulation/debug/views/live_events.h"
#include "emulation/debug/views/whereabouts.h"

enum {
    LONGEST_NAME = 255, /* beyond this, a name is taken to have no end */
    MARKER_VALUE = 0xFFFF,
};

typedef struct TraceObserver {
    Trace trace;
    Session *session;
    const Machine *machine;
    const CallStack *stack;
    Value latest, kind;
} TraceObserver;

/* A long name is cut short, at a whole character. */
static bool read_name(const Machine *machine, uint32_t address, char name[TRACE_NAME_SIZE])
{
    char bytes[LONGEST_NAME + 1];
    for (uint32_t i = 0; i <= LONGEST_NAME; i++) {
        const uint32_t at = address + i;
        if (address == 0 || machine_locate(machine, at).memory == MEMORY_NONE)
            return false;
        bytes[i] = (char)machine_peek(machine, at);
        if (bytes[i] == '\0') {
            const char *end = NULL;
            g_utf8_validate(bytes, MIN(i, TRACE_NAME_SIZE - 1), &end);
            g_strlcpy(name, bytes, end - bytes + 1);
            return g_utf8_validate(bytes, i, NULL);
        }
        if (g_ascii_iscntrl(bytes[i]) && !g_ascii_isspace(bytes[i]))
            return false;
        if (g_ascii_isspace(bytes[i]))
            bytes[i] = ' ';
    }
    return false;
}

static TraceEntry *add_entry(TraceObserver *observer, const Value *record, TraceKind kind)
{
    TraceEntry *entry = ring_add(&observer->trace.entries);
    *entry = (TraceEntry){
        .kind = kind,
        .value = library_state_member(record, "value", observer->machine),
        .tag = library_state_member(record, "frame", observer->machine),
        .frame = (int64_t)machine_position(observer->machine).frame,
    };
    const uint32_t name = library_state_member(record, "name", observer->machine);
    entry->corrupt = !read_name(observer->machine, name, entry->name);
    if (entry->corrupt)
        g_snprintf(entry->name, sizeof entry->name, "$%04X", name);
    return entry;
}

static bool report(void *data, const ProbeEvent *event)
{
    TraceObserver *observer = data;
    if (!observer->trace.present || event->address != observer->kind.address ||
        event->value < TRACE_VALUE || event->value > TRACE_ASSERTION ||
        !place_equal(event->place, observer->kind.place))
        return false;
    add_entry(observer, &observer->latest, event->value)->source =
        call_stack_user_line(observer->stack, event->pc);
    return event->value == TRACE_ASSERTION && observer->trace.stops_on_assertion;
}

/* For a game that is already under way, the console's own log is better than nothing. */
static void copy_console_log(TraceObserver *observer, const Symbols *symbols)
{
    Value log;
    Value count;
    if (machine_position(observer->machine).frame == 0 ||
        !value_find(symbols, "kq_debug_trace_log", &log) ||
        !value_find(symbols, "kq_debug_trace_count", &count) ||
        type_resolve(log.type)->kind != TYPE_ARRAY)
        return;
    const int64_t length =
        MIN(value_integer(&count, observer->machine), type_resolve(log.type)->count);
    for (int32_t i = 0; i < length; i++) {
        const Value record = value_element(&log, i);
        TraceEntry *entry = add_entry(observer, &record, TRACE_VALUE);
        entry->frame = -1;
        if (g_str_equal(entry->name, "ASSERT"))
            entry->kind = TRACE_ASSERTION;
        else if (entry->value == MARKER_VALUE)
            entry->kind = TRACE_MARKER;
    }
}

static void *create(Session *session)
{
    TraceObserver *observer = g_new0(TraceObserver, 1);
    const Symbols *symbols = session_symbols(session);
    observer->session = session;
    observer->machine = session_machine(session);
    observer->trace.entries = ring_new(sizeof(TraceEntry), TRACE_HISTORY);
    observer->trace.present = value_find(symbols, TRACE_LATEST_VARIABLE, &observer->latest) &&
                              value_find(symbols, TRACE_KIND_VARIABLE, &observer->kind);
    if (observer->trace.present) {
        observer->stack = session_hold(session, &call_stack_observer);
        session_watch(session, PROBE_WRITE, observer->kind.address, 1);
        copy_console_log(observer, symbols);
    }
    return observer;
}

static void destroy(void *data)
{
    TraceObserver *observer = data;
    if (observer->trace.present) {
        session_unwatch(observer->session, PROBE_WRITE, observer->kind.address, 1);
        session_release(observer->session, &call_stack_observer);
    }
    g_free(observer->trace.entries.items);
    g_free(observer);
}

static void keep(void *data, Archive *archive)
{
    TraceObserver *observer = data;
    ring_keep(&observer->trace.entries, archive);
    if (archive->mode == ARCHIVE_BLANK && observer->trace.present)
        copy_console_log(observer, session_symbols(observer->session));
}

const ObserverClass trace_observer = {
    .create = create,
    .destroy = destroy,
    .kinds = PROBE_BIT(PROBE_WRITE),
    .report = report,
    .keep = keep,
};

/* ---- Text ---- */

/* "value", "marker" or "assertion". */
static const char *trace_kind_name(TraceKind kind)
{
    static const char *const names[] = {
        [TRACE_VALUE] = "value",
        [TRACE_MARKER] = "marker",
        [TRACE_ASSERTION] = "assertion",
    };
    return names[kind];
}

/* A spreadsheet would run text that starts like a formula. */
static void append_csv_text(GString *text, const char *field)
{
    g_autoptr(GString) quoted = g_string_new(field);
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(text, "\"%s%s\"", *field && strchr("=+-@", *field) ? "'" : "",
                           quoted->str);
}

void trace_append_csv_titles(GString *text)
{
    g_string_append(text, "frame,tag,kind,name,value,source\n");
}

void trace_append_csv(GString *text, const TraceEntry *entry)
{
    g_autofree char *source = source_line_describe(entry->source);
    if (entry->frame >= 0)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, entry->frame);
    g_string_append_printf(text, ",%u,%s,", entry->tag, trace_kind_name(entry->kind));
    append_csv_text(text, entry->name);
    g_string_append_printf(text, ",%u,", entry->value);
    append_csv_text(text, source ? source : "");
    g_string_append_c(text, '\n');
}

static void write_trace(Session *session, JsonBuilder *json)
{
    const Trace *trace = session_observer(session, &trace_observer);
    view_put_bool(json, "library", trace->present);
    view_put_int(json, "total", (int64_t)trace->entries.total);
    view_begin_array(json, "entries");
    for (uint64_t i = ring_first(&trace->entries); i < trace->entries.total; i++) {
        const TraceEntry *entry = ring_at(&trace->entries, i);
        view_begin_object(json, NULL);
        if (entry->frame >= 0)
            view_put_int(json, "frame", entry->frame);
        view_put_int(json, "tag", entry->tag);
        view_put_string(json, "kind", trace_kind_name(entry->kind));
        view_put_string(json, "name", entry->name);
        view_put_int(json, "value", entry->value);
        view_put_source(json, entry->source);
        if (entry->corrupt)
            view_put_bool(json, "corrupt", true);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    live_events_write(session, json);
}

const View trace_view = {"trace", {&trace_observer}, write_trace};
