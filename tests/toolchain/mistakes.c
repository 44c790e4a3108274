/* Builds that must fail, and say why and where. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "app/toolchain/export.h"
#include "tests/toolchain/game.h"

#define EMPTY_MAIN "void main(void) {}\n"
#define NARROW "" /* as a target: all that game_is_narrow() */

typedef struct Mistake {
    const char *target; /* or NULL for all */
    const char *source, *message;
} Mistake;

static const Mistake mistakes[] = {
    {NULL, "void main(void)\n{\n    int a = 1\n}\n", "src/main.c:3: error: expected ';'*"},
    {NULL, "\n#include \"absent.h\"\n", "src/main.c:2: error: *absent.h*"},
    {NULL, "void main(void)\n{\n    unheard_of();\n}\n", "src/main.c:3: error: *unheard_of*"},
    {NULL, "void f(void);\nvoid main(void)\n{\n    f();\n}\n",
     "src/main.c:4: error: “f” is used, but nothing defines it*"},
    {NULL, "", "src/main.c: error: the game has no main()*"},
    {NULL, "\n#pragma bank two\n" EMPTY_MAIN, "src/main.c:2: error: #pragma bank takes*"},
    {NULL, "\n#pragma bank 256\n" EMPTY_MAIN, "src/main.c:2: error: #pragma bank takes*"},
    {NULL, "void main(void) {\n__asm { LD_A 3 }\n}\n", "src/main.c:2: error: __asm { } takes*"},
    {NARROW, "#include <cartwright/types.h>\n__aligned(3) u8 a;\n" EMPTY_MAIN,
     "src/main.c:2: error: __aligned takes a power of two*"},
    {NARROW, "\n__aligned(4) char a = 1;\n" EMPTY_MAIN,
     "src/main.c:2: error: “a” cannot be aligned*"},
    {NARROW, "void main(void) {\n__aligned(4) static char a;\n}\n",
     "src/main.c:2: error: __aligned is for*"},
    {NARROW, "struct S { int a; } s;\nvoid f(int n, ...);\nvoid main(void) { f(1, s); }\n",
     "src/main.c:3: error: a struct cannot be passed*"},
    {NARROW,
     "#pragma bank 2\nconst char t[] = {1, 2};\n#pragma bank 3\nchar f(char i) { return t[i]; }\n"
     "#pragma bank 0\nvoid main(void) { f(0); }\n",
     "src/main.c:4: error: “f” is in bank 3, so it cannot read “t” in bank 2*"},
    {NARROW,
     "#pragma bank 2\nconst char t[] = {1, 2};\n#pragma bank 3\n"
     "char f(const char *p) { return *p; }\nchar g(const void *p) { return p != 0; }\n"
     "#pragma bank 0\nvoid main(void) {\ng(t);\nf(&t[1]);\n}\n",
     "src/main.c:9: error: “f” is in bank 3, so it cannot read what this points to in bank 2*"},
    {NARROW,
     "#pragma bank 3\nchar f(const char *p) { return *p; }\n#pragma bank 2\nvoid g(void) {\n"
     "static char a[2]; static const char t[] = {1, 2};\nf(a);\nf(t + 1);\n}\n"
     "#pragma bank 0\nvoid main(void) { g(); }\n",
     "src/main.c:7: error: “f” is in bank 3, so it cannot read what this points to in bank 2*"},
    {NARROW,
     "#pragma bank 2\nconst char a[9000] = {1};\nconst char b[8000] = {1};\n#pragma bank "
     "0\n" EMPTY_MAIN,
     "src/main.c:2: error: bank 2 overflows by 616 bytes*: a (src/main.c) 9000, b (src/main.c) "
     "8000."},
    {NARROW, "const char a[20000] = {1}, b[19000] = {1};\nconst char *p[] = {a, b};\n" EMPTY_MAIN,
     "src/main.c:1: error: bank 0 overflows by *: a (src/main.c) 20000, b *#pragma bank*"},
    {NARROW, "\nchar huge[10000];\n" EMPTY_MAIN,
     "src/main.c:2: error: RAM overflows by *: huge (src/main.c) 10000*"},
    {"gb", "char a[1000];\nchar __at(0xC200) b[4];\n" EMPTY_MAIN,
     "src/main.c:2: error: “b” is at an address that other variables use*"},
    {"gb", "void main(void) {\n__asm__(\"frobnicate\");\n}\n", "src/main.c:2: error: *"},
    {"gb", "char a;\nvoid f(void) __critical { a++; }\n" EMPTY_MAIN,
     "src/main.c:2: error: *has no __critical"},
    {"gb", "\nchar __at(0xD000) a = 1;\n" EMPTY_MAIN, "src/main.c:2: error: __at takes a number*"},
    {"gb", "char a;\nvoid main(void) { __asm__(\"\" :: \"r\"(a)); }\n",
     "src/main.c:2: error: *takes no operands"},
    {"gb", "\nvoid __at(0x200) f(void) {}\n" EMPTY_MAIN,
     "src/main.c:2: error: __at is for variables*"},
    {"gb", "\n__attribute__((constructor)) void f(void) {}\n" EMPTY_MAIN,
     "src/main.c:2: error: *no constructors*"},
    {"gb", "void main(void) {\n_Alignas(4) char a[4];\n}\n",
     "src/main.c:2: error: *cannot be aligned"},
    {NARROW, "struct S { int a; };\nint f(s) struct S s; { return s.a; }\n" EMPTY_MAIN,
     "src/main.c:2: error: a function that takes or returns a struct*"},
    {"gb", "char n;\nvoid main(void) {\nchar a[n]; a[0] = 1; }",
     "src/main.c:3: error: *must be a constant"},
    {"gb", "\nvoid main(void) { volatile char a[20000]; a[0] = 1; }",
     "src/main.c:2: error: *larger than*"},
    {"nes", "#pragma bank 31\nconst char a[] = {1};\n#pragma bank 0\n" EMPTY_MAIN,
     "src/main.c:2: error: there is no bank 31: the last on MMC3 is 30"},
    {"nes", "#pragma bss-name(\"ZEROPAGE\")\nchar fast[250];\n" EMPTY_MAIN,
     "src/main.c:2: error: zero page overflows by *: fast (src/main.c) 250*"},
    {"nes", "\n\nfloat half(float x) { return x / 2; }\n" EMPTY_MAIN, "src/main.c:3: error: *"},
    {"nes", "void main(void) {\nswitch (*(char *)0) { case 0:; char a; case 1:\na = 1; }\n}\n",
     "src/main.c:3: error: “a” belongs to an earlier case*"},
};

