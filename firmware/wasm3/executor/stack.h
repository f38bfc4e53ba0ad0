// The stack on which recursive functions save their frames. It grows downwards: from the end of
// linear memory towards the heap if the cart has one, and otherwise in the executor's own RAM.
#pragma once

#include "control.h"

// It lies just below the return addresses. compiler/pack/stack.ts writes it.
typedef struct {
  // The size of a stack that lies below this, or 0 if the stack shares the heap.
  u32 own_bytes;
  // The words of two globals: where the heap's blocks end, and what the heap must leave free.
  u16 heap_top, heap_leaves;
} StackPlace;

INLINE StackPlace *stack_place(void) {
  return (StackPlace *)cart.first_return - 1;
}

// Gives the stack's lowest word. What it takes of linear memory is out of the cart's bounds.
INLINE Word *resize_stack(u32 bytes) {
  StackPlace *const place = stack_place();
  cart.stack_bytes = bytes;
  if (place->own_bytes != 0) {
    return (Word *)((u8 *)place - bytes);
  }
  words[place->heap_leaves] = bytes;
  memory_length = cart.memory_length - bytes;
  return (Word *)(linear_memory + memory_length);
}

INLINE u32 stack_room(void) {
  const StackPlace *const place = stack_place();
  if (place->own_bytes != 0) {
    return place->own_bytes;
  }
  const u32 heap_top = words[place->heap_top];
  return heap_top >= sizeof(Word) && heap_top <= cart.memory_length ? cart.memory_length - heap_top
                                                                    : 0;
}

// Return addresses have a fixed room. So beyond the first few, which a trace shows, each frame
// takes along those that led to it: its own, and a dispatcher's. They are halves of one word.
INLINE bool save(const Word *frame, u32 count) {
  const u32 bytes = cart.stack_bytes + (count + 1) * sizeof(Word);
  if (bytes > stack_room()) {
    return false;
  }
  Word *const saved = resize_stack(bytes);
  u32 addresses = 0;
  while (returns > cart.first_return + KEPT_RETURNS && addresses <= UINT16_MAX) {
    addresses = addresses << 16 | (u32)(pop_return() - code_at(0));
  }
  saved[count] = addresses;
  while (count-- > 0) {
    saved[count] = frame[count];
  }
  return true;
}

// It leaves zeros, as the simulator does, so that both hold the same memory.
INLINE void restore(Word *frame, u32 count) {
  Word *const saved = resize_stack(cart.stack_bytes - (count + 1) * sizeof(Word)) - (count + 1);
  for (u32 addresses = saved[count]; addresses != 0; addresses >>= 16) {
    push_return(code_at(addresses & UINT16_MAX));
  }
  saved[count] = 0;
  while (count-- > 0) {
    frame[count] = saved[count];
    saved[count] = 0;
  }
}
