#include "app/toolchain/tlcs900/generator/code.h"

#include "app/toolchain/tlcs900/assembler/encode.h"

/* ---- Functions ---- */

static void block_free(void *data)
{
    Block *block = data;
    g_array_unref(block->instructions);
    g_free(block);
}

Function *function_new(Translation *translation, LLVMValueRef source)
{
    Function *function = g_new(Function, 1);
    *function = (Function){
        translation,
        source,
        .blocks = g_ptr_array_new_with_free_func(block_free),
        .registers = g_array_new(false, true, sizeof(Register)),
        .slots = g_array_set_size(g_array_new(false, true, sizeof(Slot)), 1),
        .tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .variables = g_ptr_array_new(),
    };
    while (function->registers->len < FIRST_VIRTUAL)
        function_add_register(function, 4);
    return function;
}

void function_free(Function *function)
{
    g_ptr_array_unref(function->blocks);
    g_array_unref(function->registers);
    g_array_unref(function->slots);
    g_ptr_array_unref(function->tables);
    g_ptr_array_unref(function->variables);
    g_free(function);
}

Block *function_add_block(Function *function, const Block *after)
{
    Block *block = g_new(Block, 1);
    *block = (Block){g_array_new(false, false, sizeof(Instruction)),
                     .label = function->translation->labels++};
    unsigned index;
    const bool is_inside = after && g_ptr_array_find(function->blocks, after, &index);
    g_ptr_array_insert(function->blocks, is_inside ? (int)index + 1 : -1, block);
    return block;
}

Operand function_add_register(Function *function, uint8_t size)
{
    g_array_append_vals(function->registers, &(Register){.size = size}, 1);
    return operand_register(function->registers->len - 1, size);
}

Operand function_add_slot(Function *function, Slot slot)
{
    g_array_append_val(function->slots, slot);
    return (Operand){OPERAND_MEMORY, .slot = function->slots->len - 1};
}

void function_tidy(Function *function)
{
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        Block *block = function->blocks->pdata[i];
        uint32_t kept = 0;
        for (uint32_t j = 0; j < block->instructions->len; j++) {
            if (block_at(block, j)->operation != OP_NONE)
                *block_at(block, kept++) = *block_at(block, j);
        }
        g_array_set_size(block->instructions, kept);
        block->index = i;
    }
}

/* ---- Operands ---- */

Operand operand_register(uint32_t reg, uint8_t size)
{
    return (Operand){OPERAND_REGISTER, size, .reg = reg};
}

Operand operand_number(int64_t number, uint8_t size)
{
    const int32_t cut = size == 1 ? (int8_t)number : size == 2 ? (int16_t)number : (int32_t)number;
    return (Operand){OPERAND_NUMBER, size, .number = cut};
}

Operand operand_part(Operand whole, uint8_t offset, uint8_t size)
{
    if (whole.kind == OPERAND_NUMBER && !whole.symbol)
        return operand_number(whole.number, size);
    whole.number += offset;
    whole.size = size;
    return whole;
}

bool operand_equal(Operand a, Operand b)
{
    return a.kind == b.kind && a.reg == b.reg && a.slot == b.slot && a.symbol == b.symbol &&
           a.number == b.number;
}

bool operand_is_number(Operand operand, int32_t least, int32_t most)
{
    return operand.kind == OPERAND_NUMBER && !operand.symbol && operand.number >= least &&
           operand.number <= most;
}

/* ---- Instructions ---- */

enum {
    READS = 1,
    WRITES = 2,
    CHANGES = READS | WRITES,
    REVERSED = 4,
};

static const struct {
    const char *name;
    uint8_t traits; /* what it does with its target */
} operations[OPERATIONS] = {
    [OP_LD] = {"ld", WRITES},
    [OP_LDA] = {"lda", WRITES},
    [OP_SCC] = {"scc", WRITES | REVERSED},
    [OP_POP] = {"pop", WRITES},
    [OP_ADD] = {"add", CHANGES},
    [OP_SUB] = {"sub", CHANGES},
    [OP_AND] = {"and", CHANGES},
    [OP_OR] = {"or", CHANGES},
    [OP_XOR] = {"xor", CHANGES},
    [OP_INC] = {"inc", CHANGES | REVERSED},
    [OP_DEC] = {"dec", CHANGES | REVERSED},
    [OP_NEG] = {"neg", CHANGES},
    [OP_CPL] = {"cpl", CHANGES},
    [OP_EXTZ] = {"extz", CHANGES},
    [OP_EXTS] = {"exts", CHANGES},
    [OP_MUL] = {"mul", CHANGES},
    [OP_MULS] = {"muls", CHANGES},
    [OP_DIV] = {"div", CHANGES},
    [OP_DIVS] = {"divs", CHANGES},
    [OP_SLL] = {"sll", CHANGES | REVERSED},
    [OP_SRL] = {"srl", CHANGES | REVERSED},
    [OP_SRA] = {"sra", CHANGES | REVERSED},
    [OP_SET] = {"set", CHANGES | REVERSED},
    [OP_RES] = {"res", CHANGES | REVERSED},
    [OP_CHG] = {"chg", CHANGES | REVERSED},
    [OP_CP] = {"cp", READS},
    [OP_TEST] = {"or", READS},
    [OP_BIT] = {"bit", READS | REVERSED},
    [OP_PUSH] = {"push", READS},
    [OP_CALL] = {"call", READS},
    [OP_TAIL_CALL] = {"jr", READS},
    [OP_JUMP] = {"jr", 0},
    [OP_JUMP_TABLE] = {"jp", READS},
    [OP_RET] = {"ret", 0},
    [OP_RETI] = {"reti", 0},
};

