// USART1 at 115200 8N1. DMA sends, and so goes on while flash is erased. pieces/receive.c listens.
#pragma once

#include "stm32f103.h"
#include <stdbool.h>
#include <stdint.h>

void uart_start(void);

// Sends in the background. Call it only when the UART is not sending.
void uart_send(const char *bytes, uint32_t count);

bool uart_is_sending(void);

// Something has been sent, and its last byte was no line feed.
extern bool uart_is_in_mid_line;

#define UART_RX_CHANNEL DMA1_Channel5
// 44 ms of a busy wire; the longest erase takes 40, and DMA goes on meanwhile.
#define UART_RING_BYTES 512U

// uart_arrived as of the last tick, so that no lap of the ring goes unseen.
extern volatile uint32_t uart_arrived_at_tick;

// How many bytes DMA has put into the ring. The channel counts down to its end, and starts again.
__STATIC_FORCEINLINE uint32_t uart_arrived(void) {
  const uint32_t before = uart_arrived_at_tick;
  return before + (0U - UART_RX_CHANNEL->CNDTR - before) % UART_RING_BYTES;
}
