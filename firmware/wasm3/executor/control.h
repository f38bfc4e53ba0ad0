// The operations that hold pointers in wasm3, rewritten for packed code: entry, call, return and
// branch table. Calls keep their state on the Wasm stack, so the C stack does not grow with them.
//
// The stack grows downwards. Below the running function's slots, which start at _sp, lie the link
// to its caller and then the frame of its callee, whose highest slots are the arguments.
#pragma once

#include "operands.h"

typedef struct {
  pc_t pc;
  m3stack_t sp;
} __attribute__((packed, aligned(4))) Link;

enum {
  LINK_SLOTS = sizeof(Link) / sizeof(u32),
  // Room below the lowest frame for its link, and for arguments, which are written before the
  // check.
  GUARD_SLOTS = LINK_SLOTS + MAX_ARGUMENTS,
  STACK_SLOTS = GUARD_SLOTS + STACK_FRAME_SLOTS + STACK_CALLS * LINK_SLOTS,
};

static u32 stack[STACK_SLOTS];

INLINE void set_argument(i32 index, u32 value) {
  _sp[-LINK_SLOTS - 1 - index] = value;
}

INLINE Link *link_of(m3stack_t frame) {
  return (Link *)(void *)(frame - LINK_SLOTS);
}

// A function starts with the size of its frame.
INLINE void enter(pc_t function) {
  const uintptr_t frame = (uintptr_t)link_of(_sp) - function[0] * sizeof(u32);
  if (frame < (uintptr_t)(stack + GUARD_SLOTS)) {
    newTrap(m3Err_trapStackOverflow);
  }
  *link_of((m3stack_t)frame) = (Link){_pc, _sp};
  _pc = function + 1;
  _sp = (m3stack_t)frame;
  dispatch();
}

SHARED void call(void) {
  enter(code + read_u16());
}

INLINE void leave(void) {
  const Link link = *link_of(_sp);
  _pc = link.pc;
  _sp = link.sp;
}

// The table is its last index, then a distance for each case; the last case is the default.
INLINE void branch_by_table(u32 index) {
  const u32 last = read_u8();
  _pc += (index < last ? index : last) * sizeof(i16);
  const i32 distance = read_i16();
  _pc += distance;
}
