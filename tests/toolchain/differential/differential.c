/* Programs must report the same on the console as when the host's compiler builds them. With
 * `-m thorough` there are many more, and new ones, which `--seed` repeats; and Csmith's too. */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/llvm/dialect.h"
#include "tests/support/mednafen.h"
#include "tests/toolchain/differential/interpreter.h"
#include "tests/toolchain/differential/writer.h"
#include "tests/toolchain/game.h"

#define CSMITH_HEADERS "/usr/include/csmith"
#define CSMITH_SIZE \
    "--max-funcs 4 --max-block-depth 3 --max-array-dim 2 --max-array-len-per-dim 4 --concise"

enum {
    FUNCTIONS = 30, /* in a program */
    QUICK_PROGRAMS = 2,
    THOROUGH_PROGRAMS = 100,
    CSMITH_PROGRAMS = 1000,
    CSMITH_BATCH = 10, /* that share a cartridge */
};

static char *output_of(const Game *game, const char *line)
{
    g_auto(GStrv) command = g_strsplit(line, " ", -1);
    char *output = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (g_spawn_sync(game->scratch->folder, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                     NULL, &status, &error))
        g_spawn_check_wait_status(status, &error);
    g_assert_no_error(error);
    return output;
}

/* Returns its reports. */
static GStrv run_on_host(const Game *game, const char *text)
{
    scratch_write(game->scratch, "src/main.c", text);
    g_free(output_of(game, "cc -w -fwrapv -funsigned-char -fpack-struct -mms-bitfields -Isrc "
                           "-o host src/main.c"));
    g_autofree char *output = output_of(game, "./host");
    return g_strsplit(g_strchomp(output), "\n", -1);
}

static uint32_t report_at(const Game *game, uint32_t index)
{
    uint32_t value = 0;
    for (uint32_t i = sizeof value; i-- > 0;)
        value = value << 8 | machine_peek(game->machine, game_symbol(game, "reports")->address +
                                                             index * sizeof value + i);
    return value;
}

static void compare_on_console(Game *game, char **expected, uint32_t seed)
{
    g_test_message("seed %u", seed);
    game_run(game);
    g_assert_cmpuint(game_value(game, "report_count"), ==, g_strv_length(expected));
    uint32_t same = 0;
    while (expected[same] && strtoul(expected[same], NULL, 10) == report_at(game, same))
        same++;
    if (expected[same]) {
        g_test_message("report %u differs", same);
        g_test_fail();
    }
}

static void check_own_program(Game *game, uint32_t seed)
{
    g_autofree char *text = program_write(seed, FUNCTIONS);
    g_auto(GStrv) expected = run_on_host(game, text);
    compare_on_console(game, expected, seed);
}

static Game *new_game(const char *target, const char *header)
{
    Game *game = game_new(target, "");
    game_add_header(game, "report.h");
    game_add_header(game, header);
    return game;
}

static void test_own_programs(const void *target)
{
    g_autoptr(Game) game = new_game(target, "differential.h");
    const uint32_t first = g_test_thorough() ? (uint32_t)g_test_rand_int() : 0;
    for (uint32_t i = 0; i < (g_test_thorough() ? THOROUGH_PROGRAMS : QUICK_PROGRAMS); i++)
        check_own_program(game, first + i);
}

/* The program shows its last digest as a picture. */
static void test_in_mednafen(void)
{
    enum {
        FRAMES = 120
    };
    if (!mednafen_find())
        return;
    g_autoptr(Game) game = new_game("ngpc", "differential.h");
    check_own_program(game, g_test_thorough() ? g_test_rand_int() : QUICK_PROGRAMS);
    machine_set_outputs(game->machine, OUTPUT_PICTURE);
    for (int i = 0; i < 2; i++)
        machine_run_frame(game->machine);
    g_autoptr(GBytes) ours = mednafen_form_of_picture(game->machine);
    g_autoptr(GBytes) movie = mednafen_record(game->machine, FRAMES);
    const size_t size = g_bytes_get_size(ours);
    g_autoptr(GBytes) theirs = g_bytes_new_from_bytes(movie, (FRAMES - 1) * size, size);
    g_assert_true(g_bytes_equal(ours, theirs));
    const uint8_t *pixels = g_bytes_get_data(ours, NULL);
    g_assert_cmpint(memcmp(pixels, pixels + 3, size - 3), !=, 0);
}

/* Bit-fields of no width are taken only in this way. */
static void respell_gaps(GString *text)
{
    g_string_replace(text, "signed : 0;", "signed char : 0;", 0);
}

/* Its numbers lose their L, since the host's long is wider, and its names gain the seed. Unions are
 * left out, because they would show how wide a pointer is. */
static char *write_with_csmith(const Game *game, uint32_t seed)
{
    g_autofree char *line = g_strdup_printf("csmith --seed %u --no-argc --no-math64 --no-longlong "
                                            "--no-unions --no-packed-struct " CSMITH_SIZE,
                                            seed);
    g_autofree char *output = output_of(game, line);
    g_autoptr(GString) text = g_string_new(output);
    respell_gaps(text);
    g_autoptr(GRegex) suffix = g_regex_new("\\b(\\d[0-9A-Fx]*U?)L+\\b", 0, 0, NULL);
    g_autoptr(GRegex) name = g_regex_new("\\b(main|(g_|func_|S)\\d+)\\b", 0, 0, NULL);
    g_autofree char *own_name = g_strdup_printf("\\0_%u", seed);
    g_autofree char *plain = g_regex_replace(suffix, text->str, -1, 0, "\\1", 0, NULL);
    return g_regex_replace(name, plain, -1, 0, own_name, 0, NULL);
}

