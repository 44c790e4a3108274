/* Questions about expressions that several passes ask. */
#pragma once

#include "app/toolchain/language/source.h"

/* An enum is not counted as an integer, but it is signed. */
bool type_is_integral(CXType type);
bool type_is_byte(CXType type);
bool type_is_signed(CXType type);

/* In bytes. */
long long expression_size(const Syntax *node);

/* `signs` are separated by spaces. Each is false for any other kind of node. */
bool expression_is_unary(const Source *source, const Syntax *node, const char *signs);
/* Also for assignments, plain or compound. */
bool expression_is_binary(const Source *source, const Syntax *node, const char *signs);
/* A comparison, or one of !, && and ||. */
bool expression_is_truth(const Source *source, const Syntax *node);
/* Plain or compound. */
bool expression_is_assignment(const Source *source, const Syntax *node);
/* True if its value is at once converted to a larger integer. */
bool expression_is_widened(const Syntax *node);

/* True if it names no variable and no function, and reads no memory. */
bool expression_is_constant(const Syntax *node);
/* Finds such an expression's value, if it has one. */
bool expression_find_value(const Syntax *node, long long *value);
/* The value, or -1. */
long long expression_value(const Syntax *node);
/* True for the name of a global or static variable. */
bool expression_is_static_variable(const Syntax *node);
/* True if it calls, assigns or steps. */
bool expression_has_effects(const Source *source, const Syntax *node);
/* False outside functions and in the initialisers of statics, which the linker works out. */
bool expression_is_run(const Syntax *node);

/* Wraps an operand outside whatever the operand itself is given, earlier or later. */
void expression_wrap_operand(Source *source, const Syntax *operand, const char *before,
                             const char *after);
/* Turns `a += b` into `a = (a) + (b)`, with `before` and `after` around the new right side. It is
 * an error if `a` has effects. */
void expression_expand_update(Source *source, const Syntax *node, const char *before,
                              const char *after);
