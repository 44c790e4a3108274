#include "tests/toolchain/game.h"

#include "emulation/debug/symbol_files.h"

enum {
    MOST_FRAMES = 1200
};

static char *read_program(const char *name)
{
    char *text;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "toolchain/programs", name, NULL), &text, NULL, NULL));
    return text;
}

void game_add_header(Game *game, const char *name)
{
    g_autofree char *text = read_program(name);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *path = g_strconcat("src/", base, NULL);
    scratch_write(game->scratch, path, text);
}

Game *game_new(const char *target, const char *main)
{
    Game *game = g_new0(Game, 1);
    game->scratch = scratch_new();
    game->options.target = target;
    game_configure(game, "");
    game_add_header(game, "check.h");
    scratch_write(game->scratch, "src/main.c", main);
    return game;
}

Game *game_new_from(const char *target, const char *program)
{
    g_autofree char *text = read_program(program);
    return game_new(target, text);
}

static void forget_build(Game *game)
{
    g_clear_pointer(&game->result, build_result_free);
    g_clear_pointer(&game->machine, machine_free);
    g_clear_pointer(&game->symbols, symbols_free);
}

void game_free(Game *game)
{
    forget_build(game);
    scratch_free(game->scratch);
    g_free(game);
}

void game_configure(Game *game, const char *lines)
{
    g_autofree char *text = g_strconcat("[project]\nversion=1\n", lines, NULL);
    scratch_write(game->scratch, PROJECT_FILE, text);
}

const BuildResult *game_try_build(Game *game)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_open(game->scratch->folder, &error);
    g_assert_no_error(error);
    forget_build(game);
    return game->result = build_project(project, &game->options, NULL);
}

GBytes *game_build(Game *game)
{
    g_assert_no_error(game_try_build(game)->error);
    g_autoptr(GFile) file = g_file_new_for_path(game->result->rom_path);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

void game_assert_fails(Game *game, const char *pattern)
{
    const BuildResult *result = game_try_build(game);
    g_test_message("%s", pattern);
    g_assert_nonnull(result->error);
    g_assert_null(result->rom_path);
    if (!g_pattern_match_simple(pattern, result->error->message))
        g_error("“%s” does not match “%s”", result->error->message, pattern);
    g_autoptr(GDir) products = g_dir_open(scratch_path(game->scratch, "build"), 0, NULL);
    /* Only the assets' header, which is made before anything is compiled, may be left. */
    for (const char *name; products && (name = g_dir_read_name(products));)
        g_assert_true(g_str_has_prefix(name, "include-"));
}

const Symbol *game_symbol(const Game *game, const char *name)
{
    return symbols_find(game->symbols, name);
}

uint32_t game_value(const Game *game, const char *name)
{
    const Symbol *symbol = game_symbol(game, name);
    g_assert_nonnull(symbol);
    uint32_t value = 0;
    for (uint32_t i = symbol->size; i-- > 0;)
        value = value << 8 | machine_peek(game->machine, symbol->address + i);
    return value;
}

void game_run(Game *game)
{
    enum {
        FRAMES_TO_CLEAR_RAM = 4
    };
    g_autoptr(GBytes) rom = game_build(game);
    g_autoptr(GError) error = NULL;
    game->machine = machine_new(rom, NULL, &error);
    g_assert_no_error(error);
    game->symbols = symbols_load_beside(game->result->rom_path, game->machine, &error);
    g_assert_no_error(error);
    machine_set_outputs(game->machine, 0);
    for (int frame = 0; frame < FRAMES_TO_CLEAR_RAM || !game_value(game, "done"); frame++) {
        g_assert_cmpint(frame, <, MOST_FRAMES);
        machine_run_frame(game->machine);
    }
}

void game_assert_checks_hold(Game *game)
{
    game_run(game);
    g_assert_cmpuint(game_value(game, "first_failed_line"), ==, 0);
    g_assert_cmpuint(game_value(game, "checks"), >, 0);
}

bool game_is_narrow(const char *target)
{
    return !target_find(target, NULL)->has_long_pointers;
}

static void add_tests(const char *path, GTestDataFunc test, bool only_narrow)
{
    for (const Target *const *target = targets; *target; target++) {
        if (!target_has_tiles(*target) || (only_narrow && !game_is_narrow((*target)->name)))
            continue;
        g_autofree char *name = g_strjoin("/", path, (*target)->name, NULL);
        g_test_add_data_func(name, (*target)->name, test);
    }
}

void game_add_test(const char *path, GTestDataFunc test)
{
    add_tests(path, test, false);
}

void game_add_narrow_test(const char *path, GTestDataFunc test)
{
    add_tests(path, test, true);
}
