#pragma once

#include "stm32f103.h"

// Starts an idle channel towards its peripheral. The bytes must stay as they are until it has taken
// them.
static inline void dma_send(DMA_Channel_TypeDef *channel, const void *bytes, uint32_t count) {
  // A channel takes a new address and count only while it is disabled.
  channel->CCR = 0;
  channel->CMAR = (uint32_t)bytes;
  channel->CNDTR = count;
  // The bytes have to be in memory before the channel reads them.
  __DMB();
  channel->CCR = DMA_CCR_MINC | DMA_CCR_DIR | DMA_CCR_EN;
}
