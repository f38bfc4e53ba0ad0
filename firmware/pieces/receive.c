#include "receive.h"
#include "cart.h"
#include "log.h"
#include "replay.h"
#include "stm32f103.h"

#define RX_CHANNEL DMA1_Channel5
// 44 ms of a busy wire; the longest erase takes 40, and DMA goes on meanwhile.
#define RING_BYTES 512U
#define RECEIVED_PER_LINE 32U
// A cart that takes bytes more slowly than they come must still get its steps.
#define MAX_LINES_AT_A_TIME (RING_BYTES / RECEIVED_PER_LINE)

static volatile uint8_t ring[RING_BYTES];

void receive_start(void) {
  RX_CHANNEL->CPAR = (uint32_t)&USART1->DR;
  RX_CHANNEL->CMAR = (uint32_t)ring;
  RX_CHANNEL->CNDTR = RING_BYTES;
  RX_CHANNEL->CCR = DMA_CCR_MINC | DMA_CCR_CIRC | DMA_CCR_EN;
  USART1->CR3 = USART_CR3_DMAT | USART_CR3_DMAR;
  USART1->CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

// The oldest byte that has arrived and not been read, or -1.
static int32_t read_byte(void) {
  static uint32_t bytes_read;
  // The channel counts down to the ring's end, and starts again.
  if ((bytes_read + RX_CHANNEL->CNDTR) % RING_BYTES == 0)
    return -1;
  return ring[bytes_read++ % RING_BYTES];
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
