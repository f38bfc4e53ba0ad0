// A board may lack either LED. LED1 is lit from reset, which shows that the chip runs.
#pragma once

#include "board.h"

#define LED_HALF_BEAT_STEPS 512U

// Blinks LED1 about once a second of game time.
static inline void leds_beat(__attribute__((unused)) uint32_t steps) {
#ifdef LED1_PIN
  if (steps % LED_HALF_BEAT_STEPS == 0)
    gpio_write(LED1_PIN, steps / LED_HALF_BEAT_STEPS % 2);
#endif
}

// Lights LED2 until the next restart.
static inline void leds_show_trouble(void) {
#ifdef LED2_PIN
  gpio_write(LED2_PIN, false);
#endif
}
