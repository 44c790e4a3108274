/* Structs by value, which cc65 gets wrong and clang would pass field by field.
 *
 * An argument becomes a pointer to the struct. The callee copies it, unless it only reads it and
 * nothing could change it meanwhile. A result is written through a hidden first parameter, which is
 * also returned. Every file is lowered alike, so prototypes and function pointers agree. */
#include <glib/gi18n.h>

#include "app/toolchain/language/expressions.h"
#include "app/toolchain/language/passes.h"

#define RESULT "cw__result"
#define PARAMETER_PREFIX "cw__"

typedef struct Function {
    Source *source;
    const Syntax *node, *body;
    bool is_c89;
    bool copies;           /* its struct parameters */
    GString *declarations; /* for the top of its body */
} Function;

static bool is_struct(CXType type)
{
    return libclang.getCanonicalType(type).kind == CXType_Record;
}

/* Without qualifiers. */
static const char *spell(Source *source, CXType type)
{
    const CXCursor declaration = libclang.getTypeDeclaration(libclang.getCanonicalType(type));
    g_autofree char *name =
        clang_take_string(libclang.getTypeSpelling(libclang.getCursorType(declaration)));
    return source_printf(source, "%s", name);
}

static enum CXVisitorResult find_constant(CXCursor field, void *found)
{
    CXType type = libclang.getCanonicalType(libclang.getCursorType(field));
    while (type_is_array(type) && !libclang.isConstQualifiedType(type))
        type = libclang.getArrayElementType(type);
    if (libclang.isConstQualifiedType(type))
        *(bool *)found = true;
    else if (is_struct(type))
        libclang.Type_visitFields(type, find_constant, found);
    return CXVisit_Continue;
}

/* Such a struct cannot be assigned to. */
static bool has_constant_member(CXType type)
{
    bool found = false;
    libclang.Type_visitFields(type, find_constant, &found);
    return found;
}

static const char *add_temporary(const Function *function, CXType type)
{
    const char *name = source_new_name(function->source);
    g_string_append_printf(function->declarations, " %s %s;", spell(function->source, type), name);
    return name;
}

/* ---- Declarators ---- */

/* True if the declarator itself, and not a typedef, ends in a function that returns a struct. */
static bool declares_struct_result(CXType type)
{
    for (;;) {
        if (type.kind == CXType_Pointer) {
            type = libclang.getPointeeType(type);
        } else if (type_is_array(type)) {
            type = libclang.getArrayElementType(type);
        } else if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto) {
            type = libclang.getResultType(type);
            if (is_struct(type))
                return true;
        } else {
            return false;
        }
    }
}

/* That function's parameters are the declarator's last brackets. */
static void lower_result(Source *source, const Syntax *node, uint32_t declarator_end)
{
    const Token *closing = source_token_at(source, declarator_end) - 1;
    while (closing->start > node->start && !token_is(source, closing, ")"))
        closing--;
    const Token *opening = token_partner(source, closing);
    const Token *start = opening - 1;
    if (token_is(source, start, ")"))
        start = token_partner(source, start);
    while (token_is(source, start - 1, "__fastcall__") || token_is(source, start - 1, "__cdecl__"))
        start--;
    source_open(source, node, start->start, "*");

    const bool is_void = closing == opening + 2 && token_is(source, opening + 1, "void");
    const bool is_empty = closing == opening + 1;
    const bool is_definition = node->kind == CXCursor_FunctionDecl && syntax_definition(node);
    if (is_void)
        source_replace(source, opening + 1, opening + 1, "void *" RESULT);
    else if (!is_empty || is_definition)
        source_open(source, node, opening->end, is_empty ? "void *" RESULT : "void *" RESULT ", ");
}

