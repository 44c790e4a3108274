/* Chooses what goes on: the CPU, a DMA, or only time, because the CPU is waiting. */
#include <string.h>

#include "emulation/snes/snes.h"

enum {
    TRIAL_INSTRUCTIONS = 24,
    /* After one has failed. A loop that watches a register fails each time that it changes. */
    TRIAL_REST_CLOCKS = 4096,
    REGISTER_REST_CLOCKS = 256,
};

/* Takes any interrupt, and so arrives at the instruction that runs next. */
static void finish_instruction(Snes *snes)
{
    SnesTiming *timing = &snes->state.timing;
    if (snes_is_held(snes))
        return;
    if (timing->interrupt_due) {
        const Wdc65816Interrupt interrupt = timing->nmi_pending ? WDC65816_NMI : WDC65816_IRQ;
        timing->nmi_pending = false;
        snes->trial.disturbed = true;
        snes_cpu_interrupt(snes, interrupt);
    }
    const uint32_t pc = wdc65816_pc(&snes->state.cpu);
    if (snes_watches(snes, PROBE_EXECUTE, pc)) {
        snes->instruction_pc = pc;
        snes_report_at(snes, PROBE_EXECUTE, pc, snes_bus_peek(snes, pc), NULL);
    }
}

static void run_cpu(Snes *snes)
{
    if (snes->machine.probe)
        snes_cpu_run_probed(snes);
    else
        snes_cpu_run(snes);
    finish_instruction(snes);
}

/* ---- Waiting ---- */

static void skip_turns(Snes *snes, uint32_t period, uint64_t limit)
{
    if (snes_is_busy(snes))
        return;
    const uint32_t spare = snes_timing_spare_clocks(snes, MIN(limit, snes->stop_clock));
    snes_pass(snes, spare - spare % period);
}

static void report_idle(Snes *snes, uint64_t start, uint32_t pc)
{
    if (!snes_probes(snes, PROBE_IDLE))
        return;
    snes->instruction_pc = pc;
    snes_report(snes, (ProbeEvent){.kind = PROBE_IDLE,
                                   .clock = start,
                                   .address = pc,
                                   .length = snes->state.clock - start,
                                   .place = snes_bus_locate(snes, pc)});
}

/* WAI ends two cycles after either line has fallen, even if the IRQ is masked. */
static void stay_halted(Snes *snes)
{
    Wdc65816 *cpu = &snes->state.cpu;
    const SnesTiming *timing = &snes->state.timing;
    const uint64_t start = snes->state.clock;
    while (cpu->halt && snes->state.clock < snes->stop_clock) {
        if (cpu->halt == WDC65816_WAITING && (timing->nmi_pending || snes_timing_irq_line(snes))) {
            cpu->halt = WDC65816_RUNNING;
            snes_bus_idle(snes);
        } else if (!timing->irq_flag) {
            skip_turns(snes, SNES_FAST_CYCLE, SNES_NEVER);
        }
        snes_bus_idle(snes);
    }
    report_idle(snes, start, wdc65816_pc(cpu) - (cpu->pc > 0));
}

/* Steps through one turn of a loop. If that brings back the same registers and disturbs nothing,
 * every turn until the next event will be the same, and only time has to pass. */
static bool turn_repeats(Snes *snes)
{
    SnesTrial *trial = &snes->trial;
    const Wdc65816 before = snes->state.cpu;
    trial->disturbed = trial->met_hdma = false;
    trial->clocks = 0;
    trial->repeats_until = SNES_NEVER;
    for (uint32_t i = 0; i < TRIAL_INSTRUCTIONS && !trial->disturbed; i++) {
        if (snes_is_held(snes) || snes->state.clock >= snes->stop_clock)
            return false;
        run_cpu(snes);
        if (memcmp(&before, &snes->state.cpu, sizeof before) == 0)
            return !trial->disturbed;
    }
    return false;
}

static void try_wait_loop(Snes *snes)
{
    SnesTrial *trial = &snes->trial;
    bool repeated = false;
    for (uint64_t start = snes->state.clock; turn_repeats(snes); start = snes->state.clock) {
        if (!trial->met_hdma || trial->repeats_until == SNES_NEVER)
            skip_turns(snes, trial->clocks, trial->repeats_until);
        report_idle(snes, start, wdc65816_pc(&snes->state.cpu));
        repeated = true;
    }
    trial->running = false;
    trial->next = snes->state.clock + (repeated ? REGISTER_REST_CLOCKS : TRIAL_REST_CLOCKS);
}

/* No snapshot holds the search, so each frame begins it afresh, and has the same idle time when it
 * is run again. The short rest lets the NMI come first. */
void snes_restart_trials(Snes *snes)
{
    snes->trial = (SnesTrial){.next = snes->state.clock + REGISTER_REST_CLOCKS};
}

/* ---- Runs ---- */

static void advance(Snes *snes)
{
    snes_stir(snes);
    if (!snes_is_held(snes)) {
        run_cpu(snes);
        if (snes->trial.running)
            try_wait_loop(snes);
        return;
    }
    if (snes->state.dma.phase != DMA_IDLE)
        snes_dma_run(snes);
    else
        stay_halted(snes);
    finish_instruction(snes);
}

MachineStop snes_run_until(Snes *snes, uint64_t clock)
{
    const SnesState *state = &snes->state;
    const uint64_t frame = state->timing.frame;
    snes->stop_clock = clock;
    snes->stop_asked = false;
    while (state->clock < snes->stop_clock)
        advance(snes);
    snes_ppu_catch_up(snes);
    snes_apu_run(&snes->apu, state->clock);
    if (state->timing.frame != frame)
        snes_restart_trials(snes);
    if (snes->stop_asked)
        return STOP_PROBE;
    return state->timing.frame != frame ? STOP_FRAME : STOP_CLOCK;
}
