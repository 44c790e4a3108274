/* The memory editor: any memory as bytes, text and the game's own names. */
#include <glib/gi18n.h>

#include "emulation/debug/expression.h"
#include "emulation/debug/views/memory.h"
#include "panels/panels.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/table.h"
#include "panels/widgets/widget.h"
#include "panels/writer_link.h"

enum {
    MAX_ROW_BYTES = 16,
    CHARACTERS_FOR_LONG_ROWS = 96,
    CHARACTERS_FOR_TEXT = 58,
    GLOW_READS = 4,
    NO_DIGIT = -1,
};

typedef struct MemoryPanel {
    Panel panel;
    MemoryModel model;
    MemoryKind kinds[MEMORY_KINDS]; /* of the choices */
    CwTable *table;
    GtkDropDown *memory, *bank;
    GtkEditable *destination, *pattern;
    GtkWidget *status;
    uint32_t row_bytes;
    bool with_text;
    Place sought;      /* to go to once its memory has been read */
    int64_t cursor_to; /* an offset to go to once the table has its rows */
    int first_digit;   /* of a byte that is half typed */
} MemoryPanel;

static const Symbols *symbols_of(const MemoryPanel *self)
{
    return session_symbols(cw_context_session(self->panel.context));
}

static int64_t cursor_offset(const MemoryPanel *self)
{
    const int32_t row = cw_table_selected(self->table);
    const uint32_t column = CLAMP(cw_table_selected_column(self->table), 1, self->row_bytes) - 1;
    return row == TABLE_NO_ROW ? MEMORY_NOT_FOUND
                               : (int64_t)MIN(row * self->row_bytes + column, self->model.size - 1);
}

static void move_cursor(MemoryPanel *self, uint32_t offset)
{
    self->first_digit = NO_DIGIT;
    cw_table_select_cell(self->table, offset / self->row_bytes, 1 + offset % self->row_bytes);
    cw_panel_queue_refresh(self->panel.widget);
}

/* ---- Cells ---- */

static void put_offset(const MemoryModel *model, uint32_t offset, TableCell *cell)
{
    cell->tone = TONE_DIM;
    offset += model->base;
    if (model->bank_size && model->extent > model->bank_size)
        table_cell_printf(cell, "%02X:%04X ", offset / model->bank_size, offset % model->bank_size);
    else
        table_cell_printf(cell, "%04X ", offset);
}

static void put_byte(const MemoryPanel *self, uint32_t offset, TableCell *cell)
{
    const MemoryModel *model = &self->model;
    cell->read_only = offset >= model->size || memory_place(model, offset).memory == MEMORY_NONE;
    if (offset >= model->size)
        return;
    cell->tone = model->bytes[offset] ? TONE_PLAIN : TONE_DIM;
    cell->highlighted = model->heat[offset] > 0;
    if (self->first_digit != NO_DIGIT && offset == cursor_offset(self))
        table_cell_printf(cell, "%X_", self->first_digit);
    else
        table_cell_printf(cell, "%02X", model->bytes[offset]);
}

static void put_names(const MemoryPanel *self, uint32_t start, uint32_t end, TableCell *cell)
{
    const Symbol *last = NULL;
    cell->tone = TONE_DIM;
    for (uint32_t offset = start; offset < end; offset++) {
        const Place place = memory_place(&self->model, offset);
        const Symbol *symbol = symbols_at(symbols_of(self), place);
        if (!symbol || symbol == last)
            continue;
        g_autofree char *name = symbols_describe(symbols_of(self), place);
        g_strlcat(cell->text, last ? " " : "", sizeof cell->text);
        g_strlcat(cell->text, name, sizeof cell->text);
        if (place_equal(symbol->place, place))
            cell->tone = TONE_ACCENT;
        last = symbol;
    }
}

static void get_cell(void *data, uint32_t row, uint32_t column, TableCell *cell)
{
    const MemoryPanel *self = data;
    const uint32_t start = row * self->row_bytes;
    const uint32_t end = MIN(start + self->row_bytes, self->model.size);
    if (column == 0) {
        put_offset(&self->model, start, cell);
    } else if (column <= self->row_bytes) {
        put_byte(self, start + column - 1, cell);
    } else if (column == self->row_bytes + 1 && self->with_text) {
        cell->tone = TONE_DIM;
        for (uint32_t i = start; i < end; i++)
            cell->text[i - start] =
                g_ascii_isprint(self->model.bytes[i]) ? self->model.bytes[i] : '.';
    } else {
        put_names(self, start, end, cell);
    }
}

