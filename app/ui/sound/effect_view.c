/* The effect editor: a lane of pitches above a lane of volumes, with a column for each frame. */
#include <glib/gi18n.h>
#include <math.h>

#include "app/assets/sound/driver_data.h"
#include "app/ui/signals.h"
#include "app/ui/sound/field.h"

enum {
    MARGIN = 36, /* pixels for the lanes' labels */
    GAP = 10,
    FEWEST_COLUMNS = 32,
    SPARE_COLUMNS = 8, /* to draw on in, beyond the end */
    LENGTH = EFFECT_SETTINGS,
};

typedef enum Lane {
    LANE_PITCH,
    LANE_VOLUME,
    LANES,
} Lane;

typedef struct EffectEditor {
    uint32_t cursor, columns;
    Lane lane;
    bool is_drawing;
} EffectEditor;

static PitchRange range_of(const Effect *effect, Lane lane)
{
    return lane == LANE_PITCH ? effect_range(effect->settings[EFFECT_CHANNEL])
                              : (PitchRange){0, SOUND_MAX_VOLUME};
}

static uint8_t *value_of(Effect *effect, Lane lane, uint32_t frame)
{
    return lane == LANE_PITCH ? &effect->frames[frame].pitch : &effect->frames[frame].volume;
}

static void resize(Effect *effect, uint32_t count)
{
    const EffectFrame last = effect->frames[effect->frame_count - 1];
    for (uint32_t i = effect->frame_count; i < count; i++)
        effect->frames[i] = (EffectFrame){.pitch = last.pitch, last.volume};
    effect->frame_count = count;
}

static void play(CwSoundView *view)
{
    GByteArray *bytes = g_byte_array_new();
    driver_data_for_effect(cw_sound_view_model(view), bytes);
    cw_sound_view_play(view, (PreviewSound){SOUND_EFFECT, bytes, 0, view});
}

static void commit(CwSoundView *view, const char *run)
{
    cw_sound_view_commit(view, run);
    play(view);
}

static void update(CwSoundView *view)
{
    const Effect *effect = cw_sound_view_model(view);
    EffectEditor *editor = view->state;
    editor->cursor = MIN(editor->cursor, effect->frame_count - 1);
    if (!editor->is_drawing)
        editor->columns =
            CLAMP(effect->frame_count + SPARE_COLUMNS, FEWEST_COLUMNS, EFFECT_MAX_FRAMES);
    const EffectFrame *frame = &effect->frames[editor->cursor];
    char pitch[PITCH_TEXT_SIZE];
    cw_sound_view_describe(
        view, _("Frame %u of %u: pitch %s, volume %u"), editor->cursor + 1, effect->frame_count,
        pitch_format(effect->settings[EFFECT_CHANNEL], frame->pitch, pitch), frame->volume);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    driver_data_for_effect(effect, bytes);
    cw_sound_view_show_totals(view, (double)effect->frame_count / SOUND_FRAME_RATE, bytes->len);
}

/* ---- Drawing ---- */

static graphene_rect_t lane_area(CwSoundView *view, Lane lane)
{
    const float width = (float)gtk_widget_get_width(view->sheet) - MARGIN - GAP;
    const float height = (float)gtk_widget_get_height(view->sheet) - 3 * GAP;
    const float upper = floorf(height * 0.68F);
    return lane == LANE_PITCH ? GRAPHENE_RECT_INIT(MARGIN, GAP, width, upper)
                              : GRAPHENE_RECT_INIT(MARGIN, 2 * GAP + upper, width, height - upper);
}

static float column_left(CwSoundView *view, uint32_t frame)
{
    const float share = (float)frame / (float)((EffectEditor *)view->state)->columns;
    return MARGIN + roundf(lane_area(view, LANE_PITCH).size.width * share);
}

static float value_top(graphene_rect_t area, PitchRange range, int value)
{
    return area.origin.y + roundf(area.size.height * (float)(range.highest - value) /
                                  (float)(range.highest - range.lowest + 1));
}

