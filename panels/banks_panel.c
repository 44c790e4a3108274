/* Banks: how full each is and of what, which are in view now, and who switched them. */
#include <glib/gi18n.h>

#include "emulation/debug/views/banks.h"
#include "panels/panels.h"
#include "panels/source_link.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/pair.h"
#include "panels/widgets/status.h"

#define NEARLY_FULL 0.9

enum {
    USAGE_NAME,
    USAGE_BYTES,
    USAGE_SHARE,
    USAGE_NOTE,
};

enum {
    WINDOW_NAME,
    WINDOW_RANGE,
    WINDOW_SHOWS,
};

enum {
    SWITCH_FRAME,
    SWITCH_WINDOW,
    SWITCH_BANKS,
    SWITCH_CALLER,
};

static const TableColumn usage_columns[] = {
    {N_("Bank"), 18, COLUMN_EXPAND | COLUMN_BUTTON},
    {N_("Bytes"), 6, COLUMN_RIGHT},
    {N_("Share"), 9, COLUMN_RIGHT},
    {"", 13, COLUMN_RIGHT},
    {0},
};

enum {
    LONG_RANGE_CHARACTERS = 15 /* two addresses of 24 bits */
};

static const TableColumn window_columns[] = {
    {N_("Window"), 15, 0},
    {N_("Addresses"), 15, 0},
    {N_("Shows"), 10, COLUMN_EXPAND},
    {0},
};

static const TableColumn switch_columns[] = {
    {N_("Frame"), 6, COLUMN_RIGHT},
    {N_("Window"), 10, 0},
    {N_("Switch"), 7, 0},
    {N_("By"), 12, COLUMN_EXPAND | COLUMN_BUTTON},
    {0},
};

/* A bank, one of its files, or one of that file's symbols. */
typedef struct UsageRow {
    const BankUsage *bank;
    const FileUsage *file;
    const SymbolUsage *symbol;
} UsageRow;

typedef struct BanksPanel {
    Panel panel;
    GArray *usage;        /* BankUsage; measured once for each game */
    GHashTable *unfolded; /* of those banks and their files */
    GArray *rows;         /* UsageRow */
    Mapping mapping;
    const char *memories[MEMORY_KINDS];
    bool has_record;
    BankRecord record;
    BankHistory history; /* with a ring of its own */

    CwTable *usage_table, *windows, *switches;
    GtkWidget *status;
} BanksPanel;

/* ---- How full they are ---- */

static void list_usage(BanksPanel *self)
{
    g_array_set_size(self->rows, 0);
    for (uint32_t i = 0; i < self->usage->len; i++) {
        UsageRow row = {&g_array_index(self->usage, BankUsage, i), NULL, NULL};
        if (row.bank->used == 0 &&
            (row.bank->memory != MEMORY_ROM || panel_machine_info(&self->panel)->runs_from_ram))
            continue;
        g_array_append_val(self->rows, row);
        for (uint32_t j = 0;
             g_hash_table_contains(self->unfolded, row.bank) && j < row.bank->files->len; j++) {
            row = (UsageRow){row.bank, &g_array_index(row.bank->files, FileUsage, j), NULL};
            g_array_append_val(self->rows, row);
            for (uint32_t k = 0;
                 g_hash_table_contains(self->unfolded, row.file) && k < row.file->symbols->len;
                 k++) {
                row.symbol = &g_array_index(row.file->symbols, SymbolUsage, k);
                g_array_append_val(self->rows, row);
            }
        }
    }
    cw_table_set_rows(self->usage_table, self->rows->len);
}

static bool is_in_view(const BanksPanel *self, const BankUsage *bank)
{
    for (uint32_t i = 0; i < self->mapping.count; i++) {
        const MachineWindow *window = &self->mapping.windows[i];
        const uint32_t start = bank->bank * bank->size;
        if (window->place.memory == bank->memory && window->place.offset < start + bank->size &&
            start < window->place.offset + window->size)
            return true;
    }
    return false;
}

static void put_usage_name(const BanksPanel *self, const UsageRow *row, TableCell *cell)
{
    const void *fold = row->file ? (const void *)row->file : row->bank;
    const char *arrow = g_hash_table_contains(self->unfolded, fold) ? "▾" : "▸";
    if (row->symbol) {
        table_cell_printf(cell, "    %s", row->symbol->symbol->name);
    } else if (row->file) {
        table_cell_printf(cell, "  %s %s", arrow,
                          row->file->file ? row->file->file->name : _("(symbols)"));
    } else {
        table_cell_printf(cell, "%s %s %u", row->bank->files->len ? arrow : " ", row->bank->name,
                          row->bank->bank);
        cell->tone = is_in_view(self, row->bank) ? TONE_PLAIN : TONE_DIM;
    }
}

