/* Problems: the hazards so far, each at the game's own line, with its cause and the usual fix. */
#include <glib/gi18n.h>

#include "emulation/debug/views/problems.h"
#include "panels/panels.h"
#include "panels/source_link.h"
#include "panels/widgets/controls.h"

enum {
    PROBLEM_KIND,
    PROBLEM_WHERE,
    PROBLEM_COUNT,
    PROBLEM_FRAME,
    PROBLEM_CAUSE,
};

static const TableColumn columns[] = {
    {N_("Problem"), 31, 0},           {N_("Where"), 16, COLUMN_BUTTON},
    {N_("Times"), 6, COLUMN_RIGHT},   {N_("Last frame"), 6, COLUMN_RIGHT},
    {N_("Cause"), 12, COLUMN_EXPAND}, {0},
};

typedef struct ProblemsPanel {
    Panel panel;
    GArray *hazards; /* Hazard */
    uint64_t stops_seen;
    int32_t stopped_by; /* the row to select, once it has been read */
    GtkCheckButton *stops[HAZARD_KINDS];
    CwTable *table;
    GtkLabel *advice;
} ProblemsPanel;

static const Hazard *hazard_at(const ProblemsPanel *self, uint32_t row)
{
    return &g_array_index(self->hazards, Hazard, row);
}

/* These spoil the picture or the game's logic; the rest can crash it or harm the console. */
static bool is_mild(HazardKind kind)
{
    return kind == HAZARD_SPRITES_DROPPED || kind == HAZARD_VRAM_QUEUE_OVERFLOW ||
           kind == HAZARD_ENTITY_POOL_FULL || kind == HAZARD_ASSET_SHORTAGE;
}

static void get_cell(void *data, uint32_t row, uint32_t column, TableCell *cell)
{
    const Hazard *hazard = hazard_at(data, row);
    g_autofree char *cause = column == PROBLEM_CAUSE ? hazard_cause(hazard) : NULL;
    switch (column) {
    case PROBLEM_KIND:
        table_cell_printf(cell, "%s", hazard_kind_title(hazard->kind));
        cell->tone = is_mild(hazard->kind) ? TONE_WARNING : TONE_ERROR;
        break;
    case PROBLEM_WHERE: source_link_put(cell, &hazard->where); break;
    case PROBLEM_COUNT: table_cell_printf(cell, "%" G_GUINT64_FORMAT, hazard->count); break;
    case PROBLEM_FRAME:
        table_cell_printf(cell, "%" G_GUINT64_FORMAT, hazard->last_frame);
        cell->tone = TONE_DIM;
        break;
    default: table_cell_printf(cell, "%s", cause); break;
    }
}

static void on_activate(void *data, uint32_t row, uint32_t column G_GNUC_UNUSED)
{
    source_link_follow(data, hazard_at(data, row)->where.line);
}

static void show_advice(void *data, uint32_t row)
{
    ProblemsPanel *self = data;
    gtk_widget_set_visible(GTK_WIDGET(self->advice), row < self->hazards->len);
    if (row >= self->hazards->len)
        return;
    g_autofree char *cause = hazard_cause(hazard_at(self, row));
    g_autofree char *markup =
        g_markup_printf_escaped("%s. <b>%s</b>", cause, hazard_fix(hazard_at(self, row)));
    if (!g_str_equal(markup, gtk_label_get_label(self->advice)))
        gtk_label_set_markup(self->advice, markup);
}

/* ---- Stopping the game ---- */

static uint32_t chosen_stops(const ProblemsPanel *self)
{
    uint32_t kinds = 0;
    for (HazardKind kind = 0; kind < HAZARD_KINDS; kind++)
        kinds |= (uint32_t)gtk_check_button_get_active(self->stops[kind]) << kind;
    return kinds;
}

static void apply_stops(void *data)
{
    const ProblemsPanel *self = data;
    Session *session = cw_context_session(self->panel.context);
    g_autoptr(GRecMutexLocker) lock = session ? session_lock(session) : NULL;
    Hazards *hazards = session ? session_observer(session, &hazards_observer) : NULL;
    if (hazards)
        hazards_set_stops(hazards, chosen_stops(self));
}

static bool take_new_stop(ProblemsPanel *self, Session *session, Hazard *hazard)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    const Hazards *hazards = session_observer(session, &hazards_observer);
    uint32_t index = 0;
    if (!hazards || hazards_last_stop(hazards, &index) == self->stops_seen ||
        index >= hazards_count(hazards))
        return false;
    self->stops_seen = hazards_last_stop(hazards, &index);
    self->stopped_by = (int32_t)index;
    *hazard = *hazards_get(hazards, index);
    return true;
}

