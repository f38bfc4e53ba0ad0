// The machine that wasm3's operations run on: it takes the place of wasm3's header of this name.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "executor.h"

typedef int8_t i8;
typedef uint8_t u8;
typedef int16_t i16;
typedef uint16_t u16;
typedef int32_t i32;
typedef uint32_t u32;
typedef uint64_t u64;

typedef const u8 *pc_t;
// A slot, a global, a constant or a field, which need not be aligned.
typedef u32 Word __attribute__((aligned(1)));

#define INLINE static inline __attribute__((always_inline))
// One copy that all operations share.
#define SHARED static __attribute__((noinline))
// A cart's table of operations names it.
#define OPERATION void

#ifdef __ARM_ARCH_7M__
// The whole machine lives in registers that C functions and interrupts preserve. Thumb's short
// encodings reach only r0-r7.
#define MACHINE(declaration, name) register declaration __asm__(name)
typedef pc_t Link;
#else
#define MACHINE(declaration, name) static declaration
// A return address has only a word of the cart's RAM.
typedef u32 Link;
#endif

// The byte after the running instruction's opcode.
MACHINE(pc_t _pc, "r4");
// The cart's RAM. Word 0 is a copy of the register, for tags to find.
MACHINE(Word *words, "r5");
// Addresses in the packed cart count from here.
MACHINE(const u16 *dictionary, "r6");
MACHINE(u32 accumulator, "r7");
MACHINE(const i16 *operation_table, "r8");
MACHINE(u8 *linear_memory, "r9");
MACHINE(u32 memory_length, "r10");
// The next free place on the stack of return addresses, which grows upwards.
MACHINE(Link *returns, "r11");

// What outlasts a call of an export, and what the host may ask about during one.
static struct {
  Word *words;
  const u16 *dictionary;
  const i16 *operation_table;
  u8 *memory;
  u32 memory_length;
  Link *first_return;
  // What the frames that recursive functions have saved take.
  u32 stack_bytes;
  // `returns` at the import or trap that is running.
  Link *stopped;
} cart;

INLINE void copy_register(void) {
  words[0] = accumulator;
}

// Every operation ends in a tail call to one of these two: the first is faster, the second smaller.
INLINE void dispatch(void) {
#ifdef __ARM_ARCH_7M__
  ((void (*)(void))((uintptr_t)operation_table + operation_table[*_pc++]))();
#else
  // Sanitizers prevent tail calls, so on the build machine each operation returns to a loop.
#endif
}

SHARED void shared_dispatch(void);

INLINE bool in_memory(u32 address, u32 bytes) {
  return bytes == 1 ? address < memory_length : address <= memory_length - bytes;
}

INLINE bool span_in_memory(u32 address, u32 bytes) {
  return bytes <= memory_length && address <= memory_length - bytes;
}
