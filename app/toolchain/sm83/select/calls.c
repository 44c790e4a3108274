/* Calls follow SDCC's convention, which the library's assembly and SDCC's own routines have. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/toolchain/sm83/select/selector.h"

enum {
    LONGEST_COPY = 8, /* that is written out */
    LONGEST_FILL = 16,
};

typedef struct Call {
    Number callee;
    const Number *arguments;
    uint32_t count;
    bool is_variadic;
    uint8_t result_size;
} Call;

/* ---- The convention. Each of these gives registers from the lowest byte on, or NULL. ---- */

static const Location in_a[] = {REG_A}, in_de[] = {REG_E, REG_D},
                      in_debc[] = {REG_C, REG_B, REG_E, REG_D};

static const Location *argument_registers(const Call *call, uint32_t index)
{
    if (call->is_variadic || index > 1)
        return NULL;
    const uint8_t first = call->arguments[0].size, size = call->arguments[index].size;
    if (index == 0)
        return size == 1 ? in_a : size == 2 ? in_de : size == 4 ? in_debc : NULL;
    if (first > 2 || size > 2)
        return NULL;
    return first == 1 ? in_de : size == 1 ? in_a : in_debc;
}

/* Otherwise the caller pushes an address for it, after the arguments. */
static const Location *result_registers(uint8_t size)
{
    return size == 1 ? in_a : size <= 4 ? in_debc : NULL;
}

static void spread(Byte by_register[REGISTERS], const Location *registers, Number number)
{
    for (int i = 0; i < number.size; i++)
        by_register[registers[i]] = number.bytes[i];
}

/* ---- Calling ---- */

/* Two single bytes share a push. Returns how many bytes have been pushed. */
static int16_t push_arguments(Selector *selector, const Call *call)
{
    int total = 0;
    Step *single = NULL;
    for (uint32_t i = call->count; i-- > 0;) {
        const Number *argument = &call->arguments[i];
        for (int left = argument_registers(call, i) ? 0 : argument->size; left > 0;) {
            const bool is_word = left % 2 == 0;
            const Byte high = argument->bytes[--left];
            const Byte low = is_word ? argument->bytes[--left] : NO_BYTE;
            total += 1 + is_word;
            if (single && !is_word) {
                single->operands[0] = high;
                single = NULL;
            } else {
                Step *push = append(selector, (Step){OP_PUSH, .operands = {low, high}});
                single = is_word ? NULL : push;
            }
        }
    }
    return (int16_t)total;
}

static void aim(const Selector *selector, Step *step, Number callee)
{
    step->address = (Address){callee.bytes[0], callee.bytes[1], 0};
    if (address_is_symbol(selector->function, step->address))
        return;
    step->address = function_symbol(selector->function, "___sdcc_call_hl", 0);
    spread(step->operands, (const Location[]){REG_L, REG_H}, callee);
}

static Number make_call(Selector *selector, const Call *call)
{
    const Location *returned = result_registers(call->result_size);
    const Address room =
        returned ? (Address){0}
                 : function_add_slot(selector->function, SLOT_OBJECT, call->result_size);
    const Number hidden = returned ? (Number){0} : address_number(selector, room);
    const Number result = number_new(selector, returned ? call->result_size : 0);
    append(selector, (Step){.opcode = OP_SECURE});
    const int16_t pushed = (int16_t)(push_arguments(selector, call) + hidden.size);
    if (!returned)
        append(selector, (Step){OP_PUSH, .operands = {hidden.bytes[0], hidden.bytes[1]}});

    Step step = {.opcode = OP_CALL};
    *(call->is_variadic ? &step.leftover : &step.number) = pushed;
    aim(selector, &step, call->callee);
    for (uint32_t i = 0; i < call->count && argument_registers(call, i); i++)
        spread(step.operands, argument_registers(call, i), call->arguments[i]);
    if (returned)
        spread(step.results, returned, result);
    append(selector, step);
    return returned ? result : load_number(selector, room, call->result_size, false);
}

static Number routine(const Selector *selector, const char *symbol)
{
    return number_of_address(function_symbol(selector->function, symbol, 0));
}

Number call_routine(Selector *selector, const char *symbol, Number left, Number right,
                    uint8_t result_size)
{
    return make_call(selector, &(Call){routine(selector, symbol), (const Number[]){left, right}, 2,
                                       false, result_size});
}

static void select_plain_call(Selector *selector, LLVMValueRef instruction)
{
    const unsigned count = LLVMGetNumArgOperands(instruction);
    g_autofree Number *arguments = g_new(Number, count + 1);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = operand_number(selector, instruction, i);
    const Call call = {number_of(selector, LLVMGetCalledValue(instruction)), arguments, count,
                       LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(instruction)),
                       ir_size(instruction)};
    value_define(selector, instruction, make_call(selector, &call));
}

/* ---- What only looks like a call ---- */

