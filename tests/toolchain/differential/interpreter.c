#include "tests/toolchain/differential/interpreter.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    MEMORY_SIZE = 1 << 16,
    MOST_STEPS = 400000,
};

/* An integer or an address, with zeros above it. For a struct or an array: where `copies` has it.
 */
typedef uint64_t Value;

typedef struct Interpreter {
    LLVMTargetDataRef layout;
    GHashTable *values; /* Csmith's functions are not recursive, so one table serves them all */
    GByteArray *copies;
    uint32_t top, steps;
    bool has_given_up;
    uint8_t memory[2 * MEMORY_SIZE]; /* what starts at any address ends inside it */
} Interpreter;

static Value work_out(Interpreter *self, LLVMValueRef user, LLVMOpcode opcode);
static Value run_function(Interpreter *self, LLVMValueRef function);

/* ---- Values and memory ---- */

static bool is_aggregate(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ||
           LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

static uint32_t size_of(const Interpreter *self, LLVMTypeRef type)
{
    return LLVMStoreSizeOfType(self->layout, type);
}

static uint32_t bits_of(const Interpreter *self, LLVMValueRef value)
{
    return LLVMSizeOfTypeInBits(self->layout, LLVMTypeOf(value));
}

static void define(Interpreter *self, LLVMValueRef name, Value value)
{
    g_hash_table_insert(self->values, name, GSIZE_TO_POINTER(value));
}

static Value cut(const Interpreter *self, LLVMValueRef name, Value value)
{
    LLVMTypeRef type = LLVMTypeOf(name);
    return is_aggregate(type) || !LLVMTypeIsSized(type)
               ? value
               : value & UINT64_MAX >> (64 - bits_of(self, name));
}

static Value value_of(Interpreter *self, LLVMValueRef value)
{
    if (LLVMIsAConstantInt(value))
        return LLVMConstIntGetZExtValue(value);
    if (LLVMIsAConstantExpr(value))
        return cut(self, value, work_out(self, value, LLVMGetConstOpcode(value)));
    return GPOINTER_TO_SIZE(g_hash_table_lookup(self->values, value));
}

static Value operand(Interpreter *self, LLVMValueRef user, unsigned index)
{
    return value_of(self, LLVMGetOperand(user, index));
}

static int64_t signed_operand(Interpreter *self, LLVMValueRef user, unsigned index)
{
    const Value sign = (Value)1 << (bits_of(self, LLVMGetOperand(user, index)) - 1);
    return (int64_t)((operand(self, user, index) ^ sign) - sign);
}

static Value load(Interpreter *self, Value address, LLVMTypeRef type)
{
    Value value = is_aggregate(type) ? self->copies->len : 0;
    if (is_aggregate(type))
        g_byte_array_append(self->copies, self->memory + address, size_of(self, type));
    else
        memcpy(&value, self->memory + address, size_of(self, type));
    return is_aggregate(type) ? value : GUINT64_FROM_LE(value);
}

static uint32_t offset_of(const Interpreter *self, LLVMTypeRef type, int64_t index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind
               ? LLVMOffsetOfElement(self->layout, type, index)
               : index * LLVMABISizeOfType(self->layout, LLVMGetElementType(type));
}

static void store(Interpreter *self, Value address, LLVMValueRef source)
{
    LLVMTypeRef type = LLVMTypeOf(source);
    const Value value = value_of(self, source), bytes = GUINT64_TO_LE(value);
    if (!is_aggregate(type)) {
        memcpy(self->memory + address, &bytes, size_of(self, type));
    } else if (!LLVMIsConstant(source)) {
        memcpy(self->memory + address, self->copies->data + value, size_of(self, type));
    } else if (LLVMIsAConstantDataArray(source)) {
        for (unsigned i = 0; i < LLVMGetArrayLength(type); i++)
            store(self, address + offset_of(self, type, i), LLVMGetElementAsConstant(source, i));
    } else {
        memset(self->memory + address, 0, size_of(self, type));
        for (int i = 0; i < LLVMGetNumOperands(source); i++)
            store(self, address + offset_of(self, type, i), LLVMGetOperand(source, i));
    }
}

static Value allocate(Interpreter *self, LLVMTypeRef type)
{
    const uint32_t address = self->top;
    self->top += size_of(self, type) + 1; /* so that no address is the end of something else */
    g_assert_cmpuint(self->top, <, MEMORY_SIZE);
    return address;
}

/* ---- Instructions ---- */

static Value find_element(Interpreter *self, LLVMValueRef element)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(element, 0));
    Value address = operand(self, element, 0);
    for (int i = 1; i < LLVMGetNumOperands(element); i++) {
        const int64_t index = signed_operand(self, element, i);
        address += offset_of(self, type, index);
        type = LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                           : LLVMGetElementType(type);
    }
    return address;
}

