// Carries the cart's block to and from the journal, and sets aside a save that keeps crashing.
#pragma once

#include "journal.h"

// Chooses the save to start from. False if there is none, and `save` then has no words.
bool saves_choose(Save *save);

// Notes that the cart has something worth keeping.
void saves_request(void);

// Does what it can of a requested save, while play goes on. True if there is more to do at once.
bool saves_tend(bool is_play_busy);

// True once a save has given way to play for long enough.
bool saves_are_overdue(void);

// Call this once the game has run for a while: what was loaded is evidently sound.
void saves_trust_loaded(void);
