#include <glib/gi18n.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "app/toolchain/llvm/data.h"
#include "app/toolchain/sm83/dialect.h"
#include "app/toolchain/sm83/stages.h"

enum {
    PORTS = 0xFF00
};

/* ---- Fixed addresses ---- */

/* Each is a struct of the variable, a word, the file, the line and the word's arguments. */
static LLVMValueRef field_of(LLVMValueRef annotation, unsigned index)
{
    LLVMValueRef field = LLVMGetOperand(annotation, index);
    while (LLVMIsAConstantExpr(field))
        field = LLVMGetOperand(field, 0);
    return field;
}

static bool says(LLVMValueRef annotation, const char *word)
{
    size_t length;
    return g_str_equal(LLVMGetAsString(LLVMGetInitializer(field_of(annotation, 1)), &length), word);
}

static void place_absolute(Translation *translation, LLVMValueRef global, LLVMValueRef arguments,
                           bool is_port)
{
    Constant address = {0};
    LLVMValueRef list = LLVMGetInitializer(arguments);
    if (!data_is_zero(global) ||
        (!LLVMIsNull(list) && !ir_number(LLVMGetOperand(list, 0), &address.number))) {
        translation_error(translation, global,
                          _("__at takes a number, and its variable no first value"));
        return;
    }
    const uint16_t number = address.number | (is_port ? PORTS : 0);
    g_autofree char *value = g_strdup_printf("0x%04X", number);
    g_string_append(translation->out, "\n" SM83_PIECE "- 1\n");
    write_record(translation->out, global, value);
    g_string_append_printf(translation->out, "%s %s %s\n", ir_symbol(global),
                           ir_is_exported(global) && !is_port ? "==" : "=", value);
    LLVMReplaceAllUsesWith(global, LLVMConstIntToPtr(LLVMConstInt(LLVMInt16Type(), number, false),
                                                     LLVMTypeOf(global)));
    LLVMDeleteGlobal(global);
}

static void place_absolutes(Translation *translation)
{
    LLVMValueRef all = LLVMGetNamedGlobal(translation->module, "llvm.global.annotations");
    g_autoptr(GHashTable) ports = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) placed = g_ptr_array_new(); /* each variable, and then its arguments */
    for (int i = 0; all && i < LLVMGetNumOperands(LLVMGetInitializer(all)); i++) {
        LLVMValueRef annotation = LLVMGetOperand(LLVMGetInitializer(all), i),
                     global = field_of(annotation, 0);
        if (says(annotation, SM83_PORT))
            g_hash_table_add(ports, global);
        if (says(annotation, SM83_AT) && LLVMIsAFunction(global)) {
            translation_error(translation, global, _("__at is for variables, and not functions"));
        } else if (says(annotation, SM83_AT) && !g_ptr_array_find(placed, global, NULL)) {
            g_ptr_array_add(placed, global);
            g_ptr_array_add(placed, field_of(annotation, 4));
        }
    }
    for (uint32_t i = 0; i < placed->len; i += 2)
        place_absolute(translation, placed->pdata[i], placed->pdata[i + 1],
                       g_hash_table_contains(ports, placed->pdata[i]));
}

/* ---- Alignment ---- */

/* Only the debug information tells it from the alignment that clang gives some types unasked. */
static bool asks_for_alignment(LLVMValueRef global)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    LLVMMetadataRef described = count ? LLVMValueMetadataEntriesGetMetadata(entries, 0) : NULL;
    LLVMDisposeValueMetadataEntries(entries);
    if (!described || LLVMGetMetadataKind(described) != LLVMDIGlobalVariableExpressionMetadataKind)
        return false;
    char *text = LLVMPrintValueToString(LLVMMetadataAsValue(
        LLVMGetGlobalContext(), LLVMDIGlobalVariableExpressionGetVariable(described)));
    const bool asks = strstr(text, ", align: ");
    LLVMDisposeMessage(text);
    return asks;
}

void place_variables(Translation *translation)
{
    place_absolutes(translation);
    FOR_EACH_GLOBAL (global, translation->module) {
        if (LLVMGetAlignment(global) <= 1 || !asks_for_alignment(global))
            LLVMSetAlignment(global, 1);
    }
}
