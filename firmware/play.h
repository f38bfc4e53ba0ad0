// Gives the cart one step for each millisecond's sample, with its sticks and its serial port.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Runs every step that is due, and draws what they changed, or one slice of it. Slices after the
// first wait for a turn that may draw on. True if there is more to do at once.
bool play_turn(bool may_draw_on);

// The reports of the steps that have reported Save since the last call.
uint32_t play_take_save_reports(void);
