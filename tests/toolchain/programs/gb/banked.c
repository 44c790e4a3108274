/* What the optimiser may not assume, since a bank's data is not always in view. */
#include <cartwright/bank.h>

#include "check.h"

typedef struct Level {
    u8 rows[12];
} Level;

volatile u8 one = 1;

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

#pragma bank 3
const Level third = {{1, 2, 3}};

static u8 ask_from_third(void)
{
    return row_of_second(one) + third.rows[one];
}

#pragma bank 0
void main(void)
{
    bank_switch(2);
    const Level copy = second;
    bank_switch(3);
    CHECK(copy.rows[one] == 5);
    CHECK(ask_from_third() == 7);
    CHECK(*word_of_menu() == 'l');
    CHECK((u16)größen >= 0x4000 && far_data_read8(2, größen) == 7);
    done = 1;
}
