/* What is particular to C on the Game Boy. */
#include "emulation/inspect.h"
#include "tests/toolchain/game.h"

static void test_program(const void *program)
{
    g_autoptr(Game) game = game_new_from("gb", program);
    game_assert_checks_hold(game);
}

/* An interrupt may come between any two instructions, and write below the stack pointer. */
static void test_nothing_is_below_the_stack(const void *program)
{
    enum {
        SPOILT = 8, /* bytes */
    };
    g_autoptr(Game) game = game_new_from("gb", program);
    game_run(game);
    Machine *machine = game->machine;
    const Symbol *done = game_symbol(game, "done");
    machine_reset(machine);
    while (machine_position(machine).pc != game_symbol(game, "main")->address)
        machine_run_instruction(machine);
    while (!machine_peek(machine, done->address)) {
        machine_run_instruction(machine);
        const MachinePosition position = machine_position(machine);
        g_assert_cmpuint(position.frame, <, 200);
        for (uint32_t i = 1; i <= SPOILT; i++)
            machine_poke(machine, machine_locate(machine, position.sp - i), 0xA5);
    }
    g_assert_cmpuint(game_value(game, "checks"), >, 0);
    g_assert_cmpuint(game_value(game, "first_failed_line"), ==, 0);
}

/* Each is as short as it could be written by hand. */
static void test_code_is_compact(void)
{
    static const struct {
        const char *name;
        uint32_t size;
    } functions[] = {{"count", 5}, {"sum", 2},   {"flag", 5},
                     {"clear", 6}, {"field", 6}, {"wait", 7}};
    g_autoptr(Game) game =
        game_new("gb", "#include <cartwright.h>\n"
                       "u8 done; struct { u16 low : 9, high : 1; } bits;\n"
                       "void count(void) { done++; }\n"
                       "u8 sum(u8 a, u8 b) { return a + b; }\n"
                       "void flag(u8 *flags) { *flags |= 4; }\n"
                       "void clear(u8 *to, u8 count) { do *to++ = count; while (--count); }\n"
                       "void wait(void) { while (LY != 144) {} }\n"
                       "void field(void) { bits.high = 1; }\n"
                       "void *const kept[] = {count, sum, flag, clear, wait, field};\n"
                       "void main(void) { done = 1; }\n");
    game_run(game);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        g_assert_cmpuint(game_symbol(game, functions[i].name)->size, <=, functions[i].size);
}

/* Its frame is beyond the reach of `ldhl` and of one `add sp`, and its loop beyond that of `jr`. */
static void test_large_function(void)
{
    enum {
        LOCALS = 100
    };
    g_autoptr(GString) text = g_string_new("#include \"check.h\"\nvolatile u16 one = 1;\n"
                                           "void main(void) { u8 buffer[300]; u16 total = 0;\n");
    for (int i = 0; i < LOCALS; i++)
        g_string_append_printf(text, "u16 v%d = one + %d;\n", i, i);
    g_string_append(text, "for (u16 i = 0; i < 300; i += 99) { buffer[i] = i;\n");
    for (int i = 0; i < LOCALS; i++)
        g_string_append_printf(text, "total += v%d++;\n", i);
    g_string_append(text,
                    "}\nCHECK(total == 4 * 5050 + 6 * 100 && buffer[297] == 41); done = 1; }\n");
    g_autoptr(Game) game = game_new("gb", text->str);
    game_assert_checks_hold(game);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/sm83/extras", "gb/extras.c", test_program);
    g_test_add_data_func("/sm83/corners", "gb/corners.c", test_program);
    g_test_add_data_func("/sm83/banked", "gb/banked.c", test_program);
    g_test_add_data_func("/sm83/nothing-is-below-the-stack", "gb/extras.c",
                         test_nothing_is_below_the_stack);
    g_test_add_func("/sm83/code-is-compact", test_code_is_compact);
    g_test_add_func("/sm83/large-function", test_large_function);
    return g_test_run();
}
