/* The SNES's sound module by itself, driven through its ports. */
#include <math.h>
#include <string.h>

#include "emulation/snes/apu.h"

enum {
    CLOCK_RATE = 21477272,
    FRAME = 357366,
    CYCLE = 21, /* clocks, roughly */
    PROGRAM = 0x0300,
};

typedef struct Module {
    Machine machine;
    SnesApu apu;
    SnesApuState state;
    uint64_t clock;
} Module;

static Module *module_new(MachineOutput outputs)
{
    Module *module = g_new0(Module, 1);
    module->machine = (Machine){
        .info.clock_rate = CLOCK_RATE, .outputs = outputs, .synth = synth_new(CLOCK_RATE)};
    snes_apu_power(&module->apu, &module->state, &module->machine);
    return module;
}

static void module_free(Module *module)
{
    synth_free(module->machine.synth);
    g_free(module);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)

static void await(Module *module, uint32_t port, uint8_t value)
{
    for (uint32_t polls = 0; snes_apu_read(&module->apu, module->clock, port) != value; polls++) {
        g_assert_cmpuint(polls, <, 10000);
        module->clock += 2 * CYCLE;
    }
}

static void send_ports(Module *module, uint8_t count, uint8_t data, uint16_t address)
{
    const uint8_t ports[APU_PORTS] = {count, data, address & 0xFF, address >> 8};
    for (uint32_t port = 0; port < APU_PORTS; port++)
        snes_apu_write(&module->apu, module->clock, port, ports[port]);
    await(module, 0, count);
}

/* Through the boot program, as a game does it. */
static void boot(Module *module, const uint8_t *program, uint32_t size)
{
    await(module, 0, 0xAA);
    await(module, 1, 0xBB);
    send_ports(module, 0xCC, 1, PROGRAM);
    for (uint32_t i = 0; i < size; i++)
        send_ports(module, i, program[i], 0);
    send_ports(module, (size + 1) | 1, 0, PROGRAM);
}

static void run_frame(Module *module)
{
    snes_apu_run(&module->apu, module->clock += FRAME);
    synth_end_frame(module->machine.synth, module->clock, module->machine.outputs & OUTPUT_TAPS);
}

static void test_boot(void)
{
    uint8_t program[700] = {0x2F, 0xFE}; /* bra to itself */
    for (uint32_t i = 2; i < sizeof program; i++)
        program[i] = i * 7 + i / 256;
    g_autoptr(Module) module = module_new(0);
    memset(module->state.ram, 0x55, sizeof module->state.ram);
    boot(module, program, sizeof program);
    run_frame(module);
    const Spc700 *cpu = &module->state.cpu;
    g_assert_cmpmem(module->state.ram + PROGRAM, sizeof program, program, sizeof program);
    g_assert_cmphex(cpu->pc, ==, PROGRAM);
    g_assert_cmphex(cpu->a | cpu->x | cpu->y | module->state.ram[2] | module->state.ram[0xEF], ==,
                    0);
    g_assert_cmphex(cpu->sp, ==, 0xEF);

    snes_apu_reset(&module->apu, module->clock);
    boot(module, (uint8_t[]){0x5F, 0xC9, 0xFF}, 3); /* jmp $FFC9 */
    await(module, 0, 0xAA);
}

/* Whatever count ends a block, the next starts at 0. One aimed at $F2 sets a register of the DSP.
 */
static void test_boot_blocks(void)
{
    static const uint16_t sizes[] = {1, 2, 126, 127, 128, 200, 253, 254, 255, 256, 257};
    g_autoptr(Module) module = module_new(0);
    await(module, 0, 0xAA);
    uint8_t count = 0xCC;
    for (uint32_t block = 0; block < G_N_ELEMENTS(sizes); block++) {
        const uint16_t address = 0x10F0 + 0x201 * block;
        send_ports(module, count, 1, address);
        for (uint32_t i = 0; i < sizes[block]; i++)
            send_ports(module, i, i | 1, 0);
        run_frame(module);
        for (uint32_t i = 0; i <= sizes[block]; i++)
            g_assert_cmphex(module->state.ram[address + i], ==, i < sizes[block] ? i % 256 | 1 : 0);
        count = (sizes[block] + 1 + block) | 1;
    }
    send_ports(module, count, 1, 0xF2);
    send_ports(module, 0, DSP_DIR, 0);
    send_ports(module, 1, 0x42, 0);
    run_frame(module);
    g_assert_cmphex(module->state.dsp.registers[DSP_DIR], ==, 0x42);
}

// clang-format off
static const uint8_t counting[] = {
    0x8F, 0x50, 0xFA, /*       mov  T0DIV, #80 */
    0x8F, 0x01, 0xF1, /*       mov  CONTROL, #1 */
    0xE4, 0xFD,       /* wait: mov  a, T0OUT */
    0xF0, 0xFC,       /*       beq  wait */
    0x3D,             /*       inc  x */
    0xD8, 0xF5,       /*       mov  port1, x */
    0x2F, 0xF7,       /*       bra  wait */
};
// clang-format on

static void test_timer(void)
{
    g_autoptr(Module) module = module_new(0);
    boot(module, counting, sizeof counting);
    g_assert_cmpuint(snes_apu_read(&module->apu, module->clock + CLOCK_RATE, 1), ==, 100);
}

