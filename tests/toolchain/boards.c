/* Banks, boards and headers. */
#include <string.h>

#include "tests/support/peer.h"
#include "tests/toolchain/game.h"

typedef struct Case {
    const char *target, *mapper, *last_bank;
    uint32_t rom_kilobytes;
} Case;

static const Case cases[] = {
    {"gb", "mbc1", "31", 512},   {"gb", "mbc3", "127", 2048}, {"gb", "mbc5", "255", 4096},
    {"nes", "uxrom", "14", 256}, {"nes", "mmc1", "6", 128},   {"nes", "mmc1", "15", 512},
    {"nes", "mmc1", "30", 512},  {"nes", "mmc3", "30", 512},  {"snes", "lorom", "63", 2048},
};

/* Another emulator must agree about the header and the mapper. */
static void assert_peer_agrees(const Game *game)
{
    enum {
        FRAMES_TO_DRAW = 20
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Peer) peer =
        peer_open(peer_for_console(game->options.target), game->result->rom_path, NULL, &error);
    g_assert_no_error(error);
    machine_set_outputs(game->machine, OUTPUT_PICTURE);
    for (int frame = 0; frame < FRAMES_TO_DRAW; frame++)
        machine_run_frame(game->machine);
    for (uint64_t frame = machine_position(game->machine).frame; frame > 0; frame--)
        peer_run_frame(peer, 0);
    g_assert_true(peer_shows(peer, game->machine));
}

static Game *run_on_board(const Case *board, const char *program)
{
    g_autoptr(Game) game = game_new_from(board->target, program);
    g_autofree char *define = g_strconcat("LAST=", board->last_bank, NULL);
    game->options.mapper = board->mapper;
    game->options.defines = (const char *[]){define, NULL};
    game_assert_checks_hold(game);
    g_assert_cmpuint(machine_memory(game->machine, MEMORY_ROM).size, ==,
                     board->rom_kilobytes << 10);
    game->options.defines = NULL;
    return g_steal_pointer(&game);
}

static void test_banks(const void *board)
{
    g_autoptr(Game) game = run_on_board(board, "banks.c");
    assert_peer_agrees(game);
}

static void test_interrupted(const void *board)
{
    game_free(run_on_board(board, "interrupted.c"));
}

static uint32_t bank_of(const Game *game, const char *name)
{
    const Symbol *symbol = game_symbol(game, name);
    const bool is_in_window = symbol->address >> 14 == (game->options.target[0] == 'g' ? 1 : 2);
    return is_in_window ? symbol->place.offset / machine_memory(game->machine, MEMORY_ROM).bank_size
                        : 0;
}

static void test_automatic_banks(const void *target)
{
    g_autoptr(Game) game = game_new_from(target, "crowded.c");
    game_assert_checks_hold(game);
    const Board *boards = game->result->target->boards;
    g_assert_cmpstr(game->result->board->name, ==, boards[boards[1].name != NULL].name);
    g_assert_cmpuint(bank_of(game, "passed"), ==, 0);
    g_assert_cmpuint(bank_of(game, "attic_table"), ==, 3);
}

/* About 900 bytes of calls. */
static void append_large_function(GString *text, const char *head, const char *tail)
{
    g_string_append_printf(text, "%s {\n", head);
    for (int i = 0; i < 300; i++)
        g_string_append(text, "tick();");
    g_string_append_printf(text, "\n%s }\n", tail);
}

/* Of equally large functions, those that rely on the window must be the ones to stay. */
static void test_what_stays_in_the_fixed_bank(const void *target)
{
    g_autoptr(GString) text = g_string_new("#include <cartwright/bank.h>\n"
                                           "#include \"check.h\"\n"
                                           "extern const u8 far_away[];\n"
                                           "const u8 *current, *filler_at;\n"
                                           "static const u8 filler[FILLER] = {1};\n"
                                           "void tick(void) {}\n");
    append_large_function(text, "void choose(void)", "bank_switch(2);");
    append_large_function(text, "u8 by_name(void)", "return far_away[0];");
    append_large_function(text, "u8 by_parameter(const u8 *at)", "return *at;");
    append_large_function(text, "u8 by_global(void)", "return *current;");
    append_large_function(text, "u8 by_callee(void)", "return by_global();");
    g_string_append(text, "const u8 *as_pointer(u16 address) { return (const u8 *)address; }\n");
    append_large_function(text, "u8 by_result(u16 address)", "return *as_pointer(address);");
    append_large_function(text, "u8 free_one(void)", "return 1;");
    append_large_function(text, "u8 free_two(void)", "return 2;");
    g_string_append(text, "void main(void) {\n"
                          "    filler_at = filler;\n"
                          "    choose();\n"
                          "    current = far_away;\n"
                          "    CHECK(free_one() + free_two() == 3 && by_name() == 9);\n"
                          "    CHECK(by_parameter(far_away) == 9 && by_callee() == 9);\n"
                          "    CHECK(by_result((u16)far_away) == 9);\n"
                          "    done = 1;\n"
                          "}\n");
    g_autoptr(Game) game = game_new(target, text->str);
    scratch_write(game->scratch, "src/data.c",
                  "#pragma bank 2\nconst unsigned char far_away[] = {9};\n");

    /* The filler leaves bank 0 over by a function and a half. */
    game->options.defines = (const char *[]){"FILLER=1", NULL};
    g_bytes_unref(game_build(game));
    const BuildUsage fixed = g_array_index(game->result->usage, BuildUsage, 0);
    g_autofree char *filler = g_strdup_printf("FILLER=%u", fixed.size - fixed.used + 1350);
    game->options.defines = (const char *[]){filler, NULL};
    game_assert_checks_hold(game);
    g_assert_cmpuint(bank_of(game, "free_one"), ==, 1);
    g_assert_cmpuint(bank_of(game, "free_two"), ==, 1);
}

