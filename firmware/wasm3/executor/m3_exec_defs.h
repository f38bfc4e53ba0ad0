// The machine that wasm3's operations run on: it takes the place of wasm3's header of this name.
// The generated executor.c includes it first, and the other headers here after the cart's tables.
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "cart.h"

typedef int8_t i8;
typedef uint8_t u8;
typedef int16_t i16;
typedef uint16_t u16;
typedef int32_t i32;
typedef uint32_t u32;
typedef uint64_t u64;

typedef const u8 *pc_t;
typedef u32 *m3stack_t;
typedef void (*IM3Operation)(void);

#define INLINE static inline __attribute__((always_inline))
// One copy that all operations share, which some carts never use.
#define SHARED static __attribute__((noinline, unused))

#ifdef __ARM_ARCH_7M__

// The whole machine lives in registers that C functions and interrupts preserve. Thumb's short
// encodings reach only r0-r7; the table is the one that never needs them.
register pc_t _pc __asm__("r4");
register m3stack_t _sp __asm__("r5");
register u32 accumulator __asm__("r6");
register u8 *linear_memory __asm__("r7");
register const IM3Operation *operation_table __asm__("r8");

// Every operation ends in a tail call to one of these two: the first is faster, the second smaller.
INLINE void dispatch(void) {
  operation_table[*_pc++]();
}

SHARED void shared_dispatch(void) {
  dispatch();
}

#else

static pc_t _pc;
static m3stack_t _sp;
static u32 accumulator;
static u8 *linear_memory;
static const IM3Operation *operation_table;

// Sanitizers prevent tail calls, so on the build machine each operation returns to a loop.
INLINE void dispatch(void) {}
INLINE void shared_dispatch(void) {}

#endif

// A trap is a tail call too. Were it known not to return, each operation that can trap would save
// its return address first.
#define TRAP(name, cause)                                                                          \
  static __attribute__((noipa, unused)) void name(void) {                                          \
    cart_trapped(cause);                                                                           \
  }
TRAP(m3Err_trapOutOfBoundsMemoryAccess, "out of bounds")
TRAP(m3Err_trapDivisionByZero, "divide by zero")
TRAP(m3Err_trapIntegerOverflow, "integer overflow")
TRAP(m3Err_trapUnreachable, "unreachable")
TRAP(m3Err_trapStackOverflow, "stack overflow")
#define newTrap(trap) return trap()
