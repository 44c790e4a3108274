/* A log of named values, markers and failed assertions, which the trace panel shows. A release
 * build records nothing, but still evaluates the values and conditions. */
#ifndef CARTWRIGHT_DEBUG_H
#define CARTWRIGHT_DEBUG_H

#include <cartwright/types.h>

#ifndef DEBUG_TRACE_MAX
#define DEBUG_TRACE_MAX 32 /* 1 to 255; a full log drops new entries */
#endif

#define DEBUG_MARKER_VALUE 0xFFFFU

typedef struct DebugTraceEntry {
    const u8 *name; /* not copied, so use a literal */
    u16 value;
    u16 frame;
} DebugTraceEntry;

extern DebugTraceEntry kq_debug_trace_log[DEBUG_TRACE_MAX];
extern u8 kq_debug_trace_count;
extern u16 kq_debug_frame;
extern u16 kq_debug_last_assert;

/* Empties the log, and zeroes the frame tag and the last assertion code. */
void debug_init(void);
/* Sets the tag that later entries carry. It does not advance by itself. */
void debug_set_frame(u16 frame);
/* Logs a byte. */
void debug_trace_u8(const u8 *name, u8 value);
/* Logs a 16-bit value. */
void debug_trace_u16(const u8 *name, u16 value);
/* Logs a marker, whose value is DEBUG_MARKER_VALUE. */
void debug_mark_frame(const u8 *label);
/* Logs `code` under the name ASSERT and keeps it, even if the log is full. The game carries on. */
void debug_assert_fail(u16 code);
/* The code of the latest failed assertion, or 0. */
u16 debug_get_last_assert(void);
/* How many entries the log holds. */
u8 debug_get_trace_count(void);
/* The log itself, oldest entry first. */
const DebugTraceEntry *debug_get_trace_log(void);

#ifdef CW_RELEASE
#define debug_trace_u8(name, value) ((void)(value))
#define debug_trace_u16(name, value) ((void)(value))
#define debug_mark_frame(label) ((void)0)
#define debug_assert_fail(code) ((void)(code))
#endif

/* Log a value of any integer type, cut to 16 or 8 bits. */
#define KITAQGB_TRACE(name, value) KITAQGB_TRACE_U16(name, value)
#define KITAQGB_TRACE_U16(name, value) debug_trace_u16((const u8 *)(name), (u16)(value))
#define KITAQGB_TRACE_U8(name, value) debug_trace_u8((const u8 *)(name), (u8)(value))
/* Logs a marker. */
#define KITAQGB_MARK_FRAME(label) debug_mark_frame((const u8 *)(label))
/* Logs a failure with code 1 unless the condition holds. */
#define KITAQGB_ASSERT(condition) KITAQGB_ASSERT_CODE(condition, 1)
/* The same with a code of the game's own, which is evaluated only on failure. */
#define KITAQGB_ASSERT_CODE(condition, code) \
    ((condition) ? (void)0 : debug_assert_fail((u16)(code)))

#endif
