#include "app/toolchain/llvm/ir.h"

#include <glib/gi18n.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

void translation_error(Translation *translation, LLVMValueRef place, const char *message)
{
    Origin origin = ir_origin(place);
    if (!origin.line && LLVMIsAInstruction(place))
        origin = ir_origin(LLVMGetBasicBlockParent(LLVMGetInstructionParent(place)));
    if (origin.line != translation->last_error.line || origin.file != translation->last_error.file)
        g_string_append_printf(translation->messages, "%s:%u: error: %s\n", origin.file,
                               origin.line, message);
    translation->last_error = origin;
}

void translation_refuse(Translation *translation, LLVMValueRef place)
{
    translation_error(translation, place,
                      _("the compiler for this console has no code for something here"));
}

/* ---- Lines ---- */

static const char *intern(const char *text, size_t length)
{
    g_autofree char *copy = g_strndup(length ? text : "", length);
    return g_intern_string(copy);
}

Origin ir_origin(LLVMValueRef value)
{
    unsigned length = 0;
    LLVMMetadataRef location = LLVMIsAInstruction(value) ? LLVMInstructionGetDebugLoc(value) : NULL;
    if (!location) {
        const char *file = LLVMGetDebugLocFilename(value, &length);
        return (Origin){intern(file, length), LLVMGetDebugLocLine(value)};
    }
    while (LLVMDILocationGetInlinedAt(location))
        location = LLVMDILocationGetInlinedAt(location);
    const char *file =
        LLVMDIFileGetFilename(LLVMDIScopeGetFile(LLVMDILocationGetScope(location)), &length);
    return (Origin){intern(file, length), LLVMDILocationGetLine(location)};
}

bool ir_is_inlined(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    return location && LLVMDILocationGetInlinedAt(location);
}

/* The jump back to the top of a loop stays with the last statement, and is no step of its own. */
bool ir_has_own_line(LLVMValueRef instruction, bool follows_code)
{
    const bool only_leaves = LLVMIsABranchInst(instruction) && !LLVMIsConditional(instruction) &&
                             follows_code &&
                             LLVMGetMetadata(instruction, LLVMGetMDKindID("llvm.loop", 9));
    return ir_origin(instruction).line && !LLVMIsAPHINode(instruction) && !only_leaves &&
           !ir_calls(instruction, "llvm.dbg.");
}

Origin ir_first_origin(LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (instruction, block) {
        if (ir_has_own_line(instruction, false))
            return ir_origin(instruction);
    }
    return (Origin){0};
}

/* ---- Values ---- */

LLVMOpcode ir_opcode(LLVMValueRef value)
{
    return LLVMGetInstructionOpcode(value);
}

uint32_t ir_bits(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMIntegerTypeKind   ? LLVMGetIntTypeWidth(type)
           : kind == LLVMPointerTypeKind ? processor.pointer_bits
           : kind == LLVMFloatTypeKind   ? 32
                                         : 0;
}

uint8_t ir_size(LLVMValueRef value)
{
    return (ir_bits(value) + 7) / 8;
}

LLVMValueRef ir_without_casts(LLVMValueRef value)
{
    while (LLVMIsABitCastInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMBitCast))
        value = LLVMGetOperand(value, 0);
    return value;
}

static const char *name_of(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

bool ir_calls(LLVMValueRef instruction, const char *prefix)
{
    return LLVMIsACallInst(instruction) && LLVMIsAFunction(LLVMGetCalledValue(instruction)) &&
           g_str_has_prefix(name_of(LLVMGetCalledValue(instruction)), prefix);
}

bool ir_is_remark(LLVMValueRef instruction)
{
    static const char *const names[] = {
        IR_ASSIGNMENT,    IR_MARKER,     IR_OWN_PLACE,  "llvm.dbg.",
        "llvm.lifetime.", "llvm.assume", "llvm.va_end", "llvm.experimental.noalias"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (ir_calls(instruction, names[i]))
            return true;
    }
    return false;
}

LLVMValueRef ir_described_value(LLVMValueRef call)
{
    LLVMValueRef wrapper = LLVMGetOperand(call, 0), value = NULL;
    const LLVMMetadataKind kind = LLVMGetMetadataKind(LLVMValueAsMetadata(wrapper));
    if (kind == LLVMLocalAsMetadataMetadataKind || kind == LLVMConstantAsMetadataMetadataKind)
        LLVMGetMDNodeOperands(wrapper, &value);
    char *expression = LLVMPrintValueToString(LLVMGetOperand(call, 2));
    const bool is_plain = strstr(expression, "DIExpression()");
    LLVMDisposeMessage(expression);
    return is_plain ? value : NULL;
}

/* LLVM prints the text and the constraints as strings, with \XX for any awkward byte. */
static char *take_string(const char **at)
{
    GString *text = g_string_new(NULL);
    const char *next = strchr(*at, '"') + 1;
    for (; *next != '"'; next++) {
        if (*next == '\\' && *++next != '\\') {
            g_string_append_c(text,
                              g_ascii_xdigit_value(next[0]) * 16 + g_ascii_xdigit_value(next[1]));
            next++;
        } else {
            g_string_append_c(text, *next);
        }
    }
    *at = next + 1;
    return g_string_free(text, false);
}

GStrv ir_assembly(LLVMValueRef call)
{
    char *printed = LLVMPrintValueToString(LLVMGetCalledValue(call));
    const char *at = strstr(printed, " asm ");
    GStrv strings = g_new0(char *, 3);
    for (int i = 0; i < 2; i++)
        strings[i] = take_string(&at);
    LLVMDisposeMessage(printed);
    return strings;
}

LLVMValueRef ir_incoming(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    unsigned index = 0;
    while (LLVMGetIncomingBlock(phi, index) != block)
        index++;
    return LLVMGetIncomingValue(phi, index);
}

GPtrArray *ir_instructions(LLVMValueRef function)
{
    GPtrArray *all = g_ptr_array_new();
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block)
            g_ptr_array_add(all, instruction);
    }
    return all;
}

