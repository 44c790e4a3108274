/* Files that list names and addresses and no more: .sym, .noi and .mlb. */
#include "emulation/debug/formats/import.h"

#include <glib/gi18n.h>
#include <string.h>

#include "emulation/file.h"

/* These files have no paths, so a no-break space can only be meant as a space. */
static char *with_plain_spaces(char *line)
{
    for (char *at = line; (at = strstr(at, NO_BREAK_SPACE));)
        memset(at, ' ', strlen(NO_BREAK_SPACE));
    return g_strstrip(line);
}

/* Cuts the next word off `text`. */
static char *take_word(char **text)
{
    char *word = *text + strspn(*text, " \t");
    char *end = word + strcspn(word, " \t");
    *text = end + (*end != '\0');
    *end = '\0';
    return word;
}

static void add_label(Import *import, const char *label, uint32_t bank, uint32_t address)
{
    symbols_add(import->symbols, (Symbol){.name = import_c_name(label),
                                          .in_c = label[0] == '_',
                                          .place = import_place(import->machine, bank, address),
                                          .address = address});
}

/* ---- .sym: "01:4000 name" ---- */

typedef struct SymImport {
    Import import;
    bool skipping; /* in a [section] that does not list labels, or in an assembler's listing */
} SymImport;

/* As ld65 lists them: "al 00C000 .name". */
static bool read_vice_label(Import *import, char *rest)
{
    uint32_t address = 0;
    const char *name = import_hex(&rest, &address) ? take_word(&rest) : "";
    if (name[0] != '.' || !name[1])
        return false;
    add_label(import, name + 1, 0, address & 0xFFFF);
    return true;
}

static bool read_sym_line(Import *import, char *line)
{
    SymImport *sym = (SymImport *)import;
    line = with_plain_spaces(line);
    line[strcspn(line, ";")] = '\0';
    /* SDCC's assembler leaves a table of this name too, with no final addresses in it. */
    sym->skipping |= strstr(line, "ASxxxx Assembler") != NULL;
    if (line[0] == '[')
        sym->skipping = g_ascii_strcasecmp(g_strchomp(line), "[labels]") != 0;
    if (line[0] == '[' || line[0] == '\0' || sym->skipping ||
        g_ascii_strncasecmp(line, "BOOT:", strlen("BOOT:")) == 0)
        return true;

    uint32_t bank = 0;
    uint32_t address = 0;
    if (g_str_has_prefix(line, "al "))
        return read_vice_label(import, line + strlen("al "));
    if (!import_hex(&line, &bank))
        return false;
    /* With no bank, it is a constant. */
    if (*line != ':')
        return g_ascii_isspace(*line);
    line++;
    if (!import_hex(&line, &address) || !g_ascii_isspace(*line))
        return false;
    const char *name = take_word(&line);
    if (*name)
        add_label(import, name, bank, address);
    return *name != '\0';
}

bool import_sym(Symbols *symbols, const char *path, const Machine *machine, GError **error)
{
    SymImport sym = {.import = {symbols, machine, NULL}};
    const bool read = import_lines(&sym.import, path, read_sym_line,
                                   _("a bank, an address and a name, as in “01:4000 main”"), error);
    g_free(sym.import.text);
    return read;
}

/* ---- .noi: "DEF name 0x14000" ---- */

typedef struct NoiImport {
    Import import;
    GHashTable *starts, *lengths; /* of areas, by name */
} NoiImport;

static bool is_bookkeeping(const char *name)
{
    return strchr(name, '$') || name[0] == '.' || g_str_has_prefix(name, "b_") ||
           g_str_has_prefix(name, "___bank_");
}

static bool read_noi_line(Import *import, char *line)
{
    NoiImport *noi = (NoiImport *)import;
    line = with_plain_spaces(line);
    const char *command = take_word(&line);
    if (g_ascii_strcasecmp(command, "DEF") != 0)
        return g_ascii_isalpha(*command) || *command == ';' || !*command;
    char *name = take_word(&line);
    char *number = take_word(&line);
    uint32_t value = 0;
    if (!import_hex(&number, &value) || *number)
        return false;
    if (g_str_has_prefix(name, "s__"))
        g_hash_table_insert(noi->starts, name + strlen("s__"), GUINT_TO_POINTER(value));
    else if (g_str_has_prefix(name, "l__"))
        g_hash_table_insert(noi->lengths, name + strlen("l__"), GUINT_TO_POINTER(value));
    else if (!is_bookkeeping(name))
        add_label(import, name, value >> 16, value & 0xFFFF);
    return true;
}

