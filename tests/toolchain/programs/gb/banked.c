/* What the optimiser may not assume, since a bank's data is not always in view. */
#include <cartwright/bank.h>
#include <setjmp.h>

#include "check.h"

typedef struct Level {
    u8 rows[12];
} Level;

volatile u8 one = 1;
static jmp_buf way_back;

#pragma bank 2
const Level second = {{4, 5, 6}};
const u8 größen[] = {7, 8};

static inline u8 row_of_second(u8 index)
{
    return second.rows[index];
}

static const char *word_of_menu(void)
{
    const char *words[] = {"new", "load", "save", "quit", "help"};
    return words[one];
}

static void leave(u32 needs_an_entry_aside)
{
    longjmp(way_back, (int)needs_an_entry_aside);
}

#pragma bank 3
const Level third = {{1, 2, 3}};

static u8 ask_from_third(void)
{
    return row_of_second(one) + third.rows[one];
}

static u8 come_back_often(void)
{
    volatile u8 count = 0;
    if (setjmp(way_back) < 100)
        leave(++count);
    return count + third.rows[one];
}

#pragma bank 0
void main(void)
{
    bank_switch(2);
    const Level copy = second;
    bank_switch(3);
    CHECK(copy.rows[one] == 5);
    CHECK(ask_from_third() == 7);
    CHECK(come_back_often() == 102);
    CHECK(*word_of_menu() == 'l');
    CHECK((u16)größen >= 0x4000 && far_data_read8(2, größen) == 7);
    done = 1;
}
