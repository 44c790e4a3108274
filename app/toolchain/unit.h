/* One source file, compiled to assembly and cut into pieces that can be dropped or placed one by
 * one. A unit does not depend on the board or on any other unit, so it is what the cache keeps. */
#pragma once

#include "app/toolchain/diagnostic.h"

typedef enum PieceKind {
    PIECE_DIRECTIVE, /* takes no room, and is always written */
    PIECE_EXPORT,    /* a directive to be completed with those of its uses that are kept */
    PIECE_EQUATE,    /* takes no room */
    PIECE_CODE,
    PIECE_CONSTANT,
    PIECE_VARIABLE,    /* starts as zero */
    PIECE_INITIALISED, /* a variable, with its first value in ROM */
    PIECE_STARTUP,     /* code that runs before main() */
    PIECE_ZERO_PAGE,
    PIECE_ELSEWHERE, /* in a section that the build does not arrange */
} PieceKind;

typedef enum PieceFlags {
    PIECE_WITH_UNIT = 1 << 0,      /* kept whenever another piece of its unit is */
    PIECE_NESTED = 1 << 1,         /* belongs to the last function before it */
    PIECE_LITERAL = 1 << 2,        /* a string, which has no bank of its own */
    PIECE_HAS_ASSEMBLY = 1 << 3,   /* a C function that the build cannot see through */
    PIECE_TAKES_POINTER = 1 << 4,  /* as a parameter */
    PIECE_FINDS_POINTER = 1 << 5,  /* in a global or static variable, or a call's result */
    PIECE_CALLS_POINTER = 1 << 6,  /* and so, perhaps, any function whose address is taken */
    PIECE_MANY_ARGUMENTS = 1 << 7, /* more than two of up to 16 bits */
    PIECE_PLACED_BY_HAND = 1 << 8, /* under a `#pragma bank`, even for bank 0 */
    PIECE_FAR_DATA = 1 << 9,       /* read only by far calls, and so at home in any bank */
    PIECE_NAMES_BANKS = 1 << 10,   /* its text has BANK_OF_FORMAT for each of its uses */
} PieceFlags;

#define BANK_OF_FORMAT "bank_of(%s)"

typedef enum UseKind {
    USE_ADDRESS, /* anything that is not known to be one of the others */
    USE_CALL,
    USE_READ, /* of a value in place: the address goes no further */
} UseKind;

typedef struct Use {
    const char *name;
    UseKind kind;
} Use;

/* A line of a source file, whose path may be relative to the folder that it was compiled from. */
typedef struct Origin {
    const char *file;
    uint32_t line;
} Origin;

/* Names are the assembler's: a C name with an underscore before it. No string is NULL. */
typedef struct Piece {
    PieceKind kind;
    PieceFlags flags;
    const char *text;
    const char *image;   /* an initialised variable's first value, if it is written apart */
    const char *section; /* where the source put it */
    GPtrArray *names;    /* that it defines; the first is its own */
    GArray *uses;        /* Use */
    uint32_t size, alignment, bank;
    Origin origin;
} Piece;

/* Where C code first names something that the file does not define. */
typedef struct Reference {
    const char *name;
    Origin origin;
} Reference;

/* A call that passes the address of something to a function that may read it there. */
typedef struct Handover {
    const char *caller, *callee, *data;
    Origin origin;
} Handover;

typedef struct Unit {
    bool hand_written; /* its pieces add up to the file, line for line */
    GPtrArray *pieces;
    GPtrArray *exports;  /* names */
    GArray *references;  /* Reference */
    GArray *handovers;   /* Handover */
    GPtrArray *warnings; /* Diagnostic */
    GStringChunk *strings;
    GBytes *stored;
} Unit;

Unit *unit_new(void);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

/* A copy that lives as long as the unit. */
const char *unit_keep(Unit *unit, const char *text);
Piece *unit_add_piece(Unit *unit, PieceKind kind, const char *section);

/* The prefix and the name, with $XX for each byte that an assembler may not take. */
char *name_for_assembler(const char *prefix, const char *name);

const char *piece_name(const Piece *piece);
bool piece_takes_room(const Piece *piece);
/* Adds a use. Two of one name but of different kinds become one USE_ADDRESS. */
void piece_add_use(Unit *unit, Piece *piece, const char *name, UseKind kind);

GBytes *unit_serialise(const Unit *unit);
Unit *unit_deserialise(GBytes *bytes);
