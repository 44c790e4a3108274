/* The editor's questions, put to the real libclang. In a text, ‸ marks the place. */
#include "app/assist/assist.h"

#include <string.h>

#include "app/assist/search.h"
#include "app/project/folder.h"
#include "app/project/paths.h"
#include "app/toolchain/build.h"
#include "tests/support/scratch.h"

#define CARET "‸"
#define IN_MAIN(body) "#include <cartwright.h>\nvoid main(void)\n{\n" body "\n}\n"

static Scratch *new_project(void)
{
    Scratch *scratch = scratch_new();
    scratch_write(scratch, "cartwright.ini", "[project]\nversion=1\ntargets=gb;nes\n");
    scratch_write(scratch, "src/main.c", "");
    return scratch;
}

/* The text is the editor's, and is not saved. */
static Query *ask(Scratch *scratch, const char *target, const char *name, const char *marked)
{
    const char *caret = strstr(marked, CARET);
    TextPlace *place = text_place_new(scratch_path(scratch, name), 1, 1);
    for (const char *at = marked; caret && at < caret; at++) {
        place->line += *at == '\n';
        place->column = *at == '\n' ? 1 : place->column + 1;
    }
    GString *text = g_string_new(marked);
    g_string_replace(text, CARET, "", 1);
    Query *query = query_new(scratch->folder, target, place);
    g_hash_table_insert(query->texts, g_strdup(place->path), g_string_free(text, false));
    return query;
}

/* ---- Mistakes ---- */

static void assert_clean(const Query *query)
{
    g_autoptr(GPtrArray) mistakes = assist_check(query);
    const Mistake *first = mistakes->len ? mistakes->pdata[0] : NULL;
    if (first)
        g_error("%s:%u, for %s: %s", query->place->path, first->line, query->target, first->text);
}

static void test_samples_are_clean(void)
{
    g_autofree char *samples = paths_shared("cartwright/samples");
    g_auto(GStrv) names = folder_list(samples, NULL);
    uint32_t count = 0;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(samples, *name, NULL);
        if (!assist_reads(path) || !strstr(*name, "/src/"))
            continue;
        g_autofree char *folder = g_strndup(path, g_strrstr(path, "/src/") - path);
        g_autoptr(Project) project = project_open(folder, NULL);
        for (const char *const *target = project_targets(project); *target; target++, count++) {
            g_autoptr(Query) query = query_new(folder, *target, text_place_new(path, 1, 1));
            assert_clean(query);
        }
    }
    g_assert_cmpuint(count, >, 30);
}

static void test_agrees_with_build(void)
{
    static const struct {
        const char *target, *text;
        uint32_t line; /* of the first error, or 0 */
    } cases[] = {
        {"gb", IN_MAIN("__asm { DI }\n__asm { ei; }"), 0},
        {"gb", IN_MAIN("__asm\n ld a, #1\n__endasm;\n__asm__(\"nop\");"), 0},
        {"gb",
         "__sfr __at 0x40 lcdc;\nvoid f() __naked { __asm__(\"ret\"); }\nvoid main() { lcdc = 1; "
         "}\n",
         0},
        {"gb", "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" IN_MAIN(""), 0},
        {"nes", "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" IN_MAIN(""), 0},
        {"nes", IN_MAIN("asm(\"lda #%b\", 1); asm volatile (\"nop\"); __A__ = 1;"), 0},
        {"nes", IN_MAIN("") "#pragma bank 1\nconst __prg_rom u8 __aligned(256) t[] = {1};\n", 0},
        {"gb", IN_MAIN("u8 x;\ny = 1;"), 5},
        {"nes", IN_MAIN("\nundeclared();"), 5},
        {"gb", IN_MAIN("text_print(1, 2);"), 4},
        {"gb", IN_MAIN("u8 x = 1\nx++;"), 4},
        {"gb", IN_MAIN("__asm { halt }"), 4},
        {"nes", "#include \"absent.h\"\n", 1},
        {"nes", "_Static_assert(sizeof(int) == 2, \"\");\n_Static_assert(sizeof 1 == 4, \"\");", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].text);
        g_autoptr(Scratch) scratch = new_project();
        g_autoptr(Query) query = ask(scratch, cases[i].target, "src/main.c", cases[i].text);
        g_autoptr(GPtrArray) mistakes = assist_check(query);
        g_assert_cmpuint(mistakes->len ? ((Mistake *)mistakes->pdata[0])->line : 0, ==,
                         cases[i].line);

        scratch_write(scratch, "src/main.c", cases[i].text);
        g_autoptr(Project) project = project_open(scratch->folder, NULL);
        g_autoptr(BuildResult) built =
            build_project(project, &(BuildOptions){.target = cases[i].target}, NULL);
        const Diagnostic *first = diagnostics_first_error(built->diagnostics);
        g_assert_cmpuint(first ? first->line : 0, ==, cases[i].line);
        g_assert_true(first || built->rom_path);
    }
}

