#include "emulation/debug/views/bank_usage.h"

#include "emulation/debug/mapping.h"

static void clear_file(void *file)
{
    g_array_unref(((FileUsage *)file)->symbols);
}

static void clear_bank(void *bank)
{
    g_array_unref(((BankUsage *)bank)->files);
}

static int compare_symbols(const void *a, const void *b)
{
    return (int)((const SymbolUsage *)b)->size - (int)((const SymbolUsage *)a)->size;
}

static int compare_files(const void *a, const void *b)
{
    return (int)((const FileUsage *)b)->size - (int)((const FileUsage *)a)->size;
}

static void add_symbol(BankUsage *bank, const Symbol *symbol, uint32_t size)
{
    uint32_t index = bank->files->len;
    while (index > 0 &&
           g_array_index(bank->files, FileUsage, index - 1).file != symbol->source.file)
        index--;
    if (index == 0) {
        const FileUsage added = {symbol->source.file, 0,
                                 g_array_new(false, false, sizeof(SymbolUsage))};
        index = g_array_append_val(bank->files, added)->len;
    }
    FileUsage *file = &g_array_index(bank->files, FileUsage, index - 1);
    const SymbolUsage usage = {symbol, size};
    file->size += size;
    g_array_append_val(file->symbols, usage);
}

/* The banks of one memory, and how far through it the bytes have been counted. */
typedef struct Survey {
    BankUsage *banks;
    MemoryKind memory;
    uint32_t bank_size, size;
    uint32_t counted;
} Survey;

/* Counts each byte once, though ranges may overlap or cross banks. Without a symbol, the range
 * is a section. */
static void count_range(Survey *survey, Place place, uint32_t size, const Symbol *symbol)
{
    if (place.memory != survey->memory)
        return;
    const uint32_t end = MIN((uint64_t)place.offset + size, survey->size);
    for (uint32_t at = MAX(place.offset, survey->counted); at < end; at = survey->counted) {
        BankUsage *bank = &survey->banks[at / survey->bank_size];
        const uint32_t in_bank = at % survey->bank_size;
        uint32_t part = MIN(end - at, survey->bank_size - in_bank);
        survey->counted = at + part;
        if (bank->estimated)
            part = MIN(part, bank->used - MIN(in_bank, bank->used));
        if (!symbol)
            bank->used += part;
        else if (part > 0)
            add_symbol(bank, symbol, part);
    }
}

static uint32_t length_without_padding(const uint8_t *bytes, uint32_t size)
{
    const uint8_t padding = bytes[size - 1];
    while (size > 0 && bytes[size - 1] == padding && (padding == 0 || padding == UINT8_MAX))
        size--;
    return size;
}

static void survey_memory(Survey survey, const Symbols *symbols)
{
    uint32_t count = 0;
    const Section *sections = symbols_sections(symbols, &count);
    for (uint32_t i = 0; i < count; i++)
        count_range(&survey, sections[i].place, sections[i].size, NULL);
    survey.counted = 0;
    const Symbol *all = symbols_list(symbols, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (symbols_at(symbols, all[i].place) == &all[i])
            count_range(&survey, all[i].place, all[i].size, &all[i]);
    }
}

/* Variables at fixed addresses are in no section. */
static void finish_bank(BankUsage *bank)
{
    uint32_t named = 0;
    g_array_sort(bank->files, compare_files);
    for (uint32_t i = 0; i < bank->files->len; i++) {
        const FileUsage *file = &g_array_index(bank->files, FileUsage, i);
        g_array_sort(file->symbols, compare_symbols);
        named += file->size;
    }
    bank->used = MAX(bank->used, named);
}

static void add_memory(GArray *banks, const Session *session, MemoryKind kind, bool estimated)
{
    const MachineMemory memory = machine_memory(session_machine(session), kind);
    const uint32_t bank_size = memory.bank_size ? memory.bank_size : memory.size;
    const uint32_t first = banks->len;
    const uint32_t room = kind == MEMORY_ROM && memory.bank_size && !estimated
                              ? mapping_rom_bank_room(session_machine(session))
                              : bank_size;
    const uint32_t chip = kind == MEMORY_ROM && !estimated
                              ? machine_info(session_machine(session))->rom_chip_size
                              : 0;
    for (uint32_t start = 0; start < memory.size; start += bank_size) {
        const uint32_t size = chip ? chip : MIN(room, memory.size - start);
        const BankUsage bank = {
            .memory = kind,
            .name = memory.name,
            .bank = start / bank_size,
            .size = size,
            .used = estimated ? length_without_padding(memory.bytes + start, size) : 0,
            .estimated = estimated,
            .files = g_array_new(false, false, sizeof(FileUsage)),
        };
        g_array_set_clear_func(bank.files, clear_file);
        g_array_append_val(banks, bank);
    }
    if (banks->len > first)
        survey_memory(
            (Survey){&g_array_index(banks, BankUsage, first), kind, bank_size, memory.size, 0},
            session_symbols(session));
}

GArray *bank_usage_measure(const Session *session)
{
    static const MemoryKind rams[] = {MEMORY_RAM, MEMORY_HIGH_RAM, MEMORY_CARTRIDGE_RAM};
    GArray *banks = g_array_new(false, false, sizeof(BankUsage));
    g_array_set_clear_func(banks, clear_bank);
    uint32_t sections = 0;
    symbols_sections(session_symbols(session), &sections);
    add_memory(banks, session, MEMORY_ROM, sections == 0);
    for (size_t i = 0; sections > 0 && i < G_N_ELEMENTS(rams); i++)
        add_memory(banks, session, rams[i], false);
    for (uint32_t i = 0; i < banks->len; i++)
        finish_bank(&g_array_index(banks, BankUsage, i));
    return banks;
}
