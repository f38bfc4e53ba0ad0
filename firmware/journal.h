// Keeps carts' blocks in the save pages, so that power may fail at any instant. The layouts are
// released formats, described in docs/firmware.md.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint32_t sequence;
  uint32_t cart;
  uint32_t words;
  const void *block; // at any address
} Save;

typedef enum {
  JOURNAL_SAVED,
  JOURNAL_AWAITS_ERASE,
  JOURNAL_BLOCK_CHANGED, // while it was being written
  JOURNAL_WORN,
} JournalResult;

// Finds what a cart saved `age` saves before its newest.
bool journal_read(Save *save, uint32_t cart, uint32_t age);

// Unless the result is JOURNAL_SAVED, the last good save is still the newest.
JournalResult journal_write(uint32_t cart, const void *block, uint32_t words);

// Call this only after JOURNAL_AWAITS_ERASE, and then write again. It takes 20 to 40 ms.
void journal_erase(void);

// The journal's user supplies this. It is called before each half-word is written.
void journal_yield(void);