static bool compare(Interpreter *self, LLVMValueRef comparison)
{
    const Value a = operand(self, comparison, 0), b = operand(self, comparison, 1);
    const int64_t x = signed_operand(self, comparison, 0), y = signed_operand(self, comparison, 1);
    const bool truths[] = {(a == b), (a != b), (a > b),  (a >= b), (a < b),
                           (a <= b), (x > y),  (x >= y), (x < y),  (x <= y)};
    return truths[LLVMGetICmpPredicate(comparison) - LLVMIntEQ];
}

static Value calculate(Interpreter *self, LLVMValueRef user, LLVMOpcode opcode)
{
    const Value a = operand(self, user, 0), b = operand(self, user, 1);
    const int64_t x = signed_operand(self, user, 0), y = signed_operand(self, user, 1);
    const bool divides = opcode >= LLVMUDiv && opcode <= LLVMSRem;
    const bool shifts = opcode >= LLVMShl && opcode <= LLVMAShr;
    if ((divides && !b) || (shifts && b >= bits_of(self, user))) {
        self->has_given_up = true;
        return 0;
    }
    switch (opcode) {
    case LLVMAdd: return a + b;
    case LLVMSub: return a - b;
    case LLVMMul: return a * b;
    case LLVMUDiv: return a / b;
    case LLVMURem: return a % b;
    case LLVMSDiv: return x / y;
    case LLVMSRem: return x % y;
    case LLVMShl: return a << b;
    case LLVMLShr: return a >> b;
    case LLVMAShr: return x >> b;
    case LLVMAnd: return a & b;
    case LLVMOr: return a | b;
    case LLVMXor: return a ^ b;
    default: g_error("opcode %d is not interpreted", opcode);
    }
}

static Value call(Interpreter *self, LLVMValueRef instruction)
{
    LLVMValueRef function = LLVMGetCalledValue(instruction);
    if (!LLVMIsAMemIntrinsic(instruction)) {
        for (unsigned i = 0; i < LLVMCountParams(function); i++)
            define(self, LLVMGetParam(function, i), operand(self, instruction, i));
        return run_function(self, function);
    }
    uint8_t *to = self->memory + operand(self, instruction, 0);
    const Value source = operand(self, instruction, 1), size = operand(self, instruction, 2);
    if (LLVMIsAMemSetInst(instruction))
        memset(to, (int)source, size);
    else
        memmove(to, self->memory + source, size);
    return 0;
}

static Value work_out(Interpreter *self, LLVMValueRef user, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAlloca: return allocate(self, LLVMGetAllocatedType(user));
    case LLVMLoad: return load(self, operand(self, user, 0), LLVMTypeOf(user));
    case LLVMStore: store(self, operand(self, user, 1), LLVMGetOperand(user, 0)); return 0;
    case LLVMGetElementPtr: return find_element(self, user);
    case LLVMCall: return call(self, user);
    case LLVMICmp: return compare(self, user);
    case LLVMSelect: return operand(self, user, operand(self, user, 0) ? 1 : 2);
    case LLVMSExt: return signed_operand(self, user, 0);
    case LLVMZExt:
    case LLVMTrunc:
    case LLVMBitCast: return operand(self, user, 0);
    case LLVMExtractValue: {
        LLVMTypeRef whole = LLVMTypeOf(LLVMGetOperand(user, 0));
        store(self, self->top, LLVMGetOperand(user, 0));
        return load(self, self->top + offset_of(self, whole, *LLVMGetIndices(user)),
                    LLVMTypeOf(user));
    }
    default: return calculate(self, user, opcode);
    }
}

