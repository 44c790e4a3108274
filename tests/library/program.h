/* A C program from programs/, built with the real compiler and running on the real emulator.
 * Whatever goes wrong fails the test. */
#pragma once

#include "emulation/debug/session.h"

typedef struct Program Program;

/* `file` is a name in programs/, or an absolute path. `model` is one such as "dmg" or "pal".
 * `defines` is NULL, or a list such as "ENTITY_MAX=40" that is ended by NULL. The machine has not
 * run yet, and its picture and sound are off. */
Program *program_start(const char *file, const char *model, const char *const *defines);
Program *program_start_on_board(const char *file, const char *model, const char *mapper);
void program_stop(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_stop)

Session *program_session(const Program *program);
Machine *program_machine(const Program *program);
/* The string at an address. */
char *program_text(const Program *program, uint32_t address);

/* The rest name the program's variables. Numbers are one or two bytes, low byte first. */
uint32_t program_address(const Program *program, const char *name);
uint8_t program_byte(const Program *program, const char *name, uint32_t index);
uint16_t program_word(const Program *program, const char *name, uint32_t index);
uint32_t program_pointer(const Program *program, const char *name);
int64_t program_field(const Program *program, const char *name, const char *member);
void program_write(Program *program, const char *name, const void *bytes, size_t size);
/* Runs until a byte has the value. Fails after a minute of console time. */
void program_run_until(Program *program, const char *name, uint8_t value);

enum {
    PROGRAM_ARGUMENTS = 8,
    PROGRAM_READY = 0xA5, /* in serve_ready, once the variables have their first values */
};

/* Has a program that includes programs/serve.h carry out a request, and returns its answer. */
uint16_t program_request(Program *program, uint8_t request,
                         const uint16_t arguments[PROGRAM_ARGUMENTS]);
#define PROGRAM_CALL(program, request, ...) \
    program_request(program, request, (const uint16_t[PROGRAM_ARGUMENTS]){__VA_ARGS__})

/* Adds a test for each console, such as PATH/dmg. Its data is the model's name. */
void program_add_test(const char *path, GTestDataFunc test);
/* The same, also for a console with no tiles, sprites or interrupt hooks. */
void program_add_portable_test(const char *path, GTestDataFunc test);
