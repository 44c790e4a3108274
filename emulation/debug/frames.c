#include "emulation/debug/frames.h"

#include <glib/gi18n.h>
#include <string.h>

/* ---- Frames ---- */

/* The code at `site`, which runs inside the first `depth` calls. */
static Frame frame_at(const Session *session, CodeSite site, uint32_t depth)
{
    const Symbols *symbols = session_symbols(session);
    const CallStack *stack = session_observer(session, &call_stack_observer);
    uint32_t count = 0;
    const CallFrame *calls = stack ? call_stack_frames(stack, &count) : NULL;
    const CallFrame *own = calls && depth > 0 ? &calls[depth - 1] : NULL;
    const CallFrame *next = depth < count ? &calls[depth] : NULL;
    Frame frame = {.function = symbols_at(symbols, site.place),
                   .site = site,
                   .line = symbols_line_at(symbols, site.place),
                   .depth = depth,
                   .is_running = !next};
    frame.name = frame.function ? frame.function->name : own ? own->routine->name : NULL;
    if (next)
        memcpy(frame.registers, next->registers, sizeof frame.registers);
    if (own) {
        frame.has_entry = frame.function && own->routine->symbol == frame.function &&
                          own->caller.address != 0 && !(next && next->jumped);
        frame.sp = own->sp;
        frame.data_sp = own->data_sp;
        frame.data_top = next ? next->data_sp : call_stack_data_sp(stack);
    }
    return frame;
}

static const CallFrame *calls_of(const Session *session, uint32_t *depth)
{
    const CallStack *stack = session_observer(session, &call_stack_observer);
    *depth = 0;
    return stack ? call_stack_frames(stack, depth) : NULL;
}

Frame frames_at_event(const Session *session, const ProbeEvent *event)
{
    uint32_t depth;
    calls_of(session, &depth);
    return frame_at(session, (CodeSite){event->place, event->address}, depth);
}

GArray *frames_read(const Session *session)
{
    const Machine *machine = session_machine(session);
    const uint32_t pc = machine_position(machine).pc;
    GArray *frames = g_array_new(false, false, sizeof(Frame));
    uint32_t depth;
    const CallFrame *calls = calls_of(session, &depth);
    Frame frame = frame_at(session, (CodeSite){machine_locate(machine, pc), pc}, depth);
    g_array_append_val(frames, frame);
    while (depth-- > 0) {
        const CallFrame *call = &calls[depth];
        if (call->routine->kind == ROUTINE_INTERRUPT) {
            frame = (Frame){.name = call->routine->name, .depth = depth + 1, .is_interrupt = true};
            g_array_append_val(frames, frame);
        }
        /* A handler is given the interrupted instruction as its caller, too. */
        const CallFrame *outer = depth > 0 ? call - 1 : NULL;
        const bool is_handler =
            outer && outer->routine->kind == ROUTINE_INTERRUPT && outer->clock == call->clock;
        frame = frame_at(session, call->caller, depth);
        const bool is_plumbing = outer ? outer->routine->kind == ROUTINE_HELPER
                                       : !frame.function || frame.function->kind != SYMBOL_FUNCTION;
        if (!is_handler && !is_plumbing)
            g_array_append_val(frames, frame);
    }
    return frames;
}

uint32_t frames_find_game(const GArray *frames)
{
    for (uint32_t i = 0; i < frames->len; i++) {
        const SourceFile *file = g_array_index(frames, Frame, i).line.file;
        if (file && file->role == SOURCE_GAME)
            return i;
    }
    return 0;
}

/* ---- Scopes ---- */

/* Whether it can be named at that place of its function. */
static bool local_in_scope(const Local *local, const Symbols *symbols, Place place)
{
    const uint32_t line = symbols_line_at(symbols, place).number;
    return local->is_parameter || (line >= local->first_line && line <= local->last_line);
}

const Local *local_find(const Symbols *symbols, Place place, const char *name)
{
    uint32_t count;
    const Local *locals = symbols_locals(symbols, symbols_at(symbols, place), &count);
    while (count-- > 0) {
        if (g_str_equal(locals[count].name, name) && local_in_scope(&locals[count], symbols, place))
            return &locals[count];
    }
    return NULL;
}

/* ---- Values ---- */

static const LocalRange *range_at(const Local *local, const Frame *frame)
{
    const uint32_t offset = frame->site.address - frame->function->address;
    for (uint32_t i = local->range_count; i-- > 0;) {
        if (local->ranges[i].start <= offset)
            return &local->ranges[i];
    }
    return NULL;
}

/* A register of 8 bits goes by its letter, which may be half the name of a pair. */
static uint32_t find_register(const Machine *machine, char letter, MachineRegister *found,
                              uint32_t *shift)
{
    uint32_t index = 0;
    while (machine_register(machine, index, found) && !strchr(found->name, letter))
        index++;
    *shift = found->bits > 8 && found->name[0] == letter ? 8 : 0;
    return index;
}

