/* The 65C02, where it differs from the NES's processor. */
#include "tests/support/boot_disk.h"
#include "tests/support/machines.h"

enum {
    STATUS_REGISTER = 4,
    CARRY = 0x01,
    ZERO = 0x02,
    DECIMAL = 0x08,
    NEGATIVE = 0x80,
};

static uint32_t step_cycles(Machine *machine)
{
    const MachinePosition before = machine_position(machine);
    machine_run_instruction(machine);
    return (machine_position(machine).clock - before.clock) / before.cycle_clocks;
}

/* From the data sheet, with no page crossed and no branch taken but BRA. 0 is not run. */
static const char *const cycles[16] = {
    "7621535532216465", "2551546524216465", "6621335542214465", "2551446524214465",
    "6621335532213465", "2551446524318465", "6621335542216465", "2551446524416465",
    "3621333522214445", "2651444525214555", "2621333522214445", "2551444524214445",
    "2621335522204465", "2551446524304475", "2621335522214465", "2551446524414475",
};

/* Each instruction's operand is 0, so a branch ends in the same place whether or not it is taken.
 */
static void test_cycles_and_sizes(void)
{
    g_autoptr(Machine) machine = boot_disk_start(CODE(0xEA, 0, 0));
    g_autofree void *start = g_malloc(machine_snapshot_size(machine));
    const Place code = {MEMORY_RAM, BOOT_CODE_START};
    machine_set_register(machine, 1, 0);
    machine_snapshot(machine, start);
    for (uint32_t opcode = 0; opcode < 0x100; opcode++) {
        const uint32_t expected = cycles[opcode >> 4][opcode & 15] - '0';
        if (expected == 0)
            continue;
        machine_restore(machine, start);
        machine_poke(machine, code, opcode);
        const MachineInstruction instruction = machine_disassemble(machine, code, BOOT_CODE_START);
        const bool clear = !(register_at(machine, STATUS_REGISTER) >> "\7\6\0\1"[opcode >> 6] & 1);
        const bool taken =
            (opcode & 0x1F) == 0x10 ? clear != !!(opcode & 0x20) : (opcode & 0x8F) == 0x0F;
        if (step_cycles(machine) != expected + taken)
            g_test_fail_printf("$%02X (%s) does not take %u cycles", opcode, instruction.text,
                               expected + taken);
        if (!g_regex_match_simple("^(jmp|jsr|rt|brk)", instruction.text, 0, 0))
            g_assert_cmphex(machine_position(machine).pc, ==, BOOT_CODE_START + instruction.size);
    }
}

static uint8_t in_decimal(uint32_t number)
{
    return number / 10 % 10 << 4 | number % 10;
}

static void check_decimal(Machine *machine, uint32_t expected, bool carry)
{
    g_assert_cmpuint(step_cycles(machine), ==, 4);
    const uint8_t result = in_decimal(expected);
    g_assert_cmphex(register_at(machine, 0), ==, result);
    g_assert_cmphex(register_at(machine, STATUS_REGISTER) & (NEGATIVE | ZERO | CARRY), ==,
                    (result & NEGATIVE) | !result * ZERO | carry);
}

static void test_decimal(void)
{
    /* SED; then for ever: CLC, ADC $10, SEC, ADC $10, CLC, SBC $10, SEC, SBC $10. */
    g_autoptr(Machine) machine = boot_disk_start(CODE(
        0xF8, 0x18, 0x65, 0x10, 0x38, 0x65, 0x10, 0x18, 0xE5, 0x10, 0x38, 0xE5, 0x10, 0x80, 0xF2));
    machine_set_outputs(machine, 0);
    machine_run_instruction(machine);
    for (uint32_t pair = 0; pair < 100 * 100; pair++) {
        const uint32_t a = pair / 100, b = pair % 100;
        const uint32_t results[] = {a + b, a + b + 1, 99 + a - b, 100 + a - b};
        machine_poke(machine, (Place){MEMORY_RAM, 0x10}, in_decimal(b));
        for (uint32_t i = 0; i < G_N_ELEMENTS(results); i++) {
            machine_run_instruction(machine);
            machine_set_register(machine, 0, in_decimal(a));
            check_decimal(machine, results[i], results[i] >= 100);
        }
        machine_run_instruction(machine);
    }
}

static void test_indirect_jump_crosses_a_page(void)
{
    g_autoptr(Machine) machine =
        boot_disk_start(CODE(SET(0x10FF, 0x34), SET(0x1100, 0x12), 0x6C, 0xFF, 0x10));
    for (uint32_t i = 0; i < 5; i++)
        machine_run_instruction(machine);
    g_assert_cmphex(machine_position(machine).pc, ==, 0x1234);
}

static void test_interrupt_ends_decimal(void)
{
    g_autoptr(Machine) machine = boot_disk_start(CODE(0xF8, 0x00));
    machine_run_instruction(machine);
    g_assert_true(register_at(machine, STATUS_REGISTER) & DECIMAL);
    machine_run_instruction(machine);
    g_assert_false(register_at(machine, STATUS_REGISTER) & DECIMAL);
}

static void test_disassembly(void)
{
    static const char *const texts[] = {
        "lda ($12)", "stz $1234,x", "jmp ($1234,x)", "smb3 $12", "bbr7 18,$080B", "inc a",
    };
    g_autoptr(Machine) machine = boot_disk_start(
        CODE(0xB2, 0x12, 0x9E, 0x34, 0x12, 0x7C, 0x34, 0x12, 0xB7, 0x12, 0x7F, 0x12, 0xFD, 0x1A));
    for (uint32_t i = 0, at = BOOT_CODE_START; i < G_N_ELEMENTS(texts); i++) {
        const MachineInstruction instruction =
            machine_disassemble(machine, (Place){MEMORY_RAM, at}, at);
        g_assert_cmpstr(instruction.text, ==, texts[i]);
        at += instruction.size;
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/65c02/cycles-and-sizes", test_cycles_and_sizes);
    g_test_add_func("/65c02/decimal", test_decimal);
    g_test_add_func("/65c02/indirect-jump", test_indirect_jump_crosses_a_page);
    g_test_add_func("/65c02/interrupt-ends-decimal", test_interrupt_ends_decimal);
    g_test_add_func("/65c02/disassembly", test_disassembly);
    return g_test_run();
}
