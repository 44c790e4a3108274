/* A movie is a run as its inputs alone. It holds nothing of an emulator's inner state, so it suits
 * any release and, going by the game's polls of its pad, any build of the game. */
#pragma once

#include "emulation/debug/session.h"

/* A moment, by the console's time and by the game's. */
typedef struct Stamp {
    uint64_t clock;
    uint32_t frame;
    uint32_t polls;       /* begun so far */
    uint32_t poll_frames; /* ended since the last of them began */
} Stamp;

typedef struct LoggedInput {
    Stamp when;
    MachineInput what;
    uint8_t *replaced; /* in a history, what a patch to ROM wrote over; otherwise NULL */
} LoggedInput;

typedef struct Movie {
    char *rom_digest, *model;
    GBytes *battery; /* at power-on; empty if the cartridge has none */
    GArray *inputs;  /* LoggedInput */
    Stamp end;
    char *ram_digest; /* at the end */
} Movie;

Movie *movie_new(void);
/* With no more than the first `inputs` of its inputs. */
Movie *movie_copy(const Movie *movie, uint32_t inputs);
void movie_free(Movie *movie);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Movie, movie_free)

static inline LoggedInput *movie_input(const Movie *movie, uint32_t index)
{
    return &g_array_index(movie->inputs, LoggedInput, index);
}

/* Copies a patch's bytes. */
LoggedInput *movie_add(Movie *movie, Stamp when, const MachineInput *what);
void movie_apply(const LoggedInput *input, Session *session);
/* Fits it to another build of the game. Edits of variables follow their names. All other edits go,
 * since the new build may have its own idea of those bytes. */
void movie_carry_over(Movie *movie, const Symbols *from, const Symbols *to);

bool movie_is_of_rom(const Movie *movie, const Machine *machine);
char *movie_digest_rom(const Machine *machine);
char *movie_digest_ram(const Machine *machine);
