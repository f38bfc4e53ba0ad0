#include "sticks.h"
#include "board.h"
#include "cart.h"
#include "drivers/clock.h"
#include "log.h"
#include "probe_log.h"
#include "replay.h"
#include <stdlib.h>

typedef union {
  int8_t axes[4]; // x1, y1, x2, y2; those that the board lacks stay 0
  uint32_t all;
} Sticks;

#ifdef JOYSTICK_PINS

// A reading counts once it is this far from the last that did, so that noise is not movement.
#define NOISE_COUNTS 8
#define SLOW_READING_MS 16U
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

static Sticks read_sticks(void) {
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

static Sticks told;

// A moving stick could outrun the log, so it is read less often while that is behind. A probe may
// never catch up, so it only slows the readings down.
static bool is_put_off(void) {
  return (log_is_on && log_is_busy()) ||
         (probe_log_is_busy() && replay_steps % SLOW_READING_MS > 0);
}

void sticks_tell(void) {
  if (!cart_has(EXPORT_STICKS) || is_put_off())
    return;
  Sticks sticks = read_sticks();
  if (sticks.all == told.all)
    return;
  told = sticks;
  log_line("J %u %8", replay_steps + 1, __builtin_bswap32(sticks.all));
  const int8_t *axes = sticks.axes;
  cart_call_with(EXPORT_STICKS, (const int32_t[]){axes[0], axes[1], axes[2], axes[3]});
}

void sticks_forget(void) {
  told.all = 0;
}

#endif
