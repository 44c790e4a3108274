/* The TLCS-900's dealings with the outside: devices, probes, interrupts, micro DMA, and skipping
 * idle loops. */
#include <string.h>

#include "emulation/cpu/tlcs900_core.h"

enum {
    INTERRUPT_STATES = 18,
    TRANSFER_STATES = 8,
    LONG_TRANSFER_STATES = 12,
    COUNTING_STATES = 5,
};

typedef enum TransferMode {
    DESTINATION_RISES,
    DESTINATION_FALLS,
    SOURCE_RISES,
    SOURCE_FALLS,
    BOTH_FIXED,
    COUNTING,
} TransferMode;

/* ---- Reports ---- */

void tlcs900_report(Tlcs900Bus *bus, ProbeEvent *event)
{
    if (!event->pc)
        event->pc = bus->cpu->pc;
    if (!event->clock)
        event->clock = bus->cpu->clock;
    event->sp = tlcs900_get(bus->cpu, TLCS900_XSP, 4) & TLCS900_ADDRESS_MASK;
    bus->loop.singular = true;
    if (bus->probe->report(bus->probe->listener, event)) {
        bus->stop_asked = true;
        bus->deadline = 0;
    }
}

static void report_address(Tlcs900Bus *bus, ProbeKind kind, uint32_t address, uint8_t value)
{
    tlcs900_report(bus, &(ProbeEvent){.kind = kind,
                                      .address = address,
                                      .value = value,
                                      .length = 1,
                                      .place = bus->locate(bus, address)});
}

void tlcs900_report_arrival(Tlcs900Bus *bus, ProbeKind kind)
{
    report_address(bus, kind, bus->next_pc, 0);
}

/* A function that begins with a wait loop jumps to its own watched address on every turn. The probe
 * can do without the repeats. */
void tlcs900_report_jump(Tlcs900Bus *bus)
{
    const bool singular = bus->loop.singular || bus->next_pc != bus->loop.head;
    tlcs900_report_arrival(bus, PROBE_JUMP);
    bus->loop.singular = singular;
}

void tlcs900_announce(Tlcs900Bus *bus)
{
    const Tlcs900 *cpu = bus->cpu;
    if (!is_watched(bus, PROBE_EXECUTE, cpu->pc) || bus->announced == cpu->clock)
        return;
    bus->announced = cpu->clock;
    report_address(bus, PROBE_EXECUTE, cpu->pc, 0);
}

/* Listeners think in bytes, as on the other consoles. */
static void report_access(Tlcs900Bus *bus, ProbeKind kind, uint32_t address, uint32_t value,
                          uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        if (is_watched(bus, kind, address + i))
            report_address(bus, kind, (address + i) & TLCS900_ADDRESS_MASK, value >> 8 * i);
    }
}

/* ---- Accesses ---- */

uint32_t tlcs900_read_slowly(Tlcs900Bus *bus, uint32_t address, uint32_t size)
{
    address &= TLCS900_ADDRESS_MASK;
    const uint32_t value = bus->read(bus, address, size);
    if (is_narrow(bus, address))
        wait_for_narrow_read(bus->cpu, size);
    if (bus->probe)
        report_access(bus, PROBE_READ, address, value, size);
    return value;
}

void tlcs900_write_slowly(Tlcs900Bus *bus, uint32_t address, uint32_t value, uint32_t size)
{
    address &= TLCS900_ADDRESS_MASK;
    if (bus->probe)
        report_access(bus, PROBE_WRITE, address, value, size);
    if (in_window(&bus->ram, address, size))
        write_ram(bus, address, value, size);
    else
        bus->write(bus, address, value, size);
}

/* ---- Idle loops ---- */

static void report_idle(Tlcs900Bus *bus)
{
    if (tlcs900_wants(bus, PROBE_IDLE))
        tlcs900_report(bus, &(ProbeEvent){.kind = PROBE_IDLE,
                                          .clock = bus->loop.clock,
                                          .length = bus->cpu->clock - bus->loop.clock});
}

/* Called when a backward jump arrives where the last one did, with memory as it was then. If the
 * registers are unchanged too, each further turn must be the same as the last until the deadline
 * comes or something that it reads changes, so those turns need not be run. One is left over, for
 * a loop that feeds the watchdog to do so at the right time. */
