#pragma once

#include <stdint.h>

// Lights LED1, which shows that the chip runs even if the display stays dark.
void leds_start(void);

// Blinks LED1 about once a second of game time.
void leds_beat(uint32_t steps);

// Lights LED2 until the next restart.
void leds_show_trouble(void);
