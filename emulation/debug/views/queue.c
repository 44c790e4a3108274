#include "emulation/debug/views/queue.h"

#include <string.h>

#include "emulation/debug/value.h"
#include "emulation/debug/views/library_state.h"

/* A record is the address (high, low), the length, and then the data. */
enum {
    HEADER_SIZE = 3,
    LENGTH_FILL = 0x80,
    ADDRESS_BANK = 0x2000,
    ADDRESS_COLUMN = 0x4000,
    COLUMN_STEP = 32,
};

/* Where video memory is in words. */
enum {
    ADDRESS_CELL = 0x8000,
    ADDRESS_HIGH = 0x2000,
    FIRST_CELL = 0x4000,
    LENGTH_REFERENCE = 0x40,
    REFERENCE_SIZE = 8,
};

/* Where the processor sees video memory, and a cell is two bytes. */
enum {
    ADDRESS_COLOUR = 0x1000,
    COLOURS_START = 0x8200,
    CELLS_START = 0x9000,
    TILES_START = 0xA000,
};

static void address_by_words(QueueWrite *write, uint16_t address)
{
    write->address = address & ADDRESS_CELL ? FIRST_CELL + address % ADDRESS_HIGH : address / 2;
    if (address & ADDRESS_CELL)
        write->lane = address & ADDRESS_HIGH ? LANE_HIGH : LANE_LOW;
    else
        write->step = 1;
}

static void address_by_bytes(QueueWrite *write, uint16_t address)
{
    if (!(address & ADDRESS_CELL)) {
        write->address = TILES_START + address % ADDRESS_HIGH;
    } else if (address & ADDRESS_COLOUR) {
        write->address = COLOURS_START + address % ADDRESS_COLOUR;
    } else {
        write->address = CELLS_START + 2 * (address % ADDRESS_COLOUR) + !!(address & ADDRESS_HIGH);
        write->step *= 2;
    }
}

/* The library's queues differ only in what their addresses mean. */
typedef struct Addressing {
    uint16_t bank_bit;
    void (*translate)(QueueWrite *write, uint16_t address); /* if they are not the console's */
} Addressing;

static Addressing addressing_of(const Machine *machine)
{
    MachineTileBank tiles = {0};
    machine_tile_bank(machine, 0, &tiles);
    if (tiles.address_shift)
        return (Addressing){0, address_by_words};
    if (machine_locate(machine, tiles.address).memory != tiles.place.memory)
        return (Addressing){0};
    const MachineCell cell = machine_cell(machine, 0, 0, 0);
    return cell.attribute_address == cell.address + 1 ? (Addressing){0, address_by_bytes}
                                                      : (Addressing){ADDRESS_BANK, NULL};
}

/* These two return where the next record starts, which may be past the end. */
static uint32_t read_record(QueueWrite *write, const QueueModel *model, uint32_t at,
                            const Addressing *addressing)
{
    const uint16_t bank_bit = addressing->bank_bit;
    const uint8_t *header = &model->bytes[at];
    const uint16_t address = header[0] << 8 | header[1];
    *write = (QueueWrite){
        .address = address & ~(ADDRESS_COLUMN | bank_bit),
        .bank = !!(address & bank_bit),
        .step = address & ADDRESS_COLUMN ? COLUMN_STEP : 1,
        .length = header[2] & ~LENGTH_FILL,
        .fill = header[2] & LENGTH_FILL,
        .data = at + HEADER_SIZE,
    };
    write->held = write->fill ? 1 : write->length;
    if (addressing->translate)
        addressing->translate(write, address);
    return write->data + write->held;
}

static uint32_t read_reference(QueueWrite *write, const QueueModel *model, uint32_t at)
{
    uint8_t record[REFERENCE_SIZE] = {0};
    memcpy(record, &model->bytes[at], MIN(sizeof record, QUEUE_MAX_BYTES - at));
    *write = (QueueWrite){
        .address = record[0] << 8 | record[1],
        .step = 1,
        .lane = MIN(record[2] & ~LENGTH_REFERENCE, LANE_HIGH),
        .source = record[3] | record[4] << 8 | record[5] << 16,
        .length = record[6] | record[7] << 8,
    };
    return at + REFERENCE_SIZE;
}

static void decode(QueueModel *model, const Addressing *addressing)
{
    const uint32_t end = MIN(model->used, model->capacity);
    uint32_t at = 0;
    for (model->count = 0; at + HEADER_SIZE < end;) {
        QueueWrite write;
        const uint32_t next = model->in_words && model->bytes[at + 2] & LENGTH_REFERENCE
                                  ? read_reference(&write, model, at)
                                  : read_record(&write, model, at, addressing);
        if (write.length == 0 || next > end)
            break;
        model->writes[model->count++] = write;
        at = next;
    }
    model->corrupt = at != model->used;
}

