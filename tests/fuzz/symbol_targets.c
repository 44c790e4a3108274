/* Symbol files, our own debug information, expressions, and what is typed into the debugger. */
#include <unistd.h>

#include "emulation/debug/breakpoints.h"
#include "emulation/debug/expression.h"
#include "emulation/debug/symbol_files.h"
#include "tests/fuzz/fuzz.h"

static const char *const expressions[] = {
    "heroes",
    "*heroes[1].next",
    "grid[1][2] + sizeof(Hero) * -CROSS",
    "heroes->mood == CALM ? heroes[2].score.parts[3] << 2 : (s8)0x80 / 3 % 2",
    "(Mood)heroes[0].lives || !&grid && ~'a' >= 0b11u",
    "*(const struct Hero *)0xC100",
    "'subject.c'::grid",
    "SCREEN_WIDTH - SPRITE_PALETTE(2)",
};

/* ---- Files beside a ROM ---- */

static void use_symbols(const FuzzTarget *target, const uint8_t *file, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(fuzz_write(target, file, size));
    g_autofree char *rom = g_build_filename(folder, "game.rom", NULL);
    if (!g_file_test(rom, G_FILE_TEST_EXISTS))
        g_assert_no_errno(link(fuzz_subject(target), rom));
    g_autoptr(Session) session = session_open(rom, NULL, NULL);
    const Symbols *symbols = session_symbols(session);
    if (!symbols)
        return;
    uint32_t count = 0;
    const Symbol *list = symbols_list(symbols, &count);
    for (uint32_t i = 0; i < count; i++) {
        g_free(symbols_describe(symbols, place_plus(list[i].place, 1)));
        g_free(source_line_describe(symbols_line_at(symbols, list[i].place)));
        g_free(expression_print(session, list[i].name, NULL));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(expressions); i++)
        g_free(expression_print(session, expressions[i], NULL));
    if (size % 16 == 0)
        fuzz_play_and_inspect(session, 1, size);
}

static void gather_names(const FuzzTarget *target, GPtrArray *seeds)
{
    static const char *const files[][2] = {
        {"sym", "; names\n00:0150 Start\n01:4000 Far.loop\n00:C000 wLives\nFF80 hTemp\n"},
        {"sym", "[labels]\n7E:2000 buffer\n80:8000 reset\nal 008010 .vice\n[definitions]\n1 one\n"},
        {"noi", "DEF s__CODE 0x150\nDEF l__CODE 0x30\nDEF _far 0x14010\nDEF _lives 0xC100\n"},
        {"mlb", "P:4010:far:note\nNesInternalRam:0300-030F:buffer\nR:10:x\nG:2000:PPUCTRL\n"},
        {"cdb", "M:game\nF:G$main$0_0$0({2}DF,SV:S),C,0,0,0,0,0\n"
                "S:G$lives$0_0$0({1}SC:U),E,0,0\nS:Fgame$table$0_0$0({4}DA4d,SC:U),D,0,0\n"
                "L:G$main$0$0:200\nL:C$game.c$4$1_0$2:203\nL:XG$main$0$0:210\n"
                "L:G$lives$0_0$0:C000\nL:Fgame$table$0_0$0:14000\nL:A$game$12:200\n"},
        {"dbg", "version\tmajor=2,minor=0\nfile\tid=0,name=\"game.c\",size=9,mtime=0x1,mod=0\n"
                "line\tid=0,file=0,line=4,type=1,span=0+1\nmod\tid=0,name=\"game.o\",file=0\n"
                "seg\tid=0,name=\"CODE\",start=0x8000,size=0x40,type=ro,oname=\"g\",ooffs=16\n"
                "seg\tid=1,name=\"BSS\",start=0x300,size=0x8,type=rw\n"
                "span\tid=0,seg=0,start=0,size=4\nspan\tid=1,seg=0,start=8,size=2\n"
                "scope\tid=0,name=\"_main\",mod=0,type=scope,size=10,sym=0,span=0\n"
                "csym\tid=0,name=\"main\",scope=0,type=0,sc=ext,sym=0\n"
                "sym\tid=0,name=\"_main\",size=10,scope=0,def=0,val=0x8000,seg=0,type=lab\n"
                "sym\tid=1,name=\"_lives\",scope=0,def=0,val=0x300,seg=1,type=lab\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (g_str_has_suffix(target->name, files[i][0]))
            fuzz_add_text(seeds, files[i][1]);
    }
}

/* ---- Our own file: the input is its body, since a wrong hash would stop all at the door ---- */

static GVariant *read_debug_file(const FuzzTarget *target)
{
    g_autofree char *path = symbols_path_for(fuzz_subject(target));
    g_autoptr(GBytes) bytes = fuzz_read(path);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(sussay)"), bytes, false));
}

static void gather_debug_body(const FuzzTarget *target, GPtrArray *seeds)
{
    g_autoptr(GVariant) file = read_debug_file(target);
    g_autoptr(GVariant) body = g_variant_get_child_value(file, 4);
    g_ptr_array_add(seeds, g_variant_get_data_as_bytes(body));
}

static void feed_debug_body(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GVariant) original = read_debug_file(target);
    const char *magic = NULL;
    const char *subject = NULL;
    uint32_t version = 0;
    g_variant_get(original, "(&su&s&s@ay)", &magic, &version, &subject, NULL, NULL);
    g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_MD5, input, size);
    g_autoptr(GVariant) file = g_variant_ref_sink(
        g_variant_new("(suss@ay)", magic, version, subject, hash,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, input, size, 1)));
    use_symbols(target, g_variant_get_data(file), g_variant_get_size(file));
}

