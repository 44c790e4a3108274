#include "emulation/debug/views/live_events.h"

#include "emulation/debug/value.h"
#include "emulation/debug/views/library_state.h"
#include "emulation/debug/views/whereabouts.h"

/* A pointer to a function in a bank leads to a stub of the same name. */
static const Symbol *find_callback(const Session *session, uint32_t address)
{
    const Symbols *symbols = session_symbols(session);
    const Place place = machine_locate(session_machine(session), address);
    const Symbol *symbol = symbols_at(symbols, place);
    if (!symbol || !place_equal(symbol->place, place))
        return NULL;
    return symbol->kind == SYMBOL_FUNCTION ? symbol : symbols_find(symbols, symbol->name);
}

static void read_event(LiveEvent *event, const Session *session, const Value *record)
{
    const Machine *machine = session_machine(session);
    const uint32_t address = library_state_member(record, "callback", machine);
    const Symbol *callback = find_callback(session, address);
    *event = (LiveEvent){.counter = library_state_member(record, "VBlankCount", machine)};
    if (callback) {
        g_strlcpy(event->callback, callback->name, sizeof event->callback);
        event->source = callback->source;
    } else {
        g_snprintf(event->callback, sizeof event->callback, "$%04X", address);
    }
}

void live_events_read(LiveEvents *model, const Session *session)
{
    const Machine *machine = session_machine(session);
    Value pool;
    Value first;
    model->capacity = model->count = 0;
    if (!value_find(session_symbols(session), "event_pool", &pool) ||
        !value_find(session_symbols(session), "event_first", &first) ||
        type_resolve(pool.type)->kind != TYPE_ARRAY)
        return;
    const uint32_t size = value_element(&pool, 0).type->size;
    model->capacity = size ? MIN(type_resolve(pool.type)->count, LIVE_EVENTS_MAX) : 0;
    model->refused = library_state_number(session, "event_failed_adds");
    uint32_t next = value_integer(&first, machine);
    while (next && model->count < model->capacity) {
        const uint32_t offset = next - pool.address;
        if (offset % size || offset / size >= model->capacity)
            break;
        const Value record = value_element(&pool, (int32_t)(offset / size));
        read_event(&model->events[model->count++], session, &record);
        next = library_state_member(&record, "nextEvent", machine);
    }
    model->corrupt = next != 0;
}

void live_events_write(const Session *session, JsonBuilder *json)
{
    g_autofree LiveEvents *model = g_new(LiveEvents, 1);
    live_events_read(model, session);
    if (!model->capacity)
        return;
    view_begin_object(json, "events");
    view_put_int(json, "capacity", model->capacity);
    view_put_int(json, "refused", model->refused);
    view_put_bool(json, "corrupt", model->corrupt);
    view_begin_array(json, "live");
    for (const LiveEvent *event = model->events; event < model->events + model->count; event++) {
        view_begin_object(json, NULL);
        view_put_string(json, "callback", event->callback);
        view_put_int(json, "counter", event->counter);
        view_put_source(json, event->source);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
}