/* A square wave of 16 samples on voice 2, at the chip's own rate. */
static void start_tone(Module *module)
{
    static const uint8_t sample[] = {0x04, 0x10, 0x04, 0x10, 0xC3, 0x44, 0x44,
                                     0x44, 0x44, 0xCC, 0xCC, 0xCC, 0xCC};
    static const uint8_t settings[][2] = {
        {DSP_FLG, FLG_ECHO_READ_ONLY}, {DSP_DIR, 0x10},           {DSP_MVOL, 0x7F},
        {DSP_MVOL + 16, 0x7F},         {0x20 + DSP_VOLUME, 0x40}, {0x20 + DSP_PITCH + 1, 0x10},
        {0x20 + DSP_GAIN, 0x7F},       {DSP_KON, 0x04},
    };
    memcpy(module->state.ram + 0x1000, sample, sizeof sample);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        dsp_write(&module->state.dsp, settings[i][0], settings[i][1]);
}

static uint32_t count_rises(const Synth *synth, uint32_t side)
{
    uint32_t rises = 0;
    for (size_t i = 2 + side; i < 2 * (size_t)synth->sample_count; i += 2)
        rises += synth->samples[i - 2] < 1000 && synth->samples[i] >= 1000;
    return rises;
}

static void test_tone(void)
{
    g_autoptr(Module) module = module_new(OUTPUT_SOUND | OUTPUT_TAPS);
    const Synth *synth = module->machine.synth;
    const double hertz = APU_SAMPLE_RATE / 16.0;
    start_tone(module);
    run_frame(module);
    g_assert_cmpfloat_with_epsilon(count_rises(synth, 0), hertz * FRAME / CLOCK_RATE, 1.1);
    g_assert_cmpuint(count_rises(synth, 1), ==, 0);

    MachineChannel channel;
    g_assert_true(snes_apu_channel(&module->apu, 2, &channel));
    g_assert_true(channel.playing && channel.pitched && channel.left && !channel.right);
    g_assert_cmpfloat_with_epsilon(channel.frequency, hertz, 0.01);
    g_assert_cmpuint(channel.duty_eighths, ==, 4);

    module->machine.muted = 1 << 2;
    run_frame(module);
    run_frame(module);
    g_assert_cmpuint(count_rises(synth, 0), ==, 0);
    g_assert_nonnull(memchr(synth->taps[2].finished, 128 + 0x3F, synth->sample_count));
    g_assert_null(memchr(synth->taps[1].finished, 128 + 0x3F, synth->sample_count));
}

/* Random bytes as code, samples and settings, with an echo that runs over some of them. */
static Module *scrambled(uint32_t seed, MachineOutput outputs)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    Module *module = module_new(outputs);
    SnesApuState *state = &module->state;
    for (uint32_t i = 0; i < SPC700_MEMORY_SIZE; i++)
        state->ram[i] = g_rand_int_range(dice, 0, 0xFF);
    for (uint8_t *stop; (stop = memchr(state->ram, 0xEF, sizeof state->ram));)
        *stop = 0xF3;
    for (uint32_t i = 0; i < DSP_REGISTERS; i++)
        dsp_write(&state->dsp, i, g_rand_int(dice) & (i == DSP_FLG ? FLG_NOISE_RATE : 0xFF));
    if (seed % 4 == 0)
        memcpy(state->ram + PROGRAM, counting, sizeof counting);
    if (seed % 8 == 0) { /* voices at rest */
        dsp_write(&state->dsp, DSP_KON, 0);
        for (uint32_t voice = 0; voice < DSP_VOICES; voice++)
            memset(&state->dsp.registers[16 * voice + DSP_PITCH], 0, 2);
    }
    state->cpu.pc = PROGRAM;
    snes_apu_state_changed(&module->apu);
    return module;
}

/* A cycle at a time, no loop is skipped and the DSP never lags. */
static void test_shortcuts(void)
{
    for (uint32_t seed = 0; seed < (g_test_thorough() ? 2000 : 60); seed++) {
        g_autoptr(Module) whole = scrambled(seed, OUTPUT_SOUND);
        g_autoptr(Module) stepped = scrambled(seed, OUTPUT_SOUND | OUTPUT_TAPS);
        g_autoptr(Module) unheard = scrambled(seed, 0);
        unheard->machine.muted = seed;
        for (uint32_t frame = 0; frame < 2; frame++) {
            for (uint32_t clock = 0; clock < FRAME; clock += CYCLE)
                snes_apu_run(&stepped->apu, stepped->clock + clock);
            run_frame(whole);
            run_frame(stepped);
            run_frame(unheard);
            g_assert_cmpmem(&whole->state, sizeof whole->state, &stepped->state,
                            sizeof whole->state);
            g_assert_cmpmem(&whole->state, sizeof whole->state, &unheard->state,
                            sizeof whole->state);
            const Synth *ours = whole->machine.synth;
            g_assert_cmpmem(ours->samples, sizeof ours->samples, stepped->machine.synth->samples,
                            sizeof ours->samples);
        }
        MachineChannel channel;
        for (uint32_t voice = 0; snes_apu_channel(&whole->apu, voice, &channel); voice++)
            g_assert_true(isfinite(channel.frequency) && channel.volume <= channel.volume_limit);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/snes/apu/boot", test_boot);
    g_test_add_func("/snes/apu/boot-blocks", test_boot_blocks);
    g_test_add_func("/snes/apu/timer", test_timer);
    g_test_add_func("/snes/apu/tone", test_tone);
    g_test_add_func("/snes/apu/shortcuts", test_shortcuts);
    return g_test_run();
}