static char *get_tooltip(void *data, uint32_t row, uint32_t column)
{
    const MemoryPanel *self = data;
    const uint32_t offset = row * self->row_bytes + column - 1;
    if (column == 0 || column > self->row_bytes || offset >= self->model.size)
        return NULL;
    return symbols_describe(symbols_of(self), memory_place(&self->model, offset));
}

/* ---- Editing ---- */

static void poke(void *data, Session *session, const void *value)
{
    const MemoryPanel *self = data;
    machine_poke(session_machine(session), memory_place(&self->model, cursor_offset(self)),
                 *(const int64_t *)value);
}

static void store(MemoryPanel *self, int64_t value)
{
    panel_edit(&self->panel, poke, &value);
    move_cursor(self, MIN(cursor_offset(self) + 1, self->model.size - 1));
}

static bool on_edited(void *self, uint32_t row G_GNUC_UNUSED, uint32_t column G_GNUC_UNUSED,
                      const char *text)
{
    int64_t value = 0;
    if (!controls_parse_number(text, true, 0, UINT8_MAX, &value))
        return false;
    store(self, value);
    return true;
}

/* Nothing is stored until both digits are there, so the game never sees half a byte. */
static bool on_typed(void *data, uint32_t row G_GNUC_UNUSED, uint32_t column, gunichar character)
{
    MemoryPanel *self = data;
    const int digit = g_unichar_xdigit_value(character);
    if (digit < 0 || column == 0 || column > self->row_bytes ||
        memory_place(&self->model, cursor_offset(self)).memory == MEMORY_NONE)
        return false;
    if (self->first_digit == NO_DIGIT)
        self->first_digit = digit;
    else
        store(self, self->first_digit << 4 | digit);
    cw_panel_queue_refresh(self->panel.widget);
    return true;
}

static void on_selected(void *data, uint32_t row G_GNUC_UNUSED)
{
    MemoryPanel *self = data;
    self->first_digit = NO_DIGIT;
    cw_panel_queue_refresh(self->panel.widget);
}

/* ---- Going to and finding ---- */

/* An offset, or a bank and an offset as the table writes them. */
static bool parse_offset(const MemoryModel *model, const char *text, int64_t *offset)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    if (!parts[0] || !parts[1])
        return controls_parse_number(text, true, 0, model->extent - 1, offset);
    int64_t bank = 0;
    if (!model->bank_size ||
        !controls_parse_number(parts[0], true, 0, (model->extent - 1) / model->bank_size, &bank) ||
        !controls_parse_number(parts[1], true, 0, UINT16_MAX, offset))
        return false;
    *offset = MIN(bank * model->bank_size + *offset % model->bank_size, model->extent - 1);
    return true;
}

/* Of a variable or part of one, or else what an address or a pointer points at. */
static bool evaluate_place(Session *session, const char *text, Place *place, GError **error)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    g_autoptr(Expression) expression = expression_parse(text, session_symbols(session), error);
    const Machine *machine = session_machine(session);
    Value value;
    if (!expression || !expression_evaluate(expression, machine, &value, error))
        return false;
    const uint32_t address = value.in_memory ? value.address : value_integer(&value, machine);
    *place = value.place.memory != MEMORY_NONE ? value.place : machine_locate(machine, address);
    return true;
}

/* On a wide bus, the offset may lie in another bank. */
static void go_to(MemoryPanel *self, uint32_t offset)
{
    if (self->model.kind == MEMORY_BUS) {
        gtk_drop_down_set_selected(self->bank, offset / MEMORY_BUS_BANK);
        offset %= MEMORY_BUS_BANK;
    }
    self->cursor_to = offset;
    cw_panel_queue_refresh(self->panel.widget);
}

static void on_go(MemoryPanel *self)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->destination)));
    const Symbol *symbol = symbols_find(symbols_of(self), text);
    g_autoptr(GError) error = NULL;
    int64_t offset = 0;
    if (symbol)
        self->sought = symbol->place;
    else if (parse_offset(&self->model, text, &offset))
        go_to(self, offset);
    else if (!evaluate_place(cw_context_session(self->panel.context), text, &self->sought, &error))
        cw_context_say(self->panel.context, _("Cannot go to “%s”: %s"), text, error->message);
    else if (self->sought.memory == MEMORY_NONE)
        cw_context_say(self->panel.context, _("There is no memory at “%s”"), text);
    cw_panel_queue_refresh(self->panel.widget);
}

