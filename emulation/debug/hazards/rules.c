/* Rules of a console's frame, whose breaking the machine sees for itself. */
#include "emulation/debug/hazards/log.h"

static bool report(void *observer, const ProbeEvent *event)
{
    HazardLog *log = observer;
    switch (event->value) {
    case FAULT_WATCHDOG_STARVED:
        return hazard_log_raise(log, HAZARD_WATCHDOG_STARVED, event, 0, event->length);
    case FAULT_DMA_IN_VBLANK:
        return hazard_log_raise(log, HAZARD_DMA_IN_VBLANK, event, 0, event->address);
    case FAULT_PAD_READ_TWICE:
        return hazard_log_raise(log, HAZARD_INPUT_READ_TWICE, event, event->address, 0);
    default: return false;
    }
}

static void *create(Session *session)
{
    return session_hold(session, &hazard_log_observer);
}

static void destroy(void *observer)
{
    session_release(((HazardLog *)observer)->session, &hazard_log_observer);
}

/* All that it gathers is in the log, but it has to hear the past again to put it there. */
static void keep(void *observer G_GNUC_UNUSED, Archive *archive G_GNUC_UNUSED)
{
}

const ObserverClass rule_hazards_observer = {
    .create = create,
    .destroy = destroy,
    .kinds = PROBE_BIT(PROBE_FAULT),
    .report = report,
    .keep = keep,
};
