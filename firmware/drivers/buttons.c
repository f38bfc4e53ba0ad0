#include "buttons.h"
#include "board.h"
#include "contract.h"

// Outlasts a full redraw of the panel followed by an erase. Being a power of two, it lets the
// counters wrap.
#define QUEUE_LENGTH (128U * PANEL_SCALE)
// Brings the limit switches' bits down beside the buttons', so that a sample fits 16 bits.
#define LIMIT_SHIFT 8U
_Static_assert(LIMIT_MASK >> LIMIT_SHIFT <= UINT16_MAX &&
                   !(LIMIT_MASK >> LIMIT_SHIFT & BUTTON_MASK),
               "a sample must hold every pin");

static volatile uint16_t queue[QUEUE_LENGTH];
volatile uint32_t samples_taken, samples_used;

uint32_t buttons_read(void) {
  const uint32_t levels[] = {GPIOA->IDR, GPIOB->IDR, HAS_SWITCH_ON_PORT_C ? gpio_port(2)->IDR : 0};
  // Spelled out by a macro, since a table of pins would lie in flash.
#define BIT_IF_HIGH(pin, bit)                                                                      \
  | (levels[(pin) / PINS_PER_PORT] >> (pin) % PINS_PER_PORT & 1U) << (bit)
#define BIT(pin, bit) | 1U << (bit)
  return (0U FOR_EACH_SWITCH(BIT_IF_HIGH)) ^ (0U FOR_EACH_SWITCH(BIT));
}

void buttons_begin_sampling(void) {
  SysTick->CTRL |= SysTick_CTRL_TICKINT_Msk;
}

void buttons_sample(void) {
  uint32_t inputs = buttons_read();
  uint32_t taken = samples_taken;
  // Should the queue ever fill, game time stands still; what is queued stays whole.
  if (taken - samples_used == QUEUE_LENGTH)
    return;
  queue[taken % QUEUE_LENGTH] = (uint16_t)(inputs | inputs >> LIMIT_SHIFT);
  samples_taken = taken + 1;
}

// There is no WFI here: a sleeping chip can refuse the probe, and the battery's regulator switches
// off when the load is light.
LANDMARK void buttons_wait(void) {
  uint32_t used = samples_used;
  while (samples_taken == used) {
  }
}

uint32_t buttons_take(void) {
  uint32_t used = samples_used;
  uint32_t sample = queue[used % QUEUE_LENGTH];
  samples_used = used + 1;
  return (sample & BUTTON_MASK) | (sample << LIMIT_SHIFT & LIMIT_MASK);
}
