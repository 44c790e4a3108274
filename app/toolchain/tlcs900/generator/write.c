/* A finished function as assembly. */
#include "app/toolchain/tlcs900/generator/homes.h"
#include "app/toolchain/tlcs900/generator/stages.h"
#include "emulation/cpu/tlcs900_instructions.h"

typedef struct Writer {
    const Function *function;
    GString *out;
    Homes *homes;
    Origin origin;
    int32_t depth; /* of the stack */
} Writer;

/* ---- Operands ---- */

static void write_register(GString *out, uint32_t reg, int32_t offset, uint8_t size)
{
    char name[TLCS900_NAME_SIZE];
    tlcs900_register_name(TLCS900_XWA + 4 * (reg - XWA) + offset, size, name);
    g_string_append(out, name);
}

static void write_sum(GString *out, Operand operand, uint32_t mask)
{
    if (operand.symbol)
        g_string_append(out, operand.symbol);
    if (operand.symbol || operand.reg)
        g_string_append_printf(out, operand.number ? "%+d" : "%.0d", operand.number);
    else if (operand.kind == OPERAND_NUMBER && ABS((int64_t)operand.number) <= UINT8_MAX)
        g_string_append_printf(out, "%d", operand.number);
    else
        g_string_append_printf(out, "$%X", operand.number & mask);
    /* An address may be cut short on purpose, or lie outside its object. */
    const bool is_safe =
        mask == UINT32_MAX || (operand.number >= 0 && operand.number < 0x8000 &&
                               (operand.is_near ? mask > UINT8_MAX : mask > UINT16_MAX));
    if (operand.symbol && !is_safe)
        g_string_append_printf(out, "&$%X", mask);
}

void write_operand(GString *out, Operand operand)
{
    if (operand.kind == OPERAND_REGISTER) {
        write_register(out, operand.reg, operand.number, operand.size);
    } else if (operand.kind == OPERAND_NUMBER) {
        write_sum(out, operand, UINT32_MAX >> (32 - 8 * operand.size));
    } else if (operand.kind == OPERAND_CONDITION) {
        g_string_append(out, tlcs900_conditions[operand.number]);
    } else {
        g_string_append_c(out, '(');
        if (operand.reg)
            write_register(out, operand.reg, 0, 4);
        write_sum(out, operand, 0xFFFFFF);
        g_string_append(out, operand.kind == OPERAND_POST_INCREMENT ? "+)" : ")");
    }
}

static void write_placed(const Writer *writer, const char *before, Operand operand)
{
    if (operand.slot) {
        operand.reg = XSP;
        operand.number += function_slot(writer->function, operand.slot)->offset + writer->depth;
    }
    if (operand.kind)
        write_operand(g_string_append(writer->out, before), operand);
}

/* ---- Instructions ---- */

static void write_origin(GString *out, Origin origin, bool with_file)
{
    g_string_append_printf(out, "\t.line %u%s", origin.line, with_file ? ", \"" : "");
    for (const char *at = origin.file; with_file && *at; at++)
        g_string_append_printf(out, *at == '"' || *at == '\\' ? "\\%c" : "%c",
                               g_ascii_iscntrl(*at) ? '_' : *at);
    g_string_append(out, with_file ? "\"\n" : "\n");
}

void write_heading(GString *out, LLVMValueRef global, const char *segment)
{
    g_string_append_printf(out, "\n.segment \"%s\"\n", segment);
    if (ir_is_exported(global))
        g_string_append_printf(out, "\t.export %s\n", ir_symbol(global));
    write_origin(out, ir_origin(global), true);
}

static void write_plain(const Writer *writer, const Instruction *instruction)
{
    const Operand target = instruction->target, source = instruction->source;
    const bool is_reversed = instruction_is_reversed(instruction);
    g_string_append_printf(writer->out, "\t%s%s", instruction_name(instruction),
                           instruction_suffix(instruction));
    write_placed(writer, " ", is_reversed ? source : target);
    write_placed(writer, ", ", is_reversed ? target : source);
    g_string_append_c(writer->out, '\n');
}

