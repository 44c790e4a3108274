#include "app/play/play_step.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/assets/pixmap.h"
#include "app/play/listening.h"
#include "app/play/save_file.h"
#include "app/project/folder.h"
#include "emulation/debug/expression.h"
#include "emulation/debug/png_file.h"
#include "emulation/refuse.h"

enum {
    PRESS_FRAMES = 2, /* long enough for a game that runs at half rate */
    UNTIL_FRAMES = 3600,
    LISTEN_FRAMES = 600,
    RGB_MASK = 0xFFFFFF,
};

#define PITCH_TOLERANCE 0.015

/* ---- Playing ---- */

static bool advance(Play *play, uint32_t frames, Controls controls)
{
    controls_apply(controls, play->machine);
    for (uint32_t frame = 0; frame < frames; frame++)
        session_step(play->session, STEP_FRAME);
    return true;
}

static bool run_wait(Play *play, const PlayStep *step, GError **error G_GNUC_UNUSED)
{
    return advance(play, step->numbers[0], play->held);
}

static bool run_hold(Play *play, const PlayStep *step, GError **error G_GNUC_UNUSED)
{
    play->held = step->controls;
    return true;
}

static bool run_hold2(Play *play, const PlayStep *step, GError **error G_GNUC_UNUSED)
{
    machine_set_buttons(play->machine, 1, step->controls.buttons);
    return true;
}

static bool press(Play *play, Controls pressed)
{
    const Controls both = {play->held.buttons | pressed.buttons,
                           pressed.key ? pressed.key : play->held.key};
    return advance(play, PRESS_FRAMES, both) && advance(play, PRESS_FRAMES, play->held);
}

static bool run_press(Play *play, const PlayStep *step, GError **error G_GNUC_UNUSED)
{
    return press(play, step->controls);
}

static bool run_type(Play *play, const PlayStep *step, GError **error)
{
    if (!machine_info(play->machine)->has_keyboard)
        return REFUSE(error, _("this console has no keyboard"));
    if (!g_str_is_ascii(step->text))
        return REFUSE(error, _("the keyboard has only the characters of ASCII"));
    for (const char *key = step->text; *key; key++)
        press(play, (Controls){.key = *key});
    return true;
}

static bool run_reset(Play *play, const PlayStep *step G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    session_reset(play->session);
    return true;
}

