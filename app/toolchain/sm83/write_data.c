#include <string.h>

#include "app/toolchain/llvm/data.h"
#include "app/toolchain/sm83/dialect.h"
#include "app/toolchain/sm83/stages.h"

void write_sum(GString *out, const char *symbol, int32_t number)
{
    g_string_append_printf(out, (int16_t)number ? "%s%+d" : "%s%.0d", symbol, (int16_t)number);
}

void write_address(GString *out, Constant address, uint8_t size)
{
    g_string_append(out, size == 1 ? "\t.db <(" : "\t.dw (");
    write_sum(out, ir_symbol(address.global), (int32_t)address.number);
    g_string_append(out, ")\n");
}

/* Clang calls a function's static `function.name`, with a number after that if it must. */
void write_record(GString *out, LLVMValueRef global, const char *value)
{
    if (*ir_symbol(global) != '_')
        return;
    size_t length;
    g_auto(GStrv) parts = g_strsplit(LLVMGetValueName2(global, &length), ".", 3);
    for (char **part = parts; *part; part++)
        g_strdelimit(*part, "$", '.'); /* dollars part a record's fields */
    if (parts[1])
        g_string_append_printf(out, "L.%s$%s$1_0$%s", parts[0], parts[1],
                               parts[2] ? parts[2] : "0");
    else
        g_string_append_printf(out, "%c$%s$%s$0", ir_is_exported(global) ? 'G' : 'F', parts[0],
                               LLVMIsAFunction(global) ? "0" : "0_0");
    g_string_append_printf(out, " == %s\n", value);
}

void write_heading(GString *out, LLVMValueRef global, const char *area, LLVMValueRef owner)
{
    g_string_append_printf(out, "\n" SM83_PIECE "%s %u%s\n", area,
                           LLVMIsAFunction(global) ? 1 : LLVMGetAlignment(global),
                           owner ? " " SM83_NESTED : "");
    write_record(out, global, ".");
    g_string_append_printf(out, "%s%s\n", ir_symbol(global), ir_is_exported(global) ? "::" : ":");
}

/* ---- Variables and tables ---- */

/* Whether the value is named only by the function and by its own statics. */
static bool is_used_only_by(LLVMValueRef value, LLVMValueRef function)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user)
                ? LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)) != function
                : !LLVMIsAGlobalValue(user) && !is_used_only_by(user, function))
            return false;
    }
    return true;
}

static bool holds_address(LLVMValueRef constant)
{
    bool holds = LLVMIsAGlobalValue(constant);
    for (int i = 0; !holds && i < LLVMGetNumOperands(constant); i++)
        holds = holds_address(LLVMGetOperand(constant, i));
    return holds;
}

/* What a function has inside it goes to its bank, unless it has been inlined in others too. A
 * local's first value does not if it would take strings along, which are to stay in view. */
static LLVMValueRef owner_of(const Translation *translation, LLVMValueRef global)
{
    size_t length;
    const char *name = LLVMGetValueName2(global, &length);
    if (g_str_has_prefix(name, "__const.") && !holds_address(LLVMGetInitializer(global)))
        name += strlen("__const.");
    g_autofree char *first = g_strndup(name, strcspn(name, "."));
    LLVMValueRef function =
        strchr(name, '.') ? LLVMGetNamedFunction(translation->module, first) : NULL;
    return function && !LLVMIsDeclaration(function) && is_used_only_by(global, function) ? function
                                                                                         : NULL;
}

GHashTable *group_data(const Translation *translation)
{
    GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_GLOBAL (global, translation->module) {
        if (!data_is_defined(global) || g_strcmp0(LLVMGetSection(global), "llvm.metadata") == 0)
            continue;
        LLVMValueRef owner = owner_of(translation, global);
        if (!g_hash_table_contains(groups, owner))
            g_hash_table_insert(groups, owner, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, owner), global);
    }
    return groups;
}

static void write_variable(Translation *translation, LLVMValueRef global, LLVMValueRef owner)
{
    const bool is_constant = LLVMIsGlobalConstant(global), is_zero = data_is_zero(global);
    write_heading(translation->out, global,
                  is_constant ? "_CODE"
                  : is_zero   ? "_DATA"
                              : "_INITIALIZED",
                  owner);
    if (!is_constant)
        g_string_append_printf(translation->out, "\t.ds %u\n%s",
                               (uint32_t)data_size(translation, global),
                               is_zero ? "" : SM83_IMAGE "\n");
    if (is_constant || !is_zero)
        data_write(translation, global);
}

void write_data(Translation *translation, GHashTable *groups, LLVMValueRef owner)
{
    const GPtrArray *group = g_hash_table_lookup(groups, owner);
    for (uint32_t i = 0; group && i < group->len; i++)
        write_variable(translation, group->pdata[i], owner);
}
