/* The optimiser recognises idioms that other processors have instructions for. */
#include "app/toolchain/llvm/passes.h"

/* A call that is being spelt out. */
typedef struct Call {
    LLVMBuilderRef builder;
    LLVMValueRef a, b, c;
    uint32_t bits;
} Call;

static LLVMValueRef number(const Call *call, int64_t value)
{
    return LLVMConstInt(LLVMTypeOf(call->a), value, true);
}

static LLVMValueRef apply(const Call *call, LLVMValueRef a, LLVMOpcode opcode, LLVMValueRef b)
{
    return LLVMBuildBinOp(call->builder, opcode, a, b, "");
}

static LLVMValueRef test(const Call *call, LLVMValueRef a, LLVMIntPredicate relation,
                         LLVMValueRef b)
{
    return LLVMBuildICmp(call->builder, relation, a, b, "");
}

static LLVMValueRef choose(const Call *call, LLVMValueRef test, LLVMValueRef yes, LLVMValueRef no)
{
    return LLVMBuildSelect(call->builder, test, yes, no, "");
}

static LLVMValueRef is_negative(const Call *call, LLVMValueRef value)
{
    return test(call, value, LLVMIntSLT, number(call, 0));
}

/* ---- Sizes ---- */

static LLVMValueRef extreme(const Call *call, int relation)
{
    return choose(call, test(call, call->a, relation, call->b), call->a, call->b);
}

static LLVMValueRef magnitude(const Call *call, G_GNUC_UNUSED int unused)
{
    return choose(call, is_negative(call, call->a), apply(call, number(call, 0), LLVMSub, call->a),
                  call->a);
}

/* ---- Bits ---- */

static LLVMValueRef funnel(const Call *call, int goes_left)
{
    LLVMValueRef last = number(call, call->bits - 1), one = number(call, 1);
    LLVMValueRef count = apply(call, call->c, LLVMAnd, last);
    LLVMValueRef rest = apply(call, last, LLVMSub, count);
    LLVMValueRef high = goes_left ? apply(call, call->a, LLVMShl, count)
                                  : apply(call, apply(call, call->a, LLVMShl, one), LLVMShl, rest);
    LLVMValueRef low = goes_left ? apply(call, apply(call, call->b, LLVMLShr, one), LLVMLShr, rest)
                                 : apply(call, call->b, LLVMLShr, count);
    return apply(call, high, LLVMOr, low);
}

/* The lower of each two neighbouring groups of `width` bits, or the upper moved down. */
static LLVMValueRef groups(const Call *call, LLVMValueRef value, uint32_t width, bool upper)
{
    const uint64_t mask = UINT64_MAX / ((UINT64_C(1) << width) + 1);
    return apply(call, upper ? apply(call, value, LLVMLShr, number(call, width)) : value, LLVMAnd,
                 number(call, (int64_t)mask));
}

static LLVMValueRef reverse(const Call *call, int narrowest)
{
    LLVMValueRef value = call->a;
    for (uint32_t width = narrowest; width < call->bits; width *= 2)
        value = apply(call, groups(call, value, width, true), LLVMOr,
                      apply(call, groups(call, value, width, false), LLVMShl, number(call, width)));
    return value;
}

/* `side` is 0 for all that are set, or the shift that spreads a bit away from the zeros counted. */
static LLVMValueRef count_bits(const Call *call, int side)
{
    LLVMValueRef value = call->a;
    for (uint32_t width = 1; side && width < call->bits; width *= 2)
        value = apply(call, value, LLVMOr, apply(call, value, side, number(call, width)));
    if (side)
        value = LLVMBuildNot(call->builder, value, "");
    for (uint32_t width = 1; width < call->bits; width *= 2)
        value = apply(call, groups(call, value, width, true), LLVMAdd,
                      groups(call, value, width, false));
    return value;
}

/* ---- Overflow ---- */

enum {
    SIGNED = 0x100 /* is added to an opcode */
};

static LLVMValueRef wrapped(const Call *call, int operation)
{
    return apply(call, call->a, operation & ~SIGNED, call->b);
}

/* Dividing again gives the other factor, unless the product has lost something. */
static LLVMValueRef product_overflows(const Call *call, LLVMValueRef product, bool is_signed)
{
    LLVMValueRef is_zero = test(call, call->a, LLVMIntEQ, number(call, 0));
    LLVMValueRef negates = is_signed ? test(call, call->a, LLVMIntEQ, number(call, -1)) : is_zero;
    LLVMValueRef is_special = apply(call, is_zero, LLVMOr, negates);
    LLVMValueRef quotient = apply(call, product, is_signed ? LLVMSDiv : LLVMUDiv,
                                  choose(call, is_special, number(call, 1), call->a));
    return choose(call, is_special, is_negative(call, apply(call, product, LLVMAnd, call->b)),
                  test(call, quotient, LLVMIntNE, call->b));
}

