/* The game library's variables, found by name and read by their types. */
#pragma once

#include "emulation/debug/session.h"
#include "emulation/debug/value.h"

/* A leading * in a name stands for the prefix, which is the console's name where its library has
 * a variable of its own, and otherwise "kq". Returns the name in full, which is never freed. */
const char *library_state_name(const Session *session, const char *name);

/* 0 if the game has no such integer. */
int64_t library_state_number(const Session *session, const char *name);
/* 0 if the struct has no such integer or pointer. */
int64_t library_state_member(const Value *record, const char *name, const Machine *machine);
/* Copies an array, as far as it fits. Returns how many bytes that was: 0 if there is none. */
uint32_t library_state_bytes(const Session *session, const char *name, uint8_t *bytes,
                             uint32_t room);