static void write_stack_move(GString *out, int32_t bytes)
{
    if (ABS(bytes) <= 8)
        g_string_append_printf(out, "\t%s %d, xsp\n", bytes > 0 ? "inc" : "dec", ABS(bytes));
    else
        g_string_append_printf(out, "\tlda xsp, (xsp%+d)\n", bytes);
}

static void write_jump(GString *out, Condition condition, uint32_t label)
{
    g_string_append_printf(out, "\tjr %s%s.L%u\n",
                           condition == ALWAYS ? "" : tlcs900_conditions[condition],
                           condition == ALWAYS ? "" : ", ", label);
}

static void write_code(const Writer *writer, const Instruction *instruction)
{
    GString *out = writer->out;
    if (instruction->operation == OP_JUMP) {
        write_jump(out, instruction->condition, instruction->destination->label);
    } else if (instruction->operation == OP_STACK || instruction->operation == OP_LEAVE) {
        write_stack_move(out, instruction->target.number);
    } else if (instruction->operation == OP_ASSEMBLY) {
        g_string_append_printf(out, "\t%s\n", instruction->text);
    } else if (instruction->condition == ALWAYS) {
        write_plain(writer, instruction);
    } else {
        const uint32_t label = writer->function->translation->labels++;
        write_jump(out, instruction->condition ^ OPPOSITE, label);
        write_plain(writer, instruction);
        g_string_append_printf(out, ".L%u:\n", label);
    }
    if (instruction->table)
        g_string_append_printf(out, "%s:\n", instruction->text);
    for (uint32_t i = 0; instruction->table && i < instruction->table->len; i++)
        g_string_append_printf(out, "\t.dword .L%u\n",
                               instruction_successor(instruction, i)->label);
}

static int32_t stack_growth(const Instruction *instruction)
{
    switch (instruction->operation) {
    case OP_PUSH: return instruction->size;
    case OP_STACK: return -instruction->target.number;
    default: return 0;
    }
}

static void write_instruction(Writer *writer, const Instruction *instruction)
{
    const Origin origin = instruction->origin;
    if (origin.line && (origin.line != writer->origin.line || origin.file != writer->origin.file)) {
        write_origin(writer->out, origin, origin.file != writer->origin.file);
        writer->origin = origin;
    }
    /* Inline assembly is several instructions, and may change a register in the first. */
    if (instruction->operation == OP_ASSEMBLY)
        homes_step(writer->homes, instruction);
    homes_write(writer->homes, writer->out);
    write_code(writer, instruction);
    writer->depth += stack_growth(instruction);
}

static void write_block(Writer *writer, const Block *block)
{
    g_string_append_printf(writer->out, ".L%u:\n", block->label);
    writer->depth = block->index ? writer->function->depth : 0;
    homes_enter(writer->homes, block);
    for (uint32_t i = 0; i < block->instructions->len; i++) {
        const Instruction *instruction = block_at(block, i);
        const bool falls_through = instruction->operation == OP_JUMP &&
                                   instruction->condition == ALWAYS &&
                                   instruction->destination->index == block->index + 1;
        if (instruction->operation != OP_ASSIGN && !falls_through)
            write_instruction(writer, instruction);
        homes_step(writer->homes, instruction);
    }
}

void write_function(const Function *function)
{
    g_autoptr(Homes) homes = homes_new(function);
    Writer writer = {function, function->translation->out, homes, ir_origin(function->source), 0};
    write_heading(writer.out, function->source, "CODE");
    g_string_append_printf(writer.out, "\t.proc %s\n", ir_symbol(function->source));
    for (uint32_t i = 0; i < function->blocks->len; i++)
        write_block(&writer, function->blocks->pdata[i]);
    g_string_append(writer.out, "\t.endproc\n");
}
