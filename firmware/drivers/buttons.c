#include "buttons.h"
#include "board.h"
#include "stm32f103.h"

// Outlasts a full redraw of the panel followed by a save. Being a power of two, it lets the
// counters wrap.
#define QUEUE_LENGTH (256U * PANEL_SCALE)

static volatile uint8_t queue[QUEUE_LENGTH];
// The interrupt writes only the first counter and the main loop only the second.
volatile uint32_t samples_taken;
volatile uint32_t samples_used;

void buttons_start(void) {
#define PULL_UP(bit, pin) gpio_configure(pin, PIN_PULLED_INPUT, true);
  FOR_EACH_BUTTON(PULL_UP)
}

uint8_t buttons_read(void) {
  uint32_t low_pins = ~(GPIOA->IDR | GPIOB->IDR << PINS_PER_PORT);
  // Spelled out by a macro, since a table of pins would lie in flash.
#define BIT_IF_LOW(bit, pin) | (low_pins >> (pin)&1U) << (bit)
  return (uint8_t)(0U FOR_EACH_BUTTON(BIT_IF_LOW));
}

void buttons_begin_sampling(void) {
  SysTick->CTRL |= SysTick_CTRL_TICKINT_Msk;
}

void buttons_sample(void) {
  uint32_t taken = samples_taken;
  // Should the queue ever fill, game time stands still; what is queued stays whole.
  if (taken - samples_used == QUEUE_LENGTH)
    return;
  queue[taken % QUEUE_LENGTH] = buttons_read();
  samples_taken = taken + 1;
}

// There is no WFI here: a sleeping chip can refuse the probe, and the battery's regulator switches
// off when the load is light.
uint32_t buttons_wait(void) {
  uint32_t used = samples_used;
  while (samples_taken == used) {
  }
  return samples_taken - used;
}

uint8_t buttons_take(void) {
  uint32_t used = samples_used;
  uint8_t sample = queue[used % QUEUE_LENGTH];
  samples_used = used + 1;
  return sample;
}