static void test_headers(void)
{
    g_autoptr(Scratch) scratch = new_project();
    scratch_write(scratch, "src/a.c", "");
    scratch_write(scratch, "src/main.c", "#include <cartwright.h>\n#include \"game.h\"\n");
    scratch_write(scratch, "src/game.h", "#include \"foe.h\"\n");
    scratch_write(scratch, "src/foe.h", "\nextern nonsense hp;\n");
    g_autoptr(Query) header = ask(scratch, "gb", "src/foe.h", "extern u8 hp;\n");
    assert_clean(header);

    g_autoptr(Query) source = ask(scratch, "gb", "src/main.c", "\n\n#include \"game.h\"\n");
    g_autoptr(GPtrArray) mistakes = assist_check(source);
    g_assert_cmpuint(((Mistake *)mistakes->pdata[0])->line, ==, 3);
    g_assert_true(g_str_has_prefix(((Mistake *)mistakes->pdata[0])->text, "foe.h:2: "));
}

static void test_assets_before_any_build(void)
{
    g_autoptr(Scratch) scratch = new_project();
    scratch_write(scratch, "level.bin", "abc");
    scratch_write(scratch, "cartwright.ini",
                  "[project]\nversion=1\n[asset level]\ntype=raw\nfile=level.bin\n");
    g_autoptr(Query) query =
        ask(scratch, "gb", "src/main.c", "#include \"assets.h\"\nint id = ASSET_LEVEL;\n");
    assert_clean(query);
}

static void test_other_target(void)
{
    g_autoptr(Scratch) scratch = new_project();
    scratch_write(scratch, "src/nes/only.c", "");
    g_autoptr(Query) query = ask(scratch, "gb", "src/nes/only.c", "#ifndef CW_NES\n#error\n#endif");
    assert_clean(query);
}

static void test_endless_expression(void)
{
    g_autoptr(Scratch) scratch = new_project();
    g_autofree char *signs = g_strnfill(500000, '!');
    g_autofree char *text = g_strconcat("int x = ", signs, "1;", NULL);
    g_autoptr(Query) query = ask(scratch, "gb", "src/main.c", text);
    assert_clean(query);
}

/* ---- Names ---- */

