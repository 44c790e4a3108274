/* Initialisers in braces. cc65 has no designators, wants every brace, and takes only constants.
 * Where that matters, the list is written out again in order, and what cannot stay in it is
 * assigned afterwards. */
#include <glib/gi18n.h>

#include "app/toolchain/language/expressions.h"
#include "app/toolchain/language/passes.h"

enum {
    MAX_ELEMENTS = 0x10000
};

/* The object being initialised, as far as the list mentions it. */
typedef struct Slot {
    CXType type;
    GArray *fields;      /* CXCursor, for a struct or a union */
    GPtrArray *children; /* Slot, or NULL where the list says nothing */
    const Syntax *value; /* if it has one of its own */
    struct Slot *parent;
    uint32_t index, next; /* in the parent; and of the child that the next value is for */
} Slot;

typedef struct Lowering {
    Source *source;
    const Syntax *variable;
    bool is_local;
    bool is_needed;
    GString *assignments;
} Lowering;

static enum CXVisitorResult add_field(CXCursor field, void *fields)
{
    g_autofree char *name = syntax_name(&(Syntax){.cursor = field});
    if (*name || !libclang.Cursor_isBitField(field))
        g_array_append_val(fields, field);
    return CXVisit_Continue;
}

static void slot_free(void *data)
{
    Slot *slot = data;
    if (!slot)
        return;
    g_array_unref(slot->fields);
    g_ptr_array_unref(slot->children);
    g_free(slot);
}

static Slot *slot_new(CXType type, Slot *parent, uint32_t index)
{
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){libclang.getCanonicalType(type),
                   g_array_new(false, false, sizeof(CXCursor)),
                   g_ptr_array_new_with_free_func(slot_free),
                   NULL,
                   parent,
                   index,
                   0};
    if (slot->type.kind == CXType_Record)
        libclang.Type_visitFields(slot->type, add_field, slot->fields);
    return slot;
}

static bool is_aggregate(const Slot *slot)
{
    return slot->type.kind == CXType_Record || type_is_array(slot->type);
}

static bool is_union(const Slot *slot)
{
    return libclang.getTypeDeclaration(slot->type).kind == CXCursor_UnionDecl;
}

static uint32_t length_of(const Slot *slot)
{
    if (!type_is_array(slot->type))
        return slot->fields->len;
    const long long length = libclang.getArraySize(slot->type);
    return length < 0 || length > MAX_ELEMENTS ? MAX_ELEMENTS : length;
}

static Slot *child_at(Slot *slot, uint32_t index)
{
    if (index >= slot->children->len)
        g_ptr_array_set_size(slot->children, (int)index + 1);
    if (!slot->children->pdata[index]) {
        const CXType type =
            type_is_array(slot->type)
                ? libclang.getArrayElementType(slot->type)
                : libclang.getCursorType(g_array_index(slot->fields, CXCursor, index));
        slot->children->pdata[index] = slot_new(type, slot, index);
    }
    slot->next = is_union(slot) ? length_of(slot) : index + 1;
    return slot->children->pdata[index];
}

/* ---- Reading ---- */

static bool is_designated(const Source *source, const Syntax *element)
{
    const Token *first = source_token_at(source, element->start);
    return element->kind == CXCursor_UnexposedExpr && element->first != element->last &&
           (token_is(source, first, ".") || token_is(source, first, "["));
}

static uint32_t designated_index(const Slot *slot, const Syntax *designator)
{
    if (designator->kind != CXCursor_MemberRef) {
        const long long index = expression_value(designator);
        return type_is_array(slot->type) && index >= 0 ? MIN(index, G_MAXUINT32) : G_MAXUINT32;
    }
    const CXCursor field = libclang.getCursorReferenced(designator->cursor);
    uint32_t index = 0;
    while (index < slot->fields->len &&
           !libclang.equalCursors(field, g_array_index(slot->fields, CXCursor, index)))
        index++;
    return index;
}

/* The slot that the element is for, or NULL if there is none. `current` holds the one before. */
static Slot *find_slot(const Source *source, Slot *list, Slot *current, const Syntax *element)
{
    if (!is_designated(source, element)) {
        while (current != list && current->next >= length_of(current))
            current = current->parent;
        return current->next < length_of(current) ? child_at(current, current->next) : NULL;
    }
    Slot *slot = list;
    for (const Syntax *part = element->first; slot && part != element->last; part = part->next) {
        const uint32_t index = designated_index(slot, part);
        slot = index < length_of(slot) ? child_at(slot, index) : NULL;
    }
    return slot;
}

static bool fills(const Syntax *value, const Slot *slot)
{
    if (type_is_array(slot->type))
        return syntax_inner(value)->kind == CXCursor_StringLiteral &&
               libclang.Type_getSizeOf(libclang.getArrayElementType(slot->type)) == 1 &&
               !type_is_array(libclang.getArrayElementType(slot->type));
    return !is_aggregate(slot) || !length_of(slot) ||
           libclang.equalCursors(libclang.getTypeDeclaration(syntax_type(value)),
                                 libclang.getTypeDeclaration(slot->type));
}

static bool is_assigned(const Lowering *lowering, const Slot *slot)
{
    return lowering->is_local && slot->value &&
           (slot->type.kind == CXType_Record || !expression_is_constant(slot->value));
}