static void add_area(void *name, void *start, void *data)
{
    const NoiImport *noi = data;
    const uint32_t address = GPOINTER_TO_UINT(start) & 0xFFFF;
    const Place place = import_place(noi->import.machine, GPOINTER_TO_UINT(start) >> 16, address);
    const uint32_t size = GPOINTER_TO_UINT(g_hash_table_lookup(noi->lengths, name));
    if (size > 0 && place.memory != MEMORY_NONE)
        symbols_add_section(noi->import.symbols, (Section){name, place, address, size});
}

bool import_noi(Symbols *symbols, const char *path, const Machine *machine, GError **error)
{
    g_autoptr(GHashTable) starts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) lengths = g_hash_table_new(g_str_hash, g_str_equal);
    NoiImport noi = {{symbols, machine, NULL}, starts, lengths};
    const bool read = import_lines(&noi.import, path, read_noi_line,
                                   _("a name and an address, as in “DEF _main 0x150”"), error);
    g_hash_table_foreach(starts, add_area, &noi);
    g_free(noi.import.text);
    return read;
}

/* ---- .mlb: "P:01F0-01F3:name:comment" ---- */

static MemoryKind mlb_memory(const char *name)
{
    static const struct {
        const char *name;
        MemoryKind memory;
    } memories[] = {
        {"P", MEMORY_ROM},
        {"R", MEMORY_RAM},
        {"S", MEMORY_CARTRIDGE_RAM},
        {"W", MEMORY_CARTRIDGE_RAM},
        {"NesPrgRom", MEMORY_ROM},
        {"NesInternalRam", MEMORY_RAM},
        {"NesSaveRam", MEMORY_CARTRIDGE_RAM},
        {"NesWorkRam", MEMORY_CARTRIDGE_RAM},
        {"GbPrgRom", MEMORY_ROM},
        {"GbWorkRam", MEMORY_RAM},
        {"GbHighRam", MEMORY_HIGH_RAM},
        {"GbCartRam", MEMORY_CARTRIDGE_RAM},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) {
        if (g_ascii_strcasecmp(name, memories[i].name) == 0)
            return memories[i].memory;
    }
    return MEMORY_NONE;
}

/* Where the place is mapped now or, failing that, where it would be if it were switched in. */
static uint32_t likely_address(const Machine *machine, Place place)
{
    uint32_t address = 0;
    MachineWindow window;
    for (uint32_t i = 0; machine_window(machine, i, &window); i++) {
        const MemoryKind memory = import_place(machine, 0, window.address).memory;
        if (window.video_bus || memory != place.memory)
            continue;
        if (place.offset - window.place.offset < window.size)
            return window.address + place.offset - window.place.offset;
        if (window.switchable && address == 0)
            address = window.address + place.offset % window.size;
    }
    return address;
}

static bool read_mlb_line(Import *import, char *line)
{
    g_auto(GStrv) fields = g_strsplit(line, ":", 4);
    if (g_strv_length(fields) < 3)
        return false;
    char *range = g_strstrip(fields[1]);
    uint32_t first = 0;
    uint32_t last = 0;
    if (!import_hex(&range, &first))
        return false;
    const bool sized = *range == '-';
    range += sized;
    if ((sized && (!import_hex(&range, &last) || last < first)) || *range)
        return false;

    const Place place = {mlb_memory(g_strstrip(fields[0])), first};
    const char *name = g_strstrip(fields[2]);
    /* A line may carry only a comment, or name a register. */
    if (*name && place.memory != MEMORY_NONE)
        symbols_add(import->symbols, (Symbol){.name = import_c_name(name),
                                              .place = place,
                                              .address = likely_address(import->machine, place),
                                              .size = sized ? last - first + 1 : 0});
    return true;
}

bool import_mlb(Symbols *symbols, const char *path, const Machine *machine, GError **error)
{
    Import import = {symbols, machine, NULL};
    const bool read = import_lines(&import, path, read_mlb_line,
                                   _("a memory, an offset and a name, as in “P:01F0:main”"), error);
    g_free(import.text);
    return read;
}
