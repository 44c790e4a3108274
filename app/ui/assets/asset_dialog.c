#include "app/ui/assets/asset_dialog.h"

#include <glib/gi18n.h>

#include "app/ui/assets/swatch.h"
#include "app/ui/form.h"
#include "app/ui/signals.h"
#include "panels/widgets/widget.h"

enum {
    SWATCH_SIDE = 18,
};

/* A control for one key of the asset's group. */
typedef struct Setting {
    const char *key;
    GtkWidget *control;
    GStrv values; /* of a choice's items */
    char *before;
} Setting;

typedef struct Question {
    char *name;
    GtkWidget *form, *name_entry;
    GArray *settings;
} Question;

static void setting_clear(void *data)
{
    g_strfreev(((Setting *)data)->values);
    g_free(((Setting *)data)->before);
}

static void question_free(void *data)
{
    Question *question = data;
    g_array_unref(question->settings);
    g_free(question->name);
    g_free(question);
}

/* Empty if the key is to be left out. */
static char *value_of(const Setting *setting)
{
    if (GTK_IS_DROP_DOWN(setting->control))
        return g_strdup(
            setting->values[gtk_drop_down_get_selected(GTK_DROP_DOWN(setting->control))]);
    if (GTK_IS_CHECK_BUTTON(setting->control))
        return g_strdup(gtk_check_button_get_active(GTK_CHECK_BUTTON(setting->control)) ? "true"
                                                                                        : "");
    return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(setting->control))));
}

static void on_accepted(CwCatalogue *catalogue, const char *response G_GNUC_UNUSED, GObject *dialog)
{
    const Question *question = g_object_get_data(dialog, "question");
    const char *new_name = gtk_editable_get_text(GTK_EDITABLE(question->name_entry));
    g_autoptr(GError) error = NULL;
    Project *project = cw_catalogue_begin(catalogue, &error);
    for (guint i = 0; !error && i < question->settings->len; i++) {
        const Setting *setting = &g_array_index(question->settings, Setting, i);
        g_autofree char *value = value_of(setting);
        if (!g_str_equal(value, setting->before))
            asset_table_set(project, question->name, setting->key, *value ? value : NULL, &error);
    }
    if (!error && !g_str_equal(new_name, question->name))
        asset_table_rename(project, question->name, new_name, &error);
    cw_catalogue_finish(catalogue, error);
}

/* ---- The form ---- */

static void add_setting(Question *question, const char *key, const char *title, GtkWidget *control,
                        GStrv values)
{
    Setting setting = {key, form_add_row(question->form, title, control), values, NULL};
    setting.before = value_of(&setting);
    g_array_append_val(question->settings, setting);
}

static void add_text(Question *question, const Asset *asset, const char *key, const char *title,
                     const char *example)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", example, NULL);
    form_set_text(entry, asset_switch(asset, key));
    add_setting(question, key, title, entry, NULL);
}

static void add_type(Question *question, const Asset *asset)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    GtkStringList *titles = gtk_string_list_new(NULL);
    guint chosen = 0;
    for (guint i = 0; asset_kinds[i]; i++) {
        g_strv_builder_add(names, asset_kinds[i]->name);
        gtk_string_list_append(titles, _(asset_kinds[i]->title));
        chosen = asset_kinds[i] == asset->kind ? i : chosen;
    }
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), chosen);
    add_setting(question, "type", _("Type"), choice, g_strv_builder_end(names));
}

static void add_compression(Question *question, const Asset *asset)
{
    GtkWidget *choice = gtk_drop_down_new_from_strings(compression_names);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), asset->compression);
    add_setting(question, "compression", _("Compression"), choice,
                g_strdupv((char **)compression_names));
}

static void add_switch(Question *question, const Asset *asset, const AssetSwitch *option)
{
    if (option->type == SWITCH_BOOLEAN)
        add_setting(question, option->key, NULL,
                    g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(option->title), "active",
                                 asset_switch_is_on(asset, option->key), NULL),
                    NULL);
    else
        add_text(question, asset, option->key, _(option->title),
                 option->type == SWITCH_COLOUR ? "#rrggbb"
                 : option->type == SWITCH_SIZE ? "16x16"
                                               : NULL);
}

/* A row for each palette, with the colours in the order of their numbers. */
static GtkWidget *new_colour_table(const Conversion *conversion)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, NULL);
    for (uint32_t colour = 0; colour < video_format_palette_size(&conversion->video); colour++) {
        g_autofree char *number = g_strdup_printf("%u", colour);
        gtk_grid_attach(grid, gtk_label_new(number), colour, 0, 1, 1);
        for (uint32_t palette = 0; palette < conversion->palette_count; palette++) {
            uint32_t argb = conversion->palettes[palette][colour];
            g_autofree char *name = swatch_describe(argb);
            CwSwatch *swatch = cw_swatch_new(SWATCH_SIDE);
            cw_swatch_show(swatch, (Grid){&argb, 1, 1});
            widget_set_tooltip(swatch, name);
            gtk_grid_attach(grid, GTK_WIDGET(swatch), colour, palette + 1, 1, 1);
        }
    }
    return GTK_WIDGET(grid);
}

void asset_dialog_show(GtkWidget *parent, CwCatalogue *catalogue, const Asset *asset)
{
    Question *question = g_new(Question, 1);
    *question = (Question){g_strdup(asset->name), form_begin(), gtk_entry_new(),
                           g_array_new(false, false, sizeof(Setting))};
    g_array_set_clear_func(question->settings, setting_clear);
    form_set_text(form_add_row(question->form, _("Name"), question->name_entry), asset->name);
    add_type(question, asset);
    add_text(question, asset, "file", _("Source file"), NULL);
    add_text(question, asset, "bank", _("Bank"), _("Automatic"));
    if (asset->kind->compresses)
        add_compression(question, asset);
    for (const AssetSwitch *const *option = asset->kind->switches; option && *option; option++)
        add_switch(question, asset, *option);
    const AssetReport *report = cw_catalogue_report(catalogue, asset);
    if (report && report->conversion->palette_count > 0)
        form_add_row(question->form, _("Colour numbers"), new_colour_table(report->conversion));
    AdwMessageDialog *dialog = form_ask(parent, asset->macro, NULL, question->form, _("_Apply"));
    g_object_set_data_full(G_OBJECT(dialog), "question", question, question_free);
    signals_connect(dialog, "response::accept", on_accepted, catalogue);
}