/* Returns how many of them end. */
static uint32_t check_csmith_batch(Game *game, uint32_t seed)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < CSMITH_BATCH; i++) {
        g_autofree char *program = write_with_csmith(game, seed + i);
        g_string_append(text, program);
    }
    g_string_append(text, "int main(void) {\n");
    for (uint32_t i = 0; i < CSMITH_BATCH; i++)
        g_string_append_printf(text, "run(%u, main_%u);\n", i, seed + i);
    g_auto(GStrv) expected = run_on_host(game, g_string_append(text, "return finish(); }\n")->str);
    uint32_t endless = 0;
    for (uint32_t i = 0; i < CSMITH_BATCH; i++)
        endless |= (uint32_t)g_str_equal(expected[i], "0") << i;
    g_autofree char *setting = g_strdup_printf("[settings]\nENDLESS=%u\n", endless);
    game_configure(game, setting);
    compare_on_console(game, expected, seed);
    return CSMITH_BATCH - __builtin_popcount(endless);
}

/* NULL if the test is skipped. */
static Game *new_csmith_game(const char *target)
{
    if (!g_test_thorough() || !g_file_test(CSMITH_HEADERS, G_FILE_TEST_IS_DIR)) {
        g_test_skip("needs -m thorough, and the packages csmith and libcsmith-dev");
        return NULL;
    }
    Game *game = new_game(target, "csmith.h");
    g_autofree char *original = NULL;
    g_assert_true(g_file_get_contents(CSMITH_HEADERS "/safe_math.h", &original, NULL, NULL));
    g_autoptr(GString) safe_math = g_string_new(original);
    g_string_replace(safe_math, ">= 32)", ">= 8 * sizeof(+left))", 0); /* the longest shift */
    scratch_write(game->scratch, "src/safe_math.h", safe_math->str);
    return game;
}

static void test_csmith_ngpc(void)
{
    g_autoptr(Game) game = new_csmith_game("ngpc");
    if (!game)
        return;
    const uint32_t first = g_test_rand_int_range(0, INT32_MAX / 2);
    uint32_t compared = 0, tried = 0;
    for (; compared < CSMITH_PROGRAMS; tried += CSMITH_BATCH)
        compared += check_csmith_batch(game, first + tried);
    g_test_message("%u programs compared; %u more did not end on the host", compared,
                   tried - compared);
}

/* In every other program, the arithmetic is inline. Returns false if there is no answer to compare
 * with, or the program is too large for the console. */
static bool check_narrow_csmith(Game *game, uint32_t seed)
{
    g_autofree char *line = g_strdup_printf(
        "csmith --seed %u --no-argc --no-packed-struct --inline-function " CSMITH_SIZE, seed);
    g_autofree char *program = output_of(game, line);
    g_autofree char *whole =
        g_strdup_printf("#define STATIC static %s\n#define main program\n%s#undef main\n"
                        "int main(void) { program(); return finish(); }\n",
                        seed % 2 ? "inline" : "", program);
    g_autoptr(GString) text = g_string_new(whole);
    respell_gaps(text);
    scratch_write(game->scratch, "src/main.c", text->str);

    g_autofree char *clang = g_strjoin(" ", CLANG_PATH, "--target=avr", COMMON_DIALECT,
                                       "-w -nostdlib -DCW_GB -Isrc -c -emit-llvm src/main.c", NULL);
    g_free(output_of(game, clang));
    g_auto(GStrv) expected = interpret(scratch_path(game->scratch, "main.bc"));
    const GError *error = expected ? game_try_build(game)->error : NULL;
    if (!expected || (error && strstr(error->message, " overflows by ")))
        return false;
    compare_on_console(game, expected, seed);
    return true;
}

static void test_csmith_gb(void)
{
    g_autoptr(Game) game = new_csmith_game("gb");
    if (!game)
        return;
    scratch_write(game->scratch, "platform.info", "integer size = 2\npointer size = 2\n");
    const uint32_t first = g_test_rand_int_range(0, INT32_MAX / 2);
    uint32_t compared = 0, tried = 0;
    for (; compared < CSMITH_PROGRAMS; tried++)
        compared += check_narrow_csmith(game, first + tried);
    g_test_message("%u programs compared; %u more were too long or too large", compared,
                   tried - compared);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/differential/own-programs/gb", "gb", test_own_programs);
    g_test_add_data_func("/differential/own-programs/ngpc", "ngpc", test_own_programs);
    g_test_add_func("/differential/in-mednafen", test_in_mednafen);
    g_test_add_func("/differential/csmith/gb", test_csmith_gb);
    g_test_add_func("/differential/csmith/ngpc", test_csmith_ngpc);
    return g_test_run();
}
