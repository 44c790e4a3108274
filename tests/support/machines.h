/* What the tests of every core ask of a machine. Each call fails the test if it cannot be done. */
#pragma once

#include "emulation/machine.h"

Machine *machine_of_rom(GBytes *rom, const char *model);
void run_frames(Machine *machine, uint32_t frames);
uint32_t peek_word(const Machine *machine, uint32_t address);
uint32_t register_value(const Machine *machine, const char *name);
/* By its place in the list that machine_register() gives. */
uint32_t register_at(const Machine *machine, uint32_t index);
