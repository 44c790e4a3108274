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

/* SDCC makes far better code for a pointer to these three bytes than for one to the whole. */
typedef struct Ring {
    u8 capacity, count, head;
} Ring;

void chain_push_head(Chain *chain, s16 x, s16 y)
{
    FAST Ring *ring;
    FAST ChainPoint *point;
    FAST u8 capacity, count, head;

    if (!chain)
        return;
    ring = (Ring *)&chain->capacity;
    capacity = ring->capacity;
    if (!capacity)
        return;
    count = ring->count;
    if (count != capacity) {
        ++count;
        ring->count = count;
    }
    head = ring->head;
    if (!head)
        head = capacity;
    --head;
    ring->head = head;
    point = chain->points + head;
    point->x = x;
    point->y = y;
}

u8 chain_get_segment(const Chain *chain, u8 index, ChainPoint *out)
{
    FAST const Ring *ring;
    FAST const ChainPoint *point;
    FAST u8 slot, limit;
    FAST s16 value;

    if (!out)
        return 0;
    if (chain) {
        ring = (const Ring *)&chain->capacity;
        slot = index;
        limit = ring->count;
        if (slot < limit) {
            limit = ring->capacity;
            limit -= slot;
            slot = ring->head;
            if (slot >= limit)
                slot -= limit;
            else
                slot += index;
            point = chain->points + slot;
            value = point->x;
            out->x = value;
            value = point->y;
            out->y = value;
            return 1;
        }
    }
    out->x = 0;
    out->y = 0;
    return 0;
}
