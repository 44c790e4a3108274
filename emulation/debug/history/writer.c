#include "emulation/debug/history/writer.h"

#include <string.h>

#include "emulation/debug/history/private.h"
#include "emulation/debug/views/library_state.h"

enum {
    RECENT_READS = 4,
    MAX_WRITES = 8,
    /* The library sends what it has read from a carrier within this many lines. */
    CARRY_LINES = 12,
};

/* The library's variables in which data waits on its way to the video chip. */
typedef enum CarrierKind {
    NO_CARRIER,
    QUEUE,
    ATTRIBUTES,
    COLOURS,
    SHADES,
    FADED,
    SPRITES,
} CarrierKind;

typedef struct Carrier {
    const char *name;
    CarrierKind kind, fed_by;
} Carrier;

static const Carrier carriers[] = {
    {"*_vram_queue", QUEUE, ATTRIBUTES},
    {"*_attr_shadow", ATTRIBUTES, NO_CARRIER},
    {"*_attr_shadow_right", ATTRIBUTES, NO_CARRIER},
    {"*_palette_shadow", COLOURS, NO_CARRIER},
    {"palette_shades", SHADES, NO_CARRIER},
    {"palette_shades_shown", FADED, SHADES},
    {"faded", FADED, COLOURS},
    {"*_sprite_oam", SPRITES, NO_CARRIER},
};

typedef struct Read {
    uint64_t clock;
    Place place;
    uint8_t value;
    const Carrier *carrier;
} Read;

struct WriterSearch {
    Session *session;
    const Machine *machine;
    const CallStack *stack;
    const Symbol *carried[G_N_ELEMENTS(carriers)]; /* NULL where the game lacks one */
    uint64_t asked_at;
    GArray *writes;

    WriteTarget target; /* of the present leg */
    GArray *watched;    /* its addresses */
    uint64_t before;
    bool edited;
    uint64_t edited_at; /* for the last time */

    Read reads[RECENT_READS]; /* the latest first */
    Write latest;
    WriteTarget source; /* of its data; the size is 0 if it was made there */
};

static bool overlaps(WriteTarget a, WriteTarget b)
{
    return a.place.memory == b.place.memory && a.place.offset < b.place.offset + b.size &&
           b.place.offset < a.place.offset + a.size;
}

/* ---- Colours ---- */

static WriteTarget find_difference(const Machine *first, const Machine *second)
{
    const MemoryKind kind =
        machine_memory(first, MEMORY_PALETTES).size ? MEMORY_PALETTES : MEMORY_AUXILIARY;
    const MachineMemory a = machine_memory(first, kind);
    const MachineMemory b = machine_memory(second, kind);
    WriteTarget target = {{kind, 0}, 0};
    for (uint32_t i = 0; i < a.size; i++) {
        if (a.bytes[i] != b.bytes[i] && target.size++ == 0)
            target.place.offset = i;
    }
    MachineRegister x;
    MachineRegister y;
    for (uint32_t i = 0; target.size == 0 && machine_register(first, i, &x); i++) {
        if (x.addressed && machine_register(second, i, &y) && x.value != y.value)
            target = (WriteTarget){{MEMORY_NONE, x.address}, 1};
    }
    return target;
}

/* A colour is stored in whatever changes when it is edited. */
WriteTarget write_target_of_colour(const Machine *machine, uint32_t palette, uint32_t index)
{
    MachinePalette colours;
    if (!machine_palette(machine, palette, &colours) || index >= colours.count)
        return (WriteTarget){0};
    g_autoptr(Machine) edited = machine_clone(machine);
    machine_set_colour(edited, palette, index, colours.raw_limit - 1 - colours.raw[index]);
    return find_difference(machine, edited);
}

/* ---- Listening ---- */

static const Carrier *carrier_at(const WriterSearch *search, Place place)
{
    for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++) {
        const Symbol *symbol = search->carried[i];
        if (symbol && overlaps((WriteTarget){place, 1}, (WriteTarget){symbol->place, symbol->size}))
            return &carriers[i];
    }
    return NULL;
}

static void note_read(WriterSearch *search, const ProbeEvent *event)
{
    const Place place = machine_locate(search->machine, event->address);
    const Carrier *carrier = carrier_at(search, place);
    if (!carrier)
        return;
    memmove(search->reads + 1, search->reads, sizeof search->reads - sizeof(Read));
    search->reads[0] =
        (Read){event->clock, place, machine_peek(search->machine, event->address), carrier};
}

static bool is_librarys(const WriterSearch *search, Place place)
{
    const Symbol *symbol = symbols_at(session_symbols(search->session), place);
    return symbol && symbol->source.file && symbol->source.file->role == SOURCE_LIBRARY;
}

/* When the library last took over from the game's own code, or from what it interrupted. */
static uint64_t library_entered_at(const WriterSearch *search)
{
    uint32_t depth = 0;
    const CallFrame *frames = call_stack_frames(search->stack, &depth);
    while (depth > 1 && frames[depth - 1].routine->kind != ROUTINE_INTERRUPT &&
           (frames[depth - 1].jumped || is_librarys(search, frames[depth - 1].caller.place)))
        depth--;
    return depth ? frames[depth - 1].clock : 0;
}

