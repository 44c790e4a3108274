/* The main loop: the processor runs or waits until the next event is due. */
#include <string.h>

#include "emulation/ngpc/ngpc.h"

enum {
    WATCHDOG_ENABLED = 0x80, /* in NGPC_WDMOD */
    WATCHDOG_FOOD = 0x4E,
    WATCHDOG_OFF = 0xB1,
    /* The first is what a game is told to keep to. The console's own limit is longer, and is not
     * known exactly. */
    WATCHDOG_STARVED_MS = 100,
    WATCHDOG_FATAL_MS = 1000,
    CLOCKS_PER_MS = NGPC_CLOCK_RATE / 1000,
};

void ngpc_schedule(Ngpc *ngpc, NgpcEvent event, uint64_t clock)
{
    ngpc->due[event] = clock;
    ngpc->next_due = clock;
    for (NgpcEvent other = 0; other < NGPC_EVENTS; other++)
        ngpc->next_due = MIN(ngpc->next_due, ngpc->due[other]);
    ngpc->bus.deadline = MIN(ngpc->bus.deadline, clock);
}

/* ---- The watchdog ---- */

static uint64_t watchdog_due(const NgpcSystem *system)
{
    const uint64_t allowed = system->watchdog_starved ? WATCHDOG_FATAL_MS : WATCHDOG_STARVED_MS;
    return system->watchdog_armed ? system->watchdog_fed + allowed * CLOCKS_PER_MS : NGPC_NEVER;
}

/* Feeding only puts the event off, which is found out when it comes. */
void ngpc_watchdog_write(Ngpc *ngpc, uint8_t port, uint8_t value)
{
    NgpcSystem *system = &ngpc->system;
    const bool arms = port == NGPC_WDMOD && value & WATCHDOG_ENABLED && !system->watchdog_armed;
    ngpc->bus.loop.disturbed |= ngpc->ports[port] ^ value;
    ngpc->ports[port] = value;
    if (port == NGPC_WDCR && value == WATCHDOG_OFF && !(ngpc->ports[NGPC_WDMOD] & WATCHDOG_ENABLED))
        system->watchdog_armed = false;
    if (!arms && (port == NGPC_WDMOD || value != WATCHDOG_FOOD))
        return;
    const bool sooner = arms || system->watchdog_starved;
    system->watchdog_fed = ngpc->cpu.clock;
    system->watchdog_armed |= arms;
    system->watchdog_starved = false;
    if (sooner)
        ngpc_schedule(ngpc, NGPC_EVENT_WATCHDOG, watchdog_due(system));
}

static void check_watchdog(Ngpc *ngpc)
{
    NgpcSystem *system = &ngpc->system;
    if (ngpc->cpu.clock < watchdog_due(system))
        return;
    if (system->watchdog_starved) {
        system->watchdog_expired = ngpc->cpu.mode != TLCS900_LOCKED;
        ngpc_switch_off(ngpc);
        return;
    }
    system->watchdog_starved = true;
    if (ngpc->cpu.mode != TLCS900_LOCKED)
        ngpc_report_fault(ngpc, FAULT_WATCHDOG_STARVED,
                          (ProbeEvent){.length = WATCHDOG_STARVED_MS});
}

/* The raster goes on, so that frames still end, with nothing in the window and a black border. */
void ngpc_switch_off(Ngpc *ngpc)
{
    ngpc_bus_write(ngpc, NGPC_SOUND_POWER, 0);
    ngpc_bus_write(ngpc, NGPC_Z80_POWER, 0);
    ngpc_video_catch_up(ngpc);
    memset(ngpc->video.registers, 0, sizeof ngpc->video.registers);
    memset(&ngpc->video.colours[2 * NGPC_BORDER_COLOURS], 0, 2);
    ngpc_screen_refresh(ngpc);
    ngpc->system.watchdog_armed = false;
    ngpc->cpu.mode = TLCS900_LOCKED;
    ngpc->bus.deadline = 0;
}

/* ---- Events ---- */

void ngpc_schedule_all(Ngpc *ngpc)
{
    ngpc_schedule(ngpc, NGPC_EVENT_VBLANK, ngpc->system.next_vblank);
    ngpc_schedule(ngpc, NGPC_EVENT_TIMERS, ngpc_timers_next_interrupt(ngpc, 0));
    ngpc_schedule(ngpc, NGPC_EVENT_SOUND, ngpc_sound_next_event(ngpc));
    ngpc_schedule(ngpc, NGPC_EVENT_WATCHDOG, watchdog_due(&ngpc->system));
}

