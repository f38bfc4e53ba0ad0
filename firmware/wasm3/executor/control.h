// What holds pointers in wasm3, rewritten for packed code: calls, branch tables and traps. Every
// function's slots have a fixed place, so a call only copies arguments and notes where to return.
#pragma once

#include "operands.h"

// The address that a cart's exports return to: the first byte of the dictionary, whose entry 0 is
// word 0, and so reads as Exit.
enum { EXIT_ADDRESS = 0 };

INLINE pc_t code_at(u32 address) {
  return (pc_t)dictionary + address;
}

#ifdef __ARM_ARCH_7M__
#define LINK_TO(pc) (pc)
#define PC_OF(link) (link)
#else
#define LINK_TO(pc) (Link)((pc) - (pc_t)cart.dictionary)
#define PC_OF(link) ((pc_t)cart.dictionary + (link))
#endif

INLINE void push_return(pc_t pc) {
  *returns++ = LINK_TO(pc);
}

INLINE pc_t pop_return(void) {
  return PC_OF(*--returns);
}

// A function begins with its count of parameters. If it has any, the word of the first lies before.
INLINE Word *parameters_of(pc_t function) {
  return words + function[-1];
}

SHARED void call(pc_t function);
SHARED void stage(u32 value);

INLINE void call_import(u32 number, const Word *arguments) {
  cart.stopped = returns;
  accumulator = (u32)cart_import(number, (const i32 *)arguments);
  cart.stopped = NULL;
}

// The table is its last index, then a distance for each case; the last case is the default.
INLINE pc_t case_of(u32 index, pc_t table) {
  return _pc + i16_at(table + 1 + (index < *table ? index : *table) * sizeof(i16));
}

// A trap is a tail call too. Were it known not to return, each operation that can trap would save
// its return address first.
#define EACH_TRAP(X)                                                                               \
  X(m3Err_trapOutOfBoundsMemoryAccess, "out of bounds")                                            \
  X(m3Err_trapDivisionByZero, "divide by zero")                                                    \
  X(m3Err_trapIntegerOverflow, "integer overflow")                                                 \
  X(m3Err_trapUnreachable, "unreachable")                                                          \
  X(m3Err_trapStackOverflow, "stack overflow")                                                     \
  X(m3Err_trapNoFunction, "no such function")
#define DECLARE_TRAP(name, cause) static __attribute__((noipa)) void name(void);
EACH_TRAP(DECLARE_TRAP)
// V8 does not tell a NaN from a number that is too large, either.
#define m3Err_trapIntegerConversion m3Err_trapIntegerOverflow
#define newTrap(trap) return trap()