static int64_t search(const MemoryPanel *self, GBytes *pattern)
{
    const uint32_t from = self->model.base + cursor_offset(self) + 1;
    if (self->model.kind != MEMORY_BUS)
        return memory_search(&self->model, pattern, from);
    Session *session = cw_context_session(self->panel.context);
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    return memory_search_bus(session_machine(session), pattern, from);
}

static void on_find(MemoryPanel *self)
{
    const char *text = gtk_editable_get_text(self->pattern);
    g_autoptr(GBytes) pattern = memory_parse_pattern(text);
    const int64_t found = search(self, pattern);
    if (found == MEMORY_NOT_FOUND)
        cw_context_say(self->panel.context, _("“%s” is not in this memory"), text);
    else
        go_to(self, found);
}

/* ---- The panel ---- */

static void list_memories(MemoryPanel *self, const Machine *machine)
{
    const char *names[MEMORY_KINDS + 1] = {_("CPU addresses")};
    uint32_t count = 1;
    for (MemoryKind kind = MEMORY_ROM; kind < MEMORY_KINDS; kind++) {
        const MachineMemory memory = machine_memory(machine, kind);
        if (memory.size > 0) {
            self->kinds[count] = kind;
            names[count++] = memory.name;
        }
    }
    controls_set_choices(self->memory, names);
}

static void list_banks(MemoryPanel *self, const Machine *machine)
{
    const uint32_t count = machine_last_address(machine) / MEMORY_BUS_BANK + 1;
    if (count == g_list_model_get_n_items(gtk_drop_down_get_model(self->bank)))
        return;
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        names[i] = g_strdup_printf("$%02X", i);
    controls_set_choices(self->bank, (const char *const *)names);
}

static void read_chosen_memory(MemoryPanel *self, const Machine *machine)
{
    const MemoryKind kind = self->kinds[controls_chosen(self->memory)];
    const uint8_t glow = cw_context_paused(self->panel.context) ? 1 : GLOW_READS;
    if (kind == MEMORY_BUS)
        memory_read_bus(&self->model, machine, controls_chosen(self->bank) * MEMORY_BUS_BANK, glow);
    else
        memory_read(&self->model, machine, kind, glow);
}

static const char *read_model(void *data, Session *session)
{
    MemoryPanel *self = data;
    const Machine *machine = session_machine(session);
    list_memories(self, machine);
    list_banks(self, machine);
    /* It first opens where the game's variables are. */
    if (self->row_bytes == 0 && self->sought.memory == MEMORY_NONE)
        self->sought = (Place){MEMORY_RAM, 0};
    read_chosen_memory(self, machine);
    if (self->sought.memory == MEMORY_NONE)
        return NULL;
    const bool elsewhere = memory_offset_of(&self->model, self->sought) == MEMORY_NOT_FOUND;
    for (uint32_t i = 0; elsewhere && i < MEMORY_KINDS; i++) {
        if (self->kinds[i] == self->sought.memory) {
            gtk_drop_down_set_selected(self->memory, i);
            read_chosen_memory(self, machine);
            break;
        }
    }
    self->cursor_to = memory_offset_of(&self->model, self->sought);
    self->sought.memory = MEMORY_NONE;
    return NULL;
}

/* The wider the panel, the more a row holds. */
static void make_columns(MemoryPanel *self)
{
    static const char *const titles[MAX_ROW_BYTES] = {"0", "1", "2", "3", "4", "5", "6", "7",
                                                      "8", "9", "A", "B", "C", "D", "E", "F"};
    GtkWidget *table = GTK_WIDGET(self->table);
    const int characters = gtk_widget_get_width(table) / style_text_metrics(table).width;
    const uint32_t row_bytes =
        characters >= CHARACTERS_FOR_LONG_ROWS ? MAX_ROW_BYTES : MAX_ROW_BYTES / 2;
    const bool with_text = characters >= CHARACTERS_FOR_TEXT;
    if (row_bytes == self->row_bytes && with_text == self->with_text)
        return;
    if (self->cursor_to == MEMORY_NOT_FOUND && self->row_bytes > 0)
        self->cursor_to = cursor_offset(self);
    self->row_bytes = row_bytes;
    self->with_text = with_text;
    TableColumn columns[MAX_ROW_BYTES + 4] = {{"", 8, COLUMN_RIGHT}};
    uint32_t count = 1;
    for (uint32_t i = 0; i < row_bytes; i++)
        columns[count++] = (TableColumn){titles[i], 2, COLUMN_EDITABLE | COLUMN_RIGHT};
    if (with_text)
        columns[count++] = (TableColumn){N_("Text"), row_bytes + 1, 0};
    columns[count] = (TableColumn){N_("Names"), 5, COLUMN_EXPAND};
    cw_table_set_columns(self->table, columns);
}

