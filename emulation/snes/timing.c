#include "emulation/snes/snes.h"

/* Clocks into a line. */
enum {
    NMI_FLAG_AT = 2,
    FIRST_IRQ_AT = 10,
    IRQ_DELAY = 14,
    HDMA_SETUP_AT = 12,
    PADS_AT = 130,
    REFRESH_AT = 538,
    HDMA_AT = 1104,
    FIRST_LONG_DOT_AT = 1292,
    SECOND_LONG_DOT_AT = 1310,
};

enum {
    REFRESH_CLOCKS = 40,
    SHORT_LINE = 240,
    LONG_LINE = 311,
};

/* ---- Lines ---- */

/* One line in two fields is a dot off, to keep the colour carrier in step. */
static uint32_t line_length(const Snes *snes)
{
    const SnesTiming *timing = &snes->state.timing;
    if (!timing->odd_field || timing->interlaced != snes->pal)
        return SNES_LINE_CLOCKS;
    if (snes->pal)
        return SNES_LINE_CLOCKS + (timing->line == LONG_LINE) * SNES_DOT_CLOCKS;
    return SNES_LINE_CLOCKS - (timing->line == SHORT_LINE) * SNES_DOT_CLOCKS;
}

static uint32_t field_lines(const Snes *snes)
{
    const SnesTiming *timing = &snes->state.timing;
    return snes->machine.info.lines + (timing->interlaced && !timing->odd_field);
}

uint32_t snes_timing_dot(const Snes *snes)
{
    uint32_t clock = snes_line_clock(snes);
    if (line_length(snes) >= SNES_LINE_CLOCKS)
        clock -= 2 * (clock > FIRST_LONG_DOT_AT) + 2 * (clock > SECOND_LONG_DOT_AT);
    return clock / SNES_DOT_CLOCKS;
}

/* The timer's last two dots come round so late that they fall in the next line. A short line and a
 * field's last line never reach the second. */
static uint64_t irq_in_line(const Snes *snes)
{
    const SnesIo *io = &snes->state.io;
    const SnesTiming *timing = &snes->state.timing;
    const uint8_t control = io->registers[SNES_NMITIMEN];
    if (!(control & NMITIMEN_IRQS))
        return SNES_NEVER;
    const uint32_t dot = control & NMITIMEN_H_IRQ ? snes_io_timer(io, SNES_HTIME) : 0;
    const uint32_t clock = dot ? IRQ_DELAY + dot * SNES_DOT_CLOCKS : FIRST_IRQ_AT;
    const uint32_t line = snes_io_timer(io, SNES_VTIME) + clock / SNES_LINE_CLOCKS;
    const bool after_short =
        !snes->pal && timing->odd_field && !timing->interlaced && timing->line == SHORT_LINE + 1;
    const uint32_t dots = SNES_LINE_DOTS - (after_short || timing->line == 0);
    if (dot >= dots || (control & NMITIMEN_V_IRQ && line != timing->line))
        return SNES_NEVER;
    return timing->line_start + clock % SNES_LINE_CLOCKS;
}

static uint64_t hdma_in_line(const Snes *snes)
{
    const SnesTiming *timing = &snes->state.timing;
    const bool runs = !timing->vblank && snes_hdma_channels(&snes->state.dma);
    return runs ? timing->line_start + HDMA_AT : SNES_NEVER;
}

static uint64_t hdma_setup_at(const SnesTiming *timing)
{
    return timing->line_start + HDMA_SETUP_AT + timing->line_start % SNES_SLOW_CYCLE;
}

static void plan(Snes *snes, SnesEvent event, uint64_t clock)
{
    snes->state.timing.due[event] = clock > snes->state.clock ? clock : SNES_NEVER;
    snes_timing_attend(snes);
}

void snes_timing_plan_irq(Snes *snes)
{
    plan(snes, SNES_EVENT_IRQ, irq_in_line(snes));
}

/* A write to HDMAEN that ends on the very clock of a line's transfer is still in time for it. */
void snes_timing_plan_hdma(Snes *snes)
{
    if (hdma_in_line(snes) == snes->state.clock)
        snes->state.dma.hdma_pending = HDMA_LINE;
    if (snes->state.timing.line > 0 || snes->state.clock >= hdma_setup_at(&snes->state.timing))
        plan(snes, SNES_EVENT_HDMA, hdma_in_line(snes));
}

static void begin_field(Snes *snes)
{
    SnesTiming *timing = &snes->state.timing;
    timing->line = 0;
    timing->vblank = timing->nmi_flag = false;
    timing->odd_field = !timing->odd_field;
    timing->interlaced = snes->state.ppu.setup.registers[SNES_SETINI] & SETINI_INTERLACE;
    snes_ppu_begin_field(snes);
    snes->trial.disturbed = true;
}

static void begin_vblank(Snes *snes)
{
    SnesTiming *timing = &snes->state.timing;
    snes_ppu_end_field(snes);
    timing->vblank = true;
    timing->frame++;
    timing->due[SNES_EVENT_NMI_FLAG] = timing->line_start + NMI_FLAG_AT;
    timing->due[SNES_EVENT_NMI] = timing->line_start + NMI_FLAG_AT + SNES_FLAG_HOLD;
    timing->due[SNES_EVENT_PADS] = (timing->line_start + PADS_AT) | (SNES_PAD_BIT_CLOCKS - 1);
    snes->stop_clock = 0;
}

