/* Hazards that the game library notices itself, and owns up to by writing to a variable. */
#include "emulation/debug/hazards/log.h"
#include "emulation/debug/value.h"
#include "emulation/debug/views/library_state.h"
#include "emulation/debug/views/trace.h"

enum {
    SAMPLE_ALIGNMENT = 64,
    FIRST_SAMPLE_ADDRESS = 0xC000,
};

typedef struct Alarm {
    const char *variable;
    HazardKind kind;
} Alarm;

static const Alarm alarms[] = {
    {"*_vram_queue_overflowed", HAZARD_VRAM_QUEUE_OVERFLOW},
    {"*_vram_queue_overflow", HAZARD_VRAM_QUEUE_OVERFLOW},
    {"entity_failed_creates", HAZARD_ENTITY_POOL_FULL},
    {"asset_latest_lack", HAZARD_ASSET_SHORTAGE},
    {"*_dmc_sample_address", HAZARD_DMC_MISALIGNED},
    {TRACE_KIND_VARIABLE, HAZARD_ASSERTION_FAILED},
};

typedef struct LibraryHazards {
    HazardLog *log;
    const Symbol *variables[G_N_ELEMENTS(alarms)]; /* NULL where the game lacks one */
    uint8_t sample[2];                             /* its address, as its bytes arrive */
    uint32_t sample_bytes;
} LibraryHazards;

static uint32_t size_of(const Alarm *alarm)
{
    return alarm->kind == HAZARD_DMC_MISALIGNED ? TYPE_POINTER_SIZE : 1;
}

static bool check_sample(LibraryHazards *library, const ProbeEvent *event, uint32_t byte)
{
    library->sample[byte] = event->value;
    library->sample_bytes |= 1U << byte;
    if (library->sample_bytes != (1U << TYPE_POINTER_SIZE) - 1)
        return false;
    library->sample_bytes = 0;
    const uint32_t address = library->sample[0] | library->sample[1] << 8;
    return address != 0 && (address % SAMPLE_ALIGNMENT || address < FIRST_SAMPLE_ADDRESS) &&
           hazard_log_raise(library->log, HAZARD_DMC_MISALIGNED, event, address, 0);
}

static bool check_assertion(HazardLog *log, const ProbeEvent *event)
{
    Value latest;
    Value code;
    return event->value == TRACE_ASSERTION &&
           value_find(log->symbols, TRACE_LATEST_VARIABLE, &latest) &&
           value_member(&latest, "value", &code) &&
           hazard_log_raise(log, HAZARD_ASSERTION_FAILED, event, 0,
                            value_integer(&code, log->machine));
}

/* Both queues sound the same alarm, so they are told apart by whose code is running. */
static HazardQueue refusing_queue(const HazardLog *log)
{
    const Symbol *commands =
        symbols_find(log->symbols, library_state_name(log->session, "*_vramq_commands"));
    uint32_t depth = 0;
    const CallFrame *frames = call_stack_frames(log->stack, &depth);
    while (commands && depth > 0 && frames[--depth].routine->kind != ROUTINE_INTERRUPT) {
        const Symbol *function = frames[depth].routine->symbol;
        if (function && function->source.file == commands->source.file)
            return HAZARD_QUEUE_OF_COMMANDS;
    }
    return HAZARD_QUEUE_OF_BYTES;
}

/* Start-up writes zeros, which mean nothing. */
static bool check_alarm(LibraryHazards *library, const ProbeEvent *event, HazardKind kind,
                        uint32_t byte)
{
    HazardLog *log = library->log;
    if (kind == HAZARD_DMC_MISALIGNED)
        return check_sample(library, event, byte);
    if (kind == HAZARD_ASSERTION_FAILED)
        return check_assertion(log, event);
    if (kind == HAZARD_VRAM_QUEUE_OVERFLOW)
        return event->value != 0 && hazard_log_raise(log, kind, event, 0, refusing_queue(log));
    const bool count_wraps = kind == HAZARD_ENTITY_POOL_FULL &&
                             machine_peek(log->machine, event->address) == UINT8_MAX &&
                             call_stack_user_line(log->stack, event->pc).file;
    return (event->value != 0 || count_wraps) &&
           hazard_log_raise(log, kind, event, 0, event->value);
}

static bool report(void *observer, const ProbeEvent *event)
{
    LibraryHazards *library = observer;
    if (event->kind == PROBE_FAULT)
        return event->value == FAULT_SAMPLE_RANGE &&
               hazard_log_raise(library->log, HAZARD_DMC_MISALIGNED, event, event->address,
                                event->length);
    for (size_t i = 0; i < G_N_ELEMENTS(alarms); i++) {
        const Symbol *variable = library->variables[i];
        const uint32_t byte = variable ? event->address - variable->address : UINT32_MAX;
        if (byte < size_of(&alarms[i]) &&
            place_equal(event->place, place_plus(variable->place, (int32_t)byte)))
            return check_alarm(library, event, alarms[i].kind, byte);
    }
    return false;
}

static void watch_alarms(const LibraryHazards *library, WatchFunction *watch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(alarms); i++) {
        if (library->variables[i])
            watch(library->log->session, PROBE_WRITE, library->variables[i]->address,
                  size_of(&alarms[i]));
    }
}

static void *create(Session *session)
{
    LibraryHazards *library = g_new0(LibraryHazards, 1);
    library->log = session_observer(session, &hazard_log_observer);
    for (size_t i = 0; i < G_N_ELEMENTS(alarms); i++)
        library->variables[i] =
            symbols_find(library->log->symbols, library_state_name(session, alarms[i].variable));
    watch_alarms(library, session_watch);
    return library;
}

static void destroy(void *observer)
{
    watch_alarms(observer, session_unwatch);
    g_free(observer);
}

static void keep(void *observer, Archive *archive)
{
    LibraryHazards *library = observer;
    ARCHIVE(archive, library->sample);
    ARCHIVE(archive, library->sample_bytes);
}

const ObserverClass library_hazards_observer = {
    .create = create,
    .destroy = destroy,
    .kinds = PROBE_BIT(PROBE_WRITE) | PROBE_BIT(PROBE_FAULT),
    .report = report,
    .keep = keep,
};
