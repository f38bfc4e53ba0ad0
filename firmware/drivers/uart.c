#include "uart.h"
#include "board.h"
#include "clock.h"
#include "dma.h"

#define BAUD 115200U
#define TX_CHANNEL DMA1_Channel4

void uart_start(void) {
  RCC->APB2ENR |= RCC_APB2ENR_USART1EN;
  USART1->BRR = (clock_hz + BAUD / 2) / BAUD;
  USART1->CR3 = USART_CR3_DMAT;
  USART1->CR1 = USART_CR1_UE | USART_CR1_TE;
  dma_connect(TX_CHANNEL, &USART1->DR);
  gpio_configure(UART_TX_PIN, PIN_PERIPHERAL_OUTPUT, true);
}

void uart_send(const char *bytes, uint32_t count) {
  dma_send(TX_CHANNEL, bytes, count);
}

uint32_t uart_bytes_left(void) {
  return dma_bytes_left(TX_CHANNEL);
}
