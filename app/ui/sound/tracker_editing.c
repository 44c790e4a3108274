/* Typing notes, moving the cursor, and the commands that act on the selection. */
#include <glib/gi18n.h>

#include "app/ui/signals.h"
#include "app/ui/sound/field.h"
#include "app/ui/sound/tracker.h"

enum {
    PAGE_ROWS = 16,
    KEYCODE_OFF = 10, /* the 1 */
    OCTAVE = 12,
};

/* From the lowest C up, by their places on the keyboard, so that they lie like a piano's whatever
 * the layout. On a QWERTY one they are ZSXDCVGBHNJM and Q2W3ER5T6Y7UI9O0P. */
static const uint8_t piano_keycodes[] = {52, 39, 53, 40, 54, 55, 42, 56, 43, 57, 44, 58, 24, 11, 25,
                                         12, 26, 27, 14, 28, 15, 29, 16, 30, 31, 18, 32, 19, 33};

static SongClip clip; /* one for all songs */

/* ---- Keys ---- */

/* Without a selection, the cursor goes on into the patterns before and after. */
static void move_rows(CwSoundView *view, int rows, bool selects)
{
    const Song *song = cw_sound_view_model(view);
    const Tracker *tracker = view->state;
    uint32_t order = tracker->order;
    int row = (int)tracker->cursor.row + rows, count = (int)tracker_pattern(view)->row_count;
    if (!selects && row < 0 && order > 0) {
        row += (int)song->patterns[song->order[--order]].row_count;
    } else if (!selects && row >= count && order + 1 < song->order_count) {
        row -= count;
        order++;
    }
    tracker_go(view, order, (Spot){MAX(row, 0), tracker->cursor.channel}, selects);
}

static bool move_by_key(CwSoundView *view, guint key, bool selects)
{
    const Tracker *tracker = view->state;
    Spot spot = tracker->cursor;
    switch (key) {
    case GDK_KEY_Up: move_rows(view, -1, selects); return true;
    case GDK_KEY_Down: move_rows(view, 1, selects); return true;
    case GDK_KEY_Page_Up: move_rows(view, -PAGE_ROWS, selects); return true;
    case GDK_KEY_Page_Down: move_rows(view, PAGE_ROWS, selects); return true;
    case GDK_KEY_Left: spot.channel -= spot.channel > 0; break;
    case GDK_KEY_Right: spot.channel += spot.channel + 1 < SONG_CHANNELS; break;
    case GDK_KEY_Home: spot.row = 0; break;
    case GDK_KEY_End: spot.row = SONG_MAX_ROWS; break;
    default: return false;
    }
    tracker_go(view, tracker->order, spot, selects);
    return true;
}

static void enter(CwSoundView *view, Cell cell)
{
    const Tracker *tracker = view->state;
    const Spot spot = tracker->cursor;
    tracker_pattern(view)->rows[spot.row].cells[spot.channel] = cell;
    cw_sound_view_commit(view, NULL);
    if (cell_has_note(cell))
        tracker_audition(view, spot.channel, cell);
    if (view->frame < 0 || !tracker->follows)
        move_rows(view, tracker->step, false);
}

static void enter_note(CwSoundView *view, int key)
{
    const Tracker *tracker = view->state;
    const Voice voice = song_channel_voice(tracker->cursor.channel);
    const uint8_t pitch = voice == VOICE_NOISE
                              ? MIN(key + 1, voice_range(voice).highest)
                              : pitch_fold(voice, (tracker->octave + 1) * OCTAVE + key);
    enter(view, (Cell){pitch, tracker->instrument, 0});
}

static gboolean on_key(CwSoundView *view, guint key, guint keycode, GdkModifierType modifiers)
{
    modifiers &= gtk_accelerator_get_default_mod_mask();
    if (modifiers & ~GDK_SHIFT_MASK)
        return false;
    if (move_by_key(view, key, modifiers))
        return true;
    const uint8_t *note =
        memchr(piano_keycodes, (int)MIN(keycode, G_MAXUINT8), sizeof piano_keycodes);
    if (modifiers || !(note || keycode == KEYCODE_OFF))
        return false;
    if (note)
        enter_note(view, (int)(note - piano_keycodes));
    else
        enter(view, (Cell){.pitch = PITCH_OFF});
    return true;
}

/* ---- Commands ---- */

static void commit_and_audition(CwSoundView *view, const char *run)
{
    const Tracker *tracker = view->state;
    const Spot spot = tracker->cursor;
    cw_sound_view_commit(view, run);
    Cell cell = tracker_pattern(view)->rows[spot.row].cells[spot.channel];
    cell.instrument = song_instrument_at(cw_sound_view_model(view),
                                         (SongPlace){tracker->order, spot.row}, spot.channel);
    if (cell_has_note(cell))
        tracker_audition(view, spot.channel, cell);
}

static void clear(CwSoundView *view)
{
    song_clear(cw_sound_view_model(view), tracker_selection(view));
    cw_sound_view_commit(view, NULL);
}

static void copy(CwSoundView *view)
{
    song_copy(cw_sound_view_model(view), tracker_selection(view), &clip);
}

static void cut(CwSoundView *view)
{
    copy(view);
    clear(view);
}

static void paste(CwSoundView *view)
{
    song_paste(cw_sound_view_model(view), tracker_selection(view), &clip);
    cw_sound_view_commit(view, NULL);
}

