// Starts the cart from its save. A save that the cart cannot use is kept as it is, unless the
// player has it erased.
#pragma once

#include "journal.h"

// What the cart's `start` is given.
typedef struct {
  uint32_t seed, held;
  Save save; // no words if there is none
} Start;

// Takes the seed, fills in the rest, and gives the report of `start`. The cart must have been
// instantiated, and the panel be awake.
uint32_t loading_start_cart(Start *start);
