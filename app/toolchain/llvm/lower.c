#include "app/toolchain/llvm/passes.h"

enum {
    RAM_MARGIN = 0x4000 /* an address this far from any in RAM still has 16 bits */
};

static void replace(LLVMValueRef old, LLVMValueRef new)
{
    LLVMReplaceAllUsesWith(old, new);
    LLVMInstructionEraseFromParent(old);
}

static LLVMTypeRef address_type(void)
{
    return LLVMIntType(processor.pointer_bits);
}

static LLVMValueRef distance(int64_t number)
{
    return LLVMConstInt(address_type(), number, true);
}

/* ---- Conditions ---- */

static bool only_tests_phi(LLVMBasicBlockRef block)
{
    LLVMValueRef phi = LLVMGetFirstInstruction(block), branch = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsAPHINode(phi) || LLVMGetNextInstruction(phi) != branch ||
        !LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) ||
        LLVMGetCondition(branch) != phi || LLVMGetNextUse(LLVMGetFirstUse(phi)))
        return false;
    for (unsigned i = 0; i < 2; i++) {
        if (LLVMIsAPHINode(LLVMGetFirstInstruction(LLVMGetSuccessor(branch, i))))
            return false;
    }
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef from = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i));
        if (!LLVMIsAConstantInt(LLVMGetIncomingValue(phi, i)) &&
            (!LLVMIsABranchInst(from) || LLVMIsConditional(from)))
            return false;
    }
    return true;
}

static void bypass(const Translation *translation, LLVMBasicBlockRef block)
{
    LLVMValueRef phi = LLVMGetFirstInstruction(block), branch = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef from = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i));
        int64_t truth;
        if (!ir_number(LLVMGetIncomingValue(phi, i), &truth)) {
            LLVMPositionBuilderBefore(translation->builder, from);
            LLVMBuildCondBr(translation->builder, LLVMGetIncomingValue(phi, i),
                            LLVMGetSuccessor(branch, 0), LLVMGetSuccessor(branch, 1));
            LLVMInstructionEraseFromParent(from);
            continue;
        }
        for (unsigned j = 0; j < LLVMGetNumSuccessors(from); j++) {
            if (LLVMGetSuccessor(from, j) == block)
                LLVMSetSuccessor(from, j, LLVMGetSuccessor(branch, !truth));
        }
    }
    LLVMDeleteBasicBlock(block);
}

void lower_conditions(Translation *translation, LLVMValueRef function)
{
    for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function), before; block; block = before) {
        before = LLVMGetPreviousBasicBlock(block);
        if (only_tests_phi(block))
            bypass(translation, block);
    }
}

/* ---- Copies of eight bytes ---- */

typedef struct Halver {
    LLVMBuilderRef builder;
    int half;
    GHashTable *halves; /* by the wide value */
} Halver;

static LLVMValueRef address_of_half(const Halver *halver, LLVMValueRef pointer)
{
    LLVMValueRef index = distance(halver->half);
    pointer = LLVMBuildBitCast(halver->builder, pointer, LLVMPointerType(LLVMInt32Type(), 0), "");
    return LLVMBuildGEP2(halver->builder, LLVMInt32Type(), pointer, &index, 1, "");
}

static LLVMValueRef half_of(const Halver *halver, LLVMValueRef wide)
{
    if (LLVMIsAConstant(wide))
        return LLVMConstTrunc(
            LLVMConstLShr(wide, LLVMConstInt(LLVMInt64Type(), halver->half ? 32 : 0, false)),
            LLVMInt32Type());
    LLVMValueRef half = g_hash_table_lookup(halver->halves, wide);
    if (half)
        return half;
    if (LLVMIsASelectInst(wide)) {
        LLVMValueRef yes = half_of(halver, LLVMGetOperand(wide, 1));
        LLVMValueRef no = half_of(halver, LLVMGetOperand(wide, 2));
        LLVMPositionBuilderBefore(halver->builder, wide);
        half = LLVMBuildSelect(halver->builder, LLVMGetOperand(wide, 0), yes, no, "");
    } else if (LLVMIsALoadInst(wide)) {
        LLVMPositionBuilderBefore(halver->builder, wide);
        half = LLVMBuildLoad2(halver->builder, LLVMInt32Type(),
                              address_of_half(halver, LLVMGetOperand(wide, 0)), "");
        LLVMSetVolatile(half, LLVMGetVolatile(wide));
        if (halver->half)
            LLVMSetVolatile(wide, false);
    } else if (LLVMIsAPHINode(wide)) {
        LLVMPositionBuilderBefore(halver->builder, wide);
        half = LLVMBuildPhi(halver->builder, LLVMInt32Type(), "");
    } else {
        return LLVMBuildTrunc(halver->builder, wide, LLVMInt32Type(), ""); /* to be refused */
    }
    g_hash_table_insert(halver->halves, wide, half);
    for (unsigned i = 0; LLVMIsAPHINode(wide) && i < LLVMCountIncoming(wide); i++) {
        LLVMValueRef value = half_of(halver, LLVMGetIncomingValue(wide, i));
        LLVMBasicBlockRef block = LLVMGetIncomingBlock(wide, i);
        LLVMAddIncoming(half, &value, &block, 1);
    }
    return half;
}