/* The panel may be behind another one, so this does not wait for a refresh. */
static void announce_stop(void *data)
{
    ProblemsPanel *self = data;
    Session *session = cw_context_session(self->panel.context);
    Hazard hazard;
    if (!session || !chosen_stops(self) || !take_new_stop(self, session, &hazard))
        return;
    cw_context_request_panel(self->panel.context, problems_panel.id);
    cw_context_say(self->panel.context, _("Stopped: %s"), hazard_kind_title(hazard.kind));
    source_link_follow(&self->panel, hazard.where.line);
}

static GtkWidget *build_stop_menu(ProblemsPanel *self)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (HazardKind kind = 0; kind < HAZARD_KINDS; kind++) {
        self->stops[kind] =
            GTK_CHECK_BUTTON(gtk_check_button_new_with_label(hazard_kind_title(kind)));
        g_signal_connect_swapped(self->stops[kind], "toggled", G_CALLBACK(apply_stops), self);
        gtk_box_append(GTK_BOX(list), GTK_WIDGET(self->stops[kind]));
    }
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Stop On"), "has-frame", false, "popover",
                        g_object_new(GTK_TYPE_POPOVER, "child", list, NULL), NULL);
}

/* ---- The panel ---- */

static void clear_hazards(void *self G_GNUC_UNUSED, Session *session,
                          const void *data G_GNUC_UNUSED)
{
    hazards_clear(session_observer(session, &hazards_observer));
}

static void on_clear(void *data)
{
    panel_edit(data, clear_hazards, NULL);
}

static const char *read_model(void *data, Session *session)
{
    ProblemsPanel *self = data;
    const Hazards *hazards = session_observer(session, &hazards_observer);
    apply_stops(self);
    g_array_set_size(self->hazards, 0);
    for (uint32_t i = 0; i < hazards_count(hazards); i++)
        g_array_append_vals(self->hazards, hazards_get(hazards, i), 1);
    return NULL;
}

static void show(void *data)
{
    ProblemsPanel *self = data;
    cw_table_set_rows(self->table, self->hazards->len);
    if (self->stopped_by != TABLE_NO_ROW)
        cw_table_select(self->table, self->stopped_by);
    self->stopped_by = TABLE_NO_ROW;
    show_advice(self, MAX(cw_table_selected(self->table), 0));
}

static void session_changed(void *data)
{
    ProblemsPanel *self = data;
    self->stops_seen = 0;
    self->stopped_by = TABLE_NO_ROW;
    g_array_set_size(self->hazards, 0);
    cw_table_set_rows(self->table, 0);
}

static GtkWidget *build(void *data)
{
    static const TableSource source = {
        .cell = get_cell, .select = show_advice, .activate = on_activate};
    ProblemsPanel *self = data;
    self->hazards = g_array_new(false, false, sizeof(Hazard));
    self->stopped_by = TABLE_NO_ROW;
    GtkWidget *bar = controls_bar();
    controls_add(bar, build_stop_menu(self), _("Choose the problems that stop the game"));
    controls_button(bar, &self->panel, "edit-clear-all-symbolic", _("Clear the list"), on_clear);
    self->table = cw_table_new(_("Problems"), &source, self);
    cw_table_set_columns(self->table, columns);
    cw_table_set_placeholder(self->table, _("Nothing so far would go wrong on a cartridge."));
    self->advice = g_object_new(GTK_TYPE_LABEL, "wrap", true, "xalign", 0.0, "selectable", true,
                                "visible", false, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->advice), "advice");
    panel_follow(&self->panel, "session-changed", apply_stops);
    panel_follow(&self->panel, "advanced", announce_stop);
    return controls_column(bar, self->table, self->advice, NULL);
}

static void clear(void *data)
{
    g_array_unref(((ProblemsPanel *)data)->hazards);
}

const PanelKind problems_panel = {
    .id = "hazards",
    .title = N_("Problems"),
    .icon = "cw-problems-symbolic",
    .edge = PANEL_AREA_BOTTOM,
    .presets = PRESET_CODE | PRESET_GRAPHICS | PRESET_SOUND | PRESET_PERFORMANCE,
    .view = &hazards_view,
    .observes_hidden = true,
    .size = sizeof(ProblemsPanel),
    .build = build,
    .read = read_model,
    .show = show,
    .session_changed = session_changed,
    .clear = clear,
};
