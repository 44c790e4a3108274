/* Expressions that one compiler or the other gets wrong when left to itself. */
#include "check.h"

/* NOLINTBEGIN(bugprone-signed-char-misuse): widening signed bytes is what is tested. */

typedef struct {
    s16 x, y;
    u16 pair[2];
} Record;

s8 steps[4] = {-100, 48, 0, -1};
u8 bytes[4] = {1, 2, 3, 4};
u8 global_byte;
s8 global_signed = -93;
s32 wide = -2;

static s16 zero(void)
{
    return 0;
}

static void bytes_widen_to_signed(u8 one, u8 two, s8 minus_two)
{
    u8 target = 128;
    s16 negated = -two;
    CHECK(one - two < 0 && negated == -2 && ~one == -2);
    CHECK((s32)~target == -129 && (one ? one - two : one + two) == -1);
    CHECK((one - two) >> 1 == -1 && (s32)(one - two) == -1);
    CHECK(minus_two % (two + 5) == -2 && minus_two / two == -1 && -300 < one);
    CHECK((one ? minus_two : two) == -2 && (minus_two ^ 255) == -255);
    CHECK(!(zero() < global_byte - two));
    CHECK(global_signed >= 300U);
    target %= -100;
    minus_two %= target;
    CHECK(target == 28 && minus_two == -2);
}

static void longs_stay_signed(u16 seven)
{
    CHECK(wide < seven && wide / seven == 0);
    CHECK((u32)(100 - 300U) == 65336 && (u32)~1U == 65534);
    CHECK((u32) !(wide | 127) == 0);
}

static void shifts(u8 *row, u8 index)
{
    const s16 same = index << 0;
    row[index] <<= index;
    row[0] = 1 << index;
    CHECK(same == 2 && row[2] == 12 && row[0] == 4);
}

static s16 load_signed(const s8 *table, u8 index)
{
    s16 loaded;
    loaded = table[index & 3];
    return loaded;
}

static u8 mirrored(u8 row, u8 column)
{
    static const char *const rows[] = {"abcdefgh", "ijklmnop"};
    return rows[row][column < 6 ? 5 - column : column - 6];
}

static void addresses(const Record *record)
{
    CHECK(((const u8 *)&record->y)[1] == 0x56 && ((const u8 *)record->pair)[1] == 0x9A);
    CHECK(load_signed(steps, 0) == -100 && load_signed(steps, 1) == 48);
    CHECK(mirrored(1, 7) == 'j' && mirrored(0, 1) == 'e');
}

s32 stored[4], *cursor;

static void widening(Record *record, s16 minus_five)
{
    record->y += global_signed;
    cursor = stored;
    *cursor++ = global_signed;
    *cursor++ = (u16)minus_five;
    *cursor++ = ~minus_five;
    *cursor++ = (u8)minus_five | 0x100;
    CHECK(stored[2] == 4 && stored[3] == 0x1FB);
    CHECK((u32)(u16)global_signed == 65443 && (u32)(65534U | minus_five) == 65535);
    CHECK(record->y == 7 && stored[0] == -93 && stored[1] == 65531);
}

static void truths(u8 yes, u8 no)
{
    u8 flag = 0;
    flag |= !yes || !no;
    CHECK(flag == 1 && (no || 256) == 1 && -(yes && wide) == -1);
}

u16 word, words[2] = {0x0103, 7};
u32 large;

static u8 same(u8 value)
{
    return value;
}

static void shift_in_place(void)
{
    words[1] <<= 7;
}

static void division(s16 minus_seven, s8 minus_six, u8 four)
{
    s16 speed = minus_seven;
    speed /= 2;
    CHECK(speed == -3 && minus_seven / 4 == -1 && minus_six / 128 == 0);
    CHECK(minus_seven / 512 == 0 && (s32)minus_seven / 2 == -3);
    CHECK(minus_six % four == -2 && minus_six / four == -1);
    CHECK(four / minus_six == 0 && four % minus_six == 4);
}

static void bits(u8 index, u8 large_byte, s16 six)
{
    s32 negative = -8;
    words[index] <<= 7;
    negative >>= same(1);
    word = 1000;
    word -= (u8)~bytes[3];
    CHECK(words[0] == 0x8180 && negative == -4 && word == 749);
    CHECK((large_byte | -2) == -2 && (large_byte ^ -1) == -201 && six + (large_byte >> 9) == 6);
    words[index] = (six ^ 5) & steps[3];
    CHECK(words[0] == 3 && !(words[1] > -256) && (s8)same(large_byte) < (six != 0));
    shift_in_place();
    CHECK(words[1] == 0x0380);
    words[1] *= 128;
    CHECK(words[1] == 0xC000);
    large = 256;
    CHECK((large << 0) && !!large == 1 && (six >= index) < large_byte);
}

