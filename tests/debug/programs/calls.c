/* Every way of getting from one function to another. Each path ends in a write to `here`. */
#include <cartwright.h>

volatile u8 here;
u8 sum;

void leaf(u8 n)
{
    here = n; /* leaf */
    ++sum;
}

void tail(void)
{
    leaf(2); /* tail call */
}

/* The Game Boy returns from this with a jump, having taken the arguments off the stack. */
u8 many_arguments(u16 a, u16 b, u16 c, u16 d)
{
    return a + b + c + d;
}

void recurse(u8 depth)
{
    if (depth)
        recurse(depth - 1);
    else
        leaf(6);
    ++sum;
}

void far_second(u16 a, u16 b, u16 c);

#pragma bank 1
void far_first(void)
{
    far_second(1, 1, 2); /* second far call */
    leaf(5);
    ++sum;
}

#pragma bank 2
void far_second(u16 a, u16 b, u16 c)
{
    leaf(a + b + c);
    ++sum;
}
#pragma bank 0

void hook(void)
{
    leaf(8);
    ++sum;
}

void (*volatile pointer)(u8 n) = leaf;

void main(void)
{
    leaf(1);
    tail();
    sum = many_arguments(1, 2, 3, 4);
    leaf(3);
    far_first(); /* first far call */
    recurse(2);
    pointer(7);
    system_set_interrupt_hook(SYSTEM_HOOK_GAME, hook);
    for (;;)
        system_wait_vblank();
}
