#include "tests/support/machines.h"

Machine *machine_of_rom(GBytes *rom, const char *model)
{
    g_autoptr(GError) error = NULL;
    Machine *machine = machine_new(rom, model, &error);
    g_assert_no_error(error);
    return machine;
}

void run_frames(Machine *machine, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++)
        g_assert_cmpint(machine_run_frame(machine), ==, STOP_FRAME);
}

uint32_t peek_word(const Machine *machine, uint32_t address)
{
    return machine_peek(machine, address) | machine_peek(machine, address + 1) << 8;
}

uint32_t register_value(const Machine *machine, const char *name)
{
    MachineRegister hardware;
    for (uint32_t i = 0; machine_register(machine, i, &hardware); i++) {
        if (g_str_equal(hardware.name, name))
            return hardware.value;
    }
    g_assert_not_reached();
}

uint32_t register_at(const Machine *machine, uint32_t index)
{
    MachineRegister hardware;
    g_assert_true(machine_register(machine, index, &hardware));
    return hardware.value;
}
