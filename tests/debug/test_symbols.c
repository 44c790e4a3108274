/* Debug information: our own, and the files of other tools beside a ROM. */
#include <glib/gstdio.h>
#include <string.h>

#include "emulation/debug/breakpoints.h"
#include "emulation/debug/expression.h"
#include "emulation/debug/symbol_files.h"
#include "tests/debug/debuggee.h"
#include "tests/support/scratch.h"

static const char *copy_file(Scratch *scratch, const char *from, const char *name)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(from, &bytes, &size, NULL));
    return scratch_write_bytes(scratch, name, bytes, size);
}

/* The ROM of values.c, alone but for one file of names. */
static Session *open_with(Scratch *scratch, const char *model, const char *name, const char *text)
{
    const char *rom = copy_file(scratch, debuggee_rom("values", model), "game.rom");
    const char *names = scratch_write(scratch, name, text);
    Session *session = session_open(rom, model, NULL);
    g_assert_cmpint(g_remove(names), ==, 0);
    return session;
}

static void assert_place(Session *session, const char *name, MemoryKind memory, uint32_t offset)
{
    g_assert_cmpstr(session_symbols_problem(session), ==, NULL);
    const Symbol *symbol = symbols_find(session_symbols(session), name);
    g_assert_nonnull(symbol);
    g_assert_cmpint(symbol->place.memory, ==, memory);
    g_assert_cmphex(symbol->place.offset, ==, offset);
}

static void assert_problem(Session *session, const char *pattern)
{
    g_assert_null(session_symbols(session));
    g_assert_nonnull(session_symbols_problem(session));
    if (!g_pattern_match_simple(pattern, session_symbols_problem(session)))
        g_assert_cmpstr(session_symbols_problem(session), ==, pattern);
}

/* ---- Our own ---- */

static const LineSpan *find_marked_span(const Symbols *symbols, const char *file, const char *mark)
{
    g_autofree char *wanted = debuggee_marked_line(file, mark);
    uint32_t count = 0;
    const LineSpan *spans = symbols_lines(symbols, &count);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *line = source_line_describe(spans[i].source);
        if (g_strcmp0(line, wanted) == 0)
            return &spans[i];
    }
    g_assert_not_reached();
}

static void test_names_and_lines(const void *model)
{
    g_autoptr(Session) session = debuggee_open("values", model);
    const Symbols *symbols = session_symbols(session);
    const Symbol *main = symbols_find(symbols, "main");
    g_assert_cmpint(main->kind, ==, SYMBOL_FUNCTION);
    g_assert_cmpint(main->source.file->role, ==, SOURCE_GAME);
    g_assert_true(g_file_test(main->source.file->path, G_FILE_TEST_EXISTS));
    g_assert_true(symbols_at(symbols, place_plus(main->place, (int32_t)main->size - 1)) == main);
    g_assert_true(symbols_at(symbols, place_plus(main->place, (int32_t)main->size)) != main);
    g_assert_true(
        symbols_at(symbols, find_marked_span(symbols, "values.c", "first statement")->place) ==
        main);

    const LineSpan *in_header = find_marked_span(symbols, "values.h", "in a header");
    g_assert_cmpstr(symbols_at(symbols, in_header->place)->name, ==, "halve");
    g_assert_true(g_file_test(in_header->source.file->path, G_FILE_TEST_EXISTS));
    g_assert_cmpint(symbols_find(symbols, "system_wait_vblank")->source.file->role, ==,
                    SOURCE_LIBRARY);

    const Symbol *first = symbols_find(symbols, "in_first_bank");
    const Symbol *second = symbols_find(symbols, "in_second_bank");
    g_assert_cmphex(first->address, ==, second->address);
    g_autofree char *described = symbols_describe(symbols, place_plus(second->place, 1));
    g_assert_cmpstr(described, ==, "in_second_bank+1");
}

static void test_stale_or_damaged(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *own = symbols_path_for(debuggee_rom("values", "dmg"));
    copy_file(scratch, own, "game.gb.debug");
    g_autoptr(Session) stale =
        session_open(copy_file(scratch, debuggee_rom("calls", "dmg"), "game.gb"), NULL, NULL);
    assert_problem(stale, "*game.gb.debug: this describes a different build*");

    const char *rom = copy_file(scratch, debuggee_rom("values", "dmg"), "game.gb");
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(own, &bytes, &size, NULL));
    bytes[size / 2] ^= 1;
    const size_t lengths[] = {size, size / 2, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        scratch_write_bytes(scratch, "game.gb.debug", bytes, lengths[i]);
        g_autoptr(Session) damaged = session_open(rom, NULL, NULL);
        assert_problem(damaged, "*game.gb.debug: *damaged*");
    }
}

