#include "app/toolchain/debug_info_types.h"

#include "app/toolchain/clang.h"
#include "emulation/debug/symbols_builder.h"

typedef struct Reader {
    Symbols *symbols;
    CXTranslationUnit unit;
    DebugFormat compiler;
    bool whole;           /* also what no definition uses */
    GHashTable *declared; /* CXCursor → Type */
    GArray *pointers;     /* Pointer */
} Reader;

/* What a pointer points at is read last, so no struct is needed while it is half read. */
typedef struct Pointer {
    Type *type;
    CXType target;
} Pointer;

static const Type *convert(Reader *reader, CXType source);

/* Otherwise clang is the compiler, and its layouts are libclang's own. */
static bool is_cc65(const Reader *reader)
{
    return reader->compiler == DEBUG_FORMAT_CC65;
}

static bool has_wide_int(const Reader *reader)
{
    return reader->compiler == DEBUG_FORMAT_TLCS900;
}

static uint32_t pointer_size(const Reader *reader)
{
    return has_wide_int(reader) ? type_wide_int.size : TYPE_POINTER_SIZE;
}

static const char *spelling(const Reader *reader, CXCursor cursor)
{
    g_autofree char *name = clang_take_string(libclang.getCursorSpelling(cursor));
    return symbols_intern(reader->symbols, name);
}

/* Without comments. */
static GStrv tokens_of(const Reader *reader, CXCursor cursor)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    libclang.tokenize(reader->unit, libclang.getCursorExtent(cursor), &tokens, &count);
    GStrv texts = g_new0(char *, count + 1);
    for (unsigned i = 0, kept = 0; i < count; i++) {
        if (libclang.getTokenKind(tokens[i]) != CXToken_Comment)
            texts[kept++] = clang_take_string(libclang.getTokenSpelling(reader->unit, tokens[i]));
    }
    libclang.disposeTokens(reader->unit, tokens, count);
    return texts;
}

static Type *new_type(Reader *reader, Type type)
{
    Type *copy = symbols_allocate(reader->symbols, 1, sizeof type);
    *copy = type;
    copy->name = type.name ? type.name : "";
    return copy;
}

static void set_members(Reader *reader, Type *type, const GArray *list)
{
    TypeMember *members = symbols_allocate(reader->symbols, list->len, sizeof *members);
    for (uint32_t i = 0; i < list->len; i++)
        members[i] = g_array_index(list, TypeMember, i);
    type->members = members;
    type->count = list->len;
}

/* ---- Structs and unions ---- */

enum {
    UNIT = 16
};

/* cc65 pads only around bit-fields, which do not straddle words. */
typedef struct Layout {
    Reader *reader;
    GArray *members;
    bool is_union;
    uint32_t used; /* of the last unit, by bit-fields */
    uint32_t end;  /* in bits */
} Layout;

static uint32_t round_up(uint32_t bits, uint32_t unit)
{
    return (bits + unit - 1) / unit * unit;
}

static enum CXVisitorResult add_field(CXCursor field, void *data)
{
    Layout *layout = data;
    TypeMember member = {
        .name = spelling(layout->reader, field),
        .type = convert(layout->reader, libclang.getCursorType(field)),
    };
    const bool is_bit_field = libclang.Cursor_isBitField(field);
    const uint32_t bits =
        is_bit_field ? (uint32_t)libclang.getFieldDeclBitWidth(field) : 8 * member.type->size;
    const uint32_t used = layout->is_union ? 0 : layout->used;
    const bool shares = is_bit_field && bits > 0 && used > 0 && used + bits <= UNIT;
    const uint32_t start = layout->is_union ? 0 : layout->end - (shares ? UNIT - used : 0);
    layout->used = is_bit_field ? ((shares ? used : 0) + bits) % UNIT : 0;
    if (!shares)
        layout->end = MAX(layout->end, start + (is_bit_field ? round_up(bits, UNIT) : bits));

    const uint32_t offset =
        is_cc65(layout->reader) ? start : (uint32_t)libclang.Cursor_getOffsetOfField(field);
    member.value = offset / 8;
    if (is_bit_field) {
        member.bit_offset = offset % 8;
        member.bit_width = bits;
    }
    if (*member.name || !is_bit_field)
        g_array_append_val(layout->members, member);
    return CXVisit_Continue;
}

static void fill_record(Reader *reader, Type *type, CXType source)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(TypeMember));
    Layout layout = {
        .reader = reader,
        .members = members,
        .is_union = type->kind == TYPE_UNION,
    };
    libclang.Type_visitFields(source, add_field, &layout);
    type->size =
        is_cc65(reader) ? layout.end / 8 : (uint32_t)MAX(libclang.Type_getSizeOf(source), 0);
    set_members(reader, type, members);
}

