/* Shapes of function in which a compiler can lose a value or a block. */
#include "check.h"

/* NOLINTBEGIN(bugprone-signed-char-misuse,clang-analyzer-deadcode.DeadStores) */

s8 small = -96;
u8 count = 2, flag;
s16 word = -2, stored;
u32 wide, *wide_pointer = &wide;
u16 unsigned_word;
s8 *pointer = &small;

u8 same(u8 value)
{
    return value;
}

/* The count of the shift takes the register of what is shifted. */
s16 divide_by_shifted(s16 value, const s8 *divisor)
{
    return value / (*divisor >> count);
}

/* Half of the result is in the pair that points at the operand. */
void widen_global(s8 x, const s8 *unused, u32 *out)
{
    *out = word |= 128 == x;
    stored = x + (unused != 0);
}

/* Its third byte waits in A, which the first one needs. */
void flip_bits(u32 *out)
{
    *out = *wide_pointer ^ 5;
    stored = same(count) ? (s16)*wide_pointer : 0;
}

/* The sum from before the loop is not the one after it. */
u16 sum_again(u16 x)
{
    stored = x + 1;
    for (u8 i = 0; i < count; i++) {
        for (u8 j = 0; j < count; j++)
            x += same(j);
    }
    return x + 1;
}

/* All that is left of the other cases is a jump. */
void store_in_one_case(u16 x, u16 which)
{
    switch (same(which)) {
    case 0: which = 11; break;
    case 1:
        stored = 38;
        /* fall through */
    case 2: x = 68; break;
    case 3: which = 81; break;
    default: x |= !*pointer;
    }
}

/* The inner test has the same end either way. */
u16 behind_settled_test(u16 x)
{
    u16 known = 16;
    if (count) {
        if (!small || ~known)
            known = x & same(flag);
    }
    return known;
}

u8 row[4];

u8 write_twice(u8 index, u8 value)
{
    row[3] = value;
    row[index] = count;
    return row[3];
}

/* The second case's test leads where the first one's does, once the dead stores are gone. */
u8 share_a_case(u8 x, u8 y)
{
    u32 rest = 255;
    switch (y ? flag : rest) {
    case 0: y = 80; /* fall through */
    case 1: x = 44; break;
    case 3: rest = 22; /* fall through */
    default: rest++;
    }
    return x;
}

static void keep_types(s16 *total)
{
    const u8 known = 116;
    s16 limit = (u32)known;
    CHECK(!(*total > limit) && 5 >= (*total += 1U));
}

void cast_bytes(u8 sixteen, u8 large)
{
    unsigned_word = (u8)(sixteen << 3);
    stored = -(u8)(sixteen + large);
    flag = 0;
    if (sixteen * sixteen)
        flag = 1;
}

static void shift_to_other_sign(void)
{
    flag = small >> 1;
    const u8 half = flag >> 1;
    small = half;
    CHECK(flag == 0xD0 && small == 0x68);
    stored = (u16)word >> count;
    CHECK(stored == 0x3FFF);
    stored = -1000;
    unsigned_word = stored / 128;
    CHECK(unsigned_word == 0xFFF9);
}

void main(void)
{
    CHECK(divide_by_shifted(-240, pointer) == 10);
    widen_global(1, 0, &wide);
    CHECK(wide == 0xFFFFFFFE);
    wide = 0x12345678;
    flip_bits(&wide);
    CHECK(wide == 0x1234567D && sum_again(10) == 13);
    store_in_one_case(0, 1);
    CHECK(stored == 38);
    flag = 0x0F;
    CHECK(behind_settled_test(0x35) == 5);
    flag -= (count >> 1) >> 8;
    flag += (count > flag) >> 8;
    CHECK(flag == 0x0F);
    CHECK(write_twice(3, 9) == count && write_twice(2, 9) == 9);
    cast_bytes(16, 250);
    CHECK(unsigned_word == 128 && stored == -10 && flag == 1);
    stored = -9;
    CHECK(share_a_case(0, 2) == 44);
    keep_types(&stored);
    shift_to_other_sign();
    done = 1;
}
/* NOLINTEND(bugprone-signed-char-misuse,clang-analyzer-deadcode.DeadStores) */
