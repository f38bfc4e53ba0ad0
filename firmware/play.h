// Gives the cart one step for each millisecond's sample, with its sticks and its serial port.
#pragma once

#include <stdbool.h>

// Runs every step that is due, and draws what they changed, or one slice of it. Slices after the
// first wait for a turn that may draw on. True if there is more to do at once.
bool play_turn(bool may_draw_on);

// Whether a step has reported Save since the last call.
bool play_take_save_request(void);

// Hands the cart the bytes that have arrived.
void play_receive(void);
