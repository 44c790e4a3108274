#include "emulation/debug/views/entities.h"

#include "emulation/debug/value.h"
#include "emulation/debug/views/library_state.h"
#include "emulation/debug/views/whereabouts.h"

#define ACTIVE_FIELD "active"

/* Returns how many slots it has: 0 if there is no pool. */
static uint32_t find_pool(const Session *session, Value *pool)
{
    TypeMember active;
    if (!value_find(session_symbols(session), "entity_pool", pool))
        return 0;
    const Type *type = type_resolve(pool->type);
    const bool is_pool = type->kind == TYPE_ARRAY &&
                         type_find_member(type->target, ACTIVE_FIELD, &active) &&
                         type_is_integer(active.type);
    return is_pool ? MIN(type->count, ENTITIES_MAX_SLOTS) : 0;
}

static void read_slot(EntitySlot *slot, const EntityPool *pool, const Value *entity,
                      const Machine *machine)
{
    const int64_t active = library_state_member(entity, ACTIVE_FIELD, machine);
    *slot = (EntitySlot){
        .active = active != 0,
        .corrupt = active != 0 && active != 1,
        .x = library_state_member(entity, "x", machine),
        .y = library_state_member(entity, "y", machine),
    };
    for (uint32_t i = 0; i < pool->field_count; i++) {
        const Value field = value_member_at(entity, pool->fields[i]);
        slot->fields[i] = (int32_t)value_integer(&field, machine);
    }
    Value number;
    MachineSprite sprite;
    if (slot->active && value_member(entity, "sprite", &number) &&
        machine_sprite(machine, value_integer(&number, machine), &sprite)) {
        slot->x = sprite.x;
        slot->y = sprite.y;
        slot->width = sprite.width;
        slot->height = sprite.height;
    }
}

bool entities_read(EntityPool *pool, const Session *session)
{
    Value array;
    pool->capacity = find_pool(session, &array);
    pool->used = 0;
    pool->field_count = 0;
    if (pool->capacity == 0)
        return false;
    const Type *type = type_resolve(type_resolve(array.type)->target);
    for (uint32_t i = 0; i < type->count && pool->field_count < ENTITIES_MAX_FIELDS; i++) {
        if (type_is_integer(type->members[i].type) &&
            !g_str_equal(type->members[i].name, ACTIVE_FIELD))
            pool->fields[pool->field_count++] = &type->members[i];
    }
    for (uint32_t i = 0; i < pool->capacity; i++) {
        const Value entity = value_element(&array, (int32_t)i);
        read_slot(&pool->slots[i], pool, &entity, session_machine(session));
        pool->used += pool->slots[i].active;
    }
    return true;
}

bool entities_edit(Session *session, uint32_t slot, const TypeMember *field, int64_t number)
{
    Value array;
    const uint32_t bits = field->bit_width ? field->bit_width : 8 * field->type->size;
    if (slot >= find_pool(session, &array) ||
        value_wrap(number, bits, type_resolve(field->type)->is_signed) != number)
        return false;
    const Value entity = value_element(&array, (int32_t)slot);
    const Value value = value_member_at(&entity, field);
    value_store(&value, session_machine(session), number);
    return true;
}

/* ---- History ---- */

typedef struct EntityObserver {
    EntityHistory history;
    Session *session;
    const CallStack *stack;
    uint32_t capacity, stride, used;
    Value first_flag;
    bool active[ENTITIES_MAX_SLOTS]; /* as last written: at power-on, RAM holds nonsense */
} EntityObserver;

static void set_active(EntityObserver *observer, uint32_t slot, bool active)
{
    observer->used += active - observer->active[slot];
    observer->active[slot] = active;
    observer->history.peak = MAX(observer->history.peak, observer->used);
}

static bool report(void *data, const ProbeEvent *event)
{
    EntityObserver *observer = data;
    const uint32_t offset = event->address - observer->first_flag.address;
    if (offset >= observer->capacity * observer->stride || offset % observer->stride != 0)
        return false;
    const Machine *machine = session_machine(observer->session);
    const uint32_t slot = offset / observer->stride;
    const bool born = event->value != 0;
    if (born == observer->active[slot] ||
        !place_equal(event->place, place_plus(observer->first_flag.place, (int32_t)offset)))
        return false;
    set_active(observer, slot, born);
    observer->history.births += born;
    observer->history.deaths += !born;
    *(EntityEvent *)ring_add(&observer->history.events) =
        (EntityEvent){machine_position(machine).frame, slot, born,
                      call_stack_whereabouts(observer->stack, event->pc)};
    return false;
}