static uint32_t address_of(Home home, const Frame *frame)
{
    const uint32_t base = home.kind == HOME_STACK        ? frame->sp
                          : home.kind == HOME_DATA_STACK ? frame->data_sp
                                                         : 0;
    return (uint16_t)(base + home.number);
}

/* Returns NULL, or why the byte cannot be had. */
static const char *check_home(Home home, const Frame *frame)
{
    switch (home.kind) {
    case HOME_NONE: return _("optimised away here");
    case HOME_UNSET: return _("not set yet");
    case HOME_CONSTANT:
    case HOME_SIGN: return NULL;
    case HOME_WIDE_REGISTER: /* a frame that has jumped away has none */
        return frame->is_running || frame->has_entry ? NULL
                                                     : _("in a register that a later call uses");
    case HOME_REGISTER:
    case HOME_SHARED: return frame->is_running ? NULL : _("in a register that a later call uses");
    default:
        if (!frame->has_entry)
            return _("no longer on the stack");
        return home.kind == HOME_DATA_STACK && address_of(home, frame) < frame->data_top
                   ? _("not on the stack here")
                   : NULL;
    }
}

static uint8_t read_wide_register(Home home, const Frame *frame, const Machine *machine)
{
    const uint32_t index = (uint32_t)home.number / 4 % WIDE_REGISTERS;
    MachineRegister found = {.value = frame->registers[index]};
    if (frame->is_running)
        machine_register(machine, index, &found);
    return found.value >> 8 * (home.number & 3);
}

static uint8_t read_home(Home home, const Frame *frame, const Machine *machine)
{
    if (home.kind == HOME_CONSTANT)
        return home.number;
    if (home.kind == HOME_WIDE_REGISTER)
        return read_wide_register(home, frame, machine);
    if (home.kind != HOME_REGISTER)
        return machine_peek(machine, address_of(home, frame));
    MachineRegister found;
    uint32_t shift;
    find_register(machine, (char)home.number, &found, &shift);
    return found.value >> shift;
}

const char *local_read(const Local *local, const Frame *frame, const Machine *machine, Value *value)
{
    *value = (Value){.type = local->type, .in_memory = true};
    const LocalRange *range = frame && frame->function ? range_at(local, frame) : NULL;
    if (!range)
        return check_home((Home){HOME_NONE, 0}, frame);
    const Home first = range->homes[0];
    const char *problem = check_home(first, frame);
    if (problem)
        return problem;
    if (range->is_whole) {
        value->address = address_of(first, frame);
        value->place = machine_locate(machine, value->address);
        return NULL;
    }
    uint32_t bits = 0;
    for (uint32_t i = 0; i < MIN(local->type->size, LOCAL_MAX_BYTES); i++) {
        if ((problem = check_home(range->homes[i], frame)))
            return problem;
        const uint8_t sign = i > 0 && bits >> (8 * i - 1) ? UINT8_MAX : 0;
        const Home home = range->homes[i];
        bits |= (uint32_t)(home.kind == HOME_SIGN ? sign : read_home(home, frame, machine))
                << 8 * i;
        bits = i == 1 ? (uint16_t)(bits - range->drift) : bits;
    }
    *value = value_of_bits(local->type, bits);
    return NULL;
}

static void write_home(Home home, const Frame *frame, Machine *machine, uint8_t byte)
{
    if (home.kind != HOME_REGISTER && home.kind != HOME_WIDE_REGISTER) {
        machine_poke(machine, machine_locate(machine, address_of(home, frame)), byte);
        return;
    }
    MachineRegister found;
    uint32_t shift = 8 * (home.number & 3), index = (uint32_t)home.number / 4 % WIDE_REGISTERS;
    if (home.kind == HOME_REGISTER)
        index = find_register(machine, (char)home.number, &found, &shift);
    else
        machine_register(machine, index, &found);
    machine_set_register(machine, index,
                         (found.value & ~(0xFFU << shift)) | (uint32_t)byte << shift);
}

/* The code may keep only a variable's low bytes, and a caller's registers are only a record. */
static bool can_write(const Local *local, const LocalRange *range, const Frame *frame)
{
    for (uint32_t i = 0; i < MIN(local->type->size, LOCAL_MAX_BYTES); i++) {
        const HomeKind kind = range->homes[i].kind;
        if (kind == HOME_CONSTANT || kind == HOME_SIGN ||
            (kind == HOME_WIDE_REGISTER && !frame->is_running))
            return false;
    }
    return range->is_editable;
}

bool local_write(const Local *local, const Frame *frame, Machine *machine, int64_t bits)
{
    Value value;
    if (local_read(local, frame, machine, &value))
        return false;
    const LocalRange *range = range_at(local, frame);
    if (range->is_whole)
        value_store(&value, machine, bits);
    const bool is_editable = can_write(local, range, frame);
    for (uint32_t i = 0; is_editable && i < MIN(local->type->size, LOCAL_MAX_BYTES); i++)
        write_home(range->homes[i], frame, machine, (uint64_t)bits >> 8 * i);
    return range->is_whole || is_editable;
}
