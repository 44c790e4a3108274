/* Lines of assembly, in the little that SDCC's and cc65's assemblers have in common. */
#pragma once

#include "app/toolchain/compiler.h"

/* Absent parts are empty strings. */
typedef struct Statement {
    char *copy, *word_copy;
    const char *label;    /* or the name that is assigned to */
    const char *word;     /* instruction, directive or macro, as written */
    const char *operands; /* or the value assigned; without the comment */
    bool is_assignment;
    bool is_global; /* by `::` or `==` */
} Statement;

Statement statement_parse(const char *line);
void statement_clear(Statement *statement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Statement, statement_clear)

/* In any letter case. `words` are separated by spaces. */
bool statement_is(const Statement *statement, const char *words);
/* False for local labels, which mean nothing outside their routine. */
bool statement_defines_name(const Statement *statement);
/* The name that it calls or jumps to, or NULL. */
const char *statement_callee(const Statement *statement);
/* The section that it enters, or NULL. */
char *statement_section(const Statement *statement);
/* Records each name in the operands as a use by the piece. */
void statement_add_uses(const Statement *statement, Unit *unit, Piece *piece);

/* In place, with the space before it. */
char *assembly_cut_comment(char *line);
/* Whether the line is one of the debugger's records, whose names have dollar signs. */
bool assembly_is_record(const char *line);
/* Makes a piece of the kind that the section holds. An unknown section is an error at `origin`. */
Piece *assembly_add_piece(const Compiler *compiler, Unit *unit, const char *section, Origin origin);

/* Cuts a hand-written file into paragraphs, as docs/language.md describes. */
void assembly_read_paragraphs(const Compiler *compiler, Unit *unit, const char *text,
                              const char *file);
/* Adds the names that an included text defines and uses, as one piece that has no text. */
void assembly_read_included(const Compiler *compiler, Unit *unit, const char *text,
                            const char *file);
