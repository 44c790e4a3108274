#include "app/toolchain/sm83/select/selector.h"

Fact *fact_of(const Selector *selector, LLVMValueRef value)
{
    Fact *fact = g_hash_table_lookup(selector->facts, value);
    if (!fact) {
        fact = g_new0(Fact, 1);
        g_hash_table_insert(selector->facts, value, fact);
    }
    return fact;
}

/* ---- Reading ---- */

Number address_number(Selector *selector, Address address)
{
    if (!byte_is(selector->function, address.low, BYTE_FRAME))
        return number_add(selector, number_of_address(address), number_constant(address.offset, 2));
    const Number number = number_new(selector, 2);
    number_house(selector, number);
    append(selector,
           (Step){OP_ADDRESS, .results = {number.bytes[0], number.bytes[1]}, .address = address});
    return number;
}

Number number_of(Selector *selector, LLVMValueRef value)
{
    const uint8_t size = CLAMP(ir_size(value), 1, WIDEST);
    Constant constant;
    if (ir_constant(selector->translation, value, &constant)) {
        if (!constant.global)
            return number_constant(constant.number, size);
        const Address address = function_symbol(selector->function, ir_symbol(constant.global),
                                                (int16_t)constant.number);
        return number_resize(selector, number_of_address(address), size, false);
    }
    const Fact *fact = fact_of(selector, value);
    if (!fact->number.size) {
        select_refuse(selector);
        return number_constant(0, size);
    }
    return fact->offset || byte_is(selector->function, fact->number.bytes[0], BYTE_FRAME)
               ? address_number(selector, value_address(selector, value))
               : fact->number;
}

Number operand_number(Selector *selector, LLVMValueRef user, unsigned index)
{
    return number_of(selector, LLVMGetOperand(user, index));
}

/* All that is at one symbol, or at plain numbers, has one base, so that HL can step between them.
 */
Address value_address(Selector *selector, LLVMValueRef pointer)
{
    const Fact *fact = fact_of(selector, pointer);
    const Number number = fact->number.size ? fact->number : number_of(selector, pointer);
    const ByteInfo low = *byte_info(selector->function, number.bytes[0]);
    const Address address = {number.bytes[0], number.bytes[1], fact->offset};
    int64_t constant;
    if (number_is_constant(number, &constant))
        return (Address){BYTE_ZERO, BYTE_ZERO, (int16_t)(constant + fact->offset)};
    if (address_is_symbol(selector->function, address))
        return address_plus(function_symbol(selector->function, low.symbol, 0),
                            low.number + fact->offset);
    return address;
}

/* ---- Defining ---- */

Number value_narrow(Selector *selector, LLVMValueRef value, Number number)
{
    const uint8_t plain = range_size(&selector->ranges, value, false);
    const uint8_t with_sign = range_size(&selector->ranges, value, true);
    const uint8_t size = number.size;
    number.size = MIN(size, MIN(plain, with_sign));
    return number_resize(selector, number, size, with_sign < plain);
}

static bool is_homeless(const Selector *selector, Byte byte)
{
    const ByteInfo *info = byte_info(selector->function, byte);
    return info->kind == BYTE_VARIABLE && !info->address.low;
}

void number_house(const Selector *selector, Number number)
{
    while (number.size && !is_homeless(selector, number.bytes[number.size - 1]))
        number.size--;
    if (!number.size)
        return;
    const Address home = function_add_slot(selector->function, SLOT_SPILL, number.size);
    for (int i = 0; i < number.size; i++) {
        if (is_homeless(selector, number.bytes[i]))
            byte_info(selector->function, number.bytes[i])->address = address_plus(home, i);
    }
}

void value_define(Selector *selector, LLVMValueRef value, Number number)
{
    number_house(selector, number);
    fact_of(selector, value)->number = number;
}

/* ---- Memory ---- */

static Byte memory_at(const Selector *selector, Address address, bool is_volatile)
{
    return function_add_byte(selector->function, (ByteInfo){BYTE_MEMORY, .is_volatile = is_volatile,
                                                            .address = address});
}

Number load_number(Selector *selector, Address address, uint8_t size, bool is_volatile)
{
    const Number number = number_new(selector, size);
    for (int i = 0; i < size; i++)
        copy_byte(selector, number.bytes[i],
                  memory_at(selector, address_plus(address, i), is_volatile));
    return number;
}

void store_number(Selector *selector, Address address, Number number, bool is_volatile)
{
    for (int i = 0; i < number.size; i++)
        copy_byte(selector, memory_at(selector, address_plus(address, i), is_volatile),
                  number.bytes[i]);
}