void tlcs900_skip_idle_turns(Tlcs900Bus *bus)
{
    Tlcs900 *cpu = bus->cpu;
    Tlcs900Loop *loop = &bus->loop;
    if (loop->noted && memcmp(loop->registers, cpu->registers, sizeof cpu->registers) == 0) {
        const uint64_t turn = cpu->clock - loop->clock;
        const uint64_t limit = MIN(bus->deadline, loop->stable_until);
        if (!loop->singular && limit >= cpu->clock + 2 * turn)
            cpu->clock += ((limit - cpu->clock) / turn - 1) * turn;
        loop->idle = true;
        loop->turn = turn;
    } else {
        memcpy(loop->registers, cpu->registers, sizeof cpu->registers);
    }
    if (loop->idle)
        report_idle(bus);
    loop->clock = cpu->clock;
    loop->stable_until = UINT64_MAX;
    loop->noted = true;
    loop->singular = false;
}

/* An idle loop stays idle on both sides of an interrupt. With one on every line, the turns that it
 * takes to prove that again would add up. Returns the loop's head, or 0. */
static uint32_t break_off_loop(Tlcs900Bus *bus)
{
    const Tlcs900Loop *loop = &bus->loop;
    if (!loop->idle || loop->disturbed || bus->cpu->clock - loop->clock > loop->turn)
        return 0;
    report_idle(bus);
    return loop->head;
}

void tlcs900_resume_loop(Tlcs900Bus *bus)
{
    Tlcs900Loop *loop = &bus->loop;
    loop->head = loop->broken_off;
    loop->idle = loop->broken_off != 0;
    loop->disturbed = !loop->idle;
    loop->noted = false;
    loop->broken_off = 0;
    loop->clock = bus->cpu->clock;
}

/* ---- Interrupts and micro DMA ---- */

void tlcs900_enter(Tlcs900Bus *bus, uint32_t back)
{
    tlcs900_forget_loop(bus);
    push(bus, back, 4);
    push(bus, tlcs900_status(bus->cpu), 2);
    step_register(bus->cpu, TLCS900_INTNEST, 1, 2);
}

void tlcs900_interrupt(Tlcs900Bus *bus, uint32_t handler, uint32_t level, uint32_t dispatch_states,
                       const char *name)
{
    Tlcs900 *cpu = bus->cpu;
    handler &= TLCS900_ADDRESS_MASK;
    const uint64_t start = cpu->clock;
    const uint32_t idle_head = break_off_loop(bus);
    tlcs900_spend(cpu, dispatch_states + INTERRUPT_STATES);
    tlcs900_enter(bus, cpu->pc);
    bus->loop.broken_off = idle_head;
    cpu->mask = level + 1;
    cpu->mode = TLCS900_RUNNING;
    if (tlcs900_wants(bus, PROBE_INTERRUPT))
        tlcs900_report(bus, &(ProbeEvent){.kind = PROBE_INTERRUPT,
                                          .clock = start,
                                          .address = handler,
                                          .place = bus->locate(bus, handler),
                                          .name = name});
    cpu->pc = handler;
}

/* A program that waits while transfers go on is still waiting. */
bool tlcs900_transfer(Tlcs900Bus *bus, uint32_t channel)
{
    Tlcs900 *cpu = bus->cpu;
    const uint32_t disturbed = bus->loop.disturbed;
    const uint32_t source = TLCS900_DMAS + 4 * channel;
    const uint32_t destination = TLCS900_DMAD + 4 * channel;
    const uint32_t setting = tlcs900_get(cpu, TLCS900_DMAM + 4 * channel, 1);
    const uint32_t mode = setting >> 2 & 7;
    const uint32_t size = 1U << MIN(setting & 3, 2);
    if (mode >= COUNTING) {
        tlcs900_spend(cpu, COUNTING_STATES);
        step_register(cpu, source, 1, 4);
    } else {
        tlcs900_spend(cpu, size == 4 ? LONG_TRANSFER_STATES : TRANSFER_STATES);
        const uint32_t value = read_memory(bus, tlcs900_get(cpu, source, 4), size);
        write_memory(bus, tlcs900_get(cpu, destination, 4), value, size);
    }
    bus->loop.disturbed = disturbed;
    if (mode < BOTH_FIXED)
        step_register(cpu, mode >= SOURCE_RISES ? source : destination,
                      mode == DESTINATION_FALLS || mode == SOURCE_FALLS ? -size : size, 4);
    return step_register(cpu, TLCS900_DMAC + 4 * channel, UINT32_MAX, 2) == 0;
}