static void end_frame(void *data)
{
    EntityObserver *observer = data;
    *(float *)ring_add(&observer->history.occupancy) = (float)observer->used;
}

static void watch_flags(const EntityObserver *observer, WatchFunction *watch)
{
    for (uint32_t i = 0; i < observer->capacity; i++)
        watch(observer->session, PROBE_WRITE, observer->first_flag.address + i * observer->stride,
              1);
}

static void join(EntityObserver *observer)
{
    const Machine *machine = session_machine(observer->session);
    Value array;
    const uint32_t capacity = find_pool(observer->session, &array);
    for (uint32_t i = 0; machine_position(machine).frame > 0 && i < capacity; i++) {
        const Value entity = value_element(&array, (int32_t)i);
        set_active(observer, i, library_state_member(&entity, ACTIVE_FIELD, machine) != 0);
    }
}

static void *create(Session *session)
{
    EntityObserver *observer = g_new0(EntityObserver, 1);
    observer->session = session;
    observer->history.events = ring_new(sizeof(EntityEvent), ENTITIES_HISTORY);
    observer->history.occupancy = ring_new(sizeof(float), ENTITIES_OCCUPANCY_FRAMES);
    Value array;
    observer->capacity = find_pool(session, &array);
    if (observer->capacity == 0)
        return observer;

    const Value first = value_element(&array, 0);
    value_member(&first, ACTIVE_FIELD, &observer->first_flag);
    observer->stride = first.type->size;
    observer->stack = session_hold(session, &call_stack_observer);
    watch_flags(observer, session_watch);
    join(observer);
    return observer;
}

static void destroy(void *data)
{
    EntityObserver *observer = data;
    watch_flags(observer, session_unwatch);
    if (observer->stack)
        session_release(observer->session, &call_stack_observer);
    g_free(observer->history.events.items);
    g_free(observer->history.occupancy.items);
    g_free(observer);
}

static void keep(void *data, Archive *archive)
{
    EntityObserver *observer = data;
    ring_keep(&observer->history.events, archive);
    ring_keep(&observer->history.occupancy, archive);
    ARCHIVE(archive, observer->history.peak);
    ARCHIVE(archive, observer->history.births);
    ARCHIVE(archive, observer->history.deaths);
    ARCHIVE(archive, observer->used);
    ARCHIVE(archive, observer->active);
    if (archive->mode == ARCHIVE_BLANK)
        join(observer);
}

const ObserverClass entities_observer = {
    .create = create,
    .destroy = destroy,
    .kinds = PROBE_BIT(PROBE_WRITE),
    .report = report,
    .end_frame = end_frame,
    .keep = keep,
};

/* ---- JSON ---- */

static void write_slots(const EntityPool *pool, JsonBuilder *json)
{
    view_begin_array(json, "slots");
    for (uint32_t i = 0; i < pool->capacity; i++) {
        view_begin_object(json, NULL);
        view_put_int(json, "slot", i);
        view_put_bool(json, ACTIVE_FIELD, pool->slots[i].active);
        for (uint32_t field = 0; field < pool->field_count; field++)
            view_put_int(json, pool->fields[field]->name, pool->slots[i].fields[field]);
        if (pool->slots[i].corrupt)
            view_put_bool(json, "corrupt", true);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void write_events(const Ring *events, JsonBuilder *json)
{
    view_begin_array(json, "events");
    for (uint64_t i = ring_first(events); i < events->total; i++) {
        const EntityEvent *event = ring_at(events, i);
        view_begin_object(json, NULL);
        view_put_int(json, "frame", (int64_t)event->frame);
        view_put_string(json, "event", event->born ? "birth" : "death");
        view_put_int(json, "slot", event->slot);
        view_put_whereabouts(json, &event->where);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void write_entities(Session *session, JsonBuilder *json)
{
    g_autofree EntityPool *pool = g_new(EntityPool, 1);
    const bool present = entities_read(pool, session);
    view_put_bool(json, "library", present);
    if (!present)
        return;
    const EntityHistory *history = session_observer(session, &entities_observer);
    view_put_int(json, "capacity", pool->capacity);
    view_put_int(json, "used", pool->used);
    view_put_int(json, "peak", history->peak);
    view_put_int(json, "births", (int64_t)history->births);
    view_put_int(json, "deaths", (int64_t)history->deaths);
    write_slots(pool, json);
    write_events(&history->events, json);
}

const View entities_view = {"entities", {&entities_observer}, write_entities};