static void plan_line(Snes *snes)
{
    SnesTiming *timing = &snes->state.timing;
    const uint64_t start = timing->line_start;
    timing->due[SNES_EVENT_LINE] = start + line_length(snes);
    /* Refresh keeps to the DMA's beat of eight clocks. */
    timing->due[SNES_EVENT_REFRESH] = start + REFRESH_AT - start % SNES_SLOW_CYCLE;
    timing->due[SNES_EVENT_HDMA] = timing->line ? hdma_in_line(snes) : hdma_setup_at(timing);
    timing->due[SNES_EVENT_IRQ] = irq_in_line(snes);
}

static void begin_line(Snes *snes, uint64_t clock)
{
    SnesTiming *timing = &snes->state.timing;
    const bool overscan = snes->state.ppu.setup.registers[SNES_SETINI] & SETINI_OVERSCAN;
    timing->line_start = clock;
    if (++timing->line == field_lines(snes))
        begin_field(snes);
    else if (!timing->vblank &&
             timing->line >= (overscan ? SNES_OVERSCAN_VBLANK_LINE : SNES_VBLANK_LINE))
        begin_vblank(snes);
    plan_line(snes);
}

void snes_timing_power_on(Snes *snes)
{
    for (SnesEvent event = 0; event < SNES_EVENTS; event++)
        snes->state.timing.due[event] = SNES_NEVER;
    plan_line(snes);
}

/* ---- Events ---- */

static void request_hdma(Snes *snes, uint64_t clock)
{
    SnesTiming *timing = &snes->state.timing;
    SnesDma *dma = &snes->state.dma;
    if (clock - timing->line_start == HDMA_AT) {
        dma->hdma_pending = HDMA_LINE;
        return;
    }
    dma->hdma_ended = dma->hdma_transfers = 0;
    dma->hdma_pending = dma->hdma_enabled ? HDMA_SETUP : HDMA_NOTHING;
    timing->due[SNES_EVENT_HDMA] = hdma_in_line(snes);
}

static void happen(Snes *snes, SnesEvent event, uint64_t clock)
{
    SnesTiming *timing = &snes->state.timing;
    snes->trial.disturbed |= event > SNES_EVENT_HDMA;
    switch (event) {
    case SNES_EVENT_LINE: begin_line(snes, clock); break;
    case SNES_EVENT_REFRESH: snes->state.clock += REFRESH_CLOCKS; break;
    case SNES_EVENT_HDMA: request_hdma(snes, clock); break;
    case SNES_EVENT_IRQ:
        timing->irq_raised_at = timing->irq_flag ? timing->irq_raised_at : clock;
        timing->irq_flag = true;
        break;
    case SNES_EVENT_NMI_FLAG: timing->nmi_flag = true; break;
    case SNES_EVENT_NMI:
        timing->nmi_pending |= (snes->state.io.registers[SNES_NMITIMEN] & NMITIMEN_NMI) != 0;
        break;
    default: snes_io_scan_pads(snes, clock); break;
    }
}

void snes_timing_attend(Snes *snes)
{
    uint64_t *due = snes->state.timing.due;
    for (;;) {
        SnesEvent first = 0;
        uint64_t clock = due[0];
        for (SnesEvent event = 1; event < SNES_EVENTS; event++) {
            first = due[event] < clock ? event : first;
            clock = MIN(clock, due[event]);
        }
        snes->next_due = clock;
        if (clock > snes->state.clock)
            return;
        due[first] = SNES_NEVER;
        happen(snes, first, clock);
    }
}

bool snes_timing_irq_line(const Snes *snes)
{
    const SnesTiming *timing = &snes->state.timing;
    return timing->irq_flag && snes->state.clock >= timing->irq_raised_at + SNES_FLAG_HOLD;
}

/* ---- Looking ahead ---- */

/* No line before this one starts or ends a VBlank, or has an IRQ. */
static uint32_t next_eventful_line(const Snes *snes)
{
    const SnesTiming *timing = &snes->state.timing;
    const uint8_t control = snes->state.io.registers[SNES_NMITIMEN];
    const uint32_t irq_line = snes_io_timer(&snes->state.io, SNES_VTIME);
    uint32_t line = timing->vblank ? field_lines(snes) : SNES_VBLANK_LINE;
    if ((control & NMITIMEN_IRQS) == NMITIMEN_H_IRQ)
        line = 0;
    else if (control & NMITIMEN_V_IRQ && irq_line >= timing->line)
        line = MIN(line, irq_line);
    return MAX(line, timing->line + 1U);
}

uint32_t snes_timing_spare_clocks(const Snes *snes, uint64_t limit)
{
    const SnesTiming *timing = &snes->state.timing;
    const uint64_t lines = next_eventful_line(snes) - timing->line;
    limit = MIN(limit, timing->line_start + lines * SNES_LINE_CLOCKS - SNES_DOT_CLOCKS);
    if (hdma_in_line(snes) != SNES_NEVER)
        limit = MIN(limit, hdma_in_line(snes) + SNES_LINE_CLOCKS);
    for (SnesEvent event = SNES_EVENT_HDMA; event < SNES_EVENTS; event++)
        limit = MIN(limit, timing->due[event]);
    if (limit <= snes->state.clock)
        return 0;
    const uint32_t span = limit - 1 - snes->state.clock;
    const uint32_t refreshes = span / (SNES_LINE_CLOCKS - 2 * SNES_SLOW_CYCLE) + 1;
    return span - MIN(span, refreshes * REFRESH_CLOCKS);
}