static void test_export(const void *model)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) built = debuggee_open("values", model);
    const char *rom = copy_file(scratch, debuggee_rom("values", model), "game.rom");
    const char *names = scratch_path(scratch, g_str_equal(model, "ntsc") ? "game.mlb" : "game.SYM");
    g_assert_true(symbols_export(session_symbols(built), session_machine(built), names, NULL));
    g_autoptr(Session) outside = session_open(rom, model, NULL);
    for (const char *const *name = (const char *[]){"main", "hero", "in_second_bank", NULL}; *name;
         name++) {
        const Symbol *symbol = symbols_find(session_symbols(built), *name);
        assert_place(outside, *name, symbol->place.memory, symbol->place.offset);
        g_assert_cmphex(symbols_find(session_symbols(outside), *name)->address, ==,
                        symbol->address);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(expression_print(outside, "octet", &error));
    g_assert_nonnull(strstr(error->message, "try *(u8 *)&octet"));
    debuggee_run_until(outside, "*(u8 *)&octet == 200");
}

/* ---- Other tools' ---- */

static void test_sym(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) session =
        open_with(scratch, "cgb", "game.sym",
                  "\xEF\xBB\xBF; a comment\r\n\r\n[labels]\r\n  00:0150 Start \r\n"
                  "02:4010\t_banked ; more\r\n02:4020 banked.loop\r03:d004 wScore\n"
                  "00:FF80 hFlag\n40 CONSTANT\n[definitions]\nnot a label");
    assert_place(session, "Start", MEMORY_ROM, 0x150);
    assert_place(session, "banked", MEMORY_ROM, 0x8010);
    assert_place(session, "wScore", MEMORY_RAM, 0x3004);
    assert_place(session, "hFlag", MEMORY_HIGH_RAM, 0);
    g_assert_cmpuint(symbols_find(session_symbols(session), "banked")->size, ==, 0x10);
    g_assert_null(symbols_at(session_symbols(session), (Place){MEMORY_ROM, 0x4000}));
}

static void test_noi(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) session =
        open_with(scratch, "dmg", "game.noi",
                  "DEF s__CODE_2 0x24000\nDEF l__CODE_2 0x30\nDEF _far 0x24010\n"
                  "DEF b_far 0x2\nDEF\u00A0_lives\u00A00xC100\nLOAD game.ihx\n\x1A");
    assert_place(session, "far", MEMORY_ROM, 0x8010);
    assert_place(session, "lives", MEMORY_RAM, 0x100);
    g_assert_cmpuint(symbols_find(session_symbols(session), "far")->size, ==, 0x20);
    g_assert_null(symbols_find(session_symbols(session), "b_far"));
}

static void test_mlb(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) session =
        open_with(scratch, "ntsc", "game.rom.mlb",
                  "P:4010:far:a comment: with colons\nNesInternalRam:0300-030F:buffer\n"
                  "P:0020::only a comment\nG:2000:PPUCTRL\n");
    assert_place(session, "far", MEMORY_ROM, 0x4010);
    assert_place(session, "buffer", MEMORY_RAM, 0x300);
    g_assert_cmpuint(symbols_find(session_symbols(session), "buffer")->size, ==, 16);
}

/* A ROM made by the plain tools, with none of our own steps. */
static Session *build_outside(Scratch *scratch, const char *const *commands, const char *rom)
{
    scratch_write(scratch, "game.c",
                  "unsigned char lives;\nstatic void lose(void)\n{\n    --lives;\n}\n"
                  "unsigned twice(unsigned n)\n{\n    lives += 2;\n    return n * lives;\n}\n"
                  "void main(void)\n{\n    for (;;) {\n        lose();\n        lose();\n"
                  "        lives = twice(lives);\n        lives ^= 1;\n    }\n}\n");
    for (; *commands; commands++) {
        g_auto(GStrv) arguments = g_strsplit(*commands, " ", 0);
        int status = 0;
        g_assert_true(g_spawn_sync(scratch->folder, arguments, NULL,
                                   G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                   NULL, NULL, &status, NULL));
        g_assert_cmpint(status, ==, 0);
    }
    return session_open(scratch_path(scratch, rom), NULL, NULL);
}

static void assert_outside_program(Session *session)
{
    g_assert_cmpstr(session_symbols_problem(session), ==, NULL);
    const Symbols *symbols = session_symbols(session);
    const Symbol *lose = symbols_find(symbols, "lose");
    g_assert_cmpint(lose->kind, ==, SYMBOL_FUNCTION);
    g_assert_true(
        place_equal(lose->place, machine_locate(session_machine(session), lose->address)));
    g_autofree char *line = source_line_describe(symbols_line_at(symbols, lose->place));
    g_assert_cmpstr(line, ==, "game.c:4");
    g_assert_true(
        g_file_test(symbols_line_at(symbols, lose->place).file->path, G_FILE_TEST_EXISTS));
    g_assert_nonnull(symbols_at(
        symbols, machine_locate(session_machine(session), debuggee_get(session, "&lives"))));
}