static void draw_scale(CwSoundView *view, GtkSnapshot *snapshot, Lane lane)
{
    const Effect *effect = cw_sound_view_model(view);
    const graphene_rect_t area = lane_area(view, lane);
    const PitchRange range = range_of(effect, lane);
    const Voice voice = lane == LANE_PITCH ? effect->settings[EFFECT_CHANNEL] : VOICE_NOISE;
    const int interval = lane == LANE_VOLUME ? 5 : voice == VOICE_NOISE ? 4 : 12;
    for (int value = MAX(range.lowest, 1); value <= range.highest; value++) {
        if (value % interval)
            continue;
        char text[PITCH_TEXT_SIZE];
        const float top = value_top(area, range, value);
        style_fill(snapshot, style_colour(TONE_PLAIN, 0.12F), MARGIN, top, area.size.width, 1);
        style_text(view->sheet, snapshot, pitch_format(voice, value, text),
                   style_colour(TONE_DIM, 1), GRAPHENE_RECT_INIT(0, top - GAP, MARGIN - 6, 2 * GAP),
                   TEXT_RIGHT);
    }
    style_text(view->sheet, snapshot, lane == LANE_PITCH ? _("Pitch") : _("Volume"),
               style_colour(TONE_DIM, 1),
               GRAPHENE_RECT_INIT(MARGIN, area.origin.y, area.size.width - 6, 2 * GAP), TEXT_RIGHT);
}

static void draw_lane(CwSoundView *view, GtkSnapshot *snapshot, Lane lane)
{
    Effect *effect = cw_sound_view_model(view);
    const EffectEditor *editor = view->state;
    const graphene_rect_t area = lane_area(view, lane);
    const float bottom = area.origin.y + area.size.height;
    const Tone tone = lane == LANE_PITCH ? TONE_ACCENT : TONE_GOOD;
    style_fill(snapshot, style_colour(TONE_PLAIN, 0.04F), MARGIN, area.origin.y, area.size.width,
               area.size.height);
    draw_scale(view, snapshot, lane);
    for (uint32_t i = 0; i < effect->frame_count; i++) {
        const float left = column_left(view, i), span = column_left(view, i + 1) - left;
        const float width = span > 3 ? span - 1 : span;
        const float top = value_top(area, range_of(effect, lane), *value_of(effect, lane, i));
        style_fill(snapshot, style_colour(tone, (int)i == view->frame ? 0.8F : 0.3F), left, top,
                   width, bottom - top);
        style_fill(snapshot, style_colour(tone, 1), left, top, width, 3);
        if (i == editor->cursor && lane == editor->lane && gtk_widget_has_focus(view->sheet))
            style_outline(snapshot, style_colour(TONE_PLAIN, 0.6F),
                          GRAPHENE_RECT_INIT(left - 1, area.origin.y, width + 2, area.size.height),
                          1);
    }
}

static void draw(CwSoundView *view, GtkSnapshot *snapshot, float width, float height)
{
    for (Lane lane = 0; lane < LANES && width > 2 * MARGIN && height > 2 * MARGIN; lane++)
        draw_lane(view, snapshot, lane);
}

/* ---- The pointer ---- */

/* A quick stroke leaves no frame out: those between two events get a straight line. */
static void draw_to(CwSoundView *view, double x, double y, bool joins)
{
    Effect *effect = cw_sound_view_model(view);
    EffectEditor *editor = view->state;
    const graphene_rect_t area = lane_area(view, editor->lane);
    const PitchRange range = range_of(effect, editor->lane);
    const double across = (x - MARGIN) / area.size.width * editor->columns;
    const double level =
        range.highest + 1 -
        (y - area.origin.y) / area.size.height * (range.highest - range.lowest + 1);
    const int to = (int)CLAMP(across, 0, editor->columns - 1),
              from = joins ? (int)editor->cursor : to;
    resize(effect, MAX(effect->frame_count, (uint32_t)MAX(to, from) + 1));
    const uint8_t first = *value_of(effect, editor->lane, from);
    const uint8_t last = (uint8_t)CLAMP(level, range.lowest, range.highest);
    for (int i = 0; i <= abs(to - from); i++)
        *value_of(effect, editor->lane, to > from ? to - i : to + i) =
            effect_slide(last, first, i, abs(to - from) + 1);
    editor->cursor = to;
    cw_sound_view_update(view);
}

