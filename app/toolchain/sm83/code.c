#include "app/toolchain/sm83/code.h"

static bool is_indirect(Location place)
{
    return place >= AT_BC && place <= AT_HL_DOWN;
}

bool instruction_is_short_rotation(const Instruction *instruction)
{
    return instruction->target == REG_A && instruction->opcode >= OP_RLC &&
           instruction->opcode <= OP_RR;
}

static Price price_of_transfer(const Instruction *instruction)
{
    if (instruction->target == AT_ADDRESS || instruction->source == AT_ADDRESS)
        return address_is_high(instruction->operand) ? (Price){2, 3} : (Price){3, 4};
    const uint8_t bytes = 1 + (instruction->source == IMMEDIATE);
    return (Price){bytes,
                   bytes + is_indirect(instruction->target) + is_indirect(instruction->source)};
}

Price instruction_price(const Instruction *instruction)
{
    const bool in_memory = instruction->target == AT_HL;
    switch (instruction->opcode) {
    case OP_LD ... OP_CP: return price_of_transfer(instruction);
    case OP_INC:
    case OP_DEC: return (Price){1, in_memory ? 3 : 1};
    case OP_RLC ... OP_SET:
        if (instruction_is_short_rotation(instruction))
            return (Price){1, 1};
        return (Price){2, !in_memory ? 2 : instruction->opcode == OP_BIT ? 3 : 4};
    case OP_CPL:
    case OP_CCF:
    case OP_JUMP_HL: return (Price){1, 1};
    case OP_LD_WORD: return (Price){3, 3};
    case OP_INC_WORD:
    case OP_DEC_WORD:
    case OP_ADD_WORD: return (Price){1, 2};
    case OP_PUSH:
    case OP_RET: return (Price){1, 4};
    case OP_POP: return (Price){1, 3};
    case OP_LDHL: return (Price){2, 3};
    case OP_MOVE_SP: return ABS(instruction->operand.offset) == 1 ? (Price){1, 2} : (Price){2, 4};
    case OP_CALL: return (Price){3, 6};
    case OP_JUMP: return instruction->is_far ? (Price){3, 4} : (Price){2, 3};
    default: return (Price){0, 0};
    }
}

bool instruction_changes_flags(const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_ADD ... OP_BIT:
    case OP_CCF:
    case OP_ADD_WORD:
    case OP_LDHL:
    case OP_CALL:
    case OP_ASSEMBLY: return true;
    case OP_MOVE_SP: return ABS(instruction->operand.offset) > 1;
    case OP_POP: return instruction->target == REG_A;
    default: return false;
    }
}

bool instruction_tests_result(const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    return opcode >= OP_ADD && opcode <= OP_SRL && opcode != OP_CP &&
           !instruction_is_short_rotation(instruction);
}

bool instruction_writes_target(const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    const bool only_tests =
        opcode == OP_CP || opcode == OP_BIT || (opcode == OP_OR && instruction->source == REG_A);
    return !only_tests && opcode != OP_PUSH && instruction->target != NOWHERE;
}

Locations instruction_changes(const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    if (opcode == OP_CALL || opcode == OP_ASSEMBLY)
        return ALL_REGISTERS;
    const Locations stepped = instruction_step(instruction, REG_H) ? ONLY_HL : 0;
    if (!instruction_writes_target(instruction) || instruction->target >= REGISTERS)
        return stepped;
    return stepped | ((opcode >= OP_LD_WORD ? 3U : 1U) << instruction->target & ALL_REGISTERS);
}

int instruction_step(const Instruction *instruction, Location pair)
{
    const Opcode opcode = instruction->opcode;
    const Location memory = MAX(instruction->target, instruction->source);
    if (opcode == OP_ADD_WORD)
        return pair == REG_H ? instruction->operand.offset : 0;
    if (opcode == OP_INC_WORD || opcode == OP_DEC_WORD)
        return instruction->target != pair ? 0 : opcode == OP_INC_WORD ? 1 : -1;
    return opcode == OP_LD && pair == REG_H ? (memory == AT_HL_UP) - (memory == AT_HL_DOWN) : 0;
}

static bool names_hl(Location place)
{
    return place == REG_H || place == REG_L || (place >= AT_HL && place <= AT_HL_DOWN);
}

bool instruction_uses_hl(const Instruction *instruction)
{
    return names_hl(instruction->target) || names_hl(instruction->source) ||
           (instruction->opcode >= OP_CALL && instruction->opcode <= OP_CONTROL);
}
