/* cc65 gives every variable room on its own stack, in order of declaration, and says where only for
 * those at the top of a function. The rest follow from the text that it compiled, in which the
 * passes may have added variables. Its own figures check the sum. */
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/assembly.h"
#include "app/toolchain/debug_info_types.h"
#include "app/toolchain/locals/locals.h"

typedef struct Function {
    const Slice *slice;
    const Local *locals;
    uint32_t count;
    GHashTable *said; /* name → the rest of its `.dbg sym` */
    int32_t pushed;   /* by the function itself: its last parameter comes in registers */
    uint32_t serial;
} Function;

static void write_note(GString *out, Function *function, uint32_t index, Home home)
{
    const Local *local = &function->locals[index];
    LocalNote note = {function->serial++,
                      index,
                      slice_origin(function->slice, local->first_line).line,
                      {.is_whole = true, .homes = {home}},
                      local->name};
    local_note_write(out, &note);
}

/* Returns false if cc65 put the variable somewhere else. */
static bool describe(GString *out, Function *function, uint32_t index, int32_t offset)
{
    const Local *local = &function->locals[index];
    g_autofree char *said = NULL;
    g_hash_table_steal_extended(function->said, local->name, NULL, (void **)&said);
    const int32_t number = said ? (int32_t)strtol(strrchr(said, ',') + 1, NULL, 10) : offset;
    if (said && strstr(said, "register")) {
        /* The address of the bank of registers is the linker's to add. */
        write_note(out, function, index, (Home){HOME_SHARED, number});
        return true;
    }
    if (number == offset || local->is_parameter)
        write_note(out, function, index, (Home){HOME_DATA_STACK, number - function->pushed});
    return number == offset || local->is_parameter;
}

static void describe_function(GString *out, Function *function, const Statement *first)
{
    uint32_t parameters = 0;
    while (parameters < function->count && function->locals[parameters].is_parameter)
        parameters++;
    function->pushed = parameters ? (int32_t)function->locals[parameters - 1].type->size : 0;
    const char *push = function->pushed == 1   ? "pusha"
                       : function->pushed == 2 ? "pushax"
                                               : "pusheax";
    if (parameters && !(statement_is(first, "jsr") && g_str_equal(first->operands, push)))
        return;
    g_autofree int32_t *offsets = g_new0(int32_t, function->count + 1);
    for (uint32_t i = 0; i < function->count; i++) {
        const Local *local = &function->locals[i];
        if (!local->is_parameter)
            offsets[i] =
                (local->outer ? offsets[i - local->outer] : 0) - (int32_t)local->type->size;
        if (!describe(out, function, i, offsets[i]))
            return;
    }
}

static void begin_function(Function *function, const Symbols *declarations, const char *operands)
{
    g_autofree char *name = g_strndup(operands + 1, strcspn(operands + 1, ":"));
    const Symbol *symbol = symbols_find(declarations, name);
    function->locals = symbols_locals(declarations, symbol, &function->count);
    g_hash_table_remove_all(function->said);
}

/* `sym, "x", "00", auto, -1` */
static void hear_symbol(Function *function, const char *operands)
{
    const char *name = strchr(operands, '"') + 1;
    g_autofree char *plain = g_strndup(name, strcspn(name, "\""));
    const char *rest = name + strlen(plain);
    if (strstr(rest, "auto") || strstr(rest, "register"))
        g_hash_table_insert(function->said, (char *)g_intern_string(plain), g_strdup(rest));
}

bool locals_describe_cc65(Slice *slice, const char *const *clang_arguments, GError **error)
{
    g_autoptr(Symbols) declarations =
        debug_info_read_cc65_text(slice->text->str, clang_arguments, error);
    if (!declarations)
        return false;
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autofree char *assembly = slice->assembly;
    GString *out = g_string_new(NULL);
    Function function = {slice, .said = said};
    for (char *next = assembly; next;) {
        const char *line = strsep(&next, "\n");
        g_auto(Statement) statement = statement_parse(line);
        if (statement_is(&statement, ".proc")) {
            begin_function(&function, declarations, statement.operands);
        } else if (statement_is(&statement, ".dbg") &&
                   g_str_has_prefix(statement.operands, "sym")) {
            hear_symbol(&function, statement.operands);
        } else if (function.count > 0 && g_ascii_islower(*statement.word)) {
            describe_function(out, &function, &statement);
            function.count = 0;
        }
        g_string_append_printf(out, "%s\n", line);
    }
    slice->assembly = g_string_free(out, false);
    return true;
}
