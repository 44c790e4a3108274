/* NES cartridges, linked by ld65. Bank N is the N-th 16 KB of PRG ROM and shows at $8000; the last
 * 16 KB are the fixed bank, at $C000. */
#include <string.h>

#include "app/toolchain/backends/ld65.h"

enum {
    HEADER_SIZE = 16,
    RAM_START = 0x300, /* after the processor's stack and the shadow OAM */
    RAM_END = 0x800,
    STACK_SIZE = 256, /* C's own, at the end of RAM */
    WORK_RAM = 0x6000,
    WORK_RAM_SIZE = 0x2000,
    SAVES_SIZE = 0x1000, /* at the end of work RAM */
    WINDOW = 0x8000,
    FIXED = 0xC000,
    STARTUP = 0xFF80, /* in view on every board, whatever state its mapper wakes in */
    VECTORS = 0xFFFA,
    CHR_PAGE = 0x2000,
    /* SUROM switches between two halves of 16 banks, and so needs the fixed bank in both. The bank
     * that this displaces goes to the unused start of the ROM. */
    SUROM_HALF = 16,
};

static bool is_surom(const Layout *layout)
{
    return strcmp(layout->wiring->code, "surom") == 0;
}

static void describe_memory(Layout *layout)
{
    Region *regions = layout->regions;
    backend_describe_rom(layout, layout->wiring->last_bank ? FIXED : WINDOW, STARTUP, WINDOW);
    regions[REGION_RAM].start = RAM_START;
    regions[REGION_RAM].size = RAM_END - STACK_SIZE - RAM_START;
    regions[REGION_WORK_RAM].start = WORK_RAM;
    regions[REGION_WORK_RAM].size = WORK_RAM_SIZE - (layout->battery ? SAVES_SIZE : 0);
    regions[REGION_ZERO_PAGE].size = 256;
}

/* ---- The linker's configuration ---- */

static uint32_t prg_banks(const Layout *layout)
{
    if (!layout->wiring->last_bank)
        return 2;
    return is_surom(layout) ? 2 * SUROM_HALF : 1U << g_bit_storage(MAX(layout->last_bank, 1) + 1);
}

/* The region that the linker puts in the n-th 16 KB of a banked ROM, or REGION_NONE. */
static uint32_t region_at(const Layout *layout, uint32_t slot)
{
    const uint32_t fixed = is_surom(layout) ? SUROM_HALF - 1 : prg_banks(layout) - 1;
    if (slot == fixed)
        return REGION_FIXED;
    if (slot == 0)
        return is_surom(layout) ? fixed : REGION_NONE;
    return slot;
}

static void write_memory(GString *out, const Layout *layout)
{
    g_string_append_printf(out, "HEADER: start=0, size=%d, fill=yes;\n", HEADER_SIZE);
    g_string_append(out, "OAM: start=$200, size=$100, file=\"\";\n");
    const uint32_t slots = layout->wiring->last_bank ? prg_banks(layout) : 1;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const uint32_t region = slots == 1 ? REGION_FIXED : region_at(layout, slot);
        const uint32_t start = region == REGION_FIXED ? layout->regions[region].start : WINDOW;
        g_string_append_printf(out, "R%u: start=%u, size=%u, fill=yes, fillval=$FF;\n", region,
                               start, region == REGION_FIXED ? 0x10000 - start : BANK_SIZE);
    }
}

/* ---- Linking ---- */

/* In the NES 2.0 form, which states the sizes of the RAMs. */
static void finish_rom(const LinkJob *job)
{
    enum {
        SHIFT_FOR_8_KB = 7,
        NES_2 = 0x08,
        BATTERY = 0x02,
        VERTICAL = 0x01,
        ANY_REGION = 2
    };
    const Layout *layout = job->layout;
    const size_t chr_size = job->chr ? g_bytes_get_size(job->chr) : 0;
    const uint8_t work_ram = layout->board->work_ram ? SHIFT_FOR_8_KB : 0;
    const uint8_t header[HEADER_SIZE] = {
        'N',
        'E',
        'S',
        0x1A,
        [4] = prg_banks(layout),
        [5] = chr_size / CHR_PAGE,
        [6] = layout->board->number << 4 | (layout->battery ? BATTERY : 0) |
              (project_mirrors_horizontally(job->project) ? 0 : VERTICAL),
        [7] = NES_2,
        [10] = layout->battery ? work_ram << 4 : work_ram,
        [11] = chr_size ? 0 : SHIFT_FOR_8_KB,
        [12] = ANY_REGION,
    };
    uint8_t *prg = job->rom->data + HEADER_SIZE;
    memcpy(job->rom->data, header, sizeof header);
    if (is_surom(layout))
        memcpy(prg + (2 * SUROM_HALF - 1) * BANK_SIZE, prg + (SUROM_HALF - 1) * BANK_SIZE,
               BANK_SIZE);
    if (chr_size)
        g_byte_array_append(job->rom, g_bytes_get_data(job->chr, NULL), chr_size);
}

static bool link_cartridge(LinkJob *job, GError **error)
{
    const Layout *layout = job->layout;
    g_autoptr(GString) memory = g_string_new(NULL);
    write_memory(memory, layout);
    g_autofree char *segments = g_strdup_printf("OAM: load=OAM, type=bss, optional=yes;\n"
                                                "STARTUP: load=R0, type=ro, start=%d;\n"
                                                "VECTORS: load=R0, type=ro, start=%d;\n",
                                                STARTUP, VECTORS);
    g_autofree char *symbols = g_strdup_printf("cw_work_ram_pages: type=export, value=%u;\n"
                                               "cw_mirrors_horizontally: type=export, value=%d;\n",
                                               (layout->regions[REGION_WORK_RAM].used + 255) / 256,
                                               project_mirrors_horizontally(job->project));
    if (!ld65_link(job, &(Ld65Script){memory->str, segments, symbols, RAM_END, STACK_SIZE}, error))
        return false;
    if (job->rom)
        finish_rom(job);
    return true;
}

const Backend backend_nes = {
    .compiler = &compiler_cc65,
    .wirings =
        (const Wiring[]){
            {"nrom", "nrom", 0, CHR_PAGE},
            {"uxrom", "uxrom", 0, CHR_PAGE},
            {"uxrom", "uxrom", 14, CHR_PAGE},
            {"mmc1", "mmc1", 0, 16 * CHR_PAGE},
            {"mmc1", "mmc1", 14, 16 * CHR_PAGE},
            {"mmc1", "surom", 30, 0},
            {"mmc3", "mmc3", 0, 32 * CHR_PAGE},
            {"mmc3", "mmc3", 30, 32 * CHR_PAGE},
            {0},
        },
    .far_call_names = ld65_far_call_names,
    .stub_size = LD65_STUB_SIZE,
    .describe_memory = describe_memory,
    .section_for = ld65_section_for,
    .aligned_section_format = LD65_ALIGNED_SECTION,
    .write_stub = ld65_write_stub,
    .link = link_cartridge,
};