static void lower_declarator(Source *source, const Syntax *node, bool renames)
{
    const bool is_typedef = node->kind == CXCursor_TypedefDecl;
    CXType type = is_typedef ? libclang.getTypedefDeclUnderlyingType(node->cursor)
                             : libclang.getCursorType(node->cursor);
    /* A function keeps the typedef that it was first declared with. */
    if (node->kind == CXCursor_FunctionDecl && type.kind == CXType_Typedef &&
        token_is(source, syntax_name_token(source, node) + 1, "("))
        type = libclang.getCanonicalType(type);
    if (declares_struct_result(type)) {
        const Syntax *after = syntax_definition(node);
        if (node->kind == CXCursor_CStyleCastExpr)
            lower_result(source, node, source_token_at(source, node->last->start)[-1].start);
        else
            lower_result(source, node, after ? after->start : node->end);
    }
    if (node->kind != CXCursor_ParmDecl || !is_struct(type))
        return;
    g_autofree char *name = syntax_name(node);
    if (*name)
        source_open(source, node, syntax_name_token(source, node)->start,
                    renames ? "*" PARAMETER_PREFIX : "*");
    else
        source_close(source, node, node->end, " *");
}

/* ---- What an expression is part of ---- */

/* What `a.b[i].c` is part of: `a`. NULL if a pointer is followed on the way. */
static const Syntax *whole_of(const Source *source, const Syntax *node)
{
    node = syntax_inner(node);
    while (node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_ArraySubscriptExpr) {
        node = syntax_inner(node->first);
        if (syntax_type(node).kind == CXType_Pointer)
            return NULL;
    }
    return expression_is_unary(source, node, "*") ? NULL : node;
}

static bool is_struct_parameter(const Syntax *node)
{
    return node && node->kind == CXCursor_DeclRefExpr &&
           libclang.getCursorReferenced(node->cursor).kind == CXCursor_ParmDecl &&
           syntax_type(node).kind == CXType_Record;
}

static bool is_local(const Syntax *node)
{
    if (!node || node->kind != CXCursor_DeclRefExpr)
        return false;
    const CXCursor variable = libclang.getCursorReferenced(node->cursor);
    /* A static that is a plain number or pointer cannot be part of an argument either. */
    const enum CXTypeKind kind = libclang.getCanonicalType(syntax_type(node)).kind;
    return libclang.getCursorLinkage(variable) == CXLinkage_NoLinkage &&
           (libclang.Cursor_getStorageClass(variable) != CX_SC_Static ||
            (kind != CXType_Record && kind != CXType_ConstantArray));
}

static bool could_disturb_parameters(const Source *source, const Syntax *node)
{
    if (node->kind == CXCursor_CallExpr)
        return true;
    if (node->kind == CXCursor_MemberRefExpr && type_is_array(syntax_type(node)))
        return syntax_outer(node)->kind != CXCursor_ArraySubscriptExpr;
    if (expression_is_unary(source, node, "&"))
        return is_struct_parameter(whole_of(source, node->first));
    const bool writes =
        expression_is_assignment(source, node) || expression_is_unary(source, node, "++ --");
    const Syntax *target = writes ? whole_of(source, node->first) : NULL;
    return writes && (!is_local(target) || is_struct_parameter(target));
}

static bool must_copy_parameters(const Source *source, const Syntax *body)
{
    for (const Syntax *node = body; node; node = syntax_walk(node, body)) {
        if (could_disturb_parameters(source, node))
            return true;
    }
    return false;
}

/* ---- Expressions ---- */

/* A struct in ROM may be in a bank that the call takes out of view, so the caller copies it. */
static bool can_pass_in_place(const Source *source, const Syntax *argument)
{
    const Syntax *whole = whole_of(source, argument);
    if (!whole || libclang.isVolatileQualifiedType(syntax_type(syntax_inner(argument))))
        return false;
    if (whole->kind == CXCursor_DeclRefExpr &&
        libclang.Cursor_getStorageClass(libclang.getCursorReferenced(whole->cursor)) ==
            CX_SC_Register)
        return false;
    if (whole->kind == CXCursor_CallExpr || is_local(whole))
        return true;
    return whole->kind == CXCursor_DeclRefExpr &&
           !libclang.isConstQualifiedType(syntax_type(whole));
}

