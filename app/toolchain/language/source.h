/* A preprocessed C file: its tokens, libclang's tree of it, and the edits that passes ask for.
 * No edit adds or removes a line, so each line's origin holds from first to last. */
#pragma once

#include "app/toolchain/clang.h"
#include "app/toolchain/unit.h"

enum {
    SOURCE_NO_BANK = -1
};

typedef struct SourceLineInfo {
    Origin origin;
    int bank; /* of the last `#pragma bank` */
} SourceLineInfo;

/* A whole #pragma line is one token, and so is an __asm ... __endasm block. */
typedef struct Token {
    uint32_t start, end, line;
} Token;

typedef struct Syntax Syntax;
struct Syntax {
    CXCursor cursor;
    enum CXCursorKind kind;
    uint32_t start, end; /* offsets in the text */
    uint32_t depth;
    Syntax *parent, *first, *last, *next;
};

typedef struct Source {
    GString *text;
    GArray *lines;  /* SourceLineInfo */
    GArray *tokens; /* Token, ended by an empty one */
    Syntax *root;   /* NULL until it is parsed */
    GArray *edits;
    GPtrArray *diagnostics; /* the caller's */
    uint32_t edits_sorted, names_made;
    ClangUnit *clang;
    GPtrArray *nodes;
    GStringChunk *strings;
} Source;

/* Takes the preprocessor's output, and carries out its line markers and bank pragmas. */
Source *source_new(const char *preprocessed, GPtrArray *diagnostics);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Builds the tree from `view`: the text, with blanks for what libclang would not understand.
 * Mistakes in it become diagnostics. */
bool source_parse(Source *source, const char *view, const char *const *arguments, GError **error);

/* ---- Reading ---- */

/* The first token that starts at or after `offset`. */
const Token *source_token_at(const Source *source, uint32_t offset);
bool token_is(const Source *source, const Token *token, const char *text);
bool token_is_name(const Source *source, const Token *token);
char *token_text(const Source *source, const Token *token);
/* The bracket that closes, or opens, this one. At worst it is the last or the first token. */
const Token *token_partner(const Source *source, const Token *bracket);

SourceLineInfo source_line_at(const Source *source, uint32_t offset);
void source_error(Source *source, uint32_t offset, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The node after this one when `within` is walked parents first, or NULL. */
Syntax *syntax_walk(const Syntax *node, const Syntax *within);
/* The same, but past the node's children. */
Syntax *syntax_skip(const Syntax *node, const Syntax *within);
/* The expression inside any brackets and implicit conversions. */
const Syntax *syntax_inner(const Syntax *node);
/* The nearest node above that is neither. */
const Syntax *syntax_outer(const Syntax *node);
/* With typedefs seen through. */
CXType syntax_type(const Syntax *node);
char *syntax_name(const Syntax *node);
/* The token that a declaration declares, or that stands where its name would. */
const Token *syntax_name_token(const Source *source, const Syntax *node);
/* A unary, binary or assigning expression's operator. */
const Token *syntax_operator(const Source *source, const Syntax *node);
/* A variable's initialiser or a function's body, or NULL. */
const Syntax *syntax_definition(const Syntax *node);
bool type_is_array(CXType type);

/* ---- Editing ---- */

/* Where edits meet, those of outer nodes go outside, and so do later ones of the same node. */
void source_wrap(Source *source, const Syntax *node, const char *before, const char *after);
void source_open(Source *source, const Syntax *node, uint32_t offset, const char *text);
void source_close(Source *source, const Syntax *node, uint32_t offset, const char *text);
/* Replaces the tokens from `first` to `last`. */
void source_replace(Source *source, const Token *first, const Token *last, const char *text);
/* Replaces a node, with all edits that its children have or will have. */
void source_replace_node(Source *source, const Syntax *node, const char *text);
/* Replaces a token with the final text of `copied`, between two others. */
void source_replace_with_copy(Source *source, const Token *token, const char *before,
                              const Syntax *copied, const char *after);
/* A name for a new variable, the same for any function's n-th one. */
const char *source_new_name(Source *source);
/* Text that lives as long as the source. */
const char *source_printf(Source *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends the edited text from one offset to another. */
void source_render(Source *source, uint32_t start, uint32_t end, GString *out);
/* The same for a node, on one line. */
void source_render_node(Source *source, const Syntax *node, GString *out);
/* Makes the edits part of the text. Its tree is gone. */
void source_commit(Source *source);
