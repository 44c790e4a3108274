/* The SNES: its state, and the wiring between its chips. docs/snes.md describes the model. */
#pragma once

#include "emulation/console.h"
#include "emulation/cpu/wdc65816.h"
#include "emulation/snes/apu.h"
#include "emulation/snes/cartridge.h"
#include "emulation/snes/dma.h"
#include "emulation/snes/io.h"
#include "emulation/snes/ppu.h"
#include "emulation/snes/timing.h"

enum {
    SNES_RAM_SIZE = 0x20000,
    SNES_RAM_ADDRESS = 0x7E0000,
    SNES_LOW_RAM_SIZE = 0x2000, /* which shows at the foot of most banks */
    SNES_BANK_SIZE = 0x10000,
    SNES_PAGE_BITS = 13,
    SNES_PAGE_SIZE = 1 << SNES_PAGE_BITS,
    SNES_PAGES = WDC65816_ADDRESSES >> SNES_PAGE_BITS,
};

/* Clocks in a CPU cycle. */
enum {
    SNES_FAST_CYCLE = 6,
    SNES_SLOW_CYCLE = 8,
    SNES_PAD_CYCLE = 12,
};

typedef struct SnesState {
    uint64_t clock;
    Wdc65816 cpu;
    uint8_t data_bus;
    SnesTiming timing;
    SnesIo io;
    SnesDma dma;
    SnesPpu ppu;
    uint8_t ram[SNES_RAM_SIZE];
    SnesApuState apu;
} SnesState;

/* The search for wait loops. */
typedef struct SnesTrial {
    bool running;
    bool disturbed;         /* something has happened that might not happen again */
    bool met_hdma;          /* which leaves its mark on the open bus and in its own registers */
    uint32_t clocks;        /* of the CPU's own cycles, without what held it up */
    uint64_t repeats_until; /* what has been read stays the same until this clock */
    uint64_t next;
    uint32_t last_loop;
} SnesTrial;

struct Snes {
    Machine machine;
    bool pal;
    SnesCartridge cartridge;
    SnesApu apu;

    uint64_t next_due; /* the earliest of the timing's events */
    /* A cycle that ends before this clock, in plain memory, has only to be counted. */
    uint64_t quiet_until;
    uint64_t stop_clock;
    bool stop_asked; /* by the probe */
    uint32_t instruction_pc;
    SnesTrial trial;
    SnesTransfer transfer;

    /* Plain memory; NULL where an access has to go through snes_bus_read() or snes_bus_write(). */
    const uint8_t *readable[SNES_PAGES];
    uint8_t *writable[SNES_PAGES];
    uint8_t page_clocks[SNES_PAGES];

    /* By the low 16 bits of pc: the bank, 1, and the widths with which a probed run last came. */
    uint16_t widths_seen[SNES_BANK_SIZE];
    SnesScreen screen;

    SnesState state;
    uint8_t cartridge_ram[];
};

/* ---- bus.c ---- */

void snes_bus_map(Snes *snes);
/* After MEMSEL has changed. */
void snes_bus_set_speeds(Snes *snes);
uint32_t snes_bus_clocks(const Snes *snes, uint32_t address);
/* One whole cycle of the CPU, with whatever falls due in it. */
uint8_t snes_bus_read(Snes *snes, uint32_t address);
void snes_bus_write(Snes *snes, uint32_t address, uint8_t value);
void snes_bus_idle(Snes *snes);
void snes_bus_last_idle(Snes *snes);
/* An access by a DMA, which takes no time. A `port` is the low byte of $21xx. */
uint8_t snes_bus_read_memory(Snes *snes, uint32_t address);
void snes_bus_write_memory(Snes *snes, uint32_t address, uint8_t value);
uint8_t snes_bus_read_port(Snes *snes, uint8_t port);
void snes_bus_write_port(Snes *snes, uint8_t port, uint8_t value);
uint8_t snes_bus_peek(const Snes *snes, uint32_t address);
Place snes_bus_locate(const Snes *snes, uint32_t address);

/* Lets time go by, to which DRAM refresh may add. */
static inline void snes_pass(Snes *snes, uint32_t clocks)
{
    snes->state.clock += clocks;
    if (snes->state.clock >= snes->next_due)
        snes_timing_attend(snes);
}

/* Clocks since the line began. */
static inline uint32_t snes_line_clock(const Snes *snes)
{
    return snes->state.clock - snes->state.timing.line_start;
}

/* Has the next cycle take the long way, and so find out what has changed. */
static inline void snes_stir(Snes *snes)
{
    snes->quiet_until = 0;
}

/* What a wait loop has just read will be the same until then. */
static inline void snes_repeats_until(Snes *snes, uint64_t clock)
{
    snes->trial.repeats_until = MIN(snes->trial.repeats_until, clock);
}

/* Whether the CPU is halted, or stands aside for a DMA. */
static inline bool snes_is_held(const Snes *snes)
{
    return snes->state.cpu.halt != WDC65816_RUNNING || snes->state.dma.phase != DMA_IDLE;
}

/* Whether each cycle has work to do beside its access. */
static inline bool snes_is_busy(const Snes *snes)
{
    const SnesState *state = &snes->state;
    return state->timing.nmi_pending | state->timing.interrupt_due |
           (state->timing.irq_flag & !state->cpu.irq_masked) | state->dma.hdma_pending |
           state->dma.phase | state->io.maths_steps | state->timing.cycles_to_lost_poll;
}

/* ---- addresses.c ---- */

/* From an address on the bus to the one that probes and inspection use, and back. */
uint32_t snes_usual_address(const Snes *snes, uint32_t address);
uint32_t snes_true_address(const Snes *snes, uint32_t address);

/* ---- cpu_plain.c and cpu_probed.c ---- */

/* One instruction, and more while all is quiet and the probe does not watch the next. */
void snes_cpu_run(Snes *snes);
void snes_cpu_run_probed(Snes *snes);
void snes_cpu_interrupt(Snes *snes, Wdc65816Interrupt interrupt);

/* ---- run.c ---- */

MachineStop snes_run_until(Snes *snes, uint64_t clock);
void snes_restart_trials(Snes *snes);

/* ---- report.c ---- */

static inline bool snes_probes(const Snes *snes, ProbeKind kind)
{
    return G_UNLIKELY(snes->machine.probe) && snes->machine.probe->kinds & PROBE_BIT(kind);
}

static inline bool snes_watches(const Snes *snes, ProbeKind kind, uint16_t address)
{
    return G_UNLIKELY(snes->machine.probe) &&
           snes->machine.probe->watched[address] & PROBE_BIT(kind);
}

/* Fills in pc, sp and, if it is 0, the clock. The address is one on the bus. */
void snes_report(Snes *snes, ProbeEvent event);
/* For the kinds whose place is that of their address. */
void snes_report_at(Snes *snes, ProbeKind kind, uint32_t address, uint8_t value, const char *name);
void snes_report_register(Snes *snes, uint16_t address, uint8_t value);
/* A byte goes through a PPU port to `place`, or is `lost` because the PPU is drawing. */
void snes_report_video_write(Snes *snes, uint8_t port, Place place, uint8_t value, bool lost);
/* Tells of the bytes that a DMA has written since it last did. */
void snes_report_transfer(Snes *snes);
