/* Palettes: a row of swatches for each, over a picker that changes the chosen colour. */
#include <glib/gi18n.h>

#include "emulation/debug/views/palettes.h"
#include "panels/panels.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/pair.h"
#include "panels/widgets/pixel_view.h"
#include "panels/widgets/status.h"
#include "panels/widgets/table.h"
#include "panels/writer_link.h"

enum {
    MAX_COLUMNS = 16, /* of colours */
    PICKER_COLUMNS = 16,
    MAX_LISTED_COLOURS = 256, /* more than this are mixed from red, green and blue */
    COMPONENTS = 3,
    RAMP_HEIGHT = 2,
};

typedef struct PalettesPanel {
    Panel panel;
    PalettesModel model;
    CwTable *table;
    CwPixelView *picker;
    GtkToggleButton *as_rgb;
    GtkWidget *status;
    uint32_t colours, digits; /* that the table's columns were made for */
    Picture choices;
} PalettesPanel;

/* ---- The chosen colour ---- */

static const MachinePalette *chosen_palette(const PalettesPanel *self)
{
    const int32_t index = cw_context_selection(self->panel.context)->palette;
    return (uint32_t)index < self->model.list.count ? &self->model.list.palettes[index] : NULL;
}

static uint32_t chosen_index(const PalettesPanel *self, const MachinePalette *palette)
{
    return CLAMP(cw_table_selected_column(self->table), 1, palette->count) - 1;
}

static void set_raw(void *data, Session *session, const void *raw)
{
    const PalettesPanel *self = data;
    const MachinePalette *palette = chosen_palette(self);
    machine_set_colour(session_machine(session), palette - self->model.list.palettes,
                       chosen_index(self, palette), *(const uint16_t *)raw);
}

static void set_rgb(void *self, Session *session, const void *rgb)
{
    const uint16_t raw =
        palettes_nearest(session_machine(session), chosen_palette(self), *(const int64_t *)rgb);
    set_raw(self, session, &raw);
}

/* ---- The picker: every colour that there is, or else a ramp for each component ---- */

static uint32_t component_bits(const MachinePalette *palette)
{
    return palette->raw_limit > MAX_LISTED_COLOURS
               ? g_bit_storage(palette->raw_limit - 1) / COMPONENTS
               : 0;
}

static uint16_t raw_in_picker(const PalettesPanel *self, const MachinePalette *palette, uint32_t x,
                              uint32_t y)
{
    const uint32_t bits = component_bits(palette);
    if (bits == 0)
        return MIN(y * PICKER_COLUMNS + x, palette->raw_limit - 1);
    const uint32_t shift = y / RAMP_HEIGHT * bits;
    return (palette->raw[chosen_index(self, palette)] & ~(((1 << bits) - 1) << shift)) | x << shift;
}

static void paint_picker(PalettesPanel *self, const Machine *machine)
{
    const MachinePalette *palette = chosen_palette(self);
    if (!palette)
        return;
    if (component_bits(palette))
        picture_resize(&self->choices, 1 << component_bits(palette), COMPONENTS * RAMP_HEIGHT);
    else
        picture_resize(&self->choices, MIN(palette->raw_limit, PICKER_COLUMNS),
                       (palette->raw_limit + PICKER_COLUMNS - 1) / PICKER_COLUMNS);
    for (uint32_t y = 0; y < self->choices.height; y++) {
        for (uint32_t x = 0; x < self->choices.width; x++)
            *picture_at(&self->choices, x, y) =
                machine_colour(machine, raw_in_picker(self, palette, x, y));
    }
}

static void show_picker(PalettesPanel *self, const MachinePalette *palette)
{
    const uint16_t raw = palette->raw[chosen_index(self, palette)];
    const int height = component_bits(palette) ? RAMP_HEIGHT : 1;
    g_autoptr(GArray) marks = marks_new();
    for (uint32_t y = 0; y < self->choices.height; y += height) {
        for (uint32_t x = 0; x < self->choices.width; x++) {
            if (raw_in_picker(self, palette, x, y) == raw)
                marks_add(marks, (Mark){x, y, 1, height, MARK_OUTLINE, TONE_PLAIN, ""});
        }
    }
    cw_pixel_view_show(self->picker, &self->choices, marks);
}

static void on_picked(PalettesPanel *self, int x, int y)
{
    const MachinePalette *palette = chosen_palette(self);
    if (palette)
        panel_edit(&self->panel, set_raw, &(uint16_t){raw_in_picker(self, palette, x, y)});
}

/* ---- The table ---- */

static void describe_users(const PaletteUsers *users, TableCell *cell)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (users->lines)
        g_string_printf(text, ngettext("%u line", "%u lines", users->lines), users->lines);
    if (users->cells)
        g_string_printf(text, ngettext("%u cell", "%u cells", users->cells), users->cells);
    if (users->sprite_count) {
        g_string_append(text, users->cells ? "; " : "");
        g_string_append(text, ngettext("sprite", "sprites", users->sprite_count));
    }
    for (uint32_t first = 0, last = 0; first < users->sprite_count; first = ++last) {
        while (last + 1 < users->sprite_count &&
               users->sprites[last + 1] == users->sprites[last] + 1)
            last++;
        g_string_append_printf(text, "%s %u", first ? "," : "", users->sprites[first]);
        if (last > first)
            g_string_append_printf(text, "-%u", users->sprites[last]);
    }
    table_cell_printf(cell, "%s", text->len ? text->str : _("unused"));
    cell->tone = text->len ? TONE_PLAIN : TONE_DIM;
}

