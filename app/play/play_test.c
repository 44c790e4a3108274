#include "app/play/play_test.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/colour.h"
#include "app/play/input_script.h"
#include "app/play/play_step.h"
#include "app/play/script_lines.h"
#include "app/toolchain/target.h"
#include "emulation/debug/hazards.h"
#include "emulation/refuse.h"

enum {
    FORMAT_VERSION = 1,
    NUMBER_LIMIT = 1000000, /* as frames, over four hours */
};

struct PlayTest {
    char *path;
    GStrv models;
    uint32_t allowed; /* a bit for each HazardKind */
    GArray *steps;    /* PlayStep */
};

/* ---- Reading ---- */

static GStrv read_console_names(char *line, GError **error)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    do {
        g_autofree char *name = g_ascii_strdown(script_take_word(&line), -1);
        if (!target_find(name, NULL) && !target_for_model(name)) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("“%s” is not a command, a target or a model"), name);
            return NULL;
        }
        g_strv_builder_add(names, name);
    } while (*line);
    return g_strv_builder_end(names);
}

static bool read_argument(char kind, char **line, PlayStep *step, uint32_t *number, GError **error)
{
    if (kind == 'c') {
        const char *word = script_take_word(line);
        return colour_parse(word, number) || REFUSE(error, _("“%s” is not a colour"), word);
    }
    if (kind == 'n') {
        uint64_t value = 0;
        const bool read = script_take_number(line, NUMBER_LIMIT, &value, error);
        *number = value;
        return read;
    }
    const char *rest = *line;
    *line += strlen(rest);
    if (kind == 't') {
        step->text = g_strdup(rest);
        return true;
    }
    return controls_parse(rest, &step->controls, error);
}

static bool read_arguments(char *line, PlayStep *step, GError **error)
{
    const char *kinds = step->command->arguments;
    uint32_t count = 0;
    for (; kinds[count] && *line; count++) {
        if (!read_argument(kinds[count], &line, step, &step->numbers[count], error))
            return false;
    }
    if (kinds[count] || *line)
        return REFUSE(error, _("this command is written like “%s”"), step->command->example);
    return true;
}

static bool starts_with_word(const char *line, const char *word)
{
    const size_t length = strlen(word);
    return g_ascii_strncasecmp(line, word, length) == 0 &&
           (!line[length] || g_ascii_isspace(line[length]));
}

static const PlayCommand *find_command(const char *line)
{
    for (const PlayCommand *command = play_commands; command->word; command++) {
        if (starts_with_word(line, command->word))
            return command;
    }
    return NULL;
}

static bool read_step(char *line, PlayStep *step, GError **error)
{
    if (!find_command(line) && strchr(line, ':')) {
        step->only = read_console_names(strsep(&line, ":"), error);
        if (!step->only)
            return false;
        g_strchug(line);
    }
    step->command = find_command(line);
    const char *word = script_take_word(&line);
    if (!step->command)
        return REFUSE(error, _("“%s” is not a command"), word);
    return read_arguments(line, step, error);
}

static bool read_version(char *line, GError **error)
{
    uint64_t version = 0;
    if (!script_take_number(&line, G_MAXUINT32, &version, error))
        return false;
    if (version > FORMAT_VERSION) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("this test was written by a newer Cartwright"));
        return false;
    }
    return true;
}

static bool read_models(char *line, PlayTest *test, GError **error)
{
    if (test->models)
        return REFUSE(error, _("a test has only one “models” line"));
    test->models = read_console_names(line, error);
    return test->models != NULL;
}

static bool read_allowance(char *line, PlayTest *test, GError **error)
{
    do {
        g_autofree char *name = g_ascii_strdown(script_take_word(&line), -1);
        HazardKind kind = 0;
        if (!hazard_kind_parse(name, &kind))
            return REFUSE(error, _("“%s” is not a kind of hazard"), name);
        test->allowed |= 1U << kind;
    } while (*line);
    return true;
}

