#include <cartwright/actor.h>

#include "overlap.h"
#include "scratch.h"

void nes_actor_set_world(struct NesActor *actor, u16 x, u16 y)
{
    actor->world_x = x;
    actor->world_y = y;
}

void nes_actor_update_screen(struct NesActor *actor, u16 camera_x, u16 camera_y)
{
    FAST struct NesActor *moved;
    FAST u8 x, y;

    moved = actor;
    x = (u8)moved->world_x;
    x -= (u8)camera_x;
    y = (u8)moved->world_y;
    y -= (u8)camera_y;
    moved->screen_x = x;
    moved->screen_y = y;
}

u8 nes_actor_collide(const struct NesActor *a, const struct NesActor *b)
{
    FAST u16 gap;
    FAST u8 low, high, size;

    RETURN_IF_APART(world_x, width)
    RETURN_IF_APART(world_y, height)
    return 1;
}
