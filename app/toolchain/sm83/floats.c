/* SDCC's routines have no infinities and no NaN, so whether a comparison is ordered does not
 * matter.
 */
#include "app/toolchain/sm83/stages.h"

static LLVMValueRef call(const Translation *translation, const char *name, LLVMTypeRef result,
                         LLVMValueRef a, LLVMValueRef b)
{
    LLVMTypeRef parameters[] = {LLVMTypeOf(a), LLVMTypeOf(a)};
    LLVMTypeRef type = LLVMFunctionType(result, parameters, b ? 2 : 1, false);
    LLVMValueRef function = LLVMGetNamedFunction(translation->module, name);
    function = function ? function : LLVMAddFunction(translation->module, name, type);
    const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(function));
    return LLVMBuildCall2(translation->builder, type,
                          LLVMConstBitCast(function, LLVMPointerType(type, space)),
                          (LLVMValueRef[]){a, b}, b ? 2 : 1, "");
}

static LLVMValueRef compare(const Translation *translation, LLVMRealPredicate relation,
                            LLVMValueRef a, LLVMValueRef b)
{
    const LLVMRealPredicate plain = relation % LLVMRealUNO;
    const bool is_opposite = plain == LLVMRealOGE || plain >= LLVMRealOLE;
    const bool is_swapped = plain == LLVMRealOGT || plain == LLVMRealOLE;
    LLVMValueRef no = LLVMConstNull(LLVMInt8Type());
    LLVMValueRef answer =
        plain == LLVMRealPredicateFalse || plain == LLVMRealORD
            ? no
            : call(translation, plain == LLVMRealOEQ || plain == LLVMRealONE ? "__fseq" : "__fslt",
                   LLVMInt8Type(), is_swapped ? b : a, is_swapped ? a : b);
    return LLVMBuildICmp(translation->builder, is_opposite ? LLVMIntEQ : LLVMIntNE, answer, no, "");
}

static LLVMValueRef with_bits(const Translation *translation, LLVMValueRef value, LLVMOpcode opcode,
                              uint32_t mask)
{
    LLVMBuilderRef builder = translation->builder;
    LLVMValueRef bits = LLVMBuildBitCast(builder, value, LLVMInt32Type(), "");
    bits = LLVMBuildBinOp(builder, opcode, bits, LLVMConstInt(LLVMInt32Type(), mask, false), "");
    return LLVMBuildBitCast(builder, bits, LLVMFloatType(), "");
}

static LLVMValueRef convert(Translation *translation, LLVMValueRef conversion, LLVMValueRef value)
{
    const LLVMOpcode opcode = ir_opcode(conversion);
    const bool is_signed = opcode == LLVMSIToFP || opcode == LLVMFPToSI;
    if (ir_bits(conversion) > 32 || ir_bits(value) > 32)
        translation_refuse(translation, conversion);
    if (opcode == LLVMSIToFP || opcode == LLVMUIToFP)
        return call(translation, is_signed ? "__slong2fs" : "__ulong2fs", LLVMFloatType(),
                    LLVMBuildIntCast2(translation->builder, value, LLVMInt32Type(), is_signed, ""),
                    NULL);
    LLVMValueRef whole =
        call(translation, is_signed ? "__fs2slong" : "__fs2ulong", LLVMInt32Type(), value, NULL);
    return LLVMBuildIntCast2(translation->builder, whole, LLVMTypeOf(conversion), is_signed, "");
}

/* NULL if it is no work on floats. */
static LLVMValueRef spell_out(Translation *translation, LLVMValueRef old)
{
    const int count = LLVMGetNumOperands(old);
    LLVMValueRef a = count ? LLVMGetOperand(old, 0) : NULL,
                 b = count > 1 ? LLVMGetOperand(old, 1) : NULL;
    switch (ir_opcode(old)) {
    case LLVMFAdd: return call(translation, "cw_add_floats", LLVMFloatType(), a, b);
    case LLVMFSub: return call(translation, "cw_subtract_floats", LLVMFloatType(), a, b);
    case LLVMFMul: return call(translation, "cw_multiply_floats", LLVMFloatType(), a, b);
    case LLVMFDiv: return call(translation, "__fsdiv", LLVMFloatType(), a, b);
    case LLVMFRem: translation_refuse(translation, old); return NULL;
    case LLVMFNeg: return with_bits(translation, a, LLVMXor, 1U << 31);
    case LLVMFCmp: return compare(translation, LLVMGetFCmpPredicate(old), a, b);
    case LLVMSIToFP:
    case LLVMUIToFP:
    case LLVMFPToSI:
    case LLVMFPToUI: return convert(translation, old, a);
    default:
        return ir_calls(old, "llvm.fabs.") ? with_bits(translation, a, LLVMAnd, INT32_MAX) : NULL;
    }
}

void lower_floats(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMPositionBuilderBefore(translation->builder, all->pdata[i]);
        LLVMValueRef spelt = spell_out(translation, all->pdata[i]);
        if (!spelt)
            continue;
        LLVMReplaceAllUsesWith(all->pdata[i], spelt);
        LLVMInstructionEraseFromParent(all->pdata[i]);
    }
}
