/* A finished function as assembly for sdasgb. The debugger's records are labels in SDCC's form,
 * which its linker passes on. */
#include "app/toolchain/sm83/homes.h"
#include "app/toolchain/sm83/stages.h"

typedef struct Writer {
    const Function *function;
    GString *out;
    Homes *homes;
    Origin origin;
} Writer;

/* ---- Operands ---- */

static void write_word(const Writer *writer, Address address)
{
    const ByteInfo *low = byte_info(writer->function, address.low);
    if (low->kind == BYTE_SYMBOL)
        write_sum(writer->out, low->symbol, low->number + address.offset);
    else
        g_string_append_printf(writer->out, "0x%04X",
                               (uint16_t)(address.low - BYTE_ZERO +
                                          256 * (address.high - BYTE_ZERO) + address.offset));
}

static void write_byte(const Writer *writer, Byte byte)
{
    const ByteInfo *info = byte_info(writer->function, byte);
    if (byte_is_number(byte)) {
        g_string_append_printf(writer->out, "%u", byte - BYTE_ZERO);
        return;
    }
    g_string_append(writer->out, info->is_high ? ">(" : "<(");
    write_sum(writer->out, info->symbol, info->number);
    g_string_append_c(writer->out, ')');
}

static void write_place(const Writer *writer, const Instruction *instruction, Location place)
{
    static const char *const registers[] = {"b", "c", "d", "e", "h", "l", "a"};
    static const char *const pairs[] = {"bc", "de", "hl", "af"};
    static const char *const pointers[] = {"(bc)", "(de)", "(hl)", "(hl+)", "(hl-)"};
    const bool is_word = instruction->opcode >= OP_LD_WORD;
    if (place < REGISTERS) {
        g_string_append(writer->out, is_word ? pairs[place / 2] : registers[place]);
    } else if (place < AT_ADDRESS) {
        g_string_append(writer->out, pointers[place - AT_BC]);
    } else {
        g_string_append_c(writer->out, place == IMMEDIATE ? '#' : '(');
        if (place == IMMEDIATE && !is_word)
            write_byte(writer, instruction->operand.low);
        else
            write_word(writer, instruction->operand);
        g_string_append(writer->out, place == IMMEDIATE ? "" : ")");
    }
}

/* ---- Instructions ---- */

static void write_plain(const Writer *writer, const Instruction *instruction)
{
    static const char *const names[] = {
        [OP_LD] = "ld", "add", "adc", "sub", "sbc", "and", "xor", "or",   "cp",   "inc",
        "dec",          "rlc", "rrc", "rl",  "rr",  "sla", "sra", "swap", "srl",  "bit",
        "res",          "set", "cpl", "ccf", "ld",  "inc", "dec", "add",  "push", "pop",
    };
    const Opcode opcode = instruction->opcode;
    const bool is_high = MAX(instruction->target, instruction->source) == AT_ADDRESS &&
                         address_is_high(instruction->operand);
    g_string_append(writer->out, is_high ? "ldh" : names[opcode]);
    if (opcode == OP_CPL || opcode == OP_CCF)
        return;
    if (instruction_is_short_rotation(instruction)) {
        g_string_append_c(writer->out, 'a');
        return;
    }
    g_string_append_c(writer->out, ' ');
    if (opcode >= OP_BIT && opcode <= OP_SET)
        g_string_append_printf(writer->out, "%d, ", instruction->operand.offset);
    write_place(writer, instruction, instruction->target);
    if (instruction->source != NOWHERE) {
        g_string_append(writer->out, ", ");
        write_place(writer, instruction, instruction->source);
    }
}

static void write_stack_use(const Writer *writer, const Instruction *instruction)
{
    const int32_t number = instruction->opcode == OP_LDHL
                               ? frame_distance(writer->function, instruction)
                               : instruction->operand.offset;
    if (instruction->opcode == OP_LDHL)
        g_string_append_printf(
            writer->out, number > INT8_MAX ? "ld hl, #%d\n\tadd hl, sp" : "ldhl sp, #%d", number);
    else if (ABS(number) == 1)
        g_string_append(writer->out, number > 0 ? "inc sp" : "dec sp");
    else
        g_string_append_printf(writer->out, "add sp, #%d", number);
}

static void write_code(const Writer *writer, const Instruction *instruction)
{
    static const char *const conditions[] = {" nz", " z", " nc", " c", ""};
    GString *out = g_string_append_c(writer->out, '\t');
    const char *condition = conditions[instruction->condition];
    switch (instruction->opcode) {
    case OP_LDHL:
    case OP_MOVE_SP: write_stack_use(writer, instruction); break;
    case OP_CALL:
        g_string_append(out, instruction->is_far ? "jp " : "call ");
        write_word(writer, instruction->operand);
        break;
    case OP_JUMP:
        g_string_append_printf(out, "%s%s%s .L%u", instruction->is_far ? "jp" : "jr", condition,
                               *condition ? "," : "", instruction->destination->label);
        break;
    case OP_JUMP_HL: g_string_append(out, "jp (hl)"); break;
    case OP_RET: g_string_append_printf(out, "ret%s", condition); break;
    case OP_CONTROL:
    case OP_ASSEMBLY: g_string_append(out, instruction->text); break;
    default: write_plain(writer, instruction); break;
    }
    g_string_append_c(out, '\n');
}

static void write_origin(Writer *writer, Origin origin)
{
    if (!origin.line || (origin.line == writer->origin.line && origin.file == writer->origin.file))
        return;
    g_autofree char *file = g_path_get_basename(origin.file);
    g_strcanon(file, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
    g_string_append_printf(writer->out, "C$%.100s$%u == .\n", file, origin.line);
    writer->origin = origin;
}

static void write_block(Writer *writer, const Block *block)
{
    g_string_append_printf(writer->out, ".L%u:\n", block->label);
    homes_enter(writer->homes, block);
    for (uint32_t i = 0; i < block->code->len; i++) {
        const Instruction *instruction = block_instruction(block, i);
        /* Inline assembly is several instructions, and may change a register in the first. */
        if (instruction->opcode == OP_ASSEMBLY) {
            homes_step(writer->homes, instruction);
            /* After a label, `1$` and the like are free again. */
            g_string_append_printf(writer->out, ".L%u:\n", writer->function->translation->labels++);
        }
        if (instruction->opcode != OP_ASSIGN) {
            write_origin(writer, instruction->origin);
            homes_write(writer->homes, instruction, writer->out);
            write_code(writer, instruction);
        }
        homes_step(writer->homes, instruction);
    }
    if (block->table)
        g_string_append_printf(writer->out, "%s:\n", block->table);
    for (uint32_t i = 0; block->table && i < block->successors->len; i++)
        g_string_append_printf(writer->out, "\t.dw .L%u\n",
                               block_destination(block_successor(block, i))->label);
}

void write_function(const Function *function, const GPtrArray *order)
{
    g_autoptr(Homes) homes = homes_new(function);
    Writer writer = {function, function->translation->out, homes, {0}};
    write_heading(writer.out, function->source, "_CODE", NULL);
    for (uint32_t i = 0; i < order->len; i++)
        write_block(&writer, order->pdata[i]);
}
