/* Rebuilding after an edit. */
#include <string.h>

#include "tests/support/cli.h"
#include "tests/toolchain/game.h"

enum {
    FUNCTIONS = 6,
    ROUNDS = 5,
    EDITS_PER_ROUND = 3,
};

/* A program as a list of choices, each of which an edit may change. */
typedef struct Choices {
    struct {
        int body, number, bank, blank_lines, is_static;
    } functions[FUNCTIONS];
    int scale, padding, wide, table_length, limit, reversed;
} Choices;

static void append_function(GString *text, const Choices *choices, int index)
{
    static const char *const bodies[] = {
        "return a * SCALE + N;",
        "static u8 calls = N; return ++calls + a;",
        "return \"text\" #N [a & 3] + record.value;",
        "for (u8 i = 0; i < sizeof table; i++) a += table[i]; return a + N;",
        "Record copy = record; copy.value += N; return weigh(copy) + a;",
        "return a < limit ? f0(a + N) : names[a & 1][0];",
    };
    const __typeof__(choices->functions[0]) *it = &choices->functions[index];
    g_autoptr(GString) body = g_string_new(bodies[it->body % G_N_ELEMENTS(bodies)]);
    g_autofree char *number = g_strdup_printf("%d", it->number % 100);
    g_autofree char *quoted = g_strdup_printf("\"%s\"", number);
    g_autofree char *gap = g_strnfill(it->blank_lines % 4, '\n');
    g_string_replace(body, "#N", quoted, 0);
    g_string_replace(body, "N", number, 0);
    g_string_append_printf(text, "#pragma bank %d\n%s%su8 f%d(u8 a)\n{\n%s%s\n}\n",
                           it->bank % 2 * 2, gap, it->is_static % 2 ? "static " : "", index, gap,
                           body->str);
}

static void write_program(Scratch *scratch, const Choices *choices)
{
    g_autofree char *header = g_strdup_printf(
        "#include <cartwright/types.h>\n#define SCALE %d\n"
        "typedef struct { u8 padding[%d]; %s value; } Record;\n",
        choices->scale % 9, choices->padding % 3 + 1, choices->wide % 2 ? "u16" : "u8");
    g_autoptr(GString) text = g_string_new("#include \"shape.h\"\n");
    g_string_append_printf(text,
                           "static const u8 limit = %d;\nconst u8 table[] = {[%d] = 1};\n"
                           "const char *names[] = {\"a\", \"b\"};\nRecord record;\n"
                           "static u8 weigh(Record r) { return r.value; }\n",
                           choices->limit % 50, choices->table_length % 9);
    for (int i = 0; i < FUNCTIONS; i++)
        g_string_append_printf(text, "%su8 f%d(u8 a);\n",
                               choices->functions[i].is_static % 2 ? "static " : "", i);
    for (int i = 0; i < FUNCTIONS; i++)
        append_function(text, choices, choices->reversed % 2 ? FUNCTIONS - 1 - i : i);
    g_string_append(text, "#pragma bank 0\nvoid main(void) { f0(f1(f2(f3(f4(f5(1)))))); }\n");
    scratch_write(scratch, "src/shape.h", header);
    scratch_write(scratch, "src/main.c", text->str);
}

static void append_file(GString *text, const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    g_assert_nonnull(file);
    g_string_append_len(text, g_mapped_file_get_contents(file),
                        (gssize)g_mapped_file_get_length(file));
}

/* In another process, since this one's cache is settled. Returns the ROM and its debug file. */
static GString *build_with_cache(const Game *game, const char *cache)
{
    g_autofree char *own_cache = g_strdup(g_get_user_cache_dir());
    const char *rom = scratch_path(game->scratch, "game.rom");
    g_setenv("XDG_CACHE_HOME", scratch_path(game->scratch, cache), true);
    g_autoptr(CliResult) result =
        cli_run("build", game->scratch->folder, "--target", game->options.target, "-o", rom);
    g_setenv("XDG_CACHE_HOME", own_cache, true);
    g_assert_cmpint(result->status, ==, 0);
    GString *products = g_string_new(NULL);
    append_file(products, rom);
    append_file(products, scratch_path(game->scratch, "game.rom.debug"));
    return products;
}

