// Gives the cart one step for each millisecond's sample, with its sticks and its serial port.
#pragma once

#include <stdbool.h>

// Runs every step that is due, and draws what they changed, or one slice of it. True if there is
// more to do at once.
bool play_turn(void);

// Hands the cart the bytes that have arrived.
void play_receive(void);
