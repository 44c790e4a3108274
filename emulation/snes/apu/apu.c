/* The SPC700's bus: the boot program, the registers at $F0 and the timers. */
#include "emulation/snes/apu.h"

#include <string.h>

enum {
    REGISTER_TEST = 0xF0,
    REGISTER_CONTROL = 0xF1,
    REGISTER_DSP_ADDRESS = 0xF2,
    REGISTER_DSP_DATA = 0xF3,
    REGISTER_PORTS = 0xF4,
    REGISTER_SPARE = 0xF8,
    REGISTER_DIVIDERS = 0xFA,
    REGISTER_COUNTS = 0xFD,

    TEST_HALT_TIMERS = 0x01,
    TEST_WRITE_RAM = 0x02,
    TEST_RUN_TIMERS = 0x08,
    CONTROL_CLEAR_PORTS = 0x10, /* the first two; the next bit clears the others */
    CONTROL_BOOT = 0x80,

    BOOT_ADDRESS = 0xFFC0,
};

/* Our own program, which speaks the protocol that games expect of the console's. Some of them
 * jump to $FFC0 or $FFC9 to send more, or know it by its first byte. `place` is the word at 0. */
// clang-format off
static const uint8_t boot_program[SPC700_MEMORY_SIZE - BOOT_ADDRESS] = {
    0xCD, 0x01,       /*          mov   x, #1 */
    0xE8, 0x00,       /*          mov   a, #0 */
    0xAF,             /* clear:   mov   (x)+, a */
    0xC8, 0xF0,       /*          cmp   x, #$F0 */
    0xD0, 0xFB,       /*          bne   clear */
    0xCD, 0xEF,       /* $FFC9:   mov   x, #$EF */
    0xBD,             /*          mov   sp, x */
    0xE8, 0xAA,       /*          mov   a, #$AA */
    0x8D, 0xBB,       /*          mov   y, #$BB */
    0xDA, 0xF4,       /*          movw  port0, ya      ready */
    0xE8, 0xCC,       /*          mov   a, #$CC */
    0x2E, 0xF4, 0xFD, /* greet:   cbne  port0, greet */
    0xBA, 0xF6,       /* command: movw  ya, port2 */
    0xDA, 0x00,       /*          movw  place, ya */
    0xE8, 0x00,       /*          mov   a, #0 */
    0x5D,             /*          mov   x, a           the count that is due */
    0xEB, 0xF5,       /*          mov   y, port1       0 to run, or else to load */
    0xFA, 0xF4, 0xF4, /*          mov   port0, port0 */
    0xD0, 0x03,       /*          bne   load */
    0x1F, 0x00, 0x00, /*          jmp   [!place+x] */
    0xFD,             /* load:    mov   y, a           0 from here on */
    0x2E, 0xF4, 0xFD, /* first:   cbne  port0, first */
    0xE4, 0xF5,       /* take:    mov   a, port1 */
    0xD8, 0xF4,       /*          mov   port0, x */
    0x3D,             /*          inc   x */
    0xD7, 0x00,       /*          mov   [place]+y, a */
    0x3A, 0x00,       /*          incw  place */
    0x3E, 0xF4,       /* listen:  cmp   x, port0 */
    0xF0, 0xF3,       /*          beq   take */
    0x30, 0xDC,       /*          bmi   command        the count has jumped ahead */
    0x2F, 0xF8,       /*          bra   listen */
    0x00,
    0xC0, 0xFF,       /* the reset vector */
};
// clang-format on

/* ---- Timers ---- */

static uint32_t timer_shift(uint32_t number)
{
    return number == 2 ? 4 : 7;
}

/* A timer's clock ticks in the first cycle of each of its periods. */
static uint64_t ticks_by(uint32_t number, uint64_t cycle)
{
    return (cycle + (1U << timer_shift(number)) - 1) >> timer_shift(number);
}

static bool test_runs_timers(uint8_t test)
{
    return (test & (TEST_HALT_TIMERS | TEST_RUN_TIMERS)) == TEST_RUN_TIMERS;
}

static bool timer_runs(const SnesApuState *state, uint32_t number)
{
    return state->control >> number & 1 && test_runs_timers(state->test);
}

/* The count must meet the divider exactly, so it goes the long way round if it is past it. */
static uint32_t ticks_to_output(const ApuTimer *timer)
{
    return (uint8_t)(timer->divider - timer->count - 1) + 1;
}

static void add_ticks(ApuTimer *timer, uint64_t ticks)
{
    if (ticks < ticks_to_output(timer)) {
        timer->count += ticks;
        return;
    }
    const uint64_t rest = ticks - ticks_to_output(timer);
    const uint32_t period = timer->divider ? timer->divider : 256;
    timer->output = (timer->output + 1 + rest / period) % 16;
    timer->count = rest % period;
}

