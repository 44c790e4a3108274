/* The one interface to every console, in three parts: run and snapshot (here) and inspect
 * (inspect.h). Probes (probe.h) report what happens during a run.
 *
 * A machine is deterministic: the same ROM, model, battery and input give the same state, however
 * the run is cut into steps and whichever outputs and probes are on. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

#include "emulation/inspect.h"
#include "emulation/probe.h"

typedef struct Machine Machine;

enum {
    MACHINE_PADS = 2,
    MACHINE_SAMPLE_RATE = 48000,
    MACHINE_MAX_ROM_SIZE = 16 << 20,
};

typedef enum Button {
    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_A = 1 << 4,
    BUTTON_B = 1 << 5,
    BUTTON_X = 1 << 6,
    BUTTON_Y = 1 << 7,
    BUTTON_L = 1 << 8,
    BUTTON_R = 1 << 9,
    BUTTON_SELECT = 1 << 10,
    BUTTON_START = 1 << 11,
} Button;

/* What is fixed for the life of a machine. The clock is the console's own unit of time, and its
 * rate never changes, whatever speed the processor runs at. */
typedef struct MachineInfo {
    const char *console;   /* the target's name: "gb" */
    const char *model;     /* "dmg" */
    const char *title;     /* for people: "Game Boy Color" */
    const char *cartridge; /* the board: "MBC5" */
    uint16_t width, height;
    uint32_t clock_rate;       /* clocks in a second */
    uint32_t frame_clocks;     /* clocks in a usual frame */
    uint16_t lines, line_dots; /* the whole raster; lines from `height` on are not drawn */
    uint16_t vblank_line, vblank_lines;
    uint16_t picture_dot;   /* of a line, at which its first pixel usually comes out */
    uint16_t stack_size;    /* beyond which the CPU's stack wraps round; 0 if it does not */
    uint32_t rom_chip_size; /* what a ROM bank can hold, if its file may stop short of that */
    uint8_t sprites_per_line;
    /* If not 0, a line skips the sprites that are off to the side, and fetches only so many tiles
     * of those that it takes, from the last to the first. */
    uint8_t sprite_tiles_per_line;
    uint8_t pad_count;
    uint16_t buttons; /* the Buttons that its pad has */
    bool has_keyboard;
    bool has_wide_int;  /* C's int and pointers have 32 bits, and not 16 */
    bool runs_from_ram; /* MEMORY_ROM is then a disk, from which the program is loaded */
} MachineInfo;

/* ---- Loading ---- */

/* Recognises the console from the ROM's content. `model` is "dmg", "pal" and so on, or NULL for
 * what the header asks. Errors name the cause; machine_open() also names the file. */
Machine *machine_new(GBytes *rom, const char *model, GError **error);
Machine *machine_open(const char *path, const char *model, GError **error);
/* A second machine in the same state, without the probe, for looking ahead or back. */
Machine *machine_clone(const Machine *machine);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

const MachineInfo *machine_info(const Machine *machine);
/* The file that it was made from, without any patches. */
GBytes *machine_rom(const Machine *machine);
/* Every model of its console, ended by NULL. */
const char *const *machine_models(const Machine *machine);

/* Battery RAM as other emulators store it, or NULL if the cartridge has none. `now` is Unix time,
 * by which a cartridge clock catches up on the time it was off; 0 keeps a run repeatable. */
GBytes *machine_save_battery(const Machine *machine, int64_t now);
bool machine_load_battery(Machine *machine, GBytes *saved, int64_t now, GError **error);

/* ---- Running ---- */

typedef enum MachineOutput {
    OUTPUT_PICTURE = 1 << 0,
    OUTPUT_SOUND = 1 << 1,
    OUTPUT_TAPS = 1 << 2, /* each channel's own wave, beside the sound */
} MachineOutput;

typedef enum MachineStop {
    STOP_CLOCK, /* reached the time asked for */
    STOP_FRAME, /* VBlank began, or a frame's time passed with the display off */
    STOP_PROBE, /* the probe asked to stop */
} MachineStop;

