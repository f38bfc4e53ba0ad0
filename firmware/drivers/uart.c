#include "uart.h"
#include "clock.h"
#include "dma.h"

#define BAUD 115200U
#define TX_CHANNEL DMA1_Channel4

bool uart_is_in_mid_line;
volatile uint32_t uart_arrived_at_tick;

void uart_start(void) {
  TX_CHANNEL->CPAR = (uint32_t)&USART1->DR;
  USART1->BRR = (clock_hz + BAUD / 2) / BAUD;
  USART1->CR3 = USART_CR3_DMAT;
  USART1->CR1 = USART_CR1_UE | USART_CR1_TE;
}

void uart_send(const char *bytes, uint32_t count) {
  uart_is_in_mid_line = bytes[count - 1] != '\n';
  dma_send(TX_CHANNEL, bytes, count);
}

bool uart_is_sending(void) {
  return TX_CHANNEL->CNDTR != 0;
}
