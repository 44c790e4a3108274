/* A C compiler and its assembler: all that a build needs to know to drive them. */
#pragma once

#include "app/toolchain/debug_info.h"
#include "app/toolchain/language/slices.h"

/* The function itself, when its own name has gone to a stub that maps its bank. */
#define BODY_SUFFIX "__body"

/* A tool whose name starts so is one of ours, and lives in ../libexec/cartwright. */
#define OWN_TOOL_PREFIX "cartwright-"

typedef struct Tool {
    const char *name, *package;
} Tool;

typedef struct Compiler {
    const Tool *tools;   /* ended by one with no name */
    const char *version; /* of the tools that are ours, which change their dates when installed */
    DebugFormat debug_format;
    /* The library's code for all of its consoles, or NULL. A console's own names win over it. */
    const char *library_folder;

    /* ---- C ---- */
    const char *const *preprocessor; /* the command, without macros, folders or files */
    const char *const *dialect;      /* the options that make libclang's C the compiler's */
    /* Adds the -D and -I options for the compiler's own macros and headers. */
    void (*add_environment)(GStrvBuilder *options, const char *library);
    const char *disable_interrupts, *enable_interrupts;
    bool has_banks;        /* and so the build parses its source, to learn what may go where */
    bool warns_of_returns; /* that are missing; if not, that parse does */
    void (*prepare)(Source *source); /* before that parse; may be NULL */
    /* A pass after which the source is parsed again if it has changed, or NULL. */
    void (*simplify)(Source *source);
    /* Runs the passes that it needs, and returns what it is to be run on. */
    GPtrArray *(*rewrite)(Source *source, Unit *unit);
    const char *const *compile; /* the command, to be followed by -o, the output and the input */
    /* A last change to the assembly of a slice that wants locals, or NULL. */
    bool (*describe_locals)(Slice *slice, const char *const *clang_arguments, GError **error);
    /* Adds a compiled slice's pieces to the unit. */
    void (*read_slice)(Unit *unit, const Slice *slice);

    /* ---- Assembly ---- */
    const char *object_extension;
    /* Adds the command, but for the output and the input, which follow in that order. */
    void (*add_assembler)(GStrvBuilder *command, const char *include_folder, bool hand_written);
    /* If the linker takes assembly rather than objects: the line that tells it a file's path. */
    const char *source_format;
    /* False if the linker would have no place for the section. */
    bool (*classify_section)(const char *section, PieceKind *kind, uint32_t *bank);
    const char *first_section;  /* that a file starts in */
    const char *section_format; /* the directive that enters a section */
    const char *export_directive;
    const char *function_end;  /* follows a compiled function and its nested pieces */
    const char *measure_start; /* before a piece; takes its number */
    const char *measure_end;   /* after it; makes the assembler say "cw_size_12 Def1F" */
    const char *image_section; /* where the `image`s of initialised variables go */
    /* Rewrites a line of a function that defines or describes `name`, so that it is the body's. */
    void (*rename_function)(GString *line, const char *name);
    /* A last change to a compiled module's text, or NULL. */
    char *(*finish_module)(const char *assembly, const char *module);
} Compiler;

extern const Compiler compiler_sdcc, compiler_cc65;