static void read_list(Lowering *lowering, Slot *list, const Syntax *braces)
{
    Source *source = lowering->source;
    Slot *current = list;
    list->next = 0;
    for (const Syntax *element = braces->first; element; element = element->next) {
        Slot *slot = is_aggregate(list) ? find_slot(source, list, current, element) : list;
        if (!slot) {
            source_error(source, element->start, _("there is no room for this value"));
            return;
        }
        const Syntax *value = is_designated(source, element) ? element->last : element;
        lowering->is_needed |= value != element;
        for (; value->kind != CXCursor_InitListExpr && !fills(value, slot);
             slot = child_at(slot, 0))
            lowering->is_needed = true;
        if (value->kind == CXCursor_InitListExpr)
            read_list(lowering, slot, value);
        else
            slot->value = value;
        lowering->is_needed |= is_assigned(lowering, slot);
        current = slot == list ? list : slot->parent;
    }
}

/* ---- Writing ---- */

static void write_path(const Lowering *lowering, const Slot *slot, GString *out)
{
    if (slot->parent)
        write_path(lowering, slot->parent, out);
    if (slot->parent && type_is_array(slot->parent->type)) {
        g_string_append_printf(out, "[%u]", slot->index);
        return;
    }
    g_autofree char *name = syntax_name(
        slot->parent
            ? &(Syntax){.cursor = g_array_index(slot->parent->fields, CXCursor, slot->index)}
            : lowering->variable);
    g_string_append_printf(out, "%s%s", slot->parent && *name ? "." : "", name);
}

static void assign(const Lowering *lowering, const Slot *slot)
{
    GString *out = lowering->assignments;
    /* The variable has lost its const, and so has what its pointers point at. */
    const bool casts = slot->type.kind == CXType_Pointer &&
                       libclang.isConstQualifiedType(libclang.getPointeeType(slot->type));
    write_path(lowering, slot, out);
    g_string_append(out, casts ? " = (void *)(" : " = (");
    source_render_node(lowering->source, slot->value, out);
    g_string_append(out, "), ");
}

/* C can only set a union's first member in order. */
static void assign_all(const Lowering *lowering, const Slot *slot)
{
    if (slot && slot->value && lowering->is_local && !type_is_array(slot->type))
        assign(lowering, slot);
    else if (slot && slot->value)
        source_error(lowering->source, slot->value->start,
                     _("only a union's first member can be given a value here"));
    for (unsigned i = 0; slot && i < slot->children->len; i++)
        assign_all(lowering, slot->children->pdata[i]);
}

static void write_slot(const Lowering *lowering, Slot *slot, GString *out)
{
    if (is_assigned(lowering, slot)) {
        assign(lowering, slot);
    } else if (slot->value) {
        source_render_node(lowering->source, slot->value, out);
        return;
    }
    if (!is_aggregate(slot) || !length_of(slot)) {
        g_string_append(out, is_aggregate(slot) ? "{0}" : "0");
        return;
    }
    const uint32_t count = is_union(slot) ? 1 : MAX(slot->children->len, 1);
    g_string_append_c(out, '{');
    for (uint32_t i = 0; i < count; i++) {
        g_string_append(out, i ? ", " : "");
        write_slot(lowering, child_at(slot, i), out);
    }
    g_string_append_c(out, '}');
    for (uint32_t i = count; i < slot->children->len; i++)
        assign_all(lowering, slot->children->pdata[i]);
}

void variable_make_writable(Source *source, const Syntax *variable)
{
    const Token *name = syntax_name_token(source, variable);
    for (const Token *token = source_token_at(source, variable->parent->start); token < name;
         token++) {
        if (token_is(source, token, "const"))
            source_replace(source, token, token, "");
    }
}

static void lower_variable(Lowering *lowering, const Syntax *braces)
{
    Source *source = lowering->source;
    Slot *whole = slot_new(syntax_type(lowering->variable), NULL, 0);
    const bool is_string =
        braces->first && fills(braces->first, whole) && type_is_array(whole->type);
    if (is_aggregate(whole) && !is_string)
        read_list(lowering, whole, braces);
    if (lowering->is_needed) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GString) assignments = g_string_new(NULL);
        lowering->assignments = assignments;
        write_slot(lowering, whole, text);
        if (assignments->len) {
            g_string_append_printf(text, ", *%s = (%s(void *)0)", source_new_name(source),
                                   assignments->str);
            variable_make_writable(source, lowering->variable);
        }
        source_replace(source, source_token_at(source, braces->start),
                       source_token_at(source, braces->end) - 1, text->str);
    }
    slot_free(whole);
}

void initialisers_lower(Source *source)
{
    enum {
        FIRST_NAME = 10000
    }; /* clear of the names that other passes have made */
    for (const Syntax *node = source->root; node; node = syntax_walk(node, source->root)) {
        if (node->parent == source->root)
            source->names_made = FIRST_NAME;
        const Syntax *braces = node->kind == CXCursor_VarDecl ? syntax_definition(node) : NULL;
        if (!braces || braces->kind != CXCursor_InitListExpr)
            continue;
        const bool is_local = node->parent != source->root &&
                              libclang.Cursor_getStorageClass(node->cursor) != CX_SC_Static;
        lower_variable(&(Lowering){source, node, is_local, false, NULL}, braces);
    }
}