static void test_incremental_equals_clean(const void *target)
{
    enum {
        CHOICES = sizeof(Choices) / sizeof(int)
    };
    g_autoptr(Game) game = game_new(target, "");
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    union {
        Choices named;
        int all[CHOICES];
    } choices;
    for (int i = 0; i < CHOICES; i++)
        choices.all[i] = g_rand_int_range(random, 0, 1000);
    for (int round = 0; round < (g_test_slow() ? 20 * ROUNDS : ROUNDS); round++) {
        g_autoptr(GString) incremental = NULL;
        for (int edit = 0; edit < EDITS_PER_ROUND; edit++) {
            choices.all[g_rand_int_range(random, 0, CHOICES)]++;
            write_program(game->scratch, &choices.named);
            if (incremental)
                g_string_free(incremental, true);
            incremental = build_with_cache(game, "kept");
        }
        g_autofree char *fresh = g_strdup_printf("fresh%d", round);
        g_autoptr(GString) clean = build_with_cache(game, fresh);
        g_assert_true(g_string_equal(incremental, clean));
    }
}

static uint32_t compiler_runs(Game *game, const char *main)
{
    scratch_write(game->scratch, "src/main.c", main);
    g_bytes_unref(game_build(game));
    return game->result->compiled;
}

static void test_only_the_edited_file_is_compiled(void)
{
    g_autoptr(Game) game = game_new("gb", "");
    /* A name that no earlier run has left in the cache. */
    g_autofree char *name = g_strdup_printf("V=v%" G_GINT64_FORMAT, g_get_real_time());
    game->options.defines = (const char *[]){name, NULL};
    scratch_write(game->scratch, "src/other.c", "char V;\n");
    g_assert_cmpuint(compiler_runs(game, "extern char V;\nvoid main(void) { V++; }\n"), ==, 2);
    g_assert_cmpuint(compiler_runs(game, "extern char V;\nvoid main(void) { V--; }\n"), ==, 1);
    g_assert_cmpuint(compiler_runs(game, "extern char V; /* New. */\nvoid main(void) { V--; }\n"),
                     ==, 0);
}

static void test_a_copy_has_its_own_paths(void)
{
    for (int copy = 0; copy < 2; copy++) {
        g_autoptr(Game) game = game_new("nes", "char done = 1;\nvoid main(void) {}\n");
        game_run(game);
        g_assert_cmpstr(game_symbol(game, "done")->source.file->path, ==,
                        scratch_path(game->scratch, "src/main.c"));
    }
}

/* A header that now comes earlier in the search, and one that is named by a macro. */
static void test_headers_are_noticed(void)
{
    g_autoptr(Game) game = game_new("nes", "#include \"value.h\"\nchar done = VALUE;\n"
                                           "void main(void) {}\n");
    game->options.include_folders = (const char *[]){scratch_path(game->scratch, "more"), NULL};
    scratch_write(game->scratch, "more/value.h", "#define VALUE 1\n");
    game_run(game);
    scratch_write(game->scratch, "src/value.h", "#define NAME \"other.h\"\n#include NAME\n");
    for (uint32_t value = 2; value <= 3; value++) {
        g_autofree char *text = g_strdup_printf("#define VALUE %u\n", value);
        scratch_write(game->scratch, "src/other.h", text);
        game_run(game);
        g_assert_cmpuint(game_value(game, "done"), ==, value);
    }
}

static void test_settings_reach_the_library(void)
{
    g_autoptr(Game) game = game_new("nes", "#include <cartwright.h>\nu8 done;\n"
                                           "void main(void) {\n"
                                           "    u8 count = 0;\n"
                                           "    entity_init();\n"
                                           "    while (entity_create(1, 0, 0) != 0xFF) count++;\n"
                                           "    done = count;\n"
                                           "}\n");
    game_configure(game, "[settings]\nENTITY_MAX=5\n");
    game_run(game);
    g_assert_cmpuint(game_value(game, "done"), ==, 5);
    /* The second is also the name of a variable in the library. */
    game->options.defines = (const char *[]){"ENTITY_MAX=7", "asset_table_bank=1", NULL};
    game_run(game);
    g_assert_cmpuint(game_value(game, "done"), ==, 7);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    game_add_test("/incremental/equals-clean", test_incremental_equals_clean);
    g_test_add_func("/incremental/one-file", test_only_the_edited_file_is_compiled);
    g_test_add_func("/incremental/copies", test_a_copy_has_its_own_paths);
    g_test_add_func("/incremental/headers", test_headers_are_noticed);
    g_test_add_func("/incremental/settings", test_settings_reach_the_library);
    return g_test_run();
}