/* ---- Enums ---- */

typedef struct Enumerators {
    const Reader *reader;
    GArray *members;
    int64_t low, high;
} Enumerators;

static enum CXChildVisitResult add_enumerator(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                              void *data)
{
    Enumerators *list = data;
    if (libclang.getCursorKind(cursor) != CXCursor_EnumConstantDecl)
        return CXChildVisit_Continue;
    const TypeMember member = {.name = spelling(list->reader, cursor),
                               .value = libclang.getEnumConstantDeclValue(cursor)};
    list->low = MIN(list->low, member.value);
    list->high = MAX(list->high, member.value);
    g_array_append_val(list->members, member);
    return CXChildVisit_Continue;
}

static bool holds(const Type *type, const Enumerators *list)
{
    const int64_t limit = INT64_C(1) << (8 * type->size - type->is_signed);
    return list->high < limit && list->low >= (type->is_signed ? -limit : 0);
}

/* cc65 uses int; the others, the smallest integer that will do. */
static void fill_enum(Reader *reader, Type *type, CXCursor declaration)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(TypeMember));
    Enumerators list = {.reader = reader, .members = members};
    libclang.visitChildren(declaration, add_enumerator, &list);
    type->is_signed = is_cc65(reader) || list.low < 0;
    type->size = is_cc65(reader) ? type_int.size : 1;
    while (!is_cc65(reader) && type->size < type_long.size && !holds(type, &list))
        type->size *= 2;
    set_members(reader, type, members);
}

/* ---- Types ---- */

static guint hash_cursor(const void *cursor)
{
    return libclang.hashCursor(*(const CXCursor *)cursor);
}

