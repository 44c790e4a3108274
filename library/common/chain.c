/* The history of positions. */
#include <cartwright/chain.h>

#include "scratch.h"

void chain_init(Chain *chain, ChainPoint *storage, u8 capacity)
{
    FAST Chain *fresh;

    fresh = chain;
    if (!fresh)
        return;
    fresh->points = storage;
    fresh->capacity = storage ? capacity : 0;
    fresh->count = 0;
    fresh->head = 0;
}

void chain_clear(Chain *chain)
{
    if (!chain)
        return;
    chain->count = 0;
    chain->head = 0;
}

u8 chain_get_count(const Chain *chain)
{
    if (!chain)
        return 0;
    return chain->count;
}

void chain_push_head(Chain *chain, s16 x, s16 y)
{
    FAST Chain *ring;
    FAST ChainPoint *point;
    FAST u8 capacity, count, head;

    ring = chain;
    if (!ring)
        return;
    capacity = ring->capacity;
    count = ring->count;
    if (count != capacity) {
        ++count;
        ring->count = count;
    }
    head = ring->head;
    if (!head) {
        if (!capacity)
            return;
        head = capacity;
    }
    --head;
    ring->head = head;
    point = ring->points + head;
    point->x = x;
    point->y = y;
}

u8 chain_get_segment(const Chain *chain, u8 index, ChainPoint *out)
{
    FAST const Chain *ring;
    FAST const ChainPoint *point;
    FAST ChainPoint *result;
    FAST u8 slot, limit;
    FAST s16 x, y;

    ring = chain;
    slot = index;
    if (ring && !AT_LEAST(slot, ring->count, limit)) {
        limit = ring->capacity;
        limit -= slot;
        slot = ring->head;
        if (slot >= limit)
            slot -= limit;
        else
            slot += index;
        point = ring->points + slot;
        x = point->x;
        y = point->y;
        result = out;
        if (!result)
            return 0;
        result->x = x;
        result->y = y;
        return 1;
    }
    if (out) {
        out->x = 0;
        out->y = 0;
    }
    return 0;
}
