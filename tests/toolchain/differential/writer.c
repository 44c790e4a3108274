/* Expressions change nothing, so their order does not matter. Calls are statements of their own.
 * Every operand is widened to 32 bits, so a program means the same whatever the size of an int. */
#include "tests/toolchain/differential/writer.h"

#include <glib.h>
#include <stdbool.h>

enum {
    PARAMETERS = 5,
    LOCALS = 6,
    DEEPEST_EXPRESSION = 4,
    DEEPEST_STATEMENT = 3,
};

typedef struct Writer {
    GRand *random;
    GString *out;
    uint32_t function; /* how many come before this one */
    uint32_t locals;   /* that have been declared, after the parameters */
    uint32_t loops;    /* that are open; each has a counter */
    bool has_called;
} Writer;

static uint32_t below(const Writer *writer, uint32_t limit)
{
    return g_rand_int_range(writer->random, 0, (int32_t)limit);
}

/* One of the choices, which have ` between them. */
static char *choose(const Writer *writer, const char *choices)
{
    g_auto(GStrv) all = g_strsplit(choices, "`", -1);
    return g_strdup(all[below(writer, g_strv_length(all))]);
}

/* In a pattern, @ and a letter stand for a random part. */
static void expand(Writer *writer, const char *choices, int depth);

static void write_number(const Writer *writer)
{
    static const int edges[] = {0, 3, 7, 8, 15, 16, 31};
    const uint32_t edge = 1U << edges[below(writer, G_N_ELEMENTS(edges))];
    const uint32_t numbers[] = {
        below(writer, 10),   below(writer, 300),        edge, edge - 1, -edge,
        -below(writer, 200), g_rand_int(writer->random)};
    const uint32_t number = numbers[below(writer, G_N_ELEMENTS(numbers))];
    g_string_append_printf(writer->out, below(writer, 6) ? "(s32)%uU" : "(u32)%uU", number);
}

static void write_place(Writer *writer, int depth)
{
    if (below(writer, 2))
        g_string_append_printf(writer->out, "v%u", below(writer, PARAMETERS + writer->locals));
    else if (depth <= 0 || below(writer, 2))
        expand(writer, "g.@m`g.@m`chosen->@m`own.@m`port`wide_port`*cursor", 0);
    else
        expand(writer,
               "records[(u8)@e % 5].@m`bytes[@e & 31]`words[@e & 7]`longs[@e & 3]`"
               "grid[(u16)@e % 3][@e & 3]`stacked[@e & 3]`chosen[@e & 1].@m",
               depth - 1);
}

static void write_expression(Writer *writer, int depth)
{
    g_string_append(writer->out, "WIDE(");
    if (writer->loops && !below(writer, 6))
        g_string_append_printf(writer->out, "i%u", below(writer, writer->loops));
    else if (depth <= 0 || !below(writer, 6))
        expand(writer, "@p`@p`@p`@n", depth);
    else
        expand(writer,
               "(@e @o @e)`(@e @o @e)`(@e @o @n)`(@e @r @e)`(@t)@e`(@t)@e`-(@e)`~@e`!@e`"
               "(@c ? @e : @e)`(@e << (@e & 31))`(@e >> (@e & 31))`(@e << (@e & 7))`(@e >> @s)`"
               "(@e << @s)`(@e / @d)`(@e % @d)`table[@e & 15]`"
               "(@e / NOT_ZERO(WIDE(@p)))`(@e % NOT_ZERO(WIDE(@p)))`(WIDE((s16)@e) / ((s8)@e | 1))`"
               "((s8)@e % ((s8)@e | 1))`least(@e, @e)`rotate(@e, @e)`(@c)",
               depth - 1);
    g_string_append_c(writer->out, ')');
}

static void write_loop(Writer *writer, int depth)
{
    g_autofree char *pattern = choose(
        writer, "for (@t # = 0; # < 3; #++)`for (int # = -2; # <= 300; # += 127)`"
                "for (int # = 200; # > -200; # -= 150)`for (u8 # = 3; #--;)`"
                "for (int # = 250; # < (v0 & 3) + 255 && @c; # += 2)`"
                "for (int # = (s8)v1; # >= -130; # -= 90)`for (u16 # = 1; # < 40000; # += 19999)");
    g_autoptr(GString) head = g_string_new(pattern);
    g_autofree char *counter = g_strdup_printf("i%u", writer->loops);
    g_string_replace(head, "#", counter, 0);
    expand(writer, head->str, 1);
    writer->loops++;
    expand(writer, "{ @b }`{ @b if (@c) continue; @b }`{ if (@c) break; @b }", depth - 1);
    writer->loops--;
}

static void write_switch(Writer *writer, int depth)
{
    const uint32_t count = 1 + below(writer, 9), spread = below(writer, 2) ? 2 : 40;
    expand(writer, "switch (@e % 12) {`switch ((s8)@e) {`switch ((u8)@e) {`switch (@e) {", 1);
    for (int i = 0, number = -(int)below(writer, 8); i < (int)count; i++) {
        g_string_append_printf(writer->out, "case %d: ", number += 1 + (int)below(writer, spread));
        expand(writer, "@a break;`@a break;`@a", depth);
    }
    expand(writer, "}`default: @a }", depth);
}

