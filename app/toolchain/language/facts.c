#include "app/toolchain/language/facts.h"

#include <glib/gi18n.h>

#include "app/toolchain/language/expressions.h"

enum {
    MAX_ALIGNMENT = 4096
};

static void fact_free(void *data)
{
    Fact *fact = data;
    g_hash_table_unref(fact->reads);
    g_free(fact);
}

static char *assembler_name(const Syntax *node)
{
    g_autofree char *name = syntax_name(node);
    return name_for_assembler("_", name);
}

static Origin kept_origin(const Source *source, Unit *unit, uint32_t offset)
{
    const Origin origin = source_line_at(source, offset).origin;
    return (Origin){unit_keep(unit, origin.file), origin.line};
}

/* ---- Pointers ---- */

static bool holds_pointer(CXType type);

static enum CXVisitorResult find_pointer(CXCursor field, void *found)
{
    *(bool *)found = holds_pointer(libclang.getCursorType(field));
    return *(bool *)found ? CXVisit_Break : CXVisit_Continue;
}

/* To data: a pointer to a function works from any bank. */
static bool holds_pointer(CXType type)
{
    type = libclang.getCanonicalType(type);
    bool found = false;
    if (type_is_array(type))
        return holds_pointer(libclang.getArrayElementType(type));
    if (type.kind == CXType_Record)
        libclang.Type_visitFields(type, find_pointer, &found);
    if (type.kind != CXType_Pointer)
        return found;
    const enum CXTypeKind target = libclang.getPointeeType(type).kind;
    return target != CXType_FunctionProto && target != CXType_FunctionNoProto;
}

/* True for the `table` of `table[i].x`, and false for that of `table + i` or `&table[i]`. */
static bool is_read_in_place(const Source *source, const Syntax *node)
{
    for (;;) {
        const Syntax *outer = syntax_outer(node);
        const CXType type = syntax_type(node);
        if (expression_is_unary(source, outer, "&"))
            return false;
        if (!type_is_array(type) && type.kind != CXType_Record)
            return true;
        if (outer->kind != CXCursor_ArraySubscriptExpr && outer->kind != CXCursor_MemberRefExpr)
            return outer->kind == CXCursor_UnaryExpr; /* sizeof */
        node = outer;
    }
}

/* ---- Functions ---- */

static PieceFlags parameter_flags(const Syntax *function)
{
    const CXType type = syntax_type(function);
    const CXType result = libclang.getCanonicalType(libclang.getResultType(type));
    PieceFlags flags = 0;
    /* Structs and the widest numbers are returned through a hidden parameter. */
    int count = result.kind == CXType_Record ? 1 : libclang.Type_getSizeOf(result) > 4 ? 3 : 0;
    for (const Syntax *child = function->first; child; child = child->next) {
        if (child->kind != CXCursor_ParmDecl)
            continue;
        const CXType parameter = syntax_type(child);
        count += parameter.kind != CXType_Record && libclang.Type_getSizeOf(parameter) > 2 ? 3 : 1;
        if (type_is_array(parameter) || holds_pointer(parameter))
            flags |= PIECE_TAKES_POINTER;
    }
    if (type.kind == CXType_FunctionProto && libclang.isFunctionTypeVariadic(type))
        return PIECE_TAKES_POINTER | PIECE_MANY_ARGUMENTS;
    return count > 2 ? flags | PIECE_MANY_ARGUMENTS : flags;
}

static PieceFlags keyword_flags(const Source *source, const Syntax *function)
{
    PieceFlags flags = 0;
    for (const Token *token = source_token_at(source, function->start);
         token->start < function->end; token++) {
        if (g_str_has_prefix(source->text->str + token->start, "__asm") ||
            token_is(source, token, "asm") || token_is(source, token, "__nonbanked"))
            flags |= PIECE_HAS_ASSEMBLY;
    }
    return flags;
}

static bool is_direct_call(const Syntax *call)
{
    return libclang.getCursorReferenced(syntax_inner(call->first)->cursor).kind ==
           CXCursor_FunctionDecl;
}

static bool is_global(const Syntax *name)
{
    return libclang.getCursorLinkage(libclang.getCursorReferenced(name->cursor)) !=
           CXLinkage_NoLinkage;
}

