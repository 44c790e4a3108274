/* A game that waits for each frame in loops of its own, after as much work as `load` says. */
#include <cartwright.h>

volatile u16 load, spin;
volatile u8 ticked, asks;
u16 turns;

static void tick(void)
{
    ticked = 1;
}

/* Its loop begins at its first instruction, so each turn looks like a tail call. */
void poll(void)
{
    while (!ticked)
        continue;
}

u8 has_ticked(void)
{
    return ticked;
}

void main(void)
{
    system_set_interrupt_hook(SYSTEM_HOOK_GAME, tick);
    system_wait_vblank();
    for (;; ++turns) {
        for (spin = load; spin; --spin)
            continue;
        ticked = 0;
        while (asks && !has_ticked())
            continue;
        poll();
    }
}
