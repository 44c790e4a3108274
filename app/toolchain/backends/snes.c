/* SNES cartridges: fast LoROM, linked by ld65. A small game is one 32 KB in view. In a larger one,
 * the N-th 32 KB are bank N, at $8000, and a copy of the fixed bank, at $C000; see
 * library/snes/start.s. */
#include <string.h>

#include "app/toolchain/backends/ld65.h"

enum {
    RAM_START = 0x200, /* after the processor's stack */
    RAM_END = 0x2000,
    STACK_SIZE = 512, /* C's own, at the end of RAM */
    WINDOW = 0x8000,
    FIXED = 0xC000,
    HEADER = 0xFFC0,
    VECTORS = 0xFFE0,
    SLOT_SIZE = 2 * BANK_SIZE,
    LAST_BANK = 63, /* the rest of the address space does not show the RAM */
};

static void describe_memory(Layout *layout)
{
    Region *regions = layout->regions;
    backend_describe_rom(layout, layout->wiring->last_bank ? FIXED : WINDOW, HEADER, WINDOW);
    regions[REGION_RAM].start = RAM_START;
    regions[REGION_RAM].size = RAM_END - STACK_SIZE - RAM_START;
    regions[REGION_WORK_RAM].start = RAM_END;
    regions[REGION_ZERO_PAGE].size = 256;
}

static uint32_t count_slots(const Layout *layout)
{
    return layout->wiring->last_bank ? 1U << g_bit_storage(MAX(layout->last_bank, 1)) : 1;
}

static void write_area(GString *out, char letter, uint32_t number, uint32_t start, uint32_t end)
{
    g_string_append_printf(out, "%c%u: start=%u, size=%u, fill=yes, fillval=$FF;\n", letter, number,
                           start, end - start);
}

/* The areas named U stay empty. */
static void write_memory(GString *out, const Layout *layout)
{
    if (layout->wiring->last_bank)
        write_area(out, 'U', 0, WINDOW, FIXED);
    write_area(out, 'R', REGION_FIXED, layout->regions[REGION_FIXED].start, WINDOW + SLOT_SIZE);
    for (uint32_t bank = 1; bank < count_slots(layout); bank++) {
        write_area(out, 'R', bank, WINDOW, FIXED);
        write_area(out, 'U', bank, FIXED, WINDOW + SLOT_SIZE);
    }
}

/* ---- The header ---- */

enum {
    TITLE_SIZE = 21,
    AT_MAP = 0x15,
    AT_CHIPS,
    AT_ROM_SIZE,
    AT_RAM_SIZE,
    AT_COUNTRY,
    AT_COMPLEMENT = 0x1C,
    AT_CHECKSUM = 0x1E,
    ROM_RAM_AND_BATTERY = 2,
    CODE_FOR_8_KB = 3,
    NORTH_AMERICA = 1,
};

static void put_word(uint8_t *at, uint16_t word)
{
    at[0] = word;
    at[1] = word >> 8;
}

static void write_header(uint8_t *header, const LinkJob *job)
{
    g_autofree char *name = g_str_to_ascii(project_name(job->project), "C");
    memset(header, 0, VECTORS - HEADER);
    memset(header, ' ', TITLE_SIZE);
    for (size_t i = 0; i < TITLE_SIZE && name[i]; i++)
        header[i] = g_ascii_isprint(name[i]) ? g_ascii_toupper(name[i]) : ' ';
    header[AT_MAP] = job->layout->board->number;
    header[AT_CHIPS] = job->layout->battery ? ROM_RAM_AND_BATTERY : 0;
    header[AT_ROM_SIZE] = g_bit_storage((job->rom->len >> 10) - 1);
    header[AT_RAM_SIZE] = job->layout->battery ? CODE_FOR_8_KB : 0;
    header[AT_COUNTRY] = NORTH_AMERICA;
    put_word(header + AT_COMPLEMENT, UINT16_MAX);
}

/* A sum and its complement always add up to the same, so filling them in changes no sum. */
static void finish_rom(const LinkJob *job)
{
    uint8_t *rom = job->rom->data;
    write_header(rom + HEADER - WINDOW, job);
    for (uint32_t slot = SLOT_SIZE; slot < job->rom->len; slot += SLOT_SIZE)
        memcpy(rom + slot + BANK_SIZE, rom + BANK_SIZE, BANK_SIZE);
    uint16_t sum = 0;
    for (uint32_t i = 0; i < job->rom->len; i++)
        sum += rom[i];
    for (uint32_t header = HEADER - WINDOW; header < job->rom->len; header += SLOT_SIZE) {
        put_word(rom + header + AT_COMPLEMENT, ~sum);
        put_word(rom + header + AT_CHECKSUM, sum);
    }
}

static bool link_cartridge(LinkJob *job, GError **error)
{
    g_autoptr(GString) memory = g_string_new(NULL);
    write_memory(memory, job->layout);
    g_autofree char *segments = g_strdup_printf("VECTORS: load=R0, type=ro, start=%d;\n", VECTORS);
    if (!ld65_link(job, &(Ld65Script){memory->str, segments, "", RAM_END, STACK_SIZE}, error))
        return false;
    if (job->rom)
        finish_rom(job);
    return true;
}

const Backend backend_snes = {
    .compiler = &compiler_cc65,
    .wirings = (const Wiring[]){{"lorom", NULL, 0, 0}, {"lorom", NULL, LAST_BANK, 0}, {0}},
    .far_call_names = ld65_far_call_names,
    .stub_size = LD65_STUB_SIZE,
    .describe_memory = describe_memory,
    .section_for = ld65_section_for,
    .aligned_section_format = LD65_ALIGNED_SECTION,
    .write_stub = ld65_write_stub,
    .link = link_cartridge,
};