static void test_describe(void)
{
    static const struct {
        const char *text, *declaration, *documentation;
    } cases[] = {
        {IN_MAIN("text_" CARET "print(0, 0, \"\");"),
         "void text_print(u8 x, u8 y, const char *text)", "Prints `text` from column"},
        {IN_MAIN(CARET "text_print(0, );"), "void text_print(u8 x, u8 y, const char *text)",
         "Prints"},
        {IN_MAIN(CARET "text_print()"), "void text_print(u8 x, u8 y, const char *text)", "Prints"},
        {IN_MAIN(CARET "input_down(1);"), "u8 input_down(Buttons mask)", "1 if any button"},
        {IN_MAIN(CARET "btn_down(1);"), "u8 btn_down(Buttons mask)", "1 if any button"},
        {IN_MAIN(CARET "input_previous();"), "Buttons input_previous(void)", "The BTN_ bits held"},
        {IN_MAIN("input_down(" CARET "BTN_A);"), "#define BTN_A 0x10", NULL},
        {"// Lives\n// left\nint lives[3];\nint *p = " CARET "lives;", "int lives[3]",
         "Lives left"},
        {"int a; /* of a */\nint b;\nint *p = &" CARET "b;", "int b", NULL},
        {"struct { int hp; /* é */\n} f;\nint *p = &f." CARET "hp;", "int hp", "é"},
        {"enum { A = 4, B };\nint x = " CARET "B;", "B = 5", NULL},
        {"void (*" CARET "hook)(int);", "void (*hook)(int)", NULL},
    };
    g_autoptr(Scratch) scratch = new_project();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].text);
        g_autoptr(Query) query = ask(scratch, "gb", "src/main.c", cases[i].text);
        g_autoptr(Description) said = assist_describe(query);
        g_assert_nonnull(said);
        g_assert_cmpstr(said->declaration, ==, cases[i].declaration);
        if (cases[i].documentation)
            g_assert_true(g_str_has_prefix(said->documentation, cases[i].documentation));
        else
            g_assert_null(said->documentation);
    }
}

static const Description *offered(const GPtrArray *descriptions, const char *name)
{
    for (uint32_t i = 0; i < descriptions->len; i++) {
        if (g_str_equal(((Description *)descriptions->pdata[i])->name, name))
            return descriptions->pdata[i];
    }
    return NULL;
}

static void test_complete(void)
{
    g_autoptr(Scratch) scratch = new_project();
    g_autoptr(Query) word = ask(scratch, "nes", "src/main.c", IN_MAIN("u8 speed;\n" CARET "te"));
    g_autoptr(GPtrArray) names = assist_complete(word);
    g_assert_cmpstr(offered(names, "text_printf")->parameters[3], ==, "...");
    g_assert_nonnull(offered(names, "text_printf")->documentation);
    g_assert_cmpstr(offered(names, "speed")->declaration, ==, "u8 speed");
    g_assert_nonnull(offered(names, "BTN_A"));
    g_assert_nonnull(offered(names, "while"));
    g_assert_null(offered(names, "CARTWRIGHT_H"));
    g_assert_null(offered(names, "__AVR__"));

    g_autoptr(Query) member =
        ask(scratch, "gb", "src/main.c", IN_MAIN("struct { u8 x, hp; } *foe;\nfoe->" CARET));
    g_autoptr(GPtrArray) members = assist_complete(member);
    g_assert_cmpuint(members->len, ==, 2);
    g_assert_cmpint(offered(members, "hp")->kind, ==, NAME_MEMBER);
}

static void test_definition(void)
{
    static const struct {
        const char *target, *text, *file, *line;
    } cases[] = {
        {"gb", IN_MAIN(CARET "text_print(0, 0, 0);"), "/common/text.c", "void text_print("},
        {"gb", IN_MAIN(CARET "input_read_pad(0);"), "/gb/pad.s", "_input_read_pad::"},
        {"nes", IN_MAIN(CARET "input_read_pad(0);"), "/nes/pad.s", ".proc _input_read_pad"},
        {"gb", IN_MAIN("u8 a = " CARET "BTN_A;"), "/input.h", "#define BTN_A"},
        {"gb", "#include <cart" CARET "wright.h>\n", "/cartwright.h", "/*"},
        {"gb", "extern int hp;\nint *p = &" CARET "hp;", "/foe.c", "int hp;"},
        {"gb", "void f(void);\nvoid " CARET "f(void) {}", "/main.c", "void f(void);"},
        {"gb", "void f(int a) {\nint b;\n" CARET "b = a; }", "/main.c", "int b;"},
    };
    g_autoptr(Scratch) scratch = new_project();
    scratch_write(scratch, "src/bat.c", "static int hp;\n");
    scratch_write(scratch, "src/foe.c", "extern int hp;\r\nint hp;\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].text);
        g_autoptr(Query) query = ask(scratch, cases[i].target, "src/main.c", cases[i].text);
        g_autoptr(TextPlace) place = assist_find_definition(query);
        g_assert_true(g_str_has_suffix(place->path, cases[i].file));
        g_autofree char *text = query_text(query, place->path);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        g_assert_true(g_str_has_prefix(lines[place->line - 1], cases[i].line));
    }
}

