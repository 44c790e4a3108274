#include "app/toolchain/llvm/variables.h"

#include <llvm-c/DebugInfo.h>

#include "app/toolchain/locals/locals.h"

enum {
    MOST_FOLLOWED = 1 << 20 /* variables times blocks */
};

uint32_t variable_index(GPtrArray *variables, LLVMValueRef variable)
{
    unsigned index = variables->len;
    if (!g_ptr_array_find(variables, variable, &index))
        g_ptr_array_add(variables, variable);
    return index;
}

uint32_t variables_followed(const GPtrArray *variables, uint32_t block_count)
{
    return MIN(variables->len, MOST_FOLLOWED / block_count);
}

static char *name_of(LLVMValueRef variable)
{
    g_autofree LLVMValueRef *operands = g_new(LLVMValueRef, LLVMGetMDNodeNumOperands(variable));
    LLVMGetMDNodeOperands(variable, operands);
    unsigned length = 0;
    const char *name = operands[1] ? LLVMGetMDString(operands[1], &length) : "";
    return g_strndup(name, length);
}

void variable_write_note(GString *out, const GPtrArray *variables, uint32_t index, uint32_t serial,
                         LocalRange range)
{
    g_autofree char *name = name_of(variables->pdata[index]);
    const uint32_t line = LLVMDIVariableGetLine(LLVMValueAsMetadata(variables->pdata[index]));
    local_note_write(out, &(LocalNote){serial, index, line, range, name});
}