/* The byte of a carrier that the library has just read, in order to make this write. */
static WriteTarget find_source(const WriterSearch *search, const Write *write, uint64_t clock)
{
    if (!is_librarys(search, write->site.place))
        return (WriteTarget){0};
    const MachineInfo *info = machine_info(search->machine);
    const uint64_t lately = clock - MIN(clock, CARRY_LINES * (info->frame_clocks / info->lines));
    const uint64_t since = MAX(library_entered_at(search), write->by_dma ? 0 : lately);
    const Carrier *written = carrier_at(search, write->target.place);
    const bool fades = written && written->kind == FADED;
    for (const Read *read = search->reads; read < search->reads + RECENT_READS; read++) {
        if (read->clock <= since || read->clock > clock ||
            (written && read->carrier->kind != written->fed_by))
            break;
        if (fades || write->by_dma || read->value == write->value)
            return (WriteTarget){read->place, 1};
    }
    return (WriteTarget){0};
}

static WriteTarget written_by(const WriterSearch *search, const ProbeEvent *event)
{
    if (event->kind == PROBE_VIDEO_WRITE)
        return (WriteTarget){event->place, event->length};
    if (event->kind == PROBE_REGISTER_WRITE)
        return (WriteTarget){{MEMORY_NONE, event->address}, 1};
    return (WriteTarget){event->place,
                         search->watched->len > 0 && event->place.memory != MEMORY_NONE};
}

static bool report(void *observer, const ProbeEvent *event)
{
    WriterSearch *search = observer;
    if (!session_is_replaying(search->session))
        return false;
    if (event->kind == PROBE_READ) {
        note_read(search, event);
        return false;
    }
    const WriteTarget written = written_by(search, event);
    const WriteTarget wanted = search->target;
    if (written.size == 0 || !overlaps(written, wanted))
        return false;

    const uint32_t first = MAX(written.place.offset, wanted.place.offset);
    const uint32_t end =
        MIN(written.place.offset + written.size, wanted.place.offset + wanted.size);
    Write *write = &search->latest;
    write->target = (WriteTarget){{written.place.memory, first}, end - first};
    write->value = event->value;
    write->by_dma = written.size > 1 || (event->kind == PROBE_VIDEO_WRITE && event->name);
    write->site = (CodeSite){machine_locate(search->machine, event->pc), event->pc};
    write->where = call_stack_whereabouts_of(search->stack, write->site);
    uint32_t depth = 0;
    const CallFrame *frames = call_stack_frames(search->stack, &depth);
    g_array_append_vals(g_array_set_size(write->calls, 0), frames, depth);

    const Place from =
        machine_locate(search->machine, event->address + first - written.place.offset);
    /* A DMA from ROM was asked for by whoever queued its address. */
    if (write->by_dma && machine_memory(search->machine, from.memory).writable)
        search->source = (WriteTarget){from, end - first};
    else
        search->source = find_source(search, write, event->clock);
    return true;
}

/* ---- The observer ---- */

static void watch_carriers(const WriterSearch *search, WatchFunction *watch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++) {
        if (search->carried[i])
            watch(search->session, PROBE_READ, search->carried[i]->address,
                  search->carried[i]->size);
    }
}

static void watch_target(const WriterSearch *search, WatchFunction *watch)
{
    for (uint32_t i = 0; i < search->watched->len; i++)
        watch(search->session, PROBE_WRITE, g_array_index(search->watched, uint32_t, i), 1);
}

static const Symbol *find_carrier(const Session *session, const Carrier *carrier)
{
    const Symbols *symbols = session_symbols(session);
    const Symbol *symbol = symbols_find(symbols, library_state_name(session, carrier->name));
    while (symbol && !(symbol->source.file && symbol->source.file->role == SOURCE_LIBRARY))
        symbol = symbols_find_next(symbols, symbol);
    return symbol;
}

static void clear_write(void *write)
{
    g_clear_pointer(&((Write *)write)->calls, g_array_unref);
}

static void *create(Session *session)
{
    WriterSearch *search = g_new0(WriterSearch, 1);
    search->session = session;
    search->machine = session_machine(session);
    search->stack = session_hold(session, &call_stack_observer);
    search->asked_at = machine_position(search->machine).clock;
    search->writes = g_array_new(false, false, sizeof(Write));
    g_array_set_clear_func(search->writes, clear_write);
    search->watched = g_array_new(false, false, sizeof(uint32_t));
    search->latest.calls = g_array_new(false, false, sizeof(CallFrame));
    for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++)
        search->carried[i] = find_carrier(session, &carriers[i]);
    watch_carriers(search, session_watch);
    return search;
}

