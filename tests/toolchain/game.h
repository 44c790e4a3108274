/* A project in a scratch folder, built with the real compilers and run on the real emulator. */
#pragma once

#include "app/toolchain/build.h"
#include "emulation/debug/symbols.h"
#include "tests/support/scratch.h"

typedef struct Game {
    Scratch *scratch;
    BuildOptions options;
    BuildResult *result; /* of the last build */
    Machine *machine;    /* after game_run() */
    Symbols *symbols;
} Game;

/* `main` is the text of src/main.c. It may include programs/check.h. */
Game *game_new(const char *target, const char *main);
/* The same for a file in programs/. */
Game *game_new_from(const char *target, const char *program);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Copies another header from programs/. */
void game_add_header(Game *game, const char *name);
/* Replaces the project file with a version line and then `lines`. */
void game_configure(Game *game, const char *lines);
const BuildResult *game_try_build(Game *game);
/* Asserts that it succeeds, and returns the ROM. */
GBytes *game_build(Game *game);
/* Asserts that it fails with a first error that matches the pattern of * and ?, leaving no ROM. */
void game_assert_fails(Game *game, const char *pattern);

/* Builds, and runs until the variable `done` is set. */
void game_run(Game *game);
/* The same for a program that includes check.h, and asserts that all its checks held. */
void game_assert_checks_hold(Game *game);
const Symbol *game_symbol(const Game *game, const char *name);
uint32_t game_value(const Game *game, const char *name);

/* Adds PATH/TARGET for each target that has tiles. Its data is the target's name. */
void game_add_test(const char *path, GTestDataFunc test);
/* The same for those whose int and pointers have 16 bits, and which therefore have banks. */
void game_add_narrow_test(const char *path, GTestDataFunc test);
bool game_is_narrow(const char *target);