static gboolean cursors_equal(const void *a, const void *b)
{
    return libclang.equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

static const Type *convert_declared(Reader *reader, CXType source)
{
    const CXCursor declaration = libclang.getTypeDeclaration(source);
    Type *type = g_hash_table_lookup(reader->declared, &declaration);
    if (type)
        return type;
    type = new_type(reader, (Type){.name = spelling(reader, declaration)});
    g_hash_table_insert(reader->declared, g_memdup2(&declaration, sizeof declaration), type);
    g_ptr_array_add(reader->symbols->types, type);
    const enum CXCursorKind kind = libclang.getCursorKind(declaration);
    if (kind == CXCursor_TypedefDecl) {
        type->target = convert(reader, libclang.getTypedefDeclUnderlyingType(declaration));
        type->kind = TYPE_ALIAS;
        type->size = type->target->size;
    } else if (kind == CXCursor_EnumDecl) {
        type->kind = TYPE_ENUM;
        fill_enum(reader, type, declaration);
    } else {
        type->kind = kind == CXCursor_UnionDecl ? TYPE_UNION : TYPE_STRUCT;
        fill_record(reader, type, source);
    }
    return type;
}

static const Type *array_of(Reader *reader, const Type *element, int64_t length)
{
    const uint32_t count = MAX(length, 0);
    return new_type(reader, (Type){.kind = TYPE_ARRAY,
                                   .size = count * element->size,
                                   .target = element,
                                   .count = count});
}

static const Type *pointer_to(Reader *reader, CXType target)
{
    const Pointer pointer = {
        new_type(reader, (Type){.kind = TYPE_POINTER, .size = pointer_size(reader)}), target};
    g_array_append_val(reader->pointers, pointer);
    return pointer.type;
}

static void finish_pointers(Reader *reader)
{
    for (uint32_t i = 0; i < reader->pointers->len; i++) {
        const Pointer pointer = g_array_index(reader->pointers, Pointer, i);
        pointer.type->target = convert(reader, pointer.target);
    }
}

static const Type *convert(Reader *reader, CXType source)
{
    static const Type boolean = {.kind = TYPE_INTEGER, .name = "_Bool", .size = 1};
    switch (source.kind) {
    case CXType_Bool: return &boolean;
    case CXType_Char_S:
    case CXType_Char_U: return &type_char;
    case CXType_SChar: return &type_s8;
    case CXType_UChar: return &type_u8;
    case CXType_Short: return has_wide_int(reader) ? &type_short : &type_int;
    case CXType_Int: return has_wide_int(reader) ? &type_wide_int : &type_int;
    case CXType_UShort: return has_wide_int(reader) ? &type_unsigned_short : &type_unsigned;
    case CXType_UInt: return has_wide_int(reader) ? &type_wide_unsigned : &type_unsigned;
    case CXType_Long: return &type_long;
    case CXType_ULong: return &type_unsigned_long;
    case CXType_LongLong:
    case CXType_ULongLong: return array_of(reader, &type_unsigned_long, 2);
    case CXType_Float:
    case CXType_Double: return &type_float;
    case CXType_Pointer: return pointer_to(reader, libclang.getPointeeType(source));
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        return array_of(reader, convert(reader, libclang.getArrayElementType(source)),
                        libclang.getArraySize(source));
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return new_type(reader, (Type){.kind = TYPE_FUNCTION,
                                       .target = convert(reader, libclang.getResultType(source))});
    case CXType_Typedef:
    case CXType_Record:
    case CXType_Enum: return convert_declared(reader, source);
    default: {
        const CXType canonical = libclang.getCanonicalType(source);
        return canonical.kind == source.kind ? &type_void : convert(reader, canonical);
    }
    }
}

/* ---- Declarations ---- */

static SourceLine source_of(const Reader *reader, CXCursor cursor)
{
    CXFile file = NULL;
    unsigned line = 0;
    libclang.getExpansionLocation(libclang.getCursorLocation(cursor), &file, &line, NULL, NULL);
    g_autofree char *name = clang_take_string(libclang.getFileName(file));
    g_autofree char *path = g_canonicalize_filename(name ? name : "", NULL);
    return (SourceLine){symbols_add_file(reader->symbols, NULL, path), line};
}

static void add_definition(Reader *reader, CXCursor cursor, SymbolKind kind, const char *function)
{
    const enum CX_StorageClass storage = libclang.Cursor_getStorageClass(cursor);
    const bool defined = storage != CX_SC_Extern || libclang.isCursorDefinition(cursor);
    if (!defined && !reader->whole)
        return;
    symbols_add(reader->symbols,
                (Symbol){
                    .name = spelling(reader, cursor),
                    .function = function,
                    .kind = kind,
                    .is_static = storage == CX_SC_Static,
                    .type = convert(reader, libclang.getCursorType(cursor)),
                    .source = defined ? source_of(reader, cursor) : (SourceLine){0},
                });
}

static void add_macro(Reader *reader, CXCursor cursor)
{
    const char *name = spelling(reader, cursor);
    if (name[0] == '_')
        return;
    g_auto(GStrv) tokens = tokens_of(reader, cursor);
    if (g_strv_length(tokens) < 2)
        return;
    g_autofree char *words = g_strjoinv(" ", tokens + 1);
    g_autofree char *text =
        g_strconcat(libclang.Cursor_isMacroFunctionLike(cursor) ? "" : " ", words, NULL);
    if (g_utf8_validate(text, -1, NULL))
        symbols_add_macro(reader->symbols, name, text);
}

/* ---- Functions ---- */

typedef struct Body {
    Reader *reader;
    const char *function;
    uint32_t symbol;    /* the function's index */
    GArray *cursors;    /* CXCursor, of each of its locals so far */
    uint32_t innermost; /* how many of those there were with the last that is still in scope */
    uint32_t last_line; /* of the block */
} Body;

static uint32_t end_line(CXCursor cursor)
{
    unsigned line = 0;
    libclang.getExpansionLocation(libclang.getRangeEnd(libclang.getCursorExtent(cursor)), NULL,
                                  &line, NULL, NULL);
    return line;
}

/* A parameter that is declared as an array or a function is a pointer. */
static const Type *local_type(Reader *reader, CXCursor cursor, bool is_parameter)
{
    const CXType declared = libclang.getCursorType(cursor);
    const Type *type = convert(reader, declared);
    const Type *plain = type_resolve(type);
    if (!is_parameter || (plain->kind != TYPE_ARRAY && plain->kind != TYPE_FUNCTION))
        return type;
    return new_type(reader, (Type){.kind = TYPE_POINTER,
                                   .size = pointer_size(reader),
                                   .target = plain->kind == TYPE_ARRAY ? plain->target : type});
}

static void add_local(Body *body, CXCursor cursor, bool is_parameter)
{
    Reader *reader = body->reader;
    const bool is_set =
        is_parameter || !libclang.Cursor_isNull(libclang.Cursor_getVarDeclInitializer(cursor));
    const Local local = {
        .name = spelling(reader, cursor),
        .function = body->function,
        .file = g_array_index(reader->symbols->symbols, Symbol, body->symbol).source.file,
        .type = local_type(reader, cursor, is_parameter),
        .is_parameter = is_parameter,
        .first_line = source_of(reader, cursor).number,
        .last_line = body->last_line,
        .first_use = is_set ? end_line(cursor) : UINT32_MAX,
        .outer = body->innermost ? body->cursors->len + 1 - body->innermost : 0,
    };
    g_array_append_val(reader->symbols->locals, local);
    g_array_append_val(body->cursors, cursor);
    body->innermost = body->cursors->len;
}

static void note_use(const Body *body, CXCursor use)
{
    GArray *locals = body->reader->symbols->locals;
    const CXCursor declaration = libclang.getCursorReferenced(use);
    for (uint32_t i = 0; i < body->cursors->len; i++) {
        Local *local = &g_array_index(locals, Local, locals->len - body->cursors->len + i);
        if (local->first_use == UINT32_MAX &&
            libclang.equalCursors(declaration, g_array_index(body->cursors, CXCursor, i)))
            local->first_use = end_line(use);
    }
}

static enum CXChildVisitResult visit_body(CXCursor cursor, CXCursor parent, void *data)
{
    Body *body = data;
    Reader *reader = body->reader;
    const enum CXCursorKind kind = libclang.getCursorKind(cursor);
    const enum CX_StorageClass storage = libclang.Cursor_getStorageClass(cursor);
    const bool in_head = libclang.getCursorKind(parent) == CXCursor_FunctionDecl;
    if (kind == CXCursor_FunctionDecl)
        return CXChildVisit_Continue;
    if (kind == CXCursor_CompoundStmt && in_head)
        g_array_index(reader->symbols->symbols, Symbol, body->symbol).opening_line =
            source_of(reader, cursor).number;
    if (kind == CXCursor_CompoundStmt || kind == CXCursor_ForStmt) {
        Body inner = *body;
        inner.last_line = end_line(cursor);
        libclang.visitChildren(cursor, visit_body, &inner);
        return CXChildVisit_Continue;
    }
    if (kind == CXCursor_VarDecl && storage == CX_SC_Static)
        add_definition(reader, cursor, SYMBOL_VARIABLE, body->function);
    else if (reader->whole && (kind == CXCursor_VarDecl ? storage != CX_SC_Extern
                                                        : kind == CXCursor_ParmDecl && in_head))
        add_local(body, cursor, in_head);
    else if (kind == CXCursor_DeclRefExpr)
        note_use(body, cursor);
    return CXChildVisit_Recurse;
}

static void add_function(Reader *reader, CXCursor cursor)
{
    g_autoptr(GArray) cursors = g_array_new(false, false, sizeof(CXCursor));
    add_definition(reader, cursor, SYMBOL_FUNCTION, NULL);
    Body body = {reader, spelling(reader, cursor), reader->symbols->symbols->len - 1, cursors,
                 0,      end_line(cursor)};
    libclang.visitChildren(cursor, visit_body, &body);
}

/* ---- Files ---- */

static enum CXChildVisitResult visit_file(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                          void *data)
{
    Reader *reader = data;
    const enum CXCursorKind kind = libclang.getCursorKind(cursor);
    if (kind == CXCursor_VarDecl) {
        add_definition(reader, cursor, SYMBOL_VARIABLE, NULL);
    } else if (kind == CXCursor_FunctionDecl && libclang.isCursorDefinition(cursor)) {
        add_function(reader, cursor);
    } else if (reader->whole && kind == CXCursor_MacroDefinition) {
        add_macro(reader, cursor);
    } else if (reader->whole && (kind == CXCursor_TypedefDecl || kind == CXCursor_StructDecl ||
                                 kind == CXCursor_UnionDecl || kind == CXCursor_EnumDecl)) {
        convert(reader, libclang.getCursorType(cursor));
    }
    return CXChildVisit_Continue;
}

static Symbols *read_unit(const ClangUnit *parsed, DebugFormat compiler, bool whole)
{
    if (!parsed)
        return NULL;
    g_autoptr(GHashTable) declared =
        g_hash_table_new_full(hash_cursor, cursors_equal, g_free, NULL);
    g_autoptr(GArray) pointers = g_array_new(false, false, sizeof(Pointer));
    Reader reader = {symbols_new(), parsed->unit, compiler, whole, declared, pointers};
    libclang.visitChildren(libclang.getTranslationUnitCursor(parsed->unit), visit_file, &reader);
    finish_pointers(&reader);
    symbols_index(reader.symbols);
    return reader.symbols;
}

Symbols *debug_info_read_types(const DebugJob *job, const DebugUnit *unit, GError **error)
{
    const bool whole = unit->role == SOURCE_GAME;
    g_autoptr(ClangUnit) parsed =
        clang_parse(unit->source, NULL, job->clang_arguments,
                    whole ? CXTranslationUnit_DetailedPreprocessingRecord : 0, error);
    return read_unit(parsed, job->format, whole);
}

Symbols *debug_info_read_cc65_text(const char *text, const char *const *clang_arguments,
                                   GError **error)
{
    g_autoptr(ClangUnit) parsed = clang_parse("slice.c", text, clang_arguments, 0, error);
    return read_unit(parsed, DEBUG_FORMAT_CC65, true);
}
