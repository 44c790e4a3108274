/* The TLCS-900/H: results, flags and times, and its agreement with the disassembler. */
#include <string.h>

#include "tests/emulation/ngpc_program.h"

enum {
    S = 0x80,
    Z = 0x40,
    H = 0x10,
    V = 0x04,
    N = 0x02,
    C = 0x01,
    FLAGS_REGISTER = 8,
};

/* XHL points at RESULTS, which holds $11 $22 $33 $44. */
typedef struct Case {
    const char *name;
    const uint8_t *code;
    size_t size;
    uint32_t xwa, xbc, flags;
    uint32_t xwa_after, flags_after;
} Case;

// clang-format off
static const Case cases[] = {
    {"add a, c",        BYTES(0xCB, 0x81), 0x127F, 1, 0, 0x1280, S | H | V},
    {"adc wa, bc",      BYTES(0xD9, 0x90), 0x5FFFF, 0, C, 0x50000, Z | H | C},
    {"sub xwa, xbc",    BYTES(0xE9, 0xA0), 0x80000000, 0x100, 0, 0x7FFFFF00, V | N},
    {"sbc w, #",        BYTES(0xC8, 0xCB, 0), 0x0034, 0, C, 0xFF34, S | H | N | C},
    {"cp wa, 3",        BYTES(0xD8, 0xDB), 3, 0, 0, 3, Z | N},
    {"and a, (xhl)",    BYTES(0x83, 0xC1), 0xFF, 0, C, 0x11, H | V},
    {"inc 8, a",        BYTES(0xC9, 0x60), 0xF8, 0, C, 0, Z | H | C},
    {"dec 1, wa",       BYTES(0xD8, 0x69), 0x10000, 0, Z, 0x1FFFF, Z},
    {"neg wa",          BYTES(0xD8, 0x07), 1, 0, 0, 0xFFFF, S | H | N | C},
    {"daa a",           BYTES(0xCB, 0x81, 0xC9, 0x10), 0x58, 0x46, 0, 0x04, H | C},
    {"exts xwa",        BYTES(0xE8, 0x13), 0x8000, 0, 0, 0xFFFF8000, 0},
    {"extz wa",         BYTES(0xD8, 0x12), 0x123480, 0, 0, 0x120080, 0},
    {"mul wa, c",       BYTES(0xCB, 0x41), 0x77FF, 0xFF, 0, 0xFE01, 0},
    {"muls xwa, bc",    BYTES(0xD9, 0x48), 0xFFFE, 3, 0, 0xFFFFFFFA, 0},
    {"div xwa, bc",     BYTES(0xD9, 0x50), 100003, 10, V, 0x32710, 0},
    {"divs wa, c",      BYTES(0xCB, 0x59), 0xFFF9, 2, 0, 0xFFFD, 0},
    {"div by zero",     BYTES(0xCB, 0x51), 0x1234, 0, 0, 0x34ED, V},
    {"sll 16, xwa",     BYTES(0xE8, 0xEE, 0), 0x18001, 0, 0, 0x80010000, S | C},
    {"sra a, wa",       BYTES(0xD8, 0xFD), 0x8002, 0, 0, 0xE000, S | C},
    {"rl 2, a",         BYTES(0xC9, 0xEA, 2), 0x81, 0, C, 0x07, 0},
    {"rrc 1, a",        BYTES(0xC9, 0xE9, 1), 0x01, 0, 0, 0x80, S | C},
    {"tset 9, wa",      BYTES(0xD8, 0x34, 9), 0, 0, N, 0x200, Z | H},
    {"ldcf, stcf",      BYTES(0xB3, 0x9C, 0xC9, 0x24, 7), 0, 0, 0, 0x80, C},
    {"bs1b a, bc",      BYTES(0xD9, 0x0F), 0, 0x0410, V, 10, 0},
    {"mirr wa",         BYTES(0xD8, 0x16), 0x8003, 0, 0, 0xC001, 0},
    {"minc2 8, wa",     BYTES(0xD8, 0x39, WORD(6)), 0x1206, 0, 0, 0x1200, 0},
    {"mdec1 8, wa",     BYTES(0xD8, 0x3C, WORD(7)), 0x1200, 0, 0, 0x1207, 0},
    {"scc lt, a",       BYTES(0xC9, 0x71), 0, 0, V, 1, V},
    {"scc ugt, a",      BYTES(0xC9, 0x7B), 5, 0, Z, 0, Z},
    {"rld a, (xhl)",    BYTES(0x83, 0x06, 0x83, 0x20), 0xAB, 0, 0, 0x1BA1, S},
    {"(xhl + c)",       BYTES(0xEB, 0x63, 0xC3, 0x03, 0xEC, 0xE4, 0x21), 0, 0xFF, 0, 0x33, 0},
    {"(xhl+), (-xhl)",  BYTES(0xD5, 0xED, 0x20, 0xC4, 0xEC, 0x21), 0, 0, 0, 0x2222, 0},
    {"ldar xwa",        BYTES(0xF3, 0x13, WORD(-4), 0x30), 0, 0, 0, PROGRAM_START, 0},
    {"ld qwa, bc",      BYTES(0xD7, 0xE2, 0x99), 0x1111, 0xABCD, 0, 0xABCD1111, 0},
    {"previous bank",   BYTES(0x0C, 0xE7, 0xD4, 0x88), 1, 0x12345678, 0, 0x12345678, 0},
    {"link, unlk",      BYTES(0xE8, 0x0C, WORD(-8), 0xE8, 0x0D), 77, 0, 0, 77, 0},
    {"djnz",            BYTES(0xD8, 0x62, 0xCB, 0x1C, -5), 0, 5, 0, 10, 0},
    {"cpir",            BYTES(0x83, 0x15, 0xD9, 0x88), 0x33, 9, 0, 6, Z | V | N},
    {"call, retd",      BYTES(0x29, 0x1E, WORD(2), JR, 3, 0x0F, WORD(2), 0xEF, 0x88), 0, 0, 0, 0x6C00, 0},
};
// clang-format on

