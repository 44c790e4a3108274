/* Game Boy cartridges, linked by sdldgb. That linker checks no sizes, so its figures are read back.
 */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/backend.h"

enum {
    CODE_START = 0x150, /* after the vectors and the header */
    WINDOW = 0x4000,
    RAM_START = 0xC0A0, /* after the shadow OAM */
    RAM_END = 0xE000,
    STACK_SIZE = 512,
    BANK_REGISTER = 0x2000,
    SPARE_HRAM = 0xFF9F, /* takes the register's place where nothing may be switched */
    TITLE_LENGTH = 11,
    TYPE_WITH_BATTERY = 2, /* from each mapper's plain type to that with RAM and a battery */
};

static void describe_memory(Layout *layout)
{
    Region *regions = layout->regions;
    backend_describe_rom(layout, CODE_START, layout->wiring->last_bank ? WINDOW : 2 * WINDOW,
                         WINDOW);
    regions[REGION_RAM].start = RAM_START;
    regions[REGION_RAM].size = RAM_END - STACK_SIZE - RAM_START;
}

static char *section_for(PieceKind kind, uint32_t region)
{
    switch (kind) {
    case PIECE_VARIABLE: return g_strdup("_DATA");
    case PIECE_INITIALISED: return g_strdup("_INITIALIZED");
    case PIECE_STARTUP: return g_strdup("_GSINIT");
    default: return region ? g_strdup_printf("_CODE_%u", region) : g_strdup("_CODE");
    }
}

/* HL is the one register that never holds an argument. See library/gb/bank.s. */
static void write_stub(GString *out, const char *name, uint32_t bank, PieceFlags flags)
{
    if (flags & PIECE_MANY_ARGUMENTS)
        g_string_append_printf(out,
                               "%s:\n\tld l, #%u\n\tcall cw_far_enter_aside\n"
                               "\tcall %s" BODY_SUFFIX "\n\tjp cw_far_return_aside\n",
                               name, bank, name);
    else
        g_string_append_printf(out,
                               "%s:\n\tld h, a\n\tldh a, (___rom_bank)\n\tpush af\n\tld a, #%u\n"
                               "\tldh (___rom_bank), a\n\tld (cw_bank_register), a\n\tld a, h\n"
                               "\tcall %s" BODY_SUFFIX "\n\tjp cw_far_return\n",
                               name, bank, name);
}

/* ---- Linking ---- */

static void add_base(GString *script, const char *area, uint32_t region, uint32_t address)
{
    g_string_append_printf(script, "-b %s=0x%X\n", area,
                           (region < REGION_BANKS ? region << 16 : 0) | address);
}

static char *write_script(const LinkJob *job)
{
    const Layout *layout = job->layout;
    GString *script = g_string_new("-n\n-j\n-y\n-i " LINKED_NAME ".ihx\n");
    add_base(script, "_CODE", REGION_FIXED, CODE_START);
    add_base(script, "_DATA", REGION_RAM, RAM_START + layout->regions[REGION_RAM].aligned);
    for (uint32_t bank = 1; bank <= layout->last_bank; bank++) {
        g_autofree char *area = section_for(PIECE_CODE, bank);
        if (g_hash_table_contains(job->sections, area))
            add_base(script, area, bank, WINDOW);
    }
    for (unsigned i = 0; i < layout->aligned->len; i++) {
        const Node *node = layout->aligned->pdata[i];
        g_autofree char *area = g_strdup_printf(backend_gb.aligned_section_format, i);
        add_base(script, area, node->region, node->address);
    }
    g_autofree char *prefix = tool_prefix("sdcpp");
    g_string_append_printf(script, "-g cw_bank_register=0x%X\n-k %s/share/sdcc/lib/sm83\n-l sm83\n",
                           layout->wiring->last_bank ? BANK_REGISTER : SPARE_HRAM, prefix);
    for (unsigned i = 0; i < job->objects->len; i++)
        g_string_append_printf(script, "%s\n", (const char *)job->objects->pdata[i]);
    g_string_append(script, "-e\n");
    return g_string_free(script, false);
}

