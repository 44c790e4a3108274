/* The files that make up a project. */
#include <string.h>

#include "app/assets/table.h"
#include "app/play/input_script.h"
#include "app/play/play_test.h"
#include "app/project/debug_file.h"
#include "app/project/project.h"
#include "app/toolchain/tlcs900/assembler/assembler.h"
#include "app/toolchain/tlcs900/dialect.h"
#include "tests/fuzz/fuzz.h"

static void feed_project(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_open(fuzz_write(target, input, size), &error);
    g_assert_true(!project != !error);
    if (!project)
        return;
    project_set(project, "settings", "ENTITY_MAX", "9", NULL);
    g_autoptr(GPtrArray) assets = asset_table_read(project, &error);
    g_assert_true(!assets != !error);
    if (!assets || assets->len == 0)
        return;
    const Asset *first = assets->pdata[0];
    asset_table_set(project, first->name, "bank", "2", NULL);
    asset_table_move(project, first->name, assets->len - 1, NULL);
    asset_table_rename(project, first->name, "new name", NULL);
    asset_table_delete(project, "new name", NULL);
}

static void feed_test(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlayTest) test = play_test_load(fuzz_write(target, input, size), &error);
    g_assert_true(!test != !error);
}

static void gather_input(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "# walk\n0 START\n30 RIGHT+A\r\n4000 -\n");
    fuzz_add_text(seeds, "1 A+'x'\n2 KEY_SPACE\n");
}

static void feed_input(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(InputScript) script = input_script_load(fuzz_write(target, input, size), &error);
    g_assert_true(!script != !error);
    input_script_controls(script, G_MAXUINT32);
}

static void gather_assembly(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "N = (3 << 2) % 5\n.export start\n.proc start\n@a: ld xwa, (xhl+N)\n"
                         "ldw (count), 'a' | $F0\ndjnz bc, @a\njr nz, start\ncall start\n.endproc\n"
                         ".data\n.align 4\ncount:: .word ~N, count / 2\n.bss\n.res N\n");
    fuzz_add_text(seeds, ".measure 1\n.line 3, \"a.c\"\nldc dmas0, xde\nld a, (xix+bc)\n"
                         "ldir (xde+), (xhl+)\nlda xbc, (-xwa:2)\nex f, f'\n.asciiz \"a\\n\"\n"
                         ".measured 1\n.segment \"RODATA\"\n.dword missing\n");
}

static void feed_assembly(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)input : "", size);
    /* It would read whatever file the fuzzer came to name. */
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (int links = 0; links < 2 && !strstr(lower, ".inc"); links++) {
        g_autoptr(Assembler) assembler = assembler_new(TLCS900_ROM_START, TLCS900_RAM_START);
        assembler_read(assembler, target->file, text, fuzz_scratch()->folder);
        g_autoptr(GBytes) rom = links ? assembler_link(assembler) : NULL;
        if (rom)
            g_free(assembler_write_map(assembler));
        else if (links || !assembler_check(assembler))
            g_assert_cmpstr(assembler_messages(assembler), !=, "");
    }
}

static void gather_breakpoints(const FuzzTarget *target G_GNUC_UNUSED, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "[debugger]\nversion=1\n[breakpoint 1]\nat=src/main.c:12\ntext=x++;\n"
                         "if=speed > 2\nenabled=no\n[breakpoint 2]\nwrite=hero.x\n"
                         "[breakpoint 3]\nat=02:4000\n[watches]\nwatch1=hero.x\n");
}

static void feed_breakpoints(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DebugSetup) setup =
        debug_file_load(fuzz_write(target, input, size), fuzz_scratch()->folder, &error);
    g_assert_true(!setup != !error);
}

const FuzzTarget file_targets[] = {
    {"project", NULL, PROJECT_FILE, fuzz_gather_samples, feed_project, 500},
    {"test", NULL, "play.test", fuzz_gather_samples, feed_test, 500},
    {"input", NULL, "input.txt", gather_input, feed_input, 500},
    {"tlcs900-assembly", NULL, "source.s", gather_assembly, feed_assembly, 3000},
    {"breakpoints", NULL, "debugger.ini", gather_breakpoints, feed_breakpoints, 500},
    {0},
};
