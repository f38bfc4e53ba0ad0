// The routines that operations jump to. The linker puts them among the operations, within
// reach of short jumps.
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

#ifdef __ARM_ARCH_7M__
// A link leaves _pc past the byte that follows it, as if a dispatch had read that opcode.
// compiler/link/chains.ts puts the next link's code in this function's place.
void next_link(void);
// Its code is copied, so it must not become a jump to another that has the same.
#define LINK __attribute__((no_icf)) OPERATION

LINK op_EndChain__link(void) {
  _pc--;
  shared_dispatch();
}

// All links share this, so that a branch is one instruction in each. The distance ends the link.
static __attribute__((noipa)) void take_branch(void) {
  _pc += i16_at(_pc - 1 - sizeof(i16));
  copy_register();
  dispatch();
}
#endif

INLINE void enter(pc_t body) {
  push_return(_pc);
  _pc = body;
  dispatch();
}

SHARED void pass_escaped(Word *to, u32 count, pc_t body);

// Escapes are left to a routine of their own, so that this loop needs no registers saved.
INLINE void pass_arguments(Word *to, u32 count, pc_t body) {
  do {
    const u32 tag = *_pc++;
    if (tag >= U8_TAG) {
      return pass_escaped(to, count, body);
    }
    *to++ = *tagged(tag);
  } while (--count > 0);
  enter(body);
}

SHARED void pass_rest(Word *to, u32 count, pc_t body) {
  if (count == 0) {
    return enter(body);
  }
  pass_arguments(to, count, body);
}

SHARED void pass_escaped(Word *to, u32 count, pc_t body) {
  *to = read_escaped(_pc[-1]);
  pass_rest(to + 1, count - 1, body);
}

SHARED void call(pc_t function) {
  pass_rest(parameters_of(function), *function, function + 1);
}

// Opcodes 1, 2 and so on call the functions that are listed backwards from the dictionary.
OPERATION op_CallListed(void) {
  const pc_t function = code_at(dictionary[-_pc[-1]]);
  if (*function == 0) {
    return enter(function + 1);
  }
  pass_arguments(parameters_of(function), *function, function + 1);
}