/* The list of symbols has a line such as "DEF l__CODE 0x1234" for the length of each area. */
static void read_sizes(LinkJob *job, const char *symbols)
{
    static const char *const in_ram[] = {"_BSS", "_HEAP", "_HEAP_END", NULL};
    for (const char *at = symbols; (at = strstr(at, "DEF l__")); at++) {
        const char *name = at + strlen("DEF l_");
        g_autofree char *area = g_strndup(name, strcspn(name, " "));
        const uint32_t size = strtoul(name + strlen(area), NULL, 16);
        PieceKind kind = PIECE_ELSEWHERE;
        uint32_t bank = 0;
        compiler_sdcc.classify_section(area, &kind, &bank);
        if (kind == PIECE_VARIABLE || g_strv_contains(in_ram, area))
            job->used[REGION_RAM] += size;
        else if (kind != PIECE_ELSEWHERE)
            job->used[bank] += size;
    }
}

/* makebin writes the header, with the logo that the console asks for, and both checksums. */
static bool make_rom(LinkJob *job, GError **error)
{
    const Layout *layout = job->layout;
    static const char *const colours[] = {[PROJECT_COLOUR_BOTH] = "-yc",
                                          [PROJECT_COLOUR_MONO] = "-yj",
                                          [PROJECT_COLOUR_ONLY] = "-yC"};
    g_autofree char *title = backend_title(job->project, TITLE_LENGTH, "");
    g_autofree char *banks = g_strdup_printf("%u", 1U << g_bit_storage(MAX(layout->last_bank, 1)));
    g_autofree char *type =
        g_strdup_printf("%u", layout->board->number + (layout->battery ? TYPE_WITH_BATTERY : 0));
    const char *input = LINKED_NAME ".ihx", *output = LINKED_NAME ".gb";
    const char *argv[] = {
        "makebin", "-Z", "-yj", colours[project_colour(job->project)], "-yn", title,  "-yo", banks,
        "-yt",     type, "-ya", layout->battery ? "1" : "0",           input, output, NULL};
    g_auto(ToolRun) run = {.argv = argv};
    if (!workshop_run(job->workshop, &run, error))
        return false;
    g_free(job->messages);
    job->messages = g_steal_pointer(&run.messages);
    GBytes *rom = run.succeeded ? workshop_read(job->workshop, output, error) : NULL;
    job->rom = rom ? g_bytes_unref_to_array(rom) : NULL;
    return rom || !run.succeeded;
}

static bool link_cartridge(LinkJob *job, GError **error)
{
    g_autofree char *script = write_script(job);
    g_auto(ToolRun) run = {.argv = (const char *[]){"sdldgb", "-nf", LINKED_NAME ".lk", NULL}};
    if (!workshop_write(job->workshop, LINKED_NAME ".lk", script, -1, error) ||
        !workshop_run(job->workshop, &run, error))
        return false;
    job->messages = g_steal_pointer(&run.messages);
    backend_read_undefined(job, "Undefined Global ");
    g_autofree char *symbols = workshop_read_text(job->workshop, LINKED_NAME ".noi", NULL);
    read_sizes(job, symbols ? symbols : "");
    return !run.succeeded || make_rom(job, error);
}

const Backend backend_gb = {
    .compiler = &compiler_sdcc,
    .wirings =
        (const Wiring[]){
            {"none", .last_bank = 0},
            {"mbc1", .last_bank = 0},
            {"mbc1", .last_bank = 31},
            {"mbc3", .last_bank = 0},
            {"mbc3", .last_bank = 127},
            {"mbc5", .last_bank = 0},
            {"mbc5", .last_bank = 255},
            {0},
        },
    .far_call_names = (const char *const[]){"___rom_bank", "cw_far_return", "cw_far_enter_aside",
                                            "cw_far_return_aside", NULL},
    .stub_size = 18,
    .describe_memory = describe_memory,
    .section_for = section_for,
    .aligned_section_format = "_ALIGNED_%u",
    .write_stub = write_stub,
    .link = link_cartridge,
};