/* One call in a function, and none in a loop, keeps the running time in proportion. */
static void write_call(Writer *writer)
{
    if (!writer->function || writer->loops || writer->has_called) {
        expand(writer,
               "own = mixed(records[(u8)@e % 5], @e);`v0 = total(3, (s32)@e, (s32)@e, (s32)@e);`"
               "v1 = operations[@e & 1](@e, @e);`chosen[1] = own;`small = swapped(small);",
               1);
        return;
    }
    writer->has_called = true;
    g_string_append_printf(writer->out, "v%u = f%u", below(writer, PARAMETERS + LOCALS),
                           below(writer, writer->function));
    expand(writer, "(@e, @e, @e, @e, @e);", 1);
}

static void write_block(Writer *writer, int depth)
{
    for (uint32_t count = 1 + below(writer, 3); count--;)
        expand(writer,
               depth <= 0 ? "@a"
                          : "@a`@a`@a`@f`@l`@w`if (@c) { @b }`if (@c) { @b } else { @b }`"
                            "if (@c) return @e;`chosen = records + (@e & 3);`"
                            "cursor = bytes + (@e & 15); *cursor++ = v2; v3 += *cursor++;",
               depth - 1);
}

static void write_part(Writer *writer, char letter, int depth)
{
    switch (letter) {
    case 'a':
        expand(writer,
               "@p = @e;\n`@p = @e;\n`@p += @e;\n`@p -= @e;\n`@p ^= @e;\n`@p |= @n;\n`"
               "@p &= @n;\n`@p *= @e;\n`@p >>= @e & 15;\n`@p >>= 3;\n`(@p)++;\n`--@p;\n",
               (int)below(writer, DEEPEST_EXPRESSION));
        break;
    case 'b': write_block(writer, depth); break;
    case 'c':
        expand(writer,
               "@e @r @e`@e @r @n`@e`(@e & ((s32)1 << @s))`(@e && @e @r @e)`(@e @r @n || @e)",
               MIN(depth, 1));
        break;
    case 'd': expand(writer, "2`3`7`8`10`-5`200`256`1000`40000`70000`(u32)3`(u32)16", 0); break;
    case 'e': write_expression(writer, depth); break;
    case 'f': write_call(writer); break;
    case 'l': write_loop(writer, depth + 1); break;
    case 'm': expand(writer, "a`b`c`d`e`f`low`middle`high", 0); break;
    case 'n': write_number(writer); break;
    case 'o': expand(writer, "+`+`-`*`&`|`^", 0); break;
    case 'p': write_place(writer, depth); break;
    case 'r': expand(writer, "<`<=`>`>=`==`!=", 0); break;
    case 's': expand(writer, "1`2`3`4`7`8`9`15`16`17`24`31", 0); break;
    case 't': expand(writer, "u8`u8`s8`u16`s16`u32`s32", 0); break;
    default: write_switch(writer, depth); break;
    }
}

static void expand(Writer *writer, const char *choices, int depth)
{
    g_autofree char *pattern = choose(writer, choices);
    for (const char *at = pattern; *at; at++) {
        if (*at == '@')
            write_part(writer, *++at, depth);
        else
            g_string_append_c(writer->out, *at);
    }
}

static void write_function(Writer *writer)
{
    g_string_append_printf(writer->out, "\n#pragma bank %u", 1 + writer->function);
    expand(writer, "\n@t ", 0);
    g_string_append_printf(writer->out, "f%u", writer->function);
    writer->locals = writer->has_called = 0;
    expand(writer,
           "(@t v0, @t v1, @t v2, @t v3, @t v4) {\nRecord own = g; s16 stacked[4] = {v0, v1};\n",
           0);
    for (; writer->locals < LOCALS; writer->locals++) {
        expand(writer, "@t", 0);
        g_string_append_printf(writer->out, " v%u", PARAMETERS + writer->locals);
        expand(writer, " = @e;\n", 1);
    }
    expand(writer, "@b @b @b", DEEPEST_STATEMENT);
    for (uint32_t i = 0; i < PARAMETERS + LOCALS; i += 1 + below(writer, 3))
        g_string_append_printf(writer->out, "mix(v%u); ", i);
    expand(writer, "mix(WIDE(own.@m) + stacked[1]); return @e;\n}\n", 2);
}

char *program_write(uint32_t seed, uint32_t function_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {random, .out = g_string_new("#include \"differential.h\"\n")};
    for (; writer.function < function_count; writer.function++)
        write_function(&writer);
    g_string_append(writer.out, "#pragma bank 0\nint main(void) {\nscramble();\n");
    for (uint32_t i = 0; i < 2 * function_count; i++) {
        g_string_append_printf(writer.out, "mix(f%u", i / 2);
        expand(&writer, "(@n, @n, @n, @n, @n)); scramble();\n", 0);
    }
    g_string_append(writer.out, "return finish();\n}\n");
    return g_string_free(writer.out, false);
}