/* No snapshot holds what is known of a wait loop, so each frame finds that out afresh, and its idle
 * time is the same when it is run again. */
static void begin_vblank(Ngpc *ngpc)
{
    NgpcSystem *system = &ngpc->system;
    tlcs900_forget_loop(&ngpc->bus);
    system->next_vblank += NGPC_FRAME_CLOCKS;
    system->pad_read = false;
    ngpc->ram[NGPC_PAD - NGPC_RAM] = ngpc->buttons;
    if (NGPC_REGISTER(&ngpc->video, NGPC_INT_CONTROL) & NGPC_VBLANK_ENABLED)
        ngpc_request(ngpc, NGPC_INTERRUPT_VBLANK);
}

static void handle_events(Ngpc *ngpc)
{
    const uint64_t now = ngpc->cpu.clock;
    if (now < ngpc->next_due)
        return;
    if (now >= ngpc->due[NGPC_EVENT_TIMERS]) {
        ngpc_timers_catch_up(ngpc, 0, now);
        ngpc_schedule(ngpc, NGPC_EVENT_TIMERS, ngpc_timers_next_interrupt(ngpc, 0));
    }
    if (now >= ngpc->due[NGPC_EVENT_SOUND]) {
        ngpc_sound_catch_up(ngpc);
        ngpc_schedule(ngpc, NGPC_EVENT_SOUND, ngpc_sound_next_event(ngpc));
    }
    if (now >= ngpc->due[NGPC_EVENT_VBLANK]) {
        begin_vblank(ngpc);
        ngpc_schedule(ngpc, NGPC_EVENT_VBLANK, ngpc->system.next_vblank);
    }
    if (now >= ngpc->due[NGPC_EVENT_WATCHDOG]) {
        check_watchdog(ngpc);
        ngpc_schedule(ngpc, NGPC_EVENT_WATCHDOG, watchdog_due(&ngpc->system));
    }
}

/* ---- The loop ---- */

bool ngpc_is_waiting(const Ngpc *ngpc)
{
    return ngpc->cpu.mode != TLCS900_RUNNING || ngpc_interrupt_is_due(ngpc);
}

static void stand_by(Ngpc *ngpc)
{
    const uint64_t start = ngpc->cpu.clock;
    ngpc->cpu.clock = MAX(ngpc->bus.deadline, start + 1);
    if (tlcs900_wants(&ngpc->bus, PROBE_IDLE))
        tlcs900_report(
            &ngpc->bus,
            &(ProbeEvent){.kind = PROBE_IDLE, .clock = start, .length = ngpc->cpu.clock - start});
}

static void advance(Ngpc *ngpc, uint64_t limit)
{
    ngpc->bus.deadline = MIN(ngpc->next_due, limit);
    if (!ngpc_interrupt_serve(ngpc)) {
        if (ngpc->cpu.mode < TLCS900_HALTED)
            tlcs900_run(&ngpc->bus);
        else
            stand_by(ngpc);
    }
    handle_events(ngpc);
    if (ngpc->bus.probe && !ngpc_is_waiting(ngpc))
        tlcs900_announce(&ngpc->bus);
}

MachineStop ngpc_run_until(Machine *machine, uint64_t clock)
{
    Ngpc *ngpc = (Ngpc *)machine;
    Tlcs900Bus *bus = &ngpc->bus;
    const uint64_t frame_end = ngpc->system.next_vblank;
    bus->probe = machine->probe;
    bus->stop_asked = false;
    bus->announced = NGPC_NEVER;
    ngpc_mixer_refresh(ngpc);

    while (ngpc->cpu.clock < MIN(clock, frame_end) && !bus->stop_asked)
        advance(ngpc, clock);
    ngpc_video_catch_up(ngpc);
    ngpc_timers_catch_up(ngpc, 0, ngpc->cpu.clock);
    ngpc_sound_catch_up(ngpc);
    ngpc_psg_catch_up(ngpc, ngpc->cpu.clock);

    bus->probe = NULL;
    if (bus->stop_asked)
        return STOP_PROBE;
    return ngpc->cpu.clock < frame_end ? STOP_CLOCK : STOP_FRAME;
}
