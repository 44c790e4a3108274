/* The interrupt controller, which hands each request to a micro DMA channel or to a handler. */
#include "emulation/ngpc/ngpc.h"

enum {
    LEVEL_BITS = 0x07,
    REQUEST_BIT = 0x08,
    HIGHEST_LEVEL = 6, /* which micro DMA has; 7 turns a source off, like 0 */
    VECTOR_BITS = 0x1F,
    DISPATCH_STATES = 10, /* for the BIOS to pass an interrupt on to the game's vector */
    NO_CHANNEL = NGPC_DMA_CHANNELS,
};

typedef struct Source {
    const char *name;
    uint8_t port, shift; /* of its half of a register */
    uint8_t start_vector;
    uint8_t user_vector;
} Source;

static const Source sources[NGPC_INTERRUPTS] = {
    {"VBlank", NGPC_INTE45, 0, 0x0B, 5},       {"Z80", NGPC_INTE45, 4, 0x0C, 6},
    {"Timer 0", NGPC_INTET01, 0, 0x10, 7},     {"Timer 1", NGPC_INTET01, 4, 0x11, 8},
    {"Timer 2", NGPC_INTET23, 0, 0x12, 9},     {"Timer 3", NGPC_INTET23, 4, 0x13, 10},
    {"DMA 0 end", NGPC_INTETC01, 0, 0xFF, 14}, {"DMA 1 end", NGPC_INTETC01, 4, 0xFF, 15},
    {"DMA 2 end", NGPC_INTETC23, 0, 0xFF, 16}, {"DMA 3 end", NGPC_INTETC23, 4, 0xFF, 17},
};

static uint32_t level_of(const Ngpc *ngpc, NgpcInterrupt interrupt)
{
    const Source *source = &sources[interrupt];
    const uint32_t level = ngpc->ports[source->port] >> source->shift & LEVEL_BITS;
    return level > HIGHEST_LEVEL ? 0 : level;
}

static uint32_t channel_of(const Ngpc *ngpc, NgpcInterrupt interrupt)
{
    uint32_t channel = 0;
    while (channel < NO_CHANNEL &&
           (ngpc->ports[NGPC_DMA0V + channel] & VECTOR_BITS) != sources[interrupt].start_vector)
        channel++;
    return channel;
}

bool ngpc_interrupt_matters(const Ngpc *ngpc, NgpcInterrupt interrupt)
{
    return level_of(ngpc, interrupt) || channel_of(ngpc, interrupt) != NO_CHANNEL;
}

void ngpc_request(Ngpc *ngpc, NgpcInterrupt interrupt)
{
    ngpc->system.requested |= 1U << interrupt;
}

/* ---- Serving ---- */

/* Returns NGPC_INTERRUPTS if the processor will take none. */
static NgpcInterrupt most_urgent(const Ngpc *ngpc)
{
    NgpcInterrupt best = NGPC_INTERRUPTS;
    if (ngpc->cpu.mode == TLCS900_LOCKED || ngpc->cpu.mask > HIGHEST_LEVEL)
        return best;
    uint32_t needed = MAX(ngpc->cpu.mask, 1);
    for (uint32_t left = ngpc->system.requested; left; left &= left - 1) {
        const NgpcInterrupt interrupt = __builtin_ctz(left);
        if (channel_of(ngpc, interrupt) != NO_CHANNEL)
            return interrupt;
        if (level_of(ngpc, interrupt) >= needed) {
            best = interrupt;
            needed = level_of(ngpc, interrupt) + 1;
        }
    }
    return best;
}

bool ngpc_interrupt_is_due(const Ngpc *ngpc)
{
    return most_urgent(ngpc) != NGPC_INTERRUPTS;
}

/* A channel is to be stopped as VBlank begins and armed again afterwards. The last line's signal
 * is for the first line of the picture. */
static void check_vblank_rule(Ngpc *ngpc, uint32_t number)
{
    NgpcChannel *channel = &ngpc->system.channels[number];
    const uint64_t frame = ngpc_frame_at(ngpc->cpu.clock);
    const uint32_t line = ngpc_line_at(ngpc->cpu.clock);
    const bool in_vblank = line >= NGPC_HEIGHT && line < NGPC_LINES - 1;
    if (frame < channel->faulted_until || (!in_vblank && frame == channel->armed_frame))
        return;
    channel->faulted_until = frame + 1;
    ngpc_report_fault(ngpc, FAULT_DMA_IN_VBLANK,
                      (ProbeEvent){.pc = channel->armed_pc, .address = number});
}

static void transfer(Ngpc *ngpc, uint32_t channel)
{
    check_vblank_rule(ngpc, channel);
    if (!tlcs900_transfer(&ngpc->bus, channel))
        return;
    ngpc->ports[NGPC_DMA0V + channel] = 0;
    ngpc_request(ngpc, NGPC_INTERRUPT_DMA_END + channel);
}

bool ngpc_interrupt_serve(Ngpc *ngpc)
{
    const NgpcInterrupt interrupt = most_urgent(ngpc);
    if (interrupt == NGPC_INTERRUPTS)
        return false;
    ngpc->system.requested &= ~(1U << interrupt);
    const uint32_t channel = channel_of(ngpc, interrupt);
    if (channel != NO_CHANNEL) {
        transfer(ngpc, channel);
        return true;
    }
    const Source *source = &sources[interrupt];
    const uint8_t *vector = &ngpc->ram[NGPC_USER_VECTORS - NGPC_RAM + 4 * source->user_vector];
    tlcs900_interrupt(&ngpc->bus, tlcs900_load(vector, 4), level_of(ngpc, interrupt),
                      DISPATCH_STATES, source->name);
    return true;
}

/* ---- Registers ---- */

void ngpc_interrupt_set_level(Ngpc *ngpc, NgpcInterrupt interrupt, uint8_t level)
{
    const Source *source = &sources[interrupt];
    const uint8_t others = ngpc->ports[source->port] & ~(LEVEL_BITS << source->shift);
    ngpc_bus_write(ngpc, source->port, others | level << source->shift | REQUEST_BIT * 0x11);
}

uint8_t ngpc_interrupt_read(const Ngpc *ngpc, uint8_t port)
{
    uint8_t value = ngpc->ports[port];
    for (NgpcInterrupt i = 0; i < NGPC_INTERRUPTS; i++) {
        if (sources[i].port == port && ngpc->system.requested >> i & 1)
            value |= REQUEST_BIT << sources[i].shift;
    }
    return value;
}

/* A 0 in a request's bit withdraws it. */
void ngpc_interrupt_write(Ngpc *ngpc, uint8_t port, uint8_t value)
{
    if (port >= NGPC_DMA0V) {
        NgpcChannel *channel = &ngpc->system.channels[port - NGPC_DMA0V];
        channel->armed_frame = ngpc_frame_at(ngpc->cpu.clock);
        channel->armed_pc = ngpc->cpu.pc;
        ngpc->ports[port] = value;
        return;
    }
    ngpc->ports[port] = value & LEVEL_BITS * 0x11;
    for (NgpcInterrupt i = 0; i < NGPC_INTERRUPTS; i++) {
        if (sources[i].port == port && !(value >> sources[i].shift & REQUEST_BIT))
            ngpc->system.requested &= ~(1U << i);
    }
}