/* ---- Constants ---- */

bool ir_number(LLVMValueRef value, int64_t *number)
{
    if (!LLVMIsAConstantInt(value) || ir_bits(value) > 64)
        return false;
    *number = ir_bits(value) == 1 ? (int64_t)LLVMConstIntGetZExtValue(value)
                                  : LLVMConstIntGetSExtValue(value);
    return true;
}

static bool evaluate(const Translation *translation, LLVMValueRef expression, Constant *constant)
{
    LLVMValueRef first = LLVMGetOperand(expression, 0);
    const LLVMOpcode opcode = LLVMGetConstOpcode(expression);
    int64_t more = 0;
    if (!ir_constant(translation, first, constant) || ir_bits(first) != processor.pointer_bits ||
        ir_bits(expression) < 8 || ir_bits(expression) > processor.pointer_bits)
        return false;
    if (opcode == LLVMGetElementPtr) {
        if (!ir_element_offset(translation, expression, &more, NULL, NULL))
            return false;
    } else if (opcode == LLVMAdd || opcode == LLVMSub) {
        if (!ir_number(LLVMGetOperand(expression, 1), &more))
            return false;
    } else if (opcode != LLVMBitCast && opcode != LLVMPtrToInt && opcode != LLVMIntToPtr &&
               opcode != LLVMTrunc && opcode != LLVMAddrSpaceCast) {
        return false;
    }
    constant->number = (int32_t)(constant->number + (opcode == LLVMSub ? -more : more));
    return true;
}

bool ir_constant(const Translation *translation, LLVMValueRef value, Constant *constant)
{
    *constant = (Constant){0};
    if (LLVMIsAConstantExpr(value))
        return evaluate(translation, value, constant);
    if (LLVMIsAConstantFP(value) && ir_bits(value))
        value = LLVMConstBitCast(value, LLVMInt32Type());
    if (LLVMIsAGlobalValue(value))
        constant->global = value;
    return constant->global || ir_number(value, &constant->number) || LLVMIsUndef(value) ||
           LLVMIsAConstantPointerNull(value);
}

bool ir_is_near(LLVMValueRef global)
{
    return processor.near_end && global && LLVMIsAGlobalVariable(global) &&
           !LLVMIsDeclaration(global) && !LLVMIsGlobalConstant(global);
}

bool ir_is_exported(LLVMValueRef global)
{
    const LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage != LLVMInternalLinkage && linkage != LLVMPrivateLinkage;
}

/* Strings and other nameless data have a dot in their names, or first of all. */
const char *ir_symbol(LLVMValueRef global)
{
    const char *name = name_of(global);
    const bool is_nameless = LLVMGetLinkage(global) == LLVMPrivateLinkage || *name == '.';
    g_autofree char *symbol = name_for_assembler(is_nameless ? "S." : "_", name);
    return g_intern_string(symbol);
}

bool ir_element_offset(const Translation *translation, LLVMValueRef element, int64_t *offset,
                       IrScale scale, void *data)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(element, 0));
    bool is_constant = true;
    *offset = 0;
    for (int i = 1; i < LLVMGetNumOperands(element); i++) {
        LLVMValueRef index = LLVMGetOperand(element, i);
        const LLVMTypeKind kind = LLVMGetTypeKind(type);
        int64_t number = 0;
        const bool is_number = ir_number(index, &number);
        if (kind == LLVMStructTypeKind) {
            *offset += (int64_t)LLVMOffsetOfElement(translation->layout, type, number);
            type = LLVMStructGetTypeAtIndex(type, number);
            continue;
        }
        const uint32_t count = kind == LLVMArrayTypeKind ? LLVMGetArrayLength(type) : 0;
        type = LLVMGetElementType(type);
        const uint32_t stride = LLVMABISizeOfType(translation->layout, type);
        *offset = (int32_t)(*offset + (int64_t)(int32_t)number * stride);
        is_constant &= is_number;
        if (!is_number && scale)
            scale(data, index, stride, count);
    }
    return is_constant;
}