static void test_sources(const void *target)
{
    g_autoptr(Game) game = game_new(target, EMPTY_MAIN);
    g_bytes_unref(game_build(game)); /* which the first failure must take away */
    for (const Mistake *it = mistakes; it < mistakes + G_N_ELEMENTS(mistakes); it++) {
        scratch_write(game->scratch, "src/main.c", it->source);
        if (!it->target || (*it->target ? strcmp(it->target, target) == 0 : game_is_narrow(target)))
            game_assert_fails(game, it->message);
    }
}

static void test_other_files(const void *target)
{
    g_autoptr(Game) game = game_new(target, "#include \"a b.h\"\nchar twice;\n" EMPTY_MAIN);
    scratch_write(game->scratch, "src/a b.h", "\n\nint broken = ;\n");
    game_assert_fails(game, "src/a b.h:3: error: expected expression");
    scratch_write(game->scratch, "src/a b.h", "");
    scratch_write(game->scratch, "src/other.c", "\nchar twice;\n");
    game_assert_fails(game, "src/other.c:2: error: “twice” is also defined at src/main.c:2");
    scratch_write_bytes(game->scratch, "src/other.c", "\xFF\xFEi\0n\0t\0", 8);
    game_assert_fails(game, "*/src/other.c: this is not source text*UTF-16*");
    scratch_write(game->scratch, "src/other.c", "");
    scratch_write_bytes(game->scratch, "src/a b.h", "\xFF\xFE/\0/\0", 6);
    game_assert_fails(game, "*/src/a b.h: this is not source text*UTF-16*");
    scratch_write(game->scratch, "src/a b.h", "");
    scratch_write(game->scratch, "src/code.s", "start:\n nop\n\nnext:\n frobnicate 3\n");
    game_assert_fails(game, "src/code.s:5: error: *");
    if (g_str_equal(target, "ngpc"))
        return;
    scratch_write(game->scratch, "src/code.s", ".include \"n.inc\"\n");
    scratch_write(game->scratch, "src/n.inc", "\xEF\xBB\xBFN = 1\n");
    game_assert_fails(game, "*/src/n.inc: *without a byte-order mark*");
    scratch_write(game->scratch, "src/n.inc", "; one\rN = 1\r");
    game_assert_fails(game, "*/src/n.inc: *not CR alone");
    scratch_write(game->scratch, "src/n.inc", "N\u00A0= 1\n");
    game_assert_fails(game, "*/src/n.inc: *no-break spaces*");
    scratch_write(game->scratch, "src/n.inc", "N = 1\n\x1A");
    game_assert_fails(game, "*/src/n.inc: *Ctrl-Z*");
}

static void test_no_main(void)
{
    g_autoptr(Game) game = game_new("nes", "");
    scratch_write(game->scratch, "src/a.s", "");
    scratch_write(game->scratch, "src/b.c", "");
    game_assert_fails(game, "src/main.c: error: the game has no main()*");
}

