#include "app/toolchain/backends/ld65.h"

#include <stdlib.h>
#include <string.h>

const char *const ld65_far_call_names[] = {"___rom_bank", "cw_bank_select", "cw_far_return", NULL};

char *ld65_section_for(PieceKind kind, uint32_t region)
{
    switch (region) {
    case REGION_FIXED: return g_strdup(kind == PIECE_CODE ? "CODE" : "RODATA");
    case REGION_RAM: return g_strdup(kind == PIECE_VARIABLE ? "BSS" : "DATA");
    case REGION_WORK_RAM: return g_strdup(kind == PIECE_VARIABLE ? "WORK_BSS" : "WORK_DATA");
    case REGION_ZERO_PAGE: return g_strdup("ZEROPAGE");
    default: return g_strdup_printf(kind == PIECE_CODE ? "BANK%u" : "BANK%u_RODATA", region);
    }
}

/* Arguments are in A, X and Y, or on C's own stack. See library/6502/bank.s. */
void ld65_write_stub(GString *out, const char *name, uint32_t bank, G_GNUC_UNUSED PieceFlags flags)
{
    g_string_append_printf(out,
                           "%s:\n\tsta tmp4\n\tlda <___rom_bank\n\tpha\n\tlda #%u\n"
                           "\tjsr cw_bank_select\n\tlda tmp4\n\tjsr %s" BODY_SUFFIX
                           "\n\tjmp cw_far_return\n",
                           name, bank, name);
}

/* ---- The linker's configuration ---- */

static void write_segment(GString *out, const LinkJob *job, const char *name, uint32_t region,
                          const char *attributes)
{
    const uint32_t alignment = GPOINTER_TO_UINT(g_hash_table_lookup(job->sections, name));
    g_string_append_printf(out, "%s: load=R%u, optional=yes, %s", name, region, attributes);
    if (alignment)
        g_string_append_printf(out, ", align=%u", alignment);
    g_string_append(out, ";\n");
}

static void write_aligned_segments(GString *out, const LinkJob *job, bool in_rom)
{
    for (unsigned i = 0; i < job->layout->aligned->len; i++) {
        const Node *node = job->layout->aligned->pdata[i];
        g_autofree char *name = g_strdup_printf(LD65_ALIGNED_SECTION, i);
        g_autofree char *attributes =
            g_strdup_printf("type=%s, start=%u", in_rom ? "ro" : "bss", node->address);
        if (in_rom == (node->region < REGION_BANKS))
            write_segment(out, job, name, node->region, attributes);
    }
}

/* Within each region, segments must come in the order of their addresses. */
static void write_segments(GString *out, const LinkJob *job)
{
    write_segment(out, job, "ZEROPAGE", REGION_ZERO_PAGE, "type=zp");
    write_aligned_segments(out, job, false);
    write_segment(out, job, "CODE", REGION_FIXED, "type=ro");
    write_segment(out, job, "ONCE", REGION_FIXED, "type=ro");
    write_segment(out, job, "RODATA", REGION_FIXED, "type=ro");
    for (uint32_t region = REGION_RAM; region <= REGION_WORK_RAM; region++) {
        g_autofree char *data = ld65_section_for(PIECE_INITIALISED, region);
        g_autofree char *zeros = ld65_section_for(PIECE_VARIABLE, region);
        g_autofree char *attributes = g_strdup_printf("type=rw, define=yes, run=R%u", region);
        write_segment(out, job, data, REGION_FIXED, attributes);
        write_segment(out, job, zeros, region, "type=bss, define=yes");
    }
    for (uint32_t bank = 1; bank <= job->layout->last_bank; bank++) {
        g_autofree char *code = ld65_section_for(PIECE_CODE, bank);
        g_autofree char *constants = ld65_section_for(PIECE_CONSTANT, bank);
        write_segment(out, job, code, bank, "type=ro");
        write_segment(out, job, constants, bank, "type=ro");
    }
    write_aligned_segments(out, job, true);
}