static void run_timer(SnesApuState *state, uint32_t number, uint64_t cycle)
{
    ApuTimer *timer = &state->timers[number];
    if (timer_runs(state, number))
        add_ticks(timer, ticks_by(number, cycle) - ticks_by(number, timer->cycle));
    timer->cycle = cycle;
}

static void run_timers(SnesApuState *state, uint64_t cycle)
{
    for (uint32_t number = 0; number < APU_TIMERS; number++)
        run_timer(state, number, cycle);
}

static uint8_t read_timer(SnesApu *apu, uint32_t number, uint64_t cycle)
{
    ApuTimer *timer = &apu->state->timers[number];
    run_timer(apu->state, number, cycle);
    const uint8_t output = timer->output;
    const uint64_t next = (ticks_by(number, cycle) + ticks_to_output(timer) - 1)
                          << timer_shift(number);
    apu->bus.steady_until = output ? 0 : MIN(apu->bus.steady_until, next);
    timer->output = 0;
    return output;
}

/* ---- Memory ---- */

static void run_dsp(SnesApu *apu, uint64_t cycle)
{
    dsp_run(&apu->state->dsp, apu->state->ram, &apu->speaker, cycle);
    apu->bus.steady_until = 0;
}

static void mark_rows(SnesApu *apu, uint32_t address, uint32_t size)
{
    bool *special = apu->bus.special;
    const uint32_t first = address / SPC700_ROW;
    const uint32_t count = MAX(size / SPC700_ROW, 1);
    const uint32_t before_end = MIN(count, sizeof apu->bus.special - first);
    memset(special + first, true, before_end);
    memset(special, true, count - before_end);
}

/* The DSP may lag behind the SPC700, except where that reads what the echo may have written. */
static void mark_special_rows(SnesApu *apu)
{
    const Dsp *dsp = &apu->state->dsp;
    const DspEcho *echo = &dsp->echo;
    memset(apu->bus.special, false, sizeof apu->bus.special);
    if (!(echo->read_only && dsp->registers[DSP_FLG] & FLG_ECHO_READ_ONLY)) {
        const uint32_t size = MAX(echo->length, dsp->registers[DSP_EDL] % 16 * DSP_ECHO_UNIT);
        mark_rows(apu, echo->address, 0);
        mark_rows(apu, echo->page * 256, size);
        mark_rows(apu, dsp->registers[DSP_ESA] * 256, size);
    }
    mark_rows(apu, REGISTER_TEST, 0);
    mark_rows(apu, BOOT_ADDRESS, sizeof boot_program);
}

static uint8_t read_register(SnesApu *apu, uint16_t address, uint64_t cycle)
{
    const SnesApuState *state = apu->state;
    switch (address) {
    case REGISTER_DSP_ADDRESS: return state->dsp_address;
    case REGISTER_DSP_DATA:
        run_dsp(apu, cycle);
        return state->dsp.registers[state->dsp_address % DSP_REGISTERS];
    case REGISTER_PORTS ... REGISTER_SPARE - 1: return state->inputs[address - REGISTER_PORTS];
    case REGISTER_SPARE ... REGISTER_DIVIDERS - 1: return state->spare[address - REGISTER_SPARE];
    case REGISTER_COUNTS ... 0xFF: return read_timer(apu, address - REGISTER_COUNTS, cycle);
    default: return 0;
    }
}

static bool is_register(uint16_t address)
{
    return address / SPC700_ROW == REGISTER_TEST / SPC700_ROW;
}

static uint8_t read_bus(Spc700Bus *bus, uint16_t address, uint64_t cycle)
{
    SnesApu *apu = (SnesApu *)bus;
    if (is_register(address))
        return read_register(apu, address, cycle);
    if (address >= BOOT_ADDRESS && apu->state->control & CONTROL_BOOT)
        return boot_program[address - BOOT_ADDRESS];
    run_dsp(apu, cycle);
    return apu->state->ram[address];
}

/* TEST gates the timers' clocks. To shut one off while it is high makes it fall, which is a tick.
 */
static void write_test(SnesApuState *state, uint8_t value, uint64_t cycle)
{
    run_timers(state, cycle);
    for (uint32_t number = 0; number < APU_TIMERS; number++) {
        const bool is_high = (cycle - 1) >> (timer_shift(number) - 1) & 1;
        if (is_high && timer_runs(state, number) && !test_runs_timers(value))
            add_ticks(&state->timers[number], 1);
    }
    state->test = value;
}

