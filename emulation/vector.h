/* Marks a routine written with the compiler's vector extensions. It is compiled once for each
 * instruction set named here, and the loader picks the best that the processor has. */
#pragma once

#if defined(__x86_64__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

/* With a sanitizer's checks in them, whole cores inlined take minutes to compile. */
#ifdef SANITIZED
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

/* The lanes of `table` that `indices` name. */
#ifdef __clang__
#define SHUFFLE(table, indices) __builtin_shufflevector(table, indices)
#else
#define SHUFFLE(table, indices) __builtin_shuffle(table, indices)
#endif