static void read_body(const Source *source, const Syntax *body, Fact *fact)
{
    g_autoptr(GPtrArray) escaping = g_ptr_array_new_with_free_func(g_free);
    for (const Syntax *node = body; node; node = syntax_walk(node, body)) {
        if (node->kind == CXCursor_CallExpr && !is_direct_call(node))
            fact->flags |= PIECE_CALLS_POINTER;
        if (node->kind == CXCursor_CallExpr && holds_pointer(syntax_type(node)))
            fact->flags |= PIECE_FINDS_POINTER;
        if (!expression_is_static_variable(node))
            continue;
        if (holds_pointer(syntax_type(node)))
            fact->flags |= PIECE_FINDS_POINTER;
        if (is_global(node) && is_read_in_place(source, node))
            g_hash_table_add(fact->reads, assembler_name(node));
        else if (is_global(node))
            g_ptr_array_add(escaping, assembler_name(node));
    }
    for (unsigned i = 0; i < escaping->len; i++)
        g_hash_table_remove(fact->reads, escaping->pdata[i]);
}

/* The name of what `table`, `&table[i].x` or `table + 2` points into, or NULL. */
static const Syntax *pointed_into(const Source *source, const Syntax *node)
{
    for (bool is_address = false;;) {
        node = syntax_inner(node);
        is_address |= type_is_array(syntax_type(node));
        if (node->kind == CXCursor_DeclRefExpr)
            return is_address && expression_is_static_variable(node) ? node : NULL;
        if (node->kind == CXCursor_CStyleCastExpr) {
            node = node->last;
        } else if (expression_is_unary(source, node, "&") ||
                   expression_is_binary(source, node, "+ -")) {
            is_address = node->kind == CXCursor_UnaryOperator;
            node = node->first;
        } else if (is_address && (node->kind == CXCursor_ArraySubscriptExpr ||
                                  node->kind == CXCursor_MemberRefExpr)) {
            node = node->first;
            if (syntax_type(syntax_inner(node)).kind == CXType_Pointer)
                return NULL;
        } else {
            return NULL;
        }
    }
}

/* A `void *` is how the far reads take an address, so it is not counted. */
static bool is_readable_pointer(CXType type)
{
    return type.kind == CXType_Pointer && libclang.getPointeeType(type).kind != CXType_Void;
}

static bool is_constant_data(const Syntax *name)
{
    CXType type = syntax_type(name);
    while (type_is_array(type) && !libclang.isConstQualifiedType(type))
        type = libclang.getArrayElementType(type);
    return libclang.isConstQualifiedType(type);
}

static void note_handovers(const Source *source, Unit *unit, const Syntax *function)
{
    for (const Syntax *call = function; call; call = syntax_walk(call, function)) {
        if (call->kind != CXCursor_CallExpr || !is_direct_call(call))
            continue;
        for (const Syntax *argument = call->first->next; argument; argument = argument->next) {
            const Syntax *data =
                is_readable_pointer(syntax_type(argument)) ? pointed_into(source, argument) : NULL;
            if (!data || (!is_global(data) && !is_constant_data(data)))
                continue;
            g_autofree char *caller = assembler_name(function);
            g_autofree char *callee = assembler_name(syntax_inner(call->first));
            /* A function's own table is in its bank. */
            g_autofree char *name = assembler_name(is_global(data) ? data : function);
            const Handover handover = {unit_keep(unit, caller), unit_keep(unit, callee),
                                       unit_keep(unit, name),
                                       kept_origin(source, unit, argument->start)};
            g_array_append_val(unit->handovers, handover);
        }
    }
}

/* ---- Alignment ---- */

static uint32_t read_alignment(Source *source, const Token *keyword)
{
    const Token *number = keyword + 1;
    while (token_is(source, number, "("))
        number++;
    const guint64 bytes = g_ascii_strtoull(source->text->str + number->start, NULL, 0);
    if (bytes && bytes <= MAX_ALIGNMENT && !(bytes & (bytes - 1)) &&
        token_is(source, number + 1, ")"))
        return bytes;
    source_error(source, keyword->start, _("__aligned takes a power of two, from 1 to %d"),
                 MAX_ALIGNMENT);
    return 0;
}

/* The keyword applies to each variable of the declaration that it stands in. */
static void align_variables(Source *source, GHashTable *facts, const Token *keyword)
{
    const Token *first = source_token_at(source, 0);
    const Token *start = keyword, *end = keyword;
    while (start > first && !token_is(source, start - 1, ";") &&
           !token_is(source, start - 1, "{") && !token_is(source, start - 1, "}"))
        start--;
    while (end->start < end->end && !token_is(source, end, ";"))
        end = token_is(source, end, "{") ? token_partner(source, end) : end + 1;
    const uint32_t alignment = read_alignment(source, keyword);
    bool is_used = false;
    for (const Syntax *top = source->root->first; top && top->start < end->start; top = top->next) {
        if (top->kind != CXCursor_VarDecl || top->end <= start->start)
            continue;
        g_autofree char *name = assembler_name(top);
        ((Fact *)g_hash_table_lookup(facts, name))->alignment = alignment;
        is_used = true;
    }
    if (!is_used)
        source_error(source, keyword->start,
                     _("__aligned is for variables and tables outside functions"));
}

