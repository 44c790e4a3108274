#include "app/toolchain/language/slices.h"

#include <string.h>

#include "app/toolchain/language/expressions.h"

enum {
    LARGE_TABLE_TOKENS = 1000
};

/* A declaration at file scope with all its declarators, a function's definition, or a pragma. */
typedef struct Item {
    const Token *first, *last;
    const Syntax *nodes, *end; /* the tree's nodes for it, up to but without `end` */
    const Syntax *function;    /* if it defines one */
    bool is_pragma, defines_variables;
    GString *summary;   /* what other slices need to know of it */
    uint32_t last_mark; /* which slice last wanted it */
} Item;

typedef struct Slicer {
    Source *source;
    Unit *unit;
    GArray *items;
    GHashTable *declarers; /* a name to the indices of the items that declare it */
    GArray *pragmas;       /* indices */
    uint32_t mark;
} Slicer;

static void slice_free(void *data)
{
    Slice *slice = data;
    g_string_free(slice->text, true);
    g_array_unref(slice->origins);
    g_free(slice->assembly);
    g_free(slice->messages);
    g_free(slice);
}

static Slice *add_slice(GPtrArray *slices)
{
    Slice *slice = g_new0(Slice, 1);
    slice->text = g_string_new(NULL);
    slice->origins = g_array_new(false, false, sizeof(Origin));
    g_ptr_array_add(slices, slice);
    return slice;
}

Origin slice_origin(const Slice *slice, uint32_t line)
{
    if (!slice->origins->len)
        return (Origin){"", 0};
    return g_array_index(slice->origins, Origin, CLAMP(line, 1, slice->origins->len) - 1);
}

/* Ends the text that was appended from `from` on, which began at the source's line `line`. */
static void end_lines(Slice *slice, size_t from, uint32_t line, const Source *source, Unit *unit)
{
    g_string_append_c(slice->text, '\n');
    for (const char *at = slice->text->str + from; (at = strchr(at, '\n')); at++, line++) {
        Origin origin =
            g_array_index(source->lines, SourceLineInfo, MIN(line, source->lines->len - 1)).origin;
        origin.file = unit_keep(unit, origin.file);
        g_array_append_val(slice->origins, origin);
    }
}

/* ---- Items ---- */

static Item *item_at(const Slicer *slicer, uint32_t index)
{
    return &g_array_index(slicer->items, Item, index);
}

static void item_clear(void *data)
{
    Item *item = data;
    if (item->summary)
        g_string_free(item->summary, true);
}

static const Token *find_word(const Source *source, const Token *first, const Token *last,
                              const char *word)
{
    for (; first <= last; first++) {
        if (token_is(source, first, word))
            return first;
    }
    return NULL;
}

static void declare_names(const Slicer *slicer, const Syntax *top)
{
    const uint32_t index = slicer->items->len;
    for (const Syntax *node = top; node; node = syntax_walk(node, top)) {
        const bool is_visible = node == top || node->kind == CXCursor_EnumConstantDecl ||
                                node->kind == CXCursor_EnumDecl ||
                                node->kind == CXCursor_UnionDecl ||
                                node->kind == CXCursor_StructDecl;
        if (is_visible) {
            char *name = syntax_name(node);
            GArray *indices = g_hash_table_lookup(slicer->declarers, name);
            indices = indices ? g_array_ref(indices) : g_array_new(false, false, sizeof index);
            g_array_append_val(indices, index);
            g_hash_table_insert(slicer->declarers, name, indices);
        }
        if (top->kind == CXCursor_FunctionDecl || top->kind == CXCursor_VarDecl)
            break;
    }
}

static Item read_item(const Slicer *slicer, const Token *first, const Syntax *node)
{
    const Source *source = slicer->source;
    Item item = {.first = first, .last = first, .nodes = node, .end = node};
    item.is_pragma = source->text->str[first->start] == '#';
    for (; !item.is_pragma; item.last++) {
        if (token_is(source, item.last, "{"))
            item.last = token_partner(source, item.last);
        for (; item.end && item.end->end <= item.last->end; item.end = item.end->next) {
            declare_names(slicer, item.end);
            if (item.end->kind == CXCursor_FunctionDecl && syntax_definition(item.end))
                item.function = item.end;
            if (item.end->kind == CXCursor_VarDecl &&
                (syntax_definition(item.end) ||
                 libclang.Cursor_getStorageClass(item.end->cursor) != CX_SC_Extern))
                item.defines_variables = true;
        }
        if (item.function || token_is(source, item.last, ";") ||
            item.last[1].start == item.last[1].end)
            break;
    }
    return item;
}