static void get_cell(void *data, uint32_t row, uint32_t column, TableCell *cell)
{
    const PalettesPanel *self = data;
    const MachinePalette *palette = &self->model.list.palettes[row];
    if (column == 0) {
        table_cell_printf(cell, "%s", palette->name);
    } else if (column > self->colours) {
        describe_users(&self->model.users[row], cell);
    } else if (column > palette->count) {
        cell->read_only = true;
    } else {
        cell->swatch = palette->rgb[column - 1];
        if (gtk_toggle_button_get_active(self->as_rgb))
            table_cell_printf(cell, "#%06X", cell->swatch & PIXEL_RGB);
        else
            table_cell_printf(cell, "%0*X", palettes_raw_digits(palette), palette->raw[column - 1]);
    }
}

static void on_selected(void *data, uint32_t row)
{
    Selection selection = selection_none();
    selection.palette = row;
    cw_context_select(((Panel *)data)->context, selection);
}

static bool on_edited(void *data, uint32_t row, uint32_t column G_GNUC_UNUSED, const char *text)
{
    PalettesPanel *self = data;
    const bool is_rgb = *text == '#';
    const uint32_t highest = is_rgb ? PIXEL_RGB : self->model.list.palettes[row].raw_limit - 1;
    int64_t number = 0;
    if ((is_rgb && strlen(text) != strlen("#RRGGBB")) ||
        !controls_parse_number(text + is_rgb, true, 0, highest, &number))
        return false;
    on_selected(self, row);
    if (is_rgb)
        panel_edit(&self->panel, set_rgb, &number);
    else
        panel_edit(&self->panel, set_raw, &(uint16_t){number});
    return true;
}

static void make_columns(PalettesPanel *self)
{
    static const char *const titles[MAX_COLUMNS] = {"0", "1", "2", "3", "4", "5", "6", "7",
                                                    "8", "9", "A", "B", "C", "D", "E", "F"};
    const uint32_t digits = gtk_toggle_button_get_active(self->as_rgb) ? strlen("#RRGGBB") : 5;
    const uint32_t colours = MIN(self->model.list.palettes[0].count, MAX_COLUMNS);
    if (colours == self->colours && digits == self->digits)
        return;
    self->colours = colours;
    self->digits = digits;
    TableColumn columns[MAX_COLUMNS + 3] = {{"", 8, 0}};
    for (uint32_t i = 0; i < colours; i++)
        columns[1 + i] =
            (TableColumn){titles[i], digits, COLUMN_EDITABLE | COLUMN_CENTRED | COLUMN_SHRINKS};
    columns[1 + colours] = (TableColumn){N_("Used by"), 9, COLUMN_EXPAND};
    cw_table_set_columns(self->table, columns);
}

/* ---- The panel ---- */

static void on_copy(void *data)
{
    PalettesPanel *self = data;
    const MachinePalette *chosen = chosen_palette(self);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < self->model.list.count; i++) {
        if (!chosen || chosen == &self->model.list.palettes[i])
            palettes_append_c(&self->model.list.palettes[i], text);
    }
    controls_copy(&self->panel, text->str);
}

static void on_who_wrote(void *data)
{
    const PalettesPanel *self = data;
    const MachinePalette *palette = chosen_palette(self);
    writer_link_colour(self->panel.context, palette ? chosen_index(self, palette) : 0);
}

static GtkWidget *build(void *data)
{
    static const TableSource source = {get_cell, on_edited, on_selected, NULL, NULL, NULL};
    PalettesPanel *self = data;
    GtkWidget *bar = controls_bar();
    self->as_rgb = controls_toggle(bar, &self->panel, NULL, _("RGB"), false);
    controls_button(bar, &self->panel, NULL, _("Copy as C"), on_copy);
    writer_link_add_button(bar, &self->panel, on_who_wrote);
    self->table = cw_table_new(_("Palettes"), &source, self);
    self->picker = cw_pixel_view_new(_("Colour picker"));
    gtk_widget_set_size_request(GTK_WIDGET(self->picker), -1, 64);
    g_signal_connect_swapped(self->picker, "pressed", G_CALLBACK(on_picked), self);
    self->status = controls_status();
    return controls_column(bar, cw_pair_new(self->table, self->picker, 0.6F, 0.8F), self->status,
                           NULL);
}

static const char *read_model(void *data, Session *session)
{
    PalettesPanel *self = data;
    palettes_read(&self->model, session_machine(session));
    paint_picker(self, session_machine(session));
    return self->model.list.count ? NULL : _("This console has no palettes.");
}

static void show(void *data)
{
    PalettesPanel *self = data;
    const MachinePalette *palette = chosen_palette(self);
    make_columns(self);
    cw_table_set_rows(self->table, self->model.list.count);
    cw_table_select(self->table, cw_context_selection(self->panel.context)->palette);
    gtk_widget_set_visible(GTK_WIDGET(self->picker), palette != NULL);
    if (!palette) {
        controls_set_status(self->status, _("Choose a colour to change it"));
        return;
    }
    const uint32_t index = chosen_index(self, palette);
    show_picker(self, palette);
    controls_set_status(self->status, _("%s, colour %u · $%0*X · #%06X"), palette->name, index,
                        palettes_raw_digits(palette), palette->raw[index],
                        palette->rgb[index] & PIXEL_RGB);
}

static void clear(void *data)
{
    picture_clear(&((PalettesPanel *)data)->choices);
}

const PanelKind palettes_panel = {
    .id = "palettes",
    .title = N_("Palettes"),
    .icon = "cw-palettes-symbolic",
    .edge = PANEL_AREA_END,
    .presets = PRESET_CODE | PRESET_GRAPHICS,
    .view = &palettes_view,
    .size = sizeof(PalettesPanel),
    .build = build,
    .read = read_model,
    .show = show,
    .clear = clear,
};