static void on_press(CwSoundView *view, double x, double y)
{
    EffectEditor *editor = view->state;
    gtk_widget_grab_focus(view->sheet);
    editor->lane = y < lane_area(view, LANE_VOLUME).origin.y - GAP / 2.0 ? LANE_PITCH : LANE_VOLUME;
    editor->is_drawing = true;
    draw_to(view, x, y, false);
}

static void on_drag(CwSoundView *view, double across, double down, GtkGestureDrag *drag)
{
    double x, y;
    gtk_gesture_drag_get_start_point(drag, &x, &y);
    draw_to(view, x + across, y + down, true);
}

static void on_release(CwSoundView *view)
{
    ((EffectEditor *)view->state)->is_drawing = false;
    commit(view, NULL);
}

/* ---- Commands ---- */

static void move_cursor(CwSoundView *view, GVariant *step)
{
    EffectEditor *editor = view->state;
    editor->cursor = MAX((int)editor->cursor + g_variant_get_int32(step), 0);
    cw_sound_view_update(view);
}

static void switch_lane(CwSoundView *view)
{
    EffectEditor *editor = view->state;
    editor->lane = editor->lane == LANE_PITCH ? LANE_VOLUME : LANE_PITCH;
    cw_sound_view_update(view);
}

static void raise_frames(CwSoundView *view, uint32_t first, uint32_t end, GVariant *step)
{
    Effect *effect = cw_sound_view_model(view);
    const Lane lane = ((EffectEditor *)view->state)->lane;
    const PitchRange range = range_of(effect, lane);
    for (uint32_t i = first; i < end; i++) {
        const int value = *value_of(effect, lane, i) + g_variant_get_int32(step);
        *value_of(effect, lane, i) = CLAMP(value, range.lowest, range.highest);
    }
    commit(view, "raise");
}

static void raise_one(CwSoundView *view, GVariant *step)
{
    const uint32_t cursor = ((EffectEditor *)view->state)->cursor;
    raise_frames(view, cursor, cursor + 1, step);
}

static void raise_all(CwSoundView *view, GVariant *step)
{
    raise_frames(view, 0, ((Effect *)cw_sound_view_model(view))->frame_count, step);
}

static void end_here(CwSoundView *view)
{
    resize(cw_sound_view_model(view), ((EffectEditor *)view->state)->cursor + 1);
    commit(view, NULL);
}

static void take_preset(CwSoundView *view, GVariant *index)
{
    effect_take_preset(cw_sound_view_model(view), &effect_presets[g_variant_get_int32(index)]);
    commit(view, NULL);
}

/* ---- Settings ---- */

static int get_setting(CwSoundView *view, int setting)
{
    const Effect *effect = cw_sound_view_model(view);
    return setting == LENGTH ? (int)effect->frame_count : effect->settings[setting];
}

static void set_setting(CwSoundView *view, int setting, int value)
{
    Effect *effect = cw_sound_view_model(view);
    if (setting == LENGTH)
        resize(effect, value);
    else if (setting == EFFECT_CHANNEL)
        effect_set_voice(effect, value);
    else
        effect->settings[setting] = value;
    commit(view, setting == LENGTH ? "length" : NULL);
}

static const char *name_setting(CwSoundView *view G_GNUC_UNUSED, int setting, int index)
{
    return effect_setting_names(setting)[index];
}