static void write_control(SnesApuState *state, uint8_t value, uint64_t cycle)
{
    run_timers(state, cycle);
    for (uint32_t number = 0; number < APU_TIMERS; number++) {
        if ((value & ~state->control) >> number & 1)
            state->timers[number].count = state->timers[number].output = 0;
    }
    for (uint32_t port = 0; port < APU_PORTS; port++) {
        if (value & CONTROL_CLEAR_PORTS << port / 2)
            state->inputs[port] = 0;
    }
    state->control = value;
}

static void write_dsp(SnesApu *apu, uint8_t address, uint8_t value)
{
    if (address >= DSP_REGISTERS)
        return;
    dsp_write(&apu->state->dsp, address, value);
    if (address == DSP_FLG || address == DSP_ESA || address == DSP_EDL)
        mark_special_rows(apu);
}

static void write_register(SnesApu *apu, uint16_t address, uint8_t value, uint64_t cycle)
{
    SnesApuState *state = apu->state;
    switch (address) {
    case REGISTER_TEST: write_test(state, value, cycle); break;
    case REGISTER_CONTROL: write_control(state, value, cycle); break;
    case REGISTER_DSP_ADDRESS: state->dsp_address = value; break;
    case REGISTER_DSP_DATA: write_dsp(apu, state->dsp_address, value); break;
    case REGISTER_PORTS ... REGISTER_SPARE - 1:
        state->outputs[address - REGISTER_PORTS] = value;
        break;
    case REGISTER_SPARE ... REGISTER_DIVIDERS - 1:
        state->spare[address - REGISTER_SPARE] = value;
        break;
    case REGISTER_DIVIDERS ... REGISTER_COUNTS - 1:
        run_timer(state, address - REGISTER_DIVIDERS, cycle);
        state->timers[address - REGISTER_DIVIDERS].divider = value;
        break;
    default: break;
    }
}

/* Any byte may be part of a sample, so the DSP catches up first. RAM lies under everything. */
static void write_bus(Spc700Bus *bus, uint16_t address, uint8_t value, uint64_t cycle)
{
    SnesApu *apu = (SnesApu *)bus;
    run_dsp(apu, cycle);
    if (apu->state->test & TEST_WRITE_RAM)
        apu->state->ram[address] = value;
    if (is_register(address))
        write_register(apu, address, value, cycle);
}

/* ---- The console's side ---- */

static void restart(SnesApu *apu)
{
    SnesApuState *state = apu->state;
    state->cpu = (Spc700){.cycle = state->cpu.cycle, .pc = BOOT_ADDRESS};
    state->test = TEST_WRITE_RAM | TEST_RUN_TIMERS;
    state->control = CONTROL_BOOT;
    memset(state->inputs, 0, sizeof state->inputs);
    memset(state->outputs, 0, sizeof state->outputs);
    dsp_reset(&state->dsp);
    snes_apu_state_changed(apu);
}

void snes_apu_power(SnesApu *apu, SnesApuState *state, const Machine *machine)
{
    const uint64_t clock_rate = machine->info.clock_rate;
    memset(state, 0, sizeof *state);
    *apu = (SnesApu){
        .bus = {.memory = state->ram, .read = read_bus, .write = write_bus},
        .state = state,
        .speaker = {machine, (clock_rate << 32) / APU_CYCLE_RATE},
        .clock_cycles = (uint64_t)(((unsigned __int128)APU_CYCLE_RATE << 64) / clock_rate),
    };
    restart(apu);
}

void snes_apu_reset(SnesApu *apu, uint64_t clock)
{
    snes_apu_run(apu, clock);
    restart(apu);
}

void snes_apu_state_changed(SnesApu *apu)
{
    memset(apu->speaker.level, 0, sizeof apu->speaker.level);
    mark_special_rows(apu);
}

static void run_cpu(SnesApu *apu, uint64_t clock)
{
    const uint64_t cycle = (uint64_t)((unsigned __int128)clock * apu->clock_cycles >> 64);
    if (apu->state->cpu.cycle < cycle)
        spc700_run(&apu->state->cpu, &apu->bus, cycle);
}

void snes_apu_run(SnesApu *apu, uint64_t clock)
{
    run_cpu(apu, clock);
    run_timers(apu->state, apu->state->cpu.cycle);
    run_dsp(apu, apu->state->cpu.cycle);
}

uint8_t snes_apu_read(SnesApu *apu, uint64_t clock, uint32_t port)
{
    run_cpu(apu, clock);
    return snes_apu_peek(apu, port);
}

void snes_apu_write(SnesApu *apu, uint64_t clock, uint32_t port, uint8_t value)
{
    run_cpu(apu, clock);
    apu->state->inputs[port % APU_PORTS] = value;
}

uint8_t snes_apu_peek(const SnesApu *apu, uint32_t port)
{
    return apu->state->outputs[port % APU_PORTS];
}