/* A second queue, of commands for whole words, which is sent after the first. */
static void add_commands(QueueModel *model, const Session *session)
{
    const Machine *machine = session_machine(session);
    Value commands;
    if (!value_find(session_symbols(session), library_state_name(session, "*_vramq_commands"),
                    &commands))
        return;
    const int64_t count = library_state_number(session, "*_vramq_count");
    for (int32_t i = 0; i < count && model->count < G_N_ELEMENTS(model->writes); i++) {
        const Value command = value_element(&commands, i);
        const uint32_t source = library_state_member(&command, "source", machine);
        model->writes[model->count++] = (QueueWrite){
            .address = library_state_member(&command, "address", machine),
            .step = 1,
            .length = 2 * library_state_member(&command, "words", machine),
            .fill = !source,
            .source = source ? source : library_state_member(&command, "value", machine),
        };
    }
}

bool queue_read(QueueModel *model, const Session *session)
{
    model->count = 0;
    model->capacity = library_state_bytes(session, "*_vram_queue", model->bytes, QUEUE_MAX_BYTES);
    if (model->capacity == 0)
        return false;
    const Addressing addressing = addressing_of(session_machine(session));
    model->frame = machine_position(session_machine(session)).frame;
    model->used = library_state_number(session, "*_vram_queue_used");
    model->overflowed = library_state_number(session, "*_vram_queue_overflowed") ||
                        library_state_number(session, "*_vram_queue_overflow");
    model->dropped = library_state_number(session, "*_vram_queue_dropped");
    model->banked = addressing.bank_bit;
    model->in_words = addressing.translate == address_by_words;
    decode(model, &addressing);
    add_commands(model, session);
    return true;
}

bool queue_find(const QueueModel *model, uint32_t address, uint32_t bank, uint8_t *value)
{
    for (uint32_t i = model->count; i-- > 0;) {
        const QueueWrite *write = &model->writes[i];
        const uint32_t distance = address - write->address;
        if (!write->held || (model->in_words && write->lane != LANE_HIGH) ||
            (model->banked && write->bank != bank) || distance % write->step != 0 ||
            distance / write->step >= write->length)
            continue;
        *value = model->bytes[write->data + (write->fill ? 0 : distance / write->step)];
        return true;
    }
    return false;
}

/* ---- History ---- */

typedef struct QueueObserver {
    const Session *session;
    QueueHistory history;
} QueueObserver;

static void *create(Session *session)
{
    QueueObserver *observer = g_new0(QueueObserver, 1);
    observer->session = session;
    return observer;
}

static void end_frame(void *data)
{
    QueueObserver *observer = data;
    QueueHistory *history = &observer->history;
    QueueModel now;
    if (!queue_read(&now, observer->session))
        return;
    if (history->count == QUEUE_HISTORY)
        memmove(history->used, history->used + 1, --history->count * sizeof *history->used);
    history->used[history->count++] = now.corrupt ? 0 : now.used;
    if (now.count > 0 && !now.corrupt) {
        history->last_filled = now;
        history->peak = MAX(history->peak, now.used);
    }
}

static void reset(void *observer)
{
    memset(&((QueueObserver *)observer)->history, 0, sizeof(QueueHistory));
}

static void keep(void *observer, Archive *archive)
{
    ARCHIVE(archive, ((QueueObserver *)observer)->history);
}

static const ObserverClass queue_observer = {
    .create = create,
    .destroy = g_free,
    .end_frame = end_frame,
    .reset = reset,
    .keep = keep,
};

const QueueHistory *queue_history(const Session *session)
{
    return &((QueueObserver *)session_observer(session, &queue_observer))->history;
}

/* ---- JSON ---- */

static void write_writes(const QueueModel *model, const char *name, JsonBuilder *json)
{
    view_begin_array(json, name);
    for (const QueueWrite *write = model->writes; write < model->writes + model->count; write++) {
        view_begin_object(json, NULL);
        view_put_int(json, "address", write->address);
        view_put_int(json, "bank", write->bank);
        view_put_int(json, "step", write->step);
        view_put_int(json, "length", write->length);
        view_put_bool(json, "fill", write->fill);
        view_put_hex(json, "data", &model->bytes[write->data], write->held);
        if (model->in_words)
            view_put_string(json, "lane", (const char *[]){"all", "low", "high"}[write->lane]);
        if (!write->held)
            view_put_int(json, "source", write->source);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void write_queue(Session *session, JsonBuilder *json)
{
    QueueModel model;
    const bool present = queue_read(&model, session);
    view_put_bool(json, "library", present);
    if (!present)
        return;
    const QueueHistory *history = queue_history(session);
    view_put_int(json, "used", model.used);
    view_put_int(json, "capacity", model.capacity);
    view_put_int(json, "peak", history->peak);
    view_put_int(json, "dropped", model.dropped);
    view_put_bool(json, "overflowed", model.overflowed);
    view_put_bool(json, "corrupt", model.corrupt);
    write_writes(&model, "writes", json);
    view_put_int(json, "last_filled_frame", history->last_filled.frame);
    write_writes(&history->last_filled, "last_writes", json);
}

const View queue_view = {"queue", {&queue_observer}, write_queue};
