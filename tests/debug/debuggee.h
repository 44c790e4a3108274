/* A program from tests/debug/programs, built by the real toolchain and run in a session. Whatever
 * goes wrong fails the test. */
#pragma once

#include "emulation/debug/stepper.h"
#include "emulation/debug/views/view.h"

/* Builds NAME.c, with NAME_other.c if there is one, once for each console. `model` is any of ours,
 * such as "cgb". */
const char *debuggee_rom(const char *name, const char *model);
/* The game has not run yet. */
Session *debuggee_open(const char *name, const char *model);
/* The same for a program that the test has written. */
Session *debuggee_open_text(const char *name, const char *text, const char *model);
/* False if no observer stops it within ten seconds. */
bool debuggee_run_to_stop(Session *session);
/* From the innermost frame of the game's own. The call stack must be held. */
void debuggee_step(Session *session, StepKind kind);
void debuggee_run(Session *session, uint32_t frames);
/* Runs until a C expression is true. */
void debuggee_run_until(Session *session, const char *condition);

int64_t debuggee_get(Session *session, const char *expression);
void debuggee_set(Session *session, const char *variable, int64_t number);
/* "calls.c:12", for the line of that file which ends in a comment of these words. */
char *debuggee_marked_line(const char *file, const char *mark);
void debuggee_assert_line(SourceLine line, const char *file, const char *mark);

/* What a JSONPath finds in the view, as JSON: "[3]". The view must be held. */
char *debuggee_query(Session *session, const View *view, const char *path);
#define debuggee_assert_json(session, view, path, expected) \
    do { \
        g_autofree char *found_json = debuggee_query(session, view, path); \
        g_assert_cmpstr(found_json, ==, expected); \
    } while (0)

/* Adds PATH/cgb, PATH/ntsc and PATH/snes, whose data is the name of the model. */
void debuggee_add_test(const char *path, GTestDataFunc test);
/* The same, and PATH/ngpc. */
void debuggee_add_wide_test(const char *path, GTestDataFunc test);
/* And for the Appletini too, which takes only programs without tiles, banks or hooks. */
void debuggee_add_plain_test(const char *path, GTestDataFunc test);
