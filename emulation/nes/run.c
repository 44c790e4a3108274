/* Chooses how the CPU goes on: quickly, exactly, or not at all because it is only waiting. */
#include <string.h>

#include "emulation/nes/nes.h"

enum {
    TRIAL_INSTRUCTIONS = 24,
    TRIAL_REST_CYCLES = 256, /* after one has failed */
};

/* Takes any interrupt, and so arrives at the instruction that runs next. */
static void finish_instruction(Nes *nes)
{
    if (nes->interrupt_due)
        nes_cpu_interrupt(nes);
    if (nes->state.cycle >= nes->next_event)
        nes_attend(nes);
    if (nes_watches(nes, PROBE_EXECUTE, nes->cpu.pc) && !nes->cpu.jammed) {
        nes->instruction_pc = nes->cpu.pc;
        nes_report_at(nes, PROBE_EXECUTE, nes->cpu.pc, nes_bus_peek(nes, nes->cpu.pc), NULL);
    }
}

static void step(Nes *nes)
{
    nes_cpu_step(nes);
    finish_instruction(nes);
}

static void skip_turns(Nes *nes, uint64_t start, uint64_t limit)
{
    uint64_t *cycle = &nes->state.cycle;
    const uint32_t period = *cycle - start;
    if (limit > *cycle)
        *cycle += (uint32_t)(limit - *cycle) / period * period;
    if (*cycle >= nes->next_event)
        nes_attend(nes);
    if (nes_probes(nes, PROBE_IDLE)) {
        nes->instruction_pc = nes->cpu.pc;
        nes_report(nes, (ProbeEvent){.kind = PROBE_IDLE,
                                     .clock = nes_clock(nes, start),
                                     .address = nes->cpu.pc,
                                     .length = nes_clock(nes, *cycle - start),
                                     .place = nes_bus_locate(nes, nes->cpu.pc)});
    }
}

/* Steps through one turn of a loop. If that brings back the same registers and disturbs nothing,
 * every turn until the next event will be the same, and only time has to pass. */
static void try_wait_loop(Nes *nes)
{
    const Mos6502Saved before = mos6502_save(&nes->cpu);
    const uint64_t start = nes->state.cycle;
    const uint64_t quiet_until = nes_quiet_until(nes);
    const uint64_t event = nes->next_event;
    nes->disturbed = false;
    nes->repeats_until = NEVER;
    for (uint32_t i = 0; i < TRIAL_INSTRUCTIONS && !nes->disturbed; i++) {
        if (nes->state.cycle >= quiet_until)
            return;
        step(nes);
        if (nes->cpu.pc != before.pc || nes->disturbed || nes->state.cycle >= event)
            continue;
        const Mos6502Saved after = mos6502_save(&nes->cpu);
        if (memcmp(&before, &after, sizeof before) == 0) {
            skip_turns(nes, start, MIN(MIN(event, nes->stop_cycle), nes->repeats_until));
            return;
        }
    }
    /* A loop that watches PPUSTATUS is disturbed whenever the forecast runs out. */
    if (nes->repeats_until == NEVER)
        nes->next_trial = nes->state.cycle + TRIAL_REST_CYCLES;
}

static void advance(Nes *nes)
{
    if (nes->state.cycle >= nes_quiet_until(nes)) {
        step(nes);
        return;
    }
    if (nes->cpu.jammed) {
        try_wait_loop(nes);
        return;
    }
    const NesQuickEnd end =
        nes->machine.probe ? nes_cpu_run_quick_probed(nes) : nes_cpu_run_quick(nes);
    if (end == QUICK_REFUSED)
        nes_cpu_step(nes);
    /* An IRQ that is never acknowledged comes back with each RTI, which is a loop as well. */
    const bool loops = end == QUICK_LOOPS || (end == QUICK_REFUSED && nes->interrupt_due &&
                                              nes->state.cycle >= nes->next_trial);
    finish_instruction(nes);
    if (loops)
        try_wait_loop(nes);
}

void nes_settle(Nes *nes)
{
    memset(nes->due, 0, sizeof nes->due);
    nes_attend(nes);
    apu_run(nes, nes->state.cycle, APU_ALL);
    ppu_evaluate(nes);
    nes->derived.status_steady_until = 0;
    nes->state.cpu = mos6502_save(&nes->cpu);
}

MachineStop nes_run_until(Nes *nes, uint64_t clock)
{
    const NesState *state = &nes->state;
    const uint64_t frame = state->ppu.frame;
    nes->stop_cycle = clock / nes->region.cycle_clocks + (clock % nes->region.cycle_clocks != 0);
    nes->stop_asked = false;
    apu_begin_output(nes);
    while (state->cycle < nes->stop_cycle)
        advance(nes);
    nes_settle(nes);
    /* No snapshot holds the rest, and a frame that is run again must have the same idle time. */
    if (state->ppu.frame != frame)
        nes->next_trial = 0;
    if (nes->stop_asked)
        return STOP_PROBE;
    return state->ppu.frame != frame ? STOP_FRAME : STOP_CLOCK;
}