static bool run_battery(Play *play, const PlayStep *step, GError **error)
{
    g_autofree char *path = g_build_filename(play->test_folder, step->text, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return REFUSE(error, _("there is no file %s"), path);
    return save_file_load(play->machine, path, 0, error);
}

static bool run_budget(Play *play, const PlayStep *step, GError **error G_GNUC_UNUSED)
{
    if (!play->profile)
        play->profile = session_hold(play->session, &profiler_observer);
    play->lag_limit = play->profile->lag_frames + step->numbers[0];
    return true;
}

/* ---- Variables ---- */

static bool await_truth(Play *play, const char *text, uint32_t frames, GError **error)
{
    g_autoptr(Expression) expression =
        expression_parse(text, session_symbols(play->session), error);
    for (uint32_t frame = 0; !play->start->started && frame < UNTIL_FRAMES; frame++)
        advance(play, 1, play->held);
    bool truth = false;
    while (expression && expression_test(expression, play->machine, &truth, error)) {
        if (truth)
            return true;
        if (frames-- == 0) {
            g_autofree char *values = expression_explain(expression, play->machine);
            return *values ? REFUSE(error, _("expected %s, but %s"), text, values)
                           : REFUSE(error, _("%s is never true"), text);
        }
        advance(play, 1, play->held);
    }
    return false;
}

static bool run_expect(Play *play, const PlayStep *step, GError **error)
{
    return await_truth(play, step->text, 0, error);
}

static bool run_until(Play *play, const PlayStep *step, GError **error)
{
    return await_truth(play, step->text, UNTIL_FRAMES, error);
}

/* ---- The picture ---- */

/* Adds the picture's path, or why it could not be saved, to a failure's message. */
static void add_evidence(const Play *play, const char *name, const uint32_t *pixels,
                         GString *message)
{
    const MachineInfo *info = machine_info(play->machine);
    g_autofree char *path = g_build_filename(play->evidence_folder, name, NULL);
    g_autoptr(GError) error = NULL;
    const bool saved = folder_make(play->evidence_folder, &error) &&
                       png_file_save(path, pixels, info->width, info->height, &error);
    g_string_append_printf(message, "\n    %s", saved ? path : error->message);
}

/* `difference` may be NULL. */
static bool fail_with_picture(const Play *play, const char *cause, const uint32_t *difference,
                              GError **error)
{
    g_autoptr(GString) message = g_string_new(cause);
    add_evidence(play, "actual.png", machine_picture(play->machine), message);
    if (difference)
        add_evidence(play, "difference.png", difference, message);
    return REFUSE(error, "%s", message->str);
}

static bool check_area(const Play *play, const uint32_t area[4], uint32_t colour, GError **error)
{
    const MachineInfo *info = machine_info(play->machine);
    const uint32_t right = area[0] + area[2];
    const uint32_t bottom = area[1] + area[3];
    if (area[2] == 0 || area[3] == 0 || right > info->width || bottom > info->height)
        return REFUSE(error, _("that is not a part of the %u×%u screen"), info->width,
                      info->height);
    const uint32_t *picture = machine_picture(play->machine);
    for (uint32_t y = area[1]; y < bottom; y++) {
        for (uint32_t x = area[0]; x < right; x++) {
            const uint32_t actual = picture[y * info->width + x] & RGB_MASK;
            if (actual == (colour & RGB_MASK))
                continue;
            g_autofree char *cause = g_strdup_printf(
                _("expected #%06x at (%u, %u), but found #%06x"), colour & RGB_MASK, x, y, actual);
            return fail_with_picture(play, cause, NULL, error);
        }
    }
    return true;
}

static bool run_pixel(Play *play, const PlayStep *step, GError **error)
{
    const uint32_t area[] = {step->numbers[0], step->numbers[1], 1, 1};
    return check_area(play, area, step->numbers[2], error);
}

static bool run_area(Play *play, const PlayStep *step, GError **error)
{
    return check_area(play, step->numbers, step->numbers[4], error);
}

static bool check_text(const Play *play, const PlayStep *step, uint32_t index, GError **error)
{
    const uint32_t column = step->numbers[0];
    const uint32_t row = step->numbers[1];
    const size_t length = strlen(step->text);
    MachineLayer layer = {0};
    if (!machine_layer(play->machine, index, &layer) || row >= layer.rows ||
        column + length > layer.columns)
        return REFUSE(error, _("that does not fit the map of %u×%u cells"), layer.columns,
                      layer.rows);
    g_autofree char *actual = g_malloc0(length + 1);
    for (uint32_t i = 0; i < length; i++) {
        /* A tile that is no letter is shown as one that the test did not ask for. */
        const uint8_t tile = machine_cell(play->machine, index, column + i, row).tile % 256;
        const char unknown = step->text[i] == '?' ? '*' : '?';
        actual[i] = tile >= ' ' && tile <= '~' ? (char)tile : unknown;
    }
    return g_str_equal(actual, step->text) ||
           REFUSE(error, _("expected “%s”, but found “%s”"), step->text, actual);
}

/* A status bar may be on another layer than the first, of which a failure speaks. */
static bool run_text(Play *play, const PlayStep *step, GError **error)
{
    MachineLayer layer;
    for (uint32_t index = 1; machine_layer(play->machine, index, &layer); index++) {
        if (check_text(play, step, index, NULL))
            return true;
    }
    return check_text(play, step, 0, error);
}

/* Turns `expected` into a dim copy of the picture with the wrong pixels in red, and counts them. */
static uint32_t mark_differences(uint32_t *expected, const uint32_t *actual, uint32_t count)
{
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool differs = expected[i] != actual[i];
        expected[i] = differs ? 0xFFFF0000 : 0xFF000000 | (actual[i] >> 2 & 0x3F3F3F);
        wrong += differs;
    }
    return wrong;
}