static void test_results(void)
{
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        g_autoptr(Program) program = g_byte_array_append(program_begin(), test->code, test->size);
        g_autoptr(Machine) machine = program_start(program, NULL);
        machine_patch(machine, (Place){MEMORY_RAM, 0}, BYTES(0x11, 0x22, 0x33, 0x44));
        machine_set_register(machine, XWA, test->xwa);
        machine_set_register(machine, XBC, test->xbc);
        machine_set_register(machine, XHL, RESULTS);
        machine_set_register(machine, FLAGS_REGISTER, test->flags);
        machine_run_until(machine, 2000);
        g_test_message("%s", test->name);
        g_assert_cmphex(register_at(machine, XWA), ==, test->xwa_after);
        g_assert_cmphex(register_at(machine, FLAGS_REGISTER), ==, test->flags_after);
    }
}

/* Of the first instruction. XHL points at `source`, and BC is 100. */
static uint64_t clocks_of(const uint8_t *code, uint32_t size, uint32_t source)
{
    g_autoptr(Program) program = g_byte_array_append(program_begin(), code, size);
    g_autoptr(Machine) machine = program_start(program, NULL);
    machine_set_register(machine, XBC, 100);
    machine_set_register(machine, XDE, RESULTS);
    machine_set_register(machine, XHL, source);
    machine_run_instruction(machine);
    return machine_position(machine).clock;
}

static void test_times(void)
{
    g_assert_cmpuint(clocks_of(BYTES(0xD9, 0x88), 0), ==, 8);
    g_assert_cmpuint(clocks_of(BYTES(JR, 0), 0), ==, 12);
    g_assert_cmpuint(clocks_of(BYTES(JR_Z, 0), 0), ==, 8);
    g_assert_cmpuint(clocks_of(BYTES(0xD9, 0x50), 0), ==, 44);
    g_assert_cmpuint(clocks_of(BYTES(0x83, 0x21), NGPC_CARTRIDGE), ==, 12);
    g_assert_cmpuint(clocks_of(BYTES(0x83, 0x21), RESULTS), ==, 12);
    g_assert_cmpuint(clocks_of(BYTES(0x93, 0x11), RESULTS), ==, 100 * 14);
    g_assert_cmpuint(clocks_of(BYTES(0x93, 0x11), NGPC_CARTRIDGE), ==, 100 * 18);
}

