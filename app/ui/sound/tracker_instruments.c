/* Choosing and changing instruments. */
#include <glib/gi18n.h>

#include "app/ui/dialogs.h"
#include "app/ui/signals.h"
#include "app/ui/sound/field.h"
#include "app/ui/sound/tracker.h"
#include "panels/widgets/widget.h"

/* NULL if the song has none. */
static Instrument *chosen(CwSoundView *view)
{
    Song *song = cw_sound_view_model(view);
    const Tracker *tracker = view->state;
    return tracker->instrument ? &song->instruments[tracker->instrument - 1] : NULL;
}

static void audition(CwSoundView *view)
{
    const Tracker *tracker = view->state;
    const PitchRange range = voice_range(song_channel_voice(tracker->cursor.channel));
    const uint8_t middle = range.lowest + (range.highest - range.lowest) * 2 / 5 + 1;
    tracker_audition(view, tracker->cursor.channel, (Cell){middle, tracker->instrument, 0});
}

/* ---- Names ---- */

typedef struct Naming {
    char *(*name)(CwSoundView *view);
    int (*find)(const Song *song, const char *name);
} Naming;

static void show_name(GtkEditable *entry, CwSoundView *view)
{
    const Naming *naming = g_object_get_data(G_OBJECT(entry), "naming");
    const char *name = naming->name(view);
    if (name && !g_str_equal(name, gtk_editable_get_text(entry)))
        gtk_editable_set_text(entry, name);
}

static void take_name(CwSoundView *view, GtkEditable *entry)
{
    const Naming *naming = g_object_get_data(G_OBJECT(entry), "naming");
    const char *text = gtk_editable_get_text(entry);
    char *name = naming->name(view);
    g_autoptr(GError) error = NULL;
    if (song_check_name(text, &error) && !notation_is(name, text) &&
        naming->find(cw_sound_view_model(view), text) >= 0)
        notation_fail(&error, _("“%s” is taken"), text);
    widget_set_tooltip(entry, error ? error->message : NULL);
    (error ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(entry), "error");
    if (error || !name || g_str_equal(name, text))
        return;
    g_strlcpy(name, text, SONG_NAME_SIZE);
    cw_sound_view_commit(view, "name");
}

GtkWidget *tracker_name_entry(CwSoundView *view, char *(*name)(CwSoundView *view),
                              int (*find)(const Song *song, const char *name))
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "max-length", SONG_NAME_SIZE - 1, "width-chars",
                                    10, "enable-undo", false, NULL);
    g_object_set_data_full(G_OBJECT(entry), "naming",
                           g_memdup2(&(Naming){name, find}, sizeof(Naming)), g_free);
    signals_connect(entry, "changed", take_name, view);
    signals_connect(view, "changed", show_name, entry);
    return entry;
}

static char *name_of_chosen(CwSoundView *view)
{
    return chosen(view) ? chosen(view)->name : NULL;
}

/* ---- The choice ---- */

static const char *name_instrument(CwSoundView *view, int tag G_GNUC_UNUSED, int index)
{
    const Song *song = cw_sound_view_model(view);
    return index < (int)song->instrument_count ? song->instruments[index].name : NULL;
}

static int get_instrument(CwSoundView *view, int tag G_GNUC_UNUSED)
{
    return ((Tracker *)view->state)->instrument - 1;
}

static void set_instrument(CwSoundView *view, int tag, int index)
{
    if (index < 0 || !name_instrument(view, tag, index))
        return;
    ((Tracker *)view->state)->instrument = index + 1;
    cw_sound_view_update(view);
    audition(view);
    gtk_widget_grab_focus(view->sheet);
}

static void step_instrument(CwSoundView *view, GVariant *step)
{
    set_instrument(view, 0, get_instrument(view, 0) + g_variant_get_int32(step));
}

static void add_instrument(CwSoundView *view)
{
    const Instrument model = chosen(view) ? *chosen(view) : instrument_plain();
    const uint8_t added = song_add_instrument(cw_sound_view_model(view), &model);
    if (added)
        ((Tracker *)view->state)->instrument = added;
    else
        dialogs_toast(view, _("A song has at most %d instruments"), SONG_MAX_INSTRUMENTS);
    cw_sound_view_commit(view, NULL);
}

static void remove_instrument(CwSoundView *view)
{
    if (chosen(view))
        song_remove_instrument(cw_sound_view_model(view), ((Tracker *)view->state)->instrument);
    cw_sound_view_commit(view, NULL);
}

/* ---- Traits ---- */

static int get_trait(CwSoundView *view, int trait)
{
    return chosen(view) ? chosen(view)->traits[trait] : trait_infos[trait].usual;
}

static void set_trait(CwSoundView *view, int trait, int value)
{
    if (!chosen(view))
        add_instrument(view);
    if (chosen(view))
        chosen(view)->traits[trait] = value;
    cw_sound_view_commit(view, trait_infos[trait].key);
    audition(view);
}

/* A wave of the file's own is offered to the instrument that has one. */
static const char *name_trait(CwSoundView *view, int trait, int index)
{
    static const uint8_t none[WAVE_BYTES];
    if (trait != TRAIT_WAVE || index < WAVE_CUSTOM)
        return trait_infos[trait].names[index];
    const Instrument *instrument = chosen(view);
    const bool has_own = instrument && memcmp(instrument->wave, none, WAVE_BYTES) != 0;
    return index == WAVE_CUSTOM && has_own ? _("custom") : NULL;
}

static GtkWidget *new_button(const char *label, const char *action)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", true, "action-name",
                        action, NULL);
}

void tracker_add_instruments(CwSoundView *view)
{
    static const Action actions[] = {
        {.name = "instrument", G_CALLBACK(step_instrument), .parameter_type = "i"},
        {.name = "add-instrument", G_CALLBACK(add_instrument)},
        {.name = "remove-instrument", G_CALLBACK(remove_instrument)},
        {0},
    };
    actions_add(G_ACTION_MAP(view->actions), actions, view);
    gtk_box_append(
        view->toolbar,
        field_new(view, (Field){N_("Instrument"), N_("The instrument for new notes"),
                                get_instrument, set_instrument, .name = name_instrument}));
    GtkWidget *form = form_begin_popover(view->toolbar, "document-edit-symbolic",
                                         _("Edit Instruments"), GTK_WIDGET(view->sheet));
    form_add_row(form, _("Name"), tracker_name_entry(view, name_of_chosen, song_find_instrument));
    for (Trait trait = 0; trait < TRAITS; trait++) {
        const TraitInfo *info = &trait_infos[trait];
        field_add(form, view,
                  (Field){info->title, info->help, get_trait, set_trait, info->lowest,
                          info->highest, info->names ? name_trait : NULL, trait});
    }
    GtkBox *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", true, NULL);
    gtk_box_append(buttons, new_button(_("_New"), "sound.add-instrument"));
    gtk_box_append(buttons, new_button(_("_Delete"), "sound.remove-instrument"));
    form_add_row(form, NULL, GTK_WIDGET(buttons));
}
