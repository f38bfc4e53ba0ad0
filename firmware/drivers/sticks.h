// The joysticks, through ADC1. boards/sticks.ts says what their readings mean.
#pragma once

#include <stdint.h>

typedef union {
  int8_t axes[4]; // x1, y1, x2, y2; those that the board lacks stay 0
  uint32_t all;
} Sticks;

// Powers and calibrates the converter.
void sticks_start(void);

// Takes about 4 microseconds an axis.
Sticks sticks_read(void);