static void read_items(Slicer *slicer)
{
    const Syntax *node = slicer->source->root->first;
    for (const Token *token = source_token_at(slicer->source, 0); token->start < token->end;) {
        Item item = read_item(slicer, token, node);
        if (item.is_pragma)
            g_array_append_val(slicer->pragmas, slicer->items->len);
        g_array_append_val(slicer->items, item);
        token = item.last + 1;
        node = item.end;
    }
}

/* ---- Summaries ---- */

/* A variable without its initialiser, and so with the length that that gave it. */
static uint32_t summarise_variable(Source *source, const Syntax *variable, uint32_t from,
                                   GString *out)
{
    const Syntax *initialiser = syntax_definition(variable);
    const Token *name = syntax_name_token(source, variable);
    if (token_is(source, name + 1, "[") && token_is(source, name + 2, "]")) {
        source_render(source, from, name[1].end, out);
        g_string_append_printf(out, "%lld", libclang.getArraySize(syntax_type(variable)));
        from = name[2].start;
    }
    source_render(source, from, source_token_at(source, initialiser->start)[-1].start, out);
    return initialiser->end;
}

static void summarise(const Slicer *slicer, Item *item)
{
    Source *source = slicer->source;
    GString *out = item->summary = g_string_new(NULL);
    uint32_t from = item->first->start;
    if (item->is_pragma) {
        source_render(source, from, item->last->end, out);
        return;
    }
    const Syntax *body = item->function ? syntax_definition(item->function) : NULL;
    const Token *head_end = body ? source_token_at(source, body->start) : item->last;
    const Token *keyword = find_word(source, item->first, head_end, "static");
    if (item->defines_variables && !find_word(source, item->first, head_end, "extern"))
        g_string_append(out, "extern ");
    if (keyword && item->defines_variables) {
        source_render(source, from, keyword->start, out);
        from = keyword->end;
    }
    for (const Syntax *node = item->nodes; node != item->end; node = node->next) {
        if (node->kind == CXCursor_VarDecl && syntax_definition(node))
            from = summarise_variable(source, node, from, out);
    }
    source_render(source, from, body ? body->start : item->last->end, out);
    if (body)
        g_string_append_c(out, ';');
}

/* ---- Slices ---- */

static void want(Slicer *slicer, uint32_t index, GArray *wanted)
{
    if (item_at(slicer, index)->last_mark != slicer->mark)
        g_array_append_val(wanted, index);
    item_at(slicer, index)->last_mark = slicer->mark;
}

/* Any word that is also a declared name counts, which errs on the safe side. */
static void want_names(Slicer *slicer, const char *text, uint32_t before, GArray *wanted)
{
    static const char word_characters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$";
    g_autoptr(GString) word = g_string_new(NULL);
    while (*(text += strcspn(text, word_characters))) {
        const size_t length = strspn(text, word_characters);
        g_string_append_len(g_string_truncate(word, 0), text, (gssize)length);
        text += length;
        const GArray *indices = g_hash_table_lookup(slicer->declarers, word->str);
        for (unsigned i = 0; indices && i < indices->len; i++) {
            if (g_array_index(indices, uint32_t, i) < before)
                want(slicer, g_array_index(indices, uint32_t, i), wanted);
        }
    }
}