static void test_too_many_strings(const void *target)
{
    g_autoptr(GString) text = g_string_new(EMPTY_MAIN "const char *const lines[] = {");
    for (int i = 0; i < 400; i++)
        g_string_append_printf(text, "\"%099d\",", i);
    g_autoptr(Game) game = game_new(target, g_string_append(text, "};\n")->str);
    game_assert_fails(game, "src/main.c:2: error: bank 0 overflows by *"
                            "Strings take 40000 more*#pragma bank*");
}

static void test_limits(void)
{
    g_autoptr(Game) game = game_new("nes", "#include \"/dev/zero\"\n");
    game_assert_fails(game, "/dev/zero: not a regular file");
    g_autoptr(GString) sum = g_string_new("int a;\nvoid main(void) { a = a");
    for (int i = 0; i < 100000; i++)
        g_string_append(sum, "+a");
    scratch_write(game->scratch, "src/main.c", g_string_append(sum, "; }\n")->str);
    game_assert_fails(game, "src/main.c:2: error: this *");
}

static void test_warnings_outlive_the_cache(const void *target)
{
    g_autoptr(Game) game = game_new(target, "char f(void)\n{\n}\n" EMPTY_MAIN);
    for (int i = 0; i < 2; i++) {
        g_bytes_unref(game_build(game));
        const Diagnostic *warning = game->result->diagnostics->pdata[0];
        g_assert_cmpstr(warning->file, ==, scratch_path(game->scratch, "src/main.c"));
        g_assert_cmpuint(warning->line, ==, 3);
        g_assert_cmpint(warning->severity, ==, SEVERITY_WARNING);
    }
}

static void test_missing_compiler(void)
{
    g_autoptr(Game) game = game_new("nes", EMPTY_MAIN);
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", game->scratch->folder, true);
    game_assert_fails(game, "cc65 was not found*install the package cc65");
    g_setenv("PATH", path, true);
}

static void test_places_that_cannot_be_written(void)
{
    g_autoptr(Game) game = game_new("nes", EMPTY_MAIN);
    game->options.output = scratch_path(game->scratch, "absent/game.nes");
    game_assert_fails(game, "*/absent/game.nes: cannot be written*");
    game->options.output = scratch_path(game->scratch, "src/main.c");
    game_assert_fails(game, "*/src/main.c: the ROM would replace this source file");

    g_autoptr(Scratch) elsewhere = scratch_new();
    g_autoptr(Game) linked = game_new("nes", EMPTY_MAIN);
    g_assert_no_errno(symlink(elsewhere->folder, scratch_path(linked->scratch, "build")));
    game_assert_fails(linked, "*/build: this is a link*");
}

static void cancel(G_GNUC_UNUSED uint32_t done, G_GNUC_UNUSED uint32_t total, void *cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_cancelling(void)
{
    g_autoptr(Game) game = game_new("gb", EMPTY_MAIN);
    g_autoptr(Project) project = project_open(game->scratch->folder, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    const BuildOptions options = {.progress = cancel, .progress_data = cancellable};
    g_autoptr(BuildResult) result = build_project(project, &options, cancellable);
    g_assert_error(result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_null(result->rom_path);
}

static void test_export(const void *target)
{
    g_autoptr(Game) game = game_new(target, "char lives;\n" EMPTY_MAIN);
    g_autoptr(GBytes) rom = game_build(game);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_strconcat("my game", game->result->target->symbol_extension, NULL);
    g_autofree char *symbols = NULL;
    g_assert_true(
        export_rom(game->result->rom_path, scratch_path(game->scratch, "my game.rom"), NULL));
    g_assert_true(g_file_get_contents(scratch_path(game->scratch, name), &symbols, NULL, NULL));
    g_assert_nonnull(strstr(symbols, "lives"));
    g_assert_false(
        export_rom(game->result->rom_path, scratch_path(game->scratch, "no/a.rom"), &error));
    g_assert_nonnull(strstr(error->message, "no/a.rom"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mistakes/missing-compiler", test_missing_compiler);
    game_add_test("/mistakes/sources", test_sources);
    game_add_test("/mistakes/other-files", test_other_files);
    game_add_narrow_test("/mistakes/strings", test_too_many_strings);
    game_add_test("/mistakes/warnings", test_warnings_outlive_the_cache);
    g_test_add_func("/mistakes/no-main", test_no_main);
    g_test_add_func("/mistakes/limits", test_limits);
    g_test_add_func("/mistakes/unwritable", test_places_that_cannot_be_written);
    g_test_add_func("/mistakes/cancelling", test_cancelling);
    game_add_test("/export", test_export);
    return g_test_run();
}