static void test_code_in_ram_changes(void)
{
    enum {
        ROUTINE = RESULTS + 0x100
    };
    g_autoptr(Program) program = program_begin();
    program_copy(program, ROUTINE, BYTES(STORE(RESULTS, 1), RET));
    EMIT(program, CALL, ADDRESS(ROUTINE), STORE(ROUTINE + 1, 1), STORE(ROUTINE + 5, 2));
    EMIT(program, CALL, ADDRESS(ROUTINE));
    g_autoptr(Machine) machine = program_start(program, NULL);
    run_frames(machine, 1);
    g_assert_cmphex(peek_word(machine, RESULTS), ==, 0x0201);
}

/* The two were written apart, so each checks the other. Whatever the disassembler knows, the
 * processor must run, and for as many bytes. */
static void check_length(Machine *machine, const uint8_t *start, const uint8_t *code, uint32_t size)
{
    const Place place = {MEMORY_ROM, NGPC_HEADER_SIZE};
    uint8_t bytes[INSTRUCTION_MAX_BYTES] = {0};
    memcpy(bytes, code, size);
    memcpy((uint8_t *)machine_memory(machine, MEMORY_ROM).bytes + place.offset, bytes,
           sizeof bytes);
    const MachineInstruction instruction = machine_disassemble(machine, place, PROGRAM_START);
    static const char *const left_out[] = {"db", ".", "j", "cal", "ret", "swi", "halt"};
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++) {
        if (g_str_has_prefix(instruction.text, left_out[i]))
            return;
    }
    machine_restore(machine, start);
    machine_run_instruction(machine);
    if (machine_position(machine).pc != PROGRAM_START + (uint32_t)instruction.size)
        g_test_fail_printf("%s, from $%02X, ends at $%X", instruction.text, code[0],
                           machine_position(machine).pc);
}

static void test_agrees_with_disassembler(void)
{
    static const uint8_t prefixes[][5] = {
        {0},
        {1, 0xC9},
        {1, 0xD9},
        {1, 0xE9},
        {2, 0xC7, 0x34},
        {2, 0xD7, 0xE2},
        {2, 0xE7, 0x34},
        {1, 0x83},
        {1, 0x95},
        {1, 0xA1},
        {1, 0xB2},
        {2, 0x8F, 4},
        {2, 0xD0, 0x40},
        {3, 0xE1, 0, 0x40},
        {4, 0xF2, 0, 0x40, 0},
        {4, 0xC3, 0xE5, 1, 1},
        {4, 0xF3, 7, 0xEC, 0xE0},
        {2, 0xD4, 0xED},
        {2, 0xF5, 0xEE},
    };
    g_autoptr(Program) program = program_begin();
    EMIT(program, LONG(0), LONG(0));
    g_autoptr(Machine) machine = program_start(program, NULL);
    machine_set_register(machine, XBC, 1);
    g_autofree uint8_t *start = g_malloc(machine_snapshot_size(machine));
    machine_snapshot(machine, start);
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        const uint32_t size = prefixes[i][0];
        for (uint32_t opcode = 0; opcode <= UINT8_MAX; opcode++) {
            uint8_t code[5];
            memcpy(code, prefixes[i] + 1, size);
            code[size] = opcode;
            check_length(machine, start, code, size + 1);
        }
    }
}

static void test_undefined_opcode(void)
{
    g_autoptr(Program) program = program_begin();
    EMIT(program, UNDEFINED, STORE(RESULTS, 1));
    g_autoptr(Machine) machine = program_start(program, NULL);
    g_assert_cmpuint(count_faults(machine, FAULT_ILLEGAL_OPCODE, 2), ==, 1);
    g_assert_cmphex(machine_position(machine).pc, ==, PROGRAM_START);
    g_assert_cmpuint(machine_peek(machine, RESULTS), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ngpc/cpu/results", test_results);
    g_test_add_func("/ngpc/cpu/times", test_times);
    g_test_add_func("/ngpc/cpu/code-in-ram-changes", test_code_in_ram_changes);
    g_test_add_func("/ngpc/cpu/agrees-with-disassembler", test_agrees_with_disassembler);
    g_test_add_func("/ngpc/cpu/undefined-opcode", test_undefined_opcode);
    return g_test_run();
}