static LLVMValueRef overflows(const Call *call, int operation)
{
    LLVMValueRef result = wrapped(call, operation);
    const LLVMOpcode opcode = operation & ~SIGNED;
    if (opcode == LLVMMul)
        return product_overflows(call, result, operation & SIGNED);
    const bool adds = opcode == LLVMAdd;
    if (!(operation & SIGNED))
        return test(call, result, adds ? LLVMIntULT : LLVMIntUGT, call->a);
    return apply(call, test(call, result, adds ? LLVMIntSLT : LLVMIntSGT, call->a), LLVMXor,
                 is_negative(call, call->b));
}

static LLVMValueRef saturated(const Call *call, int operation)
{
    const int64_t least = INT64_MIN >> (64 - call->bits);
    LLVMValueRef limit = operation & SIGNED ? choose(call, is_negative(call, call->a),
                                                     number(call, least), number(call, ~least))
                                            : number(call, operation == LLVMAdd ? -1 : 0);
    return choose(call, overflows(call, operation), limit, wrapped(call, operation));
}

/* The pair is taken apart again by the simplification that follows. */
static LLVMValueRef checked(const Call *call, int operation)
{
    LLVMTypeRef fields[] = {LLVMTypeOf(call->a), LLVMInt1Type()};
    LLVMValueRef pair = LLVMGetUndef(LLVMStructType(fields, 2, false));
    pair = LLVMBuildInsertValue(call->builder, pair, wrapped(call, operation), 0, "");
    return LLVMBuildInsertValue(call->builder, pair, overflows(call, operation), 1, "");
}

static LLVMValueRef first(const Call *call, G_GNUC_UNUSED int unused)
{
    return call->a;
}

static const struct {
    const char *name;
    LLVMValueRef (*spell)(const Call *call, int detail);
    int detail;
} intrinsics[] = {
    {"llvm.umin.", extreme, LLVMIntULT},
    {"llvm.umax.", extreme, LLVMIntUGT},
    {"llvm.smin.", extreme, LLVMIntSLT},
    {"llvm.smax.", extreme, LLVMIntSGT},
    {"llvm.abs.", magnitude, 0},
    {"llvm.fshl.", funnel, true},
    {"llvm.fshr.", funnel, false},
    {"llvm.bswap.", reverse, 8},
    {"llvm.bitreverse.", reverse, 1},
    {"llvm.ctpop.", count_bits, 0},
    {"llvm.ctlz.", count_bits, LLVMLShr},
    {"llvm.cttz.", count_bits, LLVMShl},
    {"llvm.uadd.sat.", saturated, LLVMAdd},
    {"llvm.usub.sat.", saturated, LLVMSub},
    {"llvm.sadd.sat.", saturated, LLVMAdd + SIGNED},
    {"llvm.ssub.sat.", saturated, LLVMSub + SIGNED},
    {"llvm.uadd.with.", checked, LLVMAdd},
    {"llvm.usub.with.", checked, LLVMSub},
    {"llvm.umul.with.", checked, LLVMMul},
    {"llvm.sadd.with.", checked, LLVMAdd + SIGNED},
    {"llvm.ssub.with.", checked, LLVMSub + SIGNED},
    {"llvm.smul.with.", checked, LLVMMul + SIGNED},
    {"llvm.expect.", first, 0},
};

void lower_intrinsics(Translation *translation, LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = ir_instructions(function);
    for (unsigned i = 0; i < all->len; i++) {
        LLVMValueRef old = all->pdata[i];
        size_t kind = 0;
        while (kind < G_N_ELEMENTS(intrinsics) && !ir_calls(old, intrinsics[kind].name))
            kind++;
        if (kind == G_N_ELEMENTS(intrinsics))
            continue;
        const unsigned last = LLVMGetNumArgOperands(old) - 1;
        const Call call = {translation->builder, LLVMGetOperand(old, 0),
                           LLVMGetOperand(old, MIN(1, last)), LLVMGetOperand(old, last),
                           ir_bits(LLVMGetOperand(old, 0))};
        LLVMPositionBuilderBefore(call.builder, old);
        LLVMReplaceAllUsesWith(old, intrinsics[kind].spell(&call, intrinsics[kind].detail));
        LLVMInstructionEraseFromParent(old);
    }
}
