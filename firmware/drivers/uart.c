#include "uart.h"
#include "clock.h"
#include "dma.h"

#define BAUD 115200U
#define TX_CHANNEL DMA1_Channel4
#define RX_CHANNEL DMA1_Channel5

static volatile uint8_t ring[UART_RING_BYTES];

bool uart_is_in_mid_line;

void uart_start(void) {
  TX_CHANNEL->CPAR = RX_CHANNEL->CPAR = (uint32_t)&USART1->DR;
  RX_CHANNEL->CMAR = (uint32_t)ring;
  RX_CHANNEL->CNDTR = UART_RING_BYTES;
  RX_CHANNEL->CCR = DMA_CCR_MINC | DMA_CCR_CIRC | DMA_CCR_EN;
  USART1->BRR = (clock_hz + BAUD / 2) / BAUD;
  USART1->CR3 = USART_CR3_DMAT | USART_CR3_DMAR;
  USART1->CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

void uart_send(const char *bytes, uint32_t count) {
  uart_is_in_mid_line = bytes[count - 1] != '\n';
  dma_send(TX_CHANNEL, bytes, count);
}

bool uart_is_sending(void) {
  return TX_CHANNEL->CNDTR != 0;
}

int32_t uart_read(void) {
  static uint32_t bytes_read;
  // The channel counts down to the ring's end, and starts again.
  if ((bytes_read + RX_CHANNEL->CNDTR) % UART_RING_BYTES == 0)
    return -1;
  return ring[bytes_read++ % UART_RING_BYTES];
}