static void test_open_call(void)
{
    OpenCall call;
    g_assert_true(assist_find_open_call("f(g(1, 2), \",)\", (a[1] /* , */ + ", &call));
    g_assert_cmpuint(call.name, ==, 0);
    g_assert_cmpuint(call.argument, ==, 2);
    g_assert_true(assist_find_open_call("f(1, g (", &call));
    g_assert_cmpuint(call.name, ==, 5);
    g_assert_false(assist_find_open_call("f(1; if (g(2) ", &call));
}

/* ---- Searching ---- */

static uint32_t count_matches(const Query *query, const char *text, SearchFlags flags)
{
    g_autoptr(GRegex) regex = search_compile(text, flags, NULL);
    g_autoptr(GPtrArray) matches = search_project(query, regex, NULL);
    return matches->len;
}

static void test_search(void)
{
    g_autoptr(Scratch) scratch = new_project();
    scratch_write(scratch, "src/main.c", "hero, as saved");
    scratch_write(scratch, "tests/a.test", "\xEF\xBB\xBFHero\r\nheroes.\r\n");
    scratch_write(scratch, "build/a.sym", "hero");
    scratch_write_bytes(scratch, "a.bin", "hero\0\xff", 6);
    g_autoptr(Query) query = ask(scratch, "gb", "src/main.c", "\n  é = hero;");
    g_assert_cmpuint(count_matches(query, "hero", 0), ==, 3);
    g_assert_cmpuint(count_matches(query, "saved", 0), ==, 0);
    g_assert_cmpuint(count_matches(query, "Hero", SEARCH_MATCH_CASE), ==, 1);
    g_assert_cmpuint(count_matches(query, "hero", SEARCH_WHOLE_WORDS), ==, 2);
    g_assert_cmpuint(count_matches(query, ".", 0), ==, 1);
    g_assert_cmpuint(count_matches(query, "^hero$", SEARCH_REGEX), ==, 1);
    g_assert_null(search_compile("(", SEARCH_REGEX, NULL));

    g_autoptr(GRegex) regex = search_compile("hero", 0, NULL);
    g_autoptr(GPtrArray) matches = search_project(query, regex, NULL);
    const SearchMatch *first = matches->pdata[0];
    g_assert_cmpuint(first->place->line, ==, 2);
    g_assert_cmpuint(first->place->column, ==, 8);
    g_assert_cmpstr(first->before, ==, "é = ");
    g_assert_cmpstr(first->after, ==, ";");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assist/headers", test_headers);
    g_test_add_func("/assist/assets-before-any-build", test_assets_before_any_build);
    g_test_add_func("/assist/other-target", test_other_target);
    g_test_add_func("/assist/endless-expression", test_endless_expression);
    g_test_add_func("/assist/describe", test_describe);
    g_test_add_func("/assist/complete", test_complete);
    g_test_add_func("/assist/definition", test_definition);
    g_test_add_func("/assist/open-call", test_open_call);
    g_test_add_func("/assist/search", test_search);
    g_test_add_func("/assist/samples-are-clean", test_samples_are_clean);
    g_test_add_func("/assist/agrees-with-build", test_agrees_with_build);
    return g_test_run();
}