static void show_status(MemoryPanel *self)
{
    const MemoryModel *model = &self->model;
    const int64_t offset = cursor_offset(self);
    if (offset == MEMORY_NOT_FOUND) {
        g_autofree char *size = g_format_size_full(model->extent, G_FORMAT_SIZE_IEC_UNITS);
        controls_set_status(self->status, _("%s · type over a byte to change it"), size);
        return;
    }
    const uint8_t byte = model->bytes[offset];
    const uint16_t word = byte | model->bytes[(offset + 1) % model->size] << 8;
    g_autofree char *name = symbols_describe(symbols_of(self), memory_place(model, offset));
    controls_set_status(self->status, "$%04X%s%s · u8 %u · s8 %d · u16 %u",
                        model->base + (uint32_t)offset, name ? " " : "", name ? name : "", byte,
                        (int8_t)byte, word);
}

static void show(void *data)
{
    MemoryPanel *self = data;
    gtk_widget_set_visible(GTK_WIDGET(self->bank), self->model.extent > self->model.size);
    make_columns(self);
    cw_table_set_rows(self->table, (self->model.size + self->row_bytes - 1) / self->row_bytes);
    if (self->cursor_to != MEMORY_NOT_FOUND)
        move_cursor(self, self->cursor_to);
    self->cursor_to = MEMORY_NOT_FOUND;
    show_status(self);
}

static void on_who_wrote(void *data)
{
    MemoryPanel *self = data;
    CwContext *context = self->panel.context;
    const Place place =
        cursor_offset(self) < 0 ? (Place){0} : memory_place(&self->model, cursor_offset(self));
    if (place.memory == MEMORY_NONE) {
        cw_context_say(context, _("Choose a byte of memory first"));
        return;
    }
    g_autofree char *name = symbols_describe(session_symbols(cw_context_session(context)), place);
    cw_context_ask_writer(context, place, 1, name ? name : _("the byte"));
}

static GtkWidget *build(void *data)
{
    static const TableSource source = {get_cell, on_edited,   on_selected,
                                       NULL,     get_tooltip, on_typed};
    MemoryPanel *self = data;
    GtkWidget *bar = controls_bar();
    self->cursor_to = MEMORY_NOT_FOUND;
    self->first_digit = NO_DIGIT;
    self->memory = controls_choice(bar, &self->panel, _("Memory"));
    self->bank = controls_choice(bar, &self->panel, _("Bank"));
    self->destination = controls_search(bar, &self->panel, _("Go to"));
    self->pattern = controls_search(bar, &self->panel, _("Find"));
    widget_set_tooltip(self->destination, _("An address, a name, or C such as enemies[2].x"));
    widget_set_tooltip(self->pattern, _("Bytes such as 3E 01, or text. Enter finds the next."));
    g_signal_connect_swapped(self->destination, "activate", G_CALLBACK(on_go), self);
    g_signal_connect_swapped(self->pattern, "activate", G_CALLBACK(on_find), self);
    writer_link_add_button(bar, &self->panel, on_who_wrote);
    self->table = cw_table_new(_("Bytes"), &source, self);
    controls_refresh_on(self->table, "resized", &self->panel);
    self->status = controls_status();
    return controls_column(bar, self->table, self->status, NULL);
}

static void selection_changed(void *data)
{
    MemoryPanel *self = data;
    self->sought = cw_context_selection(self->panel.context)->bytes;
}

static void clear(void *data)
{
    MemoryPanel *self = data;
    self->sought.memory = MEMORY_NONE;
    memory_clear(&self->model);
}

const PanelKind memory_panel = {
    .id = "memory",
    .title = N_("Memory"),
    .icon = "cw-memory-symbolic",
    .edge = PANEL_AREA_BOTTOM,
    .presets = PRESET_CODE,
    .view = &memory_view,
    .size = sizeof(MemoryPanel),
    .build = build,
    .read = read_model,
    .show = show,
    .session_changed = clear,
    .selection_changed = selection_changed,
    .clear = clear,
};