/* More numbers than cc65 has labels for in one run. */
static void test_large_tables(const void *target)
{
    g_autoptr(GString) text = g_string_new("#include <cartwright/bank.h>\n#include \"check.h\"\n");
    for (int bank = 1; bank <= 5; bank++) {
        g_string_append_printf(text, "#pragma bank %d\nstatic const u8 t%d[] = {", bank, bank);
        for (int i = 0; i < 14000; i++)
            g_string_append_printf(text, "%d,", (i + bank) % 251);
        g_string_append(text, "};\n");
    }
    g_string_append(text,
                    "#pragma bank 0\n"
                    "const u8 *const all[] = {t1, t2, t3, t4, t5};\n"
                    "void main(void) {\n"
                    "    for (u8 i = 0; i < 5; i++)\n"
                    "        CHECK(far_data_read8(i + 1, all[i] + sizeof t1 - 1) == 195 + i);\n"
                    "    done = 1;\n"
                    "}\n");
    g_autoptr(Game) game = game_new(target, text->str);
    game_assert_checks_hold(game);
}

#define LARGE_VARIABLES \
    "#include <cartwright/bank.h>\n#include \"check.h\"\n" \
    "u8 zeros[3000], small;\n" \
    "u8 filled[1000] = {1, [999] = 2};\n" \
    "void main(void) {\n" \
    "    CHECK(!zeros[0] && !zeros[2999] && filled[0] == 1 && filled[999] == 2);\n" \
    "    bank_switch(2);\n" \
    "    zeros[2999] = 7;\n" \
    "    CHECK(zeros[2999] == 7);\n" \
    "    done = 1;\n" \
    "}\n"

static void test_work_ram(void)
{
    static const char *const mappers[] = {NULL, "mmc3"};
    g_autoptr(Game) game = game_new("nes", LARGE_VARIABLES);
    for (size_t i = 0; i < G_N_ELEMENTS(mappers); i++) {
        game->options.mapper = mappers[i];
        game_assert_checks_hold(game);
        g_assert_cmpstr(game->result->board->name, ==, mappers[i] ? mappers[i] : "mmc1");
        g_assert_cmphex(game_symbol(game, "zeros")->address, >=, 0x6000);
        g_assert_cmphex(game_symbol(game, "small")->address, <, 0x800);
    }
    game->options.mapper = "uxrom";
    game_assert_fails(game,
                      "src/main.c:3: error: RAM overflows by *zeros (src/main.c) 3000, filled*");
}

/* With 32 KB in view, a mapper must be left alone whatever the game asks. */
static void test_small_game_on_a_mapper(const void *name)
{
    g_autoptr(Game) game = game_new(name, "#include <cartwright/bank.h>\n#include \"check.h\"\n"
                                          "const u8 wide[24000] = {1, [23999] = 2};\n"
                                          "void main(void) {\n"
                                          "    const u8 *volatile at = wide;\n"
                                          "    for (u8 bank = 0; bank < 3; bank++) {\n"
                                          "        bank_switch(bank);\n"
                                          "        CHECK(at[0] == 1 && at[23999] == 2);\n"
                                          "    }\n"
                                          "    done = 1;\n"
                                          "}\n");
    for (const Board *board = target_find(name, NULL)->boards; board->name; board++) {
        game->options.mapper = board->name;
        game_assert_checks_hold(game);
        g_assert_cmpuint(machine_memory(game->machine, MEMORY_ROM).size, ==, 32 << 10);
    }
}

