// The buttons and limit switches are sampled every millisecond into a queue, and each sample is one
// step of the cart. So it keeps time, and misses no press, while the main loop draws or saves.
#pragma once

#include "sections.h"
#include <stdint.h>

// The interrupt writes only the first counter and the main loop only the second.
extern volatile uint32_t samples_taken, samples_used;

// The Input bits that are down now. The buttons' capacitors need 20 ms after gpio_start.
RUNS_FROM_RAM uint32_t buttons_read(void);

void buttons_begin_sampling(void);

// The SysTick handler.
RUNS_FROM_RAM void buttons_sample(void);

// Waits until the queue holds a sample.
void buttons_wait(void);

// Removes the oldest sample from the queue, and gives its Input bits.
uint32_t buttons_take(void);