/* Clang's own phis never read each other. */
static Value take_incoming(Interpreter *self, LLVMValueRef phi, LLVMBasicBlockRef from)
{
    unsigned index = 0;
    while (LLVMGetIncomingBlock(phi, index) != from)
        index++;
    return operand(self, phi, index);
}

static Value run_function(Interpreter *self, LLVMValueRef function)
{
    const uint32_t top = self->top;
    LLVMBasicBlockRef from = NULL;
    LLVMValueRef next = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (!LLVMIsAReturnInst(next) && !self->has_given_up) {
        const LLVMOpcode opcode = LLVMGetInstructionOpcode(next);
        self->has_given_up = ++self->steps > MOST_STEPS;
        if (opcode == LLVMBr) {
            const bool is_false = LLVMIsConditional(next) && !operand(self, next, 0);
            from = LLVMGetInstructionParent(next);
            next = LLVMGetFirstInstruction(LLVMGetSuccessor(next, is_false));
            continue;
        }
        const Value value =
            opcode == LLVMPHI ? take_incoming(self, next, from) : work_out(self, next, opcode);
        define(self, next, cut(self, next, value));
        next = LLVMGetNextInstruction(next);
    }
    self->top = top;
    return LLVMIsAReturnInst(next) && LLVMGetNumOperands(next) ? operand(self, next, 0) : 0;
}

/* ---- The program ---- */

static GStrv read_reports(Interpreter *self, LLVMModuleRef module)
{
    g_autoptr(GStrvBuilder) reports = g_strv_builder_new();
    const Value first = value_of(self, LLVMGetNamedGlobal(module, "reports"));
    const Value count =
        load(self, value_of(self, LLVMGetNamedGlobal(module, "report_count")), LLVMInt32Type());
    for (Value i = 0; i < count; i++) {
        g_autofree char *report = g_strdup_printf(
            "%u", (uint32_t)load(self, first + i * sizeof(uint32_t), LLVMInt32Type()));
        g_strv_builder_add(reports, report);
    }
    return g_strv_builder_end(reports);
}

static GStrv run_module(LLVMModuleRef module)
{
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    g_autoptr(GByteArray) copies = g_byte_array_new();
    g_autofree Interpreter *self = g_new(Interpreter, 1);
    *self = (Interpreter){LLVMGetModuleDataLayout(module), values, copies, .top = 1};
    LLVMValueRef first = LLVMGetFirstGlobal(module);
    for (LLVMValueRef global = first; global; global = LLVMGetNextGlobal(global))
        define(self, global, allocate(self, LLVMGlobalGetValueType(global)));
    for (LLVMValueRef global = first; global; global = LLVMGetNextGlobal(global))
        store(self, value_of(self, global), LLVMGetInitializer(global));
    run_function(self, LLVMGetNamedFunction(module, "main"));
    return self->has_given_up ? NULL : read_reports(self, module);
}

GStrv interpret(const char *bitcode_path)
{
    LLVMMemoryBufferRef buffer = NULL;
    LLVMModuleRef module = NULL;
    char *message = NULL;
    g_assert_false(LLVMCreateMemoryBufferWithContentsOfFile(bitcode_path, &buffer, &message));
    g_assert_false(LLVMParseBitcode2(buffer, &module));
    GStrv reports = run_module(module);
    LLVMDisposeModule(module);
    LLVMDisposeMemoryBuffer(buffer);
    return reports;
}
