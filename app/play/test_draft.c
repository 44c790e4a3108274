#include "app/play/test_draft.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "app/play/input_script.h"
#include "app/play/play_test.h"
#include "app/project/folder.h"
#include "app/project/text_file.h"
#include "emulation/debug/expression.h"
#include "emulation/debug/hazards.h"
#include "emulation/debug/history.h"
#include "emulation/debug/png_file.h"
#include "emulation/debug/profiler.h"

struct TestDraft {
    char *name, *rom_path;
    MachineInfo info;
    GString *text;
    uint32_t *picture; /* these two may be NULL */
    GBytes *battery;
    bool edited; /* the run had inputs that a test cannot make */
};

/* ---- The text ---- */

static void write_allowances(TestDraft *draft, const Hazards *hazards, bool checked)
{
    uint32_t kinds = checked ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < hazards_count(hazards); i++)
        kinds |= 1U << hazards_get(hazards, i)->kind;
    for (HazardKind kind = 0; kind < HAZARD_KINDS; kind++) {
        if (kinds & 1U << kind)
            g_string_append_printf(draft->text, "allow %s\n", hazard_kind_name(kind));
    }
}

static void write_battery(TestDraft *draft, const Machine *machine, GBytes *battery)
{
    g_autoptr(Machine) unused = machine_new(machine_rom(machine), draft->info.model, NULL);
    g_autoptr(GBytes) blank = machine_save_battery(unused, 0);
    if (!blank || g_bytes_equal(blank, battery))
        return;
    draft->battery = g_bytes_ref(battery);
    g_string_append_printf(draft->text, "battery %s.sav\n", draft->name);
}

static void write_wait(TestDraft *draft, uint32_t *frame, uint32_t until)
{
    if (until > *frame)
        g_string_append_printf(draft->text, "wait %u\n", until - *frame);
    *frame = until;
}

static void write_inputs(TestDraft *draft, const Movie *movie)
{
    uint32_t frame = 0;
    Controls held[MACHINE_PADS] = {0};
    for (uint32_t i = 0; i < movie->inputs->len; i++) {
        const LoggedInput *input = movie_input(movie, i);
        const MachineInput *what = &input->what;
        const uint32_t pad = what->kind == INPUT_BUTTONS ? what->number : 0;
        if (what->kind == INPUT_BUTTONS) {
            held[pad].buttons = what->value;
        } else if (what->kind == INPUT_KEY) {
            held[pad].key = what->value;
        } else if (what->kind != INPUT_RESET) {
            draft->edited = true;
            continue;
        }
        write_wait(draft, &frame, input->when.frame);
        g_autofree char *controls = controls_format(held[pad]);
        if (what->kind == INPUT_RESET)
            g_string_append(draft->text, "reset\n");
        else if (frame < movie->end.frame)
            g_string_append_printf(draft->text, "hold%s %s\n", pad ? "2" : "", controls);
    }
    write_wait(draft, &frame, movie->end.frame);
}

static bool is_condition(const char *text)
{
    return g_regex_match_simple("[=!]=|&&|\\|\\||^!|(?<![-<>])[<>](?![<>])", text, 0, 0);
}

static bool write_expectation(TestDraft *draft, Session *session, const char *text, GError **error)
{
    const Machine *machine = session_machine(session);
    g_autoptr(Expression) expression = expression_parse(text, session_symbols(session), error);
    Value value;
    bool truth = false;
    if (!expression || !expression_test(expression, machine, &truth, error) ||
        !expression_evaluate(expression, machine, &value, error))
        return false;
    if (!is_condition(text)) {
        const bool loose = strpbrk(text, "&|^?");
        g_string_append_printf(draft->text,
                               loose ? "expect (%s) == %" G_GINT64_FORMAT "\n"
                                     : "expect %s == %" G_GINT64_FORMAT "\n",
                               text, value_integer(&value, machine));
    } else if (truth) {
        g_string_append_printf(draft->text, "expect %s\n", text);
    } else {
        g_autofree char *values = expression_explain(expression, machine);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("it is not true now, since %s"),
                    values);
        return false;
    }
    return true;
}

