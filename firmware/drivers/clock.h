#pragma once

#include <stdbool.h>
#include <stdint.h>

// The speed of the core, and of the bus that SPI1 and USART1 are on.
extern uint32_t clock_hz;

// Gives every peripheral that the firmware uses its clock.
void clock_enable_peripherals(void);

// Runs the chip as fast as it can go, with SysTick counting milliseconds. False means that the
// crystal or the PLL did not start, and that the internal oscillator has taken over.
bool clock_start(void);

// Works without interrupts, so also in a fault handler. It restarts SysTick's millisecond, so it is
// not for use during play.
void clock_wait_ms(uint32_t ms);
