// Carries the cart's block to the journal, in the time that play leaves.
#pragma once

#include <stdbool.h>

// While it is true, requests are ignored and the journal stays as it is.
extern bool saves_are_off;

// Has the block stored, as a report of Save does.
void saves_request(void);

// Gives play a turn, and then does what it can of a requested save. True if either has more to do
// at once.
bool saves_turn(void);
