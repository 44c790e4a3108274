#include <cartwright/debug.h>
#include <cartwright/system.h>

#include "scratch.h"

#undef debug_trace_u8
#undef debug_trace_u16
#undef debug_mark_frame
#undef debug_assert_fail

#define KIND_VALUE 1
#define KIND_MARKER 2
#define KIND_ASSERTION 3

DebugTraceEntry kq_debug_trace_log[DEBUG_TRACE_MAX];
u8 kq_debug_trace_count;
u16 kq_debug_frame;
u16 kq_debug_last_assert;

/* Every entry passes through here, whether the log has room or not. The workbench watches for the
 * write of the kind, and so keeps them all. */
DebugTraceEntry kq_debug_latest;
u8 kq_debug_latest_kind;

void debug_init(void)
{
    kq_debug_trace_count = 0;
    kq_debug_frame = 0;
    kq_debug_last_assert = 0;
}

void debug_set_frame(u16 frame)
{
    kq_debug_frame = frame;
}

static u8 hooks; /* suspended from before the latest entry is filled in until it is kept */

/* Appends the latest entry if there is room, and resumes the hooks. */
static void keep_latest(void)
{
    FAST DebugTraceEntry *entry;

    if (kq_debug_trace_count != DEBUG_TRACE_MAX) {
        entry = kq_debug_trace_log + kq_debug_trace_count;
        ++kq_debug_trace_count;
        entry->name = kq_debug_latest.name;
        entry->value = kq_debug_latest.value;
        entry->frame = kq_debug_latest.frame;
    }
    system_resume_hooks(hooks);
}

/* A macro, since cc65 takes longer to pass the arguments than to store them */
#define RECORD(its_name, its_value, kind) \
    do { \
        hooks = system_suspend_hooks(); \
        kq_debug_latest.name = (its_name); \
        kq_debug_latest.value = (its_value); \
        kq_debug_latest.frame = kq_debug_frame; \
        kq_debug_latest_kind = (kind); \
        keep_latest(); \
    } while (0)

void debug_trace_u8(const u8 *name, u8 value)
{
    RECORD(name, value, KIND_VALUE);
}

void debug_trace_u16(const u8 *name, u16 value)
{
    RECORD(name, value, KIND_VALUE);
}

void debug_mark_frame(const u8 *label)
{
    RECORD(label, DEBUG_MARKER_VALUE, KIND_MARKER);
}

void debug_assert_fail(u16 code)
{
    kq_debug_last_assert = code;
    RECORD((const u8 *)"ASSERT", code, KIND_ASSERTION);
}

u16 debug_get_last_assert(void)
{
    return kq_debug_last_assert;
}

u8 debug_get_trace_count(void)
{
    return kq_debug_trace_count;
}

const DebugTraceEntry *debug_get_trace_log(void)
{
    return kq_debug_trace_log;
}
