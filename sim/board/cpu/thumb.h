// What a run of Thumb-2 instructions costs on a Cortex-M3, by the table in Arm's manual (DDI0337).
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Straight-line code, of which only the last instruction can branch.
typedef struct {
  uint32_t address;
  uint16_t bytes, instructions;
  uint16_t cycles;       // with no branch taken and no wait for flash
  uint16_t pushed_bytes; // a leaf can push and pop within one block, where no hook sees it
  uint8_t refill_cycles; // what the last instruction adds if it branches; 0 if it cannot
  bool always_branches;
  bool may_move_sp;
} Block;

// Fills in all but the address and the bytes. `code` has a half-word to spare at its end.
void thumb_measure(Block *block, const uint16_t *code);

// The base register of an LDRD, STRD, LDM or STM, given its first half-word. It is -1 for any other
// instruction, and for the stack pointer and the program counter, which are always aligned.
int thumb_base_to_align(uint16_t first);

static inline bool thumb_is_wide(uint16_t first) {
  return first >= 0xE800;
}
