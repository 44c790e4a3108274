/* A console's memory and cartridges: all that a build needs to know to link for it. */
#pragma once

#include "app/toolchain/compiler.h"
#include "app/toolchain/link/layout.h"
#include "app/toolchain/workshop.h"

/* The linker's files are this with their extensions. */
#define LINKED_NAME "game"

typedef struct LinkJob {
    Workshop *workshop;
    const Project *project;
    const Layout *layout;
    GBytes *chr;              /* or NULL */
    const GPtrArray *objects; /* file names; the start-up code is first */
    GHashTable *sections;     /* every section that holds something, to its alignment */
    /* Results. */
    GPtrArray *undefined;   /* names */
    uint32_t used[REGIONS]; /* by sections, without aligned pieces; 0 if the linker did not say */
    char *messages;         /* of a linker that failed */
    GByteArray *rom;        /* NULL if it did */
} LinkJob;

typedef struct Backend {
    const Compiler *compiler;
    const Wiring *wirings;             /* smallest first, ended by one with no board */
    const char *const *far_call_names; /* what stubs use, ended by NULL */
    uint32_t stub_size;                /* at most */

    /* Gives each of the layout's regions its start and size. */
    void (*describe_memory)(Layout *layout);
    /* The section for a compiled piece in a region. */
    char *(*section_for)(PieceKind kind, uint32_t region);
    const char *aligned_section_format; /* takes the number of an aligned piece */
    /* Appends `name`, which maps the bank, calls the body, and maps the caller's bank again. */
    void (*write_stub)(GString *out, const char *name, uint32_t bank, PieceFlags flags);
    bool (*link)(LinkJob *job, GError **error);

    /* Where the ROM is a disk, its program is exported beside it too. Otherwise NULL. */
    const char *program_extension;
    GBytes *(*extract_program)(GBytes *rom);
} Backend;

extern const Backend backend_gb, backend_nes, backend_snes, backend_ngpc, backend_appletini;

/* ---- What the back ends share ---- */

/* Puts the fixed bank from `start` to `end`, and all others at `window`. */
void backend_describe_rom(Layout *layout, uint32_t start, uint32_t end, uint32_t window);
/* The game's name for a header: capitals, digits and `punctuation`, with spaces for the rest. */
char *backend_title(const Project *project, size_t length, const char *punctuation);
/* Lists as undefined each name, quoted or not, that follows `opening` in the job's messages. */
void backend_read_undefined(LinkJob *job, const char *opening);
