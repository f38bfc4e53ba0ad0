// Gives the cart one step for each millisecond's sample, with its sticks and its serial port.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Runs every step that is due, and draws what they changed, or one slice of it. Slices after the
// first wait for a turn that may draw on. True if there is more to do at once.
bool play_turn(bool may_draw_on);

// While it is true, turns go on drawing.
extern bool play_has_slices_left;

// The cart's drawing goes through pieces/draw_queue.c.
extern bool play_has_draw_queue;

// The reports of the steps that have reported Save since the last call.
uint32_t play_take_save_reports(void);