static void add_settings(CwSoundView *view)
{
    static const Field fields[] = {
        {N_("Channel"), NULL, get_setting, set_setting, 0, 0, name_setting, EFFECT_CHANNEL},
        {N_("Frames"), NULL, get_setting, set_setting, 1, EFFECT_MAX_FRAMES, NULL, LENGTH},
        {N_("Duty"), N_("The width of a pulse, in per cent"), get_setting, set_setting, 0, 0,
         name_setting, EFFECT_DUTY},
        {N_("Noise"), N_("The sound of the noise channel"), get_setting, set_setting, 0, 0,
         name_setting, EFFECT_NOISE},
        {N_("Priority"), N_("An effect does not replace a higher one on its channel"), get_setting,
         set_setting, 0, EFFECT_MAX_PRIORITY, NULL, EFFECT_PRIORITY},
    };
    gtk_box_append(view->toolbar, field_new(view, fields[0]));
    GtkWidget *form = form_begin_popover(view->toolbar, "emblem-system-symbolic",
                                         _("Effect Settings"), GTK_WIDGET(view->sheet));
    for (size_t i = 1; i < G_N_ELEMENTS(fields); i++)
        field_add(form, view, fields[i]);
}

static GtkWidget *new_presets_menu(CwSoundView *view)
{
    g_autoptr(GArray) entries = g_array_new(true, true, sizeof(MenuEntry));
    for (int i = 0; effect_presets[i].title; i++) {
        g_autofree char *action = g_strdup_printf("sound.preset(%d)", i);
        g_array_append_vals(
            entries, &(MenuEntry){effect_presets[i].title, g_intern_string(action), NULL}, 1);
    }
    return cw_sound_view_menu(view, NULL, _("Presets"), &g_array_index(entries, MenuEntry, 0));
}

GtkWidget *effect_view_new(CwDocument *document, bool editable)
{
    static const SoundViewKind kind = {sizeof(EffectEditor), .update = update, .play = play,
                                       .draw = draw, .type = SOUND_EFFECT};
    static const Action actions[] = {
        {.name = "move", G_CALLBACK(move_cursor), .parameter_type = "i"},
        {.name = "lane", G_CALLBACK(switch_lane)},
        {.name = "raise", G_CALLBACK(raise_one), .parameter_type = "i"},
        {.name = "raise-all", G_CALLBACK(raise_all), .parameter_type = "i"},
        {.name = "end", G_CALLBACK(end_here)},
        {.name = "preset", G_CALLBACK(take_preset), .parameter_type = "i"},
        {0},
    };
    static const MenuEntry edits[] = {
        {N_("Next Frame"), "sound.move(1)", "Right"},
        {N_("Previous Frame"), "sound.move(-1)", "Left"},
        {N_("Switch Between Pitch and Volume"), "sound.lane", "v"},
        {.title = ""},
        {N_("Raise"), "sound.raise(1)", "Up"},
        {N_("Lower"), "sound.raise(-1)", "Down"},
        {N_("Raise All"), "sound.raise-all(1)", "<Shift>Up"},
        {N_("Lower All"), "sound.raise-all(-1)", "<Shift>Down"},
        {N_("End After This Frame"), "sound.end", "Delete"},
        {0},
    };
    CwSoundView *view = cw_sound_view_new(&kind, document, editable);
    actions_add(G_ACTION_MAP(view->actions), actions, view);
    gtk_box_append(view->toolbar, new_presets_menu(view));
    add_settings(view);
    gtk_box_append(view->toolbar, cw_sound_view_menu(view, "edit-cut-symbolic", _("Edit"), edits));
    GtkGesture *drag = gtk_gesture_drag_new();
    signals_connect(drag, "drag-begin", on_press, view);
    signals_connect(drag, "drag-update", on_drag, view);
    signals_connect(drag, "drag-end", on_release, view);
    gtk_widget_add_controller(view->sheet, GTK_EVENT_CONTROLLER(drag));
    return GTK_WIDGET(view);
}