/* The wide values are left without a use, and are not selected. */
void lower_wide_copies(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    g_autoptr(GHashTable) low = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) high = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef store = all->pdata[i];
        if (!LLVMIsAStoreInst(store) || ir_bits(LLVMGetOperand(store, 0)) != 64)
            continue;
        for (int half = 0; half < 2; half++) {
            const Halver halver = {translation->builder, half, half ? high : low};
            LLVMPositionBuilderBefore(halver.builder, store);
            LLVMValueRef value = half_of(&halver, LLVMGetOperand(store, 0));
            LLVMPositionBuilderBefore(halver.builder, store);
            LLVMValueRef address = address_of_half(&halver, LLVMGetOperand(store, 1));
            LLVMSetVolatile(LLVMBuildStore(halver.builder, value, address), LLVMGetVolatile(store));
        }
        LLVMInstructionEraseFromParent(store);
    }
}

/* ---- Indexes ---- */

typedef struct Sum {
    LLVMBuilderRef builder;
    LLVMValueRef total;
} Sum;

/* Says that only 16 bits of a value matter, so that less of it is worked out. */
static LLVMValueRef as_word(LLVMBuilderRef builder, LLVMValueRef value, bool is_signed)
{
    return LLVMBuildIntCast2(builder, LLVMBuildTrunc(builder, value, LLVMInt16Type(), ""),
                             address_type(), is_signed, "");
}

static void add_product(void *data, LLVMValueRef index, uint32_t stride, uint32_t count)
{
    Sum *sum = data;
    index = LLVMBuildIntCast2(sum->builder, index, address_type(), true, "");
    /* An array of one element at the end of a struct may stand for a longer one. */
    if (count > 1 && count <= INT16_MAX && stride & (stride - 1))
        index = as_word(sum->builder, index, true);
    LLVMValueRef product =
        stride == 1 ? index : LLVMBuildMul(sum->builder, index, distance(stride), "");
    sum->total = LLVMBuildAdd(sum->builder, product, sum->total, "");
}

static void lower_index(const Translation *translation, LLVMValueRef element)
{
    LLVMBuilderRef builder = translation->builder;
    LLVMValueRef base = LLVMGetOperand(element, 0);
    LLVMPositionBuilderBefore(builder, element);
    Sum sum = {builder, LLVMBuildPtrToInt(builder, base, address_type(), "")};
    int64_t offset;
    ir_element_offset(translation, element, &offset, add_product, &sum);
    Constant start;
    if (ir_constant(translation, base, &start) && ir_is_near(start.global) &&
        ABS(offset) <= RAM_MARGIN)
        sum.total = as_word(builder, sum.total, false);
    LLVMValueRef bytes = distance(offset);
    LLVMValueRef pointer =
        LLVMBuildIntToPtr(builder, sum.total, LLVMPointerType(LLVMInt8Type(), 0), "");
    pointer = LLVMBuildGEP2(builder, LLVMInt8Type(), pointer, &bytes, 1, "");
    replace(element, LLVMBuildPointerCast(builder, pointer, LLVMTypeOf(element), ""));
}

void lower_indexes(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        int64_t offset;
        if (LLVMIsAGetElementPtrInst(all->pdata[i]) &&
            !ir_element_offset(translation, all->pdata[i], &offset, NULL, NULL))
            lower_index(translation, all->pdata[i]);
    }
}

/* ---- Constant expressions ---- */

static LLVMValueRef spell_out(const Translation *translation, LLVMValueRef value)
{
    Constant constant;
    if (!LLVMIsAConstantExpr(value) || ir_constant(translation, value, &constant))
        return value;
    LLVMBuilderRef builder = translation->builder;
    const int count = LLVMGetNumOperands(value);
    g_autofree LLVMValueRef *operands = g_new0(LLVMValueRef, count + 2);
    for (int i = 0; i < count; i++)
        operands[i] = spell_out(translation, LLVMGetOperand(value, i));
    /* Or the builder would make a constant of it again. */
    operands[0] = LLVMBuildFreeze(builder, operands[0], "");
    const LLVMOpcode opcode = LLVMGetConstOpcode(value);
    if (opcode == LLVMGetElementPtr)
        return LLVMBuildGEP2(builder, LLVMGetElementType(LLVMTypeOf(operands[0])), operands[0],
                             operands + 1, count - 1, "");
    if (opcode == LLVMICmp)
        return LLVMBuildICmp(builder, LLVMGetICmpPredicate(value), operands[0], operands[1], "");
    if (opcode == LLVMSelect)
        return LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
    return count == 1 ? LLVMBuildCast(builder, opcode, operands[0], LLVMTypeOf(value), "")
                      : LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
}

void lower_constants(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef user = all->pdata[i];
        for (int j = 0; j < LLVMGetNumOperands(user); j++) {
            if (!LLVMIsAConstantExpr(LLVMGetOperand(user, j)))
                continue;
            LLVMPositionBuilderBefore(
                translation->builder,
                LLVMIsAPHINode(user) ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, j))
                                     : user);
            LLVMSetOperand(user, j, spell_out(translation, LLVMGetOperand(user, j)));
        }
    }
}
