// The routines that operations jump to. They lie among the operations, within reach of short jumps.
#pragma once

#include "control.h"

static __attribute__((noipa)) void trap(const char *cause) {
  push_return(_pc);
  cart.stopped = returns;
  cart_trapped(cause);
}

#define DEFINE_TRAP(name, cause)                                                                   \
  static void name(void) {                                                                         \
    trap(cause);                                                                                   \
  }
EACH_TRAP(DEFINE_TRAP)

// The only operation that does not go on to another, and so ends the chain of tail calls.
OPERATION op_Exit(void) {}

// Fetches an operand that has no tag into a word that has one.
SHARED void stage(u32 value) {
  for (u32 word = STAGED_WORDS; word > 1; word--) {
    words[word] = words[word - 1];
  }
  words[1] = value;
  shared_dispatch();
}

SHARED void shared_dispatch(void) {
  copy_register();
  dispatch();
}

INLINE void enter(pc_t function) {
  u32 count = *function;
  if (count > 0) {
    Word *to = parameters_of(function);
    do {
      *to++ = read_argument();
    } while (--count > 0);
  }
  push_return(_pc);
  _pc = function + 1;
  dispatch();
}

SHARED void call(pc_t function) {
  enter(function);
}

// The opcodes that the set leaves free call the functions that are listed before the dictionary.
OPERATION op_CallListed(void) {
  call(code_at((dictionary - 0x100)[_pc[-1]]));
}