static void lower_argument(const Function *function, const Syntax *argument)
{
    Source *source = function->source;
    if (can_pass_in_place(source, argument)) {
        expression_wrap_operand(source, argument, "(void *)&(", ")");
        return;
    }
    if (!function->is_c89) {
        const char *type = spell(source, syntax_type(argument));
        expression_wrap_operand(source, argument, source_printf(source, "(%s[]){", type), "}");
        return;
    }
    const char *copy = add_temporary(function, syntax_type(argument));
    expression_wrap_operand(source, argument, source_printf(source, "(%s = ", copy),
                            source_printf(source, ", &%s)", copy));
}

static void lower_call(const Function *function, const Syntax *call)
{
    Source *source = function->source;
    const CXType callee = libclang.getPointeeType(syntax_type(call->first));
    const bool is_variadic =
        callee.kind == CXType_FunctionProto && libclang.isFunctionTypeVariadic(callee);
    int index = 0;
    for (const Syntax *argument = call->first->next; argument; argument = argument->next, index++) {
        if (syntax_type(argument).kind != CXType_Record)
            continue;
        if (is_variadic && index >= libclang.getNumArgTypes(callee))
            source_error(source, argument->start,
                         _("a struct cannot be passed for “...”; pass its address"));
        lower_argument(function, argument);
    }
    if (syntax_type(call).kind != CXType_Record)
        return;
    const char *result = add_temporary(function, syntax_type(call));
    source_open(source, call, source_token_at(source, call->first->end)->end,
                source_printf(source, call->first->next ? "&%s, " : "&%s", result));
    if (call->parent->kind != CXCursor_CompoundStmt)
        source_wrap(source, call, "(*", ")");
}

static void lower_choice(Source *source, const Syntax *choice)
{
    const char *address = source_printf(source, "(%s *)&(", spell(source, syntax_type(choice)));
    expression_wrap_operand(source, choice->first->next, address, ")");
    expression_wrap_operand(source, choice->last, address, ")");
    source_wrap(source, choice, "(*(", "))");
}

/* cc65 gives an assignment of structs no value. */
static void lower_assignment(const Function *function, const Syntax *node)
{
    Source *source = function->source;
    const Syntax *user = syntax_outer(node);
    const bool is_used = user->kind == CXCursor_VarDecl || user->kind == CXCursor_ReturnStmt ||
                         user->kind == CXCursor_CallExpr || user->kind == CXCursor_MemberRefExpr ||
                         expression_is_binary(source, user, "=");
    if (!is_used || !expression_is_binary(source, node, "="))
        return;
    const char *target = source_new_name(source);
    g_string_append_printf(function->declarations, " %s *%s;", spell(source, syntax_type(node)),
                           target);
    expression_wrap_operand(source, node->first, source_printf(source, "%s = &(", target),
                            source_printf(source, "), *%s", target));
    source_wrap(source, node, "(*(", source_printf(source, ", %s))", target));
}

/* The assignment initialises one more declarator, a pointer that nothing reads, and so the
 * declaration stays a declaration. */
static void lower_initialiser(Source *source, const Syntax *variable)
{
    const Syntax *initialiser = syntax_definition(variable);
    if (!initialiser || initialiser->kind == CXCursor_InitListExpr)
        return;
    g_autofree char *name = syntax_name(variable);
    const Token *equals = source_token_at(source, initialiser->start) - 1;
    source_replace(source, equals, equals,
                   source_printf(source, ", *%s = (%s =", source_new_name(source), name));
    source_close(source, variable, initialiser->end, ", (void *)0)");
    variable_make_writable(source, variable);
}