/* NOLINTBEGIN(bugprone-assignment-in-if-condition) */
static void values_of_assignments(u8 index, u8 nought, s16 *counts)
{
    word = 0;
    if ((word += 16) > 100)
        done = 0;
    CHECK(word == 16);
    word = 0x1234;
    if ((word = nought))
        done = 0;
    CHECK(word == 0);
    bytes[index] = 100;
    CHECK((bytes[index] += 200) >> 1 == 22 && (word = bytes[index] <<= 2) == 176);
    global_byte = 5;
    bytes[index & 3] -= global_byte--;
    CHECK(bytes[index] == 171);
    bytes[index & 3] = 2 && (large | 89);
    CHECK(bytes[index] == 1);
    if ((bytes[index] += 255))
        CHECK(0);
    (*counts++)--;
    CHECK(counts[-1] == 4 && *counts == 9);
}
/* NOLINTEND(bugprone-assignment-in-if-condition) */

static u8 statements(u8 one, u8 two)
{
    global_byte = 0;
    for (s8 i = 0; i < 0; i++)
        global_byte++;
    for (s32 i = 0; i != 3; ++i)
        word = (s8)same(254);
    if (same(one && 0))
        return 0;
    switch (one - two) {
    case -1: return global_byte == 0 && word == 65534;
    default: return 0;
    }
}

s32 copy;

static s16 byte_across_copy(const u8 *flag)
{
    const u8 kept = *flag;
    s16 result = (s16)(word + 1);
    copy = wide;
    if (kept)
        result = 5;
    return result;
}

static s16 byte_across_local_copy(const u8 *flag, s32 value)
{
    s16 result = 100;
    const u8 kept = *flag;
    if (kept)
        copy = value;
    if (kept & 4)
        result = (s16)word;
    return result;
}

static void byte_across_choice(const u8 *mask, s32 value)
{
    u16 first = 33969U;
    s16 second = -100;
    if (*mask & (*mask ? value : global_byte)) {
        for (u16 i = 0; i < 3; ++i)
            second |= 1;
    } else {
        first = same(1) != 0;
    }
    stored[2] = first;
    stored[3] = second;
}

static void long_copies(void)
{
    static const u8 masks[] = {0, 1, 0x80};
    word = 8;
    CHECK(byte_across_copy(masks) == 9 && copy == -2);
    CHECK(byte_across_local_copy(masks + 1, -3) == 100 && copy == -3);
    byte_across_choice(masks + 2, 0x80);
    CHECK(stored[2] == 33969 && stored[3] == -99);
}

/* NOLINTBEGIN(bugprone-branch-clone, misc-redundant-expression) */
static void effects_beside_known_values(const u8 *start)
{
    const u8 *next = start;
    global_byte = (u8)(*next++ || 32767);
    global_byte += (u8)(*next++ && 0);
    CHECK(next == start + 2 && global_byte == 1);
    global_byte = *next++ ? global_byte : global_byte;
    if (*next++ ? 2 : 3)
        global_byte++;
    CHECK(next == start + 4 && global_byte == 2);
    next = start;
    global_byte = (next++, 1) + 2;
    global_byte += (u8)(*next++ > 300);
    global_byte += (u8)(-256 < *next++);
    CHECK(next == start + 3 && global_byte == 4);
}
/* NOLINTEND(bugprone-branch-clone, misc-redundant-expression) */

static void subtract_cast(u16 *totals, const Record *record)
{
    totals[record->x & 3] -= (s8)global_signed;
}

static void cut_to_bytes(u16 three)
{
    global_byte = 50;
    global_byte -= 5 + (three << 8);
    CHECK(global_byte == 45);
    word = ~(u8)-three;
    CHECK(word == 0xFF02);
}

u16 flags;

static void count_if_low(void)
{
    u8 *count = bytes + (word & 3), value = *count;
    if (flags & 0x0C)
        value++;
    *count = value;
}

static void count_if_high(void)
{
    u8 *count = bytes + (word & 3), value = *count;
    if (flags & 0x300)
        value++;
    *count = value;
}

