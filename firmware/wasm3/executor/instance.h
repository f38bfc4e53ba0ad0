// executor.h's functions.
#pragma once

#include "control.h"
#include "data.h"

typedef struct {
  u16 HEADER_FIELDS;
} Header;

#ifdef __ARM_ARCH_7M__

INLINE void run(void) {
  dispatch();
}

// The compiler does not keep the host's values of the machine's registers by itself. `cart`
// begins with the new ones, in the registers' order.
__attribute__((naked)) i32 executor_call(u32 entry, const i32 *arguments) {
  __asm__("push {r3-r11, lr}\n"
          "ldr r2, =cart\n"
          "ldm r2, {r5, r6, r8-r11}\n"
          "bl run_export\n"
          "mov r0, r7\n"
          "pop {r3-r11, pc}\n"
          ".ltorg");
}

#else

#define ADDRESS(name) name,
static void (*const operations[])(void) = {EACH_OPERATION(ADDRESS)};
extern u64 cart_profile[];

static void run(void) {
  while (_pc != code_at(EXIT_ADDRESS)) {
    cart_profile[_pc - code_at(0)]++;
    operations[cart.operation_table[*_pc++]]();
  }
}

static void run_export(u32 entry, const i32 *arguments);

i32 executor_call(u32 entry, const i32 *arguments) {
  words = cart.words;
  dictionary = cart.dictionary;
  linear_memory = cart.memory;
  memory_length = cart.memory_length;
  returns = cart.first_return;
  cart.stopped = NULL;
  run_export(entry, arguments);
  return (i32)accumulator;
}

#endif

static __attribute__((used)) void run_export(u32 entry, const i32 *arguments) {
  cart.stack_bytes = 0;
  push_return(code_at(EXIT_ADDRESS));

  const pc_t function = code_at(entry);
  for (u32 i = *function; i-- > 0;) {
    parameters_of(function)[i] = (u32)arguments[i];
  }
  _pc = function + 1;
  run();
}

u32 executor_trace(u32 depth) {
  if (!cart.stopped || depth >= (u32)(cart.stopped - cart.first_return)) {
    return 0;
  }
  return (u32)(PC_OF(*(cart.stopped - 1 - depth)) - (pc_t)cart.dictionary);
}

void executor_load(const u8 *packed, const i16 *table, u8 *ram, u32 memory_bytes) {
  const Header *const header = (const Header *)packed;
  const pc_t base = packed + header->dictionary_at;
  cart.words = (Word *)ram;
  cart.dictionary = (const u16 *)base;
  cart.operation_table = table;
  cart.memory = ram + header->memory_at;
  cart.memory_length = memory_bytes;
  cart.first_return = (Link *)(ram + header->returns_at);
  cart.stopped = NULL;
  memset(ram, 0, header->memory_at + memory_bytes);
  unpack_data(base + header->data_at, ram, header->data_length);
  if (header->start != 0) {
    executor_call(header->start, (const i32[]){0});
  }
}
