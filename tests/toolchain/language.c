/* The dialect, and what goes into a ROM. */
#include "tests/toolchain/game.h"

static void check_program(const char *target, const char *program)
{
    g_autoptr(Game) game = game_new_from(target, program);
    game_assert_checks_hold(game);
}

static void test_dialect(const void *target)
{
    check_program(target, "dialect.c");
}

static void test_c99(const void *target)
{
    check_program(target, "c99.c");
}

static void test_structs(const void *target)
{
    check_program(target, "structs.c");
}

static void test_arithmetic(const void *target)
{
    check_program(target, "arithmetic.c");
}

static void test_registers(const void *target)
{
    check_program(target, "registers.c");
}

static void test_only_what_is_used_is_linked(const void *target)
{
    g_autoptr(Game) game =
        game_new(target, "#include <cartwright.h>\n"
                         "u8 done, unread;\n"
                         "static u8 idle;\n"
                         "u8 missing(void);\n"
                         "u8 uncalled(void) { return missing() + idle; }\n"
                         "void main(void) { done = far_data_read8(0, \"\\1\"); }\n");
    game_run(game);
    g_assert_nonnull(game_symbol(game, "far_data_read8"));
    g_assert_nonnull(game_symbol(game, "unread"));
    static const char *const dropped[] = {"uncalled", "idle", "far_data_read16", "asset_get"};
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
        g_assert_null(game_symbol(game, dropped[i]));
}

/* One of the two is C in the library and one is assembly, and the library calls both. */
static void test_game_overrides_library(const void *target)
{
    g_autoptr(Game) game = game_new(
        target, "#include <cartwright/asset.h>\n"
                "#include \"check.h\"\n"
                "u8 far_data_read8(u8 bank, const void *at) { return at ? bank + 40 : 0; }\n"
                "u8 asset_get(u8 id, AssetDesc *out) { return id && out ? 1 : 0; }\n"
                "void main(void) {\n"
                "    static const AssetDesc table[1] = {{0}};\n"
                "    asset_set_table(2, table, 1);\n"
                "    CHECK(asset_get_bank(0) == 42 && !asset_load_raw(0, &done, 0));\n"
                "    done = 1;\n"
                "}\n");
    game_assert_checks_hold(game);
}

static void test_several_files(const void *target)
{
    g_autoptr(Game) game = game_new(target, "#include \"shared.h\"\n"
                                            "#include \"check.h\"\n"
                                            "static u8 own = 1;\n"
                                            "void main(void) {\n"
                                            "    CHECK(own + a() + b() + half(8) == 10);\n"
                                            "    CHECK(seven() == 7 && SIZE == 24);\n"
                                            "    done = 1;\n"
                                            "}\n");
    game_configure(game, "[settings]\nsize = 24\n");
    scratch_write(game->scratch, "src/shared.h",
                  "\xEF\xBB\xBFunsigned char a(void), b(void), seven(void);\r\n"
                  "/* caf\xE9 */\r\n"
                  "static unsigned char half(unsigned char n) { return n / 2; }\r\n");
    scratch_write(game->scratch, "src/one/same.c",
                  "\xEF\xBB\xBF#include \"shared.h\"\r\nstatic char own = 4;\r\n"
                  "unsigned char a(void) { return half(own); }");
    scratch_write(game->scratch, "src/two/-$(same) \"é'.C",
                  "#include \"shared.h\"\nstatic char own =\u00A0sizeof \"\\\"\u00A0ab\";\n"
                  "unsigned char b(void) { return half(own); }\n");
    scratch_write(game->scratch, "src/gb/seven.s",
                  "\xEF\xBB\xBF.include \"n.inc\"\r\n_seven::\r\n ld a, #N\r\n ret\r\n");
    scratch_write(game->scratch, "src/ngpc/seven.s",
                  "\xEF\xBB\xBF.include \"n.inc\"\r\n_seven::\r\n ld a, N\r\n ret");
    scratch_write(game->scratch, "src/ngpc/n.inc", "N\u00A0= 7\n");
    scratch_write(game->scratch, "src/gb/n.inc", "N = 7\n");
    for (const char *const *folder = (const char *[]){"nes", "snes", NULL}; *folder; folder++) {
        g_autofree char *source = g_strdup_printf("src/%s/seven.S", *folder);
        g_autofree char *included = g_strdup_printf("src/%s/n.inc", *folder);
        scratch_write(game->scratch, source,
                      ".include \"n.inc\"\n.export _seven\n_seven: lda #N\n\u00A0ldx #0\n rts");
        scratch_write(game->scratch, included, "N = 7\n");
    }
    game_assert_checks_hold(game);
}

static void test_inline_assembly(const void *target)
{
    g_autoptr(Game) game = game_new(target, "unsigned char done;\n"
                                            "void main(void) {\n"
                                            "#ifdef CW_GB\n"
                                            "    __asm\n"
                                            "        ld a, #5 ; five\n"
                                            "        jr over\n"
                                            "        inc a\n"
                                            "over:   ld (_done), a\n"
                                            "    __endasm;\n"
                                            "#elif defined(CW_NGPC)\n"
                                            "    __asm(\"ld (_done), 5\");\n"
                                            "#else\n"
                                            "    __asm__(\"lda #%b\", 5);\n"
                                            "    __asm__(\"sta %v\", done);\n"
                                            "#endif\n"
                                            "}\n");
    game_run(game);
    g_assert_cmpuint(game_value(game, "done"), ==, 5);
}

/* Only the included file names finish(). Each file is saved with something odd in it. */
static void test_included_assembly(const void *target)
{
    g_autoptr(Game) game = game_new(target, "#include \"leap.h\"\nunsigned char done;\n"
                                            "void finish(void) { done = 5; }\n"
                                            "void main(void) { leap(); }\r\n\x1A");
    scratch_write(game->scratch, "src/leap.h", "void leap(void);\r\n\x1A");
    scratch_write(game->scratch, "src/leap.s", ".include \"leap.inc\"\r\n\x1A");
    scratch_write(game->scratch, "src/leap.inc",
                  g_str_equal(target, "gb")     ? ".area _CODE\n_leap::\n jp _finish ;\u00A0\n"
                  : g_str_equal(target, "ngpc") ? "_leap::\n jp _finish\n\x1A"
                                                : ".export _leap\n_leap:\n jmp _finish ;\u00A0\n");
    game_run(game);
    g_assert_cmpuint(game_value(game, "done"), ==, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    game_add_test("/language/dialect", test_dialect);
    game_add_test("/language/c99", test_c99);
    game_add_test("/language/structs", test_structs);
    game_add_narrow_test("/language/arithmetic", test_arithmetic);
    game_add_test("/language/registers", test_registers);
    game_add_test("/language/inline-assembly", test_inline_assembly);
    game_add_test("/linking/only-what-is-used", test_only_what_is_used_is_linked);
    game_add_test("/linking/game-overrides-library", test_game_overrides_library);
    game_add_test("/linking/included-assembly", test_included_assembly);
    game_add_test("/linking/several-files", test_several_files);
    return g_test_run();
}