/* Steps into, over or out for each i, v or o, and lists the lines that they end at. */
static void assert_steps(Session *session, const char *from, const char *steps, const char *lines)
{
    Breakpoints *breakpoints = session_hold(session, &breakpoints_observer);
    g_assert_true(breakpoints_set(breakpoints, 1, BREAK_AT, from, "", NULL));
    g_assert_true(debuggee_run_to_stop(session));
    breakpoints_remove(breakpoints, 1);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (; *steps; steps++) {
        debuggee_step(session, *steps == 'i' ? STEP_INTO : *steps == 'v' ? STEP_OVER : STEP_OUT);
        g_autoptr(GArray) frames = frames_read(session);
        g_autofree char *line = source_line_describe(g_array_index(frames, Frame, 0).line);
        g_string_append_printf(seen, "%s ", line);
    }
    g_string_replace(seen, "game.c:", "", 0);
    g_assert_cmpstr(g_strchomp(seen->str), ==, lines);
}

static void test_cdb(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) session = build_outside(
        scratch,
        (const char *[]){"sdcc -msm83 --debug game.c", "makebin -Z game.ihx game.gb", NULL},
        "game.gb");
    assert_outside_program(session);
    /* SDCC gives the jump that ends the loop to the function's last line. */
    assert_steps(session, "game.c:14", "vvvvvv", "15 16 17 19 14 15");
    assert_steps(session, "game.c:14", "iiiiiiiiii", "4 5 15 4 5 16 8 9 10 17");
    assert_steps(session, "lose", "o", "15");
    assert_steps(session, "twice", "vo", "9 16");
}

static void test_dbg(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Session) session = build_outside(
        scratch, (const char *[]){"cl65 -t nes -g -Wl --dbgfile,game.dbg -o game.nes game.c", NULL},
        "game.nes");
    assert_outside_program(session);
    assert_steps(session, "game.c:14", "vvvvvv", "15 16 17 18 14 15");
    assert_steps(session, "game.c:14", "iiiiiiiiiii", "4 5 15 4 5 16 7 8 9 10 17");
    assert_steps(session, "lose", "o", "15");
    assert_steps(session, "twice", "vo", "8 16");
}

static void test_malformed(void)
{
    static const char *const cases[][3] = {
        {"game.sym", "00:0150 Start\r\n00:01G0 Oops\r\n", "*game.sym:2: expected a bank*"},
        {"game.sym", "00:0150\n", "*game.sym:1: expected*"},
        {"game.noi", "\nDEF _main nowhere\n", "*game.noi:2: expected*"},
        {"game.mlb", "P:20-10:backwards\n", "*game.mlb:1: expected*"},
        {"game.cdb", "M:game\nL:G$main$0$0\n", "*game.cdb:2: expected*"},
        {"game.dbg", "version\tmajor=2\nsym\tid=4000000000,name=\"x\"\n", "*game.dbg:2: expected*"},
        {"game.dbg",
         "\x7F"
         "ELF\x01\x01",
         "*game.dbg:1: expected*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = open_with(scratch, "dmg", cases[i][0], cases[i][1]);
        assert_problem(session, cases[i][2]);
        debuggee_run(session, 1);
    }
    const char *wide = scratch_write_bytes(scratch, "game.sym", "\xFF\xFE;\0", 4);
    g_autoptr(Session) beside_wide = open_with(scratch, "dmg", "game.noi", "");
    assert_problem(beside_wide, "*game.sym: *UTF-16*");
    g_assert_cmpint(g_remove(wide), ==, 0);
    g_autoptr(Session) dangling =
        open_with(scratch, "ntsc", "game.dbg",
                  "line\tid=0,file=9,line=1,span=7+8\nsym\tid=0,name=\"_x,val=1,seg=3,scope=5\n"
                  "scope\tid=0,sym=77\nmod\tid=0,file=12\n");
    g_assert_null(session_symbols(dangling));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    debuggee_add_test("/symbols/names-and-lines", test_names_and_lines);
    debuggee_add_test("/symbols/export", test_export);
    g_test_add_func("/symbols/stale-or-damaged", test_stale_or_damaged);
    g_test_add_func("/symbols/sym", test_sym);
    g_test_add_func("/symbols/noi", test_noi);
    g_test_add_func("/symbols/mlb", test_mlb);
    g_test_add_func("/symbols/cdb", test_cdb);
    g_test_add_func("/symbols/dbg", test_dbg);
    g_test_add_func("/symbols/malformed", test_malformed);
    return g_test_run();
}