static void select_block_move(Selector *selector, LLVMValueRef call)
{
    const bool fills = ir_calls(call, "llvm.memset"), overlaps = ir_calls(call, "llvm.memmove");
    const bool is_volatile = !LLVMIsNull(LLVMGetOperand(call, 3));
    int64_t size;
    if (overlaps || !ir_number(LLVMGetOperand(call, 2), &size) || size < 0 ||
        size > (fills ? LONGEST_FILL : LONGEST_COPY)) {
        Number arguments[3];
        for (unsigned i = 0; i < G_N_ELEMENTS(arguments); i++)
            arguments[i] = number_resize(selector, operand_number(selector, call, i), 2, false);
        const char *symbol = fills ? "_cw_fill" : overlaps ? "_memmove" : "_cw_copy";
        make_call(selector, &(Call){routine(selector, symbol), arguments, 3, false, 0});
        return;
    }
    const Address to = value_address(selector, LLVMGetOperand(call, 0));
    const Address from = fills ? to : value_address(selector, LLVMGetOperand(call, 1));
    for (int i = 0; i < size; i++)
        store_number(selector, address_plus(to, i),
                     fills ? operand_number(selector, call, 1)
                           : load_number(selector, address_plus(from, i), 1, is_volatile),
                     is_volatile);
}

static void select_assembly(Selector *selector, LLVMValueRef call)
{
    if (LLVMGetNumArgOperands(call) || ir_bits(call)) {
        translation_error(selector->translation, call,
                          _("on this console, inline assembly takes no operands"));
        value_define(selector, call, number_constant(0, MIN(ir_size(call), WIDEST)));
        return;
    }
    g_auto(GStrv) strings = ir_assembly(call);
    g_autoptr(GString) text = g_string_new(strings[0]);
    g_string_replace(text, "$$", "$", 0);
    const bool is_control =
        g_regex_match_simple("^\\s*((di|ei|nop|halt)\\b\\s*)*$", text->str, G_REGEX_CASELESS, 0);
    if (!is_control)
        append(selector, (Step){.opcode = OP_SECURE});
    append(selector,
           (Step){is_control ? OP_CONTROL : OP_ASSEMBLY, .text = g_intern_string(text->str)});
}

static Address list_of(Selector *selector, LLVMValueRef instruction, unsigned index)
{
    return value_address(selector, LLVMGetOperand(instruction, index));
}

void select_variable_argument(Selector *selector, LLVMValueRef instruction)
{
    const Address list = list_of(selector, instruction, 0);
    const Number next = load_number(selector, list, 2, false);
    const Address address = {next.bytes[0], next.bytes[1], 0};
    const uint8_t size = ir_size(instruction);
    value_define(selector, instruction, load_number(selector, address, size, false));
    store_number(selector, list, address_number(selector, address_plus(address, size)), false);
}

void select_call(Selector *selector, LLVMValueRef call)
{
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        select_assembly(selector, call);
    else if (ir_calls(call, "llvm.mem"))
        select_block_move(selector, call);
    else if (ir_calls(call, "llvm.va_start"))
        store_number(selector, list_of(selector, call, 0),
                     address_number(selector, selector->variable_part), false);
    else if (ir_calls(call, "llvm.va_copy"))
        store_number(selector, list_of(selector, call, 0),
                     load_number(selector, list_of(selector, call, 1), 2, false), false);
    else if (ir_calls(call, "llvm."))
        select_refuse(selector);
    else
        select_plain_call(selector, call);
}

/* ---- Being called ---- */

static Address next_argument(const Selector *selector, uint8_t size)
{
    Function *function = selector->function;
    const Address home = function_add_slot(function, SLOT_ARGUMENT, size);
    slot_at(function, home)->offset = RETURN_ADDRESS_SIZE + function->argument_bytes;
    function->argument_bytes += size;
    return home;
}

static void find_on_stack(const Selector *selector, Number number)
{
    const Address home = next_argument(selector, number.size);
    for (int i = 0; i < number.size; i++)
        byte_info(selector->function, number.bytes[i])->address = address_plus(home, i);
}

void select_parameters(Selector *selector)
{
    LLVMValueRef source = selector->function->source;
    LLVMTypeRef type = LLVMGlobalGetValueType(source), result = LLVMGetReturnType(type);
    if (LLVMGetTypeKind(result) != LLVMVoidTypeKind &&
        !result_registers(ir_size(LLVMGetUndef(result)))) {
        selector->result_address = number_new(selector, 2);
        find_on_stack(selector, selector->result_address);
    }
    g_autofree Number *parameters = g_new(Number, LLVMCountParams(source) + 1);
    const Call call = {.arguments = parameters, .is_variadic = LLVMIsFunctionVarArg(type)};
    Step entry = {.opcode = OP_ENTER};
    for (unsigned i = 0; i < LLVMCountParams(source); i++) {
        parameters[i] = number_new(selector, CLAMP(ir_size(LLVMGetParam(source, i)), 1, WIDEST));
        if (argument_registers(&call, i))
            spread(entry.results, argument_registers(&call, i), parameters[i]);
        else
            find_on_stack(selector, parameters[i]);
        value_define(selector, LLVMGetParam(source, i), parameters[i]);
    }
    append(selector, entry);
    selector->variable_part = next_argument(selector, 0);
    if (call.is_variadic)
        selector->function->argument_bytes = 0;
}

void select_return(Selector *selector, LLVMValueRef value)
{
    const Number result = value && !LLVMIsUndef(value) ? number_of(selector, value) : (Number){0};
    const Byte *hidden = selector->result_address.bytes;
    Step step = {.opcode = OP_RET};
    if (result_registers(result.size))
        spread(step.operands, result_registers(result.size), result);
    else
        store_number(selector, (Address){hidden[0], hidden[1], 0}, result, false);
    append(selector, step);
}
