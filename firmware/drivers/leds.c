#include "leds.h"
#include "board.h"

#define LIT false
#define DARK true
#define HALF_BEAT_STEPS 512U

void leds_start(void) {
  gpio_configure(LED1_PIN, PIN_OUTPUT, LIT);
  gpio_configure(LED2_PIN, PIN_OUTPUT, DARK);
}

void leds_beat(uint32_t steps) {
  if (steps % HALF_BEAT_STEPS == 0)
    gpio_write(LED1_PIN, steps / HALF_BEAT_STEPS % 2 == 0 ? LIT : DARK);
}

void leds_show_trouble(void) {
  gpio_write(LED2_PIN, LIT);
}
