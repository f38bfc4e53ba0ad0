// The buttons are sampled every millisecond into a queue, and each sample is one step of the game.
// So the game keeps time, and misses no press, while the main loop draws or saves.
#pragma once

#include "sections.h"
#include <stdint.h>

// Turns the pull-ups on. The buttons' capacitors then need 20 ms before the first reading.
void buttons_start(void);

// The buttons that are down now, with Button1 in bit 0.
RUNS_FROM_RAM uint8_t buttons_read(void);

void buttons_begin_sampling(void);

// The SysTick handler.
RUNS_FROM_RAM void buttons_sample(void);

// Waits until the queue holds a sample, and says how many it holds.
uint32_t buttons_wait(void);

// Removes the oldest sample from the queue.
uint8_t buttons_take(void);
