#pragma once

#include "stm32f103.h"
#include <stdbool.h>
#include <stdint.h>

// A pin's number: PA0 to PA15 are 0 to 15, and PB0 to PB15 follow.
typedef uint8_t Pin;
#define PINS_PER_PORT 16U
#define PA(number) (number)
#define PB(number) (PINS_PER_PORT + (number))

// A pin's CNF and MODE fields (RM0008, "Port bit configuration table").
typedef enum {
  PIN_ANALOG = 0x0,
  PIN_OUTPUT = 0x3,
  PIN_PULLED_INPUT = 0x8,
  PIN_PERIPHERAL_OUTPUT = 0xB,
} PinMode;

// Clocks the ports, frees the JTAG pins and moves USART1 to PB6 and PB7.
void gpio_start(void);

// `high` is an output's first level, or the direction of an input's pull.
void gpio_configure(Pin pin, PinMode mode, bool high);

__STATIC_FORCEINLINE GPIO_TypeDef *gpio_port_of(Pin pin) {
  return pin < PINS_PER_PORT ? GPIOA : GPIOB;
}

// Inlined, it comes to one store when the pin is a constant.
__STATIC_FORCEINLINE void gpio_write(Pin pin, bool high) {
  // The lower half of BSRR sets pins and the upper half clears them.
  gpio_port_of(pin)->BSRR = 1U << (pin % PINS_PER_PORT + (high ? 0 : PINS_PER_PORT));
}
