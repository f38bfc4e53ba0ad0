// Gives the cart one step for each millisecond's sample, with its sticks and its serial port.
#pragma once

#include <stdbool.h>

// Runs every step that is due, and draws what they changed. A busy cart could keep it at that for
// ever, so it may return early: with false, if slices of the picture are left.
bool play_catch_up(void);

// Hands the cart the bytes that have arrived.
void play_receive(void);
