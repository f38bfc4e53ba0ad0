#include "sticks.h"
#include "board.h"
#include "clock.h"
#include "contract.h"
#include <stdlib.h>

#ifdef JOYSTICK_PINS

// A reading counts once it is this far from the last that did, so that noise is not movement.
#define NOISE_COUNTS 8
// 28.5 cycles on each of the channels 0 to 7, which suits a source of up to 25 kilohms.
#define SAMPLING_TIMES 033333333U

// PA0 to PA7 are the channels 0 to 7, so these pins' numbers are their channels too.
static const Pin channels[] = JOYSTICK_PINS;

void sticks_start(void) {
  ADC1->SMPR2 = SAMPLING_TIMES;
  ADC1->CR2 = ADC_CR2_ADON;
  clock_wait_ms(1);
  ADC1->CR2 = ADC_CR2_ADON | ADC_CR2_CAL;
  while (ADC1->CR2 & ADC_CR2_CAL) {
  }
  // Calibration leaves its code in DR, which must not pass for the first reading.
  ADC1->SR = 0;
}

static int32_t convert(uint32_t channel) {
  ADC1->SQR3 = channel;
  ADC1->CR2 = ADC_CR2_ADON; // setting it again starts a conversion
  while (!(ADC1->SR & ADC_SR_EOC)) {
  }
  return (int32_t)ADC1->DR;
}

Sticks sticks_read(void) {
  static int16_t offsets[sizeof channels];
  Sticks sticks = {.all = 0};
  for (uint32_t axis = 0; axis < sizeof channels; axis++) {
    int32_t offset = convert(channels[axis]) - STICK_CENTRE;
    if (abs(offset - offsets[axis]) > NOISE_COUNTS)
      offsets[axis] = (int16_t)offset;
    offset = offsets[axis];
    int32_t value =
        (abs(offset) - STICK_DEAD_BAND + STICK_COUNTS_PER_UNIT - 1) / STICK_COUNTS_PER_UNIT;
    if (value > STICK_RANGE)
      value = STICK_RANGE;
    if (value > 0)
      sticks.axes[axis] = (int8_t)((offset < 0) == axis % 2 ? value : -value);
  }
  return sticks;
}

#else

void sticks_start(void) {}

Sticks sticks_read(void) {
  return (Sticks){.all = 0};
}

#endif