static char *write_configuration(const LinkJob *job, const Ld65Script *script)
{
    const Layout *layout = job->layout;
    GString *out = g_string_new("MEMORY {\n");
    for (uint32_t i = REGION_BANKS; i < REGIONS; i++)
        g_string_append_printf(out, "R%u: start=%u, size=%u, file=\"\", define=yes;\n", i,
                               layout->regions[i].start, layout->regions[i].size);
    g_string_append_printf(out, "%s}\nSEGMENTS {\n", script->memory);
    write_segments(out, job);
    g_string_append_printf(out,
                           "%s}\nSYMBOLS {\n%s"
                           "__STACKSIZE__: type=export, value=%u;\n"
                           "cw_stack_top: type=export, value=%u;\n"
                           "cw_is_banked: type=export, value=%d;\n"
                           "}\n",
                           script->segments, script->symbols, script->stack_size, script->stack_top,
                           layout->wiring->last_bank != 0);
    g_string_append(out, "FEATURES {\nCONDES: type=constructor, label=cw_constructors, "
                         "count=cw_constructor_count, segment=ONCE;\n}\n");
    return g_string_free(out, false);
}

/* ---- The linker's results ---- */

static void count_segment(LinkJob *job, const char *name, uint32_t size)
{
    if (g_str_has_prefix(name, "BANK"))
        job->used[MIN(strtoul(name + strlen("BANK"), NULL, 10), REGION_BANKS - 1)] += size;
    if (strcmp(name, "ZEROPAGE") == 0)
        job->used[REGION_ZERO_PAGE] += size;
    if (g_strv_contains((const char *[]){"CODE", "ONCE", "RODATA", "DATA", "WORK_DATA", NULL},
                        name))
        job->used[REGION_FIXED] += size;
    if (strcmp(name, "DATA") == 0 || strcmp(name, "BSS") == 0)
        job->used[REGION_RAM] += size;
    if (g_str_has_prefix(name, "WORK_"))
        job->used[REGION_WORK_RAM] += size;
}

/* The map has a line of name, start, end, size and alignment for each, even after an overflow. */
static void read_sizes(LinkJob *job, const char *map)
{
    g_autoptr(GRegex) row = g_regex_new("^(\\w+) +[0-9A-F]{6} +[0-9A-F]{6} +([0-9A-F]{6}) ",
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(row, map, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) fields = g_match_info_fetch_all(match);
        count_segment(job, fields[1], strtoul(fields[2], NULL, 16));
    }
}

bool ld65_link(LinkJob *job, const Ld65Script *script, GError **error)
{
    g_autofree char *configuration = write_configuration(job, script);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "ld65", "-C", LINKED_NAME ".cfg", "-m", LINKED_NAME ".map",
                            "-Ln", LINKED_NAME ".lbl", "--dbgfile", LINKED_NAME ".dbg", "-o",
                            LINKED_NAME ".rom", NULL);
    for (unsigned i = 0; i < job->objects->len; i++)
        g_strv_builder_add(command, job->objects->pdata[i]);
    g_strv_builder_add(command, "none.lib");
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(ToolRun) run = {.argv = (const char **)argv};
    if (!workshop_write(job->workshop, LINKED_NAME ".cfg", configuration, -1, error) ||
        !workshop_run(job->workshop, &run, error))
        return false;
    job->messages = g_steal_pointer(&run.messages);
    backend_read_undefined(job, "Unresolved external ");
    g_autofree char *map = workshop_read_text(job->workshop, LINKED_NAME ".map", NULL);
    read_sizes(job, map ? map : "");
    if (!run.succeeded)
        return true;
    GBytes *rom = workshop_read(job->workshop, LINKED_NAME ".rom", error);
    job->rom = rom ? g_bytes_unref_to_array(rom) : NULL;
    return rom;
}
