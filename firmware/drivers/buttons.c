#include "buttons.h"
#include "board.h"
#include "contract.h"
#include "uart.h"

// Outlasts a full redraw of the panel followed by an erase. Being a power of two, it lets the
// counters wrap.
#define QUEUE_LENGTH (128U * PANEL_SCALE)
#define LIMIT_BITS 2U
#define LIMITS_PER_WORD (32U / LIMIT_BITS)
#define LIMIT_FIELD ((uint32_t)LIMIT_MASK / INPUT_LIMIT_LEFT)
_Static_assert(BUTTON_MASK <= UINT8_MAX && LIMIT_FIELD < 1U << LIMIT_BITS,
               "the queue must hold every pin");

static volatile uint8_t queued_buttons[QUEUE_LENGTH];
static volatile uint32_t queued_limits[QUEUE_LENGTH / LIMITS_PER_WORD];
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
  uart_arrived_at_tick = uart_arrived();
  uint32_t taken = samples_taken;
  // Should the queue ever fill, game time stands still; what is queued stays whole.
  if (taken - samples_used == QUEUE_LENGTH)
    return;
  uint32_t at = taken % QUEUE_LENGTH, shift = at % LIMITS_PER_WORD * LIMIT_BITS;
  volatile uint32_t *limits = &queued_limits[at / LIMITS_PER_WORD];
  *limits = (*limits & ~(LIMIT_FIELD << shift)) | inputs / INPUT_LIMIT_LEFT << shift;
  queued_buttons[at] = (uint8_t)inputs;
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
  uint32_t at = used % QUEUE_LENGTH;
  uint32_t limits = queued_limits[at / LIMITS_PER_WORD] >> at % LIMITS_PER_WORD * LIMIT_BITS;
  uint32_t inputs = queued_buttons[at] | (limits & LIMIT_FIELD) * INPUT_LIMIT_LEFT;
  samples_used = used + 1;
  return inputs;
}
