#include "receive.h"
#include "cart.h"
#include "drivers/leds.h"
#include "drivers/uart.h"
#include "log.h"
#include "replay.h"
#include "stm32f103.h"

#define RECEIVED_PER_LINE 32U
// A cart that takes bytes more slowly than they come must still get its steps.
#define MAX_LINES_AT_A_TIME (UART_RING_BYTES / RECEIVED_PER_LINE)

static volatile uint8_t ring[UART_RING_BYTES];

void receive_start(void) {
  UART_RX_CHANNEL->CPAR = (uint32_t)&USART1->DR;
  UART_RX_CHANNEL->CMAR = (uint32_t)ring;
  UART_RX_CHANNEL->CNDTR = UART_RING_BYTES;
  UART_RX_CHANNEL->CCR = DMA_CCR_MINC | DMA_CCR_CIRC | DMA_CCR_EN;
  USART1->CR3 = USART_CR3_DMAT | USART_CR3_DMAR;
  USART1->CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

// The oldest byte that has arrived and not been read, or -1.
static int32_t read_byte(void) {
  static uint32_t bytes_read;
  const uint32_t waiting = uart_arrived() - bytes_read;
  if (waiting == 0)
    return -1;
  if (waiting >= UART_RING_BYTES) {
    // Keeping only half leaves a slow cart few gaps, with whole messages between them.
    const uint32_t lost = waiting - UART_RING_BYTES / 2;
    bytes_read += lost;
    log_line("F Serial bytes lost: %u", lost);
    leds_show_trouble();
  }
  return ring[bytes_read++ % UART_RING_BYTES];
}

void receive_deliver(void) {
  if (!cart_has(EXPORT_RECEIVE))
    return;
  uint32_t count = RECEIVED_PER_LINE;
  for (uint32_t line = 0; line < MAX_LINES_AT_A_TIME && count == RECEIVED_PER_LINE; line++) {
    uint8_t heeded[RECEIVED_PER_LINE];
    count = 0;
    for (int32_t byte; count < sizeof heeded && (byte = read_byte()) >= 0;)
      if (cart_call(EXPORT_RECEIVE, (uint32_t)byte) || !cart->receive_answers)
        heeded[count++] = (uint8_t)byte;
    if (count > 0)
      log_line("R %u %b", replay_steps + 1, heeded, count);
  }
}