typedef struct MachinePosition {
    uint64_t clock; /* since power-on; a reset does not turn it back */
    uint64_t frame; /* frames finished */
    uint16_t line, dot;
    uint32_t pc, sp;      /* CPU addresses */
    uint8_t cycle_clocks; /* clocks in a CPU cycle, as programmers of this console count them */
    bool waiting;         /* halted, or otherwise not about to run an instruction */
} MachinePosition;

typedef struct MachineSound {
    const int16_t *samples; /* left, right */
    uint32_t count;         /* pairs */
} MachineSound;

/* Picture and sound are on at first. What is off is skipped, and changes no state. */
void machine_set_outputs(Machine *machine, MachineOutput outputs);
/* Bit n takes channel n out of the sound. The game cannot tell. */
void machine_set_muted(Machine *machine, uint32_t channels);
void machine_set_buttons(Machine *machine, uint32_t pad, uint16_t buttons);
/* The newest key that is down, as 7-bit ASCII, or 0 once none is. Each change is a new press. */
void machine_set_key(Machine *machine, uint8_t key);
/* The probe stays the caller's, who may change its masks between runs or from its report. */
void machine_set_probe(Machine *machine, Probe *probe);
/* The reset button; where there is none, off and on again. Battery RAM stays. */
void machine_reset(Machine *machine);

/* Runs to the first instruction boundary at or after `clock`, or to the end of the frame. */
MachineStop machine_run_until(Machine *machine, uint64_t clock);
MachineStop machine_run_frame(Machine *machine);
/* These two return STOP_FRAME if a frame ended on the way. */
MachineStop machine_run_scanline(Machine *machine);
MachineStop machine_run_instruction(Machine *machine);

/* The same two steps, for a caller that has more to do around each machine_run_until(). */
typedef MachineStop MachineRunner(void *data, uint64_t clock);
MachineStop machine_step_scanline(const Machine *machine, MachineRunner *run, void *data);
MachineStop machine_step_instruction(const Machine *machine, MachineRunner *run, void *data);

MachinePosition machine_position(const Machine *machine);
/* Why the processor has stopped until the next reset: the game asked for what is not emulated.
 * NULL if it has not. Time still passes, and the position's pc is the instruction that asked. */
char *machine_failure(const Machine *machine);
/* width × height pixels of 0xFFRRGGBB. In mid-frame, the part not yet drawn is the last frame's. */
const uint32_t *machine_picture(const Machine *machine);
/* A copy with all that the console put out, for the screen and for screenshots. In hi-res,
 * interlace and overscan it has more pixels than the picture, to be shown in the same space. */
uint32_t *machine_full_picture(const Machine *machine, uint32_t *width, uint32_t *height);
/* The sound of the last finished frame, and one channel's level (0 to 255) at each sample of it. */
MachineSound machine_sound(const Machine *machine);
const uint8_t *machine_tap(const Machine *machine, uint32_t channel);

/* ---- Inputs ---- */

/* Save states store these numbers, and those of MemoryKind and Button. */
typedef enum InputKind {
    INPUT_BUTTONS, /* `value` on pad `number` */
    INPUT_RESET,
    INPUT_PATCH,    /* `size` bytes at `place` */
    INPUT_COLOUR,   /* `value` as colour `index` of palette `number` */
    INPUT_REGISTER, /* `value` in register `index`, with `number` as its upper half */
    INPUT_KEY,      /* `value` */
    INPUT_KINDS,
} InputKind;

/* Anything that reaches a running machine from outside. */
typedef struct MachineInput {
    InputKind kind;
    uint16_t number, index, value;
    Place place;
    uint32_t size;
    const uint8_t *bytes;
} MachineInput;

/* Hears of each input; of a patch to ROM, before it takes effect. NULL for none. */
typedef void MachineJournal(void *data, const MachineInput *input);
void machine_set_journal(Machine *machine, MachineJournal *journal, void *data);

/* ---- Snapshots ---- */

/* Plain bytes with no pointers, equal exactly when two machines are in the same state. They hold
 * neither ROM nor picture, and suit only a machine with the same ROM and model. */
size_t machine_snapshot_size(const Machine *machine);
void machine_snapshot(const Machine *machine, void *snapshot);
void machine_restore(Machine *machine, const void *snapshot);
void machine_restore_picture(Machine *machine, const uint32_t *picture);
