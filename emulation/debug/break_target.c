#include "emulation/debug/break_target.h"

#include <glib/gi18n.h>
#include <string.h>

#include "emulation/debug/breakpoints.h"
#include "emulation/debug/code.h"
#include "emulation/refuse.h"

#define HEX "(?:\\$|0x)?([[:xdigit:]]{1,6})"
#define MARKED_HEX "(?:\\$|0x)([[:xdigit:]]{1,6})"

enum {
    MOST_GROUPS = 3
};

/* The pattern's groups from [1] on, of which those that took no part are empty; or NULL. */
static GStrv match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;
    if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(regex, text, 0, &info))
        return NULL;
    GStrv groups = g_new0(char *, MOST_GROUPS + 2);
    for (int i = 0; i <= MOST_GROUPS; i++) {
        char *group = g_match_info_fetch(info, i);
        groups[i] = g_strdup(group ? group : "");
        g_free(group);
    }
    return groups;
}

static uint32_t hex(const char *digits)
{
    return g_ascii_strtoull(digits, NULL, 16);
}

char *breakpoint_split_line(const char *where, uint32_t *line)
{
    g_auto(GStrv) parts = match("^\\s*(.*\\.\\w+)\\s*:\\s*(\\d{1,9})\\s*$", where);
    if (!parts)
        return NULL;
    *line = g_ascii_strtoull(parts[2], NULL, 10);
    return g_strdup(parts[1]);
}

/* ---- Code ---- */

static bool add_address(const Machine *machine, const char *bank, uint32_t address, GArray *sites,
                        GError **error)
{
    const MachineMemory rom = machine_memory(machine, MEMORY_ROM);
    /* On a wider bus, listings write the top of the address as its bank. */
    if (*bank && machine_last_address(machine) > UINT16_MAX && address <= UINT16_MAX) {
        address |= MIN(hex(bank), UINT16_MAX) << 16;
        bank = "";
    }
    CodeSite site = {.address = address};
    if (address > machine_last_address(machine))
        return REFUSE(error, _("$%X is past the console’s last address"), address);
    /* There a byte may have several addresses, and the program may run it at any of them. */
    if (address > UINT16_MAX) {
        site.place = machine_locate(machine, address);
        if (site.place.memory == MEMORY_NONE)
            return REFUSE(error, _("there is no memory at $%X"), address);
    }
    if (*bank) {
        if (hex(bank) >= MAX(rom.size / rom.bank_size, 1))
            return REFUSE(error, _("the ROM has no bank $%X"), hex(bank));
        if (machine_locate(machine, address).memory != MEMORY_ROM)
            return REFUSE(error, _("$%04X is not in the ROM, so it takes no bank"), address);
        site.place = (Place){MEMORY_ROM, hex(bank) * rom.bank_size + address % rom.bank_size};
    }
    g_array_append_val(sites, site);
    return true;
}

/* A banked function shares its name with its stub, which is only a label. */
static bool add_function(const Symbols *symbols, const char *name, GArray *sites, GError **error)
{
    const Symbol *first = symbols_find(symbols, name);
    for (const Symbol *symbol = first; symbol; symbol = symbols_find_next(symbols, symbol)) {
        const CodeSite site = code_body(symbols, symbol);
        if (symbol->kind == SYMBOL_FUNCTION ||
            (symbol->kind == SYMBOL_LABEL && first->kind == SYMBOL_LABEL))
            g_array_append_val(sites, site);
    }
    return sites->len > 0 || REFUSE(error, _("the program has no function called “%s”"), name);
}

bool break_target_code(const Session *session, const char *where, GArray *sites, uint32_t *line,
                       GError **error)
{
    g_autofree char *file = breakpoint_split_line(where, line);
    if (file) {
        *line = code_find_line(session, file, *line, sites);
        return *line > 0 || REFUSE(error, _("this line has no code in the running game"));
    }
    g_autofree char *name = g_strstrip(g_strdup(where));
    g_auto(GStrv) parts = match("^(?:" HEX ":|(?=[$\\d]))" HEX "$", name);
    if (parts)
        return add_address(session_machine(session), parts[1], hex(parts[2]), sites, error);
    return add_function(session_symbols(session), name, sites, error);
}

/* ---- Memory ---- */

static bool is_video(MemoryKind kind)
{
    return kind == MEMORY_VIDEO || kind == MEMORY_TILES || kind == MEMORY_SPRITES ||
           kind == MEMORY_PALETTES;
}

/* By the console's name for it, or by a word that is the same on every console. */
static MemoryKind find_video_memory(const Machine *machine, const char *name)
{
    static const char *const words[MEMORY_KINDS] = {
        [MEMORY_VIDEO] = "VRAM",
        [MEMORY_TILES] = "CHR",
        [MEMORY_SPRITES] = "OAM",
        [MEMORY_PALETTES] = "PALETTE",
    };
    for (MemoryKind kind = 0; kind < MEMORY_KINDS; kind++) {
        const char *own = is_video(kind) ? machine_memory(machine, kind).name : NULL;
        if (is_video(kind) && (g_ascii_strcasecmp(words[kind], name) == 0 ||
                               (own && g_ascii_strcasecmp(own, name) == 0)))
            return kind;
    }
    return MEMORY_NONE;
}

static bool set_range(WatchTarget *target, const char *first, const char *last, uint32_t limit,
                      GError **error)
{
    const uint32_t end = *last ? hex(last) : *first ? hex(first) : limit - 1;
    target->address = hex(first);
    target->size = end + 1 - target->address;
    if (end < target->address)
        return REFUSE(error, _("the range ends before it starts"));
    return end < limit || REFUSE(error, _("$%X is past the end, which is $%X"), end, limit - 1);
}

static bool set_variable(const Session *session, const char *where, WatchTarget *target,
                         GError **error)
{
    const Machine *machine = session_machine(session);
    Value *value = &target->value;
    target->variable = expression_parse(where, session_symbols(session), error);
    if (!target->variable || !expression_evaluate(target->variable, machine, value, error))
        return false;
    if (!value->in_memory || value->type->size == 0)
        return REFUSE(error, _("“%s” is not a variable in memory"), where);
    target->place = value->place;
    target->address = value->address;
    target->size =
        value->bit_width ? (value->bit_offset + value->bit_width + 7U) / 8 : value->type->size;
    return true;
}

bool break_target_memory(const Session *session, const char *where, WatchTarget *target,
                         GError **error)
{
    const Machine *machine = session_machine(session);
    g_auto(GStrv) range = match("^\\s*" MARKED_HEX "(?:\\s*-\\s*" HEX ")?\\s*$", where);
    if (range)
        return set_range(target, range[1], range[2], machine_last_address(machine) + 1, error);
    g_auto(GStrv) parts = match("^\\s*(\\w+)(?:\\s+" HEX "(?:\\s*-\\s*" HEX ")?)?\\s*$", where);
    const bool is_name = parts && !*parts[2] && symbols_find(session_symbols(session), parts[1]);
    const MemoryKind kind = parts && !is_name ? find_video_memory(machine, parts[1]) : MEMORY_NONE;
    if (kind == MEMORY_NONE)
        return set_variable(session, where, target, error);
    const uint32_t size = machine_memory(machine, kind).size;
    if (size == 0)
        return REFUSE(error, _("this console has no memory called “%s”"), parts[1]);
    const bool valid = set_range(target, parts[2], parts[3], size, error);
    target->is_video = true;
    target->place = (Place){kind, target->address};
    return valid;
}