static bool read_line(char *line, uint32_t number, void *data, GError **error)
{
    PlayTest *test = data;
    if (starts_with_word(line, "version"))
        return script_take_word(&line) && read_version(line, error);
    if (starts_with_word(line, "models"))
        return script_take_word(&line) && read_models(line, test, error);
    if (starts_with_word(line, "allow"))
        return script_take_word(&line) && read_allowance(line, test, error);
    const PlayStep step = {.line = number};
    g_array_append_val(test->steps, step);
    return read_step(line, &g_array_index(test->steps, PlayStep, test->steps->len - 1), error);
}

static void clear_step(void *data)
{
    PlayStep *step = data;
    g_strfreev(step->only);
    g_free(step->text);
}

PlayTest *play_test_load(const char *path, GError **error)
{
    g_autoptr(PlayTest) test = g_rc_box_new0(PlayTest);
    test->path = g_strdup(path);
    test->steps = g_array_new(false, false, sizeof(PlayStep));
    g_array_set_clear_func(test->steps, clear_step);
    if (!script_read(path, read_line, test, error))
        return NULL;
    if (test->steps->len == 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("%s: the test has no commands"),
                    path);
        return NULL;
    }
    return g_steal_pointer(&test);
}

PlayTest *play_test_ref(PlayTest *test)
{
    return g_rc_box_acquire(test);
}

static void clear_test(void *data)
{
    PlayTest *test = data;
    g_array_unref(test->steps);
    g_strfreev(test->models);
    g_free(test->path);
}

void play_test_unref(PlayTest *test)
{
    g_rc_box_release_full(test, clear_test);
}

const char *const *play_test_models(const PlayTest *test)
{
    return (const char *const *)test->models;
}

/* ---- Running ---- */

static bool step_applies(const PlayStep *step, const MachineInfo *info)
{
    const char *const *only = (const char *const *)step->only;
    return !only || g_strv_contains(only, info->console) || g_strv_contains(only, info->model);
}

static bool check_hazards(const PlayTest *test, const Hazards *hazards, GError **error)
{
    for (uint32_t i = 0; i < hazards_count(hazards); i++) {
        const Hazard *hazard = hazards_get(hazards, i);
        if (test->allowed & 1U << hazard->kind)
            continue;
        g_autofree char *description = hazard_describe(hazard);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("hazard %s in frame %u: %s"),
                    hazard_kind_name(hazard->kind), (uint32_t)hazard->first_frame, description);
        return false;
    }
    return true;
}

static bool check_budget(const Play *play, GError **error)
{
    if (!play->profile || play->profile->lag_frames <= play->lag_limit)
        return true;
    const uint32_t excess = play->profile->lag_frames - play->lag_limit;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                ngettext("%u frame more than allowed went over budget",
                         "%u frames more than allowed went over budget", excess),
                excess);
    return false;
}

/* That the game has stopped explains any other failure. */
static bool run_step(Play *play, const PlayStep *step, GError **error)
{
    g_autoptr(GError) failure = NULL;
    const bool passed = step->command->run(play, step, &failure);
    if (!session_check_running(play->session, error))
        return false;
    if (!passed)
        g_propagate_error(error, g_steal_pointer(&failure));
    return passed;
}

bool play_test_run(const PlayTest *test, const char *rom_path, const char *model,
                   const char *evidence_folder, GError **error)
{
    g_autoptr(Session) session = session_open(rom_path, model, error);
    if (!session)
        return false;
    const Hazards *hazards = session_hold(session, &hazards_observer);
    g_autofree char *test_folder = g_path_get_dirname(test->path);
    Play play = {
        .session = session,
        .machine = session_machine(session),
        .start = session_hold(session, &start_watch_observer),
        .test_folder = test_folder,
        .evidence_folder = evidence_folder,
    };
    for (uint32_t i = 0; i < test->steps->len; i++) {
        const PlayStep *step = &g_array_index(test->steps, PlayStep, i);
        if (step_applies(step, machine_info(play.machine)) &&
            !(run_step(&play, step, error) && check_hazards(test, hazards, error) &&
              check_budget(&play, error))) {
            g_prefix_error(error, _("%s:%u: after frame %u: "), test->path, step->line,
                           (uint32_t)machine_position(play.machine).frame);
            return false;
        }
    }
    return true;
}