/* ---- The whole file ---- */

static void note_declaration(Source *source, Unit *unit, GHashTable *facts, const Syntax *node)
{
    g_autofree char *name = assembler_name(node);
    Fact *fact = g_hash_table_lookup(facts, name);
    if (!fact) {
        fact = g_new0(Fact, 1);
        fact->reads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(facts, g_strdup(name), fact);
    }
    const Syntax *definition = syntax_definition(node);
    const bool is_tentative = node->kind == CXCursor_VarDecl && !fact->is_defined &&
                              libclang.Cursor_getStorageClass(node->cursor) != CX_SC_Extern;
    if (!definition && !is_tentative)
        return;
    const uint32_t offset = syntax_name_token(source, node)->start;
    const int bank = source_line_at(source, offset).bank;
    fact->is_defined = true;
    fact->size = MAX(libclang.Type_getSizeOf(syntax_type(node)), 0);
    fact->origin = kept_origin(source, unit, offset);
    fact->bank = MAX(bank, 0);
    fact->flags = bank == SOURCE_NO_BANK ? 0 : PIECE_PLACED_BY_HAND;
    if (node->kind == CXCursor_FunctionDecl) {
        fact->flags |= parameter_flags(node) | keyword_flags(source, node);
        read_body(source, definition, fact);
        note_handovers(source, unit, node);
    }
}

static void note_references(const Source *source, Unit *unit, GHashTable *facts)
{
    g_autoptr(GHashTable) noted = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Syntax *node = source->root; node; node = syntax_walk(node, source->root)) {
        if (node->kind != CXCursor_DeclRefExpr || !is_global(node))
            continue;
        g_autofree char *name = assembler_name(node);
        const Fact *fact = g_hash_table_lookup(facts, name);
        if ((fact && fact->is_defined) || g_hash_table_contains(noted, name))
            continue;
        Reference reference = {unit_keep(unit, name), kept_origin(source, unit, node->start)};
        g_hash_table_add(noted, (char *)reference.name);
        g_array_append_val(unit->references, reference);
    }
}

GHashTable *facts_gather(Source *source, Unit *unit)
{
    GHashTable *facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, fact_free);
    for (const Syntax *top = source->root->first; top; top = top->next) {
        if (top->kind == CXCursor_FunctionDecl || top->kind == CXCursor_VarDecl)
            note_declaration(source, unit, facts, top);
    }
    for (const Token *token = source_token_at(source, 0); token->start < token->end; token++) {
        if (token_is(source, token, "__aligned"))
            align_variables(source, facts, token);
    }
    note_references(source, unit, facts);
    return facts;
}

static void apply(const Fact *fact, Piece *piece)
{
    piece->origin = fact->origin;
    piece->alignment = MAX(piece->alignment, fact->alignment);
    piece->flags |= fact->flags;
    if (piece->kind == PIECE_EQUATE) /* a variable at a fixed address */
        piece->size = fact->size;
    if (piece->kind == PIECE_CODE || piece->kind == PIECE_CONSTANT)
        piece->bank = fact->bank;
    for (unsigned i = 0; i < piece->uses->len; i++) {
        Use *use = &g_array_index(piece->uses, Use, i);
        if (g_hash_table_contains(fact->reads, use->name))
            use->kind = USE_READ;
    }
}

/* A string that has no line takes that of the last thing that uses it. */
static void trace_literals(const Unit *unit)
{
    g_autoptr(GHashTable) users = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < unit->pieces->len; i++) {
        Piece *piece = unit->pieces->pdata[i];
        for (unsigned j = 0; j < piece->uses->len; j++)
            g_hash_table_insert(users, (char *)g_array_index(piece->uses, Use, j).name, piece);
    }
    for (unsigned i = 0; i < unit->pieces->len; i++) {
        Piece *piece = unit->pieces->pdata[i];
        const Piece *user = g_hash_table_lookup(users, piece_name(piece));
        if (user && !piece->origin.line)
            piece->origin = user->origin;
    }
}

void facts_apply(GHashTable *facts, Unit *unit)
{
    const Piece *function = NULL;
    for (unsigned i = 0; i < unit->pieces->len; i++) {
        Piece *piece = unit->pieces->pdata[i];
        const Fact *fact = g_hash_table_lookup(facts, piece_name(piece));
        if (fact && fact->is_defined) {
            apply(fact, piece);
            function = piece;
        } else if (function && piece->flags & PIECE_NESTED) {
            piece->origin = function->origin;
            if (piece->kind == PIECE_CONSTANT && !(piece->flags & PIECE_LITERAL))
                piece->bank = function->bank;
        }
    }
    trace_literals(unit);
}
