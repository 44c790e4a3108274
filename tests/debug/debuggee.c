#include "tests/debug/debuggee.h"

#include <string.h>

#include "app/toolchain/build.h"
#include "emulation/debug/expression.h"

enum {
    MAX_FRAMES = 600
};

static char *program_path(const char *name, const char *ending)
{
    g_autofree char *file = g_strconcat(name, ending, NULL);
    return g_build_filename(g_getenv("G_TEST_SRCDIR"), "debug", "programs", file, NULL);
}

static const char *build(const char *name, const char *first, const char *target)
{
    g_autofree char *other = program_path(name, "_other.c");
    const char *const paths[] = {first, g_file_test(other, G_FILE_TEST_EXISTS) ? other : NULL,
                                 NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_open_files(paths, &error);
    g_assert_no_error(error);
    /* Test programs may run at the same time, so each has ROMs of its own. */
    g_autofree char *file = g_strdup_printf("%s-%s.%s", g_get_prgname(), name, target);
    g_autofree char *base = g_path_get_basename(file);
    g_autofree char *rom = g_build_filename(g_getenv("G_TEST_BUILDDIR"), base, NULL);
    g_autoptr(BuildResult) result =
        build_project(project, &(BuildOptions){.target = target, .output = rom}, NULL);
    g_assert_no_error(result->error);
    return g_intern_string(rom);
}

const char *debuggee_rom(const char *name, const char *model)
{
    static GData *roms;
    const char *target = target_for_model(model)->name;
    g_autofree char *source = program_path(name, ".c");
    g_autofree char *key = g_strconcat(name, ".", target, NULL);
    if (!g_datalist_get_data(&roms, key))
        g_datalist_set_data(&roms, key, (void *)build(name, source, target));
    return g_datalist_get_data(&roms, key);
}

static Session *open_rom(const char *rom, const char *model)
{
    g_autoptr(GError) error = NULL;
    Session *session = session_open(rom, model, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(session_symbols_problem(session), ==, NULL);
    session_set_outputs(session, 0);
    return session;
}

Session *debuggee_open(const char *name, const char *model)
{
    return open_rom(debuggee_rom(name, model), model);
}

Session *debuggee_open_text(const char *name, const char *text, const char *model)
{
    g_autofree char *file = g_strconcat(name, ".c", NULL);
    g_autofree char *source = g_build_filename(g_getenv("G_TEST_BUILDDIR"), file, NULL);
    g_assert_true(g_file_set_contents(source, text, -1, NULL));
    return open_rom(build(name, source, target_for_model(model)->name), model);
}

bool debuggee_run_to_stop(Session *session)
{
    for (uint32_t frame = 0; frame < MAX_FRAMES; frame++) {
        if (session_step(session, STEP_FRAME) == STOP_PROBE)
            return true;
    }
    return false;
}

void debuggee_step(Session *session, StepKind kind)
{
    g_autoptr(GArray) frames = frames_read(session);
    stepper_begin(session_hold(session, &stepper_observer), kind,
                  &g_array_index(frames, Frame, frames_find_game(frames)));
    g_assert_true(debuggee_run_to_stop(session));
    session_release(session, &stepper_observer);
}

void debuggee_run(Session *session, uint32_t frames)
{
    while (frames > 0)
        frames -= session_step(session, STEP_FRAME) == STOP_FRAME;
}

void debuggee_run_until(Session *session, const char *condition)
{
    for (uint32_t frame = 0; frame < 2 || !debuggee_get(session, condition); frame++) {
        g_assert_cmpuint(frame, <, MAX_FRAMES);
        debuggee_run(session, 1);
    }
}

static Expression *evaluate(Session *session, const char *text, Value *value)
{
    g_autoptr(GError) error = NULL;
    Expression *expression = expression_parse(text, session_symbols(session), &error);
    g_assert_no_error(error);
    expression_evaluate(expression, session_machine(session), value, &error);
    g_assert_no_error(error);
    return expression;
}

int64_t debuggee_get(Session *session, const char *expression)
{
    Value value;
    G_GNUC_UNUSED g_autoptr(Expression) parsed = evaluate(session, expression, &value);
    return value_integer(&value, session_machine(session));
}

void debuggee_set(Session *session, const char *variable, int64_t number)
{
    Value value;
    G_GNUC_UNUSED g_autoptr(Expression) parsed = evaluate(session, variable, &value);
    value_store(&value, session_machine(session), number);
}

char *debuggee_marked_line(const char *file, const char *mark)
{
    g_autofree char *path = program_path(file, "");
    g_autofree char *comment = g_strdup_printf("/* %s */", mark);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    const char *found = strstr(text, comment);
    g_assert_nonnull(found);
    uint32_t number = 1;
    for (const char *c = text; c < found; c++)
        number += *c == '\n';
    return g_strdup_printf("%s:%u", strrchr(path, G_DIR_SEPARATOR) + 1, number);
}

void debuggee_assert_line(SourceLine line, const char *file, const char *mark)
{
    g_autofree char *actual = source_line_describe(line);
    g_autofree char *expected = debuggee_marked_line(file, mark);
    g_assert_cmpstr(actual, ==, expected);
}

char *debuggee_query(Session *session, const View *view, const char *path)
{
    g_autoptr(JsonNode) root = view_to_json(view, session);
    g_autoptr(JsonNode) found = json_path_query(path, root, NULL);
    g_assert_nonnull(found);
    return json_to_string(found, false);
}

void debuggee_add_test(const char *path, GTestDataFunc test)
{
    static const char *const models[] = {"cgb", "ntsc", "snes"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autofree char *name = g_strconcat(path, "/", models[i], NULL);
        g_test_add_data_func(name, models[i], test);
    }
}

void debuggee_add_wide_test(const char *path, GTestDataFunc test)
{
    g_autofree char *name = g_strconcat(path, "/ngpc", NULL);
    debuggee_add_test(path, test);
    g_test_add_data_func(name, "ngpc", test);
}

void debuggee_add_plain_test(const char *path, GTestDataFunc test)
{
    g_autofree char *name = g_strconcat(path, "/tini", NULL);
    debuggee_add_wide_test(path, test);
    g_test_add_data_func(name, "tini", test);
}