static void lower_return(const Function *function, const Syntax *node)
{
    Source *source = function->source;
    const Syntax *value = node->first;
    const char *type = spell(source, syntax_type(value));
    const char *before = source_printf(source, " (*(%s *)" RESULT " = ", type);
    const char *after = ", " RESULT ")";
    if (!function->is_c89 && has_constant_member(syntax_type(value))) {
        before = source_printf(source, " __builtin_memcpy(" RESULT ", (%s[]){(", type);
        after = source_printf(source, ")}, sizeof(%s))", type);
    }
    source_open(source, node, value->start, before);
    source_close(source, node, value->end, after);
}

static void lower_in_body(const Function *function, const Syntax *node)
{
    Source *source = function->source;
    if (node->kind == CXCursor_CallExpr) {
        lower_call(function, node);
    } else if (node->kind == CXCursor_ReturnStmt && node->first &&
               syntax_type(node->first).kind == CXType_Record) {
        lower_return(function, node);
    } else if (!function->copies && is_struct_parameter(node)) {
        source_wrap(source, node, "(*" PARAMETER_PREFIX, ")");
    } else if (!function->is_c89 || syntax_type(node).kind != CXType_Record) {
        return;
    } else if (node->kind == CXCursor_VarDecl) {
        lower_initialiser(source, node);
    } else if (node->kind == CXCursor_ConditionalOperator) {
        lower_choice(source, node);
    } else if (node->kind == CXCursor_BinaryOperator) {
        lower_assignment(function, node);
    }
}

static void lower_body(Function *function)
{
    Source *source = function->source;
    const Syntax *body = function->body;
    g_autoptr(GString) declarations = g_string_new(NULL);
    g_autoptr(GString) copies = g_string_new(NULL);
    function->declarations = declarations;
    for (const Syntax *node = function->node->first; node != body; node = node->next) {
        g_autofree char *name = syntax_name(node);
        if (!function->copies || node->kind != CXCursor_ParmDecl || !is_struct(syntax_type(node)))
            continue;
        const char *type = spell(source, syntax_type(node));
        if (function->is_c89)
            g_string_append_printf(declarations, " %s %s;", type, name);
        g_string_append_printf(copies, " %s %s = *" PARAMETER_PREFIX "%s;",
                               function->is_c89 ? "" : type, name, name);
    }
    for (const Syntax *node = body->first; node; node = syntax_walk(node, body))
        lower_in_body(function, node);
    if (declarations->len || copies->len) {
        source_open(source, function->node, body->start,
                    source_printf(source, "{%s%s ", declarations->str, copies->str));
        source_close(source, function->node, body->end, "}");
    }
}

static bool is_declarator(const Syntax *node)
{
    return node->kind == CXCursor_FunctionDecl || node->kind == CXCursor_VarDecl ||
           node->kind == CXCursor_ParmDecl || node->kind == CXCursor_FieldDecl ||
           node->kind == CXCursor_TypedefDecl || node->kind == CXCursor_CStyleCastExpr;
}

static void refuse_old_style(Source *source, const Syntax *function, const Syntax *body)
{
    if (!token_is(source, source_token_at(source, body->start) - 1, ";"))
        return;
    bool has_struct = is_struct(libclang.getCursorResultType(function->cursor));
    for (const Syntax *node = function->first; node != body; node = node->next)
        has_struct |= node->kind == CXCursor_ParmDecl && is_struct(syntax_type(node));
    if (has_struct)
        source_error(source, function->start,
                     _("a function that takes or returns a struct must have its parameters' types "
                       "between the brackets"));
}

void structs_lower(Source *source, bool is_c89)
{
    for (const Syntax *top = source->root->first; top; top = top->next) {
        Function function = {.source = source, .node = top, .is_c89 = is_c89};
        if (top->kind == CXCursor_FunctionDecl)
            function.body = syntax_definition(top);
        if (function.body)
            refuse_old_style(source, top, function.body);
        function.copies = function.body && must_copy_parameters(source, function.body);
        source->names_made = 0;
        for (const Syntax *node = top; node; node = syntax_walk(node, top)) {
            if (is_declarator(node))
                lower_declarator(source, node, function.body && node->parent == top);
        }
        if (function.body)
            lower_body(&function);
    }
}