static void put_usage_note(const UsageRow *row, SourceRole role, TableCell *cell)
{
    const char *const roles[SOURCE_ROLES] = {"", _("library"), _("assets")};
    cell->tone = TONE_DIM;
    if (row->symbol)
        table_cell_printf(cell, "$%04X", row->symbol->symbol->address);
    else if (row->file)
        table_cell_printf(cell, "%s", roles[role]);
    else
        table_cell_printf(cell, _("%u free"), row->bank->size - row->bank->used);
}

static void get_usage_cell(void *data, uint32_t index, uint32_t column, TableCell *cell)
{
    const BanksPanel *self = data;
    const UsageRow *row = &g_array_index(self->rows, UsageRow, index);
    const uint32_t bytes = row->symbol ? row->symbol->size
                           : row->file ? row->file->size
                                       : row->bank->used;
    const SourceRole role = row->file && row->file->file ? row->file->file->role : SOURCE_GAME;
    if (column == USAGE_NAME) {
        put_usage_name(self, row, cell);
    } else if (column == USAGE_BYTES) {
        table_cell_printf(cell, "%s%u", row->bank->estimated ? "~" : "", bytes);
    } else if (column == USAGE_SHARE) {
        cell->bar = (double)bytes / row->bank->size;
        cell->bar_tone = row->file                  ? TONE_SERIES + role
                         : cell->bar >= NEARLY_FULL ? TONE_WARNING
                                                    : TONE_GOOD;
        table_cell_printf(cell, "%.1f%%", 100 * cell->bar);
    } else {
        put_usage_note(row, role, cell);
    }
}

static void on_usage_activate(void *data, uint32_t index, uint32_t column G_GNUC_UNUSED)
{
    BanksPanel *self = data;
    const UsageRow *row = &g_array_index(self->rows, UsageRow, index);
    if (row->symbol) {
        source_link_follow(&self->panel, row->symbol->symbol->source);
        return;
    }
    void *fold = row->file ? (void *)row->file : (void *)row->bank;
    if (!g_hash_table_remove(self->unfolded, fold))
        g_hash_table_add(self->unfolded, fold);
    list_usage(self);
}

/* ---- Windows and switches ---- */

static void get_window_cell(void *data, uint32_t row, uint32_t column, TableCell *cell)
{
    const BanksPanel *self = data;
    const MachineWindow *window = &self->mapping.windows[row];
    cell->tone = window->switchable && column != WINDOW_RANGE ? TONE_PLAIN : TONE_DIM;
    if (column == WINDOW_NAME)
        table_cell_printf(cell, "%s", window->name);
    else if (column == WINDOW_RANGE)
        table_cell_printf(cell, "$%04X–$%04X", window->address, window->address + window->size - 1);
    else if (banks_shown_in(window) == NO_BANK)
        table_cell_printf(cell, "%s", _("nothing"));
    else
        table_cell_printf(cell, "%s %u", self->memories[window->place.memory], window->bank);
}

static const BankSwitch *switch_in_row(const BanksPanel *self, uint32_t row)
{
    return ring_at(&self->history.switches, ring_first(&self->history.switches) + row);
}

static char *describe_bank(int32_t bank)
{
    return bank == NO_BANK ? g_strdup(_("off")) : g_strdup_printf("%d", bank);
}

static void get_switch_cell(void *data, uint32_t row, uint32_t column, TableCell *cell)
{
    const BankSwitch *entry = switch_in_row(data, row);
    g_autofree char *from = describe_bank(entry->from);
    g_autofree char *to = describe_bank(entry->to);
    if (column == SWITCH_FRAME) {
        table_cell_printf(cell, "%" G_GUINT64_FORMAT, entry->frame);
        cell->tone = TONE_DIM;
    } else if (column == SWITCH_WINDOW) {
        table_cell_printf(cell, "%s", entry->window);
    } else if (column == SWITCH_BANKS) {
        table_cell_printf(cell, "%s → %s", from, to);
    } else {
        source_link_put(cell, &entry->where);
    }
}

static void on_switch_activate(void *data, uint32_t row, uint32_t column G_GNUC_UNUSED)
{
    source_link_follow(data, switch_in_row(data, row)->where.line);
}

