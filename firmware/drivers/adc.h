#pragma once

#include <stdint.h>

// Powers the converter, which needs a microsecond before its first use.
void adc_start(void);

// A number that differs between power-ups: a hash of many readings of the joysticks.
uint32_t adc_noise(void);
