/* Random C programs that mean the same to any compiler whose signed arithmetic wraps round. */
#pragma once

#include <stdint.h>

/* It starts from programs/differential.h, and reports a digest after each function. */
char *program_write(uint32_t seed, uint32_t function_count);