static void select_all(CwSoundView *view)
{
    Tracker *tracker = view->state;
    tracker->anchor = (Spot){SONG_MAX_ROWS, SONG_CHANNELS - 1};
    tracker_go(view, tracker->order, (Spot){0}, true);
}

static void transpose(CwSoundView *view, GVariant *semitones)
{
    if (song_transpose(cw_sound_view_model(view), tracker_selection(view),
                       g_variant_get_int32(semitones)))
        commit_and_audition(view, NULL);
    else
        cw_sound_view_describe(view, "%s", _("A note would leave its channel’s range"));
}

static void change_volume(CwSoundView *view, GVariant *change)
{
    song_change_volumes(cw_sound_view_model(view), ((Tracker *)view->state)->order,
                        tracker_selection(view), g_variant_get_int32(change));
    commit_and_audition(view, "volume");
}

static void use_instrument(CwSoundView *view)
{
    song_set_instruments(cw_sound_view_model(view), tracker_selection(view),
                         ((Tracker *)view->state)->instrument);
    commit_and_audition(view, NULL);
}

static void shift(CwSoundView *view, GVariant *down)
{
    song_shift(cw_sound_view_model(view), tracker_selection(view), g_variant_get_boolean(down));
    cw_sound_view_commit(view, NULL);
}

/* ---- The octave ---- */

static int get_octave(CwSoundView *view, int tag G_GNUC_UNUSED)
{
    return ((Tracker *)view->state)->octave - 1;
}

static const char *name_octave(CwSoundView *view G_GNUC_UNUSED, int tag G_GNUC_UNUSED, int index)
{
    return (const char *[]){"C1", "C2", "C3", "C4", "C5", "C6", NULL}[index];
}

static void set_octave(CwSoundView *view, int tag, int index)
{
    if (index >= 0 && name_octave(view, tag, index))
        ((Tracker *)view->state)->octave = index + 1;
    cw_sound_view_update(view);
    gtk_widget_grab_focus(view->sheet);
}

static void change_octave(CwSoundView *view, GVariant *change)
{
    set_octave(view, 0, get_octave(view, 0) + g_variant_get_int32(change));
}

static const MenuEntry edit_menu[] = {
    {N_("Cut"), "sound.cut", "<Control>x"},
    {N_("Copy"), "sound.copy", "<Control>c"},
    {N_("Paste"), "sound.paste", "<Control>v"},
    {N_("Clear"), "sound.clear", "Delete"},
    {N_("Select All"), "sound.select-all", "<Control>a"},
    {N_("Push Down"), "sound.shift(true)", "Insert"},
    {N_("Pull Up"), "sound.shift(false)", "<Shift>Delete"},
    {.title = ""},
    {N_("Up a Semitone"), "sound.transpose(1)", "<Shift>q"},
    {N_("Down a Semitone"), "sound.transpose(-1)", "<Shift>z"},
    {N_("Up an Octave"), "sound.transpose(12)", "<Shift>w"},
    {N_("Down an Octave"), "sound.transpose(-12)", "<Shift>x"},
    {N_("Louder"), "sound.volume(1)", "<Shift>e"},
    {N_("Softer"), "sound.volume(-1)", "<Shift>c"},
    {N_("Use the Chosen Instrument"), "sound.use-instrument", "<Control>i"},
    {0},
};

static const MenuEntry playing_menu[] = {
    {N_("Play from the Start"), "sound.play-from-start", "<Shift>space"},
    {N_("Play from the Cursor"), "sound.play-from-cursor", "Return"},
    {N_("Follow the Playing Row"), "sound.follow", "<Shift>l"},
    {.title = ""},
    {N_("Type an Octave Higher"), "sound.octave(1)", "<Shift>r"},
    {N_("Type an Octave Lower"), "sound.octave(-1)", "<Shift>v"},
    {N_("Next Instrument"), "sound.instrument(1)", "<Shift>t"},
    {N_("Previous Instrument"), "sound.instrument(-1)", "<Shift>b"},
    {0},
};

void tracker_add_editing(CwSoundView *view)
{
    static const Action actions[] = {
        {.name = "cut", G_CALLBACK(cut)},
        {.name = "copy", G_CALLBACK(copy)},
        {.name = "paste", G_CALLBACK(paste)},
        {.name = "clear", G_CALLBACK(clear)},
        {.name = "select-all", G_CALLBACK(select_all)},
        {.name = "use-instrument", G_CALLBACK(use_instrument)},
        {.name = "transpose", G_CALLBACK(transpose), .parameter_type = "i"},
        {.name = "volume", G_CALLBACK(change_volume), .parameter_type = "i"},
        {.name = "octave", G_CALLBACK(change_octave), .parameter_type = "i"},
        {.name = "shift", G_CALLBACK(shift), .parameter_type = "b"},
        {0},
    };
    actions_add(G_ACTION_MAP(view->actions), actions, view);
    gtk_box_append(view->toolbar,
                   field_new(view, (Field){N_("Octave"), N_("The note of the lowest key"),
                                           get_octave, set_octave, .name = name_octave}));
    gtk_box_append(view->toolbar,
                   cw_sound_view_menu(view, "edit-cut-symbolic", _("Edit"), edit_menu));
    gtk_box_append(view->toolbar, cw_sound_view_menu(view, "input-keyboard-symbolic",
                                                     _("Playing and Typing"), playing_menu));
    GtkEventController *keys = gtk_event_controller_key_new();
    signals_connect(keys, "key-pressed", on_key, view);
    gtk_widget_add_controller(view->sheet, keys);
}
