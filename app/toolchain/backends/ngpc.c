/* Neo Geo Pocket Color cartridges. The whole ROM is always in view, so there are no banks. */
#include <string.h>

#include "app/toolchain/backend.h"
#include "app/toolchain/backends/clang.h"
#include "app/toolchain/tlcs900/assembler/assembler.h"
#include "app/toolchain/tlcs900/dialect.h"

enum {
    SMALLEST_CHIP = 512 << 10,
    LARGEST_CHIP = 2 << 20,
    SAVES_SIZE = 32 << 10, /* at the end of a chip, with the block that the BIOS keeps */
    RAM_END = 0x6C00,
    STACK_SIZE = 1024, /* at least, at the end of RAM */
    TITLE_SIZE = 12,
    FOR_COLOUR = 0x10,
};

static void describe_memory(Layout *layout)
{
    layout->regions[REGION_FIXED].start = TLCS900_ROM_START;
    layout->regions[REGION_FIXED].size = LARGEST_CHIP - SAVES_SIZE;
    layout->regions[REGION_RAM].start = TLCS900_RAM_START;
    layout->regions[REGION_RAM].size = RAM_END - STACK_SIZE - TLCS900_RAM_START;
}

static char *section_for(PieceKind kind, uint32_t region)
{
    if (region == REGION_RAM)
        return g_strdup(kind == PIECE_VARIABLE ? "BSS" : "DATA");
    return g_strdup(kind == PIECE_CODE ? "CODE" : "RODATA");
}

/* The BIOS starts no cartridge without the first line. */
static char *write_header(const Project *project)
{
    g_autofree char *title = backend_title(project, TITLE_SIZE, "!&'+-.:?");
    return g_strdup_printf(".segment \"HEADER\"\n"
                           ".byte \" LICENSED BY SNK CORPORATION\"\n"
                           ".dword cw_start\n"
                           ".byte 0, 0, 0, %d, \"%-*s\"\n"
                           ".res 16\n"
                           "cw_stack_top == %d\n",
                           FOR_COLOUR, TITLE_SIZE, title, RAM_END);
}

static void read_sizes(LinkJob *job, const char *map)
{
    job->used[REGION_FIXED] = job->rom->len;
    for (const char *at = map; (at = strstr(at + 1, "\nsegment "));) {
        char *end;
        const uint32_t address = g_ascii_strtoull(at + strlen("\nsegment "), &end, 16);
        if (address < TLCS900_ROM_START)
            job->used[REGION_RAM] += g_ascii_strtoull(end, NULL, 16);
    }
}

/* Saves go near the end of the chip, and other emulators take the file for the whole of it. */
static void fill_chip(GByteArray *rom)
{
    const unsigned used = rom->len;
    g_byte_array_set_size(rom, MAX(SMALLEST_CHIP, 1U << g_bit_storage(used + SAVES_SIZE - 1)));
    memset(rom->data + used, 0xFF, rom->len - used);
}

static bool link_cartridge(LinkJob *job, GError **error)
{
    g_autofree char *header = write_header(job->project);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, TLCS900_PROGRAM, "link", "-m", LINKED_NAME ".map", "-o",
                            LINKED_NAME ".ngc", "header.asm", NULL);
    for (unsigned i = 0; i < job->objects->len; i++)
        g_strv_builder_add(command, job->objects->pdata[i]);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(ToolRun) run = {.argv = (const char **)argv};
    if (!workshop_write(job->workshop, "header.asm", header, -1, error) ||
        !workshop_run(job->workshop, &run, error))
        return false;
    job->messages = g_steal_pointer(&run.messages);
    backend_read_undefined(job, ASSEMBLER_UNDEFINED);
    if (!run.succeeded)
        return true;
    g_autofree char *map = workshop_read_text(job->workshop, LINKED_NAME ".map", error);
    GBytes *rom = map ? workshop_read(job->workshop, LINKED_NAME ".ngc", error) : NULL;
    if (!rom)
        return false;
    job->rom = g_bytes_unref_to_array(rom);
    read_sizes(job, map);
    if (job->layout->battery)
        fill_chip(job->rom);
    return true;
}

const Backend backend_ngpc = {
    .compiler = &compiler_clang,
    .wirings = (const Wiring[]){{"flash", NULL, 0, 0}, {0}},
    .describe_memory = describe_memory,
    .section_for = section_for,
    .link = link_cartridge,
};
