#include "app/toolchain/llvm/data.h"

#include <glib/gi18n.h>

enum {
    BYTES_PER_LINE = 32
};

typedef struct Data {
    Translation *translation;
    LLVMValueRef global;
    uint64_t size;    /* so far */
    uint32_t in_line; /* bytes */
} Data;

static void end_line(Data *data)
{
    if (data->in_line)
        g_string_append_c(data->translation->out, '\n');
    data->in_line = 0;
}

static void write_number(Data *data, uint64_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        g_string_append_printf(data->translation->out, data->in_line++ ? ",%u" : "\t.byte %u",
                               (uint8_t)(number >> 8 * i));
        if (data->in_line == BYTES_PER_LINE)
            end_line(data);
    }
    data->size += size;
}

static void pad_to(Data *data, uint64_t size)
{
    while (!processor.space_directive && data->size < size)
        write_number(data, 0, 1);
    if (size <= data->size)
        return;
    end_line(data);
    g_string_append_printf(data->translation->out, "\t%s %lu\n", processor.space_directive,
                           (unsigned long)(size - data->size));
    data->size = size;
}

static void write_address(Data *data, Constant constant, uint8_t size)
{
    end_line(data);
    processor.write_address(data->translation->out, constant, size);
    data->size += size;
}

static void write_value(Data *data, LLVMValueRef value)
{
    LLVMTargetDataRef layout = data->translation->layout;
    LLVMTypeRef type = LLVMTypeOf(value);
    const uint64_t start = data->size;
    Constant constant;
    if (LLVMIsAConstantAggregateZero(value) || LLVMIsUndef(value)) {
        /* It is all padding. */
    } else if (LLVMIsAConstantStruct(value)) {
        for (int i = 0; i < LLVMGetNumOperands(value); i++) {
            pad_to(data, start + LLVMOffsetOfElement(layout, type, i));
            write_value(data, LLVMGetOperand(value, i));
        }
    } else if (LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
        for (unsigned i = 0; i < LLVMGetArrayLength(type); i++)
            write_value(data, LLVMIsAConstantArray(value) ? LLVMGetOperand(value, i)
                                                          : LLVMGetElementAsConstant(value, i));
    } else if (!ir_constant(data->translation, value, &constant)) {
        translation_error(data->translation, data->global,
                          _("a first value must be an integer, or an address and a distance"));
    } else if (constant.global) {
        write_address(data, constant, ir_size(value));
    } else {
        write_number(data, constant.number, ir_size(value));
    }
    pad_to(data, start + LLVMABISizeOfType(layout, type));
}

void data_write(Translation *translation, LLVMValueRef global)
{
    Data data = {translation, .global = global};
    if (!data_is_zero(global))
        write_value(&data, LLVMGetInitializer(global));
    pad_to(&data, data_size(translation, global));
    end_line(&data);
}

bool data_is_defined(LLVMValueRef global)
{
    return !LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMAppendingLinkage;
}

bool data_is_zero(LLVMValueRef global)
{
    return LLVMIsNull(LLVMGetInitializer(global)) || LLVMIsUndef(LLVMGetInitializer(global));
}

uint64_t data_size(const Translation *translation, LLVMValueRef global)
{
    return LLVMABISizeOfType(translation->layout, LLVMGlobalGetValueType(global));
}