static void show_status(BanksPanel *self)
{
    const BankRecord *record = &self->record;
    g_autoptr(GString) text = g_string_new(panel_machine_info(&self->panel)->cartridge);
    g_string_append_printf(text, _(" · switches in the last frame: %u"),
                           self->history.in_last_frame);
    if (!self->has_record)
        g_string_append(text, _(" · no library record"));
    else if (record->agrees && record->selected > 0 && record->selected != record->mapped)
        g_string_append_printf(text, _(" · bank %d comes back into view after this interrupt"),
                               record->selected);
    else if (record->agrees)
        g_string_append_printf(text, _(" · the library agrees that bank %d is in view"),
                               record->mapped);
    else
        g_string_append_printf(text, _(" · ⚠ the library chose bank %d, but the mapper shows %d"),
                               record->selected, record->mapped);
    if (self->has_record && record->requested != NO_BANK)
        g_string_append_printf(text, _(" · bank_get_current() is %d"), record->requested);
    controls_set_status(self->status, "%s", text->str);
}

/* ---- The panel ---- */

static const char *read_model(void *data, Session *session)
{
    BanksPanel *self = data;
    const BankHistory *history = session_observer(session, &banks_observer);
    if (!self->usage)
        self->usage = bank_usage_measure(session);
    mapping_read(&self->mapping, session_machine(session));
    for (MemoryKind kind = MEMORY_ROM; kind < MEMORY_KINDS; kind++)
        self->memories[kind] = machine_memory(session_machine(session), kind).name;
    self->has_record = banks_read_record(&self->record, session);
    self->history.in_last_frame = history->in_last_frame;
    ring_catch_up(&self->history.switches, &history->switches);
    return NULL;
}

static void show(void *data)
{
    BanksPanel *self = data;
    list_usage(self);
    for (uint32_t i = 0; i < self->mapping.count; i++) {
        if (self->mapping.windows[i].address > UINT16_MAX)
            cw_table_widen(self->windows, WINDOW_RANGE, LONG_RANGE_CHARACTERS);
    }
    cw_table_set_rows(self->windows, self->mapping.count);
    cw_table_set_rows(self->switches, ring_count(&self->history.switches));
    show_status(self);
}

static void session_changed(void *data)
{
    BanksPanel *self = data;
    cw_table_set_rows(self->usage_table, 0);
    cw_table_set_rows(self->switches, 0);
    g_hash_table_remove_all(self->unfolded);
    g_clear_pointer(&self->usage, g_array_unref);
}

static CwTable *new_table(BanksPanel *self, const char *name, const TableSource *source,
                          const TableColumn *columns)
{
    CwTable *table = cw_table_new(name, source, self);
    cw_table_set_columns(table, columns);
    return table;
}

static GtkWidget *build(void *data)
{
    static const TableSource usage = {.cell = get_usage_cell, .activate = on_usage_activate};
    static const TableSource windows = {.cell = get_window_cell};
    static const TableSource switches = {.cell = get_switch_cell, .activate = on_switch_activate};
    BanksPanel *self = data;
    self->unfolded = g_hash_table_new(NULL, NULL);
    self->rows = g_array_new(false, false, sizeof(UsageRow));
    self->usage_table = new_table(self, _("How full each bank is"), &usage, usage_columns);
    self->windows = new_table(self, _("Windows"), &windows, window_columns);
    self->switches = new_table(self, _("Bank switches"), &switches, switch_columns);
    cw_table_set_placeholder(self->switches, _("No bank has been switched."));
    cw_table_set_follows_end(self->switches, true);
    self->status = cw_status_new(2);
    GtkWidget *mapper = cw_pair_new(self->windows, self->switches, 0.48F, 0.5F);
    return controls_column(cw_pair_new(self->usage_table, mapper, 0.37F, 0.4F), self->status, NULL);
}

static void clear(void *data)
{
    BanksPanel *self = data;
    g_clear_pointer(&self->usage, g_array_unref);
    g_hash_table_unref(self->unfolded);
    g_array_unref(self->rows);
    g_free(self->history.switches.items);
}

const PanelKind banks_panel = {
    .id = "banks",
    .title = N_("Banks"),
    .icon = "cw-banks-symbolic",
    .edge = PANEL_AREA_END,
    .presets = PRESET_CODE | PRESET_PERFORMANCE,
    .view = &banks_view,
    .size = sizeof(BanksPanel),
    .build = build,
    .read = read_model,
    .show = show,
    .session_changed = session_changed,
    .clear = clear,
};