static void count_if_either(void)
{
    u8 *count = bytes + (word & 3), value = *count;
    if (flags & 0x0330)
        value++;
    *count = value;
}

static void count_if_named(void)
{
    const u16 mask = 0x0C;
    u8 *count = bytes + (word & 3), value = *count;
    if (flags & mask)
        value++;
    *count = value;
}

static void count_if_other(void)
{
    u8 *count = bytes + (word & 3), value = *count;
    if (flags ^ 7)
        value++;
    *count = value;
}

static void masks_of_ints(void)
{
    word = 2;
    bytes[2] = 10;
    flags = 0x8104;
    count_if_low();
    count_if_high();
    count_if_either();
    count_if_named();
    count_if_other();
    CHECK(bytes[2] == 15 && flags == 0x8104);
    words[0] = 0x0210;
    CHECK((words[word & 1] |= flags & 0x7FFF) && words[0] == 0x0314);
}

static void known_results(s8 small, u8 byte, s16 *out)
{
    *out = 100;
    *out -= small == -5674;
    *out -= 0 & (byte >> 4);
    CHECK(*out == 100 && byte - (small <= -1923) == 200);
    bytes[0] = 7;
    CHECK(bytes[(byte < 0) & 3] == 7 && bytes[byte == -100] == 7 && bytes[381 <= byte] == 7);
    CHECK((1024 & byte) != *out && ((2 | *out) | (byte - 255)) == -17);
}

static void values_in_passing(u8 byte, u16 big, s8 *small)
{
    u32 zero = 0;
    word = byte ? byte : (zero ? 1 : big);
    word = !byte ? byte : (byte ? big : 1);
    CHECK(word == 1000 && (-1 && !zero));
    *small = -5;
    CHECK(byte - 200 > ++*small && 64188U + (*small = 127) == 64315U);
    CHECK((words[byte & 1] = big) + ~bytes[big & 3] == 992);
    CHECK(((1 ? bytes[big & 3] : byte) | (*small + 65436U)) == 31);
    flags = 0x0300;
    flags >>= 8;
    bytes[flags & 3] |= byte;
    CHECK(flags == 3);
    word = 0xFF01;
    word = word || byte;
    if (word)
        flags = 0;
    CHECK(word == 1 && !flags && ((s16)(word ^ big) - 2000 < ((big || 127) || (byte && 0))));
}

static s8 negated(u8 number)
{
    return (s8)-number;
}

static void fields_and_steps(u8 count, s16 below)
{
    static struct {
        unsigned low : 3, middle : 7;
        signed high : 5;
        unsigned wide : 12, top : 4;
    } bits = {1, 2, 3, 4, 0};
    static enum {
        FEW,
        MANY = 100
    } amount = MANY;
    bits.middle += 126;
    bits.high -= 5;
    CHECK(bits.low++ == 1 && (bits.low = 9) == 1 && bits.middle == 0 && bits.high == -2);
    CHECK((below | negated(count)) == -260);
    CHECK(below + (bits.top ? 1 : 2) == -298);
    static s8 slight = -4;
    static s16 steps[] = {256}, *step = steps;
    const u8 half = (below ? count : slight) >> 1;
    CHECK(half == 100 && ((u8)(*step >> 8) ? 1 : 2) == 1);
    s32 *wide = (s32 *)0x1000;
    wide += count;
    CHECK((u16)wide == 0x1320 && below < amount && below / (amount + 1) == -2);
}

void main(void)
{
    static const Record record = {0x1234, 0x5678, {0x9ABC, 0}};
    bytes_widen_to_signed(1, 2, -2);
    longs_stay_signed(7);
    shifts(bytes, 2);
    addresses(&record);
    Record moving = {0, 100};
    widening(&moving, -5);
    truths(1, 0);
    division(-7, -6, 4);
    bits(0, 200, 6);
    s16 counts[] = {5, 9};
    values_of_assignments(1, 0, counts);
    CHECK(statements(1, 2));
    long_copies();
    effects_beside_known_values(bytes);
    cut_to_bytes(3);
    words[0] = 7;
    subtract_cast(words, &record);
    CHECK(words[0] == 100);
    masks_of_ints();
    fields_and_steps(200, -300);
    known_results(16, 200, counts);
    s8 small;
    values_in_passing(200, 1000, &small);
    done = 1;
}
/* NOLINTEND(bugprone-signed-char-misuse) */
