/* The jointed body. Its two axes do not affect each other, so each has a pass of its own. */
#include <cartwright/chain.h>

#include "scratch.h"
#include "traits.h"

#define HEADING_MASK 15
#define MAX_FIELD 256
#define SPACING 4

/* How far back a joint sits, by heading. Y follows X by a quarter of a turn. */
const s8 chain_spacings[HEADING_MASK + 1 + 4] = {0,  1,  3,  4,  4,  4,  3, 1, 0, -1,
                                                 -3, -4, -4, -4, -3, -1, 0, 1, 3, 4};
#define X_AXIS 4
#define Y_AXIS 0

static u8 wrap(s16 position, u16 size)
{
    while (position < 0)
        position += size;
    while ((u16)position >= size)
        position -= size;
    return (u8)position;
}

/* How many positions are too far from both edges for a spacing to cross one. */
#define INLAND(size) ((size) > 2 * SPACING ? (u8)((size)-2 * SPACING) : 0)

/* Moves a position back by a spacing, given `inland` and `size`. */
#define STEP_BACK(position, spacing) \
    if ((u8)((position)-SPACING) < inland) \
        (position) -= (spacing); \
    else \
        (position) = wrap((position) - (s8)(spacing), size)

s16 chain_wrap_delta(u8 target, u8 current, u16 size)
{
    FAST u8 half, gap;

    half = size >> 1;
    if (target >= current) {
        gap = target - current;
        return gap <= half ? gap : gap - size;
    }
    gap = current - target;
    return gap <= half ? -(s16)gap : size - gap;
}

u8 chain_body_init(ChainBody *body, u8 *x, u8 *y, u8 *heading, u8 capacity, u16 width, u16 height)
{
    if (!body)
        return 0;
    if (!x || !y || !heading || !width || width > MAX_FIELD || !height || height > MAX_FIELD)
        capacity = 0;
    body->x = x;
    body->y = y;
    body->heading = heading;
    body->capacity = capacity;
    body->count = 0;
    body->width = width;
    body->height = height;
    return capacity != 0;
}

static void lay_axis(register u8 *joint, u8 count, u8 head, s8 spacing, u16 size)
{
    FAST u8 position, inland, back, left;

    inland = INLAND(size);
    position = wrap(head, size);
    back = spacing;
    left = count;
    do {
        *joint = position;
        ++joint;
        STEP_BACK(position, back);
    } while (--left);
}

u8 chain_body_reset(register ChainBody *body, u8 count, u8 head_x, u8 head_y, u8 heading)
{
    if (!body || !count || count > body->capacity)
        return 0;
    heading &= HEADING_MASK;
    lay_axis(body->x, count, head_x, chain_spacings[X_AXIS + heading], body->width);
    lay_axis(body->y, count, head_y, chain_spacings[Y_AXIS + heading], body->height);
    for (u8 i = 0; i != count; ++i)
        body->heading[i] = heading;
    body->count = count;
    return 1;
}

/* Passes the headings back, and moves every joint after the head. */
#ifndef CHAIN_FOLLOW_IN_ASSEMBLY

/* Moves a joint the other way round the field, where that is shorter. `gap` is the direct way. */
static u8 cross_edge(u8 position, u8 target, u8 gap, u16 size)
{
    s16 stride = size - gap > SPACING ? 2 : 1;

    return wrap(position < target ? position - stride : position + stride, size);
}

static void follow_axis(register u8 *joint, register const u8 *heading, u8 count, u8 axis, u16 size)
{
    FAST u8 position, target, gap, inland, half, left, first;

    inland = INLAND(size);
    half = size >> 1;
    first = axis;
    position = *joint;
    if ((u8)(position - SPACING) >= inland)
        *joint = position = wrap(position, size);
    for (left = count; --left; *joint = position) {
        ++joint;
        ++heading;
        gap = *heading & HEADING_MASK;
        gap += first;
        gap = chain_spacings[gap];
        target = position;
        STEP_BACK(target, gap);

        position = *joint;
        if (position < target) {
            gap = target - position;
            if (half >= gap) {
                ++position;
                if (gap > SPACING)
                    ++position;
                continue;
            }
        } else {
            gap = position - target;
            if (half >= gap) {
                if (gap)
                    --position;
                if (gap > SPACING)
                    --position;
                continue;
            }
        }
        position = cross_edge(position, target, gap, size);
    }
}

/* Gives each joint the heading of the one in front, which for joint 1 is the head's new one. */
static void pass_headings_back(register u8 *joint, u8 count)
{
    FAST u8 passed, old, left;

    passed = *joint;
    for (left = count; --left; passed = old) {
        ++joint;
        old = *joint;
        *joint = passed;
    }
}

static void chain_body_follow(register ChainBody *body)
{
    pass_headings_back(body->heading, body->count);
    follow_axis(body->x, body->heading, body->count, X_AXIS, body->width);
    follow_axis(body->y, body->heading, body->count, Y_AXIS, body->height);
}

#else
void chain_body_follow(ChainBody *body);
#endif

void chain_body_step(register ChainBody *body, u8 head_x, u8 head_y, u8 heading)
{
    if (!body || !body->count)
        return;
    *body->x = head_x;
    *body->y = head_y;
    *body->heading = heading & HEADING_MASK;
    chain_body_follow(body);
}

static inline void repeat_tail(u8 *end)
{
    end[0] = end[-1];
}

u8 chain_body_grow(ChainBody *body)
{
    u8 count;

    if (!body)
        return 0;
    count = body->count;
    if (!count || count >= body->capacity)
        return 0;
    repeat_tail(body->x + count);
    repeat_tail(body->y + count);
    repeat_tail(body->heading + count);
    body->count = count + 1;
    return 1;
}

void chain_body_clear(ChainBody *body)
{
    if (body)
        body->count = 0;
}
