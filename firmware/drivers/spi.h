// SPI1, in mode 0 and for sending only.
#pragma once

#include <stdint.h>

// Chooses the fastest clock within the limit.
void spi_start(uint32_t max_hz);

// Waits until the last call's bytes have been taken, then sends these in the background. They must
// stay as they are until the next call returns.
void spi_send(const uint8_t *bytes, uint32_t count);

// Waits until the last bit has left the pin.
void spi_finish(void);

// Sends one byte on a finished wire, and finishes it.
void spi_send_now(uint8_t byte);
