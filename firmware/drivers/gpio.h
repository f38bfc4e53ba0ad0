#pragma once

#include "stm32f103.h"
#include <stdbool.h>
#include <stdint.h>

// A pin's number: PA0 to PA15 are 0 to 15, and the ports B and C follow.
typedef uint8_t Pin;
#define PINS_PER_PORT 16U
#define PA(number) (number)
#define PB(number) (PINS_PER_PORT + (number))
#define PC(number) (2 * PINS_PER_PORT + (number))

// Gives every pin its mode and first level: the panel in reset and dark, LED1 lit, pull-ups on.
void gpio_start(void);

__STATIC_FORCEINLINE GPIO_TypeDef *gpio_port(uint32_t index) {
  return (GPIO_TypeDef *)(GPIOA_BASE + index * (GPIOB_BASE - GPIOA_BASE));
}

// Inlined, it comes to one store when the pin is a constant.
__STATIC_FORCEINLINE void gpio_write(Pin pin, bool high) {
  // The lower half of BSRR sets pins and the upper half clears them.
  gpio_port(pin / PINS_PER_PORT)->BSRR = 1U << (pin % PINS_PER_PORT + (high ? 0 : PINS_PER_PORT));
}
