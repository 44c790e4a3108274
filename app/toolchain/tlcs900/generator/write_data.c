#include "app/toolchain/llvm/data.h"
#include "app/toolchain/tlcs900/generator/stages.h"

void write_address(GString *out, Constant address, uint8_t size)
{
    g_string_append(out, size == 1 ? "\t.byte " : size == 2 ? "\t.word " : "\t.dword ");
    write_operand(out, (Operand){OPERAND_NUMBER, size, .symbol = ir_symbol(address.global),
                                 .number = (int32_t)address.number});
    g_string_append_c(out, '\n');
}

static void write_variable(Translation *translation, LLVMValueRef global)
{
    write_heading(translation->out, global,
                  !ir_is_near(global)    ? "RODATA"
                  : data_is_zero(global) ? "BSS"
                                         : "DATA");
    /* The bus has 16 bits, so a word at an odd address takes two turns. */
    const uint32_t alignment =
        MAX(LLVMGetAlignment(global), data_size(translation, global) % 2 ? 1 : 2);
    if (alignment > 1)
        g_string_append_printf(translation->out, "\t.align %u\n", alignment);
    g_string_append_printf(translation->out, "%s:\n", ir_symbol(global));
    data_write(translation, global);
}

void write_data(Translation *translation)
{
    FOR_EACH_GLOBAL (global, translation->module) {
        if (data_is_defined(global))
            write_variable(translation, global);
    }
}
