/* Runs clang's unoptimised IR for a processor with 16-bit pointers, which the host cannot do. It
 * shares nothing with the compiler under test. */
#pragma once

#include <glib.h>

/* Runs main(), and returns the program's reports. NULL if it takes too long, or does what C leaves
 * undefined. */
GStrv interpret(const char *bitcode_path);
