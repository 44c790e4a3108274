#include "emulation/debug/views/library_state.h"

#include <string.h>

const char *library_state_name(const Session *session, const char *name)
{
    if (name[0] != '*')
        return name;
    g_autofree char *own =
        g_strconcat(machine_info(session_machine(session))->console, name + 1, NULL);
    g_autofree char *shared = g_strconcat("kq", name + 1, NULL);
    return g_intern_string(symbols_find(session_symbols(session), own) ? own : shared);
}

int64_t library_state_number(const Session *session, const char *name)
{
    Value value;
    if (!value_find(session_symbols(session), library_state_name(session, name), &value) ||
        !type_is_integer(value.type))
        return 0;
    return value_integer(&value, session_machine(session));
}

int64_t library_state_member(const Value *record, const char *name, const Machine *machine)
{
    Value member;
    return value_member(record, name, &member) && value_is_scalar(&member)
               ? value_integer(&member, machine)
               : 0;
}

uint32_t library_state_bytes(const Session *session, const char *name, uint8_t *bytes,
                             uint32_t room)
{
    Value value;
    if (!value_find(session_symbols(session), library_state_name(session, name), &value))
        return 0;
    const MachineMemory memory = machine_memory(session_machine(session), value.place.memory);
    if (value.place.offset >= memory.size)
        return 0;
    const uint32_t size =
        MIN(type_resolve(value.type)->size, MIN(room, memory.size - value.place.offset));
    memcpy(bytes, memory.bytes + value.place.offset, size);
    return size;
}
