/* What is known about a ROM's program: its names, sections, source lines and types.
 *
 * Everything is keyed by Place, so that banks which share addresses stay apart. Whatever a look-up
 * returns lives as long as the Symbols. Every look-up takes NULL, as a program with no names. */
#pragma once

#include "emulation/debug/type.h"
#include "emulation/machine.h"

typedef struct Symbols Symbols;

/* Debug information files store the numbers of these two enums. */
typedef enum SourceRole {
    SOURCE_GAME,
    SOURCE_LIBRARY, /* the game library, start-up code and the compiler's own routines */
    SOURCE_ASSETS,
    SOURCE_ROLES,
} SourceRole;

typedef enum SymbolKind {
    SYMBOL_LABEL, /* code or data: its file did not say */
    SYMBOL_FUNCTION,
    SYMBOL_VARIABLE,
    SYMBOL_KINDS,
} SymbolKind;

typedef struct SourceFile {
    const char *path;
    const char *name; /* "main.c" */
    SourceRole role;
    const char *module; /* the object file that it went into, where a linker's file says */
} SourceFile;

typedef struct SourceLine {
    const SourceFile *file; /* NULL if the line is not known */
    uint32_t number;
} SourceLine;

typedef struct Symbol {
    const char *name;     /* as C spells it, without the assembler's underscore */
    const char *function; /* the one that a local static belongs to, or NULL */
    SymbolKind kind;
    bool is_static;
    bool in_c; /* C can name it, unlike a stub or a label of the assembler's own */
    Place place;
    uint32_t address;      /* where the CPU sees it while its bank is mapped */
    uint32_t size;         /* if nothing says, as far as the next symbol */
    const Type *type;      /* NULL if not known */
    SourceLine source;     /* where it is defined; the number is 0 if only the file is known */
    uint32_t opening_line; /* of a function's body; 0 if not known */
} Symbol;

/* Debug information files store these numbers. */
typedef enum HomeKind {
    HOME_NONE,
    HOME_UNSET,         /* the program has not given it a value yet */
    HOME_CONSTANT,      /* the number is the byte itself */
    HOME_REGISTER,      /* the number is the register's letter */
    HOME_STACK,         /* from the processor's stack pointer as the function began */
    HOME_DATA_STACK,    /* the same, for a stack that the compiler keeps in software */
    HOME_SHARED,        /* an address that functions use as a register */
    HOME_WIDE_REGISTER, /* the number is 4 times its index in the machine's list, plus the byte */
    HOME_SIGN,          /* it repeats the top bit of the byte before */
    HOME_KINDS,
} HomeKind;

/* Where a byte of a local variable is. */
typedef struct Home {
    HomeKind kind;
    int32_t number;
} Home;

enum {
    LOCAL_MAX_BYTES = 4, /* of a variable that is not all in one place */
    WIDE_REGISTERS = 7,
};

/* Where a variable is, from an offset in its function until the next range. */
typedef struct LocalRange {
    uint32_t start;
    bool is_whole;    /* it lies in memory from the first home on, and nowhere else */
    bool is_editable; /* it is not whole, but these are its only homes, and no other's */
    Home homes[LOCAL_MAX_BYTES];
    int16_t drift; /* the first two hold its value plus this, as when a pointer walks through a
                      struct */
} LocalRange;

/* But for where they start. */
bool local_ranges_agree(const LocalRange *a, const LocalRange *b);

/* A parameter, or a local variable that is not static. */
typedef struct Local {
    const char *name, *function;
    uint32_t address; /* with `file`, that of the function's symbol */
    const SourceFile *file;
    const Type *type;
    bool is_parameter;
    uint32_t first_line, last_line; /* of its scope */
    uint32_t first_use;             /* the line that can first give it a value */
    uint32_t outer; /* how many Locals back the last one still in scope is; 0 if there is none */
    uint32_t range_count;
    const LocalRange *ranges;
} Local;

/* The code that one source line became. A line may have several. */
typedef struct LineSpan {
    Place place;
    uint32_t address, size;
    SourceLine source;
} LineSpan;

/* A range that the linker filled. */
typedef struct Section {
    const char *name;
    Place place;
    uint32_t address, size;
} Section;

void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* By name: a global before a static, and the game's before the library's. */
const Symbol *symbols_find(const Symbols *symbols, const char *name);
/* The next symbol of the same name, in that order, or NULL. */
const Symbol *symbols_find_next(const Symbols *symbols, const Symbol *symbol);
/* The symbol that covers the place, or NULL. */
const Symbol *symbols_at(const Symbols *symbols, Place place);
const LineSpan *symbols_span_at(const Symbols *symbols, Place place);
SourceLine symbols_line_at(const Symbols *symbols, Place place);

/* Each list is in order of place. */
const Symbol *symbols_list(const Symbols *symbols, uint32_t *count);
const LineSpan *symbols_lines(const Symbols *symbols, uint32_t *count);
const Section *symbols_sections(const Symbols *symbols, uint32_t *count);

/* In order of declaration. `function` may be NULL. */
const Local *symbols_locals(const Symbols *symbols, const Symbol *function, uint32_t *count);

/* `kind` is TYPE_ALIAS for a typedef name, or TYPE_STRUCT, TYPE_UNION or TYPE_ENUM for a tag. */
const Type *symbols_find_type(const Symbols *symbols, TypeKind kind, const char *name);
const TypeMember *symbols_find_enumerator(const Symbols *symbols, const char *name);
/* The program's `int` or `unsigned`, which is also as wide as a pointer. */
const Type *symbols_int_type(const Symbols *symbols, bool is_signed);
/* What follows the name in its #define, so " 16" or "(a, b) a + b"; or NULL. */
const char *symbols_find_macro(const Symbols *symbols, const char *name);

/* "hero", "hero+3", or NULL if no symbol covers the place. */
char *symbols_describe(const Symbols *symbols, Place place);
/* "main.c:12", or NULL if the line is not known. */
char *source_line_describe(SourceLine line);

static inline bool place_equal(Place a, Place b)
{
    return a.memory == b.memory && a.offset == b.offset;
}

static inline Place place_plus(Place place, int32_t bytes)
{
    return (Place){place.memory, place.offset + bytes};
}