Instruction instruction_new(Operation operation, uint8_t size, Operand target, Operand source)
{
    return (Instruction){operation, size, ALWAYS, target, .source = source};
}

const char *instruction_name(const Instruction *instruction)
{
    return operations[instruction->operation].name;
}

static bool shows_size(const Instruction *instruction)
{
    return instruction->target.kind == OPERAND_REGISTER ||
           instruction->source.kind == OPERAND_REGISTER;
}

const char *instruction_suffix(const Instruction *instruction)
{
    return instruction->size == 2 && !shows_size(instruction) ? "w" : "";
}

bool instruction_is_reversed(const Instruction *instruction)
{
    return operations[instruction->operation].traits & REVERSED;
}

/* One that may be skipped passes the old value on. */
bool instruction_reads_target(const Instruction *instruction)
{
    return operations[instruction->operation].traits & READS || instruction->condition != ALWAYS;
}

bool instruction_writes_target(const Instruction *instruction)
{
    return operations[instruction->operation].traits & WRITES;
}

bool instruction_is_move(const Instruction *instruction)
{
    return instruction->operation == OP_LD && instruction->condition == ALWAYS &&
           instruction->target.kind == OPERAND_REGISTER && !instruction->target.number &&
           instruction->source.kind == OPERAND_REGISTER && !instruction->source.number;
}

Block *instruction_successor(const Instruction *instruction, uint32_t index)
{
    if (instruction->operation == OP_JUMP_TABLE)
        return index < instruction->table->len ? instruction->table->pdata[index] : NULL;
    return instruction->operation == OP_JUMP && index == 0 ? instruction->destination : NULL;
}

uint16_t instruction_changes(const Instruction *instruction)
{
    const Operand *target = &instruction->target, *source = &instruction->source;
    const bool changes_target =
        target->kind == OPERAND_POST_INCREMENT ||
        (target->kind == OPERAND_REGISTER && instruction_writes_target(instruction));
    return instruction->changes | (changes_target ? 1U << target->reg : 0) |
           (source->kind == OPERAND_POST_INCREMENT ? 1U << source->reg : 0);
}

static Argument example_of(Operand operand)
{
    const int64_t address = operand.is_near || operand.size == 2 ? 0x4000 : 0x200000;
    switch (operand.kind) {
    case OPERAND_NONE: return (Argument){0};
    case OPERAND_REGISTER:
        return (Argument){ARGUMENT_REGISTER, TLCS900_XWA + operand.number, .size = operand.size};
    case OPERAND_NUMBER:
        return (Argument){ARGUMENT_NUMBER, .value = !operand.symbol    ? operand.number
                                                    : operand.size > 1 ? address
                                                                       : UINT8_MAX};
    case OPERAND_CONDITION: return (Argument){ARGUMENT_CONDITION, .code = operand.number};
    default:
        if (operand.reg || operand.slot)
            return (Argument){ARGUMENT_INDIRECT, .code = TLCS900_XWA};
        return (Argument){ARGUMENT_ABSOLUTE, .value = !operand.symbol   ? operand.number & 0xFFFFFF
                                                      : operand.is_near ? 0x4000
                                                                        : 0x200000};
    }
}

bool instruction_exists(const Instruction *instruction)
{
    if (instruction->size == 4 && !shows_size(instruction))
        return false;
    char name[TLCS900_NAME_SIZE];
    g_snprintf(name, sizeof name, "%s%s", instruction_name(instruction),
               instruction_suffix(instruction));
    const bool is_reversed = instruction_is_reversed(instruction);
    Argument arguments[2];
    arguments[is_reversed] = example_of(instruction->target);
    arguments[!is_reversed] = example_of(instruction->source);
    const Mnemonic *mnemonic = mnemonic_find(name);
    return mnemonic && encode(mnemonic, arguments, 0).size;
}