/* ---- Expressions ---- */

static void gather_expressions(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    for (size_t i = 0; i < G_N_ELEMENTS(expressions); i++)
        fuzz_add_text(seeds, expressions[i]);
}

static void feed_expression(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    static const FuzzTarget *opened_for;
    static Session *session;
    if (opened_for != target) {
        g_clear_pointer(&session, session_unref);
        session = fuzz_open_in_play(target);
        opened_for = target;
    }
    g_autofree char *text = g_strndup(size > 0 ? (const char *)input : "", size);
    g_autoptr(GError) error = NULL;
    g_autofree char *value = expression_print(session, text, &error);
    g_assert_true(!value != !error);
}

/* ---- The debugger: two lines, as a breakpoint and its condition or a variable and its value ----
 */

static void gather_places(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    static const char *const places[] = {
        "subject.c:60\ngrid[1][2] > 1", "draw\n*heroes[1].next->name", "01:4000\n",
        "$C000-$C0FF\n1 / grid[0][0]",  "VRAM $18-$1B\nCROSS",         "heroes[1].lives\n5",
        "heroes[0].speed\n1.5",         "*(u8 *)0x8000\n'a'",          "$7E0000\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        fuzz_add_text(seeds, places[i]);
}

static void feed_place(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)input : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    if (g_strv_length(lines) < 2)
        return;
    g_autoptr(Session) session = fuzz_open_in_play(target);
    Breakpoints *breakpoints = session_hold(session, &breakpoints_observer);
    bool is_accepted = expression_assign(session, NULL, lines[0], lines[1], NULL);
    for (BreakKind kind = 0; kind < BREAK_KINDS; kind++)
        is_accepted |= breakpoints_set(breakpoints, kind, kind, lines[0], lines[1], NULL);
    for (uint32_t stops = 0; is_accepted && stops < 2; stops++) {
        BreakpointStop stop = {0};
        session_step(session, STEP_FRAME);
        breakpoints_take_stop(breakpoints, &stop);
        g_free(stop.message);
    }
    session_release(session, &breakpoints_observer);
}

const FuzzTarget symbol_targets[] = {
    {"sym", "gb", "game.sym", gather_names, use_symbols, 100},
    {"noi", "gb", "game.noi", gather_names, use_symbols, 100},
    {"cdb", "gb", "game.cdb", gather_names, use_symbols, 100},
    {"mlb", "nes", "game.mlb", gather_names, use_symbols, 100},
    {"dbg", "nes", "game.dbg", gather_names, use_symbols, 100},
    {"debug", "gb", "game.rom.debug", gather_debug_body, feed_debug_body, 60},
    {"snes-sym", "snes", "game.sym", gather_names, use_symbols, 10},
    {"snes-dbg", "snes", "game.dbg", gather_names, use_symbols, 10},
    {"ngpc-debug", "ngpc", "game.rom.debug", gather_debug_body, feed_debug_body, 3},
    {"expression", "gb", NULL, gather_expressions, feed_expression, 5000},
    {"ngpc-expression", "ngpc", NULL, gather_expressions, feed_expression, 500},
    {"gb-debugger", "gb", NULL, gather_places, feed_place, 40},
    {"snes-debugger", "snes", NULL, gather_places, feed_place, 10},
    {0},
};
