/* `active` is the only record of a slot's use, which lets a game or a panel change it directly. */
#include <cartwright/entity.h>

#include "scratch.h"

Entity entity_pool[ENTITY_MAX];
u8 entity_failed_creates;

/* The 8-bit processors cannot multiply, so a slot is found by its offset in bytes. */
#if ENTITY_MAX <= 19
typedef u8 Offset;
#else
typedef u16 Offset;
#endif
#define POOL ((u8 *)entity_pool)
/* Sets `offset` to 13 times `id`, in steps that cc65 keeps narrow. */
#define FIND_SLOT(offset, id) \
    ((offset) = (id), (offset) <<= 1, (offset) += (id), (offset) <<= 2, (offset) += (id))

/* EACH_SLOT(STEP) does STEP(id, active) for every slot. A loop costs more than the test that it
 * repeats, so the first 16 or 24 are written out. */
// clang-format off
#define ONE_SLOT(STEP, id) STEP(id, entity_pool[id].active)
#define FOUR_SLOTS(STEP, id) \
    ONE_SLOT(STEP, id) ONE_SLOT(STEP, (id) + 1) ONE_SLOT(STEP, (id) + 2) ONE_SLOT(STEP, (id) + 3)
#define EIGHT_SLOTS(STEP, id) FOUR_SLOTS(STEP, id) FOUR_SLOTS(STEP, (id) + 4)
#if ENTITY_MAX >= 24
#define WRITTEN_OUT 24
#define FIRST_SLOTS(STEP) EIGHT_SLOTS(STEP, 0) EIGHT_SLOTS(STEP, 8) EIGHT_SLOTS(STEP, 16)
#elif ENTITY_MAX >= 16
#define WRITTEN_OUT 16
#define FIRST_SLOTS(STEP) EIGHT_SLOTS(STEP, 0) EIGHT_SLOTS(STEP, 8)
#else
#define WRITTEN_OUT 0
#define FIRST_SLOTS(STEP)
#endif

#if ENTITY_MAX > WRITTEN_OUT
#define EACH_SLOT(STEP) { \
        register u8 id = WRITTEN_OUT; \
        register Offset offset = WRITTEN_OUT * sizeof(Entity); \
        FIRST_SLOTS(STEP) \
        do { \
            STEP(id, POOL[offset]) \
            offset += sizeof(Entity); \
        } while (++id != ENTITY_MAX); \
    }
#else
#define EACH_SLOT(STEP) { FIRST_SLOTS(STEP) }
#endif

#define TAKE_IF_FREE(id, active) \
    if (!(active)) { taken = id; entity = (Entity *)&(active); goto found; }
#define COUNT(id, active) if (active) ++count;
#define VISIT(id, active) if (active) fn(id);
// clang-format on

#define RESET_THE_REST(entity) \
    ((entity)->vx = 0, (entity)->vy = 0, (entity)->state = 0, (entity)->timer = 0, \
     (entity)->sprite = ENTITY_NO_SPRITE)

void entity_clear_all(void)
{
    register Entity *entity = entity_pool;
    FAST u8 left;

    left = ENTITY_MAX;
    do {
        entity->active = 0;
        entity->type = 0;
        entity->x = 0;
        entity->y = 0;
        RESET_THE_REST(entity);
        ++entity;
    } while (--left);
}

void entity_init(void)
{
    entity_clear_all();
}

u8 entity_create(u8 type, s16 x, s16 y)
{
    FAST Entity *entity;
    FAST u8 taken;

    EACH_SLOT(TAKE_IF_FREE)
    ++entity_failed_creates;
    return ENTITY_NONE;

found:
    entity->active = 1;
    entity->type = type;
    entity->x = x;
    entity->y = y;
    RESET_THE_REST(entity);
    return taken;
}

void entity_destroy(u8 id)
{
    FAST Offset offset;

    if (id >= ENTITY_MAX)
        return;
    FIND_SLOT(offset, id);
    POOL[offset] = 0;
}

Entity *entity_get(u8 id)
{
    FAST Offset offset;
    FAST Entity *entity;

    if (id >= ENTITY_MAX)
        return 0;
    FIND_SLOT(offset, id);
    entity = (Entity *)(POOL + offset);
    if (entity->active)
        return entity;
    return 0;
}

u8 entity_count_active(void)
{
    FAST u8 count;

    count = 0;
    EACH_SLOT(COUNT)
    return count;
}

void entity_update_all(EntityFn fn)
{
    if (fn)
        EACH_SLOT(VISIT)
}

void entity_draw_all(EntityFn fn)
{
    entity_update_all(fn);
}
