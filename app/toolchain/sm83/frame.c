#include "app/toolchain/sm83/stages.h"

enum {
    LARGEST_FRAME = 8 << 10,
    LONGEST_MOVE = 127, /* of one `add sp` */
};

/* ---- Slots ---- */

static GPtrArray *used_slots(const Function *function)
{
    GPtrArray *slots = g_ptr_array_new();
    for (uint32_t i = 0; i < function->blocks->len; i++) {
        const Block *block = function_block(function, i);
        for (uint32_t j = 0; j < block->code->len; j++) {
            const Instruction *instruction = block_instruction(block, j);
            Slot *slot =
                instruction->opcode == OP_LDHL ? slot_at(function, instruction->operand) : NULL;
            if (slot && !slot->is_used && slot->kind <= SLOT_OBJECT)
                g_ptr_array_add(slots, slot);
            if (slot)
                slot->is_used = true;
        }
    }
    return slots;
}

/* `ldhl` reaches only so far, so the largest go last. */
static int compare_slots(const void *first, const void *second)
{
    const Slot *a = *(Slot *const *)first, *b = *(Slot *const *)second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->kind == SLOT_OBJECT ? (int)a->size - (int)b->size : (int)a->first - (int)b->first;
}

/* Returns the size of the frame. Each slot's offset is from its bottom. */
static int32_t place_slots(const GPtrArray *slots)
{
    g_autoptr(GPtrArray) tenants = g_ptr_array_new(); /* the latest slot at each place */
    int32_t size = 0;
    for (uint32_t i = 0; i < slots->len && size <= LARGEST_FRAME; i++) {
        Slot *slot = slots->pdata[i];
        uint32_t place = slot->kind == SLOT_SPILL ? 0 : tenants->len;
        for (const Slot *tenant; place < tenants->len; place++) {
            tenant = tenants->pdata[place];
            if (tenant->size == slot->size && tenant->last < slot->first)
                break;
        }
        if (place == tenants->len) {
            g_ptr_array_add(tenants, slot);
            slot->offset = size;
            size += (int32_t)slot->size;
        }
        slot->offset = ((Slot *)tenants->pdata[place])->offset;
        tenants->pdata[place] = slot;
    }
    return size;
}

int32_t frame_distance(const Function *function, const Instruction *instruction)
{
    return slot_at(function, instruction->operand)->offset + instruction->operand.offset +
           function->frame_size + instruction->depth;
}

/* ---- The beginning and the end ---- */

typedef struct Rewriter {
    GArray *code;
    Origin origin;
    int32_t depth;
} Rewriter;

static void add(const Rewriter *rewriter, Opcode opcode, Location target, int32_t number)
{
    const Instruction instruction = {opcode,
                                     target,
                                     NOWHERE,
                                     {.offset = (int16_t)number},
                                     .depth = rewriter->depth,
                                     .condition = ALWAYS,
                                     .origin = rewriter->origin};
    g_array_append_val(rewriter->code, instruction);
}

/* For two bytes, a push or a pop of a spare pair is shorter. */
static void move_stack(Rewriter *rewriter, int32_t bytes, Location spare)
{
    for (int32_t part; bytes; bytes -= part) {
        part = CLAMP(bytes, -LONGEST_MOVE, LONGEST_MOVE);
        if (ABS(part) == 2 && spare != NOWHERE)
            add(rewriter, part < 0 ? OP_PUSH : OP_POP, spare, 0);
        else
            add(rewriter, OP_MOVE_SP, NOWHERE, part);
        rewriter->depth -= part;
    }
}

static void leave(const Function *function, Rewriter *rewriter)
{
    move_stack(rewriter, function->frame_size + rewriter->depth, REG_H);
    if (!function->argument_bytes) {
        add(rewriter, OP_RET, NOWHERE, 0);
        return;
    }
    const bool has_byte =
        ir_size(LLVMGetUndef(LLVMGetReturnType(LLVMGlobalGetValueType(function->source)))) == 1;
    move_stack(rewriter, RETURN_ADDRESS_SIZE, REG_H);
    move_stack(rewriter, function->argument_bytes, has_byte ? REG_D : REG_A);
    add(rewriter, OP_JUMP_HL, NOWHERE, 0);
}

static void rewrite_block(const Function *function, Block *block)
{
    g_autoptr(GArray) old = block->code;
    Rewriter rewriter = {g_array_new(false, false, sizeof(Instruction)),
                         ir_origin(function->source), -function->frame_size};
    if (block->index == 0)
        move_stack(&rewriter, -function->frame_size, REG_A);
    for (uint32_t i = 0; i < old->len; i++) {
        const Instruction *instruction = &g_array_index(old, Instruction, i);
        rewriter.origin = instruction->origin;
        rewriter.depth = instruction->depth;
        if (instruction->opcode == OP_RET)
            leave(function, &rewriter);
        else if (instruction->opcode == OP_MOVE_SP)
            move_stack(&rewriter, instruction->operand.offset, NOWHERE);
        else
            g_array_append_val(rewriter.code, *instruction);
    }
    block->code = rewriter.code;
}

bool build_frame(Function *function)
{
    g_autoptr(GPtrArray) slots = used_slots(function);
    g_ptr_array_sort(slots, compare_slots);
    function->frame_size = place_slots(slots);
    for (uint32_t i = 0; i < slots->len; i++)
        ((Slot *)slots->pdata[i])->offset -= function->frame_size;
    slot_at(function, (Address){.low = function->pushes})->offset = -function->frame_size;
    for (uint32_t i = 0; i < function->blocks->len; i++)
        rewrite_block(function, function_block(function, i));
    return function->frame_size <= LARGEST_FRAME;
}
