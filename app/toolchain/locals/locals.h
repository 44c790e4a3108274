/* Finds where a compiled function keeps its variables. What is found goes through the assembler and
 * the linker as labels, the notes, which gives it addresses. docs/debugger.md has the reasoning. */
#pragma once

#include "app/toolchain/language/slices.h"
#include "emulation/debug/symbols_builder.h"

/* From its place on, the variable that `line` knows as `name` is where the range says. */
typedef struct LocalNote {
    uint32_t serial;   /* orders the notes at one address, and keeps their labels apart */
    uint32_t variable; /* tells apart those of one function */
    uint32_t line;
    LocalRange range;
    const char *name;
} LocalNote;

/* In the assembly, a note is this and the label's name, on a line before its instruction. */
#define NOTE_COMMENT ";note "

void local_note_write(GString *assembly, const LocalNote *note);

/* Gives the slice's assembly its notes. */
bool locals_describe_cc65(Slice *slice, const char *const *clang_arguments, GError **error);

/* Adds the declared locals of a linked function to `symbols`, with the ranges of their notes. */
void locals_join(Symbols *symbols, const Symbol *function, const Local *declared, uint32_t count);
/* Once, before that. */
void locals_sort_notes(Symbols *symbols);
