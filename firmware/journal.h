// Keeps carts' blocks in the save pages, so that power may fail at any instant. The layouts are
// released formats, described in docs/internals/firmware.md.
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
  JOURNAL_FULL,          // of other carts' saves, which never give way
  JOURNAL_WORN,
} JournalResult;

// Lets other work go on during a write. It must not use the journal.
typedef void JournalPause(void);

// Call this once, with the cart that is to write.
void journal_open(uint32_t cart);

// Whether a block of this size fits beside the other carts' saves.
bool journal_can_keep(uint32_t words);

// Finds a cart's newest save.
bool journal_read(Save *save, uint32_t cart);

// Unless the result is JOURNAL_SAVED, the last good save is still the newest.
JournalResult journal_write(uint32_t cart, const void *block, uint32_t words,
                            JournalPause *between_half_words);

// Call this only after JOURNAL_AWAITS_ERASE, and then write again. It takes 20 to 40 ms.
void journal_erase(void);
