#include "app/toolchain/sm83/function.h"

static void block_free(void *data)
{
    Block *block = data;
    g_array_unref(block->steps);
    g_ptr_array_unref(block->successors);
    g_ptr_array_unref(block->predecessors);
    g_array_unref(block->live);
    g_array_unref(block->code);
    g_free(block);
}

Block *block_new(const Function *function)
{
    Block *block = g_new(Block, 1);
    *block = (Block){
        .steps = g_array_new(false, false, sizeof(Step)),
        .successors = g_ptr_array_new(),
        .condition = ALWAYS,
        .label = function->translation->labels++,
        .predecessors = g_ptr_array_new(),
        .live = g_array_new(false, false, sizeof(Byte)),
        .code = g_array_new(false, false, sizeof(Instruction)),
    };
    return block;
}

void block_tidy(const Block *block)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < block->steps->len; i++) {
        if (block_step(block, i)->opcode != OP_NONE)
            *block_step(block, kept++) = *block_step(block, i);
    }
    g_array_set_size(block->steps, kept);
}

Function *function_new(Translation *translation, LLVMValueRef source)
{
    Function *function = g_new(Function, 1);
    *function = (Function){
        translation,
        source,
        .blocks = g_ptr_array_new_with_free_func(block_free),
        .bytes = g_array_new(false, true, sizeof(ByteInfo)),
        .slots = g_array_new(false, false, sizeof(Slot)),
        .deaths = g_array_new(false, false, sizeof(Byte)),
        .symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .variables = g_ptr_array_new(),
        .snapshots = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_size(function->bytes, FIRST_OTHER_BYTE);
    function->pushes = function_add_slot(function, SLOT_PUSHES, 0).low;
    return function;
}

void function_free(Function *function)
{
    g_ptr_array_unref(function->blocks);
    g_array_unref(function->bytes);
    g_array_unref(function->slots);
    g_array_unref(function->deaths);
    g_hash_table_unref(function->symbols);
    g_ptr_array_unref(function->variables);
    g_ptr_array_unref(function->snapshots);
    g_free(function);
}

Byte function_add_byte(Function *function, ByteInfo info)
{
    g_array_append_val(function->bytes, info);
    return function->bytes->len - 1;
}

Address function_add_slot(Function *function, SlotKind kind, uint32_t size)
{
    const Byte frame =
        function_add_byte(function, (ByteInfo){BYTE_FRAME, .slot = function->slots->len});
    const Slot slot = {kind, size, .first = UINT32_MAX};
    g_array_append_val(function->slots, slot);
    return (Address){frame, frame, 0};
}

Address function_symbol(Function *function, const char *symbol, int16_t number)
{
    g_autofree char *key = g_strdup_printf("%s+%d", symbol, number);
    Byte low = GPOINTER_TO_UINT(g_hash_table_lookup(function->symbols, key));
    if (!low) {
        ByteInfo info = {BYTE_SYMBOL, .symbol = g_intern_string(symbol), .number = number};
        low = function_add_byte(function, info);
        info.is_high = true;
        function_add_byte(function, info);
        g_hash_table_insert(function->symbols, g_steal_pointer(&key), GUINT_TO_POINTER(low));
    }
    return (Address){low, low + 1, 0};
}

static uint32_t add_reads(const Function *function, Byte byte, Byte *reads, uint32_t count)
{
    const ByteInfo *info = byte_info(function, byte);
    if (info->kind == BYTE_VARIABLE)
        reads[count++] = byte;
    if (info->kind != BYTE_MEMORY)
        return count;
    count = add_reads(function, info->address.low, reads, count);
    return add_reads(function, info->address.high, reads, count);
}

uint32_t step_reads(const Function *function, const Step *step, Byte reads[MOST_READS],
                    uint32_t *early)
{
    uint32_t count = 0;
    for (int i = 0; step->opcode != OP_ASSIGN && i < REGISTERS; i++)
        count = add_reads(function, step->operands[i], reads, count);
    if (early)
        *early = count;
    return byte_is(function, step->results[0], BYTE_MEMORY)
               ? add_reads(function, step->results[0], reads, count)
               : count;
}
