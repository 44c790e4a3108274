/* Times steps of work on the main thread, and the stalls within them. A stall is the time from one
 * wait for events to the next. */
#pragma once

/* From here on the main loop is watched. With --verbose, each long stall is printed as a range for
 * `perf report --time`, given a recording made with `-k mono`. */
void stopwatch_start(void);
/* Forgets the step so far. */
void stopwatch_restart(void);
/* Prints a line for the step, with the memory now in use, and begins the next. */
void stopwatch_report(const char *step);
