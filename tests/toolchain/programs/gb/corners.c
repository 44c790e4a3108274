/* What games do and random programs do not. */
#include "check.h"

#ifndef __clang__ /* checkers do not have the compilers' libraries */
#include <setjmp.h>
#include <stdio.h>
#include <wchar.h>

volatile u8 one = 1;
volatile float zero;

/* ---- longjmp() finds the variables that have not changed ---- */

static jmp_buf way_back;

static void leave_at_five(u16 number)
{
    if (number == 5)
        longjmp(way_back, 0);
}

static void check_long_jump(u8 first, u8 second, u16 on_stack)
{
    const u16 start = one;
    if (setjmp(way_back)) {
        CHECK(start == 1 && first == 1 && second == 2 && on_stack == 3);
        return;
    }
    for (u16 i = start, j = on_stack;; i++, j++)
        leave_at_five(i + j - 1);
}

/* ---- The C library ---- */

static char printed[20];
static u8 printed_count;

int putchar(int character)
{
    return printed[printed_count++] = character;
}

static void check_library(void)
{
    static const wchar_t wide[] = L"ab";
    printf("%s", __func__);
    CHECK(printed_count == 13 && printed[0] == 'c' && printed[12] == 'y');
    CHECK(wcslen(wide) == 2 && wcslen(L"abc") == 3);
    const float known = 0;
    CHECK(-zero * 2 == 0 && -known * (zero + 2) == 0 && -zero + -zero == 0);
    CHECK((-(zero + 1) + 1) * 8 == 0 && zero / -(zero + 1) * 8 == 0 && zero - -zero == 0);
}

/* ---- A game's own functions with the library's names ---- */

void memset(u8 *to, u8 count)
{
    while (count--)
        *to++ = 0xFF;
}

void memcpy(u8 *to, u8 from)
{
    *to = from;
}

static void check_blocks(void)
{
    struct {
        u8 bytes[1027];
    } source, copy;
    u8 cleared[300] = {0};
    for (u16 i = 0; i < sizeof source; i++)
        source.bytes[i] = i + 1;
    memset(source.bytes, 1);
    memcpy(source.bytes + 1, 7);
    copy = source;
    u16 same = 0;
    for (u16 i = 0; i < sizeof copy; i++)
        same += copy.bytes[i] == source.bytes[i] && !cleared[i % sizeof cleared];
    CHECK(same == sizeof copy && copy.bytes[one] == 7);
}

/* ---- Structs by value ---- */

typedef struct Fixed {
    const u8 key;
    u8 value;
} Fixed;

typedef struct Plain {
    u8 value;
} Plain;

typedef Plain Change(Plain);
static Change raised;

static Plain raised(Plain plain)
{
    plain.value++;
    return plain;
}

static Fixed doubled(Fixed fixed)
{
    fixed.value *= 2;
    return fixed;
}

static void check_structs(void)
{
    static const Fixed first = {3, 4};
    register Plain plain = {1};
    CHECK(doubled(doubled(first)).value == 16 && doubled(first).key == 3);
    CHECK(raised(plain).value == 2);
}

/* ---- Assembly and fixed addresses ---- */

static u8 total;
static const u8 steps[] = {4, 5};

extern volatile u8 __at(0xFF06) timer_modulo;
struct {
    u8 x, y;
} __at(0xD000) placed;

static inline void add_thrice(void)
{
    __asm__("ld b, #3\n1$: ld hl, #_total\nld a, (_steps + 1)\nadd a, (hl)\nld (hl), a\n"
            "dec b\njr nz, 1$");
}

static void check_assembly(void)
{
    add_thrice();
    add_thrice();
    timer_modulo = placed.y = total;
    CHECK(*(volatile u8 *)0xFF06 == 30 && *(volatile u8 *)0xD001 == 30);
}

void main(void)
{
    check_long_jump(1, 2, 3);
    check_library();
    check_blocks();
    check_structs();
    check_assembly();
    done = 1;
}
#endif