static void destroy(void *observer)
{
    WriterSearch *search = observer;
    watch_carriers(search, session_unwatch);
    watch_target(search, session_unwatch);
    session_release(search->session, &call_stack_observer);
    clear_write(&search->latest);
    g_array_unref(search->writes);
    g_array_unref(search->watched);
    g_free(search);
}

static const ObserverClass writer_observer = {
    .create = create,
    .destroy = destroy,
    .kinds = PROBE_BIT(PROBE_READ) | PROBE_BIT(PROBE_WRITE) | PROBE_BIT(PROBE_VIDEO_WRITE) |
             PROBE_BIT(PROBE_REGISTER_WRITE),
    .report = report,
};

/* ---- The search ---- */

static History *history_of(const WriterSearch *search)
{
    return session_observer(search->session, &history_observer);
}

static bool is_ram(MemoryKind memory)
{
    return memory == MEMORY_RAM || memory == MEMORY_HIGH_RAM || memory == MEMORY_CARTRIDGE_RAM ||
           memory == MEMORY_AUXILIARY || memory == MEMORY_SYSTEM_RAM;
}

/* RAM may show at several addresses, and in any bank's window. Those all end in the same bits. */
static void list_addresses(WriterSearch *search)
{
    enum {
        PAGE = 0x80
    };
    const WriteTarget target = search->target;
    g_array_set_size(search->watched, 0);
    for (uint32_t page = 0; is_ram(target.place.memory) && page < PROBE_WATCHED_SIZE;
         page += PAGE) {
        for (uint32_t i = 0; i < MIN(target.size, PAGE); i++) {
            const uint32_t address = page + (target.place.offset + i) % PAGE;
            g_array_append_val(search->watched, address);
        }
    }
}

static const LoggedInput *last_edit(const WriterSearch *search)
{
    const History *history = history_of(search);
    for (uint32_t i = history->progress.inputs; i-- > 0;) {
        const LoggedInput *input = movie_input(history->log, i);
        const MachineInput *what = &input->what;
        if (input->when.clock >= search->before ||
            (what->kind != INPUT_PATCH && what->kind != INPUT_COLOUR))
            continue;
        if (overlaps(search->target,
                     what->kind == INPUT_PATCH
                         ? (WriteTarget){what->place, what->size}
                         : write_target_of_colour(search->machine, what->number, what->index)))
            return input;
    }
    return NULL;
}

static void begin_leg(WriterSearch *search, WriteTarget target, uint64_t before)
{
    watch_target(search, session_unwatch);
    search->target = target;
    search->before = before;
    const LoggedInput *edit = last_edit(search);
    search->edited = edit != NULL;
    search->edited_at = edit ? edit->when.clock : 0;
    list_addresses(search);
    watch_target(search, session_watch);
}

WriterSearch *writer_search_new(Session *session, WriteTarget target)
{
    WriterSearch *search = session_hold(session, &writer_observer);
    begin_leg(search, target, search->asked_at + 1);
    return search;
}

void writer_search_free(WriterSearch *search)
{
    session_release(search->session, &writer_observer);
}

static const Write *add_write(WriterSearch *search, Write write)
{
    const MachinePosition now = machine_position(search->machine);
    write.clock = now.clock;
    write.frame = now.frame;
    g_array_append_val(search->writes, write);
    return &g_array_index(search->writes, Write, search->writes->len - 1);
}

/* The trail ends where it last led. */
static SearchResult give_up(WriterSearch *search)
{
    const uint32_t count = search->writes->len;
    history_seek(history_of(search),
                 count ? g_array_index(search->writes, Write, count - 1).clock : search->asked_at);
    return count ? SEARCH_FOUND : SEARCH_NOTHING;
}

SearchResult writer_search_run(WriterSearch *search, int64_t deadline)
{
    History *history = history_of(search);
    const MemoryKind memory = search->target.place.memory;
    const bool is_fixed =
        memory != MEMORY_NONE && !machine_memory(search->machine, memory).writable;
    for (;;) {
        /* With an edit to beat, each stretch is a step of its own, lest the search go far past it.
         */
        const SearchResult result =
            is_fixed ? SEARCH_NOTHING
                     : history_search_back(history, &writer_observer, &search->before,
                                           search->edited ? 0 : deadline);
        if (search->edited &&
            (result == SEARCH_NOTHING || history_now(history) <= search->edited_at)) {
            history_seek(history, search->edited_at);
            add_write(search, (Write){.target = search->target, .by_edit = true});
            return SEARCH_FOUND;
        }
        if (result == SEARCH_NOTHING)
            return give_up(search);
        if (result == SEARCH_FOUND) {
            Write write = search->latest;
            write.calls = g_array_copy(write.calls);
            const uint64_t clock = add_write(search, write)->clock;
            if (search->source.size == 0 || search->writes->len == MAX_WRITES)
                return SEARCH_FOUND;
            begin_leg(search, search->source, clock);
        } else if (g_get_monotonic_time() >= deadline) {
            return SEARCH_UNFINISHED;
        }
    }
}

GArray *writer_search_writes(const WriterSearch *search)
{
    return search->writes;
}
