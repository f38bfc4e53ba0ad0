// What the host sees of the executor: memory, instantiation and calls to exports.
#pragma once

#include "control.h"

_Alignas(u32) u8 cart_memory[CART_MEMORY_BYTES];

// Operation 0 is the only one that does not go on to another, and so ends the chain of tail calls.
static const u8 exit_code[] = {0};

#ifdef __ARM_ARCH_7M__

INLINE void run(pc_t function) {
  enter(function);
}

#else

extern u64 cart_profile[];

static void run(pc_t function) {
  enter(function);
  while (_pc != exit_code) {
    cart_profile[_pc - code]++;
    operation_table[*_pc++]();
  }
}

#endif

// An export's arguments go where a caller at the top of the stack would put them.
INLINE void set_export_argument(i32 index, i32 value) {
  stack[STACK_SLOTS - LINK_SLOTS - 1 - index] = (u32)value;
}

SHARED i32 run_export(pc_t function) {
  // The host's values of the machine's registers, which the compiler does not save by itself.
  const pc_t host_pc = _pc;
  const m3stack_t host_sp = _sp;
  const u32 host_accumulator = accumulator;
  u8 *const host_memory = linear_memory;
  const IM3Operation *const host_table = operation_table;

  _pc = exit_code;
  _sp = stack + STACK_SLOTS;
  linear_memory = cart_memory;
  operation_table = operations;
  run(function);
  const u32 result = accumulator;

  _pc = host_pc;
  _sp = host_sp;
  accumulator = host_accumulator;
  linear_memory = host_memory;
  operation_table = host_table;
  return (i32)result;
}

// Each run of data is a count of zeros to skip, a count of bytes, and those bytes.
INLINE void load_memory(void) {
  memset(cart_memory, 0, sizeof cart_memory);
  u8 *to = cart_memory;
  for (const u8 *from = data; from < data + sizeof data;) {
    to += *from++;
    for (u32 count = *from++; count > 0; count--) {
      *to++ = *from++;
    }
  }
}