static bool write_expectations(TestDraft *draft, Session *session, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n;", -1);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line) && !write_expectation(draft, session, *line, error)) {
            g_prefix_error(error, "%s: ", *line);
            return false;
        }
    }
    return true;
}

TestDraft *test_draft_new(Session *session, const TestWishes *wishes, GError **error)
{
    g_autoptr(TestDraft) draft = g_new0(TestDraft, 1);
    draft->text = g_string_new(NULL);
    draft->name = g_strstrip(g_strdup(wishes->name));
    if (!g_regex_match_simple("^[^./\\\\[:cntrl:]][^/\\\\[:cntrl:]]*$", draft->name, 0, 0)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    _("The test needs a name, with no slash in it and no dot at its start"));
        return NULL;
    }
    History *history = session_observer(session, &history_observer);
    const Machine *machine = session_machine(session);
    history_seek(history, history_frame_start(history, machine_position(machine).frame));
    g_autoptr(Movie) movie = history_movie(history);
    const Profile *profile = session_observer(session, &profiler_observer);
    draft->rom_path = g_strdup(session_rom_path(session));
    draft->info = *machine_info(machine);

    g_string_printf(draft->text, "version 1\nmodels %s\n", draft->info.model);
    write_allowances(draft, session_observer(session, &hazards_observer), wishes->hazards);
    write_battery(draft, machine, movie->battery);
    if (wishes->budget)
        g_string_append_printf(draft->text, "budget %" G_GUINT64_FORMAT "\n", profile->lag_frames);
    write_inputs(draft, movie);
    if (!write_expectations(draft, session, wishes->expressions, error))
        return NULL;
    if (wishes->picture) {
        draft->picture = g_memdup2(machine_picture(machine),
                                   sizeof(uint32_t) * draft->info.width * draft->info.height);
        g_string_append_printf(draft->text, "picture %s.png\n", draft->name);
    }
    return g_steal_pointer(&draft);
}

void test_draft_free(TestDraft *draft)
{
    g_free(draft->name);
    g_free(draft->rom_path);
    g_string_free(draft->text, true);
    g_free(draft->picture);
    g_bytes_unref(draft->battery);
    g_free(draft);
}

/* ---- The files ---- */

enum {
    TEST_FILE,
    PICTURE_FILE,
    BATTERY_FILE,
    FILES,
};

static bool write_files(const TestDraft *draft, char *const paths[FILES], GError **error)
{
    return (!draft->picture || png_file_save(paths[PICTURE_FILE], draft->picture, draft->info.width,
                                             draft->info.height, error)) &&
           (!draft->battery || file_write_bytes(paths[BATTERY_FILE], draft->battery, error)) &&
           text_file_write(paths[TEST_FILE], draft->text->str, -1, error);
}

static bool passes(const TestDraft *draft, const char *path, GError **error)
{
    g_autofree char *build_folder = g_path_get_dirname(draft->rom_path);
    g_autofree char *evidence = g_build_filename(build_folder, "tests", draft->name, NULL);
    g_autoptr(PlayTest) test = play_test_load(path, error);
    if (test && play_test_run(test, draft->rom_path, draft->info.model, evidence, error))
        return true;
    g_prefix_error(
        error, "%s ",
        draft->edited
            ? _("The test would fail, since it cannot repeat the edits that were made in panels.")
            : _("The test would fail."));
    return false;
}

char *test_draft_save(const TestDraft *draft, const char *folder, GError **error)
{
    static const char *const endings[FILES] = {"test", "png", "sav"};
    g_auto(GStrv) paths = g_new0(char *, FILES + 1);
    for (uint32_t i = 0; i < FILES; i++) {
        paths[i] = g_strdup_printf("%s/%s.%s", folder, draft->name, endings[i]);
        if (g_file_test(paths[i], G_FILE_TEST_EXISTS)) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                        _("There is a file named “%s.%s” already"), draft->name, endings[i]);
            return NULL;
        }
    }
    if (folder_make(folder, error) && write_files(draft, paths, error) &&
        passes(draft, paths[TEST_FILE], error))
        return g_strdup(paths[TEST_FILE]);
    for (uint32_t i = 0; i < FILES; i++)
        g_unlink(paths[i]);
    return NULL;
}
