/* Frames and interrupts.
 *
 * A game is a loop that reads the pad, updates, draws and calls system_wait_vblank(). What it drew
 * reaches the screen in that call, all together, while the console is not drawing.
 */
#ifndef CARTWRIGHT_SYSTEM_H
#define CARTWRIGHT_SYSTEM_H

#include <cartwright/types.h>

typedef void (*SystemCallback)(void);

/* The interrupt hooks, in the order in which they run. */
#define SYSTEM_HOOK_SOUND 0
#define SYSTEM_HOOK_EVENTS 1
#define SYSTEM_HOOK_GAME 2
#define SYSTEM_HOOKS 3

extern u16 kq_system_frame;

/* Zeroes the frame count and forgets the callback. The hardware is ready before main() starts, so
 * a game need not call this. */
void system_init(void);

/* Ends the frame: sleeps until the next VBlank, in which sprites, palettes, scrolling and queued
 * tiles are sent. Turns the display on if it is off. Then counts the frame and runs the callback.
 */
void system_wait_vblank(void);

/* Calls system_wait_vblank() `frames` times. */
void system_wait_frames(u8 frames);

/* Sets a function that system_wait_vblank() calls before it returns, or none for NULL. It does
 * not run in an interrupt, so it may call anything but the wait itself. */
void system_set_vblank_callback(SystemCallback callback);

/* The number of finished system_wait_vblank() calls, and its low byte. */
u16 system_get_frame(void);
u8 system_get_frame8(void);

/* 1 on every console but the monochrome Game Boy. */
u8 system_has_colour(void);

/* 1 on a console made for 50 Hz television: a PAL NES or a Dendy. */
u8 system_is_pal(void);

/* Sets a function that the VBlank interrupt calls, in slow frames too, or none for NULL. Games use
 * SYSTEM_HOOK_GAME. A hook interrupts the game anywhere: keep it short, and do not draw in it. */
void system_set_interrupt_hook(u8 slot, SystemCallback hook);

/* Keep the hooks from running between these two calls, which may nest: hand the first one's result
 * to the second. If a VBlank passes in between, the hooks run when they are resumed. */
u8 system_suspend_hooks(void);
void system_resume_hooks(u8 state);

/* Let the processor take interrupts, as it does from the start, or stop it. Frame waits work
 * either way. On the NES they do nothing: use system_suspend_hooks(). */
void system_enable_interrupts(void);
void system_disable_interrupts(void);

/* Other names for the same calls */
#define gb_init system_init
#define gb_wait_vblank system_wait_vblank
#define gb_set_vblank_callback system_set_vblank_callback
#define gb_frame_count system_get_frame
#define gb_enable_interrupts system_enable_interrupts
#define gb_disable_interrupts system_disable_interrupts
#define fc_init system_init
#define fc_wait_vblank system_wait_vblank
#define fc_set_vblank_callback system_set_vblank_callback
#define fc_frame_count system_get_frame

#endif