static bool run_picture(Play *play, const PlayStep *step, GError **error)
{
    const MachineInfo *info = machine_info(play->machine);
    g_autofree char *path = g_build_filename(play->test_folder, step->text, NULL);
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(Pixmap) expected = pixmap_load(path, &unreadable);
    if (!expected)
        return fail_with_picture(play, unreadable->message, NULL, error);
    const uint32_t width = expected->width, height = expected->height;
    if (width != info->width || height != info->height)
        return REFUSE(error, _("%s is %u×%u pixels, but the screen is %u×%u"), path, width, height,
                      info->width, info->height);
    const uint32_t wrong =
        mark_differences(expected->pixels, machine_picture(play->machine), width * height);
    if (wrong == 0)
        return true;
    g_autofree char *cause = g_strdup_printf(
        ngettext("%u pixel differs from %s", "%u pixels differ from %s", wrong), wrong, path);
    return fail_with_picture(play, cause, expected->pixels, error);
}

/* ---- The sound ---- */

typedef struct Heard {
    bool silent;
    double pitch;
} Heard;

static bool listen(Play *play, uint32_t frames, Heard *heard, GError **error)
{
    if (frames == 0 || frames > LISTEN_FRAMES)
        return REFUSE(error, _("listen for 1 to %d frames"), LISTEN_FRAMES);
    g_autoptr(GArray) pairs = g_array_new(false, false, 2 * sizeof(int16_t));
    for (uint32_t frame = 0; frame < frames; frame++) {
        advance(play, 1, play->held);
        const MachineSound sound = machine_sound(play->machine);
        g_array_append_vals(pairs, sound.samples, sound.count);
    }
    const MachineSound all = {(const int16_t *)(void *)pairs->data, pairs->len};
    *heard = (Heard){sound_is_silent(all), sound_pitch(all)};
    return true;
}

static bool run_tone(Play *play, const PlayStep *step, GError **error)
{
    const uint32_t pitch = step->numbers[0];
    Heard heard = {0};
    if (!listen(play, step->numbers[1], &heard, error))
        return false;
    if (heard.silent)
        return REFUSE(error, _("expected %u Hz, but heard silence"), pitch);
    if (heard.pitch == 0)
        return REFUSE(error, _("expected %u Hz, but heard no steady pitch"), pitch);
    return fabs(heard.pitch - pitch) <= pitch * PITCH_TOLERANCE ||
           REFUSE(error, _("expected %u Hz, but heard %.1f Hz"), pitch, heard.pitch);
}

static bool run_sound(Play *play, const PlayStep *step, GError **error)
{
    Heard heard = {0};
    return listen(play, step->numbers[0], &heard, error) &&
           (!heard.silent || REFUSE(error, _("expected sound, but heard silence")));
}

static bool run_silence(Play *play, const PlayStep *step, GError **error)
{
    Heard heard = {0};
    return listen(play, step->numbers[0], &heard, error) &&
           (heard.silent || REFUSE(error, _("expected silence, but heard sound")));
}

const PlayCommand play_commands[] = {
    {"wait", "n", "wait 30", run_wait},
    {"hold", "b", "hold RIGHT+A", run_hold},
    {"hold2", "b", "hold2 RIGHT+A", run_hold2},
    {"press", "b", "press START", run_press},
    {"type", "t", "type Hello", run_type},
    {"reset", "", "reset", run_reset},
    {"battery", "t", "battery level2.sav", run_battery},
    {"budget", "n", "budget 0", run_budget},
    {"expect", "t", "expect score == 10", run_expect},
    {"until", "t", "until lives < 3", run_until},
    {"pixel", "nnc", "pixel 16 32 #ff0000", run_pixel},
    {"area", "nnnnc", "area 16 32 8 8 #ff0000", run_area},
    {"text", "nnt", "text 1 2 HELLO", run_text},
    {"picture", "t", "picture title.png", run_picture},
    {"tone", "nn", "tone 440 10", run_tone},
    {"sound", "n", "sound 10", run_sound},
    {"silence", "n", "silence 10", run_silence},
    {0},
};