static void test_chr_rom(void)
{
    enum {
        PAGE = 8 << 10
    };
    g_autoptr(Game) game = game_new("nes", "#include <cartwright.h>\n#include \"check.h\"\n"
                                           "volatile u8 stale;\n"
                                           "static u8 first_byte(void) {\n"
                                           "    PPUADDR = 0x1C; PPUADDR = 0;\n"
                                           "    stale = PPUDATA;\n"
                                           "    return PPUDATA;\n"
                                           "}\n"
                                           "void main(void) {\n"
                                           "    CHECK(first_byte() == 10);\n"
                                           "    bank_switch_chr(2);\n"
                                           "    CHECK(first_byte() == SECOND);\n"
                                           "    done = 1;\n"
                                           "}\n");
    g_autofree uint8_t *tiles = g_malloc(3 * PAGE);
    for (int page = 0; page < 3; page++)
        memset(tiles + page * PAGE, 10 + page, PAGE);

    scratch_write_bytes(game->scratch, "assets/tiles.chr", tiles, PAGE - 16);
    game_configure(game, "[nes]\nchr=assets\\tiles.chr\n[settings]\nSECOND=10\n");
    game_assert_checks_hold(game);
    g_assert_cmpstr(game->result->board->name, ==, "nrom");

    scratch_write_bytes(game->scratch, "assets/tiles.chr", tiles, 3 * PAGE);
    game_configure(game, "[nes]\nchr=assets/tiles.chr\n[settings]\nSECOND=12\n");
    game_assert_checks_hold(game);
    g_assert_cmpstr(game->result->board->name, ==, "mmc1");
    game->options.mapper = "mmc3";
    game_assert_checks_hold(game);
    game->options.mapper = "nrom";
    game_assert_fails(game, "assets/tiles.chr: error: 32 KB of CHR ROM is more than *");
}

static void test_game_boy_header(void)
{
    g_autoptr(Game) game = game_new("gb", "#pragma bank 5\nconst char data[] = {1};\n"
                                          "#pragma bank 0\nvoid main(void) {}\n");
    game_configure(game,
                   "name=Élan vital, the sequel\nbattery=true\n[gb]\nmapper=MBC5\ncolour=only\n");
    g_autoptr(GBytes) bytes = game_build(game);
    const uint8_t *rom = g_bytes_get_data(bytes, NULL);
    g_assert_cmpuint(g_bytes_get_size(bytes), ==, 128 << 10);
    g_assert_cmpmem(rom + 0x134, 12, "ELAN VITAL ", 12);
    g_assert_cmphex(rom[0x143], ==, 0xC0);
    g_assert_cmpmem(rom + 0x147, 3, "\x1B\x02\x02", 3);
    uint8_t header_sum = 0;
    uint16_t sum = -rom[0x14E] - rom[0x14F];
    for (int i = 0x134; i < 0x14D; i++)
        header_sum -= rom[i] + 1;
    for (size_t i = 0; i < g_bytes_get_size(bytes); i++)
        sum += rom[i];
    g_assert_cmphex(rom[0x14D], ==, header_sum);
    g_assert_cmphex(rom[0x14E] << 8 | rom[0x14F], ==, sum);
}

static void test_snes_header(void)
{
    g_autoptr(Game) game = game_new("snes", "#pragma bank 5\nconst char data[] = {1};\n"
                                            "#pragma bank 0\nvoid main(void) {}\n");
    game_configure(game, "name=Élan vital, the long sequel\nbattery=true\n");
    g_autoptr(GBytes) bytes = game_build(game);
    const uint8_t *rom = g_bytes_get_data(bytes, NULL), *header = rom + 0x7FC0;
    g_assert_cmpuint(g_bytes_get_size(bytes), ==, 256 << 10);
    g_assert_cmpmem(header, 26, "ELAN VITAL, THE LONG \x30\x02\x08\x03\x01", 26);
    uint16_t sum = 0;
    for (size_t i = 0; i < g_bytes_get_size(bytes); i++)
        sum += rom[i];
    g_assert_cmphex(header[0x1E] | header[0x1F] << 8, ==, sum);
    g_assert_cmphex(header[0x1C] | header[0x1D] << 8, ==, (uint16_t)~sum);
}

static void test_saves_bring_a_battery(const void *target)
{
    g_autoptr(Game) game =
        game_new(target, "#include <cartwright.h>\nu8 done;\n"
                         "void main(void) { done = save_write(0, \"a\", 1); }\n");
    game_run(game);
    g_autoptr(GBytes) battery = machine_save_battery(game->machine, 0);
    g_assert_nonnull(battery);
    if (game->result->target->boards[0].battery)
        return;
    game->options.mapper = game->result->target->boards[0].name;
    game_assert_fails(game, "error: the game keeps saves, but the board * has no battery RAM");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Case *board = cases; board < cases + G_N_ELEMENTS(cases); board++) {
        g_autofree char *calls = g_strdup_printf("/banks/%s-%s", board->mapper, board->last_bank);
        g_autofree char *interrupted = g_strconcat(calls, "-interrupted", NULL);
        g_test_add_data_func(calls, board, test_banks);
        g_test_add_data_func(interrupted, board, test_interrupted);
    }
    game_add_narrow_test("/banks/automatic", test_automatic_banks);
    game_add_narrow_test("/banks/what-stays", test_what_stays_in_the_fixed_bank);
    game_add_test("/banks/large-tables", test_large_tables);
    game_add_narrow_test("/boards/small-game", test_small_game_on_a_mapper);
    game_add_test("/boards/battery", test_saves_bring_a_battery);
    g_test_add_func("/boards/work-ram", test_work_ram);
    g_test_add_func("/boards/chr-rom", test_chr_rom);
    g_test_add_func("/boards/game-boy-header", test_game_boy_header);
    g_test_add_func("/boards/snes-header", test_snes_header);
    return g_test_run();
}
