// Carries the cart's block to and from the journal, and sets aside a save that keeps crashing.
#pragma once

#include <stdbool.h>

// Fills the cart's block. False if there is no save to use, which leaves the block blank.
bool saves_load(void);

void saves_store(void);

// Call this once the game has run for a while: what was loaded is evidently sound.
void saves_trust_loaded(void);