static int compare_indices(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* Fills a slice with the `own` items in full, and the summaries of those that they need. */
static void fill(Slicer *slicer, Slice *slice, const GArray *own)
{
    Source *source = slicer->source;
    const uint32_t last = g_array_index(own, uint32_t, own->len - 1);
    g_autoptr(GArray) wanted = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GString) text = g_string_new(NULL);
    slicer->mark++;
    for (unsigned i = 0; i < own->len; i++)
        want(slicer, g_array_index(own, uint32_t, i), wanted);
    for (unsigned i = 0; i < slicer->pragmas->len; i++) {
        if (g_array_index(slicer->pragmas, uint32_t, i) < last)
            want(slicer, g_array_index(slicer->pragmas, uint32_t, i), wanted);
    }
    for (unsigned i = 0; i < wanted->len; i++) {
        Item *item = item_at(slicer, g_array_index(wanted, uint32_t, i));
        if (i < own->len)
            source_render(source, item->first->start, item->last->end, g_string_truncate(text, 0));
        else if (!item->summary)
            summarise(slicer, item);
        want_names(slicer, i < own->len ? text->str : item->summary->str, last, wanted);
    }

    g_array_sort(wanted, compare_indices);
    for (unsigned i = 0, next_own = 0; i < wanted->len; i++) {
        const uint32_t index = g_array_index(wanted, uint32_t, i);
        const Item *item = item_at(slicer, index);
        const size_t from = slice->text->len;
        const bool is_own = next_own < own->len && g_array_index(own, uint32_t, next_own) == index;
        next_own += is_own;
        if (is_own)
            source_render(source, item->first->start, item->last->end, slice->text);
        else
            g_string_append(slice->text, item->summary->str);
        end_lines(slice, from, item->first->line, source, slicer->unit);
    }
}

/* A long table of plain numbers. Apart, it is compiled only when it changes, and does not use up
 * the 65,536 labels that cc65 has for a file: it takes one for each number. */
static bool is_large_table(const Slicer *slicer, const Item *item)
{
    const Syntax *only = item->nodes && item->nodes->next == item->end ? item->nodes : NULL;
    const Syntax *values = only && only->kind == CXCursor_VarDecl ? syntax_definition(only) : NULL;
    if (!values || item->last - item->first < LARGE_TABLE_TOKENS || !expression_is_constant(values))
        return false;
    for (const Syntax *node = values; node; node = syntax_walk(node, values)) {
        if (node->kind == CXCursor_StringLiteral)
            return false;
    }
    g_autofree char *name = syntax_name(only);
    const GArray *declarers = g_hash_table_lookup(slicer->declarers, name);
    for (unsigned i = 0; i < declarers->len; i++) {
        const Item *other = item_at(slicer, g_array_index(declarers, uint32_t, i));
        if (other != item && other->defines_variables)
            return false;
    }
    return true;
}

static void add_table_slice(Slicer *slicer, GPtrArray *slices, uint32_t index)
{
    g_autoptr(GArray) own = g_array_new(false, false, sizeof index);
    g_array_append_val(own, index);
    Slice *slice = add_slice(slices);
    slice->is_table = true;
    fill(slicer, slice, own);
}

static GPtrArray *cut_up(Slicer *slicer)
{
    g_autoptr(GArray) rest = g_array_new(false, false, sizeof(uint32_t));
    GPtrArray *slices = g_ptr_array_new_with_free_func(slice_free);
    Slice *first = add_slice(slices);
    for (uint32_t i = 0; i < slicer->items->len; i++) {
        if (is_large_table(slicer, item_at(slicer, i)))
            add_table_slice(slicer, slices, i);
        else
            g_array_append_val(rest, i);
    }
    if (rest->len)
        fill(slicer, first, rest);
    else
        g_ptr_array_remove_index(slices, 0);
    return slices;
}

GPtrArray *slices_cut(Source *source, Unit *unit)
{
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(Item));
    g_autoptr(GArray) pragmas = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GHashTable) declarers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_array_set_clear_func(items, item_clear);
    Slicer slicer = {source, unit, items, declarers, pragmas, 0};
    read_items(&slicer);
    return cut_up(&slicer);
}

GPtrArray *slices_whole(Source *source)
{
    g_autoptr(GString) edited = g_string_new(NULL);
    source_render(source, 0, source->text->len, edited);
    GPtrArray *slices = g_ptr_array_new_with_free_func(slice_free);
    GString *out = add_slice(slices)->text;
    Origin next = {0};
    const char *at = edited->str;
    for (unsigned i = 0; i < source->lines->len && *at; i++, next.line++) {
        const Origin origin = g_array_index(source->lines, SourceLineInfo, i).origin;
        const size_t length = strcspn(at, "\n");
        if (length && (origin.file != next.file || origin.line != next.line)) {
            g_autofree char *file = g_strescape(origin.file, NULL);
            g_string_append_printf(out, "# %u \"%s\"\n", origin.line, file);
            next = origin;
        }
        g_string_append_c(g_string_append_len(out, at, (gssize)length), '\n');
        at += length + (at[length] != '\0');
    }
    return slices;
}
