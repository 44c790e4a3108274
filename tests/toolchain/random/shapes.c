/* Two compilers that share no code must agree on short functions of the shapes that the model in
 * random.c lacks: pointer arithmetic, bit-fields, bool, unions, tables and structs as values. With
 * `-m thorough` there are many more, and new ones, which `--seed` repeats. */
#include "tests/toolchain/game.h"

enum {
    FUNCTIONS = 60, /* in a program */
    THOROUGH_PROGRAMS = 50,
};

/* In a pattern, @ and a letter stand for one of that letter's choices, which have ` between them.
 * No expression changes anything, so their order does not matter. Products are unsigned, as one of
 * two bytes may overflow an int. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const choices[128] = {
    ['n'] = "g_u8`g_s8`g_u16`g_s16`g_u32`g_s32`g_bool`(s16)kind`(kind > "
            "j)`k`k`j`j`w`0`1`3`70`130`256`(k + j)`(k & 127)`"
            "(k > 1)`(u8)w`(-j)`port`fields.c`*all.memory`large->tiny`'a'`FIVE`sizeof(Small)`kept",
    ['i'] = "(u8)@n % 3`@n & 1`2",
    ['f'] = "fields.@m`chosen->@m`all.fields[@i].@m",
    ['m'] = "a`b`c`d`e`f",
    ['v'] = "@f`@f`all.grid[@i][@n & 3]`all.sheet[@n & 3][@i]`either->word`all.either.wide`"
            "either->bytes[@n & 1]`all.either.halves[@n & 1]`all.larges[@i].row[@i]`large->inner.b`"
            "(all.larges + (@i))->tiny`*(s16 *)(all.memory + (u8)@n)`((u8 *)&all.larges[@i])[@i]`"
            "large[-1].wide`own.a`own.b`row[@i]`kept`g_s8`g_u16",
    ['l'] = "@v`@v`@v`@v`g_bool`bools[@i]`truth",
    ['o'] = "+`-`* 1U *`&`|`^`<`==`>=`&&`||",
    ['e'] =
        "@l`@l`@n`@n`(@l @o @l)`(@l @o @n)`(@n @o @l)`!@l`~@l`(@l >> 2)`(@l / 3)`(@l % 10)`"
        "(@l ? @l : @n)`operations[@n & 1](@n)`use(all.smalls[@i], @n)`make(@n, @n).b`\"abc\"[@i]`"
        "table[@n & 7]`is_large(@l)`total(2, (s32)@l, @f, (s8)@n)`(bool)@l`(@n ? own : "
        "all.small).b",
    ['a'] = "=`=`+=`-=`|=`&=`^=`*=",
    ['t'] = "u8`s16`s32`Small`Large`Huge",
    ['p'] = "p += @n`p -= @n`p = p + @n`p = @n + p`p = p - @n`p = &p[@n]`p++`--p`p += @n + 1`"
            "mix((p += @n) - base)`mix(p + @n > base)`mix(!(p - @n))`p = @n ? p + 1 : p - @n`"
            "base = p++; p = base + @n`mix((bool)p)",
    ['s'] =
        "@l @a @e;`@l @a @e;`@l @a @e;`mix(@e);`mix(@e);`(@v)++;`--@v;`mix((@v)--);`mix(++@v);`"
        "mix(@v @a @n);`@v <<= 1;`@v >>= 3;`@v /= 3;`g_u32 = g_s16 = @v = @n;`"
        "if (@e) mix(1); else mix(@n);`own = all.smalls[@i];`all.smalls[@i] = make(@e, @n);`"
        "all.larges[@i] = *large;`large->inner = own;`all.fields[@i] = fields;`"
        "switch (@l) { case 0: mix(3); break; case 1: case 5: mix(4); break; default: mix(7); }`"
        "for (u8 i = @n & 3; i; i--) mix(@e);`do mix(@e); while (--k > 147);`"
        "{ Small pair[2] = {{@n}, {.b = @e}}; mix(pair[0].a + pair[0].b + pair[1].b); }",
    ['r'] = "`static `register ",
    ['z'] = "u8`s8`u16`s16`s32",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void expand(GString *out, GRand *random, const char *patterns)
{
    g_auto(GStrv) all = g_strsplit(patterns, "`", -1);
    for (const char *at = all[g_rand_int_range(random, 0, (int32_t)g_strv_length(all))]; *at;
         at++) {
        if (*at == '@')
            expand(out, random, choices[(int)*++at]);
        else
            g_string_append_c(out, *at);
    }
}

static char *write_body(GRand *random)
{
    GString *out = g_string_new(NULL);
    expand(out, random, "@r@z kept; ");
    const bool has_pointer = g_rand_int_range(random, 0, 4) == 0;
    if (has_pointer)
        expand(out, random, "typedef @t T; @rT *p; T *base = (T *)0x7000; ");
    g_string_append(out,
                    "bool truth = w; Small own = {9, -300}; s16 row[3] = {1, -2}; kept = 100; ");
    expand(out, random, has_pointer ? "p = base; @p; mix((u16)p); " : "@s @s ");
    return g_string_free(
        g_string_append(out, "mix(truth + own.a + own.b + row[0] + row[1] + row[2] + kept);"),
        false);
}

/* Function N is on line N + 2. */
static char *write_program(const GPtrArray *bodies)
{
    GString *text = g_string_new("#include \"shapes.h\"\n");
    for (unsigned i = 0; i < bodies->len; i++)
        g_string_append_printf(text, "void f%u(u8 k, s8 j, s16 w) { %s }\n", i,
                               (char *)bodies->pdata[i]);
    g_string_append(text, "void main(void) { restart(0);\n");
    for (unsigned i = 0; i < bodies->len; i++)
        g_string_append_printf(text, "f%u(150, -77, 90); restart(%u);\n", i, i);
    return g_string_free(g_string_append(text, "done = 1; }\n"), false);
}

static uint32_t digest_at(const Game *game, uint32_t index)
{
    uint32_t digest = 0;
    for (uint32_t i = sizeof digest; i-- > 0;)
        digest = digest << 8 | machine_peek(game->machine, game_symbol(game, "digests")->address +
                                                               index * sizeof digest + i);
    return digest;
}

static void check_program(Game *const games[2], uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) bodies = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < FUNCTIONS; i++)
        g_ptr_array_add(bodies, write_body(random));
    g_autofree char *text = write_program(bodies);
    for (int i = 0; i < 2; i++) {
        scratch_write(games[i]->scratch, "src/main.c", text);
        game_run(games[i]);
    }
    g_test_message("program %u has run", seed);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        if (digest_at(games[0], i) == digest_at(games[1], i))
            continue;
        g_test_message("program %u: f%u is wrong on one: %s", seed, i, (char *)bodies->pdata[i]);
        g_test_fail();
    }
}

static void test_shapes(void)
{
    g_autoptr(Game) game_boy = game_new("gb", "");
    g_autoptr(Game) nes = game_new("nes", "");
    game_add_header(game_boy, "shapes.h");
    game_add_header(nes, "shapes.h");
    const uint32_t first = g_test_thorough() ? (uint32_t)g_test_rand_int() : 0;
    for (uint32_t i = 0; i < (g_test_thorough() ? THOROUGH_PROGRAMS : 2); i++)
        check_program((Game *[]){game_boy, nes}, first + i);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shapes/compilers-agree", test_shapes);
    return g_test_run();
}
